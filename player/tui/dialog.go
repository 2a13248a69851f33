package tui

import (
	"tilery/internal/tui"
	"tilery/internal/tui/widget"
	"tilery/player"
	"tilery/player/tui/fieldform"
)

// detectClosedDialog tells the controller if the player has dismissed its dialog.
// Most widgets have no callback for that, but they leave this page on top.
func (p *page) detectClosedDialog() {
	if p.dialog != nil && p.screen.TopPage() == p {
		p.controller.CancelDialog()
		p.dialog = nil
		p.dialogPage = nil
	}
}

// syncDialog shows the controller's dialog, in place of any that it has closed.
func (p *page) syncDialog() {
	if p.controller.Dialog() == p.dialog {
		return
	}
	if p.dialogPage != nil {
		p.screen.ClosePage(p.dialogPage)
	}
	p.dialog = p.controller.Dialog()
	p.dialogPage = p.newDialogPage(p.dialog)
	if p.dialogPage != nil {
		p.screen.PushPage(p.dialogPage)
	}
}

// newDialogPage returns the widget for dialog, or nil if dialog is nil.
func (p *page) newDialogPage(dialog player.Dialog) tui.Page {
	switch dialog := dialog.(type) {
	case *player.MessageDialog:
		return &widget.Pager{Title: dialog.Title, Paragraphs: []widget.Paragraph{{Text: dialog.Text}}}
	case *player.TextDialog:
		pager := &widget.Pager{Title: dialog.Title, StartAtEnd: dialog.ScrollToEnd}
		for _, entry := range dialog.Entries {
			pager.Paragraphs = append(pager.Paragraphs, widget.Paragraph(entry))
		}
		return pager
	case *player.ChoiceDialog:
		menu := &widget.Menu{Title: dialog.Title, Text: dialog.Text}
		for index, choice := range dialog.Choices {
			menu.Items = append(menu.Items, widget.Item{Label: choice, OnChoose: func() {
				dialog.Choose(index)
				p.syncWithController()
			}})
		}
		return menu
	case *player.PromptDialog:
		return &widget.Prompt{Title: dialog.Title, Help: dialog.Help, OnSubmit: func(text string) error {
			defer p.syncWithController()
			return dialog.Submit(text)
		}}
	case *player.FormDialog:
		submit := func(values map[string]any) error {
			defer p.syncWithController()
			return dialog.Submit(values)
		}
		return fieldform.New(fieldform.Config{Title: dialog.Title, Fields: dialog.Fields, Values: dialog.Values, OnSubmit: submit})
	}
	return nil
}
