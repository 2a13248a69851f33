package tilemap_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	. "tilery/tilemap" //nolint:revive,staticcheck // the tests use most of the package
)

const (
	grass ID = 1 + iota
	wall
	water
	guard
)

func newTestTileset(t testing.TB) *Tileset {
	tiles, err := NewTileset([]Tile{
		{Name: "grass"},
		{Name: "wall", Solid: true, Tags: []string{"hard"}},
		{Name: "water", Props: []Field{{Name: "depth", Type: TypeInt, Default: 2.0}}},
		{Name: "guard", Tags: []string{"hard"}, Scripts: Scripts{OnTurn: {Code: "patrol()"}}},
	}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return tiles
}

func newEmptyMap(t testing.TB, size Point) *Map {
	m, err := New(size, newTestTileset(t))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// runWithSeeds checks property with the random seeds 0 to seedCount-1.
func runWithSeeds(t *testing.T, seedCount int, property func(*rand.Rand)) {
	t.Helper()
	for seed := range uint64(seedCount) {
		property(rand.New(rand.NewPCG(seed, 0)))
		if t.Failed() {
			t.Fatalf("with seed %d", seed)
		}
	}
}

// newRandomMap returns a map of random tiles, often with a width near a word boundary.
func newRandomMap(t *testing.T, r *rand.Rand) *Map {
	width := []int{1, 3, 9, 16, 63, 64, 65, 128, 150}[r.IntN(9)]
	m := newEmptyMap(t, Pt(width, []int{1, 3, 9, 40}[r.IntN(4)]))
	if r.IntN(2) == 0 { // so many tiles that they no longer fit in a byte
		more := make([]Tile, 300)
		for i := range more {
			more[i].Name = strconv.Itoa(i)
		}
		if tiles, err := NewTileset(m.Tileset().SharedTiles(), more); err != nil || m.SetTileset(tiles) != nil {
			t.Fatal(err)
		}
		defer m.Layer(Floor).SetTile(randomPoint(r, m), 256+grass)
	}
	density, kinds := r.Float64(), 1+r.IntN(5)
	m.Layer(Floor).PaintRegion(SelectRegion(m.Bounds(), AllCells), func(Point) ID {
		if r.Float64() < density {
			return grass
		}
		return ID(r.IntN(kinds))
	})
	return m
}

func randomMatch(r *rand.Rand) Match {
	return NewMatch(grass, ID(r.IntN(5)), ID(r.IntN(5)), ID(r.IntN(5)))[r.IntN(2):]
}

func randomPoint(r *rand.Rand, m *Map) Point { return Pt(r.IntN(m.Size().X), r.IntN(m.Size().Y)) }

func selectByScan(bounds Rect, test func(Point) bool) []Point {
	return slices.DeleteFunc(slices.Collect(IteratePoints(bounds)), func(p Point) bool { return !test(p) })
}

func assertPoints(t *testing.T, description string, got *Region, expected []Point) {
	t.Helper()
	var fromRuns []Point
	for start, n := range got.Runs() {
		fromRuns = slices.AppendSeq(fromRuns, IteratePoints(Rect{Min: start, Max: start.Add(Pt(n, 1))}))
	}
	if points := slices.Collect(got.Points()); !slices.Equal(points, expected) || !slices.Equal(fromRuns, expected) || got.Len() != len(expected) {
		t.Errorf("%s: got %v, and as runs %v, expected %v", description, points, fromRuns, expected)
	}
	if bounds := RegionOf(expected...).Frame(); got.Bounds() != bounds {
		t.Errorf("%s: bounds are %v, expected %v", description, got.Bounds(), bounds)
	}
}

func TestMasksMatchCellScan(t *testing.T) {
	runWithSeeds(t, 300, func(r *rand.Rand) {
		m, match := newRandomMap(t, r), randomMatch(r)
		floor := m.Layer(Floor)
		expected := selectByScan(m.Bounds(), func(p Point) bool { return match.Has(floor.At(p)) })
		assertPoints(t, "Where", SelectRegion(m.Bounds(), floor.MatchMask(match)), expected)
		if got := floor.AppendPositions(nil, match); !slices.Equal(got, expected) {
			t.Errorf("positions are %v, expected %v", got, expected)
		}
		for range 10 {
			m.Layer(Doodad).SetTile(randomPoint(r, m), wall)
			m.Overrides().SetTile(randomPoint(r, m), ID(r.IntN(3)))
		}
		assertPoints(t, "WherePassable", SelectRegion(m.Bounds(), m.PassableMask()), selectByScan(m.Bounds(), m.IsPassable))
	})
}

func TestFloodFillMatchesReferenceSearch(t *testing.T) {
	runWithSeeds(t, 300, func(r *rand.Rand) {
		m, match := newRandomMap(t, r), randomMatch(r)
		floor := m.Layer(Floor)
		for _, ways := range []Connectivity{FourConnected, EightConnected} {
			start := randomPoint(r, m)
			inside, withBorder := map[Point]bool{}, map[Point]bool{}
			for queue := []Point{start}; len(queue) > 0; queue = queue[1:] {
				if p := queue[0]; !inside[p] && match.Has(floor.At(p)) {
					inside[p] = true
					withBorder[p] = true
					for q := range ways.Neighbours(p, m.Bounds()) {
						queue = append(queue, q)
						withBorder[q] = true
					}
				}
			}
			got := m.FloodFill(start, floor.MatchMask(match), ways)
			assertPoints(t, "Flood", got, slices.SortedFunc(maps.Keys(inside), CompareRowOrder))
			assertPoints(t, "Grow", got.Grow(ways, m.Bounds()), slices.SortedFunc(maps.Keys(withBorder), CompareRowOrder))
		}
	})
}

func TestNeighbourCountsMatchReferenceLoop(t *testing.T) {
	runWithSeeds(t, 200, func(r *rand.Rand) {
		m, match := newRandomMap(t, r), randomMatch(r)
		floor := m.Layer(Floor)
		mask := floor.MatchMask(match)
		for _, ways := range []Connectivity{FourConnected, EightConnected} {
			counts, selectedCounts := m.CountNeighbours(mask, ways), []int{r.IntN(9), r.IntN(9)}
			for p := range IteratePoints(m.Bounds()) {
				expected := 0
				for d := range IteratePoints(RectOf(Pt(-1, -1), Pt(1, 1))) {
					if q := p.Add(d); q != p && (ways == EightConnected || d.X*d.Y == 0) && m.Contains(q) && match.Has(floor.At(q)) {
						expected++
					}
				}
				if counts.At(p) != expected || m.CountNeighboursAt(p, mask.Has, ways.Neighbourhood()) != expected || counts.MatchMask(selectedCounts...).Has(p) != slices.Contains(selectedCounts, expected) {
					t.Fatalf("%v of %v, %d ways: got %d and %d, expected %d", p, m.Size(), ways, counts.At(p), m.CountNeighboursAt(p, mask.Has, ways.Neighbourhood()), expected)
				}
			}
		}
	})
}

func TestSampleIsUniform(t *testing.T) {
	cells := SelectRegion(RectOf(Pt(60, 0), Pt(69, 1)), AllCells)
	hits := map[Point]int{}
	runWithSeeds(t, 4000, func(r *rand.Rand) {
		sample := cells.Sample(5, r)
		if sample.Len() != 5 {
			t.Errorf("got %d cells, expected 5", sample.Len())
		}
		for p := range sample.Points() {
			hits[p]++
		}
	})
	for p := range cells.Points() {
		if hits[p] < 880 || hits[p] > 1120 {
			t.Errorf("%v was chosen %d times, expected about 1000", p, hits[p])
		}
	}
	if n := cells.Sample(99, rand.NewPCG(1, 1)).Len(); n != 20 {
		t.Errorf("asking for too many gave %d cells, expected all 20", n)
	}
}

func TestLineHasNoGaps(t *testing.T) {
	for b := range IteratePoints(RectOf(Pt(-9, -9), Pt(9, 9))) {
		line := slices.Collect(IterateLine(Point{}, b))
		if line[0] != (Point{}) || line[len(line)-1] != b {
			t.Fatalf("the line to %v is %v", b, line)
		}
		for i, p := range line[1:] {
			if !slices.Contains(slices.Collect(EightConnected.Neighbours(line[i], RectOf(Point{}, b))), p) {
				t.Fatalf("the line to %v is %v", b, line)
			}
		}
	}
}
