package tui

import (
	"slices"

	"tilery/editor/pixel"
	"tilery/internal/tui"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

// drawPanel draws the tool options, the colours and the previews.
func (p *pixelPage) drawPanel(canvas tui.Canvas) {
	if canvas.Width() == 0 {
		return
	}
	canvas.Fill(canvas.Theme.Panel)
	canvas.SubCanvas(0, 0, 1, canvas.Height()).FillGlyph("│", canvas.Theme.Faint)
	options, remaining := canvas.SubCanvas(2, 0, canvas.Width()-3, canvas.Height()).SplitRows(1)
	p.page.sidePanel.drawToolOptions(options)
	maxColorRows := max(canvas.Height()/6, 4)
	_, remaining = remaining.SplitRows(p.drawColors(remaining.SubCanvas(0, 0, remaining.Width(), 1+maxColorRows)))
	p.drawPreviews(remaining)
}

// drawColors draws a heading, the sprite's own colours and, from a new row, those of the tileset.
// It scrolls to keep the current colour visible, and returns the number of rows that it used.
func (p *pixelPage) drawColors(canvas tui.Canvas) (rowCount int) {
	theme, current := canvas.Theme, p.session.Context().Toolbox.Palette.CurrentTile()
	p.page.drawHeading(canvas, "COLOUR "+current.Name,
		newPanelButton(theme, "add", "colour-add"), newPanelButton(theme, "change", "colour-change"), newPanelButton(theme, "alpha", "alpha"))
	_, grid := canvas.SplitRows(1)
	columnCount := max((grid.Width()-1)/2, 1)
	ownTiles, suggestedTiles := p.session.Drawing().ListColors()
	rows := slices.Collect(slices.Chunk(ownTiles, columnCount))
	if len(rows) == 0 { // so that the other colours do not move at the first stroke
		rows = append(rows, nil)
		grid.DrawText(0, 0, "none used yet", theme.Faint)
	}
	rows = slices.AppendSeq(rows, slices.Chunk(suggestedTiles, columnCount))
	currentRow := 0
	for index, row := range rows {
		if slices.Contains(row, current) {
			currentRow = index
		}
	}
	firstRow := p.scrollColors(grid, currentRow, len(rows))
	visibleRows := rows[firstRow:min(firstRow+grid.Height(), len(rows))]
	for y, row := range visibleRows {
		for x, tile := range row {
			area := grid.SubCanvas(2*x, y, 2, 1)
			drawColorSwatch(area, tile, tile == current)
			p.page.bindCommand(area, "colour "+tile.Name)
			if p.page.mouse.screenPosition.In(area.Bounds()) {
				p.page.tooltip = tile.Name + ", with the symbol " + tile.Glyph
			}
		}
	}
	grid.DrawScrollbar(firstRow, len(rows))
	return 1 + len(visibleRows)
}

// scrollColors returns the first visible row of the colours. The wheel scrolls them as it does the
// tiles of a map, and a change of the current colour's row scrolls to that row.
func (p *pixelPage) scrollColors(grid tui.Canvas, currentRow, rowCount int) int {
	scroll := &p.page.sidePanel.palette
	scroll.screenBounds = grid.Bounds()
	if currentRow != p.revealedColorRow {
		p.revealedColorRow = currentRow
		scroll.firstRow = max(min(scroll.firstRow, currentRow), currentRow-grid.Height()+1)
	}
	scroll.firstRow = max(min(scroll.firstRow, rowCount-grid.Height()), 0)
	return scroll.firstRow
}

// drawColorSwatch draws the colour tile with its symbol. A translucent colour is drawn over the checkerboard.
func drawColorSwatch(area tui.Canvas, tile *tilemap.Tile, isCurrent bool) {
	if !area.Screen().SupportsTints() {
		cell := renderColorSymbol(tile)
		cell.Style.Standout = isCurrent
		area.DrawText(0, 0, cell.Text, cell.Style)
		return
	}
	value := pixel.GetTileColor(tile)
	background := compositeColor(render.RGB(lightCheckerColor), value, 1)
	style := tui.Style{FG: render.BlendColors(background, getContrastingColor(background), 0.6), BG: background}
	text := tile.Glyph
	switch {
	case isCurrent:
		text, style.FG, style.Bold = "[]", getContrastingColor(background), true
	case value.A < 255 && tui.TextWidth(text) == 1:
		text += "░"
	}
	area.Fill(style)
	area.DrawText(0, 0, text, style)
}
