package main

import (
	"image"
	"image/color"
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tilery/internal/must"
)

const (
	spriteMap = `version: 1
size: [3, 2]
cell_size: [4, 2]
tiles:
  torch: {sprite: {palette: {r: red, b: blue}, frames: [{pixels: r}, {pixels: b}], frame_ms: [100, 300]}}
  player: {glyph: "@", layer: mob}
layers:
  doodad: {cells: [{at: [0, 0], tile: torch}]}
  mob: {cells: [{at: [2, 1], tile: player}]}
`
	glyphMap = `version: 1
size: [3, 2]
tiles:
  player: {glyph: "@", layer: mob}
layers:
  mob: {cells: [{at: [2, 1], tile: player}]}
`
)

// exportMapText exports a map with that text to a new file of that name, and returns its path.
func exportMapText(t *testing.T, text, outputName string, flags ...string) string {
	directory := t.TempDir()
	must.Do(t, os.WriteFile(filepath.Join(directory, "map.yaml"), []byte(text), 0o644))
	runInDirectory(t, directory, append([]string{"tilery", "export", "map.yaml", "-o", outputName}, flags...)...)
	return filepath.Join(directory, outputName)
}

func TestPNGSizeFollowsTheArtAndTheFlag(t *testing.T) {
	for _, test := range []struct {
		text, flags     string
		size            image.Point
		backgroundAlpha uint8
	}{
		{spriteMap, "", image.Pt(12, 4), 0},
		{spriteMap, "--cell-size 20", image.Pt(60, 20), 0},
		{glyphMap, "", image.Pt(96, 64), 255},
		{glyphMap, "--cell-size 5", image.Pt(15, 10), 255},
		{strings.Replace(glyphMap, "[3, 2]", "[300, 2]", 1), "", image.Pt(2400, 16), 255},
	} {
		result := readPNG(t, exportMapText(t, test.text, "map.png", strings.Fields(test.flags)...))
		if alpha := result.NRGBAAt(0, 0).A; result.Rect.Size() != test.size || alpha != test.backgroundAlpha {
			t.Errorf("the image is %v with a background alpha of %d, expected %v and %d", result.Rect.Size(), alpha, test.size, test.backgroundAlpha)
		}
	}
}

func TestGIFOfALevelShowsOneLoopOfItsAnimations(t *testing.T) {
	file := must.Get(os.Open(exportMapText(t, spriteMap, "map.gif")))(t)
	defer file.Close()
	animation := must.Get(gif.DecodeAll(file))(t)
	if expected := []int{10, 30}; !slices.Equal(animation.Delay, expected) {
		t.Fatalf("the delays are %v, expected %v", animation.Delay, expected)
	}
	for i, expected := range []color.RGBA{{R: 255, A: 255}, {B: 255, A: 255}} {
		if actual := animation.Image[i].At(0, 1); actual != expected {
			t.Errorf("the torch is %v in frame %d, expected %v", actual, i, expected)
		}
	}
}
