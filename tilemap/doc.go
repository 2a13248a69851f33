// Package tilemap is the tile engine: maps made of layers, the tiles on them, and the
// whole-map algorithms that games and tools share. It has no file I/O, and does not
// import game, script or any terminal package.
//
// Every change to a map is recorded in its [Journal], if it has one, and can be undone.
// A read outside the map returns a zero value, and a write there does nothing.
//
// Queries update caches in the map, so a [Map] is not safe for concurrent use, even
// for reading. Give each goroutine its own [Map.Clone].
package tilemap
