package rules_test

import (
	"fmt"
	"testing"

	"tilery/game"
	"tilery/internal/must"
)

func TestSokobanCountsTheBoxesOnGoals(t *testing.T) {
	g := must.Get(game.New(loadLevelFromTexts(t, "sokoban", "aisle.yaml", `size: [7, 1]
layers:
  floor: {legend: {",": floor}, rows: ",,,,,,,"}
  doodad: {legend: {"x": goal}, rows: "...xx.."}
  mob: {legend: {"@": player, "$": box}, rows: "$@$...."}`), 0))(t)
	for _, c := range []struct {
		moves  string
		placed int
	}{{"", 0}, {"right", 1}, {"right", 1}, {"right", 0}, {"undo", 1}} {
		playMoves(t, g, c.moves)
		if g.Display().StatusLine != fmt.Sprintf("Boxes on goals: %d of 2", c.placed) {
			t.Errorf("after %d moves: %q, expected %d placed", len(g.Moves()), g.Display().StatusLine, c.placed)
		}
	}
}
