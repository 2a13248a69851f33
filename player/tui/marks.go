package tui

import (
	"tilery/internal/tui"
	"tilery/player"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

// The weight of each mark's colour.
const (
	legalCellStrength  = 0.14
	hintCellStrength   = 0.3
	hintTargetStrength = 0.55
	errorCellStrength  = 0.6
)

// addMarks adds the legal cells, the hint and the cell of a script error to grid.
func addMarks(grid *render.Grid, view *player.GameView, screen *tui.Screen) {
	theme, hasTints, target := &screen.Theme, screen.SupportsTints(), view.Hint.Target
	if view.LegalCells != nil {
		for _, cell := range grid.Positions() {
			if view.LegalCells.Has(cell) {
				grid.AddMark(cell, render.Mark{Kind: render.MarkTint, Color: theme.Strong.FG, Strength: legalCellStrength, Underline: !hasTints})
			}
		}
	}
	for _, cell := range view.Hint.Cells {
		if !isAt(target, cell) {
			grid.AddMark(cell, render.Mark{Kind: render.MarkTint, Color: theme.Accent.FG, Strength: hintCellStrength, Underline: !hasTints})
		}
	}
	if target != nil {
		// Without tints, only the cursor is in reverse video, so that the two differ.
		mark := render.Mark{Kind: render.MarkHighlight, Color: theme.Success.FG, Strength: hintTargetStrength, Underline: isCursorShown(view) && !hasTints}
		if view.PlayerPosition != nil {
			mark.Glyph = getArrowGlyph(target.Sub(*view.PlayerPosition))
		}
		grid.AddMark(*target, mark)
	}
	if location := view.Error; location != nil && location.OnCell && location.Path == view.Game.Path() {
		grid.AddMark(location.At, render.Mark{Kind: render.MarkHighlight, Color: theme.Error.FG, Strength: errorCellStrength})
	}
}

func isCursorShown(view *player.GameView) bool {
	isCovered := isAt(view.PlayerPosition, view.Cursor) || isAt(view.Hint.Target, view.Cursor)
	return view.HasCursor && !isCovered && view.Result == nil
}

// drawGridWithCursor draws the grid, and the cursor as a frame that keeps the colours of
// its cell. Without tints, the cursor is reverse video, which swaps those colours.
func (b *boardPanel) drawGridWithCursor(view *player.GameView, screen *tui.Screen) {
	cursorColor := screen.Theme.Key.FG
	if view.LegalCells != nil && !view.LegalCells.Has(view.Cursor) {
		cursorColor = screen.Theme.Muted.FG
	}
	hasGlyphFrame := false
	switch {
	case !isCursorShown(view):
	case b.camera.ShowsArt():
		b.grid.AddMark(view.Cursor, render.Mark{Kind: render.MarkCursor, Color: cursorColor})
	case screen.SupportsTints():
		hasGlyphFrame = true
	default:
		b.grid.AddMark(view.Cursor, render.Mark{Kind: render.MarkHighlight})
	}
	b.camera.Draw(b.renderer, &b.grid)
	if hasGlyphFrame {
		b.camera.DrawGlyphCursor(b.renderer, &b.grid, view.Cursor, cursorColor)
	}
}

// isAt reports whether position is not nil and equals cell.
func isAt(position *tilemap.Point, cell tilemap.Point) bool {
	return position != nil && *position == cell
}

// getArrowGlyph returns the arrow for a step to an adjacent cell, or "" for any other step.
func getArrowGlyph(step tilemap.Point) string {
	return map[tilemap.Point]string{{Y: -1}: "↑", {Y: 1}: "↓", {X: -1}: "←", {X: 1}: "→"}[step]
}
