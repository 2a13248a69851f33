package mapfile

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// FileRef identifies a file by its pack and its path in that pack.
type FileRef struct {
	Pack *Pack
	Path string
}

// String returns the path that messages show for the file.
func (f FileRef) String() string { return f.Pack.DisplayPath(f.Path) }

// FindFiles returns the file that level identifies, as [Locate] does. If level is a pack
// or any other directory, it returns all files of the given kinds below it.
func (f *Finder) FindFiles(level string, kinds ...Kind) ([]FileRef, error) {
	if info, err := os.Stat(level); err == nil && info.IsDir() && !hasManifest(level) {
		return f.findInDirectory(level, kinds)
	}
	pack, name, err := f.Locate(level)
	if err != nil {
		return nil, err
	}
	if name != "" {
		return []FileRef{{pack, name}}, nil
	}
	return pack.FindFiles(kinds...)
}

// FindLevels returns the file that level identifies, as [Locate] does. If level is a pack, it
// returns the pack's levels in order. Without an error, the result is not empty.
func (f *Finder) FindLevels(level string) (files []FileRef, err error) {
	pack, name, err := f.Locate(level)
	switch {
	case err != nil:
		return nil, err
	case name != "":
		return []FileRef{{pack, name}}, nil
	case len(pack.Levels) == 0:
		return nil, pack.NewNoLevelsError()
	}
	for _, name := range pack.Levels {
		files = append(files, FileRef{pack, name})
	}
	return files, nil
}

// NewNoLevelsError returns the error for an attempt to play a pack whose level list is empty.
func (p *Pack) NewNoLevelsError() error {
	return fmt.Errorf("%s: the pack has no levels; list them under levels", p.DisplayPath(ManifestName))
}

// findInDirectory searches a directory that has no pack.yaml. It is either inside
// a pack, or it contains standalone maps and other directories.
func (f *Finder) findInDirectory(directory string, kinds []Kind) ([]FileRef, error) {
	pack, childName, err := f.openEnclosingPack(makeChildPath(directory))
	if err != nil {
		return nil, err
	}
	files, err := pack.walkFiles(path.Dir(childName), kinds)
	if err != nil || !pack.Standalone {
		return files, err
	}
	pack.Levels = nil
	entries, _ := os.ReadDir(directory)
	for _, entry := range entries {
		if !entry.IsDir() || isHidden(entry) {
			continue
		}
		nestedFiles, err := f.FindFiles(filepath.Join(directory, entry.Name()), kinds...)
		if err != nil {
			return nil, err
		}
		files = append(files, nestedFiles...)
	}
	return files, nil
}

func isHidden(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") }

// FindFiles returns the pack's files of the given kinds, sorted by path. For a standalone
// map, it searches only the map's directory.
func (p *Pack) FindFiles(kinds ...Kind) ([]FileRef, error) { return p.walkFiles(".", kinds) }

// ListMaps returns the paths of all maps that [Pack.FindFiles] finds, including those that are not in Levels.
func (p *Pack) ListMaps() (names []string, err error) {
	files, err := p.FindFiles(MapFile)
	for _, file := range files {
		names = append(names, file.Path)
	}
	return names, err
}

// walkFiles returns the files of the given kinds below the directory root. A listed level counts as a map.
func (p *Pack) walkFiles(root string, kinds []Kind) (files []FileRef, err error) {
	isSelectedLevel := map[string]bool{}
	for _, level := range p.Levels {
		isSelectedLevel[level] = slices.Contains(kinds, MapFile)
	}
	err = fs.WalkDir(p.FS, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return newFileError(p.DisplayPath(name), err)
		case name == root:
		case entry.IsDir():
			if isHidden(entry) || p.Standalone || name == "stamps" {
				return fs.SkipDir
			}
		case isSelectedLevel[name] || !isHidden(entry) && slices.Contains(kinds, p.KindOf(name)):
			files = append(files, FileRef{p, name})
		}
		return nil
	})
	return files, err
}
