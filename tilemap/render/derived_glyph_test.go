package render_test

import (
	"strings"
	"testing"

	"tilery/tilemap"
	"tilery/tilemap/render"
)

// newTextSprite returns a sprite whose rows are separated by slashes, with r for red and b for blue.
func newTextSprite(rows string) *tilemap.Sprite {
	return &tilemap.Sprite{
		Frames:  []tilemap.Frame{{Rows: strings.Split(rows, "/")}},
		Palette: tilemap.Palette{'r': "#ff0000", 'b': "#0000ff"},
	}
}

func TestGlyphIsDerivedFromSprite(t *testing.T) {
	red, blue := render.RGB(0xff0000), render.RGB(0x0000ff)
	defaultStyle := render.Style{FG: render.DefaultForeground()}
	for name, test := range map[string]struct {
		tile     tilemap.Tile
		expected render.Cell
	}{
		"two colours":  {tilemap.Tile{Sprite: newTextSprite("rrbb/bbbr")}, render.Cell{Text: "▀▗", FG: red, BG: blue}},
		"one colour":   {tilemap.Tile{Sprite: newTextSprite("b")}, render.Cell{Text: "  ", FG: defaultStyle.FG, BG: blue}},
		"transparency": {tilemap.Tile{Sprite: newTextSprite(".rr./.r..")}, render.Cell{Text: "▐▘", FG: red}},
		"speck":        {tilemap.Tile{Sprite: newTextSprite("......../...r..../......../........")}, render.Cell{Text: "· ", FG: red}},
		"invisible":    {tilemap.Tile{Sprite: newTextSprite("..")}, render.Cell{Text: "  ", Style: defaultStyle}},
		"own glyph":    {tilemap.Tile{Glyph: "x", Sprite: newTextSprite("r")}, render.Cell{Text: "x ", Style: defaultStyle}},
		"own bg":       {tilemap.Tile{BG: "blue", Sprite: newTextSprite("r")}, render.Cell{Text: "  ", FG: defaultStyle.FG, BG: blue}},
	} {
		if actual := new(render.TextRenderer).RenderTileTransparent(&test.tile); actual != test.expected {
			t.Errorf("%s: the cell is %v, expected %v", name, actual, test.expected)
		}
	}
}

func TestMissingArtWithoutGlyphIsAQuestionMark(t *testing.T) {
	tile := tilemap.Tile{Name: "a", Sprite: &tilemap.Sprite{Frames: []tilemap.Frame{{SheetName: "absent"}}}}
	if cell := new(render.TextRenderer).RenderTile(&tile); cell.Text != "? " {
		t.Errorf("the text is %q, expected a question mark", cell.Text)
	}
}

func TestLayerStyleAppliesToDerivedGlyphs(t *testing.T) {
	m := newMap(t, tilemap.Pt(1, 1),
		tilemap.Tile{Name: "floor", Glyph: "x", FG: "black", BG: "black"}, tilemap.Tile{Name: "shade", Sprite: newTextSprite("r")})
	m.Layer(tilemap.Floor).SetTile(tilemap.Point{}, 1)
	m.Layer(tilemap.Doodad).SetTile(tilemap.Point{}, 2)
	for _, test := range []struct {
		style      tilemap.LayerStyle
		text       string
		background uint32
	}{
		{tilemap.LayerStyle{Opacity: 1, Tint: "#808080"}, "  ", 0x800000},
		{tilemap.LayerStyle{Opacity: 0.8}, "  ", 0xcc0000},
		{tilemap.LayerStyle{Opacity: 0.2}, "x ", 0x330000},
		{tilemap.LayerStyle{Opacity: 0}, "x ", 0x000000},
	} {
		m.Layer(tilemap.Doodad).SetStyle(test.style)
		cell := new(render.TextRenderer).RenderStack(render.NewScene(m).AppendStack(nil, tilemap.Point{}))
		if cell.Text != test.text || cell.BG != render.RGB(test.background) {
			t.Errorf("with %+v the cell is %v, expected %q on %06x", test.style, cell, test.text, test.background)
		}
	}
}
