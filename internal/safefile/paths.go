package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// ResolveSymlinks returns the path, without symbolic links, of the file that a write to path
// would change. The file need not exist, but its directory must.
func ResolveSymlinks(path string) (string, error) {
	const maxLinkCount = 40
	for range maxLinkCount {
		dir, name := filepath.Split(path)
		dir, err := filepath.EvalSymlinks(dir + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(dir, name)
		if info, _ := os.Lstat(path); info == nil || info.Mode()&fs.ModeSymlink == 0 {
			return path, nil
		}
		path, err = os.Readlink(path)
		if err != nil {
			return "", err
		}
		if !filepath.IsAbs(path) {
			path = dir + string(filepath.Separator) + path // Join would remove a ".." that follows a link
		}
	}
	return "", errors.New("its symbolic links form a loop")
}

// PathKey returns a string that is equal for all spellings of one file's path: relative or
// absolute, through symbolic links, or in another letter case on a case-insensitive disk.
// The file need not exist, and its key stays the same when it is created.
// It makes a few system calls for each element of path.
func PathKey(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	key, _ := foldPath(resolveExistingPrefix(path))
	return key
}

// resolveExistingPrefix resolves the symbolic links in the part of path that exists.
func resolveExistingPrefix(path string) string {
	if target, err := ResolveSymlinks(path); err == nil {
		return target
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(resolveExistingPrefix(parent), filepath.Base(path))
}

// foldPath normalizes each element of path that is in a case-insensitive directory.
// An element that cannot be probed is assumed to behave like its parent.
func foldPath(path string) (folded string, isCaseInsensitive bool) {
	parent, name := filepath.Dir(path), filepath.Base(path)
	if parent == path {
		return strings.ToUpper(path), false // the root, with its drive letter on Windows
	}
	foldedParent, isCaseInsensitive := foldPath(parent)
	otherCase := strings.ToLower(name)
	if otherCase == name {
		otherCase = strings.ToUpper(name)
	}
	if info, err := os.Lstat(path); err == nil && otherCase != name {
		otherInfo, err := os.Lstat(filepath.Join(parent, otherCase))
		isCaseInsensitive = err == nil && os.SameFile(info, otherInfo)
	}
	if isCaseInsensitive {
		name = norm.NFC.String(strings.ToLower(name))
	}
	return filepath.Join(foldedParent, name), isCaseInsensitive
}
