package evolve

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"tilery/game"
	"tilery/game/analyze"
	"tilery/game/solve"
	"tilery/tilemap"
)

// variant is a map with what is known about it. The map does not change once it is being evaluated.
type variant struct {
	m      *tilemap.Map
	pieces []piece

	// These are set if the variant is solved.
	solution       solve.Result
	trail          []tilemap.Point // the cells that the player enters or acts on, with repeats
	idlePieceCount int
}

// computeScore orders variants for breeding. An idle piece lowers it, but does not disqualify a
// variant, because the original may have one.
func (v *variant) computeScore() float64 {
	return float64(len(v.solution.Moves)) / float64(1+v.idlePieceCount)
}

// computeFitness returns the score, reduced if the search is expensive, because the variant's children will be slow to evaluate.
func (v *variant) computeFitness() float64 {
	const costExponent = 0.25
	return v.computeScore() / math.Pow(max(1, float64(v.solution.Steps)/cheapSearchSteps), costExponent)
}

// compareVariants orders a before b if it is the better parent.
func compareVariants(a, b *variant) int {
	return cmp.Or(cmp.Compare(b.computeFitness(), a.computeFitness()), cmp.Compare(b.estimateDifficulty(), a.estimateDifficulty()))
}

func (v *variant) estimateDifficulty() float64 {
	return analyze.EstimateDifficulty(len(v.solution.Moves), v.solution.States)
}

// evaluator solves variants. It is safe for concurrent use.
type evaluator struct {
	level           game.Level
	options         Options
	maxProblemCount int // the original's result of [Options.CountProblems]
	// requiresRest is true if the original's pieces are where its map has them once a game has started.
	// It rejects a variant in which, for example, a piece would fall before the first move.
	requiresRest bool
}

// trial is a variant to evaluate, with the criteria that it must meet.
type trial struct {
	*variant
	// parentMoves, if not nil, reject the variant without a search if they win it. It is then no harder than its parent.
	parentMoves []game.Move
	minScore    float64
	maxSteps    int64 // of each search
}

func (e *evaluator) startGame(m *tilemap.Map) (*game.Game, error) {
	return game.NewQuiet(e.level.WithMap(m), e.options.GameSeed)
}

func (e *evaluator) getSearchMemory() int64 { return e.options.Memory / int64(e.options.Workers) }

// runTrial completes the variant of t, and reports whether it is valid, solved, and has at
// least t.minScore. The cheapest tests come first.
func (e *evaluator) runTrial(ctx context.Context, t trial) bool {
	g, err := e.startGame(t.m)
	if err != nil || e.requiresRest && !t.isAtRest(g) {
		return false
	}
	findings, err := g.CheckLevel()
	if err != nil || len(findings) > 0 {
		return false
	}
	if t.parentMoves != nil {
		if playUntilEnd(ctx, g, t.parentMoves, nil) == game.Won || g.RewindTo(0) != nil {
			return false
		}
	}
	hasNewProblem := sync.OnceValue(func() bool { return e.countProblems(t.m) > e.maxProblemCount })
	if t.maxSteps > slowerThanCheckSteps && hasNewProblem() {
		return false
	}
	t.solution, err = solve.Solve(ctx, g, solve.Options{Workers: 1, Memory: e.getSearchMemory(), MaxSteps: t.maxSteps})
	if err != nil || len(t.solution.Moves) == 0 || t.computeScore() < t.minScore {
		return false
	}
	if e.countIdlePieces(ctx, g, t) != nil || t.computeScore() < t.minScore {
		return false
	}
	return !hasNewProblem()
}

func (e *evaluator) countProblems(m *tilemap.Map) int {
	if e.options.CountProblems == nil {
		return 0
	}
	return e.options.CountProblems(m.Clone())
}

