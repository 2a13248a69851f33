package mapfile_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

func listSamplePackFiles() []string {
	return []string{
		"game/pack.yaml", "name: Game\nrules: game.lua\ntileset: art\\tiles.yaml\nlevels: [./levels/one.yaml]\n",
		"game/art/tiles.yaml", "extends: more.yaml\ntiles: {gold: {glyph: G, shiny: 1}}\n",
		"game/art/more.yaml", "tiles: {gold: {glyph: g}, tin: {}}\n",
		"game/levels/one.yaml", sizeLine, "game/levels/two.yaml", sizeLine + "rules: ../other.lua\ntileset: Dungeon\n",
		"game/levels/broken.yaml", "size: [\n", "game/levels/one.replay.yaml", "level: one.yaml\n", "game/stamps/tree.yaml", sizeLine,
		"game/inner/pack.yaml", "rules: walk\n", "game/inner/three.yaml", sizeLine,
	}
}

func TestLocate(t *testing.T) {
	enterTempDirectory(t, append(listSamplePackFiles(), "single.yaml", sizeLine, "game.zip", buildZip(t, listSamplePackFiles()...), "flat.ZIP", buildZip(t, "pack.yaml", "name: Flat\n"),
		"slip.zip", buildZip(t, "pack.yaml", "name: x\n", "../x", ""), "bare.zip", buildZip(t, "a.yaml", sizeLine), "cut.zip", "PK", "plain/x", "")...)
	for level, expected := range map[string]string{
		"single.yaml":          " single.yaml single.yaml",
		"game":                 "Game  game",
		"game/":                "Game  game",
		"game/pack.yaml":       "Game  game",
		"game/levels/two.yaml": "Game levels/two.yaml game/levels/two.yaml",
		"game/levels/two":      "Game levels/two.yaml game/levels/two.yaml",
		"game/One":             "Game levels/one.yaml game/levels/one.yaml",
		"game.zip":             "Game  game.zip",
		"game.zip/one":         "Game levels/one.yaml game.zip/levels/one.yaml",
		"flat.ZIP":             "Flat  flat.ZIP",
		"tour":                 "Tour  tour",
		"Tour/garden":          "Tour garden.yaml tour/garden.yaml",
		"tour/gardn":           `tour/gardn: unknown level "gardn"; did you mean "garden"?`,
		"tuor/garden":          `tuor/garden: there is no such map or pack; did you mean "tour/garden"?`,
		"single":               `single: there is no such map or pack; did you mean "single.yaml"?`,
		"game/../../x":         `game/../../x: unknown level`,
		"plain":                "plain: this directory is not a pack",
		"slip.zip":             `slip.zip: this zip contains "../x", a path that leads outside it`,
		"bare.zip":             "bare.zip: this zip is not a pack",
		"cut.zip":              "cut.zip: this zip is damaged",
	} {
		p, name, err := mapfile.Locate(level)
		actual := fmt.Sprint(err)
		if err == nil {
			actual = p.Name + " " + name + " " + filepath.ToSlash(p.DisplayPath(name))
		}
		if !strings.HasPrefix(actual, expected) {
			t.Errorf("%s gives %q, expected %q", level, actual, expected)
		}
	}
}

func TestMapInheritsPackDefaults(t *testing.T) {
	enterTempDirectory(t, append(listSamplePackFiles(), "game.zip", buildZip(t, listSamplePackFiles()...), "mines.yaml", sizeLine+"rules: minesweeper\n")...)
	for level, expected := range map[string]string{
		"game/levels/one.yaml": "game.lua art/tiles.yaml", "game.zip/one": "game.lua art/tiles.yaml", "game/levels/two": "other.lua dungeon",
		"game/inner/three.yaml": "walk dungeon", "game.zip/inner/three": "walk dungeon", "mines.yaml": "minesweeper minesweeper",
	} {
		if f := openLevel(t, level); f.Rules()+" "+f.Pack.TilesetFor(f.Path, f.Map.Info()) != expected {
			t.Errorf("%s has %s and %s, expected %s", level, f.Rules(), f.Pack.TilesetFor(f.Path, f.Map.Info()), expected)
		}
	}
	f := openLevel(t, "game/levels/one.yaml")
	if tiles := f.Map.Tileset(); tiles.Len() != 2 || tiles.Tile(1).Glyph != "G" {
		t.Errorf("the tiles are %v", tiles.SharedTiles())
	}
	if actual := filepath.ToSlash(fmt.Sprint(f.UnknownKeys, f.Pos("rules"))); !strings.HasPrefix(actual, `[game/art/tiles.yaml:2:26: unknown key "shiny"`) || !strings.HasSuffix(actual, "game/pack.yaml:2:8") {
		t.Error(actual)
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if again, err := f.Pack.LoadMap(f.Path); err != nil || again.Map.Tileset() != f.Map.Tileset() {
				t.Errorf("the tileset was not shared: %v", err)
			}
		})
	}
	group.Wait()
	must.Do(t, os.WriteFile("game/art/more.yaml", []byte("extends: tiles.yaml\n"), 0o666))
	if _, err := f.Pack.LoadMap(f.Path); err == nil || !strings.Contains(err.Error(), "more.yaml:1:10: tilesets cannot extend each other in a cycle") {
		t.Errorf("after the tileset has changed: %v", err)
	}
}

