package ldtk_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tilery/game"
	"tilery/game/check"
	"tilery/internal/must"
	"tilery/script"
	"tilery/tilemap"
	"tilery/tilemap/convert"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/convert/ldtk"
	"tilery/tilemap/mapfile"
)

const twoWorldProject = `{"jsonVersion": "1.5.3",
"defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "walls", "color": "#804020"}]}]},
"worlds": [{"identifier": "Up", "levels": [{"identifier": "../../Hall", "pxWid": 24, "pxHei": 8, "layerInstances": [
  {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "__pxTotalOffsetX": 8, "entityInstances": [
    {"__identifier": "Player", "__grid": [0, 0], "iid": "p"},
    {"__identifier": "Chest", "__grid": [1, 0], "iid": "c", "__tile": {"x": 0}},
    {"__identifier": "Lever", "__grid": [0, 0], "iid": "l", "fieldInstances": [
      {"__identifier": "opens", "__value": [{"entityIid": "d"}, {"entityIid": "p"}]},
      {"__identifier": "key", "__type": "EntityRef", "__value": {"entityIid": "c"}},
      {"__identifier": "spot", "__value": {"cx": 1, "cy": 0}}, {"__identifier": "unset", "__value": null}]}]},
  {"__identifier": "Art", "__type": "Tiles", "__gridSize": 8, "__opacity": 1, "gridTiles": [{"px": [0, 0], "t": 3}, {"px": [0, 0], "t": 4, "f": 1}]},
  {"__identifier": "Rock", "__type": "IntGrid", "__gridSize": 8, "__cWid": 3, "__cHei": 1, "layerDefUid": 1, "intGridCsv": [1, 0, 0]},
  {"__identifier": "Floor", "__type": "Tiles", "__gridSize": 8, "__opacity": 1, "gridTiles": [{"px": [0, 0], "t": 1}]}]}]},
 {"identifier": "Down", "levels": [{"identifier": "Pit", "externalRelPath": "pit.ldtkl"}]}]}`

const externalLevel = `{"identifier": "Pit", "pxWid": 8, "pxHei": 8, "layerInstances": [
  {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": [{"__identifier": "Gate", "iid": "d"}]}]}`

// writeProject writes a project file and pit.ldtkl to a new directory, and returns the project's path.
func writeProject(t *testing.T, text string) string {
	t.Helper()
	directory := t.TempDir()
	must.Do(t, os.WriteFile(filepath.Join(directory, "pit.ldtkl"), []byte(externalLevel), 0o666))
	must.Do(t, os.WriteFile(filepath.Join(directory, "p.ldtk"), []byte(text), 0o666))
	return filepath.Join(directory, "p.ldtk")
}

func importLevels(t *testing.T, projectPath string) (levels []*mapfile.File) {
	t.Helper()
	result := must.Get(convert.Formats().Import(projectPath, filepath.Join(t.TempDir(), "pack"), convert.Options{}))(t)
	pack, _, err := mapfile.Locate(result.Path)
	must.Do(t, err)
	for _, path := range pack.Levels {
		levels = append(levels, must.Get(pack.LoadMap(path))(t))
	}
	return levels
}

func loadLevel(file *mapfile.File) (game.Level, error) {
	return script.NewLevel(file, script.Options{})
}

func startGame(t *testing.T, file *mapfile.File) *game.Game {
	t.Helper()
	return must.Get(game.New(must.Get(loadLevel(file))(t), 0))(t)
}

// checkMap returns the findings of `tilery check` for file.
func checkMap(file *mapfile.File) string {
	checker := check.Checker{NewLevel: loadLevel}
	return fmt.Sprint(checker.CheckMap(file))
}

// assertPrints compares the default formatting of actual with expected.
func assertPrints(t *testing.T, description string, actual any, expected string) {
	t.Helper()
	if text := fmt.Sprint(actual); text != expected {
		t.Errorf("%s:\n  actual   %s\n  expected %s", description, text, expected)
	}
}

// listTileNames returns the tile names in the first row of layer, with "-" for an empty cell.
func listTileNames(layer *tilemap.Layer) (names []string) {
	for x := range layer.Map().Size().X {
		name := "-"
		if tile := layer.Tile(tilemap.Pt(x, 0)); tile != nil {
			name = tile.Name
		}
		names = append(names, name)
	}
	return names
}

