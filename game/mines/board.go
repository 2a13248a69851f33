// Package mines has the Minesweeper algorithms: deduction, hints, difficulty (3BV), and
// layouts that need no guessing. Boards may have any shape. It works on regions, and does
// not import game or script.
//
// Work is a count of steps of a few nanoseconds each, and is the same on every machine.
// Replays depend on that count and on the order of random draws, so neither may change.
package mines

import (
	"tilery/internal/unionfind"
	"tilery/tilemap"
)

// Board is the cells in play, and the mines among them.
type Board struct {
	Cells, Mines *tilemap.Region
	// Neighbourhood gives the cells that a number counts. Its degree may not exceed [MaxNeighbours].
	// The zero value means the eight adjacent cells.
	Neighbourhood tilemap.Neighbourhood
}

// BBBV returns the board's 3BV, the fewest clicks that clear it without flags:
// one for each opening, and one for each safe cell that no opening reveals.
func (b Board) BBBV() int {
	frame := b.Cells.Frame()
	mines := b.Mines.And(b.Cells.Mask())
	neighbourhood := resolveNeighbourhood(b.Neighbourhood)
	zeros := b.Cells.And(neighbourhood.ReverseOffsets().GrowRegion(mines, frame).Mask().Not())
	revealed := neighbourhood.GrowRegion(zeros, frame).And(b.Cells.Mask())
	unrevealedCount := b.Cells.Len() - mines.Len() - revealed.Len()
	if isClassic(neighbourhood) {
		return countComponents(zeros) + unrevealedCount
	}
	none := &tilemap.Region{}
	return newGrid(Board{zeros, none, neighbourhood}).findIslandStarts(none, frame).Len() + unrevealedCount
}

// countComponents returns the number of 8-connected components of r.
func countComponents(r *tilemap.Region) int {
	type run struct {
		y, left, right int // right is past the end
		member         int32
	}
	var sets unionfind.Sets
	var above, row []run
	count := 0
	next := 0 // the first run in above that can touch the current run
	for p, length := range r.Runs() {
		if len(row) > 0 && row[0].y != p.Y {
			above, row, next = row, above[:0], 0
		}
		current := run{p.Y, p.X, p.X + length, sets.Add()}
		row = append(row, current)
		count++
		for next < len(above) && above[next].right < current.left {
			next++
		}
		for _, other := range above[next:] {
			if other.y != p.Y-1 || other.left > current.right {
				break
			}
			if sets.Union(other.member, current.member) {
				count--
			}
		}
	}
	return count
}