// countIdlePieces sets the trail and the idle piece count of the solved variant of t. g is at its start.
// A piece counts as idle unless it is proved not to be. Counting stops once the score is below t.minScore.
func (e *evaluator) countIdlePieces(ctx context.Context, g *game.Game, t trial) error {
	hasMoved, err := t.traceSolution(ctx, g)
	if err != nil {
		return err
	}
	isTileMoved := findMovedTiles(t.m, t.pieces, hasMoved)
	budget := analyze.Budget{Workers: 1, Memory: e.getSearchMemory(), MaxSteps: t.maxSteps}
	for i, p := range t.pieces {
		if p.isPlayer || t.computeScore() < t.minScore {
			continue
		}
		if !hasMoved[i] && isTileMoved[p.getTile(t.m)] { // it serves at most as a wall
			t.idlePieceCount++
			continue
		}
		isIdle, isDecided := analyze.IsIdle(ctx, g, t.solution.Moves, p.removeFrom, budget)
		if isIdle || !isDecided {
			t.idlePieceCount++
		}
	}
	return nil
}

// traceSolution plays the solution of v in g and rewinds it, to set the trail. It reports
// for each piece whether its tile ever leaves its first cell.
func (v *variant) traceSolution(ctx context.Context, g *game.Game) (hasMoved []bool, err error) {
	hasMoved = make([]bool, len(v.pieces))
	v.trail = nil
	playUntilEnd(ctx, g, v.solution.Moves, func(move game.Move) {
		if g.Path() != g.Level().Path {
			return
		}
		if move.OnCell {
			v.trail = append(v.trail, move.At)
		} else if at, hasPlayer := game.FindPlayer(g.Map()); hasPlayer {
			v.trail = append(v.trail, at)
		}
		for i, p := range v.pieces {
			hasMoved[i] = hasMoved[i] || v.hasPieceMoved(p, g)
		}
	})
	return hasMoved, g.RewindTo(0)
}

// hasPieceMoved reports whether the current map of g lacks the tile of p in its first cell.
func (v *variant) hasPieceMoved(p piece, g *game.Game) bool {
	layer := g.Map().Layer(p.getLayer(v.m).Name())
	return layer == nil || layer.At(p.cells[0]) != p.getTile(v.m)
}

// isAtRest reports whether the current map of g has all pieces where v has them.
func (v *variant) isAtRest(g *game.Game) bool {
	return !slices.ContainsFunc(v.pieces, func(p piece) bool { return v.hasPieceMoved(p, g) })
}

// playUntilEnd plays moves in g until one fails, the game ends or ctx is done, and returns
// the status. It calls afterMove, which may be nil, after each move.
func playUntilEnd(ctx context.Context, g *game.Game, moves []game.Move, afterMove func(game.Move)) game.Status {
	for _, move := range moves {
		if ctx.Err() != nil || g.RunMove(move) != nil {
			break
		}
		if afterMove != nil {
			afterMove(move)
		}
	}
	return g.Status()
}

// findPieces returns the pieces of the original v that may move, and whether any other unlocked,
// selected object is scenery. If v is not solved, none is.
func (e *evaluator) findPieces(ctx context.Context, v *variant, walls wallKind) (pieces []piece, hasScenery bool) {
	objects := slices.DeleteFunc(listObjects(v.m, walls), func(object piece) bool {
		isLocked := slices.Contains(e.options.LockedLayers, object.getLayer(v.m).Name())
		return isLocked || slices.ContainsFunc(object.cells, func(at tilemap.Point) bool { return !e.options.isSelected(at) })
	})
	pieces = selectPieces(v.m, objects, func(removed ...piece) bool {
		if len(v.solution.Moves) == 0 || ctx.Err() != nil {
			return true
		}
		m := v.m.Clone()
		for _, object := range removed {
			object.removeFrom(m)
		}
		g, err := e.startGame(m)
		return err != nil || playUntilEnd(ctx, g, v.solution.Moves, nil) != game.Won || len(g.Moves()) < len(v.solution.Moves)
	})
	return pieces, len(pieces) < len(objects)
}
