package convert_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap/convert"
)

func assertDirectoryUnchanged(t *testing.T, directory string, expected fileSet) {
	t.Helper()
	if actual := readDirectory(t, directory); !maps.Equal(actual, expected) {
		t.Errorf("the directory changed:\n  actual %q\nexpected %q", actual, expected)
	}
}

func TestFailedImportKeepsPreviousImport(t *testing.T) {
	pack, _ := importAsPack(t, createFile(t, "four.sok", strings.Repeat(sokobanBoard+"\n", 4)))
	must.Do(t, os.Chmod(pack.OSPath("02.yaml"), 0o444))
	before := readDirectory(t, pack.Dir)
	source := createFile(t, "two.sok", "First\n"+sokobanBoard+"\nSecond\n"+sokobanBoard)
	_, err := convert.Formats().Import(source, pack.Dir, convert.Options{Force: true})
	assertErrorContains(t, err, "02.yaml", "read-only")
	assertDirectoryUnchanged(t, pack.Dir, before)

	must.Do(t, os.Chmod(pack.OSPath("02.yaml"), 0o644))
	result := must.Get(convert.Formats().Import(source, pack.Dir, convert.Options{Force: true}))(t)
	assertEqual(t, "removed files", result.RemovedCount, 2)
	assertEqual(t, "files", listFiles(t, pack.Dir), ".imported 01.yaml 02.yaml pack.yaml")
}

func TestFailedExportWritesNoCompanion(t *testing.T) {
	directory := createDirectory(t, fileSet{"a.tmx": "old"})
	must.Do(t, os.Chmod(filepath.Join(directory, "a.tmx"), 0o444))
	level := convert.Level{File: importContent(t, "a.txt", "..", convert.Options{})}
	_, err := convert.Formats().Export(level, filepath.Join(directory, "a.tmx"), convert.Options{Force: true})
	assertErrorContains(t, err, "read-only")
	assertDirectoryUnchanged(t, directory, fileSet{"a.tmx": "old"})
}

func TestFailedStreamCreatesNoDirectory(t *testing.T) {
	directory := t.TempDir()
	file := loadMap(t, createFile(t, "a.yaml", "{size: [1, 1], layers: {floor: {cells: [{at: [0, 0], tile: floor, props: {depth: .inf}}]}}}"))
	_, err := convert.Formats().Export(convert.Level{File: file}, filepath.Join(directory, "new", "a.json"), convert.Options{})
	assertErrorContains(t, err, "cannot be written as JSON")
	assertEqual(t, "entries", len(must.Get(os.ReadDir(directory))(t)), 0)
}

func TestImportDoesNotWriteThroughEscapingLink(t *testing.T) {
	sourceDirectory := createDirectory(t, fileSet{"art/a.png": "x", "m.tmx": formatImageLayerTMX("art/a.png")})
	outputDirectory, otherDirectory := t.TempDir(), t.TempDir()
	createSymlink(t, otherDirectory, filepath.Join(outputDirectory, "art"))
	_, err := convert.Formats().Import(filepath.Join(sourceDirectory, "m.tmx"), filepath.Join(outputDirectory, "m.yaml"), convert.Options{Force: true})
	assertErrorContains(t, err, "a.png cannot be written here")
	assertEqual(t, "files", listFiles(t, outputDirectory)+listFiles(t, otherDirectory), "art")
}

func TestSimilarFileNamesGetSeparateImages(t *testing.T) {
	directory := t.TempDir()
	level := convert.Level{File: importContent(t, "a.txt", "..", convert.Options{})}
	for _, name := range []string{"my map.tmx", "my-map.tmx"} {
		must.Get(convert.Formats().Export(level, filepath.Join(directory, name), convert.Options{}))(t)
	}
	assertEqual(t, "files", listFiles(t, directory), "my map.tmx my map_tiles.png my-map.tmx my-map_tiles.png")
}

func TestExportRejectsDirectory(t *testing.T) {
	directory := t.TempDir()
	level := convert.Level{File: importContent(t, "a.txt", "..", convert.Options{})}
	for _, destination := range []string{directory, directory + "/new/"} {
		_, err := convert.Formats().Export(level, destination, convert.Options{Format: "tmx"})
		assertErrorContains(t, err, "this is a directory")
	}
	assertEqual(t, "files", listFiles(t, directory), "")
}
