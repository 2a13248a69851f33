package script

import (
	"tilery/tilemap"
	"tilery/tilemap/gen"
)

func newBoardSection() apiSection {
	const intro = "Each of these functions processes many cells in one native call. None fires a trigger."
	return apiSection{"The whole board", intro, []apiEntry{{
		name: "map.where", params: "what: Cells", returns: "cells: Region",
		doc:     "Returns the current cells of `what` as a Region.",
		example: `print(#map.where("water"), #map.where({ "@passable", "!@mob" })) --> 2 10`,
		run:     func(h *host) int { return h.pushRegion(h.checkCells(1)) },
	}, {
		name: "map.rect", params: "x: integer, y: integer, width: integer, height: integer", returns: "cells: Region",
		doc:     "Returns the cells of a rectangle, clipped to the map.",
		example: `print(#map.rect(-1, -1, 3, 3)) --> 4`,
		run: func(h *host) int {
			point, tileMap := h.checkPoint(1), h.turn.Map()
			frame := tilemap.Rect{Min: point, Max: point.Add(h.checkPoint(3))}.Intersect(tileMap.Bounds())
			return h.pushRegion(tilemap.SelectRegion(frame, tilemap.AllCells))
		},
	}, {
		name: "map.flood", params: "x: integer, y: integer, what: Cells, ways?: Ways, border?: boolean", returns: "cells: Region",
		doc: "Returns the cells of `what` that are connected to `x`, `y`. The result is empty if that cell is not in `what`. " +
			"If `border` is true, it also includes the neighbours of those cells. `ways` defaults to 4.",
		example: `print(#map.flood(1, 3, "water"), #map.flood(1, 3, "water", 8, true)) --> 2 12`,
		run: func(h *host) int {
			start, what, ways := h.checkPoint(1), h.checkFilter(3), h.checkWays(4, tilemap.FourConnected)
			cells := ways.FloodFill(what.tileMap, start, h.meterMask(what.toMask(), ways))
			h.ChargeSteps(cells.Len()/4 + what.stepsPerWord*countMaskWords(cells.Frame()))
			if h.checkBool(5) {
				cells = h.growRegion(cells, ways)
			}
			return h.pushRegion(cells)
		},
	}, {
		name: "map.find_components", params: "what: Cells, ways?: Ways, layer?: Layer", returns: "components: Region[]",
		doc: "Returns the connected regions of `what`, in row order of their first cells. `ways` defaults to 4. " +
			"Two cells are connected if either is a neighbour of the other. With `layer`, they must also have the same tile on that layer.",
		example: `local components = map.find_components({ "water", "@mob" })
print(#components, #components[3], #map.find_components("@passable", 4, "floor")) --> 3 2 2`,
		run: (*host).findComponents,
	}, {
		name: "map.neighbour_counts", params: "what: Cells, ways?: Ways", returns: "counts: Grid",
		doc:     "Returns, for every cell, how many of its neighbours are in `what`. `ways` defaults to 8.",
		example: `print(map.neighbour_counts("water"):get(1, 2)) --> 2`,
		run: func(h *host) int {
			what, ways := h.checkFilter(1), h.checkWays(2, tilemap.EightConnected)
			what.frame = what.tileMap.Bounds()
			h.chargeScan(what)
			if connectivity, isStandard := ways.AsConnectivity(); isStandard {
				return h.pushUserData("Grid", countGrid{what.tileMap.CountNeighbours(what.toMask(), connectivity)})
			}
			h.chargeOffsets(ways, countMaskWords(what.frame))
			return h.pushUserData("Grid", offsetCountGrid{ways.CountNeighbours(what.tileMap, what.toMask())})
		},
	}, {
		name: "map.fill", params: "layer: Layer, where: Cells, tile: string?", returns: "changed: integer",
		doc:     "Applies `map.set` to every cell of `where`, and returns the number of cells that changed.",
		example: `print(map.fill("floor", map.rect(1, 2, 2, 2), "water")) --> 2`,
		run: func(h *host) int {
			layer, where, tileID := h.checkLayer(1), h.checkFilter(2), h.checkOptionalTile(3)
			if where.match != nil && h.L.GetTop() == 2 {
				h.raisef(`it needs cells and then a tile: "@all", %q to cover the map, or %[1]q, nil to erase`, h.checkString(2))
			}
			return h.pushInt(h.fillRegion(layer, h.selectCells(where), tileID))
		},
	}, {
		name: "map.replace", params: "what: string, tile: string?, where?: Cells", returns: "changed: integer",
		doc: "Replaces the tile `what`, or every tile with the tag `what`, on all layers. If `tile` is nil, it erases them. " +
			"`where` limits the area. Returns the number of tiles that changed.",
		example: `print(map.replace("water", "grass"), map.replace("monster", nil)) --> 2 1`,
		run:     (*host).replaceTiles,
	}, {
		name: "map.scatter", params: "layer: Layer, tile: string, count: integer, where?: Cells", returns: "cells: Region",
		doc: "Places `tile` on `count` random cells of `where` that are empty on `layer`, and returns those cells. " +
			"If there are fewer such cells, it uses all of them. `where` defaults to the passable cells.",
		example: `print(#map.scatter("doodad", "key", 3), #map.scatter("mob", "guard", 9, "water")) --> 3 2`,
		run: func(h *host) int {
			layer, tileID, count, where := h.checkLayer(1), h.checkTile(2), h.checkInt(3), h.checkOptionalFilter(4, "@passable")
			candidates := h.selectCells(where.intersectWith(newLayerFilter(layer, tilemap.Match{tilemap.Empty})))
			h.ChargeSteps(2 * min(max(count, 0), candidates.Len()))
			cells := candidates.Sample(count, h.random)
			h.fillRegion(layer, cells, tileID)
			return h.pushRegion(cells)
		},
	}, {
		name: "map.generate", params: "kind: string, params?: table<string, any>, where?: Cells, layer?: Layer",
		doc: "Runs the generator `caves`, `rooms`, `maze` or `terrain`. `where` defaults to the whole map, and `layer` to the floor. " +
			"[Generators](generators.md) lists the params.",
		example: `map.generate("maze", { floor = "grass" })
print(map.count("water"), map.count("wall") > 20) --> 0 true`,
		run: func(h *host) int {
			kind, params, where := h.checkString(1), h.checkPlainTable(2), h.checkOptionalFilter(3, "@all")
			layer := h.turn.Map().Layer(tilemap.Floor)
			if h.hasArgument(4) {
				layer = h.checkLayer(4)
			}
			h.checkLayerWrite(layer)
			h.ChargeSteps(1000 + 8*where.frame.Dx()*where.frame.Dy())
			h.raiseIfError(gen.Generate(kind, layer, h.selectCells(where), h.random, params))
			return 0
		},
	}, {
		name: "map.join", params: "layer: Layer, where?: Cells",
		doc: "Updates the auto tiles in and around `where` to the variants that match their neighbours, as the editor does. " +
			"`where` defaults to the whole map.",
		example: `map.fill("doodad", map.rect(3, 1, 3, 1), "fence")
map.join("doodad")
print(map.get("doodad", 3, 1), map.get("doodad", 4, 1)) --> fence rail`,
		run: func(h *host) int {
			layer, where := h.checkLayer(1), h.checkOptionalFilter(2, "@all")
			h.checkLayerWrite(layer)
			h.ChargeSteps(100 + 2*where.frame.Dx()*where.frame.Dy() + layer.Tileset().DefinedCount())
			gen.UpdateAutotiles(layer, h.selectCells(where))
			return 0
		},
	}}}
}

