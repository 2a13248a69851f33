package tui

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"tilery/editor"
	"tilery/internal/must"
	"tilery/internal/tui"
	"tilery/internal/tui/tuitest"
)

const gemFrame = "r.../..../...b"

func openGemSprite(t *testing.T) *fixture {
	t.Helper()
	f := newPixelFixture(t, "a.yaml", gemMap)
	f.typeCommands("sprite gem")
	return f
}

func TestPixelEditorKeysEditFrames(t *testing.T) {
	for _, test := range []struct{ name, keys, expected string }{
		{"brush", "right space", "rr../..../...b"},
		{"next colour", "] down space", "r.../b.../...b"},
		{"eraser", "e space", "..../..../...b"},
		{"pen", "down d right right", "r.../rrr./...b"},
		{"line", "L space right right down down space", "r.../.r../..rb"},
		{"Enter finishes a line", "L space end enter", "rrrr/..../...b"},
		{"rectangle", "r space end down down space", "rrrr/r..r/rrrr"},
		{"fill", "] right f space", "rbbb/bbbb/bbbb"},
		{"mirror", "| down space", "r.../r..r/...b"},
		{"pick", "end down down i space up space", "r.../...b/...b"},
		{"copy and paste", "y p right space down space", "rr../.r../...b"},
		{"move", "v space right space m down space", "..../r.../...b"},
		{"flip the frame", "X", "...r/..../b..."},
		{"flip the selection", "v space right space X", ".r../..../...b"},
		{"undo and redo", "right space down space u u U", "rr../..../...b"},
		{"crop to the selection", "v space right down space M c", "r./.."},
		{"duplicate frame", "n right space", gemFrame + " rr../..../...b"},
		{"add frame", "N a down space", gemFrame + " ..../r.../...."},
		{"reorder frames", "N a <", "..../..../.... " + gemFrame},
		{"delete frame", "N a 1 N x", "..../..../...."},
		{"paste into several frames", "N a N a 1 y p . space . space", gemFrame + " r.../..../.... r.../..../...."},
		{"a move ends with its frame", "N a 1 m right . space", gemFrame + " .r../..../...."},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := openGemSprite(t)
			f.PressKeys(test.keys)
			f.assertFrames(test.expected)
		})
	}
}

func TestPixelEditorHasMouseGesturesOfMaps(t *testing.T) {
	f := openGemSprite(t)
	f.DragMouse(tui.LeftButton, f.getPixelPosition(0, 1), f.getPixelPosition(3, 1))
	f.assertFrames("r.../rrrr/...b")
	f.DragMouse(tui.RightButton, f.getPixelPosition(3, 2))
	f.DragMouse(tui.LeftButton, f.getPixelPosition(2, 0))
	f.assertFrames("r.b./rrrr/...b")
	f.PressKeys("u u")
	f.assertFrames(gemFrame)
	f.DragMouse(tui.RightButton, f.getPixelPosition(1, 1))
	f.AssertVisible("this pixel is transparent")
	f.ClickText("copy")
	f.assertFrames(gemFrame + " " + gemFrame)
}

func TestUndoSelectsTheFrameThatChanges(t *testing.T) {
	f := openGemSprite(t)
	f.PressKeys("N a space 1 u")
	f.assertFrames(gemFrame + " ..../..../....")
	if index := f.getPixelPage().session.Drawing().FrameIndex(); index != 1 {
		t.Errorf("the current frame has the index %d, expected 1", index)
	}
}

func TestResizeAppliesToEveryFrame(t *testing.T) {
	f := openGemSprite(t)
	f.PressKeys("n")
	f.typeCommands("resize 5 4")
	f.assertFrames("...../r..../...../...b. ...../r..../...../...b.")
	f.typeCommands("crop")
	f.assertFrames(gemFrame + " " + gemFrame)
	f.typeCommands("resize 1 2 top-left")
	f.assertFrames("r/. r/.")
	f.PressKeys("u u u")
	f.assertFrames(gemFrame + " " + gemFrame)
}

