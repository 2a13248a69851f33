package tilemap_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	. "tilery/tilemap" //nolint:revive,staticcheck // the tests use most of the package
)

// checkLayerTiles compares each way to read layer with expected, which has its tiles in row order.
func checkLayerTiles(t *testing.T, layer *Layer, expected []ID) {
	t.Helper()
	m := layer.Map()
	width := m.Size().X
	fromSpans := make([]ID, len(expected))
	for start, ids := range layer.AllSpans() {
		copy(fromSpans[start.Y*width:][start.X:width], ids)
	}
	var fromRows []ID
	for y := range m.Size().Y {
		fromRows = append(fromRows, layer.Span(Pt(0, y), width)...)
	}
	if !slices.Equal(fromSpans, expected) || !slices.Equal(fromRows, expected) {
		t.Fatalf("size %v: the spans differ from the written tiles", m.Size())
	}
	for _, match := range []Match{NewMatch(Empty), NewMatch(wall), NewMatch(wall, grass), NewMatch(Empty, guard)} {
		matched, expectedCount := SelectRegion(m.Bounds(), layer.MatchMask(match)), 0
		for index, id := range expected {
			p := Pt(index%width, index/width)
			if layer.At(p) != id || matched.Has(p) != match.Has(id) {
				t.Fatalf("size %v, %v: tile %d, matched %v by %v; expected tile %d", m.Size(), p, layer.At(p), matched.Has(p), match, id)
			}
			if match.Has(id) {
				expectedCount++
			}
		}
		if count := layer.CountTiles(match); count != expectedCount {
			t.Fatalf("size %v: %d tiles match %v, expected %d", m.Size(), count, match, expectedCount)
		}
	}
}

func TestLayersKeepTheirTilesAtEveryDensity(t *testing.T) {
	sizes := []Point{Pt(300, 250), Pt(128, 64), Pt(1, 9000), Pt(70001, 1), Pt(67, 101)}
	runWithSeeds(t, 15, func(r *rand.Rand) {
		size := sizes[r.IntN(len(sizes))]
		m := newEmptyMap(t, size)
		var journal Journal
		m.SetJournal(&journal)
		layer, expected := m.Layer(Doodad), make([]ID, size.X*size.Y)
		pickTile := func() ID { return []ID{Empty, wall, grass, guard}[r.IntN(4)] }
		fillRect := func(rect Rect, id ID) {
			layer.FillRegion(SelectRegion(rect, AllCells), id)
			for p := range IteratePoints(rect.Intersect(m.Bounds())) {
				expected[p.Y*size.X+p.X] = id
			}
		}
		for range 6 {
			corner := randomPoint(r, m)
			switch r.IntN(5) {
			case 0:
				fillRect(RectOf(corner, randomPoint(r, m)), pickTile())
			case 1:
				fillRect(RectOf(corner, corner.Add(Pt(140, 2))), pickTile())
			case 2:
				fillRect(m.Bounds(), wall)
				fillRect(m.Bounds(), Empty)
			case 3:
				layer.LoadTiles(slices.Clone(expected))
			}
			for range r.IntN(8) {
				p := randomPoint(r, m)
				fillRect(RectOf(p, p), pickTile())
			}
			checkLayerTiles(t, layer, expected)
		}
		hash := m.Hash()
		if m.Resize(size.Add(Pt(1, 1)), Pt(1, 1)) != nil || m.Resize(size, Pt(-1, -1)) != nil || m.SetTileset(m.Tileset()) != nil {
			t.Fatal("a structural edit failed")
		}
		checkLayerTiles(t, m.Clone().Layer(Doodad), expected)
		journal.Undo()
		checkLayerTiles(t, layer, make([]ID, len(expected)))
		journal.Redo()
		if m.Hash() != hash {
			t.Errorf("size %v: the hash changed", size)
		}
	})
}

func TestLayerMemoryFollowsThePaintedCells(t *testing.T) {
	for _, size := range []Point{Pt(4096, 4096), Pt(MaxCells, 1), Pt(16, MaxCells/16)} {
		m := newEmptyMap(t, size)
		layer := m.Layer(Doodad)
		checkMemory := func(operation string) {
			if byteCount := m.EstimateBytes(); byteCount > 1<<20 {
				t.Errorf("size %v: the map takes %d bytes after %s", size, byteCount, operation)
			}
		}
		r := rand.New(rand.NewPCG(1, 2))
		for range 100 {
			layer.SetTile(randomPoint(r, m), wall)
		}
		checkMemory("scattered writes")
		position := Point{}
		for range 20000 {
			next := randomPoint(r, m)
			layer.SetTile(position, Empty)
			layer.SetTile(next, guard)
			position = next
		}
		checkMemory("the moves of one tile")
		if err := m.Resize(size, Pt(1, 0)); err != nil {
			t.Fatal(err)
		}
		checkMemory("a resize")
		cells := make([]ID, MaxCells)
		cells[MaxCells/2] = wall
		layer.LoadTiles(cells)
		checkMemory("LoadTiles")
		layer.FillRegion(SelectRegion(m.Bounds(), AllCells), grass)
		layer.FillRegion(SelectRegion(m.Bounds(), RegionOf(Point{}).Mask().Not()), Empty)
		checkMemory("a fill and its erasure")
	}
}
