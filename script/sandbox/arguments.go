package sandbox

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// The check methods return the running native's argument at index, which counts
// from 1. They raise Lua 5.1's error if it is missing or has the wrong type.

func (vm *VM) checkAny(index int) lua.LValue {
	if index > vm.L.GetTop() {
		vm.raiseArgumentError(index, "value expected")
	}
	return vm.Argument(index)
}

// checkTable returns the first argument, which is the table of every library function.
func (vm *VM) checkTable() *lua.LTable {
	table, isTable := vm.Argument(1).(*lua.LTable)
	if !isTable {
		vm.raiseArgumentTypeError(1, "table")
	}
	return table
}

func (vm *VM) checkString(index int) string {
	text, isString := coerceToString(vm.Argument(index))
	if !isString {
		vm.raiseArgumentTypeError(index, "string")
	}
	return text
}

func (vm *VM) checkNumber(index int) float64 {
	value := vm.Argument(index)
	if number, isNumber := value.(lua.LNumber); isNumber {
		return float64(number)
	}
	number, isNumber := vm.toNumber(value)
	if !isNumber {
		vm.raiseArgumentTypeError(index, "number")
	}
	return number
}

func (vm *VM) checkInt(index int) int { return int(truncateToInt(vm.checkNumber(index), 1<<53)) }

func (vm *VM) checkOptionalInt(index, defaultValue int) int {
	if vm.Argument(index) == lua.LNil {
		return defaultValue
	}
	return vm.checkInt(index)
}

func (vm *VM) raiseArgumentError(index int, reason string) {
	callee := describeOperand(vm.machine.CurrentFrame().Caller(), 0)
	kind, name, found := strings.Cut(callee, " ")
	if !found {
		name = "'?'"
	}
	if kind == "method" {
		index-- // self does not count.
	}
	vm.raisef("bad argument #%d to %s (%s)", index, name, reason)
}

func (vm *VM) raiseArgumentTypeError(index int, expectedType string) {
	actualType := vm.Argument(index).Type().String()
	if index > vm.L.GetTop() {
		actualType = "no value"
	}
	vm.raiseArgumentError(index, fmt.Sprintf("%s expected, got %s", expectedType, actualType))
}
