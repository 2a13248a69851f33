package editor_test

import (
	"cmp"
	"os"
	"strings"
	"testing"

	"tilery/editor/dialog"
	"tilery/editor/editortest"
	"tilery/internal/must"
	"tilery/tilemap"
)

const (
	townSheet = "sheets:\n  town: {image: town.png, tile_size: [16, 16]}\n"
	townTiles = "tiles:\n  well: {glyph: o, sprite: town_9}\n  town_2: {solid: true, tags: [roof]}\n"
	townCells = `layers:
  floor:
    legend: {a: town_0, b: town_1, c: town_2, d: town_4, w: well}
    rows: |
      ab.w
      dc..
      ....
`
	// localTownMap defines the sheet itself, and sharedTownMap takes it from townTileset.
	localTownMap  = "version: 1\nsize: [4, 3]\n" + townSheet + townTiles + townCells
	sharedTownMap = "version: 1\nsize: [4, 3]\ntileset: tiles.yaml\n" + townCells
	townTileset   = "version: 1\nextends: dungeon\n" + townSheet + townTiles
	townRows      = "town_0 town_1 - well / town_4 town_2 - - / - - - -"
)

func encodeTownImage(t testing.TB, variant uint8) string {
	return editortest.EncodeSheet(t, tilemap.Pt(4, 3), variant)
}

func startLocalTownSession(t *testing.T) *session {
	return startSession(t, "a.yaml", localTownMap, "town.png", encodeTownImage(t, 0))
}

func startSharedTownSession(t *testing.T) *session {
	return startSession(t, "a.yaml", sharedTownMap, "tiles.yaml", townTileset, "town.png", encodeTownImage(t, 0))
}

// assertRows compares the tile names of the current layer with expected, in which a slash separates rows.
func (s *session) assertRows(expected string) {
	s.t.Helper()
	layer := s.Document().Layer()
	var words []string
	for position := range tilemap.IteratePoints(layer.Map().Bounds()) {
		if position.X == 0 && position.Y > 0 {
			words = append(words, "/")
		}
		words = append(words, cmp.Or(layer.Tile(position), &tilemap.Tile{Name: "-"}).Name)
	}
	assertEqual(s.t, "rows", strings.Join(words, " "), expected)
}

// assertArt fails the test unless the tile at x, 0 of the current layer shows that cell of a test sheet.
func (s *session) assertArt(x, index int, variant uint8) {
	s.t.Helper()
	frame := must.Get(s.Document().Layer().Tile(tilemap.Pt(x, 0)).Sprite.LoadFrame(0))(s.t)
	assertEqual(s.t, "colour", frame.NRGBAAt(8, 8), editortest.GetSheetColor(index, variant))
}

// saveAndReopen returns a new session on the current map's file, which is called name.
func (s *session) saveAndReopen(name string) *session {
	s.t.Helper()
	s.runCommands("save")
	return s.openNewSession(name)
}

// pickFromSheet selects the rectangle with those corners in the open sheet picker, and accepts it.
func (s *session) pickFromSheet(anchor, cursor tilemap.Point) {
	s.t.Helper()
	picker := s.Toolbox.SheetPicker
	picker.SetCursor(anchor, false)
	picker.SetCursor(cursor, true)
	s.RunAction(func() error { return s.onSheetSelect(must.Get(picker.ReadSelection())(s.t)) })
	s.assertNoError("sheet picker")
}

func TestSheetsSurviveChangesOfTheTileset(t *testing.T) {
	edits := map[string]func(*session){
		"new tile":    func(s *session) { s.runCommands("tile-new lamp") },
		"remove tile": func(s *session) { s.runCommands("tile-new lamp"); s.selectMenuItem("remove it") },
		"edit tile":   func(s *session) { s.runCommands("tile-edit well"); s.selectMenuItem("solid") },
		"text paste":  func(s *session) { s.HandlePaste("§"); s.runCommands("goto 3,2;apply;cancel;clear") },
		"settings":    func(s *session) { s.runCommands("settings"); s.submitForm(dialog.Values{"tileset": "sokoban"}) },
		"reload":      func(s *session) { s.writeFile("tiles.yaml", townTileset+"  lamp: {glyph: l}\n"); s.runIdleTicks() },
		"lost sheet":  func(s *session) { s.writeFile("tiles.yaml", "version: 1\nextends: dungeon\n"); s.runIdleTicks() },
		"rename":      func(s *session) { s.runCommands("level-rename b;level-rename a") },
	}
	for name, edit := range edits {
		for location, start := range map[string]func(*testing.T) *session{"local": startLocalTownSession, "shared": startSharedTownSession} {
			t.Run(name+"/"+location, func(t *testing.T) {
				s := start(t)
				edit(s)
				reopened := s.saveAndReopen("a.yaml")
				reopened.assertRows(townRows)
				reopened.assertArt(1, 1, 0)
				reopened.assertArt(3, 9, 0)
				assertEqual(t, "solid entry", reopened.Document().Map().IsPassable(tilemap.Pt(1, 1)), false)
			})
		}
	}
}

