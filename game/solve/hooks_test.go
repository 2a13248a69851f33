package solve_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"tilery/game"
	"tilery/game/solve"
	"tilery/internal/must"
	"tilery/script"
	"tilery/tilemap/mapfile"
)

func defineSolver(fields string) string {
	return "function rules.solver() return { " + fields + " } end\n"
}

const (
	walkToGoal   = `macros = function(add) add("right", map.where("goal"):shift(-1, 0)) end`
	countsSteps  = "function rules.on_turn() state.steps = 1 - (state.steps or 0) if map.any('player', 'goal') then game.win() end end\n"
	pushRight    = `macros = function(add) add("right", map.where("box"):shift(-1, 0)) end`
	undoesBadly  = `, backward = { start = function() end, macros = function(add) add("right", "@all") end, undo = function() end }`
	distanceLeft = `estimate = function() return 3 - map.find("player") end`
)

func TestSearchWithSolverHooks(t *testing.T) {
	for _, test := range []struct{ name, rules, board, expected string }{
		{"an estimate", winOnGoal + defineSolver(distanceLeft), "@--.\n----",
			"right*3: solved in 3 moves (6 positions; the fewest, if solver.estimate is correct)"},
		{"a walk counts its moves", winOnGoal + defineSolver(walkToGoal), "@#-.\n---#",
			"down right right up right: solved in 5 moves (1 position; the fewest, if solver.macros is correct)"},
		{"a sequence stops at the win", winOnGoal + defineSolver(`macros = function(add) add("right*2") end`), "@--.-", "right*3: solved"},
		{"a sequence counts only the moves that it plays", winOnGoal + defineSolver(`macros = function(add) add("right*9") add("left*3") end`),
			".--@-.", "right right: solved in 2 moves"},
		{"no step", winOnGoal + defineSolver(walkToGoal), "@-\n#.\n", "this assumes that solver.macros is correct"},
		{"an infinite estimate", winOnGoal + defineSolver(`estimate = function() return math.huge end`), "@-.",
			"this assumes that solver.estimate is correct"},
		{"a walk with an effect", countsSteps + defineSolver(walkToGoal), "@-.",
			`solver.macros offers "right" from 1,0, but walking there does more than move the player`},
		{"an unknown move", winOnGoal + defineSolver(`macros = function(add) add("jump") end`), "@.", "jump is not a move of this game"},
		{"a cell off the board", `rules.actions = { { name = "dig", run = function(x, y) end } }` +
			defineSolver(`macros = function(add) add("dig:9,9") end`), "@.", "dig:9,9 is off the board"},
		{"no number", winOnGoal + defineSolver(`estimate = function() end`), "@-.", "rules.lua:3: solver.estimate must return a number, not nil"},
		{"a misspelt key", winOnGoal + defineSolver(`estimat = print`), "@.", `did you mean "estimate"?`},
		{"half of a backward search", winOnGoal + defineSolver(walkToGoal+", backward = {}"), "@.", "it needs the functions start, macros and undo"},
	} {
		result, err := solve.Solve(t.Context(), startCustomGame(t, test.rules, test.board), solve.Options{Workers: 1})
		if got := fmt.Sprintf("%s: %s; %v", game.FormatMoves(result.Moves), result.Summary(), err); !strings.Contains(got, test.expected) {
			t.Errorf("%s: got %s", test.name, got)
		}
	}
}

func TestStoredSolutionsDisproveHooks(t *testing.T) {
	for _, test := range []struct{ rules, board, moves, expected string }{
		{winOnGoal + defineSolver(distanceLeft), "@--.", "right*3", "[]"},
		{winOnGoal + defineSolver(distanceLeft), "@-.", "right*2", "[{solver.estimate it gives 3 for the start of my.replay.yaml, which wins in 2 more}]"},
		{winOnGoal + pruneColumn1, "@-.", "right*2", "[{rules.prune it rejects the position after move 1 of my.replay.yaml, which goes on to win}]"},
		{winOnGoal + defineSolver(walkToGoal), "@-\n#.", "right down", "[{solver.macros it offers no step from the start of my.replay.yaml, which goes on to win}]"},
		{countsSteps + defineSolver(walkToGoal), "@-.", "right*2", "the step to the position after move 1 of my.replay.yaml does more than move the player"},
		{pushRules + defineSolver(pushRight+undoesBadly), "@$-.", "right*2", "backward.undo does not lead from the position after move 1"},
	} {
		faults, err := solve.CheckHooks(t.Context(), startCustomGame(t, test.rules, test.board), withReplay(t, 0, test.moves))
		if err != nil || !strings.Contains(fmt.Sprint(faults), test.expected) {
			t.Errorf("got %v, %v; expected %s", faults, err, test.expected)
		}
	}
}

