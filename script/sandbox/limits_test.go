package sandbox_test

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/sandbox"
)

// runWithHeapCheck runs code with budget steps, and returns its error. It fails
// the test if Go's heap exceeds 512 MB afterwards, or if the error has no position.
func runWithHeapCheck(t *testing.T, code string, budget int64) error {
	t.Helper()
	runtime.GC()
	vm := newTestVM(nil)
	vm.ResetBudget(budget)
	err := vm.runCode(code)
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	if stats.HeapInuse > 512<<20 {
		t.Errorf("%.200s\nleft a heap of %d MB", code, stats.HeapInuse>>20)
	}
	located, hasPosition := errors.AsType[*sandbox.Error](err)
	if err != nil && (!hasPosition || located.Pos != sandbox.Position{File: "t.lua", Line: 1}) {
		t.Errorf("%.200s\nfailed without its position: %v", code, err)
	}
	return err
}

// limitErrorPattern matches the errors that report a documented limit.
var limitErrorPattern = regexp.MustCompile(`^t\.lua:1: (the script (ran too long|uses too much memory|made a (string|list) of over)|` +
	`stack overflow|too many results to unpack|invalid format \(width or precision too long\))`)

// Each script of the corpus must be stopped by a limit, or else finish with the
// output of Lua 5.1.
func TestCorpusOfRunawaysEnds(t *testing.T) {
	for i, code := range readCorpusLines(t, "runaway.txt") {
		t.Run(fmt.Sprint("line ", i+2), func(t *testing.T) {
			err := runWithHeapCheck(t, code, sandbox.DefaultBudget)
			switch {
			case err != nil:
				if !limitErrorPattern.MatchString(err.Error()) {
					t.Errorf("%s\nfailed, but not at a limit: %v", code, err)
				}
			case strings.Contains(code, "while true"):
				t.Errorf("%s\nis an infinite loop, but reported no error", code)
			default:
				assertOutputs(t, []testCase{{code, runInReferenceLua(t, []string{code})[0]}})
			}
		})
	}
}

func TestBudgetStopsExpensiveOperations(t *testing.T) {
	const longString = `local s = ("ab"):rep(5e4) `
	for _, code := range []string{
		`repeat until false`,
		`local function f() return f() end f()`,
		`print(pcall(pcall, function() for i = 1, 1/0 do end end))`,
		`xpcall(error, function() while true do end end)`,
		`table.sort({1, 2}, function() while true do end end)`,
		longString + `s:find(".*.*.*c")`,
		longString + `s:gsub("%bac", "")`,
		longString + `for i = 1, 1000 do s:reverse() end`,
		longString + `for i = 1, 1000 do s:find("c", 1, true) end`,
		longString + `for i = 1, 1000 do local _ = s .. i end`,
		longString + `for i = 1, 1000 do print(s) end`,
		longString + `for i = 1, 1000 do tonumber(s) end`,
		longString + `for i = 1, 1000 do pcall(error, s) end`,
		`local t = {} for i = 1, 5e4 do table.insert(t, 1, i) end`,
		`local t = {} for i = 1, 1000 do unpack(t, 1, 7000) end`,
		`table.insert({}, -2^40, 1)`,
		`for i = 1, 5000 do math.fmod(1e308, 3) end`,
		longString + `local t = {[s] = 1, [s .. 1] = 1} for i = 1, 5000 do for _ in pairs(t) do end end`,
	} {
		if err := runWithHeapCheck(t, code, 1e6); !strings.Contains(fmt.Sprint(err), "over 1000000 steps") {
			t.Errorf("%s\ngot %v", code, err)
		}
	}
}

func TestCPUTimeLimitStopsUncountedWork(t *testing.T) {
	if runtime.GOARCH == "wasm" {
		t.Skip("WebAssembly has no CPU time limit")
	}
	const code = `local a, b = ("x"):rep(2^23), ("x"):rep(2^23) while a == b do for i = 1, 400 do end end`
	if err := runWithHeapCheck(t, code, sandbox.DefaultBudget); !strings.Contains(fmt.Sprint(err), "over 4 seconds") {
		t.Errorf("got %v", err)
	}
}

func TestMemoryIsBoundedUnderAnyBudget(t *testing.T) {
	const megabyte = `local s = ("x"):rep(2^20) `
	for _, test := range []testCase{
		{`pcall(string.rep, "ab", 2^50)`, "string of over 16 MB"},
		{`local s = "x" while true do s = s .. s end`, "string of over 16 MB"},
		{megabyte + `s:gsub("", s)`, "string of over 16 MB"},
		{`local t = {[2^22] = 1} t[#t + 1] = 1`, "list of over"},
		{`local t = {} while true do t = {t, [1e6] = 1} end`, "too much memory"},
		{`local t = {} while true do t = {up = t} end`, "too much memory"},
		{megabyte + `local f while true do local g, u = f, s .. "" f = function() return g, u end end`, "too much memory"},
		{megabyte + `local function f(...) return f(s .. "", ...) end f()`, "too much memory"},
		{megabyte + `local t = {} while true do t[#t + 1] = (s .. ""):gmatch(".") end`, "too much memory"},
		{megabyte + `local function f() ` +
			`return (("ab"):gsub(".", function(c) return c == "a" and s or f() end)) end f()`, "too much memory"},
	} {
		if err := runWithHeapCheck(t, test.code, 1<<40); !strings.Contains(fmt.Sprint(err), test.expected) {
			t.Errorf("%s\ngot %v", test.code, err)
		}
	}
}

