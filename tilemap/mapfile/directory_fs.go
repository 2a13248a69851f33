package mapfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

var errLinkOutsidePack = errors.New("a symbolic link leads outside the pack")

// directoryFS is the file system of the directory at this absolute path, which has no symbolic
// links. An [os.Root] confines each operation to the directory. The root is open only during
// the operation, so a Pack holds no file descriptor and needs no Close.
type directoryFS string

// Open implements [fs.FS].
func (d directoryFS) Open(name string) (fs.File, error) { return callInRoot(d, name, fs.FS.Open) }

// Stat implements [fs.StatFS]. Unlike Open, it does not block on a named pipe.
func (d directoryFS) Stat(name string) (fs.FileInfo, error) { return callInRoot(d, name, fs.Stat) }

func callInRoot[T any](directory directoryFS, name string, operation func(fs.FS, string) (T, error)) (T, error) {
	var zero T
	root, err := os.OpenRoot(string(directory))
	if err != nil {
		return zero, err
	}
	defer root.Close()
	result, err := operation(root.FS(), name)
	if err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
		return result, err
	}
	// A root rejects an absolute symbolic link, and one that leaves the directory and
	// returns. A pack allows both, so try again with the path of the link's target.
	target, err := filepath.EvalSymlinks(filepath.Join(string(directory), filepath.FromSlash(name)))
	if err != nil {
		return zero, err
	}
	targetName, isInside := makeRelativePath(string(directory), target)
	if !isInside {
		return zero, &fs.PathError{Op: "open", Path: name, Err: errLinkOutsidePack}
	}
	return operation(root.FS(), targetName)
}
