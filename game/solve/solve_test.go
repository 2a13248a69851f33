package solve_test

import (
	"context"
	"strings"
	"testing"

	"tilery/game"
	"tilery/game/solve"
	"tilery/internal/must"
)

const iceRules = `
function rules.on_move(dx, dy)
  local x, y = map.find("player")
  while map.move("mob", x, y, x + dx, y + dy) do x, y = x + dx, y + dy end
  if map.has(x, y, "goal") then game.win() end
end`

const lightsOutRules = `
local function flip(x, y) map.set("mob", x, y, not map.get("mob", x, y) and "box" or nil) end
rules.actions = { { name = "press", run = function(x, y)
  flip(x, y)
  for nx, ny in map.around(x, y, 4) do flip(nx, ny) end
  if not map.find("box") then game.win() end
end } }`

func TestOutcomes(t *testing.T) {
	for _, test := range []struct {
		name, rules, board string
		outcome            solve.Outcome
		moveCount          int
		expectedText       string // in the moves or the note
	}{
		{"ice", iceRules, "@---#\n-----\n-#.--\n---#-", solve.Solved, 3, "right down left"},
		{"ice with no way to stop", iceRules, "@--\n-.-\n---", solve.Unsolvable, 0, ""},
		{"lights out", lightsOutRules, "$$$\n$$$\n$$$", solve.Solved, 5, "press:1,1"},
		{"lights that cannot go out", lightsOutRules, "$-", solve.Unsolvable, 0, ""},
		{"won at the start", "function rules.on_start() game.win() end", "-", solve.Solved, 0, ""},
		{"a losing position is not expanded", `function rules.on_turn()
			if map.get("mob", 1, 0) then game.lose() elseif map.any("player", "goal") then game.win() end end`,
			"@-.\n---", solve.Solved, 4, "down right right up"},
		{"a combination lock", `rules.actions = { { name = "dial", run = function()
			local code = ""
			for _ = 1, 3 do code = code .. game.ask("Digit?", { 1, 2, 3, 4, 5, 6, 7, 8, 9 }) end
			if code == "729" then game.win() end end } }`, "-", solve.Solved, 1, "dial/7/2/9"},
		{"a looping dialogue prevents unsolvable", `rules.actions = { { name = "talk", run = function()
			while game.ask("Again?", { "Yes", "No" }) == 1 do end end } }`, "-", solve.GaveUp, 0, "dialogue"},
		{"state and properties are part of a position", `rules.actions = {
			{ name = "a", run = function() state.n = math.min((state.n or 0) + 1, 3) end },
			{ name = "b", run = function() map.set_prop("floor", 0, 0, "n", math.min((map.prop("floor", 0, 0, "n") or 0) + 1, 4)) end } }
			function rules.on_turn() if state.n == 3 and map.prop("floor", 0, 0, "n") == 4 then game.win() end end`, "-", solve.Solved, 7, ""},
		{"resizes and fills", `rules.actions = {
			{ name = "grow", run = function() map.resize(map.size() + 1, 1) end },
			{ name = "pave", run = function() map.fill("floor", "@all", "floor") end } }
			function rules.on_turn() if map.count("floor") == 4 then game.win() end end`, "-", solve.Solved, 4, "grow*3 pave"},
		{"an ignored counter", `rules.ignore = { "steps" }
			function rules.on_turn() state.steps = (state.steps or 0) + 1 end`, "@-#.", solve.Unsolvable, 0, ""},
		{"a win that needs hidden information is not reported", winOnGoal + `function rules.on_start() game.hide("doodad") end`, "@-.", solve.GaveUp, 0, "cannot see"},
		{"hidden information does not prevent unsolvable", winOnGoal + `function rules.on_start() game.hide("doodad") end`, "@#.", solve.Unsolvable, 0, ""},
		{"hints solve a hidden board", winOnGoal + `function rules.on_start() game.hide("doodad") end
			function rules.hint() return map.find("player") == 0 and select(2, map.find("player")) == 0 and "down" or
			  map.find("player") < 2 and "right" or "up" end`, "@-.\n---", solve.Solved, 4, "deduction"},
		{"hints that loop", winOnGoal + `function rules.on_start() game.hide("doodad") end
			function rules.hint() return "up" end`, "@-.", solve.GaveUp, 0, "repeated a position"},
		{"seeing everything hides nothing", winOnGoal + `function rules.on_start() game.see("@all") end`, "@-.", solve.Solved, 2, ""},
		{"a new layer is a new position", `function rules.on_move()
			map.set("trigger", 0, 0, "goal")
			if #map.layers() == 7 then game.win() else map.add_layer("snow" .. #map.layers(), "floor") end end`, "-", solve.Solved, 3, ""},
		{"prune may keep a part of state", winOnGoal + `function rules.on_start() state.bag = {} end
			function rules.on_move() state.bag.n = 1 game.win() end
			function rules.prune() local bag = state.bag return function() return bag.n end end`, "@-.", solve.Solved, 1, ""},
		{"hints that run out", winOnGoal + `function rules.on_start() game.hide("doodad") end
			function rules.hint() end`, "@-.", solve.GaveUp, 0, "guess"},
	} {
		t.Run(test.name, func(t *testing.T) {
			for _, workerCount := range []int{1, 4} {
				result, err := solve.Solve(t.Context(), startCustomGame(t, test.rules, test.board), solve.Options{Workers: workerCount})
				text := game.FormatMoves(result.Moves) + result.Note
				if err != nil || result.Outcome != test.outcome || len(result.Moves) != test.moveCount || !strings.Contains(text, test.expectedText) {
					t.Errorf("got %s in %d moves, %q, %v", result.Outcome, len(result.Moves), text, err)
				}
			}
		})
	}
}

