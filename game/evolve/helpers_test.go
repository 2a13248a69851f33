package evolve_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"tilery/game"
	"tilery/game/evolve"
	"tilery/internal/must"
	"tilery/script"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// plainRoom has two boxes. See [formatRoom] for its symbols.
const plainRoom = `
#######
#,,,,,#
#,,$x,#
#@,,,,#
#,,$x,#
#######`

// oneBoxRoom is plainRoom with one box, which is far faster to solve.
const oneBoxRoom = "####### #,,,,,# #,,$x,# #@,,,,# #,,,,,# #######"

// formatRoom returns the YAML of a map with header. In rows, "#" is a wall, "," a floor, "@" the
// player, "$" a box, "x" a goal, and "*" a box on a goal.
func formatRoom(header, rows string) string {
	lines := strings.Fields(rows)
	text := fmt.Sprintf("version: 1\n%s\nsize: [%d, %d]\nlayers:\n", header, len(lines[0]), len(lines))
	for _, layer := range []struct {
		name, legend string
		replacements []string
	}{
		{"floor", `{"#": wall, ",": floor}`, []string{"@", ",", "$", ",", "x", ",", "*", ","}},
		{"doodad", `{"x": goal}`, []string{"#", ".", ",", ".", "@", ".", "$", ".", "*", "x"}},
		{"mob", `{"@": player, "$": box}`, []string{"#", ".", ",", ".", "x", ".", "*", "$"}},
	} {
		layerRows := strings.NewReplacer(layer.replacements...).Replace(strings.Join(lines, "\n      "))
		text += fmt.Sprintf("  %s:\n    legend: %s\n    rows: |\n      %s\n", layer.name, layer.legend, layerRows)
	}
	return text
}

// loadFile returns mapText as a file in a pack whose rules.lua is rulesText.
func loadFile(t testing.TB, mapText, rulesText string) *mapfile.File {
	t.Helper()
	files := fstest.MapFS{
		"pack.yaml":  {Data: []byte("levels: [level.yaml]")},
		"level.yaml": {Data: []byte(mapText)},
		"rules.lua":  {Data: []byte(rulesText)},
	}
	return must.Get(must.Get(mapfile.OpenPack(files, ""))(t).LoadMap("level.yaml"))(t)
}

func newLevel(file *mapfile.File) (game.Level, error) { return script.NewLevel(file, script.Options{}) }

func loadSokoban(t testing.TB, rows string) game.Level {
	t.Helper()
	return must.Get(newLevel(loadFile(t, formatRoom("rules: sokoban", rows), "")))(t)
}

// loadCustomRoom returns rows as a level whose ruleset is Sokoban, changed by code.
func loadCustomRoom(t testing.TB, rows, code string) game.Level {
	t.Helper()
	rulesText := "local rules = {}\nfor key, value in pairs(require 'sokoban') do rules[key] = value end\n" + code + "\nreturn rules"
	return must.Get(newLevel(loadFile(t, formatRoom("rules: rules.lua\ntileset: sokoban", rows), rulesText)))(t)
}

// mustEvolve fails the test unless the run finds a candidate.
func mustEvolve(t testing.TB, level game.Level, options evolve.Options) evolve.Result {
	t.Helper()
	if options.Workers == 0 {
		options.Workers = 1 // so that the result does not depend on the machine
	}
	result := must.Get(evolve.Evolve(t.Context(), level, options))(t)
	if result.Best() == nil {
		t.Fatal(result.DescribeFailure())
	}
	return result
}

func buildMap(t testing.TB, level game.Level, candidate evolve.Candidate) *tilemap.Map {
	t.Helper()
	m := must.Get(level.Load(level.Path))(t)
	must.Do(t, candidate.ApplyTo(m))
	return m
}

// findShortestLength is a plain breadth-first search over the arrow keys, which uses no hook. It returns -1 if m is unsolvable.
func findShortestLength(t testing.TB, level game.Level, m *tilemap.Map) int {
	t.Helper()
	g := must.Get(game.NewQuiet(level.WithMap(m), 0))(t)
	explorer := must.Get(game.NewExplorer(g.Level(), 0, g.Position(), nil))(t)
	root, _ := explorer.SaveSnapshot()
	isVisited := map[tilemap.Hash]bool{}
	frontier := []game.Snapshot{root}
	for length := 1; len(frontier) > 0; length++ {
		var next []game.Snapshot
		for i := range frontier {
			must.Do(t, explorer.LoadSnapshot(&frontier[i]))
			for actionIndex, action := range g.Spec().Actions {
				must.Get(explorer.ApplyMove(actionIndex, game.Move{Action: action.Name}))(t)
				if explorer.Game().Status() == game.Won {
					return length
				}
				if hash := explorer.Game().Hash(); !isVisited[hash] {
					isVisited[hash] = true
					snapshot, _ := explorer.SaveSnapshot()
					next = append(next, snapshot)
				}
				explorer.UndoMove()
			}
		}
		frontier = next
	}
	return -1
}

func listCells(t testing.TB, m *tilemap.Map, nameOrTag string) *tilemap.Region {
	t.Helper()
	return tilemap.SelectRegion(m.Bounds(), m.MatchMask(must.Get(m.Tileset().FindMatch(nameOrTag))(t)))
}
