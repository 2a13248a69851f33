package raster

import (
	"image"
	"image/color"
	"slices"
	"time"

	"tilery/tilemap"
	"tilery/tilemap/render"
)

// Picture is a grid that is resolved to drawing operations for each cell, by [Rasterizer.Compose].
// It does not refer to the map, and may be drawn from several goroutines. Its zero value is
// empty. Composing reuses its memory, so keep one from frame to frame.
type Picture struct {
	window     tilemap.Rect
	step       int
	size       image.Point // in cells
	cellSize   image.Point
	background color.RGBA
	timing     Timing

	cells      []pictureCell // in row order
	operations []operation
	marks      []resolvedMark
}

type pictureCell struct {
	tileKey              uint64 // a hash of the operations
	markKey              uint64
	lastOperation        int32 // an index into operations, or noOperation
	markStart, markLimit int32 // a range of marks
	isCovered            bool  // the first operation hides the background
}

const noOperation = -1

// operation draws the part of a bitmap that is inside one cell.
type operation struct {
	bitmap   *bitmap
	origin   image.Point // of the bitmap's own cell, relative to this one
	previous int32       // the operation below this one, or noOperation
	opacity  uint8
}

func (p *Picture) resetCells(grid *render.Grid, cellSize image.Point, background color.RGBA) {
	cellCount := grid.Size().X * grid.Size().Y
	*p = Picture{
		window:     grid.Window(),
		step:       grid.Step(),
		size:       grid.Size(),
		cellSize:   cellSize,
		background: background,
		cells:      slices.Grow(p.cells[:0], cellCount)[:cellCount],
		operations: slices.Grow(p.operations[:0], cellCount),
		marks:      p.marks[:0],
	}
	emptyCell := pictureCell{tileKey: mixKey(uint64(cellSize.X)<<32|uint64(cellSize.Y), packColor(background)), lastOperation: noOperation}
	for i := range p.cells {
		p.cells[i] = emptyCell
	}
}

// addOperation draws art on top of the cell with that index.
func (p *Picture) addOperation(index int, art *bitmap, origin image.Point, opacity uint8) {
	cell := &p.cells[index]
	if art.isOpaque && opacity == fullOpacity && (image.Rectangle{Max: p.cellSize}).In(art.bounds.Add(origin)) {
		*cell = pictureCell{lastOperation: noOperation, isCovered: true}
	}
	p.operations = append(p.operations, operation{art, origin, cell.lastOperation, opacity})
	cell.lastOperation = int32(len(p.operations) - 1)
	cell.tileKey = mixKey(mixKey(cell.tileKey, art.id<<8|uint64(opacity)), uint64(origin.X)<<32|uint64(uint32(origin.Y)))
}

// Window returns the rectangle of map cells that the picture shows.
func (p *Picture) Window() tilemap.Rect { return p.window }

// Bounds returns the picture's pixels, with the top left corner at 0,0.
func (p *Picture) Bounds() image.Rectangle {
	return image.Rect(0, 0, p.size.X*p.cellSize.X, p.size.Y*p.cellSize.Y)
}

// NextChange returns how long after the rasterizer's time an animation in the picture
// shows its next frame. isAnimated is false if there is no animation.
func (p *Picture) NextChange() (delay time.Duration, isAnimated bool) {
	return p.timing.NextChange, p.timing.NextChange > 0
}

// CellKey returns a hash of everything that is drawn in the cell at the map position, which
// must be inside the window. In the pictures of one rasterizer, cells with equal keys have equal
// pixels, wherever they are. So a cell needs to be redrawn only when its key changes.
func (p *Picture) CellKey(position tilemap.Point) uint64 {
	return p.cells[p.getCellIndex(position)].computeKey()
}

func (c *pictureCell) computeKey() uint64 { return mixKey(c.tileKey, c.markKey) }

func (p *Picture) getCellIndex(position tilemap.Point) int {
	offset := position.Sub(p.window.Min).Div(p.step)
	return offset.Y*p.size.X + offset.X
}

// Draw replaces pixels of target with the picture, whose top left corner is at origin.
// It draws only the cells that are at least partly inside target.
func (p *Picture) Draw(target *image.NRGBA, origin image.Point) {
	visible := target.Rect.Sub(origin).Intersect(p.Bounds())
	if visible.Empty() {
		return
	}
	for y := visible.Min.Y / p.cellSize.Y; y*p.cellSize.Y < visible.Max.Y; y++ {
		for x := visible.Min.X / p.cellSize.X; x*p.cellSize.X < visible.Max.X; x++ {
			p.drawCellAtIndex(target, origin.Add(image.Pt(x*p.cellSize.X, y*p.cellSize.Y)), y*p.size.X+x)
		}
	}
}

// DrawCell replaces pixels of target with the cell at the map position, which must be inside
// the window. The cell's top left corner is at origin.
func (p *Picture) DrawCell(target *image.NRGBA, origin image.Point, position tilemap.Point) {
	p.drawCellAtIndex(target, origin, p.getCellIndex(position))
}

func (p *Picture) drawCellAtIndex(target *image.NRGBA, origin image.Point, index int) {
	cell := &p.cells[index]
	bounds := image.Rectangle{Min: origin, Max: origin.Add(p.cellSize)}
	if !cell.isCovered {
		fillRect(target, bounds, p.background)
	}
	p.drawOperations(target, bounds.Intersect(target.Rect), origin, cell.lastOperation)
	for i := cell.markStart; i < cell.markLimit; i++ {
		p.marks[i].drawOverCell(target, bounds, index)
	}
}

// drawOperations draws the operation with the index last, after those below it.
func (p *Picture) drawOperations(target *image.NRGBA, clip image.Rectangle, origin image.Point, last int32) {
	if last == noOperation {
		return
	}
	operation := &p.operations[last]
	p.drawOperations(target, clip, origin, operation.previous)
	operation.bitmap.blendOnto(target, clip, origin.Add(operation.origin), operation.opacity)
}

// mixKey returns a hash of key and value, by the finalizer of SplitMix64.
func mixKey(key, value uint64) uint64 {
	mixed := key*0x9e3779b97f4a7c15 + value + 1
	mixed = (mixed ^ mixed>>30) * 0xbf58476d1ce4e5b9
	mixed = (mixed ^ mixed>>27) * 0x94d049bb133111eb
	return mixed ^ mixed>>31
}

func packColor(c color.RGBA) uint64 {
	return uint64(c.R)<<24 | uint64(c.G)<<16 | uint64(c.B)<<8 | uint64(c.A)
}
