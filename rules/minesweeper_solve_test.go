package rules_test

import (
	"fmt"
	"slices"
	"testing"

	"tilery/game"
	"tilery/game/solve"
	"tilery/internal/must"
	"tilery/tilemap"
)

func newBoardParams(side int) map[string]any {
	return map[string]any{"width": float64(side), "height": float64(side), "mines": float64(side * side / 6)}
}

// mustSolveBoard ends the test unless the solver wins g.
func mustSolveBoard(t testing.TB, g *game.Game) []game.Move {
	t.Helper()
	result := must.Get(solve.Solve(t.Context(), g, solve.Options{}))(t)
	if result.Outcome != solve.Solved {
		t.Fatal(result.Summary())
	}
	return result.Moves
}

func TestSolverClearsEveryVariantDespiteWrongFlags(t *testing.T) {
	for seed, variant := range []string{"no_guess", "knight", "wrap"} {
		params := newBoardParams(40)
		params[variant] = true
		g := startMinesweeper(t, loadShippedBoard(t, "beginner"), uint64(seed), params)
		playMoves(t, g, "open:20,20")
		for index := 0; index < 40*40; index += 3 {
			playMoves(t, g, fmt.Sprintf("flag:%d,%d", index%40, index/40))
		}
		moves := mustSolveBoard(t, g)
		if !slices.ContainsFunc(moves, func(move game.Move) bool { return move.Action == "flag" }) {
			t.Errorf("%s: the solution lifts no flag", variant)
		}
		for _, move := range moves {
			if tile := g.Map().Layer(tilemap.Floor).Tile(move.At); tile.Name != "closed" {
				t.Fatalf("%s: the move %s is on a cell that is %s", variant, move, tile.Name)
			}
			playMoves(t, g, move.String())
		}
		if g.Status() != game.Won {
			t.Errorf("%s: the solution does not win", variant)
		}
	}
}

// BenchmarkSolveMinesweeper reports the time per cell, which is constant if solving is linear.
func BenchmarkSolveMinesweeper(b *testing.B) {
	for _, side := range []int{128, 1024} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			g := startMinesweeper(b, loadShippedBoard(b, "beginner"), 0, newBoardParams(side))
			playMoves(b, g, "open:20,20")
			for b.Loop() {
				mustSolveBoard(b, g)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*side*side), "ns/cell")
		})
	}
}
