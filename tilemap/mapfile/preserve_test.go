package mapfile_test

import (
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

func TestErasingCellsKeepsOtherComments(t *testing.T) {
	const text = `size: [6, 1]
layers:
  trigger:
    cells: # traps
      - at: [0, 0]
        tile: plate
        # on_exit: first()

      # ---- East ----

      # - {at: [5, 0], tile: plate}
      # The second.
      - {at: [1, 0], tile: stairs} # erased
`
	f := loadText(t, text)
	setTile(t, f.Map, "trigger", 1, 0, "")
	if actual := diffLines(text, encodeFile(t, f)); actual != "-      # The second.\n-      - {at: [1, 0], tile: stairs} # erased" {
		t.Error(actual)
	}
	setTile(t, f.Map, "trigger", 0, 0, "")
	const expected = "    cells: [] # traps\n\n      # ---- East ----\n\n      # - {at: [5, 0], tile: plate}\n"
	if actual := encodeFile(t, f); !strings.HasSuffix(actual, expected) {
		t.Error(actual)
	}
}

func TestRemovingLastPropertyKeepsCommentOnProps(t *testing.T) {
	f := loadText(t, triggerPrefix+"        props: # tuned by hand\n          damage: 2 # removed\n")
	editData(f.Map.Layer("trigger"), tilemap.Pt(0, 0), func(data *tilemap.Data) { data.Props = nil })
	if actual := encodeFile(t, f); actual != triggerPrefix+"        props: {} # tuned by hand\n" {
		t.Error(actual)
	}
}

func TestAnchorsStaySharedInMaps(t *testing.T) {
	const text = `size: [3, 1]
layers:
  floor:
    legend: &legend {w: wall}
    rows: &rows | # shared
      w
  doodad:
    legend: *legend
    rows: *rows
  trigger:
    cells:
      - at: [2, 0]
        tile: plate
        on_enter: &hurt | # east
          hurt()
        # on_exit: heal()
      - {at: [1, 0], tile: plate, on_enter: *hurt}
      - at: [0, 0]
        tile: plate
        on_enter: *hurt # west
`
	const expected = `size: [3, 1]
layers:
  floor:
    legend: &legend {"w": wall}
    rows: &rows | # shared
      w..
  doodad:
    legend: *legend
    rows: *rows
  trigger:
    cells:
      - at: [0, 0]
        tile: plate
        on_enter: &hurt | # west
          hurt()
      - {at: [1, 0], tile: plate, on_enter: *hurt}
      - at: [2, 0]
        tile: plate
        on_enter: *hurt # east
        # on_exit: heal()
`
	f := loadText(t, text)
	if actual := formatFile(t, f); actual != expected {
		t.Error(diffLines(expected, actual))
	}
	setTile(t, f.Map, "trigger", 2, 0, "")
	saved := encodeFile(t, f)
	assertSameMap(t, loadText(t, saved).Map, f.Map)
	if strings.Count(saved, "hurt()") != 1 || strings.Contains(saved, "heal()") {
		t.Error(saved)
	}
}

func TestPaintingKeepsMixedLineEndings(t *testing.T) {
	const text = "size: [2, 4]\r\nlayers:\n  floor:\r\n    legend: {a: wall, b: floor}\n    rows: |\r\n      aa\n      aa\r\n      aa\n      aa\r\n"
	f := loadText(t, text)
	setTile(t, f.Map, "floor", 0, 0, "floor")
	setTile(t, f.Map, "floor", 0, 3, "floor")
	expected := strings.TrimSuffix(strings.Replace(text, "aa", "ba", 1), "aa\r\n") + "ba\r\n"
	if actual := encodeFile(t, f); actual != expected {
		t.Errorf("got %q", actual)
	}
}

func TestLargeIntegerPropertySurvivesEdit(t *testing.T) {
	f := loadText(t, triggerPrefix+"        props: {id: 76561198000000001}\n")
	layer := f.Map.Layer("trigger")
	id := layer.Data(tilemap.Pt(0, 0)).Props["id"]
	setTile(t, f.Map, "trigger", 1, 0, "plate")
	layer.SetData(tilemap.Pt(1, 0), &tilemap.Data{Props: map[string]any{"id": id}})
	if actual := encodeFile(t, f); strings.Count(actual, "{id: 76561198000000001}") != 2 {
		t.Error(actual)
	}
}

func TestEditingLevelListKeepsOtherComments(t *testing.T) {
	enterTempDirectory(t, "pack.yaml", "levels: # in order\n  # Easy\n\n  - a.yaml # first\n  - b.yaml\n  # - old.yaml\n  - c.yaml # removed\n")
	pack, _, err := mapfile.Locate(".")
	must.Do(t, err)
	pack.Levels = []string{"b.yaml", "a.yaml"}
	must.Do(t, pack.Save())
	const expected = "levels: # in order\n  # Easy\n\n  - b.yaml\n  - a.yaml # first\n  # - old.yaml\n"
	if actual := readFile(t, "pack.yaml"); actual != expected {
		t.Error(diffLines(expected, actual))
	}
}
