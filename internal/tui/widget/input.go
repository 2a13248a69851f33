package widget

import (
	"strings"

	"tilery/internal/diag"
	"tilery/internal/tui"
)

// Input is a component that edits one line of text. Its zero value is empty.
type Input struct {
	buffer       Buffer
	isSuggestion bool
}

// Text returns the contents of the input.
func (in *Input) Text() string { return in.buffer.Text() }

// SetText replaces the contents with text, and moves the caret to the end.
func (in *Input) SetText(text string) {
	in.buffer.SetText(text)
	in.isSuggestion = false
}

// SuggestText is SetText for a default value. Typing replaces text, unless another
// editing key is pressed first.
func (in *Input) SuggestText(text string) {
	in.buffer.SetText(text)
	in.isSuggestion = true
}

// HandleEvent applies event, and reports whether it is a paste or an editing key.
func (in *Input) HandleEvent(event tui.Event) bool {
	switch event := event.(type) {
	case tui.Paste:
		in.insertText(diag.SanitizeLine(strings.TrimRight(string(event), "\n")))
	case tui.Key:
		if text := event.TypedText(); text != "" {
			in.insertText(text)
		} else if !in.buffer.handleKey(event) {
			return false
		}
	default:
		return false
	}
	in.isSuggestion = false
	return true
}

func (in *Input) insertText(text string) {
	if in.isSuggestion && text != "" {
		in.buffer.ReplaceText(text)
	} else {
		in.buffer.insertText(text)
	}
}

// Draw draws the input on the first row of canvas, scrolled so that the caret is visible.
func (in *Input) Draw(canvas tui.Canvas, style tui.Style) {
	canvas.Row(0).Fill(style)
	caretColumn := tui.TextWidth(in.buffer.text[:in.buffer.caret])
	textColumn := min(canvas.Width()-1-caretColumn, 0)
	style.Underline = in.isSuggestion
	canvas.DrawText(textColumn, 0, in.Text(), style)
	canvas.SetCaret(textColumn+caretColumn, 0)
}
