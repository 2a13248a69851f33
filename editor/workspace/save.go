package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"tilery/internal/safefile"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// NoPathError reports that a map from a zip file or a built-in pack needs [Workspace.SaveAs].
type NoPathError struct{ Buffer *Buffer }

func (e *NoPathError) Error() string { return e.Buffer.Name() + " has no file to be saved to" }

// SaveBuffers writes buffers to their files. Either every file is written or none is. It returns a
// [*NoPathError] or a [*ConflictError] for the first buffer that needs a decision from the user.
func (w *Workspace) SaveBuffers(buffers ...*Buffer) error {
	reportCheck, reportEncoding := w.config.ReportProgress.WithLabel("checking files"), w.config.ReportProgress.WithLabel("encoding maps")
	for i, buffer := range buffers {
		if err := cmp.Or(reportCheck(i, len(buffers)), buffer.CheckCanSave()); err != nil {
			return err
		}
	}
	batch := w.newBatch()
	contents := make([][]byte, len(buffers))
	for i, buffer := range buffers {
		err := reportEncoding(i, len(buffers))
		if err != nil {
			return err
		}
		contents[i], err = stageMap(&batch, buffer.File)
		if err != nil {
			return fmt.Errorf("not saved: %w", err)
		}
	}
	if err := batch.Commit(); err != nil {
		return fmt.Errorf("not saved: %w", err)
	}
	for i, buffer := range buffers {
		isNewFile := !buffer.HasFile()
		buffer.RecordSave(contents[i])
		if isNewFile {
			buffer.notifyOpened()
		}
	}
	return nil
}

// newBatch returns an empty batch whose commit the user can cancel.
func (w *Workspace) newBatch() safefile.Batch {
	return safefile.Batch{ReportProgress: w.config.ReportProgress.WithLabel("writing files")}
}

// CheckCanSave returns an error if saving could lose the current content of the map's file.
// That is a [*ConflictError] if the file has changes that the map lacks.
func (b *Buffer) CheckCanSave() error {
	if b.File.OSPath() == "" {
		return &NoPathError{b}
	}
	content, isChanged, err := b.readExternalChange()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("not saved, because the existing file cannot be read; use :save-as: %w", err)
	case isChanged || b.divergence != nil:
		return &ConflictError{b, content}
	}
	return nil
}

// stageMap adds the write of file to batch, and returns the content. The file's directory must
// exist: if it was moved, recreating it would separate the map from its pack.
func stageMap(batch *safefile.Batch, file *mapfile.File) ([]byte, error) {
	if _, err := os.Stat(filepath.Dir(file.OSPath())); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: its directory does not exist", file.Pack.DisplayPath(file.Path))
	}
	content, err := file.Encode()
	if err != nil {
		return nil, err
	}
	batch.Write(file.OSPath(), content)
	return content, nil
}

// SaveAs writes buffer to userPath and makes that its file. The previous file is not changed.
// Unless force is true, an existing file gives an [*ExistsError]. If userPath is the buffer's
// own file, SaveAs is [Workspace.SaveBuffers]. Images outside the new pack are copied into it.
// The warnings name what the map cannot reach from there.
func (w *Workspace) SaveAs(buffer *Buffer, userPath string, force bool) (warnings []*tilemap.SourceError, err error) {
	osPath, err := ParseMapPath(userPath)
	if err != nil {
		return nil, err
	}
	file, err := buffer.File.CopyForPath(osPath)
	if err != nil {
		return nil, err
	}
	switch other := w.FindBuffer(file.Pack, file.Path); {
	case other == buffer:
		return nil, w.SaveBuffers(buffer)
	case other != nil:
		return nil, fmt.Errorf("%s is open in another tab; close that first", other.Name())
	}
	if _, err := os.Lstat(osPath); err == nil && !force {
		return nil, &ExistsError{osPath}
	}
	batch := w.newBatch()
	content, err := stageMap(&batch, file)
	if err == nil {
		err = file.StageImageCopies(&batch)
	}
	if err == nil {
		err = batch.Commit()
	}
	if err != nil {
		return nil, fmt.Errorf("not saved: %w", err)
	}
	w.config.BeforeEdit()
	buffer.moveToFile(file)
	buffer.RecordSave(content)
	buffer.notifyOpened()
	return file.Warnings, nil
}

// ExistsError reports that a file was not written because Path exists. It matches [fs.ErrExist].
type ExistsError struct{ Path string }

func (e *ExistsError) Error() string { return e.Path + " already exists" }

// Unwrap returns [fs.ErrExist].
func (e *ExistsError) Unwrap() error { return fs.ErrExist }

// moveToFile makes file, a copy of the buffer's file for another path, the buffer's file.
// If the copy has different settings or local definitions, the earlier undo steps are not valid at
// the new path. The move is then an undo step itself, which returns to the previous file.
func (b *Buffer) moveToFile(file *mapfile.File) {
	m := b.Map()
	isSameMap := reflect.DeepEqual(file.Map.Info(), m.Info()) && len(file.Map.Tileset().LocalTiles()) == len(m.Tileset().LocalTiles()) &&
		hasSameLocalSheets(file.Map.Tileset(), m.Tileset())
	if isSameMap {
		b.File = file.WithMap(m)
		b.divergence = nil
		b.MarkSaved() // so that the new log starts empty
		b.bindToPath()
	} else {
		diskContent, savedVersion := b.diskContent, b.SavedVersion
		var otherDivergence *divergence
		b.SwapState("save as", func() {
			b.File, file = file, b.File
			b.diskContent, diskContent = diskContent, b.diskContent
			b.SavedVersion, savedVersion = savedVersion, b.SavedVersion
			b.divergence, otherDivergence = otherDivergence, b.divergence
			b.bindToPath()
		})
	}
	b.SyncSharedTiles()
}

// hasSameLocalSheets reports whether the local sheets of a and b have the same image paths, which lead to the same files.
func hasSameLocalSheets(a, b *tilemap.Tileset) bool {
	return slices.EqualFunc(a.LocalDefinitions().Sheets, b.LocalDefinitions().Sheets, func(sheetA, sheetB *tilemap.Sheet) bool {
		packA, nameA := mapfile.ImagePath(sheetA.Image)
		packB, nameB := mapfile.ImagePath(sheetB.Image)
		return sheetA.ImagePath == sheetB.ImagePath && (packA == nil || packB == nil || packA.OSPath(nameA) == packB.OSPath(nameB))
	})
}
