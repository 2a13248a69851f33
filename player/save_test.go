package player_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"tilery/game"
	"tilery/game/replay"
	"tilery/internal/must"
	"tilery/player"
	"tilery/tilemap"
)

func TestGameResumesAfterQuitOrKill(t *testing.T) {
	quit := newFixture(t)
	d := quit.openFile("hall.yaml").pressKeys("up 1 right right u right right")
	killed := quit.simulateKill()
	d.pressKeys("q")
	for _, f := range []*fixture{quit, killed} {
		d = f.openFile("hall.yaml")
		d.assertNotice("Resumed your saved game at move 4.")
		assertEqual(t, "position", *d.view().PlayerPosition, tilemap.Pt(3, 1))
		assertContains(t, d.formatMessages(), "The floor creaks.")
		d.pressKeys("u right right right right").assertWin("sets no record")
		assertEqual(t, "saves of a finished game", len(f.listSaves()), 0)
	}
}

// TestSourceHashIsStable pins the hash, because a save whose hash differs cannot use its snapshot.
func TestSourceHashIsStable(t *testing.T) {
	f := newFixture(t)
	f.openFile("fog.yaml").pressKeys("right q")
	assertContains(t, string(must.Get(os.ReadFile(f.listSaves()[0]))(t)), `source: "b2c487bb7cbe42c6"`)
}

func TestUndoAfterLossSavesGameAgain(t *testing.T) {
	f := newFixture(t)
	f.openFile("hall.yaml").pressKeys("left left up 2 u")
	f.simulateKill().openFile("hall.yaml").assertMoveCount(2)
}

func TestConcurrentControllersKeepSeparateSaves(t *testing.T) {
	f := newFixture(t)
	first := f.openFile("hall.yaml").pressKeys("right")
	second := f.openFile("hall.yaml")
	second.assertNotice("open in another window")
	second.pressKeys("right right q")
	first.pressKeys("q")

	first = f.openFile("hall.yaml")
	second = f.openFile("hall.yaml")
	first.assertNotice("Resumed")
	second.assertNotice("Resumed")
	first.pressKeys("r " + winningKeys)
	second.pressKeys("r left " + winningKeys).assertWin("Your best is 6 moves.")
}

func TestSaveWithOtherSeedIsKept(t *testing.T) {
	f := newFixture(t)
	f.options.Seed = new(uint64(1))
	f.openFile("hall.yaml").pressKeys("right q")
	f.options.Seed = new(uint64(2))
	d := f.openFile("hall.yaml")
	d.assertMoveCount(0)
	assertEqual(t, "seed", d.game().Seed(), 2)
	assertEqual(t, "save count", len(f.listSaves()), 1)
}

func TestSaveSurvivesEditsThatDoNotAffectPlay(t *testing.T) {
	for name, edit := range listCosmeticEdits() {
		t.Run(name, func(t *testing.T) {
			f := newFixtureWithRules(t)
			f.openFile("hall.yaml").pressKeys("right right right right q")
			f.editFile(edit.file, edit.oldText, edit.newText)
			f.timePerRead = time.Second // the same holds for a game that is slow to replay
			d := f.openFile("hall.yaml")
			d.assertNotice("files have changed")
			d.pressKeys("right right").assertWin("A new best!")
		})
	}
}

func TestResumedGameUsesEditedMessages(t *testing.T) {
	f := newFixture(t)
	f.openFile("hall.yaml").pressKeys("right right right q")
	f.editFile("hall.yaml", "The floor creaks.", "A board groans.")
	f.openFile("hall.yaml").pressKeys("q")
	f.timePerRead = time.Second
	d := f.openFile("hall.yaml")
	d.assertNotice("Earlier moves cannot be undone.")
	assertEqual(t, "messages in the snapshot", d.formatMessages(), "A board groans.\n")
}

func TestSlowGameResumesFromSnapshot(t *testing.T) {
	f := newFixture(t)
	f.timePerRead = time.Second
	f.openFile("hall.yaml").pressKeys(strings.Repeat("left ", 40) + "right right right right")
	d := f.simulateKill().openFile("hall.yaml")
	d.assertNotice("move 44. Earlier moves cannot be undone.")
	d.pressKeys("ctrl+s").assertNotice("Recorded 44 moves")
	d.pressKeys("right right").assertWin("A new best!")
}

// openIncompatibleSave saves a game of four moves, changes the outcome of the second, and reopens the level.
func (f *fixture) openIncompatibleSave() *driver {
	f.openFile("hall.yaml").pressKeys("right right right right q")
	f.editFile("hall.yaml", "at: [3, 1]", "at: [2, 1]")
	return f.openFile("hall.yaml")
}

func TestIncompatibleSaveOffersResolutions(t *testing.T) {
	for label, expected := range map[string]struct{ moveCount, saveCount int }{
		"Start a new game": {0, 1}, "the old board": {4, 2}, "from move 1": {1, 2}, "Delete": {0, 0},
	} {
		t.Run(label, func(t *testing.T) {
			f := newFixture(t)
			d := f.openIncompatibleSave()
			assertContains(t, getDialog[*player.ChoiceDialog](d).Text, "have changed since you saved", "move 2 of 4")
			d.chooseOption(label)
			d.assertMoveCount(expected.moveCount)
			d.pressKeys("q")
			assertEqual(t, "save count", len(f.listSaves()), expected.saveCount)
		})
	}
}