func TestPixelEditorRejectsInvalidInput(t *testing.T) {
	f := openGemSprite(t)
	for line, expectedError := range map[string]string{
		"resize 0 4":        "from 1 to 512 pixels",
		"resize 513 4":      "from 1 to 512 pixels",
		"resize 4 4 middle": "the anchor must be",
		"colour-add mauvy":  "is not a colour",
		"colour #ff000000":  "fully transparent",
		"alpha 0":           "from 1 to 100",
		"duration 0":        "from 1 to 3600000 ms",
		"frame 2":           "there is no frame 2",
		"frame-delete":      "at least one frame",
		"frame-later":       "the last frame",
	} {
		f.typeCommands(line)
		f.AssertVisible(expectedError)
	}
	f.PasteText("r☃")
	f.AssertVisible("not the symbol")
	f.assertFrames(gemFrame)
	f.PressKeys("q")
	f.assertMapIsShown()
}

func TestPastedRowsBecomePixels(t *testing.T) {
	f := openGemSprite(t)
	f.PasteText(".bw\nr.r\n")
	f.PressKeys("space")
	f.assertFrames("rbw./r.r./...b")
}

func TestPasteRestoresColorThatWasChanged(t *testing.T) {
	f := openGemSprite(t)
	f.PressKeys("y")
	f.typeCommands("colour-change #123456")
	f.PressKeys("p right space esc")
	drawing := f.getPixelPage().session.Drawing()
	saved, _ := drawing.EncodeSprite().LoadFrame(0)
	if actual := fmt.Sprint(saved.NRGBAAt(0, 0), saved.NRGBAAt(1, 0)); actual != "{18 52 86 255} {255 0 0 255}" {
		t.Errorf("the first two pixels are %s", actual)
	}
}

func (f *fixture) getBackgroundAt(position image.Point) tcell.Color {
	_, background, _ := f.StyleAt(position).Decompose() //nolint:staticcheck // tcell/v2 has no other getter
	return background
}

func TestOnionSkinShowsPreviousFrame(t *testing.T) {
	f := openGemSprite(t)
	f.PressKeys("N a")
	painted, transparent := f.getPixelPosition(3, 2), f.getPixelPosition(1, 2)
	if f.getBackgroundAt(painted) != f.getBackgroundAt(transparent) || f.getBackgroundAt(transparent) == f.getBackgroundAt(f.getPixelPosition(2, 2)) {
		t.Error("an empty frame is not a checkerboard")
	}
	f.PressKeys("*")
	if f.getBackgroundAt(painted) == f.getBackgroundAt(transparent) {
		t.Error("the previous frame is not visible")
	}
	f.assertFrames(gemFrame + " ..../..../....")
}

func TestPreviewIsAnimatedAndTiled(t *testing.T) {
	f := openGemSprite(t)
	f.PressKeys("f right space ] space left space n [ space")
	f.assertFrames("bbbb/bbbb/bbbb rrrr/rrrr/rrrr")
	f.typeCommands("duration 40 all")
	realPosition, tiledPosition := f.FindText("PREVIEW").Add(image.Pt(0, 1)), f.FindText("TILED").Add(image.Pt(11, 6))
	for _, expected := range []tcell.Color{tcell.NewRGBColor(255, 0, 0), tcell.NewRGBColor(0, 0, 255)} {
		f.WaitUntil("the previews show "+expected.String(), func() bool {
			return f.getBackgroundAt(realPosition) == expected && f.getBackgroundAt(tiledPosition) == expected
		})
	}
}

func TestDefaultSpriteFitsSmallTerminal(t *testing.T) {
	f := newPixelFixture(t, "a.yaml", roomMap)
	f.typeCommands("sprite player")
	if window := f.getPixelPage().session.Context().Toolbox.Window; window != image.Rect(0, 0, 16, 16) {
		t.Errorf("the visible pixels are %v", window)
	}
	f.AssertVisible("COLOUR", "PREVIEW", "TILED", "FRAME", "space paint", "enter done", "? help")
}

func TestPixelEditorUsesKeysOfUser(t *testing.T) {
	f := newPixelFixture(t, "a.yaml", gemMap, "keys.yaml", "keys: {n: erase, e: ''}")
	f.typeCommands("sprite gem")
	f.PressKeys("n space")
	f.assertFrames("..../..../...b")
}

