package mapview_test

import (
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/internal/tui/tuitest"
	"tilery/player/tui/mapview"
	"tilery/tilemap"
)

func TestOnlyConnectedMobsAreDrawnAsOneBlock(t *testing.T) {
	variants := map[tilemap.Sides]string{0: "log", 1 << tilemap.Right: "log_e", 1 << tilemap.Left: "log_w"}
	tileset := must.Get(tilemap.NewTileset([]tilemap.Tile{
		{Name: "water", Glyph: " ", BG: "blue"},
		{Name: "log", Glyph: "o", BG: "brown", Auto: &tilemap.Auto{Tiles: variants}},
		{Name: "log_e", Glyph: "o", BG: "brown"},
		{Name: "log_w", Glyph: "o", BG: "brown"},
	}, nil))(t)
	m := must.Get(tilemap.New(tilemap.Pt(3, 1), tileset))(t)
	m.Layer(tilemap.Floor).LoadTiles([]tilemap.ID{1, 1, 1})
	m.Mobs().LoadTiles([]tilemap.ID{3, 4, 2})
	term := tuitest.New(t, 80, 24)
	term.PushPage(&mapPage{m, mapview.Camera{Zoom: 3, Seamless: true}})
	for _, expectedRow := range []string{"▗▄▄▄▄▄▄▄▄▄▄▖▗▄▄▄▄▖", "▐ o     o  ▌▐ o  ▌", "▝▀▀▀▀▀▀▀▀▀▀▘▝▀▀▀▀▘"} {
		if !strings.Contains(term.Text(), expectedRow) {
			t.Errorf("expected the row %s in:\n%s", expectedRow, term.Text())
		}
	}
}
