package tools

import (
	"strings"

	"tilery/editor/clipboard"
	"tilery/editor/document"
	"tilery/tilemap"
)

// floatingOperation is a pending operation whose clip follows the pointer.
type floatingOperation interface {
	PendingOperation
	getClip() *clipboard.Clip
	applyTransform(transform clipboard.Transform)
}

// IsPasting reports whether a clip follows the pointer, for a paste, a stamp or a move.
func (t *Toolbox) IsPasting() bool {
	_, isFloating := t.pending.(floatingOperation)
	return isFloating
}

// floatingClip is the state that a paste and a move share.
type floatingClip struct {
	label string
	clip  *clipboard.Clip
	// grabOffset is the cell of the clip that is under the pointer.
	grabOffset tilemap.Point
}

func (f *floatingClip) getClip() *clipboard.Clip { return f.clip }

func (f *floatingClip) applyTransform(transform clipboard.Transform) {
	f.grabOffset = transform.ApplyToPoint(f.grabOffset, f.clip.Size())
	f.clip = f.clip.ApplyTransform(transform)
}

// getDestination returns the cells that the clip covers.
func (f *floatingClip) getDestination(pointer tilemap.Point) tilemap.Rect {
	return f.clip.Map.Bounds().Add(pointer.Sub(f.grabOffset))
}

func (f *floatingClip) newInfo(pointer tilemap.Point, verb string, lifetime Lifetime) PendingInfo {
	return PendingInfo{
		Label:          f.label,
		Hints:          []Hint{{"apply", verb}, {"rotate", "rotate"}, {"flip-x", "flip x"}, {"flip-y", "flip y"}},
		Marquee:        f.getDestination(pointer),
		HidesSelection: true,
		Lifetime:       lifetime,
	}
}

// pasteOperation places a copy of its clip at each commit.
type pasteOperation struct{ floatingClip }

// stampLabel is the label of a paste that a drag repeats.
const stampLabel = "Stamp"

func beginPaste(toolbox *Toolbox, label string, clip *clipboard.Clip, grabOffset tilemap.Point) {
	toolbox.BeginPending(&pasteOperation{floatingClip{label, clip, grabOffset}})
	toolbox.doc.SetSelection(nil)
}

// BeginStamp starts a paste of all layers of stamp.
func BeginStamp(toolbox *Toolbox, stamp *tilemap.Map) {
	beginPaste(toolbox, stampLabel, &clipboard.Clip{Map: stamp}, tilemap.Point{})
}

// BeginStampFromRect starts a paste of the cells of rect, centred on the pointer.
func BeginStampFromRect(toolbox *Toolbox, rect tilemap.Rect) error {
	rect = rect.Intersect(toolbox.doc.Map().Bounds())
	if rect.Empty() {
		return nil
	}
	clip, err := copyRegion(toolbox, tilemap.SelectRegion(rect, tilemap.AllCells))
	if err != nil {
		return err
	}
	beginPaste(toolbox, stampLabel, clip, clip.Size().Div(2))
	return nil
}

func (p *pasteOperation) Info(pointer tilemap.Point) PendingInfo {
	return p.newInfo(pointer, "place", UntilCancelled)
}

func (p *pasteOperation) ApplyPreview(target *Target, pointer tilemap.Point) error {
	if err := target.copyMissingTiles(p.clip); err != nil {
		return err
	}
	return p.clip.PasteAt(target.pasteTarget(), p.getDestination(pointer).Min, target.Bounds())
}

func (p *pasteOperation) CommitOperation(toolbox *Toolbox, pointer tilemap.Point) (Result, error) {
	step, target := toolbox.pointer.strokeStep, toolbox.newTarget()
	if !toolbox.isDraggingStamp() || !toolbox.doc.CanExtend(step) {
		step = &document.Step{Label: strings.ToLower(p.label)}
	}
	if toolbox.isDraggingStamp() {
		toolbox.pointer.strokeStep = step
	}
	err := toolbox.doc.StageEdit(step, func() error { return p.ApplyPreview(target, pointer) })
	toolbox.doc.CommitStep(step)
	return target.result, err
}

// findStamp returns the pending operation if it is a stamp, and otherwise nil.
func (t *Toolbox) findStamp() *pasteOperation {
	if paste, isPaste := t.pending.(*pasteOperation); isPaste && paste.label == stampLabel {
		return paste
	}
	return nil
}

func (t *Toolbox) isDraggingStamp() bool { return t.pointer.isButtonDown && t.findStamp() != nil }

// dragStamp places copies of the stamp along the line to position. Each is one width or height
// from the one before, so that none covers another.
func (t *Toolbox) dragStamp(position tilemap.Point) (result Result, err error) {
	stamp := t.findStamp()
	start, size := t.pointer.dragPosition, stamp.clip.Size()
	copyOffset := tilemap.Pt((position.X-start.X)/size.X, (position.Y-start.Y)/size.Y)
	for offset := range tilemap.IterateLine(tilemap.Point{}, copyOffset) {
		if offset != (tilemap.Point{}) && err == nil {
			t.pointer.dragPosition = start.Add(tilemap.Pt(offset.X*size.X, offset.Y*size.Y))
			result, err = stamp.CommitOperation(t, t.pointer.dragPosition)
		}
	}
	t.doc.Cursor = t.doc.ClampPoint(position)
	return result, err
}
