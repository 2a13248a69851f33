package mines_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"tilery/game/mines"
	"tilery/tilemap"
)

func newKnightNeighbourhood() tilemap.Neighbourhood {
	return tilemap.NewNeighbourhood(tilemap.Pt(1, 2), tilemap.Pt(2, 1), tilemap.Pt(-1, 2), tilemap.Pt(-2, 1)).AddReverseOffsets()
}

// newRandomNeighbourhood returns offsets that are usually asymmetric, and that may wrap on a map of size.
func newRandomNeighbourhood(r *rand.Rand, size tilemap.Point) tilemap.Neighbourhood {
	offsets := make([]tilemap.Point, 2+r.IntN(14))
	for i := range offsets {
		offsets[i] = tilemap.Pt(r.IntN(7)-3, r.IntN(5)-2)
	}
	if r.IntN(2) == 0 {
		return tilemap.NewNeighbourhood(offsets...).WrapAround(size)
	}
	return tilemap.NewNeighbourhood(offsets...)
}

func TestCustomNeighbourhoodsNeedNoGuess(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 0))
	for i := range 120 {
		size := tilemap.Pt(6+r.IntN(10), 6+r.IntN(6))
		cells := newRectangle(size.X, size.Y)
		neighbourhood := []tilemap.Neighbourhood{
			newKnightNeighbourhood(), newKnightNeighbourhood().WrapAround(size),
			tilemap.EightConnected.Neighbourhood().WrapAround(size), newRandomNeighbourhood(r, size),
		}[i%4]
		request := mines.LayoutRequest{Cells: cells, First: randomCell(cells, r), MineCount: cells.Len() / 6, Neighbourhood: neighbourhood}
		b, layout := layNoGuessBoard(t, request, r)
		if !canClear(b, layout.Starts) || b.FindGuesses(layout.Starts).Unknown.Len() > 0 {
			t.Fatalf("board %d needs a guess", i)
		}
		opened, flags := layout.Starts.Union(tilemap.NewRegion(cells.Frame())), tilemap.NewRegion(cells.Frame())
		for opened.Len() < cells.Len()-request.MineCount {
			switch hint, _ := b.FindHint(opened, flags); {
			case hint == nil || hint.IsMine != b.Mines.Has(hint.At) || opened.Has(hint.At) || flags.Has(hint.At):
				t.Fatalf("board %d: the hint is %+v", i, hint)
			case hint.IsMine:
				flags.Add(hint.At)
			default:
				clickCell(b, opened, hint.At)
			}
		}
	}
}

func TestBBBVOfCustomNeighbourhoodIsTheFewestClicks(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 0))
	for range 300 {
		cells := newRectangle(1+r.IntN(8), 1+r.IntN(6))
		b := mines.Board{Cells: cells, Mines: cells.Sample(r.IntN(cells.Len()/5+1), r), Neighbourhood: newRandomNeighbourhood(r, cells.Frame().Size())}
		// A click is needed for each set of cells that a click opens, unless a larger such set contains it.
		var openings []*tilemap.Region
		for p := range cells.And(b.Mines.Mask().Not()).Points() {
			opening := tilemap.NewRegion(cells.Frame())
			clickCell(b, opening, p)
			openings = append(openings, opening)
		}
		slices.SortFunc(openings, func(a, b *tilemap.Region) int { return b.Len() - a.Len() })
		opened, expected := tilemap.NewRegion(cells.Frame()), 0
		for _, opening := range openings {
			if opening.And(opened.Mask().Not()).Len() > 0 {
				opened.AddRegion(opening)
				expected++
			}
		}
		if actual := b.BBBV(); actual != expected {
			t.Fatalf("3BV is %d, expected %d", actual, expected)
		}
	}
}

func BenchmarkLayWithoutGuesses(b *testing.B) {
	size := tilemap.Pt(30, 16)
	neighbourhoods := []tilemap.Neighbourhood{{}, newKnightNeighbourhood(), newKnightNeighbourhood().WrapAround(size)}
	for i, name := range []string{"classic", "knight", "wrapping knight"} {
		b.Run(name, func(b *testing.B) {
			request := mines.LayoutRequest{Cells: newRectangle(size.X, size.Y), First: size.Div(2), MineCount: 99, Neighbourhood: neighbourhoods[i]}
			random := rand.NewPCG(0, 0)
			for b.Loop() {
				if layout, err := request.LayWithoutGuesses(random, mines.WorkBudget(request.Cells)); err != nil || !layout.Proved {
					b.Fatalf("proved %v, error %v", layout.Proved, err)
				}
			}
		})
	}
}
