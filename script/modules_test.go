package script

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap/mapfile"
)

func TestRequireLoadsFilesInRulesetDirectory(t *testing.T) {
	played := playMoves(t, packFiles{
		"rules.lua": "local rules = require('walk')\nfunction rules.on_turn() print(require('dice').sides) end\nreturn rules",
		"dice.lua":  "\ufeffreturn {\r\n sides = 6 }\r\n",
	}, "right")
	assertOutput(t, played, "6")
}

// newLibraryPack returns a pack whose ruleset, in code/, starts with body.
func newLibraryPack(body string) packFiles {
	return packFiles{
		"pack.yaml":           "version: 1\ntileset: tiles.yaml\nrules: code/game.lua\n",
		"code/game.lua":       body + "\nreturn {}",
		"code/dice.lua":       `return "code/dice"`,
		"code/bag.lua":        `return "code/bag"`,
		"dice.lua":            `return "dice"`,
		"walk.lua":            `return "walk"`,
		"both.lua":            `return "both"`,
		"both/init.lua":       `return "both/init"`,
		"lib/vector/init.lua": `return ... .. " " .. require(... .. ".part")`,
		"lib/vector/part.lua": `return ...`,
		"unused/other.lua":    `return 1`,
	}
}

func TestRequireSearchOrder(t *testing.T) {
	for expression, expected := range map[string]string{
		`require "dice"`:            "code/dice",
		`require "code.dice"`:       "code/dice",
		`require "bag"`:             "code/bag",
		`type(require "walk")`:      "table",
		`require "both"`:            "both",
		`require "both.init"`:       "both/init",
		`require "lib.vector"`:      "lib.vector lib.vector.part",
		`require "lib/vector/part"`: "lib/vector/part",
	} {
		t.Run(expression, func(t *testing.T) {
			assertOutput(t, playMoves(t, newLibraryPack("print("+expression+")"), ""), expected)
		})
	}
}

func TestRequireExplainsUnknownNames(t *testing.T) {
	for name, expected := range map[string]string{
		"lib.vectr":       `did you mean "lib.vector"?`,
		"Lib.vector":      `unknown module "Lib.vector"`,
		"lib":             `unknown module "lib"`,
		"dice.lua":        `omit the extension, as in require("dice")`,
		"../dice":         "invalid module name",
		"/dice":           "invalid module name",
		"lib..vector":     "invalid module name",
		`lib\\vector`:     "invalid module name",
		"":                "invalid module name",
		"lib.vector.none": `unknown module "lib.vector.none"`,
	} {
		got := captureError(t, newLibraryPack(`require "`+name+`"`), "")
		if !strings.HasPrefix(got, filepath.FromSlash("code/game.lua:1: ")) || !strings.Contains(got, expected) {
			t.Errorf("require %q: got %s, expected %s", name, got, expected)
		}
	}
}

func TestTriggerRequiresModuleUnderBuiltInRuleset(t *testing.T) {
	pack := newCorridorPack("", `      - {at: [1, 0], tile: guard, on_bump: 'print(require("lib.talk"))'}`)
	pack["lib/talk.lua"] = `return "hello"`
	assertOutput(t, playMoves(t, pack, "right"), "hello")
	if got := ListLuaFiles(loadSampleMap(t, pack)); !slices.Equal(got, []string{"lib/talk.lua"}) {
		t.Errorf("ListLuaFiles returned %q", got)
	}
}

func TestListLuaFilesIncludesRequiredDirectories(t *testing.T) {
	got := ListLuaFiles(loadSampleMap(t, newLibraryPack(`pcall(require, "lib.vector")`)))
	expected := []string{"code/game.lua", "code/bag.lua", "code/dice.lua", "lib/vector/init.lua", "lib/vector/part.lua"}
	if !slices.Equal(got, expected) {
		t.Errorf("got %q, expected %q", got, expected)
	}
}

// writeFiles writes contents below directory, and loads its file map.yaml.
func writeFiles(t *testing.T, directory string, contents packFiles) *mapfile.File {
	t.Helper()
	contents["map.yaml"] = "size: [1, 1]\n"
	for name, text := range contents {
		filePath := filepath.Join(directory, name)
		if err := os.MkdirAll(filepath.Dir(filePath), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filePath, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	pack, mapPath, err := mapfile.Locate(filepath.Join(directory, "map.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	return must.Get(pack.LoadMap(mapPath))(t)
}

func TestConsoleReloadsChangedModules(t *testing.T) {
	var printed []string
	console := NewConsole(func(line string) { printed = append(printed, line) }, 0)
	directory := t.TempDir()
	for _, initialValue := range []string{"10", "10", "20"} {
		file := writeFiles(t, directory, packFiles{
			"lib/start.lua": "return " + initialValue,
			"counter.lua":   `local n = require "lib.start" return function() n = n + 1 return n end`,
		})
		if err := console.EvalLine(file, `require("counter")()`); err != nil {
			t.Fatal(err)
		}
	}
	if expected := []string{"11", "12", "21"}; !slices.Equal(printed, expected) {
		t.Errorf("got %q, expected %q", printed, expected)
	}
}

func TestRequireDoesNotFollowLinksOutOfPack(t *testing.T) {
	outside, directory := t.TempDir(), t.TempDir()
	writeFiles(t, outside, packFiles{"private.lua": "return 1"})
	file := writeFiles(t, directory, packFiles{})
	for link, target := range map[string]string{"lib": outside, "linked.lua": filepath.Join(outside, "private.lua")} {
		if err := os.Symlink(target, filepath.Join(directory, link)); err != nil {
			t.Skip(err)
		}
	}
	for _, name := range []string{"lib.private", "lib.privat", "linked"} {
		err := NewConsole(func(string) {}, 0).EvalLine(file, `require "`+name+`"`)
		if err == nil || strings.Contains(err.Error(), "did you mean") {
			t.Errorf("require %q: got the error %v", name, err)
		}
	}
}

func TestConsoleWithoutPackHasOnlyBuiltInModules(t *testing.T) {
	err := NewConsole(func(string) {}, 0).EvalLine(nil, `require("dice")`)
	if err == nil || !strings.Contains(err.Error(), "only the built-in modules") {
		t.Errorf("got the error %v", err)
	}
}
