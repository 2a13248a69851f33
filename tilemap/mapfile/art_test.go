package mapfile_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// encodeCoordinateImage returns a PNG whose pixel at x, y has the red value x and the green value y.
func encodeCoordinateImage(t *testing.T, width, height int) []byte {
	source := image.NewNRGBA(image.Rect(0, 0, width, height))
	for p := range tilemap.IteratePoints(source.Rect) {
		source.SetNRGBA(p.X, p.Y, color.NRGBA{R: uint8(p.X), G: uint8(p.Y), A: 255})
	}
	var data bytes.Buffer
	must.Do(t, png.Encode(&data, source))
	return data.Bytes()
}

const artTileset = `version: 1
extends: dungeon
sheets:
  town: {image: ../art/town.png, tile_size: [4, 4], margin: 1, spacing: 2}
tiles:
  town_1: {solid: true, tags: [house]}
  well: {glyph: "o", sprite: town_4}
  torch: {sprite: {frames: [town_0, town_1_h], frame_ms: [100, 300]}}
  slime:
    sprite:
      palette: {"g": "#55cc5580", "k": black}
      pixels: |
        .g
        gk g
`

const artMap = `version: 1
size: [3, 1]
layers:
  floor:
    opacity: 0.5
    tint: red
    legend: {"a": town_0, "b": town_1_d, "c": well}
    rows: |
      abc
`

// loadArtMap loads mapText in a pack that has artTileset, and a sheet of 3 by 2 cells.
func loadArtMap(t *testing.T, mapText string) (*mapfile.File, fstest.MapFS) {
	files := fstest.MapFS{
		"pack.yaml":       {Data: []byte("tileset: sets/tiles.yaml\nlevels: [map.yaml]\n")},
		"sets/tiles.yaml": {Data: []byte(artTileset)},
		"art/town.png":    {Data: encodeCoordinateImage(t, 18, 12)},
		"map.yaml":        {Data: []byte(mapText)},
	}
	return must.Get(must.Get(mapfile.OpenPack(files, ""))(t).LoadMap("map.yaml"))(t), files
}

func TestSpritesHaveThePixelsOfTheirDefinitions(t *testing.T) {
	file, _ := loadArtMap(t, artMap)
	tileset := file.Map.Tileset()
	for _, test := range []struct {
		tile     string
		frame    int
		at       tilemap.Point
		expected color.NRGBA
	}{
		{"town_0", 0, tilemap.Pt(0, 0), color.NRGBA{1, 1, 0, 255}},
		{"town_5", 0, tilemap.Pt(1, 2), color.NRGBA{14, 9, 0, 255}},
		{"town_5_hv", 0, tilemap.Pt(0, 0), color.NRGBA{16, 10, 0, 255}},
		{"town_1_d", 0, tilemap.Pt(3, 0), color.NRGBA{7, 4, 0, 255}},
		{"well", 0, tilemap.Pt(0, 0), color.NRGBA{7, 7, 0, 255}},
		{"torch", 1, tilemap.Pt(0, 0), color.NRGBA{10, 1, 0, 255}},
		{"slime", 0, tilemap.Pt(3, 1), color.NRGBA{0x55, 0xcc, 0x55, 0x80}},
		{"slime", 0, tilemap.Pt(2, 1), color.NRGBA{}},
	} {
		frame := must.Get(tileset.FindTile(test.tile).Sprite.LoadFrame(test.frame))(t)
		if actual := frame.NRGBAAt(test.at.X, test.at.Y); actual != test.expected {
			t.Errorf("%s at %v: got %v, expected %v", test.tile, test.at, actual, test.expected)
		}
	}
	if index, remaining := tileset.FindTile("torch").Sprite.FindFrame(550 * time.Millisecond); index != 1 || remaining != 250*time.Millisecond {
		t.Errorf("got frame %d for %v, expected frame 1 for 250ms", index, remaining)
	}
	if size := tileset.CellSize(); size != tilemap.Pt(4, 4) || file.Map.IsPassable(tilemap.Pt(1, 0)) || file.Map.CheckArt() != nil {
		t.Errorf("got the cell size %v and %v, expected 4x4, no problem, and a solid flipped house", size, file.Map.CheckArt())
	}
}

func TestPaintingSheetCellChangesOnlyTheLegendAndTheRow(t *testing.T) {
	file, _ := loadArtMap(t, artMap)
	file.Map.Layer(tilemap.Floor).SetTile(tilemap.Pt(0, 0), must.Get(file.Map.Tileset().FindID("town_3_v"))(t))
	saved := string(must.Get(file.Encode())(t))
	reloaded, _ := loadArtMap(t, saved)
	if reloaded.Map.Hash() != file.Map.Hash() || strings.Count(saved, "\n") != strings.Count(artMap, "\n") {
		t.Errorf("got:\n%s", saved)
	}
}

