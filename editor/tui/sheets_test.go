package tui

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"tilery/editor/editortest"
	"tilery/internal/bench"
	"tilery/internal/must"
	"tilery/internal/tui"
	"tilery/internal/tui/graphics"
	"tilery/internal/tui/tuitest"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

// sheetsMap has a sheet of 4×3 cells, one of 40×30, a single image and a sheet without its image.
const sheetsMap = `version: 1
size: [200, 200]
sheets:
  town: {image: town.png, tile_size: [16, 16]}
  wild: {image: wild.png, tile_size: [16, 16]}
  lost: {image: lost.png, tile_size: [16, 16]}
  logo: {image: town.png}
layers:
  floor:
    cells:
      - {at: [2, 1], tile: wild_990}
      - {at: [4, 3], tile: town_5}
`

// The blue channels of the sheets of sheetsMap.
const townVariant, wildVariant = 50, 150

func writeSheet(t testing.TB, name string, gridSize tilemap.Point, variant uint8) {
	t.Helper()
	must.Do(t, os.WriteFile(name, []byte(editortest.EncodeSheet(t, gridSize, variant)), 0o644))
}

// newSheetsFixture opens sheetsMap on an 80×24 terminal with protocol, which may be "text".
func newSheetsFixture(t *testing.T, protocol graphics.Protocol) *fixture {
	t.Chdir(t.TempDir())
	writeSheet(t, "town.png", tilemap.Pt(4, 3), townVariant)
	writeSheet(t, "wild.png", tilemap.Pt(40, 30), wildVariant)
	return openFixture(t, tuitest.NewWithGraphics(t, 80, 24, protocol), sheetsMap)
}

func runWithEachProtocol(t *testing.T, test func(*testing.T, *fixture)) {
	for _, protocol := range []graphics.Protocol{"kitty", "sixel"} {
		t.Run(string(protocol), func(t *testing.T) { test(t, newSheetsFixture(t, protocol)) })
	}
}

// findOnMap returns the bounds of the pixels of the map view that have the colour expected.
func (f *fixture) findOnMap(expected color.NRGBA) (bounds image.Rectangle) {
	screenshot := f.Screenshot()
	mapPixels := tui.ScaleRectangle(f.page.mapView.currentViewport().screenBounds, f.CellPixels())
	for pixel := range tilemap.IteratePoints(mapPixels) {
		if tuitest.MeasureColorDistance(screenshot.NRGBAAt(pixel.X, pixel.Y), expected) <= 1 {
			bounds = bounds.Union(tilemap.RectOf(pixel, pixel))
		}
	}
	return bounds
}

func (f *fixture) assertTileAt(x, y int, expected string) {
	f.t.Helper()
	if tile := f.editor.Document().Layer().Tile(tilemap.Pt(x, y)); tile == nil || tile.Name != expected {
		f.t.Fatalf("the tile at %d,%d is %+v, expected %s\n%s", x, y, tile, expected, f.Text())
	}
}

func getCentre(bounds image.Rectangle) image.Point { return bounds.Min.Add(bounds.Max).Div(2) }

func TestArtIsZoomedInWholeMultiples(t *testing.T) {
	runWithEachProtocol(t, func(t *testing.T, f *fixture) {
		f.TypeText(":goto 3,3\n")
		for _, step := range []struct {
			keys         string
			expectedSide int
		}{{"v", 32}, {"Z", 48}, {"z z", 16}, {"z z", 4}, {"z", 0}, {"Z", 4}, {"V g", 0}, {"V g Z Z", 16}} {
			f.PressKeys(step.keys)
			size := f.findOnMap(editortest.GetSheetColor(5, townVariant)).Size()
			if size != image.Pt(step.expectedSide, step.expectedSide) {
				t.Fatalf("after %s the cell has %v pixels, expected a side of %d", step.keys, size, step.expectedSide)
			}
		}
	})
}

