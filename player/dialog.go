package player

import "tilery/tilemap"

// Dialog is a modal dialog that the front end must show: a [*MessageDialog], a [*TextDialog],
// a [*ChoiceDialog], a [*PromptDialog] or a [*FormDialog]. While one is open, the controller
// ignores keys and pointer events, and game ticks and replay playback are suspended.
type Dialog interface{ isDialog() }

// MessageDialog shows a short message.
type MessageDialog struct{ Title, Text string }

// TextDialog shows scrollable text.
type TextDialog struct {
	Title       string
	Entries     []TextEntry
	ScrollToEnd bool
}

// TextEntry is a heading, a paragraph of Text, or a Term with its Text.
type TextEntry struct{ Heading, Term, Text string }

// ChoiceDialog asks for one of several choices.
type ChoiceDialog struct {
	Title, Text string
	Choices     []string
	// Choose closes the dialog, and applies the choice at index. Cancelling applies the first.
	Choose func(index int)
}

// PromptDialog asks for a line of text.
type PromptDialog struct {
	Title, Help string
	// Submit closes the dialog, unless it returns an error to show in it.
	Submit func(text string) error
}

// FormDialog asks for the values of some fields.
type FormDialog struct {
	Title  string
	Fields tilemap.Fields
	Values map[string]any // the initial values
	// Submit closes the dialog, unless it returns an error to show in it.
	Submit func(values map[string]any) error
}

func (*MessageDialog) isDialog() {}
func (*TextDialog) isDialog()    {}
func (*ChoiceDialog) isDialog()  {}
func (*PromptDialog) isDialog()  {}
func (*FormDialog) isDialog()    {}

// Dialog returns the open dialog, or nil. It returns the same value until that dialog closes.
func (c *Controller) Dialog() Dialog { return c.dialog }

// CancelDialog closes the open dialog, if there is one.
func (c *Controller) CancelDialog() {
	if dialog, ok := c.dialog.(*ChoiceDialog); ok {
		dialog.Choose(0)
	}
	c.dialog = nil
}

// ParseFieldText returns the value that text gives to field, or nil if text is "".
// An unedited initialValue is kept as it is, because some values, such as lists, have no text form.
func ParseFieldText(field tilemap.Field, text string, initialValue any) (any, error) {
	if initialValue != nil && text == tilemap.FormatValue(initialValue) && field.CheckValue(initialValue) == nil {
		return initialValue, nil
	}
	if text == "" {
		return nil, nil
	}
	return field.ParseValue(text)
}