func TestArtSurvivesWritingAndReading(t *testing.T) {
	original, _ := loadArtMap(t, artMap)
	definitions := original.Map.Tileset().SharedDefinitions()
	local := tilemap.Definitions{CellSize: tilemap.Pt(8, 4), Sheets: []*tilemap.Sheet{mapfile.RelocateSheet(definitions.Sheets[0], "map.yaml")}}
	for _, name := range []string{"well", "torch", "slime"} {
		tile := *original.Map.Tileset().FindTile(name)
		tile.Source = nil
		local.Tiles = append(local.Tiles, tile)
	}
	animated := *local.Tiles[2].Sprite
	animated.Frames = []tilemap.Frame{animated.Frames[0], {Rows: []string{"gk"}, Flip: tilemap.RotateClockwise}}
	local.Tiles[0].Over = []tilemap.Tile{{Name: "floor", Sprite: &animated}}
	must.Do(t, original.Map.SetTileset(must.Get(tilemap.CombineDefinitions(definitions, local))(t)))
	const expected = `version: 1
size: [3, 1]
cell_size: [8, 4]
sheets:
  town: {image: art/town.png, tile_size: [4, 4], margin: 1, spacing: 2}
`
	saved := string(must.Get(original.Encode())(t))
	reloaded, _ := loadArtMap(t, saved)
	if !strings.HasPrefix(saved, expected) || reloaded.Map.CheckArt() != nil || reloaded.Map.Layer(tilemap.Floor).Style().Opacity != 0.5 {
		t.Fatalf("got %v for:\n%s", reloaded.Map.CheckArt(), saved)
	}
	t.Log(saved)
	describe := func(tileset *tilemap.Tileset) (text string) {
		for _, sprite := range []*tilemap.Sprite{tileset.FindTile("torch").Sprite, tileset.FindTile("slime").Sprite, tileset.FindTile("well").Over[0].Sprite} {
			for i, frame := range sprite.Frames {
				text += fmt.Sprintln(*must.Get(sprite.LoadFrame(i))(t).NRGBA, frame.EffectiveDuration())
			}
		}
		return text
	}
	if actual, expected := describe(reloaded.Map.Tileset()), describe(original.Map.Tileset()); actual != expected {
		t.Errorf("got:\n%sexpected:\n%s", actual, expected)
	}
}

func TestMalformedArtIsLocatedAndKeptOnSave(t *testing.T) {
	for text, expected := range map[string]string{
		"sheets: 3":                                                   "map.yaml:3:9: sheets must be",
		"cell_size: [0, 4]":                                           "map.yaml:3:12: each side of cell_size",
		"sheets: {a: {tile_size: [1, 1]}}":                            "image",
		"sheets: {a: {image: none.png}}":                              `map.yaml:3:10: sheet a: there is no file "none.png"`,
		"sheets: {a: {image: ../art/town.png}}":                       "is outside the pack",
		"sheets: {a: {image: /etc/town.png}}":                         "is outside the pack",
		"sheets: {a: {image: pack.yaml}}":                             "is not a valid PNG",
		"sheets: {a: {image: art/town.png, area: [9, 9, 10, 1]}}":     "outside the image",
		"tiles: {a: {sprite: hero.png}}":                              "map.yaml:3:21: a sprite or a frame must be a cell",
		"tiles: {a: {sprite: [1, 2]}}":                                "must be a cell",
		"tiles: {a: {sprite: towm_1}}":                                `tile a: unknown sheet "towm"; did you mean "town"?`,
		"tiles: {a: {sprite: town_6}}":                                "has 6 cells, counted from 0, so it has no cell 6",
		"tiles: {a: {sprite: {pixels: x}}}":                           `row 1 of pixels has "x"`,
		"tiles: {a: {sprite: {frames: [town_1], frame_ms: [1, 2]}}}":  "frame_ms has 2 numbers",
		"tiles: {a: {sprite: {palette: {ab: red}, pixels: '.'}}}":     "must be one character",
		"tiles: {a: {over: {floor: {sprite: {frames: []}}}}}":         "either pixels or frames",
		"layers: {floor: {cells: [{at: [0, 0], tile: town_99}]}}    ": "no cell 99",
	} {
		source := "version: 1\nsize: [1, 1]\n" + text + "\n"
		file, _ := loadArtMap(t, source)
		if problems := file.Map.CheckArt(); len(problems) != 1 || !strings.Contains(problems[0].Error(), expected) {
			t.Errorf("%s: got %v, expected %q", text, problems, expected)
		}
		file.Map.SetInfo(tilemap.Info{Name: "Changed"})
		if saved := must.Get(file.Encode())(t); !bytes.Contains(saved, []byte(text)) {
			t.Errorf("%s: saved as:\n%s", text, saved)
		}
	}
}

