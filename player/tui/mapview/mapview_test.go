package mapview_test

import (
	"image"
	"testing"

	"tilery/internal/tui"
	"tilery/internal/tui/tuitest"
	"tilery/player/tui/mapview"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

// mapPage shows a map with a margin of three columns and one row.
type mapPage struct {
	m      *tilemap.Map
	camera mapview.Camera
}

func (p *mapPage) HandleEvent(tui.Event) {}

func (p *mapPage) Draw(canvas tui.Canvas) {
	p.camera.FitToCanvas(canvas.Inset(3, 1), p.m.Size())
	var grid render.Grid
	grid.Load(render.NewScene(p.m), p.camera.Window())
	p.camera.DrawGrid(new(render.TextRenderer), &grid)
}

// showGlyphRow shows a map of one row, with a tile for each of glyphs.
func showGlyphRow(t *testing.T, camera mapview.Camera, glyphs []string) (*tuitest.Terminal, *mapPage) {
	t.Helper()
	var tiles []tilemap.Tile
	var ids []tilemap.ID
	for i, glyph := range glyphs {
		tiles = append(tiles, tilemap.Tile{Name: string(rune('a' + i)), Glyph: glyph})
		ids = append(ids, tilemap.ID(i+1))
	}
	tileset, err := tilemap.NewTileset(tiles, nil)
	if err != nil {
		t.Fatal(err)
	}
	m, err := tilemap.New(tilemap.Pt(len(tiles), 1), tileset)
	if err != nil {
		t.Fatal(err)
	}
	m.Layer(tilemap.Floor).LoadTiles(ids)
	term, page := tuitest.New(t, 80, 24), &mapPage{m, camera}
	term.PushPage(page)
	return term, page
}

func TestCellsAreTwoColumnsWideAndBothColumnsAreClickable(t *testing.T) {
	glyphs := []string{"#", "界", "☺️", "|"}
	term, page := showGlyphRow(t, mapview.Camera{}, glyphs)
	for x, glyph := range glyphs {
		screenPosition := term.FindText(glyph)
		left, _ := page.camera.CellAt(screenPosition)
		right, isVisible := page.camera.CellAt(screenPosition.Add(image.Pt(1, 0)))
		if screenPosition.X != 3+2*x || left != tilemap.Pt(x, 0) || right != left || !isVisible {
			t.Errorf("%s is at %v, whose columns map to the cells %v and %v", glyph, screenPosition, left, right)
		}
	}
	if _, isVisible := page.camera.CellAt(image.Pt(2, 1)); isVisible {
		t.Error("a position left of the map has a visible cell")
	}
}

func TestZoomedGlyphsAreInsideTheirCells(t *testing.T) {
	glyphs := []string{"a", "b", "c"}
	for _, camera := range []mapview.Camera{{Zoom: 2}, {Zoom: 3, Centered: true}, {Zoom: 2, Seamless: true}, {Zoom: 3, Seamless: true}} {
		term, page := showGlyphRow(t, camera, glyphs)
		for x, glyph := range glyphs {
			if position, _ := page.camera.CellAt(term.FindText(glyph)); position != tilemap.Pt(x, 0) {
				t.Errorf("with %+v, %s is in cell %v, expected column %d", camera, glyph, position, x)
			}
		}
	}
}
