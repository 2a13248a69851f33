package editor_test

import (
	"strings"
	"testing"
)

func TestUndoRevertsOnlyLastStep(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("goto 3,3;set to elsewhere;goto 2,2;apply;undo")
	s.AssertEncodedEqual(strings.Replace(roomMap, "to: trap", "to: elsewhere", 1))
}

func TestUndoToSavedVersionIsClean(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	for _, test := range []struct {
		commands string
		unsaved  bool
	}{{"goto 2,2;pen;right", true}, {"w", false}, {"right", true}, {"pen;undo", false}, {"undo", true}, {"redo", false}, {"undo;up;apply", true}} {
		s.runCommands(test.commands)
		assertEqual(t, "unsaved after "+test.commands, s.Document().IsDirty(), test.unsaved)
	}
}

func TestUndoReportsSkippedMaps(t *testing.T) {
	s := startPackSession(t)
	s.runCommands("replace wall rock pack;tab-next;goto 2,2;apply;tab-next;undo")
	s.assertStatus("not in b.yaml")
}
