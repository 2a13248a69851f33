package tilemap

import (
	"iter"
	"math"
)

// cost is a path length in fixed point, so that sums are the same in any order and
// on any machine. The longest path on the largest map fits.
type cost int64

const (
	costFractionBits      = 36
	straightCost     cost = 1 << costFractionBits
	diagonalCost     cost = 97184015999 // √2 × straightCost

	blockedCost   cost = -1
	unreachedCost cost = math.MaxInt64
)

// length converts c to cells, without the rounding error of diagonalCost. Only diagonal
// steps contribute to the fractional part of c, so that part determines their count.
func (c cost) length() float64 {
	const diagonalInverse = 53782993279 // the inverse of diagonalCost modulo straightCost
	diagonalCount := cost(uint64(c) * diagonalInverse % uint64(straightCost))
	straightCount := (c - diagonalCount*diagonalCost) / straightCost
	// The outer conversion prevents a fused multiply-add, whose result differs between CPUs.
	return float64(straightCount) + float64(float64(diagonalCount)*math.Sqrt2)
}

func (c cost) isReached() bool { return c != blockedCost && c != unreachedCost }

// costGrid holds the cost of each cell during a search. Pages of 64 cells are loaded from
// the mask on first access, so a small search on a large map is cheap.
//
// The searches in gruid's paths package allocate 88 bytes for every cell of the map
// before their first step, which is 1.4 GB at the largest size.
type costGrid struct {
	size          Point
	neighbourhood Neighbourhood
	open          Mask              // nil after the search; unloaded cells then count as blocked
	pages         []*[256]*[64]cost // a radix tree on the cell index
}

func newCostGrid(size Point, neighbourhood Neighbourhood, open Mask) costGrid {
	return costGrid{size, neighbourhood, open, make([]*[256]*[64]cost, size.X*size.Y>>14+1)}
}

// costAt returns the cost of p, which may be outside the map.
func (g *costGrid) costAt(p Point) cost {
	if !g.contains(p) {
		return blockedCost
	}
	index := p.Y*g.size.X + p.X
	if page := g.findPage(index); page != nil {
		return page[index&63]
	}
	if g.open == nil {
		return blockedCost
	}
	return g.loadPage(index &^ 63)[index&63]
}

func (g *costGrid) contains(p Point) bool {
	return uint(p.X) < uint(g.size.X) && uint(p.Y) < uint(g.size.Y)
}

// findPage returns the page of the cell with that index, or nil if it is not loaded.
func (g *costGrid) findPage(index int) *[64]cost {
	if branch := g.pages[index>>14]; branch != nil {
		return branch[index>>6&255]
	}
	return nil
}

// overrideCost sets the cost of p even if it is blocked, and returns its previous cost.
func (g *costGrid) overrideCost(p Point, value cost) cost {
	previous := g.costAt(p)
	index := p.Y*g.size.X + p.X
	g.findPage(index)[index&63] = value
	return previous
}

// loadPage allocates the page that starts at firstIndex, and fills it from g.open.
func (g *costGrid) loadPage(firstIndex int) *[64]cost {
	branch := getOrAllocate(&g.pages[firstIndex>>14])
	page := getOrAllocate(&branch[firstIndex>>6&255])
	x, y := firstIndex%g.size.X, firstIndex/g.size.X
	for remaining := page[:]; len(remaining) > 0 && y < g.size.Y; {
		openBits := g.open(x>>6, y) >> (x & 63)
		count := min(64-x&63, g.size.X-x, len(remaining))
		for i := range remaining[:count] {
			remaining[i] = blockedCost ^ cost(openBits<<63) // unreachedCost differs only in the sign bit
			openBits >>= 1
		}
		remaining = remaining[count:]
		x += count
		if x == g.size.X {
			x = 0
			y++
		}
	}
	return page
}

func getOrAllocate[T any](slot **T) *T {
	if *slot == nil {
		*slot = new(T)
	}
	return *slot
}

// getStepCost returns the cost of the step from p by offset, or blockedCost if
// it is a diagonal step of [EightConnected] and a cell beside it is blocked.
func (g *costGrid) getStepCost(p, offset Point) cost {
	if g.neighbourhood.base != EightConnected || offset.X == 0 || offset.Y == 0 {
		return straightCost
	}
	return g.getDiagonalCost(p, offset)
}

// getDiagonalCost is separate so that getStepCost can be inlined.
func (g *costGrid) getDiagonalCost(p, offset Point) cost {
	if g.costAt(Pt(p.X+offset.X, p.Y)) == blockedCost || g.costAt(Pt(p.X, p.Y+offset.Y)) == blockedCost {
		return blockedCost
	}
	return diagonalCost
}

// relaxNeighbours lowers the cost of each cell at one of offsets from p to that of the path through p,
// whose cost is current, if that is at most maxCost. It yields each of those cells.
func (g *costGrid) relaxNeighbours(p Point, offsets []Point, current, maxCost cost) iter.Seq2[Point, costChange] {
	return func(yield func(Point, costChange) bool) {
		for _, offset := range offsets {
			neighbour := p.Add(offset)
			if !g.contains(neighbour) {
				continue
			}
			index := neighbour.Y*g.size.X + neighbour.X
			page := g.findPage(index)
			if page == nil {
				page = g.loadPage(index &^ 63)
			}
			known := page[index&63]
			if known <= current+straightCost { // this includes blockedCost
				continue
			}
			stepCost := g.getStepCost(p, offset)
			if candidate := current + stepCost; stepCost != blockedCost && candidate < known && candidate <= maxCost {
				page[index&63] = candidate
				if !yield(neighbour, costChange{known, candidate}) {
					return
				}
			}
		}
	}
}

type costChange struct{ oldCost, newCost cost }

// findNextStep returns the neighbour of p on a shortest path to a source.
// It breaks ties in the order of the offsets.
func (g *costGrid) findNextStep(p Point) (Point, bool) {
	if g.costAt(p) == 0 {
		return p, false
	}
	next, minCost := p, unreachedCost
	for _, offset := range g.neighbourhood.offsets {
		neighbourCost := g.costAt(p.Add(offset))
		if !neighbourCost.isReached() {
			continue
		}
		if stepCost := g.getStepCost(p, offset); stepCost != blockedCost && neighbourCost+stepCost < minCost {
			next, minCost = p.Add(offset), neighbourCost+stepCost
		}
	}
	return next, minCost != unreachedCost
}

// tracePath ends the search, and returns the cells from p to the nearest source.
func (g *costGrid) tracePath(p Point) []Point {
	g.open = nil
	path := make([]Point, 0, g.costAt(p)/straightCost+1)
	for ok := true; ok; p, ok = g.findNextStep(p) {
		path = append(path, p)
	}
	return path
}
