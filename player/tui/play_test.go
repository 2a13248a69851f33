package tui_test

import (
	"context"
	"image"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"tilery/game"
	"tilery/game/solve"
	"tilery/internal/tui"
	"tilery/internal/tui/tuitest"
	"tilery/player/store"
	"tilery/player/tui/mapview"
)

func TestMenuShowsProgress(t *testing.T) {
	f := newFixture(t)
	term := f.openFile("")
	term.AssertVisible("Trials", "by Test Author", "4 levels", "Hall", "Fog")
	term.WaitForText("7 × 3")
	term.PressKeys("enter right esc")
	term.AssertVisible("in progress")
	term.PressKeys("enter r " + winningKeys)
	term.AssertVisible("You won!", "6 moves", "A new best!", "best 6 moves")
	term.PressKeys("enter")
	term.AssertVisible("Trials · Field")
	term.PressKeys("esc down enter")
	term.AssertVisible("Trials · Clock")
	term.PressKeys("q")
	if term.TopPage() != nil {
		t.Error("q left a page open")
	}

	term = f.openFile("")
	term.AssertVisible("1 of 4 won", "✓  Hall", "6 moves")
	term.AssertNotVisible("in progress")
	term.ClickText("Fog")
	term.AssertVisible("Trials · Fog")
}

func TestSokobanFillsLargeScreenAndAcceptsClicks(t *testing.T) {
	term := newFixture(t).openLevel("sokoban/first-day")
	term.Resize(160, 45)
	term.AssertVisible("▐     []     ▌", "Push every box")
	term.DragMouse(tui.LeftButton, term.FindText("@").Add(image.Pt(14, 0)))
	term.WaitForText("1 move ")
	term.PressKeys("left H")
	term.WaitForText("You can win in")
	if !strings.ContainsAny(term.Text(), "↓→") {
		t.Errorf("no arrow shows the hint:\n%s", term.Text())
	}
}

func TestLongStatusLineIsWrapped(t *testing.T) {
	f := newFixture(t)
	f.editFile("hall.yaml", "game.say(depth.unit)", `game.status(("herring "):rep(12) .. "lamp")`)
	term := f.openFile("hall.yaml")
	term.PressKeys("down")
	term.AssertVisible("herring lamp", "@")
}

func TestLongMessageDoesNotCoverPlayer(t *testing.T) {
	f := newFixture(t)
	f.editFile("fog.lua", `150, 100, "player")`, `150, 199, "player") game.say(("word "):rep(100))`)
	f.openFile("fog.yaml").AssertVisible("word word", "@")
}

func TestCrowdedFooterKeepsHelpAndQuit(t *testing.T) {
	newFixture(t).openLevel("life/soup").AssertVisible("space toggle", "? help", "q quit")
}

func TestQuestionBox(t *testing.T) {
	term := newFixture(t).openFile("hall.yaml")
	term.PressKeys("up")
	term.AssertVisible("Halt.", "Friend or foe?", "2  Foe", "enter choose", "esc walk away")
	term.PressKeys("down esc")
	term.AssertVisible("0 moves")
	term.AssertNotVisible("Halt.")
	term.PressKeys("up enter")
	term.AssertVisible("So be it.", "1 move")
	term.PressKeys("up")
	term.ClickText("Foe")
	term.AssertVisible("You lost.")
	term.PressKeys("u m")
	term.AssertVisible("1  Halt.")
	term.AssertNotVisible("2  Halt.")
}

func TestFogHidesCellsAndCameraFollowsPlayer(t *testing.T) {
	term := newFixture(t).openFile("fog.yaml")
	term.AssertNotVisible("G")
	term.DragMouse(tui.LeftButton, term.FindText("@").Add(image.Pt(6, 0)))
	term.WaitForText("G")
	term.TypeText(":left*100\n")
	term.WaitForText("102 moves")
	position := term.FindText("@")
	term.ScrollWheel(position, true)
	if scrolled := term.FindText("@"); scrolled != position.Sub(image.Pt(0, 3)) {
		t.Errorf("the wheel moved the player from %v to %v, expected 3 rows up", position, scrolled)
	}
}

func TestMinesweeperWithMouseAtEveryZoom(t *testing.T) {
	term := newFixture(t).openFile("field.yaml")
	term.AssertVisible("0:00", "space open", "f flag")
	term.AssertNotVisible("✹")
	for range mapview.MaxZoom {
		term.PressKeys("z n")
		term.DragMouse(tui.LeftButton, term.FindText("■").Add(image.Pt(1, 0)))
		term.AssertVisible("cell 0,0")
		term.DragMouse(tui.RightButton, term.FindText("■"))
		term.AssertVisible("cell 1,0", "⚑", "Mines left: 0")
		term.TypeText(":3 2\n")
		term.AssertVisible("You won!", "3BV 2")
	}
}

