package document

import (
	"cmp"

	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// Change describes what one commit, undo or redo changed.
type Change struct {
	step  *Step
	since tilemap.Mark
}

// VisitCells calls visit with rectangles that cover the changed cells. If the change affects
// anything but cells, such as the map's size, it returns false and does not call visit.
func (c Change) VisitCells(visit func(layer *tilemap.Layer, rect tilemap.Rect)) bool {
	if c.step.SideEffect != nil {
		return false
	}
	return c.step.journal.VisitChanges(c.since, func(layer *tilemap.Layer, rect tilemap.Rect, _ tilemap.Mask) {
		visit(layer, rect)
	})
}

// EditMap records what modify does to the map as one undo step called label. If modify
// returns an error, the map is restored. An edit that changes nothing adds no step.
func (d *Document) EditMap(label string, modify func() error) error {
	step := &Step{Label: label}
	err := d.StageEdit(step, modify)
	d.CommitStep(step)
	return err
}

// StageEdit calls modify and records its changes to the map in step, which is new or satisfies
// [History.CanExtend]. If modify fails or the user cancels it, its changes are reverted. The caller
// must call [Document.CommitStep] or [Step.RollBack] before any other step changes the map.
func (d *Document) StageEdit(step *Step, modify func() error) error {
	d.hooks.BeforeEdit()
	mark := step.journal.Mark()
	d.Map().SetJournal(&step.journal)
	err := d.runCancelable(step.Label, modify)
	d.Map().SetJournal(nil)
	if err != nil {
		step.journal.Rollback(mark)
	}
	return err
}

// runCancelable calls modify. It fails if the user has canceled by the time that modify returns,
// so an edit that never reports its progress can be canceled too.
func (d *Document) runCancelable(label string, modify func() error) error {
	d.reportEditProgress = d.BeginProgress(label)
	defer func() { d.reportEditProgress = nil }()
	if err := d.ReportEditProgress(0, 0); err != nil {
		return err
	}
	err := modify()
	return cmp.Or(d.ReportEditProgress(0, 0), err)
}

// CommitStep adds the staged edits and the side effect of step to the history. The side effect
// must have been applied already. Commit does nothing if step has neither.
func (d *Document) CommitStep(step *Step) {
	hasEdits := step.HasStagedEdits()
	if !hasEdits && step.SideEffect == nil {
		return
	}
	change := Change{step, step.committedMark}
	d.undoStackBytes += step.journal.EstimateBytes() - step.committedBytes
	step.committedMark, step.committedBytes = step.journal.Mark(), step.journal.EstimateBytes()
	if step != d.LastStep() {
		d.pushStep(step)
	}
	if hasEdits {
		d.advanceVersion()
		d.notifyChange(change)
	}
}

// SwapState calls swap and records it as an undo step that creates a new version. swap
// exchanges [Document.File], and any related state, with values that it retains. Earlier
// steps stay valid, because undo restores the map that they were recorded on.
func (d *Document) SwapState(label string, swap func()) {
	d.hooks.BeforeEdit()
	step := &Step{Label: label, SideEffect: func() (string, error) {
		swap()
		return "", nil
	}}
	d.pushStep(step)
	swap()
	d.advanceVersion()
	d.notifyChange(Change{step: step})
}

// ReplaceFile replaces the map with that of file, as an undo step. The document keeps its path.
func (d *Document) ReplaceFile(label string, file *mapfile.File) {
	d.SwapState(label, func() {
		file.Pack, file.Path = d.File.Pack, d.File.Path
		d.File, file = file, d.File
	})
}

// ReloadFile is [Document.ReplaceFile] for the map that is on disk, so it leaves the document clean.
func (d *Document) ReloadFile(file *mapfile.File) {
	d.SavedVersion = d.latestVersion + 1
	d.ReplaceFile("reload", file)
}

// Undo reverts the last step, which must exist. It returns the results of the step's
// [SideEffect]. Nothing has changed unless err satisfies [IsStepApplied].
func (d *Document) Undo() (note string, err error) {
	step := d.LastStep()
	note, err = step.applySideEffect()
	if !IsStepApplied(err) {
		return "", err
	}
	d.undoStack = d.undoStack[:len(d.undoStack)-1]
	d.redoStack = append(d.redoStack, step)
	d.undoStackBytes -= step.journal.EstimateBytes()
	step.journal.Undo()
	d.swapVersion(step)
	return note, err
}

// Redo reapplies the last undone step, which must exist. Its results are as for [Document.Undo].
func (d *Document) Redo() (note string, err error) {
	step := d.redoStack[len(d.redoStack)-1]
	note, err = step.applySideEffect()
	if !IsStepApplied(err) {
		return "", err
	}
	d.redoStack = d.redoStack[:len(d.redoStack)-1]
	if step.isDelegate {
		return note, err
	}
	d.undoStack = append(d.undoStack, step)
	step.journal.Redo()
	d.undoStackBytes += step.journal.EstimateBytes()
	d.swapVersion(step)
	return note, err
}

// DiscardStep undoes step and removes it from the history, if it is the last step and has
// no side effect. Otherwise it does nothing. step may be nil.
func (d *Document) DiscardStep(step *Step) {
	if step != nil && step == d.LastStep() && step.SideEffect == nil {
		_, _ = d.Undo() // only a side effect can fail
		d.redoStack = nil
	}
}

func (d *Document) swapVersion(step *Step) {
	d.version, step.otherVersion = step.otherVersion, d.version
	d.notifyChange(Change{step: step})
}

func (d *Document) notifyChange(change Change) {
	d.clampToBounds()
	d.hooks.AfterChange(change)
}
