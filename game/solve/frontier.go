package solve

import "sync/atomic"

// batchSize is the number of nodes that a worker takes at a time.
const batchSize = 32

// frontier is a list of nodes, in batches of up to batchSize.
type frontier [][]node

// batchPool recycles the batches of one worker.
type batchPool [][]node

func (f *frontier) appendNode(added node, pool *batchPool) {
	if len(*f) == 0 || len((*f)[len(*f)-1]) == batchSize {
		*f = append(*f, pool.takeBatch())
	}
	last := &(*f)[len(*f)-1]
	*last = append(*last, added)
}

func (p *batchPool) takeBatch() []node {
	if len(*p) == 0 {
		return make([]node, 0, batchSize)
	}
	batch := (*p)[len(*p)-1]
	*p = (*p)[:len(*p)-1]
	return batch
}

func (p *batchPool) putBatch(batch []node) {
	const maxFreeBatches = 8
	if len(*p) < maxFreeBatches {
		*p = append(*p, batch[:0])
	}
}

// frontierWorker is one worker of a strategy that expands a whole frontier at a time.
type frontierWorker interface {
	// visitNode is called with the expander at n, and may expand it.
	visitNode(n *node)
	getPool() *batchPool
}

// visitFrontier passes each node of nodes to a worker, and releases it. getWorker returns the worker
// that has a given index and expander. The frontier is split into one partition per worker. Each
// worker starts with its own, which it mostly produced and still has in its cache, and then takes
// batches from the others.
func (s *search) visitFrontier(nodes frontier, getWorker func(int, *expander) frontierWorker) {
	partitionCount := min(len(s.expanders), len(nodes))
	takenCounts := make([]struct {
		atomic.Int64
		_ cacheLinePadding
	}, partitionCount)
	s.runWorkers(partitionCount, func(workerIndex int, e *expander) {
		worker := getWorker(workerIndex, e)
		for offset := range partitionCount {
			partition := (workerIndex + offset) % partitionCount
			start := len(nodes) * partition / partitionCount
			end := len(nodes) * (partition + 1) / partitionCount
			for !s.isTerminated() {
				batchIndex := start + int(takenCounts[partition].Add(1)) - 1
				if batchIndex >= end {
					break
				}
				visitBatch(nodes[batchIndex], worker, e)
				nodes[batchIndex] = nil
			}
		}
	})
}

func visitBatch(batch []node, worker frontierWorker, e *expander) {
	e.beginBatch()
	for i := range batch {
		if e.loadNode(&batch[i]) {
			worker.visitNode(&batch[i])
		}
		e.releaseNode(&batch[i])
	}
	worker.getPool().putBatch(batch)
	e.endBatch()
}
