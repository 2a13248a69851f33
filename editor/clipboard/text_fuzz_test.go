package clipboard_test

import (
	"testing"

	"tilery/editor/clipboard"
	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// FuzzParseText checks that the tiles that pasted text defines can be saved and loaded.
func FuzzParseText(f *testing.F) {
	f.Add("##\r\n#@界\te\u0301\x1b\n\n")
	pack := mapfile.BuiltinPacks()[0]
	tileset := must.Get(pack.LoadSharedTileset("a.yaml", tilemap.Info{Tileset: "dungeon"}))(f)
	f.Fuzz(func(t *testing.T, text string) {
		clip, err := clipboard.ParseText(text, tileset)
		if err != nil {
			return
		}
		clip.Map.SetInfo(tilemap.Info{Tileset: "dungeon"})
		must.Get(pack.DecodeMap("a.yaml", must.Get(mapfile.Marshal(clip.Map))(t)))(t)
	})
}
