package analyze

import (
	"slices"

	"tilery/game"
	"tilery/game/solve"
)

// prospect is what a graph shows about the chance to win from a position.
type prospect uint8

const (
	deadEnd    prospect = iota // no win and no unexpanded position can be reached
	winnable                   // a win can be reached
	unresolved                 // only unexpanded positions could lead to a win
)

// classifyPositions returns the prospect of each position of graph, by its index.
func classifyPositions(graph *solve.Graph) []prospect {
	predecessors := buildPredecessorTable(graph)
	prospects := make([]prospect, graph.Len())
	var stack []uint32
	propagate := func(value prospect, isSource func(index int) bool) {
		visit := func(index uint32) {
			if prospects[index] == deadEnd {
				prospects[index] = value
				stack = append(stack, index)
			}
		}
		for index := range graph.Len() {
			if isSource(index) {
				visit(uint32(index))
			}
			for len(stack) > 0 {
				last := stack[len(stack)-1]
				stack = stack[:len(stack)-1]
				for _, source := range predecessors.listSources(last) {
					visit(source)
				}
			}
		}
	}
	propagate(winnable, func(index int) bool { return graph.Status(index) == game.Won })
	propagate(unresolved, func(index int) bool { return graph.Status(index) == game.Playing && !graph.IsExpanded(index) })
	return prospects
}

// findFirstDeadEnd returns the index of a dead end of the least depth, or -1. isExact is false
// if an unresolved position might be an earlier one.
func findFirstDeadEnd(graph *solve.Graph, prospects []prospect) (index int, isExact bool) {
	index = slices.Index(prospects, deadEnd)
	firstUnresolved := slices.Index(prospects, unresolved)
	return index, firstUnresolved < 0 || index >= 0 && graph.Depth(index) <= graph.Depth(firstUnresolved)
}

// predecessorTable is the reversed edges of a graph, in compressed sparse row form.
type predecessorTable struct {
	offsets []uint32 // into sources, for each position and one more
	sources []uint32
}

func buildPredecessorTable(graph *solve.Graph) predecessorTable {
	offsets := make([]uint32, graph.Len()+1)
	for index := range graph.Len() {
		for _, target := range graph.Edges(index) {
			offsets[target]++
		}
	}
	for index := range graph.Len() {
		offsets[index+1] += offsets[index]
	}
	// Each offset is the end of its row, and moves to the start as the row is filled.
	sources := make([]uint32, offsets[graph.Len()])
	for index := range graph.Len() {
		for _, target := range graph.Edges(index) {
			offsets[target]--
			sources[offsets[target]] = uint32(index)
		}
	}
	return predecessorTable{offsets, sources}
}

func (t predecessorTable) listSources(target uint32) []uint32 {
	return t.sources[t.offsets[target]:t.offsets[target+1]]
}
