package mapfile_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/internal/safefile"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

func TestFailedSaveLeavesFileUnchanged(t *testing.T) {
	text := readFile(t, "testdata/v1/cellar.yaml")
	enterTempDirectory(t, "maps/a.yaml", text)
	f := openLevel(t, "maps/a.yaml")
	setTile(t, f.Map, "floor", 1, 1, "water")
	must.Do(t, os.Rename("maps", "gone"))
	if err := f.Save(); err == nil || !strings.Contains(err.Error(), "a.yaml: cannot save: its directory does not exist") {
		t.Errorf("saving into a removed directory: %v", err)
	}
	must.Do(t, os.Rename("gone", "maps"))

	validTileset := f.Map.Tileset()
	invalidTileset, err := tilemap.NewTileset(validTileset.SharedTiles(), append([]tilemap.Tile{{Name: "bad", FG: "blurple"}}, validTileset.LocalTiles()...))
	must.Do(t, err)
	must.Do(t, f.Map.SetTileset(invalidTileset))
	if err := f.Save(); err == nil || !strings.Contains(err.Error(), "blurple") || readFile(t, "maps/a.yaml") != text {
		t.Errorf("saving a tile that could not be read back: %v", err)
	}
	must.Do(t, f.Map.SetTileset(validTileset))
	must.Do(t, f.Save())
	assertSameMap(t, openLevel(t, "maps/a.yaml").Map, f.Map)

	if err := openLevel(t, "tour/garden").Save(); err == nil || !strings.Contains(err.Error(), "save a copy") {
		t.Errorf("saving a built-in map: %v", err)
	}
}

func TestLeadingSpacesAndWideCharactersRoundTrip(t *testing.T) {
	const text = `version: 1
size: [3, 2]
layers:
  floor:
    legend: {"💣": lava, "日": wall, "#": rock}
    rows: |2
       💣日
      #日💣
    cells:
      - at: [0, 1]
        on_bump: |2
            game.say("  💣 日本語")
          # kept
`
	f := loadText(t, text)
	marshalled, err := mapfile.Marshal(f.Map)
	must.Do(t, err)
	for range 3 {
		if actual := formatFile(t, f); actual != text || encodeFile(t, f) != text {
			t.Fatal(diffLines(text, actual))
		}
		again := loadText(t, string(marshalled))
		assertSameMap(t, again.Map, f.Map)
		if actual := formatFile(t, again); actual != string(marshalled) {
			t.Fatal(diffLines(string(marshalled), actual))
		}
	}
	setTile(t, f.Map, "floor", 1, 1, "lava")
	if actual := diffLines(text, encodeFile(t, f)); actual != "-      #日💣\n+      #💣💣" {
		t.Error(actual)
	}
}

func TestErasingFirstCellAddsIndentIndicator(t *testing.T) {
	f := loadText(t, sizeLine+"layers:\n  floor:\n    legend: {'#': wall, .: floor}\n    rows: |\n      #.#\n      ###\n")
	setTile(t, f.Map, "floor", 0, 0, "")
	if actual := encodeFile(t, f); !strings.HasSuffix(actual, "    rows: |2\n       .#\n      ###\n") {
		t.Error(actual)
	}
}

func TestRepeatedSavesChangeOneLineEach(t *testing.T) {
	const text = "size: [12, 4]\r\nlayers:\r\n  floor:\r\n    legend:\r\n      '#': wall\r\n    rows: |\r\n" +
		"      ############\r\n      ############\r\n      ############\r\n      ############\r\n  mob:\r\n    cells:\r\n      - {at: [0, 0], tile: cat}\r\n"
	enterTempDirectory(t, "a.yaml", text)
	f := openLevel(t, "a.yaml")
	var journal tilemap.Journal
	f.Map.SetJournal(&journal)
	assertSaveChanges := func(expectedAdded, expectedRemoved int) {
		t.Helper()
		before := readFile(t, "a.yaml")
		must.Do(t, f.Save())
		if d := "\n" + diffLines(before, readFile(t, "a.yaml")); strings.Count(d, "\n+") != expectedAdded || strings.Count(d, "\n-") != expectedRemoved {
			t.Fatal(d)
		}
	}
	for y, tile := range []string{"water", "shallows", "sand", "dirt"} { // these compete for the same symbols
		setTile(t, f.Map, "floor", 0, y, tile)
		assertSaveChanges(2, 1)
	}
	for i := 1; i < 30; i++ {
		setTile(t, f.Map, "mob", i%12, i/12, "rat")
		assertSaveChanges(1, 0)
	}
	journal.Undo()
	must.Do(t, f.Save())
	if readFile(t, "a.yaml") != text {
		t.Error(diffLines(text, readFile(t, "a.yaml")))
	}
}

