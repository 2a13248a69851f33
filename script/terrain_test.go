package script

import (
	"strings"
	"testing"
)

// evalWithMeadow runs code on the sample map, with a corner set whose one terrain has two variants.
func evalWithMeadow(t *testing.T, code string) string {
	tileset := "version: 1\nextends: base.yaml\nterrain_sets:\n  land: {type: corner, terrains: [meadow], tiles: {grass: mm/mm, water: mm/mm}}\n"
	files := packFiles{"tiles.yaml": tileset, "base.yaml": readSampleFile(t, "tiles.yaml")}
	return evalAndCapture(loadSampleMap(t, files).Map, code)
}

func TestTerrainVariantsAreRandomButRepeatable(t *testing.T) {
	const code = `
		for _ = 1, 2 do
			map.paint_terrain("floor", "@all", "meadow")
			local row = ""
			for y = 0, 4 do for x = 0, 6 do row = row .. map.get("floor", x, y):sub(1, 1) end end
			print(row)
		end`
	output := evalWithMeadow(t, code)
	rows := strings.Fields(output)
	if len(rows) != 2 || rows[0] == rows[1] || strings.Trim(rows[0], "gw") != "" || output != evalWithMeadow(t, code) {
		t.Fatalf("got %q", output)
	}
}

func TestInvalidTerrainCallsAreExplained(t *testing.T) {
	for code, expected := range map[string]string{
		`map.paint_terrain("floor", "@all", "medow")`:          `did you mean "meadow"?`,
		`map.paint_terrain("floor", "@all", "meadow", "wide")`: "must be full or thin",
		`map.erase_terrain("floor", "@all")`:                   "terrain must be",
	} {
		if output := evalWithMeadow(t, code); !strings.Contains(output, expected) {
			t.Errorf("%s gave %q, expected %q", code, output, expected)
		}
	}
}
