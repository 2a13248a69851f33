package tui

import "image"

// Frame is the contents of the whole screen.
type Frame struct {
	Width, Height int
	// Cells is in row order. The cell to the right of a wide glyph has no text.
	Cells []Cell
	// Caret is the position of the text cursor. It is negative if that is hidden.
	Caret image.Point
	// Images holds the images that Cells refers to. It is empty unless the driver has graphics.
	Images []PlacedImage
}

// Cell is a glyph with its style.
type Cell struct {
	Text  string
	Style Style
	// ImageNumber is n if the cell shows a part of Frame.Images[n-1], and 0 if it shows only text.
	ImageNumber uint16
}

// setSize sets the size of the frame. The contents of its cells are then unspecified.
func (f *Frame) setSize(width, height int) {
	if width != f.Width || height != f.Height {
		*f = Frame{Width: width, Height: height, Cells: make([]Cell, width*height)}
	}
}

// setGlyph puts glyph, which is width columns wide and must fit in the frame, at
// x, y. A wide glyph that it partly overwrites becomes a space.
func (f *Frame) setGlyph(x, y int, glyph string, width int, style Style) {
	row := f.Cells[y*f.Width:][:f.Width]
	if style.BG.A == 0 {
		style.BG = row[x].Style.BG
	}
	if row[x].Text == "" && x > 0 {
		row[x-1].Text = " "
	}
	if end := x + width; end < len(row) && row[end].Text == "" {
		row[end].Text = " "
	}
	row[x] = Cell{Text: glyph, Style: style}
	for i := 1; i < width; i++ {
		row[x+i] = Cell{Style: style}
	}
}
