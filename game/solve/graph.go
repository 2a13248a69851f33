package solve

import (
	"context"
	"iter"
	"slices"

	"tilery/game"
)

// Graph is the positions that can be reached from a start, and the moves between them. The
// positions are numbered in breadth-first order, and the start is 0.
type Graph struct {
	// IsComplete is true if the graph has every position and move. Otherwise Note says why not.
	IsComplete bool
	Note       string
	// Hooks has [IgnoreHook] if that merged positions, and each hook that pruned some.
	Hooks []Hook
	// ClosestMoves is like [Result.ClosestMoves].
	ClosestMoves []game.Move
	// Progress.Depth is the number of depths whose positions have all been expanded.
	Progress

	positions []graphPosition
	links     []graphLink
	steps     []step // by ID
}

type graphPosition struct {
	parent     graphLink // back to the position from which this one was first reached
	depth      uint32
	firstLink  uint32 // in Graph.links
	linkCount  uint32
	status     game.Status
	isExpanded bool
	isPruned   bool
}

type graphLink struct {
	position uint32
	step     stepID
}

// BuildGraph explores every position that can be reached from that of g, which it does not
// modify. It returns a partial graph at a limit of options, or when ctx is done. An error comes
// from the level's scripts, and includes the moves that lead to it.
func BuildGraph(ctx context.Context, g *game.Game, options Options) (*Graph, error) {
	disabledHooks := []Hook{MacrosHook}
	if !options.PrunesGraph || options.MaxDepth == 0 {
		disabledHooks = append(disabledHooks, EstimateHook)
	}
	if !options.PrunesGraph {
		disabledHooks = append(disabledHooks, PruneHook)
	}
	return newProblem(g, options).newSearch(disabledHooks).buildGraph(ctx, nil)
}

// Len returns the number of positions.
func (g *Graph) Len() int { return len(g.positions) }

// Depth returns the fewest moves that lead to the position at index.
func (g *Graph) Depth(index int) int { return int(g.positions[index].depth) }

// Status says whether the game has ended in the position at index.
func (g *Graph) Status(index int) game.Status { return g.positions[index].status }

// IsExpanded reports whether [Graph.Edges] has the moves of the position at index.
// It is true for a position that has none because the game has ended or it is pruned.
func (g *Graph) IsExpanded(index int) bool { return g.positions[index].isExpanded }

// IsPruned reports whether a hook rejected the position at index. See [Options.PrunesGraph].
func (g *Graph) IsPruned(index int) bool { return g.positions[index].isPruned }

// Edges yields each move that changes the position at index, with the index of the position after it.
func (g *Graph) Edges(index int) iter.Seq2[game.Move, int] {
	return func(yield func(game.Move, int) bool) {
		for _, link := range g.getLinks(index) {
			if !yield(g.steps[link.step].move, int(link.position)) {
				return
			}
		}
	}
}

func (g *Graph) getLinks(index int) []graphLink {
	position := &g.positions[index]
	return g.links[position.firstLink:][:position.linkCount]
}

// MovesTo returns a shortest sequence of moves from the start to the position at index.
func (g *Graph) MovesTo(index int) []game.Move {
	return g.traceMoves(index, func(index int) graphLink { return g.positions[index].parent })
}

// traceMoves returns the moves from the start to the position at index, along the links back that getParent gives.
func (g *Graph) traceMoves(index int, getParent func(int) graphLink) []game.Move {
	var moves []game.Move
	for index != 0 {
		parent := getParent(index)
		moves = append(moves, g.steps[parent.step].move)
		index = int(parent.position)
	}
	slices.Reverse(moves)
	return moves
}
