package player_test

import (
	"context"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tilery/game"
	"tilery/game/solve"
	"tilery/player"
	"tilery/tilemap"
)

func TestUndoRevertsRestart(t *testing.T) {
	d := newFixture(t).openFile("hall.yaml")
	d.pressKeys("right right r").assertMoveCount(0)
	d.pressKeys("u").assertMoveCount(2)
	assertEqual(t, "position", *d.view().PlayerPosition, tilemap.Pt(2, 1))
}

func TestQuestionIsAnsweredOrCancelled(t *testing.T) {
	d := newFixture(t).openFile("hall.yaml")
	assertEqual(t, "question", d.pressKeys("up right r 3 q").game().Question().Text, "Friend or foe?")
	d.pressKeys("esc").assertMoveCount(0)
	assertEqual(t, "messages", d.formatMessages(), "")

	d.pressKeys("up 1").assertMoveCount(1)
	assertEqual(t, "messages", d.formatMessages(), "Halt.\nSo be it.\n")

	d.pressKeys("up").AnswerQuestion(2)
	assertEqual(t, "headline", d.view().Result.Headline, "You lost.")
	log := getDialog[*player.TextDialog](d.pressKeys("u m"))
	assertEqual(t, "log length", len(log.Entries), 2)
	assertEqual(t, "first entry", log.Entries[0], player.TextEntry{Term: "1", Text: "Halt."})
}

func TestTakeNewMessagesReturnsEachMessageOnce(t *testing.T) {
	d := newFixture(t).openFile("hall.yaml")
	assertEqual(t, "after the question", len(d.pressKeys("up").TakeNewMessages()), 1)
	assertEqual(t, "after the answer", len(d.pressKeys("1").TakeNewMessages()), 1)
	assertEqual(t, "after an undone restart", len(d.pressKeys("r u").TakeNewMessages()), 0)
	assertEqual(t, "after a repeated move", len(d.typeMoves("undo up/1").TakeNewMessages()), 2)
}

func TestClickWalksUntilMessage(t *testing.T) {
	d := newFixture(t).openFile("hall.yaml")
	d.clickCell(5, 1)
	d.assertMoveCount(1)
	d.advanceTime(time.Minute)
	d.assertMoveCount(3)
	assertContains(t, d.formatMessages(), "The floor creaks.")
}

func TestKeyStopsWalk(t *testing.T) {
	d := newFixture(t).openFile("hall.yaml")
	d.clickCell(5, 1)
	d.pressKeys("x").advanceTime(time.Minute)
	d.assertMoveCount(1)
}

func TestWalkUsesOnlySeenCellsAndStopsAtVisibleMob(t *testing.T) {
	d := newFixture(t).openFile("fog.yaml")
	assertEqual(t, "hint available", d.RunCommand(player.CommandHint), false)
	d.clickCell(160, 100)
	d.assertNotice("You know no way there.")
	d.clickCell(153, 100)
	d.advanceTime(time.Minute)
	d.assertMoveCount(2)
}

func TestMinesweeperWithKeys(t *testing.T) {
	d := newFixture(t).openFile("field.yaml")
	assertContains(t, d.formatShortcuts(), "space open", "f flag")
	help := getDialog[*player.TextDialog](d.pressKeys("?"))
	if !slices.ContainsFunc(help.Entries, func(entry player.TextEntry) bool { return entry.Term == "f, right click" }) {
		t.Errorf("the help lacks the flag action: %q", help.Entries)
	}
	d.pressKeys("space").assertMoveCount(0)
	d.CancelDialog()
	d.pressKeys("k h space").advanceTime(time.Second)
	assertEqual(t, "headline", d.view().Result.Headline, "You lost.")

	d.pressKeys("r h j space H").assertNotice("It is a mine")
	assertEqual(t, "cursor", d.view().Cursor, tilemap.Pt(1, 0))
	d.typeMoves("0 0").typeMoves("3 2").assertWin("sets no record")

	d.pressKeys("enter").typeMoves("0 0").advanceTime(2 * time.Second)
	d.typeMoves("3 2").assertWin("A new best!")
	assertEqual(t, "stats", strings.Join(d.view().Result.Stats, ", "), "2.00 s, 2 moves, 3BV 2, 1.00 3BV/s")
}

func TestSecondAttemptAtHiddenBoardSetsNoRecord(t *testing.T) {
	d := newFixture(t).openFile("field.yaml")
	d.typeMoves("0 0").pressKeys("r").typeMoves("0 0").typeMoves("3 2").assertWin("sets no record")
}

