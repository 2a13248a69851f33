package script

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"tilery/game"
	"tilery/internal/diag"
	"tilery/script/sandbox"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// Options connect a level to the program that plays it. Each field may be nil.
type Options struct {
	// Print receives the lines that scripts print.
	Print func(line string)
	// Open returns the map to use instead of the pack's file at path, or nil to
	// read that file.
	Open func(path string) *tilemap.Map
	// Profile receives the cost of each line of Lua, from all games of the level.
	Profile *Profile
	// Chunks lets levels share the compiled code of their rulesets and modules.
	Chunks *ChunkCache
}

// ChunkCache holds compiled Lua by its file and its text, so no entry is ever stale.
// The zero value is empty. It is safe for concurrent use.
type ChunkCache struct {
	chunks cache[sandbox.Source, *sandbox.Chunk]
}

func (c *ChunkCache) compileSource(source sandbox.Source) (*sandbox.Chunk, error) {
	return c.chunks.getOrCreate(source, func() (*sandbox.Chunk, error) { return sandbox.Compile(source) })
}

type (
	// Profile collects the cost of each line of Lua. The zero value is empty.
	Profile = sandbox.Profile
	// LineCost is one line of a [Profile].
	LineCost = sandbox.LineCost
)

// levelLoader holds what all games of one level share. It reads each file once,
// so those games see the same content even if the file changes on disk.
type levelLoader struct {
	options       Options
	pack          *mapfile.Pack
	rulesetPath   string // within the pack; "" for a built-in ruleset
	rulesetSource sandbox.Source
	rulesetChunk  *sandbox.Chunk
	modules       moduleResolver

	maps          cache[string, *tilemap.Map]
	mapPaths      cache[mapReference, string]
	triggerChunks ChunkCache // of tile and cell scripts
}

// mapReference is a relative path that is written in the map at fromPath.
type mapReference struct{ fromPath, relativePath string }

// NewLevel compiles the ruleset of file, and returns a level for [game.New]. The map
// of file, and the maps that options.Open returns, must not change while a game
// of the level may still load them.
func NewLevel(file *mapfile.File, options Options) (game.Level, error) {
	if options.Chunks == nil {
		options.Chunks = new(ChunkCache)
	}
	loader := &levelLoader{options: options, pack: file.Pack}
	loader.modules.addMap(file)
	if err := loader.compileRuleset(file); err != nil {
		return game.Level{}, err
	}
	loader.maps.values = map[string]*tilemap.Map{file.Path: file.Map}
	return game.Level{
		Path:     file.Path,
		Load:     loader.loadMap,
		Resolve:  loader.resolveMapPath,
		NewRules: loader.newRules,
		ParamPos: func(name string) diag.Pos { return file.Pos("params", name) },
	}, nil
}

func (l *levelLoader) compileRuleset(file *mapfile.File) (err error) {
	if name := file.Rules(); mapfile.IsLua(name) {
		l.rulesetPath = name
		l.rulesetSource, err = readSource(l.pack, name)
	} else {
		l.rulesetSource, err = readBuiltInRuleset(name)
	}
	if err == nil {
		l.rulesetChunk, err = l.options.Chunks.compileSource(l.rulesetSource)
	}
	if _, hasPosition := errors.AsType[*diag.Error](err); err != nil && !hasPosition {
		return diag.Errorf(file.Pos("rules"), "%v", err)
	}
	return err
}

// readBuiltInRuleset returns the built-in ruleset called name, in any letter case.
func readBuiltInRuleset(name string) (sandbox.Source, error) {
	if !slices.Contains(ListBuiltInRulesets(), strings.ToLower(name)) {
		return sandbox.Source{}, fmt.Errorf("%s (a ruleset of your own must end in .lua)", diag.FormatUnknownName("ruleset", name, ListBuiltInRulesets()))
	}
	return readBuiltInModule(strings.ToLower(name))
}

// loadMap returns a new copy of the map at mapPath.
func (l *levelLoader) loadMap(mapPath string) (*tilemap.Map, error) {
	original, err := l.maps.getOrCreate(mapPath, func() (*tilemap.Map, error) {
		if openMap := l.findOpenMap(mapPath); openMap != nil {
			return openMap, nil
		}
		file, err := l.pack.LoadMap(mapPath)
		if err != nil {
			return nil, err
		}
		return file.Map, nil
	})
	if err != nil {
		return nil, err
	}
	return original.Clone(), nil
}

func (l *levelLoader) findOpenMap(mapPath string) *tilemap.Map {
	if l.options.Open == nil {
		return nil
	}
	return l.options.Open(mapPath)
}

// resolveMapPath returns the pack path of relativePath, as written in the map at
// fromPath. An open map need not exist on disk.
func (l *levelLoader) resolveMapPath(fromPath, relativePath string) (string, error) {
	return l.mapPaths.getOrCreate(mapReference{fromPath, relativePath}, func() (string, error) {
		mapPath := path.Join(path.Dir(fromPath), relativePath)
		if l.findOpenMap(mapPath) != nil {
			return mapPath, nil
		}
		return l.pack.ResolvePath(fromPath, relativePath)
	})
}

func scriptToSource(script tilemap.Script) sandbox.Source {
	return sandbox.Source{File: script.Pos.File, Line: script.Pos.Line, Span: script.SourceLineCount, Text: script.Code}
}

// CheckSyntax returns an error, with a file and a line, if script does not
// compile. If script has no position, lines count from its first line.
func CheckSyntax(script tilemap.Script) error {
	if script.Pos.File == "" {
		script.Pos.File = "script"
	}
	_, err := sandbox.Compile(scriptToSource(script))
	return err
}
