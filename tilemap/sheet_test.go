package tilemap_test

import (
	"slices"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
)

func TestComposedFlipEqualsBothFlipsInTurn(t *testing.T) {
	p, size := tilemap.Pt(1, 0), tilemap.Pt(5, 3)
	for first := range tilemap.Flip(8) {
		for second := range tilemap.Flip(8) {
			expected := second.TransformPoint(first.TransformPoint(p, size), first.TransformSize(size))
			if actual := first.Compose(second).TransformPoint(p, size); actual != expected {
				t.Errorf("%q then %q: got %v, expected %v", first.Suffix(), second.Suffix(), actual, expected)
			}
		}
	}
	if actual := tilemap.RotateClockwise.TransformPoint(tilemap.Point{}, size); actual != tilemap.Pt(2, 0) {
		t.Errorf("a clockwise rotation moves the top left corner to %v", actual)
	}
}

func newSheetMap(t *testing.T) *tilemap.Map {
	shared := tilemap.Definitions{
		Sheets: []*tilemap.Sheet{{Name: "town"}},
		Tiles:  []tilemap.Tile{{Name: "town_1", Solid: true, Tags: []string{"house"}}, {Name: "player"}, {Name: "ramp"}, {Name: "ramp_h"}},
	}
	tileset := must.Get(tilemap.CombineDefinitions(shared, tilemap.Definitions{}))(t)
	return must.Get(tilemap.New(tilemap.Pt(3, 1), tileset))(t)
}

func TestOnlySheetCellsAndDefinedVariantsAreFlipped(t *testing.T) {
	tileset := newSheetMap(t).Tileset()
	for name, expected := range map[string]string{
		"town_7": "town_7_h", "town_7_h": "town_7", "town_1_d": "town_1_hd", "player": "player", "ramp": "ramp_h", "ramp_h": "ramp",
	} {
		if actual := tileset.FlipTileName(name, tilemap.FlipHorizontal); actual != expected {
			t.Errorf("%s: got %s, expected %s", name, actual, expected)
		}
	}
	for _, name := range []string{"town", "town_", "town_01", "town_-1", "town_1_vh", "city_1", "player_h"} {
		if _, err := tileset.FindID(name); err == nil {
			t.Errorf("%s is a tile", name)
		}
	}
}

func TestImplicitTilesWorkAcrossUndoAndClones(t *testing.T) {
	m := newSheetMap(t)
	var journal tilemap.Journal
	m.SetJournal(&journal)
	floor := m.Layer(tilemap.Floor)
	must.Do(t, m.Resize(tilemap.Pt(4, 1), tilemap.Point{}))
	clone := m.Clone()
	house := must.Get(m.Tileset().FindID("town_1_v"))(t)
	journal.Rollback(0) // restores layers from before the tile had an ID
	floor.SetTile(tilemap.Pt(2, 0), house)
	houses, _ := m.Tileset().Lookup("house")
	if !slices.Equal(floor.AppendPositions(nil, houses), []tilemap.Point{{X: 2}}) || m.IsPassable(tilemap.Pt(2, 0)) {
		t.Error("the flipped tile lacks the tag or the solidity of its definition")
	}
	clone.Layer(tilemap.Floor).SetTile(tilemap.Pt(0, 0), must.Get(clone.Tileset().FindID("town_9"))(t))
	if floor.Tile(tilemap.Pt(2, 0)).Name != "town_1_v" || clone.Layer(tilemap.Floor).Tile(tilemap.Pt(0, 0)).Name != "town_9" {
		t.Error("a map and its clone share the IDs of implicit tiles")
	}
	hash := m.Hash()
	must.Do(t, m.SetTileset(must.Get(m.Tileset().WithLocalTiles([]tilemap.Tile{{Name: "extra"}}))(t)))
	if m.Hash() != hash {
		t.Error("a new tileset changed the map")
	}
}
