package mapfile

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tilery/internal/diag"
	"tilery/internal/safefile"
)

// DisplayPath returns the path that messages show for the file at name.
func (p *Pack) DisplayPath(name string) string {
	if displayPath, ok := p.displayPaths[name]; ok {
		return displayPath
	}
	return filepath.Join(p.displayRoot, filepath.FromSlash(name))
}

// OSPath returns the path on disk of the file at name, or "" if the pack is not a directory.
func (p *Pack) OSPath(name string) string {
	if p.Dir == "" {
		return ""
	}
	return filepath.Join(p.Dir, filepath.FromSlash(name))
}

// IsSameFile reports whether name and otherName are equal, or are spellings of one
// file on a case-insensitive disk. The file need not exist.
func (p *Pack) IsSameFile(name, otherName string) bool {
	if name == otherName {
		return true
	}
	return p.Dir != "" && strings.EqualFold(name, otherName) && safefile.PathKey(p.OSPath(name)) == safefile.PathKey(p.OSPath(otherName))
}

// ResolvePath returns the path in the pack of the regular file that the file referrer refers to
// as relativePath. The error has no position, since only the caller knows where the reference is.
func (p *Pack) ResolvePath(referrer, relativePath string) (string, error) {
	name := joinRelativePath(referrer, relativePath)
	if _, err := p.statRegularFile(name); err != nil {
		return "", err
	}
	return name, nil
}

// joinRelativePath resolves relativePath, which may have backslashes, against the directory of the file referrer.
func joinRelativePath(referrer, relativePath string) string {
	relativePath = strings.ReplaceAll(strings.TrimSpace(relativePath), `\`, "/")
	if isAbsolutePath(relativePath) {
		return relativePath
	}
	return path.Join(path.Dir(referrer), relativePath)
}

// isAbsolutePath recognizes Unix and Windows paths on every system.
func isAbsolutePath(name string) bool { return path.IsAbs(name) || len(name) > 2 && name[1:3] == ":/" }

// checkPathInPack checks name lexically, so it does not detect symbolic links.
func checkPathInPack(name string) error {
	if !fs.ValidPath(name) || isAbsolutePath(name) {
		return fmt.Errorf("%q is outside the pack (for a standalone map, its directory); move it inside, or put a %s in a directory that contains both",
			name, ManifestName)
	}
	return nil
}

// makeRelativePath returns the slash-separated path of osPath relative to directory, and whether it is inside directory.
func makeRelativePath(directory, osPath string) (name string, isInside bool) {
	relativePath, err := filepath.Rel(directory, osPath)
	return filepath.ToSlash(relativePath), err == nil && filepath.IsLocal(relativePath)
}

// resolveRealPath returns the absolute form of osPath, without symbolic links.
// Neither the file nor its parent directories need to exist.
func resolveRealPath(osPath string) (string, error) {
	absolutePath, err := filepath.Abs(osPath)
	if err != nil {
		return "", newFileError(osPath, err)
	}
	target, err := safefile.ResolveSymlinks(absolutePath)
	if parent := filepath.Dir(absolutePath); errors.Is(err, fs.ErrNotExist) && parent != absolutePath {
		realParent, err := resolveRealPath(parent)
		return filepath.Join(realParent, filepath.Base(absolutePath)), err
	}
	if err != nil {
		return "", newFileError(osPath, err)
	}
	return target, nil
}

func fileExists(osPath string) bool {
	_, err := os.Stat(osPath)
	return err == nil
}

// suggestFileName returns a "did you mean" suffix for the missing file name, or "".
// It compares names without their extensions, which would make all short names similar.
func suggestFileName(fsys fs.FS, name string) string {
	entries, _ := fs.ReadDir(fsys, path.Dir(name))
	candidatesByStem := map[string]string{}
	for _, entry := range entries {
		candidate := entry.Name()
		isRelevant := entry.IsDir() || IsSource(candidate) || isZipPath(candidate)
		if isRelevant && candidate != path.Base(name) && IsLua(candidate) == IsLua(name) {
			candidatesByStem[extractStem(candidate)] = candidate
		}
	}
	closest := diag.ClosestMatch(extractStem(name), slices.Collect(maps.Keys(candidatesByStem)))
	if closest == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", candidatesByStem[closest])
}

// extractStem returns the last element of name without its extension.
func extractStem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }
