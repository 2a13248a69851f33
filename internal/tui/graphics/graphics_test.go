package graphics_test

import (
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"os"
	"os/exec"
	"testing"

	"github.com/gdamore/tcell/v2"

	"tilery/internal/must"
	"tilery/internal/tui"
	"tilery/internal/tui/graphics"
	"tilery/internal/tui/tuitest"
)

// patternSource has a tile for each number: a pattern of four colours that depends on it.
type patternSource struct {
	tileSize  image.Point
	getNumber func(tile image.Point) int
}

func (s patternSource) TileKey(tile image.Point) uint64 { return uint64(s.getNumber(tile)) }

func (s patternSource) DrawTile(target *image.NRGBA, origin, tile image.Point) {
	number := s.getNumber(tile)
	visible := image.Rectangle{Max: s.tileSize}.Intersect(target.Rect.Sub(origin))
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		for x := visible.Min.X; x < visible.Max.X; x++ {
			shade := uint8((x/2 + y*y/3) % 4 * 80)
			target.SetNRGBA(origin.X+x, origin.Y+y, color.NRGBA{R: uint8(number * 37), G: shade, B: uint8(number >> 8), A: 255})
		}
	}
}

func newPatternImage(tiles image.Rectangle, tileSize image.Point, getNumber func(image.Point) int) tui.Image {
	return tui.Image{Tiles: tiles, TileSize: tileSize, Source: patternSource{tileSize, getNumber}}
}

func getCellPixels() image.Point { return image.Pt(tuitest.CellPixelWidth, tuitest.CellPixelHeight) }

func runWithEachProtocol(t *testing.T, width, height int, test func(*testing.T, *tuitest.Terminal)) {
	for _, protocol := range []graphics.Protocol{graphics.Kitty, graphics.Sixel} {
		t.Run(string(protocol), func(t *testing.T) { test(t, tuitest.NewWithGraphics(t, width, height, protocol)) })
	}
}

func assertPixels(t *testing.T, actual, expected *image.NRGBA, tolerance uint8) {
	t.Helper()
	for y := range expected.Rect.Dy() {
		for x := range expected.Rect.Dx() {
			if tuitest.MeasureColorDistance(actual.NRGBAAt(x, y), expected.NRGBAAt(x, y)) > tolerance {
				t.Fatalf("pixel %d,%d is %v, expected %v", x, y, actual.NRGBAAt(x, y), expected.NRGBAAt(x, y))
			}
		}
	}
}

// overlay is a rectangle of character cells with an image or, if that has no source, with text.
type overlay struct {
	cells  image.Rectangle
	img    tui.Image
	origin image.Point
	style  tui.Style
}

func (o overlay) drawOnCanvas(canvas tui.Canvas) {
	area := canvas.SubCanvas(o.cells.Min.X, o.cells.Min.Y, o.cells.Dx(), o.cells.Dy())
	if o.img.Source == nil {
		area.Fill(o.style)
		area.DrawText(0, 0, "界x", o.style)
		return
	}
	area.DrawImage(o.img, o.origin)
}

// drawReference draws what drawOnCanvas must display on target.
func (o overlay) drawReference(target *image.NRGBA) {
	clip := tui.ScaleRectangle(o.cells, getCellPixels())
	origin := clip.Min.Add(o.origin)
	if o.img.Source != nil {
		touchedCells := tui.FindGridCells(image.Rectangle{Max: o.img.Size()}.Add(origin), getCellPixels())
		clip = clip.Intersect(tui.ScaleRectangle(touchedCells, getCellPixels()))
	}
	draw.Draw(target, clip, image.Transparent, image.Point{}, draw.Src)
	clip.Max.Y = min(clip.Max.Y, target.Rect.Max.Y-tuitest.CellPixelHeight) // the last row has half blocks
	if o.img.Source != nil && !clip.Empty() {
		o.img.Draw(target.SubImage(clip).(*image.NRGBA), origin)
	}
}

func newRandomOverlay(random *rand.Rand) overlay {
	newPoint := func(limit int) image.Point { return image.Pt(random.IntN(limit), random.IntN(limit/2)) }
	corner := newPoint(24)
	result := overlay{cells: image.Rectangle{Min: corner, Max: corner.Add(newPoint(30)).Add(image.Pt(1, 1))}}
	if random.IntN(3) == 0 {
		result.style.BG = color.RGBA{R: uint8(random.IntN(2) * 99), A: 255}
		return result
	}
	// Tiles of 2 pixels are so many that they are grouped in blocks.
	tileSize := []image.Point{{2, 2}, {16, 16}, {33, 20}, {64, 64}}[random.IntN(4)]
	tiles := image.Rectangle{Max: tui.FindGridCell(newPoint(500), tileSize)}.Add(newPoint(8))
	result.img = newPatternImage(tiles, tileSize, func(tile image.Point) int { return (tile.X*tile.X + 3*tile.Y) % 7 })
	result.origin = newPoint(30).Sub(image.Pt(8, 8))
	return result
}

