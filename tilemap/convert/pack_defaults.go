package convert

import (
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

// packDefaults are the rules and tiles that a pack gives to a map that names none.
type packDefaults struct {
	pack     *mapfile.Pack
	mapPath  string // in pack; pack.yaml stands for any map at the root
	rules    string
	tileset  *tilemap.Tileset
	builtins mapfile.Pack // caches the built-in tilesets
}

// findEnclosingPackDefaults returns the defaults for a map at mapPath, or nil if that
// path is not inside a pack.
func findEnclosingPackDefaults(mapPath string) (*packDefaults, error) {
	file, err := mapfile.NewFile(mapPath, nil)
	if err != nil || file.Pack.Standalone {
		return nil, err
	}
	return loadPackDefaults(file.Pack, file.Path)
}

// loadPackDefaults returns the defaults for a map at mapPath within pack, or nil if pack is nil.
func loadPackDefaults(pack *mapfile.Pack, mapPath string) (*packDefaults, error) {
	if pack == nil {
		return nil, nil
	}
	tileset, err := pack.LoadSharedTileset(mapPath, tilemap.Info{})
	return &packDefaults{pack: pack, mapPath: mapPath, rules: pack.RulesFor(mapPath, tilemap.Info{}), tileset: tileset}, err
}

// attachPack lets job find the files of pack, in which it creates the file name. The
// directory of a standalone map is not searched, because it may be any directory.
func attachPack(job *exchange.Job, pack *mapfile.Pack, name string) {
	job.MapPath = name
	if pack.Standalone {
		return
	}
	getPathsByBaseName := sync.OnceValue(func() map[string][]string {
		paths := map[string][]string{}
		// A directory that cannot be read has no files to reuse, so errors are ignored.
		_ = fs.WalkDir(pack.FS, ".", func(filePath string, entry fs.DirEntry, _ error) error {
			switch isHidden := filePath != "." && strings.HasPrefix(path.Base(filePath), "."); {
			case entry == nil:
			case isHidden && entry.IsDir():
				return fs.SkipDir
			case !isHidden && entry.Type().IsRegular():
				relativePath, _ := filepath.Rel(filepath.FromSlash(path.Dir(name)), filepath.FromSlash(filePath))
				paths[entry.Name()] = append(paths[entry.Name()], filepath.ToSlash(relativePath))
			}
			return nil
		})
		return paths
	})
	job.FindPackFiles = func(baseName string) []string { return getPathsByBaseName()[baseName] }
}

// parseWithDefaults is [Format.Parse] for maps that inherit defaults, which may be nil.
func parseWithDefaults(job *exchange.Job, format Format, data string, defaults *packDefaults) (*exchange.Pack, error) {
	if defaults == nil {
		return format.Parse(job, data)
	}
	attachPack(job, defaults.pack, defaults.mapPath)
	job.LoadDefinitions = defaults.loadDefinitions
	imported, err := format.Parse(job, data)
	if err != nil {
		return nil, err
	}
	for _, level := range imported.Levels {
		if err := defaults.applyToMap(job, level.Map); err != nil {
			return nil, err
		}
	}
	return imported, nil
}

// canReplace reports whether the pack's defaults suit a map that was made for the rules
// in info and for builtinTiles. A map made for one game, such as a Life pattern, does not
// inherit another built-in game, or Lua rules whose tileset lacks that game's tiles.
func (d *packDefaults) canReplace(info tilemap.Info, builtinTiles []tilemap.Tile) bool {
	switch {
	case info.Rules == mapfile.DefaultRules || info.Rules == d.rules:
		return true
	case mapfile.IsLua(info.Rules):
		_, err := d.pack.ResolvePath(mapfile.ManifestName, info.Rules)
		return err != nil // the map keeps Lua rules that the pack has
	}
	lacksTile := slices.ContainsFunc(builtinTiles, func(tile tilemap.Tile) bool { return !d.tileset.Has(tile.Name) })
	return mapfile.IsLua(d.rules) && !lacksTile
}

// loadDefinitions implements [exchange.Job.LoadDefinitions]. For a map that inherits, it returns the
// pack's definitions, followed by the built-in tiles that the pack lacks and a reader may place.
func (d *packDefaults) loadDefinitions(info tilemap.Info) (tilemap.Definitions, error) {
	builtin, err := d.builtins.DefinitionsFor("", info)
	if err != nil || !d.canReplace(info, builtin.Tiles) {
		return builtin, err
	}
	definitions := d.tileset.SharedDefinitions()
	definitions.Tiles = slices.Clone(definitions.Tiles)
	for _, tile := range builtin.Tiles {
		// A game whose tileset has no player, such as Minesweeper, must not be given one.
		isUnusedPlayer := tile.Name == "player" && d.rules != info.Rules
		if !d.tileset.Has(tile.Name) && !isUnusedPlayer {
			definitions.Tiles = append(definitions.Tiles, tile)
		}
	}
	return definitions, nil
}

// applyToMap makes m inherit the pack's rules and tileset, if they suit it. m must have
// been built with the tiles from loadDefinitions.
func (d *packDefaults) applyToMap(job *exchange.Job, m *tilemap.Map) error {
	info := m.Info()
	builtin, err := d.builtins.DefinitionsFor("", info)
	if err != nil {
		return err
	}
	if !d.canReplace(info, builtin.Tiles) {
		job.Warnf("the map is made for the rules %s, so it does not inherit the pack's rules (%s) or tileset", info.Rules, d.rules)
		return nil
	}
	info.Rules, info.Tileset = "", ""
	m.SetInfo(info)

	own := m.Tileset().LocalDefinitions()
	own.Tiles = slices.DeleteFunc(slices.Clone(own.Tiles), d.isCopyOfPackTile)
	own.Tiles = append(own.Tiles, d.listMissingTiles(m)...)
	tileset, err := tilemap.CombineDefinitions(d.tileset.SharedDefinitions(), own)
	if err != nil {
		return err
	}
	return m.SetTileset(tileset)
}

// isCopyOfPackTile reports whether the pack has a tile with the same name and definition.
// A map that was exported from the pack carries such copies.
func (d *packDefaults) isCopyOfPackTile(tile tilemap.Tile) bool {
	packTile := d.tileset.FindTile(tile.Name)
	return packTile != nil && !packTile.IsImplicit && areTilesEqual(tile, *packTile)
}

// listMissingTiles returns the built-in tiles that m needs and the pack lacks: those in
// its cells, and those that they can change into.
func (d *packDefaults) listMissingTiles(m *tilemap.Map) []tilemap.Tile {
	isOwn := map[string]bool{}
	for _, tile := range m.Tileset().LocalTiles() {
		isOwn[tile.Name] = true
	}
	var needed, unused []tilemap.Tile
	for id, tile := range m.Tileset().All() {
		if isOwn[tile.Name] || tile.IsImplicit || d.tileset.Has(tile.Name) {
			continue
		}
		definition := *tile
		definition.Origin = tilemap.Origin{}
		if m.CountTiles(tilemap.Match{id}) > 0 {
			needed = append(needed, definition)
		} else {
			unused = append(unused, definition)
		}
	}
	for i := 0; i < len(needed); i++ { // needed grows during the loop
		unused = slices.DeleteFunc(unused, func(candidate tilemap.Tile) bool {
			isNeeded := refersToTile(needed[i], candidate.Name)
			if isNeeded {
				needed = append(needed, candidate)
			}
			return isNeeded
		})
	}
	return needed
}

// refersToTile reports whether name is an auto-tile variant of tile, or a string in its scripts.
func refersToTile(tile tilemap.Tile, name string) bool {
	if tile.Auto != nil && slices.Contains(slices.Collect(maps.Values(tile.Auto.Tiles)), name) {
		return true
	}
	return slices.ContainsFunc(tile.Scripts[:], func(script tilemap.Script) bool {
		return strings.Contains(script.Code, `"`+name+`"`)
	})
}

// moveDefaultsToPack moves the rules and tileset that levels share to pack, which is new,
// so that a change to pack.yaml applies to every level.
func moveDefaultsToPack(levels []exchange.Level, pack *mapfile.Pack) {
	shared := levels[0].Map.Info()
	if mapfile.IsLua(shared.Rules) {
		return // the file is not part of the import
	}
	if shared.Rules != mapfile.DefaultRules {
		pack.Rules = shared.Rules
	}
	if shared.Tileset != pack.TilesetFor(mapfile.ManifestName, tilemap.Info{}) {
		pack.Tileset = shared.Tileset
	}
	for _, level := range levels {
		info := level.Map.Info()
		if info.Rules == shared.Rules && info.Tileset == shared.Tileset {
			info.Rules, info.Tileset = "", ""
			level.Map.SetInfo(info)
		}
	}
}
