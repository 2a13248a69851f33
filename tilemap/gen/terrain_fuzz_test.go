package gen_test

import (
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/gen"
	"tilery/tilemap/mapfile"
)

// FuzzTerrainSets checks that each terrain of an accepted set can be painted and erased, and that the map can then be saved and loaded.
func FuzzTerrainSets(f *testing.F) {
	const mapPrefix = "size: [6, 5]\ntileset: dungeon\nsheets: {land: {image: land.png, tile_size: [8, 8]}}\nterrain_sets:\n  "
	f.Add("a: {type: corner, terrains: [grass, water], flips: [rotate], tiles: {land_0: gg/gg, land_1: {pattern: gg/gw, probability: 0.5}, water: ww/ww}}")
	f.Add("a: {type: edge, terrains: {road: {symbol: é, probability: 2}}, tiles: {floor: é/../é, sand: ./éé/.}}")
	f.Add("a: {type: mixed, terrains: [g, w], tiles: {grass: ggg/gg/ggg, sand: ggg/gg/www}}\n  b: {type: blob, terrains: [r], tiles: {wall: .../.rr/.rr}}")
	f.Add("a: {terrains: {grass: {}, water: {layout: corner16, start: land_0, background: grass}}}")
	pack := mapfile.BuiltinPacks()[0]
	f.Fuzz(func(t *testing.T, sets string) {
		file, err := pack.DecodeMap("a.yaml", []byte(mapPrefix+sets))
		if err != nil {
			return
		}
		floor := file.Map.Layer(tilemap.Floor)
		file.Map.Tileset().CheckArt()
		terrains, _ := file.Map.Tileset().ListTerrains()
		for i, terrain := range terrains {
			index, err := gen.NewTerrainIndex(floor.Tileset(), terrain.Set)
			if err != nil {
				continue
			}
			stroke := tilemap.SelectRegion(tilemap.RectOf(tilemap.Pt(i%4, 1), tilemap.Pt(4, 3)), tilemap.AllCells)
			must.Get(gen.TerrainBrush{Index: index, Terrain: terrain.ID}.PaintRegion(floor, stroke))(t)
			center := tilemap.SelectRegion(tilemap.RectOf(tilemap.Pt(3, 2), tilemap.Pt(3, 2)), tilemap.AllCells)
			must.Get(gen.TerrainBrush{Index: index, Terrain: tilemap.NoTerrain}.PaintRegion(floor, center))(t)
		}
		must.Get(pack.DecodeMap("a.yaml", must.Get(file.Encode())(t)))(t)
	})
}
