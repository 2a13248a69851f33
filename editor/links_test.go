package editor_test

import (
	"strings"
	"testing"

	"tilery/tilemap"
)

func TestLinkTwoMapsInBothDirections(t *testing.T) {
	s := startPackSession(t)
	s.runCommands("tile stairs;goto 2,1;apply;link;levels")
	s.selectMenuItem("b.yaml")
	s.runCommands("goto 4,2;apply")
	s.selectMenuItem("Both ways")
	s.runCommands("follow")
	assertEqual(t, "the map that the way back leads to", s.Document().Name(), "a.yaml")
	s.runCommands("play")
	g := s.playMoves("right")
	assertEqual(t, "where the stairs lead, unsaved", g.Path(), "b.yaml")
	assertEqual(t, "the mob there", g.Map().Mobs().Tile(tilemap.Pt(4, 2)).Name, "player")
}

func TestRenameCellUpdatesLinks(t *testing.T) {
	s := startPackSession(t)
	s.writeFile("b.yaml", strings.Replace(roomMap, "to: trap", "to: a.yaml#trap", 1))
	s.runCommands("goto trap;name pit")
	s.assertStatus("updated 2 links")
	s.runCommands("wa")
	assertEqual(t, "the other map", s.readFile("b.yaml"), strings.Replace(roomMap, "to: trap", "to: a.yaml#pit", 1))
	s.runCommands("undo;wa")
	assertEqual(t, "this map, undone", s.readFile("a.yaml"), roomMap)
	assertEqual(t, "the other, undone", strings.Contains(s.readFile("b.yaml"), "a.yaml#trap"), true)
	s.runCommands("goto 3,3")
	s.assertRejected("name trap", "already")
}

func TestFailedLinkChangesNeitherMap(t *testing.T) {
	s := startPackSession(t)
	s.runCommands("tile stairs;goto 2,1;apply;link;open " + s.getPath("b.yaml") + ";goto 4,2;apply;lock trigger")
	before := s.EncodeMap()
	s.RunAction(s.listMenuItems()[0].OnSelect)
	s.assertStatus("locked")
	s.AssertEncodedEqual(before)
}
