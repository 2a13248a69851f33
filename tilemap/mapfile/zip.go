package mapfile

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"tilery/internal/memorycap"
)

const (
	maxUncompressedSize = 256 << 20
	maxZipSize          = maxUncompressedSize + maxUncompressedSize/16 // allows for the headers
)

var errZipTooLarge = fmt.Errorf("this zip unpacks to more than %d MB, which is the limit for a pack", maxUncompressedSize>>20)

// openZip opens the pack in the zip at osPath, whose metadata is info.
func openZip(osPath string, info fs.FileInfo) (*Pack, error) {
	root, err := readZipPack(osPath, info)
	if err != nil {
		return nil, newFileError(osPath, err)
	}
	return OpenPack(root, osPath)
}

// readZipPack returns the directory of the zip that contains the pack.
func readZipPack(osPath string, info fs.FileInfo) (fs.FS, error) {
	if info.Size() > maxZipSize {
		return nil, errZipTooLarge
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("this is not a regular file")
	}
	if err := memorycap.CheckBlock(info.Size()); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(osPath)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("this zip is damaged (%w); get a new copy", err)
	}
	// The reader indexes File on the first call of Open, so it uses the normalized names.
	archive.File, err = normalizeZipEntries(archive.File)
	if err != nil {
		return nil, err
	}
	packDirectory, err := findPackDirectory(archive.File)
	if err != nil {
		return nil, err
	}
	return fs.Sub(composedNameFS{archive}, packDirectory)
}

// normalizeZipEntries validates entries, and gives each a valid [fs.FS] name. It omits
// directories, macOS metadata, and an entry that a later one with the same name replaces.
func normalizeZipEntries(entries []*zip.File) ([]*zip.File, error) {
	const encryptedFlag = 0x1
	var files []*zip.File
	isSeen := map[string]bool{}
	remainingSize := uint64(maxUncompressedSize)
	for _, entry := range slices.Backward(entries) {
		if entry.UncompressedSize64 > remainingSize { // the zip package enforces the declared size
			return nil, errZipTooLarge
		}
		remainingSize -= entry.UncompressedSize64
		slashName := strings.ReplaceAll(decodeZipName(entry), `\`, "/")
		name := norm.NFC.String(path.Clean(slashName))
		if checkPathInPack(name) != nil {
			return nil, fmt.Errorf("this zip contains %.80q, a path that leads outside it; zip the pack's directory again", slashName)
		}
		isDirectory := strings.HasSuffix(slashName, "/") || entry.Mode().IsDir()
		isMacMetadata := slices.Contains(strings.Split(name, "/"), "__MACOSX")
		if isDirectory || isMacMetadata || isSeen[name] {
			continue
		}
		if entry.Flags&encryptedFlag != 0 {
			return nil, errors.New("this zip is encrypted; unpack it with its password, and open the directory")
		}
		isSeen[name] = true
		entry.Name = name
		files = append(files, entry)
	}
	return files, nil
}

// decodeZipName returns the name of entry in UTF-8. The format's default is code
// page 437, but many programs write UTF-8 without setting the flag for it.
func decodeZipName(entry *zip.File) string {
	if name, found := findUnicodePath(entry); found {
		return name
	}
	if utf8.ValidString(entry.Name) {
		return entry.Name
	}
	name, _ := charmap.CodePage437.NewDecoder().String(entry.Name) // every byte is valid
	return name
}

// findUnicodePath returns the name in entry's Info-ZIP Unicode Path extra field. The field's
// data is a version byte, the CRC-32 of the name that it replaces, and the name in UTF-8.
func findUnicodePath(entry *zip.File) (name string, found bool) {
	const unicodePathID, headerSize, nameOffset = 0x7075, 4, 5
	for extra := entry.Extra; len(extra) >= headerSize; {
		id, size := binary.LittleEndian.Uint16(extra), int(binary.LittleEndian.Uint16(extra[2:]))
		if size > len(extra)-headerSize {
			break
		}
		data := extra[headerSize : headerSize+size]
		extra = extra[headerSize+size:]
		if id == unicodePathID && size > nameOffset && binary.LittleEndian.Uint32(data[1:]) == crc32.ChecksumIEEE([]byte(entry.Name)) {
			return string(data[nameOffset:]), utf8.Valid(data[nameOffset:])
		}
	}
	return "", false
}

// findPackDirectory returns the directory of the least deeply nested pack.yaml, which must be unique.
func findPackDirectory(files []*zip.File) (string, error) {
	var directories []string
	minDepth := 0
	for _, file := range files {
		if path.Base(file.Name) != ManifestName {
			continue
		}
		depth := strings.Count(file.Name, "/")
		if directories == nil || depth < minDepth {
			directories, minDepth = nil, depth
		}
		if depth == minDepth {
			directories = append(directories, path.Dir(file.Name))
		}
	}
	if len(directories) != 1 {
		return "", fmt.Errorf("this zip is not a pack: it needs a %s at its top level, or in exactly one directory", ManifestName)
	}
	return directories[0], nil
}

// composedNameFS opens names in Unicode normal form C. macOS may store an accented
// letter in a file name as two code points, where a reference to the file has one.
type composedNameFS struct{ fs.FS }

// Open implements [fs.FS].
func (c composedNameFS) Open(name string) (fs.File, error) { return c.FS.Open(norm.NFC.String(name)) }
