package sandbox_test

import (
	"maps"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/sandbox"
)

func TestProfileAttributesEveryStepToItsLine(t *testing.T) {
	const code = "local function work()\n  charge()\nend\nfor i = 1, 3 do work() end\nrequire '\x1blate'"
	chunk, err := sandbox.Compile(sandbox.Source{File: "t.yaml", Line: 11, Text: code})
	if err != nil {
		t.Fatal(err)
	}
	var profile sandbox.Profile
	var stepCount int64
	const vmCount = 2
	for range vmCount {
		vm := sandbox.New(sandbox.Options{Profile: &profile, Require: func(string) (sandbox.Source, error) {
			return sandbox.Source{File: "late.lua", Text: "return 1"}, nil
		}})
		vm.L.Register("charge", func(*lua.LState) int {
			vm.ChargeSteps(1000)
			return 0
		})
		if err := vm.Call(vm.LoadChunk(chunk), 0); err != nil {
			t.Fatal(err)
		}
		stepCount += vm.StepCount()
	}
	codeByPosition := map[string]string{}
	for _, line := range profile.ListLines() {
		codeByPosition[line.String()] = line.Code
		stepCount -= line.StepCount
		if line.Code == "charge()" && line.StepCount/1000 != 3*vmCount {
			t.Errorf("the native's line took %d steps", line.StepCount)
		}
	}
	expected := map[string]string{
		"t.yaml:11": "local function work()", "t.yaml:12": "charge()", "t.yaml:14": "for i = 1, 3 do work() end",
		"t.yaml:15": "require '\ufffdlate'", "late.lua:1": "return 1",
	}
	if !maps.Equal(codeByPosition, expected) || stepCount != 0 {
		t.Errorf("got %q, with %d steps on no line", codeByPosition, stepCount)
	}
}
