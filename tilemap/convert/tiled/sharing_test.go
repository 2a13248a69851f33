package tiled_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/convert"
)

// project is a directory of Tiled files, and a pack to import them into.
type project struct {
	t                              *testing.T
	sourceDirectory, packDirectory string
}

// newProject has the maps m.tmx, with both tilesets, and caves/deep.tmx, with land only.
func newProject(t *testing.T, packFiles fileSet) project {
	files := newArtFiles(t, formatTileLayer("", "1231/1111"))
	files["caves/deep.tmx"] = `<map width="4" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1" source="../land.tsx"/>` +
		formatTileLayer("", "2111/1111") + `</map>`
	return project{t, writeFiles(t, files), writeFiles(t, packFiles)}
}

func (p project) getPackPath(name string) string { return filepath.Join(p.packDirectory, name) }

// importFile imports with Force, and returns the warnings.
func (p project) importFile(source, destination string) string {
	p.t.Helper()
	result := must.Get(convert.Formats().Import(filepath.Join(p.sourceDirectory, source), p.getPackPath(destination), convert.Options{Force: true}))(p.t)
	return strings.Join(result.Warnings, "\n")
}

func (p project) loadMap(name string) *tilemap.Map { return loadMap(p.t, p.getPackPath(name)).Map }

const (
	emptyPackYAML = "version: 1\nname: game\n"
	oneCellYAML   = "version: 1\nsize: [1, 1]\nlayers: {}\n"
)

func TestMapsOfAPackShareTilesetsAndImages(t *testing.T) {
	for _, firstDestination := range []string{".", "m.yaml"} {
		p := newProject(t, fileSet{"pack.yaml": emptyPackYAML})
		p.importFile("m.tmx", firstDestination)
		p.importFile("caves/deep.tmx", "caves/deep.yaml")
		assertEqual(t, "files", strings.TrimPrefix(listFiles(t, p.packDirectory), ".imported "),
			"caves/deep.yaml land.png land.tsx m.yaml pack.yaml props.tsx sky.png tiles.yaml tree.png")
		for _, name := range []string{"m.yaml", "caves/deep.yaml"} {
			assertEqual(t, "local sheets", len(p.loadMap(name).Tileset().LocalDefinitions().Sheets), 0)
			assertEqual(t, "local tiles", listLocalTiles(p.loadMap(name)), "")
		}
		deep := loadMap(t, p.getPackPath("caves/deep.yaml"))
		assertEqual(t, "passability", formatPassability(deep.Map), "#.../....")
		result := must.Get(convert.Formats().Export(convert.Level{File: deep}, p.getPackPath("caves/deep.tmx"), convert.Options{}))(t)
		text := readFile(t, result.Path)
		assertContains(t, text, `source="../land.tsx"`, "2,1,1,1,")
		assertEqual(t, "tilesets, new files and warnings", fmt.Sprint(strings.Count(text, "<tileset"), result.CompanionCount, result.Warnings), "1 0 []")
	}
}

func TestImportLeavesTheOtherMapsOfAPackUnchanged(t *testing.T) {
	for description, otherMap := range map[string]string{
		"another cell size": oneCellYAML,
		"a tile's name":     oneCellYAML + "cell_size: [8, 8]\ntiles: {land_0: {glyph: x}}\n",
	} {
		p := newProject(t, fileSet{"pack.yaml": emptyPackYAML, "other.yaml": otherMap})
		p.importFile("m.tmx", "m.yaml")
		assertEqual(t, description, readFile(t, p.getPackPath("pack.yaml")), emptyPackYAML)
		assertEqual(t, "local tiles", listLocalTiles(p.loadMap("m.yaml")), "land_1 land_2 props_3_0")
	}
}

