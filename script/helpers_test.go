package script

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tilery/game"
	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// packFiles maps paths to contents that are added to the sample pack, or replace its files.
type packFiles map[string]string

func (f packFiles) withFiles(others packFiles) packFiles {
	maps.Copy(f, others)
	return f
}

// newRulesetPack returns a ruleset in which body starts on line 2 of rules.lua.
func newRulesetPack(body string) packFiles {
	return packFiles{"rules.lua": "local rules = {}\n" + body + "\nreturn rules\n"}
}

// newOnMovePack returns a ruleset whose on_move is body, starting on line 3 of rules.lua.
func newOnMovePack(body string) packFiles {
	return newRulesetPack("function rules.on_move(dx, dy)\n" + body + "\nend")
}

func readSampleFile(t testing.TB, name string) string {
	t.Helper()
	return string(must.Get(os.ReadFile("testdata/sample/" + name))(t))
}

// loadSampleMap loads yard.yaml of the sample pack with files. If there is a
// rules.lua, it is the pack's ruleset.
func loadSampleMap(t testing.TB, files packFiles) *mapfile.File {
	t.Helper()
	fileSystem := fstest.MapFS{}
	for _, name := range []string{"pack.yaml", "tiles.yaml", "yard.yaml", "cellar.yaml"} {
		fileSystem[name] = &fstest.MapFile{Data: []byte(readSampleFile(t, name))}
	}
	for name, text := range files {
		fileSystem[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if files["rules.lua"] != "" {
		fileSystem["pack.yaml"].Data = append(fileSystem["pack.yaml"].Data, "rules: rules.lua\n"...)
	}
	pack := must.Get(mapfile.OpenPack(fileSystem, ""))(t)
	return must.Get(pack.LoadMap("yard.yaml"))(t)
}

// testGame is a game of the sample pack, with the lines that its scripts printed.
type testGame struct {
	*game.Game
	printed []string
}

func startGame(t testing.TB, files packFiles) (*testGame, error) {
	t.Helper()
	started := &testGame{}
	level, err := NewLevel(loadSampleMap(t, files), Options{Print: func(line string) {
		started.printed = append(started.printed, strings.ReplaceAll(line, "\t", " "))
	}})
	if err == nil {
		level.RecordsPresentation = true
		started.Game, err = game.New(level, 0)
	}
	return started, err
}

func (g *testGame) runMoves(text string) error {
	moves, err := game.ParseMoves(text)
	if err != nil {
		return err
	}
	return g.RunMoves(moves)
}

// playMoves starts a game and plays moves. Any error fails the test.
func playMoves(t testing.TB, files packFiles, moves string) *testGame {
	t.Helper()
	played := must.Get(startGame(t, files))(t)
	if err := played.runMoves(moves); err != nil {
		t.Fatal(err)
	}
	return played
}

// captureError starts a game, plays moves, and returns the text of the first error.
func captureError(t *testing.T, files packFiles, moves string) string {
	t.Helper()
	played, err := startGame(t, files)
	if err == nil {
		err = played.runMoves(moves)
	}
	return strings.TrimSuffix(fmt.Sprint(err), " (move 1, right)")
}

// collectOutput returns the printed lines, followed by the game's messages.
func (g *testGame) collectOutput() []string {
	lines := slices.Clone(g.printed)
	for _, message := range g.Messages() {
		lines = append(lines, message.Text)
	}
	return lines
}

func assertOutput(t *testing.T, played *testGame, expected ...string) {
	t.Helper()
	if got := played.collectOutput(); !slices.Equal(got, expected) {
		t.Errorf("got %q, expected %q", got, expected)
	}
}

// evalAndCapture runs code on tileMap in a new console, and returns what it
// prints, followed by its error.
func evalAndCapture(tileMap *tilemap.Map, code string) string {
	var lines []string
	console := NewConsole(func(line string) { lines = append(lines, line) }, 0)
	if err := console.EvalLine(&mapfile.File{Map: tileMap}, code); err != nil {
		lines = append(lines, err.Error())
	}
	return strings.Join(lines, " ")
}
