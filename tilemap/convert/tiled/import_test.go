package tiled_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilery/game"
	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/convert"
	"tilery/tilemap/mapfile"
	"tilery/tilemap/render"
)

const villageTMX = `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8" infinite="0" nextlayerid="5" nextobjectid="4">
 <tileset firstgid="1" source="../art/land.tsx"/>
 <layer id="1" name="Ground" width="3" height="2"><data encoding="csv">1,1,2147483650,1,1,1</data></layer>
 <group id="2" name="Upper" opacity="0.5">
  <layer id="3" name="Roofs" width="3" height="2"><data encoding="csv">0,0,0,0,0,2</data></layer>
 </group>
 <objectgroup id="4" name="People">
  <object id="1" name="Ann" type="npc" x="8.5" y="1" width="6" height="6">
   <properties>
    <property name="speed" type="float" value="2"/>
    <property name="says">one
two &lt;b&gt;</property>
   </properties>
   <ellipse/>
  </object>
  <object id="2" name="Shadow" x="9" y="2"><point/></object>
  <object id="3" name="start" template="../art/post.tx" x="0" y="16"/>
 </objectgroup>
</map>`

// newVillageFiles returns a map whose tileset, image and template are in a sibling directory.
func newVillageFiles(t testing.TB) fileSet {
	return fileSet{
		"maps/village.tmx": villageTMX,
		"art/land.png":     encodeSheet(t),
		"art/land.tsx": `<tileset name="land" tilewidth="8" tileheight="8"><image source="land.png"/>
			<tile id="1" type="roof"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>`,
		"art/post.tx": `<template><tileset firstgid="1" source="land.tsx"/>
			<object gid="1" width="8" height="8"><properties><property name="hp" type="int" value="3"/></properties></object></template>`,
	}
}

func importVillage(t *testing.T) (sourcePath string, file *mapfile.File) {
	t.Helper()
	sourcePath = filepath.Join(writeFiles(t, newVillageFiles(t)), "maps/village.tmx")
	file, _ = importFile(t, sourcePath)
	return sourcePath, file
}

func TestImportConvertsLayersTilesAndObjects(t *testing.T) {
	_, file := importVillage(t)
	m := file.Map
	assertEqual(t, "files", listFiles(t, file.Pack.Dir), "land.png land.tsx map.yaml post.tx")
	assertEqual(t, "floor", formatLayer(m, "floor"), "land_0 land_0 land_1_h / land_0 land_0 land_0")
	assertEqual(t, "objects", formatLayer(m, "People"), "- npc - / land_0 - -")
	assertEqual(t, "layer order", m.Layers()[1].Name()+" "+m.Layers()[2].Name(), "Roofs People")
	assertEqual(t, "color", render.DeriveTextForm(m.Layer("floor").Tile(tilemap.Pt(0, 0))).BG, "#00ff00")
	getLeftColor := func(tile *tilemap.Tile) tilemap.Color {
		tile = render.DeriveTextForm(tile)
		if strings.HasPrefix(tile.Glyph, "█") {
			return tile.FG
		}
		return tile.BG
	}
	assertEqual(t, "left half", getLeftColor(m.Layer("Roofs").Tile(tilemap.Pt(2, 1))), "#ff0000")
	assertEqual(t, "left half when flipped", getLeftColor(m.Layer("floor").Tile(tilemap.Pt(2, 0))), "#0000ff")
	assertEqual(t, "a colliding tile is passable", m.IsPassable(tilemap.Pt(2, 1)), false)
	ann := m.Layer("People").Data(tilemap.Pt(1, 0))
	assertEqual(t, "object", fmt.Sprint(ann.Name, ann.Props), "Annmap[says:one\ntwo <b> speed:2]")
	assertEqual(t, "inherited property", m.Layer("People").Prop(tilemap.Pt(0, 1), "hp"), any(3.0))
	playerPosition, _ := game.FindPlayer(playMoves(t, file, "right").Map())
	assertEqual(t, "position after one move", playerPosition, tilemap.Pt(1, 1))
}

