package tilemap_test

import (
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	. "tilery/tilemap" //nolint:revive,staticcheck // the tests use most of the package
)

// newObstacleMap returns a map and its open cells.
func newObstacleMap(t *testing.T, r *rand.Rand) (*Map, *Region) {
	m := newEmptyMap(t, Pt([]int{1, 3, 9, 63, 64, 65, 130}[r.IntN(7)], []int{1, 3, 9, 30}[r.IntN(4)]))
	walls := r.Float64() / 2
	return m, SelectRegion(m.Bounds(), NewMask(m.Bounds(), func(Point) bool { return r.Float64() > walls }))
}

// stepLength is infinite for a step that may not be taken.
func stepLength(a, b Point, open *Region, ways Connectivity) float64 {
	switch d := a.Sub(b); {
	case d.X*d.X+d.Y*d.Y == 1:
		return 1
	case d.X*d.X+d.Y*d.Y == 2 && ways == EightConnected && open.Has(Pt(a.X, b.Y)) && open.Has(Pt(b.X, a.Y)):
		return math.Sqrt2
	}
	return math.Inf(1)
}

func computeReferenceDistances(m *Map, sources []Point, open *Region, ways Connectivity) map[Point]float64 {
	distances := map[Point]float64{}
	for _, p := range sources {
		distances[p] = 0
	}
	for queue := slices.Clone(sources); len(queue) > 0; queue = queue[1:] {
		for q := range ways.Neighbours(queue[0], m.Bounds()) {
			distance := distances[queue[0]] + stepLength(queue[0], q, open, ways)
			if old, ok := distances[q]; open.Has(q) && !math.IsInf(distance, 1) && (!ok || distance < old-1e-9) {
				distances[q] = distance
				queue = append(queue, q)
			}
		}
	}
	return distances
}

func TestPathsAreShortestAndWalkable(t *testing.T) {
	runWithSeeds(t, 400, func(r *rand.Rand) {
		m, open := newObstacleMap(t, r)
		from, to, ways := randomPoint(r, m), randomPoint(r, m), Connectivity(4+4*r.IntN(2))
		path, length, work := m.FindPath(from, to, open.Mask(), ways)
		expected, ok := computeReferenceDistances(m, []Point{from}, open.Union(RegionOf(to)), ways)[to]
		if ok != (path != nil) || math.Abs(length-expected) > 1e-6 || work < len(path) {
			t.Fatalf("%v to %v: %v, length %v, work %d; expected length %v, %v", from, to, path, length, work, expected, ok)
		}
		for i := 1; i < len(path); i++ {
			length -= stepLength(path[i-1], path[i], open, ways)
			if !open.Has(path[i]) && path[i] != to {
				t.Errorf("%v is closed", path[i])
			}
		}
		if ok && (path[0] != from || path[len(path)-1] != to || math.Abs(length) > 1e-6) {
			t.Errorf("%v to %v: %v cannot be walked in its length", from, to, path)
		}
	})
}

func TestDistancesMatchReferenceSearch(t *testing.T) {
	runWithSeeds(t, 200, func(r *rand.Rand) {
		m, open := newObstacleMap(t, r)
		sources, ways, limit := []Point{randomPoint(r, m), randomPoint(r, m)}, Connectivity(4+4*r.IntN(2)), float64(r.IntN(3)*6)
		d := m.ComputeDistances(slices.Values(append(sources, Pt(-1, 0))), open.Mask(), ways, limit)
		plain, reached := computeReferenceDistances(m, sources, open, ways), d.Reached()
		for p := range IteratePoints(m.Bounds().Inset(-1)) {
			expected, ok := plain[p]
			ok = ok && (limit == 0 || expected <= limit)
			if got, found := d.At(p); found != ok || reached.Has(p) != ok || ok && math.Abs(got-expected) > 1e-6 {
				t.Errorf("%v: %v, %v; expected %v, %v", p, got, found, expected, ok)
			}
			q, more := d.NextStep(p)
			if ok && (more != (expected > 0) || more && math.Abs(plain[q]+stepLength(p, q, open, ways)-expected) > 1e-6) {
				t.Errorf("the next step from %v is %v, %v", p, q, more)
			}
		}
		if d.Len() != reached.Len() {
			t.Errorf("Len is %d, with %d reached", d.Len(), reached.Len())
		}
	})
}

