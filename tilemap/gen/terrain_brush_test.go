package gen_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/gen"
)

func TestFullModePaintsFourCornersAndThinModeOne(t *testing.T) {
	c := newTerrainCanvas(t, newStarSet(), 6, 3)
	c.fillMap("a")
	c.paintRect("b", gen.DefaultTerrainMode, 1, 1, 1, 1)
	c.paintRect("c", gen.ThinTerrainMode, 5, 1, 1, 1)
	c.assertLattice("aaaaaaa abbaaca abbaaaa aaaaaaa")
}

func TestIndirectTransitionInsertsIntermediateTerrain(t *testing.T) {
	c := newTerrainCanvas(t, newStarSet(), 5, 5)
	c.fillMap("c")
	c.paintRect("b", gen.DefaultTerrainMode, 2, 2, 1, 1)
	c.assertLattice("cccccc caaaac cabbac cabbac caaaac cccccc")
}

func TestRandomStrokesLeaveNoMismatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	c := newTerrainCanvas(t, newStarSet(), 14, 14)
	c.fillMap("a")
	for stroke := range 1500 {
		start := tilemap.Pt(random.IntN(14), random.IntN(14))
		end := start.Add(tilemap.Pt(random.IntN(5)-2, random.IntN(5)-2))
		name := string("abcd"[random.IntN(4)])
		before := c.formatLattice()
		result := c.paintRegion(name, gen.FullTerrainMode, tilemap.RegionOf(slices.Collect(tilemap.IterateLine(start, end))...))
		after := c.formatLattice()
		if result.MismatchCount > 0 || strings.ContainsAny(after, "!.") || strings.Fields(after)[start.Y][start.X] != name[0] {
			t.Fatalf("stroke %d, of %s from %v to %v, changed\n%s\nto\n%s\nwith %+v", stroke, name, start, end, before, after, result)
		}
	}
}

func TestStrokeAcrossTwoTerrainsGetsAnOutlineIfNoTileHasThree(t *testing.T) {
	set := newStarSet()
	addTransitionTiles(set, 2, 3)
	c := newTerrainCanvas(t, set, 40, 21)
	c.fillMap("a")
	c.paintRect("b", gen.DefaultTerrainMode, 20, 0, 20, 21)
	result := c.paintRect("c", gen.DefaultTerrainMode, 5, 10, 30, 1)
	lattice := c.formatLattice()
	if result.MismatchCount > 0 || strings.Contains(lattice, "!") || strings.Count(lattice, "c") != 62 {
		t.Fatalf("got %+v:\n%s", result, lattice)
	}
}

func TestMissingDiagonalTileIsAvoidedByFillingACorner(t *testing.T) {
	c := newTerrainCanvas(t, newStarSet(), 3, 3)
	c.fillMap("a")
	c.paintRegion("b", gen.ThinTerrainMode, tilemap.RegionOf(tilemap.Pt(1, 1), tilemap.Pt(2, 2)))
	if lattice := c.formatLattice(); strings.Contains(lattice, "!") || strings.Count(lattice, "b") != 3 {
		t.Fatalf("got\n%s", lattice)
	}
}

func TestWithoutTransitionToNoTerrainOnlyCoveredCellsChange(t *testing.T) {
	c := newTerrainCanvas(t, newStarSet(), 5, 3)
	house := must.Get(c.Tileset().FindID("house"))(t)
	c.SetTile(tilemap.Pt(2, 1), house)
	if result := c.paintRegion("b", gen.DefaultTerrainMode, tilemap.RegionOf(tilemap.Pt(1, 1), tilemap.Pt(3, 1))); result != (gen.TerrainResult{ChangedCount: 2}) {
		t.Fatalf("painting gave %+v", result)
	}
	if result := c.paintRect("b", gen.ThinTerrainMode, 4, 0, 1, 1); result != (gen.TerrainResult{MismatchCount: 1}) {
		t.Fatalf("painting one corner gave %+v", result)
	}
	c.fillMap("a")
	if result := c.paintRect(".", gen.DefaultTerrainMode, 2, 1, 1, 1); result != (gen.TerrainResult{ChangedCount: 1}) || c.At(tilemap.Pt(2, 1)) != tilemap.Empty {
		t.Fatalf("erasing gave %+v", result)
	}
}

