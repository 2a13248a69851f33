package solve

import (
	"context"
	"errors"
	"sync/atomic"

	"tilery/game"
	"tilery/tilemap"
)

// anyWinSearch looks for a win of any length. It expands the positions in the order of an [openSet],
// and drops none unless a hook says so, so it also proves that a level is unsolvable.
//
// If the rules have backward hooks, half of the work goes to a second search from a win
// towards the root, and a position that both have reached completes a solution. The value
// of a position in the position table is a pathLabel.
type anyWinSearch struct {
	*search
	forward, backward *openSet // backward is nil if there are no such hooks
	isForwardDone     atomic.Bool
}

// pathLabel is the path to a position, and whether the backward search found it.
type pathLabel uint32

func newPathLabel(last edgeID, isBackward bool) pathLabel {
	if isBackward {
		return pathLabel(last<<1 | 1)
	}
	return pathLabel(last << 1)
}

func (l pathLabel) getEdge() edgeID { return edgeID(int32(l) >> 1) } // the sign restores rootEdge

func (l pathLabel) isBackward() bool { return l&1 == 1 }

// anyWinWorker is one worker of an anyWinSearch.
type anyWinWorker struct {
	*expander
	ranker
	parent     *candidate    // being expanded
	playerCell tilemap.Point // in parent
	children   []rankedCandidate
	// followUpIndex is that of the child to expand at once, or -1.
	followUpIndex int
}

// candidatesPerBatch is small, so that the order of the open set is nearly kept.
const candidatesPerBatch = 4

// findAnyWin runs s, and returns the first win that it finds.
func (s *search) findAnyWin(ctx context.Context) (Result, error) {
	s.needsShortest = false
	first, end, err := s.begin(ctx)
	if err != nil {
		return Result{}, err
	}
	defer end()
	strategy := &anyWinSearch{search: s, forward: newOpenSet()}
	firstWorker := newAnyWinWorker(first, 0)
	if err := strategy.addRoots(firstWorker); err != nil {
		s.terminate(termination{err: err})
	}
	s.runWorkers(len(s.expanders), func(workerIndex int, e *expander) {
		if workerIndex == 0 {
			strategy.runWorker(firstWorker, 0)
		} else {
			strategy.runWorker(newAnyWinWorker(e, workerIndex), workerIndex)
		}
	})
	return s.buildResult()
}

func newAnyWinWorker(e *expander, workerIndex int) *anyWinWorker {
	w := &anyWinWorker{expander: e, ranker: newRanker(uint64(workerIndex))}
	e.visitChild = w.addChild
	e.byteCount += 1 << atomTableBits
	return w
}

// addRoots queues the root and, if there are backward hooks, the winning positions.
func (s *anyWinSearch) addRoots(w *anyWinWorker) error {
	if s.isTerminated() {
		return nil
	}
	w.beginBatch()
	defer w.endBatch()
	w.addPosition(w.computeKey(), func() uint32 { return uint32(newPathLabel(rootEdge, false)) })
	backward := w.hooks.Backward
	err := w.addRoot(s.forward, backward != nil)
	if err != nil || backward == nil {
		return err
	}
	s.backward = newOpenSet()
	w.setDirection(true)
	w.explorer.BeginMacro()
	defer w.explorer.UndoMove()
	if err := backward.ArrangeWin(); err != nil {
		return err
	}
	for area := range game.IterateWalkAreas(w.game.Map(), &tilemap.Region{}) {
		if s.isTerminated() {
			break
		}
		w.explorer.PlacePlayer(getFirstCell(area))
		if err := w.addRoot(s.backward, true); err != nil {
			return err
		}
		w.endBatch()
		w.beginBatch()
	}
	return nil
}

// addRoot queues the current position in set. If isWalking is true, the position
// stands for all in which the player is elsewhere in the same area.
func (w *anyWinWorker) addRoot(set *openSet, isWalking bool) error {
	var walkArea *tilemap.Region
	if isWalking {
		var key tilemap.Hash
		key, walkArea = w.computeAreaKey()
		w.addPosition(key, func() uint32 { return uint32(newPathLabel(rootEdge, w.isBackward)) })
	}
	snapshot, isSaved := w.explorer.SaveSnapshot()
	if !isSaved {
		return errBackwardStructure
	}
	root := candidate{snapshot: snapshot, edge: rootEdge}
	w.byteCount += root.estimateBytes()
	rootRanking, err := w.rankPosition(w.expander, &root, walkArea)
	set.busyCount++ // no other worker runs yet
	set.returnBatch([]rankedCandidate{{root, rootRanking}})
	return err
}

