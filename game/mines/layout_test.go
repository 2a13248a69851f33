package mines_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tilery/game/mines"
	"tilery/tilemap"
)

func newRectangle(width, height int) *tilemap.Region {
	return tilemap.SelectRegion(tilemap.Rect{Max: tilemap.Pt(width, height)}, tilemap.AllCells)
}

// newRandomShape returns a board with holes, often in several islands, away from the origin.
func newRandomShape(r *rand.Rand, width, height int) *tilemap.Region {
	frame, holes := tilemap.Rect{Max: tilemap.Pt(width, height)}.Add(tilemap.Pt(60, 3)), r.Float64()/2
	return tilemap.SelectRegion(frame, tilemap.NewMask(frame, func(p tilemap.Point) bool { return p == frame.Min || r.Float64() > holes }))
}

func randomCell(cells *tilemap.Region, r *rand.Rand) tilemap.Point {
	return cells.Sample(1, r).Bounds().Min
}

func layNoGuessBoard(t *testing.T, order mines.LayoutRequest, r *rand.Rand) (mines.Board, mines.Layout) {
	t.Helper()
	layout, err := order.LayWithoutGuesses(r, mines.WorkBudget(order.Cells))
	if err != nil || !layout.Proved || layout.Mines.And(order.Cells.Mask()).Len() != order.MineCount || layout.Mines.Len() != order.MineCount {
		t.Fatalf("%d mines in %v: proved %v, error %v", order.MineCount, order.Cells.Frame(), layout.Proved, err)
	}
	return mines.Board{Cells: order.Cells, Mines: layout.Mines, Neighbourhood: order.Neighbourhood}, layout
}

func TestAThousandExpertBoardsNeedNoGuess(t *testing.T) {
	r, cells, clearedByChance := rand.New(rand.NewPCG(1, 0)), newRectangle(30, 16), 0
	for i := range 1000 {
		order := mines.LayoutRequest{Cells: cells, First: randomCell(cells, r), MineCount: 99}
		if board, _ := layNoGuessBoard(t, order, r); countAdjacentMines(board, order.First) != 0 || !canClear(board, tilemap.RegionOf(order.First)) {
			t.Fatalf("board %d needs a guess", i)
		}
		if plain, _ := order.LayAtRandom(r); i < 50 && canClear(mines.Board{Cells: cells, Mines: plain.Mines}, plain.Starts) {
			clearedByChance++
		}
	}
	if clearedByChance > 15 {
		t.Errorf("the checker cleared %d of 50 random boards: it accepts boards that need a guess", clearedByChance)
	}
}

func TestAnyShapeAndDensityNeedsNoGuess(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 0))
	orders := []mines.LayoutRequest{
		{Cells: newRectangle(30, 16), MineCount: 170}, {Cells: newRectangle(30, 16), MineCount: 300}, {Cells: newRectangle(9, 9), MineCount: 35},
		{Cells: newRectangle(30, 1), MineCount: 5}, {Cells: newRectangle(2, 40), MineCount: 12}, {Cells: newRectangle(1, 1)},
		{Cells: newRectangle(9, 9), MineCount: 20, Opened: tilemap.RegionOf(tilemap.Pt(1, 1), tilemap.Pt(7, 6))},
	}
	for range 200 {
		cells := newRandomShape(r, 8+r.IntN(20), 8+r.IntN(10))
		orders = append(orders, mines.LayoutRequest{Cells: cells, MineCount: cells.Len() / (4 + r.IntN(6))})
	}
	for i, order := range orders {
		order.First = randomCell(order.Cells, r)
		board, layout := layNoGuessBoard(t, order, r)
		if !canClear(board, layout.Starts) || order.Opened != nil && order.Opened.And(layout.Starts.Mask()).Len() != order.Opened.Len() {
			t.Errorf("order %d needs a guess", i)
		}
	}
}

