package diff

import (
	"math"
	"slices"
)

// The limits of alignRows.
const (
	maxStateCount      = 1 << 23 // pairs of a row and an offset; it gives up beyond this
	maxComparisonCount = 1 << 26 // pairs of cells; it compares a sample of the columns beyond this
)

// gapPenalty is the cost of each run of inserted or removed rows. A cell that differs costs 1.
const gapPenalty = 2

// rowAligner finds the offset of each row of a short grid in a long one. Offsets do not decrease
// from one row to the next. A row whose offset takes it outside the long grid is cropped.
type rowAligner struct {
	shortRows, longRows    [][]uint32
	minOffset, offsetCount int
	minDoubtMargin         int
}

// alignRows returns the best mapping of the rows of oldGrid to those of newGrid, given that of the columns,
// and the part of its cost that is not for cells that differ. It considers the offsets that the change
// of height allows, and those up to extraOffset. It returns false if there are too many.
func alignRows(oldGrid, newGrid keyGrid, columns axisMapping, extraOffset int) (rows axisMapping, penalty int, ok bool) {
	oldCount, newCount := oldGrid.size.Y, newGrid.size.Y
	isShrunk := newCount < oldCount || newCount == oldCount && extraOffset < 0
	if isShrunk {
		extraOffset = -extraOffset
	}
	shortCount, longCount := min(oldCount, newCount), max(oldCount, newCount)
	aligner := rowAligner{minOffset: min(0, extraOffset)}
	aligner.offsetCount = max(longCount-shortCount, extraOffset) - aligner.minOffset + 1
	if aligner.offsetCount == 1 {
		return newShiftMapping(oldCount, newCount, 0), 0, true
	}
	stateCount := shortCount * aligner.offsetCount
	if stateCount > maxStateCount {
		return axisMapping{}, 0, false
	}
	oldColumns, newColumns := sampleColumns(columns, maxComparisonCount/stateCount)
	aligner.shortRows, aligner.longRows = oldGrid.selectColumns(oldColumns), newGrid.selectColumns(newColumns)
	if isShrunk {
		aligner.shortRows, aligner.longRows = aligner.longRows, aligner.shortRows
		aligner.minDoubtMargin = 1 // erasing a row's only feature looks the same as removing that row and not another
	}
	rows, penalty = aligner.findMapping()
	if isShrunk {
		rows = rows.buildInverse()
	}
	return rows, penalty, true
}

// sampleColumns returns the old and the new indexes of at most maxCount evenly spaced columns that both grids have.
func sampleColumns(columns axisMapping, maxCount int) (oldIndexes, newIndexes []int) {
	stride := (min(len(columns.newIndexes), columns.newCount)-1)/maxCount + 1
	for oldIndex, newIndex := range columns.newIndexes {
		if newIndex >= 0 && oldIndex%stride == 0 {
			oldIndexes, newIndexes = append(oldIndexes, oldIndex), append(newIndexes, newIndex)
		}
	}
	return oldIndexes, newIndexes
}

// buildInverse returns the mapping from the new lines to the old ones.
func (a axisMapping) buildInverse() axisMapping {
	inverse := axisMapping{newIndexes: a.listOldIndexes(), isInDoubt: make([]bool, a.newCount), newCount: len(a.newIndexes)}
	for i, oldIndex := range inverse.newIndexes {
		inverse.isInDoubt[i] = oldIndex >= 0 && a.isInDoubt[oldIndex]
	}
	return inverse
}

// findLongIndex returns the row of the long grid for row y at the offset with that index, or -1.
func (a *rowAligner) findLongIndex(y, offsetIndex int) int {
	if longIndex := y + a.minOffset + offsetIndex; longIndex >= 0 && longIndex < len(a.longRows) {
		return longIndex
	}
	return -1
}

// computeCosts returns the cost of each row at each offset, by row and then by offset.
func (a *rowAligner) computeCosts() []int32 {
	costs := make([]int32, 0, len(a.shortRows)*a.offsetCount)
	for y, shortRow := range a.shortRows {
		for offsetIndex := range a.offsetCount {
			cost := int32(len(shortRow)/4 + 1) // for cropping; if that were free, the smallest overlap would be best
			if longIndex := a.findLongIndex(y, offsetIndex); longIndex >= 0 {
				cost = countMismatches(shortRow, a.longRows[longIndex])
			}
			costs = append(costs, cost)
		}
	}
	return costs
}

func countMismatches(a, b []uint32) (count int32) {
	b = b[:len(a)]
	for i, key := range a {
		difference := uint64(key ^ b[i])
		count += int32((difference + math.MaxUint32) >> 32) // 1 unless difference is 0, without a branch
	}
	return count
}

// sumCosts returns, for each state of costs, the least cost of the rows above it. The offset above
// the first row has the index startIndex. Reversing costs gives the sums for the rows below.
func (a *rowAligner) sumCosts(costs []int32, startIndex int) []int32 {
	sums := make([]int32, len(costs))
	for i := range a.offsetCount {
		if i != startIndex {
			sums[i] = gapPenalty
		}
	}
	for rowStart := 0; rowStart+a.offsetCount < len(costs); rowStart += a.offsetCount {
		leastAfterGap := int32(math.MaxInt32)
		for i := rowStart; i < rowStart+a.offsetCount; i++ {
			sum := sums[i] + costs[i]
			sums[i+a.offsetCount] = min(sum, leastAfterGap)
			leastAfterGap = min(leastAfterGap, sum+gapPenalty)
		}
	}
	return sums
}

// findMapping returns the mapping from the short grid to the long one, and the penalty of alignRows.
func (a *rowAligner) findMapping() (mapping axisMapping, penalty int) {
	rowCount, costs := len(a.shortRows), a.computeCosts()
	finalIndex := len(a.longRows) - rowCount - a.minOffset
	slices.Reverse(costs)
	sumsBelow := a.sumCosts(costs, a.offsetCount-1-finalIndex)
	slices.Reverse(costs)
	slices.Reverse(sumsBelow)
	sumsAbove := a.sumCosts(costs, -a.minOffset)
	computeTotal := func(state int) int { return int(sumsAbove[state] + costs[state] + sumsBelow[state]) }

	mapping = axisMapping{newIndexes: make([]int, rowCount), isInDoubt: make([]bool, rowCount), newCount: len(a.longRows)}
	leastTotal := math.MaxInt
	for state := range a.offsetCount {
		leastTotal = min(leastTotal, computeTotal(state))
	}
	// The least optimal offset of each row is on one optimal path, because two such paths that cross can swap their ends.
	mismatchCount, offsetIndex := 0, 0
	for y := range rowCount {
		for offsetIndex < a.offsetCount-1 && computeTotal(y*a.offsetCount+offsetIndex) > leastTotal {
			offsetIndex++
		}
		mapping.newIndexes[y] = a.findLongIndex(y, offsetIndex)
		if mapping.newIndexes[y] >= 0 {
			mismatchCount += int(costs[y*a.offsetCount+offsetIndex])
		}
	}
	maxPlausibleTotal := leastTotal + max(computeDoubtMargin(mismatchCount), a.minDoubtMargin)
	for state := range costs {
		y := state / a.offsetCount
		if computeTotal(state) <= maxPlausibleTotal && a.findLongIndex(y, state%a.offsetCount) != mapping.newIndexes[y] {
			mapping.isInDoubt[y] = true
		}
	}
	return mapping, leastTotal - mismatchCount
}
