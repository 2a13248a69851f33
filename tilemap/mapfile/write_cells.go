package mapfile

import (
	"slices"

	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// cellItem is an item to be written in a layer's cells.
type cellItem struct {
	point      tilemap.Point
	tileName   string
	hasTileKey bool // otherwise the tile comes from the rows
	data       *tilemap.Data
	source     *cellSource // the parsed item whose comments and layout it takes, or nil
	ordinal    int         // source.ordinal if it replaces source in the same list, or 0
}

// collectCellItems returns the items for layer in row order, each with the parsed item that it most likely replaces.
func collectCellItems(layer *tilemap.Layer, source *layerSource, hasRows bool) []cellItem {
	points := collectItemPoints(layer, source, hasRows)
	items := make([]cellItem, len(points))
	for i, point := range points {
		items[i] = cellItem{point: point, tileName: layer.Tile(point).Name}
		if data := layer.Data(point); hasContent(data) {
			items[i].data = data
		}
	}
	matchCellSources(items, layer, source)
	for i := range items {
		item := &items[i]
		if item.source == nil {
			item.source = getCellSource(item.data) // a copy, or a cell from another layer
		}
		item.hasTileKey = !hasRows || item.ordinal > 0 && item.source.tileName != ""
	}
	return slices.DeleteFunc(items, func(item cellItem) bool {
		return hasRows && item.data == nil && (item.ordinal == 0 || !item.hasTileKey && item.source.data != nil)
	})
}

// collectItemPoints returns the cells that may need an item, in row order. Without rows, that is
// every non-empty cell. With rows, it is each that has data or had an item.
func collectItemPoints(layer *tilemap.Layer, source *layerSource, hasRows bool) (points []tilemap.Point) {
	if !hasRows {
		for start, ids := range layer.AllSpans() {
			for offset, id := range ids {
				if id != tilemap.Empty {
					points = append(points, tilemap.Pt(start.X+offset, start.Y))
				}
			}
		}
		return points
	}
	for point := range layer.AllData() {
		points = append(points, point)
	}
	for _, cell := range source.cells {
		if layer.At(cell.point) != tilemap.Empty && layer.Data(cell.point) == nil {
			points = append(points, cell.point)
		}
	}
	slices.SortFunc(points, tilemap.CompareRowOrder)
	return points
}

// matchCellSources assigns each parsed item of source to at most one of items, in passes of decreasing certainty.
func matchCellSources(items []cellItem, layer *tilemap.Layer, source *layerSource) {
	if len(source.cells) == 0 {
		return
	}
	unmatched := slices.Clone(source.cells) // nil for each that is assigned
	runPass := func(findCandidate func(item *cellItem) *cellSource) {
		for i := range items {
			item := &items[i]
			if item.source != nil {
				continue
			}
			candidate := findCandidate(item)
			if candidate != nil && candidate.ordinal <= len(unmatched) && unmatched[candidate.ordinal-1] == candidate {
				item.source, item.ordinal = candidate, candidate.ordinal
				unmatched[candidate.ordinal-1] = nil
			}
		}
	}

	// Cells that are unchanged, or whose data was edited.
	runPass(func(item *cellItem) *cellSource {
		candidate, dataSource := source.cellsByPoint[item.point], getCellSource(item.data)
		if candidate != nil && (candidate == dataSource || candidate.data == nil && dataSource == nil && candidate.tileName == item.tileName) {
			return candidate
		}
		return nil
	})

	// Cells that have moved with their data.
	runPass(func(item *cellItem) *cellSource { return getCellSource(layer.Data(item.point)) })

	// Cells without data that have moved.
	unmatchedByTile := map[string][]*cellSource{}
	for _, cell := range unmatched {
		if cell != nil && cell.data == nil {
			unmatchedByTile[cell.tileName] = append(unmatchedByTile[cell.tileName], cell)
		}
	}
	runPass(func(item *cellItem) *cellSource {
		candidates := unmatchedByTile[item.tileName]
		if len(candidates) == 0 {
			return nil
		}
		unmatchedByTile[item.tileName] = candidates[1:]
		return candidates[0]
	})

	// Cells that have another tile.
	runPass(func(item *cellItem) *cellSource { return source.cellsByPoint[item.point] })
}

// buildCellsNode returns source with items, which are in row order. Unless isStandardForm is set, the
// existing items keep their order in the file, and a new one precedes the first that follows it in row order.
func buildCellsNode(source *yamldoc.Node, items []cellItem, isStandardForm bool) *yamldoc.Node {
	existing := make([]*cellItem, 0, len(items))
	var added []*cellItem
	for i := range items {
		if items[i].ordinal > 0 && !isStandardForm {
			existing = append(existing, &items[i])
		} else {
			added = append(added, &items[i])
		}
	}
	slices.SortFunc(existing, func(a, b *cellItem) int { return a.ordinal - b.ordinal })
	entries := make([]yamldoc.Entry, len(items))
	for i := range entries {
		if len(existing) == 0 || len(added) > 0 && tilemap.CompareRowOrder(added[0].point, existing[0].point) < 0 {
			entries[i] = added[0].buildEntry()
			added = added[1:]
		} else {
			entries[i] = existing[0].buildEntry()
			existing = existing[1:]
		}
	}
	return replaceOrOmit(source, yamldoc.NewList(entries...).SetBlockStyle())
}

func (c cellItem) buildEntry() yamldoc.Entry {
	if !c.hasTileKey {
		c.tileName = ""
	}
	source := c.source
	if source == nil {
		return yamldoc.Entry{Value: yamldoc.NewLazyMap(func() *yamldoc.Node { return buildCellNodeUsing(yamldoc.NewCompactNode, c.point, c.tileName, c.data) })}
	}
	entry := source.entry
	if side := getCellSource(c.data); side != nil && side != source && side.ordinal == conflictSideOrdinal {
		c.source = side // which has the unknown keys of the resolved cell
		entry.Value = yamldoc.Merge(entry.Value, yamldoc.NewMap(slices.Clone(entry.Value.Entries())...), c.buildEntry().Value)
		return entry
	}
	if c.point != source.point || c.tileName != source.tileName || c.data != source.data {
		before := buildCellNode(source.point, source.tileName, source.data)
		entry.Value = yamldoc.Merge(entry.Value, before, buildCellNode(c.point, c.tileName, c.data))
	}
	return entry
}

// buildCellNode returns the item of a cell. data may be nil.
func buildCellNode(point tilemap.Point, tileName string, data *tilemap.Data) *yamldoc.Node {
	return buildCellNodeUsing(yamldoc.NewNode, point, tileName, data)
}

// buildCellNodeUsing is buildCellNode with newForeignNode to convert data.Foreign.
func buildCellNodeUsing(newForeignNode func(any) *yamldoc.Node, point tilemap.Point, tileName string, data *tilemap.Data) *yamldoc.Node {
	pointEntry, tileEntry := newPointEntry("at", point), newOptionalEntry("tile", tileName)
	if data == nil {
		return yamldoc.NewMap(pointEntry, tileEntry)
	}
	var foreignEntry yamldoc.Entry
	if data.Foreign != nil {
		foreignEntry = yamldoc.NewEntry("foreign", newForeignNode(data.Foreign))
	}
	entries := append(make([]yamldoc.Entry, 0, 6), pointEntry, tileEntry, newOptionalEntry("name", data.Name))
	entries = append(entries, newPropertiesEntry("props", data.Props), buildPlacementEntry(data.Placement))
	return buildScriptedRecord(entries, data.Scripts, foreignEntry)
}
