package editor_test

import (
	"os"
	"strings"
	"testing"

	"tilery/internal/must"
)

func TestCleanMapReloadsFromDisk(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.writeFile("a.yaml", formatBlankMap("2, 1"))
	s.runIdleTicks()
	s.assertGrid("--")
	assertEqual(t, "unsaved", s.Document().IsDirty(), false)
	s.writeFile("a.yaml", "size: [")
	s.runIdleTicks()
	s.assertStatus("cannot be read")
	s.runCommands("undo")
	s.AssertEncodedEqual(roomMap)
}

func TestMapReloadsItsTileset(t *testing.T) {
	s := startSession(t, "a.yaml", "tileset: set.yaml\n"+formatBlankMap("1, 1"), "set.yaml", "tiles: {a: {glyph: a}}")
	s.runCommands("apply;w")
	s.writeFile("set.yaml", "tiles: {b: {glyph: b}, a: {glyph: A}}")
	s.runIdleTicks()
	s.assertGrid("A")
	assertEqual(t, "unsaved", s.Document().IsDirty(), false)
}

func TestConflictKeepsBothVersions(t *testing.T) {
	for _, answer := range []string{"Keep mine", "Load theirs"} {
		for _, detection := range []string{"while idle", "on saving"} {
			s := startSession(t, "a.yaml", roomMap)
			second := s.openNewSession("a.yaml")
			s.runCommands("goto 2,2;apply")
			second.runCommands("goto 4,2;apply;w")
			kept, other := s.EncodeMap(), second.EncodeMap()
			if detection == "on saving" {
				s.runCommands("w")
			} else {
				s.runIdleTicks()
			}
			assertEqual(t, "the file before the answer", s.readFile("a.yaml"), other)
			s.selectMenuItem(answer)
			if answer == "Load theirs" {
				kept, other = other, kept
			}
			s.assertStatus("a.yaml.1.bak")
			s.runCommands("w")
			assertEqual(t, answer+": the file", s.readFile("a.yaml"), kept)
			assertEqual(t, answer+": the copy", s.readFile("a.yaml.1.bak"), other)
		}
	}
}

func TestRemovedFileMakesMapDirty(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	must.Do(t, os.Remove(s.getPath("a.yaml")))
	s.RunTick()
	assertEqual(t, "unsaved after one tick", s.Document().IsDirty(), false)
	s.runIdleTicks()
	s.assertStatus("no longer on disk")
	s.runCommands("quit")
	s.selectMenuItem("Save")
	assertEqual(t, "the file", s.readFile("a.yaml"), roomMap)
}

func TestBrokenOrReducedTilesetIsReported(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap+"tileset: set.yaml\n", "set.yaml", "extends: dungeon\ntiles: {gold: {glyph: g}}\n")
	s.runCommands("tile gold;apply;w")
	s.writeFile("set.yaml", "tiles: [")
	s.runIdleTicks()
	s.runCommands("problems")
	assertEqual(t, "the first problem is the tileset", strings.HasPrefix(s.listMenuItems()[0].Label, "in the tileset"), true)
	s.writeFile("set.yaml", "extends: dungeon\ntiles: {}\n")
	s.runIdleTicks()
	s.assertStatus("lost 1 tile")
	s.AssertEncodedContains("gold: {")
}

func TestBackupKeepsPermissions(t *testing.T) {
	for _, answer := range []string{"Keep mine", "Load theirs"} {
		s := startSession(t, "a.yaml", roomMap)
		s.runCommands("goto 2,2;apply")
		s.writeFile("a.yaml", roomMap+"author: someone else\n")
		must.Do(t, os.Chmod(s.getPath("a.yaml"), 0o600))
		s.runCommands("w")
		s.selectMenuItem(answer)
		original, backup := must.Get(os.Stat(s.getPath("a.yaml")))(t), must.Get(os.Stat(s.getPath("a.yaml.1.bak")))(t)
		assertEqual(t, answer+": the mode of the backup", backup.Mode(), original.Mode())
	}
}
