package tiled_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/convert"
)

func TestExportDiffersOnlyByTheEdits(t *testing.T) {
	requireTiled(t)
	sourcePath, file := importVillage(t)
	m, people := file.Map, file.Map.Layer("People")
	m.Layer("floor").SetTile(tilemap.Pt(0, 0), getTileID(t, m, "land_1"))
	ann := *people.Data(tilemap.Pt(1, 0))
	ann.Name, ann.Props = "Bea", map[string]any{"speed": 3.0, "says": ann.Props["says"]}
	people.SetData(tilemap.Pt(1, 0), &ann)
	people.MoveCell(tilemap.Pt(1, 0), tilemap.Pt(2, 0))
	must.Do(t, m.RenameLayer(m.Layer("Roofs"), "Tops"))
	must.Do(t, file.Save())
	for _, extension := range []string{".tmx", ".tmj"} {
		path, _ := exportFile(t, loadMap(t, file.OSPath()), extension)
		differences := diffTrees("", parseWithTiled(t, path), parseWithTiled(t, sourcePath))
		assertEqual(t, extension, strings.Join(differences, "\n"), `.layers.0.data.0: 2, not 1
.layers.1.layers.0.name: Tops, not Roofs
.layers.2.objects.0.name: Bea, not Ann
.layers.2.objects.0.properties.1.value: 3, not 2
.layers.2.objects.0.x: 16.5, not 8.5
.layers.2.objects.1.x: 17, not 9`)
	}
}

func TestExportIncludesNewTilesLayersAndObjects(t *testing.T) {
	_, file := importVillage(t)
	m, people := file.Map, file.Map.Layer("People")
	must.Do(t, m.Resize(tilemap.Pt(4, 2), tilemap.Pt(1, 0)))
	m.Layer("doodad").SetCell(tilemap.Pt(0, 0), tilemap.Cell{Tile: getTileID(t, m, "chest"), Data: &tilemap.Data{Name: "loot"}})
	people.SetCell(tilemap.Pt(2, 1), people.Cell(tilemap.Pt(1, 1)))
	people.SetTile(tilemap.Pt(3, 0), getTileID(t, m, "cat"))
	must.Do(t, m.RemoveLayer(m.Layer("Roofs")))
	text, _ := exportText(t, file)
	assertContains(t, text, `id="3" template="post.tx" name="start" x="8" y="16"`, `id="4" template="post.tx" name="start" x="16" y="16"`, `nextobjectid="7"`)
	reimported := reimportFile(t, file, ".tmx").Map
	for _, layerName := range []string{"floor", "doodad", "People"} {
		assertEqual(t, layerName, formatLayer(reimported, layerName), formatLayer(m, layerName))
	}
	assertEqual(t, "cell name", reimported.Layer("doodad").Data(tilemap.Pt(0, 0)).Name, "loot")
	assertEqual(t, "removed layer", reimported.Layer("Roofs"), nil)
}

func TestCellDataReturnsToItsLayerByID(t *testing.T) {
	for _, idAttributes := range [][2]string{{`id="2"`, `id="4"`}, {"", ""}} {
		file := importText(t, `<map width="4" height="2"><tileset firstgid="1" name="s"/>
			<group>`+formatTileLayer(`name="tiles" `+idAttributes[0], "1111/1111")+`</group>
			<group>`+formatTileLayer(`name="tiles" `+idAttributes[1], "0020/0000")+`</group></map>`)
		file.Map.Layer("tiles").SetData(tilemap.Pt(2, 0), &tilemap.Data{Name: "lever"})
		text, _ := exportText(t, file)
		layer, position := findNamedCell(t, importText(t, text).Map, "lever")
		assertEqual(t, "tile of the named cell", layer.Tile(position).Name, "s_1")

		renamedInTiled := strings.ReplaceAll(text, `name="tiles"`, `name="walls"`)
		layer, _ = findNamedCell(t, importText(t, renamedInTiled).Map, "lever")
		assertEqual(t, "layer after a rename in Tiled", layer.Name(), "walls")
	}
}

func TestImageLayersMoveWithAResize(t *testing.T) {
	for orientation, expectedOffset := range map[string]string{"orthogonal": `offsetx="37" offsety="-8"`, "isometric": `offsetx="21" offsety="4"`} {
		file := importText(t, `<map orientation="`+orientation+`" width="4" height="4" tilewidth="16" tileheight="8">
			<group><imagelayer name="sky" offsetx="5"/></group></map>`)
		text, _ := exportText(t, file)
		assertContains(t, text, `<imagelayer name="sky" offsetx="5"/>`)
		must.Do(t, file.Map.Resize(tilemap.Pt(6, 3), tilemap.Pt(2, -1)))
		text, warnings := exportText(t, file)
		assertContains(t, text, expectedOffset)
		assertNotContains(t, text, "<layer")
		assertEqual(t, "warnings", warnings, "")
	}
}

