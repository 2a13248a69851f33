// Package filewatch detects changes to files by polling their metadata. Polling
// also works on network and container mounts, where the operating system sends no
// notifications, and it holds no file descriptors.
//
// The package imports no other package of this module.
package filewatch

import (
	"errors"
	"io/fs"
	"os"
)

// Change is the result of [File.Poll].
type Change uint8

const (
	// Unchanged means that there is nothing to report.
	Unchanged Change = iota
	// Modified means that the file was created, replaced or written. Its content may be the same.
	Modified
	// Removed means that the file was missing in [RemovalPollCount] consecutive polls.
	Removed
)

// RemovalPollCount is the number of consecutive polls that must find no file before
// [Removed] is reported. Some text editors remove a file briefly while they save it.
const RemovalPollCount = 6

// File tracks one file. The zero value has seen no file, so it reports an existing one as [Modified].
type File struct {
	info             fs.FileInfo // nil if no file has been seen
	missingPollCount int
}

// Reset records info as the known state of the file. Call it after reading or
// writing the file, so that the next poll does not report the caller's own change.
func (f *File) Reset(info fs.FileInfo) { *f = File{info: info} }

// Poll compares the file at path with its known state. Each change is reported once.
func (f *File) Poll(path string) Change {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		f.missingPollCount++
		if f.missingPollCount != RemovalPollCount {
			return Unchanged
		}
		f.info = nil
		return Removed
	}
	f.missingPollCount = 0
	if err != nil || isSameVersion(f.info, info) {
		return Unchanged
	}
	f.info = info
	return Modified
}

// isSameVersion reports whether before and after describe the same unmodified file. before may be nil.
func isSameVersion(before, after fs.FileInfo) bool {
	return before != nil && os.SameFile(before, after) && before.ModTime().Equal(after.ModTime()) && before.Size() == after.Size()
}
