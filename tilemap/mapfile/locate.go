package mapfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tilery/internal/diag"
)

// Locate resolves level, a command-line argument: a map file, a pack (its directory, pack.yaml
// or zip), a built-in pack, or PACK/NAME. An existing path takes precedence over a built-in pack.
// It returns the pack, and the map's path in it, which is "" if level is a whole pack.
func Locate(level string) (*Pack, string, error) { return new(Finder).Locate(level) }

// Finder resolves the arguments of one command. It loads a pack.yaml once for consecutive
// files of that pack, so it does not see changes to it. The zero value is ready to use.
type Finder struct {
	// ConvertEncoding, if not nil, converts to UTF-8 each file that is not valid text.
	// It applies to every read in the directory packs that the finder returns.
	ConvertEncoding func(data []byte) ([]byte, error)

	lastPack   *Pack
	imageOwner *Pack // decodes the images for consecutive files of one directory or pack
}

// Locate is the function [Locate], with the finder's cache and settings.
func (f *Finder) Locate(level string) (*Pack, string, error) {
	info, err := os.Stat(level)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return nil, "", newFileError(level, err)
	case err != nil:
		return f.locateByName(level)
	case !info.IsDir() && !isZipPath(level) && filepath.Base(level) != ManifestName:
		return f.openEnclosingPack(level)
	}
	pack, err := f.openPackAt(level)
	return pack, "", err
}

// locateByName resolves a level that is not an existing path. Its longest prefix that names a pack is used.
func (f *Finder) locateByName(level string) (*Pack, string, error) {
	elements := strings.Split(strings.TrimRight(filepath.ToSlash(level), "/"), "/")
	for prefixLength := len(elements); prefixLength > 0; prefixLength-- {
		pack, err := f.openPackByName(filepath.FromSlash(strings.Join(elements[:prefixLength], "/")))
		if err != nil {
			return nil, "", err
		}
		if pack == nil {
			continue
		}
		if prefixLength == len(elements) {
			return pack, "", nil
		}
		name, err := pack.FindLevel(strings.Join(elements[prefixLength:], "/"))
		if err != nil {
			return nil, "", newFileError(level, err)
		}
		return pack, name, nil
	}
	return nil, "", diag.Errorf(diag.Pos{File: level}, "there is no such map or pack%s", suggestLevel(level, elements))
}

// suggestLevel returns a suffix for the error that level, whose path has these elements, does not exist.
func suggestLevel(level string, elements []string) string {
	if suggestion := suggestFileName(os.DirFS(filepath.Dir(level)), filepath.Base(level)); suggestion != "" {
		return suggestion
	}
	builtinNames := listBuiltinPackNames()
	if closest := diag.ClosestMatch(elements[0], builtinNames); closest != "" {
		return fmt.Sprintf("; did you mean %q?", path.Join(closest, path.Join(elements[1:]...)))
	}
	if IsYAML(level) {
		return ""
	}
	return "; the built-in packs are " + strings.Join(builtinNames, ", ")
}

// openPackByName opens the pack on disk, or else the built-in pack, called packName. It returns nil if there is none.
func (f *Finder) openPackByName(packName string) (*Pack, error) {
	if packName != "" && hasManifest(packName) || isZipPath(packName) && fileExists(packName) {
		return f.openPackAt(packName)
	}
	if builtinName := strings.ToLower(packName); slices.Contains(listBuiltinPackNames(), builtinName) {
		return openBuiltinPack(builtinName)
	}
	return nil, nil
}

func hasManifest(directory string) bool { return fileExists(filepath.Join(directory, ManifestName)) }

// FindLevel returns the path of the map that query identifies: a path in the pack, or the
// file name of one of p.Levels. The extension is optional.
func (p *Pack) FindLevel(query string) (string, error) {
	for _, candidate := range []string{query, query + ".yaml"} {
		if _, err := p.statRegularFile(candidate); err == nil {
			return candidate, nil
		}
	}
	var stems []string
	for _, level := range p.Levels {
		stem := extractStem(level)
		if strings.EqualFold(query, stem) || strings.EqualFold(query, path.Base(level)) {
			return level, nil
		}
		stems = append(stems, stem)
	}
	return "", errors.New(diag.FormatUnknownName("level", strings.TrimSuffix(query, ".yaml"), stems))
}

// openPackAt opens the pack whose directory, pack.yaml or zip is at osPath.
func (f *Finder) openPackAt(osPath string) (*Pack, error) {
	directory := osPath
	if info, err := os.Stat(osPath); err == nil && !info.IsDir() {
		if isZipPath(osPath) {
			return openZip(osPath, info)
		}
		directory = filepath.Dir(osPath)
	}
	if !hasManifest(directory) {
		return nil, diag.Errorf(diag.Pos{File: directory}, "this directory is not a pack, since it has no %s; name one of its maps instead", ManifestName)
	}
	realChildPath, err := resolveRealPath(makeChildPath(directory))
	if err != nil {
		return nil, err
	}
	pack := newDirectoryPack(filepath.Dir(realChildPath), directory)
	pack.convertEncoding = f.ConvertEncoding
	if err := pack.loadManifest(); err != nil {
		return nil, err
	}
	return pack, nil
}

// makeChildPath returns the path of a placeholder file in directory, for a function that takes a file.
func makeChildPath(directory string) string { return filepath.Join(directory, "-") }

// openEnclosingPack returns the pack of the file at osPath, which need not exist, and the file's path in
// it. It resolves symbolic links first, so a map has the same pack through every path to it.
func (f *Finder) openEnclosingPack(osPath string) (*Pack, string, error) {
	realPath, err := resolveRealPath(osPath)
	if err != nil {
		return nil, "", err
	}
	directory, isStandalone := findEnclosingDirectory(realPath)
	name, _ := makeRelativePath(directory, realPath)
	displayRoot := filepath.Join(osPath, strings.Repeat("../", strings.Count(name, "/")+1))
	if realDisplayRoot, _ := resolveRealPath(displayRoot); realDisplayRoot != directory {
		displayRoot = directory
	}
	pack := newDirectoryPack(directory, displayRoot)
	pack.displayPaths = map[string]string{name: osPath}
	pack.convertEncoding = f.ConvertEncoding
	if f.imageOwner == nil || f.imageOwner.Dir != directory {
		f.imageOwner = pack
	}
	pack.imageOwner = f.imageOwner
	switch {
	case isStandalone:
		pack.Standalone, pack.Levels = true, []string{name}
	case f.lastPack != nil && f.lastPack.Dir == directory && f.lastPack.displayRoot == displayRoot:
		pack.copyManifestFrom(f.lastPack)
	default:
		if err := pack.loadManifest(); err != nil {
			return nil, "", err
		}
		f.lastPack = pack
	}
	return pack, name, nil
}

// findEnclosingDirectory returns the nearest ancestor of realPath that has a pack.yaml, or else its parent.
func findEnclosingDirectory(realPath string) (directory string, isStandalone bool) {
	for directory = filepath.Dir(realPath); !hasManifest(directory); directory = filepath.Dir(directory) {
		if directory == filepath.Dir(directory) {
			return filepath.Dir(realPath), true
		}
	}
	return directory, false
}
