package tiled_test

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/convert"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
	"tilery/tilemap/render"
	"tilery/tilemap/render/raster"
)

// drawMap returns the image of m on a transparent background, without a player that an import added.
func drawMap(m *tilemap.Map) image.Image {
	scene := render.NewScene(m)
	scene.Visibility = func(layer *tilemap.Layer, position tilemap.Point) render.Visibility {
		if exchange.IsAddedPlayer(layer, position, "tiled") {
			return render.Hidden
		}
		return render.Visible
	}
	rasterizer := raster.NewRasterizer(m.Tileset().CellSize())
	rasterizer.Background = color.RGBA{}
	drawn, _ := rasterizer.DrawScene(scene, m.Bounds())
	return drawn
}

// drawWithTiled returns tmxrasterizer's image of the map at path, without the rectangles that hold cell data.
func drawWithTiled(t *testing.T, path string, m *tilemap.Map) image.Image {
	t.Helper()
	if _, err := exec.LookPath("tmxrasterizer"); err != nil {
		t.Skip("tmxrasterizer is not installed")
	}
	directory := t.TempDir()
	arguments := []string{"--no-smoothing", path, filepath.Join(directory, "map.png")}
	for _, layer := range m.Layers() {
		arguments = append(arguments, "--hide-layer", layer.Name()+" cells")
	}
	command := exec.Command("tmxrasterizer", arguments...)
	command.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "XDG_CONFIG_HOME="+directory, "XDG_RUNTIME_DIR="+directory)
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("tmxrasterizer cannot draw %s: %v\n%s", path, err, output)
	}
	return must.Get(png.Decode(strings.NewReader(readFile(t, filepath.Join(directory, "map.png")))))(t)
}

// assertSamePixels compares expected with the part of actual whose top left corner is origin.
// It allows the rounding errors of translucent pixels.
func assertSamePixels(t *testing.T, description string, actual image.Image, origin image.Point, expected image.Image) {
	t.Helper()
	const tolerance = 2
	differenceCount, first := 0, image.Point{}
	for pixel := range tilemap.IteratePoints(expected.Bounds()) {
		a := color.RGBAModel.Convert(actual.At(origin.X+pixel.X, origin.Y+pixel.Y)).(color.RGBA)
		b := color.RGBAModel.Convert(expected.At(pixel.X, pixel.Y)).(color.RGBA)
		getDistance := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
		if max(getDistance(a.R, b.R), getDistance(a.G, b.G), getDistance(a.B, b.B), getDistance(a.A, b.A)) > tolerance {
			if differenceCount == 0 {
				first = pixel
			}
			differenceCount++
		}
	}
	if differenceCount > 0 {
		t.Errorf("%s: %d pixels of %v differ, starting at %v", description, differenceCount, expected.Bounds().Size(), first)
	}
}

// assertExportLooksTheSame compares the image of file with tmxrasterizer's image of its export,
// and with the image of an import of that. It returns the export's text and that import.
func assertExportLooksTheSame(t *testing.T, file *mapfile.File) (text string, reimported *mapfile.File) {
	t.Helper()
	path, _ := exportFile(t, file, ".tmx")
	expected := drawMap(file.Map)
	reimported, _ = importFile(t, path)
	assertSamePixels(t, "after a round trip", drawMap(reimported.Map), image.Point{}, expected)
	origin := raster.MeasureMap(file.Map, file.Map.Tileset().CellSize()).Min.Mul(-1)
	assertSamePixels(t, "in Tiled", drawWithTiled(t, path, file.Map), origin, expected)
	return readFile(t, path), reimported
}

func TestPaintedCellsUseTheOriginalTilesets(t *testing.T) {
	file := importArtMap(t, formatTileLayer(`name="ground"`, "1111/1111")+`<objectgroup name="things"/>`)
	m := file.Map
	for flip := range tilemap.Flip(8) {
		m.Layer("floor").SetTile(tilemap.Pt(int(flip)%4, int(flip)/4), getTileID(t, m, "land_11"+flip.Suffix()))
	}
	m.Layer("doodad").SetTile(tilemap.Pt(3, 1), getTileID(t, m, "land_2_h"))
	m.Layer("things").SetTile(tilemap.Pt(1, 1), getTileID(t, m, "props_3_0_h"))
	text, reimported := assertExportLooksTheSame(t, file)
	assertEqual(t, "tileset count", strings.Count(text, "<tileset"), 2)
	assertNotContains(t, text, "tilery:map")
	for _, layer := range m.Layers() {
		assertEqual(t, layer.Name(), formatLayer(reimported.Map, layer.Name()), formatLayer(m, layer.Name()))
	}
}

