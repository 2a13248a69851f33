package gen_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"tilery/tilemap"
	"tilery/tilemap/gen"
)

const (
	floor tilemap.ID = 1 + iota
	wall
	grass
	water
	sand
	_
	carpet
)

func newEmptyLayer(t testing.TB, size tilemap.Point, more ...tilemap.Tile) *tilemap.Layer {
	tiles, err := tilemap.NewTileset([]tilemap.Tile{
		{Name: "floor", Glyph: "."}, {Name: "wall", Glyph: "#"}, {Name: "grass", Glyph: `"`},
		{Name: "water", Glyph: "~"}, {Name: "sand", Glyph: ":"}, {Name: "rock", Glyph: "^"}, {Name: "carpet", Glyph: "%"},
	}, more)
	if err != nil {
		t.Fatal(err)
	}
	m, err := tilemap.New(size, tiles)
	if err != nil {
		t.Fatal(err)
	}
	return m.Layer(tilemap.Floor)
}

func selectAll(l *tilemap.Layer) *tilemap.Region {
	return tilemap.SelectRegion(l.Map().Bounds(), tilemap.AllCells)
}

func runGenerator(t testing.TB, kind string, l *tilemap.Layer, area *tilemap.Region, seed uint64, params map[string]any) {
	t.Helper()
	if err := gen.Generate(kind, l, area, rand.NewPCG(seed, 0), params); err != nil {
		t.Fatal(err)
	}
}

func formatLayer(l *tilemap.Layer, frame tilemap.Rect) string {
	var text strings.Builder
	for p := range tilemap.IteratePoints(frame) {
		if p.X == frame.Min.X {
			text.WriteByte('\n')
		}
		if tile := l.Tile(p); tile != nil {
			text.WriteString(tile.Glyph)
		} else {
			text.WriteByte(' ')
		}
	}
	return text.String()
}

func randomParams(kind gen.Generator, r *rand.Rand) map[string]any {
	params := map[string]any{}
	for _, field := range kind.Params {
		switch {
		case r.IntN(2) == 0:
		case field.Type == tilemap.TypeInt:
			params[field.Name] = []float64{*field.Min, *field.Max, *field.Min + 2}[r.IntN(3)]
		case field.Type == tilemap.TypeBool:
			params[field.Name] = true
		}
	}
	return params
}

// randomArea returns a rectangle or a ring, which may extend past the map's edge.
func randomArea(r *rand.Rand) *tilemap.Region {
	size := tilemap.Pt(1+r.IntN(90), 1+r.IntN(50))
	frame := tilemap.Rect{Max: size}.Add(tilemap.Pt(r.IntN(20)-5, r.IntN(20)-5))
	ring := r.IntN(2) == 0
	return tilemap.SelectRegion(frame, tilemap.NewMask(frame, func(p tilemap.Point) bool {
		p = p.Sub(frame.Min)
		x, y := 200*p.X/size.X-100, 200*p.Y/size.Y-100
		return !ring || x*x+y*y < 100*100 && x*x+y*y > 30*30
	}))
}

func TestGeneratorsStayInAreaAndConnectFloors(t *testing.T) {
	for _, kind := range gen.Generators() {
		for seed := range uint64(200) {
			r := rand.New(rand.NewPCG(seed, 1))
			l, area, params := newEmptyLayer(t, tilemap.Pt(100, 60)), randomArea(r), randomParams(kind, r)
			m := l.Map()
			l.FillRegion(selectAll(l), carpet)
			var journal tilemap.Journal
			m.SetJournal(&journal)
			runGenerator(t, kind.Name, l, area, seed, params)
			fail := func(format string, args ...any) {
				t.Fatalf("%s %v, seed %d: %s%s", kind.Name, params, seed, fmt.Sprintf(format, args...), formatLayer(l, m.Bounds()))
			}
			area = selectAll(l).And(area.Mask())
			for p := range tilemap.IteratePoints(m.Bounds()) {
				if area.Has(p) == (l.At(p) == carpet) {
					fail("%v is wrongly painted, or wrongly left", p)
				}
			}
			if kind.Name != "terrain" {
				interior := area.And(m.CountNeighbours(area.Mask(), tilemap.EightConnected).MatchMask(8))
				floors := selectAll(l).And(l.MatchMask(tilemap.NewMatch(floor)))
				if floors.And(interior.Mask()).Len() != floors.Len() || (floors.Len() == 0) != (interior.Len() == 0) {
					fail("a floor is on the border, or there is none")
				}
				for p := range floors.Points() {
					if m.FloodFill(p, floors.Mask(), tilemap.FourConnected).Len() != m.FloodFill(p, interior.Mask(), tilemap.FourConnected).And(floors.Mask()).Len() {
						fail("some floors cannot be reached from %v", p)
					}
					break
				}
			}
			journal.Undo()
			if l.CountTiles(tilemap.NewMatch(carpet)) != 100*60 {
				fail("undo did not restore every cell")
			}
		}
	}
}

