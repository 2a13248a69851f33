package tiled_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// newNoiseImage returns an opaque image of random colours, so that no two cells or flips look alike.
func newNoiseImage(width, height int) *image.NRGBA {
	random := rand.New(rand.NewPCG(uint64(width), uint64(height)))
	noise := image.NewNRGBA(image.Rect(0, 0, width, height))
	for pixel := range tilemap.IteratePoints(noise.Rect) {
		noise.SetNRGBA(pixel.X, pixel.Y, color.NRGBA{R: uint8(random.Uint32()), G: uint8(random.Uint32()), B: uint8(random.Uint32()), A: 255})
	}
	return noise
}

// landTSX has four columns and three rows.
const landTSX = `<tileset name="land" tilewidth="8" tileheight="8" margin="1" spacing="2"><image source="land.png" trans="ff00ff"/>
	<tile id="1" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
	<tile id="2"><animation><frame tileid="3" duration="100"/><frame tileid="99" duration="50"/><frame tileid="2" duration="300"/></animation></tile>
	<tile id="4" probability="0.5"/></tileset>`

const propsTSX = `<tileset name="props" tilewidth="12" tileheight="20"><tileoffset x="-2" y="3"/>
	<tile id="3" type="tree"><image source="tree.png"/></tile><tile id="7"><image source="sky.png"/></tile></tileset>`

// newArtFiles returns tilesets and a map, m.tmx, of 4×2 cells with the given layers.
// The GIDs of land start at 1, and those of props at 101.
func newArtFiles(t testing.TB, layers string) fileSet {
	return fileSet{
		"land.tsx":  landTSX,
		"props.tsx": propsTSX,
		"land.png":  encodePNG(t, newNoiseImage(40, 30)),
		"tree.png":  encodePNG(t, newNoiseImage(12, 20)),
		"sky.png":   encodePNG(t, newNoiseImage(10, 6)),
		"m.tmx": `<map version="1.8" orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8">
			<tileset firstgid="1" source="land.tsx"/><tileset firstgid="101" source="props.tsx"/>` + layers + `</map>`,
	}
}

func importArtMap(t *testing.T, layers string) *mapfile.File {
	t.Helper()
	file, warnings := importFile(t, filepath.Join(writeFiles(t, newArtFiles(t, layers)), "m.tmx"))
	assertEqual(t, "warnings", warnings, "")
	assertEqual(t, "findings", checkMap(file), "")
	return file
}

func listLocalTiles(m *tilemap.Map) string {
	var names []string
	for _, tile := range m.Tileset().LocalTiles() {
		names = append(names, tile.Name)
	}
	return strings.Join(names, " ")
}

func formatFrames(tile *tilemap.Tile) string {
	var frames []string
	for _, frame := range tile.Sprite.Frames {
		frames = append(frames, fmt.Sprint(frame.SheetCell, " ", frame.Duration))
	}
	return strings.Join(frames, ", ")
}

func TestTilesetsBecomeSheets(t *testing.T) {
	file := importArtMap(t, `<layer width="4" height="2"><data encoding="csv">1,2147483650,3221225475,5,104,1,1,1</data></layer>`)
	m := file.Map
	assertEqual(t, "floor", formatLayer(m, "floor"), "land_0 land_1_h land_2_hv land_4 / props_3_0 land_0 land_0 land_0")
	assertEqual(t, "definitions", listLocalTiles(m), "land_1 land_2 props_3_0")
	assertEqual(t, "cell size", m.Tileset().CellSize(), tilemap.Pt(8, 8))
	land := m.Tileset().Sheet("land")
	assertEqual(t, "sheet", fmt.Sprint(land.TileSize, land.Margin, land.Spacing, " ", land.Transparent), "(8,8) 1 2 #ff00ff")
	assertEqual(t, "offset in a collection", m.Tileset().Sheet("props_7").Offset, tilemap.Pt(-2, 3))
	assertEqual(t, "passability", formatPassability(m), ".#../....")
	assertEqual(t, "flipped animation", formatFrames(m.Tileset().FindTile("land_2_hv")), "land_3_hv 100ms, land_2_hv 300ms")
	assertEqual(t, "glyph", m.Tileset().FindTile("land_1").Glyph, "")

	lastCell := must.Get(m.Tileset().FindTile("land_11").Sprite.LoadFrame(0))(t)
	assertEqual(t, "pixel of an unused cell", lastCell.NRGBAAt(0, 0), newNoiseImage(40, 30).NRGBAAt(31, 21))
}

func TestTilesThatDifferFromTheirCellsGetDefinitions(t *testing.T) {
	file := importArtMap(t, `<layer width="4" height="2"><data encoding="csv">1,1,1,1,1,1,1,50</data></layer>`+
		formatTileLayer(`name="collision"`, "1200/0000"))
	assertEqual(t, "collision layer", formatLayer(file.Map, "collision"), "land_0_solid land_1 - - / - - - -")
	assertEqual(t, "art of the solid tile", formatFrames(file.Map.Tileset().FindTile("land_0_solid")), "land_0 0s")
	assertEqual(t, "a tile past the sheet has art", file.Map.Layer("floor").Tile(tilemap.Pt(3, 1)).Sprite.HasArt(), false)
	text, warnings := exportText(t, file)
	assertContains(t, text, "1,1,1,50", "1,2,0,0,")
	assertEqual(t, "warnings", warnings, "")
}

