package tui

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"tilery/internal/bench"
	"tilery/internal/must"
	"tilery/tilemap/mapfile"
	"tilery/tilemap/tilemaptest"
)

// newSquareFixture opens a map of side × side cells on a 120×40 terminal. The map is covered
// with floor if isFilled is true, and is otherwise empty.
func newSquareFixture(t testing.TB, side int, isFilled bool) *fixture {
	text := fmt.Sprintf("size: [%d, %[1]d]\nlayers:\n  floor:\n    legend: {',': floor}\n", side)
	if isFilled {
		text += "    rows: |\n" + strings.Repeat("      "+strings.Repeat(",", side)+"\n", side)
	}
	f := newFixture(t, text)
	f.Resize(120, 40)
	return f
}

type keySequence struct{ name, keys string }

// listLocalEdits returns key sequences that leave the cursor and the map as they were.
func listLocalEdits() []keySequence {
	return []keySequence{
		{"move", "right down left up"},
		{"paint", "b space right space left u u"},
		{"mirror", "b | _ space u | _"},
		{"fill-preview", "f right left"},
		{"rect", "r space shift+right shift+down space u shift+left shift+up"},
		{"paste", "y p right space esc u left"},
	}
}

func measureAllocatedBytes(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// Allocation is a deterministic proxy for time: any pass over a whole map allocates a region or a copy of it.
func TestKeyCostDoesNotDependOnMapSize(t *testing.T) {
	measureEdits := func(side int) (allocations []uint64) {
		f := newSquareFixture(t, side, false)
		f.PressKeys("down space up")
		for _, edit := range listLocalEdits() {
			f.PressKeys(edit.keys)
		}
		f.editor.Close() // waits until the recovery log has its snapshot
		for _, edit := range listLocalEdits() {
			allocations = append(allocations, measureAllocatedBytes(func() { f.PressKeys(edit.keys) }))
		}
		return allocations
	}
	small, large := measureEdits(64), measureEdits(4096)
	for i, edit := range listLocalEdits() {
		if large[i] > small[i]*3/2+1<<19 {
			t.Errorf("%s allocates %d bytes on a large map, and %d on a small one", edit.name, large[i], small[i])
		}
	}
}

// BenchmarkKeyToFrame times keys on a small and a large map alternately, with the minimap, the
// recovery log and the background tasks on. It reports the medians and their ratio.
func BenchmarkKeyToFrame(b *testing.B) {
	fixtures := []*fixture{newSquareFixture(b, 64, true), newSquareFixture(b, 4096, true)}
	for _, edit := range listLocalEdits() {
		b.Run(edit.name, func(b *testing.B) {
			medians := measureKeyMedians(b, fixtures, edit.keys)
			small, large := medians[0], medians[1]
			b.ReportMetric(small, "µs/key-64")
			b.ReportMetric(large, "µs/key-4096")
			b.ReportMetric(large/small, "ratio")
		})
	}
}

// measureKeyMedians runs the loop of b, in which it presses keys on each of fixtures in turn.
// It returns the median time per key of each, in microseconds.
func measureKeyMedians(b *testing.B, fixtures []*fixture, keys string) (medians []float64) {
	samples := make([][]float64, len(fixtures))
	for b.Loop() {
		for i, f := range fixtures {
			duration := bench.MeasureDuration(func() {
				f.PressKeys(keys)
				f.editor.RunTick()
			})
			samples[i] = append(samples[i], duration.Seconds()*1e6/float64(len(strings.Fields(keys))))
		}
	}
	for _, fixtureSamples := range samples {
		medians = append(medians, findMedian(fixtureSamples))
	}
	return medians
}

// BenchmarkWholeFill reports the memory, including garbage, that a fill of 4096×4096 cells, the
// start of its recovery log and its undo allocate.
func BenchmarkWholeFill(b *testing.B) {
	for _, layerChoice := range []keySequence{{"over-floor", "1"}, {"unused-layer", "2"}} {
		b.Run(layerChoice.name, func(b *testing.B) {
			var allocatedBytes uint64
			for b.Loop() {
				b.StopTimer()
				f := newSquareFixture(b, 4096, true)
				f.PressKeys("space ctrl+s right")
				b.StartTimer()
				allocatedBytes = measureAllocatedBytes(func() {
					f.PressKeys(layerChoice.keys + " f space")
					f.editor.Close()
					f.PressKeys("u")
				})
			}
			b.ReportMetric(float64(allocatedBytes)/1e6, "MB-allocated")
		})
	}
}

// BenchmarkWholeMapKeys times the commands that work on a whole map, each with its undo, on
// 100,000 cells and on ten times as many.
func BenchmarkWholeMapKeys(b *testing.B) {
	for _, shape := range tilemaptest.Shapes() {
		b.Run(shape.Name, func(b *testing.B) {
			for _, edit := range []struct{ name, typedText string }{
				{"fill", ":tile sand\nfD uD"},
				{"wand", "W \x1b"},
				{"cut-paste", ":select-all\nxp \x1buu"},
				{"rotate", ":select-all\nRu\x1b"},
				{"replace", ":replace floor sand\nu"},
				{"resize", ":resize 20 20\nu"},
				{"save", ":tile sand\nb :w\nu:w\n"},
			} {
				b.Run(edit.name, func(b *testing.B) {
					newMeasurement := func(cellCount int) func() time.Duration {
						f := newFixture(b, string(must.Get(mapfile.Marshal(shape.BuildMap(b, cellCount)))(b)))
						return func() time.Duration { return bench.MeasureDuration(func() { f.TypeText(edit.typedText) }) }
					}
					measureSmall, measureLarge := newMeasurement(100_000), newMeasurement(1_000_000)
					bench.MeasureScaling(b, func() (time.Duration, time.Duration) { return measureSmall(), measureLarge() })
				})
			}
		})
	}
}
