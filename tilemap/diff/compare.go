package diff

import (
	"iter"
	"slices"

	"tilery/tilemap"
)

// Comparison is the differences between the cells of two maps.
type Comparison struct {
	// Columns and Rows are the lines of the old map that the new one has. If the sizes
	// differ, they are inferred from the content.
	Columns, Rows []tilemap.LineRun
	// Layers lists the layers that differ: those of the new map from the bottom, then
	// passability, then the removed ones.
	Layers []LayerChange
}

// LayerChange is the differences in one layer. Positions are those of the new map.
type LayerChange struct {
	Name string
	// Old is nil for an added layer, and New for a removed one. The cells of Old have been moved to their new positions.
	Old, New *tilemap.Layer
	Cells    *tilemap.Region // those whose tile or data differs
}

// Compare returns the differences between oldMap and newMap, and modifies neither.
func Compare(oldMap, newMap *tilemap.Map) *Comparison {
	return compareAligned(oldMap, newMap, inferAlignment(oldMap, newMap))
}

func compareAligned(oldMap, newMap *tilemap.Map, aligned alignment) *Comparison {
	comparison := &Comparison{Columns: aligned.columns.listRuns(), Rows: aligned.rows.listRuns()}
	if !aligned.isIdentity() {
		oldMap = oldMap.Clone()
		_ = oldMap.MoveLines(newMap.Size(), comparison.Columns, comparison.Rows) // the size of a map is valid
	}
	names := listLayerNames(newMap)
	for _, name := range listLayerNames(oldMap) {
		if newMap.LayerOrOverrides(name) == nil {
			names = append(names, name)
		}
	}
	for _, name := range names {
		change := LayerChange{Name: name, Old: oldMap.LayerOrOverrides(name), New: newMap.LayerOrOverrides(name)}
		change.Cells = CompareLayers(change.Old, change.New)
		if change.Cells.Len() > 0 || change.Old == nil || change.New == nil {
			comparison.Layers = append(comparison.Layers, change)
		}
	}
	return comparison
}

func listLayerNames(m *tilemap.Map) (names []string) {
	for _, layer := range m.Layers() {
		names = append(names, layer.Name())
	}
	return append(names, tilemap.Passability)
}

// CompareLayers returns the cells whose tile or data differs. The layers must have the same size.
// One of them may be nil, which counts as empty.
func CompareLayers(oldLayer, newLayer *tilemap.Layer) *tilemap.Region {
	if oldLayer == nil {
		oldLayer, newLayer = newLayer, oldLayer
	}
	changed := tilemap.NewRegion(oldLayer.Map().Bounds())
	for position := range iterateTileChanges(newLayer, oldLayer) {
		changed.Add(position)
	}
	if newLayer == nil {
		return changed
	}
	for _, layer := range []*tilemap.Layer{oldLayer, newLayer} {
		for position := range layer.AllData() {
			oldData, newData := oldLayer.Data(position), newLayer.Data(position)
			if oldData != newData && !NewCellContent(oldData).Equal(NewCellContent(newData)) {
				changed.Add(position)
			}
		}
	}
	return changed
}

// iterateTileChanges yields, in row order, the cells whose tiles have different names. oldLayer may be nil.
func iterateTileChanges(oldLayer, newLayer *tilemap.Layer) iter.Seq[tilemap.Point] {
	return func(yield func(tilemap.Point) bool) {
		isOldEmpty := oldLayer == nil || oldLayer.IsEmpty()
		if isOldEmpty && newLayer.IsEmpty() {
			return
		}
		size := newLayer.Map().Size()
		emptyRow := make([]tilemap.ID, size.X)
		newIDs, hasSameIDs := []int{int(tilemap.Empty)}, true
		if !isOldEmpty {
			newIDs, hasSameIDs = translateIDs(oldLayer.Tileset(), newLayer.Tileset())
		}
		for y := range size.Y {
			oldRow, newRow := emptyRow, emptyRow
			if !isOldEmpty {
				oldRow = oldLayer.Row(y)
			}
			if !newLayer.IsEmpty() {
				newRow = newLayer.Row(y)
			}
			if hasSameIDs && areRowsEqual(oldRow, newRow) {
				continue
			}
			for x, oldID := range oldRow {
				if newIDs[oldID] != int(newRow[x]) && !yield(tilemap.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// areRowsEqual is [slices.Equal] for rows of the same length. Comparing arrays is several times faster.
func areRowsEqual(a, b []tilemap.ID) bool {
	const blockLength = 64
	for ; len(a) >= blockLength; a, b = a[blockLength:], b[blockLength:] {
		if *(*[blockLength]tilemap.ID)(a) != *(*[blockLength]tilemap.ID)(b) {
			return false
		}
	}
	return slices.Equal(a, b)
}

// translateIDs returns the ID in target, or -1, of each tile of source, and whether each keeps its ID.
func translateIDs(source, target *tilemap.Tileset) (targetIDs []int, isIdentity bool) {
	idsByName := make(map[string]int, target.Len())
	for id, tile := range target.All() {
		idsByName[tile.Name] = int(id)
	}
	targetIDs, isIdentity = make([]int, source.Len()+1), true
	for id, tile := range source.All() {
		targetID, found := idsByName[tile.Name]
		if !found {
			targetID = -1
		}
		targetIDs[id] = targetID
		isIdentity = isIdentity && targetID == int(id)
	}
	return targetIDs, isIdentity
}

// GetTileName returns the name of the tile at position, or "" if the cell is empty or layer is nil.
func GetTileName(layer *tilemap.Layer, position tilemap.Point) string {
	if layer == nil || layer.At(position) == tilemap.Empty {
		return ""
	}
	return layer.Tile(position).Name
}
