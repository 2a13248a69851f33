// Package mapview draws a [render.Grid] on a [tui.Canvas], for both the player and
// the editor. A [Camera] has two views:
//
//   - In the glyph view, a map cell is two columns wide and one row high, times the zoom.
//   - In the art view, a map cell is its sprite at a [Scale]. That is real pixels on a terminal
//     with graphics, and half blocks on any other.
//
// The package must not import game, player or editor.
package mapview

import (
	"image"

	"tilery/internal/tui"
	"tilery/tilemap/render"
)

// NewTextRenderer returns a renderer whose glyphs screen can display.
func NewTextRenderer(screen *tui.Screen) *render.TextRenderer {
	capabilities := screen.Capabilities()
	return &render.TextRenderer{ASCII: capabilities.ASCIIOnly, Colorless: !capabilities.FullColor}
}

// NewIcon converts cell to the icon of a list item.
func NewIcon(cell render.Cell) *tui.Cell {
	return &tui.Cell{Text: cell.Text, Style: tui.Style(cell.Style)}
}

// DrawCell draws cell on canvas, at column x and row y.
func DrawCell(canvas tui.Canvas, x, y int, cell render.Cell) {
	canvas.DrawGlyphs(x, y, cell.Text, tui.Style(cell.Style))
}

// DrawImage draws source on canvas in half blocks, with one pixel per column and
// two per row. Without tints, it shows the brightness of each pair as a character.
func DrawImage(canvas tui.Canvas, source *image.RGBA) {
	const glyphsByBrightness = " .:+##"
	supportsTints := canvas.Screen().SupportsTints()
	for y := 0; y < source.Rect.Dy(); y += 2 {
		for x := range source.Rect.Dx() {
			upper, lower := source.RGBAAt(x, y), source.RGBAAt(x, y+1)
			if supportsTints {
				canvas.DrawGlyphs(x, y/2, "▀", tui.Style{FG: upper, BG: lower})
				continue
			}
			average := render.BlendColors(upper, lower, 0.5)
			level := int(max(average.R, average.G, average.B)) / (256/len(glyphsByBrightness) + 1)
			canvas.DrawGlyphs(x, y/2, glyphsByBrightness[level:level+1], tui.Style{FG: average})
		}
	}
}
