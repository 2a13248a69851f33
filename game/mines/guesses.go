package mines

import "tilery/tilemap"

// DeductionResult is what remains unknown after every possible deduction.
type DeductionResult struct {
	// Unknown holds the cells that cannot be deduced, and Edge those of them that
	// touch a known cell. Both are empty if the board can be cleared.
	Unknown, Edge *tilemap.Region
	// IsComplete is false if the budget ran out, so that some might yet be deduced.
	IsComplete bool
	Work       int
}

// FindGuesses solves the board from the cells in opened, and returns where a player would
// have to guess.
func (b Board) FindGuesses(opened *tilemap.Region) DeductionResult {
	g := newGrid(b)
	g.resetDeductions(opened.And(b.Cells.Mask()))
	isCertain := g.deduceUntilStuck(WorkBudget(b.Cells))
	frame := b.Cells.Frame()
	unknown := g.selectCells(frame, func(c cell) bool { return c.isUnknown() && !g.isCleared() })
	known := b.Cells.And(unknown.Mask().Not())
	edge := resolveNeighbourhood(b.Neighbourhood).GrowRegion(known, frame).And(unknown.Mask())
	return DeductionResult{unknown, edge, isCertain || g.isCleared(), g.work}
}

// WorkBudget returns the default work limit for a board with these cells.
func WorkBudget(cells *tilemap.Region) int {
	size := cells.Frame().Size()
	return int(min(20_000_000+250*int64(size.X*size.Y), 1<<30))
}
