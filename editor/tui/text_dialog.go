package tui

import (
	"errors"
	"fmt"
	"time"

	"tilery/editor/dialog"
	"tilery/internal/diag"
	"tilery/internal/tui"
	"tilery/internal/tui/externaleditor"
	"tilery/internal/tui/widget"
)

// autosaveDelay is the longest time that a change stays only in the dialog.
const autosaveDelay = time.Second

// textDialog edits a script or a long property. Closing it saves the text, because
// the editor's undo can revert that.
type textDialog struct {
	tui.Floating
	page  *page
	model dialog.TextEditor
	area  widget.TextArea

	savedText string
	saveTimer tui.Timer
	syntaxErr error

	detachedSessions []*externaleditor.Session
	pollTimer        tui.Timer
	externalErr      error // shown until the next key
}

func newTextDialog(p *page, model dialog.TextEditor) *textDialog {
	d := &textDialog{page: p, model: model, savedText: model.Text}
	d.area.SetText(model.Text)
	d.area.Placeholder = model.Placeholder
	if model.Line > 0 {
		d.area.MoveCaretToLine(model.Line)
	}
	d.checkSyntax()
	return d
}

func (d *textDialog) checkSyntax() {
	switch {
	case d.model.CheckSyntax != nil:
		d.syntaxErr = d.model.CheckSyntax(d.area.Text())
	case d.model.CheckText != nil:
		d.syntaxErr = d.model.CheckText(d.area.Text())
	}
}

func (d *textDialog) saveText() {
	d.saveTimer.Stop()
	if text := d.area.Text(); text != d.savedText {
		d.savedText = text
		d.page.editor.RunAction(func() error { return d.model.OnSave(text) })
	}
}

// editText calls edit. If that changes the text, it checks the syntax and schedules a save.
func (d *textDialog) editText(edit func()) {
	previousText := d.area.Text()
	edit()
	if d.area.Text() == previousText {
		return
	}
	d.checkSyntax()
	if !d.saveTimer.IsPending() {
		d.saveTimer.ScheduleTask(d.page.screen, autosaveDelay, d.saveText)
	}
}

// OnClose implements [tui.CloseHandler].
func (d *textDialog) OnClose() {
	d.pollTimer.Stop()
	d.loadDetachedChanges()
	d.saveText()
}

func (d *textDialog) closeDialog() {
	d.page.screen.ClosePage(d)
	if !d.page.editor.Status.IsError {
		d.page.editor.RunAction(d.model.OnClose)
	}
}

// HandleEvent implements [tui.Page].
func (d *textDialog) HandleEvent(event tui.Event) {
	key, isKey := event.(tui.Key)
	if isKey {
		d.externalErr = nil
	}
	switch key {
	case "esc", "ctrl+s", "ctrl+c":
		d.closeDialog()
	case "ctrl+q":
		d.detachedSessions = nil
		d.area.SetText(d.model.Text)
		d.closeDialog()
	case "ctrl+e":
		d.editText(func() { d.externalErr = d.runExternalEditor() })
	default:
		d.editText(func() { d.area.HandleEvent(event) })
	}
}

// Draw implements [tui.Page].
func (d *textDialog) Draw(canvas tui.Canvas) {
	interior := canvas.DrawDialog(d.model.Title, min(canvas.Width()-4, 96), min(canvas.Height()-6, 26))
	body, footer := interior.SplitRows(interior.Height() - 3)
	d.area.ErrorLine = 0
	if located, ok := errors.AsType[*diag.Error](d.syntaxErr); ok {
		d.area.ErrorLine = located.Line
	}
	styles := computeTextStyles(d.area.Text(), d.model.CheckSyntax != nil, canvas.Theme)
	d.area.Draw(body, func(offset int) tui.Style { return *styles[offset] })
	message, style := d.formatMessage(canvas.Theme)
	for y, line := range tui.WrapText(message, footer.Width()) {
		footer.SubCanvas(0, 0, footer.Width(), 2).DrawText(0, y, line, style)
	}
	footer.Row(2).DrawKeyHints(
		tui.KeyHint{Key: "ctrl+z", Label: "undo"},
		tui.KeyHint{Key: "ctrl+e", Label: "$EDITOR"},
		tui.KeyHint{Key: "ctrl+q", Label: "discard"},
		tui.KeyHint{Key: "esc", Label: "done"},
	)
}

// formatMessage returns the text to show below the text area, with its style.
func (d *textDialog) formatMessage(theme *tui.Theme) (string, tui.Style) {
	located, isLocated := errors.AsType[*diag.Error](d.syntaxErr)
	switch {
	case d.externalErr != nil:
		return d.externalErr.Error(), theme.Error
	case isLocated:
		return fmt.Sprintf("line %d: %s", located.Line, located.Message), theme.Error
	case d.syntaxErr != nil:
		return d.syntaxErr.Error(), theme.Error
	case len(d.detachedSessions) > 0:
		path := d.detachedSessions[len(d.detachedSessions)-1].Path()
		return "Keep this dialog open: it loads what you save to " + path, theme.Warning
	case (d.model.CheckSyntax != nil || d.model.CheckText != nil) && d.area.Text() != "":
		return "✓ The syntax is good", theme.Muted
	}
	return "", theme.Muted
}
