package mapfile_test

import (
	"io/fs"
	"testing"

	"tilery/maps"
	"tilery/tilemap/mapfile"
)

func TestBuiltinMapsLoadWithoutWarnings(t *testing.T) {
	manifests, _ := fs.Glob(maps.FS, "*/pack.yaml")
	packs := mapfile.BuiltinPacks()
	if len(packs) == 0 || len(packs) != len(manifests) {
		t.Fatalf("%d of the packs %v open", len(packs), manifests)
	}
	for _, p := range packs {
		names, err := p.ListMaps()
		if err != nil || len(names) < len(p.Levels) {
			t.Fatalf("%s: maps %v, %v", p.BuiltinName, names, err)
		}
		for _, name := range names {
			f, err := p.LoadMap(name)
			if err != nil {
				t.Error(err)
				continue
			}
			if len(f.Warnings)+len(f.UnknownKeys) > 0 {
				t.Error(f.Warnings, f.UnknownKeys)
			}
			if text, _ := p.ReadText(name); encodeFile(t, f) != text {
				t.Errorf("%s changes when it is saved", p.DisplayPath(name))
			}
		}
	}
}
