package report

import (
	"image"
	"image/draw"

	"tilery/tilemap"
	"tilery/tilemap/render"
	"tilery/tilemap/render/raster"
)

// The sizes in an image, in pixels.
const (
	maxPanelSide    = 2048 // exceeded only if a cell is one pixel
	minWholeMapCell = 8    // if the whole map needs smaller cells, the image is cropped to the changes
	panelGap        = 16
)

// DrawImage returns the old map on the left and the new one on the right, with the changed cells marked.
func (r *Report) DrawImage() *image.NRGBA {
	panels := r.newPanels()
	windows := [2]tilemap.Rect{r.oldMap.Bounds(), r.newMap.Bounds()}
	cellSize := r.chooseCellSize(windows[0].Union(windows[1]).Size())
	if changes := r.collectChangedCells().Bounds(); cellSize.X < minWholeMapCell && !changes.Empty() {
		windows[1] = changes.Inset(-contextMargin).Intersect(r.newMap.Bounds())
		windows[0] = r.findOldWindow(windows[1])
		cellSize = r.chooseCellSize(windows[1].Size())
	}
	lefts := [2]int{0, windows[0].Dx()*cellSize.X + panelGap}
	target := image.NewNRGBA(image.Rect(0, 0, lefts[1]+windows[1].Dx()*cellSize.X, max(windows[0].Dy(), windows[1].Dy())*cellSize.Y))
	draw.Draw(target, target.Rect, image.NewUniform(render.RGB(0x808080)), image.Point{}, draw.Src)
	for i, side := range panels {
		window, left, rasterizer := windows[i], lefts[i], raster.NewRasterizer(cellSize)
		var picture raster.Picture
		for grid := range side.newScene().LoadBands(window) {
			side.addMarks(grid)
			rasterizer.Compose(&picture, grid)
			picture.Draw(target, image.Pt(left, (grid.Window().Min.Y-window.Min.Y)*cellSize.Y))
		}
	}
	return target
}

// chooseCellSize returns the size of a cell in pixels, for a panel of cellCount cells each way.
func (r *Report) chooseCellSize(cellCount tilemap.Point) image.Point {
	cellSize := image.Pt(raster.GlyphCellSize, raster.GlyphCellSize)
	if raster.HasArt(r.newMap) {
		artSize := r.newMap.Tileset().CellSize()
		cellSize = artSize.Mul(max(raster.GlyphCellSize/artSize.X, 1))
	}
	for cellSize != image.Pt(1, 1) && max(cellSize.X*cellCount.X, cellSize.Y*cellCount.Y) > maxPanelSide {
		cellSize = image.Pt(max(cellSize.X/2, 1), max(cellSize.Y/2, 1))
	}
	return cellSize
}
