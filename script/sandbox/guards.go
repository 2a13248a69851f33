package sandbox

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// The guards are the functions that rewritten code calls instead of executing an
// instruction. They are constants of its chunks, and all VMs share them.
var (
	setFieldGuard     = newSharedFunction((*VM).guardSetField)
	setGlobalGuard    = newSharedFunction((*VM).guardSetGlobal)
	setUpvalueGuard   = newSharedFunction((*VM).guardSetUpvalue)
	closureGuard      = newSharedFunction((*VM).guardClosure)
	tableGuard        = newSharedFunction((*VM).guardTable)
	listGuard         = newSharedFunction((*VM).guardList)
	tableBuilderGuard = newSharedFunction((*VM).guardTableBuilder)
	concatGuard       = newSharedFunction((*VM).guardConcat)
	moduloGuard       = newSharedFunction((*VM).guardModulo)
	powerGuard        = newSharedFunction((*VM).guardPower)
	lengthGuard       = newSharedFunction((*VM).guardLength)
	loopBoundGuard    = newSharedFunction((*VM).guardLoopBound)
	identityGuard     = newSharedFunction(func(*VM) int { return 1 })
)

// isMetamethodGuard reports whether function is a guard that can call a script's
// metamethod, and so can have a frame between two of the script's frames.
func isMetamethodGuard(function *lua.LFunction) bool {
	return slices.Contains([]*lua.LFunction{setFieldGuard, setGlobalGuard, concatGuard, moduloGuard, powerGuard}, function)
}

// guardSetField takes a table, a key and a value.
func (vm *VM) guardSetField() int {
	args := vm.machine.Arguments()
	if table, isTable := args[0].(*lua.LTable); isTable && (isNil(table.Metatable) || vm.isPlainMetatable(table.Metatable)) {
		vm.checkWrite(table, args[1])
		vm.storeRaw(table, args[1], args[2])
	} else {
		vm.assignField(args[0], args[1], args[2])
	}
	return 0
}

// isPlainMetatable reports whether metatable has no __newindex. It remembers the latest
// such one that is frozen, so that assigning to an object of a class takes one look-up.
func (vm *VM) isPlainMetatable(metatable lua.LValue) bool {
	table := metatable.(*lua.LTable)
	if table == vm.plainMetatable {
		return true
	}
	isPlain := isNil(table.RawGetString("__newindex"))
	if _, isFrozen := vm.FrozenName(table); isPlain && isFrozen {
		vm.plainMetatable = table
	}
	return isPlain
}

// guardSetGlobal takes a name and a value.
func (vm *VM) guardSetGlobal() int {
	vm.assignField(vm.L.G.Global, vm.Argument(1), vm.Argument(2))
	return 0
}

// assignField executes target[key] = value, with metamethods.
func (vm *VM) assignField(target, key, value lua.LValue) {
	for depth := range lua.MaxTableGetLoop {
		table, isTable := target.(*lua.LTable)
		metamethod := lua.LNil
		if !isTable || !isNil(table.Metatable) && isNil(table.RawGet(key)) {
			metamethod = vm.L.GetMetaField(target, "__newindex")
		}
		switch {
		case metamethod.Type() == lua.LTFunction:
			vm.callUnprotected(metamethod, target, key, value)
			return
		case !isNil(metamethod):
			vm.countSteps(2)
			target = metamethod
		case isTable:
			vm.checkWrite(table, key)
			vm.storeRaw(table, key, value)
			return
		default:
			vm.raiseTypeError("index", depth, target) // Only the first target has a description.
		}
	}
	vm.raisef("loop in settable")
}

// guardSetUpvalue takes the name of an upvalue of its caller, and a value. It
// returns the value, unless the upvalue is frozen.
func (vm *VM) guardSetUpvalue() int {
	if len(vm.freezer.frozenNames) > 0 {
		caller := vm.findLuaFrame().Function()
		name := vm.Argument(1).String()
		upvalue := caller.Upvalues[slices.Index(caller.Proto.DbgUpvalues, name)]
		if _, isFrozen := vm.freezer.frozenNames[upvalue]; isFrozen {
			vm.raiseFrozenError("local '" + name + "'")
		}
	}
	return 1
}

