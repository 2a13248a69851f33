package editor_test

import "testing"

func TestTextPropertyEditIsOneUndoStep(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("tile sign;goto 2,1;apply;w;inspect")
	s.selectMenuItem("text")
	for _, draft := range []string{"Kee", "Keep out"} {
		s.RunAction(func() error { return s.textEditor.OnSave(draft) })
	}
	s.runCommands("play")
	assertEqual(t, "the message", joinMessages(s.playMoves("right")), "Keep out")
	s.runCommands("undo")
	assertEqual(t, "unsaved after one undo", s.Document().IsDirty(), false)
}

func TestTriggerListIsBounded(t *testing.T) {
	s := startSession(t, "a.yaml", formatBlankMap("200, 200"))
	s.runCommands("tile plate;fill;apply;goto 199,199;name last;triggers")
	assertEqual(t, "the number listed", len(s.listMenuItems()), 10_001)
	s.selectMenuItem("last")
}
