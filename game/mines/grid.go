package mines

import (
	"iter"
	"math/bits"

	"tilery/tilemap"
)

// grid is the solver's state for a board. Cells are indexed in row order, with a border of
// two holes, so that no neighbour lookup needs a bounds check.
type grid struct {
	cells            []cell
	origin           tilemap.Point // of cell 0
	width            int
	neighbourOffsets [8]int // in row order, so that offset 7-n is the opposite of offset n
	// custom replaces neighbourOffsets, unless the neighbours are the usual eight.
	custom *customTopology
	degree int // the most neighbours that a cell has

	unknownCount, unknownMineCount int     // cells not deduced yet, and the mines among them
	singleQueue, pairQueue         []int32 // clues to evaluate, alone and in pairs
	clues                          []int32 // every clue, and some cells that no longer are one
	work                           int

	onDeduction      func(i int, reason deduction) // if set, it is called for each deduction
	keepsCellsClosed bool                          // whether the number of a deduced safe cell stays hidden
}

// cell is a clue if it is open and has unknown neighbours. Deduction reads only
// the unknownMask and remainingMines of clues, both of which a player can derive.
type cell struct {
	flags          cellFlags
	unknownMask    uint8 // a bit for each neighbour not deduced yet; with a customTopology, their number
	remainingMines int8  // the mines among those
	excessMines    int8  // during a flipSearch: adjacent mines minus the clue's number
}

type cellFlags uint8

const (
	flagPresent cellFlags = 1 << iota // not a hole
	flagMine
	flagKnown
	flagOpen
	flagInSingleQueue
	flagInPairQueue
	flagInClueList
	flagFixed // may not change between mine and safe
)

func (c cell) isClue() bool    { return c.flags&flagOpen != 0 && c.unknownMask != 0 }
func (c cell) isUnknown() bool { return c.flags&(flagPresent|flagKnown) == flagPresent }
func (c cell) isMine() bool    { return c.flags&flagMine != 0 }

// mineCount returns 1 for a mine and 0 otherwise, without a branch.
func (f cellFlags) mineCount() int8 { return int8(f & flagMine / flagMine) }

func newGrid(b Board) *grid {
	frame := b.Cells.Frame().Inset(-2)
	w := frame.Dx()
	g := &grid{
		cells: make([]cell, w*frame.Dy()), origin: frame.Min, width: w,
		neighbourOffsets: [8]int{-w - 1, -w, -w + 1, -1, 1, w - 1, w, w + 1}, degree: 8,
	}
	if neighbourhood := resolveNeighbourhood(b.Neighbourhood); !isClassic(neighbourhood) {
		g.custom = newCustomTopology(neighbourhood, b.Cells.Frame(), frame)
		g.degree = neighbourhood.Degree()
	}
	g.setFlags(b.Cells, flagPresent)
	g.setFlags(b.Mines.And(b.Cells.Mask()), flagMine)
	return g
}

func (g *grid) cellIndex(p tilemap.Point) int { return (p.Y-g.origin.Y)*g.width + p.X - g.origin.X }
func (g *grid) cellPoint(i int) tilemap.Point { return g.origin.Add(tilemap.Pt(i%g.width, i/g.width)) }

// getNeighbourOffsets returns the index offsets of the cells that the number of cell i counts.
func (g *grid) getNeighbourOffsets(i int) []int {
	if g.custom != nil {
		return g.custom.forward.getOffsets(i)
	}
	return g.neighbourOffsets[:]
}

// getClueOffsets returns the index offsets of the cells whose numbers count cell i.
func (g *grid) getClueOffsets(i int) []int {
	if g.custom != nil {
		return g.custom.reverse.getOffsets(i)
	}
	return g.neighbourOffsets[:]
}

// countUnknownNeighbours returns the number of neighbours of c that are not deduced yet.
func (g *grid) countUnknownNeighbours(c cell) int {
	if g.custom != nil {
		return int(c.unknownMask)
	}
	return bits.OnesCount8(c.unknownMask)
}

func (g *grid) setFlags(r *tilemap.Region, flags cellFlags) {
	for p := range r.Points() {
		g.cells[g.cellIndex(p)].flags |= flags
	}
}

