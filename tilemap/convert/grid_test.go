package convert_test

import (
	"strings"
	"testing"

	"tilery/tilemap/convert"
)

func TestTextRoundTrip(t *testing.T) {
	const room = "####\n#@界#\n#e\u0301 ?\n"
	file := importContent(t, "room.txt", "\ufeff\r\n"+strings.ReplaceAll(room, "\n", " \r\n"), convert.Options{})
	assertEqual(t, "floor", formatLayer(file.Map, "floor"), "wall wall wall wall / wall floor tile_界 wall / wall tile_e\u0301 - tile_?")
	assertEqual(t, "mob", formatLayer(file.Map, "mob"), "- - - - / - player - - / - - - -")
	path, warnings := exportMap(t, file, ".txt")
	assertEqual(t, "text", readFile(t, path)+warnings, room)
}

func TestGridGetsPlayerThatExportOmits(t *testing.T) {
	for extension, text := range map[string]string{".txt": "#.#\n", ".csv": "wall,floor,wall\n"} {
		file := importContent(t, "a"+extension, text, convert.Options{})
		assertEqual(t, "mob", formatLayer(file.Map, "mob"), "- player -")
		path, warnings := exportMap(t, file, extension)
		assertEqual(t, "export", readFile(t, path)+warnings, text)
	}
}

func TestLegend(t *testing.T) {
	file := importContent(t, "a.txt", "=,.m", newLegendOptions("==bridge,,=grass+tree", ".=", "m=marsh"))
	assertEqual(t, "floor", formatLayer(file.Map, "floor"), "bridge grass - marsh")
	assertEqual(t, "doodad", formatLayer(file.Map, "doodad"), "- tree - -")
	_, warnings := exportMap(t, file, ".txt")
	assertContains(t, warnings, "under others are left out (1 of them)")
}

func TestLegendWarnsOfMisspelledTile(t *testing.T) {
	_, warnings := importAsMap(t, createFile(t, "a.txt", "w."), newLegendOptions("w=watter"))
	assertContains(t, warnings, `no tile "watter"`, `did you mean "water"?`)
}

func TestLegendDisablesSokobanDetection(t *testing.T) {
	file := importContent(t, "a.txt", "#####\n#@.$#\n#####\n", newLegendOptions("#=water", ".=grass", "@=player", "$=coin"))
	assertEqual(t, "floor", formatLayer(file.Map, "floor"),
		"water water water water water / water floor grass floor water / water water water water water")
}

func TestSymbolsAreNormalized(t *testing.T) {
	file := importContent(t, "a.txt", "\u00e9e\u0301\u00f6", newLegendOptions("\u00e9=Water,o\u0308=GRASS"))
	assertEqual(t, "accents and case", formatLayer(file.Map, "floor"), "water water grass")
	file = importContent(t, "a.csv", "3,3.0,-1.0", convert.Options{})
	assertEqual(t, "integers", formatLayer(file.Map, "floor"), "tile_3 tile_3 -")
}

func TestCSVDialects(t *testing.T) {
	for _, text := range []string{
		"Wall,3\n-1,player\n", "Wall; 3\r\n  \r\n-1;\"player\"", "Wall\t3\n-1\tplayer\n", "Wall,3,\n-1,player\n", "sep=|\nWall|3\n-1|player",
	} {
		file := importContent(t, "a.csv", text, convert.Options{})
		assertEqual(t, text, formatLayer(file.Map, "floor"), "wall tile_3 / - floor")
		path, _ := exportMap(t, file, ".csv")
		assertEqual(t, "export", readFile(t, path), "Wall,3\n-1,player\n")
	}
}

func TestCSVFieldBoundaries(t *testing.T) {
	for text, expected := range map[string]string{
		`"a;b;c",wall`:      "a;b;c wall",
		`"a,""b"",c";wall`:  `a,"b",c wall`,
		"\nwall\n\nfloor\n": "wall / - / floor",
		"1,1,\n1,,\n1,1":    "tile_1 tile_1 / tile_1 - / tile_1 tile_1",
	} {
		assertEqual(t, text, formatLayer(importContent(t, "a.csv", text, convert.Options{}).Map, "floor"), expected)
	}
}

func TestCSVWarnsOfLikelyMistakes(t *testing.T) {
	_, warnings := importAsMap(t, createFile(t, "a.csv", "My map,,\n,,\nwall,wal,\n"), convert.Options{})
	assertContains(t, warnings, `"My map", "wal"`, "empty rows", "the last column")
}

func TestCSVExportEscapesFormulas(t *testing.T) {
	file := loadMap(t, createFile(t, "a.yaml", `{version: 1, size: [3, 1], tiles: {"=1+1": {glyph: a}, "@x": {glyph: b}, "a;=b": {glyph: c}},
  layers: {floor: {cells: [{at: [0, 0], tile: "=1+1"}, {at: [1, 0], tile: "@x"}, {at: [2, 0], tile: "a;=b"}]}}}`))
	path, _ := exportMap(t, file, ".csv")
	assertEqual(t, "CSV", readFile(t, path), `'=1+1,'@x,"a;=b"`+"\n")
	reimported, _ := importAsMap(t, path, convert.Options{})
	assertEqual(t, "tiles", formatLayer(reimported.Map, "floor"), formatLayer(file.Map, "floor"))
}
