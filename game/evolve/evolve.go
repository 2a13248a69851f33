// Package evolve makes a level harder. It mutates the level's first map, solves each
// variant, and mutates the hardest ones further.
//
// The package knows nothing about any particular game: it infers which tiles are pieces and
// walls from the map and its solution. It must not import Lua or terminals.
package evolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"tilery/game"
	"tilery/game/solve"
	"tilery/internal/diag"
	"tilery/tilemap"
)

// MaxCells is the area of the largest map that [Evolve] accepts.
const MaxCells = 512 * 512

// Options configure [Evolve]. The zero value is valid.
type Options struct {
	// Seed selects the mutations. Runs with equal options try the same variants in the same order.
	Seed uint64
	// GameSeed is the seed of the games that are solved.
	GameSeed uint64
	// Selection has the cells that may change. If it is nil, all may.
	Selection *tilemap.Region
	// LockedLayers names the layers that may not change.
	LockedLayers []string
	// MaxVariants is the number of variants after which the run ends. 0 means no limit.
	MaxVariants int
	// Workers is the number of variants that are solved at once. The default is one for each core.
	Workers int
	// Memory is the number of bytes that all searches may use together. The default is [solve.DefaultMemory].
	Memory int64
	// CountProblems, if set, returns the number of problems of a map, which it may modify. A variant
	// is rejected if it has more than the original. It is called from several goroutines at once.
	CountProblems func(*tilemap.Map) int
	// Progress, if set, is called on the goroutine of [Evolve], once the original has been searched
	// and then after each variant. While it blocks, no further variant is created.
	Progress func(Result)
}

// Result is the state of a run.
type Result struct {
	Original Baseline
	// Candidates has each variant that was the best so far, in the order found. It must not be modified.
	Candidates []Candidate
	// VariantCount is the number of variants that have been tried.
	VariantCount int
}

// Best returns the last of the candidates, or nil if there is none.
func (r Result) Best() *Candidate {
	if len(r.Candidates) == 0 {
		return nil
	}
	return &r.Candidates[len(r.Candidates)-1]
}

// Baseline describes the original level.
type Baseline struct {
	Outcome solve.Outcome
	// MoveCount is the length of its solution or, if the search gave up, a length within which it
	// has none. Every candidate's solution is longer.
	MoveCount int
	// IsShortest is true if the level is solved, and no solution is shorter than MoveCount.
	IsShortest bool
	// Findings are the problems that the ruleset reports.
	Findings []game.Finding
}

// Summary describes the original as a predicate, such as "takes 12 moves".
func (b Baseline) Summary() string {
	moves := diag.FormatCount(b.MoveCount, "move")
	switch {
	case b.Outcome == solve.Unsolvable:
		return "is unsolvable"
	case b.Outcome == solve.GaveUp:
		return "was not solved, and takes over " + moves
	case !b.IsShortest:
		return "takes at most " + moves
	}
	return "takes " + moves
}

// Candidate is a variant that is solvable, passes the ruleset's check, and has a longer solution than the original.
type Candidate struct {
	// Changes turn the original map into the variant.
	Changes []Change
	// Moves win the variant.
	Moves []game.Move
	// IsShortest is true if no solution is shorter than Moves. It is false in a game that hides information.
	IsShortest bool
	// IdlePieceCount is the number of pieces that the solution does not depend on. It is never above the original's.
	IdlePieceCount int
}

// Summary describes the candidate, as in "57 moves".
func (c Candidate) Summary() string {
	summary := diag.FormatCount(len(c.Moves), "move")
	if !c.IsShortest {
		summary = "at most " + summary
	}
	if c.IdlePieceCount > 0 {
		summary += ", " + diag.FormatCount(c.IdlePieceCount, "idle piece")
	}
	return summary
}

// DescribeFailure returns why a run that has ended has no candidate.
func (r Result) DescribeFailure() string {
	if r.Original.Outcome == "" {
		return "the run ended before the original was solved"
	}
	clauses := []string{
		"found no harder level among " + diag.FormatCount(r.VariantCount, "variant"),
		"the original " + r.Original.Summary(),
	}
	if len(r.Original.Findings) > 0 {
		clauses = append(clauses, "its ruleset reports: "+r.Original.Findings[0].Message)
	}
	return strings.Join(clauses, "; ")
}

// ErrNothingToMutate is the error for a map, or a selection, in which no mutation is possible.
var ErrNothingToMutate = errors.New("there is no piece to move and no wall to add or remove, in the selected cells of the unlocked layers")

// Evolve searches for harder variants of the first map of level. It runs until ctx is done, it has
// tried [Options.MaxVariants], or it finds no new variant. A script error in the original is
// returned, whereas one in a variant only rejects that variant.
func Evolve(ctx context.Context, level game.Level, options Options) (Result, error) {
	options.Workers = cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	options.Memory = cmp.Or(options.Memory, solve.DefaultMemory)
	original, err := level.Load(level.Path)
	if err != nil {
		return Result{}, err
	}
	if size := original.Size(); size.X*size.Y > MaxCells {
		return Result{}, fmt.Errorf("the map has %d cells; at most %d can be evolved", size.X*size.Y, MaxCells)
	}
	s, err := newSearch(ctx, level, original, options)
	if ctx.Err() != nil {
		return Result{}, nil //nolint:nilerr // an error is only the cancellation
	}
	if err != nil {
		return Result{}, err
	}
	s.runToCompletion(ctx)
	return s.result, nil
}
