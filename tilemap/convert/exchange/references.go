package exchange

import (
	"errors"
	"io/fs"
	"strings"
)

// ErrAbsolutePath is returned for a reference that needs [Options.CopyAbsolutePaths].
var ErrAbsolutePath = errors.New("the path is absolute; import with --copy-absolute-paths if you trust the source")

// IsAbsolutePath reports whether reference is independent of the referring file's
// directory on any operating system: it starts at a root, or has a drive or a URL scheme.
func IsAbsolutePath(reference string) bool {
	return strings.HasPrefix(reference, "/") || strings.HasPrefix(reference, `\`) || strings.Contains(reference, ":")
}

// ReadReference reads a file that the source refers to. An untrusted source could name any
// file on the disk, so an absolute reference fails with [ErrAbsolutePath] by default.
func (j *Job) ReadReference(reference string) ([]byte, error) {
	if IsAbsolutePath(reference) && !j.CopyAbsolutePaths {
		return nil, ErrAbsolutePath
	}
	if j.ReadSourceFile == nil {
		return nil, fs.ErrNotExist
	}
	return j.ReadSourceFile(reference)
}
