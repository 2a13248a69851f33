package sandbox

import (
	"errors"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/internal/luavm"
)

// moduleRegistry is the state of require.
type moduleRegistry struct {
	preloaded, loaded map[string]lua.LValue
	loadingStack      []string  // the innermost module is last
	isIsolated        bool      // VM.loadIsolated is running
	isolatedMeter     stepMeter // counts the steps of isolated loads
}

// PreloadModule makes require return module for name.
func (vm *VM) PreloadModule(name string, module lua.LValue) { vm.modules.preloaded[name] = module }

// UnloadModule makes the next require of name load the module again.
func (vm *VM) UnloadModule(name string) { delete(vm.modules.loaded, name) }

func (vm *VM) luaRequire() int {
	name := vm.checkString(1)
	vm.countSteps(4)
	if _, isLoaded := vm.modules.loaded[name]; !isLoaded {
		isFrozen := vm.freezer.mutableTable != nil
		if isFrozen && !vm.modules.isIsolated {
			vm.loadIsolated(name)
		} else {
			vm.loadModule(name)
		}
	}
	return vm.pushValues(vm.modules.loaded[name])
}

// loadModule runs the module called name, with name as its `...`, and stores its result.
func (vm *VM) loadModule(name string) {
	modules := &vm.modules
	if slices.Contains(modules.loadingStack, name) {
		vm.raisef("module '%s' requires itself, through %q", name, modules.loadingStack)
	}
	modules.loadingStack = append(modules.loadingStack, name)
	defer func() { modules.loadingStack = modules.loadingStack[:len(modules.loadingStack)-1] }()

	module, isPreloaded := modules.preloaded[name]
	if !isPreloaded {
		module = vm.callUnprotected(vm.LoadChunk(vm.compileModule(name)), lua.LString(name))
	}
	if module == lua.LNil {
		module = lua.LTrue
	}
	modules.loaded[name] = module
	if modules.isIsolated {
		vm.FreezeValue(name, module)
	}
}

// compileModule compiles the module called name. If that is missing or invalid,
// it raises an error that pcall can catch.
func (vm *VM) compileModule(name string) *Chunk {
	vm.countSteps(5000)
	if vm.options.Require == nil {
		vm.raisef("module '%.60s' not found", name)
	}
	source, err := vm.options.Require(name)
	if err != nil {
		vm.raisef("%v", err)
	}
	vm.countSteps(20 * min(len(source.Text), maxSourceBytes))
	chunk, err := vm.options.Compile(source)
	if compileErr, isCompileErr := errors.AsType[*Error](err); isCompileErr {
		vm.fileNames[source.File] = true
		panic(&thrownError{lua.LString(compileErr.Error()), compileErr.Pos})
	}
	return chunk
}

// loadIsolated loads a module after FreezeGlobals. The module must be the same
// whichever call requires it first, and that call must behave as it would with
// the module already loaded. So the load has its own step count, cannot see the
// mutable table or read-only globals, and cannot call the host's natives or math.random.
func (vm *VM) loadIsolated(name string) {
	vm.disablePool() // The module would keep the pool's other tables alive.
	globals := vm.L.G.Global
	for key, value := range luavm.StringFields(globals) {
		if table, isTable := value.(*lua.LTable); isTable && vm.IsReadOnly(table) {
			globals.RawSetString(key, lua.LNil)
			defer globals.RawSetString(key, table)
		}
	}
	rejectAccess := newSharedFunction(func(vm *VM) int {
		vm.rejectIfIsolated()
		return 0
	})
	rejectingMetatable := vm.L.CreateTable(0, 3)
	rejectingMetatable.RawSetString("__index", rejectAccess)
	rejectingMetatable.RawSetString("__newindex", rejectAccess)
	rejectingMetatable.RawSetString("__metatable", lua.LFalse)

	mutableTable := vm.freezer.mutableTable
	savedContents, savedMeter := *mutableTable, vm.meter
	savedKeys, savedIDs := vm.sortedKeys, vm.objectIDs
	defer func() {
		vm.stopProfiledLine()
		vm.modules.isIsolated = false
		vm.modules.isolatedMeter = vm.meter
		*mutableTable, vm.meter = savedContents, savedMeter
		vm.sortedKeys, vm.objectIDs = savedKeys, savedIDs
	}()
	vm.stopProfiledLine() // Its steps are those of the current meter.
	vm.modules.isIsolated = true
	*mutableTable = lua.LTable{Metatable: rejectingMetatable}
	vm.meter = vm.modules.isolatedMeter
	vm.sortedKeys, vm.objectIDs = nil, nil
	vm.loadModule(name)
}

// rejectIfIsolated aborts the script if loadIsolated is running.
func (vm *VM) rejectIfIsolated() {
	if modules := &vm.modules; modules.isIsolated {
		vm.abortf("module '%s' is first required during play, so it cannot use the game, `state` or math.random "+
			"as it loads; do that inside its functions", modules.loadingStack[len(modules.loadingStack)-1])
	}
}
