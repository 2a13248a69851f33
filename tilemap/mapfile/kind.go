package mapfile

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"tilery/tilemap"
)

// Kind is the format of a file.
type Kind uint8

// The kinds of file.
const (
	OtherFile Kind = iota
	MapFile
	TilesetFile
	PackFile
	ReplayFile
)

// These return the top-level keys of each format, with the two most typical ones first.

func listMapKeys() []string {
	return []string{
		"size", "layers", "name", "author", "credits", "tileset", "rules", "music", "params", "saved_state",
		"cell_size", "sheets", "tiles", "terrain_sets", tilemap.Passability, "foreign", conflictsKey, "version",
	}
}

func listTilesetKeys() []string {
	return []string{"tiles", "sheets", "terrain_sets", "cell_size", "extends", "name", "author", "credits", "foreign", conflictsKey, "version"}
}

func listManifestKeys() []string {
	return []string{"name", "levels", "author", "credits", "rules", "tileset", "foreign", "title_screen", "ending", "story", conflictsKey, "version"}
}

// ReplaySuffix is the suffix of a replay's file name.
const ReplaySuffix = ".replay.yaml"

var (
	mapKeyPattern     = regexp.MustCompile(`^(\{.*|["'])?(size|layers)["']?[ \t]*:`)
	tilesetKeyPattern = regexp.MustCompile(`^(\{.*|["'])?(tiles|extends)["']?[ \t]*:`)
	sheetsKeyPattern  = regexp.MustCompile(`^(\{.*|["'])?sheets["']?[ \t]*:`)
	imageKeyPattern   = regexp.MustCompile(`\bimage["']?[ \t]*:`)
)

// KindOf classifies the file at name by its name and its top-level keys. It does not parse
// the file, so a map with a syntax error is a MapFile, as is a YAML file that cannot be read.
func (p *Pack) KindOf(name string) Kind {
	switch {
	case path.Base(name) == ManifestName:
		return PackFile
	case strings.HasSuffix(strings.ToLower(name), ReplaySuffix):
		return ReplayFile
	case !IsYAML(name):
		return OtherFile
	}
	switch text, err := p.ReadText(name); {
	case err != nil || hasTopLevelKey(text, mapKeyPattern):
		return MapFile
	case hasTopLevelKey(text, tilesetKeyPattern):
		return TilesetFile
	case hasTopLevelKey(text, sheetsKeyPattern) && imageKeyPattern.MatchString(text): // other programs' files have sheets too
		return TilesetFile
	}
	return OtherFile
}

// hasTopLevelKey reports whether keyPattern matches a line of text that is indented no more than the keys above it.
func hasTopLevelKey(text string, keyPattern *regexp.Regexp) bool {
	topLevelIndent := len(text)
	for line := range strings.Lines(text) {
		lastColon := strings.LastIndexByte(line, ':') // keyPattern is too slow to run on every row
		if lastColon < 0 {
			continue
		}
		line = strings.TrimPrefix(line[:lastColon+1], "--- ")
		content := strings.TrimLeft(line, " \t")
		indent := len(line) - len(content)
		if indent > topLevelIndent {
			continue
		}
		if keyPattern.MatchString(content) {
			return true
		}
		if isKey := strings.IndexByte("#%{", content[0]) < 0; isKey {
			topLevelIndent = indent
		}
	}
	return false
}

// IsYAML reports whether name ends in .yaml or .yml, in any letter case.
func IsYAML(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".yaml" || extension == ".yml"
}

// IsLua reports whether name ends in .lua, in any letter case.
func IsLua(name string) bool { return strings.EqualFold(path.Ext(name), ".lua") }

// IsSource reports whether name is that of a YAML or Lua file.
func IsSource(name string) bool { return IsYAML(name) || IsLua(name) }

func isZipPath(osPath string) bool { return strings.EqualFold(filepath.Ext(osPath), ".zip") }

// CheckMapName returns an error if a file at osPath would not be classified as a map because of its name.
func CheckMapName(osPath string) error {
	switch fileName := strings.ToLower(filepath.Base(osPath)); {
	case !IsYAML(fileName):
		return fmt.Errorf("%s: the name of a map must end in .yaml", osPath)
	case fileName == ManifestName:
		return fmt.Errorf("%s: a map cannot have this name; for a pack, name its directory", osPath)
	case strings.HasSuffix(fileName, ReplaySuffix):
		return fmt.Errorf("%s: a map cannot have this name, because %s marks a replay", osPath, ReplaySuffix)
	}
	return nil
}
