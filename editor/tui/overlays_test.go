package tui

import (
	"testing"

	"tilery/game"
	"tilery/tilemap"
)

func TestCommandOverlayMarksCellsAndHasLegend(t *testing.T) {
	f := newFixture(t, roomMap)
	f.editor.Overlays.SetSource("example", func() *game.Overlay {
		return &game.Overlay{Summary: "First line\nSecond line", Marks: []game.OverlayMark{
			{Cells: tilemap.RegionOf(tilemap.Pt(3, 2)), Color: "red", Label: "tinted cells"},
			{Cells: tilemap.RegionOf(tilemap.Pt(4, 2)), Color: "red", Glyph: "QZ"},
		}}
	})
	f.PressKeys("right")
	f.AssertVisible("First line", "Second line", "██ tinted cells", "QZ")
	if marks := f.page.mapView.grid.Marks(tilemap.Pt(3, 2)); len(marks) != 1 {
		t.Errorf("the tinted cell has %d marks, expected 1", len(marks))
	}

	f.editor.Overlays.RemoveSource("example")
	f.PressKeys("left")
	f.AssertNotVisible("First line")
	f.AssertNotVisible("QZ")
}
