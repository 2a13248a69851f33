//go:build !unix

package safefile

import (
	"io/fs"
	"os"
)

// copyOwner does nothing: the os package has no file owners on this system.
func copyOwner(*os.File, fs.FileInfo) bool { return true }

// listTerminalSignals returns the signals by which a terminal ends a process.
func listTerminalSignals() []os.Signal { return []os.Signal{os.Interrupt} }
