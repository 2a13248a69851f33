package mapfile_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// testingT is the part of testing.T, testing.B and rapid.T that the helpers use.
type testingT interface {
	must.Test
	Fatalf(format string, args ...any)
}

func decodeText(text string) (*mapfile.File, error) {
	return (&mapfile.Pack{FS: fstest.MapFS{}, Standalone: true}).DecodeMap("a.yaml", []byte(text))
}

func loadText(t testingT, text string) *mapfile.File {
	t.Helper()
	f, err := decodeText(text)
	if err != nil {
		t.Fatalf("%v in\n%.4000s", err, text)
	}
	return f
}

func encodeFile(t testingT, f *mapfile.File) string {
	t.Helper()
	data, err := f.Encode()
	must.Do(t, err)
	return string(data)
}

func formatFile(t testingT, f *mapfile.File) string {
	t.Helper()
	data, err := f.Format()
	must.Do(t, err)
	return string(data)
}

func openLevel(t testingT, level string) *mapfile.File {
	t.Helper()
	p, name, err := mapfile.Locate(level)
	must.Do(t, err)
	f, err := p.LoadMap(name)
	must.Do(t, err)
	return f
}

func readFile(t testingT, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	must.Do(t, err)
	return string(data)
}

// enterTempDirectory changes to a new temporary directory with files, which alternate between a path and its content.
func enterTempDirectory(t testing.TB, files ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for pair := range slices.Chunk(files, 2) {
		must.Do(t, os.MkdirAll(filepath.Dir(pair[0]), 0o777))
		must.Do(t, os.WriteFile(pair[0], []byte(pair[1]), 0o666))
	}
}

func setTile(t testingT, m *tilemap.Map, layer string, x, y int, tile string) {
	t.Helper()
	id, err := m.Tileset().FindID(tile)
	if tile != "" {
		must.Do(t, err)
	}
	m.Layer(layer).SetTile(tilemap.Pt(x, y), id)
}

// newMapWithTiles returns an empty map whose own tiles are ownTiles.
func newMapWithTiles(t testingT, ownTiles []tilemap.Tile) *tilemap.Map {
	t.Helper()
	tiles, err := tilemap.NewTileset(nil, ownTiles)
	must.Do(t, err)
	m, err := tilemap.New(tilemap.Pt(1, 1), tiles)
	must.Do(t, err)
	return m
}

// describeMap returns, as text, everything about m that a file must store.
func describeMap(m *tilemap.Map) string {
	var b strings.Builder
	listCode := func(scripts tilemap.Scripts) (codes []string) {
		for _, script := range scripts {
			codes = append(codes, script.Code)
		}
		return codes
	}
	fmt.Fprintf(&b, "%v %#v\n", m.Size(), m.Info())
	for _, t := range m.Tileset().LocalTiles() {
		fmt.Fprintf(&b, "%q %v %#v %v\n", []any{t.Name, t.Glyph, t.ASCII, t.FG, t.BG, t.Layer, t.Tags, listCode(t.Scripts)}, t.Solid, t.Foreign, t.Auto)
		for _, f := range t.Props {
			fmt.Fprintf(&b, " %q %#v", []any{f.Name, f.Type, f.Help, f.Choices}, f.Default)
			for _, bound := range []*float64{f.Min, f.Max} {
				b.WriteString(" ")
				if bound != nil {
					fmt.Fprint(&b, *bound)
				}
			}
		}
	}
	for _, l := range append(slices.Clone(m.Layers()), m.Overrides()) {
		fmt.Fprintf(&b, "%q %#v:", l.Name(), l.Foreign)
		for p := range tilemap.IteratePoints(m.Bounds()) {
			if tile := l.Tile(p); tile != nil {
				fmt.Fprintf(&b, " %v%s", p, tile.Name)
			}
			if d := l.Data(p); d != nil {
				fmt.Fprintf(&b, "%q %#v %q %#v", d.Name, d.Props, listCode(d.Scripts), d.Foreign)
			}
		}
		b.WriteString("\n")
	}
	return b.String()
}

func assertSameMap(t testingT, actual, expected *tilemap.Map) {
	t.Helper()
	actualText, expectedText := describeMap(actual), describeMap(expected)
	if actualText != expectedText {
		t.Fatalf("got the map\n%.3000s\nexpected\n%.3000s", actualText, expectedText)
	}
}

// diffLines lists the lines that only one of two texts has, as "-old" and "+new".
func diffLines(before, after string) string {
	a, b := strings.Split(before, "\n"), strings.Split(after, "\n")
	common := make([][]int, len(a)+1) // the length of the longest common subsequence of a[i:] and b[j:]
	for i := range common {
		common[i] = make([]int, len(b)+1)
	}
	for i := range slices.Backward(a) {
		for j := range slices.Backward(b) {
			common[i][j] = max(common[i+1][j], common[i][j+1])
			if a[i] == b[j] {
				common[i][j] = common[i+1][j+1] + 1
			}
		}
	}
	var lines []string
	for i, j := 0, 0; i < len(a) || j < len(b); {
		switch {
		case i < len(a) && j < len(b) && a[i] == b[j]:
			i, j = i+1, j+1
		case j == len(b) || i < len(a) && common[i+1][j] >= common[i][j+1]:
			lines, i = append(lines, "-"+a[i]), i+1
		default:
			lines, j = append(lines, "+"+b[j]), j+1
		}
	}
	return strings.Join(lines, "\n")
}
