package analyze_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tilery/game"
	"tilery/game/analyze"
	"tilery/game/solve"
	"tilery/internal/must"
)

// In trapRules the player collects every goal, loses on walking into a box, and is asked before each goal.
const trapRules = `
local rules = {}
function rules.on_move(dx, dy)
  local x, y = map.find("player")
  local next_x, next_y = x + dx, y + dy
  if map.has(next_x, next_y, "box") then return game.lose() end
  if not map.move("mob", x, y, next_x, next_y) then return end
  if map.has(next_x, next_y, "goal") and game.ask("Take it?", { "Yes", "No", "Of course" }) ~= 2 then
    map.set("doodad", next_x, next_y, nil)
    map.set("floor", x, y, "wall")
  end
  if not map.find("goal") then game.win() end
end
return rules`

// In slideRules a click moves a box right or down, and the game is won when each is on a goal.
const slideRules = `
local function make_action(name, dx, dy)
  return { name = name, run = function(x, y)
    if map.has(x, y, "box") then map.move("mob", x, y, x + dx, y + dy) end
    if map.all("box", "goal") then game.win() end
  end }
end
return { actions = { make_action("east", 1, 0), make_action("south", 0, 1) } }`

const boardWidth, boardHeight = 6, 5

// generateBoard returns the rows of a walled room with random inner walls and the given pieces.
func generateBoard(random *rand.Rand, pieces string) string {
	cells := []byte(pieces + strings.Repeat("#", random.IntN(3)) + strings.Repeat("-", boardWidth*boardHeight))
	cells = cells[:(boardWidth-2)*(boardHeight-2)]
	random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	board := strings.Repeat("#", boardWidth) + "\n"
	for row := range slices.Chunk(cells, boardWidth-2) {
		board += "#" + string(row) + "#\n"
	}
	return board + strings.Repeat("#", boardWidth)
}

// forEachRandomBoard runs check as a subtest on seeded boards of three games.
func forEachRandomBoard(t *testing.T, check func(t *testing.T, luaCode, board string)) {
	for _, test := range []struct {
		name, luaCode, pieces string
		boardCount            int
	}{
		{"one box", "", "@$.", 30},
		{"two boxes", "", "@$.*", 30},
		{"traps", trapRules, "@$..", 5},
		{"slides", slideRules, "@$.*", 10},
	} {
		random := rand.New(rand.NewPCG(17, uint64(len(test.name))))
		for range test.boardCount {
			board := generateBoard(random, test.pieces)
			t.Run(test.name, func(t *testing.T) {
				t.Log("\n" + board)
				check(t, test.luaCode, board)
			})
		}
	}
}

// listRedundantTiles edits the text of board to remove each tile that the analysis tests, and
// returns those that leave solutions the same, as "TILE X,Y", sorted.
func listRedundantTiles(t *testing.T, luaCode, board string, solutions []string) []string {
	type removal struct{ tile, replacement string }
	removals := map[rune][]removal{'#': {{"wall", "-"}}, '$': {{"box", "-"}}, '.': {{"goal", "-"}}, '*': {{"box", "."}, {"goal", "$"}}}
	moveCount := len(must.Get(game.ParseMoves(solutions[0]))(t))
	const stride = boardWidth + 1
	var redundant []string
	for index, symbol := range board {
		x, y := index%stride, index/stride
		if x == 0 || y == 0 || x >= boardWidth-1 || y == boardHeight-1 {
			continue
		}
		neighbours := []byte{board[index], board[index-1], board[index+1], board[index-stride], board[index+stride]}
		if string(neighbours) == "#####" {
			continue
		}
		for _, removal := range removals[symbol] {
			variant := startBoard(t, luaCode, board[:index]+removal.replacement+board[index+1:])
			if slices.Equal(buildReferenceGraph(t, variant, moveCount).listShortestSolutions(), solutions) {
				redundant = append(redundant, fmt.Sprintf("%s %d,%d", removal.tile, x, y))
			}
		}
	}
	slices.Sort(redundant)
	return redundant
}

func formatElements(elements []analyze.Element) []string {
	var texts []string
	for _, element := range elements {
		texts = append(texts, fmt.Sprintf("%s %d,%d", element.Tile, element.At.X, element.At.Y))
	}
	slices.Sort(texts)
	return texts
}

