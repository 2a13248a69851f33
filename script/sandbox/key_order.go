package sandbox

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/internal/luavm"
)

const (
	// maxLinearSearchKeys is the number of hash keys up to which a search for each
	// next key is faster than sorting them.
	maxLinearSearchKeys = 8
	// maxSortedTables bounds the number of entries in VM.sortedKeys.
	maxSortedTables = 1024
	// minRetainedKeys is the length from which an entry of VM.sortedKeys is kept
	// after its traversal ends.
	minRetainedKeys = 1024
)

// SortedKeys returns the keys of table in the order of pairs: list indexes, other
// numbers and strings, each ascending, and then false and true. Tables, functions
// and userdata come last, in the order in which they became keys.
func SortedKeys(table *lua.LTable) []lua.LValue {
	var keys []lua.LValue
	for i, value := range luavm.ArrayPart(table) {
		if value != lua.LNil {
			keys = append(keys, NewNumber(float64(i+1)))
		}
	}
	return append(keys, sortHashKeys(table)...)
}

func sortHashKeys(table *lua.LTable) []lua.LValue {
	keys := make([]lua.LValue, 0, luavm.CountHashKeys(table))
	for key := range luavm.StringFields(table) {
		keys = append(keys, lua.LString(key))
	}
	keys = slices.AppendSeq(keys, maps.Keys(luavm.OtherFields(table)))
	slices.SortFunc(keys, keyOrder{table}.compareKeys)
	return keys
}

// The groups of hash keys, in the order of pairs.
const (
	nilRank = iota
	numberRank
	stringRank
	falseRank
	trueRank
	objectRank
)

func rankKey(key lua.LValue) int {
	switch key := key.(type) {
	case *lua.LNilType:
		return nilRank
	case lua.LNumber:
		return numberRank
	case lua.LString:
		return stringRank
	case lua.LBool:
		return falseRank + boolToInt(bool(key))
	}
	return objectRank
}

// isObject reports whether value has an identity: it is a table, a function or a userdata.
func isObject(value lua.LValue) bool { return rankKey(value) == objectRank }

// keyOrder is the order of the hash keys of table. nil precedes every key.
type keyOrder struct{ table *lua.LTable }

func (o keyOrder) compareKeys(left, right lua.LValue) int {
	switch left := left.(type) {
	case lua.LString:
		if right, isString := right.(lua.LString); isString {
			return cmp.Compare(left, right)
		}
	case lua.LNumber:
		if right, isNumber := right.(lua.LNumber); isNumber {
			return cmp.Compare(left, right)
		}
	}
	if isObject(left) && isObject(right) {
		return luavm.HashKeyIndex(o.table, left) - luavm.HashKeyIndex(o.table, right)
	}
	return rankKey(left) - rankKey(right)
}

func (vm *VM) luaNext() int {
	table, key := vm.checkTable(), vm.Argument(2)
	if index := toArrayIndex(key); index > 0 || key == lua.LNil {
		array := luavm.ArrayPart(table)
		for gap, value := range array[min(index, len(array)):] {
			if !isNil(value) {
				vm.countSteps(2 + gap/16)
				return vm.pushValues(NewNumber(float64(index+gap+1)), value)
			}
		}
		trimArray(table)
		key = lua.LNil
	}
	key = vm.findNextHashKey(table, key)
	if key == lua.LNil {
		return vm.pushValues(key)
	}
	return vm.pushValues(key, table.RawGetH(key))
}

// findNextHashKey returns the hash key of table that follows previous, or lua.LNil.
func (vm *VM) findNextHashKey(table *lua.LTable, previous lua.LValue) lua.LValue {
	text, _ := previous.(lua.LString)
	vm.countSteps(len(text) / 16)
	keys, isSorted := vm.sortedKeys[table]
	if !isSorted {
		keyCount := luavm.CountHashKeys(table)
		if keyCount <= maxLinearSearchKeys {
			vm.countSteps(2 + keyCount)
			return vm.searchNextKey(table, previous)
		}
		vm.countSteps(keyCount * bits.Len(uint(keyCount)) / 2)
		vm.countAllocation(keyCount * slotBytes)
		if vm.sortedKeys == nil || len(vm.sortedKeys) >= maxSortedTables {
			vm.sortedKeys = map[*lua.LTable][]lua.LValue{}
		}
		keys = sortHashKeys(table)
		vm.sortedKeys[table] = keys
	}
	vm.countSteps(6)
	index, found := vm.lastKeyIndex, true
	if index >= len(keys) || keys[index] != previous {
		index, found = slices.BinarySearchFunc(keys, previous, keyOrder{table}.compareKeys)
	}
	if found {
		index++
	}
	for ; index < len(keys); index++ {
		if table.RawGetH(keys[index]) != lua.LNil {
			if previous == lua.LNil {
				// Dropping the deleted keys makes it linear to empty a table from the front.
				vm.sortedKeys[table] = keys[index:]
			}
			vm.lastKeyIndex = index
			return keys[index]
		}
		vm.countSteps(2)
	}
	if len(keys) < minRetainedKeys || previous == lua.LNil {
		delete(vm.sortedKeys, table)
	}
	return lua.LNil
}

// searchNextKey is findNextHashKey by linear search.
func (vm *VM) searchNextKey(table *lua.LTable, previous lua.LValue) lua.LValue {
	order := keyOrder{table}
	next := vm.searchNextString(luavm.StringFields(table), previous)
	for key := range luavm.OtherFields(table) {
		if order.compareKeys(key, previous) > 0 && (isNil(next) || order.compareKeys(key, next) < 0) {
			next = key
		}
	}
	return next
}

// searchNextString returns the first key of fields that follows previous, or lua.LNil.
func (vm *VM) searchNextString(fields fieldMap, previous lua.LValue) lua.LValue {
	if rankKey(previous) > stringRank {
		return lua.LNil
	}
	previousText, isString := previous.(lua.LString)
	next, found := "", false
	for key := range fields {
		if (!isString || key > string(previousText)) && (!found || key < next) {
			next, found = key, true
		}
	}
	switch {
	case !found:
		return lua.LNil
	case len(next) >= minSharedStringLength:
		return lua.LString(next)
	}
	return vm.NewString(next)
}

// insertSortedKey adds the new key to the entry of vm.sortedKeys for table, if it has one.
func (vm *VM) insertSortedKey(table *lua.LTable, key lua.LValue) {
	keys, isSorted := vm.sortedKeys[table]
	if !isSorted {
		return
	}
	if index, found := slices.BinarySearchFunc(keys, key, keyOrder{table}.compareKeys); !found {
		vm.countSteps(8 + (len(keys)-index)/32)
		vm.sortedKeys[table] = slices.Insert(keys, index, key)
	}
}
