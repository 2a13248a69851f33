package diff

import (
	"errors"
	"fmt"

	"tilery/tilemap"
)

// MergeTiles paints on ours each tile that theirs changed from base, and returns the cells that both
// changed differently, which keep our tile. The layers must have the same size and the same tile IDs.
// base may be nil. As in painting, a cell keeps its data unless it is erased.
func MergeTiles(base, ours, theirs *tilemap.Layer) (conflicts *tilemap.Region) {
	conflicts = tilemap.NewRegion(ours.Map().Bounds())
	for position := range iterateTileChanges(base, theirs) {
		baseID := tilemap.Empty
		if base != nil {
			baseID = base.At(position)
		}
		switch ourID, theirID := ours.At(position), theirs.At(position); ourID {
		case baseID:
			ours.SetTile(position, theirID)
		case theirID:
		default:
			conflicts.Add(position)
		}
	}
	return conflicts
}

// AlignVersions gives the three maps one size, by inserting and removing in each the rows and columns
// that ours or theirs did. It fails if that would remove an edit, or if the new position of an edit
// is in doubt. The error is a phrase that says why, and the maps are then unchanged.
func AlignVersions(base, ours, theirs *tilemap.Map) (isModified bool, err error) {
	alignments := [2]alignment{inferAlignmentOrShift(base, ours), inferAlignmentOrShift(base, theirs)}
	if alignments[tilemap.Ours].isIdentity() && alignments[tilemap.Theirs].isIdentity() {
		return false, nil
	}
	err = applyAlignments(base, ours, theirs, alignments)
	return err == nil, err
}

// applyAlignments is [AlignVersions] for the alignments of base with ours and with theirs.
func applyAlignments(base, ours, theirs *tilemap.Map, alignments [2]alignment) error {
	versions := [2]*tilemap.Map{ours, theirs}
	columns, err := mergeAxis("columns", alignments[tilemap.Ours].columns, alignments[tilemap.Theirs].columns)
	if err != nil {
		return err
	}
	rows, err := mergeAxis("rows", alignments[tilemap.Ours].rows, alignments[tilemap.Theirs].rows)
	if err != nil {
		return err
	}
	size := tilemap.Pt(columns.newCount, rows.newCount)
	if err := tilemap.CheckSize(size); err != nil {
		return err
	}
	haveSameCells := ours.Size() == theirs.Size() && Compare(ours, theirs).Layers == nil
	for side, version := range versions {
		if err := checkEdits(tilemap.Side(side), base, version, alignments[side], alignments[1-side]); err != nil && !haveSameCells {
			return err
		}
	}
	err = base.MoveLines(size, columns.listRuns(), rows.listRuns())
	for side, version := range versions {
		own := alignments[side]
		if own.columns.isEqual(columns) && own.rows.isEqual(rows) {
			continue
		}
		err = errors.Join(err, version.MoveLines(size, own.columns.listRemainingRuns(columns), own.rows.listRemainingRuns(rows)))
	}
	return err
}

// mergeAxis returns the mapping of the side that changed the lines, which lineNoun names.
func mergeAxis(lineNoun string, ours, theirs axisMapping) (axisMapping, error) {
	switch {
	case ours.isIdentity():
		return theirs, nil
	case theirs.isIdentity() || ours.isEqual(theirs):
		return ours, nil
	}
	return axisMapping{}, fmt.Errorf("ours and theirs add or remove different %s", lineNoun)
}

// listRemainingRuns returns the runs that take a map whose lines moved by a to those of merged, the result of mergeAxis.
func (a axisMapping) listRemainingRuns(merged axisMapping) []tilemap.LineRun {
	if a.isIdentity() {
		return merged.listRuns()
	}
	return []tilemap.LineRun{{Count: a.newCount}}
}

// checkEdits returns an error unless each cell that version changed has a certain position in the
// other version. own and other are the alignments of base with those two versions.
func checkEdits(side tilemap.Side, base, version *tilemap.Map, own, other alignment) error {
	if other.isIdentity() {
		return nil
	}
	oldColumns, oldRows := own.columns.listOldIndexes(), own.rows.listOldIndexes()
	for _, change := range compareAligned(base, version, own).Layers {
		if change.New == nil { // the removal of a layer has no position
			continue
		}
		for position := range change.Cells.Points() {
			x, y := oldColumns[position.X], oldRows[position.Y]
			switch {
			case x >= 0 && other.columns.isInDoubt[x] || y >= 0 && other.rows.isInDoubt[y]:
				return fmt.Errorf("%s changes the cell %d,%d, whose position after the resize in %s is ambiguous", side, position.X, position.Y, 1-side)
			case x >= 0 && other.columns.newIndexes[x] < 0 || y >= 0 && other.rows.newIndexes[y] < 0:
				return fmt.Errorf("%s changes the cell %d,%d, which the resize in %s removes", side, position.X, position.Y, 1-side)
			}
		}
	}
	return nil
}

// FindRenamedLayers returns the new name, by old name, of each extra layer of base that version has under
// another name. That is the only added layer that has most of its cells. The maps must have the same size.
func FindRenamedLayers(base, version *tilemap.Map) map[string]string {
	newNames, oldNames := map[string]string{}, map[string]string{}
	for _, removed := range base.Layers() {
		if version.Layer(removed.Name()) != nil {
			continue
		}
		size := base.Size()
		cellCount := size.X*size.Y - removed.CountTiles(tilemap.Match{tilemap.Empty})
		for _, added := range version.Layers() {
			if base.Layer(added.Name()) != nil || 2*CompareLayers(removed, added).Len() >= cellCount {
				continue
			}
			if newNames[removed.Name()] != "" || oldNames[added.Name()] != "" {
				return nil
			}
			newNames[removed.Name()], oldNames[added.Name()] = added.Name(), removed.Name()
		}
	}
	return newNames
}
