package game

import "tilery/tilemap"

// Player is the tile name, or tag, of the mob that the game follows from map to map.
const Player = "player"

// FindPlayer returns the first player on m's mob layer, and whether there is one.
func FindPlayer(m *tilemap.Map) (tilemap.Point, bool) {
	if players, ok := m.Tileset().Lookup(Player); ok {
		return m.Mobs().FindFirst(players)
	}
	return tilemap.Point{}, false
}

// MoveTile moves a tile of layer with its data, and reports whether it could. A mob
// needs a free cell: it then triggers on_exit and on_enter, and otherwise
// on_bump. Any other tile needs a cell that is empty on its layer.
func (t *Turn) MoveTile(layer *tilemap.Layer, from, to tilemap.Point) bool {
	m := layer.Map()
	tile := layer.Tile(from)
	switch {
	case tile == nil || !m.Contains(to):
		return false
	case from == to:
		return true
	case layer != m.Mobs():
		if layer.At(to) != tilemap.Empty {
			return false
		}
	case !m.IsFree(to):
		t.queueTrigger(cellRef{t.activeMap(), to}, tilemap.OnBump, tile, Walk, from)
		return false
	default:
		t.queueTrigger(cellRef{t.activeMap(), from}, tilemap.OnExit, tile, Walk, from)
		t.queueTrigger(cellRef{t.activeMap(), to}, tilemap.OnEnter, tile, Walk, from)
	}
	layer.MoveCell(from, to)
	t.tracker.recordMove(tileLocation{layer, from}, tileLocation{layer, to})
	if t.recording != nil {
		t.recording.recordMoves(layer, tilemap.CellMove{From: from, To: to})
	}
	return true
}

// SpawnMob puts mob on the active map if the cell is free, and reports whether it was.
func (t *Turn) SpawnMob(at tilemap.Point, mob tilemap.Cell) bool {
	m := t.Map()
	if !m.IsFree(at) {
		return false
	}
	m.Mobs().SetCell(at, mob)
	t.tracker.recordMove(tileLocation{}, tileLocation{m.Mobs(), at})
	t.recording.forgetOrigin(tileLocation{m.Mobs(), at})
	t.queueTrigger(cellRef{t.activeMap(), at}, tilemap.OnEnter, m.Mobs().Tile(at), Spawn, at)
	return true
}

// TeleportMob moves a mob to a free cell of the active map, and reports whether it could.
func (t *Turn) TeleportMob(from, to tilemap.Point) bool {
	moved, _ := t.teleportMob(from, cellRef{t.activeMap(), to}) // it fails only between maps
	return moved
}

// TeleportMobToLink is like [Turn.TeleportMob], but moves the mob to the cell that link
// names. If the player moves to another map, that map becomes current.
func (t *Turn) TeleportMobToLink(from tilemap.Point, link string) (bool, error) {
	to, _, err := t.resolveLink(link)
	if err != nil {
		return false, err
	}
	return t.teleportMob(from, to)
}

// teleportMob fails if the tileset of the target map lacks the mob's tile.
func (t *Turn) teleportMob(from tilemap.Point, to cellRef) (bool, error) {
	source, target := t.activeMap(), to.loaded
	sourceMobs := source.m.Mobs()
	tile := sourceMobs.Tile(from)
	if tile == nil {
		return false, nil
	}
	if !target.m.IsFree(to.at) {
		return to == cellRef{source, from}, nil
	}
	mob := sourceMobs.Cell(from)
	if source != target {
		targetID, err := target.m.Tileset().FindID(tile.Name)
		if err != nil {
			return false, target.wrapError(err)
		}
		players, _ := source.m.Tileset().Lookup(Player)
		if players.Has(mob.Tile) {
			t.setCurrentMap(target)
		}
		mob.Tile = targetID
	}
	sourceMobs.SetCell(from, tilemap.Cell{})
	target.m.Mobs().SetCell(to.at, mob)
	t.tracker.recordMove(tileLocation{sourceMobs, from}, tileLocation{target.m.Mobs(), to.at})
	t.recording.forgetOrigin(tileLocation{target.m.Mobs(), to.at})
	t.queueTrigger(cellRef{source, from}, tilemap.OnExit, tile, Teleport, from)
	t.queueTrigger(to, tilemap.OnEnter, tile, Teleport, from)
	return true, nil
}
