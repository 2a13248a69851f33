package game_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"tilery/game"
	"tilery/internal/must"
	"tilery/script"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// loadTestFile returns a.yaml: a floor of this size with a player at 0,0. Its
// pack also has the maps b.yaml and c.yaml and the sheet town, and its rules are walk extended by luaCode.
func loadTestFile(t testing.TB, size tilemap.Point, luaCode string) *mapfile.File {
	t.Helper()
	pack := must.Get(mapfile.OpenPack(fstest.MapFS{
		"pack.yaml":  {Data: []byte("version: 1\nrules: rules.lua\ntileset: tiles.yaml\n")},
		"tiles.yaml": {Data: []byte("extends: dungeon\nsheets: {town: {image: town.png}}")},
		"rules.lua":  {Data: []byte("local rules = require('walk')\n" + luaCode + "\nreturn rules")},
		"a.yaml":     {Data: fmt.Appendf(nil, "version: 1\nsize: [%d, %d]\nlayers: {mob: {cells: [{at: [0, 0], tile: player}]}}", size.X, size.Y)},
		"b.yaml":     {Data: []byte("version: 1\nsize: [2, 2]\nlayers: {floor: {cells: [{at: [1, 1], tile: floor}]}}")},
		"c.yaml":     {Data: []byte("version: 1\nsize: [3, 2]\nlayers: {floor: {cells: [{at: [1, 1], tile: floor}]}}")},
	}, ""))(t)
	file := must.Get(pack.LoadMap("a.yaml"))(t)
	floorID := must.Get(file.Map.Tileset().FindID("floor"))(t)
	file.Map.Layer(tilemap.Floor).FillRegion(tilemap.SelectRegion(file.Map.Bounds(), tilemap.AllCells), floorID)
	return file
}

func newLevel(t testing.TB, file *mapfile.File) game.Level {
	t.Helper()
	return must.Get(script.NewLevel(file, script.Options{}))(t)
}

// startTestGame starts a game of the map of loadTestFile, with seed 0.
func startTestGame(t testing.TB, size tilemap.Point, luaCode string) *game.Game {
	t.Helper()
	return must.Get(game.New(newLevel(t, loadTestFile(t, size, luaCode)), 0))(t)
}

func parseMoves(t testing.TB, text string) []game.Move {
	t.Helper()
	return must.Get(game.ParseMoves(text))(t)
}

func runMoves(t testing.TB, g *game.Game, text string) {
	t.Helper()
	must.Do(t, g.RunMoves(parseMoves(t, text)))
}
