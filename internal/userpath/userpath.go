// Package userpath interprets paths that a user types where no shell expands them.
// It imports no other package of this module.
package userpath

import (
	"os"
	"path/filepath"
	"strings"
)

// ExpandHome replaces a leading "~/" in path with the user's home directory.
func ExpandHome(path string) string {
	relativePath, found := strings.CutPrefix(filepath.ToSlash(path), "~/")
	if !found {
		return path
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return path
	}
	return filepath.Join(home, relativePath)
}