func (h *host) findComponents() int {
	cells, ways := h.checkCells(1), h.checkWays(2, tilemap.FourConnected)
	var sameTileLayer *tilemap.Layer
	if h.hasArgument(3) {
		sameTileLayer = h.checkLayer(3)
	}
	h.chargeOffsets(ways, 2*cells.Len())
	components := h.L.CreateTable(8, 0)
	h.pushValues(components) // before it is filled, so that the sandbox counts its memory
	count := 0
	for component := range ways.FindComponents(h.turn.Map(), cells, sameTileLayer) {
		count++
		if count > maxBatchCells {
			h.raisef("there are over %d components", maxBatchCells)
		}
		cellCount := component.Len()
		h.ChargeSteps(min(cellCount, 64) + cellCount/4 + countMaskWords(component.Frame()))
		components.RawSetInt(count, h.newRegionValue(component))
	}
	return 1
}

func (h *host) replaceTiles() int {
	tileMap := h.turn.Map()
	match, err := tileMap.Tileset().FindMatch(h.checkString(1))
	h.raiseIfError(err)
	tileID, where := h.checkOptionalTile(2), h.checkOptionalFilter(3, "@all")
	// Select the cells of every layer first, because a change to one layer can affect where.
	regions := make([]*tilemap.Region, len(tileMap.Layers()))
	for i, layer := range tileMap.Layers() {
		if layer.CountTiles(match) > 0 {
			regions[i] = h.selectCells(where.intersectWith(newLayerFilter(layer, match)))
		}
	}
	changedCount := 0
	for i, region := range regions {
		if region != nil {
			changedCount += h.fillRegion(tileMap.Layers()[i], region, tileID)
		}
	}
	return h.pushInt(changedCount)
}

// fillRegion sets the cells of region in layer to tileID, and returns how many changed.
func (h *host) fillRegion(layer *tilemap.Layer, region *tilemap.Region, tileID tilemap.ID) int {
	h.checkLayerWrite(layer)
	changedCount := layer.FillRegion(region, tileID)
	h.ChargeSteps(32 + 2*countMaskWords(region.Frame()) + changedCount/4)
	return changedCount
}