func TestFindListsFilesByKind(t *testing.T) {
	enterTempDirectory(t, append(listSamplePackFiles(), "single.yaml", sizeLine, "notes.yaml", "a: b\n", ".git/x.yaml", sizeLine, "more/deep/x.yml", `{"size": [1, 1]}`)...)
	for level, expected := range map[string]string{
		"game":        "[game/inner/three.yaml game/levels/broken.yaml game/levels/one.yaml game/levels/two.yaml]",
		"game/levels": "[game/levels/broken.yaml game/levels/one.yaml game/levels/two.yaml]",
		".":           "[single.yaml game/inner/three.yaml game/levels/broken.yaml game/levels/one.yaml game/levels/two.yaml more/deep/x.yml]",
	} {
		if files, err := new(mapfile.Finder).FindFiles(level, mapfile.MapFile); err != nil || filepath.ToSlash(fmt.Sprint(files)) != expected {
			t.Errorf("%s holds %v, %v", level, files, err)
		}
	}
}

func TestKindOfUsesOnlyTopLevelKeys(t *testing.T) {
	for text, expected := range map[string]mapfile.Kind{
		"# note: pasted\n    name: a\n    size: [1, 1]\n":       mapfile.MapFile,
		"{\"name\": \"a\",\n \"size\": [1, 1]}":                 mapfile.MapFile,
		"  tiles:\n    a:\n      props:\n        \"size\": 2\n": mapfile.TilesetFile,
		"{\n \"tiles\": {\n  \"size\": {}\n }\n}":               mapfile.TilesetFile,
		"%TAG ! tag:example.com,2000:\n---\n  size: [1, 1]\n":   mapfile.MapFile,
		"--- {tiles: {}}\n":                                     mapfile.TilesetFile,
		"theme:\n  size: 12\n":                                  mapfile.OtherFile,
	} {
		if actual := (&mapfile.Pack{FS: fstest.MapFS{"a.yaml": {Data: []byte(text)}}}).KindOf("a.yaml"); actual != expected {
			t.Errorf("%q is of kind %d, expected %d", text, actual, expected)
		}
	}
}

func TestFinderCachesManifestForConsecutiveFiles(t *testing.T) {
	enterTempDirectory(t, listSamplePackFiles()...)
	var finder mapfile.Finder
	describeRules := func(level string) string {
		p, name, err := finder.Locate(level)
		must.Do(t, err)
		return p.DisplayPath(name) + " " + p.RulesFor(name, tilemap.Info{})
	}
	actual := []string{describeRules("game/levels/one.yaml")}
	must.Do(t, os.WriteFile("game/pack.yaml", []byte("rules: life\n"), 0o666))
	actual = append(actual, describeRules("./game/levels/two.yaml"), describeRules("game/inner/three.yaml"), describeRules("game/levels/one.yaml"))
	if expected := "[game/levels/one.yaml game.lua ./game/levels/two.yaml game.lua game/inner/three.yaml walk game/levels/one.yaml life]"; fmt.Sprint(actual) != expected {
		t.Error(actual)
	}
}

func TestMissingFileCostIsIndependentOfDirectorySize(t *testing.T) {
	files := fstest.MapFS{"wall.yaml": {}}
	p := &mapfile.Pack{FS: files}
	var err error
	countAllocations := func() float64 { return testing.AllocsPerRun(5, func() { _, err = p.ReadText("wal.yaml") }) }
	baselineCount := countAllocations()
	for i := range 300 {
		files[fmt.Sprint(i, ".yaml")] = &fstest.MapFile{}
	}
	if count := countAllocations(); count > baselineCount+10 {
		t.Errorf("%g allocations with 1 file, and %g with 301 files", baselineCount, count)
	}
	if isAccepted(t, err) || !strings.Contains(err.Error(), `did you mean "wall.yaml"?`) {
		t.Errorf("got %v", err)
	}
}

func TestLoadErrorsSuggestRemedy(t *testing.T) {
	newMapFile := func(tile string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(sizeLine + "tileset: t.yaml\nlayers: {floor: {legend: {a: " + tile + "}}}\n")}
	}
	p := &mapfile.Pack{FS: fstest.MapFS{
		"t.yaml": {Data: []byte("tiles: {oilcan: {}}\n")}, "a.yaml": newMapFile("wall"), "b.yaml": newMapFile("zebra"), "rules.lua": {Data: []byte("return {}\n")},
	}}
	for name, expected := range map[string]string{
		"a.yaml": "write `extends: dungeon` in t.yaml)", "b.yaml": "expected one of oilcan", "rules.lua": "name a map or a pack that uses it",
	} {
		if _, err := p.LoadMap(name); !strings.HasSuffix(fmt.Sprint(err), expected) {
			t.Errorf("%s gives %v, expected %s", name, err, expected)
		}
	}
}

