package tiled_test

import (
	"io/fs"
	"os"
	"path"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/convert/tiled"
	"tilery/tilemap/mapfile"
)

// fuzzRoundTrip checks that every accepted input can be saved and loaded as the same map,
// and that writeMap turns that map into an input that is accepted again.
func fuzzRoundTrip(f *testing.F, writeMap func(*exchange.Job, *tilemap.Map) ([]byte, error), seeds ...string) {
	const maxMapBytes = 1 << 18
	files := newVillageFiles(f)
	newJob := func() *exchange.Job {
		return &exchange.Job{Source: "fuzz", ReadSourceFile: func(reference string) ([]byte, error) {
			if content, exists := files[path.Join("maps", reference)]; exists {
				return []byte(content), nil
			}
			return nil, fs.ErrNotExist
		}}
	}
	for _, seed := range seeds {
		f.Add(seed)
	}
	emptyPack := &mapfile.Pack{FS: os.DirFS(f.TempDir())}
	f.Fuzz(func(t *testing.T, input string) {
		pack, err := tiled.Read(newJob(), input)
		if err != nil || pack.Levels[0].Map.EstimateBytes() > maxMapBytes {
			return
		}
		imported := pack.Levels[0].Map
		loaded := must.Get(emptyPack.DecodeMap("map.yaml", must.Get(mapfile.Marshal(imported))(t)))(t).Map
		assertEqual(t, "saved map", loaded.Hash(), imported.Hash())
		if output, err := writeMap(newJob(), loaded); err == nil {
			must.Get(tiled.Read(newJob(), string(output)))(t)
		}
	})
}

func FuzzTMX(f *testing.F) {
	fuzzRoundTrip(f, tiled.WriteTMX, villageTMX, leverTMX,
		`<map width="4" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1" name="t" tilewidth="4" tileheight="6" spacing="1"><tileoffset x="1"/>
<properties><property name="tilery:sheet" value="t"/></properties><image source="../art/land.png" trans="00ff00"/>
<tile id="1"><animation><frame tileid="0" duration="9"/></animation></tile></tileset><tileset firstgid="4"><tile id="0" width="3" height="2"><image source="../art/land.png"/></tile></tileset>
<group opacity="0.5" tintcolor="#ff8000" offsetx="2"><imagelayer><image source="../art/land.png"/></imagelayer>`+overlappingObjects+`</group></map>`,
		`<map width="1" height="1"><properties><property name="tilery:map" value="{version: 1, size: [1, 1], tiles: {a: {glyph: a}}}"/></properties>
<tileset firstgid="1"><properties><property name="tilery:generated" type="bool" value="true"/></properties><tile id="0" type="a"/></tileset>
<layer name="a" width="1" height="1">`+formatZlibData([]byte{1, 0, 0, 0})+`</layer><layer width="1" height="1"><data><tile gid="1"/></data></layer></map>`,
		`<map orientation="hexagonal" staggeraxis="x" hexsidelength="3" width="4" height="4" tilewidth="8" tileheight="8"><objectgroup name="solid" offsetx="3">
<object id="1" x="2" y="3" rotation="20"><polygon points="0,0 20,1 9,19"/></object></objectgroup></map>`)
}

func FuzzTMJ(f *testing.F) {
	fuzzRoundTrip(f, tiled.WriteTMJ, `{"type":"map","infinite":true,"width":1,"height":1,"tilewidth":8,"tileheight":8,"orientation":"isometric",
"tilesets":[{"firstgid":1,"name":"t","image":"../art/land.png","tilewidth":8,"tileheight":8,"tiles":[{"id":0,"properties":[{"name":"a","type":"class","value":{"b":[1]}}]}]}],
"layers":[{"type":"tilelayer","name":"a","chunks":[{"x":-2,"y":0,"width":2,"height":1,"data":[1,2]}]},
{"type":"tilelayer","name":"b","encoding":"base64","chunks":[{"x":0,"y":0,"width":1,"height":1,"data":"AQAAAA=="}]},
{"type":"objectgroup","name":"mob","objects":[{"id":1,"name":"n","type":"collision","x":1,"y":2,"width":20,"height":9,"polygon":[{"x":0,"y":1}],
"properties":[{"name":"p","type":"list","value":[{"type":"int","value":1}]}]},{"gid":2,"text":{"text":"hi"}}]}]}`)
}
