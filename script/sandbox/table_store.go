package sandbox

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/internal/luavm"
)

// toArrayIndex returns key as an index from 1 if it belongs in a table's array
// part. Otherwise it returns 0.
func toArrayIndex(key lua.LValue) int {
	number, _ := key.(lua.LNumber)
	if index := int(number); uint(index-1) < maxListLength && lua.LNumber(index) == number {
		return index
	}
	return 0
}

// trimArray removes the trailing nils of table's array part, which gopher-lua
// would scan on every use of #, and returns the length of table.
func trimArray(table *lua.LTable) int {
	array := luavm.ArrayPart(table)
	length := len(array)
	for length > 0 && isNil(array[length-1]) {
		length--
	}
	if length < len(array) {
		luavm.SetArrayPart(table, array[:length])
	}
	return length
}

// getRawItem returns table[index] without metamethods, for any index.
func getRawItem(table *lua.LTable, index int) lua.LValue {
	if index >= 1 && index <= maxListLength {
		return table.RawGetInt(index)
	}
	return table.RawGetH(lua.LNumber(index))
}

// storeRaw executes table[key] = value without metamethods, and counts its cost.
// The step count depends on the contents of table, and never on its history.
func (vm *VM) storeRaw(table *lua.LTable, key, value lua.LValue) {
	if index := toArrayIndex(key); index > 0 {
		if index > len(luavm.ArrayPart(table)) {
			if isNil(value) {
				return
			}
			vm.growArray(table, index)
		}
		luavm.ArrayPart(table)[index-1] = detachNumber(value)
		return
	}
	switch key := key.(type) {
	case lua.LString:
		vm.storeField(table, string(key), value)
		return
	case *lua.LNilType:
		vm.raisef("table index is nil")
	case lua.LNumber:
		if math.IsNaN(float64(key)) {
			vm.raisef("table index is NaN")
		}
		if key == maxListLength+1 && value != lua.LNil && table.RawGetInt(maxListLength) != lua.LNil {
			vm.abortListTooLong()
		}
	}
	key, value = detachNumber(key), detachNumber(value)
	if !isNil(table.RawGetH(key)) {
		table.RawSetH(key, value)
	} else if !isNil(value) {
		vm.countNewHashKey(luavm.CountHashKeys(table))
		vm.compactHashPart(table)
		vm.pool.reserveOtherKeys(table)
		table.RawSetH(key, value)
		vm.insertSortedKey(table, key)
	}
}

// storeField is storeRaw for a string key. It bypasses gopher-lua's key history,
// which triples the cost of a small table, and which only lua.LTable.Next needs.
func (vm *VM) storeField(table *lua.LTable, key string, value lua.LValue) {
	vm.countSteps(len(key) / 64)
	if isNil(value) {
		vm.deleteField(table, key)
		return
	}
	keyCount := luavm.CountHashKeys(table)
	vm.SetField(table, key, detachNumber(value))
	if luavm.CountHashKeys(table) == keyCount {
		return
	}
	vm.countNewHashKey(keyCount)
	vm.compactHashPart(table)
	if len(vm.sortedKeys) > 0 && vm.sortedKeys[table] != nil {
		vm.insertSortedKey(table, lua.LString(key))
	}
}

// deleteField deletes key from table. A Go map never shrinks, so a key of a large one
// is added to the key history, where measureHeap and compactHashPart count it.
func (vm *VM) deleteField(table *lua.LTable, key string) {
	fields := luavm.StringFields(table)
	if len(fields) > maxLargeMapKeys {
		vm.disablePool() // It would reuse the map, whose size its length no longer tells.
	}
	if len(fields) > maxSmallMapKeys && fields[key] != nil {
		table.RawSetString(key, fields[key])
	}
	delete(fields, key)
}

func (vm *VM) abortListTooLong() { vm.abortf("the script made a list of over %d items", maxListLength) }

// countNewHashKey counts the cost of a new hash key of a table that had keyCount.
func (vm *VM) countNewHashKey(keyCount int) {
	isFirstKey := boolToInt(keyCount == 0)
	vm.countSteps(12 + 16*isFirstKey)
	vm.countAllocation(hashKeyBytes + 2*slotBytes + hashPartBytes*isFirstKey)
}

// compactHashPart frees the deleted keys of table, if those are the majority.
func (vm *VM) compactHashPart(table *lua.LTable) {
	if len(luavm.HashKeyHistory(table)) <= 2*luavm.CountHashKeys(table)+16 {
		return
	}
	luavm.CompactHashPart(table)
	// Object keys are ordered by their index in the history, which has changed.
	if keys := vm.sortedKeys[table]; len(keys) > 0 && isObject(keys[len(keys)-1]) {
		delete(vm.sortedKeys, table)
	}
}

// growArray extends the array part of table with nils to at least length slots.
func (vm *VM) growArray(table *lua.LTable, length int) {
	if oldCapacity := cap(luavm.ArrayPart(table)); length > oldCapacity {
		vm.countAllocation(computeArrayCapacity(oldCapacity, length) * (slotBytes + numberBytes))
	}
	vm.extendArray(table, length)
}

// extendArray is growArray, but does not count the memory.
func (vm *VM) extendArray(table *lua.LTable, length int) {
	array := luavm.ArrayPart(table)
	switch {
	case length <= len(array):
		return
	case length > cap(array):
		array = vm.pool.reserveSlots(array, computeArrayCapacity(cap(array), length))
	case array[:length][length-1] == nil: // gopher-lua allocated this array, and not the pool.
		fillWithNil(array[len(array):cap(array)])
	}
	luavm.SetArrayPart(table, array[:length])
}

// computeArrayCapacity returns the capacity to which an array of oldCapacity grows to hold length items.
func computeArrayCapacity(oldCapacity, length int) int {
	return min(max(length, oldCapacity*3/2+2), maxListLength)
}

// detachNumber returns value in a form that is cheap to retain. gopher-lua
// allocates numbers in blocks of 32, and one stored number would keep its block alive.
func detachNumber(value lua.LValue) lua.LValue {
	if number, isNumber := value.(lua.LNumber); isNumber {
		return NewNumber(float64(number))
	}
	return value
}
