//go:build !linux

package safefile

// copyACL does nothing on this system: a new file inherits its directory's access control list.
func copyACL(_, _ string) {}
