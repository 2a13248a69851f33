package convert

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tilery/rules"
	"tilery/tilemap/mapfile"
)

var (
	yamlExtensionPattern = regexp.MustCompile(`(?i)\.ya?ml\b`)
	// computedMapPathPattern matches the end of a path that a concatenation or a format completes,
	// as in "floor" .. n .. ".yaml#up" and "floor%d.yaml", and a path that is appended to a directory.
	computedMapPathPattern = regexp.MustCompile(`(?i)(["'\[]\.|(\.\.\s*\\?["']|%\d*[ds])[^"'\s]*\.)ya?ml\b`)
	// computedArgument matches an argument list that does not start with one whole string literal.
	computedArgument          = `\s*[(,]\s*([^"'\s\\)]|\\?["'][^"']*["']\s*\.\.)`
	computedModuleNamePattern = regexp.MustCompile(`\brequire` + computedArgument)
	computedSoundNamePattern  = regexp.MustCompile(`\bplay_sound` + computedArgument)
)

// sourceReferences records how the YAML and Lua files of a game refer to other files.
type sourceReferences struct {
	texts []string
	// isBaseNameUsed has everything in texts that may be the base name of a YAML file. The directory
	// is not known for a path in a ruleset or a tileset, which is relative to whichever map is current.
	isBaseNameUsed map[string]bool
	// Each of these is true if a script may compute a name of that kind, which no scan can find.
	computesMapPath, computesModuleName, computesSoundName bool
}

// scanSource records the file at name, whose content is data. It returns the text without the
// lines that are comments, because a file that only a comment names is not needed.
func (r *sourceReferences) scanSource(name string, data []byte) string {
	text, _ := mapfile.DecodeText(name, data) // loading the file reports an invalid encoding
	var code strings.Builder
	for line := range strings.Lines(text) {
		content := strings.TrimSpace(line)
		if isComment(content, mapfile.IsYAML(name)) {
			continue
		}
		code.WriteString(line)
		if strings.Contains(line, ".y") || strings.Contains(line, ".Y") { // the patterns are too slow for every row of a map
			r.computesMapPath = r.computesMapPath || computedMapPathPattern.MatchString(line)
			r.recordBaseNames(line)
		}
	}
	text = code.String()
	r.computesModuleName = r.computesModuleName || strings.Contains(text, "require") && computedModuleNamePattern.MatchString(text)
	r.computesSoundName = r.computesSoundName || strings.Contains(text, "play_sound") && computedSoundNamePattern.MatchString(text)
	r.texts = append(r.texts, text)
	return text
}

// recordBaseNames records each part of line that starts a word and ends in a YAML extension.
// A file's name may contain spaces and quotes, so where it starts is not known.
func (r *sourceReferences) recordBaseNames(line string) {
	const maxNameLength = 255
	line = strings.NewReplacer(`''`, `'`, `\'`, `'`).Replace(line)
	for _, extension := range yamlExtensionPattern.FindAllStringIndex(line, -1) {
		end := extension[1]
		for start := max(0, end-maxNameLength); start < extension[0]; start++ {
			previous, _ := utf8.DecodeLastRuneInString(line[:start])
			if !unicode.IsLetter(previous) && !unicode.IsDigit(previous) && previous != '_' && previous != '-' {
				r.isBaseNameUsed[line[start:end]] = true
			}
		}
	}
}

// isComment reports whether line, which has no indentation, is a comment. YAML may contain Lua.
func isComment(line string, isYAML bool) bool {
	if isYAML {
		return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "-- ")
	}
	return strings.HasPrefix(line, "--") && !strings.Contains(line, "]]")
}

func (r *sourceReferences) containsText(part string) bool {
	return slices.ContainsFunc(r.texts, func(text string) bool { return strings.Contains(text, part) })
}

// mentionsFile reports whether a quoted string starts with the stem of name, without any number at its end.
func (r *sourceReferences) mentionsFile(name string) bool {
	stem := strings.TrimRight(strings.TrimSuffix(path.Base(name), path.Ext(name)), "0123456789")
	return stem != "" && (r.containsText(`"`+stem) || r.containsText(`'`+stem))
}

// listRulesetSources returns the ruleset of file if it is a file of the pack, and the files
// in its directory that override built-in modules, which other built-in modules may require.
func listRulesetSources(file *mapfile.File) []string {
	rulesetPath := file.Rules()
	if !mapfile.IsLua(rulesetPath) {
		return nil
	}
	candidates := []string{path.Base(rulesetPath)}
	for _, pattern := range []string{"*.lua", "lib/*.lua"} {
		builtInPaths, _ := fs.Glob(rules.FS, pattern) // the patterns are valid
		candidates = append(candidates, builtInPaths...)
	}
	var names []string
	for _, candidate := range candidates {
		if name, err := file.Pack.ResolvePath(rulesetPath, path.Base(candidate)); err == nil {
			names = append(names, name)
		}
	}
	return names
}

// listLuaFiles returns the Lua files of pack that are not hidden. For a standalone map, it
// searches only the map's directory.
func listLuaFiles(pack *mapfile.Pack) []string {
	if pack.Standalone {
		names, _ := fs.Glob(pack.FS, "[^.]*.lua") // the pattern is valid
		return slices.DeleteFunc(names, func(name string) bool {
			_, err := pack.ResolvePath(mapfile.ManifestName, name)
			return err != nil
		})
	}
	return slices.DeleteFunc(listModuleFiles(pack, "."), func(name string) bool { return strings.HasPrefix(name, ".") })
}
