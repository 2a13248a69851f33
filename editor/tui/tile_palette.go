package tui

import (
	"image"
	"slices"

	"tilery/internal/tui"
	"tilery/player/tui/mapview"
	"tilery/tilemap"
)

const (
	// swatchWidth is the width of a tile without its name: a marker and a two-column glyph.
	swatchWidth = 3
	// swatchNameX is the column of a tile's name within its swatch.
	swatchNameX = swatchWidth + 1
)

// paletteLayout arranges tiles in a grid.
type paletteLayout struct {
	tiles                 []*tilemap.Tile
	columnCount, rowCount int
}

// newPaletteLayout leaves room for the names of tiles, if they then fit in maxRowCount rows of width.
func newPaletteLayout(tiles []*tilemap.Tile, width, maxRowCount int) paletteLayout {
	const maxNamedColumnCount, maxNameWidth = 3, 14
	columnCount := maxNamedColumnCount
	for i := 0; i < len(tiles) && len(tiles) <= columnCount*maxRowCount; i++ {
		columnCount = min(columnCount, width/(swatchNameX+min(tui.TextWidth(tiles[i].Name), maxNameWidth)))
	}
	if columnCount == 0 || len(tiles) > columnCount*maxRowCount {
		columnCount = max(width/swatchWidth, 1)
	}
	return paletteLayout{tiles, columnCount, (len(tiles) + columnCount - 1) / columnCount}
}

// tilePalette is the scroll state of the side panel's tile grid.
type tilePalette struct {
	// screenBounds is where the grid was last drawn.
	screenBounds image.Rectangle
	firstRow     int
	// revealedTile is the current tile as of the last frame. A different one is scrolled into view.
	revealedTile *tilemap.Tile
}

// drawPalette draws a heading, the tiles of layout and, on the last row, the recent tiles.
func (t *tilePalette) drawPalette(p *page, canvas tui.Canvas, layout paletteLayout) {
	theme, palette := canvas.Theme, p.editor.Toolbox.Palette
	p.drawHeading(canvas, "TILES",
		newPanelButton(theme, "find", "tile"), newPanelButton(theme, "mix", "mix"),
		newPanelButton(theme, "edit", "tile-edit"), newPanelButton(theme, "new", "tile-new"))
	_, body := canvas.SplitRows(1)
	grid, recentRow := body.SplitRows(canvas.Height() - 2)
	t.screenBounds = grid.Bounds()
	currentTile := palette.CurrentTile()
	t.updateScroll(layout, currentTile, grid.Height())

	columnWidth := canvas.Width() / layout.columnCount
	startIndex := min(t.firstRow*layout.columnCount, len(layout.tiles))
	endIndex := min(startIndex+grid.Height()*layout.columnCount, len(layout.tiles))
	for i, tile := range layout.tiles[startIndex:endIndex] {
		area := grid.SubCanvas(columnWidth*(i%layout.columnCount), i/layout.columnCount, columnWidth, 1)
		p.drawSwatch(area, tile, tile == currentTile, palette.SelectTileOnLayer)
	}
	grid.DrawScrollbar(t.firstRow, layout.rowCount)

	x := recentRow.DrawText(0, 0, "recent", theme.Faint)
	for _, tile := range palette.RecentTiles() {
		if x+swatchWidth > recentRow.Width() {
			return
		}
		p.drawSwatch(recentRow.SubCanvas(x, 0, swatchWidth, 1), tile, false, palette.SelectTileAndLayer)
		x += swatchWidth
	}
}

func (t *tilePalette) updateScroll(layout paletteLayout, currentTile *tilemap.Tile, visibleRowCount int) {
	if currentTile != t.revealedTile {
		row := slices.Index(layout.tiles, currentTile) / layout.columnCount
		t.revealedTile = currentTile
		t.firstRow = min(max(t.firstRow, row+1-visibleRowCount), row)
	}
	t.firstRow = max(min(t.firstRow, layout.rowCount-visibleRowCount), 0)
}

// drawSwatch draws tile, with its name if that fits area. A click calls selectTile with the name.
func (p *page) drawSwatch(area tui.Canvas, tile *tilemap.Tile, isCurrent bool, selectTile func(name string) error) {
	style := area.Theme.Muted
	if isCurrent {
		style = area.Theme.Key
		area.DrawText(0, 0, "▶", style)
	}
	if area.Width() > swatchNameX {
		area.DrawText(swatchNameX, 0, tile.Name, style)
	}
	p.drawTileIcon(area.SubCanvas(1, 0, 2, 1), tile)
	if p.mouse.screenPosition.In(area.Bounds()) {
		p.tooltip = tile.Name
	}
	area.OnClick(func() { p.runAction(func() error { return selectTile(tile.Name) }) })
}

// drawTileIcon draws tile on area, which has two columns: its art while the map shows art, and otherwise its glyph.
func (p *page) drawTileIcon(area tui.Canvas, tile *tilemap.Tile) {
	switch {
	case area.Bounds().Empty():
	case p.mapView.showsArt():
		p.renderer.DrawIcon(area, p.editor.Document().Map().Tileset(), tile)
	default:
		mapview.DrawCell(area, 0, 0, p.renderer.Text.RenderTile(tile))
	}
}
