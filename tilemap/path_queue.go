package tilemap

import "slices"

// bucketQueue is the open set of findDiagonalPath: a priority queue of cells, ordered by their
// estimate of the total path cost.
//
// A step either leaves that estimate unchanged or adds between 2-√2 and 2√2 to it. With
// buckets half a step wide, the current bucket therefore receives only entries that tie
// with its minimum, and eight buckets in a ring cover every possible estimate.
type bucketQueue struct {
	buckets    [8][]queueEntry
	lowerBound cost // the lowest estimate that the current bucket can hold
}

const bucketWidth = straightCost / 2

// queueEntry packs an estimate, relative to its bucket's lower bound, above a cell index.
type queueEntry uint64

const cellIndexBits = 24

func newBucketQueue(minEstimate cost) bucketQueue {
	queue := bucketQueue{lowerBound: minEstimate - minEstimate%bucketWidth}
	storage := new([8][32]queueEntry) // one allocation is enough for a short path
	for i := range storage {
		queue.buckets[i] = storage[i][:0]
	}
	return queue
}

func (q *bucketQueue) bucketFor(estimate cost) *[]queueEntry {
	return &q.buckets[uint64(estimate)/uint64(bucketWidth)%8]
}

func (q *bucketQueue) push(estimate cost, index int32) {
	bucket := q.bucketFor(estimate)
	*bucket = append(*bucket, queueEntry(estimate)%queueEntry(bucketWidth)<<cellIndexBits|queueEntry(index))
}

// pop removes an entry with the lowest estimate. It breaks ties in favour of the newest
// entry, so that the search crosses open areas without expanding every equal path.
func (q *bucketQueue) pop() (estimate cost, index int32, ok bool) {
	bucket := q.bucketFor(q.lowerBound)
	for emptyCount := 1; len(*bucket) == 0; emptyCount++ {
		if emptyCount == len(q.buckets) {
			return 0, 0, false
		}
		q.lowerBound += bucketWidth
		bucket = q.bucketFor(q.lowerBound)
		slices.Sort(*bucket)
		slices.Reverse(*bucket)
	}
	last := len(*bucket) - 1
	entry := (*bucket)[last]
	*bucket = (*bucket)[:last]
	return q.lowerBound + cost(entry>>cellIndexBits), int32(entry % (1 << cellIndexBits)), true
}
