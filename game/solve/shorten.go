package solve

import (
	"context"
	"time"

	"tilery/game"
)

// The budget for shortening a win.
const (
	// proofSteps go to a search for a shortest win, which is enough for a small level.
	proofSteps = 30_000
	// A search around the path starts with firstNeighbourhoodSteps, and doubles up to maxNeighbourhoodSteps.
	firstNeighbourhoodSteps = 25_000
	maxNeighbourhoodSteps   = 200_000
	maxShorteningTime       = time.Second
)

// findAndShortenWin returns any win, as short as a small budget can make it.
func (p *problem) findAndShortenWin(ctx context.Context, disabledHooks []Hook) (Result, error) {
	anyWin := p.newSearch(disabledHooks)
	result, err := anyWin.findAnyWin(ctx)
	if result.Outcome == Unsolvable && anyWin.hasMixedMacros() {
		// That search merges the positions that differ by a walk, but a macro without cells acts where the player is.
		exhaustive := p.newSearch(disabledHooks)
		exhaustive.maxDepth = 0
		return exhaustive.findShortest(ctx)
	}
	if err != nil || result.Outcome != Solved {
		return result, err
	}
	result.Moves, err = p.appendKnownWin(result.Moves)
	if err != nil {
		return result, err
	}
	if p.options.MaxSteps == 0 { // a limit on steps promises a result that does not depend on time
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, maxShorteningTime)
		defer cancel()
	}
	// An error in a script, on a position that the win does not need, only ends the shortening.
	shortener := shortener{problem: p, disabledHooks: disabledHooks, result: result}
	if !shortener.tryProof(ctx) {
		shortener.searchNeighbourhoods(ctx)
	}
	if !shortener.result.Optimal {
		shortener.result.Note = "there may be shorter ways"
	}
	return shortener.result, nil
}

// shortener improves a result that has a win.
type shortener struct {
	*problem
	disabledHooks []Hook
	result        Result
}

// newLimitedSearch returns a search that takes about stepCount steps, or nil if no steps are left.
func (s *shortener) newLimitedSearch(stepCount int64, disabledHooks ...Hook) *search {
	if s.options.MaxSteps > 0 {
		stepCount = min(stepCount, s.options.MaxSteps-s.result.Steps)
	}
	if stepCount <= 0 {
		return nil
	}
	limited := s.newSearch(append(disabledHooks, s.disabledHooks...))
	limited.maxSteps = stepCount
	limited.maxDepth = 0
	return limited
}

// tryProof searches for a shortest win, and reports whether it found one.
func (s *shortener) tryProof(ctx context.Context) bool {
	limited := s.newLimitedSearch(proofSteps)
	if limited == nil {
		return false
	}
	shortest, err := limited.findShortest(ctx)
	s.result.Steps += shortest.Steps
	if err != nil || shortest.Outcome == Unsolvable || shortest.Depth >= len(s.result.Moves) {
		return false // a hook is wrong, if the search has missed the known win
	}
	s.result.Depth = shortest.Depth
	if shortest.Outcome == Solved && len(shortest.Moves) < len(s.result.Moves) {
		s.result.Moves = shortest.Moves
	}
	if s.result.Depth == len(s.result.Moves)-1 {
		s.result.Optimal = true
		s.result.Hooks = shortest.Hooks
	}
	return s.result.Optimal
}

// searchNeighbourhoods explores the positions around the win's path, and takes the shortest win
// among them. It repeats that with a larger neighbourhood of the new path.
func (s *shortener) searchNeighbourhoods(ctx context.Context) {
	for stepCount := int64(firstNeighbourhoodSteps); stepCount <= maxNeighbourhoodSteps && ctx.Err() == nil; stepCount *= 2 {
		limited := s.newLimitedSearch(stepCount, EstimateHook, MacrosHook)
		if limited == nil {
			return
		}
		graph, err := limited.buildGraph(ctx, s.result.Moves)
		if err != nil {
			return
		}
		s.result.Steps += graph.Steps
		moves := graph.findShortestWin()
		if moves == nil {
			return
		}
		if len(moves) < len(s.result.Moves) {
			s.result.Moves = moves
		}
		if graph.IsComplete && len(moves) == len(s.result.Moves) {
			s.result.Optimal = true
			s.result.Hooks = graph.Hooks
			s.result.Depth = len(moves) - 1
			return
		}
	}
}

// findShortestWin returns the fewest moves that win along the edges of g, or nil.
// Unlike [Graph.MovesTo], it does not rely on the order of the positions.
func (g *Graph) findShortestWin() []game.Move {
	parents := make([]graphLink, g.Len())
	isReached := make([]bool, g.Len())
	isReached[0] = true
	for queue := []uint32{0}; len(queue) > 0; queue = queue[1:] {
		index := queue[0]
		if g.Status(int(index)) == game.Won {
			return g.traceMoves(int(index), func(index int) graphLink { return parents[index] })
		}
		for _, link := range g.getLinks(int(index)) {
			if !isReached[link.position] {
				isReached[link.position] = true
				parents[link.position] = graphLink{index, link.step}
				queue = append(queue, link.position)
			}
		}
	}
	return nil
}
