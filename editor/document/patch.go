package document

import (
	"errors"
	"slices"

	"tilery/tilemap"
)

// ErrPatchResizes is the error of [Document.RecordPatch] for an edit that changes the map's size.
var ErrPatchResizes = errors.New("a script cannot resize the map while there is a selection, or a locked or hidden layer")

// ClippedEditNote tells the user that [Document.RunRestricted] has clipped an edit.
const ClippedEditNote = "Changes outside the selection were discarded; Esc clears it"

// Patch is a change to cells, and the layers that it adds. It is valid while the map and the
// selection are as they were when it was recorded.
type Patch struct {
	layers    []*layerPatch // bottom first
	isClipped bool
}

// layerPatch is the part of a [Patch] for one layer.
type layerPatch struct {
	name      string
	belowName string // of the layer under this one; "" for the bottom layer
	cells     *tilemap.Region
	tiles     []tilemap.ID // for each cell of the frame of cells, in row order
	data      map[tilemap.Point]*tilemap.Data
}

// RunRestricted calls modify, which may write to any part of the map, and keeps only its changes
// to selected cells, if there is a selection. isClipped is true if it dropped any other change.
// It fails if a change that it would keep is on a locked or hidden layer. Call it inside
// [Document.EditMap] or [Document.StageEdit].
func (d *Document) RunRestricted(modify func() error) (isClipped bool, err error) {
	isProtected := func(layer *tilemap.Layer) bool { return d.CheckEditable(layer) != nil }
	if d.selection == nil && !slices.ContainsFunc(d.Layers(), isProtected) {
		return false, modify()
	}
	patch, err := d.RecordPatch(d.Map().Bounds(), modify)
	if err != nil {
		return false, err
	}
	return patch.isClipped, d.ApplyPatch(patch, d.Map().Bounds())
}

// RecordPatch calls modify, restores the map, and returns the changes that modify made to the
// selected cells within bounds.
func (d *Document) RecordPatch(bounds tilemap.Rect, modify func() error) (*Patch, error) {
	m, size := d.Map(), d.Map().Size()
	patch := &Patch{}
	err := d.RunAndRollBack(func() error {
		if err := modify(); err != nil {
			return err
		}
		if m.Size() != size {
			return ErrPatchResizes
		}
		writtenCells := d.findWrittenCells(bounds.Intersect(m.Bounds()))
		belowName := ""
		for _, layer := range d.Layers() {
			if cells := writtenCells[layer]; cells != nil {
				patch.layers = append(patch.layers, newLayerPatch(layer, belowName, cells))
			}
			belowName = layer.Name()
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, change := range patch.layers {
		layer := m.LayerOrOverrides(change.name) // nil if the patch adds it
		for position := range change.cells.Points() {
			var oldCell tilemap.Cell
			if layer != nil {
				oldCell = layer.Cell(position)
			}
			isChanged := change.getCell(position) != oldCell
			isSelected := d.selection == nil || d.selection.Has(position)
			patch.isClipped = patch.isClipped || isChanged && !isSelected
			if !isChanged || !isSelected {
				change.cells.Remove(position)
			}
		}
	}
	return patch, nil
}

// RunAndRollBack calls modify with a new journal on the map, and then reverts its changes.
func (d *Document) RunAndRollBack(modify func() error) error {
	m := d.Map()
	var journal tilemap.Journal
	defer m.SetJournal(m.Journal())
	defer journal.Rollback(0)
	m.SetJournal(&journal)
	return modify()
}

// findWrittenCells returns, by layer, a region that has every cell within bounds that the map's journal has changed.
func (d *Document) findWrittenCells(bounds tilemap.Rect) map[*tilemap.Layer]*tilemap.Region {
	journal := d.Map().Journal()
	frames := map[*tilemap.Layer]tilemap.Rect{}
	hasOnlyCellChanges := journal.VisitChanges(0, func(layer *tilemap.Layer, rect tilemap.Rect, _ tilemap.Mask) {
		frames[layer] = frames[layer].Union(rect.Intersect(bounds))
	})
	regions := map[*tilemap.Layer]*tilemap.Region{}
	if !hasOnlyCellChanges {
		for _, layer := range d.Layers() {
			regions[layer] = tilemap.SelectRegion(bounds, tilemap.AllCells)
		}
		return regions
	}
	for layer, frame := range frames {
		regions[layer] = tilemap.NewRegion(frame)
	}
	journal.VisitChanges(0, func(layer *tilemap.Layer, rect tilemap.Rect, mask tilemap.Mask) {
		regions[layer].AddRegion(tilemap.SelectRegion(rect.Intersect(bounds), mask))
	})
	return regions
}

// newLayerPatch returns the content that cells have in layer. It takes ownership of cells.
func newLayerPatch(layer *tilemap.Layer, belowName string, cells *tilemap.Region) *layerPatch {
	frame := cells.Frame()
	change := &layerPatch{layer.Name(), belowName, cells, make([]tilemap.ID, frame.Dx()*frame.Dy()), map[tilemap.Point]*tilemap.Data{}}
	for position := range cells.Points() {
		change.tiles[change.getIndex(position)] = layer.At(position)
		if data := layer.Data(position); data != nil {
			change.data[position] = data
		}
	}
	return change
}

func (p *layerPatch) getIndex(position tilemap.Point) int {
	frame := p.cells.Frame()
	return (position.Y-frame.Min.Y)*frame.Dx() + position.X - frame.Min.X
}

func (p *layerPatch) getTile(position tilemap.Point) tilemap.ID { return p.tiles[p.getIndex(position)] }

func (p *layerPatch) getCell(position tilemap.Point) tilemap.Cell {
	return tilemap.Cell{Tile: p.getTile(position), Data: p.data[position]}
}

// ApplyPatch makes the changes of patch that are within bounds. It fails if one of them is on a
// locked or hidden layer, and the caller must then roll back the map.
func (d *Document) ApplyPatch(patch *Patch, bounds tilemap.Rect) error {
	m := d.Map()
	for _, change := range patch.layers {
		layer := m.LayerOrOverrides(change.name)
		var err error
		if layer == nil {
			layer, err = m.AddLayer(change.name, m.Layer(change.belowName))
		}
		cells := tilemap.SelectRegion(change.cells.Frame().Intersect(bounds), change.cells.Mask())
		if err == nil && cells.Len() > 0 {
			err = d.CheckEditable(layer)
		}
		if err != nil {
			return err
		}
		layer.PaintRegion(cells, change.getTile)
		for position := range cells.Points() {
			layer.SetData(position, change.data[position])
		}
	}
	return nil
}
