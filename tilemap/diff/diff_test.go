package diff_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/diff"
)

// parseMap returns a map whose floor is rows, which are separated by spaces. Each tile is named by its
// symbol, and a dot is an empty cell. symbols lists the tiles in the order of their IDs.
func parseMap(t *testing.T, symbols, rows string) *tilemap.Map {
	t.Helper()
	var tiles []tilemap.Tile
	for _, symbol := range symbols {
		tiles = append(tiles, tilemap.Tile{Name: string(symbol)})
	}
	lines := strings.Fields(rows)
	m := must.Get(tilemap.New(tilemap.Pt(len(lines[0]), len(lines)), must.Get(tilemap.NewTileset(tiles, nil))(t)))(t)
	for position := range tilemap.IteratePoints(m.Bounds()) {
		m.Layer(tilemap.Floor).SetTile(position, tilemap.ID(strings.IndexByte(symbols, lines[position.Y][position.X])+1))
	}
	return m
}

// formatFloor is the inverse of parseMap.
func formatFloor(m *tilemap.Map) string {
	rows := make([]string, m.Size().Y)
	for position := range tilemap.IteratePoints(m.Bounds()) {
		rows[position.Y] += (diff.GetTileName(m.Layer(tilemap.Floor), position) + ".")[:1]
	}
	return strings.Join(rows, " ")
}

const testSymbols = "#_abcX"

// mergeFloors merges into ours, and returns its floor.
func mergeFloors(base, ours, theirs *tilemap.Map) (string, error) {
	if _, err := diff.AlignVersions(base, ours, theirs); err != nil {
		return "", err
	}
	conflicts := diff.MergeTiles(base.Layer(tilemap.Floor), ours.Layer(tilemap.Floor), theirs.Layer(tilemap.Floor))
	if conflicts.Len() > 0 {
		return "", fmt.Errorf("%d cells conflict", conflicts.Len())
	}
	return formatFloor(ours), nil
}

func TestCompareMatchesTilesByName(t *testing.T) {
	oldMap, newMap := parseMap(t, "abc", "abc a.c"), parseMap(t, "Xcba", "abX abc")
	oldMap.Layer(tilemap.Floor).SetData(tilemap.Pt(0, 0), &tilemap.Data{Name: "same", Props: map[string]any{}})
	newMap.Layer(tilemap.Floor).SetData(tilemap.Pt(0, 0), &tilemap.Data{Name: "same"})
	newMap.Layer(tilemap.Floor).SetData(tilemap.Pt(0, 1), &tilemap.Data{Name: "new"})
	layers := diff.Compare(oldMap, newMap).Layers
	expected := []tilemap.Point{tilemap.Pt(2, 0), tilemap.Pt(0, 1), tilemap.Pt(1, 1)}
	if len(layers) != 1 || !slices.Equal(slices.Collect(layers[0].Cells.Points()), expected) {
		t.Errorf("got %v, expected the cells %v of the floor", layers, expected)
	}
}

func TestResizeMergesWithPainting(t *testing.T) {
	const room, painted = "##### #a__# #___# #___# #####", "##### #a__# #___# #_X_# #####"
	for name, test := range map[string]struct{ ours, theirs, expected string }{
		"wider":             {"#####.. #a__#.. #___#.. #___#.. #####..", painted, "#####.. #a__#.. #___#.. #_X_#.. #####.."},
		"centred":           {"....... .#####. .#a__#. .#___#. .#___#. .#####. .......", painted, "....... .#####. .#a__#. .#___#. .#_X_#. .#####. ......."},
		"inserted row":      {"##### #a__# #___# ..... #___# #####", painted, "##### #a__# #___# ..... #_X_# #####"},
		"cropped":           {"a__# ___# ___# ####", painted, "a__# ___# _X_# ####"},
		"cropped and grown": {"####... a__#... ___#... ___#... ####...", painted, "####... a__#... ___#... _X_#... ####..."},
		"one axis each":     {"..... " + room, ".##### .#a__# .#___# .#_X_# .#####", "...... .##### .#a__# .#___# .#_X_# .#####"},
		"the same resize":   {"..... ##### #ab_# #___# #___# #####", "..... " + painted, "..... ##### #ab_# #___# #_X_# #####"},
		"outside the doubt": {"##### #a__# #___# #___# #___# #####", "##### #aX_# #___# #___# #####", "##### #aX_# #___# #___# #___# #####"},
		"repeated row":      {"##### #a__# #___# #___# #___# #####", painted, "ambiguous"},
		"unrelated content": {"bbbbbb bcbcbb bbbbbb bbcbbb bbbbbb", painted, "ambiguous"},
		"cropped edit":      {"##### #a__#", painted, "removes"},
		"different rows":    {"..... " + room, room + " .....", "different rows"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, versions := range [][2]string{{test.ours, test.theirs}, {test.theirs, test.ours}} {
				merged, err := mergeFloors(parseMap(t, testSymbols, room), parseMap(t, testSymbols, versions[0]), parseMap(t, testSymbols, versions[1]))
				if merged != test.expected && (err == nil || !strings.Contains(err.Error(), test.expected)) {
					t.Errorf("got %q and the error %v, expected %q", merged, err, test.expected)
				}
			}
		})
	}
}

