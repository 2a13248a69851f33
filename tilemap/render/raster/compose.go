package raster

import (
	"cmp"
	"image"
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/render"
)

// maxOverdraw is the mean number of bitmaps in a cell past which further art is cropped to its own
// cell. It bounds the memory for a map that is filled with huge sprites.
const maxOverdraw = 128

// Compose replaces the contents of picture with what grid shows at the rasterizer's time.
//
// The picture includes the art that extends into the window from cells outside it, so grid needs
// no padding. Compose reads those cells from the grid's scene, which must not be changing.
func (r *Rasterizer) Compose(picture *Picture, grid *render.Grid) {
	r.cache.enforceSoftLimit()
	r.composeTiles(picture, grid)
	r.composeMarks(picture, grid)
}

func (r *Rasterizer) composeTiles(picture *Picture, grid *render.Grid) {
	picture.resetCells(grid, r.cellSize, r.Background)
	c := composer{Rasterizer: r, picture: picture, grid: grid, alignedArt: map[alignedKey]animatedBitmap{}}
	for _, layer := range grid.Scene().Layers {
		if !layer.Style().SharesZ {
			c.flushPlacedArt()
		}
		c.addLayer(layer)
	}
	c.flushPlacedArt()
}

// composer is the state of one call of composeTiles. An offset is a column and a row of the
// grid, and may be outside it.
type composer struct {
	*Rasterizer
	picture *Picture
	grid    *render.Grid

	alignedArt   map[alignedKey]animatedBitmap
	placedArt    []placedArt // waits to be sorted
	outsideStack []render.StackEntry

	layer      *tilemap.Layer // that is being added
	style      tilemap.LayerStyle
	opacity    uint8
	layerShift image.Point // the layer's offset in output pixels
}

type alignedKey struct {
	layer    *tilemap.Layer
	sprite   *tilemap.Sprite
	isDimmed bool
}

// animatedBitmap is the current frame of a sprite.
type animatedBitmap struct {
	*bitmap
	timing Timing
}

type placedArt struct {
	animatedBitmap
	placement *tilemap.Placement
	offset    image.Point
	origin    image.Point // the top left corner of its cell, shifted by its layer
	bottom    float64     // in map pixels
	opacity   uint8
}

func (c *composer) addLayer(layer *tilemap.Layer) {
	c.layer = layer
	c.style = layer.Style()
	c.opacity = convertOpacity(c.style.Opacity)
	c.layerShift = scaleDistance(c.style.Offset, layer.Tileset().CellSize(), c.cellSize)
	if c.opacity == 0 {
		return
	}
	visited := c.findContributingCells()
	for offset := range render.IterateInDrawOrder(visited, c.style.DrawOrder) {
		c.addCell(offset)
	}
	if c.grid.Step() > 1 {
		return
	}
	for position := range layer.AllPlacements() {
		if offset := position.Sub(c.grid.Window().Min); !offset.In(visited) {
			c.addCell(offset)
		}
	}
}

// findContributingCells returns the offsets of the cells of the layer whose art can reach the
// picture without a placement.
func (c *composer) findContributingCells() image.Rectangle {
	size := c.grid.Size()
	if c.grid.Step() > 1 {
		return image.Rectangle{Max: size}
	}
	extent := c.toCells(c.measureLayerExtent(c.layer).Add(c.layerShift))
	cells := image.Rect(1-extent.Max.X, 1-extent.Max.Y, size.X-extent.Min.X, size.Y-extent.Min.Y)
	// The grid may be a snapshot from when the map was larger.
	existing := c.layer.Map().Bounds().Union(c.grid.Window())
	return cells.Intersect(existing.Sub(c.grid.Window().Min))
}

func (c *composer) addCell(offset image.Point) {
	position := c.grid.Window().Min.Add(offset.Mul(c.grid.Step()))
	stack := c.grid.Stack(position)
	if len(stack) == 0 && !position.In(c.grid.Window()) && c.layer.At(position) != tilemap.Empty {
		c.outsideStack = c.grid.Scene().AppendStack(c.outsideStack[:0], position)
		stack = c.outsideStack
	}
	for depth := range stack {
		entry := &stack[depth]
		if entry.Layer != c.layer {
			continue
		}
		origin := c.toPixels(offset).Add(c.layerShift).Add(c.grid.MeasureShift(c.layer, position, c.cellSize))
		if entry.Placement != nil && c.queuePlacedArt(entry, offset, origin) {
			return
		}
		if art := c.getAlignedArt(entry); art.bitmap != nil {
			c.addBitmap(art, origin, c.opacity)
		} else if cell, isVisible := c.renderGlyphEntry(stack, depth); isVisible {
			c.addBitmap(animatedBitmap{bitmap: c.getGlyphBitmap(cell, c.style.Tint)}, origin, c.opacity)
		}
		return
	}
}