func TestScreenMatchesReferenceAfterRandomChanges(t *testing.T) {
	runWithEachProtocol(t, 36, 14, func(t *testing.T, term *tuitest.Terminal) {
		random := rand.New(rand.NewPCG(1, 2))
		overlays := make([]overlay, 4)
		term.PushRecorder(func(canvas tui.Canvas) {
			for _, current := range overlays {
				current.drawOnCanvas(canvas)
			}
		})
		for range 80 {
			changed := &overlays[random.IntN(len(overlays))]
			switch random.IntN(10) {
			case 0:
				term.Resize(30+random.IntN(10), 10+random.IntN(6))
			case 1, 2, 3:
				changed.img.Tiles = changed.img.Tiles.Add(image.Pt(random.IntN(3)-1, random.IntN(3)-1))
			default:
				*changed = newRandomOverlay(random)
			}
			term.InvalidateFrame()
			actual := term.Screenshot()
			expected := image.NewNRGBA(actual.Rect)
			for _, current := range overlays {
				current.drawReference(expected)
			}
			assertPixels(t, actual, expected, 1)
		}
	})
}

// showPattern shows tiles of 32 pixels, and returns their numbers, which the test may change.
func showPattern(term *tuitest.Terminal) map[image.Point]int {
	numbers := map[image.Point]int{}
	img := newPatternImage(image.Rect(0, 0, 40, 12), image.Pt(32, 32), func(tile image.Point) int { return numbers[tile] })
	term.PushRecorder(func(canvas tui.Canvas) { canvas.DrawImage(img, image.Point{}) })
	term.Redraw()
	return numbers
}

func measureFrameBytes(term *tuitest.Terminal) int {
	term.Emulator.TakeByteCount()
	term.InvalidateFrame()
	term.Redraw()
	return term.Emulator.TakeByteCount()
}

func TestOnlyChangedTilesAreSent(t *testing.T) {
	const maxEmptyFrameBytes, maxTileBytes = 40, 2000
	runWithEachProtocol(t, 160, 24, func(t *testing.T, term *tuitest.Terminal) {
		numbers := showPattern(term)
		if byteCount := measureFrameBytes(term); byteCount > maxEmptyFrameBytes {
			t.Errorf("an unchanged frame took %d bytes", byteCount)
		}
		numbers[image.Pt(35, 5)] = 1
		if byteCount := measureFrameBytes(term); byteCount > maxTileBytes {
			t.Errorf("one changed tile took %d bytes", byteCount)
		}
		if bounds := term.FindColor(color.NRGBA{R: 37, A: 255}); bounds.Empty() || !bounds.In(image.Rect(35*32, 5*32, 36*32, 6*32)) {
			t.Errorf("the changed tile is at %v", bounds)
		}
	})
}

func TestKittySendsEachDistinctTileOnce(t *testing.T) {
	term := tuitest.NewWithGraphics(t, 160, 24, graphics.Kitty)
	numbers := showPattern(term)
	numbers[image.Pt(1, 1)] = 1
	measureFrameBytes(term)
	numbers[image.Pt(2, 2)] = 1
	byteCount := measureFrameBytes(term)
	if imageCount, _ := term.Emulator.MeasureStoredImages(); imageCount != 2 || byteCount > 140 {
		t.Errorf("the terminal has %d images, expected 2, and a known tile took %d bytes", imageCount, byteCount)
	}
}

func TestKittyImageMemoryIsBounded(t *testing.T) {
	for _, tileSide := range []int{8, 300} {
		term := tuitest.NewWithGraphics(t, 80, 24, graphics.Kitty)
		tiles := image.Rect(0, 0, 600/tileSide, 1)
		term.PushRecorder(func(canvas tui.Canvas) {
			canvas.DrawImage(newPatternImage(tiles, image.Pt(tileSide, tileSide), func(tile image.Point) int { return tile.X }), image.Point{})
		})
		for range 55 {
			tiles = tiles.Add(image.Pt(tiles.Dx(), 0))
			measureFrameBytes(term)
			imageCount, byteCount := term.Emulator.MeasureStoredImages()
			if imageCount-tiles.Dx() > graphics.MaxIdleImageCount || byteCount-4*600*tileSide > graphics.MaxIdleImageBytes {
				t.Fatalf("the terminal holds %d images in %d bytes", imageCount, byteCount)
			}
		}
	}
}

func TestImageWithManyColorsIsApproximated(t *testing.T) {
	gradient := image.NewNRGBA(image.Rect(0, 0, 250, 200))
	random := rand.New(rand.NewPCG(3, 4))
	for y := range 200 {
		for x := range 250 {
			gradient.SetNRGBA(x, y, color.NRGBA{R: uint8(x), G: uint8(y), B: uint8(random.IntN(8)), A: 255})
		}
	}
	runWithEachProtocol(t, 40, 14, func(t *testing.T, term *tuitest.Terminal) {
		img := tui.NewImage(gradient, color.RGBA{A: 255})
		term.PushRecorder(func(canvas tui.Canvas) { canvas.DrawImage(img, image.Point{}) })
		assertPixels(t, term.Screenshot(), gradient, 16)
	})
}

