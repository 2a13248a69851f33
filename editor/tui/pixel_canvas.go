package tui

import (
	"image"
	"image/color"

	"tilery/editor/command"
	"tilery/editor/pixel"
	"tilery/editor/tools"
	"tilery/internal/tui"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

// The two colours of the checkerboard behind transparent pixels.
const (
	darkCheckerColor  = 0x3a3d47
	lightCheckerColor = 0x4b4f5b
)

// onionSkinStrength is the opacity of the previous frame.
const onionSkinStrength = 0.35

// layOutFrameArea chooses the magnification, and returns how many columns of body the frame gets. The panel gets the rest.
func (p *pixelPage) layOutFrameArea(body tui.Canvas) (width int) {
	const minFrameAreaWidth, preferredPanelWidth, minPanelWidth = 36, 44, 24
	view, size := p.session.View(), p.session.Drawing().Document().Map().Size()
	maxWidth := max(body.Width()-preferredPanelWidth, minFrameAreaWidth)
	if body.Width()-maxWidth < minPanelWidth {
		maxWidth = body.Width()
	}
	view.ShownMagnification = view.Magnification
	if view.Magnification == 0 {
		fittingMagnification := min((maxWidth-4)/2/size.X, (body.Height()-frameListHeight-2)/size.Y)
		view.ShownMagnification = min(max(fittingMagnification, 1), command.MaxMagnification)
	}
	if maxWidth == body.Width() {
		return maxWidth
	}
	return min(max(2*view.ShownMagnification*size.X+4, minFrameAreaWidth), maxWidth)
}

// drawFrame draws the visible pixels of the current frame inside a border, and updates the toolbox's window.
func (p *pixelPage) drawFrame(canvas tui.Canvas) {
	doc, toolbox, viewport := p.session.Drawing().Document(), p.session.Context().Toolbox, p.page.mapView.currentViewport()
	magnification := p.session.View().ShownMagnification
	scrollMargin := 1
	if p.page.mouse.isPressedOnMap { // the frame must not scroll under the mouse
		scrollMargin = 0
	}
	viewport.isCursorRevealed = viewport.isCursorRevealed && viewport.camera.Zoom == magnification
	viewport.camera.Zoom, viewport.screenBounds = magnification, canvas.Bounds()
	viewport.fitToCanvas(canvas.Inset(2, 1), doc, scrollMargin)
	toolbox.Window = viewport.getWindow()
	pixelArea := viewport.camera.Canvas()
	drawFrameBorder(canvas.SubCanvas(1, 0, pixelArea.Width()+2, pixelArea.Height()+2), toolbox.Window, doc.Map().Bounds())

	painter := p.newPixelPainter()
	for position := range tilemap.IteratePoints(toolbox.Window) {
		offset := position.Sub(toolbox.Window.Min).Mul(magnification)
		painter.drawPixel(pixelArea.SubCanvas(2*offset.X, offset.Y, 2*magnification, magnification), position)
	}
}

// drawFrameBorder draws a line along each edge of canvas. It is dotted where window does not reach that edge of bounds.
func drawFrameBorder(canvas tui.Canvas, window, bounds tilemap.Rect) {
	right, bottom := canvas.Width()-1, canvas.Height()-1
	drawEdge := func(edge tui.Canvas, solidGlyph, dottedGlyph string, isEdgeVisible bool) {
		if isEdgeVisible {
			edge.FillGlyph(solidGlyph, canvas.Theme.Faint)
		} else {
			edge.FillGlyph(dottedGlyph, canvas.Theme.Warning)
		}
	}
	drawEdge(canvas.Row(0), "─", "·", window.Min.Y == bounds.Min.Y)
	drawEdge(canvas.Row(bottom), "─", "·", window.Max.Y == bounds.Max.Y)
	drawEdge(canvas.SubCanvas(0, 0, 1, bottom), "│", ":", window.Min.X == bounds.Min.X)
	drawEdge(canvas.SubCanvas(right, 0, 1, bottom), "│", ":", window.Max.X == bounds.Max.X)
	canvas.DrawText(0, 0, "╭", canvas.Theme.Faint)
	canvas.DrawText(right, 0, "╮", canvas.Theme.Faint)
	canvas.DrawText(0, bottom, "╰", canvas.Theme.Faint)
	canvas.DrawText(right, bottom, "╯", canvas.Theme.Faint)
}

// pixelPainter draws the pixels of the current frame, for one redraw of the screen.
type pixelPainter struct {
	toolbox *tools.Toolbox
	layer   *tilemap.Layer
	cursor  tilemap.Point
	// previewTiles holds the pixels that Space would change, and their new colours. A nil tile is transparent.
	previewTiles map[tilemap.Point]*tilemap.Tile
	// onionSkin is the previous frame, or nil.
	onionSkin *image.NRGBA
	// marquee, selection and selectionPreview are highlighted. The regions may be nil.
	marquee                     tilemap.Rect
	selection, selectionPreview *tilemap.Region
	showsSymbols                bool
}

func (p *pixelPage) newPixelPainter() *pixelPainter {
	drawing, view, toolbox := p.session.Drawing(), p.session.View(), p.session.Context().Toolbox
	doc, pending := drawing.Document(), toolbox.PendingInfo()
	painter := &pixelPainter{
		toolbox:          toolbox,
		layer:            doc.Layer(),
		cursor:           doc.Cursor,
		previewTiles:     findPreviewTiles(toolbox, doc.Layer()),
		marquee:          pending.Marquee.Union(p.page.mouse.getRightDragRect()),
		selectionPreview: toolbox.SelectionPreview(),
		showsSymbols:     view.ShowSymbols,
	}
	if !pending.HidesSelection {
		painter.selection = doc.Selection()
	}
	if frameCount := drawing.FrameCount(); view.ShowOnionSkin && frameCount > 1 {
		painter.onionSkin = drawing.RenderFrame((drawing.FrameIndex() + frameCount - 1) % frameCount)
	}
	return painter
}

// findPreviewTiles returns the visible cells of layer that Space would change, with their new tiles.
func findPreviewTiles(toolbox *tools.Toolbox, layer *tilemap.Layer) map[tilemap.Point]*tilemap.Tile {
	previewTiles := map[tilemap.Point]*tilemap.Tile{}
	toolbox.RunPreview(func() {
		for position := range tilemap.IteratePoints(toolbox.Window) {
			previewTiles[position] = layer.Tile(position)
		}
	})
	for position, tile := range previewTiles {
		if tile == layer.Tile(position) {
			delete(previewTiles, position)
		}
	}
	return previewTiles
}

// drawPixel fills square with the pixel at position. A pending operation is shown in full. A tool that
// has not been started only puts dots on the pixels, so that no preview can be mistaken for paint.
func (p *pixelPainter) drawPixel(square tui.Canvas, position tilemap.Point) {
	tile := p.layer.Tile(position)
	previewTile, hasPreview := p.previewTiles[position]
	if hasPreview && p.toolbox.Pending() != nil {
		tile, hasPreview = previewTile, false
	}
	cell := p.renderSymbolPixel(position, tile, hasPreview)
	if square.Screen().SupportsTints() {
		cell = p.renderColorPixel(position, tile, previewTile, hasPreview)
	}
	square.Fill(cell.Style)
	square.Centered(2, 1).DrawText(0, 0, cell.Text, cell.Style)
}

func (p *pixelPainter) isSelected(position tilemap.Point) bool {
	return position.In(p.marquee) && !p.toolbox.IsPasting() || p.selection != nil && p.selection.Has(position)
}

// getOnionColor aligns the frames at the bottom left, as a map does.
func (p *pixelPainter) getOnionColor(position tilemap.Point) color.NRGBA {
	if p.onionSkin == nil {
		return color.NRGBA{}
	}
	return p.onionSkin.NRGBAAt(position.X, position.Y+p.onionSkin.Rect.Dy()-p.layer.Map().Size().Y)
}

func (p *pixelPainter) renderColorPixel(position tilemap.Point, tile, previewTile *tilemap.Tile, hasPreview bool) tui.Cell {
	checker := getCheckerColor(position)
	background := compositeColor(checker, p.getOnionColor(position), onionSkinStrength)
	background = compositeColor(background, pixel.GetTileColor(tile), 1)
	switch {
	case p.isSelected(position):
		background = render.BlendColors(background, render.RGB(selectionColor), 0.35)
	case position.In(p.marquee), p.selectionPreview != nil && p.selectionPreview.Has(position):
		background = render.BlendColors(background, render.RGB(highlightColor), 0.14)
	}
	cell := tui.Cell{Text: "  ", Style: tui.Style{FG: getContrastingColor(background), BG: background}}
	switch {
	case position == p.cursor:
		cell.Text, cell.Style.Bold = "[]", true
	case p.toolbox.IsHovering() && position == p.toolbox.Pointer():
		cell.Text = "()"
	case hasPreview && previewTile != nil:
		cell.Text, cell.Style.FG = "··", compositeColor(background, pixel.GetTileColor(previewTile), 1)
		cell.Style.Bold = true
	case hasPreview:
		cell.Text = "××"
	case p.showsSymbols && tile != nil:
		cell.Text = tile.Glyph
	case tile == nil: // a grey pixel could otherwise pass for the checkerboard
		cell.Text, cell.Style.FG = "· ", render.BlendColors(background, cell.Style.FG, 0.15)
	}
	return cell
}

// renderSymbolPixel is for a terminal with few colours, on which only the symbols tell similar colours apart.
func (p *pixelPainter) renderSymbolPixel(position tilemap.Point, tile *tilemap.Tile, hasPreview bool) tui.Cell {
	cell := tui.Cell{Text: ". ", Style: tui.Style{FG: render.RGB(lightCheckerColor), BG: render.DefaultBackground(), Dim: true}}
	if tile != nil {
		cell = renderColorSymbol(tile)
	} else if p.getOnionColor(position).A > 0 {
		cell.Text = "::"
	}
	cell.Style.Underline = hasPreview || p.selectionPreview != nil && p.selectionPreview.Has(position)
	cell.Style.Standout = p.isSelected(position) || position == p.cursor
	if position == p.cursor {
		cell.Text = "[]"
	}
	return cell
}

// renderColorSymbol returns the symbol of the colour tile, two columns wide, in that colour.
func renderColorSymbol(tile *tilemap.Tile) tui.Cell {
	foreground, _ := tile.BG.RGB()
	text := tile.Glyph
	if tui.TextWidth(text) == 1 {
		text += text
	}
	return tui.Cell{Text: text, Style: tui.Style{FG: foreground, BG: render.DefaultBackground()}}
}

func getCheckerColor(position tilemap.Point) color.RGBA {
	if (position.X+position.Y)%2 == 0 {
		return render.RGB(darkCheckerColor)
	}
	return render.RGB(lightCheckerColor)
}

// compositeColor returns top, with its alpha multiplied by opacity, over the opaque colour background.
func compositeColor(background color.RGBA, top color.NRGBA, opacity float64) color.RGBA {
	return render.BlendColors(background, color.RGBA{R: top.R, G: top.G, B: top.B, A: 255}, opacity*float64(top.A)/255)
}

func getContrastingColor(background color.RGBA) color.RGBA {
	if pixel.IsLight(color.NRGBA(background)) {
		return render.RGB(0x000000)
	}
	return render.RGB(0xffffff)
}
