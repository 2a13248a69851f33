package script

import (
	"testing"
	"testing/fstest"

	"tilery/game"
	"tilery/internal/must"
	"tilery/tilemap/mapfile"
)

func TestLevelsShareChunksOnlyOfEqualCode(t *testing.T) {
	files := fstest.MapFS{
		"a.yaml":    {Data: []byte("size: [1, 1]\nrules: rules.lua\n")},
		"rules.lua": {Data: []byte(`print(require("module")) return { on_move = print }`)},
	}
	var printed string
	options := Options{Chunks: new(ChunkCache), Print: func(line string) { printed += line }}
	for _, code := range []string{"return 1", "return 1", "return 2"} {
		files["module.lua"] = &fstest.MapFile{Data: []byte(code)}
		file := must.Get((&mapfile.Pack{FS: files}).LoadMap("a.yaml"))(t)
		must.Get(game.New(must.Get(NewLevel(file, options))(t), 0))(t)
	}
	if chunkCount := len(options.Chunks.chunks.values); printed != "112" || chunkCount != 3 {
		t.Errorf("printed %q with %d chunks, expected 112 with 3", printed, chunkCount)
	}
}
