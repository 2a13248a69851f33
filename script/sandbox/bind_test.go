package sandbox_test

import (
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/internal/luavm"
	"tilery/script/sandbox"
)

const boundDefinitions = `config = {size = {width = 3}, empty = {}} speed = 2 event = "at load"
	other = setmetatable({}, {__index = function(_, key) return state[key] end})
	function get_width() return config.size.width end
	function get_event() return event, _G.event end`

func newBoundVM(t testing.TB, code string) *testVM {
	vm := newFrozenVM(t, code, map[string]string{"late": "return function() return config.size.width end"})
	vm.BindConstants("event")
	return vm
}

// countCallSteps returns the steps that a call of the global function functionName takes.
func (vm *testVM) countCallSteps(t *testing.T, functionName string) int64 {
	t.Helper()
	vm.ResetBudget(sandbox.DefaultBudget)
	if err := vm.Call(vm.L.GetGlobal(functionName), 0); err != nil {
		t.Fatal(err)
	}
	return vm.StepCount()
}

func TestBindingKeepsResultsAndErrors(t *testing.T) {
	bound, unbound := newBoundVM(t, boundDefinitions), newFrozenVM(t, boundDefinitions, nil)
	for _, vm := range []*testVM{bound, unbound} {
		vm.L.SetGlobal("event", lua.LString("replaced"))
	}
	for _, test := range []testCase{
		{`print(get_width(), speed, math.floor(speed / 3), ("x"):rep(config.size.width))`, "3 | 2 | 0 | xxx"},
		{`print(get_event())`, "replaced | replaced"},
		{`for i = 1, 2 do state.n = i print(state.n, other.n) end`, "1 | 1\n2 | 2"},
		{`for _, t in ipairs{false, {size = 7}} do print(type((t or config).size)) end`, "table\nnumber"},
		{`local c = config local s = c.size print(c == config, s.width)`, "true | 3"},
		{`local n = 0 while n < config.size.width do if n > config.size.width then break end n = n + 1 end print(n)`, "3"},
		{`for i = 1, config.size.width do for j = i, config.size.width - 1 do print(i, j) end end`, "1 | 1\n1 | 2\n2 | 2"},
		{"print(config.size.width)\nprint(config.empty.a.b)", "3\nt.lua:2: attempt to index field 'a' (a nil value)"},
		{`print(config.size.width.x)`, "t.lua:1: attempt to index field 'width' (a number value)"},
		{`config.size.width()`, "t.lua:1: attempt to call field 'width' (a number value)"},
		{`math.floor(config.size)`, "t.lua:1: bad argument #1 to 'floor' (number expected, got table)"},
	} {
		for _, vm := range []*testVM{bound, unbound} {
			if got := vm.runAndCapture(test.code); got != test.expected {
				t.Errorf("%s\ngot      %s\nexpected %s", test.code, got, test.expected)
			}
		}
	}
}

