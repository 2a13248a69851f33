// Package safefile writes files atomically: after any failure, each file has either
// its old or its new content. A [Batch] extends that to several files.
//
// A write follows symbolic links, keeps the permissions and owner of the file that it
// replaces, and refuses a file that the user may not write. The package imports no
// other package of this module.
package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces or creates the file at path. Its directory must exist.
func Write(path string, data []byte) error {
	return WriteFrom(path, bytes.NewReader(data))
}

// WriteFrom is [Write] for content that is read from data.
func WriteFrom(path string, data io.Reader) error {
	return applyChange(&change{path: path, data: data, mayReplace: true})
}

// Create is [Write] for a new file. If path exists and force is false, it changes
// nothing and returns an error that matches [fs.ErrExist].
func Create(path string, data []byte, force bool) error {
	return CreateFrom(path, bytes.NewReader(data), force)
}

// CreateFrom is [Create] for content that is read from data.
func CreateFrom(path string, data io.Reader, force bool) error {
	return applyChange(&change{path: path, data: data, mayReplace: force})
}

// CreateBackup is [Create], without force, for a copy of the file at originalPath.
// The new file gets the original's permissions and, if the user may assign it, its owner.
func CreateBackup(path string, data []byte, originalPath string) error {
	return applyChange(&change{path: path, data: bytes.NewReader(data), permissionSource: originalPath})
}

// CheckWritable returns the error that [Write] would give if the file at path
// exists and may not be replaced.
func CheckWritable(path string) error {
	return wrapSaveError(path, checkWritable(path))
}

func checkWritable(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("it is not a regular file")
	case info.Mode()&0o222 == 0:
		return errors.New("it is read-only")
	}
	// A rename needs permission only for the directory, so the file's own is tested here.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrPermission) {
		return err
	}
	if err == nil {
		file.Close()
	}
	return nil
}

// applyChange stages and commits a single change.
func applyChange(c *change) error {
	if err := c.resolveTarget(); err != nil {
		return wrapSaveError(c.path, err)
	}
	dir := filepath.Dir(c.target)
	defer createMarker(dir)()
	defer c.removeTempFiles()
	if err := c.stage(); err != nil {
		return wrapSaveError(c.path, err)
	}
	if err := c.commit(); err != nil {
		return wrapSaveError(c.path, err)
	}
	syncDirectory(dir)
	return nil
}

// syncDirectory makes the renames in dir durable. On Windows it fails, and is not needed.
func syncDirectory(dir string) {
	file, err := os.Open(dir)
	if err != nil {
		return
	}
	_ = file.Sync()
	file.Close()
}

// wrapSaveError returns err with path in place of the name of any temporary file.
func wrapSaveError(path string, err error) error {
	switch {
	case err == nil || errors.Is(err, ErrInterrupted):
		return err
	case errors.Is(err, fs.ErrExist):
		return fmt.Errorf("%s: %w; choose another name, or replace it with --force", path, fs.ErrExist)
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s: cannot save: its directory does not exist", path)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return fmt.Errorf("%s: cannot save: %w", path, err)
}
