package clipboard_test

import (
	"testing"

	"tilery/editor/clipboard"
	"tilery/internal/must"
	"tilery/tilemap"
)

func TestPasteMergesSheetsWithEqualPixelsOnlyIfTheirOriginsAgree(t *testing.T) {
	newTileset := func(sheetName string, foreign any) *tilemap.Tileset {
		local := tilemap.Definitions{Sheets: []*tilemap.Sheet{{Name: sheetName, Foreign: foreign}}}
		return must.Get(tilemap.CombineDefinitions(tilemap.Definitions{}, local))(t)
	}
	source := must.Get(tilemap.New(tilemap.Pt(1, 1), newTileset("town", "town.tsx")))(t)
	source.Mobs().SetTile(tilemap.Point{}, must.Get(source.Tileset().FindID("town_0"))(t))
	for name, test := range map[string]struct {
		destination        *tilemap.Tileset
		expectedSheetCount int
	}{
		"same origin":  {newTileset("cave", "town.tsx"), 0},
		"other origin": {newTileset("cave", "cave.tsx"), 1},
	} {
		if count := len(clipboard.PlanPaste(source, test.destination).Sheets); count != test.expectedSheetCount {
			t.Errorf("%s: got %d new sheets, expected %d", name, count, test.expectedSheetCount)
		}
	}
}
