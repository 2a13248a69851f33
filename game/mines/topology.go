package mines

import (
	"slices"

	"tilery/tilemap"
)

// MaxNeighbours is the highest degree of a board's neighbourhood.
const MaxNeighbours = 127

// resolveNeighbourhood replaces the zero value with the eight adjacent cells.
func resolveNeighbourhood(neighbourhood tilemap.Neighbourhood) tilemap.Neighbourhood {
	if neighbourhood.Degree() == 0 {
		return tilemap.EightConnected.Neighbourhood()
	}
	return neighbourhood
}

// isClassic reports whether neighbourhood is the eight adjacent cells, without wrapping.
func isClassic(neighbourhood tilemap.Neighbourhood) bool {
	connectivity, isStandard := neighbourhood.AsConnectivity()
	return isStandard && connectivity == tilemap.EightConnected
}

// customTopology is the neighbours of each cell of a grid whose neighbourhood is not classic.
type customTopology struct {
	forward, reverse offsetTable

	// These are buffers of applyCustomCluePairs.
	sharedCounts []uint8 // by cell; all zero between calls
	partners     []int
	ownCells     []int
	otherCells   []int
}

// newCustomTopology returns the topology of a grid that covers gridFrame, and has a board within boardFrame.
func newCustomTopology(neighbourhood tilemap.Neighbourhood, boardFrame, gridFrame tilemap.Rect) *customTopology {
	return &customTopology{
		forward:      newOffsetTable(neighbourhood.Offsets(), boardFrame, gridFrame),
		reverse:      newOffsetTable(neighbourhood.ReverseOffsets().Offsets(), boardFrame, gridFrame),
		sharedCounts: make([]uint8, gridFrame.Dx()*gridFrame.Dy()),
	}
}

// offsetTable gives each cell the index offsets of its neighbours within the board's frame. Columns
// from which the same offsets stay within the frame form a class, and so do rows. All cells
// of one column class and one row class share a list, so the table is small on any board.
type offsetTable struct {
	offsets                  []tilemap.Point
	boardFrame               tilemap.Rect // relative to cell 0
	width                    uint32
	columnClasses, rowStarts []int32 // their sum is an index of lists
	lists                    [][]int // each is nil until it is first needed
}

func newOffsetTable(offsets []tilemap.Point, boardFrame, gridFrame tilemap.Rect) offsetTable {
	// A cell's own mine never affects its number, because only safe cells show one.
	offsets = slices.DeleteFunc(slices.Clone(offsets), func(offset tilemap.Point) bool { return offset == tilemap.Point{} })
	frame := boardFrame.Sub(gridFrame.Min)
	var xBreaks, yBreaks []int
	for _, offset := range offsets {
		xBreaks = append(xBreaks, frame.Min.X-offset.X, frame.Max.X-offset.X)
		yBreaks = append(yBreaks, frame.Min.Y-offset.Y, frame.Max.Y-offset.Y)
	}
	columnClasses, columnClassCount := classifyCoordinates(gridFrame.Dx(), xBreaks)
	rowStarts, rowClassCount := classifyCoordinates(gridFrame.Dy(), yBreaks)
	for y := range rowStarts {
		rowStarts[y] *= columnClassCount
	}
	return offsetTable{
		offsets: offsets, boardFrame: frame, width: uint32(gridFrame.Dx()),
		columnClasses: columnClasses, rowStarts: rowStarts, lists: make([][]int, columnClassCount*rowClassCount),
	}
}

// classifyCoordinates returns a class for each coordinate below length. A new class starts at each of breaks.
func classifyCoordinates(length int, breaks []int) (classes []int32, classCount int32) {
	classes = make([]int32, length)
	for _, coordinate := range breaks {
		if coordinate > 0 && coordinate < length {
			classes[coordinate] = 1
		}
	}
	for i := 1; i < length; i++ {
		classes[i] += classes[i-1]
	}
	return classes, classes[length-1] + 1
}

// getOffsets returns the index offsets of the neighbours of cell i.
func (t *offsetTable) getOffsets(i int) []int {
	x, y := uint32(i)%t.width, uint32(i)/t.width
	list := &t.lists[t.rowStarts[y]+t.columnClasses[x]]
	if *list == nil {
		*list = []int{}
		for _, offset := range t.offsets {
			if offset.Add(tilemap.Pt(int(x), int(y))).In(t.boardFrame) {
				*list = append(*list, offset.Y*int(t.width)+offset.X)
			}
		}
	}
	return *list
}

// countCustomNeighbours returns the number of neighbours of cell i, and of the mines among them.
func (g *grid) countCustomNeighbours(i int) (cellCount uint8, mineCount int8) {
	for _, offset := range g.custom.forward.getOffsets(i) {
		flags := g.cells[i+offset].flags
		cellCount += uint8(flags & flagPresent)
		mineCount += flags.mineCount()
	}
	return cellCount, mineCount
}

// updateCustomClues removes cell i, which has mineCount mines, from the unknown neighbours of other cells.
func (g *grid) updateCustomClues(i int, mineCount int8) {
	for _, offset := range g.custom.reverse.getOffsets(i) {
		if other := &g.cells[i+offset]; other.flags&flagPresent != 0 {
			other.unknownMask--
			other.remainingMines -= mineCount
			g.enqueueClue(i + offset)
		}
	}
}

// applyCustomCluePairs is applyCluePairs for a customTopology. It tries the clues that share an unknown cell with i.
func (g *grid) applyCustomCluePairs(i int) {
	t := g.custom
	t.ownCells = slices.AppendSeq(t.ownCells[:0], g.unknownNeighbours(i))
	t.partners = t.partners[:0]
	g.work += g.degree * (1 + len(t.ownCells))
	for _, unknown := range t.ownCells {
		for _, offset := range t.reverse.getOffsets(unknown) {
			if j := unknown + offset; j != i && g.cells[j].isClue() {
				if t.sharedCounts[j] == 0 {
					t.partners = append(t.partners, j)
				}
				t.sharedCounts[j]++
			}
		}
	}
	partner, reason := -1, deduction{}
	for _, j := range t.partners {
		sharedCount := int(t.sharedCounts[j])
		t.sharedCounts[j] = 0
		ownCount, otherCount := len(t.ownCells)-sharedCount, int(g.cells[j].unknownMask)-sharedCount
		switch mineDifference := int(g.cells[i].remainingMines - g.cells[j].remainingMines); {
		case partner >= 0 || ownCount+otherCount == 0:
		case mineDifference == ownCount:
			partner, reason = j, deduction{ruleCluePair, i, j}
		case -mineDifference == otherCount:
			partner, reason = j, deduction{ruleCluePair, j, i}
		}
	}
	if partner < 0 {
		return
	}
	t.otherCells = slices.AppendSeq(t.otherCells[:0], g.unknownNeighbours(partner))
	g.deduceDifference(t.ownCells, t.otherCells, reason)
	g.deduceDifference(t.otherCells, t.ownCells, reason)
	g.enqueueClue(i) // it may pair with another too
}

// deduceDifference applies reason to each of cells that is not among excluded.
func (g *grid) deduceDifference(cells, excluded []int, reason deduction) {
	for _, i := range cells {
		if !slices.Contains(excluded, i) {
			g.applyDeduction(i, reason)
		}
	}
}
