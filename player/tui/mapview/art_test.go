package mapview_test

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"tilery/internal/must"
	"tilery/internal/tui"
	"tilery/internal/tui/graphics"
	"tilery/internal/tui/tuitest"
	"tilery/player/tui/mapview"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

// newSprite returns a sprite of 16 pixels with a frame in each of colors.
func newSprite(colors ...tilemap.Color) *tilemap.Sprite {
	sprite := &tilemap.Sprite{Palette: tilemap.Palette{}}
	for index, frameColor := range colors {
		symbol := rune('a' + index)
		sprite.Palette[symbol] = frameColor
		sprite.Frames = append(sprite.Frames, tilemap.Frame{Rows: slices.Repeat([]string{strings.Repeat(string(symbol), 16)}, 16)})
	}
	return sprite
}

// showArtMap shows an empty map of 100 by 100 cells, with a tile of sprite at position.
func showArtMap(t *testing.T, term *tuitest.Terminal, camera *mapview.Camera, sprite *tilemap.Sprite, position tilemap.Point) {
	tileset := must.Get(tilemap.NewTileset([]tilemap.Tile{{Name: "marker", Sprite: sprite}}, nil))(t)
	m := must.Get(tilemap.New(tilemap.Pt(100, 100), tileset))(t)
	ids := make([]tilemap.ID, 100*100)
	ids[100*position.Y+position.X] = 1
	m.Layer(tilemap.Floor).LoadTiles(ids)
	renderer := mapview.NewArtRenderer(term.Screen)
	camera.ArtSize = tileset.CellSize()
	var grid render.Grid
	term.PushRecorder(func(canvas tui.Canvas) {
		camera.FitToCanvas(canvas.Inset(3, 1), m.Size())
		grid.Load(render.NewScene(m), camera.Window())
		camera.Draw(renderer, &grid)
	})
}

func newMouseAtPixel(pixel image.Point) tui.Mouse {
	cellPixels := image.Pt(tuitest.CellPixelWidth, tuitest.CellPixelHeight)
	position := tui.FindGridCell(pixel, cellPixels)
	return tui.Mouse{Position: position, PixelOffset: pixel.Sub(tui.MultiplyPoints(position, cellPixels)), HasPixelOffset: true}
}

func TestCellsAreSquareAndHitExactlyAtEveryScale(t *testing.T) {
	term := tuitest.NewWithGraphics(t, 60, 24, graphics.Kitty)
	camera, position := &mapview.Camera{}, tilemap.Pt(99, 99)
	showArtMap(t, term, camera, newSprite("#ff0000"), position)
	for _, scale := range mapview.ListScales(term.Screen, camera.ArtSize) {
		camera.Scale = scale
		term.PressKeys("x")
		camera.ScrollToCell(position, 0)
		term.PressKeys("x")
		bounds := term.FindColor(color.NRGBA{R: 255, A: 255})
		if side := int(16 * scale); bounds.Size() != image.Pt(side, side) {
			t.Fatalf("at %v the last cell has the pixels %v", scale, bounds)
		}
		for pixel, expected := range map[image.Point]tilemap.Point{
			bounds.Min:                     position,
			bounds.Max.Sub(image.Pt(1, 1)): position,
			bounds.Min.Sub(image.Pt(1, 1)): position.Sub(tilemap.Pt(1, 1)),
			bounds.Max:                     position.Add(tilemap.Pt(1, 1)),
		} {
			actual, isVisible := camera.LocateMouse(newMouseAtPixel(pixel))
			if actual != expected || isVisible != expected.In(camera.Window()) {
				t.Errorf("at %v the pixel %v is in cell %v (visible: %t), expected %v", scale, pixel, actual, isVisible, expected)
			}
		}
		for screenPosition := range tilemap.IteratePoints(camera.Canvas().Bounds()) {
			if cell, _ := camera.CellAt(screenPosition); !screenPosition.In(camera.CellBounds(cell)) {
				t.Fatalf("at %v the character %v is in cell %v, whose bounds are %v", scale, screenPosition, cell, camera.CellBounds(cell))
			}
		}
	}
}

func TestTimerRunsOnlyWhileAnAnimationIsVisible(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		term, camera := tuitest.New(t, 80, 24), &mapview.Camera{Scale: 1}
		showArtMap(t, term, camera, newSprite("#ff0000", "#0000ff"), tilemap.Pt(0, 0))
		startTime := time.Now()
		for frame, expected := range []int32{0xff0000, 0x0000ff, 0xff0000} {
			_, background, _ := term.StyleAt(image.Pt(3, 1)).Decompose()
			if elapsed := time.Since(startTime); background.Hex() != expected || elapsed != time.Duration(frame)*tilemap.DefaultFrameDuration {
				t.Fatalf("frame %d is %06x after %v", frame, background.Hex(), elapsed)
			}
			term.RunPostedTask(time.Hour)
		}
		camera.ScrollBy(tilemap.Pt(1, 0))
		term.PressKeys("x")
		if term.RunPostedTask(time.Hour) {
			t.Error("a timer ran after the animation had left the window")
		}
	})
}

func TestSwatchesDrawOnlyVisibleTiles(t *testing.T) {
	term := tuitest.NewWithGraphics(t, 40, 12, graphics.Sixel)
	tile := &tilemap.Tile{Name: "red", Sprite: newSprite("#ff0000")}
	tileset := must.Get(tilemap.NewTileset([]tilemap.Tile{*tile}, nil))(t)
	renderer := mapview.NewArtRenderer(term.Screen)
	camera := mapview.Camera{Scale: 2, ArtSize: tileset.CellSize(), Origin: tilemap.Pt(50, 50)}
	green := color.RGBA{G: 255, A: 255}
	term.PushRecorder(func(canvas tui.Canvas) {
		camera.FitToCanvas(canvas, tilemap.Pt(100, 100))
		camera.DrawSwatches(renderer, tileset, func(position tilemap.Point) mapview.Swatch {
			if !position.In(camera.Window()) {
				t.Errorf("%v is not visible", position)
			}
			return map[tilemap.Point]mapview.Swatch{{X: 51, Y: 52}: {Tile: tile}, {X: 53, Y: 50}: {Outline: green}}[position]
		})
	})
	tileBounds, outlineBounds := term.FindColor(color.NRGBA{R: 255, A: 255}), term.FindColor(color.NRGBA(green))
	if tileBounds != image.Rect(32, 64, 64, 96) || outlineBounds != image.Rect(96, 0, 128, 32) {
		t.Errorf("the tile is at %v, and the outline at %v", tileBounds, outlineBounds)
	}
}

func TestIconIsArtOnlyWithGraphics(t *testing.T) {
	tile := &tilemap.Tile{Name: "red", Glyph: "R", Sprite: newSprite("#ff0000")}
	tileset := must.Get(tilemap.NewTileset([]tilemap.Tile{*tile}, nil))(t)
	for protocol, expected := range map[graphics.Protocol]image.Rectangle{graphics.Kitty: image.Rect(1, 1, 17, 17), graphics.Text: {}} {
		term := tuitest.NewWithGraphics(t, 20, 5, protocol)
		renderer := mapview.NewArtRenderer(term.Screen)
		term.PushRecorder(func(canvas tui.Canvas) { renderer.DrawIcon(canvas.SubCanvas(0, 0, 2, 1), tileset, tile) })
		bounds := term.FindColor(color.NRGBA{R: 255, A: 255})
		if bounds != expected || strings.Contains(term.Text(), "R") != expected.Empty() {
			t.Errorf("with %s the icon is at %v, and the text is %q", protocol, bounds, term.Text())
		}
	}
}