func TestImageIsReadOnlyWhenUsedAndRefusedPastTheLimit(t *testing.T) {
	file, files := loadArtMap(t, artMap)
	// This is only the header of a GIF of 65535 by 65535 pixels.
	files["art/town.png"].Data = []byte("GIF89a\xff\xff\xff\xff\x00\x00\x00")
	if problems := file.Map.CheckArt(); len(problems) != 1 || !strings.Contains(problems[0].Message, "is 65535 by 65535 pixels") {
		t.Errorf("got %v", problems)
	}
}

func TestChangedImageIsReloaded(t *testing.T) {
	file, files := loadArtMap(t, artMap)
	sheet := file.Map.Tileset().Sheet("town")
	must.Get(sheet.Image.LoadImage())(t)
	if file.Pack.ReloadImages() {
		t.Error("an unchanged image was reloaded")
	}
	files["art/town.png"] = &fstest.MapFile{Data: encodeCoordinateImage(t, 30, 12), ModTime: time.Unix(1, 0)}
	if !file.Pack.ReloadImages() || must.Get(sheet.ReadGridSize())(t) != tilemap.Pt(5, 2) {
		t.Error("the changed image was not reloaded")
	}
}

func TestSaveAsKeepsImagePathsValid(t *testing.T) {
	directory := t.TempDir()
	for name, data := range map[string][]byte{
		"pack.yaml": []byte("levels: []\n"),
		"town.png":  encodeCoordinateImage(t, 4, 4),
		"map.yaml":  []byte("size: [1, 1]\nsheets: {town: {image: town.png}}\nlayers: {floor: {cells: [{at: [0, 0], tile: town_0}]}}\n"),
	} {
		must.Do(t, os.WriteFile(filepath.Join(directory, name), data, 0o666))
	}
	must.Do(t, os.Mkdir(filepath.Join(directory, "levels"), 0o777))
	pack, name, err := mapfile.Locate(filepath.Join(directory, "map.yaml"))
	must.Do(t, err)
	must.Do(t, must.Get(pack.LoadMap(name))(t).SaveAs(filepath.Join(directory, "levels", "copy.yaml")))
	moved := must.Get(pack.LoadMap("levels/copy.yaml"))(t).Map
	if imagePath := moved.Tileset().Sheet("town").ImagePath; imagePath != "../town.png" || moved.CheckArt() != nil {
		t.Errorf("got %q and %v", imagePath, moved.CheckArt())
	}
}

func TestAliasedPaletteIsReadOnce(t *testing.T) {
	const text = `size: [1, 1]
tiles:
  a: {sprite: {palette: &colors {"r": red}, pixels: r}}
  b: {sprite: {palette: *colors, pixels: r}}
  c: {sprite: {palette: {<<: *colors, "g": green}, pixels: g}}
`
	file, _ := loadArtMap(t, text)
	tiles := file.Map.Tileset().LocalTiles()
	if reflect.ValueOf(tiles[0].Sprite.Palette).Pointer() != reflect.ValueOf(tiles[1].Sprite.Palette).Pointer() {
		t.Error("an alias has its own copy of the palette")
	}
	if len(tiles[0].Sprite.Palette) != 1 || len(tiles[2].Sprite.Palette) != 2 {
		t.Errorf("the palettes are %v and %v", tiles[0].Sprite.Palette, tiles[2].Sprite.Palette)
	}
}

func TestSaveAsOutsideThePackCopiesImages(t *testing.T) {
	file, _ := loadArtMap(t, artMap)
	directory := t.TempDir()
	must.Do(t, os.WriteFile(filepath.Join(directory, "town.png"), []byte("another file"), 0o666))
	for _, name := range []string{"a.yaml", "b.yaml"} {
		copied := file.WithMap(file.Map.Clone())
		must.Do(t, copied.SaveAs(filepath.Join(directory, name)))
		loaded := must.Get(copied.Pack.LoadMap(name))(t).Map
		if imagePath := loaded.Tileset().Sheet("town").ImagePath; imagePath != "town_2.png" || loaded.CheckArt() != nil || copied.Warnings != nil {
			t.Errorf("got %q, %v and %v", imagePath, loaded.CheckArt(), copied.Warnings)
		}
	}
	if readFile(t, filepath.Join(directory, "town.png")) != "another file" {
		t.Error("a different file was replaced")
	}
}
