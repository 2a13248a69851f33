package editor_test

import (
	"os"
	"strings"
	"testing"

	"tilery/game"
	"tilery/game/replay"
	"tilery/internal/must"
	"tilery/script"
)

// startReplaySession opens a pack whose only level, a.yaml, is won in b.yaml. a.replay.yaml
// passes, and a.1.replay.yaml has a wrong digest.
func startReplaySession(t *testing.T) *session {
	s := startSession(t,
		"a.yaml", strings.Replace(roomMap, "to: trap", "to: b.yaml#trap", 1),
		"b.yaml", strings.Replace(roomMap, `game.say("Click.")`, "game.win()", 1),
		"pack.yaml", "levels: [a.yaml]\n")
	recorded := s.recordWinningReplay()
	s.writeFile("a.replay.yaml", "# The short way.\n"+strings.Replace(string(recorded.Encode()), "\n", "  # A trailing comment.\n", 1))
	recorded.Digests[1]++
	s.writeFile("a.1.replay.yaml", string(recorded.Encode()))
	return s
}

// recordWinningReplay walks onto the cell at 3,3 of a.yaml, which must win the game.
func (s *session) recordWinningReplay() *replay.Replay {
	s.t.Helper()
	s.runCommands("play")
	level := must.Get(s.playtest.BuildLevel(nil))(s.t)
	moves := must.Get(game.ParseMoves("down down right right"))(s.t)
	recorded := must.Get(replay.Record(level, 0, moves))(s.t)
	assertEqual(s.t, "the status of the replay", recorded.Status, "won")
	recorded.Level = "a.yaml"
	return recorded
}

func (s *session) isReplayPassing(name string) bool {
	s.t.Helper()
	stored, file, err := replay.Open(s.getPath(name))
	must.Do(s.t, err)
	level, err := script.NewLevel(file, script.Options{})
	if err == nil {
		_, err = stored.Verify(level)
	}
	return err == nil
}

func TestRenameMapUpdatesReplays(t *testing.T) {
	s := startReplaySession(t)
	before := s.readFile("a.replay.yaml")
	s.runCommands("level-rename hall;open " + s.getPath("b.yaml") + ";level-rename pit")
	assertEqual(t, "the good replay passes", s.isReplayPassing("hall.replay.yaml"), true)
	assertEqual(t, "the bad one passes", s.isReplayPassing("hall.1.replay.yaml"), false)
	s.runCommands("undo;tab-next;undo")
	assertEqual(t, "the replay, undone", s.readFile("a.replay.yaml"), before)
	for _, buffer := range s.Workspace.Buffers() {
		assertEqual(t, buffer.Name()+" unsaved", buffer.IsDirty(), false)
	}
}

func TestRenameMapKeepsStoredPackConsistentWithoutSave(t *testing.T) {
	s := startReplaySession(t)
	before := s.readFile("a.yaml")
	s.runCommands("goto 4,1;apply;open " + s.getPath("b.yaml") + ";level-rename pit")
	assertEqual(t, "the file of the unsaved map", s.readFile("a.yaml"), strings.Replace(before, "b.yaml", "pit.yaml", 1))
	s.runIdleTicks()
	assertEqual(t, "the conflict menu", s.menu, nil)
	s.runCommands("undo;discard")
	assertEqual(t, "the file, undone", s.readFile("a.yaml"), before)
	assertEqual(t, "the replay passes", s.isReplayPassing("a.replay.yaml"), true)
}

func TestRenameReportsStaleReferencesInScripts(t *testing.T) {
	s := startPackSession(t)
	s.writeFile("b.yaml", strings.Replace(roomMap, `game.say("Click.")`, `map.teleport(event.x, event.y, "a.yaml#trap")`, 1))
	s.runCommands("goto trap;name pit")
	s.assertStatus(`still says "trap" in b.yaml`)
	s.runCommands("level-rename hall")
	s.assertStatus(`still says "a.yaml" in b.yaml`)
	s.assertRejected("level-rename hall.replay", "cannot be the name")
}

