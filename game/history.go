package game

import (
	"slices"
	"unsafe"

	"tilery/tilemap"
)

// maxHistoryBytes limits the undo stack with its journal and, separately, the checkpoints.
const maxHistoryBytes = 64 << 20

// history is what a game keeps for undo. Recent turns are rolled back with the
// journal. An older position is rebuilt by replaying moves from the last
// checkpoint before it, or else from the start.
type history struct {
	maxBytes       int
	undoStack      []savepoint // before each of the most recent turns, oldest first
	undoStackBytes int
	checkpoints    []checkpoint // oldest first
	minTurn        int          // undo stops here; nonzero in a resumed game
}

// savepoint is a position to which the game can be rolled back, as long as the
// journal still has the changes since then.
type savepoint struct {
	turnState
	journalMark  tilemap.Mark
	messageCount int
}

// checkpoint is a full copy of the position after turn moves.
type checkpoint struct {
	turn         int
	messageCount int
	byteCount    int
	position     *Position
}

func (g *Game) takeSavepoint() savepoint {
	return savepoint{turnState: g.current, journalMark: g.journal.Mark(), messageCount: len(g.messages)}
}

func (g *Game) rollBack(to savepoint) {
	g.journal.Rollback(to.journalMark)
	g.current = to.turnState
	g.messages = g.messages[:to.messageCount]
}

// estimateUndoBytes estimates the memory, besides the journal's, that is kept
// alive to undo the turn that led from before to after.
func estimateUndoBytes(before, after *turnState) int {
	byteCount := int(unsafe.Sizeof(savepoint{})) + int(after.retainedBytes-before.retainedBytes)
	if before.state != after.state {
		byteCount += len(before.state)
	}
	if sight := before.display.Sight; sight != nil && sight != after.display.Sight {
		byteCount += sight.EstimateBytes()
	}
	return byteCount
}

// pushUndo makes the turn that was just played from before undoable. If the undo
// stack is then too large, it drops the older half and adds a checkpoint.
func (g *Game) pushUndo(before savepoint) {
	h := &g.history
	h.undoStack = append(h.undoStack, before)
	h.undoStackBytes += estimateUndoBytes(&before.turnState, &g.current)
	if g.journal.EstimateBytes()+h.undoStackBytes <= h.maxBytes || len(h.undoStack) == 1 {
		return
	}
	g.dropOldestUndo((len(h.undoStack) + 1) / 2)
	g.addCheckpoint(g.Position())
	h.evictCheckpoints(len(g.moves))
}

// popUndo rolls back the last turn. The undo stack must not be empty.
func (g *Game) popUndo() {
	h := &g.history
	last := len(h.undoStack) - 1
	h.undoStackBytes -= estimateUndoBytes(&h.undoStack[last].turnState, &g.current)
	g.rollBack(h.undoStack[last])
	h.undoStack[last] = savepoint{}
	h.undoStack = h.undoStack[:last]
	g.moves = g.moves[:len(g.moves)-1]
}

// dropOldestUndo removes count entries from the bottom of the undo stack, with their part of the journal.
func (g *Game) dropOldestUndo(count int) {
	h := &g.history
	h.undoStack = append(h.undoStack, g.takeSavepoint()) // a sentinel, so that each entry has a successor
	for i := range count {
		h.undoStackBytes -= estimateUndoBytes(&h.undoStack[i].turnState, &h.undoStack[i+1].turnState)
	}
	g.journal.DropBefore(h.undoStack[count].journalMark)
	h.undoStack = slices.Delete(h.undoStack[:len(h.undoStack)-1], 0, count)
}

func (g *Game) clearUndoStack() { g.dropOldestUndo(len(g.history.undoStack)) }

// addCheckpoint stores position, which must be the current one.
func (g *Game) addCheckpoint(position *Position) {
	g.history.checkpoints = append(g.history.checkpoints, checkpoint{
		turn:         len(g.moves),
		messageCount: len(g.messages),
		byteCount:    position.estimateBytes(),
		position:     position,
	})
}

// evictCheckpoints removes checkpoints until the rest fit in maxBytes. Each time
// it picks the one whose removal leaves the smallest gap relative to its age at
// currentTurn. It keeps the newest, and the oldest, at which a resumed game began.
func (h *history) evictCheckpoints(currentTurn int) {
	relativeGap := func(i int) float64 {
		gap := h.checkpoints[i+1].turn - h.checkpoints[i-1].turn
		age := currentTurn - h.checkpoints[i].turn
		return float64(gap) / float64(age)
	}
	for len(h.checkpoints) > 2 && h.sumCheckpointBytes() > h.maxBytes {
		evicted := 1
		for i := 2; i < len(h.checkpoints)-1; i++ {
			if relativeGap(i) < relativeGap(evicted) {
				evicted = i
			}
		}
		h.checkpoints = slices.Delete(h.checkpoints, evicted, evicted+1)
	}
}

func (h *history) sumCheckpointBytes() int {
	byteCount := 0
	for _, c := range h.checkpoints {
		byteCount += c.byteCount
	}
	return byteCount
}

func (h *history) dropCheckpointsAfter(turn int) {
	for n := len(h.checkpoints); n > 0 && h.checkpoints[n-1].turn > turn; n-- {
		h.checkpoints = slices.Delete(h.checkpoints, n-1, n)
	}
}

// Undo cancels the pending turn, or else reverts the last move with its
// messages. It reports whether there was anything to undo.
func (g *Game) Undo() (bool, error) {
	switch {
	case g.pending != nil:
		g.CancelPendingTurn()
		return true, nil
	case len(g.moves) == g.history.minTurn:
		g.discardPresentation()
		return false, nil
	}
	return true, g.RewindTo(len(g.moves) - 1)
}

// RewindTo returns to the position after the first turn moves; 0 restarts the
// game. It fails only if it has to replay moves, and one of them fails.
func (g *Game) RewindTo(turn int) error {
	g.CancelPendingTurn()
	g.discardPresentation()
	turn = min(max(turn, 0), len(g.moves))
	g.history.dropCheckpointsAfter(turn)
	if len(g.moves)-turn > len(g.history.undoStack) {
		return g.replayTo(turn)
	}
	for len(g.moves) > turn {
		g.popUndo()
	}
	return nil
}

// replayTo rebuilds the position after turn moves from the last checkpoint, or from the start.
func (g *Game) replayTo(turn int) error {
	trace := g.Trace
	g.Trace, g.isReplaying = nil, true
	defer func() { g.Trace, g.isReplaying = trace, false }()

	moves := g.moves[:turn]
	g.clearUndoStack()
	var err error
	if checkpoints := g.history.checkpoints; len(checkpoints) > 0 {
		last := checkpoints[len(checkpoints)-1]
		g.moves = g.moves[:last.turn]
		g.messages = g.messages[:last.messageCount]
		err = g.restorePosition(last.position)
	} else {
		g.moves = g.moves[:0]
		g.messages = nil
		g.unloadMaps()
		g.history.minTurn = 0
		err = g.runStart()
	}
	if err != nil {
		return err
	}
	return g.RunMoves(moves[len(g.moves):])
}
