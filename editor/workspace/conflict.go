package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"tilery/internal/safefile"
)

// ConflictError reports that a map has unsaved edits and its file has been changed elsewhere.
// No way to resolve it loses a version: a merge has both, and the others write a backup file.
type ConflictError struct {
	Buffer *Buffer
	// FileContent is the version on disk.
	FileContent []byte
}

func (e *ConflictError) Error() string { return e.Buffer.Name() + " changed on disk" }

// KeepBuffer backs up the version on disk, so that the next save may replace it.
// It returns the base name of the backup.
func (e *ConflictError) KeepBuffer() (backupName string, err error) {
	backupName, err = createBackup(e.Buffer.File.OSPath(), e.FileContent)
	if err != nil {
		return "", err
	}
	e.Buffer.divergence = nil
	e.Buffer.markUnsaved(e.FileContent)
	return backupName, nil
}

// LoadFile backs up the buffer's version and loads the version on disk, as an undo step.
// It returns the base name of the backup.
func (e *ConflictError) LoadFile() (backupName string, err error) {
	file, err := e.Buffer.File.Pack.DecodeMap(e.Buffer.File.Path, e.FileContent)
	if err != nil {
		return "", wrapReloadError(err)
	}
	content, err := e.Buffer.File.Encode()
	if err != nil {
		return "", err
	}
	backupName, err = createBackup(e.Buffer.File.OSPath(), content)
	if err != nil {
		return "", err
	}
	e.Buffer.acceptFileChanges("reload", file, e.FileContent)
	e.Buffer.RecordSave(e.FileContent)
	return backupName, nil
}

// createBackup writes content to osPath.N.bak, for the first N that is unused, with the
// permissions and the owner of osPath. It returns the backup's base name.
func createBackup(osPath string, content []byte) (string, error) {
	for number := 1; ; number++ {
		backupPath := fmt.Sprintf("%s.%d.bak", osPath, number)
		err := safefile.CreateBackup(backupPath, content, osPath)
		if !errors.Is(err, fs.ErrExist) {
			return filepath.Base(backupPath), err
		}
	}
}
