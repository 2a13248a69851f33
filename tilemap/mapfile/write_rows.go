package mapfile

import (
	"slices"

	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// canKeepCoveredSymbols reports whether the parsed rows still line up with layer. If so, a symbol
// needs no update where an item with a tile key overrides it.
func (s *layerSource) canKeepCoveredSymbols(layer *tilemap.Layer) bool {
	return s.rows != nil && s.size == layer.Map().Size()
}

// buildRowsNode returns the rows of layer, written with newLegend. A cell whose tile is unchanged
// keeps its symbol, and a row of such cells keeps its bytes. items must be in row order.
func (e *encoder) buildRowsNode(layer *tilemap.Layer, source *layerSource, newLegend legend, items []cellItem) *yamldoc.Node {
	size, tileset := layer.Map().Size(), layer.Tileset()
	emptyFill := byte('.')
	if newLegend.definesDots() || source.hasInnerSpaces || source.hasTrailingSpaces && !e.isStandardForm {
		emptyFill = ' '
	}
	symbolsByID := newLegend.indexSymbols(tileset)
	symbolsByID[tilemap.Empty] = newLegend.makeEmptySymbol(emptyFill)
	oldLegend := source.legend
	if isPassabilityLayer(layer) {
		oldLegend = newLegend
	}
	rowDecoder := oldLegend.newRowDecoder(tileset)
	isWidened := newLegend.symbolWidth != oldLegend.symbolWidth
	oldRows := source.rows
	if e.isStandardForm {
		oldRows = oldRows.TrimGrid(source.size.Y)
	}
	oldIDs, newIDs := make([]tilemap.ID, max(size.X, source.size.X)), make([]tilemap.ID, size.X)
	var newLine []byte
	return oldRows.WithRows(source.size.Y, size.Y, func(y int, oldLine string) string {
		oldRow := trimRow(oldLine)
		oldCellCount, undecoded := rowDecoder.decodeRow(oldRow, oldIDs)
		clear(oldIDs[oldCellCount:])
		clear(newIDs[copy(newIDs, layer.Row(y)):])
		for ; len(items) > 0 && items[0].point.Y == y; items = items[1:] {
			if !items[0].hasTileKey || !source.canKeepCoveredSymbols(layer) {
				continue
			}
			x := items[0].point.X
			newIDs[x] = oldIDs[x]
			if symbolsByID[oldIDs[x]] == "" {
				newIDs[x] = tilemap.Empty
			}
		}
		isValid := source.rows != nil && undecoded == "" && !isWidened && size.X == source.size.X && y < source.size.Y
		isFullRow := oldCellCount == size.X && len(oldRow) == len(oldLine)
		if isValid && (isFullRow || !e.isStandardForm) && slices.Equal(oldIDs, newIDs) {
			return oldLine
		}
		if isWidened {
			oldCellCount = 0
		}
		newLine = newLine[:0]
		for x, id := range newIDs {
			symbol := symbolsByID[id]
			if x < oldCellCount {
				oldSymbol := takeClusters(oldRow, newLegend.symbolWidth)
				oldRow = oldRow[len(oldSymbol):]
				if oldIDs[x] == id {
					symbol = oldSymbol
				}
			}
			newLine = append(newLine, symbol...)
		}
		return string(newLine)
	})
}
