package tilemap_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	. "tilery/tilemap" //nolint:revive,staticcheck // the tests use most of the package
)

// referenceNeighbourhood computes neighbours with plain modular arithmetic.
type referenceNeighbourhood struct {
	m       *Map
	offsets []Point
	wraps   bool
}

// newRandomNeighbourhood returns 4, 8 or random offsets, which may repeat or exceed the size of m.
func newRandomNeighbourhood(r *rand.Rand, m *Map) (Neighbourhood, referenceNeighbourhood) {
	reference := referenceNeighbourhood{m: m, wraps: r.IntN(2) == 0}
	var neighbourhood Neighbourhood
	if r.IntN(4) == 0 {
		neighbourhood = []Connectivity{FourConnected, EightConnected}[r.IntN(2)].Neighbourhood()
		reference.offsets = neighbourhood.Offsets()
	} else {
		radius := []int{1, 2, 3, 70}[r.IntN(4)]
		for range 1 + r.IntN([]int{4, 24}[r.IntN(2)]) {
			reference.offsets = append(reference.offsets, Pt(r.IntN(2*radius+1)-radius, r.IntN(7)-3))
		}
		neighbourhood = NewNeighbourhood(reference.offsets...)
	}
	if reference.wraps {
		neighbourhood = neighbourhood.WrapAround(m.Size())
	}
	return neighbourhood, reference
}

func (n referenceNeighbourhood) addOffset(p, offset Point) Point {
	if n.wraps {
		return p.Add(offset).Mod(n.m.Bounds())
	}
	return p.Add(offset)
}

func (n referenceNeighbourhood) listNeighbours(p Point) (neighbours []Point) {
	for _, offset := range n.offsets {
		if q := n.addOffset(p, offset); n.m.Contains(q) && !slices.Contains(neighbours, q) {
			neighbours = append(neighbours, q)
		}
	}
	return neighbours
}

// floodFill returns, in row order, the cells that start reaches by steps for which canStep is true.
func (n referenceNeighbourhood) floodFill(start Point, canStep func(Point) bool) []Point {
	isReached := map[Point]bool{start: true}
	for queue := []Point{start}; len(queue) > 0; queue = queue[1:] {
		for _, q := range n.listNeighbours(queue[0]) {
			if !isReached[q] && canStep(q) {
				isReached[q] = true
				queue = append(queue, q)
			}
		}
	}
	return slices.SortedFunc(maps.Keys(isReached), CompareRowOrder)
}

func TestNeighbourhoodCountsMatchReference(t *testing.T) {
	runWithSeeds(t, 150, func(r *rand.Rand) {
		m := newRandomMap(t, r)
		neighbourhood, reference := newRandomNeighbourhood(r, m)
		mask := m.MatchMask(Match{grass})
		counts := neighbourhood.CountNeighbours(m, mask)
		low, high := r.IntN(6)-1, r.IntN(20)
		source := SelectRegion(RectOf(randomPoint(r, m), randomPoint(r, m)).Intersect(m.Bounds()), mask)
		expectedGrown := NewRegion(m.Bounds())
		for p := range IteratePoints(m.Bounds()) {
			neighbours := reference.listNeighbours(p)
			if actual := slices.Collect(neighbourhood.Neighbours(p, m.Bounds())); !slices.Equal(actual, neighbours) {
				t.Fatalf("the neighbours of %v are %v, expected %v", p, actual, neighbours)
			}
			expected := 0
			for _, q := range neighbours {
				if mask.Has(q) {
					expected++
				}
				if source.Has(p) {
					expectedGrown.Add(q)
				}
			}
			if counts.At(p) != expected || counts.RangeMask(low, high).Has(p) != (low <= expected && expected <= high) {
				t.Fatalf("the count of %v is %d, expected %d", p, counts.At(p), expected)
			}
		}
		expectedGrown.AddRegion(source)
		if !slices.Equal(slices.Collect(neighbourhood.GrowRegion(source, m.Bounds()).Points()), slices.Collect(expectedGrown.Points())) {
			t.Error("the grown region differs")
		}
	})
}

