package tui_test

import (
	"fmt"
	"image"
	"regexp"
	"strings"
	"testing"

	"tilery/internal/tui/tuitest"
)

// readPages presses Enter until no further page follows, and returns the text of all screens.
// Before each frame it calls resizeScreen with the index of the page.
func readPages(term *tuitest.Terminal, isLastPage func(screen string) bool, resizeScreen func(pageIndex int)) string {
	var screens strings.Builder
	for pageIndex := range 200 {
		resizeScreen(pageIndex)
		screens.WriteString(term.Text())
		if isLastPage(term.Text()) {
			break
		}
		term.PressKeys("enter")
	}
	return screens.String()
}

func TestTextLosesNoWordAtAnySize(t *testing.T) {
	const wordCount = 60
	sizes := []image.Point{{80, 24}, {40, 12}, {24, 7}, {12, 4}, {200, 60}}
	for _, call := range []string{`game.say(text)`, `game.show_card("Title", text)`, `game.say(text) game.ask("Well?", {"Yes", "No"})`} {
		f := newFixture(t)
		f.writeFile("speech.lua", `return { on_move = function()
  local text = "Guard:"
  for index = 1, 60 do text = text .. " w" .. index .. (index % 5 == 0 and ".\n" or ",") end
  `+call+`
end }`)
		f.writeFile("speech.yaml", "size: [3, 3]\nrules: speech.lua\n")
		for sizeIndex := range len(sizes) + 1 { // the last run has another size for each page
			term := f.openFile("speech.yaml")
			term.PressKeys("right")
			isLastPage := func(screen string) bool { return strings.Contains(screen, "w60.") }
			screens := readPages(term, isLastPage, func(pageIndex int) {
				size := sizes[pageIndex%len(sizes)]
				if sizeIndex < len(sizes) {
					size = sizes[sizeIndex]
				}
				term.Resize(size.X, size.Y)
			})
			for word := 1; word <= wordCount; word++ {
				if !regexp.MustCompile(fmt.Sprintf(`w%d[,.]`, word)).MatchString(screens) {
					t.Fatalf("%s, size %d: word %d was never shown:\n%s", call, sizeIndex, word, screens)
				}
			}
			term.CloseAllPages()
		}
	}
}

func TestSpeakerIsHighlighted(t *testing.T) {
	f := newFixture(t)
	f.editFile("hall.yaml", "The floor creaks.", "Guard: Halt.")
	term := f.openFile("hall.yaml")
	term.PressKeys("right right right")
	if term.StyleAt(term.FindText("Guard:")) == term.StyleAt(term.FindText("Halt.")) {
		t.Error("the speaker has the style of the speech")
	}
}

func TestStoryHasTitleScreenAndNoCounters(t *testing.T) {
	term := newFixture(t).openLevel("adventure")
	term.AssertVisible("The Moon Is Late", "has not come up")
	term.ClickText("New game")
	term.AssertVisible("esc title")
	term.AssertNotVisible("seed")
	term.AssertNotVisible("0 moves")
}

func TestCursorKeepsTileColorsAtEveryZoom(t *testing.T) {
	t.Setenv("COLORTERM", "truecolor")
	f := newFixture(t)
	f.writeFile("pieces.lua", `return { actions = { { name = "push", key = "p", run = function(x, y) end } } }`)
	f.writeFile("pieces.yaml", `size: [3, 1]
rules: pieces.lua
tiles: {piece: {glyph: "Q", fg: "#00ff00", bg: "#ff0000", layer: mob}}
layers: {mob: {legend: {"Q": piece}, rows: ".Q."}}
`)
	term := f.openFile("pieces.yaml")
	for range 8 {
		term.PressKeys("z")
		term.AssertVisible("cell 1,0")
		term.AssertNotVisible("▆") // the edge of a button
		foreground, background, _ := term.StyleAt(term.FindText("Q")).Decompose()
		if foreground.Hex() != 0x00ff00 || background.Hex() != 0xff0000 || !strings.ContainsAny(term.Text(), "◀┏") {
			t.Fatalf("got %06x on %06x, expected the tile's colours in a frame:\n%s", foreground.Hex(), background.Hex(), term.Text())
		}
	}
}

func TestSmallBoardWithLargeTilesetIsEnlarged(t *testing.T) {
	term := newFixture(t).openFile("hall.yaml")
	term.Resize(160, 45)
	if distance := term.FindText("@").Y - term.FindText("K").Y; distance != 8 {
		t.Errorf("a cell has %d rows, expected 8:\n%s", distance, term.Text())
	}
}
