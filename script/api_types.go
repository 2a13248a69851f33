package script

// apiType is a type of the API that has no methods: an alias, or a table with fields.
type apiType struct {
	name, doc string
	alias     string // the type that name stands for, or "" if it has fields
	fields    []apiField
}

// apiField is a field of an apiType. A name that ends in "?" is optional.
type apiField struct{ name, typeName, doc string }

// listAPITypes returns the types in the order of the reference.
func listAPITypes() []apiType {
	return []apiType{{
		name: "Cells", alias: "string|string[]|Region|(fun(x: integer, y: integer): any)",
		doc: "A set of cells. It is a selector string, a list of selectors, a Region or a function.\n\n" +
			"| Value | Selects |\n|---|---|\n" +
			"| `\"box\"` | Cells with that tile or tag on any layer |\n" +
			"| `\"@mob\"` | Cells with any tile on that layer |\n" +
			"| `\"@passable\"` | Cells for which `map.passable` is true |\n" +
			"| `\"@free\"` | Cells for which `map.free` is true |\n" +
			"| `\"@scripted\"` | Cells that have a script |\n" +
			"| `\"@own\"` | Cells with a name, properties or scripts of their own |\n" +
			"| `\"@all\"` | Every cell |\n" +
			"| `\"!box\"` | Cells that the selector after `!` does not select |\n" +
			"| `{ \"grass\", \"sand\", \"!box\" }` | Cells that any plain item selects, except those that a `!` item excludes |\n" +
			"| A Region | Its cells |\n" +
			"| `function(x, y)` | Cells for which it returns a true value. It is called for every cell, which is slow. " +
			"It may read the map, but not change it |",
	}, {
		name: "Layer", alias: `"floor"|"doodad"|"mob"|"effect"|"trigger"|string`,
		doc: "The name of a layer.",
	}, {
		name: "Ways", alias: "4|8|{ [integer]: 4|8|[integer, integer], wrap?: boolean }",
		doc: "Which cells are the neighbours of a cell.\n\n" +
			"| Value | Neighbours |\n|---|---|\n" +
			"| `4` | The cells that share a side |\n" +
			"| `8` | The cells that share a side or a corner |\n" +
			"| `{ { 1, 2 }, { 2, 1 } }` | The cells at these `{ dx, dy }` offsets, of which there can be 1 to 1024 |\n" +
			"| `{ { 1, 2 }, { 2, 1 }, wrap = true }` | The same, with the opposite edges of the map joined |\n" +
			"| `{ 8, wrap = true }` | As for `8`, with the edges joined. `4` works likewise, and without a number the function's default applies |\n\n" +
			"A cell that several offsets reach is one neighbour. The offsets need not be symmetric: " +
			"a flood fill or a path steps only from a cell to its neighbours.",
	}, {
		name: "Move", alias: "[integer, integer, integer, integer]",
		doc: "An item of the list for `map.move_tiles`: `{ x, y, to_x, to_y }`.",
	}, {
		name: "Hook", alias: `"on_enter"|"on_exit"|"on_bump"|"on_turn"`,
		doc: "The event that runs a tile or cell script.",
	}, newEventType(), newSolveOptionsType(), newSolveResultType(), newSolverType(), newBackwardSolverType(), {
		name: "Tile", doc: "The result of `map.tile`.",
		fields: []apiField{
			{"name", "string", "The tile's name"},
			{"glyph", "string", "The text that is drawn for the tile"},
			{"fg?", "string", "The colour of the glyph"},
			{"bg?", "string", "The background colour"},
			{"solid", "boolean", "Whether the tile blocks mobs"},
			{"layer", "string", "The layer for which the editor's palette offers the tile"},
			{"tags", "string[]", "The tile's tags"},
			{"props", "table<string, any>", "The default value of each property"},
			{"scripts", "table<Hook, string>", "The code of each script"},
		},
	}, {
		name: "Action", doc: "An item of `rules.actions`.",
		fields: []apiField{
			{"name", "string", "A lower-case word that names the action in move lists"},
			{"run", "fun(x: integer, y: integer)", "The handler"},
			{"help?", "string", "A short description for the player"},
			{"key?", "string", "The key that plays the action, such as `f`, `space` or `enter`"},
			{"mouse?", `"left"|"right"|"middle"`, "The mouse button that plays the action on a cell"},
			{"cell?", "boolean", "Whether the action targets a cell. By default it does if `run` has parameters, or if `cells` is set"},
			{"cells?", "Cells|fun(): Cells", "The cells on which the action is legal. A function without parameters returns them. " +
				"A move on any other cell is canceled, as by `game.cancel_move`, and the solver does not try it"},
			{"param?", "string", "The name of a param. A game has the action only if that param has a value other than `false` or `\"\"`"},
		},
	}, {
		name: "Param", doc: "An item of `rules.params`.",
		fields: []apiField{
			{"name", "string", "The key in the table `params`"},
			{"type?", `"bool"|"int"|"number"|"string"|"text"|"choice"|"tile"|"link"|"links"|"any"`, "The type of the value. If omitted, it is the type of `default`"},
			{"default?", "any", "The value if none is set. If omitted, that value is nil"},
			{"min?", "number", "The lowest allowed value"},
			{"max?", "number", "The highest allowed value"},
			{"choices?", "string[]", "The allowed values of a `choice`"},
			{"help?", "string", "A short description for the settings form"},
		},
	}, {
		name: "Tick", doc: "The value of `rules.tick`.",
		fields: []apiField{
			{"rate?", "number", "Moves per second, from 0.01 to 120. The default is 10"},
			{"action?", "string", "The action to play. The default is `tick`"},
			{"paused?", "boolean", "Whether the game starts paused"},
			{"key?", "string", "The key that pauses and resumes. The default is `p`, or `ctrl+p` if an action uses `p`"},
		},
	}, {
		name: "Mark", doc: "An item of the list that `rules.overlay` returns.",
		fields: []apiField{
			{"name", "string", "The label of the mark"},
			{"cells", "Region", "The cells to mark"},
			{"color", "string", "A colour name, or `#rrggbb`"},
			{"glyph?", "string", "Text to draw in that colour, instead of tinting the cells"},
		},
	}}
}

func newEventType() apiType {
	return apiType{
		name: "Event", doc: "The read-only global `event`, which exists while a tile or cell script runs.",
		fields: []apiField{
			{"x", "integer", "The column of the cell whose script is running"},
			{"y", "integer", "The row of that cell"},
			{"layer", "string", "The layer of that cell"},
			{"tile", "string", "The tile in that cell"},
			{"name?", "string", "The name of that cell"},
			{"props", "table<string, any>", "The properties of that cell, including its tile's defaults"},
			{"mob?", "string", "The tile of the mob that entered, left or bumped. For `on_turn`, the tile of the mob on the cell"},
			{"from_x", "integer", "The column that the mob came from"},
			{"from_y", "integer", "The row that the mob came from"},
			{"cause?", `"walk"|"teleport"|"spawn"`, "How the mob moved. It is nil for `on_turn`"},
		},
	}
}
