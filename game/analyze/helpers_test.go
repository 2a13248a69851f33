package analyze_test

import (
	"cmp"
	"strings"
	"testing"
	"testing/fstest"

	"tilery/game"
	"tilery/game/analyze"
	"tilery/internal/must"
	"tilery/script"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// startBoard starts a game on board, which has the usual Sokoban symbols and "-" for floor.
// luaCode is its ruleset, or "" for Sokoban.
func startBoard(t testing.TB, luaCode, board string) *game.Game {
	t.Helper()
	legend := map[rune][]string{
		'#': {"wall"}, '-': {"floor"}, '.': {"floor", "goal"}, '$': {"floor", "box"}, '*': {"floor", "goal", "box"}, '@': {"floor", "player"},
	}
	files := fstest.MapFS{"pack.yaml": {Data: []byte("version: 1\n")}, "rules.lua": {Data: []byte(luaCode)}}
	pack := must.Get(mapfile.OpenPack(files, ""))(t)
	info := tilemap.Info{Tileset: "sokoban", Rules: "rules.lua"}
	if luaCode == "" {
		info.Rules = "sokoban"
	}
	tileset := must.Get(pack.LoadSharedTileset("board.yaml", info))(t)
	rows := strings.Fields(board)
	m := must.Get(tilemap.New(tilemap.Pt(len(rows[0]), len(rows)), tileset))(t)
	m.SetInfo(info)
	for y, row := range rows {
		for x, symbol := range row {
			for _, name := range legend[symbol] {
				id := must.Get(tileset.FindID(name))(t)
				m.Layer(cmp.Or(tileset.Tile(id).Layer, tilemap.Floor)).SetTile(tilemap.Pt(x, y), id)
			}
		}
	}
	level := must.Get(script.NewLevel(pack.NewFile("board.yaml", m), script.Options{}))(t)
	return must.Get(game.New(level, 0))(t)
}

func analyzeBoard(t testing.TB, luaCode, board string, options analyze.Options) analyze.Report {
	t.Helper()
	return must.Get(analyze.MeasureLevel(t.Context(), startBoard(t, luaCode, board), options))(t)
}

func assertEqual[T comparable](t testing.TB, description string, actual, expected T) {
	t.Helper()
	if actual != expected {
		t.Errorf("%s: got %v, expected %v", description, actual, expected)
	}
}
