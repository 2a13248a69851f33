package tilemap_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"codeberg.org/anaseto/gruid"
	"codeberg.org/anaseto/gruid/paths"

	"tilery/internal/bench"
	. "tilery/tilemap" //nolint:revive,staticcheck // the tests use most of the package
)

const benchmarkSide = 2048

// newBenchmarkMap returns a map of grass and walls, and its walls as bytes with an empty border.
func newBenchmarkMap(b *testing.B, isWall func(Point) bool) (*Map, []byte) {
	m := newEmptyMap(b, Pt(benchmarkSide, benchmarkSide))
	walls := make([]byte, (benchmarkSide+2)*(benchmarkSide+2))
	m.Layer(Floor).PaintRegion(SelectRegion(m.Bounds(), AllCells), func(p Point) ID {
		if !isWall(p) || p.X+p.Y < 9 {
			return grass
		}
		walls[(p.Y+1)*(benchmarkSide+2)+p.X+1] = 1
		return wall
	})
	return m, walls
}

func newNoise(percent int) func(Point) bool {
	r := rand.New(rand.NewPCG(1, 2))
	return func(Point) bool { return r.IntN(100) < percent }
}

// compareWithPeer times ours and peer alternately, and checks that their results are equal.
func compareWithPeer(b *testing.B, ours, peer func() int) {
	bench.CompareWithPeer(b, func() (ourTime, peerTime time.Duration) {
		var got, expected int
		ourTime, peerTime = bench.MeasureDuration(func() { got = ours() }), bench.MeasureDuration(func() { expected = peer() })
		if got != expected {
			b.Fatalf("got %d, expected the peer's %d", got, expected)
		}
		return ourTime, peerTime
	})
}

type gruidField struct {
	paths.Neighbors
	walls []byte
}

func (f *gruidField) Open(p gruid.Point) bool {
	return uint(p.X) < benchmarkSide && uint(p.Y) < benchmarkSide && f.walls[(p.Y+1)*(benchmarkSide+2)+p.X+1] == 0
}

type gruidPather struct{ *gruidField }

func (f gruidPather) Neighbors(p gruid.Point) []gruid.Point { return f.Cardinal(p, f.Open) }

func BenchmarkFlood(b *testing.B) {
	for _, c := range []struct {
		name   string
		isWall func(Point) bool
	}{
		{"walls=1%", newNoise(1)},
		{"walls=25%", newNoise(25)},
		{"serpentine", func(p Point) bool { return p.X%2 == 1 && p.Y != p.X/2%2*(benchmarkSide-1) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			m, walls := newBenchmarkMap(b, c.isWall)
			peer := paths.NewPathRange(gruid.NewRange(0, 0, benchmarkSide, benchmarkSide))
			compareWithPeer(b,
				func() int {
					return m.FloodFill(Point{}, m.Layer(Floor).MatchMask(NewMatch(grass)), FourConnected).Len()
				},
				func() int { return len(peer.CCMap(gruidPather{&gruidField{walls: walls}}, gruid.Point{})) })
		})
	}
}

func BenchmarkNeighbours(b *testing.B) {
	m, walls := newBenchmarkMap(b, newNoise(20))
	counts := make([]byte, benchmarkSide*benchmarkSide)
	compareWithPeer(b,
		func() int {
			return m.CountNeighbours(m.Layer(Floor).MatchMask(NewMatch(wall)), EightConnected).At(Pt(700, 900))
		},
		func() int {
			for y := range benchmarkSide {
				up, here, down := walls[y*(benchmarkSide+2):], walls[(y+1)*(benchmarkSide+2):], walls[(y+2)*(benchmarkSide+2):]
				for x := range benchmarkSide {
					counts[y*benchmarkSide+x] = up[x] + up[x+1] + up[x+2] + here[x] + here[x+2] + down[x] + down[x+1] + down[x+2]
				}
			}
			return int(counts[900*benchmarkSide+700])
		})
}

func BenchmarkNeighboursAt(b *testing.B) {
	m, _ := newBenchmarkMap(b, newNoise(20))
	walls := NewMatch(wall)
	for b.Loop() {
		m.CountNeighboursAt(Pt(700, 900), func(p Point) bool { return m.HasMatchAt(p, walls) }, EightConnected.Neighbourhood())
	}
}

func BenchmarkFindAndMove(b *testing.B) {
	for _, side := range []int{64, 4096} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			m, match := newEmptyMap(b, Pt(side, side)), NewMatch(guard)
			m.Mobs().SetTile(Pt(side-1, side-1), guard)
			for b.Loop() {
				l, p := m.FindFirst(match)
				l.MoveCell(p, Pt(p.X^1, p.Y))
			}
		})
	}
}

// BenchmarkSmallBoard times the calls that a solver makes for each position.
func BenchmarkSmallBoard(b *testing.B) {
	m, isWall := newEmptyMap(b, Pt(20, 15)), newNoise(25)
	m.Layer(Floor).PaintRegion(SelectRegion(m.Bounds(), AllCells), func(p Point) ID {
		if isWall(p) && p.X+p.Y > 5 || !p.In(m.Bounds().Inset(1)) {
			return wall
		}
		return grass
	})
	start := Pt(2, 2)
	m.Mobs().SetTile(start, guard)
	open := SelectRegion(m.Bounds(), m.PassableMask(m.Mobs()))
	runCall := func(name string, call func()) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				call()
			}
		})
	}
	runCall("MoveCell", func() {
		m.Mobs().MoveCell(start, Pt(3, 2))
		m.Mobs().MoveCell(Pt(3, 2), start)
	})
	runCall("IsPassable", func() {
		for p := range IteratePoints(m.Bounds()) {
			m.IsPassable(p)
		}
	})
	runCall("PassableMask", func() { SelectRegion(m.Bounds(), m.PassableMask()) })
	runCall("FloodFill", func() { m.FloodFill(start, open.Mask(), FourConnected) })
	runCall("ComputeDistances", func() { m.ComputeDistances(RegionOf(start).Points(), open.Mask(), FourConnected, 0) })
	runCall("FindComponents", func() {
		for range FourConnected.Neighbourhood().FindComponents(m, open, nil) { //nolint:revive // only the search is timed
		}
	})
}
