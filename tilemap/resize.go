package tilemap

import "slices"

// translation moves the cells of source by offset.
type translation struct {
	source Rect
	offset Point
}

// Resize sets the map's size, and moves its content by offset. Cells that are then
// outside the map are removed.
func (m *Map) Resize(size, offset Point) error {
	if size == m.size && offset == (Point{}) {
		return nil
	}
	return m.rearrangeCells(size, translation{m.Bounds(), offset})
}

// SpliceRows inserts count empty rows before row y. A negative count deletes
// that many rows, starting at y.
func (m *Map) SpliceRows(y, count int) error {
	y = min(max(y, 0), m.size.Y)
	count = max(count, y-m.size.Y)
	above := translation{source: Rect{Max: Pt(m.size.X, y)}}
	below := translation{source: Rect{Min: Pt(0, max(y, y-count)), Max: m.size}, offset: Pt(0, count)}
	return m.rearrangeCells(m.size.Add(below.offset), above, below)
}

// SpliceColumns is [Map.SpliceRows] for columns.
func (m *Map) SpliceColumns(x, count int) error {
	x = min(max(x, 0), m.size.X)
	count = max(count, x-m.size.X)
	left := translation{source: Rect{Max: Pt(x, m.size.Y)}}
	right := translation{source: Rect{Min: Pt(max(x, x-count), 0), Max: m.size}, offset: Pt(count, 0)}
	return m.rearrangeCells(m.size.Add(right.offset), left, right)
}

// LineRun is Count consecutive rows or columns that move from OldStart to NewStart.
type LineRun struct{ OldStart, NewStart, Count int }

// MoveLines sets the map's size, and moves each cell that is in one of columns and one of rows.
// Other cells are removed. The runs must be inside the map, and must not overlap.
func (m *Map) MoveLines(size Point, columns, rows []LineRun) error {
	var translations []translation
	for _, rowRun := range rows {
		for _, columnRun := range columns {
			start := Pt(columnRun.OldStart, rowRun.OldStart)
			source := Rect{Min: start, Max: start.Add(Pt(columnRun.Count, rowRun.Count))}
			translations = append(translations, translation{source, Pt(columnRun.NewStart, rowRun.NewStart).Sub(start)})
		}
	}
	return m.rearrangeCells(size, translations...)
}

// rearrangeCells sets the map's size, and keeps only the cells that translations move into it.
func (m *Map) rearrangeCells(size Point, translations ...translation) error {
	if err := CheckSize(size); err != nil {
		return err
	}
	for i, t := range translations {
		translations[i].source = t.source.Intersect(Rect{Max: size}.Sub(t.offset))
	}
	layers := m.allLayers()
	var contents []layerContent
	for _, l := range layers {
		contents = append(contents, l.translateContent(size, translations))
	}
	m.replaceContent(layers, contents, size, m.tiles)
	m.updateConflicts(func(conflict *Conflict) bool {
		if conflict.Kind != CellConflict {
			return true
		}
		index := slices.IndexFunc(translations, func(t translation) bool { return conflict.Position.In(t.source) })
		if index >= 0 {
			conflict.Position = conflict.Position.Add(translations[index].offset)
		}
		return index >= 0
	})
	return nil
}

// translateContent returns a copy of the layer's content for a map of that size.
func (l *Layer) translateContent(size Point, translations []translation) layerContent {
	cells := newEmptyCellStore(size)
	if l.IsEmpty() {
		return newLayerContent(l.tiles, cells, nil)
	}
	cells.reserveCells(l.cells.cellCount - int(l.counts[Empty]))
	dataByIndex := make(map[int32]*Data, len(l.data))
	for _, t := range translations {
		targetIndex := func(p Point) int { return (p.Y+t.offset.Y)*size.X + p.X + t.offset.X }
		for y := t.source.Min.Y; y < t.source.Max.Y; y++ {
			rowStart := y * l.m.size.X
			for index, ids := range l.cells.iterateSpans(rowStart+t.source.Min.X, rowStart+t.source.Max.X) {
				cells.writeTiles(targetIndex(Pt(index-rowStart, y)), ids)
			}
		}
		for index, data := range l.data {
			if p := l.m.cellPoint(index); p.In(t.source) {
				dataByIndex[int32(targetIndex(p))] = data
			}
		}
	}
	return newLayerContent(l.tiles, cells, dataByIndex)
}