// unboundedRules make every sequence of moves a new position.
const unboundedRules = `function rules.on_turn() state.path = (state.path or "") .. map.find("player") end`

func TestGivesUpAtMemoryLimitOrCancellation(t *testing.T) {
	g := startCustomGame(t, unboundedRules, "@--------")
	result, err := solve.Solve(t.Context(), g, solve.Options{Memory: 1 << 20})
	if err != nil || result.Outcome != solve.GaveUp || !strings.Contains(result.Note, "memory limit of 1 MB") || result.Depth < 3 {
		t.Errorf("got %+v, %v", result, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	result, err = solve.Solve(ctx, g, solve.Options{Progress: func(solve.Progress) { cancel() }})
	if err != nil || result.Outcome != solve.GaveUp || result.Note != "it was stopped" || result.States == 0 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestCancellationInterruptsLongTurn(t *testing.T) {
	g := startCustomGame(t, "function rules.on_start() map.resize(4096, 4096) end function rules.on_move() while true do end end", "-")
	ctx, cancel := context.WithCancel(t.Context())
	result, err := solve.Solve(ctx, g, solve.Options{Progress: func(solve.Progress) { cancel() }})
	if err != nil || result.Note != "it was stopped" {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestDepthExcludesSkippedAnswers(t *testing.T) {
	g := startCustomGame(t, `function rules.on_move() state.n = math.min((state.n or 0) + 1, 3) while game.ask("?", { 1, 2 }) == 1 do end end`, "-")
	result, err := solve.Solve(t.Context(), g, solve.Options{})
	if err != nil || result.Outcome != solve.GaveUp || result.Depth != 0 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestScriptErrorIncludesMoves(t *testing.T) {
	g := startCustomGame(t, `function rules.on_turn() if map.find("player") == 2 then error("ouch") end end`, "@--")
	_, err := solve.Solve(t.Context(), g, solve.Options{})
	const expected = "rules.lua:2: ouch (with the moves: right right)"
	if err == nil || err.Error() != expected {
		t.Errorf("got %v, expected %s", err, expected)
	}
}

func TestSolvesFromCurrentPosition(t *testing.T) {
	g := startCustomGame(t, winOnGoal, "-@-.")
	must.Do(t, g.RunMove(game.Move{Action: "left"}))
	solution := game.FormatMoves(mustSolve(t, g, solve.Options{}).Moves)
	if solution != "right*3" || len(g.Moves()) != 1 {
		t.Errorf("the solution is %s, and the game has %d moves", solution, len(g.Moves()))
	}
}
