package web

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"tilery/game/replay"
	"tilery/player"
	"tilery/script"
	"tilery/tilemap"
)

const firstDaySolution = "down right up right down left down right right"

func TestMenuLeadsToAWinAndShowsItsRecord(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tab := openBuiltin(t, newBrowserStorage(), "sokoban", Link{})
		tab.pressKeys("l") // Levels, on the title screen
		expectEqual(t, "the status", tab.Status, StatusMenu)
		expectEqual(t, "the preview's size", tab.Board.Size, tilemap.Pt(7, 5))

		tab.sendRequest(Request{Kind: RequestPlayLevel, Index: 0})
		expectEqual(t, "the status", tab.Status, StatusPlaying)
		tab.pressKeys(firstDaySolution)
		expectEqual(t, "the status", tab.Status, StatusWon)

		tab.pressKeys("esc q")
		expectEqual(t, "the first level", tab.Menu.Levels[0], player.MenuLevel{Name: "First Day", Best: "9 moves", IsWon: true})
	})
}

func TestTitleScreenHasAPreviewAndNoQuitItem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tab := openBuiltin(t, newBrowserStorage(), "ballast", Link{})
		expectEqual(t, "whether the first update waits for the preview", tab.updates[0].Board != nil, false)
		expectEqual(t, "whether there is a preview", tab.Board != nil, true)
		hasQuit := slices.ContainsFunc(tab.Title.Items, func(item Command) bool { return item.Name == player.CommandQuit })
		expectEqual(t, "whether the player can quit", hasQuit, false)
	})
}

func TestHelpListsNoShortcutOfTheBrowser(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tab := openTab(t, newBrowserStorage(), Settings{}, newCorridorPack(""), Link{Level: "one"})
		tab.pressKeys("?")
		index := slices.IndexFunc(tab.Dialog.Entries, func(entry player.TextEntry) bool { return entry.Text == "Watch this game from its start" })
		expectEqual(t, "the keys", tab.Dialog.Entries[index].Term, "w")
	})
}

func TestLinkSelectsLevelSeedAndParams(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		link := Link{Level: "expert", Seed: "18446744073709551615", Params: []Param{{"width", "20"}}}
		tab := openBuiltin(t, newBrowserStorage(), "minesweeper", link)
		expectEqual(t, "the width", tab.Board.Size.X, 20)
		expectEqual(t, "the level", tab.Game.Link.Level, link.Level)
		expectEqual(t, "the seed", tab.Game.Link.Seed, link.Seed)
		expectEqual(t, "the param", tab.Game.Link.Params[0], link.Params[0])
	})
}

func TestBadLinkNamesItsCause(t *testing.T) {
	for expected, link := range map[string]Link{
		`did you mean "one"`: {Level: "onee"},
		`seed is "-1"`:       {Level: "one", Seed: "-1"},
		"speed":              {Level: "one", Params: []Param{{"speed", "1"}}},
		"but no level":       {Replay: "version: 1"},
		"the link's replay":  {Level: "one", Replay: "["},
	} {
		synctest.Test(t, func(t *testing.T) {
			tab := openTab(t, newBrowserStorage(), Settings{}, newCorridorPack(""), link)
			tab.pressKeys("right")
			expectEqual(t, "the status", tab.Status, StatusError)
			expectContains(t, "the failure", tab.Failure, expected)

			tab.sendRequest(Request{Kind: RequestOpen})
			expectEqual(t, "the status at the start", tab.Status, StatusMenu)
		})
	}
}

func TestStandaloneMapOpens(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		files := newCorridorPack("")
		delete(files, "pack.yaml")
		tab := openTab(t, newBrowserStorage(), Settings{IsStandalone: true, LevelPath: "levels/two.yaml"}, files, Link{})
		tab.pressKeys("right")
		expectEqual(t, "the player's cell", tab.Board.Focus, tilemap.Pt(1, 0))
	})
}

func TestSharedReplayPlaysInAnotherTab(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tab := openBuiltin(t, newBrowserStorage(), "sokoban", Link{Level: "first-day"})
		tab.pressKeys(firstDaySolution + " L")
		share := tab.Events.Share

		viewer := openBuiltin(t, newBrowserStorage(), "sokoban", Link{Level: share.Link.Level, Replay: share.Replay.Text})
		viewer.pressKeys("end")
		expectEqual(t, "the status", viewer.Status, StatusWon)
		viewer.pressKeys("esc l")
		expectEqual(t, "the games won by watching", viewer.Menu.WonCount, 0)
	})
}

func TestDownloadedReplayVerifiesOnDisk(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		files := newCorridorPack("")
		directory := t.TempDir()
		if err := os.CopyFS(directory, files); err != nil {
			t.Fatal(err)
		}
		for _, tab := range []*tab{
			openTab(t, newBrowserStorage(), Settings{}, files, Link{Level: "two"}),
			openBuiltin(t, newBrowserStorage(), "sokoban", Link{Level: "first-day"}),
		} {
			tab.pressKeys("right right ctrl+s")
			replayPath := filepath.Join(directory, tab.Events.Download.Name)
			if err := os.WriteFile(replayPath, []byte(tab.Events.Download.Text), 0o600); err != nil {
				t.Fatal(err)
			}
			recording, file, err := replay.Open(replayPath)
			if err != nil {
				t.Fatal(err)
			}
			level, err := script.NewLevel(file, script.Options{})
			if err == nil {
				_, err = recording.Verify(level)
			}
			expectEqual(t, "the error", err, nil)
			expectEqual(t, "the number of digests", len(recording.Digests), 3)
		}
	})
}

