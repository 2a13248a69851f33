package mapfile_test

import (
	"errors"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

func addSeedCorpus(f *testing.F) {
	for _, text := range []string{
		floorPrefix + "    rows: |2\n       ##\n      #.#\n", triggerPrefix + "        on_exit: >+\n          a\n\n",
		sizeLine + "foreign: [a: b, ? c, &x d, *x, !t 'e', {f}]\n", sizeLine + "? name\n: a\nlayers:\n ? mob\n :\n",
		"tiles: {a: &a {props: {n: 1}}, b: {<<: *a}}\n", "levels:\n- a # b\n", "{}",
		sizeLine + "foreign:\n" + strings.Repeat("- {a: [1, 2], b: 'c d'} # e\n", 9),
	} {
		f.Add(text)
	}
	for _, pattern := range []string{"testdata/*.yaml", "testdata/v1/*.yaml"} {
		names, _ := filepath.Glob(pattern)
		for _, name := range names {
			f.Add(readFile(f, name))
		}
	}
}

// isAccepted reports whether err is nil. It fails the test if err has no file name.
func isAccepted(t *testing.T, err error) bool {
	sourceErr, isSourceErr := errors.AsType[*tilemap.SourceError](err)
	if err != nil && (!isSourceErr || sourceErr.File == "") {
		t.Fatalf("an error without a position: %v", err)
	}
	return err == nil
}

func FuzzMap(f *testing.F) {
	addSeedCorpus(f)
	f.Fuzz(func(t *testing.T, text string) {
		file, err := decodeText(text)
		if !isAccepted(t, err) || file.Map.Size().X*file.Map.Size().Y > 1000 {
			return
		}
		if encodeFile(t, file) != text {
			t.Fatalf("saving changes it to\n%s", encodeFile(t, file))
		}
		assertSameMap(t, loadText(t, formatFile(t, file)).Map, file.Map)
		for _, l := range file.Map.Layers() {
			file.CellPos(l, tilemap.Pt(0, 0))
			l.SetTile(tilemap.Pt(0, 0), 1)
		}
		assertSameMap(t, loadText(t, encodeFile(t, file)).Map, file.Map)
	})
}

func FuzzTileset(f *testing.F) {
	addSeedCorpus(f)
	f.Fuzz(func(t *testing.T, text string) {
		p := &mapfile.Pack{FS: fstest.MapFS{"t.yaml": {Data: []byte(text)}}}
		if definitions, err := p.DefinitionsFor("a.yaml", tilemap.Info{Tileset: "t.yaml"}); isAccepted(t, err) {
			_, err = mapfile.Marshal(newMapWithTiles(t, definitions.Tiles))
			must.Do(t, err)
		}
	})
}

// FuzzArt checks that every frame either loads or has a finding, and that valid art survives a rewrite.
func FuzzArt(f *testing.F) {
	f.Add(artTileset)
	f.Add("cell_size: [2, 3]\nsheets: {a: {image: ../art/town.png, area: [1, 1, 5, 5], offset: [-1, 2], transparent: black}}\ntiles: {b: {over: {c: {sprite: a_0_d}}}}\n")
	f.Add("tiles: {a: {sprite: {palette: &p {é: '#0008'}, offset: [1, 1], frames: [{pixels: é}, b_1], frame_ms: 5}}, b: {sprite: {palette: *p, pixels: ' é'}}}\n")
	f.Fuzz(func(t *testing.T, text string) {
		p := &mapfile.Pack{FS: fstest.MapFS{"sets/t.yaml": {Data: []byte(text)}, "art/town.png": {Data: encodeCoordinateImage(t, 17, 11)}}}
		tileset, err := p.LoadSharedTileset("a.yaml", tilemap.Info{Tileset: "sets/t.yaml"})
		if !isAccepted(t, err) {
			return
		}
		problems := tileset.CheckArt()
		for _, problem := range problems {
			if problem.Line == 0 {
				t.Fatalf("a finding without a position: %v", problem)
			}
		}
		own := must.Get(p.LoadTilesetDocument("sets/t.yaml"))(t).Definitions()
		for _, tile := range own.Tiles {
			for index := 0; tile.Sprite.HasArt() && index < len(tile.Sprite.Frames); index++ {
				if _, err := tileset.FindTile(tile.Name).Sprite.LoadFrame(index); err != nil && problems == nil {
					t.Fatalf("frame %d of %q has no finding for: %v", index, tile.Name, err)
				}
			}
		}
		if problems != nil || tileset.Len() != len(own.Tiles) {
			return
		}
		own.Tiles = slices.Clone(own.Tiles)
		for index := range own.Tiles {
			own.Tiles[index].Origin = tilemap.Origin{}
		}
		rewritten := must.Get(must.Get(p.NewTilesetDocument("sets/u.yaml", "dungeon"))(t).Encode(own))(t)
		p.FS.(fstest.MapFS)["sets/u.yaml"] = &fstest.MapFile{Data: rewritten}
		reloaded := must.Get(p.LoadSharedTileset("a.yaml", tilemap.Info{Tileset: "sets/u.yaml"}))(t)
		for _, tile := range tileset.All() {
			for index := 0; tile.Sprite.HasArt() && index < len(tile.Sprite.Frames); index++ {
				expected, actual := must.Get(tile.Sprite.LoadFrame(index))(t), must.Get(reloaded.FindTile(tile.Name).Sprite.LoadFrame(index))(t)
				if !reflect.DeepEqual(actual, expected) {
					t.Fatalf("frame %d of %q differs after a rewrite as\n%s", index, tile.Name, rewritten)
				}
			}
		}
	})
}

func FuzzPack(f *testing.F) {
	addSeedCorpus(f)
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := mapfile.OpenPack(fstest.MapFS{"pack.yaml": {Data: []byte(text)}}, "p"); isAccepted(t, err) {
			_, err = p.CheckFormat(mapfile.ManifestName)
			must.Do(t, err)
			p.Name, p.Levels = "x", append(p.Levels, "new.yaml")
			_, err = p.Encode()
			must.Do(t, err)
		}
	})
}