func TestNextStepStartsFromBlockedCell(t *testing.T) {
	monster := Pt(3, 0)
	d := newEmptyMap(t, Pt(5, 1)).ComputeDistances(RegionOf(Point{}).Points(), RegionOf(monster).Mask().Not(), FourConnected, 0)
	if next, ok := d.NextStep(monster); !ok || next != Pt(2, 0) {
		t.Errorf("got %v, %v", next, ok)
	}
}

func TestSmallSearchesOnLargeMapAllocateLittle(t *testing.T) {
	m := newEmptyMap(t, Pt(4096, 4096))
	m.FindPath(Point{}, Pt(1, 1), AllCells, FourConnected) // allocates the buffer that the map keeps
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	m.FindPath(Pt(2000, 2000), Pt(2010, 2007), AllCells, EightConnected)
	m.FindPath(Pt(2000, 2000), Pt(2010, 2007), AllCells, FourConnected)
	m.ComputeDistances(RegionOf(Pt(2000, 2000)).Points(), AllCells, EightConnected, 8).Reached()
	m.ComputeFieldOfView(Pt(2000, 2000), 8, NoCells)
	runtime.ReadMemStats(&after)
	if after.TotalAlloc-before.TotalAlloc > 64<<10 {
		t.Errorf("the searches allocated %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
}

func TestPathsHaveThePublishedLengths(t *testing.T) {
	if os.Getenv("TILERY_CORPUS") == "" {
		t.Skip("TILERY_CORPUS is not set")
	}
	root := filepath.Join(os.Getenv("TILERY_CORPUS"), "movingai", "*")
	lists, _ := filepath.Glob(filepath.Join(root, "*.scen"))
	if len(lists) == 0 {
		t.Fatal("no .scen files")
	}
	for _, list := range lists {
		name := strings.TrimSuffix(filepath.Base(list), ".scen")
		beside, _ := filepath.Glob(filepath.Join(root, name))
		below, _ := filepath.Glob(filepath.Join(root, "*", name))
		rows := readLines(t, append(beside, below...)[0])[4:]
		m := newEmptyMap(t, Pt(len(strings.TrimSpace(rows[0])), len(rows)))
		open := SelectRegion(m.Bounds(), NewMask(m.Bounds(), func(p Point) bool { return rows[p.Y][p.X] == '.' }))
		cases := readLines(t, list)[1:]
		for i := 0; i < len(cases); i += len(cases) / 40 {
			var from, to Point
			var expected float64
			if _, err := fmt.Sscan(strings.Join(strings.Fields(cases[i])[4:], " "), &from.X, &from.Y, &to.X, &to.Y, &expected); err != nil {
				t.Fatal(err)
			}
			if _, got, _ := m.FindPath(from, to, open.Mask(), EightConnected); math.Abs(got-expected) > 0.006 {
				t.Errorf("%s, %v to %v: %v, published %v", name, from, to, got, expected)
			}
		}
	}
}

func readLines(t *testing.T, name string) []string {
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

// Replays of games whose mobs use pathfinding depend on this choice.
func TestTheChoiceAmongShortestPathsNeverChanges(t *testing.T) {
	m := newEmptyMap(t, Pt(60, 40))
	open := SelectRegion(m.Bounds(), NewMask(m.Bounds(), func(p Point) bool { return (p.X*p.X+3*p.Y*p.Y+p.X*p.Y)%7 != 0 }))
	for ways, expected := range map[Connectivity]uint32{FourConnected: 0x86d7453c, EightConnected: 0xcaa452ee} {
		random := rand.New(rand.NewPCG(1, 2))
		sum := crc32.NewIEEE()
		for range 100 {
			path, _, _ := m.FindPath(Pt(random.IntN(60), random.IntN(40)), Pt(random.IntN(60), random.IntN(40)), open.Mask(), ways)
			fmt.Fprint(sum, path)
		}
		if sum.Sum32() != expected {
			t.Errorf("the paths of %d ways have the checksum %#x, not %#x", ways, sum.Sum32(), expected)
		}
	}
}
