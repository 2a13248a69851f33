// Package assignment solves the assignment problem by the Hungarian method. It must not import
// any other package of this module.
package assignment

import "math"

// MaxCost is the highest cost that a [Solver] accepts.
const MaxCost = 1 << 40

// Solver gives each row of a square matrix a column of its own, at the least total cost. It keeps
// its solution, so that after a change of k of its n rows, the next one takes O(kn²) time.
type Solver struct {
	costs [][]int64 // by row and column
	// For every row and column, the sum of their potentials is at most their cost. It
	// equals that cost where they are assigned to each other.
	rowPotentials, columnPotentials []int64
	rowByColumn                     []int // -1 for a free column
	isAssigned                      []bool

	// Buffers of assignRow, by column.
	distances       []int64
	previousColumns []int
	isReached       []bool
}

// NewSolver returns a solver for a matrix of size by size zeros.
func NewSolver(size int) *Solver {
	s := &Solver{
		costs:         make([][]int64, size),
		rowPotentials: make([]int64, size), columnPotentials: make([]int64, size),
		rowByColumn: make([]int, size), isAssigned: make([]bool, size),
		distances: make([]int64, size), previousColumns: make([]int, size), isReached: make([]bool, size),
	}
	for row := range s.costs {
		s.costs[row] = make([]int64, size)
	}
	s.clearSolution()
	return s
}

func (s *Solver) clearSolution() {
	clear(s.columnPotentials)
	clear(s.isAssigned)
	for column := range s.rowByColumn {
		s.rowByColumn[column] = -1
	}
}

// EditRow returns the costs of row. The caller may set each to a number from 0 to [MaxCost].
func (s *Solver) EditRow(row int) []int64 {
	s.isAssigned[row] = false
	for column, assignedRow := range s.rowByColumn {
		if assignedRow == row {
			s.rowByColumn[column] = -1
		}
	}
	return s.costs[row]
}

// ComputeMinimumCost returns the least total cost.
func (s *Solver) ComputeMinimumCost() (total int64) {
	// The potentials only fall from one solution to the next, so they are reset long before they overflow.
	if len(s.costs) > 0 && s.columnPotentials[0] < -MaxCost<<18 {
		s.clearSolution()
	}
	for row, isAssigned := range s.isAssigned {
		if !isAssigned {
			s.assignRow(row)
		}
	}
	for column, row := range s.rowByColumn {
		total += s.costs[row][column]
	}
	return total
}

// assignRow finds a shortest path from newRow to a free column by Dijkstra's algorithm. The path
// alternates between unassigned and assigned pairs, which it then exchanges.
func (s *Solver) assignRow(newRow int) {
	clear(s.isReached)
	for column := range s.distances {
		s.distances[column] = math.MaxInt64
	}
	s.rowPotentials[newRow] = 0
	row, lastColumn, lastDistance := newRow, -1, int64(0)
	for row >= 0 {
		lastColumn = s.reachNearestColumn(row, lastColumn, lastDistance)
		row, lastDistance = s.rowByColumn[lastColumn], s.distances[lastColumn]
	}

	s.rowPotentials[newRow] = lastDistance
	for column, row := range s.rowByColumn {
		if s.isReached[column] && row >= 0 {
			s.rowPotentials[row] += lastDistance - s.distances[column]
			s.columnPotentials[column] -= lastDistance - s.distances[column]
		}
	}
	for ; s.previousColumns[lastColumn] >= 0; lastColumn = s.previousColumns[lastColumn] {
		s.rowByColumn[lastColumn] = s.rowByColumn[s.previousColumns[lastColumn]]
	}
	s.rowByColumn[lastColumn] = newRow
	s.isAssigned[newRow] = true
}

// reachNearestColumn updates the distances with the paths through row, which was reached from
// rowColumn at rowDistance. It marks and returns the nearest other column, and prefers a free one.
func (s *Solver) reachNearestColumn(row, rowColumn int, rowDistance int64) int {
	nearest, nearestDistance := -1, int64(math.MaxInt64)
	base := rowDistance - s.rowPotentials[row]
	for column, cost := range s.costs[row] {
		if s.isReached[column] {
			continue
		}
		distance := s.distances[column]
		if candidate := base + cost - s.columnPotentials[column]; candidate < distance {
			distance = candidate
			s.distances[column] = candidate
			s.previousColumns[column] = rowColumn
		}
		if distance < nearestDistance || distance == nearestDistance && s.rowByColumn[column] < 0 {
			nearest, nearestDistance = column, distance
		}
	}
	s.isReached[nearest] = true
	return nearest
}
