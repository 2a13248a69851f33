package analyze_test

import (
	"slices"
	"testing"

	"tilery/game"
	"tilery/internal/must"
	"tilery/tilemap"
)

// referenceGraph is a plain breadth-first enumeration on the public methods of [game.Game].
// It shares no code with package solve, and uses no hooks.
type referenceGraph []*referencePosition

type referencePosition struct {
	route  []game.Move // a shortest one
	status game.Status
	edges  []referenceEdge
}

type referenceEdge struct {
	move   game.Move
	target *referencePosition
}

// buildReferenceGraph enumerates the positions of g up to maxDepth moves from the start.
func buildReferenceGraph(t *testing.T, g *game.Game, maxDepth int) referenceGraph {
	graph := referenceGraph{{status: g.Status()}}
	byHash := map[tilemap.Hash]*referencePosition{g.Hash(): graph[0]}
	for index := 0; index < len(graph); index++ {
		position := graph[index]
		if position.status != game.Playing || len(position.route) == maxDepth {
			continue
		}
		must.Do(t, g.RewindTo(0))
		must.Do(t, g.RunMoves(position.route))
		for moves := listMoves(g); len(moves) > 0; moves = moves[1:] {
			move := moves[0]
			must.Do(t, g.RewindTo(len(position.route)))
			must.Do(t, g.PlayMove(move))
			if question := g.Question(); question != nil {
				for choice := range question.Choices {
					moves = append(moves, move)
					moves[len(moves)-1].Answers = append(slices.Clip(move.Answers), choice+1)
				}
				continue
			}
			if byHash[g.Hash()] == nil {
				graph = append(graph, &referencePosition{route: slices.Clone(g.Moves()), status: g.Status()})
				byHash[g.Hash()] = graph[len(graph)-1]
			}
			position.edges = append(position.edges, referenceEdge{move, byHash[g.Hash()]})
		}
	}
	must.Do(t, g.RewindTo(0))
	return graph
}

func listMoves(g *game.Game) []game.Move {
	var moves []game.Move
	for _, action := range g.Spec().Actions {
		if !action.OnCell {
			moves = append(moves, game.Move{Action: action.Name})
			continue
		}
		for at := range tilemap.IteratePoints(g.Map().Bounds()) {
			moves = append(moves, game.Move{Action: action.Name, OnCell: true, At: at})
		}
	}
	return moves
}

// listShortestSolutions returns each shortest solution as text, sorted.
func (graph referenceGraph) listShortestSolutions() []string {
	firstWin := slices.IndexFunc(graph, func(position *referencePosition) bool { return position.status == game.Won })
	if firstWin < 0 {
		return nil
	}
	moveCount := len(graph[firstWin].route)
	var solutions []string
	var extendRoute func(position *referencePosition, route []game.Move)
	extendRoute = func(position *referencePosition, route []game.Move) {
		if position.status == game.Won {
			solutions = append(solutions, game.FormatMoves(route))
		}
		for _, edge := range position.edges {
			if len(route) < moveCount && len(edge.target.route) == len(route)+1 {
				extendRoute(edge.target, append(route, edge.move))
			}
		}
	}
	extendRoute(graph[0], nil)
	slices.Sort(solutions)
	return solutions
}

// listDeadEnds returns the positions from which no win is possible, nearest to the start first.
func (graph referenceGraph) listDeadEnds() referenceGraph {
	isWinnable := map[*referencePosition]bool{}
	leadsToWin := func(edge referenceEdge) bool { return isWinnable[edge.target] }
	for previousCount := -1; previousCount != len(isWinnable); {
		previousCount = len(isWinnable)
		for _, position := range slices.Backward(graph) {
			if position.status == game.Won || slices.ContainsFunc(position.edges, leadsToWin) {
				isWinnable[position] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(graph), func(position *referencePosition) bool { return isWinnable[position] })
}

// listUnvisitedCells plays each of solutions in g, and compares every position with the start.
func listUnvisitedCells(t *testing.T, g *game.Game, solutions []string) []tilemap.Point {
	start := g.Map().Clone()
	unvisited := tilemap.SelectRegion(start.Bounds(), start.PassableMask())
	playerCell, _ := game.FindPlayer(start)
	unvisited.Remove(playerCell)
	for _, solution := range solutions {
		for _, move := range must.Get(game.ParseMoves(solution))(t) {
			must.Do(t, g.RunMove(move))
			for _, at := range slices.Collect(unvisited.Points()) {
				isChanged := func(layer *tilemap.Layer) bool { return layer.At(at) != start.Layer(layer.Name()).At(at) }
				if move.OnCell && move.At == at || slices.ContainsFunc(g.Map().Layers(), isChanged) {
					unvisited.Remove(at)
				}
			}
		}
		must.Do(t, g.RewindTo(0))
	}
	return slices.Collect(unvisited.Points())
}
