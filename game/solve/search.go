package solve

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const progressInterval = 200 * time.Millisecond

const (
	noteSkippedAnswers = "a dialogue has more branches than are tried"
	noteMaxDepth       = "it reached its limit on the number of moves"
)

// search is what the workers of one search share, whatever its strategy. A strategy decides which
// position to expand next, and what to do with each position that an [expander] reaches.
type search struct {
	*problem
	disabledHooks []Hook
	needsShortest bool        // see [game.SearchGuide]
	maxSteps      int64       // 0 for no limit
	maxDepth      int         // 0 for no limit
	expanders     []*expander // by worker; each is nil until it is first needed
	termination   atomic.Pointer[termination]

	positions positionTable
	steps     stepTable
	edges     edgeLog

	_                 cacheLinePadding
	depth             atomic.Int64
	stateCount        atomic.Int64
	stepCount         atomic.Int64
	usedBytes         atomic.Int64
	hasSkippedAnswers atomic.Bool
	lastYield         time.Time // see yieldToHost
}

// termination is why a search stops before it has tried every position.
type termination struct {
	lastEdge *edgeID // the path that won or failed, if any
	// backwardEdge, if it is set, is the path from a win back to the end of lastEdge.
	backwardEdge *edgeID
	err          error
	note         string
}

func (p *problem) newSearch(disabledHooks []Hook) *search {
	s := &search{problem: p, disabledHooks: disabledHooks, needsShortest: true, maxSteps: p.options.MaxSteps, maxDepth: p.options.MaxDepth}
	s.expanders = make([]*expander, p.options.Workers)
	s.positions.reservedSlots = reservationSize * int64(p.options.Workers)
	return s
}

// begin returns the first worker's expander, at the root. It terminates the search once ctx is
// done, and reports progress, until the caller calls end.
func (s *search) begin(ctx context.Context) (first *expander, end func(), err error) {
	cancel := func() { s.terminate(termination{note: describeCancellation(ctx)}) }
	if ctx.Err() != nil {
		cancel()
	}
	stopWatchingContext := context.AfterFunc(ctx, cancel)
	stopReporting := s.startProgressReports()
	end = func() {
		stopWatchingContext()
		stopReporting()
	}
	first, err = s.newExpander()
	if err != nil {
		end()
		return nil, nil, err
	}
	s.expanders[0] = first
	s.steps.addActions(first.game.Spec().Actions)
	return first, end, nil
}

// terminate stops all workers. Only its first call has an effect.
func (s *search) terminate(reason termination) { s.termination.CompareAndSwap(nil, &reason) }

func (s *search) isTerminated() bool { return s.termination.Load() != nil }

// runWorkers calls work on workerCount goroutines, each with its own expander, and waits for them.
func (s *search) runWorkers(workerCount int, work func(workerIndex int, e *expander)) {
	runWorker := func(workerIndex int) {
		if s.expanders[workerIndex] == nil {
			// Allocating on the worker's own goroutine keeps its memory apart from the others'.
			e, err := s.newExpander()
			if err != nil {
				s.terminate(termination{err: err})
				return
			}
			s.expanders[workerIndex] = e
		}
		work(workerIndex, s.expanders[workerIndex])
	}
	var group sync.WaitGroup
	for workerIndex := 1; workerIndex < workerCount; workerIndex++ {
		group.Go(func() { runWorker(workerIndex) })
	}
	runWorker(0)
	group.Wait()
}

// addCounts accounts for a worker's progress, and terminates the search at a limit. It stops well
// below the memory limit, which must also hold the program and uncollected garbage.
func (s *search) addCounts(stateCount, stepCount, byteCount int) {
	const programBytes = 24 << 20
	limit := s.options.Memory
	availableBytes := (limit - min(programBytes, limit/2)) / 3 * 2
	s.stateCount.Add(int64(stateCount))
	if s.usedBytes.Add(int64(byteCount))+s.positions.sizeInBytes() > availableBytes {
		s.terminate(termination{note: fmt.Sprintf("it reached its memory limit of %d MB", limit>>20)})
	}
	if totalStepCount := s.stepCount.Add(int64(stepCount)); s.maxSteps > 0 && totalStepCount >= s.maxSteps {
		s.terminate(termination{note: fmt.Sprintf("it reached its limit of %d steps", s.options.MaxSteps)})
	}
	if runtime.GOARCH == "wasm" {
		s.yieldToHost()
	}
}

// yieldToHost lets timers and the host's events run. WebAssembly has one thread and no
// preemption, so otherwise a search would notice neither its timeout nor a key.
func (s *search) yieldToHost() {
	const yieldInterval = 30 * time.Millisecond
	if s.lastYield.IsZero() {
		s.lastYield = time.Now()
	} else if time.Since(s.lastYield) > yieldInterval {
		time.Sleep(time.Millisecond)
		s.lastYield = time.Now()
	}
}

// buildResult returns the result of a search whose workers have stopped. Unless it was
// terminated, it has tried every position.
func (s *search) buildResult() (Result, error) {
	result := Result{Outcome: GaveUp, Hooks: s.listUsedHooks(), Progress: s.readProgress(), mapPaths: s.listLoadedPaths()}
	reason := s.termination.Load()
	switch {
	case reason == nil && s.hasSkippedAnswers.Load():
		result.Note = noteSkippedAnswers
	case reason == nil:
		result.Outcome = Unsolvable
	case reason.lastEdge == nil && reason.err != nil:
		return result, reason.err
	case reason.lastEdge == nil:
		result.Note = reason.note
		result.IsAtLimit = true
	default:
		stepIDs := s.edges.listSteps(*reason.lastEdge)
		if reason.backwardEdge != nil {
			backwardIDs := s.edges.listSteps(*reason.backwardEdge)
			slices.Reverse(backwardIDs)
			stepIDs = append(stepIDs, backwardIDs...)
		}
		moves, err := s.listMoves(stepIDs)
		if reason.err != nil {
			return result, wrapWithMoves(reason.err, moves)
		}
		result.Outcome = Solved
		result.Moves = moves
		return result, err
	}
	result.ClosestMoves = s.listClosestMoves()
	return result, nil
}

// listUsedHooks returns the hooks on which the completeness of the search depends.
func (s *search) listUsedHooks() []Hook {
	var hooks []Hook
	for _, hook := range []Hook{PruneHook, IgnoreHook, EstimateHook, MacrosHook} {
		if slices.ContainsFunc(s.expanders, func(e *expander) bool { return e != nil && e.hasReliedOn(hook) }) {
			hooks = append(hooks, hook)
		}
	}
	return hooks
}

// listLoadedPaths returns the paths of the maps that any worker has reached.
func (s *search) listLoadedPaths() []string {
	var paths []string
	for _, e := range s.expanders {
		if e != nil {
			paths = append(paths, e.game.LoadedPaths()...)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (s *search) readProgress() Progress {
	return Progress{Depth: int(s.depth.Load()), States: s.stateCount.Load(), Steps: s.stepCount.Load()}
}

// startProgressReports calls [Options.Progress] periodically. No call is made once stop has returned.
func (s *search) startProgressReports() (stop func()) {
	if s.options.Progress == nil {
		return func() {}
	}
	ticker := time.NewTicker(progressInterval)
	done := make(chan struct{})
	go func() {
		for {
			select {
			case <-ticker.C:
				s.options.Progress(s.readProgress())
			case <-done:
				return
			}
		}
	}()
	return func() {
		ticker.Stop()
		done <- struct{}{}
	}
}
