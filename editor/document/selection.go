package document

import "tilery/tilemap"

// Selection returns the selected cells, or nil if there are none.
func (d *Document) Selection() *tilemap.Region { return d.selection }

// SelectionBounds returns the bounding rectangle of the selection, which is empty if there is none.
func (d *Document) SelectionBounds() tilemap.Rect { return d.selectionBounds }

// SetSelection selects the part of region that is inside the map. A nil region clears the selection.
func (d *Document) SetSelection(region *tilemap.Region) {
	d.selection, d.selectionBounds = nil, tilemap.Rect{}
	if region == nil {
		return
	}
	clipped := tilemap.SelectRegion(region.Frame().Intersect(d.Map().Bounds()), region.Mask())
	d.selectionBounds = clipped.Bounds()
	if !d.selectionBounds.Empty() {
		d.selection = clipped
	}
}

// AllCells returns a region that covers the whole map.
func (d *Document) AllCells() *tilemap.Region {
	return tilemap.SelectRegion(d.Map().Bounds(), tilemap.AllCells)
}

// SelectionOrAll returns the selection or, if there is none, the whole map.
func (d *Document) SelectionOrAll() *tilemap.Region {
	if d.selection != nil {
		return d.selection
	}
	return d.AllCells()
}

// SelectionOrCursor returns the selection or, if there is none, the cell at the cursor.
func (d *Document) SelectionOrCursor() *tilemap.Region {
	if d.selection != nil {
		return d.selection
	}
	return tilemap.RegionOf(d.Cursor)
}

// PaintableMask returns the mask of the selection or, if there is none, of every cell.
func (d *Document) PaintableMask() tilemap.Mask {
	if d.selection != nil {
		return d.selection.Mask()
	}
	return tilemap.AllCells
}
