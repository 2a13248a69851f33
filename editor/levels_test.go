package editor_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tilery/internal/must"
)

func TestAddRenameAndReorderLevels(t *testing.T) {
	s := startPackSession(t)
	s.writeFile("b.yaml", strings.Replace(roomMap, "to: trap", "to: a.yaml#trap", 1))
	s.assertRejected("level-rename b", "already")
	s.runCommands("level-rename cellar;level-later")
	assertEqual(t, "the link on disk", strings.Contains(s.readFile("b.yaml"), "cellar.yaml#trap"), true)
	s.runCommands("level-add attic;level-earlier")
	assertEqual(t, "the pack", s.readFile("pack.yaml"), "# Ours.\nlevels: [b.yaml, attic.yaml, cellar.yaml]\n")
	s.runCommands("undo;undo;undo;undo;wa")
	assertEqual(t, "the pack, undone", s.readFile("pack.yaml"), "# Ours.\nlevels: [a.yaml, b.yaml]\n")
	assertEqual(t, "the map", s.readFile("a.yaml"), roomMap)
	assertEqual(t, "the link, undone", strings.Contains(s.readFile("b.yaml"), "a.yaml#trap"), true)
}

func TestAddLevelRequiresSavedFirstMap(t *testing.T) {
	startSession(t, "a.yaml", roomMap).openNewSession("new.yaml").assertRejected("level-add b", "save this map first")
}

func TestNewLevelCopiesSchemaComment(t *testing.T) {
	const comment = "# yaml-language-server: $schema=.tilery/map.json\n"
	s := startSession(t, "a.yaml", strings.ReplaceAll(comment+roomMap, "\n", "\r\n"))
	s.runCommands("level-add b;apply;save")
	assertEqual(t, "the comment is first", strings.HasPrefix(s.readFile("b.yaml"), comment+"version: 1\n"), true)
}

func TestUndoAddLevelRestoresFilesAndCanBeRedone(t *testing.T) {
	for _, s := range []*session{startPackSession(t), startSession(t, "a.yaml", roomMap)} {
		before := s.dumpFiles()
		s.runCommands("level-add attic;apply;level-add roof")
		painted, added := s.Workspace.Buffers()[1].Map().Hash(), s.dumpFiles()
		s.runCommands("undo;undo;undo")
		s.runIdleTicks()
		assertEqual(t, "the directory, undone", s.dumpFiles(), before)
		assertEqual(t, "the number of tabs", len(s.Workspace.Buffers()), 1)
		s.runCommands("redo")
		s.runIdleTicks()
		s.runCommands("redo;redo")
		s.runIdleTicks()
		assertEqual(t, "the directory, redone", s.dumpFiles(), added)
		assertEqual(t, "the paint", s.Workspace.Buffers()[1].Map().Hash(), painted)
		s.runCommands("undo;undo;undo;undo")
		s.assertStatus("Nothing to undo")
		assertEqual(t, "the directory, undone again", s.dumpFiles(), before)
	}
}

func TestUndoAddLevelKeepsSavedFile(t *testing.T) {
	s := startPackSession(t)
	s.runCommands("level-add attic;apply;w")
	saved := s.EncodeMap()
	s.runCommands("undo;undo")
	s.assertStatus("its file is kept")
	assertEqual(t, "the file", s.readFile("attic.yaml"), saved)
	assertEqual(t, "listed", strings.Contains(s.readFile("pack.yaml"), "attic"), false)
	s.runCommands("redo")
	assertEqual(t, "listed, redone", strings.Contains(s.readFile("pack.yaml"), "attic"), true)
}

func TestAddLevelListsOnceAndReplacesNoMap(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap, "pack.yaml", "levels: [a.yaml, b.yaml]\n")
	s.runCommands("level-add b.YML;new c")
	assertEqual(t, "the pack", s.readFile("pack.yaml"), "levels: [a.yaml, b.yaml]\n")
	s.assertRejected("level-add a", "a map called a.yaml already")
	s.assertRejected("level-add c", "a map called c.yaml already")

	s = startSession(t, "a.yaml", roomMap)
	before := s.dumpFiles()
	s.assertRejected("level-list", "the only level")
	assertEqual(t, "the directory of a standalone map", s.dumpFiles(), before)
}

func TestRandomPackCommandsKeepPackConsistent(t *testing.T) {
	lines := []string{
		"level-add c", "level-add d", "level-rename c", "level-rename e", "level-earlier", "level-list",
		"undo", "undo", "undo", "redo", "redo", "tab-next", "apply", "w", "new d",
	}
	rapid.Check(t, func(rt *rapid.T) {
		s := startSession(t, "a.yaml", roomMap)
		for _, line := range rapid.SliceOfN(rapid.SampledFrom(lines), 5, 25).Draw(rt, "lines") {
			s.RunCommand(line)
			s.RunTick()
			file := s.Document().File
			for i, level := range file.Pack.Levels {
				if _, err := file.Pack.LoadMap(level); !file.Pack.Standalone && (err != nil || slices.Index(file.Pack.Levels, level) != i) {
					rt.Fatalf("after %s the levels are %v: %v", line, file.Pack.Levels, err)
				}
			}
			if s.menu != nil || !slices.Contains(s.Workspace.Buffers(), s.Workspace.Current()) {
				rt.Fatalf("after %s the menu is %v, and the tabs are %v", line, s.menu, s.Workspace.Buffers())
			}
		}
	})
}

func TestAddLevelChangesNothingIfManifestIsReadOnly(t *testing.T) {
	s := startPackSession(t)
	filesBefore := s.dumpFiles()
	must.Do(t, os.Chmod(s.getPath("pack.yaml"), 0o444))
	s.assertRejected("level-add attic", "pack.yaml")
	assertEqual(t, "the files", s.dumpFiles(), filesBefore)
	assertEqual(t, "the number of tabs", len(s.Workspace.Buffers()), 1)
}

func TestUndoSkipsLevelListChangedElsewhere(t *testing.T) {
	s := startPackSession(t)
	s.runCommands("goto 2,2;apply;level-later")
	s.writeFile("pack.yaml", "levels: [a.yaml]\n")
	s.assertRejected("undo", "has changed since")
	s.runCommands("undo")
	s.AssertEncodedEqual(roomMap)
	assertEqual(t, "the pack", s.readFile("pack.yaml"), "levels: [a.yaml]\n")
}
