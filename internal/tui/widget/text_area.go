package widget

import (
	"image"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"tilery/internal/diag"
	"tilery/internal/tui"
)

const indentText = "  "

// TextArea is a component that edits multi-line text, with line numbers and word
// wrap. Its zero value is empty.
type TextArea struct {
	Buffer
	Placeholder string // shown while the text is empty
	ErrorLine   int    // the 1-based number of a line to flag, or 0

	textBounds image.Rectangle // on the screen, as last drawn
	firstRow   int
}

// textRow is one screen row of wrapped text.
type textRow struct {
	lineNumber int // 0 if the row continues the line above
	glyphs     []textGlyph
}

// textGlyph is a grapheme cluster in a textRow. Each line ends with an empty one,
// so that the caret has a position there.
type textGlyph struct {
	text           string
	offset, column int
}

// textLayout is the text of a buffer, wrapped to a width.
type textLayout struct {
	rows  []textRow
	caret image.Point // the column and row
}

// HandleEvent applies a key, a paste, a click or a wheel movement.
func (a *TextArea) HandleEvent(event tui.Event) {
	switch event := event.(type) {
	case tui.Paste:
		a.insertText(diag.SanitizeText(string(event)))
	case tui.Mouse:
		switch event.Action {
		case tui.MousePress:
			target := event.Position.Sub(a.textBounds.Min).Add(image.Pt(0, a.firstRow))
			a.moveCaretToPosition(a.computeLayout(a.getTextSize().X), target)
		case tui.MouseWheel:
			a.moveCaretByRows(event.Scroll.Y)
		}
	case tui.Key:
		switch event {
		case "up":
			a.moveCaretByRows(-1)
		case "down":
			a.moveCaretByRows(1)
		case "pgup":
			a.moveCaretByRows(-a.getTextSize().Y)
		case "pgdn":
			a.moveCaretByRows(a.getTextSize().Y)
		case "tab":
			a.insertText(indentText)
		case "enter":
			line := a.text[a.findLineStart():a.caret]
			indentation := strings.TrimSuffix(line, strings.TrimLeft(line, " \t"))
			a.insertText("\n" + indentation)
		default:
			a.handleKey(event)
		}
	}
}

// getTextSize returns the size of the text on the screen, or a typical size if
// events arrive before the first frame.
func (a *TextArea) getTextSize() image.Point {
	if a.textBounds.Empty() {
		return image.Pt(60, 10)
	}
	return a.textBounds.Size()
}

func (a *TextArea) moveCaretByRows(rowCount int) {
	layout := a.computeLayout(a.getTextSize().X)
	a.moveCaretToPosition(layout, layout.caret.Add(image.Pt(0, rowCount)))
}

// moveCaretToPosition moves the caret to the glyph of layout that is nearest to
// target, which is a column and a row.
func (a *TextArea) moveCaretToPosition(layout textLayout, target image.Point) {
	row := layout.rows[min(max(target.Y, 0), len(layout.rows)-1)]
	for i, glyph := range row.glyphs {
		if i == 0 || glyph.column <= target.X {
			a.moveCaret(glyph.offset)
		}
	}
}

// computeLayout wraps the text to rows of width columns. It breaks between words,
// except in a word that is longer than a row.
func (a *TextArea) computeLayout(width int) textLayout {
	var layout textLayout
	offset, column := 0, 0
	startRow := func(lineNumber int) {
		layout.rows = append(layout.rows, textRow{lineNumber: lineNumber})
		column = 0
	}
	addGlyph := func(text string, byteCount int) {
		if column > 0 && column+max(tui.TextWidth(text), 1) > width {
			startRow(0)
		}
		rowIndex := len(layout.rows) - 1
		if offset <= a.caret {
			layout.caret = image.Pt(column, rowIndex)
		}
		layout.rows[rowIndex].glyphs = append(layout.rows[rowIndex].glyphs, textGlyph{text, offset, column})
		offset += byteCount
		column += tui.TextWidth(text)
	}
	for lineIndex, line := range strings.Split(a.text, "\n") {
		startRow(lineIndex + 1)
		for rest, state := line, -1; rest != ""; {
			var word string
			word, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
			if wordWidth := tui.TextWidth(word); column+wordWidth > width && wordWidth <= width {
				startRow(0)
			}
			for clusters := uniseg.NewGraphemes(word); clusters.Next(); {
				addGlyph(strings.ReplaceAll(clusters.Str(), "\t", indentText), len(clusters.Str()))
			}
		}
		addGlyph("", len("\n"))
	}
	return layout
}

// Draw fills canvas with the text, scrolled so that the caret is visible. getStyle
// returns the style of the character at a byte offset, from 0 to the text's length.
func (a *TextArea) Draw(canvas tui.Canvas, getStyle func(offset int) tui.Style) {
	gutter, body := canvas.SplitColumns(4)
	body.Fill(canvas.Theme.Background)
	body = body.Inset(1, 0)
	a.textBounds = body.Bounds()
	layout := a.computeLayout(body.Width())
	a.firstRow = scrollToRow(a.firstRow, layout.caret.Y, body.Height())
	for y, row := range layout.rows[a.firstRow:min(a.firstRow+body.Height(), len(layout.rows))] {
		switch row.lineNumber {
		case 0:
		case a.ErrorLine:
			gutter.DrawTextRight(y, strconv.Itoa(row.lineNumber)+"!", canvas.Theme.Error)
		default:
			gutter.DrawTextRight(y, strconv.Itoa(row.lineNumber)+" ", canvas.Theme.Faint)
		}
		for _, glyph := range row.glyphs {
			body.DrawText(glyph.column, y, glyph.text, getStyle(glyph.offset))
		}
	}
	body.SetCaret(layout.caret.X, layout.caret.Y-a.firstRow)
	if a.text == "" {
		body.DrawText(1, 0, a.Placeholder, canvas.Theme.Faint)
	}
	canvas.DrawScrollbar(a.firstRow, len(layout.rows))
}