func TestImportReadsJSONFromBeforeTiled12(t *testing.T) {
	file := importText(t, `{"width":2,"height":1,"tilewidth":8,"tileheight":8,"orientation":"orthogonal","version":1,
		"tilesets":[{"firstgid":1,"name":"t","tilewidth":8,"tileheight":8,"tileproperties":{"1":{"cost":4}},"tilepropertytypes":{"1":{"cost":"float"}}}],
		"layers":[{"type":"tilelayer","name":"Floor","width":2,"height":1,"data":[1,2]},
			{"type":"objectgroup","name":"trigger","objects":[{"x":8,"y":0,"type":"plate","properties":{"data":"x"}}]}]}`)
	assertEqual(t, "tile property", file.Map.Layer("floor").Prop(tilemap.Pt(1, 0), "cost"), any(4.0))
	assertEqual(t, "trigger", formatLayer(file.Map, "trigger"), "- plate")
	assertEqual(t, "object property", file.Map.Layer("trigger").Prop(tilemap.Pt(1, 0), "data"), any("x"))
	text, _ := exportText(t, file)
	assertContains(t, text, `<property name="cost" type="float" value="4"/>`)
}

func TestImportUsesEachFilesDeclaredEncoding(t *testing.T) {
	directory := writeFiles(t, fileSet{
		"m.tmx": `<?xml version="1.0" encoding="ISO-8859-1"?><map width="1" height="1"><tileset firstgid="1" source="t.tsx"/>` +
			`<layer name="floor" width="1" height="1"><data encoding="csv">1</data></layer><objectgroup name="D` + "\xe9" + `cor"/></map>`,
		"t.tsx": `<?xml version='1.0' encoding='Shift_JIS'?><tileset><tile id="0" type="` + "\x8e\x52" + `"/></tileset>`,
	})
	file, _ := importFile(t, filepath.Join(directory, "m.tmx"))
	assertEqual(t, "has the layer", file.Map.Layer("Décor") != nil, true)
	assertEqual(t, "tags", fmt.Sprint(file.Map.Layer("floor").Tile(tilemap.Point{}).Tags), "[山]")
}

func TestImportResolvesDuplicateNamesAndUndeclaredProperties(t *testing.T) {
	file := importText(t, `<map width="5" height="1" tilewidth="8" tileheight="8">
		<tileset firstgid="1" name="t"><tile id="0" type="hero"><properties><property name="speed" type="float" value="1"/></properties></tile></tileset>
		<objectgroup name="o">
			<object id="1" name="guard" x="0"/><object id="2" name="guard" x="8"/><object id="3" name="guard_2" x="16"/><object id="4" name="guard" x="24"/>
			<object id="5" gid="1" x="32" y="8"><properties><property name="speed" type="float" value="1.5"/><property name="says" value="Hi"/></properties></object>
		</objectgroup></map>`)
	assertEqual(t, "findings", checkMap(file), "")
	start, _ := game.FindPlayer(file.Map)
	assertEqual(t, "start found by its tile's class", start, tilemap.Pt(4, 0))
	objects := file.Map.Layer("o")
	assertEqual(t, "names", objects.Data(tilemap.Pt(1, 0)).Name+" "+objects.Data(tilemap.Pt(2, 0)).Name, "guard_3 guard_2")
	renamed := *objects.Data(tilemap.Pt(3, 0))
	renamed.Name = "captain"
	objects.SetData(tilemap.Pt(3, 0), &renamed)
	text, warnings := exportText(t, file)
	assertContains(t, text, `id="1" name="guard"`, `id="2" name="guard"`, `id="3" name="guard_2"`, `id="4" name="captain"`)
	assertEqual(t, "warnings", warnings, "")
}

func TestObjectsOutsideTheMapHideAndBlockNothing(t *testing.T) {
	file := importText(t, `<map width="2" height="1" tilewidth="8" tileheight="8"><objectgroup name="o">
		<object id="1" name="note" x="-50" y="0"/><object id="2" name="door" x="0" y="0"/>
		<object id="3" type="solid" x="16" y="0" width="8" height="8"/></objectgroup></map>`)
	assertEqual(t, "visible object", file.Map.Layer("o").Data(tilemap.Point{}).Name, "door")
	assertEqual(t, "passability", formatPassability(file.Map), "..")
	text, _ := exportText(t, file)
	assertEqual(t, "object order is preserved", strings.Index(text, "note") < strings.Index(text, "door"), true)
}

func TestInfiniteMapExtendsToNearbyObjects(t *testing.T) {
	file := importText(t, `<map infinite="1" width="9" height="9" tilewidth="8" tileheight="8"><tileset firstgid="1" name="t"/>
		<layer><data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,1</chunk></data></layer>
		<objectgroup name="o"><object id="1" type="a" x="-8" y="0"/><object id="2" gid="1" x="24" y="8"/><object id="3" type="z" x="0" y="90000"/></objectgroup></map>`)
	assertEqual(t, "objects", formatLayer(file.Map, "o"), "a z - - t_0")
}