func TestTilesetThatChangesOnlyASheetIsReloaded(t *testing.T) {
	s := startSession(t, "a.yaml", strings.ReplaceAll(sharedTownMap, "well", "town_9"), "tiles.yaml", townSheet,
		"town.png", encodeTownImage(t, 0), "night.png", encodeTownImage(t, 99))
	s.writeFile("tiles.yaml", strings.ReplaceAll(townSheet, "town.png", "night.png"))
	s.runIdleTicks()
	s.assertArt(1, 1, 99)
	assertEqual(t, "dirty", s.Document().IsDirty(), false)
}

func TestNewMapHasTheSheetsOfItsNeighbour(t *testing.T) {
	for _, s := range []*session{startLocalTownSession(t), startSharedTownSession(t)} {
		s.runCommands("new b;tile town_2;apply")
		reopened := s.saveAndReopen("b.yaml")
		reopened.assertArt(0, 2, 0)
		assertEqual(t, "solid entry", reopened.Document().Map().IsPassable(tilemap.Pt(0, 0)), false)
	}
}

func TestSaveAsKeepsImagePathsValid(t *testing.T) {
	for _, s := range []*session{startLocalTownSession(t), startSharedTownSession(t)} {
		s.writeFile("pack.yaml", "levels: [a.yaml]\n")
		must.Do(t, os.Mkdir(s.getPath("cellar"), 0o755))
		s = s.openNewSession("a.yaml")
		s.runCommands("save-as " + s.getPath("cellar/b.yaml") + ";tile town_7;apply")
		s.saveAndReopen("cellar/b.yaml").assertArt(0, 7, 0)

		outside := startSession(t, "other.yaml", roomMap, "town.png", encodeTownImage(t, 99))
		s.runCommands("save-as " + outside.getPath("c.yaml") + ";tile town_8;apply;save")
		outside.openNewSession("c.yaml").assertArt(0, 8, 0)
	}
}

func TestPasteCarriesArtToAnotherPack(t *testing.T) {
	blankMap := formatBlankMap("4, 3")
	for _, test := range []struct {
		name, expectedRows string
		files              []string
	}{
		{"no sheet", townRows, []string{"b.yaml", blankMap}},
		{
			"another sheet of that name", strings.ReplaceAll(townRows, "town", "town2"),
			[]string{"b.yaml", blankMap + townSheet, "town.png", encodeTownImage(t, 99)},
		},
		{
			"that sheet under another name", strings.ReplaceAll(townRows, "town", "city"),
			[]string{"b.yaml", blankMap + strings.ReplaceAll(townSheet, "town", "city"), "city.png", encodeTownImage(t, 0)},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			s, destination := startSharedTownSession(t), startSession(t, test.files...)
			filesBefore := destination.dumpFiles()
			s.runCommands("select-all;copy;open " + destination.getPath("b.yaml") + ";paste")
			s.Toolbox.RunPreview(func() { s.assertArt(1, 1, 0) })
			assertEqual(t, "a preview writes nothing", destination.dumpFiles(), filesBefore)
			s.runCommands("apply;apply;cancel;save")
			must.Do(t, os.Remove(s.getPath("town.png")))

			reopened := destination.openNewSession("b.yaml")
			reopened.assertRows(test.expectedRows)
			reopened.assertArt(1, 1, 0)
			reopened.assertArt(3, 9, 0)
			s.undoAll()
			s.AssertEncodedEqual(test.files[1])
		})
	}
}

func TestStampKeepsItsSheet(t *testing.T) {
	for _, s := range []*session{startLocalTownSession(t), startSharedTownSession(t)} {
		s.writeFile("b.yaml", formatBlankMap("4, 3"))
		s.runCommands("select-all;stamp-save house;open b.yaml;stamp house;apply;cancel")
		reopened := s.saveAndReopen("b.yaml")
		reopened.assertRows(townRows)
		reopened.assertArt(3, 9, 0)
		reopened.AssertEncodedContains("image: town.png")
	}
}

