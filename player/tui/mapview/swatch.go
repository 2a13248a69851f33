package mapview

import (
	"image"
	"image/color"

	"github.com/zeebo/xxh3"

	"tilery/internal/tui"
	"tilery/tilemap"
	"tilery/tilemap/render"
)

// maxThumbnailPixels bounds the memory of a renderer's thumbnails.
const maxThumbnailPixels = 8 << 20

// Swatch is one cell of a palette or of a sheet picker.
type Swatch struct {
	// Tile needs no ID, so it may come from [tilemap.Tileset.FindTile]. Nil gives an empty cell.
	Tile *tilemap.Tile
	// Highlight, unless it is zero, tints the cell, as for a selection.
	Highlight color.RGBA
	// Outline, unless it is zero, is the colour of a border, as for a cursor.
	Outline color.RGBA
}

// DrawSwatches draws a grid of tiles that is not a map, such as a palette or a sheet, in the
// camera's view. Pass the grid's size to FitToCanvas; scrolling and LocateMouse then work as for
// a map. getSwatch is called only for the cells of Window. Art that is larger than a cell is
// reduced to fit, and animations show their first frame.
func (c *Camera) DrawSwatches(renderer *Renderer, tileset *tilemap.Tileset, getSwatch func(position tilemap.Point) Swatch) {
	window := c.Window()
	if !c.ShowsArt() {
		for position := range tilemap.IteratePoints(window) {
			bounds := c.CellBounds(position).Sub(c.canvas.Bounds().Min)
			renderer.drawGlyphSwatch(c.canvas.SubCanvas(bounds.Min.X, bounds.Min.Y, bounds.Dx(), bounds.Dy()), getSwatch(position))
		}
		return
	}
	source := thumbnailSource{tiles: window}
	for position := range tilemap.IteratePoints(window) {
		source.thumbnails = append(source.thumbnails, renderer.getThumbnail(tileset, getSwatch(position), c.cellSize))
	}
	c.canvas.DrawImage(tui.Image{Tiles: window, TileSize: c.cellSize, Source: source}, image.Point{})
}

// DrawIcon draws tile in the centre of canvas, as large as fits. It draws the glyph if tile has
// no art, or if canvas has too few pixels: without graphics, fewer than 8 columns or 4 rows.
// An icon in a line of text takes two columns and one row.
func (r *Renderer) DrawIcon(canvas tui.Canvas, tileset *tilemap.Tileset, tile *tilemap.Tile) {
	const minIconSide = 8
	available := canvas.PixelSize()
	if tile == nil || !tile.Sprite.HasArt() || !r.screen.SupportsImages() || min(available.X, available.Y) < minIconSide {
		DrawCell(canvas.Centered(2, 1), 0, 0, r.Text.RenderTile(tile))
		return
	}
	artSize := tileset.CellSize()
	scale := min(Scale(available.X)/Scale(artSize.X), Scale(available.Y)/Scale(artSize.Y))
	if scale > 1 {
		scale = Scale(int(scale))
	}
	size := scale.ScaleSize(artSize)
	tiles := image.Rect(0, 0, 1, 1)
	source := thumbnailSource{tiles, []*thumbnail{r.getThumbnail(tileset, Swatch{Tile: tile}, size)}}
	canvas.DrawImage(tui.Image{Tiles: tiles, TileSize: size, Source: source}, available.Sub(size).Div(2))
}

// highlightStrength is the weight of [Swatch.Highlight].
const highlightStrength = 0.4

func (r *Renderer) drawGlyphSwatch(square tui.Canvas, swatch Swatch) {
	cell := r.Text.RenderTile(swatch.Tile)
	if swatch.Highlight.A != 0 {
		cell.BG = render.BlendColors(cell.BG, swatch.Highlight, highlightStrength)
		cell.Underline = r.Text.Colorless
	}
	if swatch.Outline.A != 0 {
		cell.FG = render.BlendColors(swatch.Outline, render.DefaultBackground(), 0.75)
		cell.BG = swatch.Outline
		cell.Standout = true
	}
	square.Fill(tui.Style(cell.Style))
	DrawCell(square.Centered(2, 1), 0, 0, cell)
}

type thumbnailKey struct {
	tileset *tilemap.Tileset
	swatch  Swatch
	// implicitName replaces swatch.Tile for a sheet's cell, whose address differs between lookups.
	implicitName string
	size         image.Point
}

type thumbnail struct {
	pixels *image.NRGBA
	hash   uint64
}

func (r *Renderer) clearThumbnails() {
	r.thumbnails = map[thumbnailKey]*thumbnail{}
	r.thumbnailPixelCount = 0
}

func (r *Renderer) getThumbnail(tileset *tilemap.Tileset, swatch Swatch, size image.Point) *thumbnail {
	key := thumbnailKey{tileset: tileset, swatch: swatch, size: size}
	if swatch.Tile != nil && swatch.Tile.IsImplicit {
		key.swatch.Tile = nil
		key.implicitName = swatch.Tile.Name
	}
	if cached := r.thumbnails[key]; cached != nil {
		return cached
	}
	if r.thumbnailPixelCount > maxThumbnailPixels {
		r.clearThumbnails()
	}
	rasterizer := r.getRasterizer(size)
	rasterizer.SetTime(0)
	pixels := rasterizer.DrawThumbnail(tileset, swatch.Tile)
	if swatch.Highlight.A != 0 || swatch.Outline.A != 0 {
		markThumbnail(pixels, swatch)
	}
	result := &thumbnail{pixels, xxh3.Hash(pixels.Pix)}
	r.thumbnails[key] = result
	r.thumbnailPixelCount += size.X * size.Y
	return result
}

// markThumbnail draws the highlight and the outline of swatch on pixels. A dark line inside the
// outline keeps that visible on art of the same colour.
func markThumbnail(pixels *image.NRGBA, swatch Swatch) {
	side := min(pixels.Rect.Dx(), pixels.Rect.Dy())
	insideOutline := pixels.Rect.Inset(max(side/16, 1))
	interior := insideOutline.Inset(min(side/16, 1))
	for position := range tilemap.IteratePoints(pixels.Rect) {
		pixel := color.RGBA(pixels.NRGBAAt(position.X, position.Y))
		switch {
		case swatch.Outline.A != 0 && !position.In(insideOutline):
			pixel = swatch.Outline
		case swatch.Outline.A != 0 && !position.In(interior):
			pixel = render.DefaultBackground()
		case swatch.Highlight.A != 0:
			pixel = render.BlendColors(pixel, swatch.Highlight, highlightStrength)
		}
		pixels.SetNRGBA(position.X, position.Y, color.NRGBA(pixel))
	}
}

// thumbnailSource is the [tui.TileSource] of a rectangle of thumbnails in row order.
type thumbnailSource struct {
	tiles      image.Rectangle
	thumbnails []*thumbnail
}

func (s thumbnailSource) getThumbnail(tile image.Point) *thumbnail {
	offset := tile.Sub(s.tiles.Min)
	return s.thumbnails[offset.Y*s.tiles.Dx()+offset.X]
}

func (s thumbnailSource) TileKey(tile image.Point) uint64 { return s.getThumbnail(tile).hash }

func (s thumbnailSource) DrawTile(target *image.NRGBA, origin, tile image.Point) {
	pixels := s.getThumbnail(tile).pixels
	tui.CopyPixels(target, pixels.Rect.Add(origin), pixels, image.Point{})
}
