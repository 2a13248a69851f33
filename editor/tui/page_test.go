package tui

import (
	"image"
	"slices"
	"strings"
	"testing"

	"tilery/internal/tui"
)

func TestPlaytestPreservesEditorState(t *testing.T) {
	f := newFixture(t, roomMap)
	f.TypeText("5jjl c")
	f.TypeText("game.win()")
	f.PressKeys("esc l l")
	before := f.EncodeMap()
	f.PressKeys("f5 right")
	f.AssertVisible("Click.")
	f.PressKeys("left down")
	f.AssertVisible("won")
	f.PressKeys("esc")
	f.AssertVisible("a.yaml ●", "3,2  7×5", "Brush · trigger")
	f.AssertEncodedEqual(before)
	f.PressKeys("u u")
	f.AssertEncodedEqual(roomMap)
}

func TestScriptChangedDuringPlaytestIsKept(t *testing.T) {
	f := newFixture(t, roomMap)
	f.PressKeys("f5 right")
	f.writeMap(strings.Replace(roomMap, "Click.", "Clunk.", 1))
	f.WaitForText("Clunk.")
	f.PressKeys("esc")
	f.AssertVisible("LAYERS")
	f.AssertEncodedContains("Clunk.")
}

func TestRunawayTriggerOpensItsLine(t *testing.T) {
	for _, code := range []string{"while true do end", `local s = ("a"):rep(1e6):gsub(".", ("b"):rep(1e6))`} {
		f := newFixture(t, strings.Replace(roomMap, `- {at: [2, 1], tile: plate, on_enter: 'game.say("Click.")'}`,
			"- at: [2, 1]\n        tile: plate\n        on_enter: |\n          local n = 1\n          "+code, 1))
		f.TypeText("jjlll ")
		before := f.EncodeMap()
		f.PressKeys("f5 right")
		f.AssertVisible("a.yaml:21")
		f.PressKeys("e")
		f.AssertVisible("on_enter of plate at 2,1")
		f.AssertEncodedEqual(before)
		f.TypeText("-- ")
		f.PressKeys("esc")
		f.AssertEncodedContains("-- " + code)
	}
}

func TestWideGlyphsAlignAndBothHalvesAreClickable(t *testing.T) {
	f := newFixture(t, `size: [4, 2]
tiles: {hash: {glyph: "#"}, world: {glyph: "界"}, face: {glyph: "☺️"}, x: {glyph: x}, y: {glyph: "Ÿ"}}
layers:
  floor:
    legend: {"a": hash, "b": world, "c": face, "x": x, "y": y}
    rows: |
      abcy
      xxxy
`)
	if actual := f.FindText("Ÿ"); actual != f.getScreenPosition(3, 0) || f.FindText("x x x Ÿ") != f.getScreenPosition(0, 1) {
		t.Fatalf("the last column is at %v:\n%s", actual, f.Text())
	}
	for column := range 8 {
		f.DragMouse(tui.RightButton, f.getScreenPosition(0, 0).Add(image.Pt(column, 0)))
		if f.editor.Toolbox.Palette.CurrentTile().Name != []string{"hash", "world", "face", "y"}[column/2] {
			t.Errorf("a click in column %d picked %s", column, f.editor.Toolbox.Palette.CurrentTile().Name)
		}
	}
}

func TestEditingWithMouseOnly(t *testing.T) {
	f := newFixture(t, roomMap)
	f.ClickText("Line")
	f.ClickText("∴")
	f.DragMouse(tui.LeftButton, f.getScreenPosition(1, 3), f.getScreenPosition(3, 3))
	f.AssertVisible("▒▒∴ ∴ ∴ · · ▒▒")
	f.ClickText("Select")
	f.DragMouse(tui.LeftButton, f.getScreenPosition(2, 3), f.getScreenPosition(3, 3))
	f.DragMouse(tui.LeftButton, f.getScreenPosition(2, 3), f.getScreenPosition(4, 2))
	f.AssertVisible("▒▒· · · ∴ ∴ ▒▒", "▒▒∴     · · ▒▒")
	f.ClickText("deselect")
	f.DragMouse(tui.RightButton, f.getScreenPosition(4, 2), f.getScreenPosition(5, 2))
	f.DragMouse(tui.LeftButton, f.getScreenPosition(3, 3))
	f.DragMouse(tui.RightButton, f.getScreenPosition(3, 3))
	f.AssertVisible("▒▒∴ ∴ ∴ · · ▒▒")
	f.DragMouse(tui.LeftButton, f.FindText("◉ mob"))
	f.AssertNotVisible("▒▒@")
	f.ClickText("Menu")
	f.ClickText("Files")
	f.ClickText("Save the map")
	f.AssertVisible("Saved a.yaml")
	f.ClickText("▶ Play")
	f.AssertVisible("Playtest")
}

