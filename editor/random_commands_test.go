package editor_test

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tilery/editor/command/builtin"
	"tilery/editor/dialog"
	"tilery/tilemap"
)

// listRandomCommandLines returns every command that does not write files, some with arguments.
// Repeated entries are chosen more often.
func listRandomCommandLines() []string {
	lines := []string{"undo", "redo"}
	for _, definition := range builtin.NewRegistry().Commands() {
		isExcluded := slices.Contains([]string{"stamp-save", "solve", "solve-any", "evolve"}, definition.Name)
		if definition.Group != "Files" && definition.Group != "Pack" && !isExcluded {
			lines = append(lines, definition.Name)
		}
	}
	return append(lines, slices.Repeat([]string{
		"apply", "apply", "apply", "apply", "goto 5,3", "goto 3,3", "goto 0,4", "tile rampart", "tile door", "tile sign", "tile stairs", "tile grass",
		"layer 5", "layer 6", "layer 1", "layer-add roof", "layer-rename loft", "resize 9 7 right", "resize 4 4", "name gate", "set to gate", "set n [1, 2]",
		"script on_exit game.say('x')", "mix wall 2 - 1", "replace wall moss", "generate rooms", "tile-new gold", "tool house", "tool outline", `lua map.set("mob", 2, 2, "cat")`,
	}, 2)...)
}

// drawElement is uniform, whereas rapid.SampledFrom favours the start of a slice.
func drawElement[T any](t *rapid.T, elements []T) T {
	return elements[tilemap.Hash{}.MixUint64(rapid.Uint64().Draw(t, "element")).Hi%uint64(len(elements))]
}

// runRandomActions makes actionCount pastes, drags and commands, and responds to their dialogs.
func runRandomActions(t *rapid.T, s *session, actionCount int) {
	lines := listRandomCommandLines()
	positions := rapid.Custom(func(t *rapid.T) tilemap.Point {
		return tilemap.Pt(rapid.IntRange(-1, 8).Draw(t, "x"), rapid.IntRange(-1, 6).Draw(t, "y"))
	})
	actionKinds := slices.Concat([]string{"paste", "drag", "drag", "drag"}, slices.Repeat([]string{"command"}, 16))
	for range actionCount {
		s.recordingUI = recordingUI{}
		switch drawElement(t, actionKinds) {
		case "paste":
			s.HandlePaste("#Ж\n@.")
		case "drag":
			s.dragThrough(rapid.SliceOfN(positions, 1, 3).Draw(t, "drag")...)
		default:
			line := drawElement(t, lines)
			t.Log(line)
			s.RunCommand(line)
		}
		for range 3 {
			respondToDialog(t, s)
		}
		s.Toolbox.RunPreview(func() {})
	}
}

// respondToDialog gives a random response to the open dialog, if there is one.
func respondToDialog(t *rapid.T, s *session) {
	var item dialog.Item
	if s.menu != nil {
		item = drawElement(t, s.listMenuItems())
	}
	ui := s.recordingUI
	s.recordingUI = recordingUI{}
	switch {
	case ui.textEditor != nil:
		s.RunAction(func() error { return ui.textEditor.OnSave("  x = 1") })
		s.RunAction(func() error { return ui.textEditor.OnSave("  x = 2 # 3\ny = '") })
	case ui.swatches != nil:
		s.RunAction(func() error { return ui.swatches.OnSubmit(drawElement(t, ui.swatches.Values)) })
	case ui.form != nil:
		values := dialog.Values{}
		maps.Copy(values, ui.form.Values)
		field := drawElement(t, ui.form.Fields)
		if value, err := field.ParseValue(drawElement(t, []string{"3", "wall", "true", "minesweeper", "a: b"})); err == nil {
			values[field.Name] = value
		}
		t.Log(ui.form.Title, values)
		s.RunAction(func() error { return ui.form.OnSubmit(values) })
	case item.OnSelect != nil:
		t.Log(item.Label)
		s.RunAction(item.OnSelect)
	}
}

func TestUndoOfRandomActionsRestoresOriginalBytes(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s := startSession(t, "a.yaml", roomMap)
		runRandomActions(rt, s, 60)
		editedText := s.EncodeMap()
		if _, err := s.Document().File.Pack.DecodeMap("a.yaml", []byte(editedText)); err != nil {
			rt.Fatalf("the map cannot be decoded: %v\n%s", err, editedText)
		}
		stepCount := s.undoAll()
		if actual := s.EncodeMap(); actual != roomMap || s.Document().IsDirty() {
			rt.Fatalf("after undo, the map is\n%s", actual)
		}
		for range stepCount {
			s.RunCommand("redo")
		}
		if actual := s.EncodeMap(); actual != editedText {
			rt.Fatalf("after redo, the map is\n%s\nexpected\n%s", actual, editedText)
		}
	})
}

func TestRandomActionsAreRecovered(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s := startSession(t, "a.yaml", roomMap)
		runRandomActions(rt, s, 30)
		s.Close()
		next := s.openNewSession("a.yaml")
		if isOffered := next.menu != nil; isOffered != s.Document().IsDirty() {
			rt.Fatalf("IsDirty is %v, but the recovery menu is %v", s.Document().IsDirty(), next.menu)
		}
		if next.menu != nil {
			next.RunAction(next.menu.Items[0].OnSelect)
		}
		if next.Document().Map().Hash() != s.Document().Map().Hash() {
			rt.Fatalf("%s: recovered\n%s\nexpected\n%s", next.Status.Text, next.EncodeMap(), s.EncodeMap())
		}
	})
}
