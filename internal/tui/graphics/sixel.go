package graphics

import (
	"image"
	"slices"

	"tilery/internal/tui"
)

const (
	// maxSixelSide is in pixels. xterm cuts off what exceeds it, unless it is configured otherwise.
	maxSixelSide = 1000
	// minScatteredFragmentCount is the fewest changes for which unchanged cells may be painted too.
	minScatteredFragmentCount = 32
	maxPatchBytes             = 16 << 20
	// Mode 8452 leaves the cursor on the last row of an image, so that it cannot scroll the screen.
	enableCursorAtRight  = "\x1b[?8452h"
	disableCursorAtRight = "\x1b[?8452l"
)

// sixelDisplay paints over the character cells whose pixels have changed. It paints whole cells,
// because some terminals keep one image for each.
type sixelDisplay struct {
	fragmentTracker
	// cellStyles holds the last style of each cell that showed an image. When it changes, the cell's
	// text is written again, which erases its pixels.
	cellStyles   []tui.Style
	isModeSet    bool
	changedCells cellSet // have been examined in this frame
	paintedCells cellSet // need an image

	fragmentsByRow [][]*fragment

	// Scrolling changes almost every pixel, but few of the encoded tiles.
	patches    map[patchKey]*patch
	patchBytes int

	colorCount int
	update     Update
	pixels     image.NRGBA
	encoder    patchEncoder
	assembler  sixelAssembler
}

type patchKey struct {
	fragmentKey uint64
	crop        image.Rectangle // relative to the block
	topPadding  int
}

// NewSixelDisplay returns a display for sixel, on a terminal whose character cells have
// cellPixels, and which allows colorCount colours in one image.
func NewSixelDisplay(cellPixels image.Point, colorCount int) Display {
	return &sixelDisplay{cellPixels: cellPixels, colorCount: colorCount, patches: map[patchKey]*patch{}}
}

func (d *sixelDisplay) EncodeFrame(frame *tui.Frame) Update {
	d.updateFragments(frame)
	d.update = Update{StaleCells: d.update.StaleCells[:0], Output: d.update.Output[:0]}
	d.findChangedCells(frame)
	if d.paintedCells.count == 0 {
		return d.update
	}
	d.indexFragmentsByRow(frame.Height)
	maxSize := image.Pt(max(maxSixelSide/d.cellPixels.X, 1), max(maxSixelSide/d.cellPixels.Y, 1))
	for cells := range d.paintedCells.takeRectangles(maxSize) {
		d.paintCells(frame, cells)
	}
	return d.update
}

// InvalidateImages makes the next frame paint every image. xterm remembers only its last 16 images, so it
// loses the others when its window is covered.
func (d *sixelDisplay) InvalidateImages() { clear(d.cellStyles) }

func (d *sixelDisplay) ReleaseImages() []byte {
	if !d.isModeSet {
		return nil
	}
	return []byte(disableCursorAtRight)
}

// findChangedCells fills paintedCells and StaleCells.
func (d *sixelDisplay) findChangedCells(frame *tui.Frame) {
	screenCells := image.Rect(0, 0, frame.Width, frame.Height)
	d.changedCells.resetCells(screenCells)
	d.paintedCells.resetCells(screenCells)
	for _, fragments := range [][]fragment{d.removed, d.added} {
		for _, part := range fragments {
			cells := tui.FindGridCells(part.bounds, d.cellPixels).Intersect(screenCells)
			for y := cells.Min.Y; y < cells.Max.Y; y++ {
				for x := cells.Min.X; x < cells.Max.X; x++ {
					d.markChangedCell(frame, x, y)
				}
			}
		}
	}
	if len(d.cellStyles) != len(frame.Cells) {
		d.cellStyles = make([]tui.Style, len(frame.Cells))
	}
	imageCellCount := 0
	for index := range frame.Cells {
		cell := &frame.Cells[index]
		if cell.ImageNumber == 0 {
			continue
		}
		imageCellCount++
		if cell.Style != d.cellStyles[index] {
			d.cellStyles[index] = cell.Style
			d.markChangedCell(frame, index%frame.Width, index/frame.Width)
		}
	}
	// Each sixel image has a palette, so many small ones take about as many bytes as a large one.
	if len(d.added) >= minScatteredFragmentCount && 3*d.paintedCells.count > imageCellCount {
		for index := range frame.Cells {
			if frame.Cells[index].ImageNumber != 0 {
				d.paintedCells.addCell(index%frame.Width, index/frame.Width)
			}
		}
	}
}

