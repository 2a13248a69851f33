package solve

import (
	"context"
	"maps"
	"math"
	"slices"

	"tilery/game"
)

// shortestSearch is a parallel A* search. The bound of a node is the length of its path plus
// its estimate. All nodes of the lowest bound are expanded before any other, so the result is a
// shortest one for any number of workers. With no hooks, this is a breadth-first search.
type shortestSearch struct {
	*search
	workers []*shortestWorker
	macros  macroCache
	bound   uint32 // of the nodes that are being expanded; no win has fewer moves
}

// shortestWorker is one worker of a shortestSearch. The value of a position in the
// position table is the fewest moves in which it has been reached.
type shortestWorker struct {
	*expander
	strategy *shortestSearch
	pool     batchPool
	// frontiers holds the nodes to expand, by bound. lastFrontier is its entry for lastBound.
	frontiers    map[uint32]*frontier
	lastFrontier *frontier
	lastBound    uint32

	// triedSteps are those of the node being expanded, if isCacheable.
	triedSteps  []cachedStep
	isCacheable bool

	// winEdge is the shortest win that this worker has found, and has winMoveCount moves.
	winEdge      edgeID
	winMoveCount uint32
}

// findShortest runs s, and returns a shortest win.
func (s *search) findShortest(ctx context.Context) (Result, error) {
	first, end, err := s.begin(ctx)
	if err != nil {
		return Result{}, err
	}
	defer end()
	strategy := &shortestSearch{search: s, workers: make([]*shortestWorker, len(s.expanders))}
	strategy.ensureWorker(0, first).addRoot()
	for !s.isTerminated() && strategy.advanceBound() {
		s.visitFrontier(strategy.takeFrontier(), func(workerIndex int, e *expander) frontierWorker {
			return strategy.ensureWorker(workerIndex, e)
		})
	}

	// A win that is not yet proved shortest is better than none.
	winEdge, winMoveCount := strategy.findBestWin()
	reason := s.termination.Load()
	isUnproved := reason != nil && reason.lastEdge == nil && reason.err == nil && winMoveCount < math.MaxUint32
	if isUnproved {
		s.termination.Store(&termination{lastEdge: &winEdge})
	}
	result, err := s.buildResult()
	switch {
	case result.Outcome != Solved:
	case isUnproved:
		result.Note = reason.note + noteMayBeLonger
	case s.hasSkippedAnswers.Load():
		result.Note = noteSkippedAnswers + noteMayBeLonger
	default:
		result.Optimal = true
	}
	return result, err
}

func (s *shortestSearch) ensureWorker(workerIndex int, e *expander) *shortestWorker {
	if s.workers[workerIndex] == nil {
		w := &shortestWorker{expander: e, strategy: s, frontiers: map[uint32]*frontier{}, winMoveCount: math.MaxUint32}
		e.visitChild = w.addChild
		s.workers[workerIndex] = w
	}
	return s.workers[workerIndex]
}

// advanceBound sets s.bound to the lowest bound of any node. It returns false if no node can lead
// to a shorter win than the best one so far, and then terminates the search if there is such a win.
func (s *shortestSearch) advanceBound() bool {
	s.bound = math.MaxUint32
	for _, w := range s.workers {
		if w != nil && len(w.frontiers) > 0 {
			s.bound = min(s.bound, slices.Min(slices.Collect(maps.Keys(w.frontiers))))
		}
	}
	winEdge, winMoveCount := s.findBestWin()
	if winMoveCount < math.MaxUint32 && winMoveCount <= s.bound {
		s.terminate(termination{lastEdge: &winEdge})
	}
	provedBound := min(s.bound, winMoveCount)
	switch {
	case s.hasSkippedAnswers.Load(): // a skipped answer might win in fewer moves
	case provedBound == math.MaxUint32:
		s.depth.Add(1)
	default:
		s.depth.Store(int64(provedBound) - 1)
	}
	if s.maxDepth > 0 && s.bound < winMoveCount && int(s.bound) > s.maxDepth {
		s.terminate(termination{note: noteMaxDepth})
	}
	return s.bound < winMoveCount && !s.isTerminated()
}

// findBestWin returns the shortest win so far. moveCount is math.MaxUint32 if there is none.
func (s *shortestSearch) findBestWin() (last edgeID, moveCount uint32) {
	moveCount = math.MaxUint32
	for _, w := range s.workers {
		if w != nil && w.winMoveCount < moveCount {
			last, moveCount = w.winEdge, w.winMoveCount
		}
	}
	return last, moveCount
}

// takeFrontier removes the nodes whose bound is s.bound from all workers, and returns them.
func (s *shortestSearch) takeFrontier() frontier {
	var nodes frontier
	for _, w := range s.workers {
		if w != nil && w.frontiers[s.bound] != nil {
			nodes = append(nodes, *w.frontiers[s.bound]...)
			delete(w.frontiers, s.bound)
			w.lastFrontier = nil
		}
	}
	return nodes
}

func (w *shortestWorker) getPool() *batchPool { return &w.pool }

func (w *shortestWorker) addRoot() {
	w.beginBatch()
	w.addPosition(w.computeKey(), func() uint32 { return 0 })
	w.enqueueNode(w.saveRoot(), 1)
	w.endBatch()
}

func (w *shortestWorker) enqueueNode(added node, bound uint32) {
	if w.lastFrontier == nil || bound != w.lastBound {
		if w.frontiers[bound] == nil {
			w.frontiers[bound] = &frontier{}
		}
		w.lastFrontier, w.lastBound = w.frontiers[bound], bound
	}
	w.lastFrontier.appendNode(added, &w.pool)
}

// visitNode expands n, unless its position has since been reached in fewer moves.
func (w *shortestWorker) visitNode(n *node) {
	if w.hooks.Estimate != nil || w.hooks.ListMacros != nil {
		found, _ := w.addPosition(w.nodeKey, func() uint32 { return n.moveCount })
		if found.getValue() < n.moveCount {
			return
		}
	}
	if w.hooks.ListMacros != nil {
		w.expandWithCache()
	} else {
		w.expandNode()
	}
}

// addChild records the position after w.step.
func (w *shortestWorker) addChild() error {
	moveCount, key := w.getChildMoveCount(), w.computeKey()
	if w.isCacheable {
		w.triedSteps = append(w.triedSteps, cachedStep{w.step.macro, w.step.walkTo, key})
	}
	if status := w.game.Status(); status != game.Playing {
		if status == game.Won {
			w.recordWin(moveCount)
		}
		return nil
	}
	if key == w.nodeKey || key == w.node.parentKey {
		return nil
	}
	found, isNew := w.addPosition(key, func() uint32 { return moveCount })
	if !isNew && !found.lowerValue(moveCount) {
		return nil
	}
	w.trackClosest()
	lowerBound, mayWin, err := w.evaluatePosition()
	if !mayWin {
		found.lowerValue(0) // so that it is not evaluated again
		return err
	}
	w.enqueueNode(w.saveChild(), max(moveCount+lowerBound, w.strategy.bound))
	return nil
}

// recordWin records that w.step wins, after moveCount moves from the root.
func (w *shortestWorker) recordWin(moveCount uint32) {
	if moveCount < w.winMoveCount {
		w.winEdge, w.winMoveCount = w.recordEdge(), moveCount
	}
	if moveCount <= w.strategy.bound {
		w.search.terminate(termination{lastEdge: new(w.winEdge)})
	}
}