func TestClosingAtIncompatibleSaveReleasesIt(t *testing.T) {
	f := newFixture(t)
	f.openIncompatibleSave().Close()
	f.openFile("hall.yaml").chooseOption("the old board")
}

func TestDivergedGameKeepsResumingFromItsSnapshot(t *testing.T) {
	f := newFixture(t)
	d := f.openIncompatibleSave()
	d.chooseOption("the old board")
	d.pressKeys("up up q")
	f.editFile("hall.yaml", "name: Hall", "name: Great Hall")
	f.openFile("hall.yaml").pressKeys("down left")

	d = f.simulateKill().openFile("hall.yaml")
	d.assertNotice("move 8. Earlier moves cannot be undone.")
	assertContains(t, d.formatMessages(), "The floor creaks.")
	d.pressKeys("ctrl+s").assertNotice("its moves would not replay")
}

func TestSaveResumesFromSnapshotAfterEngineChange(t *testing.T) {
	sourcePattern := regexp.MustCompile(`source: ".*"`)
	f := newFixture(t)
	f.openFile("hall.yaml").pressKeys("right right right right q")
	savePath := f.listSaves()[0]
	saveText := must.Get(os.ReadFile(savePath))(t)
	must.Do(t, os.Remove(savePath))

	// An edit that the save's source hash does not reveal stands in for an engine that plays the moves differently.
	f.editFile("hall.yaml", "or 0) + 1", "or 0) + 10")
	f.openFile("hall.yaml").pressKeys("left q")
	savePath = f.listSaves()[0]
	currentSource := sourcePattern.Find(must.Get(os.ReadFile(savePath))(t))
	must.Do(t, os.WriteFile(savePath, sourcePattern.ReplaceAll(saveText, currentSource), 0o600))

	d := f.openFile("hall.yaml")
	d.assertNotice("move 4. Earlier moves cannot be undone.")
	assertEqual(t, "state", fmt.Sprint(d.game().State()), "map[creaks:1]")
	d.pressKeys("ctrl+s").assertNotice("its moves would not replay")
	d.pressKeys("right right").assertWin("")
}

func TestRecordingOfResumedGameEqualsFreshRecording(t *testing.T) {
	f := newFixture(t)
	f.options.Seed = new(uint64(5))
	f.openFile("hall.yaml").pressKeys("up 1 right right u q")
	d := f.openFile("hall.yaml").pressKeys("u up esc down right right right ctrl+s")
	actual, _, err := replay.Open(filepath.Join(f.stateDirectory, "replays", "hall.1.replay.yaml"))
	must.Do(t, err)

	moves := must.Get(game.ParseMoves("up/1 right*3"))(t)
	expected := must.Get(replay.Record(d.game().Level(), 5, moves))(t)
	expected.Level = actual.Level
	assertEqual(t, "replay", string(actual.Encode()), string(expected.Encode()))
}

func TestDamagedFilesAreQuarantinedAndReportedOnce(t *testing.T) {
	f := newFixture(t)
	f.openFile("hall.yaml").pressKeys("right q")
	for _, path := range []string{f.listSaves()[0], filepath.Join(f.stateDirectory, "records.yaml")} {
		must.Do(t, os.WriteFile(path, []byte("version: 1\nlevels: [{\n"), 0o600))
	}
	d := f.openFile("hall.yaml")
	d.assertNotice("Your saved game is set aside")
	assertContains(t, d.view().StoreErr.Error(), "cannot read the records")
	d.pressKeys(winningKeys).assertWin("A new best!")

	view := f.openFile("hall.yaml").view()
	assertEqual(t, "best", view.Best, "6 moves")
	assertEqual(t, "notice", view.Notice, player.Notice{})
	assertEqual(t, "store error", view.StoreErr, nil)
	for _, pattern := range []string{"records.yaml.*.damaged", "saves/*/*.damaged"} {
		assertEqual(t, pattern, len(f.globState(pattern)), 1)
	}
}

func TestSaveWithNewerVersionIsReportedAndKept(t *testing.T) {
	f := newFixture(t)
	f.openFile("hall.yaml").pressKeys("right q")
	must.Do(t, os.WriteFile(f.listSaves()[0], []byte("version: 99\n"), 0o600))
	d := f.openFile("hall.yaml")
	d.assertNotice("cannot be read")
	d.pressKeys(winningKeys + " q")
	assertEqual(t, "save count", len(f.listSaves()), 1)
}

func TestSaveFailureIsReportedAndPlayContinues(t *testing.T) {
	f := newFixture(t)
	f.stateDirectory = filepath.Join(f.packDirectory, "hall.yaml", "state")
	d := f.openFile("hall.yaml")
	d.pressKeys("right right").assertMoveCount(2)
	assertContains(t, d.view().StoreErr.Error(), "cannot save the game")
	assertContains(t, d.pressKeys("esc").TakeCloseError().Error(), "cannot save the game")
}
