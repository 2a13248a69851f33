package sandbox

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tilery/internal/diag"
	"tilery/script/internal/luavm"
)

const maxMessageLength = 2000

type (
	// Position is a file and a line.
	Position = diag.Pos
	// Error is a compile error or a run-time error of a script, with its position.
	Error = diag.Error
)

// thrownError is the value of the panic that carries a Lua error.
type thrownError struct {
	value    lua.LValue
	position Position // where it was raised
}

// findLuaFrame returns the innermost frame that runs Lua code, or nil.
func (vm *VM) findLuaFrame() *luavm.Frame {
	frame := vm.machine.CurrentFrame()
	for frame != nil && !frame.IsLua() {
		frame = frame.Caller()
	}
	return frame
}

// CurrentPosition returns the line of Lua that is running, or that called the running native.
func (vm *VM) CurrentPosition() Position { return getFramePosition(vm.findLuaFrame()) }

// HashCallSite returns a hash of the running Lua instruction and its nearest
// callers. It depends only on the scripts, and not on memory addresses.
func (vm *VM) HashCallSite() uint64 {
	const maxFrames = 4
	var hash uint64
	frame := vm.findLuaFrame()
	for i := 0; frame != nil && i < maxFrames; i++ {
		if frame.IsLua() {
			hash = hash*1_000_003 + uint64(frame.Function().Proto.LineDefined<<16+frame.NextPC())
		}
		frame = frame.Caller()
	}
	return hash
}

// getFramePosition returns the line that frame runs. It is zero if frame is nil or native.
func getFramePosition(frame *luavm.Frame) Position {
	if !frame.IsLua() {
		return Position{}
	}
	prototype := frame.Function().Proto
	return Position{File: prototype.SourceName, Line: prototype.DbgSourcePositions[max(frame.NextPC()-1, 0)]}
}

// describeOperand returns a description, such as "local 'x'", of the operand at
// index of the instruction that frame runs. It returns "" if there is none.
func describeOperand(frame *luavm.Frame, index int) string {
	if !frame.IsLua() {
		return ""
	}
	for _, entry := range frame.Function().Proto.DbgCalls {
		if entry.Pc != frame.NextPC()-1 {
			continue
		}
		if descriptions := strings.Split(entry.Name, operandSeparator); index < len(descriptions) {
			return descriptions[index]
		}
	}
	return ""
}

// raisef raises a Lua error. As in Lua 5.1, its message starts with a position,
// unless the caller of the running native is another native, such as pcall.
func (vm *VM) raisef(format string, args ...any) {
	caller := vm.machine.CurrentFrame()
	if caller != nil && !caller.IsLua() {
		caller = caller.Caller()
	}
	message := diag.Errorf(getFramePosition(caller), format, args...).Error()
	panic(&thrownError{lua.LString(message), vm.CurrentPosition()})
}

// abortf is raisef for an exceeded limit, which pcall must not catch.
func (vm *VM) abortf(format string, args ...any) {
	vm.Abort(diag.Errorf(vm.CurrentPosition(), format, args...))
}

// raiseTypeError raises Lua 5.1's error for applying operation to value, which is
// the operand at operandIndex of the running instruction.
func (vm *VM) raiseTypeError(operation string, operandIndex int, value lua.LValue) {
	if description := describeOperand(vm.findLuaFrame(), operandIndex); description != "" {
		vm.raisef("attempt to %s %s (a %s value)", operation, description, value.Type())
	}
	vm.raisef("attempt to %s a %s value", operation, value.Type())
}

func (vm *VM) raiseArithmeticError(left, right lua.LValue) {
	if _, isNumber := vm.toNumber(left); isNumber {
		vm.raiseTypeError("perform arithmetic on", 1, right)
	}
	vm.raiseTypeError("perform arithmetic on", 0, left)
}

func (vm *VM) raiseComparisonError(left, right lua.LValue) {
	if left.Type() == right.Type() {
		vm.raisef("attempt to compare two %s values", left.Type())
	}
	vm.raisef("attempt to compare %s with %s", left.Type(), right.Type())
}

