package raster_test

import (
	"image"
	"image/color"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/render"
	"tilery/tilemap/render/raster"
)

func TestShiftedTileIsDrawnBetweenCells(t *testing.T) {
	tileset := must.Get(tilemap.NewTileset([]tilemap.Tile{{Name: "block", Glyph: " ", BG: "#ff0000", Layer: tilemap.Mob}}, nil))(t)
	m := must.Get(tilemap.New(tilemap.Pt(2, 1), tileset))(t)
	m.Mobs().FillRegion(tilemap.SelectRegion(image.Rect(1, 0, 2, 1), tilemap.AllCells), 1)
	var grid render.Grid
	grid.Load(render.NewScene(m), m.Bounds())
	grid.ShiftTile(m.Mobs(), tilemap.Pt(1, 0), render.Shift{Toward: tilemap.Pt(0, 0), Fraction: 0.25})

	var picture raster.Picture
	raster.NewRasterizer(image.Pt(16, 16)).Compose(&picture, &grid)
	target := image.NewNRGBA(picture.Bounds())
	picture.Draw(target, image.Point{})
	for x := range 32 {
		isRed := target.NRGBAAt(x, 8) == color.NRGBA{R: 255, A: 255}
		if expected := x >= 12 && x < 28; isRed != expected {
			t.Errorf("column %d is red: got %v, expected %v", x, isRed, expected)
		}
	}
}
