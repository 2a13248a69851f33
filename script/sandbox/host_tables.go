package sandbox

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/internal/luavm"
)

// These functions let a host build and read tables several times as fast as
// gopher-lua's do. They count no steps and no memory.

// NewTable returns an empty table with room for about itemCount list items and
// fieldCount string keys. It is valid until [VM.RecycleTables].
func (vm *VM) NewTable(itemCount, fieldCount int) *lua.LTable {
	table := vm.pool.tables.takeObject(vm.pool.isEnabled, newTable)
	if itemCount > 0 {
		luavm.SetArrayPart(table, vm.pool.reserveSlots(nil, itemCount))
	}
	if fieldCount > 0 {
		vm.pool.reserveFields(table, fieldCount)
	}
	return table
}

// SetEntry stores value, which must not be nil, under key in a table from [VM.NewTable].
func (vm *VM) SetEntry(table *lua.LTable, key, value lua.LValue) {
	if name, isString := key.(lua.LString); isString {
		vm.SetField(table, string(name), value)
	} else if index := toArrayIndex(key); index > 0 {
		vm.extendArray(table, index)
		luavm.ArrayPart(table)[index-1] = value
	} else {
		vm.pool.reserveOtherKeys(table)
		table.RawSetH(key, value)
	}
}

// SetField is [VM.SetEntry] for a string key.
func (vm *VM) SetField(table *lua.LTable, key string, value lua.LValue) {
	fields := luavm.StringFields(table)
	if fields == nil {
		fields = vm.pool.reserveFields(table, 1)
	} else if len(fields) == maxSmallMapKeys && table != vm.pool.latestLargeTable && fields[key] == nil {
		smallMap := fields
		fields = vm.pool.reserveFields(table, maxSmallMapKeys+1)
		maps.Copy(fields, smallMap)
	}
	fields[key] = value
}

// Entry is a key of a table, with its value.
type Entry struct {
	Key   lua.LValue // nil if the key is the string Name
	Name  string
	Value lua.LValue
}

// BoxKey returns the key of e as a Lua value.
func (e Entry) BoxKey() lua.LValue {
	if e.Key == nil {
		return lua.LString(e.Name)
	}
	return e.Key
}

// ListItems returns the values of the list indexes of table, from 1, with lua.LNil
// in a gap. The caller must not change the slice.
func ListItems(table *lua.LTable) []lua.LValue { return luavm.ArrayPart(table)[:trimArray(table)] }

// AppendHashEntries appends the entries of table that are not among its [ListItems]
// to entries, in the order of [SortedKeys].
func AppendHashEntries(entries []Entry, table *lua.LTable) []Entry {
	if luavm.CountHashKeys(table) == 0 {
		return entries
	}
	if len(luavm.OtherFields(table)) > 0 {
		for _, key := range sortHashKeys(table) {
			entries = append(entries, Entry{Key: key, Value: table.RawGetH(key)})
		}
		return entries
	}
	start := len(entries)
	for name, value := range luavm.StringFields(table) {
		entries = append(entries, Entry{Name: name, Value: value})
	}
	slices.SortFunc(entries[start:], func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries
}
