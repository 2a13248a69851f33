package tilemap

import (
	"encoding/binary"
	"slices"
)

// pathCell is the state of a cell in an orthogonalSearch.
type pathCell = byte

// The order of these states matters: a cell can be queued if its state is at least some threshold.
const (
	cellUnloaded pathCell = iota
	cellBlocked
	cellEvenLevel // its cost is final; XOR with 1 gives the other parity
	cellOddLevel
	cellPending // queued for the next level, unless the current one finds a shorter path to it
	cellUnreached
)

// orthogonalSearch is A* for [FourConnected]. A step towards the goal leaves the estimate of the total
// cost unchanged, and any other step adds 2. The search therefore proceeds in levels of equal estimate,
// with one stack for the current level and one for the next, and a cell needs only the parity of its level
// in place of a cost. The newest cell of a level goes first, so that open areas are crossed in a line.
//
// Its buffers are reused between calls.
type orthogonalSearch struct {
	size   Point
	stride int
	open   Mask
	goal   Point
	// cells has a border, and is loaded from open on first access. Between searches, all are cellUnloaded.
	cells         []pathCell
	loaded        []wordPosition
	current, next []cellPosition
}

// findOrthogonalPath is [Map.FindPath] for [FourConnected].
func (m *Map) findOrthogonalPath(from, to Point, open Mask) (path []Point, length float64, visitedCount int) {
	s := &m.orthogonalSearch
	s.beginSearch(m.size, open, from)
	defer s.endSearch() // deferred, because a mask that calls a script can panic
	s.overrideCell(from, cellUnreached)
	s.overrideCell(to, cellEvenLevel)
	s.current = append(s.current[:0], newCellPosition(to))
	for level := 0; len(s.current) > 0; level++ {
		levelState := cellEvenLevel + pathCell(level&1)
		expandedCount, isFound := s.expandLevel(levelState)
		visitedCount += expandedCount
		if isFound {
			stepCount := measureManhattanDistance(from, to) + 2*level
			return s.tracePath(stepCount), float64(stepCount), visitedCount
		}
		s.beginNextLevel(levelState ^ 1)
	}
	// Searching a whole map takes about as long as findDiagonalPath needs to give up, so it counts the same.
	return nil, 0, min(visitedCount, m.getFloodThreshold())
}

func measureManhattanDistance(a, b Point) int { return max(a.X-b.X, b.X-a.X) + max(a.Y-b.Y, b.Y-a.Y) }

func (s *orthogonalSearch) beginSearch(size Point, open Mask, goal Point) {
	s.size = size
	s.stride = size.X + 1
	s.open = open
	s.goal = goal
	if cellCount := s.stride * (size.Y + 2); cellCount > len(s.cells) {
		s.cells = make([]pathCell, cellCount)
	}
}

// endSearch clears only the cells that the search loaded.
func (s *orthogonalSearch) endSearch() {
	for _, position := range s.loaded {
		clear(s.getWordCells(int(position.word), int(position.y)))
	}
	s.loaded = s.loaded[:0]
	s.next = s.next[:0]
	s.open = nil
}

func (s *orthogonalSearch) getIndex(x, y int) int { return (y+1)*s.stride + x }

// getWordCells returns the cells that one word of a [Mask] covers.
func (s *orthogonalSearch) getWordCells(word, y int) []pathCell {
	return s.cells[s.getIndex(word<<6, y):][:min(s.size.X-word<<6, 64)]
}

// loadCell returns the state of the cell at x, y, which may be on the border.
func (s *orthogonalSearch) loadCell(x, y int) pathCell {
	if uint(x) >= uint(s.size.X) || uint(y) >= uint(s.size.Y) {
		return cellBlocked
	}
	if s.cells[s.getIndex(x, y)] == cellUnloaded {
		s.loadWord(x>>6, y)
	}
	return s.cells[s.getIndex(x, y)]
}

func (s *orthogonalSearch) loadWord(word, y int) {
	var states [64]pathCell
	openBits := s.open(word, y)
	for i := 0; i < len(states); i += 8 {
		// This copies 8 bits to each of 8 bytes, keeps bit k of byte k, and moves it to the byte's lowest bit.
		isOpen := (openBits>>i&0xff*byteOnes&0x8040_2010_0804_0201 + 0x7f*byteOnes) >> 7 & byteOnes
		binary.LittleEndian.PutUint64(states[i:], uint64(cellBlocked)*byteOnes+isOpen*uint64(cellUnreached-cellBlocked))
	}
	copy(s.getWordCells(word, y), states[:])
	s.loaded = append(s.loaded, wordPosition{int32(word), int32(y)})
}

func (s *orthogonalSearch) overrideCell(p Point, state pathCell) {
	s.loadCell(p.X, p.Y)
	s.cells[s.getIndex(p.X, p.Y)] = state
}

// expandLevel expands the cells of the current level, whose state is levelState, until it reaches the goal.
func (s *orthogonalSearch) expandLevel(levelState pathCell) (expandedCount int, isFound bool) {
	cells, stride, stack := s.cells, s.stride, s.current
	goal := newCellPosition(s.goal)
	visitNeighbour := func(index int, x, y int32, isTowardsGoal bool) {
		state := cells[index]
		if state == cellUnloaded {
			state = s.loadCell(int(x), int(y))
		}
		switch {
		case state < cellPending:
		case isTowardsGoal:
			cells[index] = levelState
			stack = append(stack, cellPosition{x, y})
		case state == cellUnreached:
			cells[index] = cellPending
			s.next = append(s.next, cellPosition{x, y})
		}
	}
	for len(stack) > 0 {
		p := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		expandedCount++
		if p == goal {
			return expandedCount, true
		}
		index := int(p.y+1)*stride + int(p.x)
		visitNeighbour(index-stride, p.x, p.y-1, p.y > goal.y)
		visitNeighbour(index+1, p.x+1, p.y, p.x < goal.x)
		visitNeighbour(index+stride, p.x, p.y+1, p.y < goal.y)
		visitNeighbour(index-1, p.x-1, p.y, p.x > goal.x)
	}
	s.current = stack
	return expandedCount, false
}

// beginNextLevel makes the cells that are still pending the current level, with the state levelState.
func (s *orthogonalSearch) beginNextLevel(levelState pathCell) {
	s.current = slices.Grow(s.current[:0], len(s.next))
	for _, p := range s.next {
		if cell := &s.cells[s.getIndex(int(p.x), int(p.y))]; *cell == cellPending {
			*cell = levelState
			s.current = append(s.current, p)
		}
	}
	s.next = s.next[:0]
}

// tracePath returns the cells of the path of stepCount steps from the goal to the search's start.
// It breaks ties in the order of the directions.
func (s *orthogonalSearch) tracePath(stepCount int) []Point {
	path := append(make([]Point, 0, stepCount+1), s.goal)
	for p := s.goal; len(path) <= stepCount; path = append(path, p) {
		levelState := s.cells[s.getIndex(p.X, p.Y)]
		for _, step := range directionSteps[:FourConnected] {
			// A predecessor is on the same level if it is farther from the goal, and else on the level before.
			neighbour, expected := p.Add(step), levelState
			if measureManhattanDistance(neighbour, s.goal) < measureManhattanDistance(p, s.goal) {
				expected ^= 1
			}
			if s.cells[s.getIndex(neighbour.X, neighbour.Y)] == expected {
				p = neighbour
				break
			}
		}
	}
	return path
}
