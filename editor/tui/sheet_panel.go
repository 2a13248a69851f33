package tui

import (
	"image"

	"tilery/editor/tools"
	"tilery/internal/tui"
	"tilery/player/tui/mapview"
)

// sheetPanel is the section of the side panel that shows a sheet.
type sheetPanel struct {
	view sheetView
	// screenBounds is where the grid was last drawn. It is empty while the grid is not shown.
	screenBounds image.Rectangle
}

// drawPanel draws a heading on the first row of canvas, and the grid on any others.
func (s *sheetPanel) drawPanel(p *page, canvas tui.Canvas) {
	picker := p.editor.Toolbox.SheetPicker
	page, _ := picker.CurrentPage()
	heading, grid := canvas.SplitRows(1)
	buttonsX := heading.Width()
	if grid.Height() > 0 {
		s.screenBounds = grid.Bounds()
		s.view.drawGrid(p, grid, func(artSize image.Point) mapview.Scale { return choosePanelScale(p, page, artSize) })
		buttonsX = s.view.drawScrollButtons(heading)
		if name := s.view.getHoverName(page); name != "" {
			p.tooltip = name
		}
	}
	heading, _ = heading.SplitColumns(buttonsX)
	openButton := newPanelButton(canvas.Theme, "open", "sheet")
	title, _ := heading.SplitColumns(heading.Width() - len(openButton.label) - 1)
	p.drawButton(heading, title.Width()+1, openButton)
	if label := "SHEET "; len(label)+tui.TextWidth(page.Name) <= title.Width() {
		title.DrawText(title.DrawText(0, 0, label, canvas.Theme.Accent), 0, page.Name, canvas.Theme.Plain)
	} else {
		title.DrawText(0, 0, page.Name, canvas.Theme.Accent)
	}
	title.OnClick(func() { showSheetMenu(p) })
	if p.mouse.screenPosition.In(title.Bounds()) {
		p.tooltip = page.Name + ": click to choose another sheet"
	}
}

// choosePanelScale returns the smallest scale at which a cell is about as high as a row of text, or two for a single image.
// Half blocks would leave room for too few cells, so without graphics it returns the glyph view.
func choosePanelScale(p *page, shownPage tools.SheetPage, artSize image.Point) mapview.Scale {
	if !p.screen.HasGraphics() || !p.mapView.showsArt() {
		return mapview.Glyphs
	}
	minHeight := p.screen.CellPixels().Y // a click could miss a lower cell, unless the terminal reports pixels
	if p.screen.Capabilities().PixelMouse {
		minHeight = minHeight * 3 / 4
	}
	if shownPage.TileSize() == (image.Point{}) {
		minHeight *= 2
	}
	for _, scale := range mapview.ListScales(p.screen, artSize) {
		if scale.ScaleSize(artSize).Y >= minHeight {
			return scale
		}
	}
	return 1
}

// handleMouse reports whether event belongs to the grid. A selection becomes the tile or the stamp at once.
func (s *sheetPanel) handleMouse(p *page, event tui.Mouse) (isHandled bool) {
	isDragEvent := event.Action == tui.MouseDrag || event.Action == tui.MouseRelease
	isHandled = !isDragEvent && event.Position.In(s.screenBounds) || isDragEvent && s.view.pressedButton != ""
	if !isHandled || s.screenBounds.Empty() {
		s.view.isHovering, s.view.pressedButton = false, ""
		return false
	}
	toolbox := p.editor.Toolbox
	toolbox.SetHover(image.Point{}, false)
	if !p.editor.Status.IsError {
		p.editor.ClearStatus() // the tooltip is drawn in its place
	}
	if s.view.handleMouse(p, event) {
		p.runAction(func() error {
			selection, err := toolbox.SheetPicker.ReadSelection()
			if err != nil {
				return err
			}
			return tools.PaintWithSelection(toolbox, selection)
		})
	}
	return true
}
