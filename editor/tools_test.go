package editor_test

import (
	"slices"
	"testing"

	"tilery/editor/tools"
	"tilery/tilemap"
)

func TestTools(t *testing.T) {
	for name, test := range map[string]struct{ commands, expected string }{
		"brush":       {"goto 1,1;apply;right;right;apply", "------- -#-#--- ------- ------- -------"},
		"pen":         {"pen;right;down;pen;right", "##----- -#----- ------- ------- -------"},
		"large brush": {"size 3;goto 0,2;apply;size 2;goto 4,0;apply", "----##- ##--##- ##----- ##----- -------"},
		"line":        {"line;apply;goto 6,2;apply", "##----- --###-- -----## ------- -------"},
		"rect":        {"rect;goto 4,3;apply;goto 1,0;apply", "-####-- -#--#-- -#--#-- -####-- -------"},
		"filled rect": {"rect;filled;apply;goto 2,2;apply", "###---- ###---- ###---- ------- -------"},
		"oval":        {"oval;apply;goto 6,4;apply", "--###-- ##---## #-----# ##---## --###--"},
		"filled oval": {"oval;filled;apply;goto 4,4;apply", "-###--- #####-- #####-- #####-- -###---"},
		"thin oval":   {"oval;apply;goto 6,1;apply", "####### ####### ------- ------- -------"},
		"cancelled":   {"rect;apply;goto 3,3;cancel", "------- ------- ------- ------- -------"},
		"mirrors":     {"mirror-x;mirror-y;line;apply;goto 1,0;apply", "##---## ------- ------- ------- ##---##"},
		"4-way fill":  {"line;goto 2,0;apply;goto 0,2;apply;tile floor;fill;goto 0,0;apply", "..#---- .#----- #------ ------- -------"},
		"8-way fill":  {"line;goto 2,0;apply;goto 0,2;apply;tile floor;fill;diagonal;goto 0,0;apply", "..#.... .#..... #...... ....... ......."},
		"erase":       {"fill;apply;erase;size 2;apply", "--##### --##### ####### ####### #######"},
		"pick":        {"tile player;apply;tile wall;pick;apply;right;apply", "@@----- ------- ------- ------- -------"},
		"fill in a selection": {"select;apply;goto 3,2;apply;combine;combine;apply;goto 1,1;apply;fill;goto 0,0;apply",
			"####--- #------ #------ ------- -------"},
		"wand adds": {"goto 3,0;line;apply;goto 3,4;apply;wand;apply;combine;right;apply;tile floor;fill;apply;left;apply",
			"---.... ---.... ---.... ---.... ---...."},
		"same":    {"apply;goto 6,4;apply;tile floor;left;apply;same;right;apply;clear", "------- ------- ------- ------- -----.-"},
		"pattern": {"apply;right;tile floor;apply;select;apply;left;apply;pattern;down;apply", "#.#.#.# #.#.#.# #.#.#.# #.#.#.# #.#.#.#"},
		"paste":   {"apply;right;down;apply;select;apply;goto 0,0;apply;cut;paste;goto 2,0;apply;flip-x;goto 6,3;apply", "--#---- ---#--- ------- ------# -----#-"},
		"move":    {"line;apply;goto 2,0;apply;wand;apply;move;right;down;apply", "------- -###--- ------- ------- -------"},
		"rotate":  {"line;apply;goto 2,0;apply;brush;tile floor;apply;select;apply;goto 0,0;apply;rotate", "-#----- -#----- -.----- ------- -------"},
		"flip":    {"apply;select-all;flip-x;flip-y", "------- ------- ------- ------- ------#"},
		"replace": {"fill;apply;select;apply;goto 1,4;apply;replace wall floor", "..##### ..##### ..##### ..##### ..#####"},
		"splice":  {"rect;apply;goto 2,2;apply;goto 1,1;column-insert 2;row-delete", "#--##---- #--##---- --------- ---------"},
		"crop":    {"goto 2,1;apply;goto 4,2;apply;crop", "#-- --#"},
		"resize":  {"apply;resize 3 2;resize 5x4 center", "----- -#--- ----- -----"},
		"lua":     {`lua for x = 0, 2 do map.set("floor", x, x, "wall") end`, "#------ -#----- --#---- ------- -------"},
	} {
		t.Run(name, func(t *testing.T) {
			s := startSession(t, "a.yaml", formatBlankMap("7, 5"))
			s.runCommands(test.commands)
			s.assertGrid(test.expected)
		})
	}
}

func TestPreviewEqualsEditAndIsRolledBack(t *testing.T) {
	for _, commands := range []string{
		"size 3;mirror-x", "mix grass 3 sand 1 - 1;fill", "tile rampart;oval;apply;goto 6,0", "erase",
		"all-layers;select-all;move;left;rotate", "generate maze", "select-all;copy;paste;flip-y",
	} {
		s := startSession(t, "a.yaml", roomMap)
		s.runCommands("goto 2,2;" + commands)
		previewed := ""
		s.Toolbox.RunPreview(func() { previewed = s.EncodeMap() })
		assertEqual(t, commands+": the map after a preview", s.EncodeMap(), roomMap)
		s.runCommands("apply")
		assertEqual(t, commands+": the preview", previewed, s.EncodeMap())
	}
}

