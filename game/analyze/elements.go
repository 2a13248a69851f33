package analyze

import (
	"cmp"
	"slices"

	"tilery/game"
	"tilery/tilemap"
)

// Element is a piece or a wall: one tile of a level's first map that a designer could remove.
type Element struct {
	At          tilemap.Point
	Layer, Tile string
	IsWall      bool
}

// Kind returns "wall" or "piece".
func (e Element) Kind() string {
	if e.IsWall {
		return "wall"
	}
	return "piece"
}

// compareElements orders pieces before walls, and then by tile, cell and layer.
func compareElements(a, b Element) int {
	return cmp.Or(cmp.Compare(a.Kind(), b.Kind()), cmp.Compare(a.Tile, b.Tile), tilemap.CompareRowOrder(a.At, b.At), cmp.Compare(a.Layer, b.Layer))
}

// listPieces returns the tiles of m that are neither walls, nor the player, nor floor without a script.
func listPieces(m *tilemap.Map) []Element {
	playerTiles, _ := m.Tileset().Lookup(game.Player)
	return listElements(m, func(layer *tilemap.Layer, at tilemap.Point) bool {
		switch {
		case isWall(layer, at), layer == m.Overrides(), slices.Contains(playerTiles, layer.At(at)):
			return false
		case layer.Name() == tilemap.Floor:
			return hasScript(layer, at)
		}
		return true
	})
}

// listInnerWalls returns the walls of m that are beside a passable cell. It omits the level's
// outline: the walls beside the edge of the map or a cell with no floor.
func listInnerWalls(m *tilemap.Map) []Element {
	floor := m.Layer(tilemap.Floor)
	isOutside := func(at tilemap.Point) bool { return !m.Contains(at) || floor.At(at) == tilemap.Empty }
	return listElements(m, func(layer *tilemap.Layer, at tilemap.Point) bool {
		if !isWall(layer, at) {
			return false
		}
		neighbours := listSideNeighbours(at)
		return !slices.ContainsFunc(neighbours[:], isOutside) && slices.ContainsFunc(neighbours[:], m.IsPassable)
	})
}

// listElements returns the tiles of m that isIncluded accepts, by layer and then in row order.
func listElements(m *tilemap.Map, isIncluded func(*tilemap.Layer, tilemap.Point) bool) []Element {
	var elements []Element
	for _, layer := range append(slices.Clip(m.Layers()), m.Overrides()) {
		hasTile := layer.MatchMask(tilemap.NewMatch(tilemap.Empty)).Not()
		for at := range hasTile.Points(m.Bounds()) {
			if isIncluded(layer, at) {
				elements = append(elements, Element{At: at, Layer: layer.Name(), Tile: layer.Tile(at).Name, IsWall: isWall(layer, at)})
			}
		}
	}
	return elements
}

// isWall reports whether the tile of layer at the cell at blocks movement, and is not a mob.
func isWall(layer *tilemap.Layer, at tilemap.Point) bool {
	if layer == layer.Map().Overrides() {
		return layer.At(at) == tilemap.Blocked
	}
	return layer != layer.Map().Mobs() && layer.Tile(at).Solid
}

func hasScript(layer *tilemap.Layer, at tilemap.Point) bool {
	for hook := range len(tilemap.Scripts{}) {
		if layer.Script(at, tilemap.Hook(hook)) != nil {
			return true
		}
	}
	return false
}

func listSideNeighbours(at tilemap.Point) [4]tilemap.Point {
	return [...]tilemap.Point{at.Add(tilemap.Up.Step()), at.Add(tilemap.Down.Step()), at.Add(tilemap.Left.Step()), at.Add(tilemap.Right.Step())}
}

// removeFrom removes e from m. A tile of the floor layer is replaced with plain floor.
func (e Element) removeFrom(m *tilemap.Map) {
	switch e.Layer {
	case tilemap.Passability:
		m.Overrides().SetCell(e.At, tilemap.Cell{})
	case tilemap.Floor:
		floor := m.Layer(tilemap.Floor)
		floor.SetCell(e.At, tilemap.Cell{Tile: choosePlainFloor(floor, e.At)})
	default:
		m.Layer(e.Layer).SetCell(e.At, tilemap.Cell{})
	}
}

// choosePlainFloor returns the most frequent tile beside at that is not solid and has no
// script. If there is none, it returns the most frequent such tile of the whole layer.
func choosePlainFloor(floor *tilemap.Layer, at tilemap.Point) tilemap.ID {
	var best tilemap.ID
	var bestCounts [2]int // beside at, and in the layer
	for id, tile := range floor.Tileset().All() {
		if id == tilemap.Empty || tile.Solid || tile.Scripts != (tilemap.Scripts{}) {
			continue
		}
		counts := [2]int{0, floor.CountTiles(tilemap.NewMatch(id))}
		for _, neighbour := range listSideNeighbours(at) {
			if floor.Map().Contains(neighbour) && floor.At(neighbour) == id {
				counts[0]++
			}
		}
		if slices.Compare(counts[:], bestCounts[:]) > 0 {
			best, bestCounts = id, counts
		}
	}
	return best
}
