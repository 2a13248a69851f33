package mapfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// maxCellConflicts is the most conflicts that are listed by cell. A longer list could exceed the limits of a file.
const maxCellConflicts = 50_000

// listGridKeys returns the top-level keys that make up a side of a [tilemap.GridConflict].
func listGridKeys() []string { return []string{"size", "layers", tilemap.Passability} }

func isLayerPath(keys []string) bool { return matchesPath(keys, "layers.*") }

// mapMerger is the state of the merge of a map.
type mapMerger struct {
	*fileMerger
	base, ours, theirs *mapVersion
	// gridErr, if not nil, is the reason why the grids cannot be merged by cell.
	gridErr error
}

// mergeMaps is mergeDefinitionFiles for maps. It may replace the elements of docs.
func mergeMaps(_ Kind, docs []*yamldoc.Doc) (*yamldoc.Doc, *yamldoc.Node, error) {
	merger, err := newMapMerger(docs)
	if err != nil {
		return nil, nil, err
	}
	originalDocs := slices.Clone(docs)
	isModified := merger.alignVersions()
	if merger.gridErr == nil && merger.reopenCellConflicts() || isModified {
		versions, errs := []*mapVersion{merger.base, merger.ours, merger.theirs}, make([]error, len(docs))
		runInParallel(len(docs), func(i int) { docs[i], errs[i] = docs[i].Reparse(versions[i].newEncoder().buildGridRoot()) })
		if err := cmp.Or(errs...); err != nil {
			return nil, nil, err
		}
		merger, err = newMapMerger(docs)
		if err != nil {
			return nil, nil, err
		}
	}
	var root *yamldoc.Node
	if merger.gridErr == nil {
		root = merger.mergeRoots(docs)
	}
	if merger.gridErr != nil {
		copy(docs, originalDocs)
		root = merger.mergeWithGridConflict(docs)
	}
	return docs[ourIndex], merger.appendConflicts(merger.restoreUsedDefinitions(root)), nil
}

func newMapMerger(docs []*yamldoc.Doc) (*mapMerger, error) {
	merger := &mapMerger{fileMerger: newFileMerger()}
	merger.Override = merger.mergeMapKey
	if docs[baseIndex].Root != nil {
		versions, err := decodeVersions(docs...)
		if err != nil {
			return nil, err
		}
		merger.base, merger.ours, merger.theirs = versions[baseIndex], versions[ourIndex], versions[theirIndex]
		return merger, nil
	}
	versions, err := decodeVersions(docs[ourIndex], docs[theirIndex])
	if err != nil {
		return nil, err
	}
	merger.ours, merger.theirs = versions[0], versions[1]
	merger.base = &mapVersion{source: &mapSource{doc: docs[baseIndex]}}
	merger.base.m, err = tilemap.New(merger.ours.m.Size(), merger.ours.m.Tileset())
	return merger, err
}

// mergeWithGridConflict returns the merged root with our grid, and records theirs as the only conflict in the grid.
func (m *mapMerger) mergeWithGridConflict(docs []*yamldoc.Doc) *yamldoc.Node {
	var theirGrid []yamldoc.Entry
	for _, key := range append(listGridKeys(), conflictsKey) {
		theirGrid = append(theirGrid, docs[theirIndex].Root.Entry(key))
	}
	conflict := tilemap.Conflict{Kind: tilemap.GridConflict, Reason: m.gridErr.Error()}
	m.Conflicts, m.gridConflicts = nil, []yamldoc.Entry{buildConflictItem(conflict, nil, yamldoc.NewMap(theirGrid...).SetBlockStyle())}
	m.Override = func(keys []string, base, ours, theirs yamldoc.Entry) (yamldoc.Entry, bool) {
		if matchesPath(keys, append(listGridKeys(), conflictsKey)...) {
			return ours, true
		}
		return m.mergeKnownKey(keys, base, ours, theirs)
	}
	return m.mergeRoots(docs)
}

