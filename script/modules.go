package script

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"tilery/internal/diag"
	"tilery/rules"
	"tilery/script/sandbox"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

const maxModuleNameLength = 200

// packDirectory is a directory of a pack in which require looks for modules.
type packDirectory struct {
	pack *mapfile.Pack
	path string
}

// moduleResolver finds the source of the module that require names. It reads
// each directory and file once, and is safe for concurrent use.
type moduleResolver struct {
	// rulesetDirectory has the only files that override built-in modules. Its
	// pack is nil if the ruleset is built in.
	rulesetDirectory packDirectory
	searchPath       []packDirectory

	listings cache[packDirectory, []fs.DirEntry]
	sources  cache[string, sandbox.Source]
}

// addMap appends the directories in which the scripts of file find modules: the
// directory of its ruleset, and the root of its pack.
func (r *moduleResolver) addMap(file *mapfile.File) {
	if rulesetPath := file.Rules(); mapfile.IsLua(rulesetPath) {
		r.rulesetDirectory = packDirectory{file.Pack, path.Dir(rulesetPath)}
		r.addDirectory(r.rulesetDirectory)
	}
	r.addDirectory(packDirectory{file.Pack, "."})
}

func (r *moduleResolver) addDirectory(directory packDirectory) {
	if !slices.Contains(r.searchPath, directory) {
		r.searchPath = append(r.searchPath, directory)
	}
}