func TestErasingRepairsNeighbours(t *testing.T) {
	c := newTerrainCanvas(t, newLayoutSet(tilemap.CornerTerrain, "corner16"), 6, 3)
	c.paintRect("w", gen.DefaultTerrainMode, 1, 1, 4, 1)
	c.assertLattice("....... .wwwww. .wwwww. .......")
	c.paintRect(".", gen.ThinTerrainMode, 2, 1, 1, 1)
	c.assertLattice("....... .w..ww. .w..ww. .......")
	if emptyCount := c.CountTiles(tilemap.Match{tilemap.Empty}); emptyCount != 3 {
		t.Fatalf("%d cells are empty", emptyCount)
	}
}

func TestEdgeSetDrawsConnectedPaths(t *testing.T) {
	c := newTerrainCanvas(t, newLayoutSet(tilemap.EdgeTerrain, "edge16"), 4, 2)
	c.paintRegion("w", gen.DefaultTerrainMode, tilemap.RegionOf(tilemap.Pt(0, 0), tilemap.Pt(1, 0), tilemap.Pt(2, 1)))
	c.assertLattice("......... ..w...... ...w..... ....w.... .........")
	c.paintRect("w", gen.DefaultTerrainMode, 3, 1, 1, 1)
	c.assertLattice("......... ..w...... ...w..... ....w.w.. .........")
	c.paintRect("w", gen.FullTerrainMode, 3, 0, 1, 1)
	c.assertLattice(".......w. ..w...w.w ...w...w. ....w.w.. .........")
	c.paintRect(".", gen.DefaultTerrainMode, 1, 1, 1, 1)
	c.assertLattice(".......w. ..w...w.w .......w. ......w.. .........")
}

func TestMixedSetPaintsCornersAndEdges(t *testing.T) {
	c := newTerrainCanvas(t, newLayoutSet(tilemap.MixedTerrain, "blob47_12x4"), 3, 3)
	c.paintRect("w", gen.DefaultTerrainMode, 1, 1, 1, 1)
	c.assertLattice("....... ..w.w.. .wwwww. ..w.w.. .wwwww. ..w.w.. .......") // a corner of these tiles needs both adjacent edges
	c.paintRect(".", gen.DefaultTerrainMode, 0, 0, 3, 3)
	c.paintRect("w", gen.ThinTerrainMode, 0, 0, 2, 2)
	c.assertLattice("....... ..w.... .www... ..w.... ....... ....... .......")
}

func TestBlobLayoutsHaveATileForEveryNeighbourhood(t *testing.T) {
	for layout, expectedTileCount := range map[string]int{"blob47_12x4": 47, "blob47_11x5": 47, "edge16": 16} {
		c := newTerrainCanvas(t, newLayoutSet(tilemap.BlobTerrain, layout), 3, 3)
		centre := tilemap.Pt(1, 1)
		usedTiles := map[tilemap.ID]bool{}
		for neighbours := range 256 {
			c.fillMap("w")
			for slot := range tilemap.CentreSlot {
				if neighbours>>slot&1 == 0 {
					c.paintRegion(".", gen.DefaultTerrainMode, tilemap.RegionOf(centre.Add(slot.Offset())))
				}
			}
			usedTiles[c.At(centre)] = true
			pattern := c.index.FindPattern(c.At(centre))
			for slot := 0; slot < 8; slot += 2 {
				if int(pattern[slot]) != neighbours>>slot&1 || strings.Contains(c.formatLattice(), "!") {
					t.Fatalf("%s, with the neighbours %08b:\n%s", layout, neighbours, c.formatLattice())
				}
			}
		}
		if len(usedTiles) != expectedTileCount {
			t.Errorf("%s uses %d tiles", layout, len(usedTiles))
		}
	}
}

func TestCornerLayoutIsASeamlessPictureOfAllPatterns(t *testing.T) {
	c := newTerrainCanvas(t, newLayoutSet(tilemap.CornerTerrain, "corner16"), 4, 4)
	for position := range tilemap.IteratePoints(c.Map().Bounds()) {
		c.SetTile(position, must.Get(c.Tileset().FindID(fmt.Sprint("art_", 17+16*position.Y+position.X)))(t))
	}
	c.assertLattice("..w.. w.www .www. ...w. ..w..")
}

