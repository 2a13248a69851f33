package mapview

import (
	"image"
	"math/rand/v2"
	"time"

	"tilery/internal/tui"
	"tilery/tilemap/mapfile"
	"tilery/tilemap/render"
	"tilery/tilemap/render/raster"
)

// maxRasterizers is how many cell sizes keep their scaled art.
const maxRasterizers = 6

// Renderer caches the glyphs and the scaled art of tiles. Keep one for all cameras and icons of a page.
type Renderer struct {
	// Text draws the glyph view. ClearCaches replaces it, so do not keep a copy.
	Text *render.TextRenderer

	screen      *tui.Screen
	startTime   time.Time
	rasterizers map[image.Point]*saltedRasterizer

	thumbnails          map[thumbnailKey]*thumbnail
	thumbnailPixelCount int

	watchedPacks map[*mapfile.Pack]*packState
}

// saltedRasterizer adds a random salt to the keys of a rasterizer, which are not unique among others.
type saltedRasterizer struct {
	*raster.Rasterizer
	salt uint64
}

// NewArtRenderer returns a renderer for both views on screen.
func NewArtRenderer(screen *tui.Screen) *Renderer {
	r := &Renderer{screen: screen, startTime: time.Now(), watchedPacks: map[*mapfile.Pack]*packState{}}
	r.ClearCaches()
	return r
}

// ClearCaches discards everything that was derived from images. [Renderer.WatchImages] calls it.
func (r *Renderer) ClearCaches() {
	r.Text = NewTextRenderer(r.screen)
	r.rasterizers = map[image.Point]*saltedRasterizer{}
	r.clearThumbnails()
}

func (r *Renderer) measureAnimationTime() time.Duration { return time.Since(r.startTime) }

func (r *Renderer) getRasterizer(cellSize image.Point) *saltedRasterizer {
	if r.rasterizers[cellSize] == nil {
		if len(r.rasterizers) == maxRasterizers {
			clear(r.rasterizers)
		}
		rasterizer := raster.NewRasterizer(cellSize)
		rasterizer.Background = r.screen.ImageBackground()
		r.rasterizers[cellSize] = &saltedRasterizer{rasterizer, rand.Uint64()}
	}
	return r.rasterizers[cellSize]
}
