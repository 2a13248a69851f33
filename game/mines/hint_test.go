package mines_test

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tilery/game/mines"
	"tilery/tilemap"
)

func TestHintsGiveReasons(t *testing.T) {
	for text, expected := range map[string]string{
		"o*o.*":       "1,0 is a mine: the 1 at 0,0 has only just enough cells for its mines.",
		"oFo.*":       "3,0 is safe: the 1 at 2,0 already has all its mines.",
		"*..*/oo  ":   "2,0 is safe: the 1 at 1,1 gets the rest of its mines from the cells that it shares with the 1 at 0,1.",
		"oF.":         "2,0 is safe: every mine is accounted for elsewhere.",
		"o*./.../...": "2,0 is safe: nothing else fits both the numbers and the count of mines.",
		"oo/*.":       "",
		"oo/o*":       "",
	} {
		b, opened, flags := parseBoard(text)
		got := ""
		if hint, _ := b.FindHint(opened, flags); hint != nil {
			for _, clue := range hint.Cells {
				if !strings.Contains(hint.Reason, fmt.Sprintf(" at %d,%d", clue.X, clue.Y)) {
					t.Errorf("%s: the reason does not mention the clue %v", text, clue)
				}
			}
			if clueCount := strings.Count(hint.Reason, " at "); len(hint.Cells) != clueCount {
				t.Errorf("%s: got the clues %v, expected %d", text, hint.Cells, clueCount)
			}
			got = fmt.Sprintf("%d,%d%s", hint.At.X, hint.At.Y, strings.TrimPrefix(hint.Reason, "It"))
		}
		if got != expected {
			t.Errorf("%s: got %q, expected %q", text, got, expected)
		}
	}
}

func TestHintsClearANoGuessBoardHoweverItIsPlayed(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 0))
	for range 100 {
		cells := newRandomShape(r, 16, 12)
		b, layout := layNoGuessBoard(t, mines.LayoutRequest{Cells: cells, First: randomCell(cells, r), MineCount: cells.Len() / 4}, r)
		safe := cells.And(b.Mines.Mask().Not())
		// The player has made lucky guesses, and placed flags at random.
		opened, flags := safe.Sample(r.IntN(9), r).Union(layout.Starts), cells.Sample(20, r)
		for opened.Len() < safe.Len() {
			switch hint, _ := b.FindHint(opened, flags); {
			case hint == nil || hint.IsMine != b.Mines.Has(hint.At) || opened.Has(hint.At) || hint.IsMine && flags.Has(hint.At):
				t.Fatalf("the hint is %+v", hint)
			case hint.IsMine:
				flags.Add(hint.At)
			default:
				clickCell(b, opened, hint.At)
			}
		}
	}
}

func TestSafeClicksFollowFromWhatIsVisible(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 0))
	for range 100 {
		cells := newRandomShape(r, 12, 9)
		b := mines.Board{Cells: cells, Mines: cells.Sample(cells.Len()/7, r)}
		safe := cells.Subtract(b.Mines)
		opened := safe.Sample(6, r)
		expectedUnknown := b.FindGuesses(opened).Unknown
		clicks, _ := b.ListSafeClicks(opened)
		for _, click := range clicks {
			if !safe.Has(click) || opened.Has(click) {
				t.Fatalf("the click at %v is on a mine or an open cell", click)
			}
			for range 20 { // no board that looks the same may have a mine there
				other := mines.Board{Cells: cells, Mines: b.Mines.Union(tilemap.RegionOf(click))}
				other.Mines.Remove(randomCell(b.Mines, r))
				hasDifferentNumber := func(p tilemap.Point) bool { return countAdjacentMines(b, p) != countAdjacentMines(other, p) }
				if !slices.ContainsFunc(slices.Collect(opened.Points()), hasDifferentNumber) {
					t.Fatalf("the click at %v is a guess", click)
				}
			}
			revealed := tilemap.NewRegion(cells.Frame())
			clickCell(b, revealed, click)
			opened = opened.Union(revealed)
		}
		if missed := safe.Subtract(opened).Subtract(expectedUnknown); missed.Len() > 0 {
			t.Fatalf("%d deducible cells stay closed", missed.Len())
		}
	}
}

// listEquivalentBoards returns every board that shows the same numbers and has as many mines.
func listEquivalentBoards(b mines.Board, opened *tilemap.Region) (boards []mines.Board) {
	closed, clues := slices.Collect(b.Cells.And(opened.Mask().Not()).Points()), slices.Collect(opened.Points())
	for set := range uint(1) << len(closed) {
		if bits.OnesCount(set) != b.Mines.Len() {
			continue
		}
		other := mines.Board{Cells: b.Cells, Mines: tilemap.NewRegion(b.Cells.Frame()), Neighbourhood: b.Neighbourhood}
		for i, p := range closed {
			if set>>i&1 != 0 {
				other.Mines.Add(p)
			}
		}
		if !slices.ContainsFunc(clues, func(p tilemap.Point) bool { return countAdjacentMines(b, p) != countAdjacentMines(other, p) }) {
			boards = append(boards, other)
		}
	}
	return boards
}

func TestDeductionIsSoundAndComplete(t *testing.T) {
	r, none := rand.New(rand.NewPCG(6, 0)), &tilemap.Region{}
	for game := range 600 {
		cells := newRandomShape(r, 5, 4)
		b := mines.Board{Cells: cells, Mines: cells.Sample(r.IntN(cells.Len()/2+1), r)}
		if game >= 400 {
			b.Neighbourhood = newRandomNeighbourhood(r, cells.Frame().Max)
		}
		safe := cells.And(b.Mines.Mask().Not())
		opened := safe.Sample(cells.Len()/4+r.IntN(3), r)
		result := b.FindGuesses(opened)
		for {
			hint, _ := b.FindHint(opened, none)
			sometimes, always := none, cells
			for _, other := range listEquivalentBoards(b, opened) {
				sometimes, always = sometimes.Union(other.Mines), always.And(other.Mines.Mask())
				if same, _ := other.FindHint(opened, none); (same == nil) != (hint == nil) || hint != nil && same.At != hint.At {
					t.Fatalf("game %d: hints %v and %v on boards that look alike", game, hint, same)
				}
			}
			isCertain := cells.And(sometimes.Mask().Not())
			if (hint == nil) != (isCertain.Len() == opened.Len()) {
				t.Fatalf("game %d: hint %v, with %d cells sure to be safe", game, hint, isCertain.Len()-opened.Len())
			}
			opened = isCertain
			if hint == nil {
				expected := slices.Collect(sometimes.And(always.Mask().Not()).Points())
				if got := slices.Collect(result.Unknown.Points()); !result.IsComplete || !slices.Equal(got, expected) {
					t.Fatalf("game %d: stuck at %v, expected %v", game, got, expected)
				}
				break
			}
		}
	}
}