func TestRecoveryKeepsSheetCellsAndPlacements(t *testing.T) {
	placedCell := "  mob:\n    cells:\n      - {at: [0, 0], tile: town_5, placement: {offset: [3, -2]}}\n"
	s := startSession(t, "a.yaml", localTownMap+placedCell, "town.png", encodeTownImage(t, 0))
	s.runCommands("tile town_11_hv;goto 2,2;apply;layer mob;goto 0,0;move;right;apply")
	expected := s.EncodeMap()
	assertEqual(t, "placement", *s.Document().Layer().Placement(tilemap.Pt(1, 0)), tilemap.Placement{X: 3, Y: -2})
	s.Close()
	recovered := s.openNewSession("a.yaml")
	recovered.selectMenuItem("Recover")
	recovered.AssertEncodedEqual(expected)
}

func TestEditingASheetCellAddsAnEntry(t *testing.T) {
	s := startSharedTownSession(t)
	s.runCommands("tile-edit town_1")
	s.selectMenuItem("solid")
	s.AssertEncodedContains("town_1: {solid: true}")
	s.assertArt(1, 1, 0)
	s.selectMenuItem("save it in tiles.yaml")
	s.AssertEncodedEqual(sharedTownMap)
	assertEqual(t, "passable", s.openNewSession("a.yaml").Document().Map().IsPassable(tilemap.Pt(1, 0)), false)
}

func TestTileFormTakesASpriteFromASheet(t *testing.T) {
	s := startLocalTownSession(t)
	s.runCommands("tile-edit well")
	s.selectMenuItem("sprite from a sheet")
	assertEqual(t, "cursor", s.Toolbox.SheetPicker.Cursor(), tilemap.Pt(1, 2))
	s.pickFromSheet(tilemap.Pt(3, 1), tilemap.Pt(3, 1))
	s.AssertEncodedContains("sprite: town_7")
	s.selectMenuItem("sprite from a sheet")
	s.pickFromSheet(tilemap.Pt(2, 2), tilemap.Pt(3, 2))
	s.AssertEncodedContains("frames: [town_10, town_11]")
}

func TestEditedBuiltInSpriteKeepsItsSizeAmongLargerCells(t *testing.T) {
	s := startSession(t, "a.yaml", "version: 1\nsize: [2, 2]\ncell_size: [64, 64]\nlayers: {}\n")
	s.runCommands("tile-edit wall")
	s.selectMenuItem("solid")
	tileset := s.saveAndReopen("a.yaml").Document().Map().Tileset()
	assertEqual(t, "sprite size", tileset.FindTile("wall").Sprite.Frames[0].TextSize(), tilemap.Pt(64, 64))
}

func TestFlipAndRotateTransformTiles(t *testing.T) {
	const selectHouse = "select;apply;right;down;apply;"
	for commands, expectedRows := range map[string]string{
		selectHouse + "flip-x":                       "town_1_h town_0_h - well / town_2_h town_4_h - - / - - - -",
		selectHouse + "flip-y":                       "town_4_v town_2_v - well / town_0_v town_1_v - - / - - - -",
		selectHouse + "rotate":                       "town_4_hd town_0_hd - well / town_2_hd town_1_hd - - / - - - -",
		selectHouse + "rotate;rotate;flip-x;flip-y":  townRows,
		"select-all;flip-x":                          "well - town_1_h town_0_h / - - town_2_h town_4_h / - - - -",
		"copy;goto 2,2;paste;flip-y;apply":           "town_0 town_1 - well / town_4 town_2 - - / - - town_0_v -",
		"tile town_7;flip-x;rotate;goto 0,2;apply":   "town_0 town_1 - well / town_4 town_2 - - / town_7_hvd - - -",
		"tile town_7;mirror-x;goto 0,2;apply":        "town_0 town_1 - well / town_4 town_2 - - / town_7 - - town_7_h",
		"copy;pattern;flip-x;goto 2,1;brush;apply":   "town_0 town_1 - well / town_4 town_2 town_0_h - / - - - -",
		"mix town_7;flip-y;goto 2,1;apply;tile well": "town_0 town_1 - well / town_4 town_2 town_7_v - / - - - -",
	} {
		t.Run(commands, func(t *testing.T) {
			s := startLocalTownSession(t)
			s.runCommands(commands)
			s.saveAndReopen("a.yaml").assertRows(expectedRows)
		})
	}
	s := startLocalTownSession(t)
	s.runCommands("tile well")
	s.assertRejected("flip-x", "well has no flipped form")
}

