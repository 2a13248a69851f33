package tiled_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/gen"
	"tilery/tilemap/mapfile"
)

// importTerrainTileset imports a map with an embedded tileset of two tiles that has the given child elements.
func importTerrainTileset(t *testing.T, children string) *mapfile.File {
	directory := writeFiles(t, fileSet{"sheet.png": encodeSheet(t), "map.tmx": `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="Land" tilewidth="8" tileheight="8"><image source="sheet.png" width="16" height="8"/>` + children + `</tileset>
<layer name="floor" width="1" height="1"><data encoding="csv">1</data></layer></map>`})
	file, _ := importFile(t, filepath.Join(directory, "map.tmx"))
	return file
}

func describeTerrainSets(t *testing.T, file *mapfile.File) string {
	var lines []string
	tileset := file.Map.Tileset()
	for _, set := range tileset.TerrainSets() {
		line := fmt.Sprintf("%s %s %d %t", set.Name, set.Type, set.Flips, set.PrefersUnflipped)
		for _, terrain := range set.Terrains {
			line += fmt.Sprint(" ", terrain.Name, "*", terrain.Probability)
		}
		for _, tile := range must.Get(tileset.ListTerrainTiles(set))(t) {
			line += fmt.Sprintf(" %s%d*%v", tile.Name, tile.Pattern[:tilemap.CentreSlot], tile.Probability)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func TestWangSetsImportAsTerrainAndSurviveExport(t *testing.T) {
	for name, test := range map[string]struct{ children, expected string }{
		"current": {`<transformations hflip="1" vflip="0" rotate="1" preferuntransformed="1"/><tile id="1" probability="0.25"/><wangsets>
			<wangset name="Roads" type="edge"><wangcolor name="Dry Road" probability="0.5"/><wangcolor name="dry road"/><wangcolor name="Ditch"/>
				<wangtile tileid="0" wangid="1,1,2,0,3,0,0,0"/></wangset>
			<wangset name="Cave" type="mixed"><wangcolor name=""/>
				<wangtile tileid="0" wangid="0,0,0,0,0,0,0,0"/><wangtile tileid="1" wangid="1,1,9,0,0,0,0,1"/></wangset>
			<wangset name="Unused" type="corner"/></wangsets>`,
			"land_roads edge [1 5] true dry_road*0.5 dry_road_2*1 ditch*1 land_0[1 0 2 0 3 0 0 0]*1\n" +
				"land_cave mixed [1 5] true cave*1 land_1[1 1 0 0 0 0 0 1]*0.25"},
		"terrain types": {`<terraintypes><terrain name="Sand" tile="0"/><terrain name="Mud" tile="1"/></terraintypes>
			<tile id="0" terrain="0,1,,0" probability="0"/><tile id="1"/>`,
			"land corner [] false sand*1 mud*1 land_0[0 2 0 1 0 0 0 1]*0"},
		"separate colour lists": {`<wangsets><wangset name="Old"><wangedgecolor name="Path"/><wangcornercolor name="Grass"/><wangcornercolor name="Water"/>
			<wangtile tileid="1" wangid="0x10001021"/><wangtile tileid="1" wangid="0x20101001" hflip="true"/></wangset></wangsets>`,
			"land mixed [] false grass*1 water*1 path*1 land_1[3 2 0 1 0 0 0 1]*1"},
	} {
		file := importTerrainTileset(t, test.children)
		assertEqual(t, name, describeTerrainSets(t, file), test.expected)
		for _, extension := range []string{".tmx", ".tmj"} {
			assertEqual(t, name+" after an export to "+extension, describeTerrainSets(t, reimportFile(t, file, extension)), test.expected)
		}
	}
}

const nativeTerrainMap = `version: 1
size: [2, 1]
sheets:
  art: {image: art.png, tile_size: [8, 8]}
terrain_sets:
  lake:
    terrains:
      grass: {}
      water: {layout: corner16, start: art_0, background: grass}
    flips: [rotate]
    tiles:
      art_4: {pattern: gg/gg, probability: 0.125}
  cliffs: {terrains: {rock: {layout: blob47_12x4, start: art_48}}}
  glyphs: {type: edge, terrains: [path], tiles: {floor: p/../p, wall: ./pp/.}}
layers:
  floor: {legend: {"a": art_0}, rows: "aa"}
`

func TestNativeTerrainSetsExportAsWangSets(t *testing.T) {
	file := loadMap(t, filepath.Join(writeFiles(t, fileSet{"map.yaml": nativeTerrainMap, "art.png": encodeBlankImage(t, 96)}), "map.yaml"))
	for _, extension := range []string{".tmx", ".tmj"} {
		reimported := reimportFile(t, file, extension)
		assertEqual(t, "sets after "+extension, describeTerrainSets(t, reimported), describeTerrainSets(t, file))
		assertEqual(t, "sets after two round trips", describeTerrainSets(t, reimportFile(t, reimported, extension)), describeTerrainSets(t, file))
	}
	path, warnings := exportFile(t, file, ".tmx")
	text := readFile(t, path)
	assertNotContains(t, warnings, "terrain")
	assertContains(t, text, `type="corner"`, `type="mixed"`, `type="edge"`, `wangid="0,1,0,1,0,2,0,1"`, `probability="0.125"`, `rotate="1"`)

	must.Do(t, os.WriteFile(path, []byte(strings.Replace(text, `probability="0.125"`, `probability="0.5"`, 1)), 0o666))
	edited, _ := importFile(t, path)
	assertContains(t, describeTerrainSets(t, edited), "art_4[0 1 0 1 0 1 0 1]*0.5", "cliffs blob")
}

func TestEditedTerrainSetOfATiledTilesetSurvivesExport(t *testing.T) {
	file := importTerrainTileset(t, `<wangsets><wangset name="A" type="corner"><wangcolor name="Sand"/><wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>`)
	text, warnings := exportText(t, file)
	assertNotContains(t, text+warnings, "terrain")
	path := file.Pack.DisplayPath(file.Path)
	must.Do(t, os.WriteFile(path, []byte(strings.Replace(readFile(t, path), "land_0: ss/ss", "land_1: ss/s.", 1)), 0o666))
	edited := loadMap(t, path)
	_, warnings = exportText(t, edited)
	assertContains(t, warnings, `the terrain set "land" is kept for an import`)
	assertEqual(t, "sets", describeTerrainSets(t, reimportFile(t, edited, ".tmx")), "land corner [] false sand*1 land_1[0 1 0 0 0 1 0 1]*1")
}

// desert is the ground layer of the desert example of Tiled.
type desert struct {
	*tilemap.Layer
	index *gen.TerrainIndex
}

// desertSymbols has a character for each terrain ID of the desert: sand, brick, cobblestone and dirt.
const desertSymbols = "?sbcd"

func importDesert(t *testing.T) desert {
	if os.Getenv("TILERY_CORPUS") == "" {
		t.Skip("TILERY_CORPUS is not set")
	}
	file, _ := importFile(t, filepath.Join(os.Getenv("TILERY_CORPUS"), "tiled", "tiled-examples", "desert.tmx"))
	layers, tileset := file.Map.Layers(), file.Map.Tileset()
	ground := layers[slices.IndexFunc(layers, func(layer *tilemap.Layer) bool { return !layer.IsEmpty() })]
	terrain := must.Get(tileset.FindTerrain("cobblestone"))(t)
	return desert{ground, must.Get(gen.NewTerrainIndex(tileset, terrain.Set))(t)}
}

// formatCorners returns a row of desertSymbols for each row of corners of the cells in area.
// A corner on which two tiles disagree is "!".
func (d desert) formatCorners(area tilemap.Rect) string {
	rowLength := area.Dx() + 2
	text := []byte(strings.Repeat(strings.Repeat(" ", rowLength-1)+"\n", area.Dy()+1))
	for position := range tilemap.IteratePoints(area) {
		for slot := tilemap.TerrainSlot(1); slot < tilemap.CentreSlot; slot += 2 {
			corner := position.Sub(area.Min).Add(slot.Offset().Add(tilemap.Pt(1, 1)).Div(2))
			symbol, stored := desertSymbols[d.index.FindPattern(d.At(position))[slot]], &text[corner.Y*rowLength+corner.X]
			if *stored != ' ' && *stored != symbol {
				symbol = '!'
			}
			*stored = symbol
		}
	}
	return string(text)
}

func TestDesertTilesAgreeOnCornersAfterEveryStroke(t *testing.T) {
	d := importDesert(t)
	random := rand.New(rand.NewPCG(3, 4))
	bounds := d.Map().Bounds()
	for stroke := range 400 {
		start := tilemap.Pt(random.IntN(bounds.Dx()), random.IntN(bounds.Dy()))
		end := start.Add(tilemap.Pt(random.IntN(13)-6, random.IntN(13)-6))
		region := tilemap.RegionOf(slices.Collect(tilemap.IterateLine(start, end))...)
		if stroke%3 == 0 {
			region = tilemap.SelectRegion(tilemap.RectOf(start, end), tilemap.AllCells)
		}
		brush := gen.TerrainBrush{Index: d.index, Terrain: tilemap.TerrainID(1 + stroke%4), Seed: random.Uint64()}
		if random.IntN(3) == 0 {
			brush.Mode = gen.ThinTerrainMode
		}
		result := must.Get(brush.PaintRegion(d.Layer, region))(t)
		if corners := d.formatCorners(bounds); result.MismatchCount > 0 || strings.ContainsAny(corners, "!?") {
			t.Fatalf("stroke %d gave %+v:\n%s", stroke, result, corners)
		}
	}
}

func TestDesertPaintsAsInTiled(t *testing.T) {
	// The expected corners are those that Tiled 1.8.2 saved after these clicks of its terrain brush
	// on a map of sand. Ctrl was held for a capital letter, which paints a whole tile.
	const clicks = `c4,5 D11,8 c3,0 s5,7 C8,1 S11,3 b6,2 S2,7 s0,3 B2,4 B8,3 D3,6 b6,2 B1,5 C9,0 D5,1 d4,7 b7,7 s4,0 B6,0
		C5,6 s7,0 c3,1 D7,5 C4,7 D5,4 S3,5 B2,5 D8,1 b4,2 d2,4 B11,0 C8,6 d9,5 C10,6 D0,7 b2,2 D6,1 b2,0`
	const expected = `ssbssssssssbbs
ssssssddddsbbs
ssbsbsddddssss
ssssssssssssss
ssdssddsssssss
sssssddsssssss
sssbssssssccss
ddssscssccccss
ddssccssssssss
sssssssssssdds
ssssssssssssss
`
	d := importDesert(t)
	for seed := range uint64(5) {
		d.FillRegion(tilemap.SelectRegion(d.Map().Bounds(), tilemap.AllCells), getTileID(t, d.Map(), "desert_29"))
		for click := range strings.FieldsSeq(clicks) {
			var symbol rune
			var position tilemap.Point
			must.Get(fmt.Sscanf(click, "%c%d,%d", &symbol, &position.X, &position.Y))(t)
			brush := gen.TerrainBrush{Index: d.index, Terrain: tilemap.TerrainID(strings.IndexRune(desertSymbols, unicode.ToLower(symbol))), Seed: seed}
			if unicode.IsLower(symbol) {
				brush.Mode = gen.ThinTerrainMode
			}
			must.Get(brush.PaintRegion(d.Layer, tilemap.RegionOf(position)))(t)
		}
		assertEqual(t, "corners", d.formatCorners(tilemap.Rect{Max: tilemap.Pt(13, 10)}), expected)
	}
}
