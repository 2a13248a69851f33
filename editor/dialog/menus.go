package dialog

import (
	"fmt"
	"strings"

	"tilery/internal/fuzzyfilter"
)

// NewQuestion returns a menu that shows text and offers answers.
func NewQuestion(title, text string, answers ...Item) Menu {
	return Menu{Title: title, Text: text, Items: answers}
}

// NewSearchMenu returns a menu that filters items as the user types.
func NewSearchMenu(title string, items []Item) Menu {
	return Menu{Title: title, Search: func(query string) []Item { return FilterItems(items, query) }}
}

// FilterItems returns a new slice of the items that fuzzily match query, best match first.
func FilterItems(items []Item, query string) []Item {
	return fuzzyfilter.Filter(items, query, func(item Item) (label, detail string) { return item.Label, item.Detail })
}

// TruncateToLine returns the start of text as one line that fits an item's detail.
func TruncateToLine(text string) string {
	line := strings.Join(strings.Fields(fmt.Sprintf("%.200s", text)), " ")
	if truncated := fmt.Sprintf("%.44s", line); truncated != line {
		return truncated + "…"
	}
	return line
}

// PropertyMenu builds a menu whose rows each edit one property. After an edit the menu is
// shown again, with current values and the same row selected.
type PropertyMenu struct {
	Items []Item
	// Reopen rebuilds and shows the menu with the row at rowIndex selected.
	Reopen func(rowIndex int) error
}

// AddRow appends item. Selecting it calls edit, which must call reopen after it has changed the property.
func (m *PropertyMenu) AddRow(item Item, edit func(reopen func() error) error) {
	rowIndex := len(m.Items)
	reopen := func() error { return m.Reopen(rowIndex) }
	item.OnSelect = func() error { return edit(reopen) }
	m.Items = append(m.Items, item)
}
