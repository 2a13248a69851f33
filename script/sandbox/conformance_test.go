package sandbox_test

import (
	"fmt"
	"strings"
	"testing"

	"tilery/script/sandbox"
)

// workaroundCases has a case for each bug of gopher-lua that the sandbox works around.
var workaroundCases = []testCase{
	{`local p, q, r = "p", "q", "r" p, q, r = q, r, p print(p, q, r)`, "q | r | p"},
	{`local t, i = {}, 1 i, t[i] = 2, "first" print(t[1], t[2])`, "first | nil"},
	{`local v, none = 5 v = (tostring(v) or none) and v print(v)`, "5"},
	{`local function f(n) n = (math.abs(n)) return n end print(f(-2))`, "2"},
	{`local function f(...) local u, v = 1, 2 u = (...) return u, v end print(f(9))`, "9 | 2"},
	{`local f = 1 do local f = function() return f end print(f()) end`, "1"},
	{`local get for i = 1, 2 do do local v = "kept" get = function() return v end break end end local a, b, c, d, e = 1, 2, 3, 4, 5 print(get())`, "kept"},
	{`do local a, b, c = 1, 2, "stale" end for k in next, {7} do print(k) end`, "1"},
	{`local function get() return {each = ipairs} end for _, v in get().each({7}) do print(v) end`, "7"},
	{`local function get() return ipairs end for _, v in get()({8}) do print(v) end`, "8"},
	{`for w in ("a" .. " b"):gmatch("%a") do print(w) end`, "a\nb"},
	{"--[=== title\nprint(1,\f2)", "1 | 2"},
	{`local n = 0 repeat if false then n = 9 end n = n + 1 if n < 3 then n = n + 0 else end until n > 2 print(n)`, "3"},
	{`local t = {` + repeatNumbered("%d,", 50) + `k = tostring(1)} print(#t, t[1], t.k)`, "50 | 1 | 1"},
	{`local t = {` + repeatNumbered("%d,", 50) + `unpack{51, 52}} print(#t, t[1], t[52])`, "52 | 1 | 52"},
	{`local t = {` + repeatNumbered("%d,", 60000) + `} print(#t, t[1], t[60000])`, "60000 | 1 | 60000"},
	{`local t = {1, k = tostring(2)} print(#t)`, "1"},
	{`local n = 0 local function up() n = n + 1 end pcall(function() pcall(error) error() end) up() n = n + 1 up() print(n)`, "3"},
	{`local get print(xpcall(function() local v = 8 get = function() return v end local _ = nil + 1 end, type)) print(get())`, "false | string\n8"},
	{`local function f(n) if n == 0 then error("deep") end return f(n - 1) end print(pcall(f, 300000))`, "false | t.lua:1: deep"},
	{`local function f(n) return n == 0 and 0 or 1 + f(n - 1) end print(f(15000))`, "15000"},
	{`local function f() f() end print(pcall(f))`, "false | t.lua:1: stack overflow"},
	{`local t = {"c", "b", "a", "x"} t[4] = nil table.sort(t) print(table.remove(t), table.concat(t))`, "c | ab"},
	{`local t = {} t[5e7] = 1 t[2^40] = 2 print(t[5e7], t[2^40], #t, table.maxn(t))`, "1 | 2 | 0 | 1099511627776"},
	{`print(#setmetatable({1}, {__len = function() return 5 end}))`, "1"},
	{`print(0010, 1e999, "010" + 0, "0x10" * 1, tonumber("0b1"), 1 / 3 .. "", 1e14, 5.5 % 0.1 > 0)`, "10 | inf | 10 | 16 | nil | 0.33333333333333 | 1e+14 | false"},
	{`print(("%5s|%-4d|%#x|%+.1e|%g"):format("é", 3, 255, 1250, 1e-5))`, "   é|3   |0xff|+1.2e+03|1e-05"},
	{`print(("a.b c"):gsub("%f[%w]%w", "<%0>"), ("x"):match("y"), ("é"):upper())`, "<a>.<b> <c> | nil | é"},
	{`print(math.log10(1000) == 3, 10^-5 == 1e-5, 8^(1/3) == 2, math.sin(math.pi))`, "true | true | true | 1.2246467991474e-16"},
	{`for i = "1", "2" do print(i) end`, "1\n2"},
	{`local hero = {} print(hero.bag.key)`, "t.lua:1: attempt to index field 'bag' (a nil value)"},
	{`prnt("x")`, "t.lua:1: attempt to call global 'prnt' (a nil value)"},
	{`local t print(t[{}])`, "t.lua:1: attempt to index local 't' (a nil value)"},
	{`error("100%s")`, "t.lua:1: 100%s"},
}

