package script

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"tilery/tilemap"
)

func newCellsSection() apiSection {
	const intro = "Reading a cell off the map returns nil or false. Writing to one is an error."
	return apiSection{"Cells and tiles", intro, []apiEntry{{
		name: "map.size", returns: "width: integer, height: integer",
		doc:     "Returns the size of the map. Coordinates start at 0, 0 in the top left corner.",
		example: `print(map.size()) --> 7 5`,
		run:     func(h *host) int { return h.pushPoint(h.turn.Map().Size()) },
	}, {
		name: "map.inside", params: "x: integer, y: integer", returns: "inside: boolean",
		doc:     "Returns whether the cell is on the map.",
		example: `print(map.inside(6, 4), map.inside(7, 4)) --> true false`,
		run:     func(h *host) int { return h.pushBool(h.turn.Map().Contains(h.checkPoint(1))) },
	}, {
		name: "map.get", params: "layer: Layer, x: integer, y: integer", returns: "tile: string?",
		doc:     "Returns the name of the tile in a cell, or nil if the cell is empty or off the map.",
		example: `print(map.get("floor", 0, 0), map.get("mob", 0, 0), map.get("floor", -1, 0)) --> wall nil nil`,
		run: func(h *host) int {
			layer := h.checkLayer(1)
			return h.pushTileName(layer.Tileset(), layer.At(h.checkPoint(2)))
		},
	}, {
		name: "map.set", params: "layer: Layer, x: integer, y: integer, tile: string?",
		doc: "Sets the tile of a cell. The cell keeps its name, properties and scripts. " +
			"If `tile` is nil, the tile and that data are erased. No trigger fires.",
		example: `map.set("floor", 2, 2, "water")
print(map.get("floor", 2, 2)) --> water`,
		run: func(h *host) int {
			layer, point, tileID := h.checkLayer(1), h.checkCell(2), h.checkOptionalTile(4)
			h.checkLayerWrite(layer)
			layer.SetTile(point, tileID)
			return 0
		},
	}, {
		name: "map.has", params: "x: integer, y: integer, what: Cells", returns: "has: boolean",
		doc:     "Returns whether `what` includes the cell. For a tile or a tag, every layer is tested.",
		example: `print(map.has(4, 2, "monster"), map.has(4, 2, { "key", "door" })) --> true false`,
		run: func(h *host) int {
			point := h.checkPoint(1)
			if h.Argument(3) == lua.LString("@scripted") { // its filter would read the data of every cell
				return h.pushBool(h.turn.Map().HasScriptAt(point))
			}
			return h.pushBool(h.checkFilter(3).containsCell(point))
		},
	}, {
		name: "map.passable", params: "x: integer, y: integer", returns: "passable: boolean",
		doc:     "Returns whether the cell has a floor and no solid tile. A passability override on the cell takes precedence.",
		example: `print(map.passable(2, 1), map.passable(5, 3)) --> true false`,
		run:     func(h *host) int { return h.pushBool(h.turn.Map().IsPassable(h.checkPoint(1))) },
	}, {
		name: "map.set_passable", params: "x: integer, y: integer, passable: boolean?",
		doc: "Overrides the passability of a cell. If `passable` is nil, the override is removed.",
		example: `map.set_passable(0, 0, true)
print(map.passable(0, 0)) --> true`,
		run: func(h *host) int {
			point := h.checkCell(1)
			overrides := map[lua.LValue]tilemap.ID{lua.LTrue: tilemap.Opened, lua.LFalse: tilemap.Blocked, lua.LNil: tilemap.Empty}
			tileID, isValid := overrides[h.Argument(3)]
			if !isValid {
				h.raiseArgumentError(3, "true, false or nil")
			}
			h.checkMapWrite().Overrides().SetTile(point, tileID)
			return 0
		},
	}, {
		name: "map.tile", params: "name: string", returns: "tile: Tile",
		doc:     "Returns the tileset's definition of a tile.",
		example: `print(map.tile("guard").glyph, map.tile("guard").tags[1], map.tile("wall").solid) --> g monster true`,
		run:     (*host).pushTileInfo,
	}, {
		name: "map.tiles", params: "tag: string", returns: "names: string[]",
		doc: "Returns the names of the tiles that have `tag`, in tileset order. " +
			"A flipped sheet cell is listed only if it has its own definition.",
		example: `print(unpack(map.tiles("monster"))) --> guard`,
		run:     (*host).listTileNames,
	}, {
		name: "map.knows", params: "name: string", returns: "known: boolean",
		doc: "Returns whether the tileset has a tile or a tag called `name`. Every other function raises an error for an unknown name. " +
			"Play reads no image, so every cell number of a sheet is known.",
		example: `print(map.knows("monster"), map.knows("dragon")) --> true false`,
		run: func(h *host) int {
			_, isKnown := h.turn.Map().Tileset().Lookup(h.checkString(1))
			return h.pushBool(isKnown)
		},
	}, {
		name: "map.title", returns: "name: string",
		doc:     "Returns the name of the map.",
		example: `print(map.title()) --> Yard`,
		run:     func(h *host) int { return h.pushValues(lua.LString(h.turn.Map().Info().Name)) },
	}, {
		name: "map.file", returns: "path: string",
		doc:     "Returns the path of the map within its pack.",
		example: `print(map.file()) --> yard.yaml`,
		run:     func(h *host) int { return h.pushValues(lua.LString(h.turn.Path())) },
	}, {
		name: "map.layers", returns: "names: string[]",
		doc:     "Returns the names of the layers, from bottom to top.",
		example: `print(table.concat(map.layers(), " ")) --> floor doodad mob effect trigger`,
		run: func(h *host) int {
			var names []string
			for _, layer := range h.turn.Map().Layers() {
				names = append(names, layer.Name())
			}
			return h.pushValues(h.toLua(names))
		},
	}, {
		name: "map.add_layer", params: "name: string, above?: Layer",
		doc: "Adds an empty layer directly above the layer `above`, or on top of all layers.",
		example: `map.add_layer("rugs", "floor")
print(map.layers()[2]) --> rugs`,
		run: func(h *host) int {
			tileMap := h.checkMapWrite()
			below := tileMap.Layers()[len(tileMap.Layers())-1]
			if h.hasArgument(2) {
				below = h.checkLayer(2)
			}
			_, err := tileMap.AddLayer(h.checkRetainedString(1), below)
			h.raiseIfError(err)
			return 0
		},
	}, {
		name: "map.resize", params: "width: integer, height: integer, dx?: integer, dy?: integer",
		doc: "Resizes the map, and shifts its contents by `dx`, `dy`. New cells are empty.",
		example: `map.resize(9, 5, 2, 0)
print(map.find("player")) --> 3 1`,
		run: (*host).resizeMap,
	}}}
}

