package check_test

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap/mapfile"
)

// newArtFiles returns tiles.yaml, which has the sheet town of two cells followed by extraLines, and its image.
func newArtFiles(t *testing.T, extraLines string) map[string]string {
	var encoded strings.Builder
	must.Do(t, png.Encode(&encoded, image.NewNRGBA(image.Rect(0, 0, 8, 4))))
	return map[string]string{
		"tiles.yaml":    "extends: dungeon\nsheets:\n  town: {image: town.png, tile_size: [4, 4]}\n" + extraLines,
		"town.png":      encoded.String(),
		"truncated.png": encoded.String()[:encoded.Len()-20],
	}
}

func TestArtOfTilesetIsCheckedAloneAndWithItsMap(t *testing.T) {
	for extraLines, expected := range map[string]string{
		"  b: {image: missing.png}":                            `tiles.yaml:4:3: sheet b: there is no file "missing.png"`,
		"  b: {image: truncated.png}\ntiles: {b_0: {}}":        `tiles.yaml:4:3: sheet b: "truncated.png" is not a valid`,
		"  b: {image: ../town.png}":                            `tiles.yaml:4:3: sheet b: "../town.png" is outside the pack`,
		"  b: {image: town.png, tile_size: [16, 16]}":          "tiles.yaml:4:3: sheet b: the image is too small for one cell of 16 by 16",
		"tiles: {well: {sprite: town_2}}":                      `tiles.yaml:4:16: tile well: the sheet "town" has 2 cells`,
		"tiles: {well: {over: {floor: {sprite: towns_1}}}}":    `did you mean "town"?`,
		"tiles: {well: {sprite: {palette: {}, pixels: 'ab'}}}": `which is not in the sprite's palette`,
	} {
		files := newArtFiles(t, extraLines)
		files["a.yaml"] = formatCorridor("tileset: tiles.yaml", "@.")
		alone, withMap := checkFile(t, files, "tiles.yaml"), checkFile(t, files, "a.yaml")
		assertFindings(t, alone, expected)
		assertFindings(t, withMap, alone[0].String()) // so that the command reports it once
	}
}

func TestCellsOutsideTheirSheetAreLocated(t *testing.T) {
	files := newArtFiles(t, "tiles: {town_5: {}, lever: {props: {becomes: {type: tile}}}}")
	files["a.yaml"] = `tileset: tiles.yaml
size: [4, 1]
layers:
  floor:
    legend: {"a": town_1_h, "b": town_2, "c": town_5_v, "d": town_99}
    rows: |
      abbc
  doodad: {cells: [{at: [3, 0], tile: town_3_d}]}
  trigger: {cells: [{at: [0, 0], tile: lever, props: {becomes: town_4}}]}
  mob: {cells: [{at: [0, 0], tile: player}]}
`
	assertFindings(t, checkFile(t, files, "a.yaml"),
		`a.yaml:5:34: cell 1,0: tile town_2: the sheet "town" has 2 cells`,
		"a.yaml:8:20: cell 3,0: tile town_3_d",
		"a.yaml:9:21: cell 0,0: lever: the sheet",
		"tiles.yaml:4:9: tile town_5")
}

func TestStandaloneTilesetMayUseImagesAboveItsDirectory(t *testing.T) {
	tilesetPath := filepath.Join(t.TempDir(), "tiles.yaml")
	must.Do(t, os.WriteFile(tilesetPath, []byte("sheets:\n  a: {image: ../a.png}\n  b: {image: b.png}\n"), 0o600))
	pack, name, err := mapfile.Locate(tilesetPath)
	must.Do(t, err)
	assertFindings(t, newChecker().CheckFile(mapfile.FileRef{Pack: pack, Path: name}), `sheet b: there is no file "b.png"`)
}

func TestExternalImageMayBeMissingUnlessDrawn(t *testing.T) {
	files := newArtFiles(t, "  b: {image: missing.png, foreign: {external: true}}")
	files["a.yaml"] = formatCorridor("tileset: tiles.yaml", "@.")
	assertFindings(t, checkFile(t, files, "tiles.yaml"))
	assertFindings(t, checkFile(t, files, "a.yaml"))
	files["a.yaml"] = formatCorridor("tileset: tiles.yaml", "@.", "doodad", "{at: [1, 0], tile: b_0}")
	assertFindings(t, checkFile(t, files, "a.yaml"), `sheet b: there is no file "missing.png"`)
}
