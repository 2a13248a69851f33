package analyze

import (
	"context"
	"sync"
	"sync/atomic"

	"tilery/game"
	"tilery/game/solve"
	"tilery/tilemap"
)

// IsIdle reports whether solution, a shortest win from the start of g, is still one after remove
// has changed a copy of g's first map. Every redundant element is idle, but an idle one may rule out other
// solutions of the same length. isDecided is false if ctx or budget stopped the search.
func IsIdle(ctx context.Context, g *game.Game, solution []game.Move, remove func(*tilemap.Map), budget Budget) (isIdle, isDecided bool) {
	test := removalTest{start: g, solution: solution}
	test.searchVariant = func(variant *game.Game, options solve.Options) (removalVerdict, error) {
		options.MaxDepth = len(solution) - 1
		result, err := solve.Solve(ctx, variant, options)
		switch {
		case result.Outcome == solve.Solved && len(result.Moves) < len(solution):
			return changesLevel, err
		case rulesOutShorterWin(result, len(solution)):
			return changesNothing, err
		}
		return undecided, err
	}
	verdict := test.testRemoval(ctx, remove, budget.buildSolveOptions())
	return verdict == changesNothing, verdict != undecided
}

// removalVerdict is the effect of removing one element.
type removalVerdict uint8

const (
	undecided removalVerdict = iota
	changesLevel
	changesNothing
)

// removalTest finds the elements that a level does not need.
type removalTest struct {
	start    *game.Game  // of the whole level
	solution []game.Move // a shortest one
	// searchVariant decides the verdict for a level without one element, which solution wins.
	searchVariant func(variant *game.Game, options solve.Options) (removalVerdict, error)
}

// testElements passes the verdict for each of elements to onVerdict, in any order and one call at a time,
// until ctx is done. The searches are small and independent, so each has its own worker.
func (t *removalTest) testElements(ctx context.Context, elements []Element, budget Budget, onVerdict func(Element, removalVerdict)) {
	options := budget.buildSolveOptions()
	goroutineCount := max(1, min(options.Workers, len(elements)))
	options.Workers /= goroutineCount
	options.Memory /= int64(goroutineCount)

	var startedCount atomic.Int64
	var callbackMutex sync.Mutex
	var group sync.WaitGroup
	for range goroutineCount {
		group.Go(func() {
			for ctx.Err() == nil {
				index := int(startedCount.Add(1)) - 1
				if index >= len(elements) {
					return
				}
				verdict := t.testRemoval(ctx, elements[index].removeFrom, options)
				callbackMutex.Lock()
				onVerdict(elements[index], verdict)
				callbackMutex.Unlock()
			}
		})
	}
	group.Wait()
}

// testRemoval tests the variant of the level whose first map remove has changed. A script
// error counts as a change, because the scripts then need what was removed.
func (t *removalTest) testRemoval(ctx context.Context, remove func(*tilemap.Map), options solve.Options) removalVerdict {
	level := t.start.Level()
	m, _ := level.Load(level.Path) // it has succeeded for t.start
	remove(m)
	variant, err := game.NewQuiet(level.WithMap(m), t.start.Seed())
	if err != nil || variant.RunMoves(t.solution) != nil {
		return changesLevel
	}
	if variant.Status() != game.Won || len(variant.Moves()) != len(t.solution) {
		return changesLevel
	}
	if err := variant.RewindTo(0); err != nil {
		return changesLevel
	}
	verdict, err := t.searchVariant(variant, options)
	switch {
	case err == nil:
		return verdict
	case ctx.Err() != nil:
		return undecided
	}
	return changesLevel
}
