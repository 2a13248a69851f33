package tui

import (
	"image"
	"time"

	"tilery/internal/tui"
	"tilery/player/tui/mapview"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

// maxTiledPreviewSide limits the enlargement of the tiled preview, in pixels, because it is sent again after each edit.
const maxTiledPreviewSide = 400

// drawPreviews draws the animation at its real size, and beside that tiled 3×3.
func (p *pixelPage) drawPreviews(canvas tui.Canvas) {
	const minColumnCount = len("PREVIEW pause")
	theme, view := canvas.Theme, p.session.View()
	frame := p.renderPreviewFrame(canvas)
	frameColumnCount := tui.FindGridCells(frame.Rect, canvas.Screen().CellPixels()).Dx()
	realWidth := max(min(frameColumnCount, canvas.Width()/2), minColumnCount)
	realArea, tiledArea := canvas.SplitColumns(realWidth + 1)
	realArea, _ = realArea.SplitColumns(realWidth)
	p.page.drawHeading(realArea, "PREVIEW", newToggleButton(theme, "pause", "pause", view.IsPaused))
	tiledArea.DrawText(0, 0, "TILED", theme.Accent)
	_, realArea = realArea.SplitRows(1)
	_, tiledArea = tiledArea.SplitRows(1)
	drawPreview(realArea, frame, frame.Rect.Size(), []image.Point{{}}, 1)

	// Each copy has its bottom left corner at that of its cell, as on a map.
	var origins []image.Point
	firstOrigin := image.Pt(0, view.CellSize.Y-frame.Rect.Dy()).Add(p.session.Drawing().Offset())
	for cell := range tilemap.IteratePoints(image.Rect(0, 0, 3, 3)) {
		origins = append(origins, firstOrigin.Add(tui.MultiplyPoints(cell, view.CellSize)))
	}
	size, scale := view.CellSize.Mul(3), 1
	if canvas.Screen().HasGraphics() {
		available := tiledArea.PixelSize()
		scale = max(min(min(available.X, maxTiledPreviewSide)/size.X, min(available.Y, maxTiledPreviewSide)/size.Y), 1)
	}
	// A view that is too small for a cell and its seams shows the corner where four cells meet.
	const minSeamWidth = 2
	visibleSize := tiledArea.PixelSize().Div(scale)
	if visibleSize.X < view.CellSize.X+2*minSeamWidth || visibleSize.Y < view.CellSize.Y+2*minSeamWidth {
		size = view.CellSize.Mul(2)
	}
	drawPreview(tiledArea, frame, size, origins, scale)
}

// renderPreviewFrame returns the frame that the animation has reached, with the effect of the
// pending operation, and makes canvas redraw for the next one.
func (p *pixelPage) renderPreviewFrame(canvas tui.Canvas) *image.NRGBA {
	drawing, toolbox := p.session.Drawing(), p.session.Context().Toolbox
	index := drawing.FrameIndex()
	if !p.session.View().IsPaused && drawing.FrameCount() > 1 {
		var remaining time.Duration
		index, remaining = drawing.FindAnimationFrame(time.Since(p.startTime))
		canvas.RedrawAfter(remaining)
	}
	frame := drawing.RenderFrame(index)
	if toolbox.Pending() != nil {
		toolbox.RunPreview(func() { frame = drawing.RenderFrame(index) })
	}
	return frame
}

// drawPreview draws a picture of the given size, with a copy of frame at each of origins, enlarged by scale.
// If that does not fit canvas, it draws the centre.
func drawPreview(canvas tui.Canvas, frame *image.NRGBA, size image.Point, origins []image.Point, scale int) {
	available := canvas.PixelSize().Div(scale)
	visibleSize := image.Pt(min(size.X, available.X), min(size.Y, available.Y))
	corner := size.Sub(visibleSize).Div(2)
	background := render.RGB(darkCheckerColor)
	picture := image.NewRGBA(image.Rectangle{Max: visibleSize.Mul(scale)})
	for position := range tilemap.IteratePoints(image.Rectangle{Max: visibleSize}) {
		value := background
		for _, origin := range origins {
			source := position.Add(corner).Sub(origin)
			value = compositeColor(value, frame.NRGBAAt(source.X, source.Y), 1)
		}
		for target := range tilemap.IteratePoints(image.Rect(0, 0, scale, scale).Add(position.Mul(scale))) {
			picture.SetRGBA(target.X, target.Y, value)
		}
	}
	if canvas.Screen().SupportsImages() {
		canvas.DrawImage(tui.NewImage(picture, background), image.Point{})
	} else {
		mapview.DrawImage(canvas, picture)
	}
}
