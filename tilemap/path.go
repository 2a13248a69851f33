package tilemap

import "slices"

// FindPath returns a shortest path over the cells of open, including from and to, or nil
// if there is none. The two ends need not be in open. A diagonal step has length √2, and
// needs both cells beside it to be open. Time is proportional to visitedCount.
//
// Replays depend on which of several shortest paths is returned, and on visitedCount
// not rising, so neither may change.
func (m *Map) FindPath(from, to Point, open Mask, connectivity Connectivity) (path []Point, length float64, visitedCount int) {
	return connectivity.Neighbourhood().FindPath(m, from, to, open)
}

// FindPath is [Map.FindPath] for n. A step goes from a cell to one of its neighbours. Unless n is
// made from [EightConnected], every step has length 1, and does not depend on the cells that it passes over.
func (n Neighbourhood) FindPath(m *Map, from, to Point, open Mask) (path []Point, length float64, visitedCount int) {
	if !m.Contains(from) || !m.Contains(to) {
		return nil, 0, 0
	}
	// Each search starts at to, so that following decreasing costs from from gives the path in order.
	switch connectivity, isStandard := n.AsConnectivity(); {
	case isStandard && connectivity == FourConnected:
		return m.findOrthogonalPath(from, to, open)
	case isStandard:
		return m.findDiagonalPath(from, to, open)
	}
	field := &DistanceField{grid: newCostGrid(m.size, n, open)}
	field.grid.overrideCost(from, unreachedCost)
	field.searchBackwards(slices.Values([]Point{to}), unreachedCost, &from)
	total := field.grid.costAt(from)
	if !total.isReached() {
		return nil, 0, field.reachedCount
	}
	return field.grid.tracePath(from), total.length(), field.reachedCount
}

// getFloodThreshold returns the number of cells that findDiagonalPath visits in the time of a flood fill of the map.
func (m *Map) getFloodThreshold() int { return 64 + m.size.X*m.size.Y/8 }

// findDiagonalPath is [Map.FindPath] for [EightConnected], by A*.
func (m *Map) findDiagonalPath(from, to Point, open Mask) (path []Point, length float64, visitedCount int) {
	grid := newCostGrid(m.size, EightConnected.Neighbourhood(), open)
	grid.overrideCost(from, unreachedCost)
	grid.overrideCost(to, 0)
	estimate := estimateDiagonalCost(to, from)
	queue := newBucketQueue(estimate)
	floodThreshold := m.getFloodThreshold()
	for index, ok := m.cellIndex(to), true; ok; estimate, index, ok = queue.pop() {
		p := m.cellPoint(index)
		current := grid.costAt(p)
		if current+estimateDiagonalCost(p, from) < estimate {
			continue // a shorter path to p was found after this entry was queued
		}
		visitedCount++
		if p == from {
			return grid.tracePath(from), current.length(), visitedCount
		}
		if visitedCount == floodThreshold && !m.areConnected(from, to, open) {
			break // a flood fill detects an unreachable goal much faster
		}
		for neighbour, change := range grid.relaxNeighbours(p, directionSteps[:], current, unreachedCost) {
			queue.push(change.newCost+estimateDiagonalCost(neighbour, from), m.cellIndex(neighbour))
		}
	}
	return nil, 0, visitedCount
}

// areConnected reports whether a path joins a and b. Diagonal steps cannot cut corners,
// so they connect nothing that orthogonal steps do not.
func (m *Map) areConnected(a, b Point, open Mask) bool {
	withEnds := open.Or(RegionOf(a).Mask()).Or(RegionOf(b).Mask())
	return m.FloodFill(a, withEnds, FourConnected).Has(b)
}

// estimateDiagonalCost returns the cost of the shortest [EightConnected] path from a to b without obstacles.
func estimateDiagonalCost(a, b Point) cost {
	dx, dy := cost(max(a.X-b.X, b.X-a.X)), cost(max(a.Y-b.Y, b.Y-a.Y))
	return max(dx, dy)*straightCost + min(dx, dy)*(diagonalCost-straightCost)
}

// cellPosition is a [Point] of a map in half the memory.
type cellPosition struct{ x, y int32 }

func newCellPosition(p Point) cellPosition { return cellPosition{int32(p.X), int32(p.Y)} }

func (p cellPosition) toPoint() Point { return Pt(int(p.x), int(p.y)) }