func TestEveryPixelCommandHasPlainKeyAndIsDocumented(t *testing.T) {
	manual := readTestFile(t, "../../docs/pixel-editor.md")
	f := openGemSprite(t)
	registry := f.getPixelPage().session.Context().Registry
	for _, definition := range registry.Commands() {
		hasPlainKey := false
		for _, keys := range registry.Keymap.ListKeys(definition.Name) {
			hasPlainKey = hasPlainKey || !strings.Contains(keys, "ctrl+")
		}
		if !hasPlainKey {
			t.Errorf("%s has no key without Ctrl", definition.Name)
		}
		if f.editor.Registry.FindCommand(definition.Name) == nil && !strings.Contains(manual, "`:"+definition.Usage()+"`") {
			t.Errorf("the manual does not list :%s", definition.Usage())
		}
	}
}

func TestUndoAfterRandomPixelInputRestoresSprite(t *testing.T) {
	const inputCount = 400
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			f, random := openGemSprite(t), rand.New(rand.NewPCG(seed, 0))
			pixels := f.getPixelPage()
			registry := pixels.session.Context().Registry
			keys := strings.Repeat("space space enter esc right down 1 2 3 ", 4)
			for _, definition := range registry.Commands() {
				keys += strings.Join(registry.Keymap.ListKeys(definition.Name), " ") + " "
			}
			for range inputCount {
				f.SendRandomInput(random, keys)
				if f.TopPage() == f.page {
					f.PushPage(pixels)
				}
			}
			for f.TopPage() != pixels {
				f.ClosePage(f.TopPage())
			}
			drawing := pixels.session.Drawing()
			finalFrames := formatFrames(drawing.EncodeSprite())
			stepCount := len(drawing.Document().UndoStack())
			f.PressKeys(strings.Repeat("u ", stepCount))
			f.assertFrames(gemFrame)
			if duration := drawing.FrameDuration(0); duration != 200*time.Millisecond {
				t.Errorf("after undo, the duration is %v", duration)
			}
			f.PressKeys(strings.Repeat("U ", stepCount))
			f.assertFrames(finalFrames)
		})
	}
}

func TestPreviewHasRealPixelsOnGraphicsTerminal(t *testing.T) {
	t.Chdir(t.TempDir())
	writeTestFile(t, "a.yaml", gemMap)
	f := &fixture{Terminal: tuitest.NewWithGraphics(t, 80, 24, "kitty"), t: t}
	must.Get(openPage(f.Screen, editor.Config{}, "a.yaml"))(t)
	f.typeCommands("sprite gem", "colour-change #c81e0a")
	screenshot, red := f.Screenshot(), color.NRGBA{0xc8, 0x1e, 0x0a, 255}
	corner := tui.MultiplyPoints(f.FindText("PREVIEW").Add(image.Pt(0, 1)), f.CellPixels())
	if screenshot.NRGBAAt(corner.X, corner.Y) != red || screenshot.NRGBAAt(corner.X+1, corner.Y) == red || screenshot.NRGBAAt(corner.X+3, corner.Y+2).B != 255 {
		t.Error("the preview does not have one screen pixel for each pixel of the sprite")
	}
}

func TestPaintedTilesetColorJoinsColorsOfSprite(t *testing.T) {
	f := newPixelFixture(t, "a.yaml", gemMap)
	f.typeCommands("sprite plain")
	f.AssertVisible("none used yet")
	f.typeCommands("colour #00f", "apply", "colour red")
	f.DragMouse(tui.LeftButton, f.FindText("COLOUR").Add(image.Pt(0, 1)))
	f.AssertVisible("COLOUR #0000ff")
}

func TestTotalAreaOfFramesIsLimited(t *testing.T) {
	f := openGemSprite(t)
	f.PressKeys("n n n n n n n n")
	f.typeCommands("resize 512 512")
	f.AssertVisible("at most 2097152 pixels")
	f.typeCommands("frame-delete", "resize 512 512", "frame-add")
	f.AssertVisible("at most 2097152 pixels", "512×512")
}
