package gen_test

import (
	"testing"

	"tilery/tilemap"
	"tilery/tilemap/gen"
)

func TestFencesJoinAsTheyArePaintedAndErased(t *testing.T) {
	const up, right, down, left = 1 << tilemap.Up, 1 << tilemap.Right, 1 << tilemap.Down, 1 << tilemap.Left
	const fence, gate = carpet + 1, carpet + 2
	l := newEmptyLayer(t, tilemap.Pt(4, 2),
		tilemap.Tile{Name: "fence", Glyph: "o", Auto: &tilemap.Auto{
			Joins: []string{"way"},
			Tiles: map[tilemap.Sides]string{left | right: "rail", right | down: "corner", up: "foot"},
		}},
		tilemap.Tile{Name: "gate", Tags: []string{"way"}},
		tilemap.Tile{Name: "rail", Glyph: "-"}, tilemap.Tile{Name: "corner", Glyph: "r"}, tilemap.Tile{Name: "foot", Glyph: "'"})
	for _, step := range []struct {
		layer    *tilemap.Layer
		tile     tilemap.ID
		cells    []tilemap.Point
		expected string
	}{
		{l, fence, []tilemap.Point{{X: 0}, {X: 1}, {X: 2}}, "\no-o \n    "},
		{l, fence, []tilemap.Point{{Y: 1}}, "\nr-o \n'   "},
		{l.Map().Layer(tilemap.Doodad), gate, []tilemap.Point{{X: 3}}, "\nr-- \n'   "},
		{l, tilemap.Empty, []tilemap.Point{{X: 1}}, "\no o \n'   "},
	} {
		painted := tilemap.RegionOf(step.cells...)
		step.layer.FillRegion(painted, step.tile)
		gen.UpdateAutotiles(step.layer, painted)
		if got := formatLayer(l, l.Map().Bounds()); got != step.expected {
			t.Fatalf("got%s\nexpected%s", got, step.expected)
		}
	}
}
