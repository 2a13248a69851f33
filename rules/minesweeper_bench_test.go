package rules_test

import (
	"runtime"
	"testing"
	"time"

	"tilery/internal/bench"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

const hugeSide, hugeClick = 2048, "open:1024,1024"

// recursiveOpener opens a board by recursion. It keeps no undo, and its numbers are ready.
type recursiveOpener struct {
	numbers []int8
	opened  []bool
	count   int
}

func (t *recursiveOpener) openCell(x, y int) {
	if x < 0 || y < 0 || x >= hugeSide || y >= hugeSide || t.opened[y*hugeSide+x] {
		return
	}
	t.opened[y*hugeSide+x] = true
	t.count++
	if t.numbers[y*hugeSide+x] != 0 {
		return
	}
	for dy := -1; dy <= 1; dy++ {
		for dx := -1; dx <= 1; dx++ {
			t.openCell(x+dx, y+dy)
		}
	}
}

// BenchmarkOneClickOpensAHugeBoard compares the ruleset, with undo recorded, with
// a recursive flood fill. On a laid board the click also places the mines, numbers the
// cells and finds the 3BV, none of which the recursion is timed for.
func BenchmarkOneClickOpensAHugeBoard(b *testing.B) {
	laid := loadShippedBoard(b, "beginner")
	params := map[string]any{"width": float64(hugeSide), "height": float64(hugeSide), "mines": float64(hugeSide * hugeSide / 100), "no_guess": false}
	g := startMinesweeper(b, laid, 0, params)
	playMoves(b, g, hugeClick)
	m := g.Map().Clone()
	closed, _ := m.Tileset().FindID("closed")
	m.Layer(tilemap.Floor).FillRegion(tilemap.SelectRegion(m.Bounds(), tilemap.AllCells), closed)
	b.Run("painted", func(b *testing.B) { compareWithRecursion(b, laid.WithMap(m), params) })
	b.Run("laid", func(b *testing.B) { compareWithRecursion(b, laid, params) })
}

func compareWithRecursion(b *testing.B, file *mapfile.File, params map[string]any) {
	bench.CompareWithPeer(b, func() (ours, peerTime time.Duration) {
		g := startMinesweeper(b, file, 0, params)
		runtime.GC()
		ours = bench.MeasureDuration(func() { playMoves(b, g, hugeClick) })

		m := g.Map()
		peer := recursiveOpener{numbers: make([]int8, hugeSide*hugeSide), opened: make([]bool, hugeSide*hugeSide)}
		for p := range m.Layer(tilemap.Doodad).MatchMask(tilemap.NewMatch(tilemap.Empty)).Not().Points(m.Bounds()) {
			peer.numbers[p.Y*hugeSide+p.X] = 1
		}
		peer.openCell(hugeSide/2, hugeSide/2) // so that the timed run finds its stack grown
		peer.count = 0
		clear(peer.opened)
		peerTime = bench.MeasureDuration(func() { peer.openCell(hugeSide/2, hugeSide/2) })

		if open, _ := m.Tileset().FindMatch("open"); m.CountTiles(open) != peer.count {
			b.Fatalf("%d cells are open, and by the recursion %d", m.CountTiles(open), peer.count)
		}
		return ours, peerTime
	})
}
