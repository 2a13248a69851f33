package mapfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"tilery/internal/yamldoc"
	"tilery/tilemap"
	"tilery/tilemap/diff"
)

// Before their cells merge, the three versions of a map are edited so that a position and a layer name mean the same in each.

// unresolvedTile is a tile that only the base of a merge has; see reopenCellConflicts.
const unresolvedTile = "(unresolved)"

// alignVersions gives the three maps the same size and layer names, or sets gridErr.
// It reports whether the maps then differ from their files.
func (m *mapMerger) alignVersions() (isModified bool) {
	base, ours, theirs := m.base.m, m.ours.m, m.theirs.m
	if m.base.source.doc.Root != nil {
		isModified, m.gridErr = m.alignGrids()
	} else if ours.Size() != theirs.Size() {
		m.gridErr = errors.New("both sides add the map, with different sizes")
	}
	if m.gridErr != nil {
		return false
	}
	for _, pair := range [][2]*tilemap.Map{{ours, theirs}, {theirs, ours}} {
		version, other := pair[0], pair[1]
		newNames := diff.FindRenamedLayers(base, version)
		for _, oldName := range slices.Sorted(maps.Keys(newNames)) {
			layer, newName := other.Layer(oldName), newNames[oldName]
			isRenamedByBoth := layer == nil && other.Layer(newName) != nil
			if isRenamedByBoth || layer != nil && other.RenameLayer(layer, newName) == nil {
				_ = base.RenameLayer(base.Layer(oldName), newName) // base has no layer of that name
				isModified = true
			}
		}
	}
	return isModified
}

// findDisputedRenames returns the new name of each layer that one side renamed, and
// that the other side removed or gave another name. The versions must be aligned.
func (m *mapMerger) findDisputedRenames() (newNames []string) {
	for _, pair := range [][2]*tilemap.Map{{m.ours.m, m.theirs.m}, {m.theirs.m, m.ours.m}} {
		version, other := pair[0], pair[1]
		for oldName, newName := range diff.FindRenamedLayers(m.base.m, version) {
			if other.Layer(oldName) == nil && other.Layer(newName) == nil {
				newNames = append(newNames, newName)
			}
		}
	}
	return newNames
}

// alignGrids is [diff.AlignVersions], but also fails if a resize removes an item whose unknown keys
// the other side edited. Those keys are not in the map.
func (m *mapMerger) alignGrids() (isModified bool, err error) {
	var editedItems []*cellSource
	side, unresized := tilemap.Ours, m.ours
	if m.ours.m.Size() != m.base.m.Size() {
		side, unresized = tilemap.Theirs, m.theirs
	}
	if m.ours.m.Size() != m.theirs.m.Size() && unresized.m.Size() == m.base.m.Size() {
		editedItems = unresized.markEditedItems(m.base)
	}
	isModified, err = diff.AlignVersions(m.base.m, m.ours.m, m.theirs.m)
	if err != nil || editedItems == nil {
		return isModified, err
	}
	isKept := map[*cellSource]bool{}
	for _, layer := range unresized.m.Layers() {
		for _, data := range layer.AllData() {
			isKept[getCellSource(data)] = true
		}
	}
	for _, item := range editedItems {
		if !isKept[item] {
			return false, fmt.Errorf("%s changes the cell %d,%d, which the resize in %s removes", side, item.point.X, item.point.Y, 1-side)
		}
	}
	return isModified, nil
}

// markEditedItems returns the items of v whose content differs in base, and makes each the source of its cell's data.
func (v *mapVersion) markEditedItems(base *mapVersion) (editedItems []*cellSource) {
	for _, layer := range v.m.Layers() {
		source, baseSource := v.source.findLayer(layer), base.source.findLayer(layer)
		if source == nil {
			continue
		}
		for _, item := range source.cells {
			var baseValue *yamldoc.Node
			if baseSource != nil && baseSource.cellsByPoint[item.point] != nil {
				baseValue = baseSource.cellsByPoint[item.point].entry.Value
			}
			if !yamldoc.Equal(extractContent(baseValue), extractContent(item.entry.Value)) {
				editedItems = append(editedItems, item)
				layer.SetData(item.point, cmp.Or(item.data, &tilemap.Data{Source: item}))
			}
		}
	}
	return editedItems
}

// reopenCellConflicts puts unresolvedTile in each cell of the base that has a conflict which both sides resolved, and
// reports whether there is one. The base holds one of the two values, so taking that value would not count as a change.
func (m *mapMerger) reopenCellConflicts() (isModified bool) {
	id, _ := m.base.m.Tileset().FindID(unresolvedTile)
	for _, conflict := range listResolvedConflicts(m.base.m.Conflicts(), m.ours.m.Conflicts(), m.theirs.m.Conflicts()) {
		if layer := m.base.m.LayerOrOverrides(conflict.LayerName); layer != nil && !isPassabilityLayer(layer) {
			layer.SetCell(conflict.Position, tilemap.Cell{Tile: id})
			isModified = true
		}
	}
	return isModified
}
