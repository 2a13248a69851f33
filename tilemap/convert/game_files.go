package convert

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
	"tilery/tilemap/sound"
)

// GameFiles is a self-contained pack that has only what is needed to play it.
type GameFiles struct {
	// Contents has the files by slash path, including a pack.yaml.
	Contents map[string][]byte
	// MapPaths lists the maps in Contents.
	MapPaths []string
}

// CollectGame returns the files that a game of level can load: those of all levels of its pack if
// level.IsWholePack is true, and otherwise those of level.File. It includes no replay, and no file
// outside the pack. It fails if a level, or a map that a level names, does not load.
func CollectGame(job *exchange.Job, level Level) (*GameFiles, error) {
	pack := level.File.Pack
	c := &gameCollector{
		fileCollector: newFileCollector(job, pack),
		loadedFiles:   map[string]*mapfile.File{},
		isNeededAsset: map[string]bool{},
		references:    sourceReferences{isBaseNameUsed: map[string]bool{}},
	}
	c.packMapPaths, _ = pack.ListMaps() // a directory that cannot be listed has no map that a game can load
	maps.Copy(c.loadedFiles, level.UnsavedFiles)
	c.loadedFiles[level.File.Path] = level.File

	isWholePack := level.IsWholePack && !pack.Standalone
	levelPaths := []string{level.File.Path}
	if isWholePack {
		levelPaths = pack.Levels
	}
	if len(levelPaths) == 0 {
		return nil, pack.NewNoLevelsError()
	}
	manifest, err := encodeGameManifest(job, level.File, isWholePack)
	if err != nil {
		return nil, err
	}
	if err := c.addContent(mapfile.ManifestName, manifest); err != nil {
		return nil, err
	}
	for _, name := range levelPaths {
		if err := c.addGameMap(name); err != nil {
			return nil, err
		}
	}
	if err := c.addDependencies(); err != nil {
		return nil, err
	}
	if err := c.addGameAssets(); err != nil {
		return nil, err
	}
	if isWholePack {
		c.warnAboutOmittedMaps()
	}
	return &GameFiles{Contents: c.files, MapPaths: c.mapPaths}, nil
}

// encodeGameManifest returns the pack.yaml of file's pack if isWholePack is true. Otherwise it returns
// one whose only level is file, without the pack's title screen and ending.
func encodeGameManifest(job *exchange.Job, file *mapfile.File, isWholePack bool) ([]byte, error) {
	pack, info := file.Pack, file.Map.Info()
	if isWholePack {
		return pack.Encode()
	}
	single := &mapfile.Pack{
		Name:    cmp.Or(pack.Name, info.Name, job.SourceStem()),
		Author:  cmp.Or(pack.Author, info.Author),
		Credits: pack.Credits,
		Rules:   pack.Rules,
		Tileset: pack.Tileset,
		Levels:  []string{file.Path},
	}
	manifest, err := single.Encode()
	if pack.IsStory {
		manifest = append(manifest, "story: true\n"...)
	}
	return manifest, err
}

// gameCollector holds the state of [CollectGame].
type gameCollector struct {
	*fileCollector
	loadedFiles   map[string]*mapfile.File // maps to use in place of those on disk
	packMapPaths  []string                 // all maps of the pack
	mapPaths      []string                 // the collected maps
	unscanned     []string                 // the collected sources whose dependencies have not been added
	references    sourceReferences
	isNeededAsset map[string]bool
}

// addGameMap adds the map at name with its tilesets, its ruleset and the nested manifests that apply to it.
func (c *gameCollector) addGameMap(name string) error {
	if c.hasFile(name) {
		return nil
	}
	file, data, err := c.readGameMap(name)
	if err != nil {
		return err
	}
	if err := c.addContent(name, data); err != nil {
		return err
	}
	c.mapPaths = append(c.mapPaths, name)
	c.unscanned = append(c.unscanned, name)
	c.recordAssets(file)
	c.markNeededAssets(file)

	for directory := path.Dir(name); directory != "."; directory = path.Dir(directory) {
		manifestPath := path.Join(directory, mapfile.ManifestName)
		if _, err := c.pack.ResolvePath(mapfile.ManifestName, manifestPath); err != nil {
			continue
		}
		if err := c.addFile(manifestPath); err != nil {
			return err
		}
	}
	sources, err := c.pack.ListTilesetFiles(name, file.Map.Info())
	if err != nil {
		return err
	}
	return c.addSources(append(sources, listRulesetSources(file)...))
}

// readGameMap returns the map at name, and the text to publish for it.
func (c *gameCollector) readGameMap(name string) (file *mapfile.File, data []byte, err error) {
	file, isInMemory := c.loadedFiles[name]
	if !isInMemory {
		file, err = c.pack.LoadMap(name)
		if err != nil {
			return nil, nil, err
		}
	}
	// The notes of an imported Sokoban level may contain its solution.
	info := file.Map.Info()
	hasSokobanNotes := exchange.GetMetadata(info.Foreign, "sokoban") != nil
	if hasSokobanNotes {
		file = file.WithMap(file.Map.Clone())
		info.Foreign = nil
		file.Map.SetInfo(info)
	}
	if isInMemory || hasSokobanNotes {
		data, err = file.Encode()
	} else {
		data, err = c.pack.ReadFile(name)
	}
	return file, data, err
}

