package solve

import (
	"context"
	"slices"
	"sync/atomic"
	"unsafe"

	"tilery/game"
)

// graphBuilder is a parallel breadth-first search that records every move. The value
// of a position in the position table is its index in the graph.
type graphBuilder struct {
	*search
	graph         *Graph
	workers       []*graphWorker
	positionCount atomic.Uint32
}

// graphWorker is one worker of a graphBuilder. It holds what it has found at the current depth.
type graphWorker struct {
	*expander
	builder   *graphBuilder
	pool      batchPool
	nodeIndex uint32 // of the position being expanded

	nextNodes  frontier
	added      []indexedPosition
	expansions []expansion
	links      []graphLink // of all expansions, in order
}

type indexedPosition struct {
	index    uint32
	position graphPosition
}

type expansion struct {
	index, linkCount uint32
	isPartial        bool // a dialogue had more branches than were tried
}

// The memory of a position and of a link, with the spare capacity of the slices that hold them.
const (
	graphPositionBytes = 2 * int(unsafe.Sizeof(graphPosition{}))
	graphLinkBytes     = 2 * int(unsafe.Sizeof(graphLink{}))
)

// buildGraph runs s. The positions along path, which starts at the root, are all expanded first,
// so that the graph grows around that path. They then all have the depth 0.
func (s *search) buildGraph(ctx context.Context, path []game.Move) (*Graph, error) {
	first, end, err := s.begin(ctx)
	if err != nil {
		return nil, err
	}
	defer end()
	builder := &graphBuilder{search: s, graph: &Graph{}, workers: make([]*graphWorker, len(s.expanders))}
	builder.ensureWorker(0, first).addPath(path)
	nodes := builder.mergeWorkers(0)
	for depth := uint32(1); len(nodes) > 0 && !s.isTerminated(); depth++ {
		s.visitFrontier(nodes, func(workerIndex int, e *expander) frontierWorker { return builder.ensureWorker(workerIndex, e) })
		nodes = builder.mergeWorkers(depth)
		if !s.isTerminated() && !s.hasSkippedAnswers.Load() {
			s.depth.Add(1)
		}
		if int(depth) == s.maxDepth && len(nodes) > 0 {
			s.terminate(termination{note: noteMaxDepth})
		}
	}
	result, err := s.buildResult()
	graph := builder.graph
	graph.IsComplete = result.Outcome == Unsolvable
	graph.Note = result.Note
	graph.Hooks = result.Hooks
	graph.ClosestMoves = result.ClosestMoves
	graph.Progress = result.Progress
	graph.steps = s.steps.steps
	return graph, err
}

func (b *graphBuilder) ensureWorker(workerIndex int, e *expander) *graphWorker {
	if b.workers[workerIndex] == nil {
		w := &graphWorker{expander: e, builder: b}
		e.visitChild = w.addLink
		b.workers[workerIndex] = w
	}
	return b.workers[workerIndex]
}

// mergeWorkers moves what the workers have found to the graph, and returns the
// positions to expand next. The new positions get the given depth.
func (b *graphBuilder) mergeWorkers(depth uint32) frontier {
	graph := b.graph
	positionCount := int(b.positionCount.Load())
	graph.positions = slices.Grow(graph.positions, positionCount-len(graph.positions))[:positionCount]
	var nodes frontier
	for _, w := range b.workers {
		if w == nil {
			continue
		}
		for _, added := range w.added {
			added.position.depth = depth
			graph.positions[added.index] = added.position
		}
		firstLink := uint32(len(graph.links))
		for _, expanded := range w.expansions {
			position := &graph.positions[expanded.index]
			position.firstLink = firstLink
			position.linkCount = expanded.linkCount
			position.isExpanded = !expanded.isPartial
			firstLink += expanded.linkCount
		}
		graph.links = append(graph.links, w.links...)
		nodes = append(nodes, w.nextNodes...)
		w.added, w.expansions, w.links, w.nextNodes = w.added[:0], w.expansions[:0], w.links[:0], nil
	}
	return nodes
}

func (w *graphWorker) getPool() *batchPool { return &w.pool }

func (w *graphWorker) takeIndex() uint32 { return w.builder.positionCount.Add(1) - 1 }

// addPath adds the root, and the position after each move of path.
func (w *graphWorker) addPath(path []game.Move) {
	w.beginBatch()
	defer w.endBatch()
	current := w.saveRoot()
	w.addPosition(w.computeKey(), w.takeIndex)
	w.addNewPosition(0, graphPosition{status: w.game.Status()}, func() node { return current })
	w.visitChild = func() error {
		current = w.saveChild()
		if found, isNew := w.addPosition(w.computeKey(), w.takeIndex); isNew {
			w.addNewPosition(found.getValue(), graphPosition{status: w.game.Status()}, func() node { return current })
		}
		return nil
	}
	w.stepLength = 1
	for _, move := range path {
		if !w.loadNode(new(current)) {
			break
		}
		w.step = step{move: move, actionIndex: findActionIndex(w.game.Spec(), move)}
		w.tryStep()
	}
	w.visitChild = w.addLink
}

// addNewPosition adds position at index. If it has moves to try, it queues the result of saveNode.
func (w *graphWorker) addNewPosition(index uint32, position graphPosition, saveNode func() node) {
	position.isExpanded = position.status != game.Playing || position.isPruned
	w.added = append(w.added, indexedPosition{index, position})
	w.byteCount += graphPositionBytes
	if !position.isExpanded {
		w.nextNodes.appendNode(saveNode(), &w.pool)
	}
}

func (w *graphWorker) visitNode(*node) {
	found, _ := w.addPosition(w.nodeKey, w.takeIndex)
	w.nodeIndex = found.getValue()
	firstLink := len(w.links)
	w.hasSkippedAnswers = false
	w.expandNode()
	if w.search.isTerminated() {
		w.links = w.links[:firstLink]
		return
	}
	w.expansions = append(w.expansions, expansion{w.nodeIndex, uint32(len(w.links) - firstLink), w.hasSkippedAnswers})
}

// isPrunable reports whether the hooks rule out a win from the position after w.step, within the limit on depth.
func (w *graphWorker) isPrunable() (bool, error) {
	lowerBound, mayWin, err := w.evaluatePosition()
	isTooFar := w.search.maxDepth > 0 && lowerBound > 1 && int(w.getChildMoveCount()+lowerBound) > w.search.maxDepth
	return !mayWin || isTooFar, err
}

// addLink records the move w.step, and the position after it.
func (w *graphWorker) addLink() error {
	key := w.computeKey()
	if key == w.nodeKey {
		return nil
	}
	found, isNew := w.addPosition(key, w.takeIndex)
	id := w.internStep()
	w.links = append(w.links, graphLink{found.getValue(), id})
	w.byteCount += graphLinkBytes
	if !isNew {
		return nil
	}
	position := graphPosition{parent: graphLink{w.nodeIndex, id}, status: w.game.Status()}
	var err error
	if position.status == game.Playing {
		w.trackClosest()
		position.isPruned, err = w.isPrunable()
	}
	w.addNewPosition(found.getValue(), position, w.saveChild)
	return err
}
