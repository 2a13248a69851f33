package sandbox_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/sandbox"
)

func TestFrozenValuesRejectWrites(t *testing.T) {
	vm := newFrozenVM(t, `
		config = {speeds = {3, 1, 2}}
		local hits, hidden = 0, {}
		function hit() hits = hits + 1 end
		function later() return function() hits = 0 end end
		function hide() hidden.x = 1 end
		function counter() local n = 0 return function() n = n + 1 return n end end
		tick, words = counter(), ("a b"):gmatch("%a")
		proxy = setmetatable({}, {__newindex = function(_, k, v) state[k] = v end})
		set = {[{}] = true}
		require "early"`, map[string]string{"early": "return {}"})
	for _, test := range []testCase{
		{`score = 1`, "global 'score'"},
		{`function hit() end`, "global 'hit'"},
		{`rawset(_G, "x", 1)`, "global 'x'"},
		{`hit()`, "local 'hits'"},
		{`later()()`, "local 'hits'"},
		{`tick()`, "local 'n'"},
		{`hide()`, "'hidden.x'"},
		{`words()`, "the iterator 'words'"},
		{`local a a, config.speeds[1] = 1, 2`, "'config.speeds[1]'"},
		{`table.insert(config.speeds, 1)`, "'config.speeds'"},
		{`table.remove(config.speeds)`, "'config.speeds'"},
		{`table.sort(config.speeds)`, "'config.speeds'"},
		{`setmetatable(config, {})`, "'config'"},
		{`setmetatable({}, {__newindex = config}).x = 1`, "'config.x'"},
		{`getmetatable(proxy).__index = {}`, "'proxy.__index'"},
		{`next(set).x = 1`, "'set.x'"},
		{`math.pi = 3`, "'math.pi'"},
		{`getmetatable("").__index = nil`, "'the strings' metatable.__index'"},
		{`require("early").x = 1`, "'early.x'"},
		{`require("builtin").x = 1`, "'builtin.x'"},
	} {
		if got := vm.runAndCapture(test.code); !strings.Contains(got, ": cannot change "+test.expected+" ") || !strings.Contains(got, "keep it in `state`") {
			t.Errorf("%s\ngot %s", test.code, got)
		}
	}
	const allowed = `proxy.a = {} state.a.b = 1 local c = counter() c() print(c(), state.a.b, unpack(config.speeds))`
	if got := vm.runAndCapture(allowed); got != "2 | 1 | 3 | 1 | 2" {
		t.Errorf("got %s", got)
	}
}

func TestReadOnlyTablesRejectWrites(t *testing.T) {
	vm := newFrozenVM(t, "", nil)
	event := vm.L.NewTable()
	event.Metatable = vm.NewReadOnlyMetatable("event")
	vm.L.SetGlobal("event", event)
	for _, code := range []string{`event.hp = 1`, `rawset(event, 1, 1)`, `table.insert(event, 1)`, `setmetatable(event, nil)`} {
		if err := vm.runCode(code); err == nil || !vm.IsReadOnly(event) || len(sandbox.SortedKeys(event)) > 0 {
			t.Errorf("%s was not rejected: %v", code, err)
		}
	}
}

func TestWritesAreCounted(t *testing.T) {
	vm := newFrozenVM(t, "", nil)
	for code, isWrite := range map[string]bool{
		`state.x = 1`: true, `rawset(state, 1, 1)`: true, `table.insert(state, 1)`: true, `table.remove(state)`: true,
		`table.sort(state)`: true, `setmetatable(state, nil)`: true,
		`local t = {state.x, k = #state} for _ in pairs(state) do end`: false,
	} {
		before := vm.WriteCount()
		if err := vm.runCode(code); err != nil || (vm.WriteCount() > before) != isWrite {
			t.Errorf("%s: %d writes, %v", code, vm.WriteCount()-before, err)
		}
	}
}

