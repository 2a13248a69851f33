package diagnostics

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tilery/editor/document"
	"tilery/game"
	"tilery/internal/diag"
	"tilery/tilemap"
	"tilery/tilemap/diff"
	"tilery/tilemap/mapfile"
)

// differences is how the cells of a map differ from those of an older version.
type differences struct {
	layers           []diff.LayerChange
	oldSize, newSize tilemap.Point
	// A cell is in one of these at most. It is changed unless all of its layers that differ were added, or all removed.
	added, removed, changed *tilemap.Region
	cellCount               int
}

func findDifferences(oldMap, newMap *tilemap.Map) *differences {
	bounds := newMap.Bounds()
	d := &differences{
		layers:  diff.Compare(oldMap, newMap).Layers,
		oldSize: oldMap.Size(), newSize: newMap.Size(),
		added: tilemap.NewRegion(bounds), removed: tilemap.NewRegion(bounds), changed: tilemap.NewRegion(bounds),
	}
	for _, layer := range d.layers {
		for position := range layer.Cells.Points() {
			isAdded := diff.GetTileName(layer.Old, position) == "" && !d.removed.Has(position)
			isRemoved := diff.GetTileName(layer.New, position) == "" && !d.added.Has(position)
			switch {
			case d.changed.Has(position):
			case isAdded:
				d.added.Add(position)
			case isRemoved:
				d.removed.Add(position)
			default:
				d.added.Remove(position)
				d.removed.Remove(position)
				d.changed.Add(position)
			}
		}
	}
	d.cellCount = d.added.Len() + d.removed.Len() + d.changed.Len()
	return d
}

func (d *differences) buildOverlay(baseline Baseline, cursor tilemap.Point) *game.Overlay {
	summary := fmt.Sprintf("Differences from %s: %s", baseline, diag.FormatCount(d.cellCount, "cell"))
	if d.oldSize != d.newSize {
		summary += fmt.Sprintf("; the size was %d×%d", d.oldSize.X, d.oldSize.Y)
	}
	if changes := d.describeCell(cursor); len(changes) > 0 {
		summary += ". At " + document.FormatPoint(cursor) + ", " + strings.Join(changes, "; ")
	}
	return &game.Overlay{Summary: summary, Marks: []game.OverlayMark{
		{Cells: d.added, Color: "#3ddc84", Label: "added"},
		{Cells: d.removed, Color: "#ff4d5e", Label: "removed"},
		{Cells: d.changed, Color: "#ffb020", Label: "changed"},
	}}
}

// describeCell returns what each layer that differs at position held, from the top.
func (d *differences) describeCell(position tilemap.Point) (changes []string) {
	for _, layer := range slices.Backward(d.layers) {
		if !layer.Cells.Has(position) {
			continue
		}
		subject, oldValue := layer.Name, diff.GetTileName(layer.Old, position)
		if oldValue != "" && oldValue == diff.GetTileName(layer.New, position) {
			if values := mapfile.CompareCellData(layer.Old.Data(position), layer.New.Data(position)); len(values) > 0 {
				subject, oldValue = subject+" "+strings.Join(values[0].Key, "."), mapfile.SummarizeValue(values[0].Old)
			}
		}
		changes = append(changes, subject+" was "+cmp.Or(oldValue, "empty"))
	}
	return changes
}
