package mapfile_test

import (
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
)

const placedMap = `version: 1
size: [2, 1]
tiles:
  tree: {glyph: "T"}
layers:
  doodad:
    draw_order: left-up
    shares_z: true
    cells:
      - {at: [0, 0], tile: tree, placement: {offset: [1.5, -2], size: [24, 32], rotation: 90, z: 3, repeat_x: true, hidden: true}}
      - {at: [1, 0], tile: tree, placement: {}}
`

func TestPlacementRoundTrips(t *testing.T) {
	file, _ := loadArtMap(t, placedMap)
	layer := file.Map.Layer(tilemap.Doodad)
	expected := tilemap.Placement{X: 1.5, Y: -2, Width: 24, Height: 32, Rotation: 90, Z: 3, RepeatsX: true, IsHidden: true}
	if actual := layer.Placement(tilemap.Pt(0, 0)); actual == nil || *actual != expected {
		t.Fatalf("the placement is %+v, expected %+v", actual, expected)
	}
	expectedStyle := tilemap.LayerStyle{Opacity: 1, DrawOrder: tilemap.LeftUp, SharesZ: true}
	if layer.Style() != expectedStyle {
		t.Fatalf("the style is %+v, expected %+v", layer.Style(), expectedStyle)
	}

	mobs := file.Map.Mobs()
	mobs.SetStyle(expectedStyle)
	for x, placement := range []*tilemap.Placement{&expected, {}} {
		mobs.SetCell(tilemap.Pt(x, 0), tilemap.Cell{Tile: layer.At(tilemap.Pt(x, 0)), Data: &tilemap.Data{Placement: placement}})
	}
	text, err := file.Encode()
	must.Do(t, err)
	reloaded, _ := loadArtMap(t, string(text))
	mobs = reloaded.Map.Mobs()
	first, second := mobs.Placement(tilemap.Pt(0, 0)), mobs.Placement(tilemap.Pt(1, 0))
	if mobs.Style() != expectedStyle || first == nil || *first != expected || second == nil {
		t.Errorf("the placements or the style were lost in:\n%s", text)
	}
}

func TestMalformedPlacementIsAFinding(t *testing.T) {
	for _, value := range []string{"7", "{size: [-1, 2]}", "{offset: [1]}", "{offset: [1e30, 0]}", "{rotation: .nan}", "{z: a}"} {
		text := strings.Replace(placedMap, "placement: {}", "placement: "+value, 1)
		file, _ := loadArtMap(t, text)
		if file.Map.Layer(tilemap.Doodad).Placement(tilemap.Pt(1, 0)) != nil || len(file.UnknownKeys) != 1 || file.UnknownKeys[0].Line != 11 {
			t.Errorf("%s: the findings are %v, expected one on line 11 and no placement", value, file.UnknownKeys)
		}
	}
}
