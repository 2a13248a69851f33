package web

import (
	"testing"
	"testing/synctest"
	"time"

	"tilery/tilemap"
)

// playAndCrash leaves a saved game of level one in storage, with two moves.
func playAndCrash(t *testing.T, storage *browserStorage) {
	tab := openTab(t, storage, Settings{}, newCorridorPack(""), Link{Level: "one"})
	tab.pressKeys("right right")
	tab.crashTab()
}

func TestEveryMoveIsSavedByLevel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		storage := newBrowserStorage()
		playAndCrash(t, storage)
		for level, expected := range map[string]int{"one": 2, "two": 0} {
			tab := openTab(t, storage, Settings{}, newCorridorPack(""), Link{Level: level})
			expectEqual(t, "the move count of level "+level, tab.Game.MoveCount, expected)
			tab.crashTab()
		}
	})
}

func TestSaveSurvivesAHarmlessEdit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		storage := newBrowserStorage()
		playAndCrash(t, storage)
		tab := openTab(t, storage, Settings{}, newCorridorPack("-- a comment"), Link{Level: "one"})
		expectEqual(t, "the move count", tab.Game.MoveCount, 2)
		expectContains(t, "the notice", tab.Game.Notice.Text, "still play the same")
	})
}

func TestSaveOfAChangedLevelAsksThePlayer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		storage := newBrowserStorage()
		playAndCrash(t, storage)
		files := newCorridorPack("")
		replaceText(files, "levels/one.yaml", "at: [0, 0]", "at: [1, 0]")
		tab := openTab(t, storage, Settings{}, files, Link{Level: "one"})
		expectContains(t, "the dialog", tab.Dialog.Text, "have changed")

		tab.sendRequest(Request{Kind: RequestSubmitDialog, Index: 0})
		expectEqual(t, "the player's cell", tab.Board.Focus, tilemap.Pt(1, 0))
		expectEqual(t, "the number of saves", len(storage.ListKeys("saves/")), 1)
	})
}

func TestPauseSavesTheBoardForAChangedLevel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		storage := newBrowserStorage()
		files := newCorridorPack("")
		tab := openTab(t, storage, Settings{}, files, Link{Level: "one"})
		tab.pressKeys("right right")
		advanceClock(time.Second)
		tab.crashTab()

		replaceText(files, "levels/one.yaml", "at: [0, 0]", "at: [1, 0]")
		tab = openTab(t, storage, Settings{}, files, Link{Level: "one"})
		expectContains(t, "the second choice", tab.Dialog.Choices[1], "old board")
		tab.sendRequest(Request{Kind: RequestSubmitDialog, Index: 1})
		expectEqual(t, "the player's cell", tab.Board.Focus, tilemap.Pt(2, 0))
	})
}

func TestSecondTabGetsItsOwnSave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		storage := newBrowserStorage()
		first := openTab(t, storage, Settings{}, newCorridorPack(""), Link{Level: "one"})
		first.pressKeys("right right")
		second := openTab(t, storage, Settings{}, newCorridorPack(""), Link{Level: "one"})
		expectContains(t, "the notice", second.Game.Notice.Text, "another window")
		second.pressKeys("right")
		first.pressKeys("right")
		first.crashTab()
		second.crashTab()

		for _, expected := range []int{3, 1} {
			tab := openTab(t, storage, Settings{}, newCorridorPack(""), Link{Level: "one"})
			defer tab.crashTab()
			expectEqual(t, "the move count", tab.Game.MoveCount, expected)
		}
	})
}

func TestDamagedSaveIsSetAside(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		storage := newBrowserStorage()
		playAndCrash(t, storage)
		storage.WriteText(storage.ListKeys("saves/")[0], "[")
		tab := openTab(t, storage, Settings{}, newCorridorPack(""), Link{Level: "one"})
		expectContains(t, "the notice", tab.Game.Notice.Text, "set aside")
		expectEqual(t, "the number of saves", len(storage.ListKeys("saves/")), 0)
		expectEqual(t, "the preserved text", storage.texts[storage.ListKeys("damaged/")[0]], "[")
	})
}

func TestPlaytestResumesNoSave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		storage := newBrowserStorage()
		playAndCrash(t, storage)
		tab := openTab(t, storage, Settings{IsPlaytest: true}, newCorridorPack(""), Link{Level: "one"})
		expectEqual(t, "the move count", tab.Game.MoveCount, 0)
	})
}
