package editor_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"tilery/internal/must"
)

// startEditedSession opens a blank floor of four cells, and paints a wall at 0,0 without saving.
func startEditedSession(t *testing.T) *session {
	s := startSession(t, "a.yaml", formatFloorMap("...."))
	s.runCommands("goto 0,0;tile wall;apply")
	return s
}

func TestExternalChangeIsMergedWithUnsavedEdits(t *testing.T) {
	s := startEditedSession(t)
	theirs := "# Their comment.\n" + formatFloorMap("...~")
	s.writeFile("a.yaml", theirs)
	s.runIdleTicks()
	s.selectMenuItem("Merge both")
	s.assertFloor("#..~")
	assertEqual(t, "the file before saving", s.readFile("a.yaml"), theirs)
	s.runCommands("w")
	assertEqual(t, "the file", s.readFile("a.yaml"), "# Their comment.\n"+formatFloorMap("#..~"))
}

func TestSaveContinuesOnlyAfterCleanMerge(t *testing.T) {
	for theirRow, expectedRow := range map[string]string{"...~": "#..~", "~..~": "~..~"} {
		s := startEditedSession(t)
		s.writeFile("a.yaml", formatFloorMap(theirRow))
		s.runCommands("wq")
		s.selectMenuItem("Merge both")
		s.assertFloor("#..~")
		assertEqual(t, "the file", s.readFile("a.yaml"), formatFloorMap(expectedRow))
		assertEqual(t, "has quit", s.hasQuit, len(s.Document().Map().Conflicts()) == 0)
	}
}

func TestUndoneAnswerCannotOverwriteTheirChange(t *testing.T) {
	for _, answer := range []string{"Merge both", "Load theirs"} {
		s := startEditedSession(t)
		s.writeFile("a.yaml", formatFloorMap("...~"))
		s.runCommands("merge")
		s.selectMenuItem(answer)
		s.runCommands("undo;right;apply;w")
		assertEqual(t, "the file", s.readFile("a.yaml"), formatFloorMap("...~"))
		s.Close()

		next := s.openNewSession("a.yaml")
		next.selectMenuItem("Recover")
		next.selectMenuItem("Merge both")
		next.assertFloor("##.~")
		next.assertConflictCount(0)
	}
}

func TestSecondMergeUsesFirstFileAsBase(t *testing.T) {
	s := startEditedSession(t)
	for _, row := range []string{"...~", "..~."} {
		s.writeFile("a.yaml", formatFloorMap(row))
		s.runCommands("merge")
		s.selectMenuItem("Merge both")
	}
	s.assertFloor("#.~.")
	s.runCommands("merge")
	s.assertStatus("no changes on disk")
}

func TestMergeOfEqualEditsLeavesMapClean(t *testing.T) {
	s := startEditedSession(t)
	s.writeFile("a.yaml", formatFloorMap("#..~"))
	s.runCommands("merge")
	s.selectMenuItem("Merge both")
	assertEqual(t, "unsaved", s.Document().IsDirty(), false)
}

func TestMergeKeepsBaseOfRemovedFile(t *testing.T) {
	s := startEditedSession(t)
	must.Do(t, os.Remove(s.getPath("a.yaml")))
	s.runIdleTicks()
	s.writeFile("a.yaml", formatFloorMap("...~"))
	s.runIdleTicks()
	s.selectMenuItem("Merge both")
	s.assertFloor("#..~")
	s.assertConflictCount(0)
}

func TestInvalidFileIsNotOfferedForMerge(t *testing.T) {
	s := startEditedSession(t)
	s.writeFile("a.yaml", "size: [")
	s.runCommands("w")
	assertEqual(t, "the prompt gives the reason", strings.Contains(s.menu.Text, "cannot be merged"), true)
	assertEqual(t, "the first answer", s.menu.Items[0].Label, "Keep mine")
}

func TestRecoveryIsMergedWithChangedFile(t *testing.T) {
	for edits, expected := range map[string]string{"right;apply": "##.~", "row-insert": "???? #..~"} {
		s := startEditedSession(t)
		s.runCommands(edits)
		s.Close()
		s.writeFile("a.yaml", formatFloorMap("...~"))
		next := s.openNewSession("a.yaml")
		next.selectMenuItem("Recover")
		next.selectMenuItem("Merge both")
		next.assertFloor(expected)
		next.assertConflictCount(0)
		next.assertRecovers()
	}
}

func TestRecoveryWithoutBaseMakesEachDifferenceAConflict(t *testing.T) {
	s := startEditedSession(t)
	s.Close()
	logName := ".state/" + must.Get(os.ReadDir(s.getPath(".state")))(t)[0].Name()
	s.writeFile(logName, regexp.MustCompile(`,"base":"\w+"`).ReplaceAllString(s.readFile(logName), ""))
	s.writeFile("a.yaml", formatFloorMap("...~"))
	next := s.openNewSession("a.yaml")
	next.selectMenuItem("Recover")
	next.selectMenuItem("Merge both")
	next.assertFloor("#...")
	next.assertConflictCount(2)
}
