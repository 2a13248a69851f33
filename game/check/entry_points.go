package check

import (
	"slices"

	"tilery/game"
	"tilery/tilemap/mapfile"
)

// mayGamesStartHere reports whether a game may start on this map, as opposed to reaching it only by a link.
func (c *mapChecker) mayGamesStartHere() bool {
	return c.isEntryMap(c.file) || c.pack.Standalone && len(c.findReferringMaps(c.file.Path)) == 0
}

// isEntryMap reports whether file is evidently a map on which games start: it
// has a player, is one of its pack's levels or, with no pack, names its own rules.
func (c *Checker) isEntryMap(file *mapfile.File) bool {
	if _, hasPlayer := game.FindPlayer(file.Map); hasPlayer {
		return true
	}
	if c.pack.Standalone {
		return file.Rules() != mapfile.DefaultRules
	}
	return slices.Contains(c.pack.Levels, file.Path)
}

// findEntryMap returns the map whose rules apply to this one: the nearest entry
// map that leads to it, by breadth-first search, or else this map itself.
func (c *mapChecker) findEntryMap() *mapfile.File {
	if c.isEntryMap(c.file) {
		return c.file
	}
	successors := map[string]string{c.file.Path: ""} // the next map on the route from each visited map to this one
	for queue := []string{c.file.Path}; len(queue) > 0; queue = queue[1:] {
		for _, mapPath := range c.findReferringMaps(queue[0]) {
			entry, isCached := c.entryMaps[mapPath]
			_, isVisited := successors[mapPath]
			if isVisited || isCached && entry == nil {
				continue
			}
			successors[mapPath] = queue[0]
			queue = append(queue, mapPath)
			if file, err := c.loadMap(mapPath); err == nil && c.isEntryMap(file) {
				entry = file
			}
			if entry != nil {
				for ; mapPath != ""; mapPath = successors[mapPath] {
					c.entryMaps[mapPath] = entry
				}
				return entry
			}
		}
	}
	for mapPath := range successors {
		c.entryMaps[mapPath] = nil
	}
	return c.file
}