func TestFontChangeRedrawsImages(t *testing.T) {
	runWithEachProtocol(t, 80, 24, func(t *testing.T, term *tuitest.Terminal) {
		showPattern(term)
		expected := term.Screenshot().SubImage(image.Rect(0, 0, 500, 300)).(*image.NRGBA)
		term.Emulator.Resize(image.Pt(80, 24), image.Pt(7, 15))
		assertPixels(t, term.Screenshot(), expected, 0)
		if cellPixels := term.CellPixels(); cellPixels != image.Pt(7, 15) {
			t.Errorf("a cell has %v pixels", cellPixels)
		}
	})
}

func assertTerminalIsClean(t *testing.T, emulator *tuitest.Emulator) {
	t.Helper()
	pixels := emulator.CapturePixels()
	assertPixels(t, pixels, image.NewNRGBA(pixels.Rect), 0)
	if imageCount, _ := emulator.MeasureStoredImages(); imageCount > 0 {
		t.Errorf("the terminal still holds %d images", imageCount)
	}
	for _, mode := range []int{1006, 1016, 2026, 8452} {
		if emulator.IsModeSet(mode) {
			t.Errorf("mode %d is still set", mode)
		}
	}
}

func TestNothingIsLeftAtExit(t *testing.T) {
	runWithEachProtocol(t, 80, 24, func(t *testing.T, term *tuitest.Terminal) {
		showPattern(term)
		term.Close()
		assertTerminalIsClean(t, term.Emulator)
	})
}

func TestImagesReturnAfterAnotherProgram(t *testing.T) {
	runWithEachProtocol(t, 80, 24, func(t *testing.T, term *tuitest.Terminal) {
		showPattern(term)
		expected := term.Screenshot()
		must.Do(t, term.RunProgram(exec.CommandContext(t.Context(), os.Args[0], "-test.list=^$")))
		pixels := term.Emulator.CapturePixels()
		assertPixels(t, pixels, image.NewNRGBA(pixels.Rect), 0)
		if imageCount, _ := term.Emulator.MeasureStoredImages(); imageCount > 0 || term.Emulator.IsModeSet(1016) {
			t.Errorf("the program ran with %d images, or with mouse reports in pixels", imageCount)
		}
		assertPixels(t, term.Screenshot(), expected, 0)
		if !term.Emulator.IsModeSet(1016) {
			t.Error("mouse reports in pixels were not enabled again")
		}
	})
}

func TestMouseReportsPixelsOverImages(t *testing.T) {
	runWithEachProtocol(t, 80, 24, func(t *testing.T, term *tuitest.Terminal) {
		var area tui.Canvas
		img := newPatternImage(image.Rect(0, 0, 2, 2), image.Pt(32, 32), func(image.Point) int { return 0 })
		recorder := term.PushRecorder(func(canvas tui.Canvas) {
			area = canvas
			canvas.DrawImage(img, image.Point{})
		})
		term.Redraw()
		// The fourth position is in the same character cell as the third, which has no image.
		term.DragPixels(image.Pt(31, 20), image.Pt(32, 20), image.Pt(300, 300), image.Pt(301, 300))
		expected := []image.Point{{31, 20}, {32, 20}, {300, 300}, {301, 300}}
		if len(recorder.Events) != len(expected) {
			t.Fatalf("expected a press, two drags and a release, got %v", recorder.Events)
		}
		for index, event := range recorder.Events {
			if pixel := area.LocatePixel(event.(tui.Mouse)); pixel != expected[index] {
				t.Errorf("event %d is at %v, expected %v", index, pixel, expected[index])
			}
		}
	})
}

func TestSixelImagesArePaintedAgainWhenTheWindowGetsFocus(t *testing.T) {
	term := tuitest.NewWithGraphics(t, 80, 24, graphics.Sixel)
	showPattern(term)
	expected := term.Screenshot()
	must.Get(term.Emulator.Write([]byte("\x1b[2J")))(t) // as when xterm's window is covered
	term.SendRawEvent(tcell.NewEventFocus(true))
	assertPixels(t, term.Screenshot(), expected, 0)
}

// BenchmarkOneChangedTile reports the whole output of a frame in which one tile of 32 pixels
// changes, to one that has been shown before and to a new one.
func BenchmarkOneChangedTile(b *testing.B) {
	for _, protocol := range []graphics.Protocol{graphics.Kitty, graphics.Sixel} {
		for name, distinctTileCount := range map[string]int{"known": 2, "new": 1 << 30} {
			b.Run(string(protocol)+"/"+name, func(b *testing.B) {
				term := tuitest.NewWithGraphics(b, 120, 36, protocol)
				numbers := showPattern(term)
				term.Emulator.StopDecoding()
				frameCount, byteCount := 0, 0
				for b.Loop() {
					frameCount++
					numbers[image.Pt(5, 5)] = frameCount % distinctTileCount
					byteCount += measureFrameBytes(term)
				}
				b.ReportMetric(float64(byteCount)/float64(frameCount), "bytes/frame")
			})
		}
	}
}
