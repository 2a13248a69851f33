package mines

import (
	"slices"

	"tilery/tilemap"
)

// findIslandStarts returns the fewest cells from which, together with starts, every cell can be
// reached by steps to a neighbour. With a symmetric neighbourhood, that is one cell of each
// connected part of the board that contains none of starts. It marks all cells as known.
func (g *grid) findIslandStarts(starts *tilemap.Region, frame tilemap.Rect) *tilemap.Region {
	var frontier, next []int
	visitCell := func(i int) {
		if g.cells[i].isUnknown() {
			g.cells[i].flags |= flagKnown
			next = append(next, i)
		}
	}
	floodFrom := func(start int) {
		visitCell(start)
		for len(next) > 0 {
			frontier, next = next, frontier[:0]
			for _, i := range frontier {
				for _, offset := range g.getNeighbourOffsets(i) {
					visitCell(i + offset)
				}
			}
		}
	}
	floodFromStarts := func() {
		for p := range starts.Points() {
			floodFrom(g.cellIndex(p))
		}
		g.work += g.estimateScanWork()
	}
	floodFromStarts()
	var roots []int
	islands := tilemap.NewRegion(frame)
	for i := range g.cells {
		if g.cells[i].isUnknown() {
			roots = append(roots, i)
			islands.Add(g.cellPoint(i))
			floodFrom(i)
		}
	}
	if g.custom == nil || len(roots) < 2 {
		return islands
	}
	// If the neighbourhood is asymmetric, a root may be reachable from a later one.
	for i := range g.cells {
		g.cells[i].flags &^= flagKnown
	}
	floodFromStarts()
	for _, root := range slices.Backward(roots) {
		if !g.cells[root].isUnknown() {
			islands.Remove(g.cellPoint(root))
		}
		floodFrom(root)
	}
	return islands
}
