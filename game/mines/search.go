package mines

// maxSearchWork is the work limit of the search for one cell.
const maxSearchWork = 1 << 20

// flipSearch decides the cells that the simple rules cannot. It searches for a second
// placement of the mines that fits every clue, starting from the true one. Whether another
// exists does not depend on which is true, so a player could deduce any cell that it decides.
type flipSearch struct {
	*grid
	edge                       []int // the unknown cells beside a clue
	innerCount, innerMineCount int   // the other unknown cells
	flipped                    []int
	addedMineCount             int // mines that the flips have added
	workLimit                  int
	usedMineCount              bool // whether the result depends on the total number of mines
}

// deduceBySearch applies every deduction that one pass of searches finds. It reports
// whether it found any, and whether every search finished within budget.
func (g *grid) deduceBySearch(budget int) (found, isCertain bool) {
	p := flipSearch{grid: g, innerCount: g.unknownCount, innerMineCount: g.unknownMineCount}
	var inner []int
	g.work += len(g.cells)
	for i, c := range g.cells {
		if c.isUnknown() && g.hasOpenClue(i) {
			p.edge = append(p.edge, i)
			p.innerCount--
			p.innerMineCount -= int(c.flags.mineCount())
		} else if c.isUnknown() {
			inner = append(inner, i)
		}
	}
	deduced, ambiguous := map[int]deductionRule{}, map[int]bool{}
	isCertain = true
	isForced := func(i int) bool {
		p.workLimit = min(g.work+maxSearchWork, budget)
		p.usedMineCount = false
		if ambiguous[i] || p.tryFlip(i, ambiguous) {
			return false
		}
		isCertain = isCertain && g.work < p.workLimit
		return g.work < p.workLimit
	}
	for _, i := range p.edge {
		if isForced(i) {
			deduced[i] = ruleSearch
			if p.usedMineCount {
				deduced[i] = ruleSearchWithMineCount
			}
		}
	}
	// The inner cells are interchangeable, so one search decides all of them.
	if p.innerCount > 0 && (p.innerMineCount == 0 || p.innerMineCount == p.innerCount) {
		p.innerCount--
		p.innerMineCount = max(p.innerMineCount-1, 0)
		if isForced(inner[0]) {
			for _, i := range inner {
				deduced[i] = ruleSearchWithMineCount
			}
		}
	}
	for _, i := range append(p.edge, inner...) {
		if rule, ok := deduced[i]; ok {
			g.applyDeduction(i, deduction{rule: rule})
		}
	}
	return len(deduced) > 0, isCertain
}

// tryFlip reports whether the mines can be placed with cell i flipped between mine and
// safe. If so, it adds every flipped cell to ambiguous.
func (p *flipSearch) tryFlip(i int, ambiguous map[int]bool) bool {
	change := 1 - 2*p.cells[i].flags.mineCount()
	p.cells[i].flags |= flagFixed
	p.flipped = append(p.flipped, i)
	p.addMines(i, change)
	ok := p.searchFlips(ambiguous)
	p.addMines(i, -change)
	p.flipped = p.flipped[:len(p.flipped)-1]
	p.cells[i].flags &^= flagFixed
	if ok {
		ambiguous[i] = true
	}
	return ok
}

func (p *flipSearch) addMines(i int, mines int8) {
	p.addedMineCount += int(mines)
	for _, offset := range p.getClueOffsets(i) {
		p.cells[i+offset].excessMines += mines
	}
}

// searchFlips tries each flip that helps the most constrained violated clue or, if no
// clue is violated, the mine count. It reports whether one leads to a valid placement.
func (p *flipSearch) searchFlips(ambiguous map[int]bool) bool {
	p.work += 2 * p.degree * len(p.flipped)
	if p.work >= p.workLimit {
		return false
	}
	choices, isViolated := p.mostConstrainedClue()
	if !isViolated {
		innerMines := p.innerMineCount - p.addedMineCount
		if innerMines >= 0 && innerMines <= p.innerCount {
			return true
		}
		p.usedMineCount = true
		p.work += len(p.edge)
		for _, i := range p.edge {
			if p.canFlip(i, innerMines < 0) {
				choices = append(choices, i)
			}
		}
	}
	// A choice that has failed stays as it is while the later ones are tried.
	ok := false
	for _, i := range choices {
		ok = ok || p.tryFlip(i, ambiguous)
		p.cells[i].flags |= flagFixed
	}
	for _, i := range choices {
		p.cells[i].flags &^= flagFixed
	}
	return ok
}

// canFlip reports whether i may be flipped, to lose a mine if there are too many
// and else to gain one.
func (p *flipSearch) canFlip(i int, tooMany bool) bool {
	return p.cells[i].flags&flagFixed == 0 && p.cells[i].isMine() == tooMany
}

// mostConstrainedClue returns the helpful flips of the violated clue that has the fewest.
func (p *flipSearch) mostConstrainedClue() (choices []int, isViolated bool) {
	for _, flipped := range p.flipped {
		for _, offset := range p.getClueOffsets(flipped) {
			clue := p.cells[flipped+offset]
			if clue.flags&flagOpen == 0 || clue.excessMines == 0 {
				continue
			}
			flips := make([]int, 0, 8)
			for i := range p.unknownNeighbours(flipped + offset) {
				if p.canFlip(i, clue.excessMines > 0) {
					flips = append(flips, i)
				}
			}
			if !isViolated || len(flips) < len(choices) {
				choices, isViolated = append(choices[:0], flips...), true
			}
		}
	}
	return choices, isViolated
}
