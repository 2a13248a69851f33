package mines

import "tilery/tilemap"

// ListSafeClicks returns cells to open, in order, that reveal every safe cell that can be deduced from
// the cells in opened. Each follows from the mine count and the numbers that are visible when its turn
// comes. A click on a zero also opens its neighbours, so those are not listed afterwards.
func (b Board) ListSafeClicks(opened *tilemap.Region) (clicks []tilemap.Point, work int) {
	g := newGrid(b)
	g.resetDeductions(opened.And(b.Cells.Mask()))
	isRevealed := make([]bool, len(g.cells)) // by clicks
	var stack []int
	g.onDeduction = func(i int, _ deduction) {
		if g.cells[i].isMine() || isRevealed[i] {
			return
		}
		clicks = append(clicks, g.cellPoint(i))
		isRevealed[i] = true
		for stack = append(stack, i); len(stack) > 0; {
			last := len(stack) - 1
			stack = g.revealAroundZero(stack[last], isRevealed, stack[:last])
		}
	}
	g.deduceUntilStuck(WorkBudget(b.Cells))
	return clicks, g.work
}

// revealAroundZero does nothing if cell i has a number. Otherwise it sets isRevealed
// for the neighbours of i, and appends to stack those for which it was not set.
func (g *grid) revealAroundZero(i int, isRevealed []bool, stack []int) []int {
	g.work += g.degree
	if g.countAdjacentMines(i) > 0 {
		return stack
	}
	for _, offset := range g.getNeighbourOffsets(i) {
		if neighbour := i + offset; g.cells[neighbour].flags&flagPresent != 0 && !isRevealed[neighbour] {
			isRevealed[neighbour] = true
			stack = append(stack, neighbour)
		}
	}
	return stack
}
