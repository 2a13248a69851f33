package gen

import (
	"math"

	"tilery/tilemap"
)

// planBlob gives b.Terrain to the cells of region. Each of these and of their neighbours then gets
// the tile of its terrain that best shows which adjacent cells have the same terrain.
func (b TerrainBrush) planBlob(layer *tilemap.Layer, region *tilemap.Region) terrainPlan {
	getTerrain := func(position tilemap.Point) tilemap.TerrainID {
		if region.Has(position) {
			return b.Terrain
		}
		return b.Index.FindPattern(layer.At(position))[tilemap.CentreSlot]
	}
	bounds := layer.Map().Bounds()
	exterior := tilemap.SelectRegion(region.Frame().Inset(-1), region.Mask().Not())
	interior := region.And(exterior.Grow(tilemap.EightConnected, bounds).Mask().Not())
	plan := terrainPlan{
		covered:      region,
		uniform:      interior,
		uniformGroup: b.findClosestBlob(b.newUniformPattern()),
		groups:       map[tilemap.Point]*patternGroup{},
	}
	closestGroups := map[pattern]*patternGroup{}
	for position := range region.Grow(tilemap.EightConnected, bounds).And(interior.Mask().Not()).Points() {
		b.ReportWork(workPerCell)
		terrain := getTerrain(position)
		expected := pattern{tilemap.CentreSlot: terrain}
		for slot := range tilemap.CentreSlot {
			if getTerrain(position.Add(slot.Offset())) == terrain {
				expected[slot] = terrain
			}
		}
		for corner := tilemap.TerrainSlot(1); corner < tilemap.CentreSlot; corner += 2 {
			if expected[corner-1] != terrain || expected[(corner+1)%8] != terrain { // a diagonal neighbour alone is not joined
				expected[corner] = tilemap.NoTerrain
			}
		}
		group, isCached := closestGroups[expected]
		if !isCached {
			group = b.findClosestBlob(expected)
			closestGroups[expected] = group
		}
		if group != nil {
			plan.groups[position] = group
		}
	}
	return plan
}

// findClosestBlob returns the group with the centre of expected that differs from it in the fewest
// edges, and then in the fewest corners. It returns nil if no paintable tile has that centre.
func (b TerrainBrush) findClosestBlob(expected pattern) (closest *patternGroup) {
	const cornerPenalty, edgePenalty = 1, 5
	if expected[tilemap.CentreSlot] == tilemap.NoTerrain {
		return &patternGroup{}
	}
	b.ReportWork(len(b.Index.groups))
	minPenalty := math.MaxInt
	for _, group := range b.Index.groups {
		penalty := 0
		for slot := range tilemap.CentreSlot {
			switch {
			case group.pattern[slot] == expected[slot]:
			case slot.IsCorner():
				penalty += cornerPenalty
			default:
				penalty += edgePenalty
			}
		}
		if group.pattern[tilemap.CentreSlot] == expected[tilemap.CentreSlot] && penalty < minPenalty {
			closest, minPenalty = group, penalty
		}
	}
	return closest
}
