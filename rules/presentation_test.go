package rules_test

import (
	"slices"
	"testing"

	"tilery/game"
	"tilery/internal/must"
)

func TestBuiltInGamesPresentTheirMoves(t *testing.T) {
	const minefield = `size: [4, 1]
layers:
  floor: {legend: {"c": closed}, rows: "cccc"}
  mob: {cells: [{at: [1, 0], tile: mine}]}
`
	const dungeon = `size: [4, 1]
layers:
  floor: {legend: {",": floor}, rows: ",,,,"}
  doodad: {cells: [{at: [1, 0], tile: scroll}, {at: [2, 0], tile: crown}]}
  mob: {cells: [{at: [0, 0], tile: player}]}
`
	for _, test := range []struct {
		rules, mapText, moves string
		expected              []string // the events of the last move
	}{
		{"minesweeper", minefield, "open:0,0", []string{"click"}},
		{"minesweeper", minefield, "open:0,0 open:0,0", nil},
		{"minesweeper", minefield, "open:1,0", []string{"hit", "(frame)", "lose"}},
		{"minesweeper", minefield, "open:0,0 open:3,0", []string{"click", "win"}},
		{"crawl", dungeon, "right", []string{"collect"}},
		{"crawl", dungeon, "right fire", []string{"push", "(frame)"}},
		{"crawl", dungeon, "right right", []string{"collect", "win", "(card)"}},
		{"life", "size: [3, 3]\nlayers: {}", "toggle:1,1", []string{"click"}},
		{"life", "size: [3, 3]\nlayers: {}", "toggle:1,1 step", nil},
	} {
		level := loadLevelFromTexts(t, test.rules, "a.yaml", test.mapText)
		level.RecordsPresentation = true
		g := must.Get(game.New(level, 0))(t)
		playMoves(t, g, test.moves)
		if got := describeEvents(g.PresentationEvents()); !slices.Equal(got, test.expected) {
			t.Errorf("%s, %s: got %q, expected %q", test.rules, test.moves, got, test.expected)
		}
	}
}

// describeEvents returns the name of each sound in events, and a marker for each card and each frame that waits.
func describeEvents(events []game.PresentationEvent) []string {
	var descriptions []string
	for _, event := range events {
		switch event := event.(type) {
		case game.Sound:
			descriptions = append(descriptions, event.Name)
		case game.Card:
			descriptions = append(descriptions, "(card)")
		case *game.Frame:
			if event.Duration > 0 {
				descriptions = append(descriptions, "(frame)")
			}
		}
	}
	return descriptions
}