// mergeMapKey is mergeKnownKey for all keys of a map.
func (m *mapMerger) mergeMapKey(keys []string, base, ours, theirs yamldoc.Entry) (yamldoc.Entry, bool) {
	if !matchesPath(keys, "layers", tilemap.Passability) {
		return m.mergeKnownKey(keys, base, ours, theirs)
	}
	if keys[0] == tilemap.Passability {
		return m.mergeLayerEntries(keys, base, ours, theirs), true
	}
	if changed, ok := yamldoc.PickChangedEntry(base, ours, theirs); ok {
		return changed, true
	}
	keyLayers := func(entry yamldoc.Entry) yamldoc.Keyed[string] {
		return yamldoc.KeyEntries(entry.Value, yamldoc.Entry.Name)
	}
	baseLayers, ourLayers, theirLayers := keyLayers(base), keyLayers(ours), keyLayers(theirs)
	order, isOrderConflict := yamldoc.MergeOrder(baseLayers.Keys, ourLayers.Keys, theirLayers.Keys)
	disputedNames := m.findDisputedRenames()
	merged := yamldoc.MergeComments(base, ours, theirs)
	merged.Value = yamldoc.MergeKeyed(yamldoc.Map, baseLayers, ourLayers, theirLayers, order, func(name string, base, ours, theirs yamldoc.Entry) yamldoc.Entry {
		if slices.Contains(disputedNames, name) {
			return m.keepRemovedLayer([]string{"layers", name}, "renamed", base, ours, theirs)
		}
		return m.mergeLayerEntries([]string{"layers", name}, base, ours, theirs)
	})
	layerNames := tilemap.StandardLayerNames()
	for _, entry := range merged.Value.Entries() {
		layerNames = append(layerNames, entry.Name())
	}
	slices.Sort(layerNames)
	if isOrderConflict {
		m.gridErr = errors.New("ours and theirs reorder the layers differently")
	} else if len(slices.Compact(layerNames)) > tilemap.MaxLayers {
		m.gridErr = fmt.Errorf("the map would have more than %d layers", tilemap.MaxLayers)
	}
	return merged, true
}

// mergeLayerEntries merges the layer whose name is the last of keys.
func (m *mapMerger) mergeLayerEntries(keys []string, base, ours, theirs yamldoc.Entry) yamldoc.Entry {
	if changed, ok := yamldoc.PickChangedEntry(base, ours, theirs); ok {
		return changed
	}
	name := keys[len(keys)-1]
	if m.ours.m.LayerOrOverrides(name) != nil && m.theirs.m.LayerOrOverrides(name) != nil {
		return newLayerMerger(m, keys).mergeEntries(base, ours, theirs)
	}
	if yamldoc.Equal(base.Value, cmp.Or(ours.Value, theirs.Value)) {
		return yamldoc.Entry{} // one side removed the layer
	}
	return m.keepRemovedLayer(keys, "edited", base, ours, theirs)
}

// keepRemovedLayer returns the layer that only one of ours and theirs has, and adds a conflict in which
// that side's value is changeName. A copy of the layer in the conflict would not follow a resize.
func (m *mapMerger) keepRemovedLayer(keys []string, changeName string, base, ours, theirs yamldoc.Entry) yamldoc.Entry {
	if ours.Value == nil {
		m.AddConflict(keys, nil, yamldoc.NewNode(changeName))
	} else {
		m.AddConflict(keys, yamldoc.NewNode(changeName), nil)
	}
	return yamldoc.MergeComments(base, ours, theirs)
}

// restoreUsedDefinitions returns root with each tile and sheet that one side removed and the other
// side began to use. Each is a conflict. Without it, the map would not load.
func (m *mapMerger) restoreUsedDefinitions(root *yamldoc.Node) *yamldoc.Node {
	versions := [2]*mapVersion{m.ours, m.theirs}
	getUsedNames := sync.OnceValue(func() map[string]bool { return new(decoder).collectTileNames(m.appendConflicts(root)) })
	for side, version := range versions {
		for _, section := range []string{"tiles", "sheets"} {
			isMerged := map[string]bool{}
			for _, entry := range root.Get(section).Entries() {
				isMerged[entry.Name()] = true
			}
			for _, entry := range version.source.doc.Root.Get(section).Entries() {
				// If the other side still uses the definition, it has moved it to the tileset.
				if isMerged[entry.Name()] || !usesDefinition(getUsedNames(), section, entry.Name()) || usesDefinition(versions[1-side].tileNames, section, entry.Name()) {
					continue
				}
				keys := []string{section, entry.Name()}
				var sides [2]*yamldoc.Node
				sides[side] = entry.Value
				root = replaceValue(root, entry.Value, keys...)
				m.Conflicts = slices.DeleteFunc(m.Conflicts, func(conflict yamldoc.MergeConflict) bool { return slices.Equal(conflict.Path, keys) })
				m.AddConflict(keys, sides[tilemap.Ours], sides[tilemap.Theirs])
			}
		}
	}
	return root
}

// usesDefinition reports whether one of tileNames needs the definition with that name in section, "tiles" or "sheets".
func usesDefinition(tileNames map[string]bool, section, name string) bool {
	if section == "tiles" {
		return tileNames[name]
	}
	for tileName := range tileNames {
		if cell, isSheetCell := tilemap.ParseSheetCell(tileName); isSheetCell && cell.SheetName == name {
			return true
		}
	}
	return false
}