func TestMarksAndDialogsAreAboveTheArt(t *testing.T) {
	runWithEachProtocol(t, func(t *testing.T, f *fixture) {
		tileColor := editortest.GetSheetColor(5, townVariant)
		cellBounds := f.findOnMap(tileColor)
		f.TypeText("v:goto 4,3\n")
		if cursorBounds := f.findOnMap(color.NRGBA(render.RGB(cursorColor))); cursorBounds != cellBounds {
			t.Fatalf("the cursor is at %v, expected %v", cursorBounds, cellBounds)
		}
		for name, keys := range map[string][2]string{
			"selection":   {"space space", "esc"},
			"preview":     {"e", "v"},
			"passability": {"0 b space v", "u 1 v"},
			"dialog":      {"?", "esc"},
		} {
			f.PressKeys(keys[0])
			if !f.findOnMap(tileColor).Empty() {
				t.Errorf("the %s does not change the cell", name)
			}
			f.PressKeys(keys[1])
			if f.findOnMap(tileColor).Empty() {
				t.Fatalf("the art is missing after the %s", name)
			}
		}
	})
}

func TestDragInTheSidePanelMakesAStamp(t *testing.T) {
	runWithEachProtocol(t, func(_ *testing.T, f *fixture) {
		mapCell := getCentre(f.findOnMap(editortest.GetSheetColor(5, townVariant)))
		f.DragPixels(getCentre(f.FindColor(editortest.GetSheetColor(2, townVariant))), getCentre(f.FindColor(editortest.GetSheetColor(7, townVariant))))
		f.DragPixels(mapCell)
		f.assertTileAt(3, 2, "town_2")
		f.assertTileAt(4, 3, "town_7")
	})
}

func TestChangedImageIsReloaded(t *testing.T) {
	const newVariant = 222
	f := newSheetsFixture(t, "kitty")
	writeSheet(t, "town.png", tilemap.Pt(4, 5), newVariant)
	f.WaitUntil("the new image", func() bool { return !f.findOnMap(editortest.GetSheetColor(5, newVariant)).Empty() })
	f.PressKeys("J")
	f.AssertVisible("4×5")
}

func TestZoomingInShowsHalfBlocksWithoutGraphics(t *testing.T) {
	f := newSheetsFixture(t, "text")
	f.PressKeys("Z Z")
	f.AssertVisible("1/2x")
	f.DragMouse(tui.LeftButton, f.getScreenPosition(0, 0).Add(image.Pt(17, 5)))
	f.assertTileAt(2, 1, "town_0")
	f.PressKeys("z z")
	f.AssertNotVisible("1/")
	f.DragMouse(tui.LeftButton, f.getScreenPosition(9, 7))
	f.assertTileAt(9, 7, "town_0")
}

func TestSheetPickerHandlesKeysThatArriveBeforeItsFirstFrame(t *testing.T) {
	f := newSheetsFixture(t, "text")
	for _, key := range []tui.Key{"J", "down", "tab", "end", "down", "enter", "space"} {
		f.DispatchEvent(key)
	}
	f.assertTileAt(0, 0, "wild_79")
}

func TestSheetPickerByKeys(t *testing.T) {
	f := newSheetsFixture(t, "text")
	f.PressKeys("J tab pgdn pgdn end")
	f.AssertVisible("wild_1199", "39,29  40×30")
	f.PressKeys("tab")
	f.AssertVisible("lost.png")
	f.PressKeys("enter right tab")
	f.AssertVisible("logo_0")
	f.TypeText("swild\n")
	f.AssertVisible("wild_1199")
	f.TypeText("g5000\n")
	f.AssertVisible("no sheet has a cell 5000")
	f.PressKeys("esc")
	f.TypeText("g41\nvjl")
	f.AssertVisible("2×2 selected")
	f.PressKeys("enter right down space esc")
	f.assertTileAt(0, 0, "wild_41")
	f.assertTileAt(1, 1, "wild_82")

	f.PressKeys("right i space J")
	f.AssertVisible("wild_990", "30,24")
}

func TestSheetPickerByMouse(t *testing.T) {
	f := newSheetsFixture(t, "text")
	f.ClickText("open")
	f.ClickText("wild")
	firstCell := image.Pt(1, 1)
	f.ScrollWheel(firstCell, true)
	f.DragMouse(tui.LeftButton, firstCell.Add(image.Pt(4, 1)))
	f.AssertVisible("Brush · floor · wild_162")
	f.PressKeys("J")
	f.DragMouse(tui.LeftButton, firstCell, firstCell.Add(image.Pt(2, 0)))
	f.PressKeys("right space")
	f.assertTileAt(0, 0, "wild_120")
	f.assertTileAt(1, 0, "wild_121")
}