// listLoopCases are compared with Lua 5.1. Each changes or hides its list in the middle of a loop.
var listLoopCases = []string{
	`for i, v in ipairs{7, false, 9, nil, 11} do print(i, v) end for i in ipairs{false} do print(i) end for _ in ipairs{1} do end`,
	`local t = {1, 2} for i, v in ipairs(t) do if i < 40 then t[#t + 1] = v end print(i, v) i, v = 0, 0 end`,
	`local t = {1, 2, 3, 4} for i, v in ipairs(t) do table.remove(t, 1) print(i, v) end`,
	`local t = {1, 2} local other = t for i in ipairs(t) do t = {} other[3] = 3 print(i) end`,
	`for i, v in ipairs(setmetatable({1, 2}, {__index = function() print("called") return 0 end})) do print(i, v) end`,
	`local t = {1, 2} local function hide() setmetatable(t, {__index = {5, 5, 5, 5}}) end ` +
		`for _, u in ipairs(t) do for _, v in ipairs(t) do hide() print(u, v) end end print(t[3])`,
	`local t = {1} for _ in ipairs(t) do print(1) end local a, b = t, t setmetatable(t, {}) print(a == t, b == t)`,
	`local fs = {} for i, v in ipairs{4, 5, 6} do fs[i] = function() return i + v end if i == 2 then break end end print(fs[1](), fs[2]())`,
	`local function list() return {1}, 2 end for i, v, extra in ipairs(list()) do print(i, v, extra) end for i in ipairs(list()) do print(i) end`,
	`local ipairs = function() return next, {k = 1} end for k, v in ipairs{} do print(k, v) end`,
	`for _ in ipairs(nothing) do print(1) end`,
	`for _ in ipairs() do print(1) end`,
	`local t = {} ` + repeatNumbered("if t[%d.5] then return end ", 256) + `for i, v in ipairs{3} do print(i, v) end`,
	repeatNumbered("local v%d ", 190) + `for i, v in ipairs{3} do print(i, v) end`,
}

func TestListLoopsMatchLua51(t *testing.T) {
	for i, expected := range runInReferenceLua(t, listLoopCases) {
		if got := newBoundVM(t, "").runAndCapture(listLoopCases[i]); got != expected {
			t.Errorf("%.300s\ngot      %s\nexpected %s", listLoopCases[i], got, expected)
		}
	}
}

func TestListLoopCallsNoIterator(t *testing.T) {
	// The file's locals are not those of the function with the loop.
	vm := newBoundVM(t, repeatNumbered("local v%d ", 100)+`list = {} for i = 1, 1000 do list[i] = i end
		function sum_directly() local sum = 0 for _, v in ipairs(list) do sum = sum + v end end
		function sum_by_iterator() local sum = 0 for _, v in _G.ipairs(list) do sum = sum + v end end`)
	countCalls := func(functionName string) (callCount int) {
		for _, word := range vm.L.GetGlobal(functionName).(*lua.LFunction).Proto.Code {
			if luavm.Instruction(word).Opcode() == lua.OP_TFORLOOP {
				callCount++
			}
		}
		return callCount
	}
	if countCalls("sum_directly") != 0 || countCalls("sum_by_iterator") != 1 {
		t.Error("expected an iterator call only in sum_by_iterator")
	}
	directSteps, iteratorSteps := vm.countCallSteps(t, "sum_directly"), vm.countCallSteps(t, "sum_by_iterator")
	if directSteps > iteratorSteps+1 {
		t.Errorf("the loop takes %d steps, and %d with the iterator", directSteps, iteratorSteps)
	}
}

func TestListLoopCallsReplacedIpairs(t *testing.T) {
	vm := newBoundVM(t, `ipairs = pairs`)
	if got := vm.runAndCapture(`for k, v in ipairs{k = 1} do print(k, v) end`); got != "k | 1" {
		t.Errorf("got %s", got)
	}
}

func TestBoundChainTakesOneStep(t *testing.T) {
	vm := newBoundVM(t, boundDefinitions+` function get_three() return 3 end late = require "late"`)
	for _, functionName := range []string{"get_width", "late"} {
		if got, expected := vm.countCallSteps(t, functionName), vm.countCallSteps(t, "get_three"); got != expected {
			t.Errorf("%s takes %d steps, expected %d", functionName, got, expected)
		}
	}
}

func TestBindingLeavesSharedChunkUnchanged(t *testing.T) {
	chunk, err := sandbox.Compile(sandbox.Source{File: "t.lua", Text: `print(name)`})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"first", "second"} {
		vm := newBoundVM(t, `name = "`+name+`"`)
		if err := vm.Call(vm.LoadChunk(chunk), 0); err != nil || strings.TrimSpace(vm.output.String()) != name {
			t.Errorf("printed %q with the error %v, expected %s", vm.output.String(), err, name)
		}
	}
}
