package mapview

import (
	"image/color"
	"strings"

	"tilery/internal/tui"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

// findColorBelowMob returns the background under the mob in stack, or the zero
// colour if stack has no mob.
func findColorBelowMob(renderer *render.TextRenderer, stack []render.StackEntry) color.RGBA {
	for i, entry := range stack {
		if entry.Layer.Name() == tilemap.Mob {
			return renderer.RenderStack(stack[:i]).BG
		}
	}
	return color.RGBA{}
}

// drawSeamlessCell fills square with cell, which is at the given map position.
// colorBelowMob is the result of findColorBelowMob.
func (c *Camera) drawSeamlessCell(square tui.Canvas, cell render.Cell, colorBelowMob color.RGBA, position tilemap.Point, pieces *pieceFinder) {
	hasMob := colorBelowMob.A != 0
	const minZoomForMobTint, mobTintStrength = 3, 0.3
	if hasMob && colorBelowMob == cell.BG && c.Zoom >= minZoomForMobTint && !isTexture(cell) {
		cell.BG = render.BlendColors(cell.BG, cell.FG, mobTintStrength) // a lone glyph is hard to find in a large cell
	}
	hasOwnBackground := hasMob && colorBelowMob != cell.BG
	switch {
	case hasOwnBackground && !c.JoinsMobs && square.Screen().SupportsTints():
		coversBorder := func(part tilemap.Point) bool { return pieces.coversBorder(position, part) }
		drawInsetBlock(square, cell, applyCheckerboard(colorBelowMob, position), coversBorder)
	case isTexture(cell) && (!hasMob || c.JoinsMobs):
		if isFullBlock(cell) {
			cell.BG = cell.FG // some fonts leave a gap between rows of blocks
		}
		square.FillGlyph(string([]rune(cell.Text)[0]), tui.Style(cell.Style))
	default:
		if !hasOwnBackground {
			cell.BG = applyCheckerboard(cell.BG, position)
		}
		square.Fill(tui.Style(cell.Style))
		DrawCell(square, square.Width()/2-1, square.Height()/2, cell)
	}
}

// isTexture reports whether the glyph of cell is a pattern that can be repeated to fill any area.
func isTexture(cell render.Cell) bool { return strings.Trim(cell.Text, "█▓▒░#") == "" }

func isFullBlock(cell render.Cell) bool { return cell.Text == "██" }

// applyCheckerboard darkens background at every other position, so that the
// player can count cells.
func applyCheckerboard(background color.RGBA, position tilemap.Point) color.RGBA {
	if (position.X+position.Y)%2 == 0 {
		return render.BlendColors(background, render.DefaultBackground(), 0.22)
	}
	return background
}

// drawInsetBlock draws cell with a border of floorColor, which separates adjacent mobs. The border
// is half a character thick, and is omitted where coversBorder is true: see [pieceFinder.coversBorder].
func drawInsetBlock(square tui.Canvas, cell render.Cell, floorColor color.RGBA, coversBorder func(part tilemap.Point) bool) {
	innerWidth, innerHeight := square.Width()-2, max(square.Height()-2, 1)
	// Each of these has the starts of the three parts along its axis, and then their end.
	columns, rows := [4]int{0, 1, 1 + innerWidth, 2 + innerWidth}, [4]int{0, 1, 1 + innerHeight, 2 + innerHeight}
	for index := range tilemap.IteratePoints(tilemap.Rect{Max: tilemap.Pt(3, 3)}) {
		area := square.SubCanvas(columns[index.X], rows[index.Y], columns[index.X+1]-columns[index.X], rows[index.Y+1]-rows[index.Y])
		if glyph := chooseBorderGlyph(index.Sub(tilemap.Pt(1, 1)), coversBorder); glyph == "█" {
			area.Fill(tui.Style(cell.Style))
		} else {
			area.FillGlyph(glyph, tui.Style{FG: cell.BG, BG: floorColor})
		}
	}
	cell.Bold = true
	DrawCell(square, innerWidth/2, square.Height()/2, cell)
}

// quadrantGlyphs is indexed by a bit for each filled quadrant: top left, top right, bottom left, bottom right.
const quadrantGlyphs = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"

// chooseBorderGlyph returns the glyph for the characters in a part of an inset block.
func chooseBorderGlyph(part tilemap.Point, coversBorder func(part tilemap.Point) bool) string {
	// Only the outer half of a character belongs to the border.
	columns, rows := [2]int{min(part.X, 0), max(part.X, 0)}, [2]int{min(part.Y, 0), max(part.Y, 0)}
	filledBits := 0
	for quadrant := range 4 {
		if coversBorder(tilemap.Pt(columns[quadrant%2], rows[quadrant/2])) {
			filledBits |= 1 << quadrant
		}
	}
	return string([]rune(quadrantGlyphs)[filledBits])
}

// drawButton draws cell in square, with a gap to the adjacent cells.
func drawButton(square tui.Canvas, cell render.Cell) {
	button, _ := square.SplitColumns(square.Width() - 1)
	style := tui.Style(cell.Style)
	style.Bold = true
	button.SubCanvas(0, 1, button.Width(), max(button.Height()-2, 1)).Fill(style)
	labelRow := button.Row(button.Height() / 2)
	glyph := strings.TrimRight(cell.Text, " ")
	labelRow.DrawGlyphs((button.Width()-tui.TextWidth(glyph))/2, 0, glyph, style)
	switch {
	case !button.Screen().SupportsTints():
	case button.Height() == 2:
		button.Row(0).FillGlyph("▃", tui.Style{FG: cell.BG})
	default:
		button.Row(0).FillGlyph("▆", tui.Style{FG: cell.BG})
		button.Row(button.Height()-1).FillGlyph("▂", tui.Style{FG: button.Theme.Background.BG, BG: cell.BG})
	}
}
