package analyze

import (
	"math/big"

	"tilery/game"
	"tilery/game/solve"
	"tilery/tilemap"
)

// Accuracy says how a [Figure] relates to the true value.
type Accuracy uint8

// The values of [Accuracy].
const (
	// Unknown means that the figure has no value: it was not computed, or does not apply.
	Unknown Accuracy = iota
	Exact
	// LowerBound means that the true value may be greater or, for a list, have more items.
	LowerBound
	// UpperBound means that the true value may be less.
	UpperBound
)

// String returns the name that JSON output uses.
func (a Accuracy) String() string {
	return [...]string{"unknown", "exact", "lower_bound", "upper_bound"}[a]
}

// Figure is a measurement and its accuracy.
type Figure[T any] struct {
	Value    T
	Accuracy Accuracy
}

// newFigure returns an exact figure if isExact is true, and otherwise one with the accuracy bound.
func newFigure[T any](value T, isExact bool, bound Accuracy) Figure[T] {
	if isExact {
		return Figure[T]{value, Exact}
	}
	return Figure[T]{value, bound}
}

// Route is a sequence of moves from the start, and the position that it leads to.
type Route struct {
	Moves []game.Move
	// Board is the current map after Moves, and Path is its path in the pack.
	Board *tilemap.Map
	Path  string
	// ChangedCells are the cells of the first map that have gained a tile. It is empty if Board is another map.
	ChangedCells *tilemap.Region
}

// Report holds the figures of one level, for one seed and one set of params. The zero value
// has no figures. What it refers to is never modified, so goroutines may share copies of it.
type Report struct {
	Outcome solve.Outcome
	// Solution is the shortest known win, if Outcome is [solve.Solved].
	Solution Figure[[]game.Move]
	// MinMoveCount is a proved lower bound of the length of any solution.
	MinMoveCount int
	// SolutionCount is the number of distinct move sequences that are shortest solutions.
	SolutionCount Figure[*big.Int]
	// PositionCount is the number of reachable positions, including the start and those that end the game.
	PositionCount Figure[int]
	// DeadEndCount is the number of those from which no win is possible, including lost ones.
	DeadEndCount Figure[int]
	// FirstDeadEnd is a shortest route to a dead end. Its value is nil if there is none.
	FirstDeadEnd Figure[*Route]
	// Redundant has the elements whose removal, one at a time, leaves the set of shortest solutions the same.
	Redundant Figure[[]Element]
	// TestedElementCount is how many of the map's ElementCount elements have had that test.
	TestedElementCount, ElementCount int
	// UnvisitedCells are the passable cells of the first map that no shortest solution changes or acts on.
	UnvisitedCells Figure[*tilemap.Region]
	// Closest leads to the position that the solver rates nearest to a win. It is nil for a solved level.
	Closest *Route
	// IsClosestByDepth is true if the solver has no such rating for these rules. Closest then leads
	// to a position that is the most moves from the start.
	IsClosestByDepth bool
	// Difficulty is the result of [EstimateDifficulty].
	Difficulty Figure[float64]

	// Hooks are the search hooks on whose correctness some of the figures rely.
	Hooks []solve.Hook
	// Notes say why figures are missing or partial.
	Notes []string
	// Warnings describe faults of the level, such as a wrong hook.
	Warnings []string
}

// IsComplete reports whether every figure that applies to the level is exact.
func (r Report) IsComplete() bool {
	return r.PositionCount.Accuracy == Exact && (r.Outcome == solve.Unsolvable || r.Redundant.Accuracy == Exact)
}
