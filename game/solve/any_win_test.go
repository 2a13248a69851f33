package solve_test

import (
	"strings"
	"testing"

	"tilery/game"
	"tilery/game/solve"
	"tilery/internal/must"
)

const pushRules = `
function rules.on_move(dx, dy)
  local x, y = map.find("player")
  if map.get("mob", x + dx, y + dy) then map.move("mob", x + dx, y + dy, x + 2 * dx, y + 2 * dy) end
  map.move("mob", x, y, x + dx, y + dy)
  if map.all("box", "goal") then game.win() end
end
`

const warehouse = `
----------
-$--$--$--
----@-----
--$----$--
----------
-.--.--.--
--.----.--`

func TestAnyWinsWithoutHooksWhereShortestGivesUp(t *testing.T) {
	options := solve.Options{Workers: 1, MaxSteps: 100_000}
	if result := must.Get(solve.Solve(t.Context(), startCustomGame(t, pushRules, warehouse), options))(t); result.Outcome != solve.GaveUp {
		t.Fatalf("the level is too easy: %s", result.Summary())
	}
	options.Any = true
	result := mustSolve(t, startCustomGame(t, pushRules, warehouse), options)
	if result.Optimal || !strings.Contains(result.Summary(), "there may be shorter ways") {
		t.Errorf("got %s", result.Summary())
	}
	repeated := mustSolve(t, startCustomGame(t, pushRules, warehouse), options)
	if game.FormatMoves(repeated.Moves) != game.FormatMoves(result.Moves) {
		t.Error("two runs with a limit on steps differ")
	}
}

func TestAnyWinsHardSokobanLevels(t *testing.T) {
	boards := loadBoards(t, "Sasquatch")
	for _, levelNumber := range []int{1, 9, 22, 49} {
		mustSolve(t, startSokoban(t, boards[levelNumber-1]), solve.Options{Any: true, Workers: 1, MaxSteps: 40_000})
	}
}

func TestAnyGivesUpAtMemoryLimit(t *testing.T) {
	result, err := solve.Solve(t.Context(), startCustomGame(t, unboundedRules, "@--------"), solve.Options{Any: true, Workers: 3, Memory: 32 << 20})
	if err != nil || !strings.Contains(result.Note, "memory limit of 32 MB") {
		t.Errorf("got %s, %v", result.Summary(), err)
	}
}

func TestHiddenLayers(t *testing.T) {
	for _, test := range []struct {
		name, layer string
		options     solve.Options
		expected    solve.Outcome
	}{
		{"a layer with a tile", "doodad", solve.Options{}, solve.GaveUp},
		{"an empty layer", "effect", solve.Options{}, solve.Solved},
		{"the author may see everything", "doodad", solve.Options{SeesHidden: true}, solve.Solved},
	} {
		g := startCustomGame(t, winOnGoal+`function rules.on_start() game.hide("`+test.layer+`") end`, "@-.")
		if result := must.Get(solve.Solve(t.Context(), g, test.options))(t); result.Outcome != test.expected {
			t.Errorf("%s: %s", test.name, result.Summary())
		}
	}
}

func TestClosestPositionHasFewestUnmetCells(t *testing.T) {
	result := must.Get(solve.Solve(t.Context(), startCustomGame(t, pushRules, "$-@$-.\n-----."), solve.Options{FindsClosest: true}))(t)
	if moves := game.FormatMoves(result.ClosestMoves); result.Outcome != solve.Unsolvable || moves != "right right" {
		t.Errorf("got %s, with the closest position after %q", result.Summary(), moves)
	}
}

func TestHintsUseStoredSolution(t *testing.T) {
	// The only win is a code that no search could guess within its limit.
	const codeLock = `function rules.on_move(dx, dy)
		state.code = ((state.code or "") .. dx .. dy):gsub("0%-101", "")
		if state.code == ("10"):rep(30) then game.win() end
	end`
	options := withReplay(t, 0, "right*30")
	options.MaxSteps = 2000
	for played, expected := range map[string]string{"right*5": "right*25", "right*5 up": "down right*25"} {
		g := startCustomGame(t, codeLock, "@")
		must.Do(t, g.RunMoves(must.Get(game.ParseMoves(played))(t)))
		moves, err := solve.FindMoves(t.Context(), g, options)
		if err != nil || game.FormatMoves(moves) != expected {
			t.Errorf("after %s: got %s, %v", played, game.FormatMoves(moves), err)
		}
	}
}
