package convert

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"tilery/tilemap/mapfile"
)

var (
	barePathPattern   = regexp.MustCompile(`([^\s"'{}\[\],:]+\.(?:ya?ml|lua|png|gif|jpg))`)
	quotedPathPattern = regexp.MustCompile(`["':]\s*([^"':\n]+\.(?:ya?ml|lua|png|gif|jpg))`)
	// requirePattern captures the first segment of a module name. It also matches
	// pcall(require, "name"), a long string, and quotes that a YAML string escapes.
	requirePattern = regexp.MustCompile(`require[\s(,]*(?:\\?["']+|\[\[)([^"'\\\]./\n]+)`)
)

// findDependencies returns the files of pack that data, the YAML or Lua file at fromPath,
// names by path or loads with require. It scans the text without parsing it, so it also
// finds files that are only named in a comment.
func findDependencies(pack *mapfile.Pack, fromPath string, data []byte) []string {
	text, _ := mapfile.DecodeText(fromPath, data)
	names := findNamedFiles(pack, fromPath, text)

	// require searches the ruleset's directory and the pack's root. The ruleset is either
	// a Lua file that text names, or a file in one of the directories above fromPath.
	searchPath := []string{"."}
	for directory := path.Dir(fromPath); directory != path.Dir(directory); directory = path.Dir(directory) {
		searchPath = append(searchPath, directory)
	}
	for _, name := range names {
		if mapfile.IsLua(name) {
			searchPath = append(searchPath, path.Dir(name))
		}
	}
	var moduleNames []string
	for _, match := range requirePattern.FindAllStringSubmatch(text, -1) {
		moduleNames = append(moduleNames, match[1])
	}
	moduleNames = sortUnique(moduleNames)
	for _, directory := range sortUnique(searchPath) {
		for _, moduleName := range moduleNames {
			names = append(names, listModuleFiles(pack, path.Join(directory, moduleName))...)
		}
	}
	return sortUnique(names)
}

func sortUnique(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

// findNamedFiles returns the results of [listNamedPaths] that are files of pack.
func findNamedFiles(pack *mapfile.Pack, fromPath, text string) []string {
	return slices.DeleteFunc(listNamedPaths(fromPath, text), func(name string) bool {
		_, err := pack.ResolvePath(mapfile.ManifestName, name)
		return err != nil
	})
}

// listNamedPaths returns the paths in a pack that the names of YAML, Lua and image files in
// text may stand for: each is relative to fromPath or to the pack's root.
func listNamedPaths(fromPath, text string) (names []string) {
	var references []string
	for line := range strings.Lines(text) {
		if !slices.ContainsFunc([]string{".y", ".lua", ".png", ".gif", ".jpg"}, func(part string) bool { return strings.Contains(line, part) }) {
			continue // the patterns are too slow to run on every row of a map
		}
		for _, pattern := range []*regexp.Regexp{barePathPattern, quotedPathPattern} {
			for _, match := range pattern.FindAllStringSubmatch(line, -1) {
				references = append(references, match[1])
			}
		}
	}
	for _, reference := range sortUnique(references) {
		reference = strings.ReplaceAll(strings.TrimSpace(reference), `\`, "/")
		if !path.IsAbs(reference) {
			names = append(names, path.Join(path.Dir(fromPath), reference), path.Clean(reference))
		}
	}
	return names
}

// listModuleFiles returns modulePath.lua and the Lua files below the directory modulePath,
// if they exist. A library may load any of its own modules by a computed name.
func listModuleFiles(pack *mapfile.Pack, modulePath string) []string {
	candidates := []string{modulePath + ".lua"}
	// A missing or unreadable directory has no files to list, so errors are ignored.
	_ = fs.WalkDir(pack.FS, modulePath, func(name string, _ fs.DirEntry, _ error) error {
		if mapfile.IsLua(name) && !strings.Contains(name, "/.") {
			candidates = append(candidates, name)
		}
		return nil
	})
	return slices.DeleteFunc(candidates, func(name string) bool {
		_, err := pack.ResolvePath(mapfile.ManifestName, name)
		return err != nil
	})
}