func TestHintIsUnderlinedWithoutTints(t *testing.T) {
	t.Setenv("TILERY_ASCII", "1")
	term := newFixture(t).openFile("field.yaml")
	term.TypeText(":0 0\n")
	term.PressKeys("H down")
	term.AssertVisible("open 2,0")
	if target := term.FindText("#").Add(image.Pt(6, 0)); !term.IsUnderlined(target) {
		t.Errorf("%v is not underlined:\n%s", target, term.Text())
	}
}

func TestCustomGameForm(t *testing.T) {
	term := newFixture(t).openLevel("minesweeper")
	term.AssertVisible("Beginner", "Mines left: 10")
	term.PressKeys("esc end enter")
	term.TypeText("5\t5\t25\n")
	term.AssertVisible("25 mines do not fit")
	term.PressKeys("backspace enter")
	term.AssertVisible("(custom)", "Mines left: 2")
}

func TestMovePromptShowsErrorsAndCanBeCancelled(t *testing.T) {
	term := newFixture(t).openFile("field.yaml")
	term.TypeText(":9 9\n")
	term.AssertVisible("9,9 is off the board")
	term.TypeText(":3 x\n")
	term.AssertVisible("two whole numbers")
	term.PressKeys("esc")
	term.TypeText(":f 1 0\n")
	term.AssertVisible("⚑", "1 move")
}

func TestDragDrawsAndTicksResumeAfterHelp(t *testing.T) {
	term := newFixture(t).openFile("clock.yaml")
	term.AssertVisible("paused", "r light", "ctrl+r restart")
	term.PressKeys(zoomOutKeys + " left left r")
	lamp := term.FindText("L")
	term.DragMouse(tui.LeftButton, lamp.Add(image.Pt(4, 0)), lamp.Add(image.Pt(8, 0)))
	term.AssertVisible("L   L L L")
	term.PressKeys("p ?")
	term.AssertVisible("r, left click")
	term.PressKeys("esc")
	term.WaitForText("You won!")
	term.AssertVisible("9 moves", "Ticks: 5")
}

func TestReplayShowsItsProgress(t *testing.T) {
	term := newFixture(t).openFile("hall.yaml")
	term.PressKeys(zoomOutKeys + " right right w")
	term.AssertVisible("Replay  Trials · Hall", "move 0 of 2", "▶ 4/s")
	term.PressKeys("right")
	term.AssertVisible("move 1 of 2", "paused")
	term.PressKeys("esc")
	term.AssertVisible("2 moves", ". . @")
}

func TestIncompatibleSaveDialog(t *testing.T) {
	f := newFixture(t)
	f.openFile("hall.yaml").PressKeys("right right right right q")
	f.editFile("hall.yaml", "at: [3, 1]", "at: [2, 1]")
	term := f.openFile("hall.yaml")
	term.AssertVisible("have changed since you saved", "move 2 of 4")
	term.PressKeys("esc esc enter")
	term.ClickText("the old board")
	term.AssertVisible("4 moves")
}

func TestSaveFailureIsShown(t *testing.T) {
	f := newFixture(t)
	f.options.Store = store.New(filepath.Join(f.packDirectory, "hall.yaml", "state"))
	term := f.openFile("hall.yaml")
	term.PressKeys("right right")
	term.AssertVisible("cannot save the game", "2 moves")
	term.PressKeys("esc")
	term.AssertVisible("cannot save the game", "4 levels")
}

func TestRandomInputDrawsNoEscapeSequence(t *testing.T) {
	const keyNames = "up down left right h j k l up down left right shift+left space space enter enter f c p r n u u H z m w o ? : 1 2 3 " +
		"esc tab home end pgup pgdn + - e backspace ctrl+r"
	for seed, level := range []string{"", "hall.yaml", "field.yaml", "clock.yaml", "fog.yaml", "minesweeper", "playtest"} {
		f := newFixture(t)
		f.options.Seed = new(uint64)
		f.options.Solve = func(context.Context, *game.Game, solve.Options) ([]game.Move, error) { return nil, nil }
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		var term *tuitest.Terminal
		for range 700 {
			switch {
			case term != nil && term.TopPage() != nil:
			case level == "playtest":
				term, _ = f.openPlaytest("hall.yaml")
			case level == "minesweeper":
				term = f.openLevel(level)
			default:
				term = f.openFile(level)
			}
			term.SendRandomInput(random, keyNames)
			if strings.ContainsRune(term.Text(), '\x1b') {
				t.Fatalf("an escape character reached the terminal:\n%s", term.Text())
			}
		}
		term.CloseAllPages()
	}
}
