package sandbox_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
)

var (
	seed         = flag.Uint64("seed", 1, "seed of the generated programs")
	programCount = flag.Int("programs", 300, "number of generated programs of each kind")
)

// prelude defines show, which prints values alike in both implementations:
// without addresses, and without the sign of zero or NaN, which in Lua 5.1
// depends on the C library.
const prelude = `local function show(...) local out = {} for i = 1, select("#", ...) do ` +
	`local v = select(i, ...) local kind = type(v) ` +
	`if kind == "string" then v = ("%q"):format(v):gsub("[^ -~]", string.byte) ` +
	`elseif kind == "table" or kind == "function" then v = kind ` +
	`elseif v ~= v then v = "nan" elseif v == 0 then v = 0 end ` +
	`out[i] = tostring(v) end print(table.concat(out, " ")) end `

// referenceDriver runs each program on standard input in its own environment.
// A program is its length, one space and its text.
const referenceDriver = `while true do
	local length = io.read("*n")
	if not length then break end
	local program, message = loadstring(io.read(length + 1):sub(2), "@t.lua")
	if program then
		local ok
		ok, message = pcall(setfenv(program, setmetatable({}, {__index = _G})))
		if ok then message = nil end
	end
	io.write(message or "", "\n=====\n")
end`

// runInReferenceLua runs programs in lua5.1, and returns the output of each in
// the format of testVM.runAndCapture. It skips the test if lua5.1 is not installed.
func runInReferenceLua(t *testing.T, programs []string) []string {
	t.Helper()
	interpreter, err := exec.LookPath("lua5.1")
	if err != nil {
		t.Skip("lua5.1 is not installed")
	}
	var input strings.Builder
	for _, program := range programs {
		fmt.Fprintf(&input, "%d %s", len(program), program)
	}
	cmd := exec.CommandContext(t.Context(), interpreter, "-e", referenceDriver)
	cmd.Stdin = strings.NewReader(input.String())
	output, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	results := strings.Split(strings.ReplaceAll(string(output), "\r\n", "\n"), "\n=====\n")
	for i, result := range results {
		results[i] = normalizeOutput(result)
	}
	return results[:len(programs)]
}

// For a longer search: go test ./script/sandbox -run Generated -seed 2 -programs 20000
func TestGeneratedProgramsMatchLua51(t *testing.T) {
	const maxReportedFailures = 5
	for _, kind := range programKinds {
		t.Run(kind, func(t *testing.T) {
			random := rand.New(rand.NewPCG(*seed, 0))
			programs := make([]string, *programCount)
			for i := range programs {
				programs[i] = prelude + expandSymbol(random, kind, 0)
			}
			playVM := newBoundVM(t, "")
			failureCount := 0
			for i, expected := range runInReferenceLua(t, programs) {
				got := newTestVM(nil).runAndCapture(programs[i])
				if got == expected {
					got = playVM.runDuringPlay(programs[i])
				}
				if got == expected {
					continue
				}
				t.Errorf("program %d: %q\n%s", i, programs[i][len(prelude):], describeFirstDifference(got, expected))
				failureCount++
				if failureCount == maxReportedFailures {
					return
				}
			}
		})
	}
}

// runDuringPlay runs program as a turn, with bound constants and recycled tables.
// Globals are frozen then, so it declares those of grammar as locals.
func (vm *testVM) runDuringPlay(program string) string {
	vm.beginTurn()
	output := vm.runAndCapture("local a, b, c, d, g, x, y, z " + program)
	return strings.ReplaceAll(output, "upvalue 'g'", "global 'g'")
}

func describeFirstDifference(got, expected string) string {
	gotLines := strings.Split(got+"\n(end)", "\n")
	expectedLines := strings.Split(expected+"\n(end)", "\n")
	i := 0
	for gotLines[i] == expectedLines[i] {
		i++
	}
	return fmt.Sprintf("output line %d:\ngot      %s\nexpected %s", i+1, gotLines[i], expectedLines[i])
}

// expandSymbol picks an alternative of symbol in grammar, and expands the symbols
// in it. The greater depth is, the more likely it picks a non-recursive one.
func expandSymbol(random *rand.Rand, symbol string, depth int) string {
	rule, found := grammar[symbol]
	if !found {
		panic("the grammar has no symbol " + symbol)
	}
	alternatives := strings.Split(rule, " ¦ ")
	isRecursive := strings.Contains(alternatives[len(alternatives)-1], "«"+symbol+"»")
	if isRecursive && random.IntN(8) < depth-2 {
		alternatives = alternatives[:3]
	}
	var program strings.Builder
	for rest := alternatives[random.IntN(len(alternatives))]; rest != ""; {
		literal, afterLiteral, hasSymbol := strings.Cut(rest, "«")
		program.WriteString(literal)
		var innerSymbol string
		innerSymbol, rest, _ = strings.Cut(afterLiteral, "»")
		if hasSymbol {
			program.WriteString(expandSymbol(random, innerSymbol, depth+1))
		}
	}
	return program.String()
}
