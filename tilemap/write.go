package tilemap

import (
	"fmt"
	"slices"
)

// SetCell replaces the tile and the data at p. If cell.Tile is [Empty], its data is dropped.
func (l *Layer) SetCell(p Point, cell Cell) {
	if cell.Tile == Empty {
		cell.Data = nil
	}
	if l.m.Contains(p) && cell != l.Cell(p) {
		l.m.applyEdit(edit{layer: l, index: l.m.cellIndex(p), tile: cell.Tile, data: cell.Data})
	}
}

// SetTile replaces the tile at p. The cell keeps its data, unless id is [Empty].
func (l *Layer) SetTile(p Point, id ID) { l.SetCell(p, Cell{id, l.Data(p)}) }

// SetData replaces the data of the tile at p. A nil value removes it.
func (l *Layer) SetData(p Point, data *Data) { l.SetCell(p, Cell{l.At(p), data}) }

// MoveCell moves the tile and the data at from to the cell to, and replaces what is there.
// Both points must be inside the map.
func (l *Layer) MoveCell(from, to Point) {
	cell := l.Cell(from)
	l.SetCell(from, Cell{})
	l.SetCell(to, cell)
}

// FillRegion is [Layer.SetTile] for every cell of region. It returns the number of changed cells.
func (l *Layer) FillRegion(region *Region, id ID) int {
	existingCount := int(l.counts[id])
	if existingCount == l.m.size.X*l.m.size.Y {
		return 0
	}
	differing := region.Mask()
	if existingCount > 0 {
		differing = differing.AndNot(l.MatchMask(Match{id}))
	}
	changed := SelectRegion(region.frame.Intersect(l.m.Bounds()), differing)
	changedCount := changed.Len()
	var tiles runEncoder
	tiles.addRun(id, changedCount)
	l.writeRuns(changed, tiles.flush(), id == Empty)
	return changedCount
}

// PaintRegion sets each cell of region to the tile that brush returns for it, and returns the
// number of changed cells. It calls brush in row order, before it changes any cell.
func (l *Layer) PaintRegion(region *Region, brush func(Point) ID) int {
	changed := NewRegion(region.frame.Intersect(l.m.Bounds()))
	var tiles runEncoder
	hasEmpty := false
	for p := range region.Points() {
		if !l.m.Contains(p) {
			continue
		}
		if id := brush(p); id != l.At(p) {
			changed.Add(p)
			tiles.addRun(id, 1)
			hasEmpty = hasEmpty || id == Empty
		}
	}
	l.writeRuns(changed, tiles.flush(), hasEmpty)
	return changed.Len()
}

// LoadTiles replaces all of the layer's tiles with cells, in row order, and drops its data.
// It takes ownership of the slice, and panics unless that has one item for each cell.
func (l *Layer) LoadTiles(cells []ID) {
	if size := l.m.size; len(cells) != size.X*size.Y {
		panic(fmt.Sprintf("tilemap: %d cells for a map of size %v", len(cells), size))
	}
	other := newLayerContent(l.tiles, newCellStore(cells), nil)
	l.m.applyStructuralEdit(l.estimateBytes(), func() { l.layerContent, other = other, l.layerContent })
}

// maxSingleEdits is the most cells that are journaled one by one. For so few cells,
// which may be far apart, that takes less memory than a region.
const maxSingleEdits = 128

// writeRuns writes the run-length encoded tiles to the cells of region.
// hasEmpty tells whether any of them is Empty, and so needs its data removed.
func (l *Layer) writeRuns(region *Region, tiles []byte, hasEmpty bool) {
	if region.Len() <= maxSingleEdits {
		decoder := runDecoder{encoded: tiles}
		for p := range region.Points() {
			id, _ := decoder.readRun(1)
			l.SetTile(p, id)
		}
		return
	}
	l.m.applyEdit(edit{layer: l, bulk: &regionEdit{l, region, tiles}})
	if !hasEmpty || len(l.data) == 0 {
		return
	}
	for p := range region.Points() {
		if l.At(p) == Empty {
			l.SetCell(p, Cell{})
		}
	}
}

