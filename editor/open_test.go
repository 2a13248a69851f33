package editor_test

import (
	"os"
	"strings"
	"testing"
)

func TestMissingFileOpensAsNewMap(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap).openNewSession("new.yaml")
	s.runCommands("apply;w")
	s.openNewSession("new.yaml").assertGrid(s.formatGrid())
	s.writeFile("empty.yaml", "")
	s.runCommands("open " + s.getPath("empty") + ";apply;w")
	s.openNewSession("empty.yaml").assertGrid(s.formatGrid())
	s.assertRejected("open minesweeper/exprt", `did you mean "expert"`)
	s.assertRejected("open "+s.getPath("no/such/directory.yaml"), "cannot be saved there")
}

func TestPathsExpandHomeDirectory(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	t.Setenv("HOME", s.directory)
	t.Setenv("USERPROFILE", s.directory)
	s.runCommands("w ~/b;open ~/a.yaml")
	assertEqual(t, "the copy", s.readFile("b.yaml"), s.EncodeMap())
}

func TestNewMapInheritsRulesOfSibling(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap+"rules: adventure\n")
	s.runCommands("new " + s.getPath("b.yaml") + ";tile goal")
	s.AssertEncodedContains("rules: adventure")
}

func TestListedLevelWithoutFileOpensAsNewMap(t *testing.T) {
	s := startSession(t, "pack.yaml", "levels: [a.yaml, b.yaml]\n")
	s.assertStatus("a.yaml is a new map")
	s.runCommands("open " + s.getPath("b.yaml") + ";w")
	assertEqual(t, "the file", s.readFile("b.yaml"), s.EncodeMap())
}

func TestBareNameResolvesToSiblingMap(t *testing.T) {
	t.Chdir(t.TempDir())
	s := startPackSession(t)
	s.runCommands("new tour;w;close;open b;open tour")
	assertEqual(t, "the file", s.readFile("tour.yaml"), s.EncodeMap())
	assertEqual(t, "the number of tabs", len(s.Workspace.Buffers()), 3)
	s.runCommands("new b")
	s.assertStatus("exists already")
	s.runCommands("open life")
	assertEqual(t, "the pack", s.Document().File.Pack.BuiltinName, "life")
}

func TestReservedFileNamesAreRejected(t *testing.T) {
	s := startPackSession(t)
	for _, line := range []string{"save-as pack", "save-as a.replay.yaml", "new pack", "open b.replay.yaml"} {
		commandName, name, _ := strings.Cut(line, " ")
		s.assertRejected(commandName+" "+s.getPath(name), "cannot have this name")
	}
}

func TestTwoPathsOfOneFileShareATab(t *testing.T) {
	s := startPackSession(t)
	if err := os.Symlink("a.yaml", s.getPath("alias.yaml")); err != nil {
		t.Skip(err)
	}
	s.runCommands("goto 3,3;set to alias.yaml#trap;follow;open " + s.getPath("alias.yaml"))
	if _, err := os.Stat(s.getPath("A.YAML")); err == nil { // the disk is case-insensitive
		s.runCommands("open " + s.getPath("A.YAML"))
	}
	assertEqual(t, "the number of tabs", len(s.Workspace.Buffers()), 1)
	s.runCommands("count wall")
	assertEqual(t, "the count", s.menu.Text, "40 in the whole pack")
}

func TestImportPassesFlagsAfterPath(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap, "b.yaml", roomMap)
	var arguments []string
	s.Formats.Import = func(source, _ string, flags []string, _ func(int, int) error) (string, []string, error) {
		arguments = append([]string{source}, flags...)
		return s.getPath("b.yaml"), nil, nil
	}
	for line, expected := range map[string]string{
		"import my level - 2.txt":                                "my level - 2.txt",
		"import my level.txt --legend '$=big crate' -o out.yaml": "my level.txt|--legend|$=big crate|-o|out.yaml",
	} {
		s.runCommands(line)
		assertEqual(t, "the arguments of "+line, strings.Join(arguments, "|"), expected)
	}
	s.assertRejected("import a.txt --legend '$=crate", "cannot read the flags")
}
