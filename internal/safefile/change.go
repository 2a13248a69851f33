package safefile

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// change is the creation, replacement or removal of one file. Its steps are
// resolveTarget, stage, commit and removeTempFiles. Only commit alters the file.
//
// Renames go through robustio, which retries while another process on Windows,
// such as a virus scanner, has the file open.
type change struct {
	path             string
	data             io.Reader // nil removes the file
	mayReplace       bool
	permissionSource string // the file whose permissions to copy; "" means the replaced file

	target       string // path with its symbolic links resolved
	stagedPath   string // temporary file with the new content
	rollbackPath string // temporary file with the old content; "" if none is kept
	// writeInPlace is set if the user may write the file but cannot give a new file the same
	// owner. The owner is then kept at the cost of atomicity if the process is killed.
	writeInPlace bool
}

func (c *change) isRemoval() bool { return c.data == nil }

// resolveTarget sets c.target, and checks that the change is allowed.
func (c *change) resolveTarget() error {
	if c.isRemoval() {
		c.target = c.path
		return checkWritable(c.path)
	}
	if _, err := os.Lstat(c.path); err == nil && !c.mayReplace {
		return fs.ErrExist
	}
	target, err := ResolveSymlinks(c.path)
	if err != nil {
		return err
	}
	c.target = target
	return checkWritable(target)
}

// stage writes the new content to a temporary file beside the target.
func (c *change) stage() error {
	c.stagedPath = newTempPath(filepath.Dir(c.target))
	hasSameOwner, err := writeTempFile(c.stagedPath, c.data, cmp.Or(c.permissionSource, c.target))
	c.writeInPlace = !hasSameOwner && c.permissionSource == ""
	if err == nil && c.writeInPlace {
		return c.prepareRollback()
	}
	return err
}

// prepareRollback keeps the target's old content, if any, for rollBack.
func (c *change) prepareRollback() error {
	if _, err := os.Lstat(c.target); c.rollbackPath != "" || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	c.rollbackPath = newTempPath(filepath.Dir(c.target))
	if !c.writeInPlace && os.Link(c.target, c.rollbackPath) == nil {
		return nil
	}
	old, err := os.Open(c.target)
	if err != nil {
		return err
	}
	defer old.Close()
	_, err = writeTempFile(c.rollbackPath, old, c.target)
	return err
}

// commit applies the change. If it fails, the target has its old content.
func (c *change) commit() error {
	switch {
	case c.isRemoval():
		c.rollbackPath = newTempPath(filepath.Dir(c.target))
		return robustio.Rename(c.target, c.rollbackPath)
	case c.writeInPlace:
		if err := overwriteFile(c.target, c.stagedPath); err != nil {
			return errors.Join(err, c.rollBack())
		}
		return nil
	case !c.mayReplace:
		// A hard link cannot replace a file that appeared after resolveTarget.
		// File systems such as FAT have no hard links, and use the rename below.
		if err := os.Link(c.stagedPath, c.target); err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return robustio.Rename(c.stagedPath, c.target)
}

// rollBack undoes commit. It needs an earlier prepareRollback.
func (c *change) rollBack() error {
	switch {
	case c.rollbackPath == "":
		return os.Remove(c.target)
	case c.writeInPlace:
		return overwriteFile(c.target, c.rollbackPath)
	}
	return robustio.Rename(c.rollbackPath, c.target)
}

func (c *change) removeTempFiles() {
	for _, path := range []string{c.stagedPath, c.rollbackPath} {
		if path != "" {
			_ = os.Remove(path)
		}
	}
}

// writeTempFile creates path with the content of data and, if originalPath exists, with its
// permissions and owner. hasSameOwner is false if the user may not assign that owner.
func writeTempFile(path string, data io.Reader, originalPath string) (hasSameOwner bool, err error) {
	original, statErr := os.Stat(originalPath)
	mode := fs.FileMode(0o666)
	if statErr == nil {
		mode = 0o600 // private until the original's permissions are copied
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return false, err
	}
	hasSameOwner = true
	if statErr == nil {
		hasSameOwner = copyOwner(file, original)
		_ = file.Chmod(original.Mode()) // some file systems have no modes
		copyACL(path, originalPath)
	}
	_, err = io.Copy(file, data)
	return hasSameOwner, errors.Join(err, file.Sync(), file.Close())
}

// overwriteFile writes the content of sourcePath into the existing file at path.
func overwriteFile(path, sourcePath string) error {
	data, err := os.ReadFile(sourcePath)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Truncate(int64(len(data))), file.Sync(), file.Close())
}
