package raster_test

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"testing"

	"tilery/tilemap"
	"tilery/tilemap/render"
	"tilery/tilemap/render/raster"
)

// newRowScene returns the scene and the bounds of a map that has tiles in one row.
func newRowScene(t *testing.T, tiles ...tilemap.Tile) (render.Scene, tilemap.Rect) {
	t.Helper()
	tileset, err := tilemap.NewTileset(tiles, nil)
	if err != nil {
		t.Fatal(err)
	}
	m, err := tilemap.New(tilemap.Pt(len(tiles), 1), tileset)
	if err != nil {
		t.Fatal(err)
	}
	for id := range tileset.All() {
		m.Layer(tilemap.Floor).SetTile(tilemap.Pt(int(id)-1, 0), id)
	}
	return render.NewScene(m), m.Bounds()
}

func newSquareRasterizer(side int) *raster.Rasterizer {
	return raster.NewRasterizer(image.Pt(side, side))
}

func drawRow(t *testing.T, rasterizer *raster.Rasterizer, tiles ...tilemap.Tile) *image.NRGBA {
	t.Helper()
	result, _ := rasterizer.DrawScene(newRowScene(t, tiles...))
	return result
}

func TestBlockElementsArePixelExact(t *testing.T) {
	result := drawRow(t, newSquareRasterizer(16), tilemap.Tile{Name: "a", Glyph: "▀▐", FG: "red", BG: "blue"})
	for pixel := range tilemap.IteratePoints(result.Rect) {
		expected := render.RGB(0x0000ff)
		if pixel.X < 8 && pixel.Y < 8 || pixel.X >= 12 {
			expected = render.RGB(0xff0000)
		}
		if actual := color.RGBA(result.NRGBAAt(pixel.X, pixel.Y)); actual != expected {
			t.Fatalf("pixel %v is %v, expected %v", pixel, actual, expected)
		}
	}
}

func TestMissingGlyphFallsBackToASCII(t *testing.T) {
	rasterizer := newSquareRasterizer(16)
	bomb := drawRow(t, rasterizer, tilemap.Tile{Name: "a", Glyph: "💣", ASCII: "*"})
	asterisk := drawRow(t, rasterizer, tilemap.Tile{Name: "a", Glyph: "*"})
	blank := drawRow(t, rasterizer, tilemap.Tile{Name: "a"})
	if !bytes.Equal(bomb.Pix, asterisk.Pix) || bytes.Equal(asterisk.Pix, blank.Pix) {
		t.Error("the missing glyph is not drawn as its ASCII substitute")
	}
	if missing := rasterizer.MissingGlyphs(); !slices.Equal(missing, []string{"💣"}) {
		t.Errorf("MissingGlyphs() = %q, expected only the bomb", missing)
	}
}

func TestTileWithoutBackgroundIsTransparent(t *testing.T) {
	result := newSquareRasterizer(16).DrawTile(&tilemap.Tile{Glyph: "█ ", FG: "red"})
	left, right := result.At(0, 0), result.At(15, 0)
	if left != color.NRGBA(render.RGB(0xff0000)) || right != (color.NRGBA{}) {
		t.Errorf("the corner pixels are %v and %v, expected red and transparent", left, right)
	}
}

func TestMarksAreDrawnInPixels(t *testing.T) {
	red, blue, green := render.RGB(0xff0000), render.RGB(0x0000ff), render.RGB(0x00ff00)
	scene, bounds := newRowScene(t, tilemap.Tile{Name: "a", BG: "red"}, tilemap.Tile{Name: "b", BG: "red"}, tilemap.Tile{Name: "c", BG: "blue"})
	var grid render.Grid
	grid.Load(scene, bounds)
	grid.AddMark(tilemap.Pt(1, 0), render.Mark{Kind: render.MarkCursor, Color: green})
	target := image.NewNRGBA(image.Rect(0, 0, 48, 16))
	var picture raster.Picture
	newSquareRasterizer(16).Compose(&picture, &grid)
	picture.Draw(target, image.Point{})
	for x, expected := range []color.RGBA{red, green, blue} {
		if actual := color.RGBA(target.NRGBAAt(16*x, 0)); actual != expected {
			t.Errorf("cell %d is %v, expected %v", x, actual, expected)
		}
	}

	grid.LoadSampled(scene, bounds, 2)
	grid.AddMark(tilemap.Pt(1, 0), render.Mark{Kind: render.MarkCursor, Color: green})
	overview := raster.DrawOverview(new(render.TextRenderer), &grid)
	if overview.Rect.Size() != image.Pt(2, 1) || overview.RGBAAt(0, 0) != green || overview.RGBAAt(1, 0) != blue {
		t.Errorf("the overview is %v, expected a green pixel and a blue one", overview.Pix)
	}
}
