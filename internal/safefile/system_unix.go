//go:build unix

package safefile

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner gives file the owner and group of original, and reports whether it has both.
func copyOwner(file *os.File, original fs.FileInfo) bool {
	expected := original.Sys().(*syscall.Stat_t)
	if file.Chown(int(expected.Uid), int(expected.Gid)) == nil {
		return true
	}
	_ = file.Chown(-1, int(expected.Gid))
	// A file system without owners refuses Chown, but reports one owner for all files.
	info, err := file.Stat()
	if err != nil {
		return false
	}
	actual := info.Sys().(*syscall.Stat_t)
	return actual.Uid == expected.Uid && actual.Gid == expected.Gid
}

// listTerminalSignals returns the signals by which a terminal ends a process.
func listTerminalSignals() []os.Signal {
	return []os.Signal{os.Interrupt, syscall.SIGHUP}
}