// getAlignedArt returns the art of entry without its placement. The bitmap is nil if it has none.
func (c *composer) getAlignedArt(entry *render.StackEntry) animatedBitmap {
	sprite := entry.Appearance.Sprite
	if !sprite.HasArt() {
		return animatedBitmap{}
	}
	key := alignedKey{entry.Layer, sprite, entry.Dimmed}
	art, isCached := c.alignedArt[key]
	if isCached {
		return art
	}
	frame, timing := findFrame(sprite, c.elapsed)
	if layout, err := sprite.ReadFrameLayout(frame); err == nil {
		geometry := newScaling(layout.Size, c.computeAlignedBounds(layout, entry.Layer.Tileset().CellSize()))
		art = animatedBitmap{c.cache.getArt(sprite, frame, coloring{entry.Layer.Style().Tint, entry.Dimmed}, geometry), timing}
	}
	c.hasMissingArt = c.hasMissingArt || art.bitmap == nil
	c.alignedArt[key] = art
	return art
}

// queuePlacedArt adds entry to c.placedArt if it is in view. It returns false if its art cannot be loaded.
func (c *composer) queuePlacedArt(entry *render.StackEntry, offset, origin image.Point) bool {
	sprite, placement := entry.Appearance.Sprite, entry.Placement
	if placement.IsHidden || !sprite.HasArt() {
		return placement.IsHidden
	}
	frame, timing := findFrame(sprite, c.elapsed)
	layout, err := sprite.ReadFrameLayout(frame)
	if err != nil {
		return false
	}
	mapCellSize := c.layer.Tileset().CellSize()
	geometry := c.computePlacedGeometry(layout, sprite.Frames[frame].Flip, mapCellSize, placement)
	artOrGlyph := geometry.bounds.Union(image.Rectangle{Max: c.cellSize})
	if geometry.bounds.Empty() || !artOrGlyph.Add(origin).Overlaps(c.picture.Bounds()) {
		return true
	}
	if geometry.isSmooth {
		mapLeft := -c.grid.Window().Min.X*c.cellSize.X - origin.X
		geometry.firstColumn = max(geometry.bounds.Min.X, mapLeft)
	}
	art := c.cache.getArt(sprite, frame, coloring{c.style.Tint, entry.Dimmed}, geometry)
	if art == nil {
		return false
	}
	bottom := float64(offset.Y*mapCellSize.Y) + placement.Y
	c.placedArt = append(c.placedArt, placedArt{animatedBitmap{art, timing}, placement, offset, origin, bottom, c.opacity})
	return true
}

// flushPlacedArt adds the queued art to the picture, in the order of [tilemap.Placement.Z].
func (c *composer) flushPlacedArt() {
	slices.SortStableFunc(c.placedArt, func(a, b placedArt) int {
		return cmp.Or(cmp.Compare(a.placement.Z, b.placement.Z), cmp.Compare(a.bottom, b.bottom), tilemap.CompareRowOrder(a.offset, b.offset))
	})
	for _, art := range c.placedArt {
		c.addBitmap(art.animatedBitmap, art.origin, art.opacity)
	}
	c.placedArt = c.placedArt[:0]
}

// renderGlyphEntry returns what is visible of stack[depth], which has no art.
func (c *composer) renderGlyphEntry(stack []render.StackEntry, depth int) (cell render.Cell, isVisible bool) {
	isGlyph := func(index int) bool {
		entry := &stack[index]
		return entry.Placement == nil && c.getAlignedArt(entry).bitmap == nil && convertOpacity(entry.Layer.Style().Opacity) > 0
	}
	cell = c.renderer.RenderGlyphEntry(stack, depth, isGlyph)
	if cell.Text != render.BlankGlyph && !c.checkGlyph(cell.Text) {
		cell = c.asciiRenderer.RenderGlyphEntry(stack, depth, isGlyph)
	}
	return cell, cell.BG.A != 0 || cell.Text != render.BlankGlyph
}

// addBitmap adds art to each cell of the picture that it covers.
func (c *composer) addBitmap(art animatedBitmap, origin image.Point, opacity uint8) {
	visible := art.bounds.Add(origin).Intersect(c.picture.Bounds())
	if len(c.picture.operations) > maxOverdraw*max(len(c.picture.cells), maxBlockCells) {
		visible = visible.Intersect(image.Rectangle{Min: origin, Max: origin.Add(c.cellSize)})
	}
	if visible.Empty() {
		return
	}
	c.picture.timing.addAnimations(art.timing)
	cells := c.toCells(visible)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			c.picture.addOperation(y*c.picture.size.X+x, art.bitmap, origin.Sub(c.toPixels(image.Pt(x, y))), opacity)
		}
	}
}
