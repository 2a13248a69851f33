package solve

import "slices"

// maxScores is the number of scores of a queue: up to three from a hook, and one of the solver's own.
const maxScores = 4

// scores are measures of progress. Each is better if it is higher.
type scores [maxScores]int32

// isDominatedBy reports whether other differs from s, and is at least as good in every score.
func (s scores) isDominatedBy(other scores) bool {
	for i := range s {
		if other[i] < s[i] {
			return false
		}
	}
	return s != other
}

// features select the queue of a position in one view.
type features struct {
	scores scores
	// kind separates positions without saying which is better.
	kind uint64
}

// The orders of a queue, which take turns.
const (
	byEstimate = iota // exploits: the lowest estimate first
	byNovelty         // explores: the position with the rarest atom first
	byChance          // escapes from a region in which both mislead
	orderCount
)

// queueEntry is a priority, in the high half, and the index of a node. The lowest goes first.
type queueEntry uint64

// entryHeap is a binary min-heap. It avoids container/heap, which allocates for each entry.
type entryHeap []queueEntry

func (h *entryHeap) pushEntry(entry queueEntry) {
	*h = append(*h, entry)
	entries := *h
	index := len(entries) - 1
	for index > 0 && entries[(index-1)/2] > entry {
		entries[index] = entries[(index-1)/2]
		index = (index - 1) / 2
	}
	entries[index] = entry
}

func (h *entryHeap) popEntry() queueEntry {
	entries := *h
	count := len(entries) - 1
	lowest, moved := entries[0], entries[count]
	index := 0
	for child := 1; child < count; child = 2*index + 1 {
		if child+1 < count && entries[child+1] < entries[child] {
			child++
		}
		if moved <= entries[child] {
			break
		}
		entries[index] = entries[child]
		index = child
	}
	entries[index] = moved
	*h = entries[:count]
	return lowest
}

// featureQueue holds the nodes that have equal features. Each node is in all of its heaps.
type featureQueue struct {
	features  features
	heaps     [orderCount]entryHeap
	turnCount int
}

// takeNode removes and returns the next node for which isPending is true.
func (q *featureQueue) takeNode(isPending func(uint32) bool) (nodeIndex uint32, found bool) {
	q.turnCount++
	heap := &q.heaps[q.turnCount%orderCount]
	for len(*heap) > 0 {
		if nodeIndex := uint32(heap.popEntry()); isPending(nodeIndex) {
			return nodeIndex, true
		}
	}
	q.heaps = [orderCount]entryHeap{} // the others have no pending node either
	return 0, false
}

func (q *featureQueue) isEmpty() bool { return q.heaps[0] == nil }

// queueRotation lets queues take turns.
type queueRotation struct {
	queues    []*featureQueue
	nextIndex int
}

// takeNode returns a node of the next queue that has one. It passes each
// queue that it finds empty to onEmpty, and drops it.
func (r *queueRotation) takeNode(isPending func(uint32) bool, onEmpty func(*featureQueue)) (nodeIndex uint32, found bool) {
	for len(r.queues) > 0 {
		r.nextIndex %= len(r.queues)
		queue := r.queues[r.nextIndex]
		if nodeIndex, found := queue.takeNode(isPending); found {
			r.nextIndex++
			return nodeIndex, true
		}
		onEmpty(queue)
		last := len(r.queues) - 1
		r.queues[r.nextIndex] = r.queues[last]
		r.queues = r.queues[:last]
	}
	return 0, false
}

// view divides the nodes into queues by one choice of features. The queues take turns, so that a
// position of a new kind is soon expanded, however bad it looks. Every third turn goes to the
// leaders: the queues whose scores no other queue's dominate. Another third goes to the most novel
// node of all, because a queue that has nothing new to offer may never become empty. If no node
// has a view priority, the leaders get those turns too.
type view struct {
	queueByFeatures   map[features]*featureQueue
	all, leaders      queueRotation
	mostNovel         entryHeap // of the nodes that have a view priority
	turnCount         int
	nextLeadersUpdate int // the turn at which leaders is recomputed, if areLeadersStale
	areLeadersStale   bool
}

// addNode queues the node at nodeIndex, and reports whether that took a new queue.
func (v *view) addNode(nodeIndex uint32, placed *placement) (isNewQueue bool) {
	nodeFeatures := placed.features
	if placed.hasViewPriority {
		v.mostNovel.pushEntry(queueEntry(placed.viewPriority)<<32 | queueEntry(nodeIndex))
	}
	queue := v.queueByFeatures[nodeFeatures]
	if queue == nil {
		if v.queueByFeatures == nil {
			v.queueByFeatures = map[features]*featureQueue{}
		}
		queue = &featureQueue{features: nodeFeatures}
		v.queueByFeatures[nodeFeatures] = queue
		v.all.queues = append(v.all.queues, queue)
		isNewQueue = true
	}
	v.areLeadersStale = v.areLeadersStale || queue.isEmpty()
	for order, priority := range placed.priorities {
		queue.heaps[order].pushEntry(queueEntry(priority)<<32 | queueEntry(nodeIndex))
	}
	return isNewQueue
}

// takeNode removes and returns the next node for which isPending is true.
func (v *view) takeNode(isPending func(uint32) bool) (nodeIndex uint32, found bool) {
	v.turnCount++
	if v.areLeadersStale && v.turnCount >= v.nextLeadersUpdate {
		v.updateLeaders()
	}
	for v.turnCount%3 == 1 && len(v.mostNovel) > 0 {
		if nodeIndex := uint32(v.mostNovel.popEntry()); isPending(nodeIndex) {
			return nodeIndex, true
		}
	}
	if v.turnCount%3 != 0 {
		if nodeIndex, found := v.leaders.takeNode(isPending, func(*featureQueue) { v.areLeadersStale = true }); found {
			return nodeIndex, true
		}
	}
	return v.all.takeNode(isPending, func(queue *featureQueue) {
		delete(v.queueByFeatures, queue.features)
		v.areLeadersStale = true
	})
}

// updateLeaders visits every queue, so the more there are, the later it runs again.
func (v *view) updateLeaders() {
	const maxFrontSize = 64
	var front []scores
	for _, queue := range v.all.queues {
		candidate := queue.features.scores
		if queue.isEmpty() || slices.Contains(front, candidate) || slices.ContainsFunc(front, candidate.isDominatedBy) {
			continue
		}
		front = slices.DeleteFunc(front, func(other scores) bool { return other.isDominatedBy(candidate) })
		if len(front) < maxFrontSize {
			front = append(front, candidate)
		}
	}
	v.leaders.queues = v.leaders.queues[:0]
	for _, queue := range v.all.queues {
		if slices.Contains(front, queue.features.scores) {
			v.leaders.queues = append(v.leaders.queues, queue)
		}
	}
	v.areLeadersStale = false
	v.nextLeadersUpdate = v.turnCount + len(v.all.queues)/8
}
