package convert_test

import (
	"os"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap"
	"tilery/tilemap/convert"
	"tilery/tilemap/mapfile"
)

// fuzzTilesetImport checks that an import of a file called sourceName either fails, or writes a tileset that loads.
func fuzzTilesetImport(f *testing.F, sourceName string, options convert.Options, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	image := encodeImage(f, 8, 4, 1)
	f.Fuzz(func(t *testing.T, data []byte) {
		directory := createDirectory(t, fileSet{"land.png": image, sourceName: string(data)})
		if _, err := importSheet(directory, sourceName, "tiles.yaml", options); err == nil {
			pack := &mapfile.Pack{FS: os.DirFS(directory)}
			must.Get(pack.LoadSharedTileset("a.yaml", tilemap.Info{Tileset: "tiles.yaml"}))(t)
		}
	})
}

func FuzzSheetImage(f *testing.F) {
	fuzzTilesetImport(f, "sheet.png", newSheetOptions(1), encodeImage(f, 2, 2, 1),
		"GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\x00\x00\xff\xff\xff,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;")
}

func FuzzTSX(f *testing.F) {
	fuzzTilesetImport(f, "land.tsx", convert.Options{}, `<tileset name="land" tilewidth="4" tileheight="4" tilecount="2" columns="2">
<image source="land.png" width="8" height="4"/><transformations hflip="1" rotate="1"/>
<tile id="1" type="pond" probability="0.5"><properties><property name="solid" type="bool" value="true"/></properties>
<animation><frame tileid="0" duration="9"/><frame tileid="1" duration="9"/></animation></tile>
<wangsets><wangset name="a" type="corner"><wangcolor name="grass"/><wangcolor name="gravel"/><wangtile tileid="0" wangid="0,1,0,2,0,1,0,1"/></wangset></wangsets></tileset>`)
}

func FuzzTSJ(f *testing.F) {
	fuzzTilesetImport(f, "land.tsj", convert.Options{}, `{"type": "tileset", "name": "land", "tilewidth": 4, "tileheight": 4, "image": "land.png",
"terrains": [{"name": "grass"}], "tiles": [{"id": 0, "terrain": [0, 0, -1, 0], "animation": [{"tileid": 1, "duration": 9}]}]}`)
}
