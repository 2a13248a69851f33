package sandbox

import (
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tilery/internal/diag"
	"tilery/script/internal/luavm"
)

func (vm *VM) openBaseLibrary() {
	next := newSharedFunction((*VM).luaNext)
	nextIndex := newSharedFunction((*VM).iterateIndexes)
	globals := vm.registerLibrary("_G", map[string]native{
		"assert":       (*VM).luaAssert,
		"error":        (*VM).luaError,
		"getmetatable": func(vm *VM) int { return vm.pushValues(vm.L.GetMetatable(vm.checkAny(1))) },
		"ipairs":       func(vm *VM) int { return vm.pushValues(nextIndex, vm.checkTable(), NewNumber(0)) },
		"pairs":        func(vm *VM) int { return vm.pushValues(next, vm.checkTable(), lua.LNil) },
		"pcall":        (*VM).luaPcall,
		"print":        (*VM).luaPrint,
		"rawequal":     func(vm *VM) int { return vm.pushValues(lua.LBool(vm.checkAny(1) == vm.checkAny(2))) },
		"rawget":       func(vm *VM) int { return vm.pushValues(vm.checkTable().RawGet(vm.checkAny(2))) },
		"rawset":       (*VM).luaRawSet,
		"require":      (*VM).luaRequire,
		"select":       (*VM).luaSelect,
		"setmetatable": (*VM).luaSetMetatable,
		"tonumber":     (*VM).luaToNumber,
		"tostring":     func(vm *VM) int { return vm.pushValues(vm.convertToString(vm.checkAny(1))) },
		"type":         func(vm *VM) int { return vm.pushValues(lua.LString(vm.checkAny(1).Type().String())) },
		"unpack":       (*VM).luaUnpack,
		"xpcall":       (*VM).luaXpcall,
	})
	vm.standardIpairs = globals.RawGetString("ipairs")
	globals.RawSetString("next", next)
	globals.RawSetString("_VERSION", lua.LString(lua.LuaVersion))
}

// iterateIndexes is the iterator function that ipairs returns.
func (vm *VM) iterateIndexes() int {
	table := vm.checkTable()
	number, isNumber := vm.Argument(2).(lua.LNumber)
	previousIndex := int(number)
	if !isNumber || lua.LNumber(previousIndex) != number {
		previousIndex = vm.checkInt(2)
	}
	vm.countSteps(2)
	array := luavm.ArrayPart(table)
	if uint(previousIndex) >= uint(len(array)) || isNil(array[previousIndex]) {
		return 0
	}
	return vm.pushValues(NewNumber(float64(previousIndex+1)), array[previousIndex])
}

func (vm *VM) luaAssert() int {
	if lua.LVIsFalse(vm.checkAny(1)) {
		if vm.Argument(2) == lua.LNil {
			vm.raisef("assertion failed!")
		}
		vm.raisef("%s", vm.checkString(2))
	}
	return vm.L.GetTop()
}

func (vm *VM) luaError() int {
	value, level := vm.Argument(1), vm.checkOptionalInt(2, 1)
	if message, isString := coerceToString(value); isString && level > 0 {
		frame := vm.machine.CurrentFrame()
		for level > 0 && frame != nil {
			frame = frame.Caller()
			if frame == nil || !isMetamethodGuard(frame.Function()) {
				level--
			}
		}
		located := Error{Pos: getFramePosition(frame), Message: message}
		value = vm.newString(located.Error())
	}
	panic(&thrownError{value, vm.CurrentPosition()})
}

// callAndCatch calls the first value on the stack with the others. It returns the
// error value if the call fails. Otherwise it returns nil, and the stack holds
// true and the results.
func (vm *VM) callAndCatch() lua.LValue {
	vm.countSteps(4)
	vm.L.Insert(lua.LTrue, 1)
	thrown := vm.callProtected(vm.L.GetTop()-2, lua.MultRet)
	if vm.abortErr != nil {
		vm.Abort(vm.abortErr)
	}
	if thrown == nil {
		return nil
	}
	message, _ := thrown.value.(lua.LString)
	vm.countSteps(200 + vm.machine.CallDepth()/4)
	vm.countStringBytes(len(message), len(message))
	return thrown.value
}

func (vm *VM) luaPcall() int {
	vm.checkAny(1)
	if errorValue := vm.callAndCatch(); errorValue != nil {
		return vm.pushValues(lua.LFalse, errorValue)
	}
	return vm.L.GetTop()
}

