package tui_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"path/filepath"
	"testing"

	"tilery/internal/must"
	"tilery/internal/tui"
	"tilery/internal/tui/graphics"
	"tilery/internal/tui/tuitest"
	playertui "tilery/player/tui"
)

// fittedCellSide is the size in pixels at which the map of openArtMap opens.
const fittedCellSide = 112

func getRed() color.NRGBA  { return color.NRGBA{R: 255, A: 255} }
func getBlue() color.NRGBA { return color.NRGBA{B: 255, A: 255} }

// writeSheet writes a sheet of two 16-pixel cells: grey, and playerColor.
func (f *fixture) writeSheet(playerColor color.NRGBA) {
	sheet := image.NewNRGBA(image.Rect(0, 0, 32, 16))
	draw.Draw(sheet, sheet.Rect, image.NewUniform(color.Gray{Y: 80}), image.Point{}, draw.Src)
	draw.Draw(sheet, image.Rect(16, 0, 32, 16), image.NewUniform(playerColor), image.Point{}, draw.Src)
	var encoded bytes.Buffer
	must.Do(f.t, png.Encode(&encoded, sheet))
	f.writeFile("sheet.png", encoded.String())
}

// openArtMap opens a walkable map of 6 by 3 cells, on which a red player is at 1,1.
func (f *fixture) openArtMap(protocol graphics.Protocol) *tuitest.Terminal {
	f.writeSheet(getRed())
	f.writeFile("art.lua", `local rules = { on_move = require("walk").on_move }
function rules.on_start()
  map.fill("floor", "!@floor", "art_0")
  map.set("mob", 1, 1, "player")
end
return rules`)
	f.writeFile("art_tiles.yaml", `sheets: {art: {image: sheet.png, tile_size: [16, 16]}}
tiles: {player: {glyph: "@", layer: mob, sprite: art_1}}`)
	f.writeFile("art.yaml", "size: [6, 3]\nrules: art.lua\ntileset: art_tiles.yaml\n")
	return f.openLevelWithGraphics(filepath.Join(f.packDirectory, "art.yaml"), protocol, 80, 24)
}

func (f *fixture) openLevelWithGraphics(level string, protocol graphics.Protocol, width, height int) *tuitest.Terminal {
	term := tuitest.NewWithGraphics(f.t, width, height, protocol)
	must.Do(f.t, playertui.Open(term.Screen, level, f.options))
	term.Redraw()
	return term
}

func runWithEachProtocol(t *testing.T, test func(*testing.T, *fixture, *tuitest.Terminal)) {
	for _, protocol := range []graphics.Protocol{graphics.Kitty, graphics.Sixel} {
		t.Run(string(protocol), func(t *testing.T) {
			f := newFixture(t)
			test(t, f, f.openArtMap(protocol))
		})
	}
}

func assertPlayerBounds(t *testing.T, term *tuitest.Terminal, expected image.Rectangle) {
	t.Helper()
	if actual := term.FindColor(getRed()); actual != expected {
		t.Fatalf("the player is at %v, expected %v", actual, expected)
	}
}

// waitForPlayerBounds waits until the player has glided to expected.
func waitForPlayerBounds(term *tuitest.Terminal, expected image.Rectangle) {
	term.WaitUntil("the player at "+expected.String(), func() bool { return term.FindColor(getRed()) == expected })
}

func TestSmallBoardIsEnlargedAndZoomsInWholeMultiples(t *testing.T) {
	runWithEachProtocol(t, func(t *testing.T, _ *fixture, term *tuitest.Terminal) {
		for _, step := range []struct {
			keys         string
			expectedSide int
		}{{"", fittedCellSide}, {"+", 128}, {"- - - - - -", 32}, {"z", 48}, {"z z", 16}, {"v", 0}, {"v", 16}} {
			term.PressKeys(step.keys)
			if size := term.FindColor(getRed()).Size(); size != image.Pt(step.expectedSide, step.expectedSide) {
				t.Fatalf("after %q the player has %v pixels, expected a side of %d", step.keys, size, step.expectedSide)
			}
		}
	})
}

