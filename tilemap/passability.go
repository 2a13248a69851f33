package tilemap

import "slices"

// Passability is the name of the layer that [Map.Overrides] returns.
const Passability = "passability"

// The tiles of the overrides layer. Where it is [Empty], the map's tiles determine passability.
const (
	Blocked ID = 1 + iota
	Opened
)

var overrideTiles, _ = NewTileset([]Tile{
	{Name: "blocked", Glyph: "x", FG: "#ff6b6b", Layer: Passability},
	{Name: "open", Glyph: "o", FG: "#69db7c", Layer: Passability},
}, nil)

// Overrides returns the layer that overrides passability. It is painted like any layer,
// with [Blocked] and [Opened], but is not among [Map.Layers].
func (m *Map) Overrides() *Layer { return m.overrides }

// IsPassable reports whether p has a floor and no solid tile, unless overridden.
func (m *Map) IsPassable(p Point) bool { return m.isPassableWithout(nil, p) }

// isPassableWithout is [Map.IsPassable], except that a solid tile on ignoredLayer does not block.
func (m *Map) isPassableWithout(ignoredLayer *Layer, p Point) bool {
	if !m.Contains(p) {
		return false
	}
	index := int(m.cellIndex(p))
	if m.overrides.cells.isAllocated {
		if override := m.overrides.cells.getTile(index); override != Empty {
			return override == Opened
		}
	}
	if m.floor.cells.getTile(index) == Empty {
		return false
	}
	for _, l := range m.layers {
		if !l.cells.isAllocated { // true of most layers, and faster than reading them
			continue
		}
		if id := l.cells.getTile(index); id != Empty && m.tiles.tiles[id].Solid && l != ignoredLayer {
			return false
		}
	}
	return true
}

// PassableMask returns the mask of the passable cells. Solid tiles on ignoredLayers do not block.
func (m *Map) PassableMask(ignoredLayers ...*Layer) Mask {
	blocked := m.floor.addToMask(nil, Match{Empty})
	blocked = m.overrides.addToMask(blocked, Match{Blocked})
	for _, l := range m.layers {
		if !slices.Contains(ignoredLayers, l) {
			blocked = l.addToMask(blocked, m.tiles.solid)
		}
	}
	switch {
	case blocked == nil:
		return AllCells
	case m.overrides.counts[Opened] == 0:
		return blocked.Not()
	}
	return blocked.Not().Or(m.overrides.MatchMask(Match{Opened}))
}

// IsFree reports whether a mob could step onto p: it is passable and has no mob.
func (m *Map) IsFree(p Point) bool { return m.mobs.At(p) == Empty && m.IsPassable(p) }
