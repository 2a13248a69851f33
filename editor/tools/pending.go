package tools

import (
	"fmt"

	"tilery/tilemap"
)

// PendingOperation is an operation that has begun and is not committed, such as a line with
// one end chosen or a paste that is not placed. The map does not change until it is committed.
// In each method, pointer is the result of [Toolbox.Pointer].
type PendingOperation interface {
	Info(pointer tilemap.Point) PendingInfo
	// ApplyPreview makes the part of the change that is inside the bounds of target. It is rolled back afterwards.
	ApplyPreview(target *Target, pointer tilemap.Point) error
	// CommitOperation performs the operation.
	CommitOperation(toolbox *Toolbox, pointer tilemap.Point) (Result, error)
}

// PendingInfo describes a [PendingOperation].
type PendingInfo struct {
	Label string
	Hints []Hint
	// Marquee is the rectangle to highlight. It may be empty.
	Marquee tilemap.Rect
	// HidesSelection is true if the selection's highlight would obscure the preview.
	HidesSelection bool
	Lifetime       Lifetime
}

// Lifetime says when a [PendingOperation] ends, if the user does not cancel it.
type Lifetime uint8

const (
	// Transient ends at the first commit, edit or change of document.
	Transient Lifetime = iota
	// UntilCommitted ends at the first commit that succeeds.
	UntilCommitted
	// UntilCancelled can be committed any number of times.
	UntilCancelled
)

// Pending returns the pending operation, or nil.
func (t *Toolbox) Pending() PendingOperation { return t.pending }

// IsToolInUse reports whether Space applies the current tool, and not another pending operation.
func (t *Toolbox) IsToolInUse() bool {
	_, isSpan := t.pending.(*spanOperation)
	return t.pending == nil || isSpan
}

// PendingInfo describes the pending operation. It is zero if there is none.
func (t *Toolbox) PendingInfo() PendingInfo {
	if t.pending == nil {
		return PendingInfo{}
	}
	return t.pending.Info(t.Pointer())
}

// BeginPending replaces the pending operation with operation, and raises the pen.
func (t *Toolbox) BeginPending(operation PendingOperation) {
	t.pending = operation
	t.PenDown = false
}

// CommitPending moves the cursor to the pointer and commits the pending operation, which must exist.
func (t *Toolbox) CommitPending() (Result, error) {
	operation, lifetime := t.pending, t.PendingInfo().Lifetime
	t.doc.Cursor = t.Pointer()
	result, err := operation.CommitOperation(t, t.doc.Cursor)
	hasEnded := lifetime == Transient || lifetime == UntilCommitted && err == nil
	if hasEnded && t.pending == operation {
		t.pending = nil
	}
	return result, err
}

// CancelPending cancels the pending operation, if any.
func (t *Toolbox) CancelPending() { t.pending = nil }

// CancelTransient cancels the pending operation if it is [Transient]. Call it before the map changes.
func (t *Toolbox) CancelTransient() {
	if t.PendingInfo().Lifetime == Transient {
		t.pending = nil
	}
}

// CommitMarquee commits a rectangular selection that is still being drawn, so that a command can use it.
func (t *Toolbox) CommitMarquee() {
	if span, ok := t.pending.(*spanOperation); ok && isMarqueeTool(span.tool) {
		_, _ = t.CommitPending() // selecting cannot fail
	}
}

func isMarqueeTool(tool Tool) bool {
	info := tool.Info()
	return info.GestureKind == Span && info.Effect == Selects
}

// spanOperation is a [Span] gesture whose start is chosen.
type spanOperation struct {
	tool   Tool
	anchor tilemap.Point
}

func (s *spanOperation) Info(pointer tilemap.Point) PendingInfo {
	frame := tilemap.RectOf(s.anchor, pointer)
	info := PendingInfo{
		Label: fmt.Sprintf("%s %d×%d", s.tool.Info().Name, frame.Dx(), frame.Dy()),
		Hints: []Hint{{"apply", "finish"}},
	}
	if isMarqueeTool(s.tool) {
		info.Marquee = frame
	}
	return info
}

func (s *spanOperation) ApplyPreview(target *Target, pointer tilemap.Point) error {
	if !s.tool.Info().Effect.changesMap() {
		return nil
	}
	return s.tool.Apply(target, Gesture{Start: s.anchor, End: pointer})
}

func (s *spanOperation) CommitOperation(toolbox *Toolbox, pointer tilemap.Point) (Result, error) {
	return toolbox.ApplyTool(s.tool, Gesture{Start: s.anchor, End: pointer})
}
