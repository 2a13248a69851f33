package mapfile_test

import (
	"testing"
	"time"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
	"tilery/tilemap/tilemaptest"
)

// paintVersion returns the map base with count repainted cells on each layer that has tiles, in the rows that
// have the parity of side.
func paintVersion(b *testing.B, base []byte, side, count int) *mapfile.File {
	file := loadText(b, string(base))
	size := file.Map.Size()
	for _, layer := range file.Map.Layers() {
		for i := 0; i < count && !layer.IsEmpty(); i++ {
			layer.SetTile(tilemap.Pt(i*37%size.X, (2*i*53+side)%size.Y), tilemap.ID(1+side))
		}
	}
	return file
}

// BenchmarkMerge merges two versions of a map of about 1024 by 1024 cells, each with 100 painted cells on every
// layer that has tiles. The metric ratio is the time of the merge, over that of loading the three versions and encoding one.
func BenchmarkMerge(b *testing.B) {
	run := func(name string, shape tilemaptest.Shape, resize func(*tilemap.Map) error) {
		b.Run(name, func(b *testing.B) {
			base := must.Get(mapfile.Marshal(shape.BuildMap(b, 1<<20)))(b)
			theirFile := paintVersion(b, base, 1, 100)
			must.Do(b, resize(theirFile.Map))
			ours, theirs := must.Get(paintVersion(b, base, 0, 100).Encode())(b), must.Get(theirFile.Encode())(b)
			var mergeTime, referenceTime time.Duration
			for b.Loop() {
				start := time.Now()
				result := must.Get(mapfile.MergeFiles("a.yaml", base, ours, theirs))(b)
				mergeTime += time.Since(start)
				if result.Conflicts != nil {
					b.Fatal(mapfile.DescribeConflict(result.Conflicts[0]))
				}
				start = time.Now()
				for _, data := range [][]byte{base, ours, theirs} {
					must.Get(theirFile.Pack.DecodeMap("a.yaml", data))(b)
				}
				must.Get(theirFile.Encode())(b)
				referenceTime += time.Since(start)
			}
			b.ReportMetric(float64(mergeTime.Nanoseconds())/float64(b.N), "ns/op")
			b.ReportMetric(mergeTime.Seconds()/referenceTime.Seconds(), "ratio")
		})
	}
	for _, shape := range tilemaptest.Shapes() {
		run(shape.Name, shape, func(*tilemap.Map) error { return nil })
	}
	run("inserted rows", tilemaptest.Shapes()[0], func(m *tilemap.Map) error { return m.SpliceRows(500, 8) })
}