func TestGopherLuaWorkarounds(t *testing.T) { assertOutputs(t, workaroundCases) }

func TestWorkaroundCasesMatchLua51(t *testing.T) {
	var programs []string
	for _, test := range workaroundCases {
		programs = append(programs, test.code)
	}
	for i, got := range runInReferenceLua(t, programs) {
		if got != workaroundCases[i].expected {
			t.Errorf("%.300s\nLua 5.1 prints %s", programs[i], got)
		}
	}
}

func TestCorpusOutputsMatchLua51(t *testing.T) {
	var cases []testCase
	for _, line := range readCorpusLines(t, "right.tsv") {
		code, expected, _ := strings.Cut(line, "\t")
		cases = append(cases, testCase{code, expected})
	}
	assertOutputs(t, cases)
}

func TestIntentionalDifferencesFromLua51(t *testing.T) {
	assertOutputs(t, []testCase{
		{`print(io, os, debug, coroutine, package, load, loadstring, loadfile, dofile, getfenv, setfenv, module, newproxy, collectgarbage, string.dump)`,
			strings.Repeat("nil | ", 14) + "nil"},
		{`local t = {} print(t, print, t, {})`, "table: #1 | function: #2 | table: #1 | table: #3"},
		{`for k in pairs{b = 1, [true] = 1, "x", [-1] = 1, a = 1, [0.5] = 1, [3] = 1} do print(k) end`, "1\n3\n-1\n0.5\na\nb\ntrue"},
		{`print(#{1, nil, 3, nil}, 0/0, -(0/0))`, "3 | nan | nan"},
		{`print("\27[2J\7") error("\27]0;title")`, "\ufffd[2J\ufffd\nt.lua:1: \ufffd]0;title"},
		{`error({})`, "t.lua:1: the script raised a table value as an error"},
	})
}

func TestErrorsHaveFileLineNumbers(t *testing.T) {
	for _, test := range []testCase{
		{"local a\n\nlocal b = = 1", "m.yaml:12: syntax error near '='"},
		{"if x then\n  y()\n\n", "m.yaml:11: syntax error at the end of the script; is an 'end' or a bracket missing?"},
		{"\nx = 'open\ny = 1", "m.yaml:11: unterminated string near 'open'"},
		{"\nif a != b then end", "m.yaml:11: invalid token near '!'; Lua writes 'not' and '~='"},
		{"\nx = 1e+z", "m.yaml:11: malformed number near '1e+z'"},
		{"\n\nbreak", "m.yaml:12: no loop to break"},
		{"\ngoto done", "m.yaml:11: Lua 5.1 has no goto; use break, return or an if"},
		{"\ufeff#!/usr/bin/lua\r\n\r\nerror('x')\r\n", "m.yaml:12: x"},
		{"local function need(v)\n  error('blame the caller', 2)\nend\nneed()", "m.yaml:13: blame the caller"},
		{"\nerror('bare', 0)", "m.yaml:11: bare"},
		{"local ok, e = pcall(function()\n  error('first')\nend)\nerror(e, 0)", "m.yaml:11: first"},
		{"local t = {\n  a = 1,\n  b = nil + 1,\n}", "m.yaml:12: attempt to perform arithmetic on a nil value"},
		{"table.sort({1, 2}, function(a, b)\n  return a.x\nend)", "m.yaml:11: attempt to index local 'a' (a number value)"},
	} {
		chunk, err := sandbox.Compile(sandbox.Source{File: "m.yaml", Line: 10, Text: test.code})
		if err == nil {
			vm := newTestVM(nil)
			err = vm.Call(vm.LoadChunk(chunk), 0)
		}
		if fmt.Sprint(err) != test.expected {
			t.Errorf("%s\ngot %v\nwant %s", test.code, err, test.expected)
		}
	}
}

// Any code either runs or fails with a position, and causes no internal error.
func FuzzScripts(f *testing.F) {
	for _, test := range workaroundCases {
		if len(test.code) < 1000 {
			f.Add(test.code)
		}
	}
	for _, code := range listLoopCases {
		f.Add(code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		playVM := newBoundVM(t, "")
		playVM.beginTurn()
		for _, vm := range []*testVM{newTestVM(nil), playVM} {
			vm.ResetBudget(20_000)
			err := vm.runCode(code)
			if err != nil && (!strings.HasPrefix(err.Error(), "t.lua") || strings.Contains(err.Error(), "internal error")) {
				t.Error(err)
			}
		}
	})
}
