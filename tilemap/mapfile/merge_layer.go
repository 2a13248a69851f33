package mapfile

import (
	"fmt"
	"maps"
	"slices"

	"tilery/internal/yamldoc"
	"tilery/tilemap"
	"tilery/tilemap/diff"
)

// layerMerger is the state of the merge of a layer that both sides changed. It paints their tiles
// on our layer, and updates our layer's source, so that the encoder writes the merged layer.
type layerMerger struct {
	file                               *mapMerger
	keys                               []string
	base, ours, theirs                 *tilemap.Layer // base is nil if both sides added the layer
	baseSource, ourSource, theirSource *layerSource
	// conflicts has the two sides of each conflicting cell, as items without the key at.
	conflicts map[tilemap.Point][2]*yamldoc.Node
	// keptTiles has our tile for each conflicting cell of which no part is merged.
	keptTiles map[tilemap.Point]tilemap.ID
}

func newLayerMerger(file *mapMerger, keys []string) *layerMerger {
	findLayer := func(version *mapVersion) (*tilemap.Layer, *layerSource) {
		layer := version.m.LayerOrOverrides(keys[len(keys)-1])
		if layer != nil && layer.Source != nil {
			return layer, layer.Source.(*layerSource)
		}
		source := &layerSource{legend: legend{symbolWidth: 1}, style: tilemap.DefaultLayerStyle()}
		if layer != nil {
			layer.Source = source
			version.source.layers = append(version.source.layers, source)
		}
		return layer, source
	}
	m := &layerMerger{file: file, keys: keys, conflicts: map[tilemap.Point][2]*yamldoc.Node{}, keptTiles: map[tilemap.Point]tilemap.ID{}}
	m.base, m.baseSource = findLayer(file.base)
	m.ours, m.ourSource = findLayer(file.ours)
	m.theirs, m.theirSource = findLayer(file.theirs)
	return m
}

func (m *layerMerger) mergeEntries(base, ours, theirs yamldoc.Entry) yamldoc.Entry {
	cellsNode, cells := m.mergeItems()
	m.mergeTiles()
	m.replaceCells(cells)
	if m.file.gridErr != nil {
		return ours
	}
	legendNode, displaced := m.mergeLegends()
	merger := yamldoc.Merger{Override: func(keys []string, base, ours, theirs yamldoc.Entry) (yamldoc.Entry, bool) {
		merged := yamldoc.MergeComments(base, ours, theirs)
		switch {
		case matchesPath(keys, "layers.*.legend"):
			merged.Value = legendNode
		case matchesPath(keys, "layers.*.cells"):
			merged.Value = cellsNode
		case !isGridPath(keys):
			return yamldoc.Entry{}, false
		case ours.Value == nil:
			// A source of size zero makes the encoder write every row.
			m.ourSource.rows, m.ourSource.size = ours.Value.WithRows(0, 0, nil), tilemap.Point{}
			merged.Value = m.ourSource.rows
		}
		return merged, true
	}}
	m.ourSource.entry = yamldoc.MergeComments(base, ours, theirs)
	m.ourSource.entry.Value = merger.MergeMaps(m.keys, base.Value, ours.Value, theirs.Value)
	m.file.Conflicts = append(m.file.Conflicts, merger.Conflicts...)
	encoder := m.file.ours.newEncoder()
	encoder.previousFormats = map[string]layerFormat{m.ours.Name(): {legend: displaced}}
	return encoder.buildLayerEntry(m.ours)
}

// mergeTiles merges the tiles into our layer, and passes all of the layer's conflicts to the file's merger.
func (m *layerMerger) mergeTiles() {
	conflicting := diff.MergeTiles(m.base, m.ours, m.theirs)
	for position, id := range m.keptTiles {
		m.ours.SetTile(position, id)
	}
	if len(m.file.gridConflicts)+max(conflicting.Len(), len(m.conflicts)) > maxCellConflicts {
		m.file.gridErr = fmt.Errorf("more than %d cells conflict", maxCellConflicts)
		return
	}
	for position := range conflicting.Points() {
		if _, hasItem := m.conflicts[position]; !hasItem {
			m.addConflict(position, m.ours.At(position), nil, m.theirs.At(position), nil)
		}
	}
	for _, position := range slices.SortedFunc(maps.Keys(m.conflicts), tilemap.CompareRowOrder) {
		conflict, sides := tilemap.Conflict{LayerName: m.ours.Name(), Position: position}, m.conflicts[position]
		m.file.gridConflicts = append(m.file.gridConflicts, buildConflictItem(conflict, sides[tilemap.Ours], sides[tilemap.Theirs]))
	}
}

