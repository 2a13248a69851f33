package tui

// DrawBox draws a border with title along the edge of the canvas, and returns the
// cleared interior.
func (c Canvas) DrawBox(title string) Canvas {
	right, bottom := c.Width()-1, c.Height()-1
	borderStyle := c.Theme.Faint
	c.Fill(c.Theme.Panel)
	c.Row(0).FillGlyph("─", borderStyle)
	c.Row(bottom).FillGlyph("─", borderStyle)
	c.SubCanvas(0, 0, 1, bottom).FillGlyph("│", borderStyle)
	c.SubCanvas(right, 0, 1, bottom).FillGlyph("│", borderStyle)
	c.DrawText(0, 0, "╭", borderStyle)
	c.DrawText(right, 0, "╮", borderStyle)
	c.DrawText(0, bottom, "╰", borderStyle)
	c.DrawText(right, bottom, "╯", borderStyle)
	if title != "" {
		c.Inset(1, 0).DrawText(0, 0, " "+title+" ", c.Theme.Accent)
	}
	return c.Inset(2, 1)
}

// DrawDialog draws a centred box, and returns its interior. That has the given
// size if the canvas is large enough. A click outside the box dispatches Esc.
func (c Canvas) DrawDialog(title string, width, height int) Canvas {
	box := c.Centered(max(width, TextWidth(title))+4, height+2)
	boxBounds := box.bounds.Sub(c.bounds.Min)
	above, _ := c.SplitRows(boxBounds.Min.Y)
	_, below := c.SplitRows(boxBounds.Max.Y)
	left, _ := c.SplitColumns(boxBounds.Min.X)
	_, right := c.SplitColumns(boxBounds.Max.X)
	for _, outside := range []Canvas{above, below, left, right} {
		outside.BindClickToKey("esc")
	}
	return box.DrawBox(title)
}

// KeyHint describes what a key does.
type KeyHint struct {
	Key   Key
	Label string
}

func (h KeyHint) measureWidth() int { return TextWidth(string(h.Key)) + 1 + TextWidth(h.Label) }

// DrawKeyHints draws as many of hints as fit on the first row. The last hint, and
// the hint for "?", are never omitted. A click on a hint dispatches its key.
func (c Canvas) DrawKeyHints(hints ...KeyHint) {
	const spacing = 2
	isRequired := func(i int) bool { return i == len(hints)-1 || hints[i].Key == "?" }
	freeWidth := c.Width() + spacing
	for i, hint := range hints {
		if isRequired(i) {
			freeWidth -= hint.measureWidth() + spacing
		}
	}
	x := 0
	for i, hint := range hints {
		width := hint.measureWidth()
		if !isRequired(i) {
			if width+spacing > freeWidth {
				continue
			}
			freeWidth -= width + spacing
		}
		c.SubCanvas(x, 0, width, 1).BindClickToKey(hint.Key)
		x = c.DrawText(x, 0, string(hint.Key), c.Theme.Key)
		x = c.DrawText(x+1, 0, hint.Label, c.Theme.Muted) + spacing
	}
}

// DrawFooter draws a bar with hints on the last row, and returns the rows above it.
func (c Canvas) DrawFooter(hints ...KeyHint) Canvas {
	body, bar := c.SplitRows(c.Height() - 1)
	bar.Fill(c.Theme.Bar)
	bar.Inset(1, 0).DrawKeyHints(hints...)
	return body
}

// DrawScrollbar draws a scrollbar in the last column, for rowCount rows of which
// firstRow is at the top of the canvas. It draws nothing if all rows fit.
func (c Canvas) DrawScrollbar(firstRow, rowCount int) {
	height := c.Height()
	if rowCount <= height {
		return
	}
	thumbHeight := max(height*height/rowCount, 1)
	thumbTop := firstRow * (height - thumbHeight) / (rowCount - height)
	c.SubCanvas(c.Width()-1, thumbTop, 1, thumbHeight).FillGlyph("┃", c.Theme.Muted)
}
