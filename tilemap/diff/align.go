package diff

import (
	"cmp"
	"math"
	"slices"

	"tilery/tilemap"
)

// A file does not record how its map was resized, so that is inferred from the cells. Each axis is
// aligned as two sequences are, given the alignment of the other axis. A line is in doubt if an
// alignment that moves it elsewhere explains the new map nearly as well as the best one.

// alignment maps the cells of an old map to those of a new one.
type alignment struct {
	columns, rows axisMapping
}

func (a alignment) isIdentity() bool { return a.columns.isIdentity() && a.rows.isIdentity() }

// axisMapping maps the rows, or the columns, of an old map to those of a new one.
type axisMapping struct {
	newIndexes []int  // by old index; -1 for a removed line
	isInDoubt  []bool // by old index
	newCount   int
}

// newShiftMapping returns the mapping that adds offset to each index.
func newShiftMapping(oldCount, newCount, offset int) axisMapping {
	mapping := axisMapping{newIndexes: make([]int, oldCount), isInDoubt: make([]bool, oldCount), newCount: newCount}
	for i := range mapping.newIndexes {
		mapping.newIndexes[i] = i + offset
		if i+offset < 0 || i+offset >= newCount {
			mapping.newIndexes[i] = -1
		}
	}
	return mapping
}

func (a axisMapping) isIdentity() bool {
	return a.newCount == len(a.newIndexes) && !slices.Contains(a.newIndexes, -1)
}

func (a axisMapping) isEqual(other axisMapping) bool {
	return a.newCount == other.newCount && slices.Equal(a.newIndexes, other.newIndexes)
}

// listOldIndexes returns the inverse of newIndexes, with -1 for an added line.
func (a axisMapping) listOldIndexes() []int {
	oldIndexes := slices.Repeat([]int{-1}, a.newCount)
	for oldIndex, newIndex := range a.newIndexes {
		if newIndex >= 0 {
			oldIndexes[newIndex] = oldIndex
		}
	}
	return oldIndexes
}

func (a axisMapping) listRuns() (runs []tilemap.LineRun) {
	for oldIndex, newIndex := range a.newIndexes {
		switch {
		case newIndex < 0:
		case oldIndex > 0 && newIndex > 0 && a.newIndexes[oldIndex-1] == newIndex-1:
			runs[len(runs)-1].Count++
		default:
			runs = append(runs, tilemap.LineRun{OldStart: oldIndex, NewStart: newIndex, Count: 1})
		}
	}
	return runs
}

// doubtDifferences marks each line that other maps differently, or is in doubt about.
func (a axisMapping) doubtDifferences(other axisMapping) {
	for i, newIndex := range other.newIndexes {
		a.isInDoubt[i] = a.isInDoubt[i] || other.isInDoubt[i] || newIndex != a.newIndexes[i]
	}
}

// inferAlignment returns the most likely alignment. For maps of one size, that is the identity.
// If no alignment fits, the top left corners are aligned and every line is in doubt.
func inferAlignment(oldMap, newMap *tilemap.Map) alignment {
	oldSize, newSize := oldMap.Size(), newMap.Size()
	topLeft := alignment{newShiftMapping(oldSize.X, newSize.X, 0), newShiftMapping(oldSize.Y, newSize.Y, 0)}
	if oldSize == newSize {
		return topLeft
	}
	if best, ok := alignGrids(newKeyGrid(oldMap, newMap), newKeyGrid(newMap, oldMap)); ok {
		return best.alignment
	}
	topLeft.columns.isInDoubt = slices.Repeat([]bool{true}, oldSize.X)
	topLeft.rows.isInDoubt = slices.Repeat([]bool{true}, oldSize.Y)
	return topLeft
}

// inferAlignmentOrShift is inferAlignment, but also detects lines that have shifted in a map of unchanged size, as
// when one row is inserted and another removed. That must explain the map far better than painting does.
func inferAlignmentOrShift(oldMap, newMap *tilemap.Map) alignment {
	const minCostRatio = 8
	inferred, size := inferAlignment(oldMap, newMap), oldMap.Size()
	if size != newMap.Size() {
		return inferred
	}
	repaintedCount := 0
	for _, oldLayer := range oldMap.Layers() {
		if newLayer := newMap.Layer(oldLayer.Name()); newLayer != nil {
			for range iterateTileChanges(oldLayer, newLayer) {
				repaintedCount++
			}
		}
	}
	if repaintedCount < max(size.X+size.Y, size.X*size.Y/256) {
		return inferred
	}
	best, ok := alignGrids(newKeyGrid(oldMap, newMap), newKeyGrid(newMap, oldMap))
	if ok && minCostRatio*best.mismatchCount < repaintedCount && 2*best.cost < repaintedCount {
		return best.alignment
	}
	return inferred
}

