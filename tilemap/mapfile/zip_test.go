package mapfile_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"tilery/internal/must"
	"tilery/tilemap/mapfile"
)

// buildZip returns a zip of files, which alternate between a name and its content.
func buildZip(t testingT, files ...string) string {
	return buildZipWithHeaders(t, func(*zip.FileHeader) {}, files...)
}

func buildZipWithHeaders(t testingT, editHeader func(*zip.FileHeader), files ...string) string {
	var data bytes.Buffer
	writer := zip.NewWriter(&data)
	for pair := range slices.Chunk(files, 2) {
		header := &zip.FileHeader{Name: pair[0]}
		editHeader(header)
		file, err := writer.CreateHeader(header)
		must.Do(t, err)
		_, err = file.Write([]byte(pair[1]))
		must.Do(t, err)
	}
	must.Do(t, writer.Close())
	return data.String()
}

// useUnicodePathField moves the name of header to an extra field, and leaves only its ASCII characters.
func useUnicodePathField(header *zip.FileHeader) {
	unicodeName := header.Name
	header.Name = strings.ReplaceAll(unicodeName, "é", "_")
	header.Extra = binary.LittleEndian.AppendUint16([]byte{0x75, 0x70}, uint16(5+len(unicodeName)))
	header.Extra = binary.LittleEndian.AppendUint32(append(header.Extra, 1), crc32.ChecksumIEEE([]byte(header.Name)))
	header.Extra = append(header.Extra, unicodeName...)
}

func TestZipNamesFromOtherPrograms(t *testing.T) {
	const manifest = "levels: [maps/café.yaml]\n"
	for name, data := range map[string]string{
		"backslashes":   buildZip(t, `game\`, "", `game\pack.yaml`, manifest, `game\maps\café.yaml`, sizeLine),
		"dot prefix":    buildZip(t, "./", "", "./pack.yaml", manifest, "./maps/café.yaml", sizeLine),
		"nested twice":  buildZip(t, "a/b/pack.yaml", manifest, "a/b/maps/café.yaml", sizeLine),
		"code page 437": buildZip(t, "\x82/pack.yaml", manifest, "\x82/maps/caf\x82.yaml", sizeLine),
		"updated entry": buildZip(t, "pack.yaml", manifest, "maps/café.yaml", "size: 0", "maps/café.yaml", sizeLine),
		"Unicode path":  buildZipWithHeaders(t, useUnicodePathField, "pack.yaml", manifest, "maps/café.yaml", sizeLine),
		"macOS": buildZip(t, "pack.yaml", manifest, "maps/cafe\u0301.yaml", sizeLine,
			"__MACOSX/pack.yaml", "\x00", "__MACOSX/maps/cafe\u0301.yaml", "\x00", "maps/._cafe\u0301.yaml", "\x00"),
	} {
		t.Run(name, func(t *testing.T) {
			enterTempDirectory(t, "game.zip", data)
			pack := openLevel(t, "game.zip/café").Pack
			files, err := pack.FindFiles(mapfile.MapFile, mapfile.PackFile)
			if err != nil || len(files) != 2 || files[0].Path != "maps/café.yaml" {
				t.Errorf("the pack has the files %v, %v", files, err)
			}
		})
	}
}

func TestInvalidZipIsRejected(t *testing.T) {
	setEncryptedFlag := func(header *zip.FileHeader) { header.Flags |= 1 }
	for expected, data := range map[string]string{
		`"../x", a path that leads outside it`: buildZip(t, "pack.yaml", "", `..\x`, ""),
		`"C:/x", a path that leads outside it`: buildZip(t, "pack.yaml", "", `C:\x`, ""),
		"or in exactly one directory":          buildZip(t, "a/pack.yaml", "", "b/pack.yaml", ""),
		"this zip is encrypted":                buildZipWithHeaders(t, setEncryptedFlag, "pack.yaml", ""),
	} {
		enterTempDirectory(t, "game.zip", data)
		if _, _, err := mapfile.Locate("game.zip"); !strings.Contains(fmt.Sprint(err), expected) {
			t.Errorf("got %v, expected %q", err, expected)
		}
	}
}