func TestLayerStylesIncludeTheirGroups(t *testing.T) {
	m := importArtMap(t, formatTileLayer(`name="ground" offsetx="3"`, "1111/1111")+
		`<group opacity="0.5" tintcolor="#ff8000" offsetx="2" offsety="-1">`+
		formatTileLayer(`name="roofs" opacity="0.6" tintcolor="#8080ffff" offsety="4.6"`, "1000/0000")+`</group>
		<group visible="0">`+formatTileLayer(`name="notes"`, "1000/0000")+formatTileLayer(`name="trigger"`, "1000/0000")+`</group>`).Map
	assertEqual(t, "nested layer", m.Layer("roofs").Style(), tilemap.LayerStyle{Opacity: 0.3, Tint: "#80800080", Offset: tilemap.Pt(2, 4)})
	assertEqual(t, "hidden layer", m.Layer("notes").Style().Opacity, 0)
	assertEqual(t, "tile of the hidden layer", m.Layer("notes").Tile(tilemap.Point{}).Name, "land_0")
	assertEqual(t, "hidden trigger layer", m.Layer("trigger").Style().Opacity, 1)
	assertEqual(t, "offset of the player's layer", m.Mobs().Style().Offset, tilemap.Pt(3, 0))
}

const overlappingObjects = `<objectgroup name="things"><object id="1" x="9" y="1"><point/></object>
	<object id="2" name="front" gid="1" x="9" y="9" width="8" height="8"/>
	<object id="3" name="back" gid="2" x="7.5" y="6" width="10" height="4" rotation="5"/></objectgroup>`

func TestOverlappingTileObjectsGetLayersOfTheirOwn(t *testing.T) {
	file := importArtMap(t, formatTileLayer(`name="ground"`, "1111/1111")+overlappingObjects+formatTileLayer(`name="roofs"`, "0000/0001"))
	var layerNames []string
	for _, layer := range file.Map.Layers()[1:5] {
		layerNames = append(layerNames, fmt.Sprint(layer.Name(), " ", layer.Style().SharesZ))
	}
	assertEqual(t, "layers", strings.Join(layerNames, ", "), "things false, things_2 true, things_3 true, roofs false")
	layer, position := findNamedCell(t, file.Map, "front")
	assertEqual(t, "front", *layer.Placement(position), tilemap.Placement{X: 1, Y: 1})
	layer, position = findNamedCell(t, file.Map, "back")
	assertEqual(t, "back", *layer.Placement(position), tilemap.Placement{X: -0.5, Y: -2, Width: 10, Height: 4, Rotation: 5})

	must.Do(t, file.Map.RemoveLayer(file.Map.Layer("things")))
	text, _ := exportText(t, file)
	assertContains(t, text, `<objectgroup name="things">`, `name="front"`, `name="back"`)
	assertEqual(t, "object layer count", strings.Count(text, "<objectgroup"), 1)
}

func TestAlignedTileObjectsNeedNoPlacement(t *testing.T) {
	m := importArtMap(t, `<objectgroup name="things"><object id="1" gid="1" x="8" y="8" width="8" height="8"/></objectgroup>`).Map
	assertEqual(t, "placement", m.Layer("things").Placement(tilemap.Pt(1, 0)), nil)
}

func TestLinksAndPropertiesOfFlippedCellsAreDeclared(t *testing.T) {
	file := importArtMap(t, `<objectgroup name="things">
		<object id="1" gid="2147483649" x="0" y="8"><properties><property name="opens" type="object" value="2"/></properties></object>
		<object id="2" name="gate" gid="2147483650" x="8" y="8"><properties><property name="label" value="north"/></properties></object></objectgroup>`)
	assertEqual(t, "link", file.Map.Layer("things").Prop(tilemap.Point{}, "opens"), any("gate"))
	text, warnings := exportText(t, file)
	assertContains(t, text, `<property name="opens" type="object" value="2"/>`)
	assertEqual(t, "warnings", warnings, "")
}

func TestImagesInOtherFormatsAreConverted(t *testing.T) {
	var bitmap bytes.Buffer
	must.Do(t, bmp.Encode(&bitmap, newNoiseImage(16, 8)))
	embedded := base64.StdEncoding.EncodeToString([]byte(encodePNG(t, newNoiseImage(8, 8))))
	directory := writeFiles(t, fileSet{"old.bmp": bitmap.String(), "bad.png": "text", "m.tmx": `<map width="4" height="2" tilewidth="8" tileheight="8">
		<tileset firstgid="1" name="old" tilewidth="8" tileheight="8"><image source="old.bmp"/></tileset>
		<tileset firstgid="3" name="inline" tilewidth="8" tileheight="8"><image format="png"><data encoding="base64">` + embedded + `</data></image></tileset>
		<tileset firstgid="4" name="bad" tilewidth="8" tileheight="8"><image source="bad.png"/></tileset>` + formatTileLayer("", "1234/1111") + `</map>`})
	file, warnings := importFile(t, filepath.Join(directory, "m.tmx"))
	assertEqual(t, "files", listFiles(t, file.Pack.Dir), "art/inline.png art/old.png bad.png map.yaml old.bmp")
	assertContains(t, warnings, `"bad.png" is not drawn`)
	assertEqual(t, "findings", checkMap(file), "")
	text, warnings := exportText(t, file)
	assertContains(t, text, `source="old.bmp"`, "1,2,3,4,")
	assertEqual(t, "tileset count", strings.Count(text, "<tileset"), 3)
	assertEqual(t, "warnings", warnings, "")
}