func TestCustomGameFormRefusesBadValues(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		files := newCorridorPack(`rules.params = { { name = "lives", default = 3, min = 1 } }`)
		tab := openTab(t, newBrowserStorage(), Settings{}, files, Link{Level: "one"})
		tab.pressKeys("o")
		expectEqual(t, "the field's text", tab.Dialog.Fields[0].Text, "3")

		tab.sendRequest(Request{Kind: RequestSubmitDialog, Texts: []string{"0"}})
		expectContains(t, "the error", tab.Dialog.Error, "lives")
		tab.sendRequest(Request{Kind: RequestSubmitDialog, Texts: []string{"5"}})
		expectEqual(t, "the dialog", tab.Dialog, nil)
		expectEqual(t, "the param", tab.Game.Link.Params[0], Param{"lives", "5"})
	})
}

func TestQuestionIsAnsweredByIndex(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		files := newCorridorPack(`rules.actions = { { name = "talk", run = function()
			game.say("Guard: You chose " .. game.ask("Guard: Which?", { "Left", "Right" }))
		end } }`)
		tab := openTab(t, newBrowserStorage(), Settings{}, files, Link{Level: "one"})
		tab.sendRequest(Request{Kind: RequestAction, Name: "talk"})
		expectEqual(t, "the question", tab.Game.Question.Line, Line{"Guard", "Which?"})

		tab.sendRequest(Request{Kind: RequestAnswer, Index: 1})
		expectEqual(t, "the dialogue", tab.Game.Dialogue[0], Line{"Guard", "You chose 2"})
		expectContains(t, "the spoken message", tab.Events.Messages[len(tab.Events.Messages)-1], "You chose 2")
	})
}

func TestPressPlaysTheSelectedAction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tab := openBuiltin(t, newBrowserStorage(), "minesweeper", Link{Level: "expert", Seed: "1"})
		tab.sendRequest(Request{Kind: RequestPress, Button: "left", Cell: tilemap.Pt(15, 8)})
		tab.sendRequest(Request{Kind: RequestPress, Button: "left", Name: "flag", Cell: tilemap.Pt(0, 0)})
		expectContains(t, "the status line", tab.Game.StatusLine, "Mines left: 98")
	})
}

func TestSuspensionStopsTicks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		files := newCorridorPack(`rules.actions = { { name = "step", run = function() end } }
			rules.tick = { action = "step", rate = 10 }`)
		tab := openTab(t, newBrowserStorage(), Settings{}, files, Link{Level: "one"})
		advanceClock(time.Second)
		expectEqual(t, "the move count", tab.Game.MoveCount, 10)
		tab.sendRequest(Request{Kind: RequestSuspend})
		advanceClock(5 * time.Second)
		expectEqual(t, "the move count while suspended", tab.Game.MoveCount, 10)
		tab.sendRequest(Request{Kind: RequestResume})
		advanceClock(time.Second)
		expectEqual(t, "the move count after resuming", tab.Game.MoveCount, 20)
	})
}

func TestScriptErrorHasItsFileAndLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const line = `function rules.on_move() error("broken") end`
		tab := openTab(t, newBrowserStorage(), Settings{}, newCorridorPack(line), Link{Level: "one"})
		tab.pressKeys("right")
		expectContains(t, "the message", tab.Game.Error.Message, "rules.lua:2")
		expectEqual(t, "the source line", tab.Game.Error.SourceLine, line)
	})
}

func TestAudioIsSentOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		files := newCorridorPack(`function rules.on_move() game.play_sound("bell") game.play_sound("bell") end`)
		files["sounds/bell.wav"] = newFile("effect")
		files["levels/theme.ogg"] = newFile("music")
		replaceText(files, "levels/one.yaml", "size:", "music: theme.ogg\nsize:")
		tab := openTab(t, newBrowserStorage(), Settings{}, files, Link{Level: "one"})
		expectEqual(t, "the music", string(tab.Events.Music), "music")

		for _, expected := range []string{"effect", ""} {
			tab.pressKeys("right")
			expectEqual(t, "the number of sounds", len(tab.Events.Sounds), 1)
			expectEqual(t, "the sound's data", string(tab.Events.Sounds[0].Data), expected)
			expectEqual(t, "the length of the resent music", len(tab.Events.Music), 0)
		}
		tab.pressKeys("esc")
		expectEqual(t, "the menu's music", tab.MusicPath, "")
	})
}

func TestReloadReplaysTheMoves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reloadRules := func(tab *tab, code string) {
			tab.sendRequest(Request{Kind: RequestReload, Pack: zipFiles(t, newCorridorPack(code))})
		}
		tab := openTab(t, newBrowserStorage(), Settings{IsPlaytest: true}, newCorridorPack(""), Link{Level: "two"})
		tab.pressKeys("right right")

		reloadRules(tab, "not Lua")
		expectContains(t, "the syntax error", tab.Game.Error.Message, "rules.lua:2")
		reloadRules(tab, `function rules.on_move() error("broken") end`)
		expectEqual(t, "the move count with failing rules", tab.Game.MoveCount, 0)

		reloadRules(tab, `function rules.on_turn() game.status("edited") end`)
		expectEqual(t, "the status line", tab.Game.StatusLine, "edited")
		expectEqual(t, "the player's cell", tab.Board.Focus, tilemap.Pt(2, 0))
		tab.pressKeys("esc")
		expectEqual(t, "the selected level", tab.Menu.SelectedIndex, 1)
	})
}
