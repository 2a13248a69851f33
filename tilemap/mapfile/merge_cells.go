package mapfile

import (
	"slices"

	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// mergeItems merges the layer's lists of cells by position. It must precede mergeTiles.
// It returns the merged list, and a source for each of its items.
func (m *layerMerger) mergeItems() (list *yamldoc.Node, cells []*cellSource) {
	keyItems := func(source *layerSource) yamldoc.Keyed[tilemap.Point] {
		keyed := yamldoc.Keyed[tilemap.Point]{Node: source.entry.Value.Get("cells"), Keys: make([]tilemap.Point, len(source.cells))}
		for i, cell := range source.cells {
			keyed.Keys[i] = cell.point
		}
		return keyed
	}
	baseItems, ourItems, theirItems := keyItems(m.baseSource), keyItems(m.ourSource), keyItems(m.theirSource)
	var order []tilemap.Point
	if slices.IsSortedFunc(ourItems.Keys, tilemap.CompareRowOrder) && slices.IsSortedFunc(theirItems.Keys, tilemap.CompareRowOrder) {
		order = uniteSortedPoints(ourItems.Keys, theirItems.Keys)
	} else {
		order, _ = yamldoc.MergeOrder(baseItems.Keys, ourItems.Keys, theirItems.Keys)
	}
	list = yamldoc.MergeKeyed(yamldoc.List, baseItems, ourItems, theirItems, order, func(position tilemap.Point, base, ours, theirs yamldoc.Entry) yamldoc.Entry {
		merged := m.mergeItem(position, base, ours, theirs)
		switch merged.Value {
		case nil:
		case ours.Value:
			cells = append(cells, m.ourSource.cellsByPoint[position])
		case theirs.Value:
			cells = append(cells, m.theirSource.cellsByPoint[position])
		default:
			cell := new(decoder).readCellContent(merged, merged) // each of its values was valid on one side
			cell.point = position
			cells = append(cells, cell)
		}
		return merged
	})
	for i, entry := range list.Entries() {
		cells[i].entry, cells[i].ordinal = entry, i+1
	}
	return list, cells
}

// uniteSortedPoints returns the points of a and b, which are in row order, in that order and without duplicates.
func uniteSortedPoints(a, b []tilemap.Point) []tilemap.Point {
	points := make([]tilemap.Point, 0, max(len(a), len(b)))
	for len(a) > 0 && len(b) > 0 {
		if tilemap.CompareRowOrder(a[0], b[0]) > 0 {
			a, b = b, a
		}
		if a[0] != b[0] {
			points = append(points, a[0])
		}
		a = a[1:]
	}
	return append(append(points, a...), b...)
}

// replaceCells makes cells the items of our source, and gives our layer their data.
func (m *layerMerger) replaceCells(cells []*cellSource) {
	source := m.ourSource
	previousCells := source.cells
	source.cells, source.cellsByPoint = cells, make(map[tilemap.Point]*cellSource, len(cells))
	for _, cell := range cells {
		source.cellsByPoint[cell.point] = cell
		m.ours.SetData(cell.point, cell.data)
	}
	for _, cell := range previousCells {
		if source.cellsByPoint[cell.point] == nil {
			m.ours.SetData(cell.point, nil)
		}
	}
}

// extractContent returns a map of the entries of item, which may be nil, except for at and tile.
func extractContent(item *yamldoc.Node) *yamldoc.Node {
	isLocation := func(entry yamldoc.Entry) bool { return entry.Name() == "at" || entry.Name() == "tile" }
	return yamldoc.NewMap(slices.DeleteFunc(slices.Clone(item.Entries()), isLocation)...)
}

// mergeItem merges the items of the cell at position. A side has none if the cell is empty, or is only in the rows.
func (m *layerMerger) mergeItem(position tilemap.Point, base, ours, theirs yamldoc.Entry) yamldoc.Entry {
	baseID, ourID, theirID := tilemap.Empty, m.ours.At(position), m.theirs.At(position)
	if m.base != nil {
		baseID = m.base.At(position)
	}
	mergedID := ourID
	if ourID == baseID {
		mergedID = theirID
	}
	isEdited := func(item yamldoc.Entry) bool {
		return item.Value != nil && !yamldoc.Equal(extractContent(base.Value), extractContent(item.Value))
	}
	isTileConflict := theirID != baseID && theirID != mergedID
	if isTileConflict || mergedID == tilemap.Empty && (isEdited(ours) || isEdited(theirs)) {
		m.addConflict(position, ourID, ours.Value, theirID, theirs.Value)
		m.keptTiles[position] = ourID
		if ours.Value == nil {
			return ours
		}
		return yamldoc.MergeComments(base, ours, theirs)
	}
	if mergedID == tilemap.Empty {
		return yamldoc.Entry{}
	}
	if changed, ok := yamldoc.PickChangedEntry(base, ours, theirs); ok {
		return changed
	}
	tileName := m.ours.Tileset().Tile(mergedID).Name
	merged := yamldoc.MergeComments(base, ours, theirs)
	var hasConflict bool
	merged.Value, hasConflict = mergeItemValues(tileName, base.Value, ours.Value, theirs.Value)
	if hasConflict {
		preferringTheirs, _ := mergeItemValues(tileName, base.Value, theirs.Value, ours.Value)
		m.addConflict(position, mergedID, merged.Value, mergedID, preferringTheirs)
	}
	if isRemoved := ours.Value == nil || theirs.Value == nil; isRemoved && len(extractContent(merged.Value).Entries()) == 0 {
		return yamldoc.Entry{}
	}
	return merged
}

// mergeItemValues merges the items of a cell whose merged tile is tileName. It prefers ours in a conflict.
func mergeItemValues(tileName string, base, ours, theirs *yamldoc.Node) (merged *yamldoc.Node, hasConflict bool) {
	var merger yamldoc.Merger
	merger.Override = func(keys []string, base, ours, theirs yamldoc.Entry) (yamldoc.Entry, bool) {
		entry := yamldoc.MergeComments(base, ours, theirs)
		switch {
		case matchesPath(keys, "props"):
			return mergeOptionalMaps(&merger, keys, base, ours, theirs), true
		case matchesPath(keys, "tile") && entry.Value.Text != tileName:
			entry.Value = yamldoc.NewNode(tileName)
		}
		return entry, matchesPath(keys, "at", "tile")
	}
	merged = merger.MergeMaps(nil, base, ours, theirs)
	return merged, merger.Conflicts != nil
}
