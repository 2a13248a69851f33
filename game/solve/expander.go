package solve

import (
	"errors"
	"slices"
	"unsafe"

	"tilery/game"
	"tilery/tilemap"
)

// A dialogue may loop, so these limit the answer sequences tried for one move.
const (
	maxAnswersPerMove  = 16
	maxBranchesPerMove = 2048
)

// maxUnflushedBytes bounds how far a worker can exceed the memory limit unnoticed.
const maxUnflushedBytes = 1 << 18

// node is a position to expand.
type node struct {
	snapshot game.Snapshot
	// extraSteps lead from snapshot to the position, if a snapshot cannot store
	// their effect, such as a resize.
	extraSteps []stepID
	// parentKey spares a lookup in the position table for steps that lead straight back.
	parentKey tilemap.Hash
	edge      edgeID
	moveCount uint32 // of the path that ends with edge
}

func (n *node) estimateBytes() int {
	return n.snapshot.EstimateBytes() + int(unsafe.Sizeof(*n)-unsafe.Sizeof(n.snapshot)) + 4*len(n.extraSteps)
}

// expander tries every step from a position, in its own copy of the game, and lets a strategy
// look at each position that results. It belongs to one goroutine at a time.
type expander struct {
	search     *search
	explorer   *game.Explorer
	game       *game.Game // explorer's
	hooks      expanderHooks
	guide      *game.SearchHooks // those of hooks for the direction
	isBackward bool
	stepIDs    map[stepKey]stepID // a cache of search.steps
	edges      edgeWriter
	closest    closestPosition

	// visitChild is the strategy's. It is called with the game at the position after step.
	visitChild func() error
	node       *node // being expanded
	nodeKey    tilemap.Hash
	step       step   // being tried
	stepLength uint32 // the number of moves of step
	stepEdge   edgeID // the path that ends with step; rootEdge until it is recorded

	hasSkippedAnswers bool // since a strategy last cleared it

	// Counts that endBatch has not yet added to the search's.
	stateCount, stepCount, byteCount int
}

func (s *search) newExpander() (*expander, error) {
	explorer, err := s.newExplorer(s.isTerminated)
	if err != nil {
		return nil, err
	}
	e := &expander{search: s, explorer: explorer, game: explorer.Game(), stepIDs: map[stepKey]stepID{}}
	e.setDirection(false)
	s.addCounts(0, 0, 2*e.game.Map().EstimateBytes())
	if err := e.loadHooks(); err != nil && !s.isTerminated() { // after termination, the error is only the cancellation
		return nil, err
	}
	return e, nil
}

// beginBatch must precede any use of the position table.
func (e *expander) beginBatch() { e.search.positions.beginReservation() }

// endBatch adds the expander's counts to the search's.
func (e *expander) endBatch() {
	e.search.positions.endReservation(e.stateCount)
	e.search.addCounts(e.stateCount, e.stepCount, e.byteCount)
	e.stateCount, e.stepCount, e.byteCount = 0, 0, 0
}

// addPosition is [positionTable.addKey], and counts a new position.
func (e *expander) addPosition(key tilemap.Hash, getValue func() uint32) (*slot, bool) {
	found, isNew := e.search.positions.addKey(key, getValue)
	if isNew {
		e.stateCount++
	}
	return found, isNew
}

// saveRoot returns the current position, which must be the root, as a node.
func (e *expander) saveRoot() node {
	snapshot, _ := e.explorer.SaveSnapshot() // it cannot fail before any move
	root := node{snapshot: snapshot, edge: rootEdge}
	e.byteCount += root.estimateBytes()
	return root
}

// saveChild returns the position after e.step as a node, which the caller must later pass to releaseNode.
func (e *expander) saveChild() node {
	child := node{parentKey: e.nodeKey, edge: e.recordEdge(), moveCount: e.getChildMoveCount()}
	var isSaved bool
	child.snapshot, isSaved = e.explorer.SaveSnapshot()
	if !isSaved {
		child.snapshot = e.node.snapshot
		child.extraSteps = append(slices.Clip(e.node.extraSteps), e.internStep())
	}
	e.byteCount += child.estimateBytes()
	return child
}

func (e *expander) releaseNode(n *node) {
	e.byteCount -= n.estimateBytes()
	*n = node{}
}

func (e *expander) getChildMoveCount() uint32 { return e.node.moveCount + e.stepLength }

// recordEdge returns the path from the root that ends with e.step.
func (e *expander) recordEdge() edgeID {
	if e.stepEdge == rootEdge {
		e.stepEdge = e.edges.appendEdge(&e.search.edges, edge{e.node.edge, e.internStep()})
		e.byteCount += edgeBytes
	}
	return e.stepEdge
}

