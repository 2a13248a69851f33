package clipboard_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"tilery/editor/clipboard"
	"tilery/internal/must"
	"tilery/tilemap"
)

// drawRegion returns a random rectangle of a map of the given size, with none, some or all of its cells selected.
func drawRegion(t *rapid.T, size tilemap.Point) *tilemap.Region {
	corners := rapid.Custom(func(t *rapid.T) tilemap.Point {
		return tilemap.Pt(rapid.IntRange(0, size.X-1).Draw(t, "x"), rapid.IntRange(0, size.Y-1).Draw(t, "y"))
	})
	frame := tilemap.RectOf(corners.Draw(t, "first corner"), corners.Draw(t, "second corner"))
	selectedQuarters := rapid.Uint64Range(0, 4).Draw(t, "selected quarters")
	seed := rapid.Uint64().Draw(t, "seed")
	return tilemap.SelectRegion(frame, tilemap.NewMask(frame, func(position tilemap.Point) bool {
		return tilemap.Hash{Lo: seed}.MixUint64(uint64(position.X)).MixUint64(uint64(position.Y)).Hi%4 < selectedQuarters
	}))
}

func TestCopyAndTransformMatchPerCellMapping(t *testing.T) {
	tiles := must.Get(tilemap.NewTileset([]tilemap.Tile{{Name: "a"}, {Name: "b"}}, nil))(t)
	rapid.Check(t, func(t *rapid.T) {
		size := tilemap.Pt(rapid.SampledFrom([]int{1, 5, 64, 150, 9000}).Draw(t, "width"), rapid.IntRange(1, 9).Draw(t, "height"))
		m, _ := tilemap.New(size, tiles)
		floor := m.Layer(tilemap.Floor)
		floor.FillRegion(drawRegion(t, size), 1)
		for position := range drawRegion(t, size).Points() {
			floor.SetCell(position, tilemap.Cell{Tile: 2, Data: &tilemap.Data{Name: fmt.Sprint(position)}})
		}
		area, transform := drawRegion(t, size), clipboard.Transform(rapid.IntRange(0, 2).Draw(t, "transform"))
		transformedArea := transform.ApplyToRegion(area, size)
		if transformedArea.Len() != area.Len() {
			t.Fatalf("the transformed region has %d cells, expected %d", transformedArea.Len(), area.Len())
		}
		if area.Len() == 0 {
			return
		}
		bounds := area.Bounds()
		transformedFloor := clipboard.CopyRegion(m.Layers(), area).ApplyTransform(transform).Map.Layer(tilemap.Floor)
		for position := range tilemap.IteratePoints(bounds) {
			var expected tilemap.Cell
			if area.Has(position) {
				expected = floor.Cell(position)
			}
			if actual := transformedFloor.Cell(transform.ApplyToPoint(position.Sub(bounds.Min), bounds.Size())); actual != expected {
				t.Fatalf("the cell from %v is %v, expected %v", position, actual, expected)
			}
			if transformedArea.Has(transform.ApplyToPoint(position, size)) != area.Has(position) {
				t.Fatalf("the transformed region differs at the cell from %v", position)
			}
		}
	})
}

func TestPasteUpdatesLinksToRenamedCells(t *testing.T) {
	fields := tilemap.Fields{{Name: "one", Type: tilemap.TypeLink}, {Name: "many", Type: tilemap.TypeLinks}, {Name: "text", Type: tilemap.TypeString}}
	tiles := must.Get(tilemap.NewTileset([]tilemap.Tile{{Name: "lever", Props: fields}}, nil))(t)
	m := must.Get(tilemap.New(tilemap.Pt(2, 1), tiles))(t)
	floor, original, pasted := m.Layer(tilemap.Floor), tilemap.Pt(0, 0), tilemap.Pt(1, 0)
	floor.SetCell(original, tilemap.Cell{Tile: 1, Data: &tilemap.Data{Name: "a", Props: map[string]any{"one": "a", "many": []any{"#a", "b", "x.yaml#a"}, "text": "a"}}})
	target := clipboard.Target{Layer: floor, CheckEditable: func(*tilemap.Layer) error { return nil }}
	must.Do(t, clipboard.CopyRegion(m.Layers(), tilemap.RegionOf(original)).PasteAt(target, pasted, m.Bounds()))
	for position, expected := range map[tilemap.Point]string{
		original: "map[many:[#a b x.yaml#a] one:a text:a]",
		pasted:   "map[many:[#a_2 b x.yaml#a] one:a_2 text:a]",
	} {
		if actual := fmt.Sprint(floor.Data(position).Props); actual != expected {
			t.Errorf("the properties at %v are %s, expected %s", position, actual, expected)
		}
	}
}
