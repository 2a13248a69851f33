package mapfile

import (
	"errors"

	"tilery/internal/safefile"
	"tilery/internal/yamldoc"
)

// Batch collects writes that its owner commits together, so that all of the
// files change or none does. The Stage methods add writes to it.
type Batch interface {
	// Write adds the replacement or creation of the file at osPath.
	Write(osPath string, data []byte)
}

// Save writes the map atomically: after an error, the file on disk is unchanged.
func (f *File) Save() error { return f.StageSave(nil) }

// StageSave adds to batch what [File.Save] would write; with a nil batch it writes immediately.
// f needs no update after the commit, and stays usable if the commit fails.
func (f *File) StageSave(batch Batch) error {
	if batch == nil && len(f.imageCopies) > 0 {
		var files safefile.Batch
		if err := f.StageSave(&files); err != nil {
			return err
		}
		return files.Commit()
	}
	if err := f.StageImageCopies(batch); err != nil {
		return err
	}
	encoder := f.newEncoder(false)
	output, err := encoder.encodeMap()
	if err != nil {
		return err
	}
	if err := f.Pack.writeOutput(batch, f.Path, output); err != nil {
		return err
	}
	f.source.savedFormats.Store(&encoder.formats)
	return nil
}

// StageImageCopies adds to batch the images that [File.CopyForPath] has to copy, unless they exist.
// [File.StageSave] calls it.
func (f *File) StageImageCopies(batch Batch) error {
	for name, data := range f.imageCopies {
		if fileExists(f.Pack.OSPath(name)) {
			continue
		}
		if err := f.Pack.writeOutput(batch, name, yamldoc.Output{data}); err != nil {
			return err
		}
	}
	return nil
}

// WriteFile atomically replaces or creates the file at name.
func (p *Pack) WriteFile(name string, data []byte) error { return p.StageFile(nil, name, data) }

// StageFile adds to batch what [Pack.WriteFile] would write.
func (p *Pack) StageFile(batch Batch, name string, data []byte) error {
	return p.writeOutput(batch, name, yamldoc.Output{string(data)})
}

// writeOutput adds the file at name to batch. If batch is nil, it writes the file without copying output.
func (p *Pack) writeOutput(batch Batch, name string, output yamldoc.Output) error {
	if err := p.checkWritePath(name); err != nil {
		return newFileError(p.DisplayPath(name), err)
	}
	if batch == nil {
		return safefile.WriteFrom(p.OSPath(name), output.Reader())
	}
	batch.Write(p.OSPath(name), output.Bytes())
	return nil
}

// checkWritePath rejects a write that would not change a file in the pack's directory.
// An os.Root cannot enforce this, because safefile renames files by their full paths.
func (p *Pack) checkWritePath(name string) error {
	if p.Dir == "" {
		return errors.New("a zip or a built-in pack is read-only; save a copy somewhere else")
	}
	if err := checkPathInPack(name); err != nil {
		return err
	}
	target, err := resolveRealPath(p.OSPath(name))
	if _, isInside := makeRelativePath(p.Dir, target); err != nil || !isInside {
		return errors.New("this is a symbolic link to a file outside the pack; save a copy somewhere else")
	}
	return nil
}
