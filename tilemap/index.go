package tilemap

import "slices"

// MaxIndexedCells is the most cells that a tile can cover on a layer and still be indexed.
// More frequent tiles are found by scanning the layer.
const MaxIndexedCells = 4096

// layerIndex holds a layer's search indexes, as sorted lists of cell indexes. Each list is
// built on first use and then updated on every write, so only the first search scans.
type layerIndex struct {
	cellsByTile [][]int32          // by ID; nil for a tile that is not indexed
	cellsByName map[string][]int32 // nil until it is built
	onTurnCells []int32            // cells with their own on_turn script; built with cellsByName
}

// searchSorted returns the position in list at which value is, or would be inserted.
func searchSorted(list []int32, value int32) (position int) {
	if len(list) > 8 { // most lists are shorter, and a linear search is then faster
		position, _ = slices.BinarySearch(list, value)
		return position
	}
	for position < len(list) && list[position] < value {
		position++
	}
	return position
}

func insertSorted(list []int32, value int32) []int32 {
	position := searchSorted(list, value)
	list = append(list, value)
	if position < len(list)-1 {
		copy(list[position+1:], list[position:])
		list[position] = value
	}
	return list
}

// deleteSorted removes value, which must be in list.
func deleteSorted(list []int32, value int32) []int32 {
	if position := searchSorted(list, value); position < len(list)-1 {
		copy(list[position:], list[position+1:])
	}
	return list[:len(list)-1]
}

func (x *layerIndex) updateTileIndex(index int32, oldID, newID ID) {
	if x.cellsByTile == nil {
		return
	}
	if list := x.cellsByTile[oldID]; list != nil {
		x.cellsByTile[oldID] = deleteSorted(list, index)
	}
	if list := x.cellsByTile[newID]; len(list) > 2*MaxIndexedCells {
		x.cellsByTile[newID] = nil
	} else if list != nil {
		x.cellsByTile[newID] = insertSorted(list, index)
	}
}

func (x *layerIndex) updateDataIndex(index int32, oldData, newData *Data) {
	if x.cellsByName != nil {
		x.updateDataLists(index, oldData, deleteSorted)
		x.updateDataLists(index, newData, insertSorted)
	}
}

// updateDataLists applies update to each list in which a cell with that data belongs.
func (x *layerIndex) updateDataLists(index int32, data *Data, update func([]int32, int32) []int32) {
	if data == nil {
		return
	}
	if data.Name != "" {
		x.cellsByName[data.Name] = update(x.cellsByName[data.Name], index)
	}
	if data.Scripts[OnTurn].Code != "" {
		x.onTurnCells = update(x.onTurnCells, index)
	}
}

func (l *Layer) ensureDataIndex() {
	if l.cellsByName == nil {
		l.cellsByName = map[string][]int32{}
		for p, data := range l.AllData() {
			l.updateDataIndex(l.m.cellIndex(p), nil, data)
		}
	}
}

// ensureTileIndex indexes the tiles of match that are not indexed yet, in one scan.
func (l *Layer) ensureTileIndex(match Match) {
	if l.cellsByTile == nil {
		l.cellsByTile = make([][]int32, len(l.counts))
	}
	var unindexed Match
	for _, id := range match {
		if l.counts[id] > 0 && l.cellsByTile[id] == nil {
			unindexed = append(unindexed, id)
		}
	}
	if unindexed != nil {
		l.buildTileIndex(unindexed)
	}
}

func (l *Layer) buildTileIndex(match Match) {
	for p := range l.MatchMask(match).Points(l.m.Bounds()) {
		id := l.At(p)
		l.cellsByTile[id] = append(l.cellsByTile[id], l.m.cellIndex(p))
	}
}
