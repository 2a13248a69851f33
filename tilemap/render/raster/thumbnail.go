package raster

import (
	"image"
	"image/color"

	"tilery/tilemap"
	"tilery/tilemap/render"
)

// DrawThumbnail returns one cell that shows tiles, from bottom to top, on r.Background, as for a
// palette. Art that would extend outside the cell is reduced to fit. Nil tiles are skipped.
// The tiles need no ID in tileset, which only gives the scale of their art.
func (r *Rasterizer) DrawThumbnail(tileset *tilemap.Tileset, tiles ...*tilemap.Tile) *image.NRGBA {
	r.cache.enforceSoftLimit()
	target := image.NewNRGBA(image.Rectangle{Max: r.cellSize})
	fillRect(target, target.Rect, r.Background)
	for _, tile := range tiles {
		if tile == nil {
			continue
		}
		art := r.getFittedArt(tile.Sprite, tileset.CellSize())
		if art == nil {
			art = r.getGlyphBitmap(r.renderTile(tile), "")
		}
		art.blendOnto(target, target.Rect, image.Point{}, fullOpacity)
	}
	return target
}

// getFittedArt returns the current frame of sprite inside one cell, or nil if it has none.
func (r *Rasterizer) getFittedArt(sprite *tilemap.Sprite, mapCellSize tilemap.Point) *bitmap {
	if !sprite.HasArt() {
		return nil
	}
	frame, _ := sprite.FindFrame(r.elapsed)
	layout, err := sprite.ReadFrameLayout(frame)
	if err != nil {
		return nil
	}
	cell := image.Rectangle{Max: r.cellSize}
	bounds := r.computeAlignedBounds(layout, mapCellSize)
	if !bounds.In(cell) {
		scale := min(1, float64(cell.Dx())/float64(bounds.Dx()), float64(cell.Dy())/float64(bounds.Dy()))
		size := image.Pt(max(roundHalfUp(scale*float64(bounds.Dx())), 1), max(roundHalfUp(scale*float64(bounds.Dy())), 1))
		bounds = image.Rectangle{Max: size}.Add(r.cellSize.Sub(size).Div(2))
	}
	return r.cache.getArt(sprite, frame, coloring{}, newScaling(layout.Size, bounds))
}

// DrawTile returns an image of the text form of tile. Its background is transparent if the tile has no bg.
func (r *Rasterizer) DrawTile(tile *tilemap.Tile) image.Image {
	r.cache.enforceSoftLimit()
	target := image.NewNRGBA(image.Rectangle{Max: r.cellSize})
	r.getGlyphBitmap(r.renderTile(tile), "").blendOnto(target, target.Rect, image.Point{}, fullOpacity)
	return target
}

// renderTile returns the text form of tile, with a glyph that the font has.
func (r *Rasterizer) renderTile(tile *tilemap.Tile) render.Cell {
	cell := r.renderer.RenderTileTransparent(tile)
	if !r.checkGlyph(cell.Text) {
		return r.asciiRenderer.RenderTileTransparent(tile)
	}
	return cell
}

// checkGlyph reports whether glyph can be drawn, and records it as missing if not.
func (r *Rasterizer) checkGlyph(glyph string) bool {
	if !r.hasLegibleGlyphs() || r.glyphs.getMask(glyph) != nil {
		return true
	}
	r.missingGlyphs[glyph] = true
	return false
}

func (r *Rasterizer) hasLegibleGlyphs() bool {
	return min(r.cellSize.X, r.cellSize.Y) >= minGlyphCellSize
}

// getGlyphBitmap returns the pixels of cell, whose BG may be unset, multiplied by tint.
func (r *Rasterizer) getGlyphBitmap(cell render.Cell, tint tilemap.Color) *bitmap {
	key := glyphKey{cell.Text, cell.FG, cell.BG, tint}
	if cached := r.cache.glyphs[key]; cached != nil {
		return cached
	}
	blendByWeight := func(weight float64) color.RGBA {
		result := render.BlendColors(cell.BG, cell.FG, weight)
		result.A = cell.BG.A + uint8(float64(255-cell.BG.A)*weight+0.5)
		return result
	}
	var colorByCoverage [maxCoverage + 1]color.RGBA
	for coverage := range colorByCoverage {
		colorByCoverage[coverage] = blendByWeight(float64(coverage) / maxCoverage)
	}
	pixels := image.NewRGBA(image.Rectangle{Max: r.cellSize})
	if r.hasLegibleGlyphs() {
		for i, coverage := range r.glyphs.getMask(cell.Text) {
			pixels.SetRGBA(i%r.cellSize.X, i/r.cellSize.X, colorByCoverage[coverage])
		}
	} else {
		fillRect((*image.NRGBA)(pixels), pixels.Rect, blendByWeight(cell.EstimateCoverage()))
	}
	coloring{tint: tint}.recolorImage(pixels)
	result := r.cache.newBitmap(pixels)
	r.cache.glyphs[key] = result
	return result
}
