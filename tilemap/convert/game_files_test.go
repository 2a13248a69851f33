package convert_test

import (
	"bytes"
	"image"
	"image/png"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap/convert"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
	"tilery/tilemap/sound"
)

const emptyMapText = "size: [1, 1]\n"

// formatScriptMap returns a map that has a tile whose script is code.
func formatScriptMap(code string) string {
	return emptyMapText + "tiles:\n  t:\n    glyph: t\n    on_enter: |\n      " + code + "\n"
}

// collectGame returns the game of the map at mapPath, its sorted file names, and the warnings.
func collectGame(t *testing.T, mapPath string, isWholePack bool) (game *convert.GameFiles, names, warnings string) {
	t.Helper()
	job := &exchange.Job{Source: mapPath}
	game = must.Get(convert.CollectGame(job, convert.Level{File: loadMap(t, mapPath), IsWholePack: isWholePack}))(t)
	return game, strings.Join(slices.Sorted(maps.Keys(game.Contents)), " "), strings.Join(job.Warnings, "\n")
}

func TestGameHasOnlyNeededFiles(t *testing.T) {
	var picture bytes.Buffer
	must.Do(t, png.Encode(&picture, image.NewNRGBA(image.Rect(0, 0, 8, 8))))
	effect := string(must.Get(sound.LoadEffect(mapfile.BuiltinPacks()[0], "win"))(t).Data)
	directory := createDirectory(t, fileSet{
		"pack.yaml":          "levels: [maps/a.yaml, maps/b.yaml]\nrules: rules.lua\ntileset: tiles.yaml\nending: {text: Spoiler}\nstory: true\n",
		"maps/a.yaml":        "# Compare draft.yaml\nmusic: ../theme.wav\n" + formatScriptMap(`game.go_to("cellar.yaml#stairs")`),
		"maps/b.yaml":        emptyMapText,
		"maps/cellar.yaml":   emptyMapText,
		"maps/vault.yaml":    emptyMapText,
		"maps/draft.yaml":    "size: broken",
		"maps/a.replay.yaml": "level: a.yaml",
		"rules.lua":          "-- require('old')\nrequire('dice'); game.play_sound('bell'); game.go_to('vault.yaml#door')",
		"dice.lua":           "",
		"kit.lua":            "",
		"old.lua":            "",
		"tiles.yaml":         "extends: base.yaml\n",
		"base.yaml":          "sheets:\n  town: {image: town.png, tile_size: [8, 8]}\n",
		"unused.yaml":        "tiles: {}\n",
		"town.png":           picture.String(),
		"unused.png":         picture.String(),
		"theme.wav":          effect,
		"sounds/bell.wav":    effect,
		"sounds/gong.wav":    effect,
		"sounds/win.wav":     effect,
		"README.md":          "",
		".env":               "",
	})
	const expected = "base.yaml dice.lua kit.lua maps/a.yaml maps/b.yaml maps/cellar.yaml maps/vault.yaml pack.yaml rules.lua " +
		"sounds/bell.wav sounds/win.wav theme.wav tiles.yaml town.png"
	mapPath := filepath.Join(directory, "maps/a.yaml")
	_, names, warnings := collectGame(t, mapPath, true)
	assertEqual(t, "files of the pack", names, expected)
	assertEqual(t, "warnings", warnings, "no level leads to these maps, so they are left out: maps/draft.yaml; to include one, add it to levels in pack.yaml")

	game, names, _ := collectGame(t, mapPath, false)
	assertEqual(t, "files of one level", names, strings.Replace(expected, "maps/b.yaml ", "", 1))
	assertEqual(t, "manifest of one level", string(game.Contents["pack.yaml"]),
		"version: 1\nname: a\nrules: rules.lua\ntileset: tiles.yaml\nlevels:\n  - maps/a.yaml\nstory: true\n")
}

