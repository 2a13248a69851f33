package check

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"tilery/tilemap/mapfile"
)

// referenceIndex tells which maps of a pack may refer to which. It is built by a
// text search, so that no map needs to be parsed, and may list too many. A stem
// is the last word of a file name, in lower case and without the extension.
type referenceIndex struct {
	mapPaths    []string
	mapsByStem  map[string][]string // the maps whose text has a file name with that stem
	sharedStems map[string]bool     // those in tilesets and Lua files, which any map may use
}

// anyStem stands for a file name that a script computes, or for the contents of an unreadable file.
const anyStem = "*"

// findReferringMaps returns the other maps of the pack that may refer to the map at targetPath.
func (c *Checker) findReferringMaps(targetPath string) []string {
	if c.references == nil {
		c.references = c.buildReferenceIndex()
	}
	index := c.references
	stem := extractLastWord(strings.ToLower(strings.TrimSuffix(targetPath, path.Ext(targetPath))))
	mapPaths := slices.Concat(index.mapsByStem[stem], index.mapsByStem[anyStem])
	if index.sharedStems[stem] || index.sharedStems[anyStem] {
		mapPaths = slices.Clone(index.mapPaths)
	}
	return slices.DeleteFunc(mapPaths, func(mapPath string) bool { return mapPath == targetPath })
}

func (c *Checker) buildReferenceIndex() *referenceIndex {
	index := &referenceIndex{mapPaths: c.listMaps(), mapsByStem: map[string][]string{}, sharedStems: map[string]bool{}}
	for _, mapPath := range index.mapPaths {
		text, err := c.readMapText(mapPath)
		stems := findStems(text)
		if err != nil || stems[anyStem] {
			stems = map[string]bool{anyStem: true}
		}
		for stem := range stems {
			index.mapsByStem[stem] = append(index.mapsByStem[stem], mapPath)
		}
	}
	for _, filePath := range c.listSharedSources() {
		text, _ := c.pack.ReadText(filePath) // an unreadable file is reported by the maps that use it
		maps.Copy(index.sharedStems, findStems(text))
	}
	return index
}

// listMaps returns the paths of the maps on disk, and then those of the other open maps.
func (c *Checker) listMaps() []string {
	mapPaths, _ := c.pack.ListMaps() // maps that cannot be listed refer to nothing
	for _, mapPath := range slices.Sorted(maps.Keys(c.OpenFiles)) {
		if !slices.Contains(mapPaths, mapPath) {
			mapPaths = append(mapPaths, mapPath)
		}
	}
	return mapPaths
}

// listSharedSources returns the paths of the pack's tilesets and Lua files. With
// no pack.yaml, it looks only in the map's own directory.
func (c *Checker) listSharedSources() []string {
	var filePaths []string
	_ = fs.WalkDir(c.pack.FS, ".", func(filePath string, entry fs.DirEntry, _ error) error {
		switch {
		case filePath == ".": // the entry is nil if the root is unreadable
		case entry.IsDir() && (c.pack.Standalone || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case mapfile.IsLua(filePath), mapfile.IsYAML(filePath) && c.pack.KindOf(filePath) == mapfile.TilesetFile:
			filePaths = append(filePaths, filePath)
		}
		return nil
	})
	return filePaths
}

func (c *Checker) readMapText(mapPath string) (string, error) {
	file := c.OpenFiles[mapPath]
	if file == nil {
		return c.pack.ReadText(mapPath)
	}
	data, err := file.Encode()
	return string(data), err
}

var yamlExtensionPattern = regexp.MustCompile(`\.ya?ml`)

// findStems returns the stem of each YAML file name in text.
func findStems(text string) map[string]bool {
	stems := map[string]bool{}
	parts := yamlExtensionPattern.Split(strings.ToLower(text), -1)
	for _, beforeExtension := range parts[:len(parts)-1] {
		stem := extractLastWord(beforeExtension)
		isConcatenated := strings.HasSuffix(beforeExtension, `"`) || strings.HasSuffix(beforeExtension, "'") // name .. ".yaml"
		isFormatted := strings.HasSuffix(beforeExtension, "%"+stem)                                          // "room%d.yaml"
		if isConcatenated || isFormatted {
			stem = anyStem
		}
		stems[strings.Clone(stem)] = true
	}
	return stems
}

// extractLastWord returns the letters, digits, hyphens and underscores at the end
// of text. A file name may have spaces, so its start cannot be found in free text.
func extractLastWord(text string) string {
	isWordRune := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_' }
	return text[len(strings.TrimRightFunc(text, isWordRune)):]
}