func TestPlayerMovesWithoutTraceAndStaysBelowDialogs(t *testing.T) {
	runWithEachProtocol(t, func(t *testing.T, _ *fixture, term *tuitest.Terminal) {
		expected := term.FindColor(getRed()).Add(image.Pt(fittedCellSide, 0))
		term.PressKeys("right")
		waitForPlayerBounds(term, expected)
		term.PressKeys("?")
		assertPlayerBounds(t, term, image.Rectangle{})
		term.PressKeys("esc")
		assertPlayerBounds(t, term, expected)
	})
}

func TestClickOnEdgePixelSelectsItsCell(t *testing.T) {
	runWithEachProtocol(t, func(_ *testing.T, _ *fixture, term *tuitest.Terminal) {
		start := term.FindColor(getRed())
		term.DragPixels(start.Max.Sub(image.Pt(1, 1)))
		term.AssertVisible("0 moves")
		term.DragPixels(start.Max.Sub(image.Pt(0, 1)))
		term.WaitForText("1 move ")
		waitForPlayerBounds(term, start.Add(image.Pt(fittedCellSide, 0)))
	})
}

func TestChangedImageIsReloaded(t *testing.T) {
	runWithEachProtocol(t, func(_ *testing.T, f *fixture, term *tuitest.Terminal) {
		expected := term.FindColor(getRed())
		f.writeFile("sheet.png", "half written")
		term.WaitUntil("the glyph in place of the art", func() bool { return term.FindColor(getRed()).Empty() })
		f.writeSheet(getBlue())
		term.WaitUntil("the new art", func() bool { return term.FindColor(getBlue()) == expected })
	})
}

func TestTerminalWithoutGraphicsShowsHalfBlocksOnRequest(t *testing.T) {
	term := newFixture(t).openArtMap(graphics.Text)
	countRedCells := func() (count int) {
		for index := range 80 * 24 {
			if _, background, _ := term.StyleAt(image.Pt(index%80, index/80)).Decompose(); background.Hex() == 0xff0000 {
				count++
			}
		}
		return count
	}
	for _, step := range []struct {
		keys          string
		expectedCount int
	}{{"", 0}, {"+", 8 * 4}, {"+", 16 * 8}, {"- -", 0}, {"v", 8 * 4}, {"v", 0}} {
		term.PressKeys(step.keys)
		if count := countRedCells(); count != step.expectedCount {
			t.Fatalf("after %q the player has %d characters, expected %d:\n%s", step.keys, count, step.expectedCount, term.Text())
		}
	}
	term.AssertVisible("@")
}

func TestMapWithoutArtKeepsItsGlyphs(t *testing.T) {
	f := newFixture(t)
	f.writeFile("plain_tiles.yaml", `tiles: {player: {glyph: "@", layer: mob}}`)
	f.writeFile("plain.yaml", "size: [1, 1]\ntileset: plain_tiles.yaml\nlayers: {mob: {legend: {\"@\": player}, rows: \"@\"}}\n")
	term := f.openLevelWithGraphics(filepath.Join(f.packDirectory, "plain.yaml"), graphics.Kitty, 80, 24)
	term.PressKeys("v")
	term.AssertVisible("@", "no art")
}

func TestReplayKeepsItsSpeedKeysAndZoomsWithBrackets(t *testing.T) {
	term := newFixture(t).openArtMap(graphics.Kitty)
	term.PressKeys("right w space - [")
	if side := term.FindColor(getRed()).Dx(); side != 96 {
		t.Errorf("the player is %d pixels wide, expected 96", side)
	}
	term.DispatchEvent(tui.Mouse{Action: tui.MouseWheel, Scroll: image.Pt(0, -1), Ctrl: true})
	if side := term.FindColor(getRed()).Dx(); side != fittedCellSide {
		t.Errorf("after Ctrl with the wheel the player is %d pixels wide, expected %d", side, fittedCellSide)
	}
}
