package safefile

import "syscall"

// copyACL gives the file at path the POSIX access control list of originalPath, or none if that
// has none. Errors are ignored, because many file systems have no such lists.
func copyACL(path, originalPath string) {
	const attribute = "system.posix_acl_access"
	size, err := syscall.Getxattr(originalPath, attribute, nil)
	if err != nil {
		_ = syscall.Removexattr(path, attribute) // a list inherited from the directory
		return
	}
	acl := make([]byte, size)
	if _, err := syscall.Getxattr(originalPath, attribute, acl); err == nil {
		_ = syscall.Setxattr(path, attribute, acl, 0)
	}
}
