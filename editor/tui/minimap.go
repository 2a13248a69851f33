package tui

import (
	"image"

	"tilery/internal/tui"
	"tilery/player/tui/mapview"
	"tilery/tilemap"
	"tilery/tilemap/render"
	"tilery/tilemap/render/raster"
)

// minimap is a picture of the whole map. Each character is one pixel wide and two high.
type minimap struct {
	// screenBounds is where it was last drawn. It is empty while the minimap is not shown.
	screenBounds  image.Rectangle
	cellsPerPixel int
	grid          render.Grid // reused between frames
}

// drawMinimap draws the current map of p at the bottom of canvas, with the visible part highlighted.
func (m *minimap) drawMinimap(p *page, canvas tui.Canvas) {
	if canvas.Width() < 1 || canvas.Height() < 1 {
		return
	}
	currentMap, window := p.editor.Document().Map(), p.editor.Toolbox.Window
	size := currentMap.Size()
	m.cellsPerPixel = max((size.X-1)/canvas.Width(), (size.Y-1)/(2*canvas.Height())) + 1
	m.grid.LoadSampled(p.mapView.newScene(currentMap.Layers()), currentMap.Bounds(), m.cellsPerPixel)
	picture := raster.DrawOverview(p.renderer.Text, &m.grid)
	visiblePixels := tilemap.RectOf(window.Min.Div(m.cellsPerPixel), window.Max.Sub(tilemap.Pt(1, 1)).Div(m.cellsPerPixel))
	for pixel := range tilemap.IteratePoints(picture.Rect) {
		tint, strength := render.DefaultBackground(), 0.45
		if pixel.In(visiblePixels) {
			tint, strength = render.RGB(highlightColor), 0.12
		}
		picture.SetRGBA(pixel.X, pixel.Y, render.BlendColors(picture.RGBAAt(pixel.X, pixel.Y), tint, strength))
	}
	rowCount := (picture.Rect.Dy() + 1) / 2
	area := canvas.SubCanvas(0, canvas.Height()-rowCount, picture.Rect.Dx(), rowCount)
	mapview.DrawImage(area, picture)
	m.screenBounds = area.Bounds()
}

// getCellAt returns the cell at the centre of the character at screenPosition. It may be outside the map.
func (m *minimap) getCellAt(screenPosition image.Point) tilemap.Point {
	offset := screenPosition.Sub(m.screenBounds.Min)
	centreInHalfPixels := tilemap.Pt(2*offset.X+1, 4*offset.Y+2)
	return centreInHalfPixels.Mul(m.cellsPerPixel).Div(2)
}
