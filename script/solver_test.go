package script

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"
)

const winOnPlate = `map.set_script("trigger", 2, 2, "on_enter", "game.win()") `

// evalWithSolver runs code on the sample map with files, and returns what it prints, followed by its error.
func evalWithSolver(t *testing.T, files packFiles, options SolverOptions, code string) string {
	t.Helper()
	var lines []string
	console := NewConsole(func(line string) { lines = append(lines, strings.ReplaceAll(line, "\t", " ")) }, 0)
	console.SetSolverOptions(options)
	if err := console.EvalLine(loadSampleMap(t, files), code); err != nil {
		lines = append(lines, err.Error())
	}
	return strings.Join(lines, "\n")
}

func TestConsoleOnlyExamples(t *testing.T) {
	for entry := range iterateAPIEntries() {
		if !entry.isConsoleOnly {
			continue
		}
		expected := exampleOutputPattern.FindStringSubmatch(entry.example)[1]
		if actual := evalWithSolver(t, nil, SolverOptions{}, entry.example); actual != expected {
			t.Errorf("%s: got %q, expected %q", entry.name, actual, expected)
		}
	}
}

func TestSolveSeesEachEdit(t *testing.T) {
	const code = `print(map.solve().outcome) ` + winOnPlate + `
		map.set("floor", 1, 2, "wall")
		local result = map.solve()
		print(table.concat(result.moves, " "), result.optimal, map.find("player"))
		map.set("floor", 2, 1, "wall")
		print(map.solve().outcome)`
	const expected = "unsolvable\nright down true 1 1\nunsolvable"
	if actual := evalWithSolver(t, nil, SolverOptions{}, code); actual != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

func TestSolveGivesUpAtMaxSteps(t *testing.T) {
	files := newOnMovePack(`state.count = (state.count or 0) + 1`) // an infinite number of positions
	const code = `for _, any in ipairs({ false, true }) do
		local result = map.solve({ max_steps = 1000, any = any })
		print(result.outcome, #result.moves, result.optimal, result.steps < 5000)
	end`
	const expected = "gave_up 0 false true\ngave_up 0 false true"
	if actual := evalWithSolver(t, files, SolverOptions{}, code); actual != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

func TestSolveReportsTheRulesetsCheck(t *testing.T) {
	files := newRulesetPack(`function rules.check(report) report("no exit") end`)
	if actual := evalWithSolver(t, files, SolverOptions{}, `map.solve().problems[1]`); actual != "no exit" {
		t.Errorf("got %q", actual)
	}
}

func TestSolveRejectsInvalidOptions(t *testing.T) {
	for code, expected := range map[string]string{
		`map.solve(3)`:                 "options must be a table",
		`map.solve{ max_step = 1 }`:    "max_steps",
		`map.solve{ max_steps = 0 }`:   "max_steps must be an integer from 1",
		`map.solve{ max_steps = 0/0 }`: "max_steps must be an integer from 1",
		`map.solve{ seed = 1.5 }`:      "seed must be an integer from 0",
		`map.solve{ any = 1 }`:         "any must be true or false",
	} {
		if actual := evalWithSolver(t, nil, SolverOptions{}, code); !strings.Contains(actual, expected) {
			t.Errorf("%s: got %q, expected %q", code, actual, expected)
		}
	}
}

func TestGamesCannotSolve(t *testing.T) {
	const expected = "this does not work during play"
	files := newOnMovePack(`map.solve()`)
	if actual := captureError(t, files, "right"); !strings.Contains(actual, expected) {
		t.Errorf("in a game: got %q", actual)
	}
	if actual := evalWithSolver(t, files, SolverOptions{}, `map.solve()`); !strings.Contains(actual, expected) {
		t.Errorf("in a search: got %q", actual)
	}
}

func TestSolverTimeoutCoversTheWholeRun(t *testing.T) {
	files := newOnMovePack(`state.count = (state.count or 0) + 1`) // an infinite number of positions
	const code = `for i = 1, 2 do print(pcall(map.solve, { max_steps = 2^50 })) end while true do pcall(map.solve) end`
	actual := evalWithSolver(t, files, SolverOptions{Timeout: time.Millisecond}, code)
	if strings.Count(actual, "timeout of 1ms") != 2 || !strings.Contains(actual, "the script ran too long") {
		t.Errorf("got %q", actual)
	}
}

func TestSolveStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	options := SolverOptions{BeginSearch: func(searchNumber int) context.Context {
		if searchNumber == 3 {
			cancel(errors.New("interrupted"))
		}
		return ctx
	}}
	const code = `local count = 0 while pcall(map.solve) do count = count + 1 end print(count) map.solve()`
	actual := evalWithSolver(t, nil, options, code)
	if !strings.HasPrefix(actual, "2\n") || !strings.HasSuffix(actual, "map.solve: interrupted") {
		t.Errorf("got %q", actual)
	}
}
