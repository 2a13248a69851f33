package raster

import (
	"image"
	"image/color"

	xdraw "golang.org/x/image/draw"

	"tilery/tilemap"
)

// The limits of a bitmapCache, in pixels.
const (
	// maxPrescaledPixels is the size past which art is scaled while it is drawn.
	maxPrescaledPixels = 1 << 20
	// softCacheLimit is the total past which no art is scaled in advance, and the cache
	// is cleared before the next picture.
	softCacheLimit = 1 << 25
	// hardCacheLimit is the total past which no art is loaded, so tiles show their glyphs.
	hardCacheLimit = 1 << 28
	// bitmapOverhead is what each cache entry counts as, besides its pixels.
	bitmapOverhead = 64
)

// bitmap is art or a glyph that is ready to draw. It is immutable.
type bitmap struct {
	id           uint64          // unique in its rasterizer
	bounds       image.Rectangle // relative to the top left corner of its cell
	pixels       *image.RGBA     // covers bounds, unless there is a sampler
	sampler      *sampler
	isOpaque     bool
	roundingLoss uint32 // flipRoundingLoss or 0
}

// blendOnto blends the part of b inside clip over target, with its cell's top left corner at origin.
func (b *bitmap) blendOnto(target *image.NRGBA, clip image.Rectangle, origin image.Point, opacity uint8) {
	area := b.bounds.Add(origin).Intersect(clip)
	if area.Empty() {
		return
	}
	rowLength := 4 * area.Dx()
	corner := area.Min.Sub(origin)
	targetOffset := target.PixOffset(area.Min.X, area.Min.Y)
	if b.sampler != nil {
		for y := range area.Dy() {
			b.sampler.blendRow(target.Pix[targetOffset+y*target.Stride:][:rowLength], corner.X, corner.Y+y, opacity)
		}
		return
	}
	sourceOffset := b.pixels.PixOffset(corner.X, corner.Y)
	replacesTarget := b.isOpaque && opacity == fullOpacity
	for range area.Dy() {
		targetRow, sourceRow := target.Pix[targetOffset:][:rowLength], b.pixels.Pix[sourceOffset:][:rowLength]
		if replacesTarget {
			copy(targetRow, sourceRow)
		} else {
			blendRow(targetRow, sourceRow, opacity, b.roundingLoss)
		}
		targetOffset += target.Stride
		sourceOffset += b.pixels.Stride
	}
}

// sourceKey identifies the pixels of a frame before they are scaled. A sheet cell is identified
// by value, because each lookup of a tile without an ID gives a new sprite.
type sourceKey struct {
	textFrame *tilemap.Frame
	sheet     *tilemap.Sheet
	index     int
	flip      tilemap.Flip
	coloring  coloring
}

type artKey struct {
	source   sourceKey
	geometry geometry
}

type glyphKey struct {
	text                   string
	foreground, background color.RGBA
	tint                   tilemap.Color
}

// bitmapCache holds the bitmaps of a rasterizer.
type bitmapCache struct {
	sources    map[sourceKey]*bitmap // nil for a frame that cannot be loaded
	art        map[artKey]*bitmap
	glyphs     map[glyphKey]*bitmap
	pixelCount int
	lastID     uint64
}

func (c *bitmapCache) discardBitmaps() {
	*c = bitmapCache{
		sources: map[sourceKey]*bitmap{},
		art:     map[artKey]*bitmap{},
		glyphs:  map[glyphKey]*bitmap{},
		lastID:  c.lastID,
	}
}

// enforceSoftLimit clears the cache if it is past its soft limit.
func (c *bitmapCache) enforceSoftLimit() {
	if c.pixelCount > softCacheLimit {
		c.discardBitmaps()
	}
}

func (c *bitmapCache) newBitmap(pixels *image.RGBA) *bitmap {
	c.pixelCount += len(pixels.Pix) / 4
	return c.registerBitmap(&bitmap{bounds: pixels.Rect, pixels: pixels, isOpaque: pixels.Opaque()})
}

// registerBitmap gives b its ID, and returns it.
func (c *bitmapCache) registerBitmap(b *bitmap) *bitmap {
	c.lastID++
	c.pixelCount += bitmapOverhead
	b.id = c.lastID
	return b
}

// getArt returns the frame of sprite with that index, or nil if it cannot be loaded.
func (c *bitmapCache) getArt(sprite *tilemap.Sprite, index int, coloring coloring, geometry geometry) *bitmap {
	frame := &sprite.Frames[index]
	key := artKey{sourceKey{textFrame: frame, coloring: coloring}, geometry}
	if frame.Rows == nil {
		key.source = sourceKey{sheet: frame.Sheet, index: frame.Index, flip: frame.Flip, coloring: coloring}
	}
	if cached := c.art[key]; cached != nil {
		return cached
	}
	source := c.getSource(key.source, sprite, index)
	if source == nil {
		return nil
	}
	result := c.transformSource(source, geometry)
	if frame.Flip != 0 {
		result.roundingLoss = flipRoundingLoss
	}
	c.art[key] = result
	return result
}

func (c *bitmapCache) getSource(key sourceKey, sprite *tilemap.Sprite, index int) *bitmap {
	source, isCached := c.sources[key]
	if isCached || c.pixelCount > hardCacheLimit {
		return source
	}
	if frame, err := sprite.LoadFrame(index); err == nil {
		pixels := premultiplyInPlace(frame.NRGBA)
		key.coloring.recolorImage(pixels)
		source = c.newBitmap(pixels)
	}
	c.pixelCount += bitmapOverhead
	c.sources[key] = source
	return source
}

func (c *bitmapCache) transformSource(source *bitmap, geometry geometry) *bitmap {
	bounds := geometry.bounds
	if geometry.isAxisAligned && bounds.Size() == source.bounds.Size() {
		shifted := &image.RGBA{Pix: source.pixels.Pix, Stride: source.pixels.Stride, Rect: bounds}
		return c.registerBitmap(&bitmap{bounds: bounds, pixels: shifted, isOpaque: source.isOpaque})
	}
	if geometry.isAxisAligned && bounds.Dx() <= source.bounds.Dx() && bounds.Dy() <= source.bounds.Dy() {
		reduced := image.NewRGBA(bounds)
		boxFilter := xdraw.Kernel{Support: 0.501, At: func(float64) float64 { return 1 }}
		boxFilter.Scale(reduced, bounds, source.pixels, source.bounds, xdraw.Src, nil)
		return c.newBitmap(reduced)
	}
	sampler := newSampler(source, geometry)
	if geometry.isSmooth || bounds.Dx() > maxPrescaledPixels/max(bounds.Dy(), 1) || c.pixelCount > softCacheLimit {
		return c.registerBitmap(&bitmap{bounds: bounds, sampler: sampler})
	}
	pixels := image.NewRGBA(bounds)
	for y := range bounds.Dy() {
		sampler.sampleNearest(pixels.Pix[y*pixels.Stride:][:pixels.Stride], bounds.Min.X, bounds.Min.Y+y)
	}
	return c.newBitmap(pixels)
}
