package tilemap_test

import (
	"math/rand/v2"
	"testing"

	"codeberg.org/anaseto/gruid"
	"codeberg.org/anaseto/gruid/rl"

	. "tilery/tilemap" //nolint:revive,staticcheck // the tests use most of the package
)

func TestFieldOfViewMatchesGruidWithinRadius(t *testing.T) {
	runWithSeeds(t, 300, func(r *rand.Rand) {
		m, open := newObstacleMap(t, r)
		from, radius := randomPoint(r, m), r.IntN(30)
		seen := m.ComputeFieldOfView(from, radius, open.Mask().Not())
		peer := rl.NewFOV(gruid.NewRange(0, 0, m.Size().X, m.Size().Y))
		peer.SSCVisionMap(gruid.Point(from), 1000, func(p gruid.Point) bool { return open.Has(Point(p)) }, true)
		for p := range IteratePoints(m.Bounds()) {
			d := p.Sub(from)
			if expected := peer.Visible(gruid.Point(p)) && d.X*d.X+d.Y*d.Y <= radius*(radius+1); seen.Has(p) != expected {
				t.Errorf("%v from %v: seen is %v", p, from, !expected)
			}
		}
	})
}

func TestFieldOfViewIsSymmetric(t *testing.T) {
	runWithSeeds(t, 100, func(r *rand.Rand) {
		m, open := newObstacleMap(t, r)
		from, opaque := randomPoint(r, m), open.Mask().Not()
		open.Add(from)
		seen := m.ComputeFieldOfView(from, 9, opaque)
		for p := range open.And(seen.Grow(EightConnected, m.Bounds()).Mask()).Points() {
			if m.ComputeFieldOfView(p, 9, opaque).Has(from) != seen.Has(p) {
				t.Errorf("only one of %v and %v sees the other", from, p)
			}
		}
	})
}

func TestFieldOfViewEdgeCases(t *testing.T) {
	m := newEmptyMap(t, Pt(9, 3))
	for radius, expected := range map[int]int{-1: 1, 0: 1, 1: 9, 1 << 30: 27} {
		if got := m.ComputeFieldOfView(Pt(4, 1), radius, NoCells).Len(); got != expected {
			t.Errorf("radius %d: %d cells, expected %d", radius, got, expected)
		}
	}
	if got := m.ComputeFieldOfView(Pt(9, 0), 5, NoCells).Len(); got != 0 {
		t.Errorf("%d cells seen from off the map", got)
	}
}
