package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"tilery/script/internal/luavm"
)

func (vm *VM) openTableLibrary() {
	vm.registerLibrary("table", map[string]native{
		"concat": (*VM).tableConcat,
		"getn":   func(vm *VM) int { return vm.pushNumber(float64(trimArray(vm.checkTable()))) },
		"insert": (*VM).tableInsert,
		"maxn":   (*VM).tableMaxn,
		"remove": (*VM).tableRemove,
		"sort":   (*VM).tableSort,
	})
}

func (vm *VM) tableConcat() int {
	separator := ""
	if vm.Argument(2) != lua.LNil {
		separator = vm.checkString(2)
	}
	table := vm.checkTable()
	first, last := vm.checkOptionalInt(3, 1), vm.checkOptionalInt(4, trimArray(table))
	builder := stringBuilder{vm, vm.concatBuffer[:0]}
	for i := first; i <= last; i++ {
		item := getRawItem(table, i)
		if !lua.LVCanConvToString(item) {
			vm.raisef("invalid value (%s) at index %d in table for 'concat'", item.Type(), i)
		}
		builder.appendValue(item)
		if i < last && separator != "" {
			builder.appendString(separator)
		}
	}
	return vm.pushValues(builder.takeString())
}

func (vm *VM) tableInsert() int {
	table, argCount := vm.checkTable(), vm.L.GetTop()
	length := trimArray(table)
	index := length + 1
	if argCount == 3 {
		index = vm.checkInt(2)
	} else if argCount != 2 {
		vm.raisef("wrong number of arguments to 'insert'")
	}
	vm.checkWrite(table, nil)
	if index <= length {
		if length == maxListLength {
			vm.abortListTooLong()
		}
		firstMoved := max(index, 1)
		vm.countSteps((length - firstMoved) / 32)
		vm.growArray(table, length+1)
		array := luavm.ArrayPart(table)
		copy(array[firstMoved:], array[firstMoved-1:])
		for i := firstMoved; i > index; i-- { // Lua 5.1 also shifts the indexes below 1.
			vm.countSteps(4)
			vm.storeRaw(table, NewNumber(float64(i)), getRawItem(table, i-1))
		}
	}
	vm.countSteps(2)
	vm.storeRaw(table, NewNumber(float64(index)), vm.Argument(argCount))
	return 0
}

func (vm *VM) tableRemove() int {
	table := vm.checkTable()
	length := trimArray(table)
	index := vm.checkOptionalInt(2, length)
	vm.checkWrite(table, nil)
	if index < 1 || index > length {
		return 0
	}
	vm.countSteps(2 + (length-index)/32)
	array := luavm.ArrayPart(table)
	vm.L.Push(array[index-1])
	copy(array[index-1:], array[index:])
	array[length-1] = lua.LNil
	return 1
}

func (vm *VM) tableMaxn() int {
	table := vm.checkTable()
	highest := lua.LNumber(trimArray(table))
	otherFields := luavm.OtherFields(table)
	vm.countSteps(len(otherFields))
	for key := range otherFields {
		if number, isNumber := key.(lua.LNumber); isNumber {
			highest = max(highest, number)
		}
	}
	return vm.pushValues(highest)
}

func (vm *VM) tableSort() int {
	sorter := listSorter{vm: vm, list: vm.checkTable(), comparator: vm.Argument(2)}
	if sorter.comparator != lua.LNil && sorter.comparator.Type() != lua.LTFunction {
		vm.raiseArgumentTypeError(2, "function")
	}
	vm.checkWrite(sorter.list, nil)
	sorter.sortRange(1, trimArray(sorter.list))
	return 0
}

// listSorter is a quicksort that picks its pivots as Lua 5.1 does. Equal items
// therefore end in the same order as in Lua 5.1, with any version of Go.
type listSorter struct {
	vm         *VM
	list       *lua.LTable
	comparator lua.LValue // a function, or lua.LNil for the operator <
}

func (s listSorter) getItem(index int) lua.LValue { return s.list.RawGetInt(index) }

func (s listSorter) swapItems(i, j int) {
	first, second := s.getItem(i), s.getItem(j)
	s.list.RawSetInt(i, second)
	s.list.RawSetInt(j, first)
}

func (s listSorter) isLess(left, right lua.LValue) bool {
	if s.comparator != lua.LNil {
		return lua.LVAsBool(s.vm.callUnprotected(s.comparator, left, right))
	}
	text, _ := left.(lua.LString)
	s.vm.countSteps(1 + len(text)/16)
	if left.Type() != right.Type() || !lua.LVCanConvToString(left) && s.vm.findMetamethod("__lt", left) == lua.LNil {
		s.vm.raiseComparisonError(left, right)
	}
	return s.vm.L.LessThan(left, right)
}

// orderPair sorts the items at i and j, and reports whether it swapped them.
func (s listSorter) orderPair(i, j int) bool {
	isReversed := s.isLess(s.getItem(j), s.getItem(i))
	if isReversed {
		s.swapItems(i, j)
	}
	return isReversed
}

// sortRange sorts the items from low to high, inclusive.
func (s listSorter) sortRange(low, high int) {
	for low < high {
		s.orderPair(low, high)
		middle := (low + high) / 2
		if high-low > 1 && !s.orderPair(low, middle) {
			s.orderPair(middle, high)
		}
		if high-low <= 2 {
			return
		}
		// Recursion into the smaller part keeps the stack shallow.
		if pivotIndex := s.partitionRange(low, middle, high); pivotIndex-low < high-pivotIndex {
			s.sortRange(low, pivotIndex-1)
			low = pivotIndex + 1
		} else {
			s.sortRange(pivotIndex+1, high)
			high = pivotIndex - 1
		}
	}
}

// partitionRange partitions the items from low to high around the one at middle,
// and returns the new index of that item.
func (s listSorter) partitionRange(low, middle, high int) int {
	pivot := s.getItem(middle)
	s.swapItems(middle, high-1)
	for i, j := low+1, high-2; ; i, j = i+1, j-1 {
		for ; s.isLess(s.getItem(i), pivot); i++ {
			s.checkInRange(i <= high)
		}
		for ; s.isLess(pivot, s.getItem(j)); j-- {
			s.checkInRange(j >= low)
		}
		if j < i {
			s.swapItems(high-1, i)
			return i
		}
		s.swapItems(i, j)
	}
}

func (s listSorter) checkInRange(isInRange bool) {
	if !isInRange {
		s.vm.raisef("invalid order function for sorting")
	}
}
