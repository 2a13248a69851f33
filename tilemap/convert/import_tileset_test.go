package convert_test

import (
	"encoding/json/v2"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/convert"
	"tilery/tilemap/mapfile"
)

// encodeImage returns a PNG of that size, whose first pixel has the given red value.
func encodeImage(t testing.TB, width, height int, red uint8) string {
	pixels := image.NewNRGBA(image.Rect(0, 0, width, height))
	pixels.SetNRGBA(0, 0, color.NRGBA{R: red, A: 255})
	var encoded strings.Builder
	must.Do(t, png.Encode(&encoded, pixels))
	return encoded.String()
}

func newSheetOptions(side int) convert.Options {
	return convert.Options{Sheet: convert.SheetOptions{TileSize: tilemap.Pt(side, side)}}
}

// importSheet imports source to destination, both within directory, and returns the warnings, one per line.
func importSheet(directory, source, destination string, options convert.Options) (string, error) {
	result, err := convert.Formats().Import(filepath.Join(directory, source), filepath.Join(directory, destination), options)
	if err != nil {
		return "", err
	}
	return strings.Join(result.Warnings, "\n"), nil
}

const boxMap = "size: [1, 1]\nlayers: {mob: {cells: [{at: [0, 0], tile: box}]}}\n"

func TestImportedSheetIsSharedByThePack(t *testing.T) {
	for name, test := range map[string]struct {
		files       fileSet
		destination string
		expected    fileSet // the files that change
	}{
		"a pack with no tileset": {
			fileSet{"p/pack.yaml": "rules: sokoban # puzzles\nlevels: [a.yaml]\n", "p/a.yaml": boxMap}, "p/tiles.yaml",
			fileSet{
				"p/pack.yaml":  "rules: sokoban # puzzles\ntileset: tiles.yaml\nlevels: [a.yaml]\n",
				"p/tiles.yaml": "version: 1\nextends: sokoban\nsheets:\n  my_town: {image: art/my_town.png, tile_size: [4, 4]}\n",
			},
		},
		"maps whose own rules select the tileset": {
			fileSet{"p/pack.yaml": "levels: [a.yaml]\n", "p/a.yaml": "rules: sokoban\n" + boxMap}, "p",
			fileSet{"p/tiles.yaml": "version: 1\nextends: sokoban\nsheets:\n  my_town: {image: art/my_town.png, tile_size: [4, 4]}\n"},
		},
		"a pack with another tileset file": {
			fileSet{"p/pack.yaml": "tileset: base.yaml\nlevels: [a.yaml]\n", "p/base.yaml": "tiles: {box: {}}\n", "p/a.yaml": boxMap}, "p/sets/town.yaml",
			fileSet{
				"p/pack.yaml":      "tileset: sets/town.yaml\nlevels: [a.yaml]\n",
				"p/sets/town.yaml": "version: 1\nextends: ../base.yaml\nsheets:\n  my_town: {image: art/my_town.png, tile_size: [4, 4]}\n",
			},
		},
		"an existing tileset that inherits its cell size": {
			fileSet{
				"p/pack.yaml": "tileset: set.yaml\nlevels: [a.yaml]\n", "p/a.yaml": boxMap, "p/base.yaml": "extends: sokoban\ncell_size: [16, 16]\n",
				"p/set.yaml": "extends: base.yaml\nsheets:\n  big: {image: big.png, tile_size: [8, 8]}\n", "p/big.png": encodeImage(t, 8, 8, 9),
			}, "p/set.yaml",
			fileSet{"p/set.yaml": "extends: base.yaml\nsheets:\n  big: {image: big.png, tile_size: [8, 8]}\n  my_town: {image: art/my_town.png, tile_size: [4, 4]}\n"},
		},
		"an existing tileset, whose art keeps its scale": {
			fileSet{
				"p/pack.yaml": "tileset: set.yaml\nlevels: [a.yaml]\n", "p/a.yaml": boxMap, "p/art/my_town.png": encodeImage(t, 8, 8, 9),
				"p/set.yaml": "# Mine.\nextends: sokoban\nsheets:\n  big: {image: art/my_town.png, tile_size: [8, 8]} # kept\n",
			}, "p",
			fileSet{
				"p/art/my_town.png": encodeImage(t, 8, 8, 9),
				"p/set.yaml": "# Mine.\nextends: sokoban\ncell_size: [8, 8]\nsheets:\n  big: {image: art/my_town.png, tile_size: [8, 8]} # kept\n" +
					"  my_town: {image: art/my_town_2.png, tile_size: [4, 4]}\n",
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			test.files["My Town.png"] = encodeImage(t, 8, 4, 1)
			directory := createDirectory(t, test.files)
			assertEqual(t, "warnings", must.Get(importSheet(directory, "My Town.png", test.destination, newSheetOptions(4)))(t), "")
			files := readDirectory(t, directory)
			for name, expected := range test.expected {
				assertEqual(t, name, files[name], expected)
			}
			m := loadMap(t, filepath.Join(directory, "p/a.yaml")).Map
			assertEqual(t, "problems", len(m.CheckArt()), 0)
			assertEqual(t, "red", must.Get(m.Tileset().FindTile("my_town_0").Sprite.LoadFrame(0))(t).NRGBAAt(0, 0).R, 1)

			must.Get(importSheet(directory, "My Town.png", test.destination, newSheetOptions(4)))(t)
			assertEqual(t, "a second import changes nothing", maps.Equal(readDirectory(t, directory), files), true)
		})
	}
}

