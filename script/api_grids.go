package script

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"tilery/script/sandbox"
	"tilery/tilemap"
)

// gridValue is the Go value of a Lua Grid.
type gridValue interface {
	// getValue returns the number at point, if it has one.
	getValue(point tilemap.Point) (float64, bool)
	// selectRange returns the cells whose number is from low to high, and charges h for that.
	selectRange(h *host, low, high float64) *tilemap.Region
}

// countGrid is the result of map.neighbour_counts.
type countGrid struct{ *tilemap.NeighbourCounts }

func (c countGrid) MemoryBytes() int { return 32 * countMaskWords(c.Bounds()) }

func (c countGrid) getValue(point tilemap.Point) (float64, bool) {
	return float64(c.At(point)), point.In(c.Bounds())
}

func (c countGrid) selectRange(_ *host, low, high float64) *tilemap.Region {
	var counts []int
	for count := math.Ceil(max(low, 0)); count <= min(high, 8); count++ {
		counts = append(counts, int(count))
	}
	return tilemap.SelectRegion(c.Bounds(), c.MatchMask(counts...))
}

// offsetCountGrid is the result of map.neighbour_counts for ways other than 4 and 8.
type offsetCountGrid struct{ *tilemap.OffsetCounts }

func (c offsetCountGrid) MemoryBytes() int { return c.EstimateBytes() }

func (c offsetCountGrid) getValue(point tilemap.Point) (float64, bool) {
	return float64(c.At(point)), point.In(c.Bounds())
}

func (c offsetCountGrid) selectRange(h *host, low, high float64) *tilemap.Region {
	h.ChargeSteps(countMaskWords(c.Bounds()))
	clampCount := func(count float64) int { return int(min(max(count, -1), tilemap.MaxOffsets+1)) }
	return tilemap.SelectRegion(c.Bounds(), c.RangeMask(clampCount(math.Ceil(low)), clampCount(math.Floor(high))))
}

// distanceGrid is the result of map.distances.
type distanceGrid struct {
	*tilemap.DistanceField
	mapCellCount int
	ways         tilemap.Neighbourhood
}

// MemoryBytes assumes pages of 8 bytes for each cell that are at least half full.
func (d distanceGrid) MemoryBytes() int {
	return 4096 + 8*min(2*d.Len(), d.mapCellCount) + 16*countExtraOffsets(d.ways)
}

func (d distanceGrid) getValue(point tilemap.Point) (float64, bool) { return d.At(point) }

func (d distanceGrid) selectRange(h *host, low, high float64) *tilemap.Region {
	h.ChargeSteps(d.Len())
	reached := d.Reached()
	cells := tilemap.NewRegion(reached.Frame())
	for point := range reached.Points() {
		if distance, _ := d.At(point); low <= distance && distance <= high {
			cells.Add(point)
		}
	}
	return cells
}

func newGridsSection() apiSection {
	const intro = "A Grid is an immutable number for each cell. It cannot be stored in `state`."
	return apiSection{"Grids", intro, []apiEntry{{
		name: "Grid:get", params: "x: integer, y: integer", returns: "value: number?",
		doc:     "Returns the value of a cell, or nil if the cell is off the map or was not reached.",
		example: `print(map.distances("player"):get(3, 1), map.distances("player"):get(0, 0)) --> 2 nil`,
		run: func(h *host) int {
			if value, found := h.checkSelf[gridValue]("Grid").getValue(h.checkPoint(2)); found {
				return h.pushValues(sandbox.NewNumber(value))
			}
			return h.pushValues(lua.LNil)
		},
	}, {
		name: "Grid:where", params: "low: number, high?: number", returns: "cells: Region",
		doc:     "Returns the cells whose value equals `low` or, with `high`, is from `low` to `high` inclusive.",
		example: `print(#map.neighbour_counts("water"):where(2), #map.distances("player"):where(0, 1)) --> 4 3`,
		run: func(h *host) int {
			grid, low := h.checkSelf[gridValue]("Grid"), h.checkNumber(2)
			if h.hasArgument(3) {
				return h.pushRegion(grid.selectRange(h, low, h.checkNumber(3)))
			}
			return h.pushRegion(grid.selectRange(h, low, low))
		},
	}, {
		name: "Grid:downhill", params: "x: integer, y: integer", returns: "x: integer?, y: integer?",
		doc:     "For a result of `map.distances`: returns the next cell on a shortest path from `x`, `y` to the nearest source cell, or nil.",
		example: `print(map.distances("player"):downhill(4, 2)) --> 4 1`,
		run: func(h *host) int {
			h.ChargeSteps(8)
			grid := h.checkSelf[distanceGrid]("Grid of distances")
			h.chargeOffsets(grid.ways, 2)
			if point, found := grid.NextStep(h.checkPoint(2)); found {
				return h.pushPoint(point)
			}
			return h.pushValues(lua.LNil)
		},
	}}}
}
