package tilemap

import "iter"

// DistanceField holds the distance from each cell to the nearest of a set of sources.
// It is a snapshot: later changes to the map do not affect it.
type DistanceField struct {
	grid         costGrid
	frame        Rect // the bounding rectangle of the reached cells
	reachedCount int
}

// ComputeDistances measures from sources over the cells of open, with the same steps as
// [Map.FindPath]. It stops at the distance limit, unless that is 0. The sources need not be in open.
func (m *Map) ComputeDistances(sources iter.Seq[Point], open Mask, connectivity Connectivity, limit float64) *DistanceField {
	return connectivity.Neighbourhood().ComputeDistances(m, sources, open, limit)
}

// ComputeDistances is [Map.ComputeDistances] for n, with the same steps as [Neighbourhood.FindPath].
// The distance of a cell is that of a path from it to a source.
func (n Neighbourhood) ComputeDistances(m *Map, sources iter.Seq[Point], open Mask, limit float64) *DistanceField {
	field := &DistanceField{grid: newCostGrid(m.size, n, open)}
	field.searchBackwards(sources, convertDistanceLimit(limit), nil)
	field.grid.open = nil
	return field
}

// searchBackwards sets the cost of each cell from which a source can be reached within maxCost.
// If goal is not nil, it stops once the cost of that cell is final.
func (d *DistanceField) searchBackwards(sources iter.Seq[Point], maxCost cost, goal *Point) {
	grid := &d.grid
	offsets := grid.neighbourhood.ReverseOffsets().offsets
	buckets := grid.seedBuckets(sources)
	hasDiagonalSteps := grid.neighbourhood.base == EightConnected // otherwise every cost is a whole number
	for level := cost(0); len(buckets[0])+len(buckets[1]) > 0; level++ {
		for _, position := range buckets[0] {
			p, current := position.toPoint(), level<<costFractionBits
			if hasDiagonalSteps {
				current = grid.costAt(p)
			}
			if current>>costFractionBits != level {
				continue // a shorter path from p was found after this entry was queued
			}
			d.reachedCount++
			if !p.In(d.frame) {
				d.frame = d.frame.Union(RectOf(p, p))
			}
			if goal != nil && p == *goal {
				return
			}
			for neighbour, change := range grid.relaxNeighbours(p, offsets, current, maxCost) {
				if newLevel := change.newCost >> costFractionBits; newLevel != change.oldCost>>costFractionBits {
					buckets[newLevel-level] = append(buckets[newLevel-level], newCellPosition(neighbour))
				}
			}
		}
		buckets = [3][]cellPosition{buckets[1], buckets[2], buckets[0][:0]}
	}
}

// convertDistanceLimit returns the highest cost that is within limit. A limit of 0 allows any.
func convertDistanceLimit(limit float64) cost {
	if limit != 0 && limit < 2*MaxCells {
		return cost(max(limit, 0) * float64(straightCost))
	}
	return unreachedCost
}

// seedBuckets gives sources the cost 0, and returns the queue of a search from them.
// buckets[i] holds the cells whose distance has the integer part level+i. No step is
// shorter than 1, so the cells of one bucket cannot improve each other and need no order.
func (g *costGrid) seedBuckets(sources iter.Seq[Point]) [3][]cellPosition {
	storage := new([3][24]cellPosition) // one allocation is enough for a small board
	seeds := storage[0][:0]
	for p := range sources {
		if g.contains(p) && g.overrideCost(p, 0) != 0 {
			seeds = append(seeds, newCellPosition(p))
		}
	}
	return [3][]cellPosition{seeds, storage[1][:0], storage[2][:0]}
}

// At returns the distance of p, or false if p was not reached.
func (d *DistanceField) At(p Point) (float64, bool) {
	if c := d.grid.costAt(p); c.isReached() {
		return c.length(), true
	}
	return 0, false
}

// Len returns the number of reached cells, to which the cost of the search was proportional.
func (d *DistanceField) Len() int { return d.reachedCount }

// Reached returns the cells that have a distance.
func (d *DistanceField) Reached() *Region {
	isReached := func(p Point) bool { return d.grid.costAt(p).isReached() }
	return SelectRegion(d.frame, NewMask(d.frame, isReached))
}

// NextStep returns the next cell on a shortest path from p to a source. The cell p need not
// be open, so a mob may stand on it. The result is false if p is a source or has no reached neighbour.
func (d *DistanceField) NextStep(p Point) (Point, bool) {
	if !d.grid.contains(p) {
		return p, false
	}
	return d.grid.findNextStep(p)
}
