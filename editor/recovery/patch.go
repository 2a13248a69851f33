package recovery

import (
	"fmt"
	"maps"
	"slices"

	"tilery/editor/clipboard"
	"tilery/tilemap"
	"tilery/tilemap/diff"
)

// patch is the complete content of one rectangle of a layer.
type patch struct {
	LayerName string       `json:"layer"`
	Rect      tilemap.Rect `json:"rect"`
	TileNames []string     `json:"tiles"` // "" is an empty cell
	// Runs is the run-length encoding of the tiles in row order: pairs of an index into
	// TileNames and a cell count.
	Runs  []int32     `json:"runs"`
	Cells []patchCell `json:"cells,omitempty"`
}

type patchCell struct {
	Position tilemap.Point `json:"at"`
	diff.CellContent
}

// capturePatch returns the content of rect in layer, or nil if the patch would cost more
// than a snapshot of the whole map, or could not represent the content exactly.
func capturePatch(layer *tilemap.Layer, rect tilemap.Rect) *patch {
	maxEntryCount := max(layer.Map().EstimateBytes()/64, 1<<13)
	p := &patch{LayerName: layer.Name(), Rect: rect}
	nameIndexes := map[tilemap.ID]int32{}
	appendRun := func(id tilemap.ID, length int) {
		if _, found := nameIndexes[id]; !found {
			name := ""
			if id != tilemap.Empty {
				name = layer.Tileset().Tile(id).Name
			}
			nameIndexes[id] = int32(len(p.TileNames))
			p.TileNames = append(p.TileNames, name)
		}
		p.Runs = append(p.Runs, nameIndexes[id], int32(length))
	}
	runID, runLength := layer.At(rect.Min), 0
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		for _, id := range layer.Span(tilemap.Pt(rect.Min.X, y), rect.Dx()) {
			if id != runID {
				appendRun(runID, runLength)
				if len(p.Runs) > maxEntryCount {
					return nil
				}
				runID, runLength = id, 0
			}
			runLength++
		}
	}
	appendRun(runID, runLength)
	for position, data := range clipboard.DataWithin(layer, rect) {
		p.Cells = append(p.Cells, patchCell{position, diff.NewCellContent(data)})
		if len(p.Cells) > maxEntryCount || hasLargeInteger(data.Props) || hasLargeInteger(data.Foreign) {
			return nil
		}
	}
	return p
}

// hasLargeInteger reports whether value contains an integer that would be rounded when it is
// read back from JSON as a float64.
func hasLargeInteger(value any) bool {
	switch value := value.(type) {
	case int64, uint64:
		return true
	case []any:
		return slices.ContainsFunc(value, hasLargeInteger)
	case map[string]any:
		return slices.ContainsFunc(slices.Collect(maps.Values(value)), hasLargeInteger)
	}
	return false
}

func (p *patch) applyTo(m *tilemap.Map) error {
	layer := m.LayerOrOverrides(p.LayerName)
	if layer == nil || p.Rect.Empty() || !p.Rect.In(m.Bounds()) || !p.hasValidRuns() {
		return errCorrupt
	}
	ids := make([]tilemap.ID, len(p.TileNames))
	for i, name := range p.TileNames {
		id, err := layer.Tileset().FindID(name)
		if err != nil && name != "" {
			return fmt.Errorf("the unsaved edits use a tile that is not in the tileset: %w", err)
		}
		ids[i] = id
	}
	runs, usedCount := p.Runs, int32(0)
	layer.PaintRegion(tilemap.SelectRegion(p.Rect, tilemap.AllCells), func(tilemap.Point) tilemap.ID {
		if usedCount == runs[1] {
			runs, usedCount = runs[2:], 0
		}
		usedCount++
		return ids[runs[0]]
	})
	p.applyCellData(layer)
	return nil
}

// hasValidRuns reports whether the runs use valid indexes and cover the rectangle exactly.
func (p *patch) hasValidRuns() bool {
	remainingCount := p.Rect.Dx() * p.Rect.Dy()
	for i := 0; i+1 < len(p.Runs); i += 2 {
		nameIndex, length := int(p.Runs[i]), int(p.Runs[i+1])
		if nameIndex < 0 || nameIndex >= len(p.TileNames) || length < 1 {
			return false
		}
		remainingCount -= length
	}
	return remainingCount == 0
}

// applyCellData does not replace data that is already equal, so that it keeps its comments.
func (p *patch) applyCellData(layer *tilemap.Layer) {
	staleData := maps.Collect(clipboard.DataWithin(layer, p.Rect))
	for _, cell := range p.Cells {
		oldData := staleData[cell.Position]
		delete(staleData, cell.Position)
		if oldData != nil && cell.Equal(diff.NewCellContent(oldData)) {
			continue
		}
		data := cell.NewData()
		if oldData != nil {
			data.Origin = oldData.Origin
		}
		layer.SetData(cell.Position, data)
	}
	for position := range staleData {
		layer.SetData(position, nil)
	}
}