func TestNoGuessBoardsKeepDifficultyAndDistribution(t *testing.T) {
	const boards = 300
	// At 170 mines few random boards can be cleared, and those few are clumped.
	for count, minRatio := range map[int]float64{99: 0.95, 170: 0.8} {
		r, order := rand.New(rand.NewPCG(3, 0)), mines.LayoutRequest{Cells: newRectangle(30, 16), First: tilemap.Pt(1, 1), MineCount: count}
		var bbbv [2]float64
		var blocks [2][5][4]float64
		for range boards {
			_, laid := layNoGuessBoard(t, order, r)
			plain, _ := order.LayAtRandom(r)
			for i, layout := range []mines.Layout{laid, plain} {
				bbbv[i] += float64(mines.Board{Cells: order.Cells, Mines: layout.Mines}.BBBV())
				for p := range layout.Mines.Points() {
					blocks[i][p.X/6][p.Y/4]++
				}
			}
		}
		if ratio := bbbv[0] / bbbv[1]; ratio < minRatio {
			t.Errorf("%d mines: 3BV is %.2f of a random board's", count, ratio)
		}
		for p := range tilemap.IteratePoints(tilemap.Rect{Max: tilemap.Pt(5, 4)}) {
			if ratio := blocks[0][p.X][p.Y] / blocks[1][p.X][p.Y]; math.Abs(ratio-1) > 0.15 {
				t.Errorf("%d mines: block %v has %.2f of its share", count, p, ratio)
			}
		}
	}
}

func TestACrowdedBoardKeepsOnlyTheFirstCellSafe(t *testing.T) {
	order := mines.LayoutRequest{Cells: newRectangle(5, 5), First: tilemap.Pt(2, 2), MineCount: 20}
	layout, err := order.LayWithoutGuesses(rand.NewPCG(0, 0), 100_000)
	if err != nil || layout.Mines.Len() != 20 || layout.Mines.Has(order.First) || layout.Proved {
		t.Errorf("got %+v, %v", layout, err)
	}
	order.MineCount = 25
	if _, err := order.LayWithoutGuesses(rand.NewPCG(0, 0), 100_000); err == nil || !strings.Contains(err.Error(), "0 to 24 mines, not 25") {
		t.Errorf("got %v", err)
	}
}

// Even a board with one safe cell to find may have a layout, and then it is found.
func TestCrowdedBoardsAreProvedFromACorner(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 0))
	for count := range 22 {
		for range 5 {
			if board, layout := layNoGuessBoard(t, mines.LayoutRequest{Cells: newRectangle(5, 5), MineCount: count}, r); !canClear(board, layout.Starts) {
				t.Errorf("%d mines need a guess", count)
			}
		}
	}
}

func TestABoardIsNotProvedWhenTheBudgetRunsOut(t *testing.T) {
	order, proved := mines.LayoutRequest{Cells: newRectangle(30, 16), First: tilemap.Pt(5, 5), MineCount: 170}, 0
	for budget := 0; budget < 100_000; budget += 1000 {
		layout, _ := order.LayWithoutGuesses(rand.NewPCG(uint64(budget), 0), budget)
		again, _ := order.LayWithoutGuesses(rand.NewPCG(uint64(budget), 0), budget)
		if layout.Work != again.Work || !slices.Equal(slices.Collect(layout.Mines.Points()), slices.Collect(again.Mines.Points())) {
			t.Errorf("budget %d: two runs differ", budget)
		}
		if layout.Mines.Len() != 170 || layout.Work > budget+20_000 || layout.Proved && !canClear(mines.Board{Cells: order.Cells, Mines: layout.Mines}, layout.Starts) {
			t.Errorf("budget %d: %d mines, work %d, proved %v", budget, layout.Mines.Len(), layout.Work, layout.Proved)
		}
		if layout.Proved {
			proved++
		}
	}
	if proved == 0 || proved > 90 {
		t.Errorf("%d of 100 were proved, so one of the outcomes went untested", proved)
	}
}
