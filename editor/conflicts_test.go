package editor_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"tilery/editor/document"
	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/diff"
	"tilery/tilemap/mapfile"
)

// formatFloorMap returns the text of a map whose floor has rows, which are separated by spaces.
func formatFloorMap(rows string) string {
	rowList := strings.Fields(rows)
	return fmt.Sprintf("version: 1\nsize: [%d, %d]\nlayers:\n  floor:\n    legend: {\"#\": wall, \".\": floor, \"~\": water}\n    rows: |\n      %s\n",
		len(rowList[0]), len(rowList), strings.Join(rowList, "\n      "))
}

// mergeTexts returns what tilery merge writes for the file name.
func mergeTexts(t testing.TB, name, base, ours, theirs string) string {
	return string(must.Get(mapfile.MergeFiles(name, []byte(base), []byte(ours), []byte(theirs)))(t).Data)
}

// startConflictSession opens a map in which the name and the cells 0,0, 1,0 and 2,1 have conflicts.
func startConflictSession(t *testing.T) *session {
	ours, theirs := formatFloorMap("##.. ..#.")+"name: Cellar\n", formatFloorMap("~~.. ..~~")+"name: Vault\n"
	return startSession(t, "a.yaml", mergeTexts(t, "a.yaml", formatFloorMap(".... ...."), ours, theirs))
}

// assertFloor compares the floor with expected, which is as for formatFloorMap.
func (s *session) assertFloor(expected string) {
	s.t.Helper()
	symbols := map[string]string{"wall": "#", "floor": ".", "water": "~"}
	m := s.Document().Map()
	var actual strings.Builder
	for position := range tilemap.IteratePoints(m.Bounds()) {
		if position.X == 0 && position.Y > 0 {
			actual.WriteString(" ")
		}
		actual.WriteString(cmp.Or(symbols[diff.GetTileName(m.Layer(tilemap.Floor), position)], "?"))
	}
	assertEqual(s.t, "the floor", actual.String(), expected)
}

func (s *session) assertConflictCount(expected int) {
	s.t.Helper()
	assertEqual(s.t, "the number of conflicts", len(s.Document().Map().Conflicts()), expected)
}

func TestConflictsAreResolvedByCellAndSelection(t *testing.T) {
	s := startConflictSession(t)
	original := s.readFile("a.yaml")
	s.runCommands("goto 2,1;take-theirs")
	s.assertStatus("Took theirs in 1 conflict; 3 left")
	s.assertFloor("##.. ..~~")
	s.assertRejected("take-ours", "no conflict at the cursor")

	s.runCommands("w")
	s.assertStatus("with 3 unresolved conflicts")
	s.openNewSession("a.yaml").assertConflictCount(3)

	s.runCommands("goto 0,0;tile floor;apply;select-all;take-ours")
	s.assertFloor("##.. ..~~")
	s.assertConflictCount(1)
	assertEqual(t, "the number of undo steps", s.undoAll(), 3)
	s.AssertEncodedEqual(original)
}

func TestResolveKeepsPaintedCell(t *testing.T) {
	s := startConflictSession(t)
	s.runCommands("goto 1,0;tile floor;apply;resolve")
	s.assertFloor("#... ..#~")
	s.assertConflictCount(3)
}

func TestTakeAllIsOneUndoStep(t *testing.T) {
	for side, expected := range map[string][2]string{"ours": {"##.. ..#~", "Cellar"}, "theirs": {"~~.. ..~~", "Vault"}} {
		s := startConflictSession(t)
		original := s.readFile("a.yaml")
		s.runCommands("all-" + side + ";w")
		s.assertFloor(expected[0])
		assertEqual(t, "the name", s.Document().Map().Info().Name, expected[1])
		assertEqual(t, "the file lists conflicts", strings.Contains(s.readFile("a.yaml"), "merge_conflicts"), false)
		s.assertRejected("conflicts", "no merge conflicts")
		s.runCommands("undo")
		s.AssertEncodedEqual(original)
	}
}

func TestConflictNavigationWrapsAround(t *testing.T) {
	s := startConflictSession(t)
	s.runCommands("goto 0,0")
	for _, step := range []struct{ key, expected string }{{")", "1,0"}, {")", "2,1"}, {")", "0,0"}, {"(", "2,1"}, {"(", "1,0"}} {
		s.HandleKey(step.key)
		assertEqual(t, "the cursor after "+step.key, document.FormatPoint(s.Document().Cursor), step.expected)
	}
}

func TestConflictListGoesToCellOrAsksForSide(t *testing.T) {
	s := startConflictSession(t)
	s.runCommands("conflicts")
	s.selectMenuItem("2,1  floor is wall in ours and water in theirs")
	assertEqual(t, "the cursor", s.Document().Cursor, tilemap.Pt(2, 1))
	s.runCommands("conflicts")
	s.selectMenuItem("name is Cellar")
	s.selectMenuItem("Take theirs")
	assertEqual(t, "the name", s.Document().Map().Info().Name, "Vault")
	s.assertFloor("##.. ..#~")
	s.assertConflictCount(3)
}

