package evolve

import (
	"context"
	"math"
	"slices"
	"sync"

	"tilery/game"
	"tilery/game/solve"
	"tilery/tilemap"
)

const (
	populationSize = 8
	// trialsPerWorker is how many trials are queued for each worker, so that one slow trial leaves none idle.
	trialsPerWorker = 4
	// neutralProbability is the share of variants that are solved even if their parent's solution
	// wins them. They cannot be harder, but let the population cross a plateau.
	neutralProbability = 0.1
	// maxRepeats is the number of consecutive known variants after which a run ends.
	maxRepeats = 5000
)

// The limits of searches, in steps. They are counts and not times, so that a run is reproducible.
const (
	originalSteps = 2_000_000
	// unsolvedParentSteps applies until a variant has been solved.
	unsolvedParentSteps = 300_000
	minVariantSteps     = 20_000
	// stepGrowth is how many times the steps of the best variant's search another's may take.
	stepGrowth = 3
)

// The sizes of search, in steps, above which the strategy changes.
const (
	cheapSearchSteps     = 3_000   // its cost lowers a variant's fitness
	slowerThanCheckSteps = 300_000 // [Options.CountProblems] precedes the search
)

// search is one run. Trials are evaluated in parallel, but created and merged in a fixed order
// on one goroutine, so the timing of the workers has no effect.
type search struct {
	*evaluator
	mutator    *mutator
	original   *variant
	population []*variant // best first
	knownMaps  map[tilemap.Hash]bool
	result     Result
}

// newSearch solves and classifies the original map of level.
func newSearch(ctx context.Context, level game.Level, m *tilemap.Map, options Options) (*search, error) {
	walls := findWallKind(m)
	s := &search{
		evaluator: &evaluator{level: level, options: options},
		mutator:   newMutator(m.Clone(), walls, options),
		original:  &variant{m: m},
		knownMaps: map[tilemap.Hash]bool{m.Hash(): true},
	}
	if len(s.mutator.cells) == 0 {
		return nil, ErrNothingToMutate
	}
	g, err := s.startGame(m)
	if err != nil {
		return nil, err
	}
	if err := s.solveOriginal(ctx, g); err != nil {
		return nil, err
	}
	s.original.pieces, s.mutator.hasScenery = s.findPieces(ctx, s.original, walls)
	if len(s.original.pieces) == 0 && s.mutator.isWallFixed {
		return nil, ErrNothingToMutate
	}
	s.maxProblemCount = s.countProblems(m)
	s.requiresRest = s.original.isAtRest(g)
	s.population = []*variant{s.original}
	if len(s.original.solution.Moves) == 0 {
		return s, nil
	}
	return s, s.countIdlePieces(ctx, g, trial{variant: s.original, maxSteps: s.getStepLimit()})
}

// solveOriginal sets the solution of the original, which g has started, and its baseline.
// If the shortest solution is out of reach, any other gives a length to exceed.
func (s *search) solveOriginal(ctx context.Context, g *game.Game) error {
	findings, err := g.CheckLevel()
	if err != nil {
		return err
	}
	options := solve.Options{Workers: 1, Memory: s.options.Memory, MaxSteps: originalSteps}
	result, err := solve.Solve(ctx, g, options)
	lowerBound := result.Depth
	if err == nil && result.Outcome == solve.GaveUp {
		options.Any = true
		result, err = solve.Solve(ctx, g, options)
	}
	s.original.solution = result
	s.result.Original = Baseline{Outcome: result.Outcome, MoveCount: len(result.Moves), IsShortest: result.Optimal, Findings: findings}
	if result.Outcome == solve.GaveUp {
		s.result.Original.MoveCount = lowerBound
	}
	return err
}

// getStepLimit returns the steps that the search of a new variant may take.
func (s *search) getStepLimit() int64 {
	best := s.population[0].solution
	if best.Outcome != solve.Solved {
		return unsolvedParentSteps
	}
	return max(minVariantSteps, stepGrowth*best.Steps)
}

