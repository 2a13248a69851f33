package editor_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tilery/tilemap"
)

// formatLakeMap returns an empty map with a corner set of grass and water. The glyph of a tile is
// a hexadecimal digit with a bit for each corner of water: 8 top left, 4 top right, 2 bottom left,
// 1 bottom right. The tiles x and y are variants of 0 and f.
func formatLakeMap(size string) string {
	var tiles, patterns strings.Builder
	for corners := range 16 {
		symbols := strings.NewReplacer("0", "g", "1", "w").Replace(fmt.Sprintf("%02b/%02b", corners>>2, corners&3))
		fmt.Fprintf(&tiles, "  t%x: {glyph: \"%[1]x\"}\n", corners)
		fmt.Fprintf(&patterns, "      t%x: %s\n", corners, symbols)
	}
	return formatBlankMap(size) + "tiles:\n  tx: {glyph: x}\n  ty: {glyph: y}\n" + tiles.String() +
		"terrain_sets:\n  lake:\n    type: corner\n    terrains: [grass, water]\n    tiles:\n" + patterns.String() +
		"      tx: {pattern: gg/gg, probability: 0}\n      ty: ww/ww\n" +
		"  fence: {type: blob, terrains: [post], tiles: {t1: .../.p./..., t2: .../.pp/..., t3: .../pp./..., t4: .../ppp/...}}\n"
}

// assertLake is assertGrid with every variant of water shown as f.
func (s *session) assertLake(expected string) {
	s.t.Helper()
	assertEqual(s.t, "the map", strings.ReplaceAll(strings.TrimSpace(s.formatGrid()), "y", "f"), expected)
}

func TestTerrainStrokeAddsTransitionsAsOneUndoStep(t *testing.T) {
	s := startSession(t, "a.yaml", formatLakeMap("6, 3"))
	s.runCommands("terrain grass; fill; apply; terrain water; brush")
	s.dragThrough(tilemap.Pt(1, 1), tilemap.Pt(2, 1), tilemap.Pt(3, 1))
	s.assertLake("133320 5fffa0 4ccc80")
	s.runCommands("undo")
	s.assertLake("000000 000000 000000")
	s.runCommands("terrain-mode thin; goto 2 1; apply")
	s.assertLake("012000 048000 000000")
}

func TestTerrainFillCrossesVariantsAndPickerSelectsTerrain(t *testing.T) {
	s := startSession(t, "a.yaml", formatLakeMap("3, 1"))
	s.runCommands("terrain grass; fill; apply; tile tx; brush; goto 1 0; apply")
	s.assertLake("0x0")
	s.runCommands("terrain water; fill; goto 0 0; apply")
	s.assertLake("fff")
	s.runCommands("terrain post; pick; apply")
	assertEqual(t, "paint source", s.Toolbox.Palette.DescribePaintSource(), "terrain water")
}

func TestErasingTerrainUpdatesNeighbours(t *testing.T) {
	s := startSession(t, "a.yaml", formatLakeMap("5, 1"))
	s.runCommands("terrain post; line; apply; goto 4 0; apply")
	s.assertLake("24443")
	s.runCommands("erase; goto 1 0; apply")
	s.assertLake("1-243")
}

func TestTerrainPreviewEqualsResultInsideWindow(t *testing.T) {
	s := startSession(t, "a.yaml", formatLakeMap("300, 30"))
	s.runCommands("terrain grass; fill; apply; terrain water; size 2")
	window := tilemap.Rect{Min: tilemap.Pt(10, 5), Max: tilemap.Pt(50, 25)}
	s.Toolbox.Window = window
	readWindow := func() (tiles []tilemap.ID) {
		for position := range tilemap.IteratePoints(window) {
			tiles = append(tiles, s.Document().Layer().At(position))
		}
		return tiles
	}
	for _, commands := range []string{"oval; goto 2 1; apply; goto 58 27", "line; goto 0 0; apply; goto 299 20", "rect; goto 8 3; apply; goto 30 15", "brush; goto 40 20"} {
		s.runCommands(commands)
		var preview []tilemap.ID
		s.Toolbox.RunPreview(func() { preview = readWindow() })
		s.runCommands("apply")
		if !slices.Equal(preview, readWindow()) {
			t.Fatalf("the preview of %q differs from the result", commands)
		}
	}
}

func TestTerrainCommandExplainsFailures(t *testing.T) {
	s := startSession(t, "a.yaml", formatLakeMap("3, 3"), "b.yaml", roomMap)
	s.assertRejected("terrain watr", `"water"`)
	s.assertRejected("terrain-mode", "first choose a terrain")
	s.runCommands("terrain")
	s.selectMenuItem("water")
	s.runCommands("terrain-mode; apply")
	s.assertStatus("no transition for 1 cell")
	s.runCommands("lock")
	s.assertRejected("apply", "locked")
	s.runCommands("open " + s.getPath("b.yaml"))
	s.assertRejected("terrain", "no terrains")
}
