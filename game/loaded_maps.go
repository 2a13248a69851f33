package game

import (
	"fmt"

	"tilery/tilemap"
)

// loadedMap is a game's copy of one map. A map that no turn has changed is
// equivalent to one that was never loaded, so loading is not part of a position.
type loadedMap struct {
	path    string
	index   int // in [Game.loadedMaps]
	terms   mapTerms
	m       *tilemap.Map
	seen    *tilemap.Map // see [Game.ensureSeenLayer]; nil until sight is limited
	rootMap *tilemap.Map // m as it is at an Explorer's root; nil in other games

	// These are computed by [Game.initHashes].
	hasHashes         bool
	salt              tilemap.Hash
	originalTilesHash tilemap.Hash
	originalOtherHash tilemap.Hash
}

// loadMap returns the game's copy of the map at path, and loads it on first use.
func (g *Game) loadMap(path string) (*loadedMap, error) {
	if loaded := g.mapsByPath[path]; loaded != nil {
		return loaded, nil
	}
	m, err := g.level.Load(path)
	if err != nil {
		return nil, err
	}
	return g.addMap(path, m), nil
}

func (g *Game) addMap(path string, m *tilemap.Map) *loadedMap {
	m.SetJournal(&g.journal)
	loaded := &loadedMap{path: path, index: len(g.loadedMaps), m: m}
	g.loadedMaps = append(g.loadedMaps, loaded)
	g.mapsByPath[path] = loaded
	g.mapsByCopy[m] = loaded
	g.mapTotals.addMap(loaded)
	return loaded
}

// unloadMaps leaves the game with no loaded map.
func (g *Game) unloadMaps() {
	for _, loaded := range g.loadedMaps {
		loaded.m.NotifyOnNextChange(nil)
	}
	g.loadedMaps = nil
	g.mapsByPath = map[string]*loadedMap{}
	g.mapsByCopy = map[*tilemap.Map]*loadedMap{}
	g.mapTotals = mapTotals{}
}

// findLoadedMap returns the loaded map whose copy is m, or nil.
func (g *Game) findLoadedMap(m *tilemap.Map) *loadedMap {
	if g.current.loaded.m == m {
		return g.current.loaded
	}
	return g.mapsByCopy[m]
}

// loadOriginal returns a new copy of loaded's map as its file has it.
func (g *Game) loadOriginal(loaded *loadedMap) *tilemap.Map {
	m, _ := g.level.Load(loaded.path) // Load has succeeded for this path before
	return m
}

func (l *loadedMap) wrapError(err error) error { return fmt.Errorf("in %s: %w", l.path, err) }

// LoadedPaths returns the paths of the maps that the game has loaded, including
// those loaded by turns that were undone.
func (g *Game) LoadedPaths() []string {
	paths := make([]string, len(g.loadedMaps))
	for i, loaded := range g.loadedMaps {
		paths[i] = loaded.path
	}
	return paths
}

// loadRelativeMap returns the map at relativePath from the active map, which "" names.
func (t *Turn) loadRelativeMap(relativePath string) (*loadedMap, error) {
	if relativePath == "" {
		return t.activeMap(), nil
	}
	path, err := t.game.level.Resolve(t.Path(), relativePath)
	if err != nil {
		return nil, err
	}
	return t.game.loadMap(path)
}

// VisitMap makes the map at relativePath from the active map both current and active.
func (t *Turn) VisitMap(relativePath string) error {
	target, err := t.loadRelativeMap(relativePath)
	if err != nil {
		return err
	}
	t.setCurrentMap(target)
	t.activeOverride = nil
	return nil
}

// setCurrentMap shows target to the player. If sight is limited, no cell of a
// new map is in view until the rules call [Turn.SetSight].
func (t *Turn) setCurrentMap(target *loadedMap) {
	if target == t.game.current.loaded {
		return
	}
	t.game.current.loaded = target
	if t.game.current.display.Sight != nil {
		t.editDisplay().Sight = &tilemap.Region{}
	}
}