func TestScrollZoomAndMinimap(t *testing.T) {
	f := newFixture(t, "size: [200, 200]\nlayers: {}")
	f.ScrollWheel(f.getScreenPosition(1, 1), true)
	f.DragMouse(tui.LeftButton, f.getScreenPosition(2, 3))
	f.AssertVisible("2,3  200×200")
	f.DragMouse(tui.LeftButton, f.page.sidePanel.minimap.screenBounds.Max.Sub(image.Pt(1, 1)))
	if !f.editor.Toolbox.Window.In(image.Rect(150, 150, 200, 200)) {
		t.Errorf("after a click in the minimap's corner the view is %v", f.editor.Toolbox.Window)
	}
	f.PressKeys("z z z z")
	if f.editor.Toolbox.Window != f.editor.Document().Map().Bounds() {
		t.Errorf("zoomed out, the view is %v", f.editor.Toolbox.Window)
	}
	f.DragMouse(tui.LeftButton, f.getScreenPosition(1, 1).Add(image.Pt(1, 0)))
	f.AssertVisible("24,16  200×200")
}

func TestEachConsoleLineIsOneUndoStep(t *testing.T) {
	f := newFixture(t, roomMap)
	f.TypeText("~n = 3\nfor x = 1, n do map.set('doodad', x, 2, 'tree') end\nmap.set('doodad', 5, 2, 'pine')\nmap.count('tree') * 111\nmap.nope()\n")
	f.AssertVisible("♣ ♣ ♣ · ♠", "333", "nope")
	f.PressKeys("esc u")
	f.AssertVisible("♣ ♣ ♣ · ·")
}

func TestOverlayFollowsEdits(t *testing.T) {
	f := newFixture(t, "size: [4, 3]\nrules: minesweeper\nparams: {mines: 1}\nlayers: {}")
	f.TypeText(":tile closed\nf b:tile mine\n ll ")
	f.WaitForText("3BV")
	f.WaitForText("2")
	if row := strings.Split(f.Text(), "\n")[f.getScreenPosition(0, 1).Y]; !strings.Contains(row, "1 2 1 1") {
		t.Errorf("the second row is %q", row)
	}
}

func TestLargeMapIsCheckedOnRequest(t *testing.T) {
	f := newFixture(t, "size: [1025, 1024]\nrules: minesweeper\nparams: {mines: 1}\nlayers: {}")
	f.TypeText(":tile closed\nr ljj b:tile mine\n ")
	f.WaitForText("Above 1024×1024 cells")
	f.AssertVisible("checks paused", "! check")
	f.PressKeys("V o")
	f.AssertVisible("checking…")
	f.WaitForText("3BV")
	f.PressKeys("k space")
	f.WaitForText("checks paused")
	f.AssertNotVisible("3BV")
	f.ClickText("checks paused")
	f.WaitForText("3BV")
}

func TestPasteRunsNoCommands(t *testing.T) {
	f := newFixture(t, roomMap)
	f.PasteText(":q!\n")
	f.AssertVisible("Paste", "LAYERS")
}

func TestNarrowToolbarKeepsSpacing(t *testing.T) {
	f := newFixture(t, roomMap)
	f.AssertVisible("b Brush  L Line", "w Wand  W")
	f.PressKeys("W")
	f.AssertVisible("v Select  w  W Same")
}

func TestResizeFormConfirmsDataLoss(t *testing.T) {
	f := newFixture(t, roomMap)
	f.PressKeys("M r ctrl+u 2 enter")
	f.AssertVisible("Cut off 1 cell", "2,1 plate · on_enter")
	f.PressKeys("y")
	f.AssertVisible("2×5")
}

func TestCommandHelpFitsEightyColumns(t *testing.T) {
	f := newFixture(t, roomMap)
	f.PressKeys(":")
	commands := f.editor.Registry.Commands()
	column := f.FindText(commands[0].Help).X
	for _, definition := range commands {
		if !slices.ContainsFunc(strings.Split(f.Text(), "\n"), func(row string) bool {
			before, _, found := strings.Cut(row, "  "+definition.Help)
			return found && tui.TextWidth(before)+2 == column
		}) {
			t.Errorf("the help of %s is too long for 80 columns", definition.Name)
		}
		f.PressKeys("down")
		if definition.ListVariants != nil { // each has a row of its own
			f.PressKeys(strings.Repeat("down ", len(definition.ListVariants(f.editor.Context))))
		}
	}
}

func TestPlaytestFromCursorWithoutPlayerTile(t *testing.T) {
	const minefield = `version: 1
size: [5, 3]
rules: minesweeper
params: {mines: 1}
layers:
  floor:
    legend: {"#": closed}
    rows: |
      #####
      #####
      #####
`
	f := newFixture(t, minefield)
	before := f.EncodeMap()
	f.TypeText(":goto 4,2")
	f.PressKeys("enter f6")
	f.AssertVisible("Playtest", "cell 4,2")
	f.PressKeys("esc f5")
	f.AssertVisible("Playtest", "cell 2,1")
	f.PressKeys("esc")
	f.AssertEncodedEqual(before)
}

func TestPlaytestParamsAreRememberedAndNotSaved(t *testing.T) {
	f := newFixture(t, "version: 1\nsize: [5, 3]\nrules: minesweeper\nparams: {mines: 1}\nlayers:\n  floor:\n"+
		"    legend: {\"#\": closed}\n    rows: |\n"+strings.Repeat("      #####\n", 3))
	before := f.EncodeMap()
	f.TypeText("Ew")
	f.AssertVisible("Params for playtests only")
	f.PressKeys("ctrl+u 3 enter")
	f.AssertVisible("a.yaml with width=3", "cell 1,1")
	f.PressKeys("esc f5")
	f.AssertVisible("a.yaml with width=3", "cell 1,1")
	f.PressKeys("esc")
	f.AssertEncodedEqual(before)
}
