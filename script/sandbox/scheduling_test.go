package sandbox_test

import (
	"errors"
	"runtime"
	"sync/atomic"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/sandbox"
)

// The tests of this file guard WebAssembly, where Go cannot preempt a goroutine,
// and where nested Go calls use JavaScript's small stack.

func TestOtherGoroutinesRunDuringScripts(t *testing.T) {
	errInterrupted := errors.New("interrupted")
	for _, code := range []string{`while true do end`, `return`} {
		var isInterrupted atomic.Bool
		vm := sandbox.New(sandbox.Options{Interrupt: func() error {
			if isInterrupted.Load() {
				return errInterrupted
			}
			return nil
		}})
		chunk, err := sandbox.Compile(sandbox.Source{Text: code})
		if err != nil {
			t.Fatal(err)
		}
		function := vm.LoadChunk(chunk)
		go isInterrupted.Store(true)
		for !isInterrupted.Load() {
			vm.ResetBudget(sandbox.DefaultBudget)
			if err := vm.Call(function, 0); err != nil && !errors.Is(err, errInterrupted) {
				t.Fatalf("%s: %v", code, err)
			}
		}
	}
}

func TestGarbageIsCollectedDuringScript(t *testing.T) {
	runtime.GC()
	vm := newTestVM(nil)
	vm.L.Register("check_heap", func(*lua.LState) int {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		if stats.HeapInuse > 200<<20 {
			t.Errorf("the heap has %d MB", stats.HeapInuse>>20)
		}
		return 0
	})
	if err := vm.runCode(`for i = 1, 1e5 do local t = {[300] = i} end check_heap()`); err != nil {
		t.Fatal(err)
	}
}

func TestDeepRecursionThroughNatives(t *testing.T) {
	assertOutputs(t, []testCase{
		{`local function f(n) if n == 0 then return 0 end return 1 + select(2, pcall(f, n - 1)) end print(f(5000))`, "5000"},
		{`local t = setmetatable({}, {__index = function(t, n) return n == 0 and 0 or 1 + t[n - 1] end}) print(t[5000])`, "5000"},
		{`local function f() return (("x"):gsub(".", f)) end print(pcall(f))`, "false | t.lua:1: stack overflow"},
		{`local function f() table.sort({1, 2}, f) end print(pcall(f))`, "false | t.lua:1: stack overflow"},
	})
}