func TestNeighbourhoodFloodFillMatchesReference(t *testing.T) {
	runWithSeeds(t, 200, func(r *rand.Rand) {
		m := newRandomMap(t, r)
		neighbourhood, reference := newRandomNeighbourhood(r, m)
		start, mask := Pt(r.IntN(m.Size().X), r.IntN(m.Size().Y)), m.MatchMask(Match{grass})
		var expected []Point
		if mask.Has(start) {
			expected = reference.floodFill(start, mask.Has)
		}
		if actual := slices.Collect(neighbourhood.FloodFill(m, start, mask).Points()); !slices.Equal(actual, expected) {
			t.Errorf("filled %d cells, expected %d", len(actual), len(expected))
		}
	})
}

func TestComponentsMatchReference(t *testing.T) {
	runWithSeeds(t, 150, func(r *rand.Rand) {
		m := newRandomMap(t, r)
		neighbourhood, reference := newRandomNeighbourhood(r, m)
		for _, offset := range reference.offsets {
			reference.offsets = append(slices.Clip(reference.offsets), offset.Mul(-1))
		}
		floor := m.Layer(Floor)
		cells := SelectRegion(RectOf(randomPoint(r, m), m.Size()).Intersect(m.Bounds()), floor.MatchMask(Match{grass, wall}))
		sameTileLayer := []*Layer{nil, floor}[r.IntN(2)]
		var expected, actual [][]Point
		assigned := NewRegion(m.Bounds())
		for start := range cells.Points() {
			if !assigned.Has(start) {
				component := reference.floodFill(start, func(p Point) bool { return cells.Has(p) && (sameTileLayer == nil || floor.At(p) == floor.At(start)) })
				expected = append(expected, component)
				assigned.AddRegion(RegionOf(component...))
			}
		}
		for component := range neighbourhood.FindComponents(m, cells, sameTileLayer) {
			actual = append(actual, slices.Collect(component.Points()))
		}
		if !slices.EqualFunc(actual, expected, slices.Equal) {
			t.Errorf("got %d components, which differ from the %d expected", len(actual), len(expected))
		}
	})
}

func TestNeighbourhoodPathsMatchReference(t *testing.T) {
	runWithSeeds(t, 200, func(r *rand.Rand) {
		m := newEmptyMap(t, Pt(1+r.IntN(12), 1+r.IntN(9)))
		neighbourhood, reference := newRandomNeighbourhood(r, m)
		base, _ := neighbourhood.AsConnectivity()
		from, to := Pt(r.IntN(m.Size().X), r.IntN(m.Size().Y)), Pt(r.IntN(m.Size().X), r.IntN(m.Size().Y))
		open := SelectRegion(m.Bounds(), NewMask(m.Bounds(), func(p Point) bool { return p == from || p == to || r.IntN(4) > 0 }))
		// This is the Bellman-Ford algorithm.
		expected := map[Point]float64{to: 0}
		for hasChanged := true; hasChanged; {
			hasChanged = false
			for p := range open.Points() {
				for _, offset := range reference.offsets {
					distance, isReached := expected[reference.addOffset(p, offset)]
					distance++
					if base == EightConnected && offset.X*offset.Y != 0 {
						distance += math.Sqrt2 - 1
						isReached = isReached && open.Has(reference.addOffset(p, Pt(offset.X, 0))) && open.Has(reference.addOffset(p, Pt(0, offset.Y)))
					}
					if known, isKnown := expected[p]; isReached && (!isKnown || distance < known-1e-9) {
						expected[p], hasChanged = distance, true
					}
				}
			}
		}
		field := neighbourhood.ComputeDistances(m, slices.Values([]Point{to}), open.Mask(), 0)
		for p := range IteratePoints(m.Bounds()) {
			expectedDistance, isExpected := expected[p]
			if distance, isReached := field.At(p); isReached != isExpected || math.Abs(distance-expectedDistance) > 1e-9 {
				t.Fatalf("the distance of %v is %v, expected %v", p, distance, expectedDistance)
			}
		}
		path, length, _ := neighbourhood.FindPath(m, from, to, open.Mask())
		if expectedLength, isExpected := expected[from]; (path != nil) != isExpected || math.Abs(length-expectedLength) > 1e-9 {
			t.Fatalf("got the path %v of length %v, expected the length %v", path, length, expectedLength)
		}
		for i := 1; i < len(path); i++ {
			isStep := slices.Contains(reference.listNeighbours(path[i-1]), path[i]) && expected[path[i]] < expected[path[i-1]]
			if !isStep || path[0] != from || path[len(path)-1] != to {
				t.Fatalf("%v is not a shortest path from %v to %v", path, from, to)
			}
		}
	})
}
