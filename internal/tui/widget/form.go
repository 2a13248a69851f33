package widget

import (
	"cmp"
	"slices"
	"strings"

	"tilery/internal/tui"
)

// Field is one row of a [Form].
type Field struct {
	Name, Help  string
	InitialText string
	Placeholder string // shown while the text is empty, as for a default value
	// Multiline lets the text contain line breaks, which are shown and typed as \n.
	Multiline bool
	// Options, if not empty, are the only values. The user cycles through them.
	Options []string
	// Suggestions are offered in a menu. Choosing one enters its label.
	Suggestions []Item
	// Validate, if set, is called on submit. An error keeps the form open, with the
	// focus on this field.
	Validate func(text string) error
}

func (f *Field) escapeText(text string) string {
	if !f.Multiline {
		return text
	}
	return strings.NewReplacer(`\`, `\\`, "\n", `\n`).Replace(text)
}

func (f *Field) unescapeText(text string) string {
	if !f.Multiline {
		return text
	}
	return strings.NewReplacer(`\\`, `\`, `\n`, "\n").Replace(text)
}

// Form is a dialog that asks for the text of several fields.
type Form struct {
	dialog
	Title  string
	Fields []Field
	// OnSubmit is called after the form has closed, with the text of each field. If
	// it returns an error, the form opens again and shows the error.
	OnSubmit func(texts []string) error

	inputs               []Input
	focusIndex, firstRow int
	err                  error
}

// OnOpen implements [tui.OpenHandler].
func (f *Form) OnOpen(screen *tui.Screen) {
	f.screen = screen
	if f.inputs != nil { // reopened after an error
		return
	}
	f.inputs = make([]Input, len(f.Fields))
	for i, field := range f.Fields {
		f.inputs[i].SuggestText(field.escapeText(field.InitialText))
	}
}

// Draw implements [tui.Page].
func (f *Form) Draw(canvas tui.Canvas) {
	const width, maxNameWidth, footerHeight = 60, 20, 5
	nameWidth := 0
	for _, field := range f.Fields {
		nameWidth = max(nameWidth, min(tui.TextWidth(field.Name), maxNameWidth)+2)
	}
	interior := canvas.DrawDialog(f.Title, width, len(f.Fields)+footerHeight)
	body, footer := interior.SplitRows(max(interior.Height()-footerHeight, 1))
	f.firstRow = scrollToRow(f.firstRow, f.focusIndex, body.Height())
	for index := f.firstRow; index < len(f.Fields); index++ {
		f.drawField(body.Row(index-f.firstRow), index, nameWidth)
	}
	f.drawFooter(footer)
}

func (f *Form) drawField(row tui.Canvas, index, nameWidth int) {
	field, input, theme := &f.Fields[index], &f.inputs[index], row.Theme
	row.OnClick(func() {
		if f.focusIndex == index && len(field.Options) > 0 {
			f.cycleOption(1)
		}
		f.focusIndex = index
	})
	nameArea, valueArea := row.SplitColumns(nameWidth)
	text, style := input.Text(), theme.Plain
	if text == "" {
		text, style = field.escapeText(field.Placeholder), theme.Muted
	}
	if index != f.focusIndex {
		nameArea.DrawText(0, 0, field.Name, theme.Muted)
		valueArea.DrawText(0, 0, text, style)
		return
	}
	nameArea.DrawText(0, 0, field.Name, theme.Accent)
	if len(field.Options) > 0 {
		valueArea.DrawText(0, 0, "‹ "+text+" ›", theme.Selected)
		return
	}
	input.Draw(valueArea, theme.Field)
	if input.Text() == "" {
		valueArea.DrawText(0, 0, text, style)
	}
}

// drawFooter draws the error or the focused field's help, and the key hints.
func (f *Form) drawFooter(footer tui.Canvas) {
	hints := []tui.KeyHint{{Key: "enter", Label: "accept"}, {Key: "tab", Label: "next"}}
	message, style := "There is nothing to set.", footer.Theme.Muted
	if len(f.Fields) > 0 {
		field := f.Fields[f.focusIndex]
		message = field.Help
		if len(field.Options) > 0 {
			hints = append(hints, tui.KeyHint{Key: "space", Label: "change"})
		} else if len(field.Suggestions) > 0 {
			hints = append(hints, tui.KeyHint{Key: "ctrl+f", Label: "pick from a list"})
		}
	}
	if f.err != nil {
		message, style = f.err.Error(), footer.Theme.Error
	}
	drawLines(footer.SubCanvas(0, 1, footer.Width(), 3), tui.WrapText(message, footer.Width()), style)
	drawDialogHints(footer, hints...)
}

// HandleEvent implements [tui.Page].
func (f *Form) HandleEvent(event tui.Event) {
	fieldCount := len(f.Fields)
	switch {
	case tui.IsCancelKey(event):
		f.screen.ClosePage(f)
	case event == tui.Key("enter"):
		f.submitFields()
	case fieldCount == 0:
	case event == tui.Key("tab"), event == tui.Key("down"):
		f.focusIndex = (f.focusIndex + 1) % fieldCount
	case event == tui.Key("shift+tab"), event == tui.Key("up"):
		f.focusIndex = (f.focusIndex + fieldCount - 1) % fieldCount
	default:
		f.editFocusedField(event)
	}
}

func (f *Form) editFocusedField(event tui.Event) {
	field, input := &f.Fields[f.focusIndex], &f.inputs[f.focusIndex]
	switch {
	case event == tui.Key("ctrl+f") && len(field.Suggestions) > 0:
		items := slices.Clone(field.Suggestions)
		for i, item := range items {
			items[i].OnChoose = func() { input.SetText(item.Label) }
		}
		f.screen.PushPage(NewFilterMenu(field.Name, items))
	case len(field.Options) == 0:
		if pasted, ok := event.(tui.Paste); ok {
			event = tui.Paste(field.escapeText(strings.TrimRight(string(pasted), "\n")))
		}
		if input.HandleEvent(event) {
			f.err = nil
		}
	case event == tui.Key("space"), event == tui.Key("right"):
		f.cycleOption(1)
	case event == tui.Key("left"):
		f.cycleOption(-1)
	}
}

// cycleOption selects the next option of the focused field if direction is 1, and
// the previous one if it is -1.
func (f *Form) cycleOption(direction int) {
	field, input := &f.Fields[f.focusIndex], &f.inputs[f.focusIndex]
	currentIndex := slices.Index(field.Options, cmp.Or(input.Text(), field.Placeholder))
	nextIndex := currentIndex + direction
	if nextIndex < 0 {
		nextIndex = len(field.Options) - 1
	}
	input.SetText(field.Options[nextIndex%len(field.Options)])
}

func (f *Form) submitFields() {
	texts := make([]string, len(f.Fields))
	for i, field := range f.Fields {
		texts[i] = field.unescapeText(f.inputs[i].Text())
		if field.Validate == nil {
			continue
		}
		if err := field.Validate(texts[i]); err != nil {
			f.err = err
			f.focusIndex = i
			return
		}
	}
	f.screen.ClosePage(f)
	f.err = f.OnSubmit(texts)
	if f.err != nil {
		f.screen.PushPage(f)
	}
}
