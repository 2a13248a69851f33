package player_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"tilery/game"
	"tilery/internal/must"
)

// slowWinningKeys wins hall.yaml in 8 moves.
const slowWinningKeys = "left left " + winningKeys

func TestOnlyBetterUnassistedWinSetsRecord(t *testing.T) {
	d := newFixture(t).fixScriptError().openFile("hall.yaml")
	d.pressKeys(slowWinningKeys).assertWin("A new best!")
	d.pressKeys("r left u " + winningKeys).assertWin("sets no record")
	d.pressKeys("r H").runBackgroundWork()
	d.pressKeys(winningKeys).assertWin("sets no record")
	assertEqual(t, "best", d.view().Best, "8 moves")
	d.pressKeys("r left " + winningKeys).assertWin("A new best! It was 8 moves.")
	d.pressKeys("r " + slowWinningKeys).assertWin("Your best is 7 moves.")
}

// newFixtureWithRules returns a fixture whose hall.yaml has a ruleset file and a tileset file.
func newFixtureWithRules(t *testing.T) *fixture {
	f := newFixture(t)
	f.writeFile("rules.lua", "local rules = { on_move = require('walk').on_move }\nreturn rules\n")
	f.writeFile("tiles.yaml", "tiles:\n  player: {glyph: '@', layer: mob}\n")
	f.editFile("hall.yaml", "size:", "rules: rules.lua\ntileset: tiles.yaml\nsize:")
	return f
}

type fileEdit struct{ file, oldText, newText string }

func listCosmeticEdits() map[string]fileEdit {
	return map[string]fileEdit{
		"title":          {"hall.yaml", "name: Hall", "name: Great Hall"},
		"author":         {"hall.yaml", "size:", "author: Test Author\nsize:"},
		"comment":        {"hall.yaml", "layers:", "# The map.\nlayers:"},
		"formatting":     {"hall.yaml", "[7, 3]", "[ 7,3 ]"},
		"glyph":          {"hall.yaml", `glyph: "K"`, `glyph: "k", fg: red`},
		"unused tile":    {"tiles.yaml", "tiles:\n", "tiles:\n  rock: {glyph: o, solid: true}\n"},
		"decoration":     {"hall.yaml", ",,,,,,,\n", ",,, ,,,\n"},
		"message":        {"hall.yaml", "The floor creaks.", "A board groans."},
		"script comment": {"hall.yaml", "on_enter: game.win()", "on_enter: game.win() -- the exit"},
		"Lua comment":    {"rules.lua", "return rules", "-- The rules.\nreturn rules"},
		"Lua refactor":   {"rules.lua", "local rules = { on_move = require('walk').on_move }", "local rules = {}\nrules.on_move = require('walk').on_move"},
	}
}

func TestRecordSurvivesEditsThatDoNotAffectPlay(t *testing.T) {
	edits := listCosmeticEdits()
	edits["state key"] = fileEdit{"hall.yaml", "state.creaks = (state.creaks or 0) + 1", "state.creak_count = 1"}
	for name, edit := range edits {
		t.Run(name, func(t *testing.T) {
			f := newFixtureWithRules(t)
			f.openFile("hall.yaml").pressKeys(winningKeys + " q")
			f.editFile(edit.file, edit.oldText, edit.newText)
			d := f.openFile("hall.yaml")
			assertEqual(t, "best", d.view().Best, "6 moves")
			d.pressKeys(slowWinningKeys).assertWin("Your best is 6 moves.")
		})
	}
}

func TestTimedRecordSurvivesRetitling(t *testing.T) {
	f := newFixture(t)
	f.writeFile("random.yaml", "name: Random\nsize: [2, 1]\nrules: random.lua\n")
	f.writeFile("random.lua", `return { timed = true, actions = {
  { name = "roll", key = "x", run = function()
    if state.has_rolled and math.random(20) == 1 then game.win() end
    state.has_rolled = true
  end },
} }`)
	winWithInterval := func(interval time.Duration) *driver {
		d := f.openFile("random.yaml")
		for d.game().Status() == game.Playing {
			must.Do(t, d.pressKeys("x").view().InputErr)
			d.advanceTime(interval)
		}
		return d
	}
	best := winWithInterval(10 * time.Millisecond).view().Best
	f.editFile("random.yaml", "Random", "Dice")
	winWithInterval(time.Minute).assertWin("Your best is " + best)
}

func TestRecordIsReplacedAfterItsMovesStopWinning(t *testing.T) {
	for name, edit := range map[string]fileEdit{
		"map":   {"hall.yaml", "at: [6, 1]", "at: [6, 0]"},
		"rules": {"rules.lua", "return rules", "function rules.on_turn()\n  state.first_x = state.first_x or map.find('player')\n  if state.first_x == 1 then game.lose() end\nend\nreturn rules"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixtureWithRules(t)
			f.openFile("hall.yaml").pressKeys(winningKeys + " q")
			f.editFile(edit.file, edit.oldText, edit.newText)
			d := f.openFile("hall.yaml")
			assertEqual(t, "best", d.view().Best, "")
			d.pressKeys(slowWinningKeys + " up")
			assertEqual(t, "comparison", d.view().Result.RecordComparison, "A new best!")
		})
	}
}

func TestAssistedWinKeepsRecordOfChangedLevel(t *testing.T) {
	f := newFixture(t)
	f.openFile("hall.yaml").pressKeys(winningKeys + " q")
	f.editFile("hall.yaml", "at: [6, 1]", "at: [6, 0]")
	d := f.openFile("hall.yaml").pressKeys("left u " + winningKeys + " up")
	d.assertWin("sets no record")
	assertEqual(t, "best for the changed level", d.view().Best, "")
	f.editFile("hall.yaml", "at: [6, 0]", "at: [6, 1]")
	assertEqual(t, "best after reverting", f.openFile("hall.yaml").view().Best, "6 moves")
}

func TestRecordWithoutStoredGameLastsUntilTilesChange(t *testing.T) {
	f := newFixture(t)
	levelPath := must.Get(filepath.EvalSymlinks(filepath.Join(f.packDirectory, "hall.yaml")))(t)
	records := fmt.Appendf(nil, "version: 1\nlevels:\n  - {level: %q, wins: 1, moves: 6, milliseconds: 1, source: \"0123\"}\n", levelPath)
	must.Do(t, os.WriteFile(filepath.Join(f.stateDirectory, "records.yaml"), records, 0o600))

	f.openLevel(levelPath).pressKeys(slowWinningKeys).assertWin("Your best is 6 moves.")
	f.editFile("hall.yaml", "name: Hall", "name: Great Hall")
	f.openLevel(levelPath).pressKeys(slowWinningKeys).assertWin("Your best is 6 moves.")
	f.editFile("hall.yaml", "at: [6, 1]", "at: [6, 0]")
	assertEqual(t, "best", f.openLevel(levelPath).view().Best, "")
}

func TestBestGameIsStoredAsReplay(t *testing.T) {
	f := newFixture(t)
	f.openFile("hall.yaml").pressKeys(slowWinningKeys + " r " + winningKeys + " r " + slowWinningKeys)
	d := f.openLevel(f.globState("records/*.replay.yaml")[0])
	d.pressKeys("end").assertWin("")
	d.assertMoveCount(6)
}
