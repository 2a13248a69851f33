package document

import (
	"slices"

	"tilery/editor/clipboard"
	"tilery/internal/diag"
	"tilery/tilemap"
)

// DataLossError reports that an edit was not made because it would remove cells that have a
// name, a property or a script.
type DataLossError struct {
	CellCount int
	// Examples holds the first few of those cells, topmost layer first.
	Examples []CellRef
}

func (e *DataLossError) Error() string {
	return "this would remove " + diag.FormatCount(e.CellCount, "cell") + " with a name, property or script"
}

// checkDataLoss returns a [*DataLossError] if isRemoved is true for any cell with data.
func checkDataLoss(doc *Document, isRemoved func(tilemap.Point) bool) error {
	const maxExampleCount = 6
	var loss DataLossError
	for _, layer := range slices.Backward(doc.Map().Layers()) {
		for position, data := range layer.AllData() {
			cell := CellRef{doc, layer, position}
			if !isRemoved(position) || data.Name == "" && cell.ListAttributes() == nil {
				continue
			}
			loss.CellCount++
			if len(loss.Examples) < maxExampleCount {
				loss.Examples = append(loss.Examples, cell)
			}
		}
	}
	if loss.CellCount == 0 {
		return nil
	}
	return &loss
}

// ContentLoss is what a change of size removed from a map.
type ContentLoss struct {
	TileCount    int // includes the triggers
	TriggerCount int
	CellNames    []string // sorted
}

type contentCounts struct {
	tileCount, triggerCount int
	sortedCellNames         []string
}

func countContent(m *tilemap.Map) contentCounts {
	var counts contentCounts
	for _, layer := range clipboard.ListLayers(m) {
		paintedCount := m.Size().X*m.Size().Y - layer.CountTiles(tilemap.NewMatch(tilemap.Empty))
		counts.tileCount += paintedCount
		if layer.Name() == tilemap.Trigger {
			counts.triggerCount = paintedCount
		}
		for _, data := range layer.AllData() {
			if data.Name != "" {
				counts.sortedCellNames = append(counts.sortedCellNames, data.Name)
			}
		}
	}
	slices.Sort(counts.sortedCellNames)
	return counts
}

func computeLoss(before, after contentCounts) ContentLoss {
	loss := ContentLoss{TileCount: before.tileCount - after.tileCount, TriggerCount: before.triggerCount - after.triggerCount}
	for _, name := range before.sortedCellNames {
		if _, isKept := slices.BinarySearch(after.sortedCellNames, name); !isKept {
			loss.CellNames = append(loss.CellNames, name)
		}
	}
	return loss
}
