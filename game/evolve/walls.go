package evolve

import (
	"cmp"
	"maps"
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/gen"
)

// wallKind is the tile that mutations add and remove as a wall.
type wallKind struct {
	layerIndex int
	isOnFloor  bool
	tile       tilemap.ID    // Empty if a wall is a cell with no floor
	variants   tilemap.Match // tile and, if it is an auto-tile, its variants
	floorTile  tilemap.ID    // replaces a wall of the original on the floor layer
}

// layerTile is a tile on a layer.
type layerTile struct {
	layerIndex int
	id         tilemap.ID
}

// findWallKind chooses the solid tile that borders the most passable cells of m. If m has none, it
// chooses the first solid floor tile of the tileset, or else the absence of a floor.
func findWallKind(m *tilemap.Map) wallKind {
	floorIndex := slices.Index(m.Layers(), m.Layer(tilemap.Floor))
	matchVariants := gen.NewVariantMatcher(m.Tileset())
	wallCounts, floorCounts := map[layerTile]int{}, map[layerTile]int{}
	for at := range m.PassableMask(m.Mobs()).Points(m.Bounds()) {
		if floor := m.Layers()[floorIndex]; !hasBehaviour(floor, at) {
			floorCounts[layerTile{floorIndex, floor.At(at)}]++
		}
		for neighbour := range tilemap.FourConnected.Neighbours(at, m.Bounds()) {
			for layerIndex, layer := range m.Layers() {
				tile := layer.Tile(neighbour)
				if tile == nil || !tile.Solid || layer == m.Mobs() || hasBehaviour(layer, neighbour) {
					continue
				}
				id := layer.At(neighbour)
				if variants := matchVariants(id); variants != nil {
					id = variants[0]
				}
				wallCounts[layerTile{layerIndex, id}]++
			}
		}
	}
	wall := findMostFrequent(wallCounts, layerTile{floorIndex, findSolidFloorTile(m.Tileset())})
	kind := wallKind{
		layerIndex: wall.layerIndex,
		isOnFloor:  wall.layerIndex == floorIndex,
		tile:       wall.id,
		variants:   matchVariants(wall.id),
		floorTile:  findMostFrequent(floorCounts, layerTile{}).id,
	}
	if kind.variants == nil {
		kind.variants = tilemap.Match{wall.id}
	}
	return kind
}

// findMostFrequent returns the key with the highest count, or fallback if counts is empty. Its ties are deterministic.
func findMostFrequent(counts map[layerTile]int, fallback layerTile) layerTile {
	if len(counts) == 0 {
		return fallback
	}
	return slices.MinFunc(slices.Collect(maps.Keys(counts)), func(a, b layerTile) int {
		return cmp.Or(counts[b]-counts[a], a.layerIndex-b.layerIndex, cmp.Compare(a.id, b.id))
	})
}

// findSolidFloorTile returns the first solid tile for the floor layer that has no script, or [tilemap.Empty].
func findSolidFloorTile(tileset *tilemap.Tileset) tilemap.ID {
	for id, tile := range tileset.AllInStableOrder() {
		if tile.Solid && cmp.Or(tile.Layer, tilemap.Floor) == tilemap.Floor && tile.Scripts == (tilemap.Scripts{}) {
			return id
		}
	}
	return tilemap.Empty
}

func (k wallKind) getLayer(m *tilemap.Map) *tilemap.Layer { return m.Layers()[k.layerIndex] }

func (k wallKind) isAt(m *tilemap.Map, at tilemap.Point) bool {
	return slices.Contains(k.variants, k.getLayer(m).At(at))
}

// isRemovable reports whether the original map m has a wall at a cell that is not part of its outline.
func (k wallKind) isRemovable(m *tilemap.Map, at tilemap.Point) bool {
	if k.tile == tilemap.Empty || !k.isAt(m, at) || hasBehaviour(k.getLayer(m), at) {
		return false
	}
	for direction := range tilemap.Direction(8) {
		if m.Layer(tilemap.Floor).At(at.Add(direction.Step())) == tilemap.Empty {
			return false
		}
	}
	return true
}

// canAddAt reports whether a wall may be added at a cell of m: it is passable, and has only a floor with no behaviour.
func (k wallKind) canAddAt(m *tilemap.Map, at tilemap.Point) bool {
	for _, layer := range m.Layers() {
		if hasBehaviour(layer, at) || layer.Name() != tilemap.Floor && layer.At(at) != tilemap.Empty {
			return false
		}
	}
	return m.IsPassable(at) && m.Overrides().At(at) == tilemap.Empty
}

// getOpenTile returns the tile that replaces a wall at a cell of a variant of original.
func (k wallKind) getOpenTile(original *tilemap.Map, at tilemap.Point) tilemap.ID {
	switch {
	case !k.isOnFloor:
		return tilemap.Empty
	case k.isAt(original, at):
		return k.floorTile
	}
	return k.getLayer(original).At(at)
}