func TestPreviewCoversZoomedOutView(t *testing.T) {
	for _, commands := range []string{"generate caves", "oval;apply;goto 799,699", "goto 700,600;apply;select-all;move;left"} {
		s := startSession(t, "a.yaml", formatBlankMap("800, 700"))
		s.runCommands(commands)
		s.Toolbox.Window, s.Document().Zoom = s.Document().Map().Bounds(), 3
		getDrawnRows := func() (ids []tilemap.ID) {
			for y := 0; y < 700; y += s.Document().Scale() {
				ids = append(ids, s.Document().Layer().Row(y)...)
			}
			return ids
		}
		var previewed []tilemap.ID
		s.Toolbox.RunPreview(func() { previewed = getDrawnRows() })
		s.runCommands("apply")
		assertEqual(t, commands+": the rows drawn are right", slices.Equal(previewed, getDrawnRows()), true)
	}
}

func TestFastDragLeavesNoGapsAndIsOneUndoStep(t *testing.T) {
	s := startSession(t, "a.yaml", formatBlankMap("7, 3"))
	s.dragThrough(tilemap.Pt(0, 0), tilemap.Pt(6, 0), tilemap.Pt(6, 9), tilemap.Pt(-5, 9))
	s.assertGrid("####### ------# ------#")
	s.runCommands("undo")
	assertEqual(t, "unsaved", s.Document().IsDirty(), false)
}

func TestFillWithSameTileAddsNoUndoStep(t *testing.T) {
	for _, tile := range []string{"grass", "rampart"} {
		s := startSession(t, "a.yaml", formatBlankMap("300, 300"))
		s.runCommands("tile " + tile + ";fill;apply;w;goto 5,5;apply")
		assertEqual(t, tile+": unsaved", s.Document().IsDirty(), false)
		s.runCommands("undo;undo")
		s.assertStatus("Nothing to undo")
	}
}

func TestFillWithPatternContainingSameTileTerminates(t *testing.T) {
	s := startSession(t, "a.yaml", formatBlankMap("4, 2"))
	s.runCommands("tile grass;fill;apply;tile wall;brush;apply;select;apply;right;apply;pattern;apply")
	s.assertGrid(`#"#" #"#"`)
}

func TestAutoTilesUpdateOnPaintAndErase(t *testing.T) {
	s := startSession(t, "a.yaml", formatBlankMap("3, 3"))
	getCornerTile := func() string { return s.Document().Layer().Tile(tilemap.Pt(0, 0)).Name }
	s.runCommands("tile rampart;rect;apply;goto 2,2;apply")
	assertEqual(t, "the corner", getCornerTile(), "rampart_es")
	s.runCommands("erase;goto 1,0;apply")
	assertEqual(t, "the corner", getCornerTile(), "rampart_ns")
	s.runCommands("goto 0,0;pick;apply")
	assertEqual(t, "the pick", s.Toolbox.Palette.CurrentTile().Name, "rampart")
}

// cornerTool paints the two corners of a span on a layer of its own choice.
type cornerTool struct{ layer *tilemap.Layer }

func (cornerTool) Info() tools.Info {
	return tools.Info{Name: "Corners", GestureKind: tools.Span, Effect: tools.Paints}
}

func (c cornerTool) Apply(target *tools.Target, gesture tools.Gesture) error {
	id, err := c.layer.Tileset().FindID("wall")
	if err != nil {
		return err
	}
	return target.FillRegion(c.layer, tilemap.RegionOf(gesture.Start, gesture.End), id)
}

func TestCustomToolGetsPreviewUndoSelectionAndLocks(t *testing.T) {
	s := startSession(t, "a.yaml", formatBlankMap("3, 2"))
	tool := cornerTool{s.Document().Map().Layer("doodad")}
	s.Toolbox.SetTool(tool)
	s.runCommands("apply;goto 2,1")
	var previewGrid string
	s.Toolbox.RunPreview(func() { previewGrid = s.formatGrid() })
	s.assertGrid("--- ---")
	s.runCommands("apply")
	s.assertGrid("#-- --#")
	s.assertGrid(previewGrid)
	assertEqual(t, "the number of undo steps", s.undoAll(), 1)

	s.Document().SetSelection(tilemap.RegionOf(tilemap.Pt(0, 0)))
	s.dragThrough(tilemap.Pt(0, 0), tilemap.Pt(2, 1))
	s.assertGrid("#-- ---")
	s.runCommands("undo;lock doodad;apply;goto 0,0")
	s.assertRejected("apply", "locked")
	s.assertGrid("--- ---")
}