// guardClosure takes a new closure, counts its cost and returns it.
func (vm *VM) guardClosure() int {
	upvalueCount := len(vm.Argument(1).(*lua.LFunction).Upvalues)
	vm.countSteps(4 + 2*upvalueCount)
	vm.countAllocation(functionBytes + upvalueCount*upvalueBytes)
	return 1
}

// guardConcat joins its arguments from the right, as a chain of `..` does.
func (vm *VM) guardConcat() int {
	for top := vm.L.GetTop(); top > 1; top = vm.L.GetTop() {
		args := vm.machine.Arguments()
		runStart := top // of the trailing run of strings and numbers, from 0
		for runStart > 0 && lua.LVCanConvToString(args[runStart-1]) {
			runStart--
		}
		if top-runStart > 1 {
			builder := stringBuilder{vm, vm.concatBuffer[:0]}
			for _, part := range args[runStart:] {
				builder.appendValue(part)
			}
			if runStart == 0 {
				return vm.PushValue(builder.takeString())
			}
			args[runStart] = builder.takeString()
			vm.L.SetTop(runStart + 1)
			continue
		}
		left, right := vm.Argument(top-1), vm.Argument(top)
		metamethod := vm.findMetamethod("__concat", left, right)
		if metamethod == lua.LNil {
			invalidIndex := top - 1 + boolToInt(lua.LVCanConvToString(left))
			vm.raiseTypeError("concatenate", invalidIndex-1, vm.Argument(invalidIndex))
		}
		vm.L.Replace(top-1, vm.callUnprotected(metamethod, left, right))
		vm.L.Pop(1)
	}
	return 1
}

// findMetamethod returns the metamethod for event of the first of operands that
// has one and is not a string, or lua.LNil.
func (vm *VM) findMetamethod(event string, operands ...lua.LValue) lua.LValue {
	for _, operand := range operands {
		if metamethod := vm.L.GetMetaField(operand, event); metamethod != lua.LNil && operand.Type() != lua.LTString {
			return metamethod
		}
	}
	return lua.LNil
}

// applyArithmetic applies operator to the first two arguments if they are numbers
// or numeric strings. Otherwise it calls their metamethod for event.
func (vm *VM) applyArithmetic(event string, operator func(x, y float64) float64) int {
	left, right := vm.Argument(1), vm.Argument(2)
	x, isLeftNumber := vm.toNumber(left)
	y, isRightNumber := vm.toNumber(right)
	if isLeftNumber && isRightNumber {
		return vm.pushNumber(operator(x, y))
	}
	metamethod := vm.findMetamethod(event, left, right)
	if metamethod == lua.LNil {
		vm.raiseArithmeticError(left, right)
	}
	return vm.pushValues(vm.callUnprotected(metamethod, left, right))
}

// guardModulo uses Lua 5.1's formula. gopher-lua's gives other results, and can
// take microseconds.
func (vm *VM) guardModulo() int {
	args := vm.machine.Arguments()
	x, isLeftNumber := args[0].(lua.LNumber)
	y, isRightNumber := args[1].(lua.LNumber)
	if isLeftNumber && isRightNumber {
		return vm.pushNumber(computeModulo(float64(x), float64(y)))
	}
	return vm.applyArithmetic("__mod", computeModulo)
}

func computeModulo(x, y float64) float64 {
	return x - float64(math.Floor(x/y)*y) // The conversion prevents a fused multiply-add, which only some processors have.
}

func (vm *VM) guardPower() int { return vm.applyArithmetic("__pow", vm.computePower) }

func (vm *VM) guardLength() int {
	operand := vm.Argument(1)
	switch operand := operand.(type) {
	case *lua.LTable:
		return vm.pushNumber(float64(trimArray(operand)))
	case lua.LString:
		return vm.pushNumber(float64(len(operand)))
	}
	metamethod := vm.findMetamethod("__len", operand)
	if metamethod == lua.LNil {
		vm.raiseTypeError("get length of", 0, operand)
	}
	return vm.pushValues(vm.callUnprotected(metamethod, operand))
}

// guardLoopBound converts an operand of a numeric for to a number.
func (vm *VM) guardLoopBound() int {
	if vm.Argument(1).Type() == lua.LTNumber {
		return 1
	}
	number, isNumber := vm.toNumber(vm.Argument(1))
	if !isNumber {
		vm.raisef("'for' %s must be a number", describeOperand(vm.findLuaFrame(), 0))
	}
	return vm.pushNumber(number)
}
