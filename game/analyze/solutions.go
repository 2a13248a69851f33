package analyze

import (
	"context"
	"math/big"
	"sort"

	"tilery/game"
	"tilery/game/solve"
	"tilery/tilemap"
)

// solutionSet is all shortest solutions of a level, as a subgraph of its positions.
type solutionSet struct {
	graph     *solve.Graph
	moveCount int
	// suffixes has an entry for each position that is on a shortest solution, by its index in graph.
	suffixes map[int]suffixSet
}

// suffixSet summarizes the move sequences that complete a shortest solution from one position.
type suffixSet struct {
	count *big.Int
	// hash depends only on the sequences, so it can be compared between levels.
	hash tilemap.Hash
}

// edge is a move, and the index of the position that it leads to.
type edge struct {
	move   game.Move
	target int
}

// findFirstWin returns the index of a won position of the least depth in graph, or -1.
func findFirstWin(graph *solve.Graph) int {
	for index := range graph.Len() {
		if graph.Status(index) == game.Won {
			return index
		}
	}
	return -1
}

// findShortestSolutions returns nil unless graph has a win, and every position before its depth is expanded.
func findShortestSolutions(graph *solve.Graph) *solutionSet {
	firstWin := findFirstWin(graph)
	if firstWin < 0 || graph.Depth(firstWin) > graph.Progress.Depth {
		return nil
	}
	s := &solutionSet{graph: graph, moveCount: graph.Depth(firstWin), suffixes: map[int]suffixSet{}}
	for index := countPositionsBefore(graph, s.moveCount+1) - 1; index >= 0; index-- {
		if graph.Status(index) == game.Won {
			s.suffixes[index] = suffixSet{count: big.NewInt(1)}
			continue
		}
		edges := s.listEdges(index)
		if len(edges) == 0 {
			continue
		}
		suffixes := suffixSet{count: new(big.Int)}
		for _, edge := range edges {
			next := s.suffixes[edge.target]
			suffixes.count.Add(suffixes.count, next.count)
			edgeHash := tilemap.HashString(edge.move.String()).MixUint64(next.hash.Hi).MixUint64(next.hash.Lo)
			suffixes.hash = suffixes.hash.Xor(edgeHash)
		}
		s.suffixes[index] = suffixes
	}
	return s
}

// countPositionsBefore returns the number of positions of graph that fewer than depth moves reach.
func countPositionsBefore(graph *solve.Graph, depth int) int {
	return sort.Search(graph.Len(), func(index int) bool { return graph.Depth(index) >= depth })
}

// listEdges returns the edges by which shortest solutions leave the position at index.
func (s *solutionSet) listEdges(index int) []edge {
	var edges []edge
	for move, target := range s.graph.Edges(index) {
		if s.graph.Depth(target) > s.graph.Depth(index) && s.suffixes[target].count != nil {
			edges = append(edges, edge{move, target})
		}
	}
	return edges
}

// getWholeSet returns the count and the hash of the whole solutions.
func (s *solutionSet) getWholeSet() suffixSet { return s.suffixes[0] }

// listFirstSolution returns the first solution in the order of the rules' actions, which is the same on any number of cores.
func (s *solutionSet) listFirstSolution() []game.Move {
	var moves []game.Move
	for edges := s.listEdges(0); len(edges) > 0; edges = s.listEdges(edges[0].target) {
		moves = append(moves, edges[0].move)
	}
	return moves
}

// findUnvisitedCells plays every edge of s in g, which must be at its start. It returns the passable
// cells of g's current map that no move changes or acts on, or nil if ctx ends first.
func (s *solutionSet) findUnvisitedCells(ctx context.Context, g *game.Game) (*tilemap.Region, error) {
	firstPath := g.Path()
	unvisited := tilemap.SelectRegion(g.Map().Bounds(), g.Map().PassableMask())
	if at, hasPlayer := game.FindPlayer(g.Map()); hasPlayer {
		unvisited.Remove(at)
	}
	isReached := map[int]bool{}
	// pendingEdges has, for the start and for each move that is played, the edges still to try from there.
	pendingEdges := [][]edge{s.listEdges(0)}
	for len(pendingEdges) > 0 && ctx.Err() == nil {
		depth := len(pendingEdges) - 1
		if len(pendingEdges[depth]) == 0 {
			pendingEdges = pendingEdges[:depth]
			continue
		}
		edge := pendingEdges[depth][0]
		pendingEdges[depth] = pendingEdges[depth][1:]
		if err := g.RewindTo(depth); err != nil {
			return nil, err
		}
		if err := playAndRemoveCells(g, edge.move, firstPath, unvisited); err != nil {
			return nil, err
		}
		if !isReached[edge.target] {
			isReached[edge.target] = true
			pendingEdges = append(pendingEdges, s.listEdges(edge.target))
		}
	}
	if len(pendingEdges) > 0 {
		return nil, nil
	}
	return unvisited, nil
}

// playAndRemoveCells plays move, and removes from cells those of the map at path that it changes or acts on.
func playAndRemoveCells(g *game.Game, move game.Move, path string, cells *tilemap.Region) error {
	var target *tilemap.Map
	if g.Path() == path {
		target = g.Map()
		if move.OnCell {
			cells.Remove(move.At)
		}
	}
	journal := g.Map().Journal()
	mark := journal.Mark()
	if err := g.RunMove(move); err != nil {
		return err
	}
	if g.Path() == path {
		target = g.Map()
	}
	removeChanged := func(layer *tilemap.Layer, area tilemap.Rect, changed tilemap.Mask) {
		if layer.Map() == target {
			for at := range changed.Points(area) {
				cells.Remove(at)
			}
		}
	}
	// A turn that is too large for the undo history, or that resizes a map, counts as changing every cell.
	isDropped := journal.IsEmpty() && journal.Mark() != mark
	if (isDropped || !journal.VisitChanges(mark, removeChanged)) && target != nil {
		*cells = tilemap.Region{}
	}
	return nil
}
