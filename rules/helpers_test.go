package rules_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"tilery/game"
	"tilery/internal/must"
	"tilery/script"
	"tilery/tilemap/mapfile"
)

func loadLevel(t testing.TB, files fs.FS, path string) game.Level {
	t.Helper()
	pack := must.Get(mapfile.OpenPack(files, ""))(t)
	return must.Get(script.NewLevel(must.Get(pack.LoadMap(path))(t), script.Options{}))(t)
}

// loadLevelFromTexts makes a pack of maps, given as name, text, name, text, and returns the first.
func loadLevelFromTexts(t testing.TB, rules string, namesAndTexts ...string) game.Level {
	t.Helper()
	files := fstest.MapFS{"pack.yaml": {Data: []byte("version: 1\nlevels: []\nrules: " + rules)}}
	for i := 0; i < len(namesAndTexts); i += 2 {
		files[namesAndTexts[i]] = &fstest.MapFile{Data: []byte("version: 1\n" + namesAndTexts[i+1])}
	}
	return loadLevel(t, files, namesAndTexts[0])
}

// playMoves plays moves, and returns the new messages, one on each line.
func playMoves(t testing.TB, g *game.Game, moves string) string {
	t.Helper()
	before := len(g.Messages())
	if err := g.RunMoves(must.Get(game.ParseMoves(moves))(t)); err != nil {
		t.Fatal(err)
	}
	var messages []string
	for _, message := range g.Messages()[min(before, len(g.Messages())):] {
		messages = append(messages, message.Text)
	}
	return strings.Join(messages, "\n")
}
