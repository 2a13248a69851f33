package tui

import (
	"image"
	"slices"

	"tilery/editor/clipboard"
	"tilery/editor/document"
	"tilery/internal/tui"
	"tilery/player/tui/mapview"
	"tilery/tilemap"
	"tilery/tilemap/render"
	"tilery/tilemap/render/raster"
)

// theirView draws their side of the current map's merge conflicts, beside the map and scrolled with it.
type theirView struct {
	page     *page
	viewport viewport
	grid     render.Grid

	// theirGrid is the map with their side of the grid conflict whose Source is gridSource, unless gridErr is set.
	theirGrid  *tilemap.Map
	gridErr    error
	gridSource any

	// isPressed is true during a drag that began in this view, at startCell.
	isPressed bool
	startCell tilemap.Point
}

// isVisible reports whether the view is on, and the two sides of the current map have different cells.
func (v *theirView) isVisible() bool {
	e := v.page.editor
	return e.View.ShowTheirSide && hasCellsInConflict(e.Document().Map())
}

func hasCellsInConflict(m *tilemap.Map) bool {
	return slices.ContainsFunc(m.Conflicts(), func(conflict tilemap.Conflict) bool { return conflict.Kind != tilemap.KeyConflict })
}

// splitCanvas divides canvas between the map and this view, and draws their headings. If the view
// is not visible, theirArea is empty.
func (v *theirView) splitCanvas(canvas tui.Canvas) (ourArea, theirArea tui.Canvas) {
	if !v.isVisible() {
		return canvas.SplitColumns(canvas.Width())
	}
	ourArea, theirArea = canvas.SplitColumns((canvas.Width() - 1) / 2) // so that theirArea shows every cell that ourArea does
	divider, theirArea := theirArea.SplitColumns(1)
	divider.FillGlyph("│", canvas.Theme.Faint)
	return v.drawHeading(ourArea, "OURS", tilemap.Ours), v.drawHeading(theirArea, "THEIRS", tilemap.Theirs)
}

// drawHeading draws the title and the buttons of side on the first row of canvas, and returns the other rows.
func (v *theirView) drawHeading(canvas tui.Canvas, title string, side tilemap.Side) tui.Canvas {
	heading, rest := canvas.SplitRows(1)
	v.page.drawHeading(heading.Inset(1, 0), title,
		newPanelButton(canvas.Theme, "take "+side.String(), "take-"+side.String()),
		newPanelButton(canvas.Theme, "take all", "all-"+side.String()))
	return rest
}

// drawMap draws the cells that the map view, which has been drawn, shows.
func (v *theirView) drawMap(canvas tui.Canvas) {
	v.viewport.screenBounds = image.Rectangle{}
	if !v.isVisible() {
		v.theirGrid, v.gridSource = nil, nil
		return
	}
	doc, ourView := v.page.editor.Document(), &v.page.mapView
	m, err := v.loadTheirGrid(doc)
	if err != nil {
		for y, line := range tui.WrapText("Their side cannot be shown: "+err.Error(), canvas.Width()-2) {
			canvas.DrawText(1, y, line, canvas.Theme.Error)
		}
		return
	}
	rulerWidth := measureRulerWidth(m)
	v.viewport.screenBounds = canvas.Bounds()
	v.viewport.followViewport(canvas.SubCanvas(rulerWidth, 1, canvas.Width(), canvas.Height()), ourView.currentViewport(), m)
	v.viewport.drawRulers(canvas, rulerWidth, doc.Cursor)
	window := v.viewport.getWindow()
	loadGrid := func() { v.grid.LoadSampled(ourView.newScene(clipboard.ListLayers(m)), window, doc.Scale()) }
	drawGrid := func() {
		ourView.addSelectionMarks(&v.grid)
		if doc.Zoom > 0 {
			mapview.DrawImage(v.viewport.camera.Canvas(), raster.DrawOverview(v.page.renderer.Text, &v.grid))
		} else {
			v.viewport.camera.Draw(v.page.renderer, &v.grid)
		}
	}
	if m != doc.Map() {
		loadGrid()
		drawGrid()
		return
	}
	for _, position := range doc.RunWithTheirCells(window, loadGrid) {
		v.grid.AddMark(position, render.Mark{Kind: render.MarkLabel, Color: render.RGB(warningColor), Glyph: "?"})
	}
	addConflictMarks(&v.grid, m)
	drawGrid()
}

// loadTheirGrid returns their whole map if the map of doc has a grid conflict, and otherwise that map itself.
func (v *theirView) loadTheirGrid(doc *document.Document) (*tilemap.Map, error) {
	conflicts := doc.Map().Conflicts()
	index := slices.IndexFunc(conflicts, func(conflict tilemap.Conflict) bool { return conflict.Kind == tilemap.GridConflict })
	if index < 0 {
		return doc.Map(), nil
	}
	if source := conflicts[index].Source; source != v.gridSource {
		file, err := doc.File.ResolveConflict(index, tilemap.Theirs)
		v.theirGrid, v.gridErr, v.gridSource = nil, err, source
		if err == nil {
			v.theirGrid = file.Map
		}
	}
	return v.theirGrid, v.gridErr
}

// handleMouse moves the cursor on a click in the view, selects on a drag, and scrolls both sides
// on the wheel. It reports whether it has used event.
func (v *theirView) handleMouse(event tui.Mouse) (isHandled bool) {
	isInside := event.Position.In(v.viewport.screenBounds)
	if !isInside && !v.isPressed {
		return false
	}
	e := v.page.editor
	cell, isOnMap := v.viewport.locateMouse(event)
	switch {
	case event.Action == tui.MouseWheel:
		v.page.mapView.currentViewport().camera.ScrollBy(event.Scroll.Mul(wheelScrollBlocks))
	case event.Action == tui.MousePress && isOnMap:
		v.isPressed, v.startCell = true, cell
		e.ClearStatus()
		e.Document().SetSelection(nil)
		e.Toolbox.SetCursor(cell)
		v.page.mapView.currentViewport().lastCursor = e.Document().Cursor // a click does not scroll
	case !v.isPressed:
		return false
	case event.Action == tui.MouseDrag:
		e.Document().SetSelection(tilemap.SelectRegion(tilemap.RectOf(v.startCell, cell), tilemap.AllCells))
	default:
		v.isPressed = false
	}
	return true
}

// addConflictMarks marks the cells of m that have a conflict.
func addConflictMarks(grid *render.Grid, m *tilemap.Map) {
	for _, conflict := range m.Conflicts() {
		if conflict.Kind == tilemap.CellConflict {
			grid.AddMark(conflict.Position, render.Mark{Kind: render.MarkTint, Color: render.RGB(conflictColor), Strength: 0.3, Underline: true})
		}
	}
}
