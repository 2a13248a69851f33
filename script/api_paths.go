package script

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/sandbox"
	"tilery/tilemap"
)

// searchSteps is the cost of each cell that a path search visits.
const searchSteps = 6

// pathValue is the Go value of a Lua Path. Its cells are ordered from start to end.
type pathValue struct {
	pointList
	length float64
}

func newPathsSection() apiSection {
	const intro = "If `ways` is 8, a diagonal step has the length √2, and cannot cut a corner. " +
		"With a list of offsets, each is one step of length 1, which jumps over the cells on the way."
	return apiSection{"Lines, paths and sight", intro, []apiEntry{{
		name: "map.line", params: "x: integer, y: integer, to_x: integer, to_y: integer", returns: "line: Path",
		doc:     "Returns the straight line between two cells. It ignores obstacles.",
		example: `print(map.line(0, 0, 4, 2):at(2)) --> 2 1`,
		run: func(h *host) int {
			from, to := h.checkPoint(1), h.checkPoint(3)
			const maxLength = 1 << 20
			size := tilemap.RectOf(from, to).Size()
			if max(size.X, size.Y) > maxLength {
				h.raisef("a line can be at most %d cells long", maxLength)
			}
			delta := to.Sub(from)
			length := math.Sqrt(float64(delta.X*delta.X + delta.Y*delta.Y))
			return h.pushUserData("Path", pathValue{slices.Collect(tilemap.IterateLine(from, to)), length})
		},
	}, {
		name: "map.path", params: "x: integer, y: integer, to_x: integer, to_y: integer, ways?: Ways, through?: Cells", returns: "path: Path?",
		doc: "Returns a shortest path between two cells, or nil if there is none. " +
			"`ways` defaults to 4, and `through` to the passable cells. The two end cells need not be in `through`.",
		example: `local path = map.path(1, 1, 4, 3)
print(path and #path, map.path(1, 1, 4, 3, 4, "water")) --> 5 nil`,
		run: func(h *host) int {
			from, to, ways, through := h.checkPoint(1), h.checkPoint(3), h.checkWays(5, tilemap.FourConnected), h.checkOptionalFilter(6, "@passable")
			cells, length, workCount := ways.FindPath(through.tileMap, from, to, h.meterMask(through.toMask(), ways))
			h.ChargeSteps(100 + searchSteps*workCount)
			if cells == nil {
				return h.pushValues(lua.LNil)
			}
			return h.pushUserData("Path", pathValue{cells, length})
		},
	}, {
		name: "Path:__len", returns: "steps: integer",
		doc:     "`#path` is the number of steps in the path.",
		example: `print(#map.line(1, 1, 4, 2)) --> 3`,
		run:     func(h *host) int { return h.pushInt(len(h.checkSelf[pathValue]("Path").pointList) - 1) },
	}, {
		name: "Path:length", returns: "length: number",
		doc:     "Returns the geometric length of the path.",
		example: `print(map.path(1, 1, 2, 3, 8):length() == 1 + math.sqrt(2)) --> true`,
		run: func(h *host) int {
			return h.pushValues(sandbox.NewNumber(h.checkSelf[pathValue]("Path").length))
		},
	}, {
		name: "Path:at", params: "step: integer", returns: "x: integer?, y: integer?",
		doc:     "Returns the cell that the path reaches after `step` steps, or nil past its end. Step 0 is the start.",
		example: `print(map.path(1, 1, 5, 1):at(1)) --> 2 1`,
		run: func(h *host) int {
			cells, step := h.checkSelf[pathValue]("Path").pointList, h.checkInt(2)
			if step >= 0 && step < len(cells) {
				return h.pushPoint(cells[step])
			}
			return h.pushValues(lua.LNil)
		},
	}, {
		name: "Path:each", returns: "cells: fun(): integer, integer",
		doc: "Returns an iterator over the cells of the path, from start to end.",
		example: `for x, y in map.line(1, 1, 2, 2):each() do print(x, y) end
--> 1 1
--> 2 2`,
		run: func(h *host) int { return h.pushPointIterator(h.checkSelf[pathValue]("Path").pointList) },
	}, {
		name: "map.distances", params: "from: Cells, ways?: Ways, through?: Cells, limit?: number", returns: "distances: Grid",
		doc: "Returns the distance from each cell to the nearest cell of `from`. `ways` and `through` are as in `map.path`. " +
			"The search stops at the distance `limit`, which keeps it fast on a large map.",
		example: `print(map.distances("player"):get(4, 2), map.distances("player", 4, nil, 3):get(4, 2)) --> 4 nil`,
		run: func(h *host) int {
			from, ways, through := h.checkCells(1), h.checkWays(2, tilemap.FourConnected), h.checkOptionalFilter(3, "@passable")
			limit := 0.0
			if h.hasArgument(4) {
				limit = max(h.checkNumber(4), 0.5) // For Distances, 0 means no limit.
			}
			h.ChargeSteps(100 + 2*from.Len())
			distances := ways.ComputeDistances(through.tileMap, from.Points(), h.meterMask(through.toMask(), ways), limit)
			h.ChargeSteps(searchSteps * distances.Len())
			return h.pushUserData("Grid", distanceGrid{distances, through.tileMap.Size().X * through.tileMap.Size().Y, ways})
		},
	}, {
		name: "map.sight", params: "x: integer, y: integer, radius: integer, opaque?: Cells", returns: "cells: Region",
		doc: "Returns the cells within `radius` that are visible from a cell, including the opaque ones. " +
			"`opaque` defaults to the cells that are not passable.",
		example: `local view = map.sight(2, 2, 5)
print(view:has(3, 2), view:has(4, 2)) --> true false`,
		run: func(h *host) int {
			from, radius, opaque := h.checkPoint(1), h.checkInt(3), h.checkOptionalFilter(4, "!@passable")
			cells := opaque.tileMap.ComputeFieldOfView(from, radius, opaque.toMask())
			h.ChargeSteps(50 + cells.Frame().Dx()*cells.Frame().Dy())
			return h.pushRegion(cells)
		},
	}}}
}
