package sandbox_test

import (
	"runtime"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/sandbox"
)

// tableWorkload builds tables of each kind, and prints what shows a slot or a key that was not cleared.
const tableWorkload = `function count_keys(t) local n = 0 for _ in pairs(t) do n = n + 1 end return n end
	function work(size)
		local sparse, list, set, record = {}, {}, {}, setmetatable({x = size, [0] = size, [work] = 1}, {})
		for i = 1, size do sparse[i * 100], list[i], set["k" .. i] = i, {i, i + 1}, true end
		for i = 1, size do record[list[i]] = i end
		return count_keys(sparse) + #sparse, count_keys(list[size]), count_keys(set), count_keys(record), getmetatable(list)
	end`

// beginTurn recycles the tables of vm, as a host does between two turns.
func (vm *testVM) beginTurn() {
	vm.ResetBudget(sandbox.DefaultBudget)
	vm.RecycleTables()
	*vm.L.GetGlobal("state").(*lua.LTable) = *vm.NewTable(0, 0)
}

func TestRecyclingChangesNoResultOrStepCount(t *testing.T) {
	recycling := newFrozenVM(t, tableWorkload, nil)
	for _, size := range []string{"3", "40", "40", "9", "300", "5000", "1", "20"} {
		code := "print(work(" + size + "))"
		fresh := newFrozenVM(t, tableWorkload, nil)
		fresh.ResetBudget(sandbox.DefaultBudget)
		recycling.beginTurn()
		got, expected := recycling.runAndCapture(code), fresh.runAndCapture(code)
		if got != expected || recycling.StepCount() != fresh.StepCount() {
			t.Errorf("%s\ngot      %s in %d steps\nexpected %s in %d", code, got, recycling.StepCount(), expected, fresh.StepCount())
		}
	}
}

func TestRecyclingSparesFrozenTables(t *testing.T) {
	vm := newFrozenVM(t, tableWorkload, map[string]string{"late": `return {{1, 2}, name = "late"}`})
	for range 3 {
		vm.beginTurn()
		vm.runAndCapture(`work(20) state.kept = {{3, 4}, name = "kept"}`)
	}
	kept := vm.L.GetField(vm.L.GetGlobal("state"), "kept")
	vm.FreezeValue("kept", kept)
	vm.L.SetGlobal("kept", kept)
	for range 3 {
		vm.beginTurn()
		const code = `work(20) local late = require "late" print(late[1][2], late.name, kept[1][2], kept.name)`
		if got := vm.runAndCapture(code); got != "2 | late | 4 | kept" {
			t.Errorf("got %s", got)
		}
	}
}

func TestRecycledTurnDoesNotAllocate(t *testing.T) {
	vm := newFrozenVM(t, tableWorkload, nil)
	work := vm.L.GetGlobal("work")
	runTurn := func() {
		vm.beginTurn()
		if err := vm.Call(work, 0, sandbox.NewNumber(1)); err != nil {
			t.Fatal(err)
		}
	}
	runTurn()
	runTurn()
	if count := testing.AllocsPerRun(100, runTurn); count != 0 {
		t.Errorf("%v allocations", count)
	}
}

func TestPoolDoesNotRetainGarbage(t *testing.T) {
	vm := newFrozenVM(t, "", nil)
	const allocateGarbage = `local t = {("x"):rep(2^23), k = {}}`
	assertSmallHeap := func() {
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		if stats.HeapInuse > 100<<20 {
			t.Errorf("the heap has %d MB", stats.HeapInuse>>20)
		}
	}
	vm.beginTurn()
	vm.runAndCapture(`for i = 1, 20 do ` + allocateGarbage + ` end`)
	assertSmallHeap()
	vm.beginTurn()
	for range 20 {
		vm.ResetBudget(sandbox.DefaultBudget)
		vm.runAndCapture(allocateGarbage)
	}
	assertSmallHeap()
	runtime.KeepAlive(vm)
}
