package tui

import (
	"fmt"
	"slices"

	"tilery/editor/document"
	"tilery/internal/diag"
	"tilery/internal/tui"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// drawConflictBar draws the buttons for the current map's merge conflicts, and a description of
// those at the cursor, on the last rows of canvas. It returns the remaining rows, which are all of
// them if the map has no conflict.
func (p *page) drawConflictBar(canvas tui.Canvas) tui.Canvas {
	doc, theme := p.editor.Document(), canvas.Theme
	conflictCount := len(doc.Map().Conflicts())
	if conflictCount == 0 {
		return canvas
	}
	rest, bar := canvas.SplitRows(canvas.Height() - 2)
	bar.Fill(theme.Panel)
	buttons := []button{
		{diag.FormatCount(conflictCount, "conflict"), theme.Warning, "conflicts"},
		newPanelButton(theme, "list", "conflicts"),
	}
	if hasCellsInConflict(doc.Map()) {
		buttons = append(buttons,
			newPanelButton(theme, "previous", "conflict-back"),
			newPanelButton(theme, "next", "conflict-next"),
			newPanelButton(theme, "ours", "take-ours"),
			newPanelButton(theme, "theirs", "take-theirs"),
			newPanelButton(theme, "as painted", "resolve"),
			newToggleButton(theme, "both sides", "sides", p.editor.View.ShowTheirSide))
	}
	x := 1
	for _, b := range buttons {
		x = p.drawButton(bar, x, b) + 2
	}
	bar.DrawText(1, 1, describeCurrentConflicts(doc), theme.Plain)
	return rest
}

// describeCurrentConflicts describes the conflicts that taking a side would resolve or, if there
// is none, the first one that is not about a cell. It may return "".
func describeCurrentConflicts(doc *document.Document) string {
	selected := doc.ListConflicts(document.SelectConflictsIn(doc.SelectionOrCursor()))
	switch {
	case doc.Selection() != nil:
		return diag.FormatCount(len(selected), "conflict") + " in the selection"
	case len(selected) == 1:
		return mapfile.DescribeConflict(selected[0])
	case len(selected) > 1:
		return fmt.Sprintf("%d layers: %s", len(selected), mapfile.DescribeConflict(selected[len(selected)-1]))
	}
	conflicts := doc.Map().Conflicts()
	if index := slices.IndexFunc(conflicts, func(conflict tilemap.Conflict) bool { return conflict.Kind != tilemap.CellConflict }); index >= 0 {
		return mapfile.DescribeConflict(conflicts[index])
	}
	return ""
}
