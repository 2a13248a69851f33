package schemas_test

import (
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"tilery/docs/schemas"
	"tilery/internal/must"
	"tilery/maps"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

var schemaNames = map[mapfile.Kind]string{mapfile.MapFile: "map.json", mapfile.TilesetFile: "tileset.json", mapfile.PackFile: "pack.json"}

// newValidator returns a function that validates YAML text against the schema for a kind of file.
func newValidator(t *testing.T) func(mapfile.Kind, string) error {
	compiler := jsonschema.NewCompiler()
	for _, name := range schemaNames {
		text, _ := schemas.FS.ReadFile(name)
		doc, err := jsonschema.UnmarshalJSON(strings.NewReader(string(text)))
		if err != nil || compiler.AddResource(name, doc) != nil {
			t.Fatal(name, err)
		}
	}
	return func(kind mapfile.Kind, text string) error {
		value, err := mapfile.ParseValue(text)
		if err != nil {
			t.Fatal(err)
		}
		return compiler.MustCompile(schemaNames[kind]).Validate(value)
	}
}

func TestBuiltinFilesMatchSchemas(t *testing.T) {
	validate := newValidator(t)
	pack := &mapfile.Pack{FS: maps.FS}
	seenKinds := map[mapfile.Kind]bool{}
	err := fs.WalkDir(maps.FS, ".", func(name string, _ fs.DirEntry, err error) error {
		if kind := pack.KindOf(name); schemaNames[kind] != "" {
			text, _ := pack.ReadText(name)
			if err := validate(kind, text); err != nil {
				t.Errorf("%s: %v", name, err)
			}
			seenKinds[kind] = true
		}
		return err
	})
	if err != nil || len(seenKinds) != len(schemaNames) {
		t.Errorf("saw the kinds %v, %v", seenKinds, err)
	}
}

// readExamples returns each YAML block of the page at path that starts with a comment, which is its file name.
func readExamples(t *testing.T, path string) fstest.MapFS {
	page := string(must.Get(os.ReadFile(path))(t))
	files := fstest.MapFS{}
	for _, block := range strings.Split(strings.ReplaceAll(page, "\r", ""), "```yaml\n# ")[1:] {
		name, text, _ := strings.Cut(block, "\n")
		text, _, _ = strings.Cut(text, "```")
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func TestSpriteExamplesMatchSchemasAndReader(t *testing.T) {
	files := readExamples(t, "../sprites.md")
	pack := &mapfile.Pack{FS: files}
	validate := newValidator(t)
	for name, file := range files {
		must.Do(t, validate(pack.KindOf(name), string(file.Data)))
	}
	var sheet bytes.Buffer
	must.Do(t, png.Encode(&sheet, image.NewGray(image.Rect(0, 0, 128, 128))))
	files["art/town.png"] = &fstest.MapFile{Data: sheet.Bytes()}
	file := must.Get(pack.LoadMap("square.yaml"))(t)
	if problems := slices.Concat(file.UnknownKeys, file.Warnings, file.Map.CheckArt()); len(problems) > 0 {
		t.Error(problems)
	}
}

// This fails if a key in the manual's examples is unknown to either the reader or a schema.
func TestManualExamplesMatchSchemasAndReader(t *testing.T) {
	files := readExamples(t, "../map-format.md")
	pack, err := mapfile.OpenPack(files, "manual")
	if err != nil {
		t.Fatal(err)
	}
	validate := newValidator(t)
	for name, file := range files {
		if err := validate(pack.KindOf(name), string(file.Data)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	f, err := pack.LoadMap(pack.Levels[0])
	if err != nil {
		t.Fatal(err)
	}
	if len(f.UnknownKeys)+len(f.Warnings) > 0 || f.Map.Mobs().Tile(tilemap.Pt(1, 1)) == nil {
		t.Error(f.UnknownKeys, f.Warnings)
	}
}

func TestSchemasRejectInvalidFiles(t *testing.T) {
	validate := newValidator(t)
	for text, kind := range map[string]mapfile.Kind{
		"name: x":      mapfile.MapFile,
		"size: [1, 0]": mapfile.MapFile,
		"{size: [1, 1], tiles: {a: {soild: true}}}":           mapfile.MapFile,
		"{size: [1, 1], layers: {mob: {cells: [{tile: a}]}}}": mapfile.MapFile,
		"tiles: {a: {fg: '#12'}}":                             mapfile.TilesetFile,
		"tiles: {a: {props: {n: {type: float}}}}":             mapfile.TilesetFile,
		"tiles: {a: {sprite: town}}":                          mapfile.TilesetFile,
		"tiles: {a: {sprite: {pixels: a, frames: [town_1]}}}": mapfile.TilesetFile,
		"sheets: {town: {tile_size: [16, 16]}}":               mapfile.TilesetFile,
		"{size: [1, 1], layers: {floor: {opacity: 50}}}":      mapfile.MapFile,
		"version: 2": mapfile.PackFile,
	} {
		if validate(kind, text) == nil {
			t.Errorf("%s is valid, expected an error", text)
		}
	}
}
