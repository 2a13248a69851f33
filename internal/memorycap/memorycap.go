// Package memorycap finds how much memory the operating system lets the process use. Exceeding that
// is a fatal error in Go, so the reader of a large input calls [Check] before it allocates.
// Only the caps of Linux are detected: that of the address space, and that of a container.
//
// It must not import any other package of the project.
package memorycap

import "errors"

// ErrExceeded is matched by each error of [Check]. The input may be valid.
var ErrExceeded = errors.New("not enough memory")

// minCheckedBytes is the size below which asking the operating system is slow compared with allocating.
const minCheckedBytes = 4 << 20

// Check returns an error if neededBytes more would not fit under the cap.
func Check(neededBytes int64) error {
	if neededBytes < minCheckedBytes {
		return nil
	}
	return checkAgainstCap(neededBytes, 0)
}

// CheckBlock is [Check] for a single allocation, which needs contiguous addresses.
func CheckBlock(blockBytes int64) error {
	if blockBytes < minCheckedBytes {
		return nil
	}
	return checkAgainstCap(blockBytes, blockBytes)
}
