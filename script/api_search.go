package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tilery/tilemap"
)

func newSearchSection() apiSection {
	const intro = "A tile that occurs in few cells, such as the player, is found in an index, without a scan of the map."
	return apiSection{"Finding and counting", intro, []apiEntry{{
		name: "map.find", params: "what: Cells", returns: "x: integer?, y: integer?",
		doc:     "Returns the first cell of `what` in row order, or nil.",
		example: `print(map.find("player")) --> 1 1`,
		run:     (*host).findCell,
	}, {
		name: "map.each", params: "what: Cells", returns: "cells: fun(): integer, integer",
		doc: "Returns an iterator over the cells of `what` in row order. Changes to the map during the loop do not affect it.",
		example: `for x, y in map.each("water") do print(x, y) end
--> 1 3
--> 2 3`,
		run: func(h *host) int {
			what := h.checkFilter(1)
			if what.isIndexed() {
				points := slices.Clone(h.listIndexedCells(what))
				slices.SortFunc(points, tilemap.CompareRowOrder)
				return h.pushPointIterator(slices.Compact(points))
			}
			return h.pushRegionIterator(h.selectCells(what))
		},
	}, {
		name: "map.around", params: "x: integer, y: integer, ways?: Ways", returns: "cells: fun(): integer, integer",
		doc: "Returns an iterator over the neighbours of a cell that are on the map. For 4 and 8, side neighbours come first, clockwise from the top. A list of offsets keeps its order. " +
			"`ways` defaults to 8.",
		example: `for x, y in map.around(0, 0, 4) do print(x, y) end
--> 1 0
--> 0 1`,
		run: func(h *host) int {
			point, ways := h.checkPoint(1), h.checkWays(3, tilemap.EightConnected)
			neighbours := ways.Neighbours(point, h.turn.Map().Bounds())
			return h.pushPointIterator(slices.AppendSeq(make([]tilemap.Point, 0, ways.Degree()), neighbours))
		},
	}, {
		name: "map.count", params: "what: Cells, where?: Cells", returns: "count: integer",
		doc:     "Returns the number of cells of `what`. With `where`, it counts only the cells that are in both.",
		example: `print(map.count("water"), map.count("wall", map.rect(0, 0, 2, 2))) --> 2 3`,
		run: func(h *host) int {
			what := h.checkFilter(1)
			if h.hasArgument(2) {
				return h.pushInt(h.selectCells(what.intersectWith(h.checkFilter(2))).Len())
			}
			if count, isKnown := what.countFromIndex(); isKnown {
				return h.pushInt(count)
			}
			return h.pushInt(h.selectCells(what).Len())
		},
	}, {
		name: "map.all", params: "what: Cells, where: Cells", returns: "all: boolean",
		doc:     "Returns whether every cell of `what` is also in `where`. It is true if `what` is empty.",
		example: `print(map.all("monster", "grass"), map.all("grass", "monster")) --> true false`,
		run: func(h *host) int {
			h.recordGoalTest()
			return h.pushBool(!h.hasAnyCell(h.checkFilter(1), h.checkFilter(2), false))
		},
	}, {
		name: "map.any", params: "what: Cells, where: Cells", returns: "any: boolean",
		doc:     "Returns whether any cell of `what` is also in `where`.",
		example: `print(map.any("grass", "monster"), map.any("player", "water")) --> true false`,
		run:     func(h *host) int { return h.pushBool(h.hasAnyCell(h.checkFilter(1), h.checkFilter(2), true)) },
	}, {
		name: "map.neighbours", params: "x: integer, y: integer, what: Cells, ways?: Ways", returns: "count: integer",
		doc:     "Returns how many neighbours of a cell are in `what`. `ways` defaults to 8.",
		example: `print(map.neighbours(1, 1, "wall"), map.neighbours(1, 1, "wall", 4)) --> 5 2`,
		run: func(h *host) int {
			point, what, ways := h.checkPoint(1), h.checkFilter(3), h.checkWays(4, tilemap.EightConnected)
			h.ChargeSteps(ways.Degree() * what.stepsPerWord / 2)
			return h.pushInt(what.tileMap.CountNeighboursAt(point, what.containsCell, ways))
		},
	}}}
}

func (h *host) findCell() int {
	what := h.checkFilter(1)
	if what.isIndexed() {
		if layer, point := what.tileMap.FindFirst(what.match); layer != nil {
			return h.pushPoint(point)
		}
		return h.pushValues(lua.LNil)
	}
	if point, found := h.findFirstCell(what); found {
		return h.pushPoint(point)
	}
	return h.pushValues(lua.LNil)
}

// findFirstCell returns the first cell of filter in row order, and charges only for the rows that it scans.
func (h *host) findFirstCell(filter cellFilter) (tilemap.Point, bool) {
	for point := range filter.toMask().Points(filter.frame) {
		filter.frame.Max.Y = point.Y + 1
		h.chargeScan(filter)
		return point, true
	}
	h.chargeScan(filter)
	return tilemap.Point{}, false
}

// countFromIndex returns the number of cells of filter from the map's tile counts. That is
// possible if all of its tiles are on one layer, so that no cell counts twice.
func (filter cellFilter) countFromIndex() (count int, isKnown bool) {
	if filter.match == nil {
		return 0, false
	}
	total := filter.tileMap.CountTiles(filter.match)
	return total, slices.ContainsFunc(filter.tileMap.Layers(), func(layer *tilemap.Layer) bool { return layer.CountTiles(filter.match) == total })
}

// hasAnyCell reports whether any cell of what is inside where or, if isInside is false, outside it.
func (h *host) hasAnyCell(what, where cellFilter, isInside bool) bool {
	if what.isIndexed() {
		testedCount := 0
		found := what.tileMap.HasMatchFunc(what.match, func(point tilemap.Point) bool {
			testedCount++
			return where.containsCell(point) == isInside
		})
		if len(what.tileMap.Tileset().Sheets()) > 0 { // the cells are tested in the order of their tiles' IDs
			testedCount = what.tileMap.CountTiles(what.match)
		}
		h.ChargeSteps(testedCount * where.stepsPerWord)
		return found
	}
	if !isInside {
		where = where.toComplement()
	}
	_, found := h.findFirstCell(what.intersectWith(where))
	return found
}
