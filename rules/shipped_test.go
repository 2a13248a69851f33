package rules_test

import (
	"io/fs"
	"slices"
	"testing"

	"tilery/game"
	"tilery/game/replay"
	"tilery/internal/must"
	"tilery/script"
	"tilery/tilemap/mapfile"
)

func TestEveryShippedLevelHasARecordedWin(t *testing.T) {
	for _, pack := range mapfile.BuiltinPacks() {
		t.Run(pack.BuiltinName, func(t *testing.T) {
			t.Parallel()
			var won []string
			for _, path := range must.Get(fs.Glob(pack.FS, "*"+replay.FileSuffix))(t) {
				recorded, place, err := replay.Load(mapfile.FileRef{Pack: pack, Path: path})
				if err != nil {
					t.Fatal(err)
				}
				file := must.Get(place.Pack.LoadMap(place.Path))(t)
				if g, err := recorded.Verify(must.Get(script.NewLevel(file, script.Options{}))(t)); err != nil {
					t.Errorf("%s: %v", path, err)
				} else if g.Status() == game.Won {
					won = append(won, file.Path)
				}
			}
			for _, level := range pack.Levels {
				if endless := pack.Rules == "life"; !endless && !slices.Contains(won, level) {
					t.Errorf("%s has no recorded win; save one with tilery solve --save", level)
				}
			}
		})
	}
}