func TestObjectsWithoutArtAreNotDrawnInPlay(t *testing.T) {
	file := importText(t, `<map width="3" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" name="t"/>
		<objectgroup name="Events"><object id="1" type="event" x="0"/><object id="2" gid="1" x="8" y="8"/></objectgroup>
		<objectgroup name="doodad"><object id="3" type="event" x="16"/></objectgroup></map>`)
	played := playMoves(t, file, "")
	events := played.Map().Layer("Events")
	assertEqual(t, "glyph in the editor", events.Tile(tilemap.Pt(0, 0)).Glyph, "e")
	assertEqual(t, "shape is drawn", played.IsVisible(events, tilemap.Pt(0, 0)), false)
	assertEqual(t, "tile object is drawn", played.IsVisible(events, tilemap.Pt(1, 0)), true)
	assertEqual(t, "shape on a standard layer is drawn", played.IsVisible(played.Map().Layer("doodad"), tilemap.Pt(2, 0)), true)
}

func TestInvalidInputIsRejectedAndLeavesNoFile(t *testing.T) {
	wrapInLayer := func(data string) string {
		return `<map width="2" height="1"><layer name="L" width="2" height="1">` + data + `</layer></map>`
	}
	for _, test := range []struct{ fileName, content, expectedError string }{
		{"truncated.tmx", villageTMX[:300], "truncated.tmx:4:"},
		{"empty.tmx", "", "neither XML nor JSON"},
		{"tileset.tmx", `<tileset name="a"/>`, `expected a Tiled map, found "tileset"`},
		{"template.xml", `<template/>`, `expected a Tiled map, found "template"`},
		{"huge.tmx", `<map width="5000" height="5000"/>`, "too large"},
		{"bomb.tmx", wrapInLayer(formatZlibData(make([]byte, 32<<20))), "more than the 2 tiles"},
		{"short.tmx", wrapInLayer(`<data encoding="csv">0</data>`), "only 1 of its 2 tiles"},
		{"word.tmx", wrapInLayer(`<data encoding="csv">0,x</data>`), "invalid tile ID"},
		{"gid.tmx", wrapInLayer(`<data encoding="csv">0,7</data>`), "none of the map's tilesets"},
		{"lz4.tmx", wrapInLayer(`<data encoding="base64" compression="lz4">AAAA</data>`), `"lz4"`},
		{"deep.tmx", "<map>" + strings.Repeat("<group>", 1000), "nested"},
		{"deep.tmj", `{"layers": ` + strings.Repeat("[", 1000), "nested"},
		{"key.tmx", `<map width="1" height="1" ` + strings.Repeat("z", 2000) + `="1"/>`, "longer than the 250 bytes"},
		{"entity.tmx", `<!DOCTYPE map [<!ENTITY a "b">]><map class="&a;"/>`, "&a;"},
		{"encoding.tmx", `<?xml version="1.0" encoding="klingon"?><map/>`, `unknown encoding "klingon"`},
		{"truncated.tmj", "{\n\"layers\": [", "truncated.tmj:2: the JSON is truncated"},
		{"comment.tmj", "// mine\n{}", "comment.tmj:1: the JSON is truncated or malformed"},
		{"width.tmj", `{"type": "map", "width": "3"}`, "width must be a number"},
		{"layers.tmx", `<map width="1" height="1">` + strings.Repeat(`<layer width="4096" height="4096"><data>0</data></layer>`, 17) + "</map>", "too large"},
		{"objects.tmx", "<map><objectgroup>" + strings.Repeat("<object/>", 100_001), "more than the 100000 objects"},
		{"objects.tmj", `{"layers": [{"objects": [` + strings.Repeat("{},", 100_001), "more than the 100000 objects"},
		{"properties.tmj", "{" + strings.Repeat(`"value"`, 1_000_001), "more than 1000000 objects, properties"},
	} {
		directory := writeFiles(t, fileSet{test.fileName: test.content})
		_, err := convert.Formats().Import(filepath.Join(directory, test.fileName), filepath.Join(directory, "out", "pack"), convert.Options{})
		assertContains(t, fmt.Sprint(err), test.expectedError)
		assertEqual(t, "file count after "+test.fileName, len(must.Get(os.ReadDir(directory))(t)), 1)
	}
}
