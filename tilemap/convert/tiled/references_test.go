package tiled_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tilery/editor/clipboard"
	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// In leverTMX, the lever refers to the gate, to an unnamed object, and to an object stacked on the gate.
const leverTMX = `<map width="3" height="2" tilewidth="8" tileheight="8" nextobjectid="5">
<properties><property name="boss" type="object" value="2"/></properties>
<objectgroup name="o">
	<object id="1" name="lever" type="lever"><properties>
		<property name="all" type="list"><item type="object" value="2"/><item type="object" value="3"/></property>
		<property name="delay" type="int" value="2"/>
		<property name="nested" type="class"><properties><property name="member" type="object" value="2"/></properties></property>
		<property name="opens" type="object" value="2"/>
		<property name="stacked" type="object" value="4"/>
		<property name="unset" type="object" value="0"/>
	</properties></object>
	<object id="2" name="gate" x="8"/>
	<object id="3" x="16"/>
	<object id="4" x="9"/>
</objectgroup></map>`

var objectReferencePattern = regexp.MustCompile(`type="object" value="(\d+)"`)

// exportReferences returns the values of the exported object references in file order, and the warnings.
func exportReferences(t *testing.T, file *mapfile.File) (ids, warnings string) {
	t.Helper()
	text, warnings := exportText(t, file)
	var values []string
	for _, match := range objectReferencePattern.FindAllStringSubmatch(text, -1) {
		values = append(values, match[1])
	}
	return strings.Join(values, " "), warnings
}

func setProperty(layer *tilemap.Layer, position tilemap.Point, name string, value any) {
	data := *layer.Data(position)
	data.Props = layer.Props(position)
	data.Props[name] = value
	layer.SetData(position, &data)
}

func TestObjectReferencesImportAsLinks(t *testing.T) {
	file := importText(t, leverTMX)
	assertEqual(t, "properties", fmt.Sprint(file.Map.Layer("o").Props(tilemap.Point{})),
		"map[all:[gate object_3] delay:2 nested:map[member:2] opens:gate stacked:gate unset:]")
	assertEqual(t, "findings", checkMap(file), "")
	ids, warnings := exportReferences(t, file)
	assertEqual(t, "references", ids, "2 2 3 2 2 4 0")
	assertEqual(t, "warnings", warnings, "")
	text, _ := exportText(t, file)
	assertNotContains(t, text, "object_3")
}

func TestCopiedReferencesPointToTheCopiedTargets(t *testing.T) {
	file := importText(t, leverTMX)
	layer := file.Map.Layer("o")
	firstRow := tilemap.SelectRegion(tilemap.Rect{Max: tilemap.Pt(3, 1)}, tilemap.AllCells)
	target := clipboard.Target{Layer: layer, CheckEditable: func(*tilemap.Layer) error { return nil }}
	must.Do(t, clipboard.CopyRegion([]*tilemap.Layer{layer}, firstRow).PasteAt(target, tilemap.Pt(0, 1), file.Map.Bounds()))
	ids, _ := exportReferences(t, file)
	assertEqual(t, "references of the map, the original and the copy", ids, "2 2 3 2 2 4 0 6 7 6 6 8 0")
}

func TestErasedTargetIsABrokenLink(t *testing.T) {
	file := importText(t, leverTMX)
	file.Map.Layer("o").SetTile(tilemap.Pt(1, 0), tilemap.Empty)
	assertContains(t, checkMap(file), `the link "gate" is broken`)
	ids, warnings := exportReferences(t, file)
	assertEqual(t, "references", ids, "0 0 3 0 0 0 0")
	assertContains(t, warnings, `the link "gate" names no cell`, "the object 2 was erased")
}

func TestEditedLinksExportAsReferences(t *testing.T) {
	file := importText(t, leverTMX)
	layer := file.Map.Layer("o")
	file.Map.Layer("doodad").SetCell(tilemap.Pt(2, 1), tilemap.Cell{Tile: getTileID(t, file.Map, "chest"), Data: &tilemap.Data{Name: "loot"}})
	setProperty(layer, tilemap.Point{}, "opens", "loot")
	setProperty(layer, tilemap.Point{}, "stacked", "")
	setProperty(layer, tilemap.Point{}, "unset", "cave.yaml#exit")
	layer.SetCell(tilemap.Pt(0, 1), tilemap.Cell{Tile: layer.At(tilemap.Point{}), Data: &tilemap.Data{Props: map[string]any{"all": []any{"lever"}}}})
	reimported := reimportFile(t, file, ".tmx")
	assertEqual(t, "edited cell", fmt.Sprint(reimported.Map.Layer("o").Props(tilemap.Point{})),
		"map[all:[gate object_3] delay:2 nested:map[member:2] opens:loot stacked: unset:cave.yaml#exit]")
	ids, _ := exportReferences(t, reimported)
	assertEqual(t, "references", ids, "2 2 3 2 7 0 1")
}

func TestReferencesWorkOnBuiltinTiles(t *testing.T) {
	file := importText(t, `<map width="4" height="1" tilewidth="8" tileheight="8"><objectgroup name="trigger">
		<object id="1" name="start"/>
		<object id="2" type="teleporter" x="8"><properties><property name="to" type="object" value="3"/></properties></object>
		<object id="3" name="#exit" type="plate" x="24"><properties><property name="opens" type="object" value="2"/></properties></object>
		</objectgroup></map>`)
	assertEqual(t, "mobs after teleporting", formatLayer(playMoves(t, file, "right").Map(), "mob"), "- - - player")
	text, warnings := exportText(t, file)
	assertContains(t, text, `name="to" type="object" value="3"`, `name="opens" type="object" value="2"`)
	assertNotContains(t, text+warnings, "tilery")
}

func TestDanglingReferenceIsReportedAndPreserved(t *testing.T) {
	directory := writeFiles(t, fileSet{"m.tmx": `<map width="1" height="1"><objectgroup name="o">
		<object id="1"><properties><property name="opens" type="object" value="9"/></properties></object></objectgroup></map>`})
	file, warnings := importFile(t, filepath.Join(directory, "m.tmx"))
	assertContains(t, warnings, "the object 9, which does not exist")
	ids, _ := exportReferences(t, file)
	assertEqual(t, "references", ids, "9")
}
