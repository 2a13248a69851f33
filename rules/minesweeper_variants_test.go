package rules_test

import (
	"fmt"
	"testing"

	"tilery/game"
	"tilery/tilemap"
)

// countMinesByReference returns the number that the cell p of m should show.
func countMinesByReference(m *tilemap.Map, p tilemap.Point, isKnight, wraps bool) int {
	count := 0
	for offset := range tilemap.IteratePoints(tilemap.RectOf(tilemap.Pt(-2, -2), tilemap.Pt(2, 2))) {
		squaredLength := offset.X*offset.X + offset.Y*offset.Y
		neighbour := p.Add(offset)
		if wraps {
			neighbour = neighbour.Mod(m.Bounds())
		}
		isNeighbour := isKnight && squaredLength == 5 || !isKnight && squaredLength <= 2
		if isNeighbour && m.Mobs().At(neighbour) != tilemap.Empty {
			count++
		}
	}
	return count
}

func TestVariantsAreNumberedCorrectlyAndWonByHints(t *testing.T) {
	for _, name := range []string{"beginner", "expert"} {
		for variant := range 3 {
			isKnight, wraps := variant != 0, variant != 1
			g := startMinesweeper(t, loadShippedBoard(t, name), uint64(variant), map[string]any{"knight": isKnight, "wrap": wraps})
			followHints(t, g)
			if g.Status() != game.Won {
				t.Errorf("%s with %v: the game is %s", name, g.Params(), g.Status())
			}
			m := g.Map()
			for p := range m.Mobs().MatchMask(tilemap.Match{tilemap.Empty}).Points(m.Bounds()) {
				actual := "n0"
				if tile := m.Layer(tilemap.Doodad).Tile(p); tile != nil {
					actual = tile.Name
				}
				if expected := fmt.Sprint("n", countMinesByReference(m, p, isKnight, wraps)); actual != expected {
					t.Fatalf("%s with %v: %v shows %s, expected %s", name, g.Params(), p, actual, expected)
				}
			}
		}
	}
}

// The form for a custom game submits every param that has a value, and those make the key of its records.
func TestVariantParamsHaveNoValueByDefault(t *testing.T) {
	params := startMinesweeper(t, loadShippedBoard(t, "beginner"), 0, nil).Params()
	if actual, expected := fmt.Sprint(params), "map[mines:10 no_guess:true]"; actual != expected {
		t.Errorf("got %s, expected %s", actual, expected)
	}
}
