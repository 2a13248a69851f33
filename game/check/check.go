// Package check finds the problems of a level by static analysis and by starting
// it. The analysis is conservative: it reports nothing that a script could
// invalidate during play.
//
// The package must not import Lua or terminals; it analyzes scripts through [game.Inspector].
package check

import (
	"path"
	"slices"
	"strings"

	"tilery/game"
	"tilery/game/replay"
	"tilery/tilemap/mapfile"
	"tilery/tilemap/sound"
)

// Checker checks the files of packs. It caches the maps that it reads, so make a
// new one when files may have changed. It is not safe for concurrent use.
type Checker struct {
	// NewLevel returns the playable level of a map file, as script.NewLevel does.
	NewLevel func(*mapfile.File) (game.Level, error)
	// OpenFiles has maps to use in place of those on disk, by path in the pack. They need not exist on disk.
	OpenFiles map[string]*mapfile.File
	// Replays, unless it is nil, finds the solutions against which search hooks are tested.
	Replays *replay.Index

	builtinProps *builtinProps // nil until it is needed

	// These caches are for pack.
	pack        *mapfile.Pack
	loadedMaps  map[string]loadResult
	references  *referenceIndex          // nil until it is needed
	effectFiles sound.EffectFiles        // nil until it is needed
	entryMaps   map[string]*mapfile.File // results of findEntryMap by path; nil for a map that has none
}

type loadResult struct {
	file *mapfile.File
	err  error
}

// CheckFile checks the map, tileset or pack.yaml at source.
func (c *Checker) CheckFile(source mapfile.FileRef) []Finding {
	pack := source.Pack
	var err error
	switch pack.KindOf(source.Path) {
	case mapfile.PackFile:
		return slices.Concat(checkFileConflicts(source), checkManifest(pack), checkEffectFiles(pack))
	case mapfile.TilesetFile: // its scripts are checked with each map that uses it
		_, err = pack.CheckFormat(source.Path)
		if err == nil {
			return append(checkFileConflicts(source), checkTilesetArt(source)...)
		}
	default:
		var file *mapfile.File
		file, err = pack.LoadMap(source.Path)
		if err == nil {
			return c.CheckMap(file)
		}
	}
	if err != nil {
		return []Finding{NewErrorFinding(err, source.String())}
	}
	return nil
}

// CheckMap checks the map of file, with its tileset and its rules. It returns the
// findings in file order. No other goroutine may use the map meanwhile, because
// flood fills keep buffers in it.
func (c *Checker) CheckMap(file *mapfile.File) []Finding {
	if c.pack != file.Pack {
		c.pack = file.Pack
		c.loadedMaps = map[string]loadResult{}
		c.references = nil
		c.effectFiles = nil
		c.entryMaps = map[string]*mapfile.File{}
	}
	return newMapChecker(c, file).checkAll()
}

// loadMap returns the map at mapPath in c.pack.
func (c *Checker) loadMap(mapPath string) (*mapfile.File, error) {
	result, isCached := c.loadedMaps[mapPath]
	if !isCached {
		result.file = c.OpenFiles[mapPath]
		if result.file == nil {
			result.file, result.err = c.pack.LoadMap(mapPath)
		}
		c.loadedMaps[mapPath] = result
	}
	return result.file, result.err
}

// resolvePath is like [mapfile.Pack.ResolvePath], but also finds open maps that are not on disk.
func (c *Checker) resolvePath(sourcePath, relativePath string) (string, error) {
	joined := path.Join(path.Dir(sourcePath), strings.ReplaceAll(relativePath, `\`, "/"))
	if joined == sourcePath || c.OpenFiles[joined] != nil {
		return joined, nil
	}
	return c.pack.ResolvePath(sourcePath, relativePath)
}
