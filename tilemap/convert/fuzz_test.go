package convert_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap/convert"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

// fuzzFormat checks that any input that the format accepts can be saved and loaded as the
// same map, and that its export can be imported. encodeInput, if not nil, wraps each input.
func fuzzFormat(f *testing.F, formatName string, encodeInput func([]byte) []byte, seeds ...string) {
	const maxMapBytes = 1 << 18
	formats := convert.Formats()
	format := formats[slices.IndexFunc(formats, func(format convert.Format) bool { return format.Name == formatName })]
	newJob := func() *exchange.Job { return &exchange.Job{Source: "fuzz"} }
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	emptyPack := &mapfile.Pack{FS: os.DirFS(f.TempDir())}
	f.Fuzz(func(t *testing.T, data []byte) {
		if encodeInput != nil {
			data = encodeInput(data)
		}
		imported, err := format.Parse(newJob(), string(data))
		if err != nil || imported.Levels[0].Map.EstimateBytes() > maxMapBytes {
			return
		}
		m := imported.Levels[0].Map
		file := must.Get(emptyPack.DecodeMap("map.yaml", must.Get(mapfile.Marshal(m))(t)))(t)
		assertEqual(t, "the saved map", file.Map.Hash(), m.Hash())
		if format.Write == nil {
			return
		}
		if exported, err := format.Write(newJob(), convert.Level{File: file}); err == nil {
			must.Get(format.Parse(newJob(), string(exported)))(t)
		}
	})
}

func FuzzSokoban(f *testing.F) {
	fuzzFormat(f, "sokoban", nil, sokobanCollection, "Level 1\n;Title: a\n'b'\n"+sokobanBoard+"-\n#\n\n; 2\n"+sokobanBoard)
}

func FuzzSLC(f *testing.F) {
	fuzzFormat(f, "slc", nil, `<SokobanLevels><Title>a</Title><LevelCollection><Level Id="b"><L>#@$.#</L></Level></LevelCollection></SokobanLevels>`)
}

func FuzzText(f *testing.F) {
	fuzzFormat(f, "text", nil, "####\n#@界#\n#e\u0301 ?\n", "\u00a0", "\ufeff\ufeff")
}

func FuzzCSV(f *testing.F) {
	fuzzFormat(f, "csv", nil, "wall,3\n-1,\"'=a\"\n", "sep=;\n@;#", "sep=;", "1,1,\n1,1\n1,1,")
}

func FuzzLife(f *testing.F) {
	fuzzFormat(f, "life", nil, "#N a\n#C b\nx = 3, y = 2, rule = B3/S23\nbo$3o!", "!Name: a\n.O\nOO", "#Life 1.05\n#R 23/3\n#P -1 2\n*.*", "1 2\n-3 4")
}

func FuzzREXPaint(f *testing.F) {
	fuzzFormat(f, "xp", encodeGzip, "\xff\xff\xff\xff\x01\x00\x00\x00\x01\x00\x00\x00\x02\x00\x00\x00@\x00\x00\x00abcdef \x00\x00\x00abc\xff\x00\xff")
}

// FuzzImportZip checks that an import creates its destination or nothing.
func FuzzImportZip(f *testing.F) {
	f.Add([]byte(encodeZip(fileSet{"pack.yaml": "version: 1\nlevels: [m/a.yaml]", "m/a.yaml": "version: 1\nsize: [1, 1]", "r.lua": ""})))
	f.Fuzz(func(t *testing.T, data []byte) {
		source := createFile(t, "a.zip", string(data))
		directory := filepath.Dir(source)
		expectedEntryCount := 2
		if _, err := convert.Formats().Import(source, filepath.Join(directory, "out"), convert.Options{}); err != nil {
			expectedEntryCount = 1
		}
		assertEqual(t, "directory entries", len(must.Get(os.ReadDir(directory))(t)), expectedEntryCount)
	})
}