func TestGameHasFilesWithComputedNames(t *testing.T) {
	for _, test := range []struct{ code, expectedInPack, expectedStandalone string }{
		{`go("floor" .. n .. ".yaml#up")`, "floor1.yaml other.yaml", "floor1.yaml"},
		{`go(("floor%d.yaml#up"):format(n))`, "floor1.yaml other.yaml", "floor1.yaml"},
		{`go("floor" .. n .. "_b.yaml#up")`, "floor1.yaml other.yaml", "floor1.yaml"},
		{`require("mode" .. n)`, "mode2.lua other.lua", "mode2.lua"},
		{`pcall(require, names[n])`, "mode2.lua other.lua", ""},
		{`pcall(require, "other")`, "other.lua", "other.lua"},
	} {
		files := fileSet{
			"a.yaml": formatScriptMap(test.code), "floor1.yaml": emptyMapText, "other.yaml": emptyMapText,
			"mode2.lua": "", "other.lua": "", "tools/hut.lua": "", ".hidden/secret.lua": "",
		}
		for _, expected := range []string{test.expectedStandalone, test.expectedInPack} {
			_, names, _ := collectGame(t, filepath.Join(createDirectory(t, files), "a.yaml"), true)
			assertEqual(t, test.code, names, strings.Join(strings.Fields("a.yaml "+expected+" pack.yaml"), " "))
			files["pack.yaml"] = "levels: [a.yaml]\n"
		}
	}
}

func TestGameHasMapsWithUnusualNames(t *testing.T) {
	for _, test := range []struct{ value, name string }{
		{`"Tom's house.yaml#door"`, "Tom's house.yaml"},
		{`'Tom''s house.yaml#door'`, "Tom's house.yaml"},
		{`"Go on. [teleport cave, deep.yaml#door]"`, "cave, deep.yaml"},
		{`Café.YML#door`, "Café.YML"},
	} {
		files := fileSet{"0.yaml": emptyMapText + "params:\n  to: " + test.value + "\n", test.name: emptyMapText, "ouse.yaml": emptyMapText}
		game, _, _ := collectGame(t, filepath.Join(createDirectory(t, files), "0.yaml"), true)
		assertEqual(t, test.value, strings.Join(game.MapPaths, "|"), "0.yaml|"+test.name)
	}
}

func TestGameHasNoFileFromOutsideItsPack(t *testing.T) {
	directory := createDirectory(t, fileSet{
		"secret.lua":     "",
		"secret.yaml":    emptyMapText,
		"game/.env":      "",
		"game/pack.yaml": "levels: [a.yaml]\n",
		"game/a.yaml":    "music: theme.ogg\n" + formatScriptMap(`require("link"); go("../secret.yaml#a")`),
	})
	createSymlink(t, "../secret.lua", filepath.Join(directory, "game/link.lua"))
	createSymlink(t, ".env", filepath.Join(directory, "game/theme.ogg"))
	_, names, _ := collectGame(t, filepath.Join(directory, "game/a.yaml"), true)
	assertEqual(t, "files", names, "a.yaml pack.yaml")

	writeFiles(t, directory, fileSet{"game/a.yaml": formatScriptMap(`go("link.yaml#a")`)})
	createSymlink(t, "../secret.yaml", filepath.Join(directory, "game/link.yaml"))
	_, err := convert.CollectGame(new(exchange.Job), convert.Level{File: loadMap(t, filepath.Join(directory, "game/a.yaml"))})
	assertErrorContains(t, err, "outside the pack")
}

func TestGameOmitsSolutionInSokobanNotes(t *testing.T) {
	file := importContent(t, "a.sok", "#####\n#@$.#\n#####\nSolution: rrLLuuDD\n", convert.Options{})
	assertContains(t, string(must.Get(file.Encode())(t)), "rrLLuuDD")
	game, _, _ := collectGame(t, file.OSPath(), true)
	if text := string(game.Contents[file.Path]); strings.Contains(text, "rrLLuuDD") {
		t.Errorf("expected no solution in:\n%s", text)
	}
}

func TestGameUsesUnsavedMaps(t *testing.T) {
	file := loadMap(t, filepath.Join(createDirectory(t, fileSet{"a.yaml": formatScriptMap(`go("new.yaml#a")`)}), "a.yaml"))
	unsaved := must.Get(file.Pack.DecodeMap("new.yaml", []byte("name: Unsaved\n"+emptyMapText)))(t)
	level := convert.Level{File: file, UnsavedFiles: map[string]*mapfile.File{"new.yaml": unsaved}}
	game := must.Get(convert.CollectGame(new(exchange.Job), level))(t)
	assertContains(t, string(game.Contents["new.yaml"]), "Unsaved")
}

func TestGameWithBrokenLinkedMapIsRefused(t *testing.T) {
	directory := createDirectory(t, fileSet{"a.yaml": formatScriptMap(`go("b.yaml#a")`), "b.yaml": "size: broken\n"})
	_, err := convert.CollectGame(new(exchange.Job), convert.Level{File: loadMap(t, filepath.Join(directory, "a.yaml"))})
	assertErrorContains(t, err, "b.yaml:1")
}
