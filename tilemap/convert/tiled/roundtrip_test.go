package tiled_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/convert"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

// loadNativeMap returns a map that was not imported, with an unused tile, list properties and
// another tool's metadata.
func loadNativeMap(t *testing.T) *mapfile.File {
	t.Helper()
	directory := writeFiles(t, fileSet{"m.yaml": `version: 1
size: [1, 1]
tiles:
  spare: {glyph: "s"}
layers:
  floor:
    cells:
      - {at: [0, 0], tile: floor, props: {to: [1, 2], deep: {route: [[0, 1], "a"]}, none: []}}
foreign: {mine: 1}
`})
	return loadMap(t, filepath.Join(directory, "m.yaml"))
}

func TestBuiltinLevelsSurviveARoundTrip(t *testing.T) {
	for _, pack := range mapfile.BuiltinPacks() {
		file := must.Get(pack.LoadMap(pack.Levels[0]))(t)
		for _, extension := range []string{".tmx", ".tmj"} {
			path, _ := exportFile(t, file, extension)
			reimported, warnings := importFile(t, path)
			assertEqual(t, "warnings", warnings, "")
			assertEqual(t, pack.BuiltinName+extension, reimported.Map.Hash(), file.Map.Hash())
			assertEqual(t, "settings", fmt.Sprint(reimported.Rules(), reimported.Map.Info().Params), fmt.Sprint(file.Rules(), file.Map.Info().Params))
		}
	}
}

func TestBuiltinLevelSurvivesASaveInTiled(t *testing.T) {
	requireTiled(t)
	pack, _, err := mapfile.Locate("tour")
	must.Do(t, err)
	file := must.Get(pack.LoadMap(pack.Levels[0]))(t)
	level := convert.Level{File: file}
	result := must.Get(convert.Formats().Export(level, filepath.Join(t.TempDir(), "tour.tmx"), convert.Options{}))(t)
	reimported, _ := importFile(t, convertWithTiled(t, "json", result.Path))
	assertEqual(t, "map", reimported.Map.Hash(), file.Map.Hash())
}

func TestNativeMapSurvivesTwoRoundTrips(t *testing.T) {
	m := reimportFile(t, reimportFile(t, loadNativeMap(t), ".tmx"), ".tmx").Map
	assertEqual(t, "has the unused tile", m.Tileset().Has("spare"), true)
	assertEqual(t, "another tool's metadata", exchange.AsRecord(m.Info().Foreign).Int("mine"), 1)
	assertEqual(t, "lists", fmt.Sprint(m.Layer("floor").Data(tilemap.Point{}).Props), "map[deep:map[route:[[0 1] a]] none:[] to:[1 2]]")
}

func TestListsSurviveASaveInTiled(t *testing.T) {
	requireTiled(t)
	file := loadNativeMap(t)
	path, _ := exportFile(t, file, ".tmx")
	reimported, _ := importFile(t, convertWithTiled(t, "json", path))
	assertEqual(t, "map", reimported.Map.Hash(), file.Map.Hash())
}

func TestTiledListsAreExportedAsLists(t *testing.T) {
	text, _ := exportText(t, importText(t, `<map width="1" height="1"><objectgroup name="o"><object id="1"><properties>
		<property name="l" type="list"><item type="int" value="4"/></property></properties></object></objectgroup></map>`))
	assertContains(t, text, `<property name="l" type="list">`)
}

func TestListItemsKeepTheirTypesInBothSyntaxes(t *testing.T) {
	file := importText(t, `{"type": "map", "width": 1, "height": 1, "layers": [{"type": "objectgroup", "name": "o", "objects": [{"id": 1, "properties": [
		{"name": "l", "type": "list", "value": [{"type": "color", "value": "#ff102030"}, {"type": "list", "value": [{"type": "float", "value": 1}]},
			{"type": "class", "propertytype": "Loot", "value": {"gold": 2}}, {"type": "object", "value": 1}]}]}]}]}`)
	data := *file.Map.Layer("o").Data(tilemap.Point{})
	assertEqual(t, "value", fmt.Sprint(data.Props), "map[l:[#ff102030 [1] map[gold:2] 1]]")
	data.Props = map[string]any{"l": append(slices.Clone(data.Props["l"].([]any)), 7.0)}
	file.Map.Layer("o").SetData(tilemap.Point{}, &data)
	text, _ := exportText(t, reimportFile(t, file, ".tmj"))
	assertContains(t, text, `<item type="color" value="#ff102030"/>`, `<item type="float" value="1"/>`, `<item type="class" propertytype="Loot">`, `<item type="object" value="7"/>`)
}

func TestLargeIntegersKeepEveryDigit(t *testing.T) {
	const large = int64(1<<53 + 1)
	imported := importText(t, `<map width="1" height="1"><objectgroup name="o"><object id="1" name="a"><properties>
		<property name="seed" type="int" value="9007199254740993"/></properties></object></objectgroup></map>`)
	native := loadNativeMap(t)
	native.Map.Layer("floor").SetData(tilemap.Point{}, &tilemap.Data{Name: "a", Props: map[string]any{"seed": large}})
	for _, file := range []*mapfile.File{imported, native} {
		for _, extension := range []string{".tmx", ".tmj"} {
			layer, position := findNamedCell(t, reimportFile(t, file, extension).Map, "a")
			assertEqual(t, extension, layer.Prop(position, "seed"), any(large))
		}
	}
}

func TestMarkupInNamesAndValuesIsEscaped(t *testing.T) {
	const markup = `"/><object name='x'/>&amp; ]]> <!--`
	file := loadNativeMap(t)
	file.Map.Layer("floor").SetData(tilemap.Point{}, &tilemap.Data{Name: markup, Props: map[string]any{markup: " a\n\tb " + markup}})
	must.Get(file.Map.AddLayer(markup, nil))(t)
	for _, extension := range []string{".tmx", ".tmj"} {
		reimported := reimportFile(t, file, extension).Map
		assertEqual(t, "map", reimported.Hash(), file.Map.Hash())
		assertEqual(t, "layer name", reimported.Layers()[0].Name(), markup)
	}
}

func TestChangedMapNameSurvivesARoundTrip(t *testing.T) {
	file := importText(t, `<map width="1" height="1" tilewidth="8" tileheight="8"/>`)
	info := file.Map.Info()
	info.Name = "The Keep"
	file.Map.SetInfo(info)
	assertEqual(t, "name", reimportFile(t, file, ".tmx").Map.Info().Name, "The Keep")
}
