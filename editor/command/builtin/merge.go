package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tilery/editor/command"
	"tilery/editor/diagnostics"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/editor/workspace"
	"tilery/internal/diag"
	"tilery/tilemap"
)

func listMergeCommands() []command.Command {
	return []command.Command{
		defineCommand("conflicts", "Q l", "List the merge conflicts, and go to one", noArgs(showConflicts)),
		defineCommand("conflict-next", "), Q n", "Go to the next conflict", goToConflict(1)),
		defineCommand("conflict-back", "(, Q p", "Go to the previous conflict", goToConflict(-1)),
		defineCommand("take-ours", "Q o", "Take ours in the selection, or the cell", resolveSelected(newSideResolution(tilemap.Ours))),
		defineCommand("take-theirs", "Q t", "Take theirs in the selection, or the cell", resolveSelected(newSideResolution(tilemap.Theirs))),
		defineCommand("resolve", "Q r", "Mark as resolved, keeping what is painted", resolveSelected(newUnchangedResolution())),
		defineCommand("all-ours", "Q O", "Take ours in every conflict of the map", resolveAll(newSideResolution(tilemap.Ours))),
		defineCommand("all-theirs", "Q T", "Take theirs in every conflict of the map", resolveAll(newSideResolution(tilemap.Theirs))),
		defineCommand("sides", "Q v", "Toggle the view of their side of the map",
			toggleOption("Their side", func(c *command.Context) *bool { return &c.View.ShowTheirSide })),
		defineCommand("merge", "Q m", "Merge the file's changes with your edits", noArgs(offerMerge)),
		defineCommand("diff", "Q d", "Toggle the tint of unsaved changes", toggleComparison(diagnostics.SavedFile)),
		defineCommand("diff-head", "Q h", "Toggle the tint of changes since HEAD", toggleComparison(diagnostics.GitHead)),
	}
}

// resolution is one way to resolve conflicts of a map.
type resolution struct {
	// summary is followed by the number of conflicts in the status.
	summary          string
	resolveConflicts func(*document.Document, document.ConflictFilter) (resolvedCount int, err error)
}

func newSideResolution(side tilemap.Side) resolution {
	return resolution{"Took " + side.String() + " in", func(doc *document.Document, filter document.ConflictFilter) (int, error) {
		return document.TakeSide(doc, side, filter)
	}}
}

func newUnchangedResolution() resolution {
	return resolution{"Kept the map as it is in", document.MarkResolved}
}

// applyTo resolves the conflicts of the current map that filter selects, and reports how many remain.
func (r resolution) applyTo(c *command.Context, filter document.ConflictFilter) error {
	resolvedCount, err := r.resolveConflicts(c.Document(), filter)
	if err != nil {
		return err
	}
	remainder := "the map has none left, so save it"
	if remainingCount := len(c.Document().Map().Conflicts()); remainingCount > 0 {
		remainder = fmt.Sprintf("%d left", remainingCount)
	}
	c.SetStatusf("%s %s; %s", r.summary, diag.FormatCount(resolvedCount, "conflict"), remainder)
	return nil
}

// resolveSelected returns the handler that applies r to the selection or, if there is none, to the
// cell at the cursor. If no cell of the map has a conflict, it lists the other conflicts instead.
func resolveSelected(r resolution) command.Handler {
	return noArgs(func(c *command.Context) error {
		doc := c.Document()
		filter := document.SelectConflictsIn(doc.SelectionOrCursor())
		if len(doc.ListConflicts(filter)) > 0 {
			return r.applyTo(c, filter)
		}
		if _, found := doc.FindAdjacentConflict(1); !found {
			return showConflicts(c)
		}
		location := "at the cursor"
		if doc.Selection() != nil {
			location = "in the selection"
		}
		return fmt.Errorf("there is no conflict %s; %s goes to the next", location, formatKey(c, "conflict-next"))
	})
}

// resolveAll returns the handler that applies r to the whole map. If that has no conflict, it lists those of other files instead.
func resolveAll(r resolution) command.Handler {
	return noArgs(func(c *command.Context) error {
		if len(c.Document().Map().Conflicts()) == 0 {
			return showConflicts(c)
		}
		return r.applyTo(c, document.SelectAllConflicts)
	})
}

// goToConflict returns the handler that moves the cursor as [document.Document.FindAdjacentConflict]
// says. If no cell has a conflict, it lists the other conflicts instead.
func goToConflict(direction int) command.Handler {
	return noArgs(func(c *command.Context) error {
		conflict, found := c.Document().FindAdjacentConflict(direction)
		if !found {
			return showConflicts(c)
		}
		goToLayerCell(c, conflict.LayerName, conflict.Position)
		return nil
	})
}

// formatKey returns the first key of the command called name or, if it has none, its command line.
func formatKey(c *command.Context, name string) string {
	return cmp.Or(c.Registry.Keymap.FindKey(name), ":"+name)
}

// offerMerge repeats the question about a file that has changed under unsaved edits.
func offerMerge(c *command.Context) error {
	buffer := c.Workspace.Current()
	err := buffer.CheckCanSave()
	if conflict, ok := errors.AsType[*workspace.ConflictError](err); ok {
		promptForConflict(c, conflict, doNothing)
		return nil
	}
	if err == nil {
		c.SetStatusf("%s has no changes on disk to merge", buffer.Name())
	}
	return err
}

// newMergeItem returns the answer that applies merge. It then calls onResolved or, if there are
// conflicts, goes to the first.
func newMergeItem(c *command.Context, merge *workspace.Merge, onResolved func() error) dialog.Item {
	buffer, conflictCount := merge.Buffer, merge.ConflictCount()
	detail := "there is no conflict"
	if conflictCount > 0 {
		detail = "leaves " + diag.FormatCount(conflictCount, "conflict") + " to resolve"
	}
	return dialog.Item{Label: "Merge both", Key: "b", Detail: detail, OnSelect: func() error {
		merge.ApplyToBuffer()
		if conflictCount == 0 {
			c.SetStatusf("Merged the changes on disk into %s", buffer.Name())
			return onResolved()
		}
		c.Workspace.ActivateBuffer(buffer)
		conflicts := buffer.Map().Conflicts()
		if index := slices.IndexFunc(conflicts, func(conflict tilemap.Conflict) bool { return conflict.Kind == tilemap.CellConflict }); index >= 0 {
			goToLayerCell(c, conflicts[index].LayerName, conflicts[index].Position)
		}
		c.SetStatusf("Merged, not saved. Ours is your version, theirs the file's")
		return nil
	}}
}

// describeUnresolved returns a clause with the number of conflicts in buffers, or "" if there is none.
func describeUnresolved(buffers ...*workspace.Buffer) string {
	conflictCount := 0
	for _, buffer := range buffers {
		conflictCount += len(buffer.Map().Conflicts())
	}
	if conflictCount == 0 {
		return ""
	}
	return ", with " + diag.FormatCount(conflictCount, "unresolved conflict")
}

// toggleComparison returns the handler that tints what differs from baseline, or removes that tint.
func toggleComparison(baseline diagnostics.Baseline) command.Handler {
	const overlayName = "differences"
	return noArgs(func(c *command.Context) error {
		if c.Comparer.Baseline() == baseline {
			c.Comparer.StopComparison()
			c.Overlays.RemoveSource(overlayName)
			reportOption(c, "Differences from "+string(baseline), false)
			return nil
		}
		if err := c.Comparer.StartComparison(baseline); err != nil {
			return err
		}
		c.Overlays.SetSource(overlayName, c.Comparer.BuildOverlay)
		return nil
	})
}
