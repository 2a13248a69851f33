package report_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/diff/report"
	"tilery/tilemap/mapfile"
)

func parseRevision(t *testing.T, text string) *mapfile.Revision {
	t.Helper()
	return must.Get((&mapfile.Pack{FS: fstest.MapFS{}}).ParseRevision("a.yaml", "a.yaml", []byte(text)))(t)
}

// compareWalls compares an empty map of side by side cells with one that has walls.
func compareWalls(t *testing.T, side int, walls ...tilemap.Point) *report.Report {
	text := fmt.Sprintf("size: [%d, %[1]d]\n", side)
	painted := parseRevision(t, text)
	for _, position := range walls {
		painted.Map.Layer(tilemap.Floor).SetTile(position, must.Get(painted.Map.Tileset().FindID("wall"))(t))
	}
	return must.Get(report.New(parseRevision(t, text), painted))(t)
}

func TestListingNamesChangedKeysAndLayers(t *testing.T) {
	for _, test := range []struct{ oldText, newText, expected string }{
		{"tiles: {a: {glyph: x}}", "tiles: {a: {glyph: z}, b: {}}", "tiles.a.glyph: x -> z\ntiles.b: (none) -> {}\n"},
		{"{size: [1, 1], layers: {a: {}, floor: {}}}", "{size: [1, 1], layers: {b: {}}}", "b: added layer, 0 cells\na: removed layer, 0 cells\n"},
		{"{size: [1, 1], layers: {mob: {opacity: 1}}}", "{size: [1, 1], layers: {mob: {opacity: 0.5}}}", "layers.mob.opacity: 1 -> 0.5\n"},
		{"size: [2, 1]", `{size: [2, 1], passability: {rows: ".x"}}`, "passability: 1 cell\n  (none) -> blocked: 1,0\n"},
	} {
		if listing := must.Get(report.New(parseRevision(t, test.oldText), parseRevision(t, test.newText)))(t).FormatListing(); listing != test.expected {
			t.Errorf("%s gives\n%s\nexpected\n%s", test.newText, listing, test.expected)
		}
	}
}

func TestScatteredChangesAreAbbreviated(t *testing.T) {
	var walls []tilemap.Point
	for i := range 10 {
		walls = append(walls, tilemap.Pt(90*i, 90*i))
	}
	changes := compareWalls(t, 1000, walls...)
	if listing := changes.FormatListing(); !strings.HasSuffix(listing, " 630,630 and 2 more\n") {
		t.Errorf("the listing is\n%s", listing)
	}
	picture := changes.FormatPicture(report.TextStyle{Width: 80, ASCII: true})
	if strings.Count(picture, "##") != 4 || !strings.HasSuffix(picture, "Not shown: 6 changed cells.\n") {
		t.Errorf("the picture is\n%s", picture)
	}
}

func TestImageMarksChangedCellsOnBothSides(t *testing.T) {
	const shownCount = 5 // a large map is cropped to the change and its margin
	for _, side := range []int{5, 1000} {
		picture := compareWalls(t, side, tilemap.Pt(2, 2)).DrawImage()
		cellSide := picture.Rect.Dy() / shownCount
		centre, rightStart := 5*cellSide/2, picture.Rect.Dx()-shownCount*cellSide
		unchanged, oldCell, newCell := picture.NRGBAAt(0, 0), picture.NRGBAAt(centre, centre), picture.NRGBAAt(rightStart+centre, centre)
		if picture.NRGBAAt(rightStart, 0) != unchanged || oldCell.R <= unchanged.R || newCell.G <= newCell.B {
			t.Errorf("side %d: got the colours %v and %v on %v, expected a red and a yellow tint", side, oldCell, newCell, unchanged)
		}
	}
}
