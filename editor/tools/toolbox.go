package tools

import (
	"tilery/editor/document"
	"tilery/tilemap"
)

// Toolbox applies the current tool to the current document. Its state is shared by all
// documents. Call [Toolbox.SetDocument] before any other method.
type Toolbox struct {
	Options
	Palette     *Palette
	Clipboard   *Clipboard
	SheetPicker *SheetPicker
	// Window is the part of the map that is visible. The front end sets it.
	Window tilemap.Rect

	doc     *document.Document
	tool    Tool
	pointer pointerState
	pending PendingOperation // may be nil
	// previewNote says why the last preview showed nothing. It is usually "".
	previewNote string
}

// NewToolbox returns a toolbox with the brush selected.
func NewToolbox() *Toolbox {
	toolbox := &Toolbox{Size: 1, tool: Brush{}}
	toolbox.Palette = &Palette{toolbox: toolbox, tileNameByLayer: map[string]string{}}
	toolbox.Clipboard = &Clipboard{toolbox: toolbox}
	toolbox.SheetPicker = &SheetPicker{toolbox: toolbox, selections: map[string]sheetSpan{}}
	return toolbox
}

// SetDocument makes doc the document that tools act on, and ends any gesture on the previous one.
func (t *Toolbox) SetDocument(doc *document.Document) {
	t.CancelTransient()
	t.doc = doc
	t.pointer = pointerState{}
	t.PenDown = false
	t.Palette.UnpinLayer()
}

// Tool returns the current tool.
func (t *Toolbox) Tool() Tool { return t.tool }

// SetTool makes tool the current tool, and cancels the pending operation.
func (t *Toolbox) SetTool(tool Tool) {
	t.tool = tool
	t.previewNote = ""
	t.pending = nil
	t.PenDown = t.PenDown && tool.Info().GestureKind == Stroke
}

// TogglePen raises the pen, or lowers it and paints at the cursor. Lowering it switches to
// the brush if the current tool does not draw strokes.
func (t *Toolbox) TogglePen() (Result, error) {
	t.PenDown = !t.PenDown
	if !t.PenDown {
		return Result{}, nil
	}
	t.pending = nil
	if t.tool.Info().GestureKind != Stroke {
		t.tool = Brush{}
	}
	return t.ApplyAtCursor()
}

// ApplyAtCursor commits the pending operation or, if there is none, uses the current tool at the cursor.
func (t *Toolbox) ApplyAtCursor() (Result, error) {
	cursor := t.doc.Cursor
	switch {
	case t.pending != nil:
		return t.CommitPending()
	case t.tool.Info().GestureKind == Span:
		t.BeginPending(&spanOperation{tool: t.tool, anchor: cursor})
		return Result{}, nil
	}
	return t.ApplyTool(t.tool, Gesture{Start: cursor, End: cursor})
}

// ApplyTool applies tool, which need not be the current one. A change to the map is one undo
// step, or extends the step of the stroke that is in progress.
func (t *Toolbox) ApplyTool(tool Tool, gesture Gesture) (Result, error) {
	info, target := tool.Info(), t.newTarget()
	apply := func() error { return tool.Apply(target, gesture) }
	if !info.Effect.changesMap() {
		err := apply()
		return target.result, err
	}
	step := t.pointer.strokeStep
	if info.GestureKind != Stroke || !t.doc.CanExtend(step) {
		step = &document.Step{Label: info.CommandName()}
	}
	if info.GestureKind == Stroke {
		if t.pointer.strokeStep == nil {
			t.pointer.strokeOrigin = gesture.Start
		}
		t.pointer.strokeStep = step
		gesture.StrokeOrigin = t.pointer.strokeOrigin
	}
	err := t.doc.StageEdit(step, apply)
	t.doc.CommitStep(step)
	if err != nil && info.IsAtomic {
		t.doc.DiscardStep(step)
		t.EndGesture()
		t.PenDown = false
	}
	if info.Effect == Paints {
		t.Palette.notePaintUsed()
	}
	return target.result, err
}

// CancelInnermost cancels the first of these that is active: the pending operation, the pen, the selection.
func (t *Toolbox) CancelInnermost() {
	switch {
	case t.pending != nil:
		t.pending = nil
	case t.PenDown:
		t.PenDown = false
	default:
		t.doc.SetSelection(nil)
	}
}

// DescribeActivity returns the label of the pending operation or, if there is none, of the tool.
// If the last preview has failed with a note, it returns that.
func (t *Toolbox) DescribeActivity() string {
	switch {
	case t.previewNote != "":
		return t.previewNote
	case t.pending != nil:
		return t.PendingInfo().Label
	case t.PenDown:
		return t.tool.Info().Name + ", pen down"
	}
	return t.tool.Info().Name
}

func (t *Toolbox) newTarget() *Target {
	return &Target{toolbox: t, doc: t.doc, bounds: t.doc.Map().Bounds()}
}

// editMap calls modify with a target for the whole map, as one undo step called label.
func (t *Toolbox) editMap(label string, modify func(*Target) error) error {
	return t.doc.EditMap(label, func() error { return modify(t.newTarget()) })
}
