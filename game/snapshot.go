package game

import (
	"math/rand/v2"
	"slices"
	"unsafe"

	"tilery/tilemap"
)

// Snapshot is a compact position: it stores only the cells that differ from an
// [Explorer]'s root. Any explorer with the same root can load it.
type Snapshot struct {
	cells           []packedCell    // sorted
	data            []*tilemap.Data // for each of cells that has hasDataBit, in order
	numbering       *numbering      // of the maps and tiles in cells
	state           string
	random          rand.PCG
	currentMapIndex int
	byteCount       int
}

// EstimateBytes estimates the snapshot's memory. It counts data that other snapshots share.
func (s *Snapshot) EstimateBytes() int { return s.byteCount }

// packedCell is a cell and its tile in one sortable number. From the highest bit
// down, it has the map index, the layer index, the cell index in row order,
// hasDataBit and the tile ID.
type packedCell uint64

const (
	tileBits       = 16
	cellIndexBits  = 24
	layerIndexBits = 7

	hasDataBit      = 1 << tileBits
	cellIndexShift  = tileBits + 1
	layerIndexShift = cellIndexShift + cellIndexBits
	mapIndexShift   = layerIndexShift + layerIndexBits
)

// unchangedCell replaces the entry of a cell that equals the root's again. It sorts last.
const unchangedCell = ^packedCell(0)

// address is equal for two entries of the same cell, whatever their contents.
func (c packedCell) address() packedCell { return c >> cellIndexShift }

func (c packedCell) mapIndex() int { return int(c >> mapIndexShift) }

func (c packedCell) layerIndex() int { return int(c >> layerIndexShift & (1<<layerIndexBits - 1)) }

func (c packedCell) withMapIndex(mapIndex int) packedCell {
	return c&(1<<mapIndexShift-1) | packedCell(mapIndex)<<mapIndexShift
}

func (c packedCell) withTile(id tilemap.ID) packedCell { return c>>tileBits<<tileBits | packedCell(id) }

// locateIn returns the layer and the point of the cell in m.
func (c packedCell) locateIn(m *tilemap.Map) (*tilemap.Layer, tilemap.Point) {
	cellIndex := uint32(c >> cellIndexShift & (1<<cellIndexBits - 1))
	width := uint32(m.Size().X)
	return layerAt(m, c.layerIndex()), tilemap.Pt(int(cellIndex%width), int(cellIndex/width))
}

// layerAt returns the passability overrides of m for layerIndex 0, and its layers from 1.
func layerAt(m *tilemap.Map, layerIndex int) *tilemap.Layer {
	if layerIndex == 0 {
		return m.Overrides()
	}
	return m.Layers()[layerIndex-1]
}

// SaveSnapshot returns the current position. It returns false if a map has
// changed in more than its cells, as by a resize, which a snapshot cannot store.
func (e *Explorer) SaveSnapshot() (Snapshot, bool) {
	g := e.game
	e.numberNewMaps()
	e.cellBuffer = append(e.cellBuffer[:0], e.loadedCells...)
	if !g.journal.VisitChanges(e.afterLoad.journalMark, e.updateCellBuffer) {
		return Snapshot{}, false
	}
	slices.Sort(e.cellBuffer)
	cells := slices.Compact(e.cellBuffer)
	if last := len(cells) - 1; last >= 0 && cells[last] == unchangedCell {
		cells = cells[:last]
	}
	snapshot := Snapshot{
		cells:           slices.Clone(cells),
		numbering:       e.numbering,
		state:           g.current.state,
		random:          g.current.random,
		currentMapIndex: g.current.loaded.index,
	}
	snapshot.byteCount = int(unsafe.Sizeof(snapshot)) + 8*cap(snapshot.cells) + len(snapshot.state)
	for _, cell := range snapshot.cells {
		if cell&hasDataBit != 0 {
			layer, at := cell.locateIn(g.loadedMaps[cell.mapIndex()].m)
			data := layer.Data(at)
			snapshot.data = append(snapshot.data, data)
			snapshot.byteCount += data.EstimateBytes()
		}
	}
	return snapshot, true
}

