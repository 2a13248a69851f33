package check_test

import "testing"

func TestUnusedProps(t *testing.T) {
	const (
		adventureWithDungeonTiles = "rules: adventure\ntileset: dungeon"
		villager                  = "{at: [1, 0], tile: villager, name: bob, props: {text: Hello}}"
		imported                  = "foreign: {tiled: {version: '1.10'}}\n"
	)
	runMapTests(t, []mapTest{
		{
			name:    "a dungeon villager under adventure",
			mapText: formatCorridor(adventureWithDungeonTiles, "@.", "mob", villager),
			expected: []string{
				`cell 1,0: villager: the property "text" has no effect, as no script of this tile reads it; the villager of the tileset adventure does`,
			},
		},
		{
			name:     "a dungeon villager under walk",
			mapText:  formatCorridor("", "@.", "mob", villager),
			expected: []string{`villager: the property "text" has no effect`},
		},
		{name: "an adventure villager", mapText: formatCorridor("rules: adventure", "@.", "mob", villager)},
		{
			name:     "a script that reads no property",
			mapText:  formatCorridor(adventureWithDungeonTiles, "@.", "doodad", "{at: [1, 0], tile: door, props: {key: brass}}"),
			expected: []string{`door: the property "key" has no effect`},
		},
		{
			name:     "scenery under adventure",
			mapText:  formatCorridor("rules: adventure", "@.", "doodad", "{at: [1, 0], tile: tree, props: {text: An oak}}"),
			expected: []string{"give it a script like that of sign in the tileset adventure"},
		},
		{
			name:     "a new tile that has a default and no script",
			mapText:  formatCorridor("rules: adventure\ntiles: {smith: {glyph: s, props: {text: Hello}}}", "@.", "mob", "{at: [1, 0], tile: smith}"),
			expected: []string{`cell 1,0: smith: the property "text" has no effect`},
		},
		{
			name:    "a declared property under walk is data",
			mapText: formatCorridor("tiles: {villager: {glyph: v, props: {text: ''}}}", "@.", "mob", villager),
		},
		{
			name:    "a property that no tile reads is data",
			mapText: formatCorridor("rules: adventure", "@.", "doodad", "{at: [1, 0], tile: tree, props: {species: oak, branches: [1, 2]}}"),
		},
		{name: "a blank value", mapText: formatCorridor("", "@.", "mob", "{at: [1, 0], tile: villager, props: {text: ''}}")},
		{
			name:    "an imported map's properties are data",
			mapText: formatCorridor(imported+"rules: adventure\ntiles: {object: {glyph: o}}", "@.", "doodad", "{at: [1, 0], tile: object, props: {text: Hi, key: 3}}"),
		},
		{
			name:    "an open door may be closed",
			mapText: formatCorridor("rules: adventure", "@.", "doodad", "{at: [1, 0], tile: door_open, props: {text: Creak}}"),
		},
		{
			name:    "the cell's own script calls the ruleset",
			mapText: formatCorridor(adventureWithDungeonTiles, "@.", "mob", "{at: [1, 0], tile: villager, props: {text: Hello}, on_bump: kit.talk()}"),
		},
		{
			name:    "a script may turn the tile into a sign",
			mapText: formatCorridor("", "@.", "doodad", `{at: [1, 0], tile: flower, props: {text: Hello}, on_exit: 'map.set("doodad", 1, 0, "sign")'}`),
		},
		{
			name:       "the ruleset reads it by name",
			mapText:    formatCorridor("rules: rules.lua", "@.", "mob", villager),
			otherFiles: map[string]string{"rules.lua": `return { on_turn = function() game.say(map.prop("mob", 1, 0, "text")) end }`},
		},
		{
			name:       "the ruleset reads all properties",
			mapText:    formatCorridor("rules: rules.lua", "@.", "mob", villager),
			otherFiles: map[string]string{"rules.lua": `return { on_turn = function() print(next(map.props("mob", 1, 0))) end }`},
		},
		{
			name:    "another map reads it",
			mapText: formatCorridor("", "@.", "mob", villager),
			otherFiles: map[string]string{"b.yaml": formatCorridor("", ".", "trigger",
				`{at: [0, 0], tile: plate, on_enter: 'map.at("a.yaml#bob", function(x, y, layer) game.say(map.prop(layer, x, y, "text")) end)'}`)},
		},
	})
}
