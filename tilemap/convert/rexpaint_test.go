package convert_test

import (
	"compress/gzip"
	"io"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/convert"
)

func readGzipFile(t *testing.T, path string) string {
	t.Helper()
	reader := must.Get(gzip.NewReader(strings.NewReader(readFile(t, path))))(t)
	return string(must.Get(io.ReadAll(reader))(t))
}

func TestREXPaintRoundTrip(t *testing.T) {
	file := importContent(t, "a.txt", "t@\n 界", newLegendOptions("t=grass+tree,界=world"))
	firstPath, warnings := exportMap(t, file, ".xp")
	assertContains(t, warnings, `CP437 has no 界, so the tile "world" is written as ?`)

	reimported, _ := importAsMap(t, firstPath, convert.Options{})
	tree := reimported.Map.Layer("layer2").Tile(tilemap.Pt(0, 0))
	grass := file.Map.Layer("floor").Tile(tilemap.Pt(0, 0))
	assertEqual(t, "tree", tree.Glyph+string(tree.BG), "♣"+string(grass.BG))
	assertEqual(t, "empty cell", reimported.Map.Layer("floor").At(tilemap.Pt(0, 1)), tilemap.Empty)
	assertEqual(t, "players", countTiles(reimported.Map, "player"), 1)

	secondPath, _ := exportMap(t, reimported, ".xp")
	assertEqual(t, "bytes", readGzipFile(t, secondPath), readGzipFile(t, firstPath))
}
