package tui

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"tilery/internal/tui"
	"tilery/internal/tui/graphics"
	"tilery/internal/tui/tuitest"
	"tilery/tilemap"
)

const conflictMap = `version: 1
size: [4, 2]
tiles: {a: {glyph: AA}, b: {glyph: BB}, c: {glyph: CC}}
layers:
  floor:
    legend: {a: a, b: b}
    rows: |
      abba
      aaaa
merge_conflicts:
`

const cellConflicts = `  - {layer: floor, at: [1, 0], ours: {tile: b}, theirs: {tile: c}}
  - {layer: floor, at: [2, 0], ours: {tile: b}, theirs: {tile: c}}
  - {layer: floor, at: [3, 1], ours: {tile: a}, theirs: {tile: unobtainium}}
`

func (f *fixture) getTheirScreenPosition(x, y int) image.Point {
	return f.page.theirView.viewport.camera.CellBounds(tilemap.Pt(x, y)).Min
}

func TestBothSidesAreShownWithoutChangingMap(t *testing.T) {
	f := newFixture(t, conflictMap+cellConflicts)
	f.PressKeys(")")
	f.AssertVisible("OURS", "THEIRS", "AABBBBAA", "AACCCCAA", "AAAAAA?", "3 conflicts", "floor is b in ours and c in theirs")
	if !f.IsUnderlined(f.getScreenPosition(2, 0)) || !f.IsUnderlined(f.getTheirScreenPosition(2, 0)) {
		t.Error("the conflict at 2,0 is not underlined on both sides")
	}
	f.AssertEncodedEqual(conflictMap + cellConflicts)

	f.ClickText("both sides")
	f.AssertNotVisible("THEIRS")
	f.AssertVisible("LAYERS")
	f.PressKeys("Q v z")
	f.AssertVisible("THEIRS")
}

func TestConflictsAreResolvedWithMouse(t *testing.T) {
	f := newFixture(t, conflictMap+cellConflicts)
	f.DragMouse(tui.LeftButton, f.getTheirScreenPosition(0, 0), f.getTheirScreenPosition(2, 1))
	f.AssertVisible("2 conflicts in the selection")
	f.ClickText("take theirs")
	f.AssertNotVisible("BBBB")

	f.DragMouse(tui.LeftButton, f.getTheirScreenPosition(3, 1))
	f.ClickText("take ours")
	f.AssertVisible("AACCCCAA", "LAYERS")
	f.AssertNotVisible("THEIRS")
}

func TestTheirGridIsShownAtItsOwnSize(t *testing.T) {
	f := newFixture(t, conflictMap+`  - reason: both sides resized it
    theirs: {size: [5, 1], layers: {floor: {legend: {c: c}, rows: "ccccc\n"}}}
`)
	f.AssertVisible("AABBBBAA", "CCCCCCCCCC", "both sides resized it")
	f.PressKeys("Q T")
	f.AssertNotVisible("AABBBBAA")
}

func TestBothSidesAreDrawnAsArt(t *testing.T) {
	const artMap = `size: [4, 1]
cell_size: [2, 2]
tiles:
  red: {glyph: r, sprite: {palette: {x: "#ff0000"}, pixels: "xx\nxx\n"}}
layers:
  floor: {cells: [{at: [3, 0], tile: red}]}
merge_conflicts:
  - {layer: floor, at: [1, 0], theirs: {tile: red}}
`
	for _, protocol := range []graphics.Protocol{"kitty", "sixel"} {
		t.Chdir(t.TempDir())
		f := openFixture(t, tuitest.NewWithGraphics(t, 80, 24, protocol), artMap)
		redBounds := f.FindColor(color.NRGBA{R: 255, A: 255})
		dividerX := f.FindText("THEIRS").X * f.CellPixels().X
		if redBounds.Min.X >= dividerX || redBounds.Max.X <= dividerX {
			t.Errorf("%s: the red pixels are in %v, expected some on each side of x = %d", protocol, redBounds, dividerX)
		}
	}
}

// BenchmarkKeyWithConflicts times a key until its frame is drawn, on 1024×1024 cells. It reports
// the ratio of a map with conflicts to one without.
func BenchmarkKeyWithConflicts(b *testing.B) {
	for _, conflictCount := range []int{100, 50_000} {
		b.Run(fmt.Sprint(conflictCount), func(b *testing.B) {
			plain := newSquareFixture(b, 1024, true)
			var text strings.Builder
			text.WriteString(plain.EncodeMap() + "merge_conflicts:\n")
			for i := range conflictCount {
				fmt.Fprintf(&text, "  - {layer: floor, at: [%d, %d], ours: {tile: floor}, theirs: {tile: wall}}\n", i%256, i/256)
			}
			conflicted := newFixture(b, text.String())
			conflicted.Resize(120, 40)
			medians := measureKeyMedians(b, []*fixture{plain, conflicted}, "right down left up")
			b.ReportMetric(medians[1], "µs/key")
			b.ReportMetric(medians[1]/medians[0], "conflicts/none")
		})
	}
}
