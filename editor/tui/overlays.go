package tui

import (
	"slices"

	"tilery/game"
	"tilery/internal/tui"
	"tilery/tilemap/render"
)

// maxSummaryRows is the number of rows over which an overlay's summary may wrap.
const maxSummaryRows = 3

// collectOverlays returns the ruleset's overlay, if it is shown, and then those of commands.
func (p *page) collectOverlays() []*game.Overlay {
	overlays := p.editor.Overlays.CollectOverlays()
	if overlay := p.editor.Checker.Report().Overlay; overlay != nil && p.editor.View.ShowOverlay {
		return slices.Insert(overlays, 0, overlay)
	}
	return overlays
}

// addOverlayMarks adds the marks of overlays to grid. If isColorless is true, it underlines the tinted cells.
func addOverlayMarks(grid *render.Grid, overlays []*game.Overlay, isColorless bool) {
	for _, overlay := range overlays {
		for _, overlayMark := range overlay.Marks {
			mark := render.Mark{Kind: render.MarkTint, Strength: 0.45, Glyph: overlayMark.Glyph, Underline: isColorless}
			mark.Color, _ = overlayMark.Color.RGB()
			if mark.Glyph != "" {
				mark.Kind = render.MarkLabel
			}
			for position := range overlayMark.Cells.Mask().Points(grid.Window()) {
				grid.AddMark(position, mark)
			}
		}
	}
}

// drawOverlayLegends draws the summary and the legend of each of overlays on the last rows of
// canvas, and returns the remaining rows.
func (p *page) drawOverlayLegends(canvas tui.Canvas, overlays []*game.Overlay) tui.Canvas {
	for _, overlay := range slices.Backward(overlays) {
		lines := tui.WrapText(overlay.Summary, canvas.Width()-2)
		summaryRowCount := min(max(len(lines), 1), maxSummaryRows)
		var panel tui.Canvas
		canvas, panel = canvas.SplitRows(canvas.Height() - summaryRowCount - 1)
		panel.Fill(panel.Theme.Panel)
		for y, line := range lines[:min(len(lines), summaryRowCount)] {
			panel.DrawText(1, y, line, panel.Theme.Warning)
		}
		p.drawLegend(panel.Row(summaryRowCount), overlay.Marks)
	}
	return canvas
}

// drawLegend draws the colour and the label of each tint among marks. It emphasizes those that
// cover the pointer's cell, which tells them apart on a terminal without colours.
func (p *page) drawLegend(row tui.Canvas, marks []game.OverlayMark) {
	x := 1
	for _, mark := range marks {
		if mark.Glyph != "" || mark.Label == "" {
			continue
		}
		labelStyle := row.Theme.Muted
		if mark.Cells.Has(p.editor.Toolbox.Pointer()) {
			labelStyle = row.Theme.Strong
		}
		color, _ := mark.Color.RGB()
		x = row.DrawText(x, 0, "██ ", tui.Style{FG: color})
		x = row.DrawText(x, 0, mark.Label, labelStyle) + 2
	}
}
