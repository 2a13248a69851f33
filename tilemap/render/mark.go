package render

import (
	"image/color"
	"slices"

	"tilery/tilemap"
)

// MarkKind is the purpose of a [Mark]. Each back end decides how to draw it.
type MarkKind uint8

// The kinds of mark.
const (
	// MarkTint blends Color into the background of the cell, as for an overlay.
	MarkTint MarkKind = iota
	// MarkLabel shows Glyph in Color, in front of the tiles.
	MarkLabel
	// MarkSelection blends Color into the background and brightens the tiles.
	MarkSelection
	// MarkHighlight draws attention to a single cell, such as that of a hint. It
	// shows Glyph, if set, where no tile has one.
	MarkHighlight
	// MarkCursor fills the cell with Color.
	MarkCursor
	// MarkPreview shows the same cell of Preview, with Strength as its opacity.
	MarkPreview
	// MarkPreviewTint tints the cell with the average colour of the same cell of
	// Preview, so that the present tiles stay legible.
	MarkPreviewTint
)

// Mark is something that is drawn on top of the tiles of a cell.
type Mark struct {
	Kind     MarkKind
	Color    color.RGBA
	Strength float64 // the weight of Color in a blend, from 0 to 1
	Glyph    string
	// Underline underlines a MarkTint in text. On a MarkHighlight it replaces
	// reverse video, to tell two highlights apart on a terminal with few colours.
	Underline bool
	Preview   *Grid // set by [Grid.AddPreview]
}

// IsSelection reports whether m is a MarkSelection that is strong enough to get reverse video
// or an outline. A faint one, such as that under the pointer, only changes colours.
func (m Mark) IsSelection() bool { return m.Kind == MarkSelection && m.Strength > 0.3 }

// HasMarks reports whether any cell has a mark.
func (g *Grid) HasMarks() bool { return len(g.marks) > 0 }

// AddMark adds mark on top of the other marks at the map position. It does
// nothing if position is outside the window.
func (g *Grid) AddMark(position tilemap.Point, mark Mark) {
	if position.In(g.window) {
		g.addMarkAtIndex(g.cellIndex(position), mark)
	}
}

// AddPreview adds a mark of the given kind and strength to each cell that differs
// in preview. kind is MarkPreview or MarkPreviewTint. preview must have the same
// window as g, and must not be loaded again while g is in use.
func (g *Grid) AddPreview(preview *Grid, kind MarkKind, strength float64) {
	for index := range g.size.X * g.size.Y {
		hasSameTiles := slices.Equal(g.stackAtIndex(index), preview.stackAtIndex(index))
		if !hasSameTiles || !slices.Equal(g.marksAtIndex(index), preview.marksAtIndex(index)) {
			g.addMarkAtIndex(index, Mark{Kind: kind, Strength: strength, Preview: preview})
		}
	}
}

// Marks returns the marks at the map position, from bottom to top. The result is
// nil outside the window, and is valid until the grid is loaded again.
func (g *Grid) Marks(position tilemap.Point) []Mark {
	if !position.In(g.window) {
		return nil
	}
	return g.marksAtIndex(g.cellIndex(position))
}

func (g *Grid) marksAtIndex(index int) []Mark {
	if len(g.marks) == 0 {
		return nil
	}
	return g.marks[index]
}

func (g *Grid) addMarkAtIndex(index int, mark Mark) {
	if len(g.marks) == 0 {
		cellCount := g.size.X * g.size.Y
		g.marks = slices.Grow(g.marks, cellCount)[:cellCount]
	}
	g.marks[index] = append(g.marks[index], mark)
}

// clearMarks removes all marks, and keeps each cell's slice for the next frame.
func (g *Grid) clearMarks() {
	for index, marks := range g.marks {
		if len(marks) > 0 {
			g.marks[index] = marks[:0]
		}
	}
	g.marks = g.marks[:0]
}