// selectCells returns the cells within frame for which predicate is true.
func (g *grid) selectCells(frame tilemap.Rect, predicate func(cell) bool) *tilemap.Region {
	return tilemap.SelectRegion(frame, tilemap.NewMask(frame, func(p tilemap.Point) bool { return predicate(g.cells[g.cellIndex(p)]) }))
}

// resetDeductions discards all deductions, and opens the safe cells of opened.
func (g *grid) resetDeductions(opened *tilemap.Region) {
	g.unknownCount, g.unknownMineCount = 0, 0
	g.singleQueue = g.singleQueue[:0]
	g.pairQueue = g.pairQueue[:0]
	g.clues = g.clues[:0]
	g.work += g.estimateScanWork()
	for i := range g.cells {
		c := cell{flags: g.cells[i].flags & (flagPresent | flagMine | flagFixed)}
		if c.flags&flagPresent != 0 {
			if g.custom != nil {
				c.unknownMask, c.remainingMines = g.countCustomNeighbours(i)
			} else {
				for n, offset := range g.neighbourOffsets {
					other := g.cells[i+offset].flags
					c.unknownMask |= uint8(other&flagPresent) << n
					c.remainingMines += other.mineCount()
				}
			}
			g.unknownCount++
			g.unknownMineCount += int(c.flags.mineCount())
		}
		g.cells[i] = c
	}
	for p := range opened.Points() {
		if i := g.cellIndex(p); !g.cells[i].isMine() {
			g.markKnown(i)
			g.openCell(i)
		}
	}
}

// estimateScanWork returns the work of visiting the neighbours of every cell.
func (g *grid) estimateScanWork() int { return max(g.degree/4, 1) * len(g.cells) }

// markKnown marks the unknown cell i as known, and updates its neighbours.
func (g *grid) markKnown(i int) {
	g.cells[i].flags |= flagKnown
	mines := g.cells[i].flags.mineCount()
	g.unknownCount--
	g.unknownMineCount -= int(mines)
	g.work += g.degree
	if g.custom != nil {
		g.updateCustomClues(i, mines)
		return
	}
	for n, offset := range g.neighbourOffsets {
		other := &g.cells[i+offset]
		other.unknownMask &^= 0x80 >> n
		other.remainingMines -= mines
		g.enqueueClue(i + offset)
	}
}

// openCell shows the number of a known safe cell.
func (g *grid) openCell(i int) {
	c := &g.cells[i]
	c.flags |= flagOpen
	if c.flags&flagInClueList == 0 && c.unknownMask != 0 {
		c.flags |= flagInClueList
		g.clues = append(g.clues, int32(i))
	}
	g.enqueueClue(i)
}

// enqueueClue queues i, if it is a clue.
func (g *grid) enqueueClue(i int) {
	if c := &g.cells[i]; c.flags&(flagOpen|flagInSingleQueue) == flagOpen && c.unknownMask != 0 {
		c.flags |= flagInSingleQueue
		g.singleQueue = append(g.singleQueue, int32(i))
	}
}

// unknownNeighbours yields the unknown neighbours of i.
func (g *grid) unknownNeighbours(i int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if g.custom != nil {
			for _, offset := range g.custom.forward.getOffsets(i) {
				if g.cells[i+offset].isUnknown() && !yield(i+offset) {
					return
				}
			}
			return
		}
		for set := g.cells[i].unknownMask; set != 0; set &= set - 1 {
			if !yield(i + g.neighbourOffsets[bits.TrailingZeros8(set)&7]) {
				return
			}
		}
	}
}

// countAdjacentMines returns the number of cell i.
func (g *grid) countAdjacentMines(i int) (count int) {
	for _, offset := range g.getNeighbourOffsets(i) {
		count += int(g.cells[i+offset].flags.mineCount())
	}
	return count
}

// hasOpenClue reports whether the number of an open cell counts cell i.
func (g *grid) hasOpenClue(i int) bool {
	for _, offset := range g.getClueOffsets(i) {
		if g.cells[i+offset].flags&flagOpen != 0 {
			return true
		}
	}
	return false
}

// isCleared reports whether every safe cell is known.
func (g *grid) isCleared() bool { return g.unknownCount == g.unknownMineCount }
