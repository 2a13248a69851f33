package luavm

import (
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// Frame is one call on the call stack. It has the layout of the first fields of
// gopher-lua's callFrame, and is valid only until that call returns.
type Frame struct {
	_         int
	fn        *lua.LFunction
	parent    *Frame
	pc        int
	_         int
	localBase int // the index in the registry of the first argument
}

// Function returns the function that f runs.
func (f *Frame) Function() *lua.LFunction { return f.fn }

// Caller returns the frame that called f, or nil.
func (f *Frame) Caller() *Frame { return f.parent }

// NextPC returns the index of the instruction after the running one. It is 0
// until the first instruction starts.
func (f *Frame) NextPC() int { return f.pc }

// IsLua reports whether f is not nil, and runs Lua code and not a Go function.
func (f *Frame) IsLua() bool { return f != nil && !f.fn.IsG }

// upvalue has the layout of the first field of lua.Upvalue.
type upvalue struct{ next *upvalue }

// registry has the layout of the first fields of gopher-lua's value stack.
type registry struct {
	array []lua.LValue
	top   int
}

type callStack interface {
	Sp() int
	SetSp(int)
}

// Machine points to the unexported fields of one [lua.LState].
type Machine struct {
	currentFrame **Frame
	openUpvalues **upvalue // a list of the captured locals that are still on the stack
	registry     *registry
	callStack    callStack
}

// NewMachine returns the Machine of state.
func NewMachine(state *lua.LState) Machine {
	findField := func(name string) reflect.Value {
		field := reflect.ValueOf(state).Elem().FieldByName(name)
		return reflect.NewAt(field.Type(), field.Addr().UnsafePointer())
	}
	return Machine{
		currentFrame: (**Frame)(findField("currentFrame").UnsafePointer()),
		openUpvalues: (**upvalue)(findField("uvcache").UnsafePointer()),
		registry:     *(**registry)(findField("reg").UnsafePointer()),
		callStack:    findField("stack").Elem().Interface().(callStack),
	}
}

// CurrentFrame returns the innermost call, or nil if nothing is running.
func (m *Machine) CurrentFrame() *Frame { return *m.currentFrame }

// CallDepth returns the number of frames on the call stack.
func (m *Machine) CallDepth() int { return m.callStack.Sp() }

// LiveRegisters returns the values of all frames on the call stack.
func (m *Machine) LiveRegisters() []lua.LValue { return m.registry.array[:m.registry.top] }

// Arguments returns the stack of the running native: its arguments, and what it has
// pushed. It is valid until the next push or call. Unlike [lua.LState.Get], it is inlined.
func (m *Machine) Arguments() []lua.LValue {
	return m.registry.array[(*m.currentFrame).localBase:m.registry.top]
}

// TryPush pushes value, unless the value stack must grow first, and reports whether it did.
func (m *Machine) TryPush(value lua.LValue) bool {
	registry := m.registry
	if uint(registry.top) >= uint(len(registry.array)) {
		return false
	}
	registry.array[registry.top] = value
	registry.top++
	return true
}

// LimitRegisters reduces the capacity of the value stack to at most maxCount.
// gopher-lua adds a slot each time that it reports an overflow, which would let
// the next recursion go deeper.
func (m *Machine) LimitRegisters(maxCount int) {
	count := min(len(m.registry.array), maxCount)
	m.registry.array = m.registry.array[:count:count]
}

// Checkpoint is the state of the call stack at the start of a protected call.
type Checkpoint struct {
	frame        *Frame
	openUpvalues *upvalue
	callDepth    int
}

// BeginProtectedCall hides the callers' open upvalues until
// [Machine.EndProtectedCall], because an error closes all that are visible.
func (m *Machine) BeginProtectedCall() Checkpoint {
	checkpoint := Checkpoint{*m.currentFrame, *m.openUpvalues, m.callStack.Sp()}
	*m.openUpvalues = nil
	return checkpoint
}

// EndProtectedCall restores the open upvalues of checkpoint.
func (m *Machine) EndProtectedCall(checkpoint Checkpoint) { *m.openUpvalues = checkpoint.openUpvalues }

// UnwindTo removes the frames that were pushed after checkpoint, and closes their upvalues.
func (m *Machine) UnwindTo(checkpoint Checkpoint) {
	for open := *m.openUpvalues; open != nil; open = open.next {
		(*lua.Upvalue)(unsafe.Pointer(open)).Close()
	}
	// At the end of a stack segment, SetSp with the current depth drops that segment.
	if m.callStack.Sp() > checkpoint.callDepth {
		m.callStack.SetSp(checkpoint.callDepth)
	}
	*m.currentFrame = checkpoint.frame
}
