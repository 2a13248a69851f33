package web

import (
	"tilery/player"
	"tilery/tilemap"
)

// Dialog is any [player.Dialog]: some text, followed by entries, choices or fields.
type Dialog struct {
	// Serial changes when another dialog opens.
	Serial       int
	Title, Text  string
	Entries      []player.TextEntry
	ScrollsToEnd bool
	Choices      []string
	Fields       []Field
	// Error is the reason why the last submission was refused, or "".
	Error string
}

// Field is an input of a [Dialog]. Its value is submitted as text.
type Field struct {
	Name, Help, Text string
	Type             tilemap.Type
	Choices          []string
}

// dialogState is what the engine knows about the controller's dialog.
type dialogState struct {
	shown     player.Dialog
	serial    int
	submitErr error
}

// buildView returns nil if dialog is nil.
func (s *dialogState) buildView(dialog player.Dialog) *Dialog {
	if dialog != s.shown {
		*s = dialogState{shown: dialog, serial: s.serial + 1}
	}
	var view Dialog
	switch dialog := dialog.(type) {
	case nil:
		return nil
	case *player.MessageDialog:
		view = Dialog{Title: dialog.Title, Text: dialog.Text}
	case *player.TextDialog:
		view = Dialog{Title: dialog.Title, Entries: dialog.Entries, ScrollsToEnd: dialog.ScrollToEnd}
	case *player.ChoiceDialog:
		view = Dialog{Title: dialog.Title, Text: dialog.Text, Choices: dialog.Choices}
	case *player.PromptDialog:
		view = Dialog{Title: dialog.Title, Fields: []Field{{Name: dialog.Title, Help: dialog.Help, Type: tilemap.TypeString}}}
	case *player.FormDialog:
		view.Title = dialog.Title
		for _, field := range dialog.Fields {
			view.Fields = append(view.Fields, Field{field.Name, field.Help, tilemap.FormatValue(dialog.Values[field.Name]), field.Type, field.Choices})
		}
	}
	view.Serial = s.serial
	view.Error = formatError(s.submitErr)
	return &view
}

// submitValues applies the choice at index, or the text of each field, to dialog. It ignores values that do not fit dialog.
func (s *dialogState) submitValues(dialog player.Dialog, index int, texts []string) {
	switch dialog := dialog.(type) {
	case *player.ChoiceDialog:
		if index >= 0 && index < len(dialog.Choices) {
			dialog.Choose(index)
		}
	case *player.PromptDialog:
		if len(texts) == 1 {
			s.submitErr = dialog.Submit(texts[0])
		}
	case *player.FormDialog:
		if len(texts) == len(dialog.Fields) {
			s.submitErr = submitForm(dialog, texts)
		}
	}
}

func submitForm(dialog *player.FormDialog, texts []string) error {
	values := map[string]any{}
	for index, field := range dialog.Fields {
		value, err := player.ParseFieldText(field, texts[index], dialog.Values[field.Name])
		if err != nil {
			return err
		}
		if value != nil {
			values[field.Name] = value
		}
	}
	return dialog.Submit(values)
}
