package check_test

import (
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

func TestBuiltinPacksHaveNoFindings(t *testing.T) {
	for _, pack := range mapfile.BuiltinPacks() {
		checker := newChecker()
		for _, source := range must.Get(pack.FindFiles(mapfile.MapFile, mapfile.TilesetFile, mapfile.PackFile))(t) {
			assertFindings(t, checker.CheckFile(source))
		}
	}
}

func TestManifestFindings(t *testing.T) {
	files := map[string]string{
		"pack.yaml":  "levels: [a.yaml, a.yaml, gone.yaml, tiles.yaml]\ncolour: x",
		"a.yaml":     "size: [1, 1]",
		"tiles.yaml": "tiles: {}",
	}
	assertFindings(t, checkFile(t, files, "pack.yaml"),
		`unknown key "colour"`, "a.yaml is listed twice", `there is no file "gone.yaml"`, "tiles.yaml is not a map")
	assertFindings(t, checkFile(t, map[string]string{"pack.yaml": "name: Empty"}, "pack.yaml"), "the pack has no levels")
}

func TestFindingLocatesItsCell(t *testing.T) {
	mapText := formatCorridor("", "@.", "trigger", "{at: [1, 0], tile: stairs, props: {to: nowhere}}")
	findings := checkFile(t, map[string]string{"a.yaml": mapText}, "a.yaml")
	assertFindings(t, findings, `a.yaml:7:21: cell 1,0: the link "nowhere" is broken`)
	if finding := findings[0]; finding.Path != "a.yaml" || *finding.Cell != tilemap.Pt(1, 0) || finding.Layer != tilemap.Trigger {
		t.Errorf("got %+v", finding)
	}
}

func TestCellFindings(t *testing.T) {
	const customTiles = `tiles:
  crate: {glyph: c, props: {gold: 1, contents: {type: tile}}}
  switch: {glyph: s, props: {opens: {type: links}}}
  pit: {glyph: p, props: {leads_to: {type: link, default: below}}}`
	runMapTests(t, []mapTest{
		{
			name:     "a file that does not load",
			mapText:  "size: [0, 1]",
			expected: []string{"a.yaml:1:7: a map must be at least 1 by 1"},
		},
		{
			name:     "a duplicate name",
			mapText:  formatCorridor("", "@..", "doodad", "{at: [1, 0], tile: coin, name: twin}", "doodad", "{at: [2, 0], tile: coin, name: twin}"),
			expected: []string{`cell 2,0: the name "twin" is also that of the cell 1,0`},
		},
		{
			name:     "invalid properties",
			mapText:  formatCorridor(customTiles, "@.", "doodad", "{at: [1, 0], tile: crate, props: {gold: lots, glod: 2, contents: wal}}"),
			expected: []string{`unknown tile "wal"`, `unknown property "glod"`, "gold must be a whole number"},
		},
		{
			name:    "an undeclared property that a script reads",
			mapText: formatCorridor(customTiles, "@.", "doodad", "{at: [1, 0], tile: crate, props: {weight: 2}, on_enter: print(event.props.weight)}"),
		},
		{
			name:     "a list of links",
			mapText:  formatCorridor(customTiles, "@.", "doodad", "{at: [1, 0], tile: switch, name: self, props: {opens: [self, gone]}}"),
			expected: []string{`the link "gone" is broken`},
		},
		{
			name: "a default link, at the first cell that does not override it",
			mapText: formatCorridor(customTiles, "@...",
				"doodad", "{at: [1, 0], tile: pit, name: self, props: {leads_to: self}}", "doodad", "{at: [2, 0], tile: pit}", "doodad", "{at: [3, 0], tile: pit}"),
			expected: []string{`cell 2,0: the link "below" is broken`},
		},
		{
			name: "a link to a cell that a script may name",
			mapText: formatCorridor("", "@..", "trigger", "{at: [1, 0], tile: stairs, props: {to: later}}",
				"trigger", `{at: [2, 0], tile: plate, on_enter: 'map.set_name("floor", 0, 0, "later")'}`),
		},
		{
			name:     "errors in a script",
			mapText:  formatCorridor("", "@.", "trigger", `{at: [1, 0], tile: plate, on_enter: 'game.sya("hi")', on_exit: 'game.visit("gone.yaml")'}`),
			expected: []string{`cell 1,0: unknown field of game "sya"`, `the link "gone.yaml" is broken`},
		},
	})
}

func TestReachabilityFindings(t *testing.T) {
	const goal = "{at: [3, 0], tile: goal, name: goal}"
	const unreachable = "cell 3,0: the player can never reach this goal"
	runMapTests(t, []mapTest{
		{name: "no player", mapText: formatCorridor("", ".."), expected: []string{"there is no player at the start"}},
		{
			name:     "a player in a wall",
			mapText:  formatCorridor("", "#.", "mob", "{at: [0, 0], tile: player}"),
			expected: []string{"the player starts inside the solid tile wall"},
		},
		{name: "a wall", mapText: formatCorridor("", "@.#.", "doodad", goal), expected: []string{unreachable}},
		{name: "a door", mapText: formatCorridor("", "@...", "doodad", "{at: [2, 0], tile: door}", "doodad", goal)},
		{name: "a teleporter", mapText: formatCorridor("", "@.#.", "doodad", goal, "trigger", "{at: [1, 0], tile: teleporter, props: {to: goal}}")},
		{
			name:     "a teleporter into a wall",
			mapText:  formatCorridor("", "@.#", "doodad", "{at: [2, 0], tile: torch, name: inside}", "trigger", "{at: [1, 0], tile: teleporter, props: {to: inside}}"),
			expected: []string{`the link "inside" arrives inside the solid tile wall`},
		},
		{
			name:    "a script that may remove the wall",
			mapText: formatCorridor("", "@.#.", "doodad", goal, "trigger", `{at: [1, 0], tile: plate, on_enter: 'map.set("floor", 2, 0, "floor")'}`),
		},
		{
			name:       "a link from another map",
			mapText:    formatCorridor("", "@.#.", "doodad", goal),
			otherFiles: map[string]string{"b.yaml": formatCorridor("", ".", "trigger", `{at: [0, 0], tile: stairs, props: {to: "a.yaml#goal"}}`)},
		},
	})
}

func TestLinkedMapUsesRulesOfItsEntryMap(t *testing.T) {
	files := map[string]string{
		"a.yaml":    formatCorridor("rules: rules.lua", "@.", "trigger", `{at: [1, 0], tile: stairs, props: {to: "b.yaml#start"}}`),
		"b.yaml":    formatCorridor("", ".", "trigger", "{at: [0, 0], tile: plate, name: start, on_enter: greet()}"),
		"c.yaml":    formatCorridor("", ".", "trigger", "{at: [0, 0], tile: plate, on_enter: greet()}"),
		"rules.lua": "function greet() end return {}",
	}
	assertFindings(t, checkFile(t, files, "b.yaml"))
	assertFindings(t, checkFile(t, files, "c.yaml"), `unknown name "greet"`)
}

func TestOpenFilesNeedNotBeOnDisk(t *testing.T) {
	pack := openPack(t, map[string]string{
		"a.yaml": formatCorridor("", "@.#.",
			"doodad", "{at: [3, 0], tile: goal, name: goal}", "trigger", `{at: [1, 0], tile: stairs, props: {to: "new.yaml#start"}}`),
	})
	source := mapfile.FileRef{Pack: pack, Path: "a.yaml"}
	assertFindings(t, newChecker().CheckFile(source), "can never reach this goal", `there is no file "new.yaml"`)

	unsavedText := formatCorridor("", ".", "trigger", `{at: [0, 0], tile: stairs, name: start, props: {to: "a.yaml#goal"}}`)
	checker := newChecker()
	checker.OpenFiles = map[string]*mapfile.File{"new.yaml": must.Get(pack.DecodeMap("new.yaml", []byte(unsavedText)))(t)}
	assertFindings(t, checker.CheckFile(source))
}

func TestFindingsAreLimited(t *testing.T) {
	file := must.Get(openPack(t, nil).DecodeMap("a.yaml", []byte(formatCorridor("", "@"))))(t)
	must.Do(t, file.Map.Resize(tilemap.Pt(30, 30), tilemap.Point{}))
	goalID := must.Get(file.Map.Tileset().FindID("goal"))(t)
	file.Map.Layer(tilemap.Doodad).FillRegion(tilemap.SelectRegion(file.Map.Bounds(), tilemap.AllCells), goalID)
	if findings := newChecker().CheckMap(file); len(findings) != 201 {
		t.Errorf("there are %d findings, expected 200 and a note", len(findings))
	}
}
