package script

import "tilery/tilemap"

// compactionInterval is the number of changes after which a script's part of the
// journal is compacted.
const compactionInterval = 1 << 17

// compactJournal replaces the changes since mark with one change for each layer.
// A cell then takes about one byte of journal instead of 40 for each change. It
// does nothing, and returns false, if those changes include a resize, or cover too many cells.
func compactJournal(journal *tilemap.Journal, mark tilemap.Mark) bool {
	const maxWork = 4 * compactionInterval // mask words read plus cells collected
	changedCells := map[*tilemap.Layer][]tilemap.Point{}
	work := 0
	isComplete := journal.VisitChanges(mark, func(layer *tilemap.Layer, frame tilemap.Rect, mask tilemap.Mask) {
		work += countMaskWords(frame)
		if work > maxWork {
			return
		}
		for point := range mask.Points(frame) {
			work++
			if work > maxWork {
				return
			}
			changedCells[layer] = append(changedCells[layer], point)
		}
	})
	if !isComplete || work > maxWork {
		return false
	}
	var snapshots []layerSnapshot
	for layer, points := range changedCells {
		snapshots = append(snapshots, takeLayerSnapshot(layer, tilemap.RegionOf(points...)))
	}
	journal.Rollback(mark)
	for _, snapshot := range snapshots {
		snapshot.restoreCells()
	}
	return true
}

// layerSnapshot is the content of the cells of region in layer, in row order.
type layerSnapshot struct {
	layer  *tilemap.Layer
	region *tilemap.Region
	cells  []tilemap.Cell
}

func takeLayerSnapshot(layer *tilemap.Layer, region *tilemap.Region) layerSnapshot {
	cells := make([]tilemap.Cell, 0, region.Len())
	for point := range region.Points() {
		cells = append(cells, layer.Cell(point))
	}
	return layerSnapshot{layer, region, cells}
}

// restoreCells writes all tiles as one change, and then the data of each cell that differs.
func (s layerSnapshot) restoreCells() {
	index := 0
	s.layer.PaintRegion(s.region, func(tilemap.Point) tilemap.ID {
		index++
		return s.cells[index-1].Tile
	})
	index = 0
	for point := range s.region.Points() {
		s.layer.SetCell(point, s.cells[index])
		index++
	}
}