func TestTileMenuFindsSheetCells(t *testing.T) {
	f := newSheetsFixture(t, "text")
	f.TypeText("twild_77\n ")
	f.assertTileAt(0, 0, "wild_77")
}

func TestRandomInputOnSheets(t *testing.T) {
	const keyNames = "J J J v v enter space esc tab z Z Z ctrl+g up down left right pgdn end X R Y P i b f y p u 0 1 2 ] [ m g s"
	for seed, protocol := range []graphics.Protocol{"text", "kitty"} {
		f := newSheetsFixture(t, protocol)
		f.Emulator.StopDecoding()
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		for range 400 {
			if f.page.isClosed {
				break
			}
			f.SendRandomInput(random, keyNames)
		}
		encoded := f.EncodeMap()
		must.Get(f.editor.Document().File.Pack.DecodeMap("a.yaml", []byte(encoded)))(t)
		if !strings.Contains(encoded, "image: wild.png") {
			t.Fatalf("the sheet is lost:\n%s", encoded)
		}
	}
}

// newLargeSheetFixture opens a map of side × side cells on a 120×40 terminal. The map is covered
// with 61 different cells of a sheet of 10,000.
func newLargeSheetFixture(b *testing.B, protocol graphics.Protocol, side int) *fixture {
	const symbols = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ012345678"
	b.Chdir(b.TempDir())
	writeSheet(b, "town.png", tilemap.Pt(100, 100), townVariant)
	var text strings.Builder
	fmt.Fprintf(&text, "size: [%d, %[1]d]\nsheets:\n  town: {image: town.png, tile_size: [16, 16]}\nlayers:\n  floor:\n    legend:\n", side)
	for index, symbol := range symbols {
		fmt.Fprintf(&text, "      %q: town_%d\n", string(symbol), 7*index+1)
	}
	text.WriteString("    rows: |\n")
	repeatedSymbols := strings.Repeat(symbols, side/len(symbols)+2)
	for y := range side {
		text.WriteString("      " + repeatedSymbols[y*y%len(symbols):][:side] + "\n")
	}
	terminal := tuitest.NewWithGraphics(b, 120, 40, protocol)
	terminal.Emulator.StopDecoding()
	return openFixture(b, terminal, text.String())
}

// BenchmarkArtKeyToFrame times a key until its frame has been written to the terminal. It reports
// the ratios of art to glyphs on 64×64 cells, and of 4096×4096 to 64×64 cells in art.
func BenchmarkArtKeyToFrame(b *testing.B) {
	textFixture := newLargeSheetFixture(b, "text", 64)
	for _, protocol := range []graphics.Protocol{"kitty", "sixel"} {
		fixtures := []*fixture{textFixture, newLargeSheetFixture(b, protocol, 64), newLargeSheetFixture(b, protocol, 4096)}
		for _, edit := range append(listLocalEdits(), keySequence{"scroll", "end home"}) {
			b.Run(string(protocol)+"/"+edit.name, func(b *testing.B) {
				medians := measureKeyMedians(b, fixtures, edit.keys)
				b.ReportMetric(medians[1], "µs/key")
				b.ReportMetric(medians[1]/medians[0], "art/text")
				b.ReportMetric(medians[2]/medians[1], "4096/64")
			})
		}
	}
}

// BenchmarkSheetPicker times the picker on a sheet of 10,000 tiles: its first frame with nothing
// cached but the decoded image, and the slowest page of a pass through tiles that were never drawn.
func BenchmarkSheetPicker(b *testing.B) {
	for _, protocol := range []graphics.Protocol{"text", "kitty", "sixel"} {
		b.Run(string(protocol), func(b *testing.B) {
			var openTimes, scrollTimes []float64
			for b.Loop() {
				f := newLargeSheetFixture(b, protocol, 64)
				measureKey := func(key string) float64 { return bench.MeasureDuration(func() { f.PressKeys(key) }).Seconds() * 1e3 }
				openTimes = append(openTimes, measureKey("J"))
				scrollTimes = append(scrollTimes, max(measureKey("pgdn"), measureKey("pgdn"), measureKey("end"), measureKey("pgup")))
			}
			b.ReportMetric(findMedian(openTimes), "ms/open")
			b.ReportMetric(findMedian(scrollTimes), "ms/page")
		})
	}
}

func findMedian(samples []float64) float64 {
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}
