package tui

import (
	"image"
	"time"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"tilery/internal/diag"
)

// Canvas is a rectangle of the screen to draw on. Coordinates are columns and
// rows from its top left corner, and drawing is clipped to it.
type Canvas struct {
	Theme  *Theme
	screen *Screen
	bounds image.Rectangle
}

// Screen returns the screen that the canvas is part of.
func (c Canvas) Screen() *Screen { return c.screen }

// Bounds returns the rectangle of the canvas in screen coordinates, which are
// those of [Mouse.Position].
func (c Canvas) Bounds() image.Rectangle { return c.bounds }

// Width returns the number of columns.
func (c Canvas) Width() int { return c.bounds.Dx() }

// Height returns the number of rows.
func (c Canvas) Height() int { return c.bounds.Dy() }

// SubCanvas returns the intersection of the canvas with the given rectangle.
func (c Canvas) SubCanvas(x, y, width, height int) Canvas {
	corner := c.bounds.Min.Add(image.Pt(x, y))
	c.bounds = c.bounds.Intersect(image.Rectangle{Min: corner, Max: corner.Add(image.Pt(width, height))})
	return c
}

// Row returns the canvas of row y.
func (c Canvas) Row(y int) Canvas { return c.SubCanvas(0, y, c.Width(), 1) }

// Inset returns the canvas without marginX columns on the left and right, and
// marginY rows at the top and bottom.
func (c Canvas) Inset(marginX, marginY int) Canvas {
	return c.SubCanvas(marginX, marginY, c.Width()-2*marginX, c.Height()-2*marginY)
}

// Centered returns a centred rectangle of the given size, clipped to the canvas.
func (c Canvas) Centered(width, height int) Canvas {
	return c.SubCanvas((c.Width()-width)/2, (c.Height()-height)/2, width, height)
}

// SplitRows returns the rows above y, and the rows from y on.
func (c Canvas) SplitRows(y int) (top, bottom Canvas) {
	y = max(y, 0)
	return c.SubCanvas(0, 0, c.Width(), y), c.SubCanvas(0, y, c.Width(), c.Height())
}

// SplitColumns returns the columns to the left of x, and the columns from x on.
func (c Canvas) SplitColumns(x int) (left, right Canvas) {
	x = max(x, 0)
	return c.SubCanvas(0, 0, x, c.Height()), c.SubCanvas(x, 0, c.Width(), c.Height())
}

// Fill fills the canvas with spaces in style.
func (c Canvas) Fill(style Style) { c.FillGlyph(" ", style) }

// FillGlyph fills the canvas with glyph, which must be printable and one column wide.
func (c Canvas) FillGlyph(glyph string, style Style) {
	for y := c.bounds.Min.Y; y < c.bounds.Max.Y; y++ {
		for x := c.bounds.Min.X; x < c.bounds.Max.X; x++ {
			c.screen.frame.setGlyph(x, y, glyph, 1, style)
		}
	}
}

// DrawText draws text on one row, and returns the column after it. Control
// characters are replaced, so text may be untrusted. If text passes the right
// edge, it is truncated with an ellipsis.
func (c Canvas) DrawText(x, y int, text string, style Style) int {
	end, isTruncated := c.DrawGlyphs(x, y, diag.SanitizeLine(text), style)
	if isTruncated && x < c.Width() {
		c.DrawGlyphs(c.Width()-1, y, "…", style)
	}
	return end
}

// DrawTextRight draws text right-aligned on row y, and returns its first column.
func (c Canvas) DrawTextRight(y int, text string, style Style) int {
	x := max(c.Width()-TextWidth(text), 0)
	c.DrawText(x, y, text, style)
	return x
}

// DrawTextCentered draws text centred on row y.
func (c Canvas) DrawTextCentered(y int, text string, style Style) {
	c.DrawText(max(c.Width()-TextWidth(text), 0)/2, y, text, style)
}

// DrawGlyphs is DrawText for text that is known to be printable. It adds no
// ellipsis, and reports whether text passed the right edge.
func (c Canvas) DrawGlyphs(x, y int, text string, style Style) (end int, isTruncated bool) {
	if y < 0 || y >= c.Height() {
		return x, false
	}
	for text != "" {
		glyph, width := text[:1], 1
		// An ASCII character is a whole glyph, unless a combining mark may follow it.
		if text[0] >= utf8.RuneSelf || len(text) > 1 && text[1] >= utf8.RuneSelf {
			glyph, _, width, _ = uniseg.FirstGraphemeClusterInString(text, -1)
		}
		if x+width > c.Width() {
			return max(x, c.Width()), true
		}
		if x >= 0 && width > 0 {
			c.screen.frame.setGlyph(c.bounds.Min.X+x, c.bounds.Min.Y+y, glyph, width, style)
		}
		x += width
		text = text[len(glyph):]
	}
	return x, false
}

// SetCaret shows the terminal's text cursor at x, y while the page is on top.
func (c Canvas) SetCaret(x, y int) {
	if position := c.bounds.Min.Add(image.Pt(x, y)); position.In(c.bounds) {
		c.screen.frame.Caret = position
	}
}

// minRedrawDelay limits animations to about 30 frames a second.
const minRedrawDelay = 33 * time.Millisecond

// RedrawAfter requests another frame after delay, for an animation. The request ends with the
// next frame, so no timer runs once the animation is not drawn.
func (c Canvas) RedrawAfter(delay time.Duration) {
	delay = max(delay, minRedrawDelay)
	if c.screen.redrawDelay == 0 || delay < c.screen.redrawDelay {
		c.screen.redrawDelay = delay
	}
}

// OnClick makes a left click on the canvas call handler while the page is on top.
// The page does not receive the events of that click. Where areas overlap, the one
// that was registered last is used.
func (c Canvas) OnClick(handler func()) {
	c.screen.clickTargets = append(c.screen.clickTargets, clickTarget{c.bounds, handler})
}

// BindClickToKey makes a left click on the canvas dispatch key.
func (c Canvas) BindClickToKey(key Key) {
	c.OnClick(func() { c.screen.DispatchEvent(key) })
}
