package document

import (
	"errors"
	"slices"

	"tilery/tilemap"
)

// maxHistoryBytes is the size above which a history drops its oldest steps.
const maxHistoryBytes = 1 << 30

// Step is the unit of undo and redo.
type Step struct {
	Label string
	// SideEffect, if not nil, is the part of the step that is outside the map.
	SideEffect SideEffect
	// LinkedSteps holds, by document, all steps of the transaction that this step is part of.
	LinkedSteps map[*Document]*Step

	journal        tilemap.Journal
	committedMark  tilemap.Mark
	committedBytes int
	// otherVersion is the document's version after this step is next undone or redone.
	otherVersion int
	// isDelegate is true for a redo entry whose SideEffect redoes a step of another document.
	isDelegate bool
}

// SideEffect applies a change that a map's journal cannot record, such as a change to a
// file. Each successful call reverts the previous one. After an error it must have changed
// nothing. note, if not empty, is a fact about the outcome that the user needs to know.
type SideEffect func() (note string, err error)

// ObsoleteError is returned by a [SideEffect] that can never be applied again. Undo and redo
// then drop the side effect and apply the rest of the step, so the history stays usable.
type ObsoleteError struct{ Reason string }

func (e *ObsoleteError) Error() string { return e.Reason }

// IsStepApplied reports whether the undo or redo that returned err moved through the history.
func IsStepApplied(err error) bool {
	_, isObsolete := errors.AsType[*ObsoleteError](err)
	return err == nil || isObsolete
}

// HasStagedEdits reports whether the step has edits that are not committed.
func (s *Step) HasStagedEdits() bool { return s.journal.Mark() != s.committedMark }

// RollBack reverts the edits that were staged in the step and not committed.
func (s *Step) RollBack() { s.journal.Rollback(s.committedMark) }

func (s *Step) applySideEffect() (note string, err error) {
	if s.SideEffect == nil {
		return "", nil
	}
	note, err = s.SideEffect()
	if err != nil && IsStepApplied(err) {
		s.SideEffect = nil
	}
	return note, err
}

// History is the undo and redo stacks of a document. Each state of the map has a version
// number, so undoing to the saved state makes the document clean again.
type History struct {
	// SavedVersion is the version that the map's file contains, or [NoVersion].
	SavedVersion int

	undoStack, redoStack   []*Step
	version, latestVersion int
	undoStackBytes         int
}

// NoVersion is the [History.SavedVersion] of a map whose file contains none of its versions.
const NoVersion = -1

// Version identifies the current state of the map.
func (h *History) Version() int { return h.version }

// IsDirty reports whether the map has unsaved changes.
func (h *History) IsDirty() bool { return h.version != h.SavedVersion }

// MarkSaved records that the map's file contains the current version.
func (h *History) MarkSaved() { h.SavedVersion = h.version }

// UndoStack returns the steps that can be undone, the next one last. Do not modify it.
func (h *History) UndoStack() []*Step { return h.undoStack }

// RedoStack returns the steps that can be redone, the next one last. Do not modify it.
func (h *History) RedoStack() []*Step { return h.redoStack }

// LastStep returns the step that would be undone next, or nil.
func (h *History) LastStep() *Step {
	if len(h.undoStack) == 0 {
		return nil
	}
	return h.undoStack[len(h.undoStack)-1]
}

// CanExtend reports whether more edits may be committed to step. It must be the last step,
// and not the saved state, which undo must be able to return to. step may be nil.
func (h *History) CanExtend(step *Step) bool {
	return step != nil && step == h.LastStep() && h.IsDirty()
}

// PushRedoDelegate adds a redo entry that redoes the next step of other. It keeps that step
// reachable while other has no tab.
func (h *History) PushRedoDelegate(label string, other *Document) {
	h.redoStack = append(h.redoStack, &Step{Label: label, SideEffect: other.Redo, isDelegate: true})
}

func (h *History) pushStep(step *Step) {
	step.otherVersion = h.version
	h.undoStack = append(h.undoStack, step)
	h.redoStack = nil
	for h.undoStackBytes > maxHistoryBytes && len(h.undoStack) > 1 {
		h.undoStackBytes -= h.undoStack[0].journal.EstimateBytes()
		h.undoStack = slices.Delete(h.undoStack, 0, 1)
	}
}

func (h *History) advanceVersion() {
	h.latestVersion++
	h.version = h.latestVersion
}
