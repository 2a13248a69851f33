package sandbox

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/internal/luavm"
)

// freezer records what scripts may not change.
type freezer struct {
	frozenNames   map[any]string // the frozen objects and upvalues, with their names in errors
	frozenTables  []*lua.LTable  // in the order in which they were frozen
	readOnlyKinds []readOnlyKind
	mutableTable  *lua.LTable        // nil until FreezeGlobals
	permanentIDs  map[lua.LValue]int // VM.objectIDs as it was at FreezeGlobals
}

// readOnlyKind is a result of VM.NewReadOnlyMetatable, with the name of its tables in errors.
type readOnlyKind struct {
	metatable *lua.LTable
	name      string
}

// FreezeGlobals makes it an error for a script to change a global, a loaded module,
// or any table or upvalue that is reachable from those. It neither freezes nor
// traverses mutableTable. The host can still write. Call it at most once.
func (vm *VM) FreezeGlobals(mutableTable *lua.LTable) {
	vm.freezer.mutableTable = mutableTable
	vm.freezer.permanentIDs = vm.objectIDs
	vm.objectIDs = nil
	vm.FreezeValue("", vm.L.G.Global)
	vm.FreezeValue("the strings' metatable", vm.L.GetMetatable(lua.LString("")))
	for _, name := range slices.Sorted(maps.Keys(vm.modules.loaded)) {
		vm.FreezeValue(name, vm.modules.loaded[name])
	}
}

// NewReadOnlyMetatable returns a metatable that prevents scripts from changing the
// tables that have it. Errors call those tables name. Unlike [VM.FreezeValue] it
// costs nothing for each table, so it suits the copies that a host hands out.
// Each call makes writes to tables with a metatable slightly slower.
func (vm *VM) NewReadOnlyMetatable(name string) *lua.LTable {
	metatable := vm.L.CreateTable(0, 2)
	metatable.RawSetString("__metatable", lua.LFalse)
	vm.freezer.readOnlyKinds = append(vm.freezer.readOnlyKinds, readOnlyKind{metatable, name})
	return metatable
}

// IsReadOnly reports whether table has a metatable from [VM.NewReadOnlyMetatable].
func (vm *VM) IsReadOnly(table *lua.LTable) bool { return vm.findReadOnlyName(table) != "" }

// findReadOnlyName returns the name of table in errors if it is read-only, and otherwise "".
func (vm *VM) findReadOnlyName(table *lua.LTable) string {
	if metatable, isTable := table.Metatable.(*lua.LTable); isTable {
		for _, kind := range vm.freezer.readOnlyKinds {
			if kind.metatable == metatable {
				return kind.name
			}
		}
	}
	return ""
}

// FrozenName returns the name of value in errors, if it is a frozen table or function.
func (vm *VM) FrozenName(value lua.LValue) (name string, isFrozen bool) {
	if table, isTable := value.(*lua.LTable); isTable && !mayBeFrozen(table) {
		return "", false
	}
	name, isFrozen = vm.freezer.frozenNames[value]
	return name, isFrozen
}

// mayBeFrozen is a quick test that is false for most tables that are not frozen.
// FreezeValue gives every table a key history, which few tables of scripts have.
func mayBeFrozen(table *lua.LTable) bool { return luavm.HasKeyHistory(table) }

// FrozenCount returns a number that grows whenever a value is frozen.
func (vm *VM) FrozenCount() int { return len(vm.freezer.frozenNames) }

// FrozenTables returns the tables that are frozen so far, in an order that depends
// only on the scripts.
func (vm *VM) FrozenTables() []*lua.LTable { return vm.freezer.frozenTables }

