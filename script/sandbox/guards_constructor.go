package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"tilery/script/internal/luavm"
)

// A constructor's layout is a string with one of these bytes for each field.
// Arguments beyond its end, which come from a final call or `...`, are list fields.
const (
	keyedField   = 'k' // two arguments: a key and a value
	listField    = 'v'
	ignoredField = '-'
)

// guardTable takes a layout and fields, and returns a new table of them.
func (vm *VM) guardTable() int {
	table := vm.newEmptyTable()
	vm.L.Insert(table, 1)
	vm.addConstructorFields(0)
	return vm.pushValues(table)
}

// guardList returns a new list of its arguments.
func (vm *VM) guardList() int {
	table := vm.newEmptyTable()
	vm.appendItems(table, 0, vm.machine.Arguments())
	return vm.PushValue(table)
}

// newRecordGuard returns a guard that takes a value for each of keys, and returns a new table of them.
func newRecordGuard(keys []string) *lua.LFunction {
	return newSharedFunction(func(vm *VM) int {
		table := vm.newEmptyTable()
		for i, value := range vm.machine.Arguments() {
			vm.storeField(table, keys[i], value)
		}
		return vm.PushValue(table)
	})
}

// guardTableBuilder returns a function that takes a layout and fields, adds them
// to a new table, and returns itself. Called without arguments, it returns the table.
func (vm *VM) guardTableBuilder() int {
	table := vm.newEmptyTable()
	listLength := 0
	return vm.pushValues(vm.newNativeClosure(func(vm *VM) int {
		if vm.L.GetTop() == 0 {
			return vm.pushValues(table)
		}
		vm.L.Insert(table, 1)
		listLength = vm.addConstructorFields(listLength)
		return vm.pushValues(vm.machine.CurrentFrame().Function())
	}, table))
}

func (vm *VM) newEmptyTable() *lua.LTable {
	vm.countSteps(6)
	vm.countAllocation(tableBytes)
	return vm.NewTable(0, 0)
}

// addConstructorFields takes a table, a layout and fields from the stack, and adds
// the fields to the table. listLength is the number of list fields so far, and it
// returns the new number. A list field overrides a keyed field with its index.
func (vm *VM) addConstructorFields(listLength int) int {
	table := vm.Argument(1).(*lua.LTable)
	layout := vm.Argument(2).String()
	argCount := vm.L.GetTop()
	items := make([]lua.LValue, 0, fieldsPerCall)
	for argIndex, fieldIndex := 3, 0; argIndex <= argCount; argIndex, fieldIndex = argIndex+1, fieldIndex+1 {
		switch {
		case fieldIndex >= len(layout) || layout[fieldIndex] == listField:
			items = append(items, vm.Argument(argIndex))
		case layout[fieldIndex] == keyedField:
			key := vm.Argument(argIndex)
			argIndex++
			if index := toArrayIndex(key); index == 0 || index > listLength {
				vm.storeRaw(table, key, vm.Argument(argIndex))
			}
		}
	}
	vm.appendItems(table, listLength, items)
	return listLength + len(items)
}

// appendItems stores items, which may include nil, in table after the index listLength.
func (vm *VM) appendItems(table *lua.LTable, listLength int, items []lua.LValue) {
	vm.countSteps(len(items))
	vm.growArray(table, listLength+len(items))
	for i, item := range items {
		luavm.ArrayPart(table)[listLength+i] = detachNumber(item)
	}
}
