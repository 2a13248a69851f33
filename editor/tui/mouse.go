package tui

import (
	"image"

	"tilery/editor/tools"
	"tilery/internal/tui"
	"tilery/tilemap"
)

// wheelScrollBlocks is how far one notch of the wheel scrolls the map.
const wheelScrollBlocks = 3

// mouseHandler handles the mouse events that are not clicks on buttons.
type mouseHandler struct {
	page           *page
	screenPosition image.Point

	// The other fields describe the gesture in progress.
	button             tui.Button
	isPressedOnMap     bool
	isPressedOnMinimap bool
	startCell, endCell tilemap.Point
}

// getRightDragRect returns the cells that a drag with the right button spans, or an empty rectangle.
func (m *mouseHandler) getRightDragRect() tilemap.Rect {
	if m.isPressedOnMap && m.button == tui.RightButton {
		return tilemap.RectOf(m.startCell, m.endCell)
	}
	return tilemap.Rect{}
}

func (m *mouseHandler) handleEvent(event tui.Mouse) {
	m.screenPosition = event.Position
	viewport := m.page.mapView.currentViewport()
	if viewport.blockSize == 0 { // the map has not been drawn yet
		return
	}
	if m.page.sidePanel.sheet.handleMouse(m.page, event) || m.page.theirView.handleMouse(event) {
		return
	}
	cell, isOnMap := viewport.locateMouse(event)
	switch event.Action {
	case tui.MouseHover:
		m.handleHover(cell, isOnMap)
	case tui.MouseWheel:
		m.handleWheel(event, cell, isOnMap)
	case tui.MousePress:
		m.handlePress(event.Button, cell, isOnMap)
	case tui.MouseDrag:
		m.handleDrag(cell)
	case tui.MouseRelease:
		m.handleRelease(cell)
	}
}

func (m *mouseHandler) handleHover(cell tilemap.Point, isOnMap bool) {
	e := m.page.editor
	e.Toolbox.SetHover(cell, isOnMap)
	if !isOnMap && !e.Status.IsError && m.page.tooltip != "" {
		e.ClearStatus() // the tooltip is drawn in its place
	}
}

func (m *mouseHandler) handlePress(button tui.Button, cell tilemap.Point, isOnMap bool) {
	e, viewport := m.page.editor, m.page.mapView.currentViewport()
	m.button, m.startCell, m.endCell = button, cell, cell
	m.isPressedOnMinimap = m.screenPosition.In(m.page.sidePanel.minimap.screenBounds)
	m.isPressedOnMap = isOnMap || button == tui.MiddleButton && m.screenPosition.In(viewport.screenBounds)
	switch {
	case m.isPressedOnMinimap:
		m.panToMinimap()
	case m.isPressedOnMap && button == tui.LeftButton:
		e.HandlePress(cell)
		viewport.lastCursor = e.Document().Cursor // a click does not scroll
	}
}

func (m *mouseHandler) handleDrag(cell tilemap.Point) {
	switch {
	case m.isPressedOnMinimap:
		m.panToMinimap()
	case !m.isPressedOnMap || cell == m.endCell:
	case m.button == tui.LeftButton:
		m.endCell = cell
		m.page.editor.HandleDrag(cell)
	case m.button == tui.RightButton:
		m.endCell = cell
	default:
		viewport := m.page.mapView.currentViewport()
		viewport.camera.ScrollBy(m.startCell.Sub(cell).Div(viewport.blockSize))
	}
}

func (m *mouseHandler) handleRelease(cell tilemap.Point) {
	e, viewport := m.page.editor, m.page.mapView.currentViewport()
	switch {
	case m.isPressedOnMap && m.button == tui.LeftButton:
		m.handleDrag(cell)
		e.HandleRelease()
	case m.isPressedOnMap && m.button == tui.RightButton:
		e.RunAction(m.finishRightGesture)
	}
	m.isPressedOnMap, m.isPressedOnMinimap = false, false
	viewport.lastCursor = e.Document().Cursor
}

// finishRightGesture copies a dragged rectangle as a stamp. A click cancels the pending
// operation or, if there is none, picks a tile.
func (m *mouseHandler) finishRightGesture() error {
	e := m.page.editor
	switch {
	case m.startCell != m.endCell:
		return tools.BeginStampFromRect(e.Toolbox, m.getRightDragRect())
	case e.Toolbox.Pending() != nil:
		return e.RunLine("cancel")
	}
	e.Toolbox.SetCursor(m.endCell)
	return e.ReportToolResult(e.Toolbox.ApplyTool(tools.Picker{}, tools.Gesture{Start: m.endCell, End: m.endCell}))
}

// panToMinimap moves the cursor to the cell that the mouse points at in the minimap, and centres it.
func (m *mouseHandler) panToMinimap() {
	e := m.page.editor
	e.Toolbox.SetCursor(m.page.sidePanel.minimap.getCellAt(m.screenPosition))
	m.page.mapView.currentViewport().scrollToCell(e.Document().Cursor, centeringMargin)
}

func (m *mouseHandler) handleWheel(event tui.Mouse, cell tilemap.Point, isOnMap bool) {
	e, palette := m.page.editor, &m.page.sidePanel.palette
	switch {
	case event.Position.In(palette.screenBounds):
		palette.firstRow += event.Scroll.Y
	case !event.Ctrl:
		viewport := m.page.mapView.currentViewport()
		viewport.camera.ScrollBy(event.Scroll.Mul(wheelScrollBlocks))
		e.Toolbox.SetHover(viewport.locateMouse(event))
	case event.Scroll.Y > 0:
		e.RunCommand("zoom-out")
	default:
		if isOnMap {
			e.Toolbox.SetCursor(cell)
		}
		e.RunCommand("zoom-in")
	}
}
