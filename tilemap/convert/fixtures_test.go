package convert_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tilery/game"
	"tilery/internal/must"
	"tilery/script"
	"tilery/tilemap"
	"tilery/tilemap/convert"
	"tilery/tilemap/mapfile"
)

// fileSet holds file contents by slash path.
type fileSet map[string]string

func writeFiles(t testing.TB, directory string, files fileSet) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(directory, name)
		must.Do(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must.Do(t, os.WriteFile(path, []byte(content), 0o666))
	}
}

// createDirectory returns a temporary directory that holds files.
func createDirectory(t testing.TB, files fileSet) string {
	t.Helper()
	directory := t.TempDir()
	writeFiles(t, directory, files)
	return directory
}

// createFile returns the path of a new file in a temporary directory.
func createFile(t testing.TB, name, content string) string {
	t.Helper()
	return filepath.Join(createDirectory(t, fileSet{name: content}), name)
}

func createSymlink(t *testing.T, target, linkPath string) {
	t.Helper()
	if err := os.Symlink(target, linkPath); err != nil {
		t.Skip(err)
	}
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	return string(must.Get(os.ReadFile(path))(t))
}

// readDirectory returns every file below directory. A link to a directory has no content.
func readDirectory(t testing.TB, directory string) fileSet {
	t.Helper()
	files := fileSet{}
	must.Do(t, fs.WalkDir(os.DirFS(directory), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data, _ := os.ReadFile(filepath.Join(directory, name))
			files[name] = string(data)
		}
		return err
	}))
	return files
}

// listFiles returns the sorted names of the files below directory, separated by spaces.
func listFiles(t testing.TB, directory string) string {
	t.Helper()
	return strings.Join(slices.Sorted(maps.Keys(readDirectory(t, directory))), " ")
}

// loadMap fails the test if the map has warnings or unknown keys.
func loadMap(t testing.TB, path string) *mapfile.File {
	t.Helper()
	pack, name, err := mapfile.Locate(path)
	must.Do(t, err)
	file := must.Get(pack.LoadMap(name))(t)
	if len(file.Warnings)+len(file.UnknownKeys) > 0 {
		t.Fatal(file.Warnings, file.UnknownKeys)
	}
	return file
}

func newLegendOptions(legend ...string) convert.Options {
	return convert.Options{Legend: legend}
}

// importToPath returns the first map of the import, and its warnings, one per line.
func importToPath(t testing.TB, source, destination string, options convert.Options) (*mapfile.File, string) {
	t.Helper()
	result := must.Get(convert.Formats().Import(source, destination, options))(t)
	return loadMap(t, result.FirstMapPath), strings.Join(result.Warnings, "\n")
}

// importAsMap is importToPath for map.yaml in a temporary directory.
func importAsMap(t testing.TB, source string, options convert.Options) (*mapfile.File, string) {
	t.Helper()
	return importToPath(t, source, filepath.Join(t.TempDir(), "map.yaml"), options)
}

// importContent imports content as if it were a file with that name.
func importContent(t testing.TB, name, content string, options convert.Options) *mapfile.File {
	t.Helper()
	file, _ := importAsMap(t, createFile(t, name, content), options)
	return file
}

func importAsPack(t testing.TB, source string) (pack *mapfile.Pack, levels []*mapfile.File) {
	t.Helper()
	result := must.Get(convert.Formats().Import(source, filepath.Join(t.TempDir(), "pack"), convert.Options{}))(t)
	pack, _, err := mapfile.Locate(result.Path)
	must.Do(t, err)
	for _, level := range pack.Levels {
		levels = append(levels, must.Get(pack.LoadMap(level))(t))
	}
	return pack, levels
}

// exportLevel exports to a temporary directory, and returns the warnings one per line.
func exportLevel(t testing.TB, level convert.Level, extension string) (path, warnings string) {
	t.Helper()
	result := must.Get(convert.Formats().Export(level, filepath.Join(t.TempDir(), "out"+extension), convert.Options{}))(t)
	return result.Path, strings.Join(result.Warnings, "\n")
}

func exportMap(t testing.TB, file *mapfile.File, extension string) (path, warnings string) {
	t.Helper()
	return exportLevel(t, convert.Level{File: file}, extension)
}

func playMoves(t *testing.T, file *mapfile.File, moves string) *game.Game {
	t.Helper()
	g := must.Get(game.New(must.Get(script.NewLevel(file, script.Options{}))(t), 0))(t)
	must.Do(t, g.RunMoves(must.Get(game.ParseMoves(moves))(t)))
	return g
}

func countTiles(m *tilemap.Map, tileName string) int {
	match, _ := m.Tileset().Lookup(tileName)
	return m.CountTiles(match)
}

// formatLayer returns the tile names of a layer, with - for an empty cell and / between rows.
func formatLayer(m *tilemap.Map, layerName string) string {
	var words []string
	for position := range tilemap.IteratePoints(m.Bounds()) {
		if position.X == 0 && position.Y > 0 {
			words = append(words, "/")
		}
		name := "-"
		if tile := m.Layer(layerName).Tile(position); tile != nil {
			name = tile.Name
		}
		words = append(words, name)
	}
	return strings.Join(words, " ")
}

func assertEqual[T comparable](t testing.TB, subject string, actual, expected T) {
	t.Helper()
	if actual != expected {
		t.Errorf("%s:\n  actual %v\nexpected %v", subject, actual, expected)
	}
}

func assertContains(t testing.TB, text string, expectedParts ...string) {
	t.Helper()
	for _, part := range expectedParts {
		if !strings.Contains(text, part) {
			t.Errorf("expected %q in:\n%.3000s", part, text)
		}
	}
}

func assertErrorContains(t testing.TB, err error, expectedParts ...string) {
	t.Helper()
	if err == nil {
		t.Errorf("expected an error with %q", expectedParts)
		return
	}
	assertContains(t, err.Error(), expectedParts...)
}