func TestVariantsFollowTheirProbabilities(t *testing.T) {
	set := newTerrainSet(tilemap.CornerTerrain, "a")
	for _, probability := range []float64{0, 3, 1} {
		addTile(set, tilemap.TerrainPattern{0, 1, 0, 1, 0, 1, 0, 1}, probability)
	}
	c := newTerrainCanvas(t, set, 100, 100)
	c.fillMap("a")
	for name, expected := range map[string]float64{"art_0": 0, "art_1": 7500, "art_2": 2500} {
		match, _ := c.Tileset().Lookup(name)
		if count := c.CountTiles(match); math.Abs(float64(count)-expected) > expected/20 {
			t.Errorf("%s is on %d cells, expected about %v", name, count, expected)
		}
	}
}

func TestNeighboursKeepTheirVariantIfTheirPatternStays(t *testing.T) {
	set := newStarSet()
	addTile(set, set.Tiles[0].Pattern, 0)
	c := newTerrainCanvas(t, set, 3, 3)
	decoration := must.Get(c.Tileset().FindID(set.Tiles[len(set.Tiles)-1].Name))(t)
	c.FillRegion(selectAll(c.Layer), decoration)
	if result := c.paintRect("a", gen.DefaultTerrainMode, 1, 1, 1, 1); result.ChangedCount != 1 {
		t.Fatalf("got %+v", result)
	}
}

func TestFlipsCompleteASet(t *testing.T) {
	set := newTerrainSet(tilemap.CornerTerrain, "w")
	addTile(set, tilemap.TerrainPattern{0, 1, 0, 1, 0, 1, 0, 1}, 1)
	addTile(set, tilemap.TerrainPattern{0, 0, 0, 1, 0, 0, 0, 0}, 1) // the bottom right corner
	addTile(set, tilemap.TerrainPattern{0, 0, 0, 1, 0, 1, 0, 0}, 1) // the bottom corners
	set.Flips, set.PrefersUnflipped = []tilemap.Flip{tilemap.RotateClockwise}, true
	c := newTerrainCanvas(t, set, 3, 3)
	c.paintRect("w", gen.DefaultTerrainMode, 1, 1, 1, 1)
	var names []string
	for position := range tilemap.IteratePoints(c.Map().Bounds()) {
		names = append(names, c.Tile(position).Name)
	}
	const expected = "art_1 art_2 art_1_hd art_2_vd art_0 art_2_hd art_1_vd art_2_hv art_1_hv"
	if actual := strings.Join(names, " "); actual != expected {
		t.Fatalf("got %s, expected %s", actual, expected)
	}
	c.assertLattice(".... .ww. .ww. ....")
}

func TestTerrainWithoutPaintableTileIsAnError(t *testing.T) {
	set := newStarSet()
	set.Terrains[1].Probability = 0
	c := newTerrainCanvas(t, set, 3, 3)
	_, err := gen.TerrainBrush{Index: c.index, Terrain: 2}.PaintRegion(c.Layer, selectAll(c.Layer))
	if err == nil || !strings.Contains(err.Error(), "terrain b has no tile") || !c.IsEmpty() {
		t.Fatalf("got %v", err)
	}
}

func TestAutotileVariantMayBeASheetCell(t *testing.T) {
	c := newTerrainCanvas(t, newStarSet(), 2, 1)
	fence := tilemap.Tile{Name: "fence", Auto: &tilemap.Auto{Tiles: map[tilemap.Sides]string{1 << tilemap.Right: "art_200"}}}
	must.Do(t, c.Map().SetTileset(must.Get(c.Tileset().WithLocalTiles([]tilemap.Tile{fence}))(t)))
	c.FillRegion(selectAll(c.Layer), must.Get(c.Tileset().FindID("fence"))(t))
	gen.UpdateAutotiles(c.Layer, selectAll(c.Layer))
	if name := c.Tile(tilemap.Point{}).Name; name != "art_200" {
		t.Fatalf("got %s", name)
	}
}

func BenchmarkPaintTerrain(b *testing.B) {
	for _, side := range []int{64, 4096} {
		c := newTerrainCanvas(b, newStarSet(), side, side)
		c.fillMap("a")
		b.Run(fmt.Sprint("cell/", side), func(b *testing.B) {
			for b.Loop() {
				c.index = must.Get(gen.NewTerrainIndex(c.Tileset(), c.set))(b)
				c.paintRect([]string{"b", "c"}[c.seed%2], gen.DefaultTerrainMode, 30, 30, 1, 1)
			}
		})
		b.Run(fmt.Sprint("fill/", side), func(b *testing.B) {
			for b.Loop() {
				c.paintRect([]string{"b", "c"}[c.seed%2], gen.DefaultTerrainMode, 4, 4, side-8, side-8)
			}
		})
	}
}
