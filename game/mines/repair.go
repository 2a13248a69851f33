package mines

import (
	"math/rand/v2"

	"tilery/tilemap"
)

// repairer solves a board, and moves mines wherever deduction stops.
//
// Moving mines among unknown cells invalidates no earlier deduction: a single clue
// leaves none of its cells unknown, and a pair only those that count for both
// alike. So one pass both repairs and proves. Mines are swapped only along
// the edge of the known area, so they do not accumulate in the last part to be solved.
type repairer struct {
	*grid
	*rand.Rand
	budget      int
	invalidated bool // a known cell has changed, so this pass proves nothing
}

// maxRepairAttempts is the number of failed passes, or consecutive relocations, after which
// the repairer accepts any board, even one whose mines are unevenly spread.
const maxRepairAttempts = 50

// repairBoard reports whether it found, within the budget, a layout that can be cleared from starts.
func (r *repairer) repairBoard(starts *tilemap.Region) (proved bool) {
	for passes := 0; r.work < r.budget; passes++ {
		r.resetDeductions(starts)
		r.invalidated = false
		swapCount, relocationCount := 0, 0
		r.deduceAll()
		for !r.isCleared() && r.work < r.budget {
			before := r.unknownCount
			swapCount++
			if swapCount > 16+2*len(r.clues) || !r.swapMine() {
				r.relocateMine(max(passes, relocationCount) > maxRepairAttempts)
				swapCount = 0
				relocationCount++
			}
			r.deduceAll()
			if r.unknownCount < before {
				swapCount, relocationCount = 0, 0
			}
		}
		if r.isCleared() && !r.invalidated {
			return true
		}
	}
	return false
}

// swapMine moves a mine from one unknown cell beside a clue to another.
func (r *repairer) swapMine() bool {
	from, ok := r.pickEdgeCell(true)
	if ok {
		to, _ := r.pickEdgeCell(false)
		r.moveMine(from, to)
	}
	return ok
}

// pickEdgeCell picks an unknown mine, or safe cell, beside a clue. When deduction has
// stopped, every clue has both.
func (r *repairer) pickEdgeCell(isMine bool) (int, bool) {
	for len(r.clues) > 0 {
		r.work += 8
		n := r.IntN(len(r.clues))
		clue := int(r.clues[n])
		c := r.cells[clue]
		if !c.isClue() {
			r.clues[n] = r.clues[len(r.clues)-1]
			r.clues[len(r.clues)-1] = int32(clue)
			r.popCell(&r.clues, flagInClueList)
			continue
		}
		choices := int(c.remainingMines)
		if !isMine {
			choices = r.countUnknownNeighbours(c) - choices
		}
		skip := r.IntN(choices)
		for i := range r.unknownNeighbours(clue) {
			if r.cells[i].isMine() == isMine {
				skip--
				if skip < 0 {
					return i, true
				}
			}
		}
	}
	return 0, false
}

// relocateMine resolves what a swap cannot, such as cells enclosed by mines or a final 50/50
// choice, by moving a mine elsewhere. The destination must be an unknown cell if the mine
// is part of an enclosure. isUnrestricted allows more moves, which narrow or dense boards need.
func (r *repairer) relocateMine(isUnrestricted bool) {
	from, ok := r.pickEdgeCell(true)
	toUnknownCell := !ok || isUnrestricted && r.IntN(4) > 0
	if !ok {
		from, ok = r.pickCell(func(c cell) bool { return c.flags&(flagMine|flagKnown) == flagMine|flagKnown && c.unknownMask != 0 })
	} else if isUnrestricted && r.IntN(4) == 0 {
		from, ok = r.pickCell(cell.isMine)
	}
	to, found := r.pickCell(func(c cell) bool {
		return c.flags&(flagPresent|flagMine|flagFixed) == flagPresent && (!toUnknownCell || c.isUnknown())
	})
	if ok && found {
		r.moveMine(from, to)
	}
}

// pickCell returns a cell for which predicate is true. After 32 random tries it scans all cells.
func (r *repairer) pickCell(predicate func(cell) bool) (int, bool) {
	i := 0
	for tries := range 32 + len(r.cells) {
		r.work++
		if tries < 32 {
			i = r.IntN(len(r.cells))
		} else {
			i = (i + 1) % len(r.cells)
		}
		if predicate(r.cells[i]) {
			return i, true
		}
	}
	return 0, false
}

func (r *repairer) moveMine(from, to int) {
	r.flipCell(from, -1)
	r.flipCell(to, 1)
}

// flipCell adds a mine at i if mines is 1, or removes it if mines is -1. A known cell stays known.
func (r *repairer) flipCell(i int, mines int8) {
	c := &r.cells[i]
	c.flags ^= flagMine
	r.work += r.degree
	if c.flags&flagKnown != 0 {
		r.invalidated = true
		c.flags &^= flagOpen
		if !c.isMine() {
			r.openCell(i)
		}
		return
	}
	r.unknownMineCount += int(mines)
	for _, offset := range r.getClueOffsets(i) {
		r.cells[i+offset].remainingMines += mines
		r.enqueueClue(i + offset)
	}
}
