package solve_test

import (
	"cmp"
	"strings"
	"testing"
	"testing/fstest"

	"tilery/game"
	"tilery/game/solve"
	"tilery/internal/must"
	"tilery/script"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// startBoard starts a game on board, whose symbols legend maps to tiles of the
// sokoban tileset. The rules are luaCode or, if that is empty, sokoban.
func startBoard(t testing.TB, luaCode, board string, legend map[rune][]string) *game.Game {
	t.Helper()
	pack := must.Get(mapfile.OpenPack(fstest.MapFS{"pack.yaml": {Data: []byte("version: 1\n")}, "rules.lua": {Data: []byte(luaCode)}}, ""))(t)
	info := tilemap.Info{Tileset: "sokoban", Rules: "rules.lua"}
	if luaCode == "" {
		info.Rules = "sokoban"
	}
	tileset := must.Get(pack.LoadSharedTileset("board.yaml", info))(t)
	rows := strings.Split(strings.Trim(board, "\n"), "\n")
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	m := must.Get(tilemap.New(tilemap.Pt(width, len(rows)), tileset))(t)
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

// startCustomGame starts a game on board, with luaCode as the body of its ruleset.
func startCustomGame(t testing.TB, luaCode, board string) *game.Game {
	t.Helper()
	legend := map[rune][]string{'#': {"wall"}, '-': {"floor"}, '.': {"floor", "goal"}, '$': {"floor", "box"}, '@': {"floor", "player"}}
	return startBoard(t, "local rules = {}\n"+luaCode+"\nreturn rules", board, legend)
}

// mustSolve ends the test unless g is solved.
func mustSolve(t testing.TB, g *game.Game, options solve.Options) solve.Result {
	t.Helper()
	result := must.Get(solve.Solve(t.Context(), g, options))(t)
	if result.Outcome != solve.Solved {
		t.Fatal(result.Summary())
	}
	return result
}

const winOnGoal = `function rules.on_turn() if map.any("player", "goal") then game.win() end end
`
