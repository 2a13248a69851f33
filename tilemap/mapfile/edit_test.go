package mapfile_test

import (
	"slices"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
)

func editData(l *tilemap.Layer, p tilemap.Point, change func(*tilemap.Data)) {
	var data tilemap.Data
	if old := l.Data(p); old != nil {
		data = *old
	}
	change(&data)
	l.SetData(p, &data)
}

func TestEditChangesOnlyAffectedLines(t *testing.T) {
	text := readFile(t, "testdata/v1/cellar.yaml")
	trap := tilemap.Pt(3, 1)
	for name, test := range map[string]struct {
		edit     func(m *tilemap.Map)
		expected string
	}{
		"paint": {func(m *tilemap.Map) { setTile(t, m, "floor", 2, 1, "wall") }, `
-      #,,,,,#
+      #,#,,,#`},
		"erase": {func(m *tilemap.Map) { setTile(t, m, "floor", 0, 0, "") }, `
-      #######
+      .######`},
		"paint a new tile": {func(m *tilemap.Map) { setTile(t, m, "floor", 0, 0, "water") }, `
-    legend: {"#": wall, ",": moss}
+    legend: {"#": wall, ",": moss, "~": water}
-      #######
+      ~######`},
		"paint a listed layer": {func(m *tilemap.Map) { setTile(t, m, "mob", 4, 2, "box") }, `
+      - {at: [4, 2], tile: box}`},
		"paint a new layer": {func(m *tilemap.Map) { setTile(t, m, "effect", 4, 2, "fire") }, `
+  effect:
+    cells:
+      - {at: [4, 2], tile: fire}`},
		"repaint a listed cell": {func(m *tilemap.Map) { setTile(t, m, "trigger", 3, 1, "stairs") }, `
-        tile: plate
+        tile: stairs`},
		"move a cell without data": {func(m *tilemap.Map) { m.Mobs().MoveCell(tilemap.Pt(1, 1), tilemap.Pt(5, 2)) }, `
-      - {at: [1, 1], tile: player, mood: calm}  # the hero
+      - {at: [5, 2], tile: player, mood: calm}  # the hero`},
		"move a cell with data": {func(m *tilemap.Map) { m.Layer("trigger").MoveCell(trap, tilemap.Pt(1, 2)) }, `
-      - at: [3, 1]
+      - at: [1, 2]`},
		"change a script": {func(m *tilemap.Map) {
			editData(m.Layer("trigger"), trap, func(d *tilemap.Data) {
				d.Scripts[tilemap.OnEnter].Code = strings.Replace(d.Scripts[tilemap.OnEnter].Code, "sinks", "#sinks", 1)
			})
		}, `
-          game.say("The floor sinks.")
+          game.say("The floor #sinks.")`},
		"add a property": {func(m *tilemap.Map) {
			editData(m.Layer("trigger"), trap, func(d *tilemap.Data) { d.Props = map[string]any{"damage": 2.0, "kind": "no"} })
		}, `
-        props: {damage: 2}
+        props: {damage: 2, kind: "no"}`},
		"name a cell in rows": {func(m *tilemap.Map) {
			editData(m.Layer("floor"), trap, func(d *tilemap.Data) { d.Name = "patch" })
		}, `
+    cells:
+      - {at: [3, 1], name: patch}`},
		"rename a layer": {func(m *tilemap.Map) { must.Do(t, m.RenameLayer(m.Layer("stains"), "puddles")) }, `
-  stains:
+  puddles:`},
		"override": {func(m *tilemap.Map) { m.Overrides().SetTile(tilemap.Pt(0, 2), tilemap.Opened) }, `
-    .......
+    o......`},
		"settings": {func(m *tilemap.Map) {
			info := m.Info()
			info.Name, info.Rules = "Cellar: two", "mine.lua"
			m.SetInfo(info)
		}, `
-name: Cellar
+name: "Cellar: two"
+rules: mine.lua`},
		"change a tile": {func(m *tilemap.Map) {
			own := slices.Clone(m.Tileset().LocalTiles())
			own[1].Solid = false
			tiles, err := tilemap.NewTileset(m.Tileset().SharedTiles(), own)
			must.Do(t, err)
			must.Do(t, m.SetTileset(tiles))
		}, `
-  altar: {glyph: "Π", solid: true, layer: doodad}   # lined up
+  altar: {glyph: "Π", layer: doodad}   # lined up`},
	} {
		t.Run(name, func(t *testing.T) {
			f := loadText(t, text)
			test.edit(f.Map)
			saved := encodeFile(t, f)
			actual, expected := strings.Split(diffLines(text, saved), "\n"), strings.Split(test.expected[1:], "\n")
			slices.Sort(actual)
			slices.Sort(expected)
			if !slices.Equal(actual, expected) {
				t.Fatalf("the change is\n%s\nexpected%s", diffLines(text, saved), test.expected)
			}
			assertSameMap(t, loadText(t, saved).Map, f.Map)
		})
	}
}