func TestFiguresEqualReferenceSearch(t *testing.T) {
	solvedCount, unsolvableCount, redundantCount := 0, 0, 0
	forEachRandomBoard(t, func(t *testing.T, luaCode, board string) {
		g := startBoard(t, luaCode, board)
		graph := buildReferenceGraph(t, g, math.MaxInt)
		solutions, deadEnds := graph.listShortestSolutions(), graph.listDeadEnds()
		report := analyzeBoard(t, luaCode, board, analyze.Options{Workers: 1 + len(graph)%3})

		assertEqual(t, "complete", report.IsComplete(), true)
		assertEqual(t, "positions", report.PositionCount.Value, len(graph))
		assertEqual(t, "dead ends", report.DeadEndCount.Value, len(deadEnds))
		assertEqual(t, "solutions", report.SolutionCount.Value.Int64(), int64(len(solutions)))
		assertEqual(t, "has a first dead end", report.FirstDeadEnd.Value != nil, len(deadEnds) > 0)
		if len(deadEnds) > 0 {
			assertEqual(t, "depth of the first dead end", len(report.FirstDeadEnd.Value.Moves), len(deadEnds[0].route))
		}
		if len(solutions) == 0 {
			unsolvableCount++
			assertEqual(t, "outcome", report.Outcome, solve.Unsolvable)
			return
		}
		solvedCount++
		redundantCount += len(report.Redundant.Value)
		moveCount := len(report.Solution.Value)
		nearerCount := slices.IndexFunc(graph, func(position *referencePosition) bool { return len(position.route) == moveCount })
		assertEqual(t, "the solution is a shortest one", slices.Contains(solutions, game.FormatMoves(report.Solution.Value)), true)
		assertEqual(t, "difficulty", report.Difficulty, analyze.Figure[float64]{Value: math.Log2(float64(moveCount * nearerCount)), Accuracy: analyze.Exact})
		assertEqual(t, "unvisited cells", fmt.Sprint(slices.Collect(report.UnvisitedCells.Value.Points())), fmt.Sprint(listUnvisitedCells(t, g, solutions)))
		assertEqual(t, "redundant tiles", fmt.Sprint(formatElements(report.Redundant.Value)), fmt.Sprint(listRedundantTiles(t, luaCode, board, solutions)))
	})
	if min(solvedCount, unsolvableCount, redundantCount) < 10 {
		t.Errorf("the boards cover too little: %d solved, %d unsolvable, %d redundant tiles", solvedCount, unsolvableCount, redundantCount)
	}
}

// assertBound fails the test unless partial holds for the true value.
func assertBound(t *testing.T, description string, accuracy analyze.Accuracy, partial, expected float64) {
	t.Helper()
	isValid := map[analyze.Accuracy]bool{
		analyze.Unknown: true, analyze.Exact: partial == expected, analyze.LowerBound: partial <= expected, analyze.UpperBound: partial >= expected,
	}
	if !isValid[accuracy] {
		t.Errorf("%s: got %v as %v, and the true value is %v", description, partial, accuracy, expected)
	}
}

func TestPartialFiguresBoundExactOnes(t *testing.T) {
	partialCount := 0
	forEachRandomBoard(t, func(t *testing.T, luaCode, board string) {
		exact := analyzeBoard(t, luaCode, board, analyze.Options{})
		for _, maxSteps := range []int64{1, 40, 300} {
			report := analyzeBoard(t, luaCode, board, analyze.Options{Workers: 1, MaxSteps: maxSteps})
			assertEqual(t, "has notes", len(report.Notes) > 0, !report.IsComplete())
			if !report.IsComplete() {
				partialCount++
			}
			if report.Outcome != solve.GaveUp {
				assertEqual(t, "outcome", report.Outcome, exact.Outcome)
			}
			assertBound(t, "moves", report.Solution.Accuracy, float64(len(report.Solution.Value)), float64(len(exact.Solution.Value)))
			assertBound(t, "positions", report.PositionCount.Accuracy, float64(report.PositionCount.Value), float64(exact.PositionCount.Value))
			assertBound(t, "dead ends", report.DeadEndCount.Accuracy, float64(report.DeadEndCount.Value), float64(exact.DeadEndCount.Value))
			assertBound(t, "difficulty", report.Difficulty.Accuracy, report.Difficulty.Value, exact.Difficulty.Value)
			assertBound(t, "redundant tiles", report.Redundant.Accuracy, float64(len(report.Redundant.Value)), float64(len(exact.Redundant.Value)))
			for _, element := range report.Redundant.Value {
				assertEqual(t, fmt.Sprint(element, " is redundant"), slices.Contains(exact.Redundant.Value, element), true)
			}
			if exact.Outcome == solve.Solved {
				assertBound(t, "least moves", analyze.LowerBound, float64(report.MinMoveCount), float64(len(exact.Solution.Value)))
			}
			if report.SolutionCount.Accuracy == analyze.Exact {
				assertEqual(t, "solutions", report.SolutionCount.Value.String(), exact.SolutionCount.Value.String())
			}
			if route := report.FirstDeadEnd.Value; route != nil {
				assertBound(t, "first dead end", report.FirstDeadEnd.Accuracy, float64(len(route.Moves)), float64(len(exact.FirstDeadEnd.Value.Moves)))
			}
		}
	})
	if partialCount < 30 {
		t.Errorf("only %d reports are partial, expected 30 or more", partialCount)
	}
}

func TestShortcutExistsExactlyBelowIntendedLength(t *testing.T) {
	forEachRandomBoard(t, func(t *testing.T, luaCode, board string) {
		g := startBoard(t, luaCode, board)
		solutions := buildReferenceGraph(t, g, math.MaxInt).listShortestSolutions()
		if len(solutions) == 0 {
			return
		}
		moveCount := len(must.Get(game.ParseMoves(solutions[0]))(t))
		none := must.Get(analyze.FindShortcut(t.Context(), g, moveCount, solve.Options{}))(t)
		assertEqual(t, "a shortcut past a shortest solution", none.Exists || none.Doubt != "", false)
		shortcut := must.Get(analyze.FindShortcut(t.Context(), g, moveCount+1, solve.Options{}))(t)
		assertEqual(t, "a shortcut past a longer one", shortcut.Exists && slices.Contains(solutions, game.FormatMoves(shortcut.Moves)), true)
	})
}