// generateManyTileMap returns a map whose floor cycles through tileCount tiles of its own.
func generateManyTileMap(t testingT, size tilemap.Point, tileCount int) *tilemap.Map {
	own := make([]tilemap.Tile, tileCount)
	for i := range own {
		own[i] = tilemap.Tile{Name: fmt.Sprint("t", i), Glyph: "▒", FG: "#abc"}
	}
	tiles, err := tilemap.NewTileset(nil, own)
	must.Do(t, err)
	m, err := tilemap.New(size, tiles)
	must.Do(t, err)
	cells := make([]tilemap.ID, size.X*size.Y)
	for i := range cells {
		cells[i] = tilemap.ID(1 + i%tileCount)
	}
	m.Layer("floor").LoadTiles(cells)
	return m
}

func TestLegendWidensOnlyWhenFull(t *testing.T) {
	for tileCount, width := range map[int]int{92: 1, 93: 2, 93 * 93: 3} {
		data, err := mapfile.Marshal(generateManyTileMap(t, tilemap.Pt(93, 94), tileCount))
		must.Do(t, err)
		f := loadText(t, string(data))
		setTile(t, f.Map, "floor", 92, 93, "wall")
		saved := encodeFile(t, f)
		assertSameMap(t, loadText(t, saved).Map, f.Map)
		if last := strings.Fields(saved[len(saved)-300:]); len(last[len(last)-1]) != 93*width {
			t.Errorf("with %d tiles and one more, the last row is %s", tileCount, last[len(last)-1])
		}
	}
}

func TestMarshalWritesStandardForm(t *testing.T) {
	m := loadText(t, "size: [8, 1]\nname: 'yes'\nlayers:\n  mob: {legend: {p: player}, rows: '.p'}\n  floor: {legend: {a: wall, b: floor}, rows: 'abbb a'}\n").Map
	setTile(t, m, "trigger", 2, 0, "plate")
	editData(m.Layer("trigger"), tilemap.Pt(2, 0), func(d *tilemap.Data) { d.Scripts[tilemap.OnExit].Code = "a()\nb()\n" })
	data, err := mapfile.Marshal(m)
	must.Do(t, err)
	const expected = `version: 1
name: "yes"
size: [8, 1]
layers:
  floor:
    legend: {",": floor, "#": wall}
    rows: |
      #,,,.#..
  mob:
    cells:
      - {at: [1, 0], tile: player}
  trigger:
    cells:
      - at: [2, 0]
        tile: plate
        on_exit: |
          a()
          b()
`
	if string(data) != expected {
		t.Error(diffLines(expected, string(data)))
	}
}

func TestFillingCellListConvertsItToRows(t *testing.T) {
	f := loadText(t, readFile(t, "testdata/v1/cellar.yaml"))
	for p := range tilemap.IteratePoints(f.Map.Bounds()) {
		setTile(t, f.Map, "stains", p.X, p.Y, "moss")
	}
	if actual := encodeFile(t, f); !strings.Contains(actual, "    rows: |\n      \"\"\"\"\"\"\"\n") || !strings.Contains(actual, "opacity: 0.5") {
		t.Error(actual)
	}
}

func TestSaveAsUpdatesReferences(t *testing.T) {
	enterTempDirectory(t, "game/pack.yaml", "tileset: art/tiles.yaml\nrules: game.lua\n", "game/game.lua", "", "game/deep/x", "", "away/x", "",
		"game/art/tiles.yaml", "extends: dungeon\ntiles: {gold: {glyph: g}, spare: {}}\n",
		"game/a.yaml", "# mine\nsize: [1, 1]\ntileset: art/tiles.yaml\nlayers: {floor: {cells: [{at: [0, 0], tile: gold}]}}\n")
	f := openLevel(t, "game/a.yaml")
	must.Do(t, f.SaveAs("game/deep/b.yaml"))
	if actual := diffLines(readFile(t, "game/a.yaml"), readFile(t, "game/deep/b.yaml")); actual != "-tileset: art/tiles.yaml\n+tileset: ../art/tiles.yaml" || f.Rules() != "game.lua" {
		t.Errorf("within the pack, with the rules %s:\n%s", f.Rules(), actual)
	}
	must.Do(t, f.SaveAs("away/c.yaml"))
	again := openLevel(t, "away/c.yaml")
	assertSameMap(t, again.Map, f.Map)
	if len(again.Map.Tileset().LocalTiles()) != 2 || !strings.Contains(fmt.Sprint(f.Warnings), "game.lua are out of reach") || !strings.HasPrefix(readFile(t, f.OSPath()), "# mine\n") {
		t.Errorf("outside the pack, with %v:\n%s", f.Warnings, readFile(t, f.OSPath()))
	}
}

func TestSaveInlinesTileRemovedFromTileset(t *testing.T) {
	enterTempDirectory(t, "t.yaml", "tiles: {gold: {glyph: g}, tin: {}}\n", "a.yaml", "size: [1, 1]\ntileset: t.yaml\nlayers: {floor: {legend: {g: gold, t: tin}, rows: 'g'}}\n")
	f := openLevel(t, "a.yaml")
	must.Do(t, os.WriteFile("t.yaml", []byte("tiles: {lead: {}}\n"), 0o666))
	must.Do(t, f.Save())
	if tile := openLevel(t, "a.yaml").Map.Layer("floor").Tile(tilemap.Pt(0, 0)); tile.Name != "gold" || tile.Glyph != "g" {
		t.Errorf("got %v", tile)
	}
}