func TestImportConvertsLayersAndEntities(t *testing.T) {
	levels := importLevels(t, writeProject(t, twoWorldProject))
	assertPrints(t, "levels", levels[0].Pack.Levels, "[up_hall.yaml down_pit.yaml]")
	m := levels[0].Map
	assertPrints(t, "IntGrid", listTileNames(m.Layer("Rock")), "[walls - -]")
	assertPrints(t, "stacked tiles", append(listTileNames(m.Layer("Art")), listTileNames(m.Layer("Art_2"))...), "[tiles_3 - - tiles_4 - -]")
	assertPrints(t, "mobs", listTileNames(m.Mobs()), "[- player -]")
	assertPrints(t, "passable cells, with a sparse floor", slices.Collect(m.PassableMask().Points(m.Bounds())), "[(1,0) (2,0)]")
	assertPrints(t, "fields", m.Layer("Things_2").Props(tilemap.Pt(1, 0)), "map[key:chest opens:[down_pit.yaml#gate player] spot:[2 0]]")
}

func TestEntitiesWithoutArtAreNotDrawnInPlay(t *testing.T) {
	played := startGame(t, importLevels(t, writeProject(t, twoWorldProject))[0])
	assertPrints(t, "the lever is drawn", played.IsVisible(played.Map().Layer("Things_2"), tilemap.Pt(1, 0)), "false")
	assertPrints(t, "the chest is drawn", played.IsVisible(played.Map().Layer("Things"), tilemap.Pt(2, 0)), "true")
}

func TestCheckReportsReferencesToErasedEntities(t *testing.T) {
	hall := importLevels(t, writeProject(t, twoWorldProject))[0]
	assertPrints(t, "findings", checkMap(hall), "[]")
	hall.Map.Layer("Things").FillRegion(tilemap.SelectRegion(hall.Map.Bounds(), tilemap.AllCells), tilemap.Empty)
	findings := checkMap(hall)
	if !strings.Contains(findings, `"chest" is broken`) || !strings.Contains(findings, `"player" is broken`) {
		t.Errorf("expected two broken links, found %s", findings)
	}
}

func TestInvalidInputIsRejectedAndLeavesNoFile(t *testing.T) {
	absolutePath := filepath.Join(filepath.Dir(writeProject(t, "")), "pit.ldtkl")
	formatExternalLevel := func(path string) string {
		return `{"jsonVersion": "1", "levels": [{"externalRelPath": ` + strconv.Quote(path) + `}]}`
	}
	for _, test := range []struct{ content, expectedError string }{
		{`{"jsonVersion": "1`, "p.ldtk:1: the JSON is truncated"},
		{"{\n\"levels\": [{\"pxWid\": \"wide\"}]}", "p.ldtk:2: the value at /levels/0/pxWid does not match"},
		{`{}`, "not an LDtk project"},
		{formatExternalLevel("a.ldtkl"), `"a.ldtkl", which cannot be read`},
		{formatExternalLevel(absolutePath), "--copy-absolute-paths"},
		{`{"jsonVersion": "1", "levels": [` + strings.Repeat(`{"pxWid": 65536, "pxHei": 65536},`, 17) + "{}]}", "can fill 268 million cells"},
	} {
		projectPath := writeProject(t, test.content)
		directory := filepath.Dir(projectPath)
		_, err := convert.Formats().Import(projectPath, filepath.Join(directory, "out", "pack"), convert.Options{})
		if !strings.Contains(fmt.Sprint(err), test.expectedError) {
			t.Errorf("expected an error with %q, found %v", test.expectedError, err)
		}
		assertPrints(t, "file count", len(must.Get(os.ReadDir(directory))(t)), "2")
	}
}

// projectCounts is what a project has, in LDtk's terms. Its tiles are compared as pixels instead.
type projectCounts struct{ worlds, levels, layers, entities, intGridValues int }

