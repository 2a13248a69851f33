package document

import (
	"cmp"
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// ConflictFilter selects merge conflicts. index is that of conflict in [tilemap.Map.Conflicts].
type ConflictFilter func(index int, conflict tilemap.Conflict) bool

// SelectAllConflicts is the [ConflictFilter] that selects every conflict.
func SelectAllConflicts(int, tilemap.Conflict) bool { return true }

// SelectConflictsIn returns the filter for the conflicts of the cells in region, on all layers.
func SelectConflictsIn(region *tilemap.Region) ConflictFilter {
	return func(_ int, conflict tilemap.Conflict) bool {
		return conflict.Kind == tilemap.CellConflict && region.Has(conflict.Position)
	}
}

func (f ConflictFilter) invertSelection(index int, conflict tilemap.Conflict) bool {
	return !f(index, conflict)
}

// ListConflicts returns the conflicts of the map that filter selects.
func (d *Document) ListConflicts(filter ConflictFilter) (selected []tilemap.Conflict) {
	for index, conflict := range d.Map().Conflicts() {
		if filter(index, conflict) {
			selected = append(selected, conflict)
		}
	}
	return selected
}

// TakeSide resolves the conflicts that filter selects with the values of side, as one undo step,
// and returns their number. It fails if that would write to a locked or hidden layer.
func TakeSide(doc *Document, side tilemap.Side, filter ConflictFilter) (resolvedCount int, err error) {
	selected, others := doc.ListConflicts(filter), doc.ListConflicts(filter.invertSelection)
	if len(selected) == 0 {
		return 0, nil
	}
	for _, conflict := range selected {
		for _, layer := range doc.Layers() {
			if err := doc.CheckEditable(layer); err != nil && isLayerWritten(layer, conflict, side) {
				return 0, err
			}
		}
	}
	label, m := "take "+side.String(), doc.Map()
	if !slices.ContainsFunc(selected, func(conflict tilemap.Conflict) bool { return conflict.Kind != tilemap.CellConflict }) {
		return len(selected), doc.EditMap(label, func() error {
			m.SetConflicts(selected) // filter needs an index, which ResolveCellConflicts does not pass
			_, err := m.ResolveCellConflicts(side, func(tilemap.Conflict) bool { return true })
			m.SetConflicts(others)
			return err
		})
	}
	content, err := doc.File.Encode()
	if err != nil {
		return 0, err
	}
	pack, name := doc.File.Pack, doc.File.Path
	resolvedContent, err := mapfile.ResolveConflicts(pack.DisplayPath(name), content, side, func(index int) bool { return filter(index, m.Conflicts()[index]) })
	if err != nil {
		return 0, err
	}
	file, err := pack.DecodeMap(name, resolvedContent)
	if err != nil {
		return 0, cmp.Or(pack.CheckResolution(name, content, resolvedContent, side), err)
	}
	doc.ReplaceFile(label, file)
	return len(selected), nil
}

// isLayerWritten reports whether taking side for conflict may change layer.
func isLayerWritten(layer *tilemap.Layer, conflict tilemap.Conflict, side tilemap.Side) bool {
	switch conflict.Kind {
	case tilemap.CellConflict:
		return conflict.LayerName == layer.Name()
	case tilemap.KeyConflict:
		return len(conflict.Key) > 1 && conflict.Key[0] == "layers" && conflict.Key[1] == layer.Name()
	}
	return side == tilemap.Theirs
}

// MarkResolved removes the conflicts that filter selects and keeps the rest of the map as it is,
// as one undo step. It returns their number.
func MarkResolved(doc *Document, filter ConflictFilter) (resolvedCount int, err error) {
	selected, others := doc.ListConflicts(filter), doc.ListConflicts(filter.invertSelection)
	if len(selected) == 0 {
		return 0, nil
	}
	return len(selected), doc.EditMap("mark as resolved", func() error {
		doc.Map().SetConflicts(others)
		return nil
	})
}

// FindAdjacentConflict returns the first cell conflict after the cursor in row order, or the last one
// before it if direction is -1. It wraps around. found is false if no cell of the map has a conflict.
func (d *Document) FindAdjacentConflict(direction int) (adjacent tilemap.Conflict, found bool) {
	size := d.Map().Size()
	cellCount := size.X * size.Y
	computeDistance := func(conflict tilemap.Conflict) int {
		offset := conflict.Position.Sub(d.Cursor)
		return (direction*(offset.Y*size.X+offset.X) + 2*cellCount - 1) % cellCount // the cursor's own cell is last
	}
	candidates := d.ListConflicts(func(_ int, conflict tilemap.Conflict) bool {
		return conflict.Kind == tilemap.CellConflict && d.Map().Contains(conflict.Position)
	})
	if len(candidates) == 0 {
		return tilemap.Conflict{}, false
	}
	return slices.MinFunc(candidates, func(a, b tilemap.Conflict) int { return cmp.Compare(computeDistance(a), computeDistance(b)) }), true
}

// RunWithTheirCells calls render while each cell within bounds that has a conflict holds their
// content, and then restores the map. It returns the cells whose tile the tileset lacks, which are empty meanwhile.
func (d *Document) RunWithTheirCells(bounds tilemap.Rect, render func()) (unknownCells []tilemap.Point) {
	m := d.Map()
	_ = d.RunAndRollBack(func() error { // which returns only the error of this function
		for _, conflict := range m.Conflicts() {
			if conflict.Kind != tilemap.CellConflict || !conflict.Position.In(bounds.Intersect(m.Bounds())) {
				continue
			}
			layer, theirs := m.LayerOrOverrides(conflict.LayerName), conflict.Sides[tilemap.Theirs]
			if layer == nil {
				continue
			}
			var cell tilemap.Cell
			if id, err := layer.Tileset().FindID(theirs.TileName); err == nil {
				cell = tilemap.Cell{Tile: id, Data: theirs.Data}
			} else if theirs.TileName != "" {
				unknownCells = append(unknownCells, conflict.Position)
			}
			layer.SetCell(conflict.Position, cell)
		}
		render()
		return nil
	})
	return unknownCells
}
