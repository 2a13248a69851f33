package game

import "tilery/tilemap"

// Traits describe how a position differs from an [Explorer]'s root, in ways that tend to mean
// progress in any game. The counts leave out the player, and mobs that move by themselves.
type Traits struct {
	// TileCounts is a hash of the current map's path, and of how many cells have each tile.
	TileCounts uint64
	// StackCounts is a hash of how many cells have each stack of tiles, such as a box on a goal.
	StackCounts uint64
	// JoinCount grows with the number of adjacent pairs of equal tiles.
	JoinCount int
	// StateLength is the length of the packed state, which grows with facts and items.
	StateLength int
	// Layout is a hash of the whole position but the mobs that move by themselves.
	// It is 0 as long as the explorer has seen no such mob.
	Layout uint64
	// Atoms are like those of [Snapshot.AppendAtoms], without the mobs that move by themselves.
	// There is also one for the player's cell together with each other mob that has moved.
	Atoms []uint64
}

// ComputeTraits returns the traits of the current position, of which snapshot must be the snapshot. It
// reuses atomBuffer. Its cost is proportional to the cells that differ from the root.
func (e *Explorer) ComputeTraits(snapshot *Snapshot, atomBuffer []uint64) Traits {
	g := e.game
	e.countMobMoves(snapshot)
	state := g.canonicalState()
	traits := Traits{TileCounts: g.current.loaded.salt.Lo, StateLength: len(state), Atoms: appendStateAtoms(atomBuffer[:0], state)}
	player, _ := FindPlayer(g.Map())
	playerAtom := mixNumber(uint64(player.Y)<<32 | uint64(player.X))
	change := cellChange{explorer: e}
	for _, packed := range snapshot.cells {
		if loaded := g.loadedMaps[packed.mapIndex()]; loaded != change.loaded {
			change.loaded = loaded
			change.players, _ = loaded.m.Tileset().Lookup(Player)
		}
		var layer *tilemap.Layer
		layer, change.at = packed.locateIn(change.loaded.m)
		change.layerIndex = packed.layerIndex()
		rootLayer := layerAt(change.loaded.rootMap, change.layerIndex)
		tile, rootTile := change.hashTile(change.layerIndex, layer), change.hashTile(change.layerIndex, rootLayer)
		if tile == 0 && rootTile == 0 {
			continue
		}
		traits.TileCounts += tile - rootTile
		traits.StackCounts += change.computeStackChange()
		traits.JoinCount += countJoins(layer, rootLayer, change.at) - countJoins(rootLayer, layer, change.at)
		atom := uint64(packed.address()) ^ tile
		traits.Atoms = append(traits.Atoms, atom)
		if tile != 0 && layer == g.Map().Mobs() {
			traits.Atoms = append(traits.Atoms, atom+playerAtom)
		}
	}
	traits.Atoms = append(traits.Atoms, playerAtom)
	if e.hasSeenRestlessMob {
		traits.Layout = traits.TileCounts + tilemap.HashString(state).Lo
		for _, atom := range traits.Atoms {
			traits.Layout += mixNumber(atom)
		}
	}
	return traits
}

// cellChange is a cell of one layer that differs from the root.
type cellChange struct {
	explorer   *Explorer
	loaded     *loadedMap
	players    tilemap.Match // in loaded's tileset
	layerIndex int           // as for layerAt
	at         tilemap.Point
}

// hashTile returns a hash of the tile at c.at on layer, which has layerIndex. It is
// 0 for an empty cell, the player and a restless mob.
func (c *cellChange) hashTile(layerIndex int, layer *tilemap.Layer) uint64 {
	id := layer.At(c.at)
	if id == tilemap.Empty {
		return 0
	}
	if layer == layer.Map().Mobs() && (c.players.Has(id) || c.explorer.isRestless(mobKind{c.loaded.index, id})) {
		return 0
	}
	return mixNumber(uint64(layerIndex)<<tileBits | uint64(id))
}

// computeStackChange returns the hash of the cell's stack minus that of its stack at the root. So
// that each cell counts once, it returns 0 unless c is on the lowest layer that has changed.
func (c *cellChange) computeStackChange() uint64 {
	var stack, rootStack uint64
	for layerIndex := range len(c.loaded.m.Layers()) + 1 {
		tile := c.hashTile(layerIndex, layerAt(c.loaded.m, layerIndex))
		rootTile := c.hashTile(layerIndex, layerAt(c.loaded.rootMap, layerIndex))
		if tile != rootTile && layerIndex < c.layerIndex {
			return 0
		}
		stack += tile
		rootStack += rootTile
	}
	return mixNumber(stack) - mixNumber(rootStack)
}

// countJoins returns twice the number of side neighbours of at that have its tile on layer.
// A neighbour that differs on other counts only once, because it counts this pair too.
func countJoins(layer, other *tilemap.Layer, at tilemap.Point) (count int) {
	id := layer.At(at)
	if id == tilemap.Empty {
		return 0
	}
	for _, offset := range [...]tilemap.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		neighbour := at.Add(offset)
		switch {
		case layer.At(neighbour) != id:
		case other.At(neighbour) == id:
			count += 2
		default:
			count++
		}
	}
	return count
}

func mixNumber(number uint64) uint64 { return tilemap.Hash{}.MixUint64(number).Lo }

// AppendAtoms appends a number for each small part of the position: each cell that differs from
// the root, with its tile, and pieces of the state. Two snapshots of one explorer have the
// same number for the same part.
func (s *Snapshot) AppendAtoms(atoms []uint64) []uint64 {
	for _, packed := range s.cells {
		atoms = append(atoms, uint64(packed))
	}
	return appendStateAtoms(atoms, s.state)
}

// appendStateAtoms appends overlapping runs of eight bytes from the start of state.
func appendStateAtoms(atoms []uint64, state string) []uint64 {
	const maxLength, stride = 512, 4
	var window uint64
	for i := range min(len(state), maxLength) {
		window = window<<8 | uint64(state[i])
		if i%stride == stride-1 || i == len(state)-1 {
			atoms = append(atoms, ^window)
		}
	}
	return atoms
}