func TestTakingSideRespectsLockedLayer(t *testing.T) {
	s := startConflictSession(t)
	s.runCommands("goto 0,0;lock floor")
	s.assertRejected("take-theirs", "locked")
	s.assertRejected("all-theirs", "locked")
	s.assertConflictCount(4)
}

func TestTakingUnknownTileChangesNothing(t *testing.T) {
	text := formatFloorMap("##") + "merge_conflicts:\n  - {layer: floor, at: [0, 0], ours: {tile: wall}, theirs: {tile: unobtainium}}\n"
	s := startSession(t, "a.yaml", text)
	s.assertRejected("all-theirs", "unobtainium")
	s.AssertEncodedEqual(text)
	assertEqual(t, "unsaved", s.Document().IsDirty(), false)
}

func TestGridConflictIsResolvedAsAWhole(t *testing.T) {
	s := startSession(t, "a.yaml", mergeTexts(t, "a.yaml", formatFloorMap("#.~ ..."), formatFloorMap("#.~ ..#"), formatFloorMap("#. ..")))
	s.runCommands("take-theirs")
	s.selectMenuItem("cannot be merged")
	s.selectMenuItem("Take theirs")
	s.assertFloor("#. ..")
	s.runCommands("undo")
	s.assertFloor("#.~ ..#")
	s.assertConflictCount(1)
}

func TestTilesetAndManifestConflictsAreResolved(t *testing.T) {
	formatTileset := func(glyph string) string { return "extends: dungeon\ntiles:\n  gold: {glyph: " + glyph + "}\n" }
	formatManifest := func(name string) string { return "name: " + name + "\ntileset: set.yaml\nlevels: [a.yaml]\n" }
	s := startSession(t, "a.yaml", formatFloorMap(".."),
		"b.yaml", mergeTexts(t, "b.yaml", formatFloorMap("."), formatFloorMap("#"), formatFloorMap("~")),
		"set.yaml", mergeTexts(t, "set.yaml", formatTileset("a"), formatTileset("b"), formatTileset("c")),
		"pack.yaml", mergeTexts(t, "pack.yaml", formatManifest("Base"), formatManifest("Ours"), formatManifest("Theirs")))
	s.assertStatus("set.yaml has 1 merge conflict")
	originalFiles := s.dumpFiles()
	for _, name := range []string{"set.yaml", "pack.yaml"} {
		s.runCommands("conflicts")
		s.selectMenuItem(name)
		s.selectMenuItem("Take theirs")
		s.runIdleTicks()
	}
	assertEqual(t, "the tileset", s.readFile("set.yaml"), formatTileset("c"))
	assertEqual(t, "the manifest", s.readFile("pack.yaml"), formatManifest("Theirs"))
	assertEqual(t, "the glyph in the editor", s.Document().Map().Tileset().FindTile("gold").Glyph, "c")
	assertEqual(t, "the pack's name in the editor", s.Document().File.Pack.Name, "Theirs")
	assertEqual(t, "unsaved", s.Document().IsDirty(), false)

	s.runCommands("undo;undo")
	s.runIdleTicks()
	assertEqual(t, "the files after undo", s.dumpFiles(), originalFiles)
	assertEqual(t, "the glyph after undo", s.Document().Map().Tileset().FindTile("gold").Glyph, "b")

	s.runCommands("conflicts")
	s.selectMenuItem("b.yaml  1 conflict")
	s.selectMenuItem("0,0  floor is wall")
	assertEqual(t, "the current map", s.Document().Name(), "b.yaml")
}

func TestTilesetSideThatRemovesUsedTileIsRefused(t *testing.T) {
	tileset := mergeTexts(t, "set.yaml", "tiles:\n  a: {glyph: a}\n  gold: {glyph: g}\n", "tiles:\n  a: {glyph: a}\n  gold: {glyph: G}\n", "tiles:\n  a: {glyph: a}\n")
	s := startSession(t, "a.yaml", formatBlankMap("1, 1"), "set.yaml", tileset, "pack.yaml", "tileset: set.yaml\nlevels: [a.yaml]\n",
		"b.yaml", "size: [1, 1]\nlayers: {floor: {cells: [{at: [0, 0], tile: gold}]}}\n")
	s.runCommands("conflicts")
	s.selectMenuItem("set.yaml")
	s.RunAction(s.menu.Items[tilemap.Theirs].OnSelect)
	s.assertStatus("b.yaml would not load")
	assertEqual(t, "the tileset", s.readFile("set.yaml"), tileset)
}