// generateLevel returns a walled room in which each cell has a feature with the probability density.
func generateLevel(t *testing.T, random *rand.Rand, density float64) *tilemap.Map {
	rows := make([]string, 6+random.IntN(20))
	width := 6 + random.IntN(20)
	for position := range tilemap.IteratePoints(tilemap.Rect{Max: tilemap.Pt(width, len(rows))}) {
		symbol := "_"
		if position.X%(width-1) == 0 || position.Y%(len(rows)-1) == 0 {
			symbol = "#"
		} else if random.Float64() < density {
			symbol = string("#abc"[random.IntN(4)])
		}
		rows[position.Y] += symbol
	}
	return parseMap(t, testSymbols, strings.Join(rows, " "))
}

// generateResize returns one of the editor's resizes of a map of that size.
func generateResize(random *rand.Rand, size tilemap.Point) func(*tilemap.Map) error {
	drawDelta := func() int { return random.IntN(7) - 2 }
	before, after := tilemap.Pt(drawDelta(), drawDelta()), tilemap.Pt(drawDelta(), drawDelta())
	position := tilemap.Pt(random.IntN(size.X), random.IntN(size.Y))
	resizes := []func(*tilemap.Map) error{
		func(m *tilemap.Map) error { return m.Resize(size.Add(after), tilemap.Point{}) },
		func(m *tilemap.Map) error { return m.Resize(size.Add(before).Add(after), before) },
		func(m *tilemap.Map) error { return m.SpliceRows(position.Y, after.Y) },
		func(m *tilemap.Map) error { return m.SpliceColumns(position.X, after.X) },
	}
	return resizes[random.IntN(len(resizes))]
}

func TestShiftedRowsMergeWithPainting(t *testing.T) {
	for _, spliceCount := range []int{1, -1} {
		base := generateLevel(t, rand.New(rand.NewPCG(1, 1)), 0.6)
		size, theirs := base.Size(), base.Clone()
		theirs.Layer(tilemap.Floor).SetTile(size.Sub(tilemap.Pt(3, 2)), tilemap.ID(len(testSymbols)))
		ours, expected := base.Clone(), theirs.Clone()
		for _, m := range []*tilemap.Map{ours, expected} {
			must.Do(t, m.SpliceRows(2, spliceCount))
			must.Do(t, m.Resize(size, tilemap.Point{}))
		}
		if merged, err := mergeFloors(base, ours, theirs); merged != formatFloor(expected) {
			t.Errorf("got %q and the error %v, expected %q", merged, err, formatFloor(expected))
		}
	}
}

func TestMovedSelectionIsNotAShift(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 2))
		base := generateLevel(t, random, random.Float64())
		ours, inside := base.Clone(), base.Bounds().Inset(1)
		floor := ours.Layer(tilemap.Floor)
		selection := tilemap.RectOf(inside.Min, tilemap.Pt(inside.Dx()/2+1, 1+random.IntN(inside.Dy())))
		for position := range tilemap.IteratePoints(selection) {
			floor.SetTile(position.Add(tilemap.Pt(1, 0)), base.Layer(tilemap.Floor).At(position))
		}
		if isModified, err := diff.AlignVersions(base.Clone(), ours, base); isModified || err != nil {
			t.Errorf("seed %d: %q counts as a shift of %q (%v)", seed, formatFloor(ours), formatFloor(base), err)
		}
	}
}

// The resizing side also paints a few cells. The expected result applies the real resize to their map.
func TestInferredOffsetIsNeverWrong(t *testing.T) {
	for _, density := range []float64{0, 0.03, 0.3} {
		const trialCount = 300
		mergedCount, resizedCount := 0, 0
		for seed := range uint64(trialCount) {
			random := rand.New(rand.NewPCG(seed, 1))
			drawPosition := func(m *tilemap.Map) tilemap.Point {
				return tilemap.Pt(random.IntN(m.Size().X), random.IntN(m.Size().Y))
			}
			base := generateLevel(t, random, density)
			resize, ours, theirs := generateResize(random, base.Size()), base.Clone(), base.Clone()
			must.Do(t, resize(ours))
			if ours.Size() == base.Size() {
				continue
			}
			resizedCount++
			theirs.Layer(tilemap.Floor).SetTile(drawPosition(theirs), tilemap.ID(len(testSymbols)))
			expected := theirs.Clone()
			must.Do(t, resize(expected))
			for range random.IntN(4) {
				position, id := drawPosition(ours), tilemap.ID(1+random.IntN(5))
				ours.Layer(tilemap.Floor).SetTile(position, id)
				if diff.GetTileName(expected.Layer(tilemap.Floor), position) != "X" {
					expected.Layer(tilemap.Floor).SetTile(position, id)
				}
			}
			inputs := fmt.Sprintf("ours     %s\ntheirs   %s", formatFloor(ours), formatFloor(theirs))
			merged, err := mergeFloors(base, ours, theirs)
			if err != nil {
				continue
			}
			mergedCount++
			if merged != formatFloor(expected) {
				t.Errorf("density %v, seed %d:\n%s\nmerged   %s\nexpected %s", density, seed, inputs, merged, formatFloor(expected))
			}
		}
		t.Logf("density %v: %d of %d merged", density, mergedCount, resizedCount)
		if 3*mergedCount < 2*resizedCount {
			t.Errorf("at the density %v, only %d of %d resizes merged", density, mergedCount, resizedCount)
		}
	}
}