func TestImageInThePackIsNotCopied(t *testing.T) {
	directory := createDirectory(t, fileSet{"pack.yaml": "levels: []\n", "gfx/Town.png": encodeImage(t, 11, 6, 1)})
	options := newSheetOptions(4)
	options.Sheet.Margin, options.Sheet.Spacing, options.Sheet.Transparent, options.Sheet.Name = 1, 1, "#f0f", "city"
	assertEqual(t, "warnings", must.Get(importSheet(directory, "gfx/Town.png", "sets/tiles.yaml", options))(t), "")
	assertEqual(t, "files", listFiles(t, directory), "gfx/Town.png pack.yaml sets/tiles.yaml")
	assertContains(t, readFile(t, filepath.Join(directory, "sets/tiles.yaml")),
		`city: {image: ../gfx/Town.png, tile_size: [4, 4], margin: 1, spacing: 1, transparent: "#f0f"}`)
}

func TestOtherImageFormatsAreConvertedToPNG(t *testing.T) {
	var encoded strings.Builder
	must.Do(t, bmp.Encode(&encoded, image.NewGray(image.Rect(0, 0, 4, 4))))
	directory := createDirectory(t, fileSet{"town.bmp": encoded.String()})
	assertContains(t, must.Get(importSheet(directory, "town.bmp", "tiles.yaml", newSheetOptions(4)))(t), "write `tileset: tiles.yaml` in a map")
	must.Get(png.Decode(strings.NewReader(readFile(t, filepath.Join(directory, "art/town.png")))))(t)
}

func TestReplacingSheetRequiresForce(t *testing.T) {
	directory := createDirectory(t, fileSet{"p/pack.yaml": "levels: []\n", "town.png": encodeImage(t, 8, 8, 1)})
	must.Get(importSheet(directory, "town.png", "p", newSheetOptions(4)))(t)
	writeFiles(t, directory, fileSet{"town.png": encodeImage(t, 8, 8, 2)})
	before := readDirectory(t, directory)
	options := newSheetOptions(8)
	_, err := importSheet(directory, "town.png", "p", options)
	assertErrorContains(t, err, `a different sheet "town" already exists; add --force`)
	assertEqual(t, "the files are unchanged", errors.Is(err, fs.ErrExist) && maps.Equal(readDirectory(t, directory), before), true)
	options.Force = true
	must.Get(importSheet(directory, "town.png", "p", options))(t)
	after := readDirectory(t, directory)
	assertEqual(t, "tileset", after["p/tiles.yaml"], strings.Replace(before["p/tiles.yaml"], "[4, 4]", "[8, 8]", 1))
	assertEqual(t, "the copy is replaced", after["p/art/town.png"] == after["town.png"] && len(after) == len(before), true)
}

