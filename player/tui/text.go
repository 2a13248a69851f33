package tui

import "tilery/internal/tui"

// maxTextWidth limits the lines of messages and help, for readability on a wide screen.
const maxTextWidth = 76

// styledLine is one row of text.
type styledLine struct {
	text  string
	style tui.Style
	// speakerLabel is the prefix of text that names a speaker, or "".
	speakerLabel string
}

func (line styledLine) drawAt(canvas tui.Canvas, x, y int) {
	canvas.DrawText(x, y, line.text, line.style)
	canvas.DrawText(x, y, line.speakerLabel, canvas.Theme.Accent)
}

// wrapStyled breaks text into lines of at most width columns. It returns none for "".
func wrapStyled(text string, width int, style tui.Style) []styledLine {
	if text == "" {
		return nil
	}
	var lines []styledLine
	for _, line := range tui.WrapText(text, width) {
		lines = append(lines, styledLine{text: line, style: style})
	}
	return lines
}

func drawLines(canvas tui.Canvas, lines []styledLine) {
	for y, line := range lines {
		line.drawAt(canvas, 0, y)
	}
}

func drawLinesCentered(canvas tui.Canvas, lines []styledLine) {
	for y, line := range lines {
		line.drawAt(canvas, max(canvas.Width()-tui.TextWidth(line.text), 0)/2, y)
	}
}

// drawTitleBar draws a bar on the first row of canvas, with rightText at its right end.
// It returns the free part of the bar, and the rows below it.
func drawTitleBar(canvas tui.Canvas, rightText string) (titleArea, body tui.Canvas) {
	bar, body := canvas.SplitRows(1)
	bar.Fill(canvas.Theme.Bar)
	bar = bar.Inset(1, 0)
	rightTextStart := bar.DrawTextRight(0, rightText, canvas.Theme.Muted)
	titleArea, _ = bar.SplitColumns(rightTextStart - 2)
	return titleArea, body
}

// The columns and rows that [tui.Canvas.DrawBox] uses around its interior.
const (
	boxPaddingColumns = 4
	boxPaddingRows    = 2
)

// drawCenteredBox draws a horizontally centred box that starts at topRow, and returns its interior.
func drawCenteredBox(canvas tui.Canvas, title string, topRow, interiorWidth, outerHeight int) tui.Canvas {
	outerWidth := interiorWidth + boxPaddingColumns
	return canvas.SubCanvas((canvas.Width()-outerWidth)/2, topRow, outerWidth, outerHeight).DrawBox(title)
}
