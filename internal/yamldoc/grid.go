package yamldoc

import (
	"regexp"
	"slices"
	"strings"

	"tilery/internal/diag"
)

// OutdentedRowMessage is the error message for a row that is indented less than the first row.
const OutdentedRowMessage = "this row is indented less than the first row; write `rows: |2` and indent every row by two spaces, or start the first row with dots"

var gridHeader = regexp.MustCompile(`^ *rows: +\|[1-9+-]{0,2}([ \t]+#.*|[ \t]*)\n?$`)

func isGridHeader(line string) bool {
	return strings.HasPrefix(line[measureIndent(line):], "rows:") && gridHeader.MatchString(line)
}

// findGrids returns the indented lines below each line of text that looks like "rows: |".
func (d *Doc) findGrids(text string) (grids []span) {
	for offset := 0; d.isGrid != nil && offset < len(text); {
		line := text[offset:findLineEnd(text, offset)]
		offset += len(line)
		if isGridHeader(line) {
			end := skipIndentedLines(text, offset, measureIndent(line))
			grids = append(grids, span{offset, end})
			offset = end
		}
	}
	return grids
}

// blankOutSpans returns text with an empty line for each line in spans, which must be sorted.
func blankOutSpans(text string, spans []span) (outline string, blankedLineCount int) {
	if len(spans) == 0 {
		return text, 0
	}
	var parts []string
	offset := 0
	for _, s := range spans {
		lineCount := strings.Count(text[s.start:s.end], "\n")
		parts = append(parts, text[offset:s.start], strings.Repeat("\n", lineCount))
		offset = s.end
		blankedLineCount += lineCount
	}
	return strings.Join(append(parts, text[offset:]), ""), blankedLineCount
}

func compareSpans(a, b span) int { return a.start - b.start }

// containsAllSpans reports whether every span of subset is in sorted.
func containsAllSpans(sorted, subset []span) bool {
	return !slices.ContainsFunc(subset, func(s span) bool {
		i, found := slices.BinarySearchFunc(sorted, s, compareSpans)
		return !found || sorted[i] != s
	})
}

// bindGrid converts n, a literal block scalar, to a grid.
func (b *binder) bindGrid(n *Node, scalar blockScalar, parentIndent int) {
	text := b.text
	n.Kind, n.Text, n.end = Grid, text[scalar.start:scalar.end], int32(scalar.end)
	// Lines that are indented less than the rows, but more than the key, must be comments.
	end := skipIndentedLines(text, scalar.end, parentIndent)
	b.grids = append(b.grids, span{scalar.start, end})
	if skipWhitespaceAndComments(text, scalar.end) < end {
		pos := offsetToPos(b.doc.name, text, scalar.end+measureIndent(text[scalar.end:]))
		b.reportError(diag.Errorf(pos, OutdentedRowMessage))
	}
}

// FindCommentAfterGrid returns the position of a comment that directly follows e's grid and is
// indented more than e's key. The author may have intended it as a row.
func (e Entry) FindCommentAfterGrid() (diag.Pos, bool) {
	grid := e.Value
	if grid.Kind != Grid || grid.isAlias() {
		return diag.Pos{}, false
	}
	indent := measureIndent(grid.doc.text[grid.end:])
	return offsetToPos(grid.doc.name, grid.doc.text, int(grid.end)+indent), indent > int(e.indent)
}

// WithRows returns a grid of height rows, or n itself if no row changes. n has
// oldHeight rows, and may be nil. formatRow receives each old row, or "" for a new one.
func (n *Node) WithRows(oldHeight, height int, formatRow func(y int, oldRow string) string) *Node {
	if n == nil {
		n, oldHeight = &Node{Kind: Grid}, 0
	}
	grid := &Node{Kind: Grid, style: blockScalarStyle}
	if n.Kind == Grid {
		grid.indent = n.indent
	}
	var text strings.Builder // stays empty until the first change
	indentation, unread := strings.Repeat(" ", int(grid.indent)), n.Text
	isUnchanged := height == oldHeight
	for y := range max(height, oldHeight) {
		var line string
		previousLines := n.Text[:len(n.Text)-len(unread)]
		if y < oldHeight {
			line, unread, _ = strings.Cut(unread, "\n")
		}
		if y >= height {
			continue
		}
		oldRow := line[min(len(indentation), len(line)):]
		newRow := formatRow(y, oldRow)
		if newRow != oldRow {
			line = indentation + newRow
			if isUnchanged {
				isUnchanged = false
				text.Grow(len(n.Text) + len(newRow))
				text.WriteString(previousLines)
			}
		}
		if !isUnchanged {
			text.WriteString(line)
			text.WriteByte('\n')
		}
	}
	if isUnchanged {
		return n
	}
	text.WriteString(unread)
	grid.Text = text.String()
	return grid
}

// TrimGrid returns the first height rows of n as a grid, followed by at most one blank line.
// n is a grid, a string or nil.
func (n *Node) TrimGrid(height int) *Node {
	if n == nil {
		return nil
	}
	end := 0
	for range height {
		end = findLineEnd(n.Text, end)
	}
	switch {
	case n.Kind != Grid:
		return &Node{Kind: Grid, style: blockScalarStyle, Text: strings.TrimSuffix(n.Text[:end], "\n") + "\n"}
	case len(n.Text)-end > 1:
		return &Node{Kind: Grid, style: blockScalarStyle, Text: n.Text[:end] + "\n", indent: n.indent}
	}
	return n
}
