package tools

import (
	"tilery/editor/document"
	"tilery/tilemap"
)

// pointerState is the mouse position and the gesture in progress.
type pointerState struct {
	// hoverPosition is nil if the cursor, and not the mouse, is the pointer.
	hoverPosition *tilemap.Point
	isButtonDown  bool
	hasDragged    bool
	// dragPosition is the last position of the drag or, for a stamp, of its last copy. It may be outside the map.
	dragPosition tilemap.Point
	// strokeStep is the undo step that the next segment of a stroke extends, or nil.
	strokeStep *document.Step
	// strokeOrigin is the first cell of the stroke. It is valid if strokeStep is not nil.
	strokeOrigin tilemap.Point
}

// Pointer returns the cell that the tool would act on: the hovered cell, or else the cursor.
func (t *Toolbox) Pointer() tilemap.Point {
	if position := t.pointer.hoverPosition; position != nil {
		return t.doc.ClampPoint(*position)
	}
	return t.doc.Cursor
}

// IsHovering reports whether the mouse, and not the cursor, is the pointer.
func (t *Toolbox) IsHovering() bool { return t.pointer.hoverPosition != nil }

// IsButtonDown reports whether a mouse gesture is in progress.
func (t *Toolbox) IsButtonDown() bool { return t.pointer.isButtonDown }

// SetHover makes position the pointer without moving the cursor. If isOnMap is false, the
// cursor becomes the pointer again.
func (t *Toolbox) SetHover(position tilemap.Point, isOnMap bool) {
	t.pointer.hoverPosition = nil
	if isOnMap {
		t.pointer.hoverPosition = &position
	}
}

// HandlePress starts a mouse gesture at position.
func (t *Toolbox) HandlePress(position tilemap.Point) (Result, error) {
	t.pointer = pointerState{isButtonDown: t.pending == nil || t.findStamp() != nil, dragPosition: position}
	t.doc.Cursor = t.doc.ClampPoint(position)
	t.Palette.UnpinLayer()
	selection := t.doc.Selection()
	isOnSelection := selection != nil && selection.Has(position)
	if t.pending == nil && isMarqueeTool(t.tool) && t.SelectionMode == ReplaceSelection && isOnSelection {
		return Result{}, beginMove(t, position)
	}
	return t.ApplyAtCursor()
}

// HandleDrag continues the mouse gesture. A stroke is joined to its previous position by a
// line, because terminals skip cells during a fast drag.
func (t *Toolbox) HandleDrag(position tilemap.Point) (Result, error) {
	previous := t.pointer.dragPosition
	if !t.pointer.isButtonDown || position == previous {
		return Result{}, nil
	}
	if t.isDraggingStamp() {
		return t.dragStamp(position)
	}
	t.pointer.dragPosition = position
	t.pointer.hasDragged = true
	t.doc.Cursor = t.doc.ClampPoint(position)
	if t.pending == nil && t.tool.Info().GestureKind == Stroke {
		return t.ApplyTool(t.tool, Gesture{Start: previous, End: position, IsDrag: true})
	}
	return Result{}, nil
}

// HandleRelease ends the mouse gesture. A shape that was clicked and not dragged stays
// pending until the next click.
func (t *Toolbox) HandleRelease() (Result, error) {
	ended := t.pointer
	t.pointer = pointerState{}
	switch {
	case !ended.isButtonDown || t.pending == nil || t.findStamp() != nil:
	case ended.hasDragged:
		return t.CommitPending()
	case isMarqueeTool(t.tool) && t.SelectionMode == ReplaceSelection:
		t.pending = nil
		t.doc.SetSelection(nil)
	case isMarqueeTool(t.tool):
		return t.CommitPending()
	}
	return Result{}, nil
}

// EndGesture ends the drag or stroke in progress. A pending operation keeps following the mouse.
func (t *Toolbox) EndGesture() {
	hoverPosition := t.pointer.hoverPosition
	t.pointer = pointerState{}
	if t.pending != nil {
		t.pointer.hoverPosition = hoverPosition
	}
}

// SetCursor moves the cursor to the cell nearest to position, without painting.
func (t *Toolbox) SetCursor(position tilemap.Point) {
	t.doc.Cursor = t.doc.ClampPoint(position)
	t.pointer = pointerState{}
}

// MoveCursor moves the cursor by offset, and paints along the way if the pen is down.
func (t *Toolbox) MoveCursor(offset tilemap.Point) (Result, error) {
	start := t.doc.Cursor
	t.doc.Cursor = t.doc.ClampPoint(start.Add(offset))
	t.pointer.hoverPosition = nil
	if t.PenDown && t.pending == nil {
		return t.ApplyTool(t.tool, Gesture{Start: start, End: t.doc.Cursor})
	}
	return Result{}, nil
}
