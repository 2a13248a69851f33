package tiled_test

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
	"time"

	"tilery/internal/bench"
	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/convert"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/convert/tiled"
)

// formatLargeMap returns a 1024×1024 TMX whose floor has runs of 1 to 24 cells, with doodads on
// 8% of the cells and three sparse layers. encoding is "zlib" or "csv".
func formatLargeMap(encoding string) string {
	const sideLength = 1024
	densities := []float64{1, 0.08, 0.008, 0.004, 0.002}
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	fmt.Fprintf(&text, `<map version="1.8" orientation="orthogonal" width="%d" height="%[1]d" tilewidth="8" tileheight="8">`, sideLength)
	text.WriteString(`<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="32" columns="8"><image source="t.png" width="64" height="32"/></tileset>`)
	for layerIndex, name := range tilemap.StandardLayerNames() {
		var binaryData, csvData []byte
		gid, remainingRunLength := uint32(0), 0
		for range sideLength * sideLength {
			remainingRunLength--
			if layerIndex > 0 || remainingRunLength <= 0 {
				gid, remainingRunLength = 0, 1+random.IntN(24)
				if random.Float64() < densities[layerIndex] {
					gid = uint32(1 + 6*layerIndex + random.IntN(6))
				}
			}
			binaryData = binary.LittleEndian.AppendUint32(binaryData, gid)
			csvData = append(strconv.AppendUint(csvData, uint64(gid), 10), ',')
		}
		data := `<data encoding="csv">` + string(csvData[:len(csvData)-1]) + "</data>"
		if encoding == "zlib" {
			data = formatZlibData(binaryData)
		}
		fmt.Fprintf(&text, `<layer name="%s" width="%d" height="%[2]d">%s</layer>`, name, sideLength, data)
	}
	return text.String() + "</map>"
}

// BenchmarkAgainstTiled reports import and export times as fractions of Tiled's TMX-to-JSON conversion.
func BenchmarkAgainstTiled(b *testing.B) {
	requireTiled(b)
	measureDuration := func(operation func()) time.Duration {
		start := time.Now()
		operation()
		return time.Since(start)
	}
	for _, encoding := range []string{"zlib", "csv"} {
		b.Run(encoding, func(b *testing.B) {
			directory, options := writeFiles(b, fileSet{"large.tmx": formatLargeMap(encoding)}), convert.Options{Force: true}
			sourcePath, mapPath := filepath.Join(directory, "large.tmx"), filepath.Join(directory, "large.yaml")
			var tiledTime, importTime, exportTime time.Duration
			for b.Loop() {
				tiledTime += measureDuration(func() { convertWithTiled(b, "json", sourcePath) })
				importTime += measureDuration(func() { must.Get(convert.Formats().Import(sourcePath, mapPath, options))(b) })
				exportTime += measureDuration(func() {
					must.Get(convert.Formats().Export(convert.Level{File: loadMap(b, mapPath)}, filepath.Join(directory, "out.tmx"), options))(b)
				})
			}
			b.ReportMetric(tiledTime.Seconds()/float64(b.N), "tiled-s/op")
			b.ReportMetric(float64(importTime)/float64(tiledTime), "import/tiled")
			b.ReportMetric(float64(exportTime)/float64(tiledTime), "export/tiled")
		})
	}
}

// BenchmarkManyObjects converts a map with the maximum number of objects, each with a name and two properties.
func BenchmarkManyObjects(b *testing.B) {
	var text strings.Builder
	text.WriteString(`<map width="400" height="250" tilewidth="8" tileheight="8"><objectgroup name="people">`)
	for index := range 100_000 {
		fmt.Fprintf(&text, `<object id="%d" name="n%[1]d" type="npc" x="%d" y="%d" width="8" height="8"><properties>
			<property name="hp" type="int" value="%[2]d"/><property name="says" value="I am %[1]d."/></properties></object>`, index+1, index%400*8, index/400*8)
	}
	text.WriteString("</objectgroup></map>")
	newJob := func() *exchange.Job { return &exchange.Job{Source: "many.tmx"} }
	m := must.Get(tiled.Read(newJob(), text.String()))(b).Levels[0].Map
	for _, syntax := range []struct {
		name     string
		writeMap func(*exchange.Job, *tilemap.Map) ([]byte, error)
	}{{"tmx", tiled.WriteTMX}, {"tmj", tiled.WriteTMJ}} {
		data := string(must.Get(syntax.writeMap(newJob(), m))(b))
		b.Run("read "+syntax.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must.Get(tiled.Read(newJob(), data))(b)
			}
		})
		b.Run("write "+syntax.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must.Get(syntax.writeMap(newJob(), m))(b)
			}
		})
	}
}

// writeCoinMap writes a TMX with the maximum number of objects, which share a name and have one property each.
func writeCoinMap(tb testing.TB) (sourcePath string) {
	var text strings.Builder
	text.WriteString(`<map version="1.8" orientation="orthogonal" width="400" height="250" tilewidth="8" tileheight="8"><objectgroup name="coins">`)
	for index := range 100_000 {
		fmt.Fprintf(&text, `<object id="%d" name="coin" type="coin" x="%d" y="%d" width="8" height="8">`, index+1, index%400*8, index/400*8)
		fmt.Fprintf(&text, `<properties><property name="worth" type="int" value="%d"/></properties></object>`, index)
	}
	return filepath.Join(writeFiles(tb, fileSet{"coins.tmx": text.String() + "</objectgroup></map>"}), "coins.tmx")
}

func TestMaximumNumberOfObjectsIsImported(t *testing.T) {
	file, _ := importFile(t, writeCoinMap(t))
	assertEqual(t, "the last property", file.Map.Layer("coins").Data(tilemap.Pt(399, 249)).Props["worth"], any(99_999.0))
}

// BenchmarkObjectsAgainstTiled reports the time of an import as a fraction of Tiled's TMX-to-JSON conversion.
func BenchmarkObjectsAgainstTiled(b *testing.B) {
	requireTiled(b)
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // as the command does
	sourcePath := writeCoinMap(b)
	var tiledTime, importTime time.Duration
	for b.Loop() {
		tiledTime += bench.MeasureDuration(func() { convertWithTiled(b, "json", sourcePath) })
		importTime += bench.MeasureDuration(func() { must.Get(convert.Formats().Import(sourcePath, "", convert.Options{Force: true}))(b) })
	}
	b.ReportMetric(float64(importTime)/float64(tiledTime), "import/tiled")
}
