package sandbox

import (
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/internal/luavm"
)

const (
	maxCallDepth = 16_000
	maxRegisters = 1 << 19 // live values in all frames together
	maxResults   = 8000    // values from one library call, as in Lua 5.1
)

// Options connect a VM to its host. Each field may be nil.
type Options struct {
	// Print receives each line that a script prints, without control characters.
	Print func(line string)
	// Random is the only source of math.random. It may raise a Lua error.
	Random func() uint64
	// Require returns the source of a module that is not preloaded.
	Require func(name string) (Source, error)
	// Compile replaces [Compile] for modules, so that the host can cache its results.
	Compile func(Source) (*Chunk, error)
	// Interrupt is polled every few milliseconds. An error from it aborts the script.
	Interrupt func() error
	// Explain returns the message to report for an error that no script caught.
	Explain func(message string) string
	// Profile receives the cost of each line that runs.
	Profile *Profile
}

// VM is one sandboxed Lua state. It is not safe for concurrent use.
type VM struct {
	// L is the underlying state. Run Lua only through [VM.Call].
	L *lua.LState

	options  Options
	machine  luavm.Machine
	meter    stepMeter
	clock    cpuClock
	memory   memoryAccount
	freezer  freezer
	modules  moduleRegistry
	profiler *profiler // nil unless options.Profile is set

	// These only make scripts faster.
	binder         *binder // nil until BindConstants
	standardIpairs lua.LValue
	plainMetatable *lua.LTable // see isPlainMetatable
	pool           tablePool
	strings        *stringCache
	concatBuffer   [128]byte // scratch space for a native that calls no Lua while it uses it

	protectedDepth int             // the number of protected calls in progress
	abortErr       error           // not nil while the script is being aborted
	fileNames      map[string]bool // of the chunks that an error message may name
	writeCount     uint64

	sortedKeys   map[*lua.LTable][]lua.LValue // the hash keys of large tables that are being traversed
	lastKeyIndex int                          // in one of those lists, of the key that next returned last
	objectIDs    map[lua.LValue]int           // what tostring shows instead of an address
}

// New returns a VM with the standard library and a budget of [DefaultBudget].
func New(options Options) *VM {
	if options.Random == nil {
		options.Random = rand.NewPCG(0, 0).Uint64
	}
	if options.Compile == nil {
		options.Compile = Compile
	}
	state := lua.NewState(lua.Options{
		SkipOpenLibs:        true,
		CallStackSize:       maxCallDepth,
		MinimizeStackMemory: true, // Otherwise each VM starts with a megabyte of frames.
		RegistrySize:        256,
		RegistryGrowStep:    maxRegisters / 32,
		RegistryMaxSize:     maxRegisters,
	})
	vm := &VM{
		L:         state,
		options:   options,
		machine:   luavm.NewMachine(state),
		freezer:   freezer{frozenNames: map[any]string{}},
		modules:   moduleRegistry{preloaded: map[string]lua.LValue{}, loaded: map[string]lua.LValue{}},
		fileNames: map[string]bool{},
	}
	if options.Profile != nil {
		vm.profiler = options.Profile.newProfiler()
	}
	state.Panic = vm.handleLuaPanic
	state.SetContext(stepHook{vm})
	vm.openBaseLibrary()
	vm.openStringLibrary()
	vm.openTableLibrary()
	vm.openMathLibrary()
	vm.ResetBudget(DefaultBudget)
	vm.clock.requestPoll()
	return vm
}

// LoadChunk returns chunk as a function of vm, without running it.
func (vm *VM) LoadChunk(chunk *Chunk) *lua.LFunction {
	vm.fileNames[chunk.prototype.SourceName] = true
	if vm.profiler != nil {
		vm.profiler.addSource(chunk.source)
	}
	if vm.binder != nil {
		return vm.L.NewFunctionFromProto(vm.binder.bindPrototype(chunk.prototype, prototypeCache{}))
	}
	return vm.L.NewFunctionFromProto(chunk.prototype)
}

