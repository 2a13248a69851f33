package convert

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tilery/internal/diag"
	"tilery/internal/safefile"
	"tilery/tilemap/convert/exchange"
)

// existsError is [fs.ErrExist] for one path.
type existsError string

func (e existsError) Error() string { return string(e) + " already exists; add --force to replace it" }
func (e existsError) Unwrap() error { return fs.ErrExist }

// outputDirectory writes the files of one conversion, and never replaces its inputs.
// A name is a slash path relative to the directory.
type outputDirectory struct {
	reportProgress func(doneCount, totalCount int) error // may be nil
	path           string
	inputs         []fs.FileInfo
	editedNames    []string // the files that are replaced without force, because the new content is an edit of theirs
}

// attachJob directs job's output to destination, which is a file if isFile is true,
// and otherwise the directory itself.
func (d *outputDirectory) attachJob(job *exchange.Job, destination string, isFile bool) {
	d.path = destination
	if isFile {
		d.path = filepath.Dir(destination)
	}
	job.OutputStem = strings.TrimSuffix(filepath.Base(destination), filepath.Ext(destination))
	job.ReadOutputFile = d.readFile
}

func (d *outputDirectory) resolvePath(name string) string {
	return filepath.Join(d.path, filepath.FromSlash(name))
}

func (d *outputDirectory) readFile(name string) ([]byte, error) {
	content, _, err := readRegularFile(d.resolvePath(name))
	return []byte(content), err
}

func (d *outputDirectory) hasFile(name string) bool {
	_, err := os.Lstat(d.resolvePath(name))
	return err == nil
}

// readInput reads the file at filePath, and registers it as an input.
func (d *outputDirectory) readInput(filePath string) (string, error) {
	content, info, err := readRegularFile(filePath)
	if err == nil {
		d.inputs = append(d.inputs, info)
	}
	return content, err
}

// registerInput registers the file at filePath as an input, if it exists.
func (d *outputDirectory) registerInput(filePath string) {
	if info, err := os.Stat(filePath); err == nil {
		d.inputs = append(d.inputs, info)
	}
}

// checkNotInput returns an error if filePath is an input under any name.
func (d *outputDirectory) checkNotInput(filePath string) error {
	info, err := os.Stat(filePath)
	if err == nil && slices.ContainsFunc(d.inputs, func(input fs.FileInfo) bool { return os.SameFile(input, info) }) {
		return diag.Errorf(diag.Pos{File: filePath}, "this file is an input of the conversion, so it is not replaced; choose another name")
	}
	return nil
}

// checkContained returns an error if name is below a symbolic link that leaves the directory.
func (d *outputDirectory) checkContained(name string) error {
	parent := path.Dir(name)
	if parent == "." {
		return nil
	}
	root, err := os.OpenRoot(d.path)
	if err == nil {
		defer root.Close()
		_, err = root.Stat(parent)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return diag.Errorf(diag.Pos{File: d.resolvePath(parent)},
			"%s cannot be written here (%v); choose another output directory", path.Base(name), unwrapPathError(err))
	}
	return nil
}

// commitFiles writes files and companions and deletes removals, all or nothing. It skips
// a companion that already exists with the same content, and returns how many it wrote.
func (d *outputDirectory) commitFiles(files, companions map[string][]byte, removals []string, force bool) (companionCount int, err error) {
	companions = maps.Clone(companions)
	maps.DeleteFunc(companions, func(name string, data []byte) bool {
		existing, err := d.readFile(name)
		return err == nil && bytes.Equal(existing, data)
	})
	batch := safefile.Batch{ReportProgress: d.reportProgress}
	for _, name := range removals {
		batch.Remove(d.resolvePath(name))
	}
	isStaged := map[string]bool{}
	for _, group := range []map[string][]byte{files, companions} {
		for _, name := range slices.Sorted(maps.Keys(group)) {
			filePath := d.resolvePath(name)
			if isStaged[filePath] || !filepath.IsLocal(filepath.FromSlash(name)) {
				return 0, fmt.Errorf("%q is not a usable file name in %s; choose another destination", name, d.path)
			}
			if err := d.checkNotInput(filePath); err != nil {
				return 0, err
			}
			if err := d.checkContained(name); err != nil {
				return 0, err
			}
			mayReplace := force || slices.Contains(d.editedNames, name)
			if !mayReplace && d.hasFile(name) {
				return 0, existsError(filePath)
			}
			isStaged[filePath] = true
			batch.Create(filePath, group[name], mayReplace)
		}
	}
	return len(companions), batch.Commit()
}

// commitStream creates the file at filePath from the output of write. If either fails,
// no file has changed.
func (d *outputDirectory) commitStream(filePath string, force bool, write func(io.Writer) error) error {
	reader, writer := io.Pipe()
	writeResult := make(chan error)
	go func() {
		err := write(writer)
		writer.CloseWithError(err)
		writeResult <- err
	}()
	batch := safefile.Batch{ReportProgress: d.reportProgress}
	batch.CreateFrom(filePath, reader, force)
	commitErr := batch.Commit()
	reader.Close()
	if err := <-writeResult; err != nil && !errors.Is(err, io.ErrClosedPipe) {
		return err
	}
	return commitErr
}
