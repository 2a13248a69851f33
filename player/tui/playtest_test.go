package tui_test

import (
	"path/filepath"
	"testing"

	"tilery/game"
	"tilery/game/replay"
	"tilery/internal/must"
	"tilery/internal/tui/tuitest"
	"tilery/player"
	playertui "tilery/player/tui"
	"tilery/script"
	"tilery/tilemap/mapfile"
)

// openPlaytest opens a map of the pack as the editor does. The returned location is set if the author opens an error.
func (f *fixture) openPlaytest(name string, solution ...game.Move) (*tuitest.Terminal, *player.ErrorLocation) {
	pack, path, err := mapfile.Locate(filepath.Join(f.packDirectory, name))
	must.Do(f.t, err)
	term := tuitest.New(f.t, 80, 24)
	opened := &player.ErrorLocation{}
	playertui.OpenPlaytest(term.Screen, playertui.PlaytestConfig{
		Title:    name,
		File:     must.Get(pack.LoadMap(path))(f.t),
		Solution: solution,
		BuildLevel: func(printLine func(string)) (game.Level, error) {
			file, err := pack.LoadMap(path)
			if err != nil {
				return game.Level{}, err
			}
			return script.NewLevel(file, script.Options{Print: printLine})
		},
		OnOpenError: func(location *player.ErrorLocation) { *opened = *location },
	})
	return term, opened
}

func TestPanelShowsPrintsTriggersAndState(t *testing.T) {
	term, _ := newFixture(t).openPlaytest("hall.yaml")
	term.PressKeys("right right right")
	term.AssertVisible("Playtest  hall.yaml", "creaks = 1", "creak 1", `3 on_enter "creak"`)
	term.PressKeys("tab")
	term.AssertNotVisible("prints")
}

func TestErrorBoxShowsSourceLine(t *testing.T) {
	term, opened := newFixture(t).openPlaytest("hall.yaml")
	term.PressKeys("down")
	term.AssertVisible("38 │ game.say(depth.unit)", "saving a fix reloads")
	term.PressKeys("e")
	if term.TopPage() != nil || opened.Pos.Line != 38 {
		t.Errorf("opened %+v, expected line 38 and a closed page", opened)
	}
}

func TestSavingFileReloadsLevel(t *testing.T) {
	f := newFixture(t)
	f.editFile("clock.lua", "return rules", "return rules)")
	term, _ := f.openPlaytest("clock.yaml")
	term.AssertVisible("│ return rules)")
	term.PressKeys("right space ? u z tab")
	term.DragMouse("left", term.FindText("return rules)"))
	f.editFile("clock.lua", "return rules)", "return rules")
	term.WaitForText("r light")
}

func TestRecordingsAreNumberedNextToMap(t *testing.T) {
	f := newFixture(t)
	term, _ := f.openPlaytest("hall.yaml", game.Move{Action: "right"}, game.Move{Action: "right"})
	term.PressKeys("end left enter ctrl+s right right ctrl+s")
	term.AssertVisible("Recorded 3 moves")
	for name, moveCount := range map[string]int{"hall.1.replay.yaml": 1, "hall.2.replay.yaml": 3} {
		recording, file, err := replay.Open(filepath.Join(f.packDirectory, name))
		must.Do(t, err)
		must.Get(recording.Verify(must.Get(script.NewLevel(file, script.Options{}))(t)))(t)
		if len(recording.Digests) != moveCount+1 {
			t.Errorf("%s has %d digests, expected %d", name, len(recording.Digests), moveCount+1)
		}
	}
}