func TestFlipMovesPlacedArt(t *testing.T) {
	placedCell := "  mob:\n    cells:\n      - {at: [0, 0], tile: town_5, placement: {offset: [3, -2], size: [32, 8]}}\n"
	s := startSession(t, "a.yaml", localTownMap+placedCell, "town.png", encodeTownImage(t, 0))
	s.runCommands("layer mob;select;apply;apply;flip-x")
	getPlacement := func() tilemap.Placement { return *s.Document().Layer().Placement(tilemap.Pt(0, 0)) }
	assertEqual(t, "flipped", getPlacement(), tilemap.Placement{X: -19, Y: -2, Width: 32, Height: 8})
	s.runCommands("flip-x;rotate")
	assertEqual(t, "rotated", getPlacement(), tilemap.Placement{X: 2, Y: 19, Width: 8, Height: 32})
}

func TestSheetSelectionPaintsOnTheCurrentLayer(t *testing.T) {
	s := startLocalTownSession(t)
	s.runCommands("layer mob;sheet")
	s.pickFromSheet(tilemap.Pt(3, 2), tilemap.Pt(2, 1))
	s.runCommands("goto 1,1;apply;sheet")
	s.pickFromSheet(tilemap.Pt(3, 0), tilemap.Pt(3, 0))
	s.runCommands("goto 3,2;apply;tile-next;left;apply")
	assertEqual(t, "layer", s.Document().Layer().Name(), tilemap.Mob)
	s.assertRows("town_6 town_7 - - / town_10 town_11 - - / - - town_4 town_3")
	s.assertRejected("tile town_12", "has 12 cells")
}

func TestDraggedStampRepeatsAsOneUndoStep(t *testing.T) {
	s := startLocalTownSession(t)
	s.runCommands("layer mob;sheet")
	s.pickFromSheet(tilemap.Pt(0, 0), tilemap.Pt(1, 0))
	s.dragThrough(tilemap.Pt(1, 0), tilemap.Pt(2, 0), tilemap.Pt(3, 0), tilemap.Pt(2, 2))
	s.assertRows("town_0 town_1 town_0 town_1 / - - town_0 town_1 / - - town_0 town_1")
	assertEqual(t, "still pasting", s.Toolbox.IsPasting(), true)
	assertEqual(t, "undo steps", s.undoAll(), 1)
}

func TestPickingFromTheMapMovesTheSheetCursor(t *testing.T) {
	s := startLocalTownSession(t)
	s.runCommands("goto 0,1;pick;apply")
	assertEqual(t, "cursor", s.Toolbox.SheetPicker.Cursor(), tilemap.Pt(0, 1))
	for _, tile := range s.Toolbox.Palette.Tiles() {
		assertEqual(t, tile.Name+" is a sheet cell", strings.HasPrefix(tile.Name, "town_"), false)
	}
}

func TestPickSkipsAnInvisibleTileOfAnotherLayer(t *testing.T) {
	s := startSession(t, "a.yaml", strings.Replace(localTownMap, "  well:", "  fence: {solid: true}\n  well:", 1)+
		"  shapes:\n    cells: [{at: [0, 0], tile: fence}]\n", "town.png", encodeTownImage(t, 0))
	s.runCommands("pick;apply")
	s.assertStatus("Picked town_0")
	s.runCommands("layer shapes;pick;apply")
	s.assertStatus("Picked fence")
}

func TestAddSheet(t *testing.T) {
	s, elsewhere := startSession(t, "a.yaml", roomMap), startSession(t, "b.yaml", roomMap, "old town.png", encodeTownImage(t, 7))
	s.assertRejected("sheet", "no sheets")
	s.assertRejected("sheet-add "+elsewhere.getPath("b.yaml")+" 16", "not a valid PNG")
	s.assertRejected("sheet-add "+elsewhere.getPath("old town.png")+" 99x99", "has 0 cells")
	s.runCommands("sheet-add " + elsewhere.getPath("old town.png") + " 16x16;tile old_town_5;apply")
	s.assertRejected("sheet-add old town.png 16", "already")
	s.saveAndReopen("a.yaml").assertArt(0, 5, 7)
	s.undoAll()
	s.AssertEncodedEqual(roomMap)
}

func TestLayerOpacityAndTint(t *testing.T) {
	s := startLocalTownSession(t)
	s.runCommands("opacity 35%;tint #80FF80")
	s.AssertEncodedContains("opacity: 0.35", `tint: "#80ff80"`)
	s.assertRejected("opacity 101", "from 0 to 100")
	s.assertRejected("opacity NaN", "from 0 to 100")
	s.assertRejected("tint blurple", "not a colour")
	assertEqual(t, "undo steps", s.undoAll(), 2)
	s.AssertEncodedEqual(localTownMap)
	s.runCommands("lock")
	s.assertRejected("opacity 50", "locked")
}
