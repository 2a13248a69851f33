package tui

import (
	"image"
	"image/color"
	"slices"

	"tilery/editor/tools"
	"tilery/internal/tui"
	"tilery/player/tui/mapview"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

// sheetView draws the current page of the toolbox's sheet picker, and selects from it with the mouse.
// The side panel and the full-screen picker each have one. The zero value is ready to use.
type sheetView struct {
	// viewportsByPage keeps the scroll position and the zoom of each page, by name.
	viewportsByPage map[string]*sheetViewport
	current         *sheetViewport // nil unless the last frame showed a grid

	pressedButton tui.Button // of the drag in progress, or ""
	dragStartCell tilemap.Point
	// hoverCell is the cell under the mouse, if isHovering is true.
	hoverCell  tilemap.Point
	isHovering bool
}

type sheetViewport struct {
	camera   mapview.Camera
	gridSize tilemap.Point
	// chosenScale is nil until the user zooms.
	chosenScale *mapview.Scale
	// revealedCursor and revealedScale are those of the last frame. A change scrolls to the cursor.
	revealedCursor tilemap.Point
	revealedScale  mapview.Scale
	isRevealed     bool
}

// computeSwatchSize returns the size of a cell of page at scale 1: the smallest multiple of the
// map's cell size that holds a whole tile.
func computeSwatchSize(page tools.SheetPage, cellSize image.Point) image.Point {
	const imagePageMultiple = 2 // larger images are reduced to fit
	tileSize := page.TileSize()
	if tileSize == (image.Point{}) {
		return cellSize.Mul(imagePageMultiple)
	}
	return cellSize.Mul(max((tileSize.X-1)/cellSize.X, (tileSize.Y-1)/cellSize.Y) + 1)
}

// drawGrid draws the page on canvas, or the reason why it cannot be read. chooseScale returns the
// scale for cells of artSize pixels, for a page that the user has not zoomed.
func (v *sheetView) drawGrid(p *page, canvas tui.Canvas, chooseScale func(artSize image.Point) mapview.Scale) {
	picker, tileset := p.editor.Toolbox.SheetPicker, p.editor.Document().Map().Tileset()
	page, _ := picker.CurrentPage()
	gridSize, err := page.ReadGridSize()
	if err != nil {
		v.current = nil
		for y, line := range tui.WrapText(err.Error(), canvas.Width()) {
			canvas.DrawText(0, y, line, canvas.Theme.Warning)
		}
		return
	}
	v.current = v.getViewport(page.Name)
	viewport, camera := v.current, &v.current.camera
	viewport.gridSize = gridSize
	camera.ArtSize = computeSwatchSize(page, tileset.CellSize())
	camera.Scale = chooseScale(camera.ArtSize)
	if chosen := viewport.chosenScale; chosen != nil && (*chosen == mapview.Glyphs || slices.Contains(mapview.ListScales(p.screen, camera.ArtSize), *chosen)) {
		camera.Scale = *chosen
	}
	camera.FitToCanvas(canvas, gridSize)
	cursor, selection := picker.Cursor(), picker.SelectionBounds()
	viewport.revealCursor(cursor, v.pressedButton != "")

	hasSeveralCells := selection.Dx()*selection.Dy() > 1
	camera.DrawSwatches(p.renderer, tileset, func(position tilemap.Point) mapview.Swatch {
		swatch := mapview.Swatch{Tile: p.sheetTiles.findTile(tileset, page.GetTileName(position.Y*gridSize.X+position.X))}
		if hasSeveralCells && position.In(selection) {
			swatch.Highlight = render.RGB(selectionColor)
		}
		swatch.Outline = v.getOutline(position, cursor, camera.ShowsArt())
		return swatch
	})
}

func (v *sheetView) getOutline(position, cursor tilemap.Point, showsArt bool) color.RGBA {
	switch {
	case position == cursor:
		return render.RGB(cursorColor)
	case v.isHovering && position == v.hoverCell && showsArt:
		return render.RGB(highlightColor)
	}
	return color.RGBA{}
}

func (v *sheetView) getViewport(pageName string) *sheetViewport {
	if v.viewportsByPage == nil {
		v.viewportsByPage = map[string]*sheetViewport{}
	}
	if v.viewportsByPage[pageName] == nil {
		v.viewportsByPage[pageName] = &sheetViewport{}
	}
	return v.viewportsByPage[pageName]
}

// revealCursor scrolls to cursor if that has moved. After a jump out of view or a zoom, it centres
// cursor, so that the tiles around it are visible.
func (v *sheetViewport) revealCursor(cursor tilemap.Point, isDragging bool) {
	hasMoved := cursor != v.revealedCursor
	switch {
	case !v.isRevealed || v.camera.Scale != v.revealedScale:
		v.camera.ScrollToCell(cursor, centeringMargin)
	case hasMoved && !isDragging && !cursor.In(v.camera.FullWindow().Inset(-1)):
		v.camera.ScrollToCell(cursor, centeringMargin)
	case hasMoved:
		v.camera.ScrollToCell(cursor, 0)
	}
	v.revealedCursor, v.revealedScale, v.isRevealed = cursor, v.camera.Scale, true
}

// zoomByStep changes the scale of the current page. Without graphics, the smallest scale is the glyph view.
func (v *sheetView) zoomByStep(screen *tui.Screen, isZoomingIn bool) {
	if v.current == nil {
		return
	}
	camera := &v.current.camera
	if isZoomingIn {
		camera.Scale = camera.Scale.ZoomIn(screen, camera.ArtSize)
	} else {
		camera.Scale = camera.Scale.ZoomOut(screen, camera.ArtSize)
	}
	v.current.chosenScale = new(camera.Scale)
}

// scrollByPages scrolls by half of the visible part, times direction.
func (v *sheetView) scrollByPages(direction tilemap.Point) {
	if v.current != nil {
		size := v.current.camera.FullWindow().Size()
		v.current.camera.ScrollBy(tui.MultiplyPoints(direction, tilemap.Pt(max(size.X/2, 1), max(size.Y/2, 1))))
	}
}

// drawScrollButtons draws a button for each direction in which the grid continues, right-aligned
// on the first row of canvas. It returns the column at which they start.
func (v *sheetView) drawScrollButtons(canvas tui.Canvas) (startX int) {
	startX = canvas.Width()
	if v.current == nil {
		return startX
	}
	window := v.current.camera.FullWindow()
	for _, arrow := range []struct {
		label     string
		direction tilemap.Point
	}{{"▶", tilemap.Pt(1, 0)}, {"▼", tilemap.Pt(0, 1)}, {"▲", tilemap.Pt(0, -1)}, {"◀", tilemap.Pt(-1, 0)}} {
		startX -= 2
		style := canvas.Theme.Faint
		if window.Add(arrow.direction).In(tilemap.Rect{Max: v.current.gridSize}) {
			style = canvas.Theme.Key
		}
		canvas.DrawText(startX+1, 0, arrow.label, style)
		canvas.SubCanvas(startX, 0, 2, 1).OnClick(func() { v.scrollByPages(arrow.direction) })
	}
	return startX
}

// handleMouse selects with the left or the right button, and scrolls with the middle button and the wheel.
// It reports whether the event completed a selection.
func (v *sheetView) handleMouse(p *page, event tui.Mouse) (isSelected bool) {
	pressedButton := v.pressedButton
	if event.Action == tui.MouseRelease {
		v.pressedButton = ""
	}
	if v.current == nil {
		return false
	}
	camera, picker := &v.current.camera, p.editor.Toolbox.SheetPicker
	cell, isOnGrid := camera.LocateMouse(event)
	v.hoverCell, v.isHovering = cell, isOnGrid && event.Action == tui.MouseHover
	switch {
	case event.Action == tui.MouseWheel && event.Ctrl:
		v.zoomByStep(p.screen, event.Scroll.Y < 0)
	case event.Action == tui.MouseWheel:
		camera.ScrollBy(event.Scroll.Mul(min(wheelScrollBlocks, camera.FullWindow().Dy())))
	case event.Action == tui.MousePress && isOnGrid:
		v.pressedButton, v.dragStartCell = event.Button, cell
		if event.Button != tui.MiddleButton {
			picker.SetCursor(cell, false)
			v.current.revealedCursor = cell // a click on a partly visible cell does not scroll
		}
	case event.Action != tui.MouseDrag && event.Action != tui.MouseRelease, pressedButton == "":
	case pressedButton == tui.MiddleButton:
		camera.ScrollBy(v.dragStartCell.Sub(cell))
	default:
		picker.SetCursor(cell, true)
		return event.Action == tui.MouseRelease
	}
	return false
}

// getHoverName returns the name of the tile under the mouse, or "".
func (v *sheetView) getHoverName(page tools.SheetPage) string {
	if !v.isHovering || v.current == nil {
		return ""
	}
	return page.GetTileName(v.hoverCell.Y*v.current.gridSize.X + v.hoverCell.X)
}

// sheetTileCache keeps the tiles of sheet cells that have no ID. Renderers cache by a tile's
// address, which [tilemap.Tileset.FindTile] would change in every frame.
type sheetTileCache struct {
	tileset *tilemap.Tileset
	tiles   map[string]*tilemap.Tile
}

func (c *sheetTileCache) findTile(tileset *tilemap.Tileset, name string) *tilemap.Tile {
	if c.tileset != tileset || len(c.tiles) > tilemap.MaxTiles {
		*c = sheetTileCache{tileset, map[string]*tilemap.Tile{}}
	}
	if c.tiles[name] == nil {
		c.tiles[name] = tileset.FindTile(name)
	}
	return c.tiles[name]
}
