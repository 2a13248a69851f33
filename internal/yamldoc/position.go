package yamldoc

import (
	"strings"
	"unicode/utf8"

	"tilery/internal/diag"
)

// Pos returns the position of the entry's key, or of the value of a list item.
func (e Entry) Pos() diag.Pos {
	if e.Key == nil {
		return e.Value.Pos()
	}
	return e.Key.Pos()
}

// Pos returns the position of a parsed node, and the zero value for any other.
func (n *Node) Pos() diag.Pos {
	if n == nil || n.doc == nil {
		return diag.Pos{}
	}
	return diag.Pos{File: n.doc.name, Line: int(n.line), Column: int(n.column)}
}

// TextPos returns the position from which to count the lines of a string, such
// that its first non-blank line gets its line number in the file.
func (n *Node) TextPos() diag.Pos {
	n = n.resolveAlias()
	pos := n.Pos()
	switch {
	case n.doc == nil:
	case n.style == blockScalarStyle:
		pos.Line++
		pos.Column = int(n.indent) + 1
	case n.style == quotedStyle:
		pos.Line += countLeadingNewlines(n.sourceText()[1:]) - countLeadingNewlines(n.Text)
		pos.Column++
	}
	return pos
}

// CountQuotedLines returns the number of lines in the file of a quoted scalar that
// contains a \n escape, which may be fewer than Text has. It is 0 for any other node.
func (n *Node) CountQuotedLines() int {
	n = n.resolveAlias()
	if n.doc == nil || n.style != quotedStyle || !strings.Contains(n.sourceText(), `\n`) {
		return 0
	}
	return 1 + strings.Count(n.sourceText(), "\n")
}

// RowPos returns the position of the rune at runeIndex in row y of [Node.Rows].
// For a node that is not a grid, it returns the position of the node.
func (n *Node) RowPos(y, runeIndex int) diag.Pos {
	if n.Kind != Grid {
		return n.Pos()
	}
	pos := n.TextPos()
	pos.Line += y
	pos.Column += runeIndex
	return pos
}

func countLeadingNewlines(text string) int {
	whitespaceLength := len(text) - len(strings.TrimLeft(text, " \t\n"))
	return strings.Count(text[:whitespaceLength], "\n")
}

// offsetToPos converts an offset in text, the content of fileName, to a line and column.
func offsetToPos(fileName, text string, offset int) diag.Pos {
	return diag.Pos{
		File:   fileName,
		Line:   strings.Count(text[:offset], "\n") + 1,
		Column: utf8.RuneCountInString(text[findLineStart(text, offset):offset]) + 1,
	}
}

// cursor is an offset in text, with its line and column. It only moves forward.
type cursor struct {
	text                 string
	offset, line, column int
}

// seekPosition advances to line and column, or to maxOffset if that comes first.
func (c *cursor) seekPosition(line, column, maxOffset int) {
	text := c.text
	for c.line < line {
		lineLength := strings.IndexByte(text[c.offset:min(maxOffset, len(text)-1)], '\n')
		if lineLength < 0 {
			break
		}
		c.offset += lineLength + 1
		c.line++
		c.column = 1
	}
	for (c.line < line || c.line == line && c.column < column) && c.offset < maxOffset && text[c.offset] != '\n' {
		_, size := utf8.DecodeRuneInString(text[c.offset:])
		c.offset += size
		c.column++
	}
}

func (c *cursor) seekOffset(offset int) { c.seekPosition(len(c.text), 0, offset) }