func (e *expander) internStep() stepID {
	if e.step.macro == nil && !e.step.move.OnCell && e.step.move.Answers == nil {
		return stepID(e.step.actionIndex)
	}
	key := e.step.getKey()
	id, isCached := e.stepIDs[key]
	if !isCached {
		const internedStepBytes = 320
		id = e.search.steps.internStep(e.step)
		e.stepIDs[key] = id
		e.byteCount += internedStepBytes
	}
	return id
}

// loadNode makes n the current position. It returns false if the search has terminated.
func (e *expander) loadNode(n *node) bool {
	if e.search.isTerminated() {
		return false
	}
	e.node = n
	err := e.explorer.LoadSnapshot(&n.snapshot)
	for i := 0; err == nil && i < len(n.extraSteps); i++ {
		e.step = e.search.steps.lookUpStep(n.extraSteps[i])
		_, err = e.applyStep()
	}
	if err != nil {
		e.search.terminate(termination{err: err})
		return false
	}
	e.nodeKey = e.computeKey()
	return true
}

// expandNode tries every step from the node that is loaded.
func (e *expander) expandNode() {
	tryAllSteps := e.tryAllMoves
	if e.guide.ListMacros != nil {
		tryAllSteps = e.tryAllMacros
	}
	if err := tryAllSteps(); err != nil {
		e.failAfter(e.node.edge, err)
	}
}

// failAfter terminates the search with err, which occurred after the path that ends with last.
func (e *expander) failAfter(last edgeID, err error) {
	if e.isBackward {
		e.search.terminate(termination{err: err})
	} else {
		e.search.terminate(termination{lastEdge: &last, err: err})
	}
}

func (e *expander) tryAllMoves() error {
	e.stepLength = 1
	actions := e.game.Spec().Actions
	for actionIndex := range actions {
		action := &actions[actionIndex]
		e.step = step{move: game.Move{Action: action.Name, OnCell: action.OnCell}, actionIndex: actionIndex}
		if !action.OnCell {
			e.tryAllAnswers()
			continue
		}
		if err := e.tryAllCells(); err != nil || e.search.isTerminated() {
			return err
		}
	}
	return nil
}

// tryAllCells tries e.step on each cell on which its action is legal, in row order.
func (e *expander) tryAllCells() error {
	legalCells, err := e.game.SelectActionCells(e.step.actionIndex)
	if err != nil {
		return err
	}
	mask, frame := tilemap.Mask(tilemap.AllCells), e.game.Map().Bounds()
	if legalCells != nil {
		mask, frame = legalCells.Mask(), legalCells.Frame()
	}
	for at := range mask.Points(frame) {
		e.step.move.At = at
		e.tryAllAnswers()
		if e.search.isTerminated() {
			break
		}
	}
	return nil
}

// tryAllAnswers tries e.step with every sequence of answers, shortest first.
func (e *expander) tryAllAnswers() {
	move := &e.step.move
	move.Answers = nil
	var queue [][]int
	for triedCount := 0; ; triedCount++ {
		choiceCount := e.tryStep()
		if choiceCount > 0 && (len(move.Answers) == maxAnswersPerMove || triedCount+len(queue)+choiceCount > maxBranchesPerMove) {
			e.hasSkippedAnswers = true
			e.search.hasSkippedAnswers.Store(true)
			choiceCount = 0
		}
		for i := range choiceCount {
			queue = append(queue, append(slices.Clip(move.Answers), i+1))
		}
		if len(queue) == 0 || e.search.isTerminated() {
			return
		}
		move.Answers = queue[0]
		queue = queue[1:]
	}
}

// tryStep applies e.step, calls visitChild, and undoes the step. If the step leaves a
// question unanswered, it returns that question's number of choices.
func (e *expander) tryStep() (choiceCount int) {
	e.stepEdge = rootEdge
	choiceCount, err := e.applyStep()
	if err == nil && choiceCount == 0 {
		err = e.visitChild()
	}
	if err != nil && !errors.Is(err, game.ErrMoveCanceled) {
		e.failAfter(e.recordEdge(), err)
	}
	e.explorer.UndoMove()
	if e.stepCount >= reservationSize || e.stateCount >= reservationSize-1 || e.byteCount > maxUnflushedBytes {
		e.endBatch()
		e.beginBatch()
	}
	return choiceCount
}

func (e *expander) applyStep() (choiceCount int, err error) {
	if e.step.macro != nil {
		return 0, e.applyMacro()
	}
	e.stepCount++
	return e.explorer.ApplyMove(e.step.actionIndex, e.step.move)
}