func TestSaveTileChangesOnlyThatTile(t *testing.T) {
	text := readFile(t, "testdata/v1/tiles.yaml")
	enterTempDirectory(t, "tiles.yaml", text, "a.yaml", sizeLine+"tileset: tiles.yaml\n")
	f := openLevel(t, "a.yaml")
	shared := f.Map.Tileset().SharedTiles()
	fence := shared[len(shared)-1]
	fence.FG = "tan"
	must.Do(t, f.Pack.SaveTile("tiles.yaml", fence))
	must.Do(t, f.Pack.SaveTile("tiles.yaml", tilemap.Tile{Name: "gate", Glyph: "#"}))
	if actual := diffLines(text, readFile(t, "tiles.yaml")); actual != "-    fg: \"#abc\"\n+    fg: tan\n+  gate: {glyph: \"#\"}" {
		t.Error(actual)
	}

	shared = must.Get(f.Pack.DefinitionsFor(f.Path, f.Map.Info()))(t).Tiles
	unsourced := make([]tilemap.Tile, len(shared))
	for i, tile := range shared {
		tile.Origin = tilemap.Origin{}
		unsourced[i] = tile
	}
	m := newMapWithTiles(t, unsourced)
	data, err := mapfile.Marshal(m)
	must.Do(t, err)
	assertSameMap(t, loadText(t, string(data)).Map, m)
	if !m.Tileset().Has("gate") {
		t.Error("the pack returns the tileset from before the save")
	}
}

func TestLargeFileSaveKeepsUnchangedBytes(t *testing.T) {
	buildRows := func(first string) string {
		return "    rows: |\n      " + first + strings.Repeat(",", 299) + strings.Repeat("\n      "+strings.Repeat(",", 300), 299) + "\n"
	}
	buildText := func(first, name string) string {
		s := "size: [300, 300]\nlayers:\n  floor:\n    legend: {',': floor, '#': wall}\n" + buildRows(first) + "\n  doodad:\n    legend: {',': gem}\n" + buildRows(",") + "    cells:\n"
		for y := range 300 {
			s += fmt.Sprintf("      - {at: [0, %d],  name: %s}\n", y, map[bool]string{true: name, false: "c"}[y == 150])
		}
		return s
	}
	enterTempDirectory(t, "a.yaml", buildText(",", "c"))
	f := openLevel(t, "a.yaml")
	setTile(t, f.Map, "floor", 0, 0, "wall")
	editData(f.Map.Layer("doodad"), tilemap.Pt(0, 150), func(d *tilemap.Data) { d.Name = "middle" })
	must.Do(t, f.Save())
	if expected := strings.Replace(buildText("#", "middle"), ",  name: middle", ", name: middle", 1); readFile(t, "a.yaml") != expected {
		t.Error(diffLines(expected, readFile(t, "a.yaml")))
	}
}

func TestStagedSavesAreAllOrNothing(t *testing.T) {
	const manifest, tiles = "tileset: t.yaml\nlevels: [a.yaml]\n", "extends: dungeon\n"
	enterTempDirectory(t, "pack.yaml", manifest, "t.yaml", tiles, "a.yaml", sizeLine, "directory.yaml/x", "")
	f := openLevel(t, "a.yaml")
	setTile(t, f.Map, "floor", 0, 0, "wall")
	f.Pack.Name = "Renamed"
	stageAll := func(batch *safefile.Batch) {
		must.Do(t, f.StageSave(batch))
		must.Do(t, f.Pack.StageTile(batch, "t.yaml", tilemap.Tile{Name: "gate"}))
		_, err := f.Pack.StageSave(batch)
		must.Do(t, err)
	}

	var failing, succeeding safefile.Batch
	stageAll(&failing)
	must.Do(t, f.Pack.StageFile(&failing, "directory.yaml", nil))
	if failing.Commit() == nil || readFile(t, "pack.yaml")+readFile(t, "t.yaml")+readFile(t, "a.yaml") != manifest+tiles+sizeLine {
		t.Fatal("a batch with an unwritable file changed the others")
	}

	stageAll(&succeeding)
	must.Do(t, succeeding.Commit())
	saved := openLevel(t, "a.yaml")
	assertSameMap(t, saved.Map, f.Map)
	if saved.Pack.Name != "Renamed" || !saved.Map.Tileset().Has("gate") {
		t.Errorf("the pack is called %q, and its tileset is\n%s", saved.Pack.Name, readFile(t, "t.yaml"))
	}
}

func TestSavedStateRoundTrips(t *testing.T) {
	f := loadText(t, sizeLine)
	info := f.Map.Info()
	info.SavedState = map[string]any{"keys": 2.0}
	f.Map.SetInfo(info)
	saved := encodeFile(t, f)
	if saved != sizeLine+"saved_state: {keys: 2}\n" {
		t.Error(saved)
	}
	assertSameMap(t, loadText(t, saved).Map, f.Map)
}