// addConflict records the tile and the item, which may be nil, that each side has at position.
func (m *layerMerger) addConflict(position tilemap.Point, ourID tilemap.ID, ourItem *yamldoc.Node, theirID tilemap.ID, theirItem *yamldoc.Node) {
	buildSide := func(id tilemap.ID, item *yamldoc.Node) *yamldoc.Node {
		if id == tilemap.Empty {
			return nil
		}
		tileEntry := item.Entry("tile") // which may have a comment
		if tileName := m.ours.Tileset().Tile(id).Name; tileEntry.Value == nil || tileEntry.Value.Text != tileName {
			tileEntry = newEntry("tile", tileName)
		}
		return yamldoc.NewMap(slices.Insert(extractContent(item).Entries(), 0, tileEntry)...)
	}
	m.conflicts[position] = [2]*yamldoc.Node{buildSide(ourID, ourItem), buildSide(theirID, theirItem)}
}

// mergeLegends merges the legends by tile name, and sets that of our source. It omits each new symbol
// of theirs that cannot be added as it is, and returns those in displaced.
func (m *layerMerger) mergeLegends() (node *yamldoc.Node, displaced legend) {
	keyLegend := func(source *layerSource) yamldoc.Keyed[string] {
		return yamldoc.KeyEntries(source.entry.Value.Get("legend"), func(entry yamldoc.Entry) string { return entry.Value.Text })
	}
	baseLegend, ourLegend, theirLegend := keyLegend(m.baseSource), keyLegend(m.ourSource), keyLegend(m.theirSource)
	merged := legend{symbolWidth: m.ourSource.legend.symbolWidth}
	if m.ourSource.rows == nil && len(ourLegend.Keys) == 0 {
		merged.symbolWidth = m.theirSource.legend.symbolWidth
	}
	isRemovedByTheirs := map[string]bool{}
	for _, key := range baseLegend.Keys {
		isRemovedByTheirs[key] = true
	}
	for _, key := range theirLegend.Keys {
		delete(isRemovedByTheirs, key)
	}
	isKept, isTaken := map[string]bool{}, map[string]bool{} // by key; by symbol
	isTaken[merged.makeEmptySymbol('.')] = m.ourSource.rows != nil
	for i, key := range ourLegend.Keys {
		symbol := m.ourSource.legend.symbols[i]
		id, _ := m.ours.Tileset().FindID(symbol.tileName)
		// An empty legend would not tell the width of the empty cells in the rows.
		determinesWidth := merged.symbolWidth > 1 && len(isKept) == 0 && i == len(ourLegend.Keys)-1
		if !isRemovedByTheirs[key] || m.ours.CountTiles(tilemap.Match{id}) > 0 || determinesWidth {
			isKept[key], isTaken[symbol.text] = true, true
		}
	}
	order, _ := yamldoc.MergeOrder(baseLegend.Keys, ourLegend.Keys, theirLegend.Keys)
	node = yamldoc.MergeKeyed(yamldoc.Map, baseLegend, ourLegend, theirLegend, order, func(key string, base, ours, theirs yamldoc.Entry) yamldoc.Entry {
		if isKept[key] {
			return yamldoc.MergeComments(base, ours, theirs)
		}
		if theirs.Value == nil {
			return yamldoc.Entry{}
		}
		if base.Value == nil && !isTaken[theirs.Name()] && m.theirSource.legend.symbolWidth == merged.symbolWidth {
			return theirs
		}
		displaced.symbols = append(displaced.symbols, legendSymbol{theirs.Name(), theirs.Value.Text, theirs})
		return yamldoc.Entry{}
	})
	for _, entry := range node.Entries() {
		merged.symbols = append(merged.symbols, legendSymbol{entry.Name(), entry.Value.Text, entry})
	}
	if !isPassabilityLayer(m.ours) {
		m.ourSource.legend = merged
	}
	return node, displaced
}