func TestRenameMapChangesNothingIfOneFileIsReadOnly(t *testing.T) {
	for _, test := range []struct{ renamedMap, readOnlyFile string }{
		{"a.yaml", "pack.yaml"}, {"a.yaml", "a.1.replay.yaml"}, {"b.yaml", "a.yaml"}, {"b.yaml", "a.replay.yaml"},
	} {
		s := startReplaySession(t)
		s.runCommands("open " + s.getPath(test.renamedMap))
		filesBefore := s.dumpFiles()
		must.Do(t, os.Chmod(s.getPath(test.readOnlyFile), 0o444))
		s.assertRejected("level-rename hall", test.readOnlyFile)
		assertEqual(t, "the files", s.dumpFiles(), filesBefore)
		assertEqual(t, "the map's name", s.Document().Name(), test.renamedMap)
		assertEqual(t, "the number of undo steps", s.undoAll(), 0)
	}
}

func TestRenameMapChangesNothingIfReplayNameIsTaken(t *testing.T) {
	s := startReplaySession(t)
	s.writeFile("hall.replay.yaml", "precious")
	filesBefore := s.dumpFiles()
	s.assertRejected("level-rename hall", "hall.replay.yaml already")
	assertEqual(t, "the files", s.dumpFiles(), filesBefore)
}

func TestFailedUndoOfRenameCanBeRetried(t *testing.T) {
	s := startReplaySession(t)
	originalFiles := s.dumpFiles()
	s.runCommands("open " + s.getPath("b.yaml") + ";level-rename pit;tab-next")
	renamedFiles, linkingMap := s.dumpFiles(), s.EncodeMap()
	must.Do(t, os.Chmod(s.getPath("a.yaml"), 0o444))
	s.assertRejected("undo", "not renamed")
	assertEqual(t, "the files after the failed undo", s.dumpFiles(), renamedFiles)
	s.AssertEncodedEqual(linkingMap)
	must.Do(t, os.Chmod(s.getPath("a.yaml"), 0o644))
	s.runCommands("undo")
	assertEqual(t, "the files after the retry", s.dumpFiles(), originalFiles)
}

func TestRenameMapKeepsPermissions(t *testing.T) {
	s := startReplaySession(t)
	must.Do(t, os.Chmod(s.getPath("a.replay.yaml"), 0o600))
	expected := must.Get(os.Stat(s.getPath("a.replay.yaml")))(t).Mode()
	s.runCommands("level-rename hall")
	assertEqual(t, "the mode of the replay", must.Get(os.Stat(s.getPath("hall.replay.yaml")))(t).Mode(), expected)
}

func TestRenameMapReportsReplayThatStopsPassing(t *testing.T) {
	s := startReplaySession(t)
	s.runCommands(`goto 3,3;tile plate;apply;script on_enter map.teleport(event.x, event.y, "b.yaml#trap");w`)
	s.writeFile("a.replay.yaml", string(s.recordWinningReplay().Encode()))
	s.runCommands("open " + s.getPath("b.yaml"))
	s.assertRejected("level-rename pit", "a.replay.yaml must be recorded again")
	assertEqual(t, "the map's name", s.Document().Name(), "pit.yaml")
}

func TestRenameFollowsLinksInAnotherLetterCase(t *testing.T) {
	linkingMap := strings.Replace(roomMap, "to: trap", "to: A.yaml#trap", 1)
	s := startPackSession(t)
	s.writeFile("b.yaml", linkingMap)
	if _, err := os.Stat(s.getPath("A.yaml")); err != nil { // the disk is case-sensitive
		s.runCommands("level-rename hall")
		assertEqual(t, "a link to another file", s.readFile("b.yaml"), linkingMap)
		s.runCommands("undo")
		must.Do(t, os.Symlink("a.yaml", s.getPath("A.yaml")))
	}
	s.runCommands("goto trap;name pit;wa")
	assertEqual(t, "the link after the cell's rename", strings.Contains(s.readFile("b.yaml"), "to: A.yaml#pit"), true)
	s.runCommands("level-rename hall")
	assertEqual(t, "the link after the map's rename", s.readFile("b.yaml"), strings.Replace(roomMap, "to: trap", "to: hall.yaml#pit", 1))
}
