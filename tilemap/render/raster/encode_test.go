package raster_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"slices"
	"testing"
	"time"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/render"
	"tilery/tilemap/render/raster"
)

func TestPNGHasThePixelsOfOnePicture(t *testing.T) {
	// Several strips and blocks; and rows that are wider than a block.
	for _, size := range []tilemap.Point{{X: 200, Y: 190}, {X: 20_000, Y: 2}} {
		m := newArtMap(t, size)
		for position := range tilemap.IteratePoints(m.Bounds()) {
			tileName := []string{"red", "tree", "glass", "blue", "wide"}[(position.X*position.X+position.Y*3)%5]
			setTile(t, m, tilemap.Doodad, position, tileName)
		}
		rasterizer := raster.NewRasterizer(image.Pt(6, 8))
		rasterizer.Background = color.RGBA{}
		var output bytes.Buffer
		must.Do(t, rasterizer.WritePNG(&output, render.NewScene(m), raster.MeasureMap(m, rasterizer.CellSize())))
		actual := must.Get(png.Decode(&output))(t).(*image.NRGBA)
		expected := drawPicture(composeWindow(rasterizer, m, m.Bounds()))
		if actual.Rect != expected.Rect || !bytes.Equal(actual.Pix, expected.Pix) {
			t.Errorf("the PNG of %v cells differs from their picture", size)
		}
	}
}

func TestEncodersReportWriteErrors(t *testing.T) {
	reader, writer := io.Pipe()
	must.Do(t, reader.Close())
	m := newArtMap(t, tilemap.Pt(2, 2))
	err := newSquareRasterizer(2).WritePNG(writer, render.NewScene(m), image.Rect(0, 0, 4, 4))
	if !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("WritePNG returned %v, expected the writer's error", err)
	}
	if err := raster.NewGIFEncoder(writer, image.Pt(4, 4)).Close(); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("Close returned %v, expected the writer's error", err)
	}
}

// roundTripGIF encodes frames of 100 ms each, and returns what a viewer shows, and the delays.
func roundTripGIF(t *testing.T, frames ...*image.NRGBA) (shown []*image.NRGBA, delays []int) {
	t.Helper()
	var output bytes.Buffer
	encoder := raster.NewGIFEncoder(&output, frames[0].Rect.Size())
	for _, frame := range frames {
		must.Do(t, encoder.AddFrame(frame, 100*time.Millisecond))
	}
	must.Do(t, encoder.Close())
	decoded := must.Get(gif.DecodeAll(&output))(t)
	canvas := image.NewNRGBA(frames[0].Rect)
	for _, frame := range decoded.Image {
		draw.Draw(canvas, frame.Rect, frame, frame.Rect.Min, draw.Over)
		shown = append(shown, &image.NRGBA{Pix: slices.Clone(canvas.Pix), Stride: canvas.Stride, Rect: canvas.Rect})
	}
	return shown, decoded.Delay
}

func TestGIFReproducesFramesAndMergesRepeats(t *testing.T) {
	rasterizer := newSquareRasterizer(16)
	var frames []*image.NRGBA
	for _, glyph := range []string{"a", "b", "b"} {
		frames = append(frames, drawRow(t, rasterizer, tilemap.Tile{Name: "static", Glyph: "#"}, tilemap.Tile{Name: "animated", Glyph: glyph, FG: "gold"}))
	}
	shown, delays := roundTripGIF(t, frames...)
	if expected := []int{10, 20}; !slices.Equal(delays, expected) {
		t.Fatalf("the delays are %v, expected %v", delays, expected)
	}
	for i, frame := range shown {
		if !bytes.Equal(frame.Pix, frames[i].Pix) {
			t.Errorf("frame %d differs from its source", i)
		}
	}
}

func TestGIFPaletteKeepsARareColor(t *testing.T) {
	source := image.NewNRGBA(image.Rect(0, 0, 128, 128))
	for pixel := range tilemap.IteratePoints(source.Rect) {
		source.SetNRGBA(pixel.X, pixel.Y, color.NRGBA{G: uint8(pixel.X / 2), B: uint8(pixel.Y / 2), A: 255})
	}
	source.SetNRGBA(5, 5, color.NRGBA{R: 255, A: 255})
	shown, _ := roundTripGIF(t, source)
	for i, actual := range shown[0].Pix {
		if difference := int(actual) - int(source.Pix[i]); max(difference, -difference) > 4 {
			t.Fatalf("byte %d is %d, expected about %d", i, actual, source.Pix[i])
		}
	}
}