func TestSheetImportWarnsOfMapsThatDoNotGetIt(t *testing.T) {
	for expected, files := range map[string]fileSet{
		"these maps name another tileset, so they do not get the tiles: b.yaml": {"a.yaml": "size: [1, 1]\n", "b.yaml": "tileset: sokoban\n" + boxMap},
		"no map uses this tileset; write `tileset: tiles.yaml` in pack.yaml":    {"a.yaml": "size: [1, 1]\n", "b.yaml": "rules: sokoban\n" + boxMap},
		"no map uses this tileset": {"a.yaml": "size: [1, 1]\n", "b.yaml": "size: [1, 1]\n", "tiles.yaml": "tiles: {}\n"},
	} {
		maps.Copy(files, fileSet{"pack.yaml": "levels: [a.yaml, b.yaml]\n", "town.png": encodeImage(t, 9, 4, 1)})
		directory := createDirectory(t, files)
		assertContains(t, must.Get(importSheet(directory, "town.png", "tiles.yaml", newSheetOptions(4)))(t), expected, "leave 1 pixels unused at the right")
		loadMap(t, filepath.Join(directory, "b.yaml"))
	}
}

func TestInvalidSheetImportChangesNothing(t *testing.T) {
	validImage := encodeImage(t, 8, 8, 1)
	directory := createDirectory(t, fileSet{
		"town.png": validImage, "cut.png": validImage[:len(validImage)-20], "text.png": "text", "a.txt": "#",
		"p/pack.yaml": "levels: []\n", "p/map.yaml": "size: [1, 1]\n", "p/old.yaml": "tiles: {}\nsheets: 3\n", "p/art": "a file",
	})
	before := readDirectory(t, directory)
	for _, test := range []struct {
		source, destination string
		tileSide            int
		expected            string
	}{
		{"town.png", "p/tiles.yaml", 0, "--tile-size 16x16"},
		{"town.png", "p/tiles.yaml", 16, "8 by 8 pixels, which is too small"},
		{"cut.png", "p/tiles.yaml", 4, "the image cannot be read"},
		{"text.png", "p/tiles.yaml", 4, "it is not a PNG"},
		{"town.png", "p/map.yaml", 4, "this file is not a tileset"},
		{"town.png", "p/pack.yaml", 4, "a tileset cannot have this name"},
		{"town.png", "missing", 4, "the directory of an existing pack"},
		{"town.png", "p/tiles.yaml", 4, `no file can be created in the directory "art"`},
		{"a.txt", "a.yaml", 4, "only an image takes --tile-size"},
	} {
		options := newSheetOptions(test.tileSide)
		options.Force = true
		_, err := importSheet(directory, test.source, test.destination, options)
		assertErrorContains(t, err, test.expected)
	}
	must.Do(t, os.Remove(filepath.Join(directory, "p/art")))
	delete(before, "p/art")
	_, err := importSheet(directory, "town.png", "p/old.yaml", newSheetOptions(4))
	assertErrorContains(t, err, "old.yaml:2:9: sheets must be")
	assertEqual(t, "the files are unchanged", maps.Equal(readDirectory(t, directory), before), true)
}

func TestLegendCanNameSheetCellsOfThePack(t *testing.T) {
	directory := createDirectory(t, fileSet{
		"pack.yaml": "tileset: tiles.yaml\n", "tiles.yaml": "extends: dungeon\nsheets: {town: {image: t.png}}\ntiles: {town_2: {layer: doodad}}\n", "a.txt": "ab.\n",
	})
	file, warnings := importToPath(t, filepath.Join(directory, "a.txt"), filepath.Join(directory, "a.yaml"), newLegendOptions("a=town_1", "b=town_2_h"))
	assertEqual(t, "layers", formatLayer(file.Map, "floor")+", "+formatLayer(file.Map, "doodad"), "town_1 floor floor, - town_2_h -")
	assertEqual(t, "warnings and own tiles", fmt.Sprint(warnings, len(file.Map.Tileset().LocalTiles())), "0")
}

