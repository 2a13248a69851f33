package editor_test

import (
	"os"
	"strings"
	"testing"

	"tilery/internal/must"
)

// assertRecovers closes the editor with its edits unsaved, and checks that another recovers them.
func (s *session) assertRecovers() {
	s.t.Helper()
	s.Close()
	next := s.openNewSession("a.yaml")
	next.selectMenuItem("Recover")
	assertEqual(s.t, "the recovered map", next.Document().Map().Hash(), s.Document().Map().Hash())
	assertEqual(s.t, "the conflict menu", next.menu, nil)
}

func TestRecoveryRestoresEditsWithoutWritingFile(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("goto 2,2;apply;right;apply")
	assertEqual(t, "the recovery menu while the first editor runs", s.openNewSession("a.yaml").menu, nil)
	s.Close()
	logs, _ := os.ReadDir(s.getPath(".state"))
	log := ".state/" + logs[0].Name()
	s.writeFile(log, s.readFile(log)+`{"patch":{"layer":"flo`)

	s.openNewSession("a.yaml").selectMenuItem("Later")
	next := s.openNewSession("a.yaml")
	next.selectMenuItem("Recover")
	next.AssertEncodedEqual(s.EncodeMap())
	assertEqual(t, "the file", s.readFile("a.yaml"), roomMap)
	next.runCommands("undo")
	next.AssertEncodedEqual(roomMap)
	next.runCommands("redo;w")
	next.Close()
	logs, _ = os.ReadDir(s.getPath(".state"))
	assertEqual(t, "the number of files left", len(logs), 0)
}

func TestLoggingResumesWhenDirectoryIsWritable(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap, ".state", "not a directory")
	s.runCommands("goto 2,2;apply")
	s.Close()
	s.RunTick()
	s.assertStatus("save often")
	must.Do(t, os.Remove(s.getPath(".state")))
	s.runCommands("right;apply")
	s.assertRecovers()
}

func TestChangeTooLargeForPatchIsRecovered(t *testing.T) {
	s := startSession(t, "a.yaml", formatBlankMap("200, 200"))
	s.runCommands("apply;mix wall 1 floor 1;fill;right;apply;tile sand;brush;apply")
	s.assertRecovers()
}

func TestInfiniteNumberIsRecovered(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("goto trap;set reach .inf")
	s.assertRecovers()
}

func TestOpeningPackOffersRecoveryOfAllMaps(t *testing.T) {
	s := startPackSession(t)
	s.runCommands("open " + s.getPath("b.yaml") + ";goto 2,2;apply")
	s.Close()
	next := s.openNewSession(".")
	next.selectMenuItem("Recover")
	assertEqual(t, "the map shown", next.Document().Name(), "b.yaml")
	next.AssertEncodedEqual(s.EncodeMap())
}

func TestNeverSavedMapIsOfferedWithSiblings(t *testing.T) {
	for _, s := range []*session{startPackSession(t), startSession(t, "a.yaml", roomMap)} {
		s.runCommands("new attic;apply")
		s.Close()
		next := s.openNewSession("a.yaml")
		next.selectMenuItem("Recover")
		next.runCommands("w")
		assertEqual(t, "the file", s.readFile("attic.yaml"), s.EncodeMap())
	}
}

func TestUnrelatedMapIsNotOfferedForRecovery(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap, "b.yaml", roomMap)
	s.runCommands("goto 2,2;apply")
	s.Close()
	assertEqual(t, "the offer", s.openNewSession("b.yaml").menu, nil)
}

// recoverOverChangedFile ends a session with an unsaved edit, changes the file without changing
// its modification time, and recovers the edit in a new session.
func recoverOverChangedFile(t *testing.T) (s *session, recoveredText, fileText string) {
	first := startSession(t, "a.yaml", roomMap)
	modificationTime := must.Get(os.Stat(first.getPath("a.yaml")))(t).ModTime()
	first.runCommands("goto 2,2;apply")
	first.Close()
	fileText = roomMap + "author: someone else\n"
	first.writeFile("a.yaml", fileText)
	must.Do(t, os.Chtimes(first.getPath("a.yaml"), modificationTime, modificationTime))
	s = first.openNewSession("a.yaml")
	assertEqual(t, "the prompt mentions the change", strings.Contains(s.menu.Text, "has changed since"), true)
	s.selectMenuItem("Recover")
	return s, first.EncodeMap(), fileText
}

func TestRecoveryOverChangedFileIsAConflict(t *testing.T) {
	for _, answer := range []string{"Keep mine", "Load theirs"} {
		s, expectedFile, expectedBackup := recoverOverChangedFile(t)
		if answer == "Load theirs" {
			expectedFile, expectedBackup = expectedBackup, expectedFile
		}
		s.selectMenuItem(answer)
		s.runCommands("w")
		assertEqual(t, answer+": the file", s.readFile("a.yaml"), expectedFile)
		assertEqual(t, answer+": the backup", s.readFile("a.yaml.1.bak"), expectedBackup)
	}
}

func TestUnresolvedRecoveryConflictBlocksSaveAndSurvivesCrash(t *testing.T) {
	s, recoveredText, fileText := recoverOverChangedFile(t)
	s.menu = nil // as if the user pressed Esc
	s.runCommands("w")
	assertEqual(t, "the file", s.readFile("a.yaml"), fileText)
	assertEqual(t, "the prompt", s.menu.Title, "a.yaml changed on disk")
	s.Close()
	next := s.openNewSession("a.yaml")
	next.selectMenuItem("Recover")
	next.selectMenuItem("Keep mine")
	next.AssertEncodedEqual(recoveredText)
	assertEqual(t, "the backup", s.readFile("a.yaml.1.bak"), fileText)
}

func TestRecoveryAfterResolvedConflictDoesNotPromptAgain(t *testing.T) {
	s, _, _ := recoverOverChangedFile(t)
	s.selectMenuItem("Keep mine")
	s.assertRecovers()
}

func TestLargeIntegerIsRecoveredExactly(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("goto trap;set id 9007199254740993;set ids [1, 18446744073709551615]")
	s.AssertEncodedContains("9007199254740993", "18446744073709551615")
	s.Close()
	next := s.openNewSession("a.yaml")
	next.selectMenuItem("Recover")
	next.AssertEncodedContains("9007199254740993", "18446744073709551615")
}
