package widget

import "tilery/internal/tui"

// Item is an entry of a [List].
type Item struct {
	Label      string
	Detail     string    // shown muted, in a column after the labels
	Key        tui.Key   // a shortcut that chooses the item; a SearchMenu only displays it
	Icon       *tui.Cell // printable and two columns wide, or nil
	Completion string    // the query that Tab enters in a SearchMenu, if any
	OnChoose   func()
	// DrawIcon, if set, draws the icon on a canvas of two columns, in place of Icon.
	DrawIcon func(tui.Canvas)
}

// List is a component that selects one of its items, and scrolls to keep it visible.
type List struct {
	Items         []Item
	SelectedIndex int

	firstRow, pageHeight int
}

// HandleEvent moves the selection, and reports whether event is one that does so.
func (l *List) HandleEvent(event tui.Event) bool {
	itemCount := max(len(l.Items), 1)
	moveClamped := func(delta int) { l.SelectedIndex = min(max(l.SelectedIndex+delta, 0), itemCount-1) }
	if mouse, ok := event.(tui.Mouse); ok && mouse.Action == tui.MouseWheel {
		moveClamped(mouse.Scroll.Y)
		return true
	}
	key, _ := event.(tui.Key)
	switch key {
	case "up", "k", "ctrl+p", "shift+tab":
		l.SelectedIndex = (l.SelectedIndex + itemCount - 1) % itemCount
	case "down", "j", "ctrl+n", "tab":
		l.SelectedIndex = (l.SelectedIndex + 1) % itemCount
	case "pgup":
		moveClamped(-l.pageHeight)
	case "pgdn":
		moveClamped(l.pageHeight)
	case "home":
		l.SelectedIndex = 0
	case "end":
		l.SelectedIndex = itemCount - 1
	default:
		return false
	}
	return true
}

// ChosenItem returns the item whose shortcut is event or, if event is Enter, the
// selected item. Otherwise ok is false.
func (l *List) ChosenItem(event tui.Event) (item Item, ok bool) {
	for _, item := range l.Items {
		if item.Key != "" && event == item.Key {
			return item, true
		}
	}
	if event == tui.Key("enter") && l.SelectedIndex >= 0 && l.SelectedIndex < len(l.Items) {
		return l.Items[l.SelectedIndex], true
	}
	return Item{}, false
}

// Width returns the number of columns at which no item is truncated.
func (l *List) Width() int {
	columns := l.measureColumns()
	width := columns.label
	for _, item := range l.Items {
		width = max(width, columns.label+tui.TextWidth(item.Label))
		if item.Detail != "" {
			width = max(width, columns.detail+tui.TextWidth(item.Detail))
		}
	}
	return width + 2
}

// listColumns holds the first column of each part of a row. The key is at column 0.
type listColumns struct{ icon, label, detail int }

func (l *List) measureColumns() listColumns {
	keyWidth, iconWidth, labelWidth := 0, 0, 0
	for _, item := range l.Items {
		if item.Key != "" {
			keyWidth = max(keyWidth, tui.TextWidth(string(item.Key))+2)
		}
		if item.Icon != nil || item.DrawIcon != nil {
			iconWidth = 3
		}
		if item.Detail != "" {
			labelWidth = max(labelWidth, tui.TextWidth(item.Label)+3)
		}
	}
	return listColumns{icon: keyWidth, label: keyWidth + iconWidth, detail: keyWidth + iconWidth + labelWidth}
}

// Draw draws the visible items. A click selects an item and dispatches Enter.
func (l *List) Draw(canvas tui.Canvas) {
	l.pageHeight = canvas.Height()
	maxFirstRow := max(len(l.Items)-l.pageHeight, 0)
	l.firstRow = min(scrollToRow(l.firstRow, l.SelectedIndex, l.pageHeight), maxFirstRow)
	columns := l.measureColumns()
	for index := l.firstRow; index < min(l.firstRow+l.pageHeight, len(l.Items)); index++ {
		l.drawItem(canvas.Row(index-l.firstRow), index, columns)
	}
	canvas.DrawScrollbar(l.firstRow, len(l.Items))
}

func (l *List) drawItem(row tui.Canvas, index int, columns listColumns) {
	item, theme := l.Items[index], row.Theme
	keyStyle, labelStyle, detailStyle := theme.Key, theme.Plain, theme.Muted
	if index == l.SelectedIndex {
		row.Fill(theme.Selected)
		keyStyle.Standout = true
		labelStyle = theme.Selected
		detailStyle = theme.Selected
		detailStyle.Bold = false
	}
	row.OnClick(func() {
		l.SelectedIndex = index
		row.Screen().DispatchEvent(tui.Key("enter"))
	})
	content := row.Inset(1, 0)
	content.DrawText(0, 0, string(item.Key), keyStyle)
	if item.DrawIcon != nil {
		item.DrawIcon(content.SubCanvas(columns.icon, 0, 2, 1))
	} else if item.Icon != nil {
		content.DrawGlyphs(columns.icon, 0, item.Icon.Text, item.Icon.Style)
	}
	labelEnd := content.DrawText(columns.label, 0, item.Label, labelStyle)
	// In a narrow list, the detail moves left before it is truncated.
	detailColumn := max(min(columns.detail, content.Width()-tui.TextWidth(item.Detail)), labelEnd+2)
	content.DrawText(detailColumn, 0, item.Detail, detailStyle)
}
