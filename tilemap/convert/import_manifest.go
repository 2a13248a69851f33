package convert

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"tilery/internal/diag"
	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

// importManifestName is the file in which an imported pack lists the checksums of its
// YAML, Lua and image files, in the format of sha256sum. The next import uses it to tell
// unmodified output from files that the user created or edited.
const importManifestName = ".imported"

func computeChecksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// encodeManifest lists the YAML and Lua among files, and the images of sheets among companions. If
// keepsUserFiles is true, it omits the user's pack.yaml and tileset, so that the next import also keeps their settings.
func (p *previousImport) encodeManifest(files, companions map[string][]byte, keepsUserFiles bool) (manifest []byte) {
	listed := map[string][]byte{}
	for name, data := range files {
		isUserFile := name == mapfile.ManifestName && p.userPack != nil || name == p.tileset && p.isEdited(name)
		if mapfile.IsSource(name) && (!isUserFile || !keepsUserFiles) {
			listed[name] = data
		}
	}
	for name, data := range companions {
		if path.Dir(name) == exchange.ArtDirectory && !p.isEdited(name) {
			listed[name] = data
		}
	}
	for _, name := range slices.Sorted(maps.Keys(listed)) {
		manifest = fmt.Appendf(manifest, "%s  %s\n", computeChecksum(listed[name]), name)
	}
	return manifest
}

// previousImport describes what an output directory holds before an import.
type previousImport struct {
	output    *outputDirectory
	checksums map[string]string // by slash path; from the import manifest
	pack      *mapfile.Pack     // nil if there is no valid pack.yaml
	levels    []string          // from pack.yaml
	tileset   string            // the path of the existing tileset file that pack.yaml names, or ""
	userPack  *mapfile.Pack     // set if the user created or edited pack.yaml or that tileset
}

// isEdited reports whether the file name exists, and is not as the previous import wrote it.
func (p *previousImport) isEdited(name string) bool {
	data, err := p.output.readFile(name)
	return !errors.Is(err, fs.ErrNotExist) && computeChecksum(data) != p.checksums[name]
}

// readUserFile is [outputDirectory.readFile], but treats an unedited file of the previous import
// as missing, so that a newer version of an image replaces it.
func (p *previousImport) readUserFile(name string) ([]byte, error) {
	if p.checksums[name] != "" && !p.isEdited(name) {
		return nil, fs.ErrNotExist
	}
	return p.output.readFile(name)
}

func readPreviousImport(output *outputDirectory) (*previousImport, error) {
	previous := &previousImport{output: output, checksums: map[string]string{}}
	manifest, err := readOptionalFile(output, importManifestName)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(manifest)) {
		checksum, name, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "  ")
		if fs.ValidPath(name) {
			previous.checksums[name] = checksum
		}
	}
	packSource, err := readOptionalFile(output, mapfile.ManifestName)
	if packSource == nil {
		return previous, err
	}
	pack, _, err := mapfile.Locate(output.path)
	if err != nil {
		return previous, nil //nolint:nilerr // a pack.yaml that does not parse has no settings to keep
	}
	previous.pack, previous.levels = pack, pack.Levels
	if name := pack.TilesetFor(mapfile.ManifestName, tilemap.Info{}); mapfile.IsYAML(name) && output.hasFile(name) {
		previous.tileset = name
	}
	if previous.isEdited(mapfile.ManifestName) || previous.tileset != "" && previous.isEdited(previous.tileset) {
		previous.userPack = pack
	}
	return previous, nil
}

// readOptionalFile returns the content of name in output, or nil if it is not a regular file.
func readOptionalFile(output *outputDirectory, name string) ([]byte, error) {
	data, err := output.readFile(name)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errNotRegularFile) {
		return nil, nil
	}
	if err != nil {
		return nil, diag.Errorf(diag.Pos{File: output.resolvePath(name)}, "%v", err)
	}
	return data, nil
}

// listObsoleteFiles returns the files that the previous import wrote and newFiles does
// not replace, except those that the user has edited or refers to. It warns of the
// previous levels that remain.
func (p *previousImport) listObsoleteFiles(job *exchange.Job, output *outputDirectory, newFiles map[string][]byte) ([]string, error) {
	if len(p.checksums) == 0 && len(p.levels) == 0 {
		return nil, nil
	}
	root, err := os.OpenRoot(output.path)
	if err != nil {
		return nil, err
	}
	defer root.Close()

	// Names are compared in lower case, because a file system may ignore case.
	newNames := map[string]bool{}
	for _, group := range []map[string][]byte{newFiles, job.Files} {
		for name := range group {
			newNames[strings.ToLower(name)] = true
		}
	}
	isReplaced := func(name string) bool { return newNames[strings.ToLower(name)] }

	obsolete := map[string]bool{}
	for name, checksum := range p.checksums {
		info, err := root.Lstat(name)
		if err != nil || !info.Mode().IsRegular() || isReplaced(name) || output.checkNotInput(output.resolvePath(name)) != nil {
			continue
		}
		data, err := readOptionalFile(output, name)
		if err != nil {
			return nil, err
		}
		if computeChecksum(data) == checksum {
			obsolete[name] = true
		}
	}
	if len(obsolete) > 0 {
		if err := excludeReferencedFiles(obsolete, output, root.FS(), newFiles, isReplaced); err != nil {
			return nil, err
		}
	}
	remainingLevels := slices.DeleteFunc(slices.Clone(p.levels), func(name string) bool {
		_, err := root.Stat(name)
		return err != nil || isReplaced(name) || obsolete[name]
	})
	if len(remainingLevels) > 0 {
		job.Warnf("these levels of the previous pack may be edited or referenced, so they are kept but not listed: %.400s",
			strings.Join(remainingLevels, ", "))
	}
	return slices.Sorted(maps.Keys(obsolete)), nil
}

// excludeReferencedFiles deletes from obsolete every file that one of newFiles, or a remaining YAML or Lua
// file in outputFS, refers to directly or indirectly, such as the level of a replay or the image of a sheet.
func excludeReferencedFiles(obsolete map[string]bool, output *outputDirectory, outputFS fs.FS, newFiles map[string][]byte, isReplaced func(name string) bool) error {
	queue := slices.Collect(maps.Keys(newFiles))
	err := fs.WalkDir(outputFS, ".", func(name string, _ fs.DirEntry, err error) error {
		if mapfile.IsSource(name) && !obsolete[name] && !isReplaced(name) {
			queue = append(queue, name)
		}
		return err
	})
	if err != nil {
		return diag.Errorf(diag.Pos{File: output.path}, "%v", err)
	}
	pack := &mapfile.Pack{FS: outputFS}
	for ; len(queue) > 0; queue = queue[1:] {
		if !mapfile.IsSource(queue[0]) {
			continue
		}
		data, isNew := newFiles[queue[0]]
		if !isNew {
			data, err = readOptionalFile(output, queue[0])
		}
		if err != nil {
			return err
		}
		for _, name := range findDependencies(pack, queue[0], data) {
			if obsolete[name] {
				delete(obsolete, name)
				queue = append(queue, name)
			}
		}
	}
	return nil
}
