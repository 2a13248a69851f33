package tui

import (
	"image"
	"strconv"

	"tilery/editor/document"
	"tilery/internal/tui"
	"tilery/player/tui/mapview"
	"tilery/tilemap"
)

// centeringMargin is a scroll margin so large that the camera centres the cell.
const centeringMargin = tilemap.MaxCells

// viewport is the visible part of one document. Its camera counts in blocks. A block is one
// cell or, in an overview, a square of cells. Except in the art view, it takes two columns and one row.
type viewport struct {
	camera mapview.Camera
	// screenBounds includes the rulers.
	screenBounds image.Rectangle
	// blockSize is the width of a block in cells. It is 0 before the first frame.
	blockSize int
	mapBounds tilemap.Rect
	// artScale is the scale that the user has chosen for the art view, or zero.
	artScale mapview.Scale
	// lastScale is the camera's scale in the previous frame.
	lastScale mapview.Scale
	// lastCursor is the cursor that the view last followed.
	lastCursor tilemap.Point
	// isCursorRevealed is false if the next frame must scroll to the cursor even if that has not moved.
	isCursorRevealed bool
}

// fitToCanvas sizes the view for canvas. If the cursor has moved, it scrolls until the cursor is
// scrollMargin blocks from the edges. After a change of zoom, it centres the cursor.
func (v *viewport) fitToCanvas(canvas tui.Canvas, doc *document.Document, scrollMargin int) {
	blockSize := 1 << doc.Zoom
	v.mapBounds = doc.Map().Bounds()
	v.camera.FitToCanvas(canvas, measureInBlocks(doc.Map(), blockSize))
	switch {
	case blockSize != v.blockSize || v.camera.Scale != v.lastScale:
		v.blockSize, v.lastScale = blockSize, v.camera.Scale
		v.scrollToCell(doc.Cursor, centeringMargin)
	case !v.isCursorRevealed || doc.Cursor != v.lastCursor:
		v.scrollToCell(doc.Cursor, scrollMargin)
	}
	v.lastCursor, v.isCursorRevealed = doc.Cursor, true
}

// followViewport sizes the view for m on canvas, with the scale and the scroll position of leader.
func (v *viewport) followViewport(canvas tui.Canvas, leader *viewport, m *tilemap.Map) {
	v.blockSize, v.mapBounds = leader.blockSize, m.Bounds()
	v.camera.ArtSize, v.camera.Scale, v.camera.Origin = leader.camera.ArtSize, leader.camera.Scale, leader.camera.Origin
	v.camera.FitToCanvas(canvas, measureInBlocks(m, v.blockSize))
}

func measureInBlocks(m *tilemap.Map, blockSize int) tilemap.Point {
	return m.Size().Add(tilemap.Pt(blockSize-1, blockSize-1)).Div(blockSize)
}

func (v *viewport) scrollToCell(cell tilemap.Point, scrollMargin int) {
	v.camera.ScrollToCell(cell.Div(v.blockSize), scrollMargin)
}

// getWindow returns the visible cells.
func (v *viewport) getWindow() tilemap.Rect {
	blocks := v.camera.Window()
	return tilemap.Rect{Min: blocks.Min.Mul(v.blockSize), Max: blocks.Max.Mul(v.blockSize)}.Intersect(v.mapBounds)
}

// locateMouse returns the cell that mouse points at, and whether that cell is visible.
func (v *viewport) locateMouse(mouse tui.Mouse) (cell tilemap.Point, isVisible bool) {
	block, isVisible := v.camera.LocateMouse(mouse)
	columnInBlock := (mouse.Position.X - v.camera.Canvas().Bounds().Min.X) & 1
	return block.Mul(v.blockSize).Add(tilemap.Pt(columnInBlock*(v.blockSize/2), 0)), isVisible
}

// measureRulerWidth returns the number of columns that the row numbers of m need.
func measureRulerWidth(m *tilemap.Map) int { return len(strconv.Itoa(m.Size().Y-1)) + 2 }

// drawRulers numbers the rows in the first rulerWidth columns of canvas, and the columns in
// its first row. It highlights the numbers of pointer.
func (v *viewport) drawRulers(canvas tui.Canvas, rulerWidth int, pointer tilemap.Point) {
	blocks, pointerBlock := v.camera.Window(), pointer.Div(v.blockSize)
	rowRuler := canvas.SubCanvas(0, 1, rulerWidth-1, v.camera.Canvas().Height())
	drawRowLabel := func(y int, style tui.Style) {
		bounds := v.camera.CellBounds(tilemap.Pt(0, y))
		row := rowRuler.Row(min((bounds.Min.Y+max(bounds.Max.Y-1, bounds.Min.Y))/2-rowRuler.Bounds().Min.Y, rowRuler.Height()-1))
		row.Fill(canvas.Theme.Background)
		row.DrawTextRight(0, v.formatRulerLabel(y), style)
	}
	for y := blocks.Min.Y; y < blocks.Max.Y; y++ {
		if v.camera.CellBounds(tilemap.Pt(0, y)).Dy() > 0 { // several small cells share a row of text
			drawRowLabel(y, canvas.Theme.Faint)
		}
	}
	if pointerBlock.Y >= blocks.Min.Y && pointerBlock.Y < blocks.Max.Y {
		drawRowLabel(pointerBlock.Y, canvas.Theme.Key)
	}
	v.drawColumnRuler(canvas.SubCanvas(rulerWidth, 0, canvas.Width(), 1), pointerBlock.X)
}

// drawColumnRuler labels the blocks at the shortest round interval that leaves a space between
// the labels. It omits those that would touch the label of pointerX.
func (v *viewport) drawColumnRuler(canvas tui.Canvas, pointerX int) {
	getColumn := func(x int) int { return v.camera.CellBounds(tilemap.Pt(x, 0)).Min.X - canvas.Bounds().Min.X }
	blocks := v.camera.Window()
	columnWidth := canvas.Screen().CellPixels().X
	blockWidth := 2 * columnWidth // in pixels
	if v.camera.ShowsArt() {
		blockWidth = v.camera.Scale.ScaleSize(v.camera.ArtSize).X
	}
	pointerColumn, pointerLabel := getColumn(pointerX), v.formatRulerLabel(pointerX)
	for x := blocks.Min.X; x < blocks.Max.X; x++ {
		label, column := v.formatRulerLabel(x), getColumn(x)
		interval := 1
		for _, interval = range []int{1, 2, 5, 10, 20, 50, 100} {
			if interval*blockWidth/columnWidth > len(label) {
				break
			}
		}
		fitsCanvas := column+len(label) <= canvas.Width()
		clearsPointer := column+len(label) < pointerColumn || column > pointerColumn+len(pointerLabel)
		switch {
		case x == pointerX:
			canvas.DrawText(min(column, canvas.Width()-len(label)), 0, label, canvas.Theme.Key)
		case fitsCanvas && clearsPointer && x%interval == 0:
			canvas.DrawText(column, 0, label, canvas.Theme.Faint)
		}
	}
}

func (v *viewport) formatRulerLabel(blockIndex int) string {
	return strconv.Itoa(blockIndex * v.blockSize)
}
