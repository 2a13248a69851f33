package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tilery/internal/userpath"
	"tilery/tilemap/mapfile"
)

// ErrReadOnlyPack is returned for a change to a pack that is a zip file or is built in.
var ErrReadOnlyPack = errors.New("this pack cannot be changed; save the map somewhere else first")

// ParseFileName converts name, as a user typed it, to the base name of a map file.
func ParseFileName(name string) (string, error) {
	if mapfile.IsYAML(name) {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	if name == "" || name[0] == '.' || strings.ContainsAny(name, `/\:*?"<>|#`) || mapfile.CheckMapName(name+".yaml") != nil {
		return "", fmt.Errorf("%q cannot be the name of a map's file; use letters, digits, - and _", name)
	}
	return name + ".yaml", nil
}

// ParseMapPath converts userPath to the OS path of a map file. It adds a missing extension.
func ParseMapPath(userPath string) (string, error) {
	osPath := userpath.ExpandHome(userPath)
	if filepath.Ext(osPath) == "" {
		osPath += ".yaml"
	}
	if !mapfile.IsYAML(osPath) {
		return "", errors.New("a map's name ends in .yaml; :export writes other formats")
	}
	return osPath, mapfile.CheckMapName(osPath)
}

// GetSiblingPath returns the path of name in the map's directory, as the user would type it.
// For a map that is not in a directory, that is the working directory.
func (b *Buffer) GetSiblingPath(name string) string {
	if b.File.OSPath() == "" {
		return cmp.Or(name, ".")
	}
	return filepath.Join(filepath.Dir(b.File.Pack.DisplayPath(b.File.Path)), name)
}

// ResolveUserPath places a userPath that has no directory part in the map's directory.
func (b *Buffer) ResolveUserPath(userPath string) string {
	if filepath.Base(userPath) != userPath {
		return userPath
	}
	return b.GetSiblingPath(userPath)
}

// ResolveLevel returns the argument for [Workspace.LoadLevel] that a level typed by the user means.
// An existing file in the working directory has priority, then one in the map's directory,
// then a built-in level. Anything else is a new map in the map's directory.
func (b *Buffer) ResolveLevel(level string) string {
	sibling := b.ResolveUserPath(level)
	for _, candidate := range []string{level, level + ".yaml", sibling, sibling + ".yaml"} {
		if _, err := os.Stat(candidate); err == nil {
			return candidate
		}
	}
	if _, _, err := mapfile.Locate(level); err == nil {
		return level
	}
	return sibling
}

// findStoredSpelling returns name with the letter case that its elements have in fsys. Links and
// level lists are compared with a map's path as text, so that path must be the stored one.
// name is returned unchanged if it does not exist.
func findStoredSpelling(fsys fs.FS, name string) string {
	if _, err := fs.Stat(fsys, name); err != nil {
		return name
	}
	storedPath := "."
	for element := range strings.SplitSeq(name, "/") {
		entries, _ := fs.ReadDir(fsys, storedPath) // without a listing, the element stays as it is
		isExact := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == element })
		index := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), element) })
		if !isExact && index >= 0 {
			element = entries[index].Name()
		}
		storedPath = path.Join(storedPath, element)
	}
	return storedPath
}
