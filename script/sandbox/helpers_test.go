package sandbox_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/sandbox"
)

// testVM is a VM that collects what its scripts print.
type testVM struct {
	*sandbox.VM
	output strings.Builder
}

// newTestVM returns a VM that can require modules, which maps names to code.
func newTestVM(modules map[string]string) *testVM {
	vm := &testVM{}
	vm.VM = sandbox.New(sandbox.Options{
		Print: func(line string) { vm.output.WriteString(line + "\n") },
		Require: func(name string) (sandbox.Source, error) {
			if code, found := modules[name]; found {
				return sandbox.Source{File: name + ".lua", Text: code}, nil
			}
			return sandbox.Source{}, os.ErrNotExist
		},
	})
	return vm
}

// newFrozenVM returns a VM that has run code and is frozen. It has the mutable
// table `state`, and the native `query` as a global and in the module "builtin".
func newFrozenVM(t testing.TB, code string, modules map[string]string) *testVM {
	t.Helper()
	vm := newTestVM(modules)
	state := vm.L.CreateTable(0, 0)
	vm.L.SetGlobal("state", state)
	query := func(*lua.LState) int {
		vm.ChargeSteps(1)
		return 0
	}
	vm.L.Register("query", query)
	vm.PreloadModule("builtin", vm.L.SetFuncs(vm.L.NewTable(), map[string]lua.LGFunction{"query": query}))
	if err := vm.runCode(code); err != nil {
		t.Fatal(err)
	}
	vm.FreezeGlobals(state)
	return vm
}

// runCode runs code as the file t.lua.
func (vm *testVM) runCode(code string) error {
	chunk, err := sandbox.Compile(sandbox.Source{File: "t.lua", Text: code})
	if err != nil {
		return err
	}
	return vm.Call(vm.LoadChunk(chunk), 0)
}

// runAndCapture returns what code prints, with " | " for each tab, followed by its error.
func (vm *testVM) runAndCapture(code string) string {
	vm.output.Reset()
	if err := vm.runCode(code); err != nil {
		vm.output.WriteString(err.Error())
	}
	return normalizeOutput(vm.output.String())
}

func normalizeOutput(output string) string {
	return strings.ReplaceAll(strings.TrimSuffix(output, "\n"), "\t", " | ")
}

type testCase struct{ code, expected string }

// assertOutputs runs each case in a new VM, and compares its output and error.
func assertOutputs(t *testing.T, cases []testCase) {
	t.Helper()
	for _, test := range cases {
		if got := newTestVM(nil).runAndCapture(test.code); got != test.expected {
			t.Errorf("%.300s\ngot      %s\nexpected %s", test.code, got, test.expected)
		}
	}
}

// repeatNumbered concatenates format applied to each number from 1 to count.
func repeatNumbered(format string, count int) string {
	var result strings.Builder
	for i := range count {
		fmt.Fprintf(&result, format, i+1)
	}
	return result.String()
}

// readCorpusLines returns the lines of the corpus file fileName, without its heading.
func readCorpusLines(t *testing.T, fileName string) []string {
	t.Helper()
	corpusDirectory := os.Getenv("TILERY_CORPUS")
	if corpusDirectory == "" {
		t.Skip("TILERY_CORPUS is not set")
	}
	data, err := os.ReadFile(filepath.Join(corpusDirectory, "..", "lua", fileName))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")[1:]
}
