package solve_test

import (
	"fmt"
	"strings"
	"testing"

	"tilery/game"
	"tilery/game/replay"
	"tilery/game/solve"
	"tilery/internal/must"
)

// withReplay returns options whose only stored replay, my.replay.yaml, has this seed and these moves.
func withReplay(t *testing.T, seed uint64, moves string) solve.Options {
	stored := &replay.Replay{Seed: seed, Moves: must.Get(game.ParseMoves(moves))(t)}
	return solve.Options{Replays: func(yield func(string, *replay.Replay) bool) { yield("my.replay.yaml", stored) }}
}

const (
	pruneColumn1 = `function rules.prune() return function() return map.get("mob", 1, 0) == "player" end end
`
	// winAfterTwoWaits needs the key of state that it tells the solver to ignore.
	winAfterTwoWaits = `rules.ignore = { "waits" }
		rules.actions = { { name = "wait", run = function()
			state.waits = (state.waits or 0) + 1
			if state.waits == 2 then game.win() end
		end } }
`
	ignoreStepCount = `rules.ignore = { "steps" }
		function rules.on_turn()
			state.steps = (state.steps or 0) + 1
			if map.any("player", "goal") then game.win() end
		end
`
	// winWithSeed1 draws a number at the start, for which seeds 0 and 1 differ.
	winWithSeed1 = `function rules.on_start() state.roll = math.random(1000000) end
		function rules.on_turn() if state.roll ~= ROLL_OF_SEED_0 and map.any("player", "goal") then game.win() end end
`
)

func TestVerdictsWithHooksAndReplays(t *testing.T) {
	roll := startCustomGame(t, winWithSeed1, "@").State().(map[string]any)["roll"]
	winWithSeed1 := strings.Replace(winWithSeed1, "ROLL_OF_SEED_0", fmt.Sprint(roll), 1)
	for _, test := range []struct {
		name, rules, board string
		options            solve.Options
		summary, hooks     string
		warning            string
	}{
		{
			name: "no hook", rules: winOnGoal, board: "@#.",
			summary: "unsolvable: no move wins from any of its 1 position", hooks: "[]",
		},
		{
			name: "a hook that rejects nothing", rules: winOnGoal + pruneColumn1, board: "@#.",
			summary: "unsolvable: no move wins from any of its 1 position", hooks: "[]",
		},
		{
			name: "prune took part", rules: winOnGoal + pruneColumn1, board: "@-.",
			summary: "unsolvable: no move wins from any of its 2 positions; this assumes that rules.prune is correct", hooks: "[rules.prune]",
		},
		{
			name: "both hooks took part", rules: ignoreStepCount + pruneColumn1, board: "@-.",
			summary: "unsolvable: no move wins from any of its 2 positions; this assumes that rules.prune and rules.ignore are correct",
			hooks:   "[rules.prune rules.ignore]",
		},
		{
			name: "a replay that does not win disproves nothing", rules: winOnGoal + pruneColumn1, board: "@-.", options: withReplay(t, 0, "right"),
			summary: "unsolvable: no move wins from any of its 2 positions; this assumes that rules.prune is correct", hooks: "[rules.prune]",
		},
		{
			name: "a replay disproves prune", rules: ignoreStepCount + pruneColumn1, board: "@-.", options: withReplay(t, 0, "up down undo right right"),
			summary: "solved in 2 moves (2 positions; the fewest, if rules.ignore is correct)", hooks: "[rules.ignore]",
			warning: "rules.prune is wrong, so the solver did not use it: it rejects the position after move 2 of my.replay.yaml, which goes on to win",
		},
		{
			name: "a shorter replay disproves prune", rules: winOnGoal + pruneColumn1, board: "@-.\n---", options: withReplay(t, 0, "right right"),
			summary: "solved in 2 moves", hooks: "[]", warning: "rules.prune is wrong",
		},
		{
			name: "a replay disproves ignore", rules: winAfterTwoWaits, board: "@", options: withReplay(t, 0, "wait wait"),
			summary: "solved in 2 moves (2 positions)", hooks: "[]",
			warning: "rules.ignore is wrong, so the solver did not use it: it rejects my.replay.yaml, whose win depends on a key of state that it lists",
		},
		{
			name: "a replay wins with another seed", rules: winWithSeed1, board: "@.", options: withReplay(t, 1, "right"),
			summary: "unsolvable: no move wins from any of its 2 positions; this holds only for this seed and these params: my.replay.yaml wins with others",
			hooks:   "[]",
		},
		{
			name: "nothing can win", rules: `function rules.on_turn() game.say("game.win()") end`, board: "@.",
			summary: "unsolvable: no move wins from any of its 2 positions; nothing in the level can call game.win()", hooks: "[]",
		},
		{
			name: "game is used as a value", rules: `local g = game function rules.on_turn() g.say("hi") end`, board: "@.",
			summary: "unsolvable: no move wins from any of its 2 positions", hooks: "[]",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			result := must.Get(solve.Solve(t.Context(), startCustomGame(t, test.rules, test.board), test.options))(t)
			// The number of positions that a solved search has reached depends on the order of moves.
			isSummaryRight := result.Summary() == test.summary || result.Outcome == solve.Solved && strings.HasPrefix(result.Summary(), test.summary)
			if !isSummaryRight || fmt.Sprint(result.Hooks) != test.hooks {
				t.Errorf("got %q with the hooks %v, expected %q with %s", result.Summary(), result.Hooks, test.summary, test.hooks)
			}
			if warnings := strings.Join(result.Warnings, "\n"); !strings.HasPrefix(warnings, test.warning) || (warnings == "") != (test.warning == "") {
				t.Errorf("the warnings are %q, expected %q", warnings, test.warning)
			}
		})
	}
}

func TestStoredWinIsUsedWhenSecondSearchGivesUp(t *testing.T) {
	g := startCustomGame(t, `rules.ignore = { "path" }
		function rules.on_move(dx, dy)
			state.path = (state.path or "") .. dx .. dy
			if state.path == ("10"):rep(20) then game.win() end
		end`, "@")
	options := withReplay(t, 0, "right*20")
	options.Memory = 1 << 20
	const expected = "solved in 20 moves (the moves of my.replay.yaml, so there may be shorter ways)"
	if result := mustSolve(t, g, options); result.Summary() != expected || len(result.Warnings) != 1 {
		t.Errorf("got %q, with the warnings %q", result.Summary(), result.Warnings)
	}
}

func TestReplayIsCrossCheckedFromMidGame(t *testing.T) {
	g := startCustomGame(t, winOnGoal+pruneColumn1, ".--@")
	must.Do(t, g.RunMove(game.Move{Action: "left"}))
	if _, err := solve.FindMoves(t.Context(), g, solve.Options{}); err == nil || err.Error() != "there is no way to win from here" {
		t.Errorf("with no replay, the error is %v", err)
	}
	moves := must.Get(solve.FindMoves(t.Context(), g, withReplay(t, 0, "left*3")))(t)
	if text := game.FormatMoves(moves); text != "left left" {
		t.Errorf("with a replay, the moves are %s", text)
	}
}

func TestGivingUpWarnsIfNothingCanWin(t *testing.T) {
	result := must.Get(solve.Solve(t.Context(), startCustomGame(t, unboundedRules, "@--"), solve.Options{Memory: 1 << 20}))(t)
	if result.Outcome != solve.GaveUp || !strings.Contains(fmt.Sprint(result.Warnings), "can call game.win()") {
		t.Errorf("got %q, with the warnings %q", result.Summary(), result.Warnings)
	}
}
