package schemas_test

import (
	"fmt"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap/mapfile"
)

func TestConflictsMatchSchemas(t *testing.T) {
	validate := newValidator(t)
	for format, kind := range map[string]mapfile.Kind{
		"size: [1, 1]\nlayers: {mob: {cells: [{at: [0, 0], tile: t%d}]}}\n": mapfile.MapFile,
		"size: [%d, 1]\n":            mapfile.MapFile,
		"tiles: {a: {glyph: g%d}}\n": mapfile.TilesetFile,
		"name: %d\nlevels: []\n":     mapfile.PackFile,
	} {
		result := must.Get(mapfile.MergeFiles("file", fmt.Appendf(nil, format, 1), fmt.Appendf(nil, format, 2), fmt.Appendf(nil, format, 3)))(t)
		if err := validate(kind, string(result.Data)); err != nil || len(result.Conflicts) != 1 {
			t.Errorf("expected a valid file with one conflict, but got %v for\n%s", err, result.Data)
		}
	}
}
