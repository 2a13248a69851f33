package workspace

import (
	"errors"
	"slices"

	"tilery/editor/document"
)

// Transaction is one undo step that spans several maps and at most one side effect.
type Transaction struct {
	workspace *Workspace
	label     string
	buffers   []*Buffer // in the order of their first change
	steps     map[*document.Document]*document.Step
	// sideEffect has been applied, and is reverted if the transaction fails. It may be nil.
	sideEffect document.SideEffect
}

// RunTransaction calls build and records its changes as one undo step called label. Each map
// that changes gets a tab. If build returns an error, all of its changes are reverted.
func (w *Workspace) RunTransaction(label string, build func(*Transaction) error) error {
	w.config.BeforeEdit()
	defer w.syncDiskStates()
	tx := &Transaction{workspace: w, label: label, steps: map[*document.Document]*document.Step{}}
	if err := build(tx); err != nil {
		return errors.Join(err, tx.rollBack())
	}
	for _, buffer := range tx.buffers {
		w.ensureTab(buffer)
		buffer.CommitStep(tx.steps[buffer.Document])
	}
	return nil
}

// EditMap adds what modify does to the map of buffer.
func (tx *Transaction) EditMap(buffer *Buffer, modify func() error) error {
	step := tx.getStep(buffer)
	err := buffer.StageEdit(step, modify)
	if step.HasStagedEdits() {
		tx.addStep(buffer, step)
	}
	return err
}

// ApplySideEffect applies sideEffect and adds it to the undo step of buffer. It returns the
// results of sideEffect.
func (tx *Transaction) ApplySideEffect(buffer *Buffer, sideEffect document.SideEffect) (note string, err error) {
	note, err = sideEffect()
	if err != nil {
		return "", err
	}
	step := tx.getStep(buffer)
	step.SideEffect, tx.sideEffect = sideEffect, sideEffect
	tx.addStep(buffer, step)
	return note, nil
}

// VisitPackMaps is [Workspace.VisitPackMaps] for an edit. It fails if a map cannot be read
// because of an I/O error, so that the edit is never applied to only a part of the pack.
func (tx *Transaction) VisitPackMaps(visit func(*Buffer) error) (invalidMaps []string, err error) {
	return tx.workspace.visitPackMaps(visit, IsIOError)
}

// ChangedMapCount returns the number of maps that the transaction has changed so far.
func (tx *Transaction) ChangedMapCount() int { return len(tx.buffers) }

func (tx *Transaction) getStep(buffer *Buffer) *document.Step {
	if step := tx.steps[buffer.Document]; step != nil {
		return step
	}
	return &document.Step{Label: tx.label, LinkedSteps: tx.steps}
}

func (tx *Transaction) addStep(buffer *Buffer, step *document.Step) {
	if tx.steps[buffer.Document] == nil {
		tx.steps[buffer.Document] = step
		tx.buffers = append(tx.buffers, buffer)
	}
}

func (tx *Transaction) rollBack() error {
	for _, step := range tx.steps {
		step.RollBack()
	}
	if tx.sideEffect == nil {
		return nil
	}
	_, err := tx.sideEffect()
	return err
}

func (w *Workspace) syncDiskStates() {
	for _, buffer := range w.buffers {
		buffer.syncDiskState()
	}
}

// HistoryResult is the outcome of an undo or a redo.
type HistoryResult struct {
	// Label is that of the step, or "" if there was no step.
	Label string
	// SkippedMaps names the maps of a transaction that were left alone, because they have later edits.
	SkippedMaps []string
	// Note is that of the step's [document.SideEffect].
	Note string
}

// Undo reverts the last step of the current map, together with its linked steps in other maps.
// If its side effect fails, nothing changes.
func (w *Workspace) Undo() (HistoryResult, error) {
	return w.applyLinkedSteps((*document.Document).UndoStack, (*document.Document).Undo)
}

// Redo is the inverse of [Workspace.Undo].
func (w *Workspace) Redo() (HistoryResult, error) {
	return w.applyLinkedSteps((*document.Document).RedoStack, (*document.Document).Redo)
}

func (w *Workspace) applyLinkedSteps(
	getStack func(*document.Document) []*document.Step,
	applyStep func(*document.Document) (string, error),
) (HistoryResult, error) {
	w.config.BeforeEdit()
	defer w.syncDiskStates()
	currentStack := getStack(w.current.Document)
	if len(currentStack) == 0 {
		return HistoryResult{}, nil
	}
	currentStep := currentStack[len(currentStack)-1]
	result := HistoryResult{Label: currentStep.Label}
	var docs []*document.Document
	for _, buffer := range w.buffers {
		step := currentStep.LinkedSteps[buffer.Document]
		if buffer == w.current {
			step = currentStep
		}
		stack := getStack(buffer.Document)
		switch {
		case step == nil || len(stack) == 0:
		case step == stack[len(stack)-1] && step.SideEffect != nil:
			docs = slices.Insert(docs, 0, buffer.Document) // first, because only it can fail
		case step == stack[len(stack)-1]:
			docs = append(docs, buffer.Document)
		case slices.Contains(stack, step):
			result.SkippedMaps = append(result.SkippedMaps, buffer.Name())
		}
	}
	var errs []error
	for _, doc := range docs {
		note, err := applyStep(doc)
		if !document.IsStepApplied(err) {
			return result, err
		}
		result.Note += note
		errs = append(errs, err)
	}
	return result, errors.Join(errs...)
}
