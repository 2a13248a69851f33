package solve_test

import (
	"strings"
	"testing"

	"tilery/game"
	"tilery/game/solve"
)

func TestHintSequencePrecedesSingleHints(t *testing.T) {
	const hiddenBoardRules = winOnGoal + `function rules.on_start() game.hide("doodad") end
function rules.hint() return "down" end
`
	for sequenceCode, expected := range map[string]string{
		`if select(2, map.find("player")) == 1 then add("right") add("right") add("up") end`: "down right right up",
		`add("right") add("left")`:       "repeated a position",
		`add("sideways")`:                `unknown action "sideways"`,
		`add("right down")`:              `cannot read the move "right down"`,
		`while true do add("right") end`: "ran too long",
	} {
		g := startCustomGame(t, hiddenBoardRules+"function rules.hint_sequence(add) "+sequenceCode+" end", "@-.\n---")
		result, err := solve.Solve(t.Context(), g, solve.Options{})
		text := game.FormatMoves(result.Moves) + result.Note
		if err != nil {
			text = err.Error()
		}
		if !strings.Contains(text, expected) {
			t.Errorf("%s: got %q, expected %q", sequenceCode, text, expected)
		}
	}
}
