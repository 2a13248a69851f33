package widget

import "tilery/internal/tui"

// Menu is a dialog that offers a fixed list of items. It closes before it calls
// the OnChoose of the chosen item.
type Menu struct {
	dialog
	Title         string
	Text          string // shown above the items, as for a question
	Items         []Item
	SelectedIndex int    // the initial selection
	OnCancel      func() // may be nil

	list List
}

// OnOpen implements [tui.OpenHandler].
func (m *Menu) OnOpen(screen *tui.Screen) {
	m.screen = screen
	m.list = List{Items: m.Items, SelectedIndex: m.SelectedIndex}
}

// Draw implements [tui.Page].
func (m *Menu) Draw(canvas tui.Canvas) {
	const minWidth, maxTextWidth, maxWidth, minVisibleItems = 30, 60, 90, 3
	contentWidth := max(m.list.Width(), min(tui.TextWidth(m.Text), maxTextWidth), minWidth)
	width := min(contentWidth, maxWidth, canvas.Width()-4)
	var lines []string
	if m.Text != "" {
		lines = append(tui.WrapText(m.Text, width), "")
	}
	interior := canvas.DrawDialog(m.Title, width, min(len(lines)+max(len(m.Items), 1)+2, canvas.Height()-4))
	drawDialogHints(interior, tui.KeyHint{Key: "enter", Label: "choose"})
	body, _ := interior.SplitRows(interior.Height() - 2)
	textArea, listArea := body.SplitRows(min(len(lines), body.Height()-min(len(m.Items), minVisibleItems)))
	drawLines(textArea, lines, canvas.Theme.Plain)
	drawMenuItems(listArea, &m.list)
}

// HandleEvent implements [tui.Page].
func (m *Menu) HandleEvent(event tui.Event) {
	if item, ok := m.list.ChosenItem(event); ok {
		closeAndCall(m.screen, m, item.OnChoose)
	} else if tui.IsCancelKey(event) {
		closeAndCall(m.screen, m, m.OnCancel)
	} else {
		m.list.HandleEvent(event)
	}
}

func drawMenuItems(canvas tui.Canvas, list *List) {
	list.Draw(canvas)
	if len(list.Items) == 0 {
		canvas.DrawText(1, 0, "Nothing matches.", canvas.Theme.Muted)
	}
}

// closeAndCall closes menu, and then calls callback unless that is nil.
func closeAndCall(screen *tui.Screen, menu tui.Page, callback func()) {
	screen.ClosePage(menu)
	if callback != nil {
		callback()
	}
}
