package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"tilery/internal/yamldoc"
	"tilery/tilemap/mapfile"
)

// readMapFile reads the regular file at osPath, if it is within the size limit of a map.
// info is nil if the file cannot be examined, and may be set together with err.
func readMapFile(osPath string) (content []byte, info fs.FileInfo, err error) {
	info, err = os.Stat(osPath)
	if err != nil {
		return nil, nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, info, fmt.Errorf("%s is not a regular file", osPath)
	}
	if err := yamldoc.CheckFileLimits(osPath, info.Size(), func() (fs.File, error) { return os.Open(osPath) }); err != nil {
		return nil, info, err
	}
	content, err = os.ReadFile(osPath)
	return content, info, err
}

// HasFileContent reports whether the file at osPath contains exactly expected.
func HasFileContent(osPath string, expected []byte) bool {
	content, _, err := readMapFile(osPath)
	return err == nil && bytes.Equal(content, expected)
}

// ReadMap reads the map name of pack as it is stored, whether or not it is open.
// content is nil if pack is not a directory.
func ReadMap(pack *mapfile.Pack, name string) (file *mapfile.File, content []byte, err error) {
	if _, err := pack.ResolvePath(mapfile.ManifestName, name); err != nil || pack.Dir == "" {
		file, err := pack.LoadMap(name) // which also words the error of Resolve
		return file, nil, err
	}
	content, _, err = readMapFile(pack.OSPath(name))
	if err != nil {
		return nil, nil, err
	}
	file, err = pack.DecodeMap(name, content)
	return file, content, err
}

// IsIOError reports whether err means that a file could not be read, as opposed to a file
// that is missing or is not a valid map. A pack-wide edit must not skip such a file.
func IsIOError(err error) bool {
	_, isSystemError := errors.AsType[syscall.Errno](err)
	return isSystemError && !errors.Is(err, fs.ErrNotExist)
}

// ReloadPack reads the pack that contains the path of the map name in oldPack. The caller may
// modify the result, unless oldPack is not a directory, in which case it is oldPack itself.
func ReloadPack(oldPack *mapfile.Pack, name string) (*mapfile.Pack, error) {
	if oldPack.Dir == "" {
		return oldPack, nil
	}
	file, err := mapfile.NewFile(oldPack.DisplayPath(name), nil)
	if err != nil {
		return nil, err
	}
	return file.Pack, nil
}

func isFileMissing(pack *mapfile.Pack, name string) bool {
	_, err := os.Lstat(pack.OSPath(name))
	return pack.Dir != "" && errors.Is(err, fs.ErrNotExist)
}
