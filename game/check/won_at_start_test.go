package check_test

import "testing"

func TestWonAtStart(t *testing.T) {
	won := []string{"the level is already won at the start"}
	withRules := func(body string) map[string]string {
		return map[string]string{"rules.lua": "local rules = {}\n" + body + "\nreturn rules"}
	}
	goalBesidePlayer := formatCorridor("rules: rules.lua", ".@.", "doodad", "{at: [2, 0], tile: goal}")
	runMapTests(t, []mapTest{
		{
			name:    "on_start wins",
			mapText: goalBesidePlayer, otherFiles: withRules("function rules.on_start() game.win() end"),
			expected: won,
		},
		{
			name:    "the condition of on_turn holds",
			mapText: goalBesidePlayer, otherFiles: withRules(`function rules.on_turn() if not map.find("coin") then game.win() end end`),
			expected: won,
		},
		{
			name:     "every box is on a goal",
			mapText:  formatCorridor("rules: sokoban", ".@..", "doodad", "{at: [2, 0], tile: goal}", "mob", "{at: [2, 0], tile: box}"),
			expected: won,
		},
		{
			name:    "one push wins",
			mapText: formatCorridor("rules: sokoban", "@..", "doodad", "{at: [2, 0], tile: goal}", "mob", "{at: [1, 0], tile: box}"),
		},
		{
			name:    "one step wins",
			mapText: goalBesidePlayer, otherFiles: withRules(`function rules.on_turn() if map.any("player", "goal") then game.win() end end`),
		},
		{
			name:    "one direction wins without changing the map",
			mapText: goalBesidePlayer,
			otherFiles: withRules(`function rules.on_move(dx, dy)
				local x, y = map.find("player")
				if map.has(x + dx, y + dy, "goal") then game.win() end
			end`),
		},
		{
			name:    "one bump wins",
			mapText: formatCorridor("", "@.", "doodad", "{at: [1, 0], tile: chest, on_bump: game.win()}"),
		},
		{
			name:     "the ruleset rejects the level",
			mapText:  formatCorridor("rules: sokoban", "@."),
			expected: []string{"boxes: 0"},
		},
	})
}
