package mines

import (
	"fmt"

	"tilery/tilemap"
)

// Hint is a cell that a player can deduce.
type Hint struct {
	At     tilemap.Point
	IsMine bool
	Reason string // the explanation, as a sentence
	// Cells are the clues whose coordinates Reason gives.
	Cells []tilemap.Point
}

// FindHint returns the next deduction that leads to a safe cell, or nil if a guess is needed.
// It uses only the numbers of the cells in opened, and the mine count. It does not trust
// flags. If the safe cell depends on a mine that has no flag, the hint is that mine, so
// that each hint follows from what the player sees.
func (b Board) FindHint(opened, flags *tilemap.Region) (hint *Hint, work int) {
	g := newGrid(b)
	g.keepsCellsClosed = true
	g.resetDeductions(opened.And(b.Cells.Mask()))
	type finding struct {
		deduction
		order int
	}
	findings, target := map[int]finding{}, -1
	g.onDeduction = func(i int, reason deduction) {
		if target < 0 {
			findings[i] = (finding{reason, len(findings)})
			if !g.cells[i].isMine() {
				target = i
			}
		}
	}
	for more := true; more && target < 0 && !g.isCleared(); {
		more = g.deduceOnce()
		if !more {
			more, _ = g.deduceBySearch(WorkBudget(b.Cells))
		}
	}
	if target < 0 {
		return nil, g.work
	}
	// findPrerequisite returns an unflagged mine that was found earlier beside i's clues.
	findPrerequisite := func(i int) (int, bool) {
		current := findings[i]
		for _, clue := range []int{current.greaterClue, current.lesserClue} {
			for _, offset := range g.getNeighbourOffsets(clue) {
				earlier, ok := findings[clue+offset]
				if ok && current.rule <= ruleCluePair && earlier.order < current.order && earlier.deduction != current.deduction && !flags.Has(g.cellPoint(clue+offset)) {
					return clue + offset, true
				}
			}
		}
		return i, false
	}
	for more := true; more; {
		target, more = findPrerequisite(target)
	}
	reason := findings[target].deduction
	hint = &Hint{At: g.cellPoint(target), IsMine: g.cells[target].isMine(), Reason: g.explainDeduction(target, reason)}
	switch reason.rule {
	case ruleSingleClue:
		hint.Cells = []tilemap.Point{g.cellPoint(reason.greaterClue)}
	case ruleCluePair:
		hint.Cells = []tilemap.Point{g.cellPoint(reason.lesserClue), g.cellPoint(reason.greaterClue)}
	}
	return hint, g.work
}

func (g *grid) explainDeduction(i int, reason deduction) string {
	formatClue := func(i int) string {
		return fmt.Sprintf("the %d at %d,%d", g.countAdjacentMines(i), g.cellPoint(i).X, g.cellPoint(i).Y)
	}
	verdict, isMine := "It is safe: ", g.cells[i].isMine()
	if isMine {
		verdict = "It is a mine: "
	}
	switch {
	case reason.rule == ruleSingleClue && isMine:
		return verdict + formatClue(reason.greaterClue) + " has only just enough cells for its mines."
	case reason.rule == ruleSingleClue:
		return verdict + formatClue(reason.greaterClue) + " already has all its mines."
	case reason.rule == ruleCluePair && isMine:
		return verdict + formatClue(reason.lesserClue) + " leaves too few mines in the cells that it shares with " + formatClue(reason.greaterClue) + "."
	case reason.rule == ruleCluePair:
		return verdict + formatClue(reason.lesserClue) + " gets the rest of its mines from the cells that it shares with " + formatClue(reason.greaterClue) + "."
	case reason.rule == ruleNoMinesLeft:
		return verdict + "every mine is accounted for elsewhere."
	case reason.rule == ruleSearch:
		return verdict + "nothing else fits all the numbers near it."
	}
	return verdict + "nothing else fits both the numbers and the count of mines."
}
