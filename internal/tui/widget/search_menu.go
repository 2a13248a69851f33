package widget

import (
	"fmt"
	"slices"

	"tilery/internal/fuzzyfilter"
	"tilery/internal/tui"
)

// MaxSearchResults is the number of items that a [SearchMenu] lists.
const MaxSearchResults = 5000

// SearchMenu is a dialog whose items depend on a typed query, such as a command
// palette. It closes before it calls the OnChoose of the chosen item.
type SearchMenu struct {
	dialog
	Title string
	// Search returns the items for query, best first.
	Search        func(query string) []Item
	SelectedIndex int // the initial selection

	query Input
	list  List
	// The size fits the initial items, and stays constant while the user types.
	width, listHeight int
}

// NewFilterMenu returns a menu that filters items by their labels and details.
func NewFilterMenu(title string, items []Item) *SearchMenu {
	getText := func(item Item) (label, detail string) { return item.Label, item.Detail }
	return &SearchMenu{Title: title, Search: func(query string) []Item {
		return fuzzyfilter.Filter(items, query, getText)
	}}
}

// OnOpen implements [tui.OpenHandler].
func (m *SearchMenu) OnOpen(screen *tui.Screen) {
	m.screen = screen
	m.updateItems()
	m.list.SelectedIndex = max(min(m.SelectedIndex, len(m.list.Items)-1), 0)
	m.width = min(max(m.list.Width()+1, 40), 96)
	m.listHeight = min(max(len(m.list.Items), 3), 20)
}

func (m *SearchMenu) updateItems() {
	items := m.Search(m.query.Text())
	if omittedCount := len(items) - MaxSearchResults; omittedCount > 0 {
		notice := Item{Label: fmt.Sprintf("and %d more; type to find them", omittedCount)}
		items = append(slices.Clip(items[:MaxSearchResults]), notice)
	}
	m.list = List{Items: items}
}

// Draw implements [tui.Page].
func (m *SearchMenu) Draw(canvas tui.Canvas) {
	interior := canvas.DrawDialog(m.Title, min(m.width, canvas.Width()-6), min(m.listHeight+3, canvas.Height()-6))
	m.query.Draw(interior, canvas.Theme.Field)
	if m.query.Text() == "" {
		interior.DrawText(1, 0, "type to search", canvas.Theme.Muted)
	}
	drawMenuItems(interior.SubCanvas(0, 1, interior.Width(), interior.Height()-3), &m.list)
	hints := []tui.KeyHint{{Key: "enter", Label: "choose"}}
	if m.findCompletion() != "" {
		hints = append(hints, tui.KeyHint{Key: "tab", Label: "complete"})
	}
	drawDialogHints(interior, hints...)
}

// findCompletion returns the completion of the selected item or, if it has none,
// of the next item. The first item is often the query itself.
func (m *SearchMenu) findCompletion() string {
	selected := m.list.SelectedIndex
	for _, item := range m.list.Items[selected:min(selected+2, len(m.list.Items))] {
		if item.Completion != "" {
			return item.Completion
		}
	}
	return ""
}

// HandleEvent implements [tui.Page].
func (m *SearchMenu) HandleEvent(event tui.Event) {
	switch {
	case tui.IsCancelKey(event):
		m.screen.ClosePage(m)
	case event == tui.Key("enter") && len(m.list.Items) > 0:
		closeAndCall(m.screen, m, m.list.Items[m.list.SelectedIndex].OnChoose)
	case event == tui.Key("tab") && m.findCompletion() != "":
		m.query.SetText(m.findCompletion())
		m.updateItems()
	case m.query.HandleEvent(event):
		m.updateItems()
	default:
		m.list.HandleEvent(event)
	}
}