func TestTilesetFileBecomesThePacksTileset(t *testing.T) {
	p := newProject(t, fileSet{"pack.yaml": emptyPackYAML, "own.yaml": oneCellYAML})
	assertEqual(t, "warnings", p.importFile("land.tsx", "tiles.yaml"), "")
	own := loadMap(t, p.getPackPath("own.yaml"))
	own.Map.Layer("floor").SetTile(tilemap.Point{}, getTileID(t, own.Map, "land_1_h"))
	assertEqual(t, "passability", formatPassability(own.Map), "#")
	text, _ := exportText(t, own)
	assertContains(t, text, `<tileset firstgid="1" source="land.tsx"/>`, "2147483650")

	tilesPath := p.getPackPath("tiles.yaml")
	must.Do(t, os.WriteFile(tilesPath, []byte(strings.Replace(readFile(t, tilesPath), "[rock]", "[cliff]", 1)), 0o666))
	p.importFile("caves/deep.tmx", "deep.yaml")
	assertEqual(t, "edited tags", fmt.Sprint(p.loadMap("deep.yaml").Layer("floor").Tile(tilemap.Point{}).Tags), "[cliff]")
}

func TestTilesetImportAcceptsJSONAndRejectsOtherFiles(t *testing.T) {
	const tileset = `{"type": "tileset", "tilewidth": 8, "tileheight": 8, "image": "sheet.png"}`
	directory := writeFiles(t, fileSet{"a.tsj": tileset, "b.json": tileset, "sheet.png": encodeSheet(t), "map.tsx": "<map/>", "lost.tsx": landTSX})
	for name, expectedError := range map[string]string{
		"a.tsj":    "<nil>",
		"b.json":   "<nil>",
		"map.tsx":  `expected a Tiled tileset, found "map"`,
		"lost.tsx": `no usable image; the image "land.png" is not copied: there is no such file`,
	} {
		_, err := convert.Formats().Import(filepath.Join(directory, name), filepath.Join(t.TempDir(), "tiles.yaml"), convert.Options{})
		assertContains(t, fmt.Sprint(err), expectedError)
	}
}

func TestChangedTilesetAppliesToOneMapUntilThePackIsUpdated(t *testing.T) {
	for _, isChangedInPack := range []bool{false, true} {
		p := newProject(t, fileSet{"pack.yaml": emptyPackYAML})
		p.importFile("m.tmx", "m.yaml")
		changed := []byte(strings.Replace(landTSX, `id="1"`, `id="0"`, 1))
		must.Do(t, os.WriteFile(filepath.Join(p.sourceDirectory, "land.tsx"), changed, 0o666))
		if isChangedInPack {
			must.Do(t, os.WriteFile(p.getPackPath("land.tsx"), changed, 0o666))
		}
		assertContains(t, p.importFile("caves/deep.tmx", "deep.yaml"), `another version of "land.tsx"`)
		assertEqual(t, "tile", p.loadMap("deep.yaml").Layer("floor").Tile(tilemap.Point{}).Name, "land_1")
		assertEqual(t, "passability", formatPassability(p.loadMap("deep.yaml")), ".###/####")
		assertEqual(t, "passability of the first map", formatPassability(p.loadMap("m.yaml")), ".#../....")

		p.importFile("land.tsx", "tiles.yaml")
		assertEqual(t, "first cell after the update", p.loadMap("m.yaml").IsPassable(tilemap.Point{}), false)
		path, _ := exportFile(t, loadMap(t, p.getPackPath("m.yaml")), ".tmx")
		assertEqual(t, "tileset count", strings.Count(readFile(t, path), "<tileset"), 2)
		reimported, _ := importFile(t, path)
		assertEqual(t, "first cell of the export", reimported.Map.IsPassable(tilemap.Point{}), false)
	}
}

func TestOtherTilesetOfTheSameNameGetsItsOwnSheet(t *testing.T) {
	p := newProject(t, fileSet{"pack.yaml": emptyPackYAML})
	p.importFile("m.tmx", "m.yaml")
	embedded := `<map width="4" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1" name="land" tilewidth="8" tileheight="8">
		<image source="land.png"/></tileset>` + formatTileLayer("", "2222/2222") + `</map>`
	must.Do(t, os.WriteFile(filepath.Join(p.sourceDirectory, "other.tmx"), []byte(embedded), 0o666))
	p.importFile("other.tmx", "other.yaml")
	assertEqual(t, "tile", p.loadMap("other.yaml").Layer("floor").Tile(tilemap.Point{}).Name, "land_2_1")
	assertEqual(t, "passability", formatPassability(p.loadMap("other.yaml")), "..../....")
}
