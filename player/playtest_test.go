package player_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tilery/game"
	"tilery/game/replay"
	"tilery/internal/must"
	"tilery/player"
	"tilery/script"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// openPlaytest opens playtest on a map of the pack.
func (f *fixture) openPlaytest(name string, playtest player.Playtest) *driver {
	playtest.BuildLevel = func(printLine func(string)) (game.Level, error) {
		pack, path, err := mapfile.Locate(filepath.Join(f.packDirectory, name))
		must.Do(f.t, err)
		return script.NewLevel(must.Get(pack.LoadMap(path))(f.t), script.Options{Print: printLine})
	}
	d, options := f.newDriver()
	d.Controller = player.OpenPlaytest(playtest, options)
	return d
}

func TestDebugLogHasPrintsTriggersAndState(t *testing.T) {
	f := newFixture(t)
	d := f.openPlaytest("hall.yaml", player.Playtest{})
	log := d.pressKeys("right right right").view().DebugLog
	expected := []player.DebugEntry{{Text: `3 on_enter "creak" 3,1`, IsTrigger: true}, {Text: "creak\t1"}}
	if entries := log.LastEntries(10); !slices.Equal(entries, expected) {
		t.Errorf("got %v, expected %v", entries, expected)
	}
	assertEqual(t, "state", strings.Join(log.StateLines(), "\n"), "creaks = 1")
	assertEqual(t, "state lines after undo", len(d.pressKeys("u").view().DebugLog.StateLines()), 0)
	assertEqual(t, "stored files", len(f.globState("*")), 0)
}

func TestScriptErrorIsLocatedAndCanBeOpened(t *testing.T) {
	var opened *player.ErrorLocation
	d := newFixture(t).openPlaytest("hall.yaml", player.Playtest{OnOpenError: func(location *player.ErrorLocation) { opened = location }})
	assertEqual(t, "source line", d.pressKeys("down").view().Error.SourceLine, "game.say(depth.unit)")
	d.assertMoveCount(0)
	assertEqual(t, "closed", d.pressKeys("e").IsClosed(), true)
	if opened.Pos.Line != 38 || opened.At != tilemap.Pt(0, 2) || opened.Layer != tilemap.Trigger {
		t.Errorf("opened %+v, expected line 38 and the trigger at 0,2", opened)
	}
}

func TestReloadReplaysMovesAndRetriesFailedOnes(t *testing.T) {
	f := newFixture(t)
	d := f.openPlaytest("hall.yaml", player.Playtest{}).pressKeys("right right right right")
	f.editFile("hall.yaml", `game.say("The floor creaks.")`, `game.shout()`)
	d.ReloadPlaytest()
	assertEqual(t, "source line", d.view().Error.SourceLine, "game.shout()")
	d.assertMoveCount(2)

	f.editFile("hall.yaml", `game.shout()`, `game.say("Fixed.")`)
	d.ReloadPlaytest()
	d.assertNotice("Reloaded, and replayed 4 of 4 moves.")
	assertContains(t, d.formatMessages(), "Fixed.")
}

func TestLevelThatCannotStartWaitsForReload(t *testing.T) {
	f := newFixture(t)
	f.editFile("clock.lua", "return rules", "return rules)")
	d := f.openPlaytest("clock.yaml", player.Playtest{})
	d.pressKeys("right space ? u").clickCell(0, 0)
	assertEqual(t, "source line", d.view().Error.SourceLine, "return rules)")
	f.editFile("clock.lua", "return rules)", "return rules")
	d.ReloadPlaytest()
	assertContains(t, d.formatShortcuts(), "r light")
}

func TestRecordingAfterReloadVerifiesAndRunsNoScript(t *testing.T) {
	f := newFixture(t)
	var recording *replay.Replay
	d := f.openPlaytest("hall.yaml", player.Playtest{
		ReplayMoves: must.Get(game.ParseMoves("right right"))(t),
		SaveReplay: func(saved *replay.Replay) (string, error) {
			recording = saved
			return "memory", nil
		},
	})
	d.advanceTime(time.Minute)
	d.assertMoveCount(2)
	d.pressKeys("left enter right right")
	f.editFile("hall.yaml", "The floor creaks.", "A board groans.")
	d.ReloadPlaytest()
	d.pressKeys("ctrl+s").assertNotice("Recorded 3 moves in memory")
	assertEqual(t, "log length", len(d.view().DebugLog.LastEntries(10)), 2)
	assertEqual(t, "digest count", len(recording.Digests), 4)
	must.Get(recording.Verify(d.game().Level()))(t)
}