func TestInvalidTypedCellIsReported(t *testing.T) {
	d := newFixture(t).openFile("field.yaml")
	d.typeMoves("9 9").assertNotice("9,9 is off the board")
	assertContains(t, d.PlayTypedMoves("3 x").Error(), "two whole numbers")
	assertEqual(t, "moves", game.FormatMoves(d.typeMoves("f 1 0").game().Moves()), "flag:1,0")
}

func TestRulesetKeysOverrideCommandsAndTicksAreMoves(t *testing.T) {
	d := newFixture(t).openFile("clock.yaml")
	assertContains(t, d.formatShortcuts(), "p run", "r light", "ctrl+r restart")
	d.pressKeys("left left r").clickCell(2, 0)
	d.HandlePointer(player.PointerEvent{Action: player.PointerDrag, Button: "left", Cell: tilemap.Pt(4, 0)})
	assertEqual(t, "moves", game.FormatMoves(d.game().Moves()), "light:0,0 light:2,0 light:3,0 light:4,0")

	d.pressKeys("p").advanceTime(30 * time.Millisecond)
	assertEqual(t, "status", d.game().Display().StatusLine, "Ticks: 3")
	d.advanceTime(time.Minute)
	d.assertWin("")
	d.assertMoveCount(9)

	d.pressKeys("u").advanceTime(time.Minute)
	assertEqual(t, "status", d.game().Display().StatusLine, "Ticks: 4")
	assertEqual(t, "ticking", d.view().IsTicking, false)
}

func TestDialogSuspendsTicks(t *testing.T) {
	d := newFixture(t).openFile("clock.yaml")
	d.pressKeys("p ?").advanceTime(time.Second)
	d.assertMoveCount(0)
	d.CancelDialog()
	d.advanceTime(10 * time.Millisecond)
	d.assertMoveCount(1)
}

// openHallWithTicks opens hall.yaml under a ruleset whose tick runs luaCode.
func (f *fixture) openHallWithTicks(luaCode string) *driver {
	f.writeFile("ticking.lua", "return { tick = { rate = 60 }, on_tick = function() "+luaCode+" end }")
	f.editFile("hall.yaml", "size:", "rules: ticking.lua\nsize:")
	return f.openFile("hall.yaml")
}

func TestWalkContinuesAcrossTicks(t *testing.T) {
	d := newFixture(t).openHallWithTicks("")
	d.clickCell(5, 1)
	d.advanceTime(time.Second)
	assertContains(t, d.formatMessages(), "The floor creaks.")
}

func TestCancellingQuestionFromTickPausesTicks(t *testing.T) {
	d := newFixture(t).openHallWithTicks(`game.ask("Still there?", { "Yes" })`)
	d.advanceTime(time.Second)
	assertEqual(t, "question", d.game().Question().Text, "Still there?")
	d.pressKeys("esc").advanceTime(time.Second)
	d.assertMoveCount(0)
	assertEqual(t, "question", d.game().Question(), nil)
}

func TestMoveBatchRunsInSlicesAndCanBeStopped(t *testing.T) {
	f := newFixture(t)
	f.timePerRead = time.Millisecond
	d := f.openFile("fog.yaml")
	d.typeMoves("left*100").assertNotice("moves to go")
	d.advanceTime(time.Minute)
	d.assertMoveCount(100)

	assertContains(t, d.typeMoves("left*1000000").formatShortcuts(), "esc stop")
	stoppedMoveCount := len(d.pressKeys("esc").game().Moves())
	d.advanceTime(time.Minute)
	d.assertMoveCount(stoppedMoveCount)
	assertEqual(t, "notice", d.view().Notice, player.Notice{})
}

func TestSolverHintMarksNextStep(t *testing.T) {
	d := newFixture(t).fixScriptError().openFile("hall.yaml")
	d.pressKeys("H").assertNotice("Thinking…")
	d.runBackgroundWork()
	d.assertNotice("You can win in 6 more moves. Try right.")
	assertEqual(t, "target", *d.view().Hint.Target, tilemap.Pt(1, 1))
	assertEqual(t, "target after a move", d.pressKeys("right").view().Hint.Target, nil)
}

func TestHintCellsComeFromData(t *testing.T) {
	f := newFixture(t)
	f.writeFile("hint.lua", `return { hint = function() return "right", "You have 1,000 coins.", map.rect(3, 1, 2, 1) end }`)
	f.editFile("hall.yaml", "size:", "rules: hint.lua\nsize:")
	cells := f.openFile("hall.yaml").pressKeys("H").view().Hint.Cells
	if expected := []tilemap.Point{tilemap.Pt(3, 1), tilemap.Pt(4, 1)}; !slices.Equal(cells, expected) {
		t.Errorf("got %v, expected %v", cells, expected)
	}
}