func (d *sixelDisplay) markChangedCell(frame *tui.Frame, x, y int) {
	if !d.changedCells.addCell(x, y) {
		return
	}
	if imageNumber := frame.Cells[y*frame.Width+x].ImageNumber; imageNumber != 0 {
		d.paintedCells.addCell(x, y)
		cellBounds := tui.ScaleRectangle(image.Rect(x, y, x+1, y+1), d.cellPixels)
		if cellBounds.In(frame.Images[imageNumber-1].Bounds()) {
			return // the new pixels cover all old ones
		}
	}
	d.update.StaleCells = append(d.update.StaleCells, image.Pt(x, y))
}

// indexFragmentsByRow fills fragmentsByRow from the current fragments.
func (d *sixelDisplay) indexFragmentsByRow(rowCount int) {
	d.fragmentsByRow = slices.Grow(d.fragmentsByRow[:0], rowCount)[:rowCount]
	for y := range d.fragmentsByRow {
		d.fragmentsByRow[y] = d.fragmentsByRow[y][:0]
	}
	for index := range d.current {
		part := &d.current[index]
		for y := part.bounds.Min.Y / d.cellPixels.Y; y*d.cellPixels.Y < part.bounds.Max.Y; y++ {
			d.fragmentsByRow[y] = append(d.fragmentsByRow[y], part)
		}
	}
}

// paintCells appends one sixel image for cells, each of which shows an image of frame.
func (d *sixelDisplay) paintCells(frame *tui.Frame, cells image.Rectangle) {
	imageBounds := tui.ScaleRectangle(cells, d.cellPixels)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for _, part := range d.fragmentsByRow[y] {
			if part.bounds.Max.X <= imageBounds.Min.X || part.bounds.Min.X >= imageBounds.Max.X {
				continue
			}
			visible := part.bounds.Intersect(imageBounds)
			if visible.Min.Y < y*d.cellPixels.Y {
				continue // added for a row above
			}
			offset := visible.Min.Sub(imageBounds.Min)
			d.assembler.addPatch(d.getPatch(frame, part, visible, offset.Y%bandHeight), offset.X, offset.Y/bandHeight)
		}
	}
	if !d.isModeSet {
		d.update.Output = append(d.update.Output, enableCursorAtRight...)
		d.isModeSet = true
	}
	d.update.Output = appendCursorMove(d.update.Output, cells.Min)
	d.update.Output = d.assembler.flushImage(d.update.Output, imageBounds.Size(), d.colorCount)
}

// getPatch returns the pixels of part that are inside visible, below topPadding transparent rows.
func (d *sixelDisplay) getPatch(frame *tui.Frame, part *fragment, visible image.Rectangle, topPadding int) *patch {
	key := patchKey{part.key, visible.Sub(part.blockBounds.Min), topPadding}
	if cached := d.patches[key]; cached != nil {
		return cached
	}
	if d.patchBytes > maxPatchBytes {
		clear(d.patches)
		d.patchBytes = 0
	}
	padded := visible
	padded.Min.Y -= topPadding
	resizeBuffer(&d.pixels, padded)
	clear(d.pixels.Pix[:topPadding*d.pixels.Stride])
	placed := findImage(frame, tui.FindGridCell(visible.Min, d.cellPixels))
	placed.Draw(d.pixels.SubImage(visible).(*image.NRGBA), placed.Origin)
	result := d.encoder.encodePatch(&d.pixels, d.colorCount)
	d.patches[key] = result
	d.patchBytes += result.estimateBytes()
	return result
}
