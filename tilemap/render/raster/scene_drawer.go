package raster

import (
	"image"

	"tilery/tilemap"
	"tilery/tilemap/render"
)

// The limits of a block bound the memory of its grid, its picture and its bitmaps.
const (
	maxBlockCells  = 1 << 14
	maxBlockPixels = 1 << 24 // unless one row of cells has more
)

// sceneDrawer draws a rectangle of a scene's pixels, in which cell 0,0 has its top left corner
// at 0,0. It composes a block of cells at a time, and is fastest if it draws from top to bottom.
type sceneDrawer struct {
	rasterizer *Rasterizer
	scene      render.Scene
	window     tilemap.Rect // the cells of the rectangle
	grid       render.Grid
	picture    Picture
	timing     Timing // of everything that has been composed
}

func (r *Rasterizer) newSceneDrawer(scene render.Scene, pixels image.Rectangle) *sceneDrawer {
	return &sceneDrawer{rasterizer: r, scene: scene, window: r.toCells(pixels)}
}

// drawPixels fills target, whose bounds must be inside the drawer's rectangle.
func (d *sceneDrawer) drawPixels(target *image.NRGBA) {
	if target.Rect.Empty() {
		return
	}
	blockWidth := min(d.window.Dx(), maxBlockCells)
	rowSize := d.rasterizer.toPixels(image.Pt(blockWidth, 1))
	blockHeight := max(min(maxBlockCells/blockWidth, maxBlockPixels/rowSize.X/rowSize.Y), 1)
	cells := d.rasterizer.toCells(target.Rect)
	firstTop := cells.Min.Y - (cells.Min.Y-d.window.Min.Y)%blockHeight
	for top := firstTop; top < cells.Max.Y; top += blockHeight {
		for left := d.window.Min.X; left < d.window.Max.X; left += blockWidth {
			block := image.Rect(left, top, left+blockWidth, top+blockHeight).Intersect(d.window)
			if block != d.picture.Window() {
				d.grid.Load(d.scene, block)
				d.rasterizer.Compose(&d.picture, &d.grid)
				d.timing.addAnimations(d.picture.timing)
			}
			d.picture.Draw(target, d.rasterizer.toPixels(block.Min))
		}
	}
}

// DrawScene returns an image of the cells of scene inside window, with its top left corner at
// 0,0, and the timing of its animations.
func (r *Rasterizer) DrawScene(scene render.Scene, window tilemap.Rect) (*image.NRGBA, Timing) {
	target := image.NewNRGBA(image.Rectangle{Min: r.toPixels(window.Min), Max: r.toPixels(window.Max)})
	drawer := r.newSceneDrawer(scene, target.Rect)
	drawer.drawPixels(target)
	target.Rect = target.Rect.Sub(target.Rect.Min)
	return target, drawer.timing
}

// MeasureMap returns the pixels of m in cells of cellSize, with the top left corner of cell 0,0
// at 0,0. As in Tiled, they extend past the cells by the offsets of the layers.
func MeasureMap(m *tilemap.Map, cellSize image.Point) image.Rectangle {
	cellPixels := image.Rect(0, 0, m.Size().X*cellSize.X, m.Size().Y*cellSize.Y)
	bounds := cellPixels
	for _, layer := range m.Layers() {
		bounds = bounds.Union(cellPixels.Add(scaleDistance(layer.Style().Offset, m.Tileset().CellSize(), cellSize)))
	}
	return bounds
}

// HasArt reports whether any tile that is on m has a sprite.
func HasArt(m *tilemap.Map) bool {
	for id, tile := range m.Tileset().All() {
		if tile.Sprite.HasArt() && m.CountTiles(tilemap.Match{id}) > 0 {
			return true
		}
	}
	return false
}
