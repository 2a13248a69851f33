package solve

import (
	"slices"
	"sync"
)

// edge is the step by which a position was reached.
type edge struct {
	parent edgeID // the edge that leads to the position before the step
	step   stepID
}

// edgeID identifies an edge, and with it the whole path from the root that ends with that edge.
type edgeID uint32

// rootEdge is the empty path.
const rootEdge = ^edgeID(0)

const (
	edgeBytes     = 8
	edgeBlockSize = 512
)

// edgeLog stores the edges of all workers. Each worker fills blocks of its own.
type edgeLog struct {
	mutex  sync.Mutex
	blocks []*[edgeBlockSize]edge
}

// edgeWriter is one worker's block of an edgeLog.
type edgeWriter struct {
	block  *[edgeBlockSize]edge
	nextID edgeID
}

func (w *edgeWriter) appendEdge(log *edgeLog, added edge) edgeID {
	if w.nextID%edgeBlockSize == 0 {
		w.block = new([edgeBlockSize]edge)
		log.mutex.Lock()
		w.nextID = edgeID(len(log.blocks) * edgeBlockSize)
		log.blocks = append(log.blocks, w.block)
		log.mutex.Unlock()
	}
	w.block[w.nextID%edgeBlockSize] = added
	w.nextID++
	return w.nextID - 1
}

// listSteps returns the path that ends with last. No worker may be running.
func (l *edgeLog) listSteps(last edgeID) []stepID {
	var steps []stepID
	for last != rootEdge {
		current := l.blocks[last/edgeBlockSize][last%edgeBlockSize]
		steps = append(steps, current.step)
		last = current.parent
	}
	slices.Reverse(steps)
	return steps
}