// resolveModule returns the source of the module called name. In order, it tries a
// file in the ruleset's directory, the built-in modules, and then NAME.lua and
// NAME/init.lua in each directory of the search path.
func (r *moduleResolver) resolveModule(name string) (sandbox.Source, error) {
	return r.sources.getOrCreate(name, func() (sandbox.Source, error) {
		relativePath := strings.ReplaceAll(name, ".", "/")
		isValid := len(name) <= maxModuleNameLength && fs.ValidPath(relativePath) && !strings.Contains(name, `\`)
		if !isValid {
			return sandbox.Source{}, fmt.Errorf(`invalid module name %.60q: use a name within the pack, such as "dice" or "lib.dice"`, name)
		}
		if directory := r.rulesetDirectory; directory.pack != nil && r.hasFile(directory, relativePath+".lua") {
			return readSource(directory.pack, path.Join(directory.path, relativePath+".lua"))
		}
		if slices.Contains(listBuiltInModules(), name) {
			return readBuiltInModule(name)
		}
		for _, directory := range r.searchPath {
			for _, filePath := range []string{relativePath + ".lua", relativePath + "/init.lua"} {
				if r.hasFile(directory, filePath) {
					return readSource(directory.pack, path.Join(directory.path, filePath))
				}
			}
		}
		return sandbox.Source{}, r.newUnknownModuleError(name, relativePath)
	})
}

func (r *moduleResolver) newUnknownModuleError(name, relativePath string) error {
	if stem, hasExtension := strings.CutSuffix(name, ".lua"); hasExtension {
		return fmt.Errorf("unknown module %.64q; omit the extension, as in require(%.64q)", name, stem)
	}
	parentPath, baseName := path.Split(relativePath)
	prefix := strings.TrimSuffix(name, baseName)
	knownNames := listBuiltInModules()
	for _, directory := range r.searchPath {
		for _, entry := range r.listSubdirectory(directory, parentPath) {
			stem, isLua := strings.CutSuffix(entry.Name(), ".lua")
			if isLua || entry.IsDir() && r.hasFile(directory, parentPath+stem+"/init.lua") {
				knownNames = append(knownNames, prefix+stem)
			}
		}
	}
	slices.Sort(knownNames)
	message := diag.FormatUnknownName("module", name, slices.Compact(knownNames))
	if len(r.searchPath) == 0 {
		message += " (without a pack, there are only the built-in modules)"
	}
	return errors.New(message)
}

// hasFile reports whether relativePath exists in directory. It compares names
// with directory listings, so that letter case matters on every system.
func (r *moduleResolver) hasFile(directory packDirectory, relativePath string) bool {
	parentPath, fileName := path.Split(relativePath)
	entry := findEntry(r.listSubdirectory(directory, parentPath), fileName)
	return entry != nil && !entry.IsDir()
}

// listSubdirectory returns the entries of relativePath in directory, or nil if
// it does not exist. It follows no symbolic link, which could leave the pack.
func (r *moduleResolver) listSubdirectory(directory packDirectory, relativePath string) []fs.DirEntry {
	entries := r.listDirectory(directory)
	for name := range strings.FieldsFuncSeq(relativePath, func(char rune) bool { return char == '/' }) {
		entry := findEntry(entries, name)
		if entry == nil || !entry.IsDir() {
			return nil
		}
		directory.path = path.Join(directory.path, name)
		entries = r.listDirectory(directory)
	}
	return entries
}

// listDirectory returns the entries of directory in name order. An unreadable
// directory has none.
func (r *moduleResolver) listDirectory(directory packDirectory) []fs.DirEntry {
	entries, _ := r.listings.getOrCreate(directory, func() ([]fs.DirEntry, error) {
		return fs.ReadDir(directory.pack.FS, directory.path)
	})
	return entries
}

// findEntry returns the entry called name in the sorted list entries, or nil.
func findEntry(entries []fs.DirEntry, name string) fs.DirEntry {
	index, found := slices.BinarySearchFunc(entries, name, func(entry fs.DirEntry, name string) int {
		return strings.Compare(entry.Name(), name)
	})
	if !found {
		return nil
	}
	return entries[index]
}

func readSource(pack *mapfile.Pack, filePath string) (sandbox.Source, error) {
	text, err := pack.ReadText(filePath)
	return sandbox.Source{File: pack.DisplayPath(filePath), Text: text}, err
}

// listModuleNames returns the names, without extension, of the Lua files in directory.
func listModuleNames(fileSystem fs.FS, directory string) []string {
	var names []string
	entries, _ := fs.ReadDir(fileSystem, directory) // An unreadable directory has no modules.
	for _, entry := range entries {
		if name, isLua := strings.CutSuffix(entry.Name(), ".lua"); isLua {
			names = append(names, name)
		}
	}
	return names
}

// ListBuiltInRulesets returns the names of the built-in rulesets.
func ListBuiltInRulesets() []string { return listModuleNames(rules.FS, ".") }

// listBuiltInModules returns the names of the built-in rulesets and their libraries.
func listBuiltInModules() []string {
	return append(ListBuiltInRulesets(), listModuleNames(rules.FS, "lib")...)
}

// readBuiltInModule returns the built-in ruleset or library called name.
func readBuiltInModule(name string) (sandbox.Source, error) {
	filePath := name + ".lua"
	if !slices.Contains(ListBuiltInRulesets(), name) {
		filePath = "lib/" + filePath
	}
	text, err := fs.ReadFile(rules.FS, filePath)
	return sandbox.Source{File: "rules/" + filePath, Text: string(text)}, err
}

// isBuiltInSource reports whether source is a built-in module, and not a file of
// a pack that has the same name.
func isBuiltInSource(source sandbox.Source) bool {
	builtIn, err := readBuiltInModule(strings.TrimSuffix(path.Base(source.File), ".lua"))
	return err == nil && source == builtIn
}

// ListRulesetFiles returns the pack paths of the ruleset of file and, after it, of the
// other Lua files in the ruleset's directory. It is nil for a built-in ruleset.
func ListRulesetFiles(file *mapfile.File) []string {
	rulesetPath := file.Rules()
	if !mapfile.IsLua(rulesetPath) {
		return nil
	}
	return append([]string{rulesetPath}, listSiblingFiles(file.Pack, rulesetPath)...)
}

// listSiblingFiles returns the paths of the other Lua files in the directory of filePath.
func listSiblingFiles(pack *mapfile.Pack, filePath string) []string {
	var siblings []string
	directory := path.Dir(filePath)
	for _, name := range listModuleNames(pack.FS, directory) {
		if sibling := path.Join(directory, name+".lua"); sibling != filePath {
			siblings = append(siblings, sibling)
		}
	}
	return siblings
}

// requiredNamePattern matches the first segment of the name in require "a.b" or pcall(require, "a.b").
var requiredNamePattern = regexp.MustCompile(`require\s*[(,]?\s*["']([^"'./]+)`)

// ListLuaFiles returns the pack paths of the Lua files that a game of file may
// load: its [ListRulesetFiles], and then the modules that those files and the scripts of
// its map require. A library may compute the names of its own parts, so a
// required directory contributes all of its Lua files.
func ListLuaFiles(file *mapfile.File) []string {
	collector := luaFileCollector{pack: file.Pack, seenPaths: map[string]bool{}, seenNames: map[string]bool{}}
	collector.resolver.addMap(file)
	for _, filePath := range ListRulesetFiles(file) {
		collector.addFile(filePath)
	}
	collector.scanMap(file.Map)
	for i := 0; i < len(collector.paths); i++ {
		text, _ := file.Pack.ReadText(collector.paths[i]) // An unreadable file requires nothing.
		collector.scanCode(text)
	}
	return collector.paths
}

// luaFileCollector holds the state of ListLuaFiles.
type luaFileCollector struct {
	pack                 *mapfile.Pack
	resolver             moduleResolver
	paths                []string
	seenPaths, seenNames map[string]bool
}

func (c *luaFileCollector) scanMap(tileMap *tilemap.Map) {
	scanScripts := func(scripts *tilemap.Scripts) {
		for _, script := range scripts {
			c.scanCode(script.Code)
		}
	}
	for _, tile := range tileMap.Tileset().All() {
		scanScripts(&tile.Scripts)
	}
	for _, layer := range tileMap.Layers() {
		for _, data := range layer.AllData() {
			scanScripts(&data.Scripts)
		}
	}
}

func (c *luaFileCollector) scanCode(code string) {
	if !strings.Contains(code, "require") {
		return
	}
	for _, match := range requiredNamePattern.FindAllStringSubmatch(code, -1) {
		name := match[1]
		if c.seenNames[name] {
			continue
		}
		c.seenNames[name] = true
		for _, directory := range c.resolver.searchPath {
			entries := c.resolver.listDirectory(directory)
			c.addEntry(directory, findEntry(entries, name+".lua"))
			c.addEntry(directory, findEntry(entries, name))
		}
	}
}

// addEntry adds entry of parent if it is a Lua file, or the Lua files below it
// if it is a directory. entry may be nil.
func (c *luaFileCollector) addEntry(parent packDirectory, entry fs.DirEntry) {
	if entry == nil || strings.HasPrefix(entry.Name(), ".") {
		return
	}
	entryPath := path.Join(parent.path, entry.Name())
	if entry.IsDir() {
		directory := packDirectory{c.pack, entryPath}
		for _, child := range c.resolver.listDirectory(directory) {
			c.addEntry(directory, child)
		}
	} else if path.Ext(entryPath) == ".lua" {
		c.addFile(entryPath)
	}
}

func (c *luaFileCollector) addFile(filePath string) {
	if !c.seenPaths[filePath] {
		c.seenPaths[filePath] = true
		c.paths = append(c.paths, filePath)
	}
}
