package widget

import "tilery/internal/tui"

// Paragraph is a part of a [Pager]: a heading, plain text, or a term with its definition.
type Paragraph struct {
	Heading, Term, Text string
}

// Pager is a dialog that shows scrollable text, such as help or a log.
type Pager struct {
	dialog
	Title      string
	Paragraphs []Paragraph
	StartAtEnd bool

	lines                []Paragraph // one per row, wrapped to width
	width, termWidth     int
	firstRow, pageHeight int
}

// ShowAlert shows text in a pager on screen.
func ShowAlert(screen *tui.Screen, title, text string) {
	screen.PushPage(&Pager{Title: title, Paragraphs: []Paragraph{{Text: text}}})
}

func (p *Pager) wrapParagraphs(width int) {
	p.width = width
	p.termWidth = 0
	for _, paragraph := range p.Paragraphs {
		p.termWidth = max(p.termWidth, min(tui.TextWidth(paragraph.Term)+2, width/2))
	}
	textWidth := width - 1 // the last column is for the scrollbar
	p.lines = nil
	for _, paragraph := range p.Paragraphs {
		switch {
		case paragraph.Heading != "":
			if len(p.lines) > 0 {
				p.lines = append(p.lines, Paragraph{})
			}
			p.lines = append(p.lines, Paragraph{Heading: paragraph.Heading})
		case paragraph.Term == "":
			for _, line := range tui.WrapText(paragraph.Text, textWidth) {
				p.lines = append(p.lines, Paragraph{Text: line})
			}
		default:
			term := paragraph.Term
			for _, line := range tui.WrapText(paragraph.Text, textWidth-p.termWidth) {
				p.lines = append(p.lines, Paragraph{Term: term, Text: line})
				term = " " // keeps the following lines indented
			}
		}
	}
}

// Draw implements [tui.Page].
func (p *Pager) Draw(canvas tui.Canvas) {
	if width := min(72, canvas.Width()-4); width != p.width {
		p.wrapParagraphs(width)
	}
	interior := canvas.DrawDialog(p.Title, p.width, min(len(p.lines)+2, canvas.Height()-4))
	body, footer := interior.SplitRows(interior.Height() - 2)
	if p.StartAtEnd {
		p.firstRow = len(p.lines)
		p.StartAtEnd = false
	}
	p.pageHeight = body.Height()
	p.scrollBy(0)
	for y, line := range p.lines[p.firstRow:min(p.firstRow+p.pageHeight, len(p.lines))] {
		body.DrawText(0, y, line.Heading, canvas.Theme.Accent)
		textColumn := 0
		if line.Term != "" {
			textColumn = p.termWidth
			body.SubCanvas(0, y, p.termWidth-1, 1).DrawText(0, 0, line.Term, canvas.Theme.Key)
		}
		body.DrawText(textColumn, y, line.Text, canvas.Theme.Plain)
	}
	body.DrawScrollbar(p.firstRow, len(p.lines))
	var hints []tui.KeyHint
	if len(p.lines) > p.pageHeight {
		hints = []tui.KeyHint{{Key: "up", Label: "back"}, {Key: "down", Label: "more"}}
	}
	footer.Row(1).DrawKeyHints(append(hints, tui.KeyHint{Key: "esc", Label: "close"})...)
}

func (p *Pager) scrollBy(rowCount int) {
	p.firstRow = max(min(p.firstRow+rowCount, len(p.lines)-p.pageHeight), 0)
}

// HandleEvent implements [tui.Page].
func (p *Pager) HandleEvent(event tui.Event) {
	const rowsPerWheelNotch = 3
	if mouse, ok := event.(tui.Mouse); ok {
		p.scrollBy(rowsPerWheelNotch * mouse.Scroll.Y)
	}
	key, _ := event.(tui.Key)
	switch key {
	case "up", "k":
		p.scrollBy(-1)
	case "down", "j":
		p.scrollBy(1)
	case "pgup":
		p.scrollBy(-p.pageHeight)
	case "pgdn", "space":
		p.scrollBy(p.pageHeight)
	case "home":
		p.firstRow = 0
	case "end":
		p.scrollBy(len(p.lines))
	case "esc", "ctrl+c", "enter", "q", "?":
		p.screen.ClosePage(p)
	}
}
