package editor_test

import (
	"strings"
	"testing"

	"tilery/editor/dialog"
	"tilery/tilemap"
)

func TestCurrentTileFollowsItsNewDefaultLayer(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("tile-new bell")
	s.selectMenuItem("layer")
	s.selectMenuItem("doodad")
	s.selectMenuItem("layer")
	assertEqual(t, "the layer that Enter would choose", s.menu.Items[s.menu.SelectedIndex].Label, "doodad")
	s.runCommands("goto 2,2;apply")
	s.AssertEncodedContains("  doodad:\n    cells:\n      - {at: [2, 2], tile: bell}")
}

func TestTileEditorCreatesAndEditsTile(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("layer doodad;tile-new bell")
	s.selectMenuItem("glyph")
	if err := s.swatches.OnSubmit("toolong"); err == nil {
		t.Error("a glyph of seven columns was accepted")
	}
	s.RunAction(func() error { return s.swatches.OnSubmit("Ж") })
	s.selectMenuItem("colour")
	s.RunAction(func() error { return s.swatches.OnSubmit("gold") })
	s.selectMenuItem("solid")
	s.selectMenuItem("tags")
	s.submitForm(dialog.Values{"tags": "loud, brass"})
	s.selectMenuItem("declare")
	s.submitForm(dialog.Values{"name": "rings", "type": "int", "default": "2"})
	s.selectMenuItem("on_bump")
	s.RunAction(func() error { return s.textEditor.OnSave(`game.say(("Dong"):rep(event.props.rings))`) })
	s.runCommands("goto 2,1;apply;right;down;left;left;apply;set rings 3")
	s.assertRejected("set rings many", "a whole number")
	s.runCommands("w")

	s = s.openNewSession("a.yaml")
	s.AssertEncodedContains("Ж", "gold", "[loud, brass]")
	s.runCommands("play")
	assertEqual(t, "the messages", strings.Count(joinMessages(s.playMoves("right down")), "Dong"), 5)
}

func TestTileSelectsItsLayerUnlessLayerIsPinned(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	for _, test := range []struct{ input, expectedLayer string }{{"tile player", "mob"}, {"tile wall", "floor"}, {"layer 2;tile moss", "doodad"}, {"tile blocked", "passability"}, {"tile moss", "floor"}} {
		s.runCommands(test.input)
		assertEqual(t, "after "+test.input+" the layer", s.Document().Layer().Name(), test.expectedLayer)
	}
	s.runCommands("layer 6;goto 2,2;apply")
	assertEqual(t, "passable", s.Document().Map().IsPassable(tilemap.Pt(2, 2)), false)
}

func TestTileOfAnotherMapErrorExplainsHowToCopyIt(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap)
	s.runCommands("tile-new bell;apply;copy;level-add b")
	s.assertRejected("tile bell", "bell is a tile of a.yaml, not of this map; paste")
	s.runCommands("paste;apply;cancel;tile bell;save-all")
	s.assertStatus("Saved 2 maps: a.yaml, b.yaml")
}

func TestShareTileToTilesetThatOnlyExtends(t *testing.T) {
	s := startSession(t, "a.yaml", roomMap, "tiles.yaml", "extends: dungeon\n", "pack.yaml", "levels: [a.yaml]\ntileset: tiles.yaml\n")
	s.runCommands("tile-new bell")
	s.selectMenuItem("save it in")
	s.runCommands("level-add b;tile bell;apply")
	s.AssertEncodedContains(": bell")
}

func TestUndoShareTileRestoresTileset(t *testing.T) {
	const tileset = "version: 1\nextends: dungeon\ntiles:\n  gold: {glyph: g}  # ours\n"
	s := startSession(t, "a.yaml", roomMap, "set.yaml", tileset, "pack.yaml", "levels: [a.yaml]\ntileset: set.yaml\n")
	s.runCommands("tile-edit gold")
	s.selectMenuItem("solid")
	s.selectMenuItem("save it in")
	shared := s.readFile("set.yaml")
	assertEqual(t, "the tile is shared", strings.Contains(shared, "solid: true"), true)
	s.runCommands("undo")
	s.runIdleTicks()
	assertEqual(t, "the tileset, undone", s.readFile("set.yaml"), tileset)
	s.runCommands("redo")
	s.runIdleTicks()
	assertEqual(t, "the tileset, redone", s.readFile("set.yaml"), shared)
	s.runCommands("undo;undo")
	s.AssertEncodedEqual(roomMap)
}

func TestMixFollowsWeights(t *testing.T) {
	s := startSession(t, "a.yaml", formatBlankMap("100, 100"))
	s.runCommands("mix wall 3 floor 1;fill;apply")
	if walls := strings.Count(s.formatGrid(), "#"); walls < 7300 || walls > 7700 {
		t.Errorf("%d of 10000 are walls, expected about 7500", walls)
	}
	s.assertRejected("mix wal 3", `did you mean "wall"`)
}

func TestMixFormAcceptsAnyTileName(t *testing.T) {
	s := startSession(t, "a.yaml", formatBlankMap("8, 8"))
	s.runCommands("tile-new big rock;tile-new 12;mix")
	s.submitForm(dialog.Values{"tile 1": "big rock", "tile 2": "12"})
	s.runCommands("fill;apply")
	s.AssertEncodedContains(`: big rock`, `: "12"`)
}

func TestFindCountAndReplaceInPack(t *testing.T) {
	s := startPackSession(t)
	s.writeFile("broken.yaml", "size: [1, 1]\nlayers: 3")
	s.runCommands("find wall;next")
	s.assertStatus("3 of 20")
	s.runCommands("count wall")
	assertEqual(t, "the count", s.menu.Text, "40 in the whole pack; skipped, because they cannot be read: broken.yaml")
	s.runCommands("replace wall rock pack")
	s.assertStatus("40 cells in 2 maps")
	s.runCommands("tab-next;undo")
	for _, buffer := range s.Workspace.Buffers() {
		assertEqual(t, buffer.Name()+" unsaved", buffer.IsDirty(), false)
	}
}

func TestLayerIsPinnedOnlyForTheNextCommand(t *testing.T) {
	for commands, expectedLayer := range map[string]string{
		"layer trigger;tile wall":                       "trigger",
		"layer-next;commands;tile wall":                 "doodad",
		"layer trigger;goto 5,3;set weight 3;tile wall": "floor",
		"layer trigger;rect;tile wall":                  "floor",
		"layer trigger;tile plate;tile wall":            "floor",
		"layer-add roof;right;tile wall":                "roof",
	} {
		s := startSession(t, "a.yaml", roomMap)
		s.runCommands(commands)
		assertEqual(t, "the layer after "+commands, s.Document().Layer().Name(), expectedLayer)
	}
}
