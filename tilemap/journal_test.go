package tilemap_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	. "tilery/tilemap" //nolint:revive,staticcheck // the tests use most of the package
)

// dumpMap returns the whole content of m as text.
func dumpMap(m *Map) string {
	var b strings.Builder
	fmt.Fprintln(&b, m.Size(), m.Info().Name)
	for _, l := range append(slices.Clone(m.Layers()), m.Overrides()) {
		b.WriteString(l.Name())
		for p := range IteratePoints(m.Bounds()) {
			if tile := l.Tile(p); tile != nil {
				b.WriteString(tile.Name)
			}
			if data := l.Data(p); data != nil {
				b.WriteString("=" + data.Name)
			}
			b.WriteByte(' ')
		}
	}
	return b.String()
}

func applyRandomChange(t *testing.T, r *rand.Rand, m *Map) {
	l, p, id := m.Layers()[r.IntN(len(m.Layers()))], randomPoint(r, m), ID(r.IntN(5))
	area := SelectRegion(RectOf(p.Sub(Pt(2, 2)), randomPoint(r, m)), AllCells)
	if r.IntN(2) == 0 {
		area = SelectRegion(m.Bounds(), AllCells)
	}
	switch r.IntN(14) { // a rejected change, such as a duplicate name, must have no effect
	case 0:
		l.FillRegion(area, id)
	case 1:
		l.PaintRegion(area, func(Point) ID { return ID(r.IntN(5)) })
	case 2:
		l.MoveCell(p, randomPoint(r, m))
	case 3:
		_ = m.Resize(Pt(1+r.IntN(70), 1+r.IntN(6)), Pt(r.IntN(5)-2, r.IntN(5)-2))
	case 4:
		_ = m.SpliceRows(p.Y, r.IntN(5)-2)
		_ = m.SpliceColumns(p.X, r.IntN(5)-2)
	case 5:
		_, _ = m.AddLayer(fmt.Sprint("extra", id), l)
	case 6:
		_ = m.RemoveLayer(l)
	case 7:
		_ = m.RenameLayer(l, fmt.Sprint("extra", id))
		m.SetInfo(Info{Name: fmt.Sprint(id)})
	case 8:
		tiles := slices.Clone(m.Tileset().SharedTiles())
		slices.Reverse(tiles)
		if set, _ := NewTileset(tiles, nil); m.SetTileset(set) != nil {
			t.Error("the same tiles in another order were refused")
		}
	case 9:
		m.Overrides().SetTile(p, id%3)
	case 10, 11:
		l.SetCell(p, Cell{Tile: id, Data: &Data{Name: fmt.Sprint(r.IntN(2)), Scripts: Scripts{OnTurn: {Code: "x"[r.IntN(2):]}}}})
	default:
		l.SetTile(p, id)
	}
}

// assertIndexesMatchScan compares everything that the map keeps up to date with a scan.
func assertIndexesMatchScan(t *testing.T, m *Map) {
	t.Helper()
	hard, _ := m.Tileset().FindMatch("hard")
	expected := selectByScan(m.Bounds(), func(p Point) bool { return m.HasMatchAt(p, hard) })
	if l, p := m.FindFirst(hard); (l != nil) != (len(expected) > 0) || l != nil && p != expected[0] {
		t.Errorf("found %v, expected the first of %v", p, expected)
	}
	var named, expectedNamed []Point
	for _, p := range m.CellsNamed("1") {
		named = append(named, p)
	}
	for _, l := range m.Layers() {
		expectedNamed = append(expectedNamed, selectByScan(m.Bounds(), func(p Point) bool { return l.Data(p) != nil && l.Data(p).Name == "1" })...)
		ticking := selectByScan(m.Bounds(), func(p Point) bool { return l.Script(p, OnTurn) != nil })
		if got := l.AppendOnTurnPositions(nil); !slices.Equal(got, ticking) {
			t.Errorf("ticking cells are %v, expected %v", got, ticking)
		}
		if n := len(selectByScan(m.Bounds(), func(p Point) bool { return hard.Has(l.At(p)) })); l.CountTiles(hard) != n {
			t.Errorf("counted %d, expected %d", l.CountTiles(hard), n)
		}
		for p := range l.AllData() {
			if l.At(p) == Empty {
				t.Errorf("the empty cell %v has data", p)
			}
		}
	}
	if !slices.Equal(named, expectedNamed) {
		t.Errorf("named cells are %v, expected %v", named, expectedNamed)
	}
	if m.Hash() != m.Clone().Hash() {
		t.Error("the incremental hash differs from a recomputed one")
	}
}