var errBackwardStructure = errors.New("solver.backward can change only cells and state")

// runWorker expands batches until the search ends. The workers are split between the
// directions, and an unpaired one alternates.
func (s *anyWinSearch) runWorker(w *anyWinWorker, workerIndex int) {
	isUnpaired := workerIndex%2 == 0 && workerIndex == len(s.expanders)-1
	hasBackwardWork := s.backward != nil
	isBackward := workerIndex%2 == 1
	buffer := make([]candidate, 0, candidatesPerBatch)
	for !s.isTerminated() && !s.isForwardDone.Load() {
		isBackward = isBackward != isUnpaired && hasBackwardWork
		set := s.forward
		if isBackward {
			set = s.backward
		}
		batch := set.takeBatch(buffer)
		switch {
		case len(batch) > 0:
			w.setDirection(isBackward)
			w.expandBatch(batch, set)
		case isBackward:
			hasBackwardWork = false
		default:
			s.isForwardDone.Store(true)
		}
	}
}

func (w *anyWinWorker) expandBatch(batch []candidate, set *openSet) {
	w.beginBatch()
	for i := range batch {
		w.expandWithFollowUps(&batch[i])
	}
	w.endBatch()
	w.byteCount += set.returnBatch(w.children)
	clear(w.children)
	w.children = w.children[:0]
}

// expandWithFollowUps expands parent. While the best child goes on where its parent left off, and
// lowers the estimate, it is expanded too. That takes one piece all the way before the next.
func (w *anyWinWorker) expandWithFollowUps(parent *candidate) {
	w.parent = parent
	for w.loadNode(&parent.node) {
		w.playerCell, _ = game.FindPlayer(w.game.Map())
		w.followUpIndex = -1
		w.expandNode()
		w.byteCount -= parent.snapshot.EstimateBytes() / 2
		if w.followUpIndex < 0 {
			break
		}
		last := len(w.children) - 1
		*parent = w.children[w.followUpIndex].candidate
		w.children[w.followUpIndex] = w.children[last]
		w.children = w.children[:last]
	}
}

// addChild ends the search if the position after w.step completes a solution, and otherwise queues it if it is new.
func (w *anyWinWorker) addChild() error {
	status := w.game.Status()
	if status == game.Lost {
		return nil
	}
	if !w.isBackward && (status == game.Won || w.search.knownWins != nil && w.search.knownWins[w.game.SearchKey()] != nil) {
		w.search.terminate(termination{lastEdge: new(w.recordEdge())})
		return nil
	}
	var key tilemap.Hash
	var walkArea *tilemap.Region
	if w.step.hasWalk {
		key, walkArea = w.computeAreaKey()
	} else {
		key = w.computeKey()
	}
	if key == w.nodeKey || key == w.node.parentKey {
		return nil
	}
	found, isNew := w.addPosition(key, func() uint32 { return uint32(newPathLabel(w.recordEdge(), w.isBackward)) })
	if isNew {
		return w.queueChild(walkArea)
	}
	if other := pathLabel(found.getValue()); other.isBackward() != w.isBackward {
		forward, backward := w.recordEdge(), other.getEdge()
		if w.isBackward {
			forward, backward = backward, forward
		}
		w.search.terminate(termination{lastEdge: &forward, backwardEdge: &backward})
	}
	return nil
}

// maxFollowUpDistance is how far the player may end up from the last step for a step to count as its follow-up.
const maxFollowUpDistance = 1

func (w *anyWinWorker) queueChild(walkArea *tilemap.Region) error {
	estimate, mayWin, err := w.evaluatePosition()
	if !mayWin {
		return err
	}
	child := candidate{node: w.saveChild(), estimate: estimate, switchCount: w.parent.switchCount, stage: w.parent.stage}
	if w.isBackward && child.extraSteps != nil {
		return errBackwardStructure
	}
	playerCell, _ := game.FindPlayer(w.game.Map())
	isFollowUp := walkArea != nil && game.CountSteps(playerCell, w.playerCell) <= maxFollowUpDistance
	if !isFollowUp {
		child.switchCount++
	}
	childRanking, err := w.rankPosition(w.expander, &child, walkArea)
	if isFollowUp && child.estimate < w.parent.estimate && (w.followUpIndex < 0 || child.estimate < w.children[w.followUpIndex].estimate) {
		w.followUpIndex = len(w.children)
	}
	w.children = append(w.children, rankedCandidate{child, childRanking})
	w.byteCount += candidateBytes
	return err
}