func TestLimitsAllowNormalWorkloads(t *testing.T) {
	assertOutputs(t, []testCase{
		{`local t = {} for i = 1, 1e6 do t[#t + 1] = i end while #t > 1 do t[#t] = nil end print(#t)`, "1"},
		{`local n = 0 for i = 1, 5e5 do local p = {x = i} n = n + p.x end print(n)`, "125000250000"},
		{`local q, n = {}, 0 for i = 1, 2e5 do q[i] = i n = n + q[i] q[i] = nil end print(n)`, "20000100000"},
		{`local set = {} for i = 1, 5e4 do set["k" .. i] = true end local n = 0 ` +
			`while next(set) do set[next(set)] = nil n = n + 1 end print(n)`, "50000"},
		{`local s, t = ("x"):rep(2^20), {} for i = 1, 1000 do t[i] = s end for i = 1, 300 do t[-i] = (s .. i):sub(-3) end print(t[-300])`, "300"},
	})
}

// gopher-lua stores frames in segments, and unwinding to a segment boundary is a special case.
func TestErrorsUnwindAtEveryDepth(t *testing.T) {
	assertOutputs(t, []testCase{{`local function endless() return 1 + endless() end
		local function down(n, f) if n == 0 then return pcall(f) and 1000 or 0 end return 1 + down(n - 1, f) end
		local sum = 0
		for n = 0, 20 do sum = sum + down(n, error) + down(n, 7) + down(n, endless) end
		print(sum, select(2, pcall(endless)))`, "630 | t.lua:1: stack overflow"}})
}

func TestOversizedSourceIsRejected(t *testing.T) {
	for _, test := range []testCase{
		{strings.Repeat(" ", 512<<10+1), "over 512 KB"},
		{"x = " + strings.Repeat("{", 1e5) + strings.Repeat("}", 1e5), "nested too deeply"},
		{"x = " + strings.Repeat("#", 1e5) + "y", "nested too deeply"},
		{"x = y" + strings.Repeat("+y", 1e5), "nested too deeply"},
		{strings.Repeat("do ", 5e4) + strings.Repeat("end ", 5e4), "nested too deeply"},
		{repeatNumbered("x = y.k%d ", 40000), "different names"},
		{strings.Repeat("x = function() end ", 6000), "functions"},
		{"while x do " + strings.Repeat("f() ", 4e4) + "end", "too large"},
		{repeatNumbered("local v%d ", 300), "too many local variables"},
	} {
		if err := runWithHeapCheck(t, test.code, 1); !strings.Contains(fmt.Sprint(err), test.expected) {
			t.Errorf("%.40s\ngot %v", test.code, err)
		}
	}
}

func TestNativesStopScripts(t *testing.T) {
	vm := newTestVM(nil)
	errAborted := errors.New("aborted by the host")
	for name, action := range map[string]func(){
		"abort":  func() { vm.Abort(errAborted) },
		"work":   func() { vm.ChargeSteps(sandbox.DefaultBudget / 3) },
		"raise":  func() { vm.L.RaiseError("invalid %s", "call") },
		"crash":  func() { panic("bug") },
		"ignore": func() { _ = vm.Call(vm.L.Get(1), 0) },
	} {
		vm.L.Register(name, func(*lua.LState) int {
			action()
			return 0
		})
	}
	if err := vm.runCode(`pcall(abort) print("continued")`); !errors.Is(err, errAborted) {
		t.Errorf("got %v", err)
	}
	for _, test := range []testCase{
		{`ignore(abort) print("continued")`, "aborted by the host"},
		{`local v = "kept" function get() return v end abort()`, "aborted by the host"},
		{`local a, b, c = 1, 2, 3 print(get())`, "kept"},
		{"\n\nreturn raise()", "t.lua:3: invalid call"},
		{`local n = 0 local function up() n = n + 1 end ignore(raise) up() print(n)`, "1"},
		{`pcall(crash)`, "t.lua:1: internal error: bug"},
		{`for i = 1, 9 do pcall(work) print(i) end`, "1\n2\nt.lua:1: the script ran too long (over 50000000 steps); look for a loop that never ends"},
	} {
		vm.ResetBudget(sandbox.DefaultBudget)
		if got := vm.runAndCapture(test.code); got != test.expected || vm.L.GetTop() != 0 {
			t.Errorf("%s\ngot %s, with %d left on the stack\nwant %s", test.code, got, vm.L.GetTop(), test.expected)
		}
	}
}
