package tui

import (
	"tilery/internal/tui"
	"tilery/player"
)

const (
	minPanelWidth = 30
	maxPanelWidth = 44
	// minWidthForPanel is the screen width from which the panel opens by itself, if the whole map still fits.
	minWidthForPanel = 120
)

// debugPanel shows a playtest's [player.DebugLog].
type debugPanel struct {
	isVisible bool
	// isToggled is true once the author has shown or hidden the panel. Until then its visibility is automatic.
	isToggled bool
}

func (p *debugPanel) toggleVisibility() {
	p.isToggled = true
	p.isVisible = !p.isVisible
}

// drawPanel draws the panel at the right of canvas if it is visible, and returns the remaining area.
func (p *debugPanel) drawPanel(canvas tui.Canvas, view *player.GameView) tui.Canvas {
	width := min(max(canvas.Width()/3, minPanelWidth), maxPanelWidth, canvas.Width()/2)
	if !p.isToggled {
		hasSpareWidth := canvas.Width() >= minWidthForPanel && canvas.Width()-width >= 2*view.Game.Map().Size().X
		p.isVisible = hasSpareWidth || view.DebugLog.HasPrinted()
	}
	if !p.isVisible {
		return canvas
	}
	remainder, panel := canvas.SplitColumns(canvas.Width() - width)
	stateLines := view.DebugLog.StateLines()
	stateArea, logArea := panel.SplitRows(min(max(len(stateLines), 1)+boxPaddingRows, panel.Height()/2))
	drawState(stateArea.DrawBox("state"), stateLines)
	drawLogEntries(logArea.DrawBox("prints and triggers"), view.DebugLog)
	return remainder
}

func drawState(canvas tui.Canvas, lines []string) {
	if len(lines) == 0 {
		canvas.DrawText(0, 0, "empty", canvas.Theme.Muted)
	}
	for y, line := range lines {
		if y == canvas.Height()-1 && len(lines) > canvas.Height() {
			line = "…"
		}
		canvas.DrawText(0, y, line, canvas.Theme.Plain)
	}
}

// drawLogEntries draws as many of the latest entries as fit.
func drawLogEntries(canvas tui.Canvas, log *player.DebugLog) {
	var lines []styledLine
	for _, entry := range log.LastEntries(canvas.Height()) {
		style := canvas.Theme.Plain
		if entry.IsTrigger {
			style = canvas.Theme.Muted
		}
		lines = append(lines, wrapMessage(entry.Text, canvas.Width(), style)...)
	}
	drawLines(canvas, lines[max(len(lines)-canvas.Height(), 0):])
}
