package solve_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"tilery/game"
	"tilery/game/solve"
	"tilery/internal/must"
	"tilery/tilemap"
)

// searchByUndo is the reference: a breadth-first search that uses no hook, and no code of the
// solver. It returns the fewest moves that win g, or -1, and the number of positions.
func searchByUndo(t *testing.T, g *game.Game) (shortest, positionCount int) {
	shortest = -1
	visited := map[tilemap.Hash]bool{g.Hash(): true}
	for queue := [][]game.Move{nil}; len(queue) > 0; queue = queue[1:] {
		path := queue[0]
		sharedCount := 0
		for sharedCount < min(len(path), len(g.Moves())) && path[sharedCount].Action == g.Moves()[sharedCount].Action {
			sharedCount++
		}
		for len(g.Moves()) > sharedCount {
			must.Get(g.Undo())(t)
		}
		must.Do(t, g.RunMoves(path[sharedCount:]))
		for _, action := range g.Spec().Actions {
			must.Do(t, g.RunMove(game.Move{Action: action.Name}))
			if g.Status() == game.Won && shortest < 0 {
				shortest = len(g.Moves())
			}
			if !visited[g.Hash()] && g.Status() == game.Playing {
				queue = append(queue, append([]game.Move(nil), g.Moves()...))
			}
			visited[g.Hash()] = true
			must.Get(g.Undo())(t)
		}
	}
	return shortest, len(visited)
}

// generateBoard returns a room of 5 by 4 cells in XSB notation, whose boxes
// start away from its edges, so that many are solvable.
func generateBoard(random *rand.Rand, boxCount int) string {
	const width, height = 5, 4
	cells := []byte(strings.Repeat(" ", width*height))
	putSymbols := func(symbol byte, count, margin int) {
		for count > 0 {
			index := (margin+random.IntN(height-2*margin))*width + margin + random.IntN(width-2*margin)
			if cells[index] == ' ' {
				cells[index] = symbol
				count--
			}
		}
	}
	putSymbols('$', boxCount, 1)
	putSymbols('.', boxCount, 0)
	putSymbols('@', 1, 0)
	putSymbols('#', 2+random.IntN(3), 0)
	var rows []string
	for y := range height {
		rows = append(rows, "#"+string(cells[y*width:][:width])+"#")
	}
	return strings.Join(rows, "\n")
}

// slidingRules are Sokoban's, except that a box slides until something stops it. They have no hook.
const slidingRules = `
function rules.on_move(dx, dy)
  local x, y = map.find("player")
  local box_x, box_y = x + dx, y + dy
  while map.move("mob", box_x, box_y, box_x + dx, box_y + dy) do box_x, box_y = box_x + dx, box_y + dy end
  map.move("mob", x, y, x + dx, y + dy)
  if map.all("box", "goal") then game.win() end
end`

func TestVerdictsMatchReferenceSearch(t *testing.T) {
	starters := map[string]func(board string) *game.Game{
		"every hook": func(board string) *game.Game { return startSokoban(t, board) },
		"no hook": func(board string) *game.Game {
			return startCustomGame(t, slidingRules, strings.ReplaceAll(board, " ", "-"))
		},
	}
	for name, startGame := range starters {
		random := rand.New(rand.NewPCG(1, 2))
		outcomeCounts := map[solve.Outcome]int{}
		for i := range 30 {
			board := generateBoard(random, 1+i%3)
			shortest, positionCount := searchByUndo(t, startGame(board))
			workerCount := 1 + i%4
			for _, acceptsAny := range []bool{false, true} {
				// With a limit on steps, the shortening of a win does not depend on the clock.
				options := solve.Options{Workers: workerCount, Any: acceptsAny, MaxSteps: 1 << 30}
				result := must.Get(solve.Solve(t.Context(), startGame(board), options))(t)
				outcomeCounts[result.Outcome]++
				isRight := result.Outcome == solve.Unsolvable && shortest < 0 || result.Optimal && len(result.Moves) == shortest
				if !isRight {
					t.Errorf("%s, any %v: %s; expected %d moves for\n%s", name, acceptsAny, result.Summary(), shortest, board)
				}
			}
			graph := must.Get(solve.BuildGraph(t.Context(), startGame(board), solve.Options{Workers: workerCount}))(t)
			if !graph.IsComplete || graph.Len() != positionCount {
				t.Errorf("%s: the graph has %d positions, expected %d for\n%s", name, graph.Len(), positionCount, board)
			}
		}
		if outcomeCounts[solve.Solved] < 8 || outcomeCounts[solve.Unsolvable] < 8 {
			t.Errorf("%s: the boards are too alike: %v", name, outcomeCounts)
		}
	}
}
