package solve

import "sync"

// maxViews is the number of views in which a node can be queued.
const maxViews = 3

// candidate is a node of a search for any win.
type candidate struct {
	node
	estimate uint32 // of the distance to the end; lower is better
	// switchCount is the number of steps on its path that went on to another part of the map.
	switchCount uint32
	stage       int // see [ranker.getStage]
}

type rankedCandidate struct {
	candidate
	ranking ranking
}

const candidateBlockSize = 256

// The memory of a candidate besides its node, and of a queue.
const (
	candidateBytes = 16 + maxViews*(orderCount+1)*12
	queueBytes     = 256
)

// openSet holds the candidates of one direction of a search that have not been expanded.
type openSet struct {
	mutex     sync.Mutex
	hasWork   sync.Cond // signaled when a worker has returned its batch
	blocks    []*[candidateBlockSize]candidate
	isPending []bool // by index
	views     [maxViews]view
	viewCount int
	turnCount int
	// busyCount is the number of workers that hold a batch, and so may add candidates.
	busyCount int
}

func newOpenSet() *openSet {
	s := &openSet{}
	s.hasWork.L = &s.mutex
	return s
}

// returnBatch adds the children of a batch from takeBatch, and returns the bytes of new queues.
func (s *openSet) returnBatch(children []rankedCandidate) (byteCount int) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for i := range children {
		child := &children[i]
		index := uint32(len(s.isPending))
		if index%candidateBlockSize == 0 {
			s.blocks = append(s.blocks, new([candidateBlockSize]candidate))
		}
		s.blocks[index/candidateBlockSize][index%candidateBlockSize] = child.candidate
		s.isPending = append(s.isPending, true)
		s.viewCount = max(s.viewCount, child.ranking.viewCount)
		for viewIndex := range child.ranking.viewCount {
			if s.views[viewIndex].addNode(index, &child.ranking.placements[viewIndex]) {
				byteCount += queueBytes
			}
		}
	}
	s.busyCount--
	s.hasWork.Broadcast()
	return byteCount
}

// takeBatch fills batch, up to its capacity, with the next candidates. It waits for other workers
// if there are none. Unless the result is empty, the caller must call returnBatch.
func (s *openSet) takeBatch(batch []candidate) []candidate {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	isPending := func(index uint32) bool { return s.isPending[index] }
	for len(batch) < cap(batch) {
		s.turnCount++
		index, found := s.views[s.turnCount%max(s.viewCount, 1)].takeNode(isPending)
		if !found {
			index, found = s.views[0].takeNode(isPending) // only this view has every node
		}
		if !found && len(batch) == 0 && s.busyCount > 0 {
			s.hasWork.Wait()
			continue
		}
		if !found {
			break
		}
		stored := &s.blocks[index/candidateBlockSize][index%candidateBlockSize]
		batch = append(batch, *stored)
		*stored = candidate{}
		s.isPending[index] = false
	}
	if len(batch) > 0 {
		s.busyCount++
	}
	return batch
}
