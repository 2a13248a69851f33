package editor_test

import (
	"os"
	"strings"
	"testing"

	"tilery/editor/dialog"
	"tilery/internal/must"
	"tilery/internal/yamldoc"
)

func TestFailedSaveLeavesMapDirty(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("goto 2,2;apply")
	s.Close()
	moved := t.TempDir() + "/moved"
	must.Do(t, os.Rename(s.directory, moved))
	s.assertRejected("wq", "not saved")
	assertEqual(t, "unsaved and still open", s.Document().IsDirty() && !s.hasQuit, true)
	s.directory = moved
	assertEqual(t, "the file", s.readFile("a.yaml"), roomMap)
}

func TestPaintingOneCellChangesOneLine(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("goto 2,1;apply;w")
	assertEqual(t, "the file", s.readFile("a.yaml"), strings.Replace(roomMap, "#,,,,,#", "#,#,,,#", 1))
}

func TestQuitPromptsForUnsavedChanges(t *testing.T) {
	for answer, saved := range map[string]bool{"Save": true, "Discard": false, "Continue": false} {
		s := startSession(t, "a.yaml", roomMap)
		s.runCommands("goto 2,2;apply;q")
		assertEqual(t, "quit before the answer", s.hasQuit, false)
		s.selectMenuItem(answer)
		assertEqual(t, answer+": quit", s.hasQuit, answer != "Continue")
		assertEqual(t, answer+": saved", s.readFile("a.yaml") != roomMap, saved)
		s.Close()
		assertEqual(t, answer+": an offer to recover", s.openNewSession("a.yaml").menu != nil, answer == "Continue")
	}
}

func TestSaveAs(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap, "b.yaml", "precious")
	s.runCommands("goto 2,2;apply;w " + s.getPath("b.yaml"))
	s.selectMenuItem("Keep it")
	assertEqual(t, "the other file", s.readFile("b.yaml"), "precious")
	s.runCommands("save-as " + s.getPath("c") + ";undo;w")
	assertEqual(t, "the new file", s.readFile("c.yaml"), roomMap)

	s.runCommands("open minesweeper/expert;w")
	s.submitForm(dialog.Values{"path": s.getPath("mine.yaml")})
	assertEqual(t, "the copy's rules", s.openNewSession("mine.yaml").Document().File.Rules(), "minesweeper")
}

func TestSaveAsWarnsOfUnreachableRules(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap+"rules: own.lua\n", "own.lua", "return {}")
	s.runCommands("save-as " + t.TempDir() + "/b")
	s.assertStatus("own.lua are out of reach")
}

func TestSaveAsCancelsPendingOperation(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap+"tileset: set.yaml\n", "set.yaml", "extends: dungeon\ntiles: {gold: {glyph: g}}\n")
	before := s.EncodeMap()
	s.runCommands("generate caves seed=3;save-as " + t.TempDir() + "/b;goto 2,2;apply")
	assertEqual(t, "unsaved", s.Document().IsDirty(), true)
	s.undoAll()
	s.AssertEncodedEqual(before)
}

func TestSaveDoesNotReplaceUnreadableFile(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("goto 2,2;apply")
	must.Do(t, os.Truncate(s.getPath("a.yaml"), yamldoc.MaxBytes+1))
	s.assertRejected("w", ":save-as")
	assertEqual(t, "unsaved", s.Document().IsDirty(), true)
}

func TestSaveAllChangesNothingIfOneFileIsReadOnly(t *testing.T) {
	s := startPackSession(t)
	filesBefore := s.dumpFiles()
	must.Do(t, os.Chmod(s.getPath("b.yaml"), 0o444))
	s.runCommands("replace wall rock pack")
	for _, line := range []string{"save-all", "save-quit"} {
		s.assertRejected(line, "b.yaml")
		assertEqual(t, "the files after "+line, s.dumpFiles(), filesBefore)
		assertEqual(t, "unsaved and still open", s.Document().IsDirty() && !s.hasQuit, true)
	}
	must.Do(t, os.Chmod(s.getPath("b.yaml"), 0o644))
	s.runCommands("save-all")
	s.assertStatus("Saved 2 maps")
}

func TestSaveAllResolvesConflictsBeforeWriting(t *testing.T) {
	s := startPackSession(t)
	s.runCommands("replace wall rock pack")
	s.writeFile("b.yaml", roomMap+"author: someone else\n")
	s.runCommands("save-all")
	assertEqual(t, "the other map during the prompt", s.readFile("a.yaml"), roomMap)
	s.selectMenuItem("Keep mine")
	assertEqual(t, "the saved map", s.readFile("a.yaml"), s.EncodeMap())
	assertEqual(t, "the map with the conflict", s.readFile("b.yaml"), s.EncodeMap())
	assertEqual(t, "the backup", s.readFile("b.yaml.1.bak"), roomMap+"author: someone else\n")
}
