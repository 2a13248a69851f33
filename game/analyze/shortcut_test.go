package analyze_test

import (
	"testing"

	"tilery/game/analyze"
	"tilery/game/solve"
	"tilery/internal/must"
)

// The second macro wins at once, but in more moves than the intended solution has.
const detourRules = `
local rules = require("walk")
function rules.on_turn()
  if map.all("player", "goal") then game.win() end
end
function rules.solver()
  return { macros = function(add)
    add("right")
    add("down right*3 up")
  end }
end
return rules`

func TestLongerWinByAMacroDoesNotPreventTheProofOfNoShortcut(t *testing.T) {
	g := startBoard(t, detourRules, "@--. ----")
	result := must.Get(analyze.FindShortcut(t.Context(), g, 3, solve.Options{}))(t)
	assertEqual(t, "verdict", result.DescribeAbsence(), "there is no shortcut; this relies on solver.macros")
}
