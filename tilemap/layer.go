package tilemap

import (
	"iter"
	"maps"
	"slices"
)

// Layer is one plane of a map. Each cell has a tile or is empty, and may have [Data].
// A *Layer stays valid when the map is resized or the layer is renamed, and through undo.
type Layer struct {
	// Origin and Foreign are set by the layer's creator, and are not journaled.
	Origin
	Foreign any

	m     *Map
	name  string
	style LayerStyle
	layerContent
}

// layerContent is the part of a layer that a resize or a change of tileset replaces.
type layerContent struct {
	tiles  *Tileset
	cells  cellStore
	data   map[int32]*Data
	counts []int32 // the number of cells with each ID, including Empty
	layerIndex
	layerHash
}

func (m *Map) newLayer(name string, tiles *Tileset) *Layer {
	return &Layer{m: m, name: name, style: DefaultLayerStyle(), layerContent: newLayerContent(tiles, newEmptyCellStore(m.size), nil)}
}

func newLayerContent(tiles *Tileset, cells cellStore, data map[int32]*Data) layerContent {
	counts := make([]int32, tiles.Len()+1)
	counts[Empty] = int32(cells.cellCount)
	for _, ids := range cells.iterateAllSpans() {
		counts[Empty] -= int32(len(ids))
		for id, length := range iterateRuns(ids) {
			counts[id] += int32(length)
		}
	}
	return layerContent{tiles: tiles, cells: cells, data: data, counts: counts}
}

func (l *Layer) cloneInto(m *Map) *Layer {
	c := &Layer{Origin: l.Origin, Foreign: l.Foreign, m: m, name: l.name, style: l.style}
	c.layerContent = layerContent{tiles: l.tiles, data: maps.Clone(l.data), counts: slices.Clone(l.counts)}
	if l != l.m.overrides {
		c.tiles = m.tiles
	}
	c.cells = newEmptyCellStore(m.size)
	if !l.IsEmpty() {
		c.cells = l.cells.clone()
	}
	return c
}

func (c *layerContent) estimateBytes() int {
	return c.cells.estimateBytes() + 4*len(c.counts) + 32*len(c.data)
}

// EstimateMaxBytes returns about the most memory that the layer's tiles can take, wherever they are, on a
// map of that size. Unlike [Map.EstimateBytes], it does not depend on the layer's earlier content.
func (l *Layer) EstimateMaxBytes(size Point) int {
	if l.IsEmpty() {
		return 0
	}
	tileCount := l.cells.cellCount - int(l.counts[Empty])
	return 2 * int(min(int64(size.X*size.Y), int64(getMaxPageCount(tileCount))*pageCells))
}

// Name returns the layer's name.
func (l *Layer) Name() string { return l.name }

// Map returns the map that the layer belongs to.
func (l *Layer) Map() *Map { return l.m }

// Tileset returns the tileset that this layer's IDs refer to.
func (l *Layer) Tileset() *Tileset { return l.tiles }

// IsEmpty reports whether the layer has no tile.
func (l *Layer) IsEmpty() bool { return int(l.counts[Empty]) == l.m.size.X*l.m.size.Y }

// At returns the tile at p.
func (l *Layer) At(p Point) ID {
	// Contains and cellIndex are written out, to keep this function within the compiler's inlining budget.
	if uint(p.X) >= uint(l.m.size.X) || uint(p.Y) >= uint(l.m.size.Y) {
		return Empty
	}
	return l.cells.getTile(p.Y*l.m.size.X + p.X)
}

// Tile returns the tile at p, or nil.
func (l *Layer) Tile(p Point) *Tile { return l.tiles.Tile(l.At(p)) }

// Data returns the data of the cell at p, or nil.
func (l *Layer) Data(p Point) *Data {
	if len(l.data) == 0 || !l.m.Contains(p) {
		return nil
	}
	return l.data[l.m.cellIndex(p)]
}

// Cell returns the tile and the data at p.
func (l *Layer) Cell(p Point) Cell { return Cell{l.At(p), l.Data(p)} }

// EstimateDataBytes returns the approximate memory use of all cells' data. It visits each such cell.
func (m *Map) EstimateDataBytes() (total int) {
	for _, l := range m.layers {
		for _, data := range l.data {
			total += data.EstimateBytes()
		}
	}
	return total
}

