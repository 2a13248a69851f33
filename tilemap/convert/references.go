package convert

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tilery/tilemap/convert/exchange"
)

// referenceReader reads the files that an import's source refers to. The source is
// untrusted and its copies may be published, so the reader records which files are
// external: outside the source's directory.
type referenceReader struct {
	job             *exchange.Job
	output          *outputDirectory
	sourceDirectory string
	externalPaths   map[string]string // the resolved path of each external reference
	externalFiles   map[string][]byte // by resolved path
}

func newReferenceReader(job *exchange.Job, output *outputDirectory) *referenceReader {
	return &referenceReader{
		job:             job,
		output:          output,
		sourceDirectory: filepath.Dir(job.Source),
		externalPaths:   map[string]string{},
		externalFiles:   map[string][]byte{},
	}
}

// readFile reads reference, a slash path that is absolute or relative to the source's directory.
func (r *referenceReader) readFile(reference string) ([]byte, error) {
	filePath := filepath.FromSlash(reference)
	if !filepath.IsAbs(filePath) {
		if !r.job.CopyAbsolutePaths && r.ascendsPastRoot(filePath) {
			return nil, errors.New("it ascends past the root directory, so it acts as an absolute path; allow it with --copy-absolute-paths")
		}
		filePath = filepath.Join(r.sourceDirectory, filePath)
	}
	content, err := r.output.readInput(filePath)
	if err != nil {
		return nil, err
	}
	data := []byte(content)
	if isInsideDirectory(r.sourceDirectory, filePath) {
		return data, nil
	}
	target, err := resolveSymlinks(filePath)
	if err != nil {
		return nil, err
	}
	// Readers accept a file by its extension, which a link must not disguise.
	if !strings.EqualFold(filepath.Ext(target), filepath.Ext(filePath)) {
		return nil, errors.New("it is a link to a file of another type, outside the source's directory")
	}
	r.externalPaths[reference] = target
	r.externalFiles[target] = data
	return data, nil
}

// isExternal reports whether readFile found reference outside the source's directory.
func (r *referenceReader) isExternal(reference string) bool { return r.externalPaths[reference] != "" }

// ascendsPastRoot reports whether relativePath starts with more ".." elements than the
// source's directory has ancestors. Such a path names the same file from any directory.
func (r *referenceReader) ascendsPastRoot(relativePath string) bool {
	directory, err := resolveSymlinks(r.sourceDirectory)
	if err != nil {
		return true
	}
	for element := range strings.SplitSeq(filepath.Clean(relativePath), string(filepath.Separator)) {
		if element != ".." {
			break
		}
		if directory == filepath.Dir(directory) {
			return true
		}
		directory = filepath.Dir(directory)
	}
	return false
}

// warnAboutExternalCopies names the external files that the job copies, by directory.
func (r *referenceReader) warnAboutExternalCopies() {
	copies := slices.Collect(maps.Values(r.job.Files))
	namesByDirectory := map[string][]string{}
	for _, filePath := range slices.Sorted(maps.Keys(r.externalFiles)) {
		isCopied := slices.ContainsFunc(copies, func(data []byte) bool { return bytes.Equal(data, r.externalFiles[filePath]) })
		if isCopied {
			directory := filepath.Dir(filePath)
			namesByDirectory[directory] = append(namesByDirectory[directory], filepath.Base(filePath))
		}
	}
	for _, directory := range slices.Sorted(maps.Keys(namesByDirectory)) {
		r.job.Warnf("files are copied from outside the source's directory, in %s: %.400s",
			directory, strings.Join(namesByDirectory[directory], ", "))
	}
}

// isInsideDirectory reports whether filePath exists in directory, and is not reached
// through a symbolic link that leaves it.
func isInsideDirectory(directory, filePath string) bool {
	absoluteDirectory, directoryErr := filepath.Abs(directory)
	absolutePath, pathErr := filepath.Abs(filePath)
	relativePath, relativeErr := filepath.Rel(absoluteDirectory, absolutePath)
	if errors.Join(directoryErr, pathErr, relativeErr) != nil {
		return false
	}
	root, err := os.OpenRoot(directory)
	if err != nil {
		return false
	}
	defer root.Close()
	_, err = root.Stat(relativePath)
	return err == nil
}

// resolveSymlinks returns filePath as an absolute path with no symbolic links.
func resolveSymlinks(filePath string) (string, error) {
	absolutePath, err := filepath.Abs(filePath)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolutePath)
}
