package editor_test

import (
	"strings"
	"testing"

	"tilery/editor/dialog"
	"tilery/tilemap"
)

func TestSettingsAndParamsAreSaved(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("settings")
	if err := s.form.OnSubmit(dialog.Values{"rules": "minsweeper"}); err == nil {
		t.Error("rules that do not exist were accepted")
	}
	s.submitForm(dialog.Values{"name": "Field", "rules": "minesweeper"})
	s.runCommands("tile mine;params")
	s.submitForm(dialog.Values{"mines": 3.0})
	s.runCommands("w")
	s.openNewSession("a.yaml").AssertEncodedContains("name: Field", "mines: 3", `"#": wall`)
}

func TestInvalidParamsCanBeRemoved(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap+"rules: minesweeper\ntileset: dungeon\nparams: {mines: 3}\n")
	s.runCommands("settings")
	s.submitForm(dialog.Values{"rules": "walk"})
	s.assertStatus("mines")
	s.runCommands("play")
	s.playMoves("right")
	s.runCommands("undo")
	s.AssertEncodedContains("mines: 3")

	s = startSession(t, "a.yaml", roomMap+"params: {mines: 3}\n")
	s.runCommands("params")
	assertEqual(t, "the field", s.form.Fields[len(s.form.Fields)-1].Name, "mines")
	s.submitForm(dialog.Values{})
	s.runCommands("play")
	s.playMoves("right")
}

func TestResizeKeepsTriggersAndReportsLoss(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("resize 7 4;w;resize 12 4;goto trap")
	assertEqual(t, "the trigger on the last row", s.Document().Cursor, tilemap.Pt(5, 3))
	s.runCommands("resize 15 4 right;goto 6,3;follow")
	assertEqual(t, "where the link lands", s.Document().Cursor, tilemap.Pt(8, 3))
	before := s.EncodeMap()
	s.runCommands("resize 15 3")
	s.assertStatus(`Cut off 9 tiles (2 triggers, "trap")`)
	s.runCommands("undo")
	s.AssertEncodedEqual(before)
	s.assertRejected("resize 5000 5000", "too large")
	s.assertRejected("resize 5", "a width and a height")
}

func TestRemovingCellDataRequiresConfirmation(t *testing.T) {
	for _, lines := range []string{"select;apply;goto 4,4;crop", "goto 0,3;row-delete", "goto 4,0;column-delete 2", "resize"} {
		s := startSession(t, "a.yaml", roomMap)
		s.runCommands(lines)
		if s.form != nil {
			s.submitForm(dialog.Values{"width": 5.0, "height": 5.0, "anchor": "left"})
		}
		assertEqual(t, lines+": the map, while it asks", s.EncodeMap(), roomMap)
		assertEqual(t, lines+": the prompt names the cell", strings.Contains(s.menu.Text, "5,3 plate trap"), true)
		s.selectMenuItem("Cut")
		s.assertStatus(`"trap"`)
	}
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("row-delete;column-delete 2")
	assertEqual(t, "the size, where only tiles are cut", s.Document().Map().Size(), tilemap.Pt(5, 4))
}

func TestFailedLuaLineChangesNothing(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.assertRejected(`lua map.set("floor", 2, 2, "wall") error("no")`, "no")
	s.AssertEncodedEqual(roomMap)
	assertEqual(t, "the number of steps", s.undoAll(), 0)
}

func TestGeneratorIsSeededAndOneUndoStep(t *testing.T) {
	s := startSession(t, "a.yaml", formatBlankMap("30, 20"))
	s.runCommands("select;apply;goto 19,19;apply;generate caves seed=4;next;apply")
	first := s.formatGrid()
	for row := range strings.FieldsSeq(first) {
		assertEqual(t, "the empty part of "+row, strings.Index(row, "-"), 20)
	}
	s.runCommands("undo")
	assertEqual(t, "unsaved", s.Document().IsDirty(), false)
	s.runCommands("generate caves seed=5;apply")
	s.assertGrid(first)
}
