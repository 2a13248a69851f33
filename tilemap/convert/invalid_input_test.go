package convert_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap/convert"
)

// The encoders below write to memory, so they cannot fail.

func encodeGzip(data []byte) []byte {
	var output bytes.Buffer
	writer := gzip.NewWriter(&output)
	_, _ = writer.Write(data)
	_ = writer.Close()
	return output.Bytes()
}

func encodeXP(integers ...int32) string {
	data, _ := binary.Append(nil, binary.LittleEndian, integers)
	return string(encodeGzip(data))
}

func encodeZip(files fileSet) string {
	var output bytes.Buffer
	writer := zip.NewWriter(&output)
	for name, content := range files {
		entry, _ := writer.Create(name)
		_, _ = entry.Write([]byte(content))
	}
	_ = writer.Close()
	return output.String()
}

// encodeZipWithDeclaredSize returns a zip whose only entry declares the uncompressed size given.
func encodeZipWithDeclaredSize(size uint64) string {
	var output bytes.Buffer
	writer := zip.NewWriter(&output)
	_, _ = writer.CreateRaw(&zip.FileHeader{Name: "pack.yaml", Method: zip.Deflate, UncompressedSize64: size})
	_ = writer.Close()
	return output.String()
}

func TestInvalidInputIsRejectedWithoutOutput(t *testing.T) {
	const slcStart, slcEnd = "<SokobanLevels>\n<LevelCollection>\n", "</LevelCollection></SokobanLevels>"
	for _, test := range []struct{ name, content, expectedError string }{
		{"engine.json", `{"size": [1, 1], "passable": [true]}`, "cannot be imported"},
		{"map.doc", "", `no format has the extension ".doc"`},

		{"plain.xp", "hello", "not a REXPaint image"},
		{"truncated.xp", encodeXP(-1, 1, 4000, 4000), "truncated"},
		{"huge.xp", encodeXP(-1, 1, 50000, 50000), "too large"},
		{"bomb.xp", encodeXP(append([]int32{-1, 1, 1, 1}, make([]int32, 1<<20)...)...), "data after its last layer"},
		{"layers.xp", encodeXP(-1, 17, 4096, 4096), "268 million cells"},

		{"count.rle", "x = 3, y = 1\no2", "count.rle:2: the pattern ends with a count"},
		{"header.rle", "x = 3, y = 1\n", "a header and no data"},
		{"torus.rle", "#C\nx = 1, y = 1, rule = B3/S23:T9,9\no!", `torus.rle:2: the rule "B3/S23:T9,9" cannot be run`},
		{"long.rle", "x = 1, y = 1\n99999999999o!", "too large"},
		{"states.rle", "x = 1, y = 1\nC!", "'C' is not valid"},
		{"position.lif", "#Life 1.05\n#P 3\n**", "position.lif:2: #P needs"},

		{"none.sok", "just words", "no Sokoban board"},
		{"truncated.xsb", "; 1\n#####\n# $.#\n", "truncated.xsb:2: the board that starts here has 0 players"},
		{"bomb.sok", "#@9999(9999(9999#))", "too large"},
		{"boards.sok", strings.Repeat("4000#|4000(#|)#@#\n\n", 6), "268 million cells"},
		{"levels.sok", strings.Repeat("#@#\n\n", 20_001), "at most 20000 levels"},
		{"lines.sok", strings.Repeat("\n", 4_000_001), "at most 4000000 lines"},
		{"latin.sok", sokobanBoard + "Author: Fran\xe7ois", "latin.sok:4:13: this file is not UTF-8"},

		{"truncated.slc", slcStart + "<Level><L>###", "truncated.slc:3: the XML is truncated"},
		{"other.slc", "<map/>", "not an SLC collection"},
		{"none.slc", slcStart + slcEnd, "no Level element"},
		{"symbol.slc", slcStart + "<Level><L>#</L><L>#@x#</L></Level>" + slcEnd, `symbol.slc:3: row 2 of this level has the character "x"`},
		{"levels.slc", slcStart + strings.Repeat("<Level/>", 20_001) + slcEnd, "at most 20000 levels"},

		{"title.csv", "My map\n1,2\n", "title.csv:2: this row has 2 cells, but the first has 1"},
		{"short.csv", "1,1,1\n1,0\n1,1,1\n", "short.csv:2: this row has 2 cells, but the first has 3"},
		{"quote.csv", "1,\"2\n", "quote.csv:1:"},
		{"tab.txt", "##\n#\t#", "tab.txt:2: this row has a tab"},
		{"latin.txt", "#\xe9", "not UTF-8"},

		{"fake.zip", "hello", "fake.zip: "},
		{"slip.zip", encodeZip(fileSet{"pack.yaml": "version: 1\nlevels: [a.yaml]", "../evil.lua": ""}), "outside"},
		{"bomb.zip", encodeZipWithDeclaredSize(1 << 40), "256 M"},
	} {
		t.Run(test.name, func(t *testing.T) {
			source := createFile(t, test.name, test.content)
			directory := filepath.Dir(source)
			_, err := convert.Formats().Import(source, filepath.Join(directory, "out", "pack"), convert.Options{})
			assertErrorContains(t, err, test.expectedError)
			assertEqual(t, "directory entries", len(must.Get(os.ReadDir(directory))(t)), 1)
		})
	}
}