// addSources adds the tilesets or Lua files in names.
func (c *gameCollector) addSources(names []string) error {
	for _, name := range names {
		if c.hasFile(name) {
			continue
		}
		if err := c.addFile(name); err != nil {
			return err
		}
		c.unscanned = append(c.unscanned, name)
	}
	return nil
}

// addDependencies adds the maps and modules that the collected sources can load, directly or indirectly.
func (c *gameCollector) addDependencies() error {
	for len(c.unscanned) > 0 {
		for ; len(c.unscanned) > 0; c.unscanned = c.unscanned[1:] {
			if err := c.addNamedFiles(c.unscanned[0]); err != nil {
				return err
			}
		}
		if err := c.addPossibleMaps(); err != nil {
			return err
		}
		if err := c.addPossibleModules(); err != nil {
			return err
		}
	}
	return nil
}

// addNamedFiles adds the maps and modules that the collected source at fromPath names.
func (c *gameCollector) addNamedFiles(fromPath string) error {
	text := c.references.scanSource(fromPath, c.files[fromPath])
	for _, name := range listNamedPaths(fromPath, text) {
		if c.loadedFiles[name] == nil { // findDependencies finds only the maps that are on disk
			continue
		}
		if err := c.addGameMap(name); err != nil {
			return err
		}
	}
	for _, name := range findDependencies(c.pack, fromPath, []byte(text)) {
		var err error
		switch {
		case c.hasFile(name):
		case mapfile.IsLua(name):
			err = c.addSources([]string{name})
		case c.pack.KindOf(name) == mapfile.MapFile:
			err = c.addGameMap(name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addPossibleMaps adds the maps that a script might load, although no source has their whole path.
func (c *gameCollector) addPossibleMaps() error {
	for _, name := range c.mapPaths {
		delete(c.references.isBaseNameUsed, path.Base(name))
	}
	for _, name := range c.packMapPaths {
		isNamed := c.references.isBaseNameUsed[path.Base(name)]
		mayBeComputed := c.references.computesMapPath && c.mayLoadByComputedName(name)
		if !isNamed && !mayBeComputed {
			continue
		}
		if _, _, err := c.readGameMap(name); err != nil && !isNamed {
			continue // it may be a draft that no script loads
		}
		if !isNamed {
			c.job.Warnf("a script computes the path of a map, so the export includes maps that no file names")
		}
		if err := c.addGameMap(name); err != nil {
			return err
		}
	}
	return nil
}

// addPossibleModules adds the modules that a script might require by a name that it computes.
func (c *gameCollector) addPossibleModules() error {
	if !c.references.computesModuleName {
		return nil
	}
	isUnneeded := func(name string) bool { return !c.mayLoadByComputedName(name) || strings.HasPrefix(name, "tools/") }
	return c.addSources(slices.DeleteFunc(listLuaFiles(c.pack), isUnneeded))
}

// mayLoadByComputedName reports whether name is a file that is not collected, and that a computed name
// may refer to. The directory of a standalone map has unrelated files, so there the sources must mention it.
func (c *gameCollector) mayLoadByComputedName(name string) bool {
	return !c.hasFile(name) && (!c.pack.Standalone || c.references.mentionsFile(name))
}

// markNeededAssets marks the images and the music of the map in file.
func (c *gameCollector) markNeededAssets(file *mapfile.File) {
	for _, sheet := range file.Map.Tileset().Sheets() {
		_, name := mapfile.ImagePath(sheet.Image)
		_, err := sheet.Image.ReadSize()
		c.isNeededAsset[name] = err == nil
	}
	if music := file.Map.Info().Music; music != "" {
		name := mapfile.MusicPath(file.Path, music)
		if _, isKnown := c.isNeededAsset[name]; !isKnown {
			_, err := sound.LoadMusic(c.pack, name)
			c.isNeededAsset[name] = err == nil
		}
	}
}

// addGameAssets adds the images, music and sound effects that the game can use.
func (c *gameCollector) addGameAssets() error {
	for effectName, name := range sound.ListEffectFiles(c.pack) {
		mayBeComputed := c.references.computesSoundName && c.mayLoadByComputedName(name)
		if !mayBeComputed && !sound.IsBuiltIn(effectName) && !c.references.containsText(effectName) {
			continue
		}
		if _, err := sound.LoadEffectFile(c.pack, name); err == nil { // a check reports an invalid one
			c.isNeededAsset[name] = true
			c.recordAsset(name, c.assets[name])
		}
	}
	// An external image that is not drawn stays recorded, for addAssets to clear the tiles derived from it.
	for name, asset := range c.assets {
		isWithheld := asset.External && !asset.Drawn
		if !c.isNeededAsset[name] && !isWithheld {
			delete(c.assets, name)
		}
	}
	return c.addAssets(true)
}

func (c *gameCollector) warnAboutOmittedMaps() {
	if omitted := slices.DeleteFunc(slices.Clone(c.packMapPaths), c.hasFile); len(omitted) > 0 {
		c.job.Warnf("no level leads to these maps, so they are left out: %.400s; to include one, add it to levels in pack.yaml", strings.Join(omitted, ", "))
	}
}