// Call calls function with args, and leaves resultCount results on the stack of
// vm.L. On failure it leaves none, and returns an [*Error] or the error that was
// passed to [VM.Abort]. A native may call it.
func (vm *VM) Call(function lua.LValue, resultCount int, args ...lua.LValue) error {
	vm.L.Push(function)
	vm.pushValues(args...)
	isOutermost := vm.protectedDepth == 0
	if isOutermost {
		vm.sortedKeys = nil // The host may have changed any table.
	}
	thrown := vm.callProtected(len(args), resultCount)
	if isOutermost {
		vm.stopProfiledLine()
	}
	if err := vm.abortErr; err != nil {
		if thrown == nil {
			vm.L.Pop(max(resultCount, 0))
		}
		if isOutermost {
			vm.abortErr = nil
		}
		return err
	}
	if thrown != nil {
		return vm.convertError(thrown)
	}
	return nil
}

// Abort stops the script from within a native, and does not return. pcall cannot
// catch it, and [VM.Call] returns err.
func (vm *VM) Abort(err error) {
	vm.markAborted(err)
	panic(&thrownError{value: lua.LNil})
}

// callProtected calls the function below the top argCount values of the stack,
// and returns the error that it raised, or nil. It replaces gopher-lua's PCall,
// in which an error detaches the callers' locals from their closures, and builds
// a traceback with an entry for each tail call.
func (vm *VM) callProtected(argCount, resultCount int) (thrown *thrownError) {
	stackBase := vm.L.GetTop() - argCount - 1
	bufferedBytes := vm.memory.bufferedBytes
	checkpoint := vm.machine.BeginProtectedCall()
	vm.protectedDepth++
	defer func() {
		vm.protectedDepth--
		if recovered := recover(); recovered != nil {
			thrown = vm.convertPanic(recovered)
			vm.machine.UnwindTo(checkpoint)
			vm.L.SetTop(stackBase)
			vm.machine.LimitRegisters(maxRegisters)
			vm.memory.bufferedBytes = bufferedBytes
		}
		vm.machine.EndProtectedCall(checkpoint)
	}()
	vm.L.Call(argCount, resultCount)
	return nil
}

// callUnprotected calls function with args, and returns its first result.
func (vm *VM) callUnprotected(function lua.LValue, args ...lua.LValue) lua.LValue {
	vm.countSteps(4)
	vm.L.Push(function)
	vm.L.Call(vm.pushValues(args...), 1)
	result := vm.L.Get(-1)
	vm.L.Pop(1)
	return result
}

// native is a function that the sandbox provides to Lua. It takes its arguments
// from the stack of vm.L, pushes its results, and returns their number.
type native func(vm *VM) int

// newSharedFunction returns implementation as a Lua function that any VM can call.
func newSharedFunction(implementation native) *lua.LFunction {
	return &lua.LFunction{IsG: true, GFunction: func(state *lua.LState) int {
		return implementation(state.Context().(stepHook).vm)
	}}
}

// newNativeClosure returns implementation as a function of vm. retained are the
// values that it keeps alive, so that they count towards the memory limit.
func (vm *VM) newNativeClosure(implementation native, retained ...lua.LValue) *lua.LFunction {
	vm.countAllocation(functionBytes)
	return vm.L.NewClosure(func(*lua.LState) int { return implementation(vm) }, retained...)
}

// registerLibrary stores functions in the global table called name, and returns it.
func (vm *VM) registerLibrary(name string, functions map[string]native) *lua.LTable {
	library := vm.L.G.Global
	if name != "_G" {
		library = vm.L.CreateTable(0, len(functions))
	}
	for key, implementation := range functions {
		library.RawSetString(key, newSharedFunction(implementation))
	}
	vm.L.G.Global.RawSetString(name, library)
	vm.modules.loaded[name] = library
	return library
}

// Argument returns the running native's argument at index, which counts from 1,
// or lua.LNil. It is a faster form of [lua.LState.Get].
func (vm *VM) Argument(index int) lua.LValue {
	if args := vm.machine.Arguments(); uint(index-1) < uint(len(args)) {
		return args[index-1]
	}
	return lua.LNil
}

// PushValue pushes value, and returns 1. It is a faster form of [lua.LState.Push].
func (vm *VM) PushValue(value lua.LValue) int {
	if !vm.machine.TryPush(value) {
		vm.L.Push(value)
	}
	return 1
}

// pushValues pushes values, and returns their number.
func (vm *VM) pushValues(values ...lua.LValue) int {
	for _, value := range values {
		if !vm.machine.TryPush(value) {
			vm.L.Push(value)
		}
	}
	return len(values)
}

// pushNumber pushes number, and returns 1.
func (vm *VM) pushNumber(number float64) int { return vm.PushValue(NewNumber(number)) }
