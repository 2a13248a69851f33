package mapfile_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// generateFiveLayerMap returns a map with a floor in runs of 1 to 24 cells, doodads on 8% of the cells,
// and under 1% on each other layer.
func generateFiveLayerMap(b *testing.B, size tilemap.Point) *tilemap.Map {
	m, random := loadText(b, fmt.Sprintf("size: [%d, %d]\n", size.X, size.Y)).Map, rand.New(rand.NewPCG(1, 2))
	for i, l := range m.Layers() {
		cells := make([]tilemap.ID, size.X*size.Y)
		for index := 0; index < len(cells); index++ {
			id := tilemap.ID(1 + 8*i + random.IntN(8))
			if i == 0 {
				for runLength := random.IntN(24); runLength > 0 && index < len(cells)-1; runLength, index = runLength-1, index+1 {
					cells[index] = id
				}
			}
			if random.IntN(1000) < []int{1000, 80, 8, 4, 2}[i] {
				cells[index] = id
			}
		}
		l.LoadTiles(cells)
	}
	return m
}

func generatePropertyMap(b *testing.B, cellCount int) *tilemap.Map {
	m := loadText(b, "size: [1000, 1000]\n").Map
	for i := range cellCount {
		data := &tilemap.Data{Name: fmt.Sprint("c", i), Props: map[string]any{"damage": float64(i), "text": "Mind the gap"}}
		m.Layer("trigger").SetCell(tilemap.Pt(i*7%1000, i*7/1000), tilemap.Cell{Tile: 1, Data: data})
	}
	return m
}

// BenchmarkLoadPaintSave reports the time for each cell, tile or item, which
// should not grow with their number.
func BenchmarkLoadPaintSave(b *testing.B) {
	for _, test := range []struct {
		name      string
		unitCount int
		build     func() *tilemap.Map
	}{
		{"1024x1024", 1 << 20, func() *tilemap.Map { return generateFiveLayerMap(b, tilemap.Pt(1024, 1024)) }},
		{"4096x4096", 1 << 24, func() *tilemap.Map { return generateFiveLayerMap(b, tilemap.Pt(4096, 4096)) }},
		{"16x60000", 16 * 60000, func() *tilemap.Map { return generateFiveLayerMap(b, tilemap.Pt(16, 60000)) }},
		{"60000x16", 16 * 60000, func() *tilemap.Map { return generateFiveLayerMap(b, tilemap.Pt(60000, 16)) }},
		{"5000 tiles", 5000, func() *tilemap.Map { return generateManyTileMap(b, tilemap.Pt(1000, 100), 5000) }},
		{"50000 tiles", 50000, func() *tilemap.Map { return generateManyTileMap(b, tilemap.Pt(1000, 1000), 50000) }},
		{"10000 properties", 10000, func() *tilemap.Map { return generatePropertyMap(b, 10000) }},
		{"100000 properties", 100000, func() *tilemap.Map { return generatePropertyMap(b, 100000) }},
	} {
		b.Run(test.name, func(b *testing.B) {
			data, err := mapfile.Marshal(test.build())
			must.Do(b, err)
			enterTempDirectory(b, "a.yaml", string(data))
			b.ReportAllocs()
			for b.Loop() {
				f := openLevel(b, "a.yaml")
				l := f.Map.Layer("floor")
				if l.IsEmpty() {
					l = f.Map.Layer("trigger")
				}
				l.SetTile(tilemap.Pt(7, 0), 1+l.At(tilemap.Pt(7, 0))%2)
				must.Do(b, f.Save())
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*test.unitCount), "ns/unit")
		})
	}
}

func BenchmarkPackOf1000Levels(b *testing.B) {
	level, manifest := readFile(b, "testdata/v1/cellar.yaml"), "tileset: tiles.yaml\nlevels:\n"
	enterTempDirectory(b, "tiles.yaml", readFile(b, "testdata/v1/tiles.yaml"))
	for i := range 1000 {
		manifest += fmt.Sprintf("  - %d.yaml\n", i)
		must.Do(b, os.WriteFile(fmt.Sprint(i, ".yaml"), []byte(level), 0o666))
	}
	must.Do(b, os.WriteFile("pack.yaml", []byte(manifest), 0o666))
	for b.Loop() {
		files, err := new(mapfile.Finder).FindFiles(".", mapfile.MapFile)
		must.Do(b, err)
		for _, file := range files {
			_, err := file.Pack.LoadMap(file.Path)
			must.Do(b, err)
		}
	}
}
