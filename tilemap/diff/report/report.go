// Package report presents the differences between two versions of a file: as a listing, as data
// for JSON, and as a side-by-side picture in text or pixels. It may not import game or a terminal library.
package report

import (
	"errors"
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/diff"
	"tilery/tilemap/mapfile"
)

// Report is the differences between two revisions. Comments, layout and legends are not compared.
type Report struct {
	oldMap, newMap *tilemap.Map // nil unless the files are maps
	cells          diff.Comparison
	values         []diff.ValueChange
}

// New compares two revisions, which must be of the same kind.
func New(oldRevision, newRevision *mapfile.Revision) (*Report, error) {
	if oldRevision.Kind != newRevision.Kind {
		return nil, errors.New("the files must be two maps, two tilesets or two pack.yaml files")
	}
	r := &Report{oldMap: oldRevision.Map, newMap: newRevision.Map, values: diff.CompareValues(oldRevision.Values, newRevision.Values)}
	if !r.HasMaps() {
		return r, nil
	}
	r.cells = *diff.Compare(r.oldMap, r.newMap)
	oldOrder, newOrder := listSharedLayers(r.oldMap, r.newMap), listSharedLayers(r.newMap, r.oldMap)
	if !slices.Equal(oldOrder, newOrder) {
		r.values = append(r.values, diff.ValueChange{Key: []string{"layers"}, Old: oldOrder, New: newOrder})
	}
	return r, nil
}

// listSharedLayers returns the names of the layers of m that otherMap also has, from the bottom.
func listSharedLayers(m, otherMap *tilemap.Map) (names []any) {
	for _, layer := range m.Layers() {
		if otherMap.Layer(layer.Name()) != nil {
			names = append(names, layer.Name())
		}
	}
	return names
}

// HasMaps reports whether the revisions are maps. Only then is there a picture.
func (r *Report) HasMaps() bool { return r.newMap != nil }

// HasChanges reports whether the revisions differ.
func (r *Report) HasChanges() bool { return r.values != nil || r.cells.Layers != nil || r.isResized() }

func (r *Report) isResized() bool { return r.HasMaps() && r.oldMap.Size() != r.newMap.Size() }

// lineRange is the first and the last index of consecutive rows or columns.
type lineRange [2]int

// lineChanges is how a resize changed one axis. Removed lines have their old indexes, and added ones their new indexes.
type lineChanges struct {
	Removed []lineRange `json:"removed"`
	Added   []lineRange `json:"added"`
}

func findLineChanges(runs []tilemap.LineRun, oldCount, newCount int) lineChanges {
	changes := lineChanges{Removed: []lineRange{}, Added: []lineRange{}}
	oldEnd, newEnd := 0, 0
	for _, run := range append(slices.Clip(runs), tilemap.LineRun{OldStart: oldCount, NewStart: newCount}) {
		if run.OldStart > oldEnd {
			changes.Removed = append(changes.Removed, lineRange{oldEnd, run.OldStart - 1})
		}
		if run.NewStart > newEnd {
			changes.Added = append(changes.Added, lineRange{newEnd, run.NewStart - 1})
		}
		oldEnd, newEnd = run.OldStart+run.Count, run.NewStart+run.Count
	}
	return changes
}

func (r *Report) findResize() (columns, rows lineChanges) {
	oldSize, newSize := r.oldMap.Size(), r.newMap.Size()
	return findLineChanges(r.cells.Columns, oldSize.X, newSize.X), findLineChanges(r.cells.Rows, oldSize.Y, newSize.Y)
}

// getLayerStatus returns "added", "removed" or "changed".
func getLayerStatus(change diff.LayerChange) string {
	switch {
	case change.Old == nil:
		return "added"
	case change.New == nil:
		return "removed"
	}
	return "changed"
}

// getData returns the data at position in layer, which may be nil.
func getData(layer *tilemap.Layer, position tilemap.Point) *tilemap.Data {
	if layer == nil {
		return nil
	}
	return layer.Data(position)
}
