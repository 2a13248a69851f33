package recovery

import (
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap/mapfile"
)

// FuzzLog checks that a recovered map can be saved and loaded.
func FuzzLog(f *testing.F) {
	f.Add(versionOneLog)
	f.Add(strings.Replace(versionOneLog, `"name":"end"`, `"props":{"a":[1,{"b":null}]}`, 1))
	pack := mapfile.BuiltinPacks()[0]
	f.Fuzz(func(t *testing.T, content string) {
		orphan := writeOrphan(t, content)
		orphan.ReadBase()
		if file, err := orphan.LoadMap(pack, "a.yaml"); err == nil {
			must.Get(pack.DecodeMap("a.yaml", must.Get(file.Encode())(t)))(t)
		}
	})
}
