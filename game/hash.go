package game

import (
	"encoding/binary"
	"fmt"

	"tilery/tilemap"
)

// Hash returns a value that is equal for equal positions of one level.
func (g *Game) Hash() tilemap.Hash { return g.hashPosition(g.current.state) }

// Digest returns the short checksum of the position that replays store. It
// covers only the tiles that play has changed, the current map, the state and
// the status, so it survives redecorating a level or rewording a message.
//
// Stored replays depend on its value, which must be the same in every release.
func (g *Game) Digest() uint32 {
	tilesHash, _ := g.hashChanges()
	tileBytes := binary.BigEndian.AppendUint64(nil, tilesHash.Hi^tilesHash.Lo)
	text := fmt.Sprintf("%s%s %q %s", tileBytes, g.current.status, g.hashLabel(g.current.loaded), g.current.state)
	return uint32(tilemap.HashString(text).Lo)
}

// ChangedPaths returns the paths of the maps that play has changed.
func (g *Game) ChangedPaths() []string {
	defer g.ShowFrame(g.suspendFrame())
	var paths []string
	for _, loaded := range g.loadedMaps {
		if loaded.m.Hash() != g.loadOriginal(loaded).Hash() {
			paths = append(paths, loaded.path)
		}
	}
	return paths
}

// hashPosition hashes the current position with state in place of its own.
func (g *Game) hashPosition(state string) tilemap.Hash {
	tilesHash, otherHash := g.hashChanges()
	hash := tilesHash.Xor(otherHash).Xor(g.current.loaded.salt)
	if state != "" {
		hash = hash.Xor(tilemap.HashString(state))
	}
	// The generator's next output represents its state.
	random := g.current.random
	return hash.MixUint64(random.Uint64() + uint64(g.current.status))
}

// hashChanges hashes how the loaded maps differ from their files: in their
// tiles, and in everything else.
func (g *Game) hashChanges() (tilesHash, otherHash tilemap.Hash) {
	if g.shownFrame != nil { // the solver calls this for every move
		defer g.ShowFrame(g.suspendFrame())
	}
	g.mapTotals.updateHashes(g.hashMapChanges)
	return g.mapTotals.tilesHash, g.mapTotals.otherHash
}

// hashMapChanges is hashChanges for one map.
func (g *Game) hashMapChanges(loaded *loadedMap) (tilesHash, otherHash tilemap.Hash) {
	if !loaded.hasHashes {
		g.initHashes(loaded)
	}
	tiles, other := loaded.m.Hashes()
	// Multiplying by a salt distinguishes the maps, and keeps an unchanged map's term zero.
	return tiles.Xor(loaded.originalTilesHash).Multiply(loaded.salt), other.Xor(loaded.originalOtherHash).Multiply(loaded.salt)
}

// initHashes computes the salt of loaded and the hashes of its file.
func (g *Game) initHashes(loaded *loadedMap) {
	loaded.salt = tilemap.HashString(g.hashLabel(loaded))
	loaded.originalTilesHash, loaded.originalOtherHash = g.loadOriginal(loaded).Hashes()
	loaded.hasHashes = true
}

// hashLabel identifies loaded in hashes. It is empty for the first map, so that
// renaming a level does not change its replays' digests.
func (g *Game) hashLabel(loaded *loadedMap) string {
	if loaded.path == g.level.Path {
		return ""
	}
	return loaded.path
}