func TestEditedStylesAndPlacementsAreExported(t *testing.T) {
	file := importArtMap(t, `<imagelayer name="sky" offsetx="3"><image source="sky.png"/></imagelayer>`+formatTileLayer(`name="ground"`, "0011/1111")+
		`<group opacity="0.8" offsetx="1">`+formatTileLayer(`name="roofs" visible="0"`, "0500/0060")+`</group>`+formatTileLayer(`name="notes"`, "7000/0000")+
		`<objectgroup name="things" offsety="2"><object id="1" name="tree" gid="104" x="19" y="14"/></objectgroup>`)
	m := file.Map
	m.Layer("roofs").SetStyle(tilemap.LayerStyle{Opacity: 0.4, Tint: "#ff8040", Offset: tilemap.Pt(-2, 3)})
	m.Layer("notes").SetStyle(tilemap.LayerStyle{})
	m.Layer("sky").MoveCell(tilemap.Pt(2, 1), tilemap.Pt(3, 1))
	layer, position := findNamedCell(t, m, "tree")
	data := *layer.Data(position)
	data.Placement = &tilemap.Placement{X: -11, Y: -6, Rotation: 90}
	layer.SetData(position, &data)
	path, _ := exportFile(t, file, ".tmx")
	origin := image.Pt(2, 0) // for the offset of roofs
	assertSamePixels(t, "in Tiled", drawWithTiled(t, path, m), origin, drawMap(m))
	reimported, _ := importFile(t, path)
	assertEqual(t, "style", reimported.Map.Layer("roofs").Style(), m.Layer("roofs").Style())
	_, reimportedPosition := findNamedCell(t, reimported.Map, "tree")
	assertEqual(t, "cell of the object", reimportedPosition, position)
}

func TestImageLayerIsRemovedWithItsLayerOrItsCell(t *testing.T) {
	file := importArtMap(t, `<imagelayer name="near"><image source="sky.png"/></imagelayer><imagelayer name="far"><image source="tree.png"/></imagelayer>
		<imagelayer name="kept"><image source="tree.png"/></imagelayer>`)
	must.Do(t, file.Map.RemoveLayer(file.Map.Layer("near")))
	file.Map.Layer("far").SetTile(tilemap.Pt(2, 1), tilemap.Empty)
	file.Map.Layer("kept").SetTile(tilemap.Pt(3, 0), getTileID(t, file.Map, "land_0"))
	text, _ := assertExportLooksTheSame(t, file)
	assertEqual(t, "image layer count", strings.Count(text, "<imagelayer"), 1)
}

func TestRedrawnCellIsExportedWithItsNewArt(t *testing.T) {
	file := importArtMap(t, `<layer width="4" height="2"><data encoding="csv">1,2147483649,4,4,4,4,4,4</data></layer>`)
	sprite := &tilemap.Sprite{Palette: tilemap.Palette{'r': "red"}, Frames: []tilemap.Frame{{Rows: []string{"rrr.", "r..."}}}}
	tiles := append(file.Map.Tileset().LocalTiles(), tilemap.Tile{Name: "land_0", Sprite: sprite})
	must.Do(t, file.Map.SetTileset(must.Get(file.Map.Tileset().WithLocalTiles(tiles))(t)))
	_, reimported := assertExportLooksTheSame(t, file)
	assertEqual(t, "map", reimported.Map.Hash(), file.Map.Hash())
}

func TestCellsOfAnEnlargedImageGetTheirOwnGIDs(t *testing.T) {
	file := importArtMap(t, formatTileLayer(`name="ground"`, "1111/1111")+`<objectgroup><object id="1" gid="104" x="0" y="16"/></objectgroup>`)
	must.Do(t, os.WriteFile(filepath.Join(file.Pack.Dir, "land.png"), []byte(encodePNG(t, newNoiseImage(40, 300))), 0o666))
	file = loadMap(t, file.OSPath())
	file.Map.Layer("floor").SetTile(tilemap.Pt(3, 1), getTileID(t, file.Map, "land_103"))
	text, _ := assertExportLooksTheSame(t, file)
	assertContains(t, text, `<tileset firstgid="121" source="props.tsx"/>`, `gid="124"`)
}

