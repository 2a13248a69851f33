package mines_test

import (
	"maps"
	"slices"

	"tilery/game/mines"
	"tilery/tilemap"
)

// referenceSolver plays a board as a person would, and shares no code with the package.
// It learns of a mine only by deducing it, and fails if it ever opens one.
type referenceSolver struct {
	board         mines.Board
	numbers       map[tilemap.Point]int
	flags         map[tilemap.Point]bool
	activeClues   map[tilemap.Point]bool // clues that may still allow a deduction
	hasOpenedMine bool
}

func listNeighbours(b mines.Board, p tilemap.Point) (cells []tilemap.Point) {
	neighbourhood := b.Neighbourhood
	if neighbourhood.Degree() == 0 {
		neighbourhood = tilemap.EightConnected.Neighbourhood()
	}
	for q := range neighbourhood.Neighbours(p, b.Cells.Frame()) {
		if b.Cells.Has(q) {
			cells = append(cells, q)
		}
	}
	return cells
}

func countAdjacentMines(b mines.Board, p tilemap.Point) int {
	return len(slices.DeleteFunc(listNeighbours(b, p), func(q tilemap.Point) bool { return !b.Mines.Has(q) }))
}

func canClear(b mines.Board, starts *tilemap.Region) bool {
	c := referenceSolver{board: b, numbers: map[tilemap.Point]int{}, flags: map[tilemap.Point]bool{}, activeClues: map[tilemap.Point]bool{}}
	c.markCells(slices.Collect(starts.Points()), nil)
	for more := true; more; {
		more = c.applyClues(false) || c.applyClues(true)
	}
	if len(c.flags) == b.Mines.Len() {
		c.markCells(slices.DeleteFunc(slices.Collect(b.Cells.Points()), func(p tilemap.Point) bool { return c.flags[p] }), nil)
	}
	return !c.hasOpenedMine && len(c.numbers) == b.Cells.Len()-b.Mines.Len()
}

func (c *referenceSolver) markCells(safe, mined []tilemap.Point) bool {
	for _, p := range safe {
		c.numbers[p] = countAdjacentMines(c.board, p)
		c.activeClues[p] = true
		c.hasOpenedMine = c.hasOpenedMine || c.board.Mines.Has(p)
	}
	for _, p := range mined {
		c.flags[p] = true
	}
	return len(safe)+len(mined) > 0
}

// listClosedNeighbours returns the unflagged closed cells around a number, and the mines that it lacks.
func (c *referenceSolver) listClosedNeighbours(p tilemap.Point) (cells []tilemap.Point, remaining int) {
	remaining = c.numbers[p]
	for _, q := range listNeighbours(c.board, p) {
		if _, isOpen := c.numbers[q]; c.flags[q] {
			remaining--
		} else if !isOpen {
			cells = append(cells, q)
		}
	}
	return cells, remaining
}

func subtractPoints(a, b []tilemap.Point) []tilemap.Point {
	return slices.DeleteFunc(slices.Clone(a), func(p tilemap.Point) bool { return slices.Contains(b, p) })
}

func (c *referenceSolver) applyClues(inPairs bool) (progress bool) {
	for _, p := range slices.Collect(maps.Keys(c.activeClues)) {
		switch cells, remaining := c.listClosedNeighbours(p); {
		case remaining == 0:
			progress = c.markCells(cells, nil) || progress
			delete(c.activeClues, p)
		case remaining == len(cells):
			progress = c.markCells(nil, cells) || progress
		case inPairs:
			partnerArea := tilemap.RectOf(p, p).Inset(-2)
			if c.board.Neighbourhood.Degree() > 0 {
				partnerArea = c.board.Cells.Frame()
			}
			for q := range tilemap.IteratePoints(partnerArea) {
				if !c.activeClues[q] {
					continue
				}
				others, otherRemaining := c.listClosedNeighbours(q)
				if own := subtractPoints(cells, others); remaining-otherRemaining == len(own) && c.markCells(subtractPoints(others, cells), own) {
					return true
				}
			}
		}
	}
	return progress
}
