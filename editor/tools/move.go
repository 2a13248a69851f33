package tools

import (
	"errors"
	"strings"

	"tilery/editor/clipboard"
	"tilery/editor/document"
	"tilery/tilemap"
)

// moveOperation moves the selection. The source cells are erased only at the commit, so a
// move is one undo step, and a cancelled move is none.
type moveOperation struct {
	floatingClip
	layers       []*tilemap.Layer
	source       *tilemap.Region
	sourceBounds tilemap.Rect
	// outline is the shape of the selection, in the clip's coordinates.
	outline       *tilemap.Region
	isTransformed bool
}

// BeginMoveAtCursor starts to move the selection or, if there is none, the cell at the cursor.
// A cursor outside the selection's bounds jumps to their top left corner.
func BeginMoveAtCursor(toolbox *Toolbox) error {
	doc := toolbox.doc
	toolbox.CommitMarquee()
	if doc.Selection() != nil && !doc.Cursor.In(doc.SelectionBounds()) {
		doc.Cursor = doc.SelectionBounds().Min
	}
	return beginMove(toolbox, doc.Cursor)
}

func beginMove(toolbox *Toolbox, grabPosition tilemap.Point) error {
	move, err := newMoveOperation(toolbox, "Move")
	if err != nil {
		return err
	}
	move.grabOffset = grabPosition.Sub(move.sourceBounds.Min)
	toolbox.BeginPending(move)
	return nil
}

func newMoveOperation(toolbox *Toolbox, label string) (*moveOperation, error) {
	clip, err := CopySelection(toolbox)
	if err != nil {
		return nil, err
	}
	source := toolbox.doc.SelectionOrCursor()
	sourceBounds := source.Bounds()
	return &moveOperation{
		label:        label,
		clip:         clip,
		layers:       listTargetLayers(toolbox),
		source:       source,
		sourceBounds: sourceBounds,
		outline:      source.Shift(sourceBounds.Min.Mul(-1), clip.Map.Bounds()),
	}, nil
}

func (m *moveOperation) applyTransform(transform clipboard.Transform) {
	m.outline = transform.ApplyToRegion(m.outline, m.clip.Size())
	m.isTransformed = true
	m.floatingClip.applyTransform(transform)
}

func (m *moveOperation) Info(pointer tilemap.Point) PendingInfo {
	return m.newInfo(pointer, "drop", Transient)
}

func (m *moveOperation) ApplyPreview(target *Target, pointer tilemap.Point) error {
	visibleSource := tilemap.SelectRegion(m.sourceBounds.Intersect(target.Bounds()), m.source.Mask())
	if err := eraseLayers(target, m.layers, visibleSource); err != nil {
		return err
	}
	return m.clip.PasteAt(target.pasteTarget(), m.getDestination(pointer).Min, target.Bounds())
}

func (m *moveOperation) CommitOperation(toolbox *Toolbox, pointer tilemap.Point) (Result, error) {
	doc, destination := toolbox.doc, m.getDestination(pointer)
	changesLayer := m.clip.IsSingleLayer && m.layers[0] != doc.Layer()
	if destination == m.sourceBounds && !m.isTransformed && !changesLayer {
		return Result{}, nil
	}
	err := toolbox.editMap(strings.ToLower(m.label), func(target *Target) error { return m.ApplyPreview(target, pointer) })
	if err != nil {
		return Result{}, err
	}
	doc.SetSelection(m.outline.Shift(destination.Min, doc.Map().Bounds()))
	return Result{IsClipped: !destination.In(doc.Map().Bounds())}, nil
}

// eraseLayers clears region in each of layers, whether or not it is selected.
func eraseLayers(target *Target, layers []*tilemap.Layer, region *tilemap.Region) error {
	for _, layer := range layers {
		if err := target.doc.CheckEditable(layer); err != nil {
			return err
		}
		document.FillRegion(layer, region, tilemap.Empty)
	}
	return nil
}

// TransformSelection flips or rotates the first of these that exists: the floating clip, the selection, the paint source.
// A selection rotates about its centre, and is shifted if it would cross an edge of the map.
func TransformSelection(toolbox *Toolbox, transform clipboard.Transform) error {
	if floating, ok := toolbox.pending.(floatingOperation); ok {
		floating.applyTransform(transform)
		return nil
	}
	toolbox.CommitMarquee()
	doc := toolbox.doc
	if doc.Selection() == nil {
		return toolbox.Palette.transformPaintSource(transform)
	}
	bounds := doc.SelectionBounds()
	newSize := transform.ApplyToSize(bounds.Size())
	maxCorner := doc.Map().Size().Sub(newSize)
	if maxCorner.X < 0 || maxCorner.Y < 0 {
		return errors.New("the rotated selection would not fit the map; resize the map first")
	}
	move, err := newMoveOperation(toolbox, "Transform")
	if err != nil {
		return err
	}
	move.applyTransform(transform)
	move.grabOffset = tilemap.Point{}
	centredCorner := bounds.Min.Add(bounds.Size().Sub(newSize).Div(2))
	toolbox.CancelPending()
	toolbox.PenDown = false
	_, err = move.CommitOperation(toolbox, tilemap.ClampPoint(centredCorner, maxCorner.Add(tilemap.Pt(1, 1))))
	return err
}