func TestRequireAfterFreezeIsIsolated(t *testing.T) {
	vm := newFrozenVM(t, "", map[string]string{
		"pure":    `local state, M = state, {name = ..., event_at_load = event} function M.up() state.n = 1 query() return state.n end return M`,
		"reads":   `return state.n`,
		"writes":  `state.n = 2`,
		"queries": `query()`,
		"nested":  `require("builtin").query()`,
		"random":  `return math.random(6)`,
		"global":  `function helper() end`,
		"cycle":   `require "cycle"`,
		"broken":  "\nx = = 1",
	})
	event := vm.L.NewTable()
	vm.L.SetGlobal("event", event)
	event.Metatable = vm.NewReadOnlyMetatable("event")
	for _, test := range []testCase{
		{`local m = require "pure" print(m.name, m.event_at_load, m.up(), m == require "pure", type(event))`, "pure | nil | 1 | true | table"},
		{`require("pure").x = 1`, "t.lua:1: cannot change 'pure.x'"},
		{`pcall(require, "reads")`, "reads.lua:1: module 'reads' is first required during play"},
		{`require "writes"`, "writes.lua:1: module 'writes' is first"},
		{`require "queries"`, "queries.lua:1: module 'queries' is first"},
		{`require "nested"`, "nested.lua:1: module 'nested' is first"},
		{`require "random"`, "random.lua:1: module 'random' is first"},
		{`require "global"`, "global.lua:1: cannot change global 'helper'"},
		{`require "cycle"`, "cycle.lua:1: module 'cycle' requires itself"},
		{`require "broken"`, "broken.lua:2: syntax error"},
		{`print(pcall(require, "absent"))`, "false | file does not exist"},
		{`query() require("builtin").query() print(state.n, math.random(1))`, "1 | 1"},
	} {
		if got := vm.runAndCapture(test.code); !strings.HasPrefix(got, test.expected) {
			t.Errorf("%s\ngot %s\nwant %s", test.code, got, test.expected)
		}
	}
}

// A restored game has the same table contents as the live one, but not the same history.
func TestOutputAndStepCountIgnoreTableHistory(t *testing.T) {
	const turn = `for k, v in pairs(state) do print(k, v) end
		state[#state + 40], state.new = 1, require "late"
		print(#state, next(state), tostring({}), math.random(9))`
	chunk, err := sandbox.Compile(sandbox.Source{File: "t.lua", Text: turn})
	if err != nil {
		t.Fatal(err)
	}
	histories := []string{
		`for i = 1, 20 do state[i], state["k" .. i] = i, i end`,
		`for i = 500, 1, -1 do state[i], state["k" .. i] = i, i end for _ in pairs(state) do print({}) end
		 for i = 21, 500 do state[i], state["k" .. i] = nil end require "late"`,
	}
	outcomes := make([]string, len(histories))
	var group sync.WaitGroup
	for i, history := range histories {
		vm := newFrozenVM(t, "", map[string]string{"late": "for i = 1, 999 do tostring({}) end"})
		group.Go(func() {
			vm.runAndCapture(history)
			vm.output.Reset()
			vm.ResetBudget(1e6)
			if err := vm.Call(vm.LoadChunk(chunk), 0); err != nil {
				t.Error(err)
			}
			outcomes[i] = fmt.Sprint(vm.output.String(), vm.StepCount())
		})
	}
	group.Wait()
	if outcomes[0] != outcomes[1] {
		t.Errorf("short history:\n%s\nlong history:\n%s", outcomes[0], outcomes[1])
	}
}

func TestBudgetIsExact(t *testing.T) {
	const code = `local s = "" for i = 1, 500 do s = (s .. i):sub(-9) end`
	vm := newTestVM(nil)
	vm.runAndCapture(code)
	requiredSteps := vm.StepCount()
	for budget, isSufficient := range map[int64]bool{requiredSteps: true, requiredSteps - 1: false} {
		vm.ResetBudget(budget - 100)
		vm.ExtendBudget(100)
		if err := vm.runCode(code); (err == nil) != isSufficient {
			t.Errorf("%d steps of %d: %v", budget, requiredSteps, err)
		}
	}
}

func TestSortedKeysMatchesPairs(t *testing.T) {
	vm := newTestVM(nil)
	// The script makes random changes, with unfinished traversals between them.
	if got := vm.runAndCapture(`local pool = {true, false, 0.5, -2, 2^30}
		for i = 1, 12 do pool[#pool + 1] = i pool[#pool + 1] = "k" .. i pool[#pool + 1] = {} end
		tables, seen = {}, {}
		for n = 1, 300 do
			local t, density = {}, math.random()
			for i = 1, n do t[pool[math.random(#pool)]] = math.random() < density or nil next(t) end
			tables[n], seen[n] = t, {}
			for k in pairs(t) do table.insert(seen[n], k) end
		end`); got != "" {
		t.Fatal(got)
	}
	for n := 1; n <= 300; n++ {
		getTable := func(name string) *lua.LTable { return vm.L.GetGlobal(name).(*lua.LTable).RawGetInt(n).(*lua.LTable) }
		var pairsKeys []lua.LValue
		getTable("seen").ForEach(func(_, key lua.LValue) { pairsKeys = append(pairsKeys, key) })
		entryCount := 0
		getTable("tables").ForEach(func(_, _ lua.LValue) { entryCount++ })
		if keys := sandbox.SortedKeys(getTable("tables")); !slices.Equal(keys, pairsKeys) || len(keys) != entryCount {
			t.Fatalf("%d entries; SortedKeys returns %v, and pairs yields %v", entryCount, keys, pairsKeys)
		}
	}
}