const nativeArtYAML = `version: 1
size: [4, 3]
cell_size: [8, 8]
sheets:
  town: {image: gfx/Town.png, tile_size: [8, 8], margin: 1, spacing: 2, offset: [1, 0]}
  sign: {image: gfx/Town.png, area: [3, 4, 10, 12]}
tiles:
  town_1: {solid: true, tags: [rock], on_bump: "game.say('Ouch')"}
  town_2: {sprite: {frames: [town_3, town_2], frame_ms: [100, 300]}}
  well: {glyph: o, sprite: town_5_h}
  slime:
    sprite:
      palette: {g: green, h: "#ff000080"}
      frames: [{pixels: "gh.\nggg"}, {pixels: "g\ng\ng"}]
      frame_ms: 150
    over:
      town_4: {sprite: {palette: {b: blue}, pixels: "b.b"}}
  tower: {sprite: {palette: {w: white, k: black}, offset: [-2, 1], pixels: "wwk\nk\nk\nw\nw\nk\nw\nk\nw\nwkwkwkwkwkw"}}
layers:
  floor:
    legend: {a: town_0, b: town_1_hd, c: town_2, d: town_4, w: well}
    rows: |
      abcd
      wadd
      aaaa
  doodad:
    opacity: 0.7
    cells:
      - {at: [0, 2], tile: sign_0}
      - {at: [2, 2], tile: tower}
      - {at: [1, 1], tile: slime}
      - {at: [3, 1], tile: slime}
      - {at: [3, 2], tile: well, name: moved, placement: {offset: [-13, -9]}}
      - {at: [0, 0], tile: slime, placement: {offset: [3, 2], rotation: 180}}
  mob:
    cells: [{at: [2, 1], tile: player}]
`

func TestNativeSheetsAndTextSpritesAreExported(t *testing.T) {
	directory := writeFiles(t, fileSet{"m.yaml": nativeArtYAML, "gfx/Town.png": encodePNG(t, newNoiseImage(40, 30))})
	file := loadMap(t, filepath.Join(directory, "m.yaml"))
	text, reimported := assertExportLooksTheSame(t, file)
	assertContains(t, text, `source="art/town.png"`, `<frame duration="100" tileid="3"/>`, `duration="150"`, `type="rock"`)
	assertEqual(t, "map", reimported.Map.Hash(), file.Map.Hash())
	assertEqual(t, "findings", checkMap(reimported), "")

	path, warnings := exportFile(t, reimported, ".tmj")
	twice, importWarnings := importFile(t, path)
	assertEqual(t, "warnings", warnings+importWarnings, "")
	assertEqual(t, "script", twice.Map.Tileset().FindTile("town_1").Scripts[tilemap.OnBump].Code, "game.say('Ouch')")
	assertSamePixels(t, "after two round trips", drawMap(twice.Map), image.Point{}, drawMap(file.Map))

	result := must.Get(convert.Formats().Export(convert.Level{File: file}, filepath.Join(directory, "m.tmx"), convert.Options{}))(t)
	assertContains(t, readFile(t, result.Path), `source="gfx/Town.png"`)
}

func TestSheetWithoutAnImageIsExportedAsGlyphs(t *testing.T) {
	file := loadMap(t, filepath.Join(writeFiles(t, fileSet{"m.yaml": nativeArtYAML}), "m.yaml"))
	text, warnings := exportText(t, file)
	assertContains(t, text, `type="town_1_hd"`)
	assertContains(t, warnings, `the sheet "town" is omitted`)
}

func TestSharedSpritesKeepTheirScale(t *testing.T) {
	directory := writeFiles(t, fileSet{
		"tiles.yaml": "version: 1\ncell_size: [2, 2]\nsheets: {dots: {image: dots.png, tile_size: [2, 2]}}\n" +
			`tiles: {mark: {sprite: {palette: {r: red}, pixels: "r.\nrr"}}}`,
		"m.yaml":   "version: 1\nsize: [2, 1]\ntileset: tiles.yaml\ncell_size: [8, 8]\nlayers:\n  floor:\n    legend: {a: mark, b: dots_1_v}\n    rows: |\n      ab\n",
		"dots.png": encodePNG(t, newNoiseImage(4, 2)),
	})
	assertExportLooksTheSame(t, loadMap(t, filepath.Join(directory, "m.yaml")))
}

func TestBuiltinLevelsLookTheSameInTiled(t *testing.T) {
	for _, pack := range mapfile.BuiltinPacks() {
		t.Run(pack.BuiltinName, func(t *testing.T) {
			if file := must.Get(pack.LoadMap(pack.Levels[0]))(t); raster.HasArt(file.Map) {
				assertExportLooksTheSame(t, file)
			}
		})
	}
}

func TestCorpusLDtkLevelsLookTheSameInTiled(t *testing.T) {
	corpusDirectory := os.Getenv("TILERY_CORPUS")
	if corpusDirectory == "" {
		t.Skip("TILERY_CORPUS is not set")
	}
	must.Do(t, filepath.WalkDir(filepath.Join(corpusDirectory, "ldtk"), func(path string, _ os.DirEntry, err error) error {
		if filepath.Ext(path) == ".ldtk" {
			t.Run(filepath.Base(path), func(t *testing.T) {
				result := must.Get(convert.Formats().Import(path, filepath.Join(t.TempDir(), "pack"), convert.Options{}))(t)
				assertExportLooksTheSame(t, loadMap(t, result.FirstMapPath))
			})
		}
		return err
	}))
}
