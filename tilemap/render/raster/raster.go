// Package raster draws a [render.Grid] as pixels: the sprites of its tiles, an embedded font
// for the tiles without one, and its marks. It also encodes PNG and GIF files.
//
// [Rasterizer.Compose] resolves a grid to a [Picture], which draws any of its cells and has a
// key for the pixels of each. The package must not import game or a terminal library.
package raster

import (
	"image"
	"image/color"
	"maps"
	"slices"
	"strings"
	"time"

	"tilery/tilemap"
	"tilery/tilemap/render"
)

const (
	// GlyphCellSize is a side of a cell, in pixels, at which glyphs look good.
	GlyphCellSize = 32
	// minGlyphCellSize is the smallest cell, in pixels, in which a glyph is legible.
	minGlyphCellSize = 8
)

// Rasterizer draws cells at one size. Art is enlarged without smoothing, and reduced by
// averaging. A tile whose art cannot be loaded is drawn as its glyph, and a glyph that is not
// in the font as its ASCII substitute.
//
// It caches scaled art, so keep one from frame to frame. It is not safe for concurrent use.
type Rasterizer struct {
	// Background is the colour where no tile is drawn. It must be opaque, or zero for transparent.
	Background color.RGBA

	cellSize      image.Point
	elapsed       time.Duration
	renderer      render.TextRenderer
	asciiRenderer render.TextRenderer
	glyphs        *glyphCache
	missingGlyphs map[string]bool
	hasMissingArt bool
	cache         bitmapCache
	overhangs     map[*tilemap.Tileset]*overhangTable
}

// NewRasterizer returns a rasterizer whose cells have cellSize pixels, on the default background.
// Art is exact if cellSize is a whole multiple of [tilemap.Tileset.CellSize].
func NewRasterizer(cellSize image.Point) *Rasterizer {
	r := &Rasterizer{
		Background:    render.DefaultBackground(),
		cellSize:      cellSize,
		glyphs:        newGlyphCache(cellSize),
		missingGlyphs: map[string]bool{},
	}
	r.ClearCaches()
	return r
}

// CellSize returns the size of a cell in pixels.
func (r *Rasterizer) CellSize() image.Point { return r.cellSize }

// SetTime selects the frame of each animation: the one that is shown after elapsed.
func (r *Rasterizer) SetTime(elapsed time.Duration) { r.elapsed = max(elapsed, 0) }

// ClearCaches discards everything that was derived from images. Call it when one has changed.
// The cells that show art then have new keys.
func (r *Rasterizer) ClearCaches() {
	r.renderer = render.TextRenderer{}
	r.asciiRenderer = render.TextRenderer{ASCII: true}
	r.cache.discardBitmaps()
	r.overhangs = map[*tilemap.Tileset]*overhangTable{}
}

// HasMissingArt reports whether a tile was drawn as its glyph because its art could not be loaded.
func (r *Rasterizer) HasMissingArt() bool { return r.hasMissingArt }

// MissingGlyphs returns, in sorted order, the glyphs that were replaced because
// the font does not have them.
func (r *Rasterizer) MissingGlyphs() []string { return slices.Sorted(maps.Keys(r.missingGlyphs)) }

// DescribeMissingGlyphs returns a warning about [Rasterizer.MissingGlyphs], or "" if there are none.
func (r *Rasterizer) DescribeMissingGlyphs() string {
	glyphs := strings.Fields(strings.Join(r.MissingGlyphs(), " "))
	if len(glyphs) == 0 {
		return ""
	}
	return "the font lacks these glyphs, so their tiles are drawn as in ASCII: " + strings.Join(glyphs, " ")
}

// toPixels converts a distance in cells to pixels.
func (r *Rasterizer) toPixels(cells image.Point) image.Point {
	return image.Pt(cells.X*r.cellSize.X, cells.Y*r.cellSize.Y)
}

// toCells returns the cells that have a pixel in pixels.
func (r *Rasterizer) toCells(pixels image.Rectangle) image.Rectangle {
	return image.Rectangle{
		Min: image.Pt(divideFloor(pixels.Min.X, r.cellSize.X), divideFloor(pixels.Min.Y, r.cellSize.Y)),
		Max: image.Pt(divideFloor(pixels.Max.X-1, r.cellSize.X)+1, divideFloor(pixels.Max.Y-1, r.cellSize.Y)+1),
	}
}

// divideFloor divides by a positive divisor, and rounds toward negative infinity.
func divideFloor(dividend, divisor int) int {
	if dividend < 0 {
		return (dividend - divisor + 1) / divisor
	}
	return dividend / divisor
}
