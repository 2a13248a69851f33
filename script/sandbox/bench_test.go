package sandbox_test

import (
	"testing"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/sandbox"
)

// turnCode is a turn of a box-pushing game: about forty instructions and five native calls.
const turnCode = `function turn(dx, dy)
	local x, y = map.find("player")
	local nx, ny = x + dx, y + dy
	if map.get("mob", nx, ny) == "box" then
		if not map.move(nx, ny, nx + dx, ny + dy) then return end
	end
	map.move(x, y, nx, ny)
	if map.count("box") == 0 then state.won = true end
end`

func registerMapStub(state *lua.LState) {
	newConstantNative := func(values ...lua.LValue) lua.LGFunction {
		return func(state *lua.LState) int {
			for _, value := range values {
				state.Push(value)
			}
			return len(values)
		}
	}
	state.SetGlobal("map", state.SetFuncs(state.NewTable(), map[string]lua.LGFunction{
		"find": newConstantNative(lua.LNumber(3), lua.LNumber(4)), "get": newConstantNative(lua.LString("box")),
		"move": newConstantNative(lua.LTrue), "count": newConstantNative(lua.LNumber(2)),
	}))
}

// newSandboxedTurn returns a function that runs one turn of turnCode.
func newSandboxedTurn(t testing.TB) func() {
	vm := newFrozenVM(t, turnCode, nil)
	registerMapStub(vm.L)
	turn := vm.L.GetGlobal("turn")
	return func() {
		vm.ResetBudget(sandbox.DefaultBudget)
		if err := vm.Call(turn, 0, lua.LNumber(1), lua.LNumber(0)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTurnDoesNotAllocate(t *testing.T) {
	if count := testing.AllocsPerRun(100, newSandboxedTurn(t)); count != 0 {
		t.Errorf("%v allocations", count)
	}
}

func BenchmarkTurn(b *testing.B) {
	b.Run("sandbox", func(b *testing.B) {
		for turn := newSandboxedTurn(b); b.Loop(); {
			turn()
		}
	})
	b.Run("bare", func(b *testing.B) {
		state := lua.NewState()
		registerMapStub(state)
		if err := state.DoString(turnCode); err != nil {
			b.Fatal(err)
		}
		for turn := (lua.P{Fn: state.GetGlobal("turn"), Protect: true}); b.Loop(); {
			if err := state.CallByParam(turn, lua.LNumber(1), lua.LNumber(0)); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkNewFrozenVM(b *testing.B) {
	for b.Loop() {
		sandbox.New(sandbox.Options{}).FreezeGlobals(&lua.LTable{})
	}
}

// BenchmarkGuards compares the guarded operations with plain gopher-lua, and reports the time of a step.
func BenchmarkGuards(b *testing.B) {
	for _, operation := range []struct{ name, body string }{
		{"add", `n = n + i`},
		{"field", `t.a = i`},
		{"append", `t[#t + 1] = i`},
		{"modulo", `n = i % 7`},
		{"concat", `n = i .. "," .. i`},
		{"table", `n = {x = i, y = i}`},
		{"pairs", `for k in pairs(t) do n = k end`},
		{"closure", `n = function() return i end`},
		{"pcall", `pcall(type, i)`},
		{"match", `n = ("key=value"):match("(%w+)=(%w+)")`},
		{"sine", `n = math.sin(i)`},
		{"power", `n = i ^ 1.5`},
	} {
		code := `local t, n = {a = 1, b = 2, c = 3}, 0 for i = 1, 10000 do ` + operation.body + ` end`
		b.Run(operation.name+"/sandbox", func(b *testing.B) {
			vm := newTestVM(nil)
			for b.Loop() {
				vm.ResetBudget(sandbox.DefaultBudget)
				if err := vm.runCode(code); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(vm.StepCount()), "ns/step")
		})
		b.Run(operation.name+"/bare", func(b *testing.B) {
			for state := lua.NewState(); b.Loop(); {
				if err := state.DoString(code); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkBareCall is a baseline for the machine's speed: Go calls an empty function in plain gopher-lua.
func BenchmarkBareCall(b *testing.B) {
	state := lua.NewState()
	if err := state.DoString("function empty() end"); err != nil {
		b.Fatal(err)
	}
	for call := (lua.P{Fn: state.GetGlobal("empty"), Protect: true}); b.Loop(); {
		if err := state.CallByParam(call); err != nil {
			b.Fatal(err)
		}
	}
}