// newArtPack returns a pack whose map draws the sheets town and outside, but not hidden or unused.
func newArtPack(t *testing.T) string {
	files := fileSet{
		"pack.yaml": "tileset: sets/tiles.yaml\nlevels: [a.yaml]\n",
		"sets/tiles.yaml": `extends: dungeon
sheets:
  town: {image: ../art/town.png, tile_size: [4, 4]}
  unused: {image: ../art/unused.png}
  outside: {image: ../art/outside.png, foreign: {external: true}}
  hidden: {image: ../art/hidden.png, foreign: {external: true}}
tiles:
  torch: {sprite: {frames: [town_0, outside_0], frame_ms: [100, 300]}}
  dot: {sprite: {palette: {"r": red, "g": green}, pixels: "r.", offset: [0, -1]}}
`,
		"a.yaml": `size: [3, 1]
layers:
  floor: {cells: [{at: [0, 0], tile: town_1_hv}, {at: [1, 0], tile: torch}, {at: [2, 0], tile: dot, placement: {offset: [1, 2]}}]}
  shadow: {opacity: 0, cells: [{at: [0, 0], tile: hidden_0}]}
`,
		"spare.yaml": "version: 1\nsheets:\n  spare: {image: art/spare.png}\n  notes: {image: notes.txt}\n  secret: {image: .git/a.png}\n  up: {image: ../up.png}\n",
		"notes.txt":  "private",
	}
	for _, name := range []string{"art/town", "art/unused", "art/outside", "art/hidden", "art/spare", "art/stray", ".git/a"} {
		files[name+".png"] = encodeImage(t, 8, 4, 7)
	}
	directory := createDirectory(t, fileSet{"up.png": encodeImage(t, 1, 1, 0)})
	writeFiles(t, filepath.Join(directory, "p"), files)
	return filepath.Join(directory, "p")
}

func TestZipCarriesTheImagesOfSheets(t *testing.T) {
	path, warnings := exportMap(t, loadMap(t, filepath.Join(newArtPack(t), "a.yaml")), ".zip")
	const entries = "a.yaml art/outside.png art/spare.png art/town.png art/unused.png pack.yaml sets/tiles.yaml spare.yaml"
	assertEqual(t, "entries", listZipEntries(t, path), entries)
	assertContains(t, warnings, "outside its source's directory: art/outside.png", "left out: art/hidden.png", "left out: art/stray.png, notes.txt",
		`"../up.png" is outside the pack`, "is a hidden file")

	pack, _, err := mapfile.Locate(path)
	must.Do(t, err)
	tileset := must.Get(pack.LoadMap("a.yaml"))(t).Map.Tileset()
	assertEqual(t, "red", must.Get(tileset.FindTile("town_0").Sprite.LoadFrame(0))(t).NRGBAAt(0, 0).R, 7)
	extracted, _ := importAsPack(t, path)
	assertEqual(t, "extracted files", listFiles(t, extracted.Dir), ".imported "+entries)
}

func TestStandaloneZipCarriesTheImagesOfSheets(t *testing.T) {
	directory := createDirectory(t, fileSet{
		"a.yaml": "size: [1, 1]\ntileset: t.yaml\nsheets: {a: {image: a b.png}} # not c.png\n", "t.yaml": "sheets: {b: {image: x/b.png}}\n",
		"a b.png": encodeImage(t, 1, 1, 0), "x/b.png": encodeImage(t, 1, 1, 0), "c.png": encodeImage(t, 1, 1, 0),
	})
	path, _ := exportMap(t, loadMap(t, filepath.Join(directory, "a.yaml")), ".zip")
	assertEqual(t, "entries", listZipEntries(t, path), "a b.png a.yaml pack.yaml t.yaml x/b.png")
}

func TestEngineJSONDescribesSprites(t *testing.T) {
	path, _ := exportMap(t, loadMap(t, filepath.Join(newArtPack(t), "a.yaml")), ".json")
	text := readFile(t, path)
	must.Do(t, json.Unmarshal([]byte(text), new(any)))
	assertContains(t, text, `"cell_size": [4, 4]`, `"opacity": 0,`, `"placement":{"hidden":false,"offset":[1,2]`,
		`"town_1_hv": [{"area":[4,0,4,4],"flip":"hv","image":"art/town.png"}]`,
		`"torch": [{"area":[0,0,4,4],"image":"art/town.png","ms":100},{"area":[0,0,8,4],"image":"art/outside.png","ms":300}]`,
		`"dot": [{"offset":[0,-1],"palette":{"r":"#ff0000ff"},"pixels":["r."]}]`)
}