// FreezeValue freezes root and everything that is reachable from it. Errors call
// it rootName. The traversal is breadth-first and in a fixed order, so each value
// always gets the same name, which is its shortest path.
func (vm *VM) FreezeValue(rootName string, root lua.LValue) {
	vm.disablePool()
	frozenNames := vm.freezer.frozenNames
	var queue []lua.LValue
	enqueue := func(name string, value lua.LValue) {
		if !isObject(value) || value == vm.freezer.mutableTable {
			return
		}
		if _, isFrozen := frozenNames[value]; !isFrozen {
			frozenNames[value] = name
			queue = append(queue, value)
		}
	}
	enqueue(rootName, root)
	for ; len(queue) > 0; queue = queue[1:] {
		name := frozenNames[queue[0]]
		switch object := queue[0].(type) {
		case *lua.LTable:
			vm.freezer.frozenTables = append(vm.freezer.frozenTables, object)
			luavm.InitKeyHistory(object)
			for _, key := range listObjectKeys(object) {
				enqueue(formatFieldName(name, key), object.RawGet(key))
				enqueue(name, key)
			}
			enqueue(name, object.Metatable)
		case *lua.LUserData:
			enqueue(name, object.Metatable)
		case *lua.LFunction:
			for i, upvalue := range object.Upvalues {
				frozenNames[upvalue] = ""
				if !object.IsG {
					name = object.Proto.DbgUpvalues[i]
				}
				enqueue(name, upvalue.Value())
			}
		}
	}
}

// listObjectKeys returns, in the order of pairs, the keys of the entries of table
// whose key or value is an object.
func listObjectKeys(table *lua.LTable) []lua.LValue {
	var keys []lua.LValue
	for i, value := range luavm.ArrayPart(table) {
		if isObject(value) {
			keys = append(keys, NewNumber(float64(i+1)))
		}
	}
	arrayKeyCount := len(keys)
	for key, value := range luavm.StringFields(table) {
		if isObject(value) {
			keys = append(keys, lua.LString(key))
		}
	}
	for key, value := range luavm.OtherFields(table) {
		if isObject(key) || isObject(value) {
			keys = append(keys, key)
		}
	}
	slices.SortFunc(keys[arrayKeyCount:], keyOrder{table}.compareKeys)
	return keys
}

// formatFieldName returns the name of the field key of the table called tableName,
// which is "" for the globals. It returns tableName if key is nil or either is long.
func formatFieldName(tableName string, key lua.LValue) string {
	const maxLength = 60
	fieldName, isString := key.(lua.LString)
	switch {
	case key == nil || len(tableName) > maxLength || len(fieldName) > maxLength:
		return tableName
	case isString && tableName == "":
		return string(fieldName)
	case isString:
		return tableName + "." + string(fieldName)
	}
	return tableName + "[" + ToString(key) + "]"
}

// WriteCount returns the number of writes that scripts have made to existing
// tables. If it has not changed, no script has changed a table.
func (vm *VM) WriteCount() uint64 { return vm.writeCount }

// checkWrite counts a write to table, and raises an error if table is frozen or
// read-only. key is nil if the write affects the whole table.
func (vm *VM) checkWrite(table *lua.LTable, key lua.LValue) {
	vm.writeCount++
	if mayBeFrozen(table) || !isNil(table.Metatable) {
		vm.rejectIfImmutable(table, key)
	}
}

// rejectIfImmutable is separate so that checkWrite can be inlined.
func (vm *VM) rejectIfImmutable(table *lua.LTable, key lua.LValue) {
	if name, isFrozen := vm.FrozenName(table); isFrozen {
		isGlobal := table == vm.L.G.Global && key != nil
		switch {
		case isGlobal && key == lua.LString("state"):
			vm.raisef("cannot replace `state` itself; set its fields, as in state.n = 0")
		case isGlobal:
			vm.raiseFrozenError("global '" + formatFieldName("", key) + "'")
		}
		vm.raiseFrozenError("'" + formatFieldName(name, key) + "'")
	}
	if name := vm.findReadOnlyName(table); name != "" {
		vm.raisef("cannot change '%s' in %s, which is a read-only copy; keep what changes in `state`", formatFieldName("", key), name)
	}
}

func (vm *VM) raiseFrozenError(description string) {
	vm.raisef("cannot change %s during play, because undo and saved games would miss it; "+
		"keep it in `state`, or in a local of this function", description)
}