func TestHintSearchCanBeCancelled(t *testing.T) {
	f := newFixture(t)
	var solverErr error
	f.options.Solve = func(ctx context.Context, _ *game.Game, _ solve.Options) ([]game.Move, error) {
		solverErr = ctx.Err()
		return nil, solverErr
	}
	d := f.openFile("hall.yaml")
	d.pressKeys("H esc").runBackgroundWork()
	assertEqual(t, "solver's error", solverErr, context.Canceled)
	assertEqual(t, "notice", d.view().Notice, player.Notice{})
	d.pressKeys(winningKeys).assertWin("A new best!")
}

func TestReplayIsPlayedSteppedAndTakenOver(t *testing.T) {
	f := newFixture(t)
	f.openFile("hall.yaml").pressKeys("up 1 right right right ctrl+s")
	replayPath := filepath.Join(f.stateDirectory, "replays", "hall.1.replay.yaml")

	d := f.openLevel(replayPath)
	d.advanceTime(250 * time.Millisecond)
	assertContains(t, d.formatMessages(), "So be it.")
	d.pressKeys("space home right right").assertMoveCount(2)
	assertEqual(t, "playback", *d.view().Playback, player.PlaybackView{MoveCount: 4, PlayedCount: 2, MovesPerSecond: 4})
	assertContains(t, d.pressKeys("end").formatMessages(), "The floor creaks.")
	d.pressKeys("left enter right right right right").assertWin("")
	assertEqual(t, "records files", len(f.globState("records.yaml")), 0)

	f.editFile("hall.yaml", "at: [3, 1]", "at: [2, 1]")
	assertContains(t, f.openLevel(replayPath).pressKeys("end").view().InputErr.Error(), "move 3 of 4 (right)")
}

func TestWatchingCurrentGameLeavesItUnchanged(t *testing.T) {
	d := newFixture(t).openFile("hall.yaml")
	d.pressKeys("right right w").assertMoveCount(0)
	d.pressKeys("+").advanceTime(time.Minute)
	assertEqual(t, "playback", *d.view().Playback, player.PlaybackView{MoveCount: 2, PlayedCount: 2, MovesPerSecond: 8})
	d.pressKeys("home enter up 2 q").assertMoveCount(2)
	d.pressKeys("right right right right").assertWin("A new best!")
}

func TestMapTitleFollowsCurrentMapAcrossResume(t *testing.T) {
	f := newFixture(t)
	f.editFile("hall.yaml", "game.say(depth.unit)", `game.visit("field.yaml")`)
	d := f.openFile("hall.yaml")
	assertEqual(t, "title", d.pressKeys("down").view().MapTitle, "Trials · Field")
	d.Close()
	d = f.openFile("hall.yaml")
	assertEqual(t, "title after resuming", d.view().MapTitle, "Trials · Field")
	assertEqual(t, "title after undo", d.pressKeys("u").view().MapTitle, "Trials · Hall")
}

func TestRandomInputLeavesNoTimerOrLock(t *testing.T) {
	keyNames := strings.Fields("up down left right h j k l shift+left space enter f c p r n u u H m w o ? : 1 2 esc home end + - ctrl+r ctrl+s")
	for seed, name := range []string{"", "hall.yaml", "field.yaml", "clock.yaml"} {
		f := newFixture(t)
		f.options.Solve = func(context.Context, *game.Game, solve.Options) ([]game.Move, error) { return nil, nil }
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		d := f.openFile(name)
		for range 500 {
			switch choice := random.IntN(10); {
			case d.IsClosed():
				d = f.openFile(name)
			case choice == 0:
				d.clickCell(random.IntN(8), random.IntN(4))
			case choice == 1:
				d.runBackgroundWork()
				d.advanceTime(100 * time.Millisecond)
				d.SelectMenuItem(random.IntN(4))
			case choice == 2:
				d.CancelDialog()
			default:
				d.HandleKey(keyNames[random.IntN(len(keyNames))])
			}
			d.TakeNewMessages()
		}
		d.Close()
		assertEqual(t, "close error", d.TakeCloseError(), nil)
		assertEqual(t, "timer count", len(d.timers), 0)
		assertEqual(t, "lock file count", len(f.globState("saves/*/*.lock")), len(f.listSaves()))
	}
}
