package gen

import "tilery/tilemap"

// stencil is the corners and edges that a brush paints. Adjacent cells share these, so each is
// stored once: as the top left corner, the top edge or the left edge of a cell, which may be outside the map.
type stencil struct {
	corners, topEdges, leftEdges *tilemap.Region
}

// newStencil returns the stencil of b for the cells of region in layer.
func (b TerrainBrush) newStencil(layer *tilemap.Layer, region *tilemap.Region) stencil {
	hasCorners, hasEdges := b.findPaintedSlots()
	isThin := b.Terrain != tilemap.NoTerrain && b.Mode.ResolveDefault(b.Index.set.Type) == ThinTerrainMode
	right, down := tilemap.Pt(1, 0), tilemap.Pt(0, 1)
	var result stencil
	switch {
	case !isThin:
		result.topEdges = region.Union(shiftRegion(region, down))
		result.leftEdges = region.Union(shiftRegion(region, right))
		result.corners = result.topEdges.Union(shiftRegion(result.topEdges, right))
	case hasEdges:
		region = b.connectCells(layer, region)
		result.topEdges = region.And(shiftRegion(region, down).Mask())
		result.leftEdges = region.And(shiftRegion(region, right).Mask())
		result.corners = result.topEdges.And(shiftRegion(result.topEdges, right).Mask())
	default:
		result.corners = region
	}
	if !hasCorners {
		result.corners = tilemap.RegionOf()
	}
	if !hasEdges {
		result.topEdges, result.leftEdges = tilemap.RegionOf(), tilemap.RegionOf()
	}
	return result
}

// findPaintedSlots reports whether b paints corners and edges. As in Tiled, a terrain of a
// mixed set is painted only on the kinds of slot on which some tile has it.
func (b TerrainBrush) findPaintedSlots() (hasCorners, hasEdges bool) {
	if b.Terrain == tilemap.NoTerrain {
		return b.Index.set.Type != tilemap.EdgeTerrain, b.Index.set.Type != tilemap.CornerTerrain
	}
	for _, group := range b.Index.groups {
		for slot := range tilemap.CentreSlot {
			if group.pattern[slot] == b.Terrain {
				hasCorners = hasCorners || slot.IsCorner()
				hasEdges = hasEdges || slot.IsEdge()
			}
		}
	}
	return hasCorners, hasEdges
}

// connectCells returns region with the cells that a path through it needs: one at each diagonal
// step or, if region is a single cell, the neighbours that already have b.Terrain.
func (b TerrainBrush) connectCells(layer *tilemap.Layer, region *tilemap.Region) *tilemap.Region {
	if frame := region.Frame(); frame.Size() == tilemap.Pt(1, 1) {
		cells := []tilemap.Point{frame.Min}
		for neighbour := range tilemap.FourConnected.Neighbours(frame.Min, layer.Map().Bounds()) {
			if b.Index.FindPattern(layer.At(neighbour)).CountSlots(b.Terrain) > 0 {
				cells = append(cells, neighbour)
			}
		}
		return tilemap.RegionOf(cells...)
	}
	connected := region
	for _, dx := range []int{-1, 1} {
		// A step has covered cells above and beside an uncovered one, and none diagonally between them.
		steps := shiftRegion(region, tilemap.Pt(0, 1)).And(shiftRegion(region, tilemap.Pt(dx, 0)).Mask())
		connected = connected.Union(steps.And(shiftRegion(region, tilemap.Pt(dx, 1)).Mask().Not()))
	}
	return connected
}

func shiftRegion(region *tilemap.Region, offset tilemap.Point) *tilemap.Region {
	return region.Shift(offset, region.Frame().Add(offset))
}

// locateSlot returns the region that stores slot, and the offset from a cell to its slot's entry there.
func (s stencil) locateSlot(slot tilemap.TerrainSlot) (*tilemap.Region, tilemap.Point) {
	direction := slot.Offset()
	offset := tilemap.Pt(max(direction.X, 0), max(direction.Y, 0))
	switch {
	case slot.IsCorner():
		return s.corners, offset
	case direction.X == 0:
		return s.topEdges, offset
	}
	return s.leftEdges, offset
}

func (s stencil) hasSlot(position tilemap.Point, slot tilemap.TerrainSlot) bool {
	region, offset := s.locateSlot(slot)
	return region.Has(position.Add(offset))
}

// findCells returns the cells of bounds for which s has some of slots, and those for which it has all.
func (s stencil) findCells(slots []tilemap.TerrainSlot, bounds tilemap.Rect) (touched, complete *tilemap.Region) {
	for _, slot := range slots {
		region, offset := s.locateSlot(slot)
		cells := region.Shift(offset.Mul(-1), bounds)
		if touched == nil {
			touched, complete = cells, cells
			continue
		}
		touched, complete = touched.Union(cells), complete.And(cells.Mask())
	}
	return touched, complete
}
