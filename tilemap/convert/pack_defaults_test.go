package convert_test

import (
	"path/filepath"
	"strings"
	"testing"

	"tilery/game"
	"tilery/tilemap/convert"
	"tilery/tilemap/mapfile"
)

const emptyTMX = `<map width="2" height="1" tilewidth="8" tileheight="8"/>`

// createPack returns the directory of a pack with rules and a tileset that adds a crate to baseTileset.
func createPack(t *testing.T, rules, baseTileset string) string {
	t.Helper()
	return createDirectory(t, fileSet{
		"pack.yaml":  "# Hand-written.\nname: Depot\nrules: " + rules + "\ntileset: tiles.yaml\nlevels: []\n",
		"tiles.yaml": "extends: " + baseTileset + "\ntiles:\n  crate: {glyph: c, layer: mob, on_bump: 'game.say(\"Heavy.\")'}\n",
		"rules.lua":  "return {}",
	})
}

func assertInheritsDefaults(t *testing.T, file *mapfile.File) {
	t.Helper()
	info := file.Map.Info()
	assertEqual(t, "the rules and tileset that "+file.Path+" names", info.Rules+info.Tileset, "")
}

func listOwnTiles(file *mapfile.File) string {
	var names []string
	for _, tile := range file.Map.Tileset().LocalTiles() {
		names = append(names, tile.Name)
	}
	return strings.Join(names, " ")
}

func TestLegendUsesPackTiles(t *testing.T) {
	destination := filepath.Join(createPack(t, "adventure", "adventure"), "maps", "room.yaml")
	file, warnings := importToPath(t, createFile(t, "room.txt", "@$#"), destination, newLegendOptions("$=crate"))
	assertInheritsDefaults(t, file)
	assertEqual(t, "rules", file.Rules(), "adventure")
	assertEqual(t, "mob", formatLayer(file.Map, "mob"), "player crate -")
	assertEqual(t, "own tiles and warnings", listOwnTiles(file)+warnings, "")
	assertEqual(t, "message", playMoves(t, file, "right").Messages()[0].Text, "Heavy.")
}

func TestEveryGenericFormatInheritsPackDefaults(t *testing.T) {
	imagePath, _ := exportMap(t, importContent(t, "a.txt", "..", convert.Options{}), ".xp")
	for _, source := range []string{
		createFile(t, "a.csv", "floor,crate"),
		createFile(t, "a.tmx", emptyTMX),
		createFile(t, "a.ldtk", `{"jsonVersion": "1.5.3", "levels": [{"identifier": "Hall", "pxWid": 32, "pxHei": 16}]}`),
		imagePath,
	} {
		file, _ := importToPath(t, source, filepath.Join(createPack(t, "rules.lua", "dungeon"), "a.yaml"), convert.Options{})
		assertInheritsDefaults(t, file)
		assertEqual(t, "players from "+source, countTiles(file.Map, "player"), 1)
	}
}

func TestImportCopiesBuiltinTilesThatPackLacks(t *testing.T) {
	file, _ := importToPath(t, createFile(t, "a.txt", "@+#"), filepath.Join(createPack(t, "walk", "sokoban"), "a.yaml"), convert.Options{})
	assertInheritsDefaults(t, file)
	assertEqual(t, "own tiles", listOwnTiles(file), "door door_open")
	assertEqual(t, "doodad", formatLayer(playMoves(t, file, "right").Map(), "doodad"), "- door_open -")
}

func TestImportAddsNoPlayerToGameWithoutOne(t *testing.T) {
	destination := filepath.Join(createPack(t, "minesweeper", "minesweeper"), "a.yaml")
	file, _ := importToPath(t, createFile(t, "a.txt", "xx"), destination, newLegendOptions("x=closed"))
	assertEqual(t, "floor", formatLayer(file.Map, "floor"), "closed closed")
	assertEqual(t, "mob", formatLayer(file.Map, "mob"), "- -")
}

func TestGameFormatInheritsOnlyCompatibleDefaults(t *testing.T) {
	for _, test := range []struct{ packRules, baseTileset, expectedRules string }{
		{"sokoban", "sokoban", ""},
		{"rules.lua", "sokoban", ""},
		{"rules.lua", "life", "sokoban"},
		{"adventure", "adventure", "sokoban"},
	} {
		destination := filepath.Join(createPack(t, test.packRules, test.baseTileset), "a.yaml")
		file, warnings := importToPath(t, createFile(t, "a.xsb", sokobanBoard), destination, convert.Options{})
		assertEqual(t, "rules in a pack of "+test.packRules, file.Map.Info().Rules, test.expectedRules)
		assertEqual(t, "has a warning", strings.Contains(warnings, "does not inherit"), test.expectedRules != "")
		if file.Rules() == "sokoban" {
			assertEqual(t, "status", playMoves(t, file, "right").Status(), game.Won)
		}
	}
}

func TestTiledRoundTripWithinPackCopiesNoTiles(t *testing.T) {
	directory := createPack(t, "rules.lua", "dungeon")
	original, _ := importToPath(t, createFile(t, "a.csv", "player,crate"), filepath.Join(directory, "a.yaml"), convert.Options{})
	path, _ := exportMap(t, original, ".tmx")
	file, _ := importToPath(t, path, filepath.Join(directory, "sub", "b.yaml"), convert.Options{})
	assertInheritsDefaults(t, file)
	assertEqual(t, "own tiles", listOwnTiles(file), "")
	assertEqual(t, "mob", formatLayer(file.Map, "mob"), "player crate")
}

func TestNewPackHoldsDefaultsForItsLevels(t *testing.T) {
	pack, levels := importAsPack(t, createFile(t, "a.xsb", sokobanBoard))
	assertEqual(t, "rules", pack.Rules, "sokoban")
	assertInheritsDefaults(t, levels[0])
}

func TestForcedImportKeepsUserPackSettings(t *testing.T) {
	directory := createPack(t, "rules.lua", "sokoban")
	for range 2 { // the second import must not take pack.yaml for generated output
		file, _ := importToPath(t, createFile(t, "a.xsb", sokobanBoard), directory, convert.Options{Force: true})
		assertInheritsDefaults(t, file)
		assertContains(t, readFile(t, filepath.Join(directory, "pack.yaml")), "# Hand-written.\nname: Depot\nrules: rules.lua\ntileset: tiles.yaml\n", "01.yaml")
	}
}

func TestForcedImportReplacesGeneratedPackSettings(t *testing.T) {
	pack, _ := importAsPack(t, createFile(t, "a.xsb", sokobanBoard))
	file, _ := importToPath(t, createFile(t, "a.tmx", emptyTMX), pack.Dir, convert.Options{Force: true})
	assertEqual(t, "rules", file.Rules(), "walk")
}