// swapCell exchanges the tile and the data of e with those of the layer's cell.
func (l *Layer) swapCell(e *edit) {
	index := e.index
	e.tile = l.swapTile(index, e.tile)
	if e.data == nil && len(l.data) == 0 {
		return
	}
	oldData := l.data[index]
	if oldData == e.data {
		return
	}
	switch {
	case e.data == nil:
		delete(l.data, index)
	case l.data == nil:
		l.data = map[int32]*Data{index: e.data}
	default:
		l.data[index] = e.data
	}
	l.updateDataIndex(index, oldData, e.data)
	l.toggleDataHash(index, oldData)
	l.toggleDataHash(index, e.data)
	e.data = oldData
}

// swapTile stores id in the cell with that index, and returns the previous tile.
func (l *Layer) swapTile(index int32, id ID) ID {
	var cell *ID
	if uint(index) < uint(len(l.cells.dense)) {
		cell = &l.cells.dense[index]
	} else {
		cell = &l.cells.allocateSpan(int(index), 1)[0]
	}
	oldID := *cell
	if oldID != id {
		*cell = id
		l.counts[oldID]--
		l.counts[id]++
		l.updateTileIndex(index, oldID, id)
		l.toggleTileHash(index, oldID)
		l.toggleTileHash(index, id)
		if id == Empty && l.cells.isOversized(l.counts[Empty]) {
			l.cells.releaseEmptyPages()
		}
	}
	return oldID
}

// regionEdit is a bulkEdit of the tiles in a region.
type regionEdit struct {
	layer  *Layer
	region *Region
	tiles  []byte // run-length encoded, in row order
}

func (e *regionEdit) estimateBytes() int { return e.region.EstimateBytes() + len(e.tiles) }

func (e *regionEdit) swapWithMap() {
	l := e.layer
	var oldTiles runEncoder
	newTiles := runDecoder{encoded: e.tiles}
	// For a small region, updating the hash and the indexes is cheaper than rebuilding them.
	if (l.isHashValid || l.cellsByTile != nil) && e.region.Len() < l.cells.cellCount/64 {
		for p := range e.region.Points() {
			id, _ := newTiles.readRun(1)
			oldTiles.addRun(l.swapTile(l.m.cellIndex(p), id), 1)
		}
		e.tiles = slices.Clip(oldTiles.flush())
		return
	}
	l.layerHash = layerHash{}
	l.cells.reserveCells(e.region.Len())
	for start, width := range e.region.Runs() {
		index := int(l.m.cellIndex(start))
		for end := index + width; index < end; {
			index += l.swapSpan(index, end-index, &newTiles, &oldTiles)
		}
	}
	if l.cells.isOversized(l.counts[Empty]) {
		l.cells.releaseEmptyPages()
	}
	e.tiles = slices.Clip(oldTiles.flush())
}

// swapSpan writes the next of newTiles to at most maxLength cells from start, and adds
// their previous tiles to oldTiles. It returns the number of written cells.
func (l *Layer) swapSpan(start, maxLength int, newTiles *runDecoder, oldTiles *runEncoder) int {
	span := l.cells.allocateSpan(start, maxLength)
	for id, length := range iterateRuns(span) {
		oldTiles.addRun(id, length)
		l.adjustCount(id, -length)
	}
	for cells := span; len(cells) > 0; {
		id, length := newTiles.readRun(len(cells))
		for i := range cells[:length] {
			cells[i] = id
		}
		l.adjustCount(id, length)
		cells = cells[length:]
	}
	return len(span)
}

// adjustCount adds delta to the cell count of a tile, and invalidates that tile's index.
func (l *Layer) adjustCount(id ID, delta int) {
	l.counts[id] += int32(delta)
	if l.cellsByTile != nil {
		l.cellsByTile[id] = nil
	}
}