// countImportedContent derives projectCounts from the metadata of the imported maps.
func countImportedContent(levels []*mapfile.File) projectCounts {
	counts, worldNames := projectCounts{levels: len(levels)}, map[string]bool{}
	for _, level := range levels {
		levelMetadata := exchange.GetMetadata(level.Map.Info().Foreign, "ldtk")
		if levelMetadata.Has("world") {
			worldNames[levelMetadata.Text("world")] = true
		}
		for _, layer := range level.Map.Layers() {
			cellSpan := exchange.GetMetadata(layer.Foreign, "ldtk").Int("grid") / levelMetadata.Int("grid")
			counts.layers += min(cellSpan, 1)
			for _, data := range layer.AllData() {
				if exchange.GetMetadata(data.Foreign, "ldtk").Has("iid") {
					counts.entities++
				}
			}
			for position := range layer.MatchMask(tilemap.NewMatch(tilemap.Empty)).Not().Points(level.Map.Bounds()) {
				tileMetadata := exchange.GetMetadata(layer.Tile(position).Foreign, "ldtk")
				if tileMetadata.Has("value") && position.X%cellSpan == 0 && position.Y%cellSpan == 0 {
					counts.intGridValues++
				}
			}
		}
	}
	counts.worlds = len(worldNames)
	return counts
}

func TestCorpusProjectsImportCompletely(t *testing.T) {
	corpusDirectory := os.Getenv("TILERY_CORPUS")
	if corpusDirectory == "" {
		t.Skip("TILERY_CORPUS is not set")
	}
	table := must.Get(os.ReadFile(filepath.Join(corpusDirectory, "answers/ldtk.tsv")))(t)
	reader := csv.NewReader(strings.NewReader(string(table)))
	reader.Comma = '\t'
	rows := must.Get(reader.ReadAll())(t)
	for _, row := range rows[1:] {
		getCount := func(column string) int { return must.Get(strconv.Atoi(row[slices.Index(rows[0], column)]))(t) }
		projectPath := row[slices.Index(rows[0], "file")]
		levels := importLevels(t, filepath.Join(corpusDirectory, projectPath))
		assertPrints(t, projectPath, countImportedContent(levels), fmt.Sprint(projectCounts{
			getCount("worlds"), getCount("levels"), getCount("layer_instances"), getCount("entities"),
			getCount("intgrid_nonzero"),
		}))
		for _, level := range levels {
			played := startGame(t, level)
			must.Do(t, played.RunMoves(must.Get(game.ParseMoves("left right"))(t)))
			_, hasPlayer := game.FindPlayer(played.Map())
			assertPrints(t, level.Path+" has a player", hasPlayer, "true")
			assertPrints(t, "findings in "+projectPath, checkMap(level), "[]")
		}
	}
}

// FuzzLDtk checks that the first level of every accepted project can be saved and loaded as the same map.
func FuzzLDtk(f *testing.F) {
	const maxMapBytes = 1 << 18
	f.Add(twoWorldProject)
	tileLayer := `{"__type": "Tiles", "__gridSize": 4, "__tilesetDefUid": 1, "gridTiles": [{"px": [1, 4], "src": [24, 8], "f": 3, "a": 0.5}]}`
	artProjectPath := writeArtProject(f, f.TempDir(), `"tileGridSize": 8, "padding": 0, "spacing": 0, "enumTags": [{"tileIds": [1]}]`,
		`{"uid": 2, "tileRenderMode": "NineSlice", "nineSliceBorders": [1, 1, 1, 1]}`, formatEntityLayer(8, 6)+","+tileLayer, 0)
	f.Add(string(must.Get(os.ReadFile(artProjectPath))(f)))
	sheetImage := must.Get(os.ReadFile(filepath.Join(filepath.Dir(artProjectPath), "town.png")))(f)
	readSourceFile := func(path string) ([]byte, error) {
		if strings.HasSuffix(path, ".png") {
			return sheetImage, nil
		}
		return []byte(externalLevel), nil
	}
	emptyPack := &mapfile.Pack{FS: os.DirFS(f.TempDir())}
	f.Fuzz(func(t *testing.T, input string) {
		job := &exchange.Job{Source: "fuzz", ReadSourceFile: readSourceFile}
		text, err := job.DecodeText(job.Source, input)
		if err != nil {
			return
		}
		pack, err := ldtk.Read(job, text)
		if err != nil || pack.Levels[0].Map.EstimateBytes() > maxMapBytes {
			return
		}
		imported := pack.Levels[0].Map
		loaded := must.Get(emptyPack.DecodeMap("map.yaml", must.Get(mapfile.Marshal(imported))(t)))(t)
		assertPrints(t, "saved map", loaded.Map.Hash(), fmt.Sprint(imported.Hash()))
		assertPrints(t, "malformed values", loaded.UnknownKeys, "[]")
		assertPrints(t, "problems with art", imported.CheckArt(), "[]")
	})
}
