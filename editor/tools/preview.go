package tools

import "tilery/tilemap"

// RunPreview applies what Space would do, calls render if that changed the map, and restores
// the map. Only cells inside [Toolbox.Window] are guaranteed to be correct and, when zoomed
// out, only the rows that are drawn: the window's first row and every Scale rows after it.
func (t *Toolbox) RunPreview(render func()) {
	t.previewNote = ""
	applyChange := t.findPreviewChange()
	if applyChange == nil {
		return
	}
	m := t.doc.Map()
	var journal tilemap.Journal
	m.SetJournal(&journal)
	defer func() {
		m.SetJournal(nil)
		journal.Rollback(0)
	}()
	for _, bounds := range t.listPreviewRects() {
		if applyChange(t.newPreviewTarget(bounds)) != nil {
			return
		}
	}
	if !journal.IsEmpty() {
		render()
	}
}

// findPreviewChange returns nil if there is nothing to preview.
func (t *Toolbox) findPreviewChange() func(*Target) error {
	pointer, info := t.Pointer(), t.tool.Info()
	switch {
	case t.isDraggingStamp(): // a copy at the pointer would cover those that are placed
		return nil
	case t.pending != nil:
		return func(target *Target) error { return t.pending.ApplyPreview(target, pointer) }
	case t.pointer.isButtonDown || info.GestureKind == Span || !info.Effect.changesMap():
		return nil
	}
	gesture := Gesture{Start: pointer, End: pointer, StrokeOrigin: pointer}
	return func(target *Target) error { return t.tool.Apply(target, gesture) }
}

// listPreviewRects returns the parts of the window that a preview must cover. Their total
// area is bounded at any zoom.
func (t *Toolbox) listPreviewRects() []tilemap.Rect {
	const previewCellLimit, maxDistanceFromPointer = 512 * 512, 4096
	window := t.Window.Intersect(t.doc.Map().Bounds())
	if window.Dx()*window.Dy() <= previewCellLimit {
		return []tilemap.Rect{t.extendForTerrain(window)}
	}
	nearPointer := window.Intersect(tilemap.RectOf(t.Pointer(), t.Pointer()).Inset(-maxDistanceFromPointer))
	var rows []tilemap.Rect
	for y := window.Min.Y; y < nearPointer.Max.Y; y += t.doc.Scale() {
		if y >= nearPointer.Min.Y {
			rows = append(rows, tilemap.Rect{Min: tilemap.Pt(nearPointer.Min.X, y), Max: tilemap.Pt(nearPointer.Max.X, y+1)})
		}
	}
	return rows
}

// SelectionPreview returns the cells of the window that a click would select, or nil.
func (t *Toolbox) SelectionPreview() *tilemap.Region {
	info := t.tool.Info()
	if t.pending != nil || t.doc.Zoom > 1 || info.Effect != Selects || info.GestureKind != Click {
		return nil
	}
	target := t.newPreviewTarget(t.Window.Intersect(t.doc.Map().Bounds()))
	if t.tool.Apply(target, Gesture{Start: t.Pointer(), End: t.Pointer()}) != nil {
		return nil
	}
	return target.selectedRegion
}

func (t *Toolbox) newPreviewTarget(bounds tilemap.Rect) *Target {
	return &Target{toolbox: t, doc: t.doc, bounds: bounds, isPreview: true}
}
