package mapview

import (
	"image/color"
	"strings"

	"tilery/internal/tui"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

// DrawGlyphCursor frames the cell of grid at position, and changes none of its colours. Call it after
// [Camera.Draw], in the glyph view. The frame has frameColor, unless that is too similar to the cell's.
func (c *Camera) DrawGlyphCursor(renderer *Renderer, grid *render.Grid, position tilemap.Point, frameColor color.RGBA) {
	if !position.In(grid.Window()) {
		return
	}
	cell := renderer.Text.RenderCell(grid, position)
	offset := position.Sub(c.Origin)
	square := c.canvas.SubCanvas(2*c.Zoom*offset.X, c.Zoom*offset.Y, 2*c.Zoom, c.Zoom)
	style := tui.Style{FG: frameColor, BG: cell.BG, Bold: true}
	if isTexture(cell) {
		style.BG = cell.AverageColor()
	}
	if isFullBlock(cell) {
		style.BG = cell.FG
	}
	const maxDarkLuminance = 120
	if color.GrayModel.Convert(style.BG).(color.Gray).Y > maxDarkLuminance {
		style.FG = render.DefaultBackground()
	}
	right, bottom := square.Width()-1, square.Height()-1
	switch {
	case c.Zoom > 1 && c.Seamless:
		square.DrawGlyphs(0, 0, "┏", style)
		square.DrawGlyphs(right, 0, "┓", style)
		square.DrawGlyphs(0, bottom, "┗", style)
		square.DrawGlyphs(right, bottom, "┛", style)
	case c.Zoom > 1:
		if c.Zoom > 2 || tui.TextWidth(strings.TrimRight(cell.Text, " ")) < 2 { // otherwise it would cover the glyph
			square.DrawGlyphs(0, c.Zoom/2, "[", style)
		}
		square.DrawGlyphs(right-1, c.Zoom/2, "]", style) // the last column is the gap between buttons
	case cell.Text == render.BlankGlyph || isTexture(cell):
		square.DrawGlyphs(0, 0, "[]", style)
	case strings.HasSuffix(cell.Text, " "):
		square.DrawGlyphs(1, 0, "◀", style)
	default:
		cell.Bold = true
		cell.Underline = true
		DrawCell(square, 0, 0, cell)
	}
}