// handleLuaPanic is the Panic function of vm.L. It receives the errors of
// gopher-lua and of the host's natives, and raises them as a thrownError.
func (vm *VM) handleLuaPanic(*lua.LState) {
	value := vm.L.Get(-1)
	if frame := vm.machine.CurrentFrame(); frame.IsLua() && frame.NextPC() > 0 {
		vm.rewriteVMError(frame, value.String())
	}
	panic(&thrownError{value, vm.CurrentPosition()})
}

// rewriteVMError raises Lua 5.1's equivalent of message, which gopher-lua raised
// for the instruction that frame runs. gopher-lua's messages name no variable,
// and may contain an address. It returns if it knows no equivalent.
func (vm *VM) rewriteVMError(frame *luavm.Frame, message string) {
	prototype := frame.Function().Proto
	instruction := luavm.Instruction(prototype.Code[frame.NextPC()-1])
	readOperand := func(operand int) lua.LValue {
		index, isConstant := luavm.DecodeOperand(operand)
		if isConstant {
			return prototype.Constants[index]
		}
		return vm.L.Get(index + 1)
	}
	a, b, c := instruction.OperandA(), instruction.OperandB(), instruction.OperandC()
	switch opcode := instruction.Opcode(); {
	case strings.HasSuffix(message, " overflow"):
		vm.raisef("stack overflow")
	case strings.Contains(message, "too many recursions"):
		vm.raisef("loop in gettable")
	case opcode == lua.OP_CALL || opcode == lua.OP_TAILCALL || opcode == lua.OP_TFORLOOP:
		vm.raiseTypeError("call", 0, readOperand(a))
	case opcode == lua.OP_GETTABLE || opcode == lua.OP_GETTABLEKS:
		vm.raiseTypeError("index", 0, readOperand(b))
	case opcode == lua.OP_SELF:
		vm.raiseTypeError("index", 1, readOperand(b))
	case opcode == lua.OP_UNM:
		vm.raiseArithmeticError(readOperand(b), lua.LNil)
	case opcode >= lua.OP_ADD && opcode <= lua.OP_POW:
		vm.raiseArithmeticError(readOperand(b), readOperand(c))
	case opcode == lua.OP_LT || opcode == lua.OP_LE:
		vm.raiseComparisonError(readOperand(b), readOperand(c))
	}
}

// convertPanic returns the Lua error for a recovered panic. A panic that is not a
// Lua error is a bug in a native. It aborts the script, and not the process,
// which may have unsaved work.
func (vm *VM) convertPanic(recovered any) *thrownError {
	if thrown, isLuaError := recovered.(*thrownError); isLuaError {
		return thrown
	}
	// gopher-lua panics if there are too many frames. It also panics, before the
	// callee's first instruction, while it reports too many values in a tail call.
	frame := vm.findLuaFrame()
	if recovered == "lua callstack overflow" || frame != nil && frame.NextPC() == 0 {
		position := getFramePosition(frame)
		return &thrownError{lua.LString(diag.Errorf(position, "stack overflow").Error()), position}
	}
	vm.markAborted(diag.Errorf(vm.CurrentPosition(), "internal error: %v", recovered))
	return &thrownError{value: lua.LNil}
}

var positionPrefixPattern = regexp.MustCompile(`^(.*?):(\d+): `)

// convertError returns thrown as an error for the host. A position at the start
// of its message takes precedence, because error(message, 2) and a re-raised
// error both refer to another line than the one that raised them.
func (vm *VM) convertError(thrown *thrownError) error {
	message, isString := coerceToString(thrown.value)
	if !isString {
		message = fmt.Sprintf("the script raised a %s value as an error", thrown.value.Type())
	}
	if len(message) > maxMessageLength {
		message = message[:maxMessageLength] + "..."
	}
	position := thrown.position
	if match := positionPrefixPattern.FindStringSubmatch(message); match != nil && vm.fileNames[match[1]] {
		position.File = match[1]
		position.Line, _ = strconv.Atoi(match[2])
		message = message[len(match[0]):]
	}
	message = strings.TrimSpace(message)
	if vm.options.Explain != nil {
		message = vm.options.Explain(message)
	}
	return &Error{Pos: position, Message: diag.SanitizeText(message)}
}
