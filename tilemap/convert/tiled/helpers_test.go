package tiled_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilery/game"
	"tilery/game/check"
	"tilery/internal/must"
	"tilery/script"
	"tilery/tilemap"
	"tilery/tilemap/convert"
	"tilery/tilemap/mapfile"
)

// fileSet has file contents by slash path.
type fileSet map[string]string

// writeFiles writes files to a new temporary directory, and returns that directory.
func writeFiles(t testing.TB, files fileSet) string {
	t.Helper()
	directory := t.TempDir()
	for name, content := range files {
		path := filepath.Join(directory, name)
		must.Do(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must.Do(t, os.WriteFile(path, []byte(content), 0o666))
	}
	return directory
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	return string(must.Get(os.ReadFile(path))(t))
}

// listFiles returns the paths of the files under directory, separated by spaces.
func listFiles(t *testing.T, directory string) string {
	t.Helper()
	var paths []string
	must.Do(t, fs.WalkDir(os.DirFS(directory), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, path)
		}
		return err
	}))
	return strings.Join(paths, " ")
}

// encodeSheet returns a PNG of two 8×8 tiles: one green, and one red on the left and blue on the right.
func encodeSheet(t testing.TB) string {
	green, red, blue := color.RGBA{G: 255, A: 255}, color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}
	sheet := image.NewRGBA(image.Rect(0, 0, 16, 8))
	for pixel := range tilemap.IteratePoints(sheet.Rect) {
		sheet.SetRGBA(pixel.X, pixel.Y, []color.RGBA{green, green, red, blue}[pixel.X/4])
	}
	return encodePNG(t, sheet)
}

// encodeBlankImage returns a white square PNG.
func encodeBlankImage(t testing.TB, sideLength int) string {
	return encodePNG(t, image.NewPaletted(image.Rect(0, 0, sideLength, sideLength), color.Palette{color.White}))
}

func encodePNG(t testing.TB, source image.Image) string {
	var encoded bytes.Buffer
	must.Do(t, png.Encode(&encoded, source))
	return encoded.String()
}

// formatZlibData returns a <data> element with the bytes of gids compressed.
func formatZlibData(gids []byte) string {
	var compressed bytes.Buffer
	writer := zlib.NewWriter(&compressed)
	_, _ = writer.Write(gids)
	_ = writer.Close()
	return `<data encoding="base64" compression="zlib">` + base64.StdEncoding.EncodeToString(compressed.Bytes()) + "</data>"
}

// loadMap loads a map file, which must have no warnings or unknown keys.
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

// importFile imports sourcePath into a new directory, and returns the map and the warnings, one per line.
func importFile(t testing.TB, sourcePath string) (*mapfile.File, string) {
	t.Helper()
	return importWithOptions(t, sourcePath, convert.Options{})
}

func importWithOptions(t testing.TB, sourcePath string, options convert.Options) (*mapfile.File, string) {
	t.Helper()
	result := must.Get(convert.Formats().Import(sourcePath, filepath.Join(t.TempDir(), "map.yaml"), options))(t)
	return loadMap(t, result.FirstMapPath), strings.Join(result.Warnings, "\n")
}

// importText imports a map that refers to no other file. The syntax is chosen by the content.
func importText(t *testing.T, text string) *mapfile.File {
	t.Helper()
	file, _ := importFile(t, filepath.Join(writeFiles(t, fileSet{"m.tmx": text}), "m.tmx"))
	return file
}

// exportFile exports file into a new directory, and returns the output's path and the warnings, one per line.
func exportFile(t testing.TB, file *mapfile.File, extension string) (path, warnings string) {
	t.Helper()
	result := must.Get(convert.Formats().Export(convert.Level{File: file}, filepath.Join(t.TempDir(), "out"+extension), convert.Options{}))(t)
	return result.Path, strings.Join(result.Warnings, "\n")
}

// exportText returns the TMX of file and the warnings.
func exportText(t *testing.T, file *mapfile.File) (text, warnings string) {
	t.Helper()
	path, warnings := exportFile(t, file, ".tmx")
	return readFile(t, path), warnings
}

// reimportFile exports file and imports the result.
func reimportFile(t *testing.T, file *mapfile.File, extension string) *mapfile.File {
	t.Helper()
	path, _ := exportFile(t, file, extension)
	reimported, _ := importFile(t, path)
	return reimported
}

func playMoves(t *testing.T, file *mapfile.File, moves string) *game.Game {
	t.Helper()
	played := must.Get(game.New(must.Get(script.NewLevel(file, script.Options{}))(t), 0))(t)
	must.Do(t, played.RunMoves(must.Get(game.ParseMoves(moves))(t)))
	return played
}

// checkMap returns the findings of `tilery check` for file.
func checkMap(file *mapfile.File) string {
	checker := check.Checker{NewLevel: func(file *mapfile.File) (game.Level, error) { return script.NewLevel(file, script.Options{}) }}
	return strings.Trim(fmt.Sprint(checker.CheckMap(file)), "[]")
}

func getTileID(t *testing.T, m *tilemap.Map, name string) tilemap.ID {
	t.Helper()
	return must.Get(m.Tileset().FindID(name))(t)
}

// findNamedCell returns the layer and position of the cell with the given name.
func findNamedCell(t *testing.T, m *tilemap.Map, name string) (*tilemap.Layer, tilemap.Point) {
	t.Helper()
	layer, position, err := game.FindNamedCell(m, name)
	must.Do(t, err)
	return layer, position
}

// formatGrid joins the text of each cell of m with separator, and the rows with a slash.
func formatGrid(m *tilemap.Map, separator string, formatCell func(tilemap.Point) string) string {
	var fields []string
	for position := range tilemap.IteratePoints(m.Bounds()) {
		if position.X == 0 && position.Y > 0 {
			fields = append(fields, "/")
		}
		fields = append(fields, formatCell(position))
	}
	return strings.Join(fields, separator)
}

// formatLayer returns the tile names of a layer, with "-" for an empty cell.
func formatLayer(m *tilemap.Map, layerName string) string {
	return formatGrid(m, " ", func(position tilemap.Point) string {
		if tile := m.Layer(layerName).Tile(position); tile != nil {
			return tile.Name
		}
		return "-"
	})
}

// formatPassability returns "." for each passable cell and "#" for each other.
func formatPassability(m *tilemap.Map) string {
	return formatGrid(m, "", func(position tilemap.Point) string {
		if m.IsPassable(position) {
			return "."
		}
		return "#"
	})
}

func assertEqual[T comparable](t *testing.T, description string, actual, expected T) {
	t.Helper()
	if actual != expected {
		t.Errorf("%s:\n  actual   %v\n  expected %v", description, actual, expected)
	}
}

func assertContains(t *testing.T, text string, substrings ...string) {
	t.Helper()
	for _, substring := range substrings {
		if !strings.Contains(text, substring) {
			t.Errorf("expected %q in:\n%.3000s", substring, text)
		}
	}
}

func assertNotContains(t *testing.T, text, substring string) {
	t.Helper()
	if strings.Contains(text, substring) {
		t.Errorf("unexpected %q in:\n%.3000s", substring, text)
	}
}