// luaXpcall runs the message handler after the stack has unwound. Only the debug
// library could observe the difference from Lua 5.1.
func (vm *VM) luaXpcall() int {
	handler := vm.checkAny(2)
	vm.L.SetTop(1)
	errorValue := vm.callAndCatch()
	if errorValue == nil {
		return vm.L.GetTop()
	}
	vm.L.SetTop(0)
	vm.pushValues(handler, errorValue)
	if vm.callAndCatch() != nil {
		return vm.pushValues(lua.LFalse, lua.LString("error in error handling"))
	}
	return vm.pushValues(lua.LFalse, vm.Argument(2))
}

// convertToString implements tostring. Instead of an address, an object shows an
// ID that is assigned when it is first converted.
func (vm *VM) convertToString(value lua.LValue) lua.LValue {
	if value.Type() == lua.LTString {
		return value
	}
	vm.countSteps(6)
	if metamethod := vm.findMetamethod("__tostring", value); metamethod != lua.LNil {
		return vm.callUnprotected(metamethod, value)
	}
	if !isObject(value) {
		return vm.newString(ToString(value))
	}
	id := max(vm.freezer.permanentIDs[value], vm.objectIDs[value])
	if id == 0 {
		if vm.objectIDs == nil {
			vm.objectIDs = map[lua.LValue]int{}
		}
		vm.countAllocation(hashKeyBytes)
		id = len(vm.freezer.permanentIDs) + len(vm.objectIDs) + 1
		vm.objectIDs[value] = id
	}
	vm.countSteps(16)
	return vm.newString(fmt.Sprintf("%s: #%d", value.Type(), id))
}

func (vm *VM) luaPrint() int {
	builder := stringBuilder{vm: vm}
	for i := 1; i <= vm.L.GetTop(); i++ {
		text, isString := coerceToString(vm.convertToString(vm.Argument(i)))
		if !isString {
			vm.raisef("'tostring' must return a string to 'print'")
		}
		if i > 1 {
			builder.appendString("\t")
		}
		builder.appendString(text)
	}
	line := builder.takeString().String()
	vm.countSteps(20 + len(line))
	if vm.options.Print != nil {
		vm.options.Print(diag.SanitizeText(line))
	}
	return 0
}

func (vm *VM) luaRawSet() int {
	table, key, value := vm.checkTable(), vm.checkAny(2), vm.checkAny(3)
	vm.checkWrite(table, key)
	vm.storeRaw(table, key, value)
	return vm.pushValues(table)
}

func (vm *VM) luaSetMetatable() int {
	table, metatable := vm.checkTable(), vm.Argument(2)
	if vm.L.GetTop() < 2 || metatable != lua.LNil && metatable.Type() != lua.LTTable {
		vm.raiseArgumentError(2, "nil or table expected")
	}
	if vm.L.GetMetaField(table, "__metatable") != lua.LNil {
		vm.raisef("cannot change a protected metatable")
	}
	vm.checkWrite(table, nil)
	vm.hideMetatableFromLoops(table)
	table.Metatable = metatable
	return vm.pushValues(table)
}

func (vm *VM) luaSelect() int {
	argCount := vm.L.GetTop()
	vm.countSteps(argCount / 2)
	if selector, isString := vm.Argument(1).(lua.LString); isString && strings.HasPrefix(string(selector), "#") {
		return vm.pushNumber(float64(argCount - 1))
	}
	index := vm.checkInt(1)
	if index < 0 {
		index += argCount
	}
	if index < 1 {
		vm.raiseArgumentError(1, "index out of range")
	}
	return max(argCount-index, 0)
}

func (vm *VM) luaToNumber() int {
	base := vm.checkOptionalInt(2, 10)
	if base == 10 {
		if number, isNumber := vm.toNumber(vm.checkAny(1)); isNumber {
			return vm.pushNumber(number)
		}
		return vm.pushValues(lua.LNil)
	}
	digits := vm.checkString(1)
	if base < 2 || base > 36 {
		vm.raiseArgumentError(2, "base out of range")
	}
	vm.countSteps(8 + len(digits))
	digits = strings.ToLower(strings.Trim(digits, whitespace))
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	if integer, err := strconv.ParseInt(digits, base, 64); err == nil {
		return vm.pushNumber(float64(integer))
	}
	return vm.pushValues(lua.LNil)
}

func (vm *VM) luaUnpack() int {
	table := vm.checkTable()
	first, last := vm.checkOptionalInt(2, 1), vm.checkOptionalInt(3, trimArray(table))
	resultCount := max(last-first+1, 0)
	if resultCount > maxResults {
		vm.raisef("too many results to unpack")
	}
	vm.countSteps(2 + resultCount)
	for i := first; i <= last; i++ {
		vm.L.Push(getRawItem(table, i))
	}
	return resultCount
}