func TestRandomChangesCanBeUndoneAndRedone(t *testing.T) {
	runWithSeeds(t, 100, func(r *rand.Rand) {
		m := newEmptyMap(t, Pt(1+r.IntN(70), 1+r.IntN(6)))
		var journal Journal
		m.SetJournal(&journal)
		marks, dumps, hashes := []Mark{0}, []string{dumpMap(m)}, []Hash{m.Hash()}
		for range 30 {
			applyRandomChange(t, r, m)
			assertIndexesMatchScan(t, m)
			marks = append(marks, journal.Mark())
			dumps = append(dumps, dumpMap(m))
			hashes = append(hashes, m.Hash())
		}
		journal.Undo()
		if dumpMap(m) != dumps[0] {
			t.Error("undo did not restore the initial map")
		}
		journal.Redo()
		for i, mark := range slices.Backward(marks) {
			journal.Rollback(mark)
			assertIndexesMatchScan(t, m)
			if dumpMap(m) != dumps[i] || m.Hash() != hashes[i] {
				t.Errorf("rolling back to step %d gave another map", i)
			}
		}
		if journal.EstimateBytes() != 0 {
			t.Errorf("the emptied journal holds %d bytes", journal.EstimateBytes())
		}
	})
}

func TestWritesThatChangeNothingAreNotRecorded(t *testing.T) {
	m := newEmptyMap(t, Pt(9, 3))
	floor, all := m.Layer(Floor), SelectRegion(m.Bounds(), AllCells)
	floor.FillRegion(all, grass)
	var journal Journal
	m.SetJournal(&journal)
	floor.FillRegion(all, grass)
	floor.PaintRegion(all, floor.At)
	floor.SetTile(Pt(1, 1), grass)
	floor.SetTile(Pt(9, 0), wall)
	floor.SetTile(Pt(-1, 1), wall)
	if !journal.IsEmpty() {
		t.Error("the journal is not empty")
	}
}

func TestDataMovesWithItsTile(t *testing.T) {
	m := newEmptyMap(t, Pt(3, 9))
	floor := m.Layer(Floor)
	floor.SetCell(Pt(2, 8), Cell{Tile: water, Data: &Data{Name: "well", Props: map[string]any{"cold": true}}})
	for _, step := range []struct {
		change   func() error
		expected Point
	}{
		{func() error { return m.Resize(Pt(9, 9), Pt(4, 0)) }, Pt(6, 8)},
		{func() error { return m.SpliceRows(2, -3) }, Pt(6, 5)},
		{func() error { return m.SpliceColumns(6, 2) }, Pt(8, 5)},
		{func() error { floor.MoveCell(Pt(8, 5), Pt(0, 1)); return nil }, Pt(0, 1)},
	} {
		if err := step.change(); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(floor.Props(step.expected)); got != "map[cold:true depth:2]" || floor.CountTiles(NewMatch(water)) != 1 {
			t.Fatalf("the properties at %v are %s", step.expected, got)
		}
	}
}

func TestLimits(t *testing.T) {
	for size, ok := range map[Point]bool{Pt(4096, 4096): true, Pt(16, 1<<20): true, Pt(4097, 4096): false, Pt(0, 5): false, Pt(1<<40, 1<<40): false} {
		if err := CheckSize(size); (err == nil) != ok {
			t.Errorf("size %v: %v", size, err)
		}
	}
	m := newEmptyMap(t, Pt(1, 1))
	for i := range MaxLayers {
		if _, err := m.AddLayer(fmt.Sprint(i), nil); (err == nil) != (i < MaxLayers-5) {
			t.Errorf("extra layer %d: %v", i, err)
		}
	}
}

func TestASmallFillOnALargeMapKeepsItsIndexes(t *testing.T) {
	m := newEmptyMap(t, Pt(200, 100))
	var journal Journal
	m.SetJournal(&journal)
	before := m.Hash()
	m.Mobs().SetTile(Pt(150, 50), guard)
	assertIndexesMatchScan(t, m)
	m.Mobs().FillRegion(SelectRegion(RectOf(Pt(140, 40), Pt(154, 54)), AllCells), wall)
	assertIndexesMatchScan(t, m)
	journal.Undo()
	assertIndexesMatchScan(t, m)
	if m.Hash() != before {
		t.Error("undo did not restore the hash")
	}
}
