package tilemap

import (
	"iter"
	"slices"
)

// CountTiles returns the number of the layer's cells whose tile is in match.
func (l *Layer) CountTiles(match Match) int {
	count := 0
	for _, id := range match {
		count += int(l.counts[id])
	}
	return count
}

// CountTiles returns the number of tiles that are in match, summed over all layers.
func (m *Map) CountTiles(match Match) int {
	count := 0
	for _, l := range m.layers {
		count += l.CountTiles(match)
	}
	return count
}

// AppendPositions appends the layer's matching cells to points, in row order.
func (l *Layer) AppendPositions(points []Point, match Match) []Point {
	count, start := l.CountTiles(match), len(points)
	if count == 0 {
		return points
	}
	if count > MaxIndexedCells {
		return slices.AppendSeq(points, l.MatchMask(match).Points(l.m.Bounds()))
	}
	l.ensureTileIndex(match)
	for _, id := range match {
		for _, i := range l.cellsByTile[id] {
			points = append(points, l.m.cellPoint(i))
		}
	}
	if len(match) > 1 {
		slices.SortFunc(points[start:], CompareRowOrder)
	}
	return points
}

// HasMatchFunc reports whether predicate is true for any cell that has a tile in match, on any layer.
// It indexes those tiles, so use it only for infrequent ones.
func (m *Map) HasMatchFunc(match Match, predicate func(Point) bool) bool {
	for _, l := range m.layers {
		for _, id := range match {
			if l.counts[id] == 0 {
				continue
			}
			if l.cellsByTile == nil || l.cellsByTile[id] == nil {
				l.ensureTileIndex(match)
			}
			for _, i := range l.cellsByTile[id] {
				if predicate(m.cellPoint(i)) {
					return true
				}
			}
		}
	}
	return false
}

// FindFirst returns the first cell in row order that has a tile in match, and the lowest
// layer that matches there. The layer is nil if no cell matches.
func (m *Map) FindFirst(match Match) (*Layer, Point) {
	var found *Layer
	var first int32
	for _, l := range m.layers {
		if i := l.findFirstIndex(match); i >= 0 && (found == nil || i < first) {
			found, first = l, i
		}
	}
	return found, m.cellPoint(first)
}

// FindFirst returns the layer's first matching cell in row order.
func (l *Layer) FindFirst(match Match) (Point, bool) {
	i := l.findFirstIndex(match)
	return l.m.cellPoint(max(i, 0)), i >= 0
}

// findFirstIndex returns the index of the first matching cell, or -1.
func (l *Layer) findFirstIndex(match Match) int32 {
	count := l.CountTiles(match)
	if count == 0 {
		return -1
	}
	if count > MaxIndexedCells {
		return l.scanFirstIndex(match)
	}
	l.ensureTileIndex(match)
	first := int32(MaxCells)
	for _, id := range match {
		if l.counts[id] > 0 {
			first = min(first, l.cellsByTile[id][0])
		}
	}
	return first
}

func (l *Layer) scanFirstIndex(match Match) int32 {
	for p := range l.MatchMask(match).Points(l.m.Bounds()) {
		return l.m.cellIndex(p)
	}
	return -1
}

// HasMatchAt reports whether a tile at p matches, on any layer.
func (m *Map) HasMatchAt(p Point, match Match) bool {
	if !m.Contains(p) {
		return false
	}
	index := int(m.cellIndex(p))
	for _, l := range m.layers {
		if l.cells.isAllocated && match.Has(l.cells.getTile(index)) {
			return true
		}
	}
	return false
}

// CellsNamed yields the cells with the given name, by layer and then in row order.
// The map must not change during the iteration.
func (m *Map) CellsNamed(name string) iter.Seq2[*Layer, Point] {
	return func(yield func(*Layer, Point) bool) {
		for _, l := range m.layers {
			l.ensureDataIndex()
			for _, i := range l.cellsByName[name] {
				if !yield(l, m.cellPoint(i)) {
					return
				}
			}
		}
	}
}

// ScriptedMask returns the mask of the cells that have their own script or a scripted tile.
func (m *Map) ScriptedMask() Mask {
	var points []Point
	for _, l := range m.layers {
		for i, data := range l.data {
			if data.Scripts != (Scripts{}) {
				points = append(points, m.cellPoint(i))
			}
		}
	}
	scriptedTiles := NewMatch(slices.Concat(m.tiles.scripted[:]...)...)
	return m.MatchMask(scriptedTiles).Or(RegionOf(points...).Mask())
}

// AppendOnTurnPositions appends the cells that have an on_turn script to points, in row order.
func (l *Layer) AppendOnTurnPositions(points []Point) []Point {
	start := len(points)
	points = l.AppendPositions(points, l.tiles.scripted[OnTurn])
	if len(l.data) == 0 {
		return points
	}
	l.ensureDataIndex()
	for _, i := range l.onTurnCells {
		if !l.tiles.scripted[OnTurn].Has(l.cells.getTile(int(i))) {
			points = append(points, l.m.cellPoint(i))
		}
	}
	slices.SortFunc(points[start:], CompareRowOrder)
	return points
}
