package ldtk

import (
	"cmp"
	"fmt"
	"strconv"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// maxTileSpan limits the side of a tile, in cells.
const maxTileSpan = 16

// tilePiece is a tile of a layer, or one of the parts into which it is divided.
type tilePiece struct {
	id     tilemap.ID
	bounds tilemap.Rect // in pixels of the level
	alpha  float64
}

// importTiles paints tiles, which belong to layer, on target and on as many layers above it as their
// stacks need. It leaves reservedLayerCount layers for the rest of the level.
func (li *levelImporter) importTiles(layer *layerInstance, target *exchange.LayerBuilder, tiles []tileInstance, reservedLayerCount int) {
	const costPerCell = 64
	art := cmp.Or(li.tilesetsByUID[layer.TilesetUID], &tilesetArt{})
	if layer.isHidden() {
		target.Style.Opacity = 0
	}
	stack := newLayerStack(li, target, reservedLayerCount)
	levelBounds := tilemap.Rect{Max: li.level.size.Mul(li.cellSize)}
	for _, tile := range tiles {
		for _, piece := range li.splitIntoPieces(layer, art, tile) {
			cells := li.findOverlappedCells(piece.bounds)
			if !li.builder.ChargeCells(costPerCell * max(cells.Dx()*cells.Dy(), 1)) {
				return
			}
			if piece.bounds.Overlaps(levelBounds) {
				stack.addPiece(piece, cells)
			} else {
				li.job.Warnf("the tiles of %.40q that are wholly outside their level are omitted", layer.Identifier)
			}
		}
	}
}

// findOverlappedCells returns the cells of the map that bounds, in pixels, overlaps.
func (li *levelImporter) findOverlappedCells(bounds tilemap.Rect) tilemap.Rect {
	bounds = bounds.Intersect(tilemap.Rect{Max: li.level.size.Mul(li.cellSize)})
	return tilemap.Rect{Min: bounds.Min.Div(li.cellSize), Max: bounds.Max.Add(tilemap.Pt(li.cellSize-1, li.cellSize-1)).Div(li.cellSize)}
}

// splitIntoPieces returns the pieces of tile. Their bounds include the part of layer's offset that is whole cells.
func (li *levelImporter) splitIntoPieces(layer *layerInstance, art *tilesetArt, tile tileInstance) (pieces []tilePiece) {
	alpha := 1.0
	if tile.Alpha != nil {
		alpha = min(max(*tile.Alpha, 0), 1)
	}
	corner := tilemap.Pt(int(tile.Position[0]), int(tile.Position[1])).Add(li.roundOffsetToCells(layer).Mul(li.cellSize))
	if art.sheet == nil {
		id := li.useTile(li.getPlainTile(art, tile.ID))
		side := min(cmp.Or(max(art.TileSize, 0), int(layer.GridSize)), maxTileSpan*li.cellSize)
		cells := li.findCoveredCells(layer, int(tile.Position[0]), int(tile.Position[1]), side)
		for cell := range tilemap.IteratePoints(cells) {
			pieces = append(pieces, tilePiece{id, tilemap.Rect{Min: cell.Mul(li.cellSize), Max: cell.Add(tilemap.Pt(1, 1)).Mul(li.cellSize)}, alpha})
		}
		return pieces
	}
	sourceCorner := tilemap.Pt(int(tile.SourcePosition[0]), int(tile.SourcePosition[1]))
	flip := tilemap.Flip(tile.FlipBits) & (tilemap.FlipHorizontal | tilemap.FlipVertical)
	tileSize := tilemap.Pt(art.TileSize, art.TileSize)
	for _, part := range art.splitTile(sourceCorner) {
		part = art.clipToImage(part)
		if part.Empty() {
			continue
		}
		cell := li.getCell(art, part)
		cell.Flip = flip
		li.useSheet(li.registry.sheetsByName[cell.SheetName])
		part = part.Sub(sourceCorner)
		flipped := tilemap.RectOf(flip.TransformPoint(part.Min, tileSize), flip.TransformPoint(part.Max.Sub(tilemap.Pt(1, 1)), tileSize))
		pieces = append(pieces, tilePiece{li.builder.SheetCellID(cell), flipped.Add(corner), alpha})
	}
	return pieces
}

// getPlainTile returns a tile of one colour in place of the tile tileID of art, which has no image.
func (im *projectImporter) getPlainTile(art *tilesetArt, tileID int) *tilemap.Tile {
	type plainTileKey struct{ tilesetUID, tileID int }
	return im.registry.getTile(plainTileKey{art.UID, tileID}, func() tilemap.Tile {
		tile := tilemap.Tile{
			Name:    fmt.Sprintf("%s_%d", exchange.MakeSlug(art.Identifier, "tiles"), tileID),
			Glyph:   " ",
			Foreign: exchange.Record{"tileset": exchange.MakeLabel(art.Identifier, ""), "tile": float64(tileID)}.ToForeign(formatKey),
		}
		// LDtk's cache has four hexadecimal digits for each tile: alpha, red, green and blue.
		argb, averageColors := uint64(0xf888), art.CachedPixelData.AverageColors
		if tileID >= 0 && tileID < len(averageColors)/4 {
			argb, _ = strconv.ParseUint(averageColors[4*tileID:][:4], 16, 16) // an invalid entry is transparent
		}
		color := tilemap.Color(fmt.Sprintf("#%03x", argb&0xfff))
		if alpha := argb >> 12; alpha >= 8 {
			tile.BG = color
		} else if alpha > 0 {
			tile.Glyph, tile.FG = "·", color
		}
		return tile
	})
}
