package render_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
	"pgregory.net/rapid"

	"tilery/internal/diag"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

func newMap(t *testing.T, size tilemap.Point, tiles ...tilemap.Tile) *tilemap.Map {
	t.Helper()
	tileset, err := tilemap.NewTileset(tiles, nil)
	if err != nil {
		t.Fatal(err)
	}
	m, err := tilemap.New(size, tileset)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// newSampleMap returns a map whose first row has grass, a hero on grass, and a pond.
func newSampleMap(t *testing.T, size tilemap.Point) *tilemap.Map {
	m := newMap(t, size,
		tilemap.Tile{Name: "grass", Glyph: "∴", ASCII: ",", BG: "#004000"},
		tilemap.Tile{Name: "hero", Glyph: "界", FG: "#ffffff", Layer: tilemap.Mob},
		tilemap.Tile{Name: "pond", Glyph: " ", ASCII: "~", BG: "#000080"},
	)
	for x, id := range []tilemap.ID{1, 1, 3} {
		m.Layer(tilemap.Floor).SetTile(tilemap.Pt(x, 0), id)
	}
	m.Mobs().SetTile(tilemap.Pt(1, 0), 2)
	return m
}

// newSceneWithVisibility returns a scene of m that applies visibility to one layer.
func newSceneWithVisibility(m *tilemap.Map, layerName string, visibility render.Visibility) render.Scene {
	return render.Scene{Layers: m.Layers(), Visibility: func(layer *tilemap.Layer, _ tilemap.Point) render.Visibility {
		if layer.Name() == layerName {
			return visibility
		}
		return render.Visible
	}}
}

func loadGrid(scene render.Scene, window tilemap.Rect) *render.Grid {
	var grid render.Grid
	grid.Load(scene, window)
	return &grid
}

func TestStackHoldsVisibleTilesFromBottomToTop(t *testing.T) {
	m := newSampleMap(t, tilemap.Pt(3, 1))
	for floorVisibility, expected := range map[render.Visibility][]string{render.Visible: {"grass", "hero"}, render.Hidden: {"hero"}} {
		grid := loadGrid(newSceneWithVisibility(m, tilemap.Floor, floorVisibility), m.Bounds())
		var names []string
		for _, entry := range grid.Stack(tilemap.Pt(1, 0)) {
			names = append(names, entry.Tile.Name)
		}
		if !slices.Equal(names, expected) {
			t.Errorf("the stack is %q, expected %q", names, expected)
		}
	}
}

func TestEveryModeHasGlyphForEveryTile(t *testing.T) {
	m := newSampleMap(t, tilemap.Pt(3, 1))
	for expected, renderer := range map[string]*render.TextRenderer{
		"∴ 界\n": {}, "∴ 界~\n": {Colorless: true}, ", h ~\n": {ASCII: true, Colorless: true},
	} {
		if actual := renderer.FormatText(render.NewScene(m), m.Bounds()); actual != expected {
			t.Errorf("got %q, expected %q", actual, expected)
		}
	}
}

func TestVisibilityAndBackgroundCompositing(t *testing.T) {
	m := newSampleMap(t, tilemap.Pt(3, 1))
	renderHero := func(visibility render.Visibility) render.Cell {
		grid := loadGrid(newSceneWithVisibility(m, tilemap.Mob, visibility), m.Bounds())
		return new(render.TextRenderer).RenderCell(grid, tilemap.Pt(1, 0))
	}
	visible := renderHero(render.Visible)
	if visible.BG != render.RGB(0x004000) || visible.FG != render.RGB(0xffffff) {
		t.Errorf("the visible hero is %v, expected white on the grass's background", visible)
	}
	if dimmed := renderHero(render.Dimmed); dimmed.Text != "界" || dimmed.BG != visible.BG || dimmed.FG.R >= visible.FG.R {
		t.Errorf("the dimmed hero is %v, expected only a darker foreground", dimmed)
	}
	if hidden := renderHero(render.Hidden); hidden.Text != "∴ " {
		t.Errorf("the hidden hero is %v, expected the grass", hidden)
	}
}

func TestMarksKeepStackAndLastUntilReload(t *testing.T) {
	m := newSampleMap(t, tilemap.Pt(3, 1))
	position, yellow := tilemap.Pt(1, 0), render.RGB(0xffff00)
	grid := loadGrid(render.NewScene(m), m.Bounds())
	var renderer render.TextRenderer
	unmarked := slices.Clone(renderer.RenderGrid(grid))

	grid.AddMark(position, render.Mark{Kind: render.MarkCursor, Color: yellow})
	grid.AddMark(tilemap.Pt(9, 9), render.Mark{Kind: render.MarkCursor, Color: yellow})
	marked := renderer.RenderGrid(grid)
	if marked[1].Text != "界" || marked[1].BG != yellow || marked[0] != unmarked[0] || marked[2] != unmarked[2] {
		t.Errorf("the cells are %v, expected the cursor only behind the hero", marked)
	}
	if len(grid.Stack(position)) != 2 || len(grid.Marks(position)) != 1 {
		t.Errorf("the cell has the stack %v and the marks %v", grid.Stack(position), grid.Marks(position))
	}

	grid.Load(render.NewScene(m), m.Bounds())
	grid.AddMark(tilemap.Pt(0, 0), render.Mark{Kind: render.MarkLabel, Glyph: "7"})
	if reloaded := renderer.RenderGrid(grid); reloaded[0].Text != "7 " || reloaded[1] != unmarked[1] {
		t.Errorf("the cells are %v, expected a label and no cursor", reloaded)
	}
}

func TestPreviewMarksOnlyChangedCells(t *testing.T) {
	m := newSampleMap(t, tilemap.Pt(3, 1))
	before := loadGrid(render.NewScene(m), m.Bounds())
	m.Mobs().SetTile(tilemap.Pt(2, 0), 2)
	before.AddPreview(loadGrid(render.NewScene(m), m.Bounds()), render.MarkPreview, 0.7)
	for x, expected := range []int{0, 0, 1} {
		if marks := before.Marks(tilemap.Pt(x, 0)); len(marks) != expected {
			t.Errorf("cell %d has %d marks, expected %d", x, len(marks), expected)
		}
	}
	if cell := new(render.TextRenderer).RenderCell(before, tilemap.Pt(2, 0)); cell.Text != "界" {
		t.Errorf("the changed cell is %v, expected the previewed hero", cell)
	}
}

func TestFormatNumberedAlignsColumns(t *testing.T) {
	m := newSampleMap(t, tilemap.Pt(12, 2))
	m.Mobs().SetTile(tilemap.Pt(10, 1), 2)
	expected := "  0  1  2  3  4  5  6  7  8  9  10 11\n0 ∴  界\n1                               界\n"
	if actual := new(render.TextRenderer).FormatNumbered(render.NewScene(m), m.Bounds()); actual != expected {
		t.Errorf("got\n%sexpected\n%s", actual, expected)
	}
}

func TestWriteANSIEmitsOnlyColorChanges(t *testing.T) {
	m := newSampleMap(t, tilemap.Pt(3, 1))
	var output strings.Builder
	if err := new(render.TextRenderer).WriteANSI(&output, render.NewScene(m), m.Bounds()); err != nil {
		t.Fatal(err)
	}
	expected := "\x1b[38;2;213;218;229m\x1b[48;2;0;64;0m∴ \x1b[38;2;255;255;255m界\x1b[48;2;0;0;128m  \x1b[0m\n"
	if output.String() != expected {
		t.Errorf("got %q, expected %q", output.String(), expected)
	}
}

func TestWindowMayExtendPastMap(t *testing.T) {
	scene := render.NewScene(newSampleMap(t, tilemap.Pt(3, 1)))
	window := tilemap.RectOf(tilemap.Pt(-1, -1), tilemap.Pt(4, 1))
	if actual, expected := new(render.TextRenderer).FormatText(scene, window), "\n  ∴ 界\n\n"; actual != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

func TestBandsPartitionWindow(t *testing.T) {
	window := image.Rect(3, 5, 1003, 205)
	var covered tilemap.Rect
	bandCount, rowCount := 0, 0
	for grid := range (render.Scene{}).LoadBands(window) {
		covered = covered.Union(grid.Window())
		bandCount++
		rowCount += grid.Window().Dy()
	}
	if covered != window || rowCount != window.Dy() || bandCount < 2 {
		t.Errorf("%d bands with %d rows in all cover %v, expected %v", bandCount, rowCount, covered, window)
	}
}

func TestFitGlyphReturnsTwoPrintableColumns(t *testing.T) {
	for glyph, expected := range map[string]string{"#": "# ", "☺️": "☺️", "█": "██", "┌": "┌─", "abc": "ab", "a界": "a ", "\x1b[": "�[", "\u0301": "  "} {
		if actual := render.FitGlyph(glyph); actual != expected {
			t.Errorf("FitGlyph(%q) = %q, expected %q", glyph, actual, expected)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		fitted := render.FitGlyph(rapid.String().Draw(t, "glyph"))
		if uniseg.StringWidth(fitted) != 2 || diag.SanitizeLine(fitted) != fitted {
			t.Fatalf("%q is not two printable columns", fitted)
		}
	})
}

func TestOverVariantRequiresVisibleTileBelow(t *testing.T) {
	m := newMap(t, tilemap.Pt(2, 1),
		tilemap.Tile{Name: "goal", Glyph: ".."},
		tilemap.Tile{Name: "box", Glyph: "[]", Over: []tilemap.Tile{{Name: "goal", Glyph: "<>"}}},
	)
	m.Layer(tilemap.Floor).SetTile(tilemap.Pt(0, 0), 1)
	m.Mobs().SetTile(tilemap.Pt(0, 0), 2)
	m.Mobs().SetTile(tilemap.Pt(1, 0), 2)
	for floorVisibility, expected := range map[render.Visibility]string{render.Visible: "<>[]\n", render.Hidden: "[][]\n"} {
		scene := newSceneWithVisibility(m, tilemap.Floor, floorVisibility)
		if actual := new(render.TextRenderer).FormatText(scene, m.Bounds()); actual != expected {
			t.Errorf("got %q, expected %q", actual, expected)
		}
	}
}

func TestEffectWithoutGlyphChangesOnlyBackground(t *testing.T) {
	m := newMap(t, tilemap.Pt(1, 1), tilemap.Tile{Name: "rat", Glyph: "r"}, tilemap.Tile{Name: "hit", BG: "#ff0000"})
	m.Mobs().SetTile(tilemap.Point{}, 1)
	m.Layer(tilemap.Effect).SetTile(tilemap.Point{}, 2)
	cell := new(render.TextRenderer).RenderCell(loadGrid(render.NewScene(m), m.Bounds()), tilemap.Point{})
	if cell.Text != "r " || cell.BG != render.RGB(0xff0000) {
		t.Errorf("got %+v, expected the rat on red", cell)
	}
}
