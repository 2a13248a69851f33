package script

import (
	lua "github.com/yuin/gopher-lua"

	"tilery/tilemap"
)

// regionValue is the Go value of a Lua Region.
type regionValue struct{ *tilemap.Region }

func (r regionValue) MemoryBytes() int { return r.EstimateBytes() }

// toRegion returns the region in value, or nil if value is not a Region.
func toRegion(value lua.LValue) *tilemap.Region {
	userData, isUserData := value.(*lua.LUserData)
	if !isUserData {
		return nil
	}
	region, _ := userData.Value.(regionValue)
	return region.Region
}

func (h *host) pushRegion(region *tilemap.Region) int {
	return h.pushUserData("Region", regionValue{region})
}

// newRegionValue returns region as a Lua value, and charges for it.
func (h *host) newRegionValue(region *tilemap.Region) lua.LValue {
	h.chargeUserData(regionValue{region})
	return h.newUserData("Region", regionValue{region})
}

func (h *host) checkSelfRegion() *tilemap.Region {
	return h.checkSelf[regionValue]("Region").Region
}

// chargeRegionPair returns the two operands of an operator if both are regions within the map, which
// need no filter, and otherwise nil. It charges for a scan of their overlap, or of the whole first one.
func (h *host) chargeRegionPair(scansFirst bool) (first, second *tilemap.Region) {
	first, second = toRegion(h.Argument(1)), toRegion(h.Argument(2))
	if first == nil || second == nil || !first.Frame().In(h.turn.Map().Bounds()) {
		return nil, nil
	}
	frame := first.Frame()
	if !scansFirst {
		frame = frame.Intersect(second.Frame())
	}
	h.chargeScan(cellFilter{frame: frame, stepsPerWord: 2})
	return first, second
}

func newRegionsSection() apiSection {
	const intro = "A Region is an immutable set of cells. It can be passed wherever Cells is expected. It cannot be stored in `state`."
	return apiSection{"Regions", intro, []apiEntry{{
		name: "Region:__len", returns: "count: integer",
		doc:     "`#region` is the number of cells in the region.",
		example: `print(#map.where("@mob")) --> 2`,
		run: func(h *host) int {
			h.ChargeSteps(h.checkSelfRegion().EstimateBytes() / 256)
			return h.pushInt(h.checkSelfRegion().Len())
		},
	}, {
		name: "Region:__add", params: "other: Cells", returns: "cells: Region",
		doc:     "`a + b` is the union: the cells that are in either.",
		example: `print(#(map.where("water") + "player")) --> 3`,
		run: func(h *host) int {
			return h.pushRegion(h.checkCells(1).Union(h.checkCells(2)))
		},
	}, {
		name: "Region:__mul", params: "other: Cells", returns: "cells: Region",
		doc:     "`a * b` is the intersection: the cells that are in both.",
		example: `print(#(map.rect(0, 0, 2, 5) * "water")) --> 1`,
		run: func(h *host) int {
			if first, second := h.chargeRegionPair(false); first != nil {
				return h.pushRegion(first.Intersect(second))
			}
			return h.pushRegion(h.selectCells(h.checkFilter(1).intersectWith(h.checkFilter(2))))
		},
	}, {
		name: "Region:__sub", params: "other: Cells", returns: "cells: Region",
		doc:     "`a - b` is the difference: the cells of `a` that are not in `b`.",
		example: `print(#(map.rect(0, 0, 2, 5) - "wall")) --> 3`,
		run: func(h *host) int {
			if first, second := h.chargeRegionPair(true); first != nil {
				return h.pushRegion(first.Subtract(second))
			}
			return h.pushRegion(h.selectCells(h.checkFilter(1).intersectWith(h.checkFilter(2).toComplement())))
		},
	}, {
		name: "Region:has", params: "x: integer, y: integer", returns: "has: boolean",
		doc:     "Returns whether the cell is in the region.",
		example: `print(map.where("water"):has(1, 3)) --> true`,
		run:     func(h *host) int { return h.pushBool(h.checkSelfRegion().Has(h.checkPoint(2))) },
	}, {
		name: "Region:grow", params: "ways?: Ways", returns: "cells: Region",
		doc:     "Returns the region together with the neighbours of its cells. `ways` defaults to 8.",
		example: `print(#map.where("player"):grow(), #map.where("player"):grow(4)) --> 9 5`,
		run: func(h *host) int {
			return h.pushRegion(h.growRegion(h.checkSelfRegion(), h.checkWays(2, tilemap.EightConnected)))
		},
	}, {
		name: "Region:shift", params: "dx: integer, dy: integer", returns: "cells: Region",
		doc:     "Returns the region moved by `dx`, `dy`, and clipped to the map.",
		example: `print(map.find(map.where("player"):shift(2, 1))) --> 3 2`,
		run: func(h *host) int {
			return h.pushRegion(h.checkSelfRegion().Shift(h.checkPoint(2), h.turn.Map().Bounds()))
		},
	}, {
		name: "Region:pick", returns: "x: integer?, y: integer?",
		doc:     "Returns a random cell of the region, or nil if it is empty.",
		example: `print(map.has(1, 3, "water"), select(2, map.where("water"):pick())) --> true 3`,
		run: func(h *host) int {
			h.ChargeSteps(16 + h.checkSelfRegion().EstimateBytes()/32)
			for point := range h.checkSelfRegion().Sample(1, h.random).Points() {
				return h.pushPoint(point)
			}
			return h.pushValues(lua.LNil)
		},
	}}}
}
