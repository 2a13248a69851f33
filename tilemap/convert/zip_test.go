package convert_test

import (
	"archive/zip"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap/convert"
)

// listZipEntries returns the entry names of the zip at path, separated by spaces.
func listZipEntries(t *testing.T, path string) string {
	t.Helper()
	archive := must.Get(zip.OpenReader(path))(t)
	defer archive.Close()
	var names []string
	for _, entry := range archive.File {
		names = append(names, entry.Name)
	}
	return strings.Join(names, " ")
}

func TestZipIncludesExternalFileOnlyIfDrawn(t *testing.T) {
	const source = `<map width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="used" tilewidth="8" tileheight="8" tilecount="1" columns="1"><image source="../used.png"/></tileset>
<tileset firstgid="2" name="unused" tilewidth="8" tileheight="8" tilecount="1" columns="1"><image source="../unused.png"/></tileset>
<layer name="ground" width="1" height="1"><data encoding="csv">1</data></layer>
<imagelayer name="a" visible="0"><image source="../hidden.png"/></imagelayer>
<imagelayer name="b" visible="0"><image source="internal.png"/></imagelayer></map>`
	directory := createDirectory(t, fileSet{"in/m.tmx": source, "in/internal.png": "1", "used.png": "2", "unused.png": "3", "hidden.png": "4"})
	for _, destination := range []string{"m.yaml", "pack"} {
		file, _ := importToPath(t, filepath.Join(directory, "in/m.tmx"), filepath.Join(t.TempDir(), destination), convert.Options{})
		path, warnings := exportMap(t, file, ".zip")
		assertEqual(t, "entries", listZipEntries(t, path), "m.yaml map/internal.png pack.yaml used.png")
		assertContains(t, warnings, "outside its source's directory: used.png\n", "left out: hidden.png, unused.png")
	}
}

func TestStandaloneZipIncludesRequiredModules(t *testing.T) {
	directory := createDirectory(t, fileSet{
		"a.yaml":                  "size: [1, 1]\nrules: game/rules.lua\ntiles:\n  t: {glyph: t, on_enter: \"require(\\\"fx.sound\\\")\"}\n",
		"game/rules.lua":          `local grid = require "lib.grid"; pcall(require, "optional"); return {}`,
		"game/lib/grid/init.lua":  `return require(... .. ".cells")`,
		"game/lib/grid/cells.lua": `return require("helper")`,
		"game/helper.lua":         "",
		"optional.lua":            "",
		"fx/sound.lua":            "",
		"game/unrelated.lua":      "",
		"other/unrelated.lua":     "",
	})
	path, _ := exportMap(t, loadMap(t, filepath.Join(directory, "a.yaml")), ".zip")
	assertEqual(t, "entries", listZipEntries(t, path),
		"a.yaml fx/sound.lua game/helper.lua game/lib/grid/cells.lua game/lib/grid/init.lua game/rules.lua optional.lua pack.yaml")
}

func TestZipClearsColorsOfOmittedImage(t *testing.T) {
	const mapText = `size: [1, 1]
tiles:
  inner_0: {glyph: " ", bg: "#111111", foreign: {tiled: {id: 0, set: inner}}}
  inner_1: {glyph: " ", bg: "#222222", foreign: {tiled: {id: 1, set: inner}}}
  outer_0: {glyph: "▀▀", fg: "#333333", bg: "#444444", foreign: {tiled: {id: 0, set: outer}}} # A comment.
layers:
  floor: {legend: {"i": inner_0}, rows: "i", foreign: {tiled: {layer: floor}}}
foreign:
  tiled:
    map:
      layers: [{name: ground, tilery: floor, type: tilelayer}]
      tilewidth: 8
      tileheight: 8
      tilesets:
        - {firstgid: 1, name: inner, image: inner.png, columns: 2, tilecount: 2, tilewidth: 8, tileheight: 8}
        - {firstgid: 3, name: outer, image: outer.png, columns: 1, tilecount: 1, tilewidth: 8, tileheight: 8}
    paths: {outer.png: ../outer.png}
`
	directory := createDirectory(t, fileSet{"m.yaml": mapText, "inner.png": "1", "outer.png": "2"})
	file := loadMap(t, filepath.Join(directory, "m.yaml"))
	path, _ := exportMap(t, file, ".zip")
	assertEqual(t, "entries", listZipEntries(t, path), "inner.png m.yaml pack.yaml")
	archive := must.Get(zip.OpenReader(path))(t)
	defer archive.Close()
	expected := strings.Replace(mapText, `glyph: "▀▀", fg: "#333333", bg: "#444444"`, `glyph: "?"`, 1)
	assertEqual(t, "the map in the zip", string(must.Get(fs.ReadFile(archive, "m.yaml"))(t)), expected)
	assertEqual(t, "the map in memory", string(must.Get(file.Encode())(t)), mapText)
}