// pendingTrial is a trial that has been queued.
type pendingTrial struct {
	trial
	isAccepted chan bool // receives one value
}

// runToCompletion ends once no trial is pending. After ctx is done it creates none, but still merges those that had finished.
func (s *search) runToCompletion(ctx context.Context) {
	queueSize := trialsPerWorker * s.options.Workers
	queue := make(chan pendingTrial, queueSize)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer close(queue)
	for range s.options.Workers {
		workers.Go(func() {
			for pending := range queue {
				isAccepted := ctx.Err() == nil && s.runTrial(ctx, pending.trial)
				pending.isAccepted <- isAccepted && ctx.Err() == nil // cancellation may have cut its tests short
			}
		})
	}
	var pendingTrials []pendingTrial
	for {
		if s.options.Progress != nil {
			s.options.Progress(s.result)
		}
		for len(pendingTrials) < queueSize && !s.hasReachedLimit(len(pendingTrials)) {
			next, isCreated := s.createTrial(ctx)
			if !isCreated {
				break
			}
			pending := pendingTrial{next, make(chan bool, 1)}
			pendingTrials = append(pendingTrials, pending)
			queue <- pending
		}
		if len(pendingTrials) == 0 {
			return
		}
		oldest := pendingTrials[0]
		pendingTrials = pendingTrials[1:]
		isAccepted := <-oldest.isAccepted
		if isAccepted || ctx.Err() == nil {
			s.result.VariantCount++
		}
		if isAccepted {
			s.addVariant(oldest.variant)
		}
	}
}

func (s *search) hasReachedLimit(pendingCount int) bool {
	return s.options.MaxVariants > 0 && s.result.VariantCount+pendingCount >= s.options.MaxVariants
}

// createTrial mutates a parent into a map that has not been tried. It returns false if it finds none.
func (s *search) createTrial(ctx context.Context) (trial, bool) {
	random := s.mutator.random
	for repeatCount := 0; repeatCount < maxRepeats && ctx.Err() == nil; repeatCount++ {
		parent := s.population[min(random.IntN(len(s.population)), random.IntN(len(s.population)))]
		child := s.mutator.createVariant(parent)
		hash := child.m.Hash()
		if s.knownMaps[hash] {
			continue
		}
		s.knownMaps[hash] = true
		t := trial{variant: child, maxSteps: s.getStepLimit(), minScore: math.SmallestNonzeroFloat64}
		if len(s.population) == populationSize {
			t.minScore = s.population[populationSize-1].computeFitness()
		}
		if random.Float64() >= neutralProbability && parent.idlePieceCount == 0 {
			t.parentMoves = parent.solution.Moves
		}
		return t, true
	}
	return trial{}, false
}

// addVariant adds the solved v to the population and, if it is the best so far, to the candidates.
func (s *search) addVariant(v *variant) {
	s.population = append(s.population, v)
	slices.SortStableFunc(s.population, compareVariants)
	s.population = s.population[:min(len(s.population), populationSize)]
	if s.isNewBest(v) {
		s.result.Candidates = append(s.result.Candidates, Candidate{
			Changes:        listChanges(s.original.m, v.m),
			Moves:          v.solution.Moves,
			IsShortest:     v.solution.Optimal,
			IdlePieceCount: v.idlePieceCount,
		})
	}
}

// isNewBest reports whether v is longer than the original, and improves on the best
// candidate: it has fewer idle pieces, or as many and a longer solution.
func (s *search) isNewBest(v *variant) bool {
	idlePieceCount, moveCount := s.original.idlePieceCount, s.result.Original.MoveCount
	if len(v.solution.Moves) <= moveCount {
		return false
	}
	if best := s.result.Best(); best != nil {
		idlePieceCount, moveCount = best.IdlePieceCount, len(best.Moves)
	}
	return v.idlePieceCount < idlePieceCount || v.idlePieceCount == idlePieceCount && len(v.solution.Moves) > moveCount
}
