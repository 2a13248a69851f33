package ldtk_test

import (
	"bytes"
	"encoding/json/v2"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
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

type record = exchange.Record

func readRecord(t *testing.T, path string) (result record) {
	must.Do(t, json.Unmarshal(must.Get(os.ReadFile(path))(t), (*map[string]any)(&result)))
	return result
}

func getPoint(r record, key string) tilemap.Point {
	return tilemap.Pt(int(r.List(key)[0].(float64)), int(r.List(key)[1].(float64)))
}

// drawReference draws the tiles of level in the order of the project at projectPath, as LDtk does.
func drawReference(t *testing.T, projectPath string, project, level record) *image.NRGBA {
	result := image.NewNRGBA(image.Rect(0, 0, level.Int("pxWid"), level.Int("pxHei")))
	background, _ := tilemap.Color(level.Text("__bgColor")).RGB()
	draw.Draw(result, result.Rect, image.NewUniform(background), image.Point{}, draw.Src)
	for _, layer := range slices.Backward(level.Records("layerInstances")) {
		for _, tileset := range project.Record("defs").Records("tilesets") {
			if tileset.Int("uid") != layer.Int("__tilesetDefUid") || layer["visible"] == false {
				continue
			}
			data := must.Get(os.ReadFile(filepath.Join(filepath.Dir(projectPath), tileset.Text("relPath"))))(t)
			sheet := must.Get(new(exchange.Job).DecodeSheetImage(data))(t).Pixels
			size := tilemap.Pt(1, 1).Mul(tileset.Int("tileGridSize"))
			for _, tile := range slices.Concat(layer.Records("gridTiles"), layer.Records("autoLayerTiles")) {
				flipped := image.NewNRGBA(image.Rectangle{Max: size})
				for p := range tilemap.IteratePoints(flipped.Rect) {
					source := getPoint(tile, "src").Add(tilemap.Flip(tile.Int("f")).TransformPoint(p, size))
					flipped.SetNRGBA(p.X, p.Y, sheet.NRGBAAt(source.X, source.Y))
				}
				opacity := layer.Number("__opacity")
				if tile.Has("a") {
					opacity *= tile.Number("a")
				}
				corner := getPoint(tile, "px").Add(tilemap.Pt(layer.Int("__pxTotalOffsetX"), layer.Int("__pxTotalOffsetY")))
				mask := image.NewUniform(color.Alpha16{A: uint16(opacity * 0xffff)})
				draw.DrawMask(result, flipped.Rect.Add(corner), flipped, image.Point{}, mask, image.Point{}, draw.Over)
			}
		}
	}
	return result
}

// drawLayers draws the layers of m for which isIncluded returns true.
func drawLayers(m *tilemap.Map, isIncluded func(*tilemap.Layer) bool) *image.NRGBA {
	scene := render.Scene{Layers: slices.DeleteFunc(slices.Clone(m.Layers()), func(layer *tilemap.Layer) bool { return !isIncluded(layer) })}
	result, _ := raster.NewRasterizer(m.Tileset().CellSize()).DrawScene(scene, m.Bounds())
	return result
}

// isTileLayer is true for the ground, and for a layer whose first tile is a sheet cell and not an entity.
func isTileLayer(layer *tilemap.Layer) bool {
	for position := range layer.MatchMask(tilemap.NewMatch(tilemap.Empty)).Not().Points(layer.Map().Bounds()) {
		_, isSheetCell := layer.Tileset().FindSheetCell(layer.Tile(position).Name)
		return isSheetCell || layer.Name() == tilemap.Floor
	}
	return false
}

// assertMatchesReference compares each imported level of the project at projectPath with [drawReference].
func assertMatchesReference(t *testing.T, projectPath string) {
	t.Helper()
	const tolerance = 4 // for the rounding of translucent layers
	project := readRecord(t, projectPath)
	sourceLevels := project.Records("levels")
	for _, world := range project.Records("worlds") {
		sourceLevels = append(sourceLevels, world.Records("levels")...)
	}
	for index, file := range importLevels(t, projectPath) {
		level := sourceLevels[index]
		if level.Has("externalRelPath") {
			level = readRecord(t, filepath.Join(filepath.Dir(projectPath), level.Text("externalRelPath")))
		}
		actual, expected := drawLayers(file.Map, isTileLayer), drawReference(t, projectPath, project, level)
		for p := range tilemap.IteratePoints(expected.Rect) {
			a, b := actual.NRGBAAt(p.X, p.Y), expected.NRGBAAt(p.X, p.Y)
			if max(max(a.R, b.R)-min(a.R, b.R), max(a.G, b.G)-min(a.G, b.G), max(a.B, b.B)-min(a.B, b.B)) > tolerance {
				t.Fatalf("%s, %s: the pixel %v is %v, expected %v", projectPath, file.Path, p, a, b)
			}
		}
	}
}

func TestCorpusTilesHaveTheirPixels(t *testing.T) {
	corpusDirectory := os.Getenv("TILERY_CORPUS")
	if corpusDirectory == "" {
		t.Skip("TILERY_CORPUS is not set")
	}
	projectPaths := must.Get(filepath.Glob(filepath.Join(corpusDirectory, "ldtk/ldtk-samples/*.ldtk")))(t)
	if len(projectPaths) == 0 {
		t.Fatal("the corpus has no LDtk samples")
	}
	for _, projectPath := range projectPaths {
		assertMatchesReference(t, projectPath)
	}
}

// writeArtProject writes a project with the tileset Town, whose image is 30 by 30 pixels. The pixel at
// x, y has the red value 8x, the green value 8y and the given blue value, but every seventh is transparent.
// tileset has further members of the tileset, and layers those of one level of 24 by 24 pixels.
func writeArtProject(t testing.TB, directory, tileset, entities, layers string, blue uint8) string {
	pixels := image.NewNRGBA(image.Rect(0, 0, 30, 30))
	for p := range tilemap.IteratePoints(pixels.Rect) {
		pixels.SetNRGBA(p.X, p.Y, color.NRGBA{R: uint8(8 * p.X), G: uint8(8 * p.Y), B: blue, A: uint8(255 * min((p.X+30*p.Y+1)%7, 1))})
	}
	var encoded bytes.Buffer
	must.Do(t, png.Encode(&encoded, pixels))
	must.Do(t, os.WriteFile(filepath.Join(directory, "town.png"), encoded.Bytes(), 0o666))
	text := fmt.Sprintf(`{"jsonVersion": "1.5.3",
		"defs": {"tilesets": [{"uid": 1, "identifier": "Town", "relPath": "town.png", %s}], "entities": [%s]},
		"levels": [{"identifier": "A", "pxWid": 24, "pxHei": 24, "__bgColor": "#204060", "layerInstances": [%s]}]}`, tileset, entities, layers)
	projectPath := filepath.Join(directory, "p.ldtk")
	must.Do(t, os.WriteFile(projectPath, []byte(text), 0o666))
	return projectPath
}

func TestRandomTilesHaveTheirPixels(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(values ...int) int { return values[random.IntN(len(values))] }
	for range 40 {
		tileSize, padding, spacing := pick(4, 8, 6), pick(0, 1), pick(0, 0, 2)
		var layers []string
		for range 2 {
			var tiles []string
			for range 20 {
				tiles = append(tiles, fmt.Sprintf(`{"px": [%d, %d], "src": [%d, %d], "f": %d, "a": %v}`,
					4*random.IntN(6)+pick(0, 0, 0, 1, -3), 4*random.IntN(6)+pick(0, 0, 0, 2, -1),
					padding+random.IntN(4)*(tileSize+spacing), padding+random.IntN(4)*(tileSize+spacing), random.IntN(4), float64(pick(2, 2, 2, 1))/2))
			}
			layers = append(layers, fmt.Sprintf(
				`{"__identifier": "Art", "__type": "Tiles", "__gridSize": 4, "__tilesetDefUid": 1, "__opacity": %v, "visible": %v, "__pxTotalOffsetY": %d, "gridTiles": [%s]}`,
				float64(pick(4, 4, 3))/4, random.IntN(8) > 0, pick(0, 0, -4, 1), strings.Join(tiles, ",")))
		}
		tileset := fmt.Sprintf(`"tileGridSize": %d, "padding": %d, "spacing": %d`, tileSize, padding, spacing)
		assertMatchesReference(t, writeArtProject(t, t.TempDir(), tileset, "", strings.Join(layers, ","), 0))
	}
}

// formatEntityLayer returns a layer with a Door of that size, whose bottom centre is at 12,20.
// Its tile is 4 by 4 pixels, at 8,4 in the image.
func formatEntityLayer(width, height int) string {
	return fmt.Sprintf(`{"__identifier": "Things", "__type": "Entities", "__gridSize": 4, "entityInstances": [{"__identifier": "Door", "defUid": 2,
		"__grid": [3, 4], "px": [12, 20], "__pivot": [0.5, 1], "width": %d, "height": %d, "__tile": {"tilesetUid": 1, "x": 8, "y": 4, "w": 4, "h": 4}}]}`, width, height)
}

func TestEntityTileIsFittedByItsRenderMode(t *testing.T) {
	for _, test := range []struct {
		mode          string
		width, height int
		// Each pair is a pixel of the level, and the pixel of the image that it must show.
		pixels [][2]tilemap.Point
	}{
		{"Stretch", 8, 16, [][2]tilemap.Point{{{X: 8, Y: 4}, {X: 8, Y: 4}}, {{X: 15, Y: 19}, {X: 11, Y: 7}}}},
		{"FitInside", 8, 16, [][2]tilemap.Point{{{X: 8, Y: 12}, {X: 8, Y: 4}}, {{X: 15, Y: 19}, {X: 11, Y: 7}}}},
		{"Cover", 8, 16, [][2]tilemap.Point{{{X: 8, Y: 4}, {X: 8, Y: 4}}, {{X: 15, Y: 19}, {X: 9, Y: 7}}}},
		{"FullSizeUncropped", 2, 2, [][2]tilemap.Point{{{X: 10, Y: 16}, {X: 8, Y: 4}}, {{X: 13, Y: 19}, {X: 11, Y: 7}}}},
		{"FullSizeCropped", 2, 2, [][2]tilemap.Point{{{X: 11, Y: 18}, {X: 8, Y: 4}}, {{X: 12, Y: 19}, {X: 9, Y: 5}}}},
		{"Repeat", 8, 6, [][2]tilemap.Point{{{X: 12, Y: 14}, {X: 8, Y: 4}}, {{X: 15, Y: 19}, {X: 11, Y: 5}}}},
		{"NineSlice", 8, 6, [][2]tilemap.Point{{{X: 11, Y: 14}, {X: 9, Y: 4}}, {{X: 15, Y: 19}, {X: 11, Y: 7}}}},
	} {
		definition := fmt.Sprintf(`{"uid": 2, "tileRenderMode": %q, "nineSliceBorders": [1, 1, 1, 1]}`, test.mode)
		file := importLevels(t, writeArtProject(t, t.TempDir(), `"tileGridSize": 4`, definition, formatEntityLayer(test.width, test.height), 0))[0]
		picture := drawLayers(file.Map, func(layer *tilemap.Layer) bool { return layer != file.Map.Mobs() })
		for _, pair := range test.pixels {
			expected := color.NRGBA{R: uint8(8 * pair[1].X), G: uint8(8 * pair[1].Y), A: 255}
			assertPrints(t, fmt.Sprint(test.mode, " at ", pair[0]), picture.NRGBAAt(pair[0].X, pair[0].Y), fmt.Sprint(expected))
		}
		assertPrints(t, "findings", checkMap(file), "[]")
	}
}

func TestLevelsShareOneTilesetWithWholeSheets(t *testing.T) {
	tileset := `"tileGridSize": 4, "enumTags": [{"enumValueId": "Lava", "tileIds": [1, 9]}]`
	file := importLevels(t, writeArtProject(t, t.TempDir(), tileset, "", formatEntityLayer(4, 4), 0))[0]
	tiles := file.Map.Tileset()
	assertPrints(t, "the pack's tileset", file.Pack.Tileset, "tiles.yaml")
	assertPrints(t, "local definitions", len(tiles.LocalTiles())+len(tiles.LocalDefinitions().Sheets), "0")
	assertPrints(t, "grid", must.Get(tiles.Sheet("town").ReadGridSize())(t), "(7,7)")
	// LDtk counts the cut-off eighth column, so its tile 9 is in the second column of the second row.
	assertPrints(t, "tags", [][]string{tiles.FindTile("town_1").Tags, tiles.FindTile("town_8_h").Tags, tiles.FindTile("town_9").Tags}, "[[Lava] [Lava] []]")
}

func TestImportingAgainUpdatesArtAndKeepsEditedTiles(t *testing.T) {
	sourceDirectory, packDirectory := t.TempDir(), t.TempDir()
	importProject := func(blue uint8) *mapfile.File {
		projectPath := writeArtProject(t, sourceDirectory, `"tileGridSize": 4`, "", formatEntityLayer(4, 4), blue)
		must.Get(convert.Formats().Import(projectPath, packDirectory, convert.Options{Force: true}))(t)
		pack, _, err := mapfile.Locate(packDirectory)
		must.Do(t, err)
		file := must.Get(pack.LoadMap("a.yaml"))(t)
		assertPrints(t, "blue", must.Get(file.Map.Tileset().Sheet("town").Image.LoadImage())(t).NRGBAAt(0, 0).B, fmt.Sprint(blue))
		assertPrints(t, "images", len(must.Get(os.ReadDir(filepath.Join(packDirectory, "art")))(t)), "1")
		return file
	}
	importProject(1)
	file := importProject(2)
	door := *file.Map.Layer("Things").Tile(tilemap.Pt(3, 4))
	door.Solid = true
	must.Do(t, file.Pack.SaveTile("tiles.yaml", door))
	for blue := range uint8(2) {
		reimported := importProject(3 + blue).Map.Layer("Things").Tile(tilemap.Pt(3, 4))
		assertPrints(t, "the edited tile", []any{reimported.Name, reimported.Solid}, fmt.Sprint([]any{door.Name, true}))
	}
}

func TestPackWithAnotherCellSizeKeepsItsTileset(t *testing.T) {
	packDirectory := t.TempDir()
	const tileset = "extends: dungeon\ncell_size: [32, 32]\n"
	must.Do(t, os.WriteFile(filepath.Join(packDirectory, "pack.yaml"), []byte("tileset: mine.yaml\n"), 0o666))
	must.Do(t, os.WriteFile(filepath.Join(packDirectory, "mine.yaml"), []byte(tileset), 0o666))
	projectPath := writeArtProject(t, t.TempDir(), `"tileGridSize": 4`, "", formatEntityLayer(4, 4), 0)
	result := must.Get(convert.Formats().Import(projectPath, packDirectory, convert.Options{Force: true}))(t)
	pack, name, err := mapfile.Locate(result.FirstMapPath)
	must.Do(t, err)
	file := must.Get(pack.LoadMap(name))(t)
	assertPrints(t, "tileset", string(must.Get(pack.ReadFile("mine.yaml"))(t)), tileset)
	assertPrints(t, "cell size", file.Map.Tileset().CellSize(), "(4,4)")
	assertPrints(t, "findings", checkMap(file), "[]")
}

func TestStacksPastTheLayerLimitKeepTheirTopTile(t *testing.T) {
	tiles := strings.Repeat(`{"px": [0, 0], "src": [0, 0]},`, 100) + `{"px": [0, 0], "src": [4, 0]}`
	layer := `{"__identifier": "Art", "__type": "Tiles", "__gridSize": 4, "__tilesetDefUid": 1, "gridTiles": [` + tiles + `]}`
	m := importLevels(t, writeArtProject(t, t.TempDir(), `"tileGridSize": 4`, "", formatEntityLayer(4, 4)+","+layer, 0))[0].Map
	topLayer := m.Layers()[slices.Index(m.Layers(), m.Layer("Things"))-1]
	assertPrints(t, "top tile", topLayer.Tile(tilemap.Point{}).Name, "town_1")
}
