package mapfile_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

const sharedPaletteTileset = `version: 1
tiles:
  first:
    sprite:
      palette: &colors
        "k": black  # outline
        "w": white
      pixels: |
        kw
  second:
    sprite:
      palette: *colors
      pixels: |
        wk
`

func TestEditedSharedPaletteChangesOnlyItsTile(t *testing.T) {
	type edit struct {
		symbol rune
		color  tilemap.Color
	}
	const definition = "      palette: &colors\n        \"k\": black  # outline\n        \"w\": white\n"
	const movedDefinition = "      palette:\n        <<: &colors\n          \"k\": black # outline\n          \"w\": white\n"
	for _, test := range []struct {
		tileName         string
		edits            []edit
		oldText, newText string
	}{
		{"second", []edit{{'k', "black"}}, "", ""},
		{"second", []edit{{'r', "red"}}, "palette: *colors\n", "palette:\n        <<: *colors\n        r: red\n"},
		{"second", []edit{{'r', "red"}, {'k', "navy"}}, "palette: *colors\n", "palette:\n        <<: *colors\n        \"k\": navy\n        r: red\n"},
		{"first", []edit{{'r', "red"}}, definition, movedDefinition + "        r: red\n"},
		{"first", []edit{{'r', "red"}, {'k', "navy"}}, definition, movedDefinition + "        \"k\": navy\n        r: red\n"},
	} {
		directory := t.TempDir()
		tilesetPath, mapPath := filepath.Join(directory, "tiles.yaml"), filepath.Join(directory, "map.yaml")
		must.Do(t, os.WriteFile(tilesetPath, []byte(sharedPaletteTileset), 0o644))
		must.Do(t, os.WriteFile(mapPath, []byte("version: 1\ntileset: tiles.yaml\nsize: [1, 1]\nlayers: {}\n"), 0o644))
		for _, edit := range test.edits {
			pack, name, err := mapfile.Locate(mapPath)
			must.Do(t, err)
			file := must.Get(pack.LoadMap(name))(t)
			tile := *file.Map.Tileset().FindTile(test.tileName)
			tile.Sprite = new(*tile.Sprite)
			tile.Sprite.Palette = maps.Clone(tile.Sprite.Palette)
			tile.Sprite.Palette[edit.symbol] = edit.color
			must.Do(t, file.Pack.SaveTile("tiles.yaml", tile))
		}
		expected := strings.Replace(sharedPaletteTileset, test.oldText, test.newText, 1)
		if actual := string(must.Get(os.ReadFile(tilesetPath))(t)); actual != expected {
			t.Errorf("after %v in %s, the file is\n%s\nexpected\n%s", test.edits, test.tileName, actual, expected)
		}
	}
}
