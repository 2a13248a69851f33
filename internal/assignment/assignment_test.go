package assignment

import (
	"math"
	"math/rand/v2"
	"testing"
)

// computeByPermutations returns the least cost of the rows from row on, without the columns in usedColumns.
func computeByPermutations(costs [][]int64, row int, usedColumns uint) int64 {
	if row == len(costs) {
		return 0
	}
	least := int64(math.MaxInt64)
	for column, cost := range costs[row] {
		if usedColumns>>column&1 == 0 {
			least = min(least, cost+computeByPermutations(costs, row+1, usedColumns|1<<column))
		}
	}
	return least
}

func TestEditedMatrixMatchesAllPermutations(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for size := range 7 {
		solver := NewSolver(size)
		for range 300 {
			for range random.IntN(size + 1) {
				costs := solver.EditRow(random.IntN(size))
				for column := range costs {
					costs[column] = random.Int64N(8)
					if random.IntN(3) == 0 {
						costs[column] = MaxCost
					}
				}
			}
			if got, expected := solver.ComputeMinimumCost(), computeByPermutations(solver.costs, 0, 0); got != expected {
				t.Fatalf("%v costs %d, expected %d", solver.costs, got, expected)
			}
		}
	}
}
