package tui

import (
	"fmt"

	"tilery/editor/document"
	"tilery/editor/tools"
	"tilery/internal/tui"
)

// drawHintLine draws the last row of canvas, and returns the rows above it.
func (p *page) drawHintLine(canvas tui.Canvas) tui.Canvas {
	if !p.isOnTop() { // a dialog receives the keys
		return canvas.DrawFooter()
	}
	return canvas.DrawFooter(p.convertHints(p.editor.ListHints())...)
}

// convertHints gives each of hints the key of its command. It omits those that have none.
func (p *page) convertHints(hints []tools.Hint) []tui.KeyHint {
	var keyHints []tui.KeyHint
	for _, hint := range hints {
		if key := p.editor.Registry.Keymap.FindKey(hint.CommandName); key != "" {
			keyHints = append(keyHints, tui.KeyHint{Key: tui.Key(key), Label: hint.Label})
		}
	}
	return keyHints
}

// drawStatusLine draws the position on the right of line. On the left it draws the first of these
// that exists: the status message, which may extend upwards over body, the tooltip, the current tool.
func (p *page) drawStatusLine(line, body tui.Canvas) {
	theme, toolbox := line.Theme, p.editor.Toolbox
	line.Fill(theme.Panel)
	line = line.Inset(1, 0)
	positionX := line.DrawTextRight(0, p.formatPosition(), theme.Muted)
	left, right := line.SplitColumns(positionX - 2)
	right.OnClick(func() { p.runCommand("goto") })
	switch {
	case p.editor.Status.Text != "":
		p.drawStatusMessage(left, body)
	case p.tooltip != "":
		left.DrawText(0, 0, p.tooltip, theme.Plain)
	default:
		x := left.DrawText(0, 0, toolbox.DescribeActivity(), theme.Accent)
		left.DrawText(x, 0, " · "+p.editor.Document().Layer().Name()+" · "+toolbox.Palette.DescribePaintSource(), theme.Plain)
	}
}

// formatPosition describes the selection's size, the pointer, the map's size and the zoom.
func (p *page) formatPosition() string {
	doc := p.editor.Document()
	size := doc.Map().Size()
	text := fmt.Sprintf("%s  %d×%d", document.FormatPoint(p.editor.Toolbox.Pointer()), size.X, size.Y)
	if doc.Selection() != nil {
		text = fmt.Sprintf("%d×%d selected  %s", doc.SelectionBounds().Dx(), doc.SelectionBounds().Dy(), text)
	}
	if doc.Zoom > 0 {
		text += fmt.Sprintf("  1:%d", 2*doc.Scale())
	} else if camera := &p.mapView.currentViewport().camera; camera.ShowsArt() {
		text += "  " + camera.Scale.String()
	}
	return text
}

// drawStatusMessage draws the last line of the message on lastRow, and the others on the last rows of body.
func (p *page) drawStatusMessage(lastRow, body tui.Canvas) {
	const maxLineCount = 5
	style := body.Theme.Strong
	if p.editor.Status.IsError {
		style = body.Theme.Error
	}
	lines := tui.WrapText(p.editor.Status.Text, lastRow.Width())
	lines = lines[:min(len(lines), maxLineCount)]
	for i, line := range lines {
		rowsAbove := len(lines) - 1 - i
		if rowsAbove == 0 {
			lastRow.DrawText(0, 0, line, style)
			continue
		}
		row := body.Row(body.Height() - rowsAbove)
		row.Fill(body.Theme.Panel)
		row.DrawText(1, 0, line, style)
	}
}
