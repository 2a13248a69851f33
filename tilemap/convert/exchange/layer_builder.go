package exchange

import (
	"slices"

	"tilery/tilemap"
)

// LayerBuilder holds the cells of one layer of a [Builder].
type LayerBuilder struct {
	Name    string
	Style   tilemap.LayerStyle
	Foreign any

	builder *Builder
	cells   []tilemap.ID // nil until a tile is set
	data    map[tilemap.Point]*tilemap.Data
}

// At returns the tile at position, or tilemap.Empty outside the map.
func (l *LayerBuilder) At(position tilemap.Point) tilemap.ID {
	if l.cells == nil || !l.containsCell(position) {
		return tilemap.Empty
	}
	return l.cells[l.getIndex(position)]
}

// IsEmpty reports whether no tile has been set.
func (l *LayerBuilder) IsEmpty() bool { return l.cells == nil }

// HasEmptyCell reports whether any cell has no tile.
func (l *LayerBuilder) HasEmptyCell() bool {
	return l.cells == nil || slices.Contains(l.cells, tilemap.Empty)
}

// Set puts the tile id at position. It ignores a position outside the map.
func (l *LayerBuilder) Set(position tilemap.Point, id tilemap.ID) {
	if l.containsCell(position) && (l.cells != nil || id != tilemap.Empty && l.allocateCells()) {
		l.cells[l.getIndex(position)] = id
	}
}

// FillEmpty puts the tile id in each empty cell of area.
func (l *LayerBuilder) FillEmpty(area tilemap.Rect, id tilemap.ID) {
	area = area.Intersect(tilemap.Rect{Max: l.builder.Size})
	if area.Empty() || l.cells == nil && !l.allocateCells() || !l.builder.ChargeCells(area.Dx()*area.Dy()/4) {
		return
	}
	for position := range tilemap.IteratePoints(area) {
		if cell := &l.cells[l.getIndex(position)]; *cell == tilemap.Empty {
			*cell = id
		}
	}
}

// SetData sets the cell data at position.
func (l *LayerBuilder) SetData(position tilemap.Point, data *tilemap.Data) {
	if l.data == nil {
		l.data = map[tilemap.Point]*tilemap.Data{}
	}
	l.data[position] = data
}

// Data returns the cell data at position, or nil.
func (l *LayerBuilder) Data(position tilemap.Point) *tilemap.Data { return l.data[position] }

func (l *LayerBuilder) containsCell(position tilemap.Point) bool {
	return uint(position.X) < uint(l.builder.Size.X) && uint(position.Y) < uint(l.builder.Size.Y)
}

func (l *LayerBuilder) getIndex(position tilemap.Point) int {
	return position.Y*l.builder.Size.X + position.X
}

// allocateCells reports whether the limits on cells and memory allowed the allocation.
func (l *LayerBuilder) allocateCells() bool {
	const bytesPerCell, outputBytesPerCell = 2, 3 // the text of rows is copied while it is written
	builder, cellCount := l.builder, l.builder.Size.X*l.builder.Size.Y
	if !builder.ChargeCells(cellCount) {
		return false
	}
	builder.job.allocatedCellCount += int64(cellCount)
	builder.err = builder.job.CheckMemory(bytesPerCell*int64(cellCount) + outputBytesPerCell*builder.job.allocatedCellCount)
	if builder.err == nil {
		l.cells = make([]tilemap.ID, cellCount)
	}
	return l.cells != nil
}

// loadInto fills layer. mapIDs translates the builder's IDs; it is nil if they equal the map's.
func (l *LayerBuilder) loadInto(layer *tilemap.Layer, mapIDs []tilemap.ID) {
	if mapIDs != nil {
		for index, id := range l.cells {
			l.cells[index] = mapIDs[id]
		}
	}
	if l.cells != nil {
		layer.LoadTiles(l.cells)
	}
	for position, data := range l.data {
		layer.SetData(position, data)
	}
}
