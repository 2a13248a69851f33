package mines_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"tilery/game/mines"
	"tilery/tilemap"
)

// parseBoard reads rows joined by /: * is a mine, F a flagged one, o an opened cell, and a space a hole.
func parseBoard(text string) (b mines.Board, opened, flags *tilemap.Region) {
	rows := strings.Split(text, "/")
	frame := tilemap.Rect{Max: tilemap.Pt(len(rows[0]), len(rows))}
	cells := func(symbols string) *tilemap.Region {
		return tilemap.SelectRegion(frame, tilemap.NewMask(frame, func(p tilemap.Point) bool { return strings.Contains(symbols, rows[p.Y][p.X:][:1]) }))
	}
	return mines.Board{Cells: cells(".*Fo"), Mines: cells("*F")}, cells("o"), cells("F")
}

// clickCell opens p and, if it is a zero, all around it.
func clickCell(b mines.Board, opened *tilemap.Region, p tilemap.Point) {
	opened.Add(p)
	if countAdjacentMines(b, p) == 0 {
		for _, q := range listNeighbours(b, p) {
			if !opened.Has(q) {
				clickCell(b, opened, q)
			}
		}
	}
}

func TestBBBVIsTheFewestClicks(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 0))
	for range 200 {
		cells := newRandomShape(r, 1+r.IntN(80), 1+r.IntN(12))
		b := mines.Board{Cells: cells, Mines: cells.Sample(r.IntN(cells.Len()/3+1), r)}
		opened, clicks := tilemap.NewRegion(cells.Frame()), 0
		for _, zerosOnly := range []bool{true, false} {
			for p := range cells.Points() {
				if !b.Mines.Has(p) && !opened.Has(p) && (!zerosOnly || countAdjacentMines(b, p) == 0) {
					clickCell(b, opened, p)
					clicks++
				}
			}
		}
		if got := b.BBBV(); got != clicks {
			t.Fatalf("3BV is %d, and it takes %d clicks", got, clicks)
		}
	}
}

func BenchmarkBBBV(b *testing.B) {
	cells := newRectangle(2048, 2048)
	board := mines.Board{Cells: cells, Mines: cells.Sample(cells.Len()/100, rand.NewPCG(0, 0))}
	for b.Loop() {
		board.BBBV()
	}
}