// Row returns row y, or nil if the layer has no tile. The caller must not modify it.
// To read a whole layer, [Layer.AllSpans] is faster.
func (l *Layer) Row(y int) []ID {
	if l.IsEmpty() {
		return nil
	}
	return l.Span(Pt(0, y), l.m.size.X)
}

// Span returns the tiles of length cells of a row, from start. They must be inside
// the map. The caller must not modify the result.
func (l *Layer) Span(start Point, length int) []ID {
	first := int(l.m.cellIndex(start))
	if ids, _ := l.cells.findSpan(first, length); len(ids) == length {
		return ids
	}
	if length <= len(emptyCells) && l.cells.isSpanUnallocated(first, first+length) {
		return emptyCells[:length:length]
	}
	joined := make([]ID, length)
	for index, ids := range l.cells.iterateSpans(first, first+length) {
		copy(joined[index-first:], ids)
	}
	return joined
}

// emptyCells is never modified. It saves [Layer.Span] an allocation for each unpainted row.
var emptyCells [4096]ID

// AllSpans yields parts of rows that together have every tile of the layer, in row order, each as its
// first cell and its tiles. It skips large unpainted areas. The caller must not modify the tiles.
func (l *Layer) AllSpans() iter.Seq2[Point, []ID] {
	return func(yield func(Point, []ID) bool) {
		if l.IsEmpty() {
			return
		}
		for index, ids := range l.cells.iterateAllSpans() {
			for start := l.m.cellPoint(int32(index)); len(ids) > 0; start = Pt(0, start.Y+1) {
				length := min(len(ids), l.m.size.X-start.X)
				if !yield(start, ids[:length]) {
					return
				}
				ids = ids[length:]
			}
		}
	}
}

// AllData yields the cells that have data, in row order.
func (l *Layer) AllData() iter.Seq2[Point, *Data] {
	return func(yield func(Point, *Data) bool) {
		for _, i := range slices.Sorted(maps.Keys(l.data)) {
			if data := l.data[i]; data != nil && !yield(l.m.cellPoint(i), data) {
				return
			}
		}
	}
}

// Script returns the script that the cell at p runs for hook, or nil.
// The cell's own script takes precedence over its tile's.
func (l *Layer) Script(p Point, hook Hook) *Script {
	if data := l.Data(p); data != nil && data.Scripts[hook].Code != "" {
		return &data.Scripts[hook]
	}
	if tile := l.Tile(p); tile != nil && tile.Scripts[hook].Code != "" {
		return &tile.Scripts[hook]
	}
	return nil
}

// HasScriptAt reports whether the cell at p has any script, on any layer.
func (m *Map) HasScriptAt(p Point) bool {
	for _, l := range m.layers {
		id := l.At(p)
		if id == Empty {
			continue
		}
		if m.tiles.hasScript[id] {
			return true
		}
		if data := l.Data(p); data != nil && data.Scripts != (Scripts{}) {
			return true
		}
	}
	return false
}

// MayHaveScript returns false only if no tile and no cell of the map has a script for hook.
func (m *Map) MayHaveScript(hook Hook) bool {
	return len(m.tiles.scripted[hook]) > 0 || slices.ContainsFunc(m.layers, func(l *Layer) bool { return len(l.data) > 0 })
}

// Prop returns the named property of the cell at p. If the cell does not set it, the result
// is its tile's default, or nil.
func (l *Layer) Prop(p Point, name string) any {
	if data := l.Data(p); data != nil && data.Props[name] != nil {
		return data.Props[name]
	}
	if tile := l.Tile(p); tile != nil {
		for _, field := range tile.Props {
			if field.Name == name {
				return field.Default
			}
		}
	}
	return nil
}

// Props returns a new map of every property that [Layer.Prop] returns for the cell at p.
func (l *Layer) Props(p Point) map[string]any {
	var declared Fields
	if tile := l.Tile(p); tile != nil {
		declared = tile.Props
	}
	props := declared.Defaults()
	if data := l.Data(p); data != nil {
		for name, value := range data.Props {
			if value != nil {
				props[name] = value
			}
		}
	}
	return props
}

// CountDataCells returns the number of cells that have data, on all layers.
func (m *Map) CountDataCells() int {
	count := 0
	for _, l := range m.layers {
		count += len(l.data)
	}
	return count
}
