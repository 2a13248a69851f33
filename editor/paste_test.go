package editor_test

import (
	"strings"
	"testing"

	"tilery/tilemap"
)

func TestPastedTextBecomesTiles(t *testing.T) {
	for _, text := range []string{"###\n#@.Ж\n #", "\ufeff\r\n###  \r\n#@.Ж\r\n #\r\n\r\n"} {
		s := startSession(t, "a.yaml", formatBlankMap("5, 3"))
		s.HandlePaste(text)
		s.runCommands("apply")
		s.assertGrid("###-- #@.Ж- -#---")
		assertEqual(t, "the player's ground", s.Document().Map().IsPassable(tilemap.Pt(1, 1)), true)
		s.runCommands("w")
		s.openNewSession("a.yaml").assertGrid("###-- #@.Ж- -#---")
	}
}

func TestCopyRoundTripsThroughSystemClipboard(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap, "b.yaml", formatBlankMap("7, 5"))
	s.runCommands("tile hedge;apply;all-layers;select-all;copy")
	other := s.openNewSession("b.yaml")
	other.HandlePaste(s.clipboardText)
	other.runCommands("apply")
	other.assertGrid(s.formatGrid())

	s.runCommands("open " + s.getPath("b.yaml"))
	s.HandlePaste(s.clipboardText)
	s.runCommands("apply")
	s.AssertEncodedContains("name: trap", "Click.")
}

func TestPasteRenamesCellsAndUpdatesTheirLinks(t *testing.T) {
	var s *session
	for _, link := range []string{"trap", "'#trap'"} {
		s = startSession(t, "a.yaml", strings.Replace(roomMap, "to: trap", "to: "+link, 1))
		s.runCommands("layer trigger;goto 3,3;select;apply;goto 5,3;apply;copy;paste;goto 3,1;apply;cancel;follow")
		assertEqual(t, "the copy's target", s.Document().Cursor, tilemap.Pt(5, 1))
	}
	s.runCommands("goto 3,3;follow")
	assertEqual(t, "the original's target", s.Document().Cursor, tilemap.Pt(5, 3))
	s.runCommands("move;up;apply;cancel;goto trap")
	assertEqual(t, "the moved cell", s.Document().Cursor, tilemap.Pt(5, 2))
}

func TestStampsAreSavedInPack(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap, "b.yaml", formatBlankMap("3, 2"), "pack.yaml", "levels: [a.yaml]")
	s.runCommands("tile-new gold;apply;all-layers;select;apply;goto 1,1;apply;stamp-save corner")
	s.assertRejected("stamp-save ../out", "cannot be the name")
	s.runCommands("stamp-save corner")
	s.selectMenuItem("Keep it")
	other := s.openNewSession("b.yaml")
	other.runCommands("stamp corner;right;apply")
	other.AssertEncodedContains("gold", "player")
}
