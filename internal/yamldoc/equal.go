package yamldoc

import (
	"cmp"
	"slices"
	"strings"
)

// Equal reports whether a and b have the same value, with entries in the same order.
func Equal(a, b *Node) bool {
	if a == b || a == nil || b == nil || a.Kind != b.Kind {
		return a == b
	}
	switch a.Kind {
	case Null:
		return true
	case Bool:
		return strings.EqualFold(a.Text, b.Text)
	case Number:
		return parseLargeInteger(a.Text) == parseLargeInteger(b.Text) && cmp.Compare(parseFloat(a.Text), parseFloat(b.Text)) == 0
	case String:
		return a.Text == b.Text
	case Grid:
		return slices.Equal(a.collectTrimmedRows(), b.collectTrimmedRows())
	}
	remaining := b.Entries()
	for _, entry := range IterateItems(a.Entries()) {
		if len(remaining) == 0 || entry.Name() != remaining[0].Name() || !Equal(entry.Value, remaining[0].Value) {
			return false
		}
		remaining = remaining[1:]
	}
	return len(remaining) == 0
}

// collectTrimmedRows returns the rows of a grid without trailing whitespace or trailing blank rows.
func (n *Node) collectTrimmedRows() (rows []string) {
	for _, row := range n.Rows() {
		rows = append(rows, strings.TrimRight(row, " \t"))
	}
	for len(rows) > 0 && rows[len(rows)-1] == "" {
		rows = rows[:len(rows)-1]
	}
	return rows
}
