package evolve

import (
	"slices"

	"tilery/game"
	"tilery/tilemap"
	"tilery/tilemap/gen"
)

// piece is one tile, or the connected tiles of one auto-tile, which mutations move as a whole.
type piece struct {
	layerIndex int             // in [tilemap.Map.Layers]
	cells      []tilemap.Point // shared between variants, so never modified
	isPlayer   bool
}

func (p piece) getLayer(m *tilemap.Map) *tilemap.Layer { return m.Layers()[p.layerIndex] }

// getTile returns the tile of the first cell of p.
func (p piece) getTile(m *tilemap.Map) tilemap.ID { return p.getLayer(m).At(p.cells[0]) }

func (p piece) removeFrom(m *tilemap.Map) {
	for _, at := range p.cells {
		p.getLayer(m).SetTile(at, tilemap.Empty)
	}
}

// hasBehaviour reports whether the tile at a cell of layer has a script, a name or properties of its own.
func hasBehaviour(layer *tilemap.Layer, at tilemap.Point) bool {
	tile := layer.Tile(at)
	return layer.Data(at) != nil || tile != nil && tile.Scripts != tilemap.Scripts{}
}

// listObjects returns every tile above the floor as a piece, except for the walls.
func listObjects(m *tilemap.Map, walls wallKind) []piece {
	var objects []piece
	playerTiles, _ := m.Tileset().Lookup(game.Player)
	matchVariants := gen.NewVariantMatcher(m.Tileset())
	for layerIndex, layer := range m.Layers() {
		if layer.Name() == tilemap.Floor || layer.IsEmpty() {
			continue
		}
		listed := tilemap.NewRegion(m.Bounds())
		for at := range tilemap.IteratePoints(m.Bounds()) {
			id := layer.At(at)
			if id == tilemap.Empty || listed.Has(at) || layerIndex == walls.layerIndex && walls.isAt(m, at) {
				continue
			}
			object := piece{layerIndex: layerIndex, cells: []tilemap.Point{at}}
			object.isPlayer = layer == m.Mobs() && slices.Contains(playerTiles, id)
			if variants := matchVariants(id); variants != nil {
				component := m.FloodFill(at, layer.MatchMask(variants), tilemap.FourConnected)
				listed.AddRegion(component)
				object.cells = slices.Collect(component.Points())
			}
			objects = append(objects, object)
		}
	}
	return objects
}

// selectPieces returns those of objects, which are on m, that are not scenery. isNeeded reports
// whether the solution of m fails without the objects that it is given.
//
// A plain mob is always a piece. An object with behaviour is one if the solution needs it. Any
// other is one if the solution needs its tile at all, so that every goal is a piece, and no flower.
func selectPieces(m *tilemap.Map, objects []piece, isNeeded func(...piece) bool) []piece {
	isTileNeeded := map[tilemap.ID]bool{}
	isScenery := func(object piece) bool {
		layer, id := object.getLayer(m), object.getTile(m)
		switch {
		case object.isPlayer:
			return false
		case hasBehaviour(layer, object.cells[0]):
			return !isNeeded(object)
		case layer == m.Mobs():
			return false
		}
		if _, isKnown := isTileNeeded[id]; !isKnown {
			sameTile := slices.DeleteFunc(slices.Clone(objects), func(other piece) bool { return other.getTile(m) != id })
			isTileNeeded[id] = isNeeded(sameTile...)
		}
		return !isTileNeeded[id]
	}
	return slices.DeleteFunc(slices.Clone(objects), isScenery)
}

// findMovedTiles returns the set of the tiles of the plain single-cell mobs among pieces, which are on
// m, for which hasMoved is true.
func findMovedTiles(m *tilemap.Map, pieces []piece, hasMoved []bool) map[tilemap.ID]bool {
	isTileMoved := map[tilemap.ID]bool{}
	for i, p := range pieces {
		if hasMoved[i] && p.getLayer(m) == m.Mobs() && len(p.cells) == 1 && !hasBehaviour(m.Mobs(), p.cells[0]) {
			isTileMoved[p.getTile(m)] = true
		}
	}
	return isTileMoved
}
