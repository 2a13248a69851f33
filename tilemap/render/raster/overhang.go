package raster

import (
	"image"

	"tilery/tilemap"
)

// maxOverhangTables bounds the cache of tables, because an editor keeps creating tilesets.
const maxOverhangTables = 16

// overhangTable lists the tiles of a tileset whose art extends outside their cell.
type overhangTable struct {
	tileCount int // of the tiles that have been measured
	tiles     []overhangingTile
}

type overhangingTile struct {
	id     tilemap.ID
	bounds image.Rectangle // of all frames and variants, relative to the cell
}

// measureLayerExtent returns the pixels, relative to a cell, that the art of any tile on layer
// can cover, ignoring placements and the layer's offset. It reads only the headers of images.
func (r *Rasterizer) measureLayerExtent(layer *tilemap.Layer) image.Rectangle {
	extent := image.Rectangle{Max: r.cellSize}
	for _, tile := range r.getOverhangTable(layer.Tileset()).tiles {
		if !tile.bounds.In(extent) && layer.CountTiles(tilemap.Match{tile.id}) > 0 {
			extent = extent.Union(tile.bounds)
		}
	}
	return extent
}

func (r *Rasterizer) getOverhangTable(tileset *tilemap.Tileset) *overhangTable {
	table := r.overhangs[tileset]
	if table == nil {
		if len(r.overhangs) >= maxOverhangTables {
			clear(r.overhangs)
		}
		table = &overhangTable{}
		r.overhangs[tileset] = table
	}
	for table.tileCount < tileset.Len() {
		table.tileCount++
		id := tilemap.ID(table.tileCount)
		bounds := r.measureTile(tileset.Tile(id), tileset.CellSize())
		if !bounds.In(image.Rectangle{Max: r.cellSize}) {
			table.tiles = append(table.tiles, overhangingTile{id, bounds})
		}
	}
	return table
}

// measureTile returns the pixels, relative to a cell, that the frames of tile and its variants cover.
func (r *Rasterizer) measureTile(tile *tilemap.Tile, mapCellSize image.Point) (bounds image.Rectangle) {
	for i := range tile.Over {
		bounds = bounds.Union(r.measureTile(&tile.Over[i], mapCellSize))
	}
	if !tile.Sprite.HasArt() {
		return bounds
	}
	for frame := range tile.Sprite.Frames {
		if layout, err := tile.Sprite.ReadFrameLayout(frame); err == nil {
			bounds = bounds.Union(r.computeAlignedBounds(layout, mapCellSize))
		}
	}
	return bounds
}
