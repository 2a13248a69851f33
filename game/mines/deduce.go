package mines

import "math/bits"

// deduction is the reason why a cell is known.
type deduction struct {
	rule                    deductionRule
	greaterClue, lesserClue int // cell indexes; of a pair, greaterClue has more remaining mines
}

type deductionRule uint8

const (
	ruleSingleClue          deductionRule = iota // a clue has all its mines, or just enough cells for them
	ruleCluePair                                 // two clues that share cells
	ruleNoMinesLeft                              // no mine is left
	ruleSearch                                   // nothing else fits the numbers
	ruleSearchWithMineCount                      // nothing else fits the numbers and the count of mines
)

// deduceOnce applies the simplest available rule without searching, and reports whether
// more may apply. More knowledge never disables one of these rules, so the order in
// which a player opens cells does not matter.
func (g *grid) deduceOnce() bool {
	switch {
	case len(g.singleQueue) > 0:
		g.applySingleClue(g.popCell(&g.singleQueue, flagInSingleQueue))
	case g.unknownMineCount == 0 && g.unknownCount > 0:
		g.work += len(g.cells)
		for i, c := range g.cells {
			if c.isUnknown() {
				g.applyDeduction(i, deduction{rule: ruleNoMinesLeft})
			}
		}
	case len(g.pairQueue) > 0:
		g.applyCluePairs(g.popCell(&g.pairQueue, flagInPairQueue))
	default:
		return false
	}
	return true
}

func (g *grid) deduceAll() {
	for more := true; more; {
		more = g.deduceOnce()
	}
}

// deduceUntilStuck applies the rules and the search until the board is cleared or neither finds
// anything. It reports whether the last search finished within budget.
func (g *grid) deduceUntilStuck(budget int) (isCertain bool) {
	found, isCertain := true, true
	g.deduceAll()
	for found && !g.isCleared() {
		found, isCertain = g.deduceBySearch(budget)
		g.deduceAll()
	}
	return isCertain
}

// popCell removes the last cell of queue, and clears its membership flag.
func (g *grid) popCell(queue *[]int32, membership cellFlags) int {
	last := len(*queue) - 1
	i := int((*queue)[last])
	*queue = (*queue)[:last]
	g.cells[i].flags &^= membership
	g.work++
	return i
}

func (g *grid) applyDeduction(i int, reason deduction) {
	if g.onDeduction != nil {
		g.onDeduction(i, reason)
	}
	g.markKnown(i)
	if !g.keepsCellsClosed && !g.cells[i].isMine() {
		g.openCell(i)
	}
}

func (g *grid) applySingleClue(i int) {
	switch c := &g.cells[i]; {
	case !c.isClue():
	case c.remainingMines == 0 || int(c.remainingMines) == g.countUnknownNeighbours(*c):
		for n := range g.unknownNeighbours(i) {
			g.applyDeduction(n, deduction{ruleSingleClue, i, i})
		}
	case c.flags&flagInPairQueue == 0:
		c.flags |= flagInPairQueue
		g.pairQueue = append(g.pairQueue, int32(i))
	}
}

// unknownWindow returns the cell's unknown neighbours as an 8 by 8 bitmap, with the cell
// itself at column 3+dx of row 3+dy.
func (c cell) unknownWindow(dx, dy int) uint64 {
	u := uint64(c.unknownMask)
	return (u&0x07 | u&0x08<<5 | u&0x10<<6 | u&0xe0<<11) << ((dy+2)*8 + dx + 2)
}

// applyCluePairs looks for a clue near i such that the difference between their remaining mines equals
// the number of cells that only one of them touches. Those cells are then mines, and the cells
// that only the other touches are safe.
func (g *grid) applyCluePairs(i int) {
	current := g.cells[i]
	if !current.isClue() {
		return
	}
	if g.custom != nil {
		g.applyCustomCluePairs(i)
		return
	}
	g.work += 25
	ownWindow := current.unknownWindow(0, 0)
	for dy := -2; dy <= 2; dy++ {
		for dx := -2; dx <= 2; dx++ {
			j := i + dy*g.width + dx
			other := g.cells[j]
			if !other.isClue() {
				continue
			}
			otherWindow, reason := other.unknownWindow(dx, dy), deduction{ruleCluePair, i, j}
			switch mineDifference := int(current.remainingMines - other.remainingMines); {
			case ownWindow == otherWindow:
				continue
			case mineDifference == bits.OnesCount64(ownWindow&^otherWindow):
			case -mineDifference == bits.OnesCount64(otherWindow&^ownWindow):
				reason = deduction{ruleCluePair, j, i}
			default:
				continue
			}
			for own := ownWindow ^ otherWindow; own != 0; own &= own - 1 {
				bit := bits.TrailingZeros64(own)
				g.applyDeduction(i+(bit/8-3)*g.width+bit%8-3, reason)
			}
			g.enqueueClue(i) // it may pair with another too
			return
		}
	}
}
