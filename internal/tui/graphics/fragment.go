package graphics

import (
	"image"

	"tilery/internal/tui"
)

// maxBlocksPerImage bounds the number of placements, each of which costs a terminal time in every
// frame. An image with more tiles is handled in square blocks of several tiles.
const maxBlocksPerImage = 3000

// fragment is a visible rectangle of a block, which is one or more tiles of an image. The
// fragments of a frame do not overlap, and equal fragments have equal pixels.
type fragment struct {
	key         uint64          // a hash of the block's pixels and size
	blockBounds image.Rectangle // the pixels of the screen that the whole block would cover
	bounds      image.Rectangle // the visible part of blockBounds
}

// fragmentTracker divides each frame into fragments, and compares them with those of the previous one.
type fragmentTracker struct {
	cellPixels        image.Point
	current, previous []fragment
	added, removed    []fragment
	unmatched         map[fragment]bool
	visibleCells      cellSet
}

// updateFragments sets current, added and removed for frame.
func (t *fragmentTracker) updateFragments(frame *tui.Frame) {
	t.current, t.previous = t.previous[:0], t.current
	for index, placed := range frame.Images {
		t.addImage(frame, placed, uint16(index+1))
	}

	// Most fragments keep their index, which saves a lookup in the map.
	isUnmoved := func(index int) bool {
		return index < min(len(t.current), len(t.previous)) && t.current[index] == t.previous[index]
	}
	if t.unmatched == nil {
		t.unmatched = map[fragment]bool{}
	}
	t.added, t.removed = t.added[:0], t.removed[:0]
	for index, old := range t.previous {
		if !isUnmoved(index) {
			t.unmatched[old] = true
		}
	}
	for index, candidate := range t.current {
		switch {
		case isUnmoved(index):
		case t.unmatched[candidate]:
			delete(t.unmatched, candidate)
		default:
			t.added = append(t.added, candidate)
		}
	}
	for index, old := range t.previous {
		if !isUnmoved(index) && t.unmatched[old] {
			t.removed = append(t.removed, old)
		}
	}
	clear(t.unmatched)
}

func (t *fragmentTracker) addImage(frame *tui.Frame, placed tui.PlacedImage, imageNumber uint16) {
	imageBounds := placed.Bounds()
	screenBounds := tui.ScaleRectangle(image.Rect(0, 0, frame.Width, frame.Height), t.cellPixels)
	visibleTiles := tui.FindGridCells(imageBounds.Intersect(screenBounds).Sub(placed.Origin), placed.TileSize).Add(placed.Tiles.Min)
	blockSide := 1
	for visibleTiles.Dx()*visibleTiles.Dy() > maxBlocksPerImage*blockSide*blockSide {
		blockSide++
	}
	// Blocks are aligned to tile coordinates, so that they keep their keys when the image scrolls.
	blockSize := image.Pt(blockSide, blockSide)
	blocks := tui.FindGridCells(visibleTiles, blockSize)
	for y := blocks.Min.Y; y < blocks.Max.Y; y++ {
		for x := blocks.Min.X; x < blocks.Max.X; x++ {
			tiles := tui.ScaleRectangle(image.Rect(x, y, x+1, y+1), blockSize).Intersect(placed.Tiles)
			bounds := tui.ScaleRectangle(tiles.Sub(placed.Tiles.Min), placed.TileSize).Add(placed.Origin).Intersect(imageBounds)
			t.addBlock(frame, imageNumber, fragment{hashBlock(placed.Image, tiles, bounds.Size()), bounds, bounds})
		}
	}
}

// addBlock adds the parts of block that are in cells with imageNumber.
func (t *fragmentTracker) addBlock(frame *tui.Frame, imageNumber uint16, block fragment) {
	allCells := tui.FindGridCells(block.bounds, t.cellPixels)
	cells := allCells.Intersect(image.Rect(0, 0, frame.Width, frame.Height))
	t.visibleCells.resetCells(cells)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if frame.Cells[y*frame.Width+x].ImageNumber == imageNumber {
				t.visibleCells.addCell(x, y)
			}
		}
	}
	if t.visibleCells.count == allCells.Dx()*allCells.Dy() {
		t.current = append(t.current, block)
		return
	}
	for rectangle := range t.visibleCells.takeRectangles(cells.Size()) {
		block.bounds = tui.ScaleRectangle(rectangle, t.cellPixels).Intersect(block.blockBounds)
		t.current = append(t.current, block)
	}
}

// hashBlock returns the key of those tiles of img, cut to size pixels.
func hashBlock(img tui.Image, tiles image.Rectangle, size image.Point) uint64 {
	key := mixKey(mixKey(0, packPoint(size)), packPoint(img.TileSize))
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		for x := tiles.Min.X; x < tiles.Max.X; x++ {
			key = mixKey(key, img.Source.TileKey(image.Pt(x, y)))
		}
	}
	return key
}

func packPoint(point image.Point) uint64 { return uint64(point.X)<<32 | uint64(uint32(point.Y)) }

func mixKey(key, value uint64) uint64 {
	mixed := (key ^ value) * 0x9e3779b97f4a7c15
	return mixed ^ mixed>>29 + 1
}

// findImage returns the image of frame in the character cell at position, which must show one.
func findImage(frame *tui.Frame, position image.Point) tui.PlacedImage {
	return frame.Images[frame.Cells[position.Y*frame.Width+position.X].ImageNumber-1]
}