func TestResizePreservesTheCoordinatesOfAnInfiniteMap(t *testing.T) {
	for _, orientation := range []string{"orthogonal", "isometric", "staggered"} {
		file := importText(t, `<map orientation="`+orientation+`" infinite="1" width="4" height="4" tilewidth="16" tileheight="16">
			<tileset firstgid="1" name="s"/><imagelayer name="sky"/>
			<layer><data encoding="csv"><chunk x="-2" y="0" width="4" height="2">1,1,1,1,1,1,1,2</chunk></data></layer>
			<objectgroup name="o"><object id="1" x="20" y="10"><point/></object></objectgroup></map>`)
		expected, _ := exportText(t, file)
		must.Do(t, file.Map.Resize(tilemap.Pt(9, 5), tilemap.Pt(5, 3)))
		actual, warnings := exportText(t, file)
		assertEqual(t, orientation, actual, expected)
		assertEqual(t, "warnings", warnings, "")
	}
}

func TestPastedTilesKeepTheirTileset(t *testing.T) {
	formatMap := func(tilesetName string) string {
		return `<map width="4" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1" source="` + tilesetName + `.tsx"/>` +
			formatTileLayer(`name="g"`, "1111/1111") + `<objectgroup name="o"><object id="1" gid="2" y="8" width="8" height="8"/></objectgroup></map>`
	}
	const tileset = `<tileset tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>`
	directory := writeFiles(t, fileSet{"town.tmx": formatMap("town"), "cave.tmx": formatMap("cave"), "town.tsx": tileset, "cave.tsx": tileset, "sheet.png": encodeSheet(t)})
	for _, name := range []string{"town", "cave"} {
		must.Get(convert.Formats().Import(filepath.Join(directory, name+".tmx"), filepath.Join(directory, name+".yaml"), convert.Options{}))(t)
	}
	town, cave := loadMap(t, filepath.Join(directory, "town.yaml")).Map, loadMap(t, filepath.Join(directory, "cave.yaml"))
	definitions := cave.Map.Tileset().LocalDefinitions()
	definitions.Sheets = slices.Concat(definitions.Sheets, town.Tileset().Sheets())
	must.Do(t, cave.Map.SetTileset(must.Get(tilemap.CombineDefinitions(cave.Map.Tileset().SharedDefinitions(), definitions))(t)))
	cave.Map.Layer("floor").SetTile(tilemap.Pt(3, 0), getTileID(t, cave.Map, "town_0"))
	cave.Map.Layer("o").SetCell(tilemap.Pt(1, 0), tilemap.Cell{Tile: getTileID(t, cave.Map, "town_1"), Data: town.Layer("o").Data(tilemap.Point{})})
	text, warnings := exportText(t, cave)
	assertContains(t, text, `<tileset firstgid="3" source="town.tsx"/>`, "1,1,1,3,", `id="1" gid="2"`, `id="2" gid="4" x="8"`)
	assertEqual(t, "warnings", warnings, "")

	must.Do(t, os.Remove(filepath.Join(directory, "town.tsx")))
	_, warnings = exportText(t, cave)
	assertContains(t, warnings, `does not have the tileset "town"`)
}

func TestExportWarnsAboutAChangedTileDefault(t *testing.T) {
	file := importText(t, `<map width="1" height="1">
		<tileset firstgid="1" name="t"><tile id="0"><properties><property name="cost" type="int" value="41"/></properties></tile></tileset>
		<layer width="1" height="1"><data encoding="csv">1</data></layer></map>`)
	_, warnings := exportText(t, file)
	assertEqual(t, "warnings before the edit", warnings, "")
	directory := writeFiles(t, fileSet{"m.yaml": strings.Replace(readFile(t, file.OSPath()), "41", "42", 1)})
	_, warnings = exportText(t, loadMap(t, filepath.Join(directory, "m.yaml")))
	assertContains(t, warnings, `"t_0" was changed in Tilery`)
}

func TestExportWarnsAboutOmittedData(t *testing.T) {
	file := importText(t, `<map width="6" height="1"><imagelayer name="sky"/></map>`)
	must.Do(t, file.Map.Resize(tilemap.Pt(2, 1), tilemap.Point{}))
	chest := tilemap.Cell{Tile: getTileID(t, file.Map, "chest"), Data: &tilemap.Data{Foreign: map[string]any{"ldtk": 1.0}}}
	file.Map.Layer("doodad").SetCell(tilemap.Pt(1, 0), chest)
	_, warnings := exportText(t, file)
	assertContains(t, warnings, `"sky" stays where it was`, `keep for "ldtk"`)
}

// The files in testdata/version1 are imports of the .tmx files there, without a metadata version.
func TestVersion1MetadataExportsUnchanged(t *testing.T) {
	for _, name := range []string{"offset", "staggered"} {
		path := filepath.Join("testdata", "version1", name)
		expected, _ := importFile(t, path+".tmx")
		expectedText, _ := exportText(t, expected)
		actualText, warnings := exportText(t, loadMap(t, path+".yaml"))
		assertEqual(t, fmt.Sprint("export of ", name), actualText, expectedText)
		assertEqual(t, "warnings", warnings, "")
	}
}
