package widget

import "tilery/internal/tui"

// Prompt is a dialog that asks for one line of text.
type Prompt struct {
	dialog
	Title, Help string
	Input       Input
	// OnSubmit is called after the prompt has closed. If it returns an error, the
	// prompt opens again and shows the error.
	OnSubmit func(text string) error

	err error
}

// Draw implements [tui.Page].
func (p *Prompt) Draw(canvas tui.Canvas) {
	message, style := p.Help, canvas.Theme.Muted
	if p.err != nil {
		message, style = p.err.Error(), canvas.Theme.Error
	}
	width := min(56, canvas.Width()-4)
	lines := tui.WrapText(message, width)
	interior := canvas.DrawDialog(p.Title, width, len(lines)+2)
	inputRow, rest := interior.SplitRows(1)
	p.Input.Draw(inputRow, canvas.Theme.Field)
	messageArea, hintRow := rest.SplitRows(len(lines))
	drawLines(messageArea, lines, style)
	drawDialogHints(hintRow, tui.KeyHint{Key: "enter", Label: "accept"})
}

// HandleEvent implements [tui.Page].
func (p *Prompt) HandleEvent(event tui.Event) {
	switch {
	case tui.IsCancelKey(event):
		p.screen.ClosePage(p)
	case event == tui.Key("enter"):
		p.screen.ClosePage(p)
		p.err = p.OnSubmit(p.Input.Text())
		if p.err != nil {
			p.screen.PushPage(p)
		}
	case p.Input.HandleEvent(event):
		p.err = nil
	}
}
