package game

import "tilery/tilemap"

// tileTracker follows the movements of the tiles whose scripts have yet to run
// in this turn. The zero value tracks none.
type tileTracker struct {
	byLocation map[tileLocation]*tileLocation
}

// tileLocation is where a tile is. The layer of a tracked location becomes nil
// when another tile replaces that one.
type tileLocation struct {
	layer *tilemap.Layer
	at    tilemap.Point
}

// trackTile returns a location that is updated whenever the tile of layer at that point moves.
func (t *tileTracker) trackTile(layer *tilemap.Layer, at tilemap.Point) *tileLocation {
	if t.byLocation == nil {
		t.byLocation = map[tileLocation]*tileLocation{}
	}
	key := tileLocation{layer, at}
	if t.byLocation[key] == nil {
		t.byLocation[key] = new(key)
	}
	return t.byLocation[key]
}

// recordMove records that a tile has moved. For a new tile, from is the zero value.
func (t *tileTracker) recordMove(from, to tileLocation) {
	if t.byLocation == nil {
		return
	}
	if replaced := t.byLocation[to]; replaced != nil {
		replaced.layer = nil
		delete(t.byLocation, to)
	}
	if moved := t.byLocation[from]; moved != nil {
		*moved = to
		t.byLocation[to] = moved
		delete(t.byLocation, from)
	}
}

// recordMoves records that the tiles of layer have made moves, all at once.
func (t *tileTracker) recordMoves(layer *tilemap.Layer, moves []tilemap.CellMove) {
	if t.byLocation == nil {
		return
	}
	// Each tile goes to a temporary location first, so that it does not replace one that has yet to move.
	temporary := func(i int) tileLocation { return tileLocation{layer, tilemap.Pt(-1-i, -1)} }
	for i, move := range moves {
		t.recordMove(tileLocation{layer, move.From}, temporary(i))
	}
	for i, move := range moves {
		t.recordMove(temporary(i), tileLocation{layer, move.To})
	}
}

// shiftTiles records that every tile of m has moved by offset.
func (t *tileTracker) shiftTiles(m *tilemap.Map, offset tilemap.Point) {
	shifted := map[tileLocation]*tileLocation{}
	for _, tile := range t.byLocation {
		if tile.layer.Map() == m {
			tile.at = tile.at.Add(offset)
		}
		shifted[*tile] = tile
	}
	t.byLocation = shifted
}

// findScript returns the tile's script for hook. It returns nil if l is nil, or
// if the tile has been replaced or has left m.
func (l *tileLocation) findScript(m *tilemap.Map, hook tilemap.Hook) *tilemap.Script {
	if l == nil || l.layer == nil || l.layer.Map() != m {
		return nil
	}
	return l.layer.Script(l.at, hook)
}

// ResizeMap calls [tilemap.Map.Resize] on the active map. The scripts that have yet
// to run in this turn move with their cells.
func (t *Turn) ResizeMap(size, offset tilemap.Point) error {
	m := t.Map()
	if err := m.Resize(size, offset); err != nil {
		return err
	}
	t.tracker.shiftTiles(m, offset)
	if t.recording != nil {
		t.recording.origins = nil
	}
	for i := range t.triggerQueue {
		trigger := &t.triggerQueue[i]
		if trigger.loaded.m == m {
			trigger.at = trigger.at.Add(offset)
			trigger.from = trigger.from.Add(offset)
		}
	}
	return nil
}