func TestResultDependsOnSeedNotPosition(t *testing.T) {
	for _, kind := range gen.Generators() {
		paint := func(seed uint64, at tilemap.Point) string {
			l, frame := newEmptyLayer(t, tilemap.Pt(120, 40)), tilemap.Rect{Max: tilemap.Pt(61, 25)}.Add(at)
			runGenerator(t, kind.Name, l, tilemap.SelectRegion(frame, tilemap.AllCells), seed, nil)
			return formatLayer(l, frame)
		}
		first := paint(1, tilemap.Pt(0, 0))
		t.Log(first)
		if first != paint(1, tilemap.Pt(41, 6)) || first == paint(2, tilemap.Pt(0, 0)) {
			t.Errorf("%s depends on its position, or ignores its seed", kind.Name)
		}
	}
}

func TestAMazeIsATreeUnlessItHasLoops(t *testing.T) {
	for loops, isTree := range map[float64]bool{0: true, 50: false} {
		l := newEmptyLayer(t, tilemap.Pt(41, 21))
		runGenerator(t, "maze", l, selectAll(l), 1, map[string]any{"loops": loops})
		const junctions = 20 * 10
		if got := l.CountTiles(tilemap.NewMatch(floor)); (got == 2*junctions-1) != isTree {
			t.Errorf("loops %v: %d floors", loops, got)
		}
	}
}

func TestTerrainGivesEachTileItsShare(t *testing.T) {
	l := newEmptyLayer(t, tilemap.Pt(100, 100))
	runGenerator(t, "terrain", l, selectAll(l), 1, map[string]any{"sea": 50.0, "beach": 5.0, "hills": 20.0, "peak": ""})
	for id, expected := range map[tilemap.ID]int{water: 5000, sand: 500, grass: 2500, tilemap.Empty: 2000} {
		if got := l.CountTiles(tilemap.NewMatch(id)); got < expected-50 || got > expected+50 {
			t.Errorf("tile %d: %d cells, expected about %d", id, got, expected)
		}
	}
}

func TestInvalidArgumentsAreReported(t *testing.T) {
	for _, c := range []struct {
		kind     string
		params   map[string]any
		expected string
	}{
		{"cave", nil, `unknown generator "cave"; did you mean "caves"?`},
		{"caves", map[string]any{"smoth": 1.0}, `unknown param "smoth"; did you mean "smooth"?`},
		{"maze", map[string]any{"passage": 0.0}, "passage must be at least 1, not 0"},
		{"rooms", map[string]any{"wall": "wal"}, `param wall: unknown tile "wal"; did you mean "wall"?`},
	} {
		l := newEmptyLayer(t, tilemap.Pt(9, 9))
		if err := gen.Generate(c.kind, l, selectAll(l), rand.NewPCG(0, 0), c.params); fmt.Sprint(err) != c.expected || !l.IsEmpty() {
			t.Errorf("got %v, expected %s", err, c.expected)
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	for _, kind := range gen.Generators() {
		for _, side := range []int{512, 4096} {
			b.Run(fmt.Sprint(kind.Name, side), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					l := newEmptyLayer(b, tilemap.Pt(side, side))
					runGenerator(b, kind.Name, l, selectAll(l), 1, nil)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*side*side), "ns/cell")
			})
		}
	}
}
