package mapfile_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

const terrainMap = `version: 1
size: [2, 1]
sheets:
  big: {image: art/town.png, tile_size: [2, 2]}
terrain_sets:
  land:   # with a comment
    type: corner
    terrains:
      grass:
      gravel: {symbol: 1, probability: 0.5}
      water: {layout: corner16, start: big_10, background: grass}
    flips: [horizontal, rotate]
    prefer_unflipped: yes
    tiles:
      town_0: g1/.w
      big_10: {pattern: gg/wg, probability: 0.25}
  roads: {type: edge, terrains: [road, water], tiles: {well: r/w./.}}
  caves: {type: mixed, terrains: [rock], tiles: {well: rr./.r/...}}
  walls: {type: blob, terrains: [wall], tiles: {well: .w./.w./...}}
`

func listTerrainTiles(t *testing.T, tileset *tilemap.Tileset) (descriptions []string) {
	for _, set := range tileset.TerrainSets() {
		for _, tile := range must.Get(tileset.ListTerrainTiles(set))(t) {
			descriptions = append(descriptions, fmt.Sprint(tile.Name, " ", tile.Pattern, " ", tile.Probability))
		}
	}
	return descriptions
}

func TestTerrainSetsAreReadAndWritten(t *testing.T) {
	file, _ := loadArtMap(t, terrainMap)
	tiles := listTerrainTiles(t, file.Map.Tileset())
	expectedLastTiles := []string{
		"big_40 [0 1 0 1 0 1 0 3 0] 1",
		"town_0 [0 2 0 3 0 0 0 1 0] 1",
		"big_10 [0 1 0 1 0 3 0 1 0] 0.25",
		"well [1 0 0 0 0 0 2 0 0] 1",
		"well [1 0 1 0 0 0 0 1 0] 1",
		"well [1 0 0 0 0 0 0 0 1] 1",
	}
	if len(tiles) != 20 || !reflect.DeepEqual(tiles[14:], expectedLastTiles) {
		t.Fatalf("got %q", tiles)
	}
	if problems := file.Map.CheckArt(); problems != nil || file.UnknownKeys != nil {
		t.Fatalf("got %v and %v", problems, file.UnknownKeys)
	}
	if saved := encodeFile(t, file); saved != terrainMap {
		t.Fatalf("saving changed the file:\n%s", diffLines(terrainMap, saved))
	}
	marshalled := string(must.Get(mapfile.Marshal(file.Map))(t))
	reloaded, _ := loadArtMap(t, marshalled)
	land := reloaded.Map.Tileset().TerrainSets()[0]
	if !reflect.DeepEqual(listTerrainTiles(t, reloaded.Map.Tileset()), tiles) || len(land.Flips) != 2 || !land.PrefersUnflipped || land.Terrains[1].Probability != 0.5 {
		t.Fatalf("the sets changed in\n%s", marshalled)
	}
}

func TestAmbiguousTerrainNameNeedsItsSet(t *testing.T) {
	file, _ := loadArtMap(t, terrainMap)
	tileset := file.Map.Tileset()
	if _, err := tileset.FindTerrain("water"); err == nil || !strings.Contains(err.Error(), "land/water or roads/water") {
		t.Fatalf("got %v", err)
	}
	if ref := must.Get(tileset.FindTerrain("roads/water"))(t); ref.Set.Name != "roads" || ref.ID != 2 {
		t.Fatalf("got %+v", ref)
	}
}

func TestMalformedTerrainLoadsIsReportedAndIsPreserved(t *testing.T) {
	for definition, expected := range map[string]string{
		`7`:                                     "terrain_sets",
		`[a, b]`:                                "terrain_sets",
		`{s: hills}`:                            "s ",
		`{s: }`:                                 "terrains",
		`{s: {terrains: [a]}}`:                  "type",
		`{s: {type: round, terrains: [a]}}`:     "corner, edge, mixed or blob",
		`{s: {type: edge, terrains: [a, a]}}`:   "listed twice",
		`{s: {type: edge, terrains: [a/b]}}`:    "slash",
		`{s: {type: edge, terrains: {a: [1]}}}`: "a ",
		`{s: {type: edge, terrains: {a: {symbol: ab}}}}`:                              "one character",
		`{s: {type: edge, terrains: {a: {probability: -1}}}}`:                         "from 0 to",
		`{s: {type: edge, terrains: [a], flips: [rotat]}}`:                            `"rotate"`,
		`{s: {type: edge, terrains: [a], tiles: {well: aa/aa}}}`:                      "form a/aa/a",
		`{s: {type: edge, terrains: [a], tiles: {well: {probability: 2}}}}`:           "pattern",
		`{s: {type: corner, terrains: [a], tiles: {well: ab/aa}}}`:                    `symbol "b"`,
		`{s: {type: corner, terrains: [a], tiles: {well: ../..}}}`:                    "has no terrain",
		`{s: {type: corner, terrains: [ash, air], tiles: {well: aa/aa}}}`:             "ash and air",
		`{s: {type: corner, terrains: [a], tiles: {wel: aa/aa}}}`:                     `"well"`,
		`{s: {type: corner, terrains: [a], tiles: {town_6: aa/aa}}}`:                  "no cell 6",
		`{s: {type: blob, terrains: [a, b], tiles: {well: .b./.a./...}}}`:             "centre",
		`{s: {terrains: {a: {layout: corner15, start: town_0}}}}`:                     `"corner16"`,
		`{s: {terrains: {a: {layout: corner16}}}}`:                                    "start",
		`{s: {terrains: {a: {layout: corner16, start: tow_0}}}}`:                      `"town"`,
		`{s: {terrains: {a: {layout: corner16, start: town_0}}}}`:                     "only 3 by 2",
		`{s: {terrains: {a: {layout: corner16, start: town_0, background: b}}}}`:      `"b"`,
		`{s: {type: edge, terrains: {a: {layout: corner16, start: town_0}}}}`:         "does not fit",
		`{s: {terrains: {b: {}, a: {layout: edge16, start: town_0, background: b}}}}`: "no background",
	} {
		text := "version: 1\nsize: [2, 1]\nterrain_sets: " + definition + "\n"
		file, _ := loadArtMap(t, text)
		problems := file.Map.CheckArt()
		if len(problems) != 1 || problems[0].Line != 3 || !strings.Contains(problems[0].Message, expected) {
			t.Errorf("%s gave %v, expected %q", definition, problems, expected)
		}
		setTile(t, file.Map, tilemap.Floor, 0, 0, "well")
		if saved := encodeFile(t, file); !strings.Contains(saved, "terrain_sets: "+definition+"\n") {
			t.Errorf("%s was saved as\n%s", definition, saved)
		}
	}
}
