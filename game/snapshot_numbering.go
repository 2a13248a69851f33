package game

import (
	"iter"
	"slices"

	"tilery/tilemap"
)

// numbering gives the meaning of the map indexes and tile IDs in a [Snapshot]. Both are assigned
// on first use, so they can differ between explorers. It is immutable, and snapshots share it.
type numbering struct {
	maps []mapNumbering // by map index
}

type mapNumbering struct {
	path string
	// rootTileCount is the size of the map's tileset at the root, which all explorers share.
	rootTileCount  int
	addedTileNames []string // of the implicit tiles that have the IDs after those
}

// iterateMapIndexes yields the index of the current map of s, and of each map that it has cells of.
func (s *Snapshot) iterateMapIndexes() iter.Seq[int] {
	return func(yield func(int) bool) {
		mapIndex := s.currentMapIndex
		for _, cell := range s.cells {
			if cell.mapIndex() != mapIndex && !yield(mapIndex) {
				return
			}
			mapIndex = cell.mapIndex()
		}
		yield(mapIndex)
	}
}

// agreesWith reports whether every map index and tile ID that snapshot uses has the same meaning in n.
func (n *numbering) agreesWith(snapshot *Snapshot) bool {
	if n == snapshot.numbering {
		return true
	}
	for i := range snapshot.iterateMapIndexes() {
		if i >= len(n.maps) || n.maps[i].path != snapshot.numbering.maps[i].path {
			return false
		}
		names, otherNames := n.maps[i].addedTileNames, snapshot.numbering.maps[i].addedTileNames
		if len(otherNames) > len(names) || !slices.Equal(otherNames, names[:len(otherNames)]) {
			return false
		}
	}
	return true
}

// numberNewMaps adds the maps that were loaded since its last call to e.numbering, and sets their rootMap.
func (e *Explorer) numberNewMaps() {
	for _, loaded := range e.game.loadedMaps[len(e.numbering.maps):] {
		loaded.rootMap = e.root.Maps[loaded.path]
		if loaded.rootMap == nil {
			loaded.rootMap = e.game.loadOriginal(loaded)
		}
		added := mapNumbering{path: loaded.path, rootTileCount: loaded.rootMap.Tileset().Len()}
		e.numbering = &numbering{append(e.numbering.maps, added)}
	}
}

// numberNewTiles adds the tiles of loaded that got an ID since its last call to e.numbering.
func (e *Explorer) numberNewTiles(loaded *loadedMap) {
	tileset, current := loaded.m.Tileset(), &e.numbering.maps[loaded.index]
	numberedCount := current.rootTileCount + len(current.addedTileNames)
	if numberedCount == tileset.Len() {
		return
	}
	e.numbering = &numbering{slices.Clone(e.numbering.maps)}
	current = &e.numbering.maps[loaded.index]
	for id := numberedCount + 1; id <= tileset.Len(); id++ {
		current.addedTileNames = append(current.addedTileNames, tileset.Tile(tilemap.ID(id)).Name)
	}
}

// renumberSnapshot loads the maps that snapshot uses, and returns a copy of it that has e's numbering.
func (e *Explorer) renumberSnapshot(snapshot *Snapshot) (*Snapshot, error) {
	sources := snapshot.numbering.maps
	mapIndexes := map[int]int{}
	for i := range snapshot.iterateMapIndexes() {
		loaded, err := e.game.loadMap(sources[i].path)
		if err != nil {
			return nil, err
		}
		mapIndexes[i] = loaded.index
	}
	renumbered := &Snapshot{state: snapshot.state, random: snapshot.random, currentMapIndex: mapIndexes[snapshot.currentMapIndex]}
	dataByCell := map[packedCell]*tilemap.Data{}
	remainingData := snapshot.data
	for _, packed := range snapshot.cells {
		source, mapIndex := &sources[packed.mapIndex()], mapIndexes[packed.mapIndex()]
		packed = packed.withMapIndex(mapIndex)
		isOverride := packed.layerIndex() == 0 // passability has a tileset of its own
		if nameIndex := int(tilemap.ID(packed)) - source.rootTileCount - 1; nameIndex >= 0 && !isOverride {
			id, err := e.game.loadedMaps[mapIndex].m.Tileset().FindID(source.addedTileNames[nameIndex])
			if err != nil {
				return nil, err
			}
			packed = packed.withTile(id)
		}
		renumbered.cells = append(renumbered.cells, packed)
		if packed&hasDataBit != 0 {
			dataByCell[packed] = remainingData[0]
			remainingData = remainingData[1:]
		}
	}
	slices.Sort(renumbered.cells)
	for _, packed := range renumbered.cells {
		if packed&hasDataBit != 0 {
			renumbered.data = append(renumbered.data, dataByCell[packed])
		}
	}
	e.numberNewMaps()
	for mapIndex := range renumbered.iterateMapIndexes() {
		e.numberNewTiles(e.game.loadedMaps[mapIndex])
	}
	renumbered.numbering = e.numbering
	return renumbered, nil
}