// updateCellBuffer updates the entries for the touched cells of layer within
// area. The buffer starts as a copy of e.loadedCells; entries that are not among
// those are appended, unsorted.
func (e *Explorer) updateCellBuffer(layer *tilemap.Layer, area tilemap.Rect, touched tilemap.Mask) {
	m := layer.Map()
	loaded := e.game.findLoadedMap(m)
	if loaded == nil {
		return // the layer records seen cells, which do not affect play
	}
	e.numberNewTiles(loaded)
	layerIndex := slices.Index(m.Layers(), layer) + 1
	rootLayer := layerAt(loaded.rootMap, layerIndex)
	layerBits := packedCell(loaded.index)<<mapIndexShift | packedCell(layerIndex)<<layerIndexShift
	for at := range touched.Points(area) {
		packed := layerBits | packedCell(at.Y*m.Size().X+at.X)<<cellIndexShift
		i, _ := slices.BinarySearch(e.loadedCells, packed)
		hasEntry := i < len(e.loadedCells) && e.loadedCells[i].address() == packed.address()
		cell := layer.Cell(at)
		packed |= packedCell(cell.Tile)
		if cell == rootLayer.Cell(at) {
			packed = unchangedCell
		} else if cell.Data != nil {
			packed |= hasDataBit
		}
		if hasEntry {
			e.cellBuffer[i] = packed
		} else if packed != unchangedCell {
			e.cellBuffer = append(e.cellBuffer, packed)
		}
	}
}

// LoadSnapshot makes snapshot the current position. It writes only the cells that
// differ from the last snapshot loaded, which in a search are usually few.
func (e *Explorer) LoadSnapshot(snapshot *Snapshot) error {
	g := e.game
	g.rollBack(e.afterLoad)
	e.numberNewMaps()
	if !e.numbering.agreesWith(snapshot) {
		renumbered, err := e.renumberSnapshot(snapshot)
		if err != nil {
			return err
		}
		snapshot = renumbered
	}
	g.current.state = snapshot.state
	g.current.random = snapshot.random
	g.current.loaded = g.loadedMaps[snapshot.currentMapIndex]
	e.writeCells(snapshot.cells, snapshot.data)
	g.journal.DropBefore(g.journal.Mark())
	e.afterLoad.journalMark = g.journal.Mark()
	return nil
}

// writeCells changes the maps from e.loadedCells to cells, by merging the two sorted lists.
func (e *Explorer) writeCells(cells []packedCell, data []*tilemap.Data) {
	previous := e.loadedCells
	for _, packed := range cells {
		for len(previous) > 0 && previous[0].address() < packed.address() {
			e.resetCell(previous[0])
			previous = previous[1:]
		}
		isUpToDate := false
		if len(previous) > 0 && previous[0].address() == packed.address() {
			isUpToDate = previous[0] == packed
			previous = previous[1:]
		}
		cell := tilemap.Cell{Tile: tilemap.ID(packed)}
		if packed&hasDataBit != 0 {
			cell.Data = data[0]
			data = data[1:]
			isUpToDate = false
		}
		if !isUpToDate {
			layer, at := packed.locateIn(e.game.loadedMaps[packed.mapIndex()].m)
			layer.SetCell(at, cell)
		}
	}
	for _, packed := range previous {
		e.resetCell(packed)
	}
	e.loadedCells = cells
}

// resetCell gives the cell at packed's address the contents that it has at the root.
func (e *Explorer) resetCell(packed packedCell) {
	loaded := e.game.loadedMaps[packed.mapIndex()]
	layer, at := packed.locateIn(loaded.m)
	rootLayer, _ := packed.locateIn(loaded.rootMap)
	layer.SetCell(at, rootLayer.Cell(at))
}
