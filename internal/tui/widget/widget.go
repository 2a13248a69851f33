// Package widget has the standard dialogs and the components that pages are built
// from: menus, forms, a pager, lists and text input. It imports no terminal
// library, and nothing outside internal/.
package widget

import "tilery/internal/tui"

// dialog is embedded in each widget that is a [tui.Page].
type dialog struct {
	tui.Floating
	screen *tui.Screen
}

// OnOpen implements [tui.OpenHandler].
func (d *dialog) OnOpen(screen *tui.Screen) { d.screen = screen }

// drawDialogHints draws hints on the last row of canvas, followed by the hint for Esc.
func drawDialogHints(canvas tui.Canvas, hints ...tui.KeyHint) {
	hints = append(hints, tui.KeyHint{Key: "esc", Label: "cancel"})
	canvas.Row(canvas.Height() - 1).DrawKeyHints(hints...)
}

func drawLines(canvas tui.Canvas, lines []string, style tui.Style) {
	for y, line := range lines {
		canvas.DrawText(0, y, line, style)
	}
}

// scrollToRow returns the value closest to firstRow at which a view of height rows shows row.
func scrollToRow(firstRow, row, height int) int {
	return max(min(max(firstRow, row+1-height), row), 0)
}
