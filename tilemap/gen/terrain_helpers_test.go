package gen_test

import (
	"errors"
	"image"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/gen"
)

// blankImage is an image of the given size whose pixels no test reads.
type blankImage tilemap.Point

func (b blankImage) ReadSize() (tilemap.Point, error) { return tilemap.Point(b), nil }
func (blankImage) LoadImage() (*image.NRGBA, error)   { return nil, errors.ErrUnsupported }

// terrainCanvas is a floor layer whose tileset has one terrain set, a sheet "art" of 16 by 16 cells and a tile "house".
type terrainCanvas struct {
	testing.TB
	*tilemap.Layer
	set   *tilemap.TerrainSet
	index *gen.TerrainIndex
	seed  uint64
}

func newTerrainCanvas(t testing.TB, set *tilemap.TerrainSet, width, height int) *terrainCanvas {
	tileset := must.Get(tilemap.CombineDefinitions(tilemap.Definitions{
		Tiles:       []tilemap.Tile{{Name: "house"}},
		Sheets:      []*tilemap.Sheet{{Name: "art", Image: blankImage(tilemap.Pt(16, 16)), TileSize: tilemap.Pt(1, 1)}},
		TerrainSets: []*tilemap.TerrainSet{set},
	}, tilemap.Definitions{}))(t)
	layer := must.Get(tilemap.New(tilemap.Pt(width, height), tileset))(t).Layer(tilemap.Floor)
	return &terrainCanvas{TB: t, Layer: layer, set: set, index: must.Get(gen.NewTerrainIndex(layer.Tileset(), set))(t)}
}

// newTerrainSet returns a set without tiles that has a terrain for each character of symbols.
func newTerrainSet(setType tilemap.TerrainType, symbols string) *tilemap.TerrainSet {
	set := &tilemap.TerrainSet{Name: "test", Type: setType}
	for _, symbol := range symbols {
		set.Terrains = append(set.Terrains, tilemap.Terrain{Name: string(symbol), Probability: 1})
	}
	return set
}

// addTile adds the next cell of the sheet to set.
func addTile(set *tilemap.TerrainSet, pattern tilemap.TerrainPattern, probability float64) {
	name := tilemap.SheetCell{SheetName: "art", Index: len(set.Tiles)}.String()
	set.Tiles = append(set.Tiles, tilemap.TerrainTile{Name: name, Pattern: pattern, Probability: probability})
}

// newStarSet returns a corner set in which b, c and d each have transitions only to a,
// and lack the two tiles with a terrain on opposite corners.
func newStarSet() *tilemap.TerrainSet {
	set := newTerrainSet(tilemap.CornerTerrain, "abcd")
	addTile(set, tilemap.TerrainPattern{0, 1, 0, 1, 0, 1, 0, 1}, 1)
	for terrain := tilemap.TerrainID(2); terrain <= 4; terrain++ {
		addTransitionTiles(set, 1, terrain)
	}
	return set
}

// addTransitionTiles adds the corner tiles of terrain on background, except the two diagonal ones.
func addTransitionTiles(set *tilemap.TerrainSet, background, terrain tilemap.TerrainID) {
	for corners := 1; corners < 16; corners++ {
		var pattern tilemap.TerrainPattern
		for corner := range 4 {
			pattern[2*corner+1] = []tilemap.TerrainID{background, terrain}[corners>>corner&1]
		}
		if corners != 0b0101 && corners != 0b1010 {
			addTile(set, pattern, 1)
		}
	}
}

// newLayoutSet returns a set in which the terrain w has a layout, and no background.
func newLayoutSet(setType tilemap.TerrainType, layout string) *tilemap.TerrainSet {
	set := newTerrainSet(setType, "w")
	set.Terrains[0].Layout = layout
	set.Terrains[0].Start = tilemap.SheetCell{SheetName: "art", Index: 17}
	return set
}

// paintRegion paints the terrain called name, or erases if name is ".". Each call has another seed.
func (c *terrainCanvas) paintRegion(name string, mode gen.TerrainMode, region *tilemap.Region) gen.TerrainResult {
	c.Helper()
	c.seed++
	brush := gen.TerrainBrush{Index: c.index, Mode: mode, Seed: c.seed}
	if name != "." {
		brush.Terrain = must.Get(c.Tileset().FindTerrain(name))(c).ID
	}
	return must.Get(brush.PaintRegion(c.Layer, region))(c)
}

func (c *terrainCanvas) paintRect(name string, mode gen.TerrainMode, x, y, width, height int) gen.TerrainResult {
	c.Helper()
	return c.paintRegion(name, mode, tilemap.SelectRegion(image.Rect(x, y, x+width, y+height), tilemap.AllCells))
}

func (c *terrainCanvas) fillMap(name string) {
	c.Helper()
	c.paintRegion(name, gen.FullTerrainMode, selectAll(c.Layer))
}

// formatLattice returns the terrain of each corner, edge and centre, with a character for each
// that adjacent cells share. It is "!" where they disagree. A corner set has only its corners.
func (c *terrainCanvas) formatLattice() string {
	symbols := map[tilemap.Point]string{}
	for position := range tilemap.IteratePoints(c.Map().Bounds()) {
		for index, terrain := range c.index.FindPattern(c.At(position)) {
			slot, symbol := tilemap.TerrainSlot(index), "."
			if terrain != tilemap.NoTerrain {
				symbol = c.set.Terrains[terrain-1].Name
			}
			point := position.Mul(2).Add(tilemap.Pt(1, 1)).Add(slot.Offset())
			if symbols[point] != "" && symbols[point] != symbol {
				symbol = "!"
			}
			if c.set.Type.HasSlot(slot) {
				symbols[point] = symbol
			} else if c.set.Type != tilemap.CornerTerrain {
				symbols[point] = "."
			}
		}
	}
	var rows []string
	for y := range 2*c.Map().Size().Y + 1 {
		row := ""
		for x := range 2*c.Map().Size().X + 1 {
			row += symbols[tilemap.Pt(x, y)]
		}
		rows = append(rows, row)
	}
	return strings.Join(strings.Fields(strings.Join(rows, " ")), "\n")
}

// assertLattice compares formatLattice with expected, whose rows are separated by white space.
func (c *terrainCanvas) assertLattice(expected string) {
	c.Helper()
	expected = strings.Join(strings.Fields(expected), "\n")
	if actual := c.formatLattice(); actual != expected {
		c.Fatalf("got\n%s\nexpected\n%s", actual, expected)
	}
}