// candidate is an alignment with the number of cells that differ in it. Its cost adds the penalties of alignRows.
type candidate struct {
	alignment
	mismatchCount, cost int
}

// alignGrids refines several initial offsets of the columns, and returns the best result, if that fits.
func alignGrids(oldGrid, newGrid keyGrid) (best candidate, ok bool) {
	aligner := gridAligner{oldGrid, newGrid, oldGrid.buildTranspose(), newGrid.buildTranspose(), findCommonOffset(oldGrid, newGrid)}
	addedWidth := newGrid.size.X - oldGrid.size.X
	initialOffsets := []int{aligner.commonOffset.X, 0, addedWidth / 2, addedWidth}
	slices.Sort(initialOffsets)
	var candidates []candidate
	for _, offset := range slices.Compact(initialOffsets) {
		refined, penalty, isRefined := aligner.refineAlignment(offset)
		if !isRefined {
			continue
		}
		if mismatchCount, fits := measureFit(oldGrid, newGrid, refined); fits {
			candidates = append(candidates, candidate{refined, mismatchCount, mismatchCount + penalty})
		}
	}
	if candidates == nil {
		return candidate{}, false
	}
	winner := slices.MinFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	for _, other := range candidates {
		if other.cost <= winner.cost+computeDoubtMargin(winner.mismatchCount) {
			winner.columns.doubtDifferences(other.columns)
			winner.rows.doubtDifferences(other.rows)
		}
	}
	return winner, true
}

// gridAligner holds the inputs of alignRows for both axes.
type gridAligner struct {
	oldGrid, newGrid             keyGrid
	oldTransposed, newTransposed keyGrid
	commonOffset                 tilemap.Point
}

// refineAlignment starts with the columns at columnOffset, and aligns the rows and the columns in turn until
// each is the best for the other. It returns the sum of the penalties of alignRows, or false if it gives up.
func (a *gridAligner) refineAlignment(columnOffset int) (refined alignment, penalty int, ok bool) {
	const maxRoundCount = 3
	previousColumns := newShiftMapping(a.oldGrid.size.X, a.newGrid.size.X, columnOffset)
	for range maxRoundCount {
		rows, rowPenalty, areRowsAligned := alignRows(a.oldGrid, a.newGrid, previousColumns, a.commonOffset.Y)
		if !areRowsAligned {
			break
		}
		columns, columnPenalty, areColumnsAligned := alignRows(a.oldTransposed, a.newTransposed, rows, a.commonOffset.X)
		if !areColumnsAligned {
			break
		}
		if columns.isEqual(previousColumns) {
			return alignment{columns, rows}, rowPenalty + columnPenalty, true
		}
		previousColumns = columns
	}
	return alignment{}, 0, false
}

// computeDoubtMargin returns the extra cost up to which another alignment is plausible, if the best
// one implies that mismatchCount cells were painted. Some of those may match another alignment by chance.
func computeDoubtMargin(mismatchCount int) int { return int(2 * math.Sqrt(float64(mismatchCount))) }

// measureFit returns the number of aligned cells that differ, and whether most of the old grid's
// features are unchanged. A feature is a cell that differs from the most common one.
func measureFit(oldGrid, newGrid keyGrid, aligned alignment) (mismatchCount int, fits bool) {
	background := oldGrid.findMostCommonKey()
	cellCount, featureCount, changedFeatureCount := 0, 0, 0
	for y, newY := range aligned.rows.newIndexes {
		if newY < 0 {
			continue
		}
		oldRow, newRow := oldGrid.getRow(y), newGrid.getRow(newY)
		for x, newX := range aligned.columns.newIndexes {
			if newX < 0 {
				continue
			}
			cellCount++
			if oldRow[x] != background {
				featureCount++
			}
			if oldRow[x] != newRow[newX] {
				mismatchCount++
				if oldRow[x] != background {
					changedFeatureCount++
				}
			}
		}
	}
	return mismatchCount, 2*mismatchCount < cellCount && 2*changedFeatureCount <= featureCount
}