func TestPathsAreConfinedToPack(t *testing.T) {
	enterTempDirectory(t, append(listSamplePackFiles(), "secret.yaml", "tiles: {}\n", "elsewhere/x", "")...)
	if err := os.Symlink("../secret.yaml", "game/out.yaml"); err != nil {
		t.Skip("this system has no symbolic links:", err)
	}
	must.Do(t, os.Symlink("..", "game/up"))
	must.Do(t, os.Symlink("art/more.yaml", "game/in.yaml"))
	must.Do(t, os.Symlink("../game/levels/one.yaml", "elsewhere/link.yaml"))
	absoluteTarget, err := filepath.Abs("game/art/more.yaml")
	must.Do(t, err)
	must.Do(t, os.Symlink(absoluteTarget, "game/absolute.yaml"))
	must.Do(t, os.Symlink("../game/art", "game/detour"))
	f := openLevel(t, "elsewhere/link.yaml")
	for rel, expected := range map[string]string{
		"../in.yaml": "in.yaml", `..\art\more.yaml`: "art/more.yaml", "../art": "not a regular file", "twoo.yaml": `did you mean "two.yaml"?`,
		"../absolute.yaml": "absolute.yaml", "../detour/more.yaml": "detour/more.yaml",
		"../../secret.yaml": "outside the pack", "/secret.yaml": "outside the pack", "../out.yaml": "outside the pack", "../up/secret.yaml": "outside the pack",
	} {
		if name, err := f.Pack.ResolvePath(f.Path, rel); name != expected && (mapfile.IsYAML(expected) || !strings.Contains(fmt.Sprint(err), expected)) {
			t.Errorf("%s gives %q, %v; expected %s", rel, name, err, expected)
		}
	}
	for _, name := range []string{"out.yaml", "up/secret.yaml", "../secret.yaml"} {
		if _, err := f.Pack.ReadText(name); err == nil || f.Pack.WriteFile(name, nil) == nil {
			t.Errorf("%s can be read or written", name)
		}
		if _, err := fs.ReadFile(f.Pack.FS, name); err == nil {
			t.Errorf("%s can be read through the pack's FS", name)
		}
	}
	setTile(t, f.Map, "mob", 0, 0, "gold")
	must.Do(t, f.Save())
	if _, err := os.Readlink("elsewhere/link.yaml"); err != nil || !strings.Contains(readFile(t, "game/levels/one.yaml"), "gold") {
		t.Errorf("saving did not write through the link: %v", err)
	}
}

func TestPackSaveKeepsCommentsAndExternalChanges(t *testing.T) {
	enterTempDirectory(t, "old/pack.yaml", "# Mine.\nname:   Old  # for now\nlevels:\n  - ./a.yaml  # easy\n  # The hard one.\n  - b.yaml\nextra: 1\n")
	p, _, err := mapfile.Locate("old")
	must.Do(t, err)
	p.Name, p.Levels = "New", []string{"b.yaml", "c.yaml", "a.yaml"}
	must.Do(t, p.Save())
	if actual := readFile(t, "old/pack.yaml"); actual != "# Mine.\nname:   New  # for now\nlevels:\n  # The hard one.\n  - b.yaml\n  - c.yaml\n  - ./a.yaml  # easy\nextra: 1\n" {
		t.Error(actual)
	}
	must.Do(t, os.WriteFile("old/pack.yaml", []byte("name: By hand # kept\nlevels: [b.yaml, c.yaml, a.yaml, d.yaml]\n"), 0o666))
	p.Levels = p.Levels[1:]
	must.Do(t, p.Save())
	if actual := readFile(t, "old/pack.yaml"); actual != "name: By hand # kept\nlevels: [c.yaml, a.yaml, d.yaml]\n" {
		t.Error(actual)
	}
}

func TestConcurrentReadersShareTileset(t *testing.T) {
	for range 20 {
		pack, _, err := mapfile.Locate("tour")
		must.Do(t, err)
		var first [4]*tilemap.Tile
		var readers sync.WaitGroup
		for i := range first {
			readers.Go(func() {
				definitions, _ := pack.DefinitionsFor("a.yaml", tilemap.Info{})
				first[i] = &definitions.Tiles[0]
			})
		}
		readers.Wait()
		if len(slices.Compact(first[:])) != 1 {
			t.Fatal("an unchanged tileset was read more than once")
		}
	}
}
