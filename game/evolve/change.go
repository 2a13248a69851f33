package evolve

import "tilery/tilemap"

// Change replaces one cell of one layer. It names its tile, so it applies to any copy of the map.
type Change struct {
	Layer string
	At    tilemap.Point
	Tile  string // "" for none
	Data  *tilemap.Data
}

// ApplyTo makes the changes of c in m, which must be equal to the original map.
func (c Candidate) ApplyTo(m *tilemap.Map) error {
	for _, change := range c.Changes {
		layer, err := m.FindLayer(change.Layer)
		if err != nil {
			return err
		}
		cell := tilemap.Cell{Data: change.Data}
		if change.Tile != "" {
			cell.Tile, err = m.Tileset().FindID(change.Tile)
			if err != nil {
				return err
			}
		}
		layer.SetCell(change.At, cell)
	}
	return nil
}

// listChanges returns the cells in which mutated differs from original, of which it is a clone.
func listChanges(original, mutated *tilemap.Map) []Change {
	var changes []Change
	for layerIndex, layer := range mutated.Layers() {
		originalLayer := original.Layers()[layerIndex]
		for at := range tilemap.IteratePoints(mutated.Bounds()) {
			cell := layer.Cell(at)
			if cell == originalLayer.Cell(at) {
				continue
			}
			change := Change{Layer: layer.Name(), At: at, Data: cell.Data}
			if tile := layer.Tile(at); tile != nil {
				change.Tile = tile.Name
			}
			changes = append(changes, change)
		}
	}
	return changes
}
