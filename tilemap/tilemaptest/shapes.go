// Package tilemaptest builds the large maps that benchmarks share. Only tests import it.
package tilemaptest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/gen"
	"tilery/tilemap/mapfile"
)

// Shape is a kind of map that stresses some part of the engine.
type Shape struct {
	Name  string
	width int // 0 for a square
	paint func(testing.TB, *tilemap.Map, *rand.Rand)
}

// Shapes lists the kinds of map that features are timed on.
func Shapes() []Shape {
	return []Shape{
		{Name: "layers", paint: paintLayers},
		{Name: "caves", paint: newGeneratorPainter("caves")},
		{Name: "maze", paint: newGeneratorPainter("maze")},
		{Name: "noise", paint: newFloorPainter(func(_ tilemap.Point, r *rand.Rand) bool { return r.IntN(4) == 0 })},
		{Name: "checkerboard", paint: newFloorPainter(func(p tilemap.Point, _ *rand.Rand) bool { return (p.X+p.Y)%2 == 1 })},
		{Name: "thin", width: 16, paint: paintLayers},
		{Name: "tiles", paint: paintManyTiles},
		{Name: "properties", paint: paintProperties},
	}
}

// BuildMap returns a map of the dungeon tileset with about that many cells, and a player on its first floor.
func (s Shape) BuildMap(tb testing.TB, cells int) *tilemap.Map {
	width := s.width
	if width == 0 {
		width = int(math.Sqrt(float64(cells)))
	}
	file, err := mapfile.BuiltinPacks()[0].DecodeMap("bench.yaml", fmt.Appendf(nil, "size: [%d, %d]\ntileset: dungeon\nrules: walk\n", width, cells/width))
	must.Do(tb, err)
	m := file.Map
	s.paint(tb, m, rand.New(rand.NewPCG(1, 2)))
	for p := range m.PassableMask().Points(m.Bounds()) {
		m.Mobs().SetTile(p, findTileID(tb, m, "player"))
		break
	}
	return m
}

func findTileID(tb testing.TB, m *tilemap.Map, name string) tilemap.ID {
	id, err := m.Tileset().FindID(name)
	must.Do(tb, err)
	return id
}

func selectAll(m *tilemap.Map) *tilemap.Region {
	return tilemap.SelectRegion(m.Bounds(), tilemap.AllCells)
}

// paintLayers makes a floor in runs of 1 to 24 cells, doodads on 8% of the
// cells, and tiles on under 1% of each other layer.
func paintLayers(tb testing.TB, m *tilemap.Map, r *rand.Rand) {
	kinds := [][]string{{"floor", "grass", "wall", "water", "moss", "dirt", "sand", "meadow"}, {"tree", "flower", "box"}, {"cat", "villager"}, {"fire", "mist"}, {"plate"}}
	for i, l := range m.Layers() {
		var tile tilemap.ID
		runRemaining := 0
		l.PaintRegion(selectAll(m), func(tilemap.Point) tilemap.ID {
			runRemaining--
			if runRemaining < 0 {
				tile = tilemap.Empty
				if r.IntN(1000) < []int{1000, 80, 8, 4, 2}[i] {
					tile = findTileID(tb, m, kinds[i][r.IntN(len(kinds[i]))])
				}
				if i == 0 {
					runRemaining = r.IntN(24)
				}
			}
			return tile
		})
	}
}

func newGeneratorPainter(kind string) func(testing.TB, *tilemap.Map, *rand.Rand) {
	return func(tb testing.TB, m *tilemap.Map, r *rand.Rand) {
		must.Do(tb, gen.Generate(kind, m.Layer(tilemap.Floor), selectAll(m), r, nil))
	}
}

func newFloorPainter(isWall func(tilemap.Point, *rand.Rand) bool) func(testing.TB, *tilemap.Map, *rand.Rand) {
	return func(tb testing.TB, m *tilemap.Map, r *rand.Rand) {
		floor, wall := findTileID(tb, m, "floor"), findTileID(tb, m, "wall")
		m.Layer(tilemap.Floor).PaintRegion(selectAll(m), func(p tilemap.Point) tilemap.ID {
			if isWall(p, r) {
				return wall
			}
			return floor
		})
	}
}

// paintManyTiles declares a tile for every 200 cells.
func paintManyTiles(tb testing.TB, m *tilemap.Map, r *rand.Rand) {
	own, shared := make([]tilemap.Tile, m.Size().X*m.Size().Y/200+1), m.Tileset().Len()
	for i := range own {
		own[i] = tilemap.Tile{Name: fmt.Sprint("t", i), Glyph: ".", BG: tilemap.Color(fmt.Sprintf("#%06x", r.IntN(1<<24)))}
	}
	tiles, err := tilemap.NewTileset(m.Tileset().SharedTiles(), own)
	must.Do(tb, err)
	must.Do(tb, m.SetTileset(tiles))
	m.Layer(tilemap.Floor).PaintRegion(selectAll(m), func(tilemap.Point) tilemap.ID { return tilemap.ID(1 + shared + r.IntN(len(own))) })
}

// paintProperties gives every tenth cell a name and properties.
func paintProperties(tb testing.TB, m *tilemap.Map, _ *rand.Rand) {
	m.Layer(tilemap.Floor).FillRegion(selectAll(m), findTileID(tb, m, "floor"))
	plate, width := findTileID(tb, m, "plate"), m.Size().X
	for i := 0; i < width*m.Size().Y; i += 10 {
		data := &tilemap.Data{Name: fmt.Sprint("c", i), Props: map[string]any{"damage": float64(i), "text": "Mind the gap"}}
		m.Layer(tilemap.Trigger).SetCell(tilemap.Pt(i%width, i/width), tilemap.Cell{Tile: plate, Data: data})
	}
}