func (h *host) listTileNames() int {
	tileset, nameOrTag := h.turn.Map().Tileset(), h.checkString(1)
	match, err := tileset.FindMatch(nameOrTag)
	h.raiseIfError(err)
	var names []string
	for _, tileID := range tileset.OmitImplicitTiles(match) {
		names = append(names, tileset.Tile(tileID).Name)
	}
	if tile := tileset.FindTile(nameOrTag); tile != nil && tile.IsImplicit {
		names = append(names, nameOrTag)
	}
	return h.pushValues(h.toLua(names))
}

func (h *host) pushTileInfo() int {
	tileset := h.turn.Map().Tileset()
	name, _ := h.Argument(1).(lua.LString)
	tile := tileset.FindTile(string(name)) // unlike checkTile, this uses up no ID
	if tile == nil {
		tile = tileset.Tile(h.checkTile(1))
	}
	props := map[string]any{}
	for _, field := range tile.Props {
		props[field.Name] = field.Default
	}
	scripts := map[string]any{}
	for hook, script := range tile.Scripts {
		if script.Code != "" {
			scripts[tilemap.Hook(hook).String()] = script.Code
		}
	}
	fields := map[string]any{"name": tile.Name, "glyph": tile.Glyph, "solid": tile.Solid,
		"layer": cmp.Or(tile.Layer, tilemap.Floor), "tags": tile.Tags, "props": props, "scripts": scripts}
	for key, color := range map[string]tilemap.Color{"fg": tile.FG, "bg": tile.BG} {
		if color != "" {
			fields[key] = string(color)
		}
	}
	return h.pushValues(h.toLua(fields))
}

func (h *host) resizeMap() int {
	tileMap, size := h.checkMapWrite(), h.checkPoint(1)
	offset := tilemap.Pt(h.checkOptionalInt(3, 0), h.checkOptionalInt(4, 0))
	h.raiseIfError(tilemap.CheckSize(size))
	h.checkMapMemory(tileMap, size, 0, maxMapBytes)
	// The cap keeps a script on a small map from gaining a long run time by resizing it.
	h.extendQuota(min(size.X*size.Y, maxFullQuotaCells/4))
	h.ChargeSteps(100 + len(tileMap.Layers())*(tileMap.Tileset().DefinedCount()/16+size.Y) + size.X*size.Y/2 + 8*tileMap.CountDataCells())
	h.raiseIfError(h.turn.ResizeMap(size, offset))
	return 0
}