func TestSolverDropsMacrosThatMissStoredSolution(t *testing.T) {
	for _, acceptsAny := range []bool{false, true} {
		options := withReplay(t, 0, "right down")
		options.Any = acceptsAny
		result := mustSolve(t, startCustomGame(t, winOnGoal+defineSolver(walkToGoal), "@-\n#."), options)
		if !result.Optimal || len(result.Warnings) != 1 || !strings.HasPrefix(result.Warnings[0], "solver.macros is wrong") {
			t.Errorf("got %s, with the warnings %q", result.Summary(), result.Warnings)
		}
	}
}

func TestAnyWinTriesMacrosWithoutCellsFromEveryCell(t *testing.T) {
	const usesGoal = `rules.actions = {
			{ name = "rest", key = "r", run = function() end },
			{ name = "use", key = "e", run = function() if map.any("player", "goal") then game.win() end end },
		}
		function rules.on_move(dx, dy)
			local x, y = map.find("player")
			map.move("mob", x, y, x + dx, y + dy)
		end
		`
	g := startCustomGame(t, usesGoal+defineSolver(`macros = function(add) add("rest", "@all") add("use") end`), "@-.-")
	if moves := game.FormatMoves(mustSolve(t, g, solve.Options{Any: true}).Moves); !strings.HasSuffix(moves, "use") {
		t.Errorf("got %s", moves)
	}
}

func TestSokobanHooksApplyOnlyWhereTheyAreCorrect(t *testing.T) {
	const (
		plain      = `rules = require "sokoban"`
		winsOnGoal = `
			rules.prune = nil
			function rules.on_turn() if map.any("player", "goal") then game.win() end end`
		copied = `for key, value in pairs(require "sokoban") do rules[key] = value end`
		filled = plain + `
			function rules.on_start() map.fill("mob", "box", nil) map.fill("mob", "goal", "box") end`
	)
	for _, test := range []struct {
		name, rules, board string
		expectedMoveCount  int
	}{
		{"changed rules", plain + winsOnGoal, "$--\n@-.", 2},
		{"a changed copy of the rules", copied + winsOnGoal, "$--\n@-.", 2},
		{"every box starts on a goal", filled, "@-$.", 1},
		{"no box", plain, "@-", 1},
	} {
		for _, acceptsAny := range []bool{false, true} {
			result, err := solve.Solve(t.Context(), startCustomGame(t, test.rules, test.board), solve.Options{Any: acceptsAny})
			if err != nil || len(result.Moves) != test.expectedMoveCount {
				t.Errorf("%s, with Any %t: got %s, %v", test.name, acceptsAny, result.Summary(), err)
			}
		}
	}
}

func TestSokobanHooksAcceptTileTaggedPlayer(t *testing.T) {
	pack := must.Get(mapfile.OpenPack(fstest.MapFS{
		"pack.yaml":  {Data: []byte("rules: sokoban\ntileset: tiles.yaml\n")},
		"tiles.yaml": {Data: []byte("tiles: {floor: {glyph: _}, goal: {glyph: x}, box: {glyph: b}, hero: {glyph: h, tags: [player]}}\n")},
		"row.yaml": {Data: []byte(`size: [5, 1]
layers:
  floor:
    legend: {_: floor}
    rows: |
      _____
  doodad: {cells: [{at: [3, 0], tile: goal}]}
  mob: {cells: [{at: [0, 0], tile: hero}, {at: [1, 0], tile: box}]}
`)},
	}, ""))(t)
	level := must.Get(script.NewLevel(must.Get(pack.LoadMap("row.yaml"))(t), script.Options{}))(t)
	result := mustSolve(t, must.Get(game.New(level, 0))(t), solve.Options{Any: true})
	if moves := game.FormatMoves(result.Moves); moves != "right right" {
		t.Errorf("got %s", moves)
	}
}
