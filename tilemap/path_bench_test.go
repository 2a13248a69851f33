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
	"tilery/tilemap/tilemaptest"
)

// gruidGraph adapts a region of open cells to gruid's A*.
type gruidGraph struct {
	open       *Region
	neighbours paths.Neighbors
}

func (w *gruidGraph) Neighbors(p gruid.Point) []gruid.Point {
	return w.neighbours.Cardinal(p, w.isPassable)
}
func (w *gruidGraph) isPassable(p gruid.Point) bool { return w.open.Has(Point(p)) }
func (*gruidGraph) Cost(_, _ gruid.Point) int       { return 1 }
func (*gruidGraph) Estimation(p, q gruid.Point) int { return paths.DistanceManhattan(p, q) }

// BenchmarkPathAgainstGruid compares with the faster of gruid's A* and its jump point search.
func BenchmarkPathAgainstGruid(b *testing.B) {
	for _, shape := range tilemaptest.Shapes()[1:4] {
		b.Run(shape.Name, func(b *testing.B) {
			m := shape.BuildMap(b, 1024*1024)
			walk := &gruidGraph{open: SelectRegion(m.Bounds(), m.PassableMask(m.Mobs()))}
			var ends []Point
			for p := range walk.open.Sample(40, rand.NewPCG(1, 2)).Points() {
				if m.FloodFill(p, walk.open.Mask(), FourConnected).Len() > walk.open.Len()/2 {
					ends = append(ends, p)
				}
			}
			peer := paths.NewPathRange(gruid.NewRange(0, 0, 1024, 1024))
			timeSearches := func(find func(from, to Point) int) (steps int, elapsed time.Duration) {
				elapsed = bench.MeasureDuration(func() {
					for i, from := range ends[:len(ends)/2] {
						steps += find(from, ends[len(ends)-1-i])
					}
				})
				return steps, elapsed
			}
			bench.CompareWithPeer(b, func() (time.Duration, time.Duration) {
				got, ours := timeSearches(func(from, to Point) int {
					path, _, _ := m.FindPath(from, to, walk.open.Mask(), FourConnected)
					return len(path)
				})
				expected, aStar := timeSearches(func(from, to Point) int { return len(peer.AstarPath(walk, gruid.Point(from), gruid.Point(to))) })
				_, jumpPoint := timeSearches(func(from, to Point) int {
					return len(peer.JPSPath(nil, gruid.Point(from), gruid.Point(to), walk.isPassable, false))
				})
				if got != expected {
					b.Fatalf("got %d steps, expected the peer's %d", got, expected)
				}
				return ours, min(aStar, jumpPoint)
			})
		})
	}
}

func BenchmarkShortPath(b *testing.B) {
	for _, side := range []int{64, 4096} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			m := newEmptyMap(b, Pt(side, side))
			for b.Loop() {
				m.FindPath(Pt(20, 20), Pt(30, 27), AllCells, EightConnected)
			}
		})
	}
}

func BenchmarkNoPathOnTheLargestMap(b *testing.B) {
	m := newEmptyMap(b, Pt(4096, 4096))
	open := RegionOf(Pt(1, 0), Pt(0, 1)).Mask().Not()
	b.ReportAllocs()
	for b.Loop() {
		m.FindPath(Pt(0, 0), Pt(2048, 2048), open, EightConnected)
	}
}

func BenchmarkDistancesOnTheLargestMap(b *testing.B) {
	m := newEmptyMap(b, Pt(4096, 4096))
	b.ReportAllocs()
	for b.Loop() {
		m.ComputeDistances(RegionOf(Pt(2048, 2048)).Points(), AllCells, EightConnected, 0)
	}
}
