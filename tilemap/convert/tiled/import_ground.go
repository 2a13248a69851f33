package tiled

import (
	"slices"

	"tilery/tilemap"
)

// addGround makes passability depend on what is solid, whichever layer holds the ground. A cell
// is passable only if the floor layer has a tile, so open_ground is put under the tiles of
// other layers.
//
// Cells with no tile at all are outside the level and stay impassable, unless the map's
// background is its ground: it has a visible image layer, or few walkable tiles.
func (im *importer) addGround() {
	floor, bounds := im.builder.EnsureLayer(tilemap.Floor), tilemap.Rect{Max: im.builder.Size}
	if !floor.HasEmptyCell() {
		return
	}
	hasNoFloor := func(position tilemap.Point) bool { return floor.At(position) == tilemap.Empty }
	cells := tilemap.SelectRegion(bounds, tilemap.NewMask(bounds, hasNoFloor))
	const minWalkableFraction = 0.25
	covered, walkableCount := im.findGroundCells()
	if !hasVisibleImageLayer(im.document) && float64(walkableCount) >= minWalkableFraction*float64(bounds.Dx()*bounds.Dy()) {
		cells = cells.And(covered.Mask())
	}
	if cells.Len() == 0 {
		return
	}
	id := im.builder.AddTile(im.newGroundTile())
	for position := range cells.Points() {
		floor.Set(position, id)
	}
}

// findGroundCells returns the cells in which a tile layer draws a tile from Tiled, and the
// number of cells that have such a tile or a floor, and no solid tile.
func (im *importer) findGroundCells() (covered *tilemap.Region, walkableCount int) {
	var isGround, isSolid [tilemap.MaxTiles + 1]bool
	for id := range im.groundTiles {
		isGround[id] = true
	}
	for id := 1; id <= im.builder.TileCount(); id++ {
		tile := im.builder.FindDefinition(im.builder.TileName(tilemap.ID(id)))
		isSolid[id] = tile != nil && tile.Solid
	}
	floor, bounds := im.builder.EnsureLayer(tilemap.Floor), tilemap.Rect{Max: im.builder.Size}
	covered = tilemap.NewRegion(bounds)
	for position := range tilemap.IteratePoints(bounds) {
		hasGround, hasSolid := floor.At(position) != tilemap.Empty, false
		for _, layer := range im.tileLayers {
			id := layer.At(position)
			hasGround, hasSolid = hasGround || isGround[id], hasSolid || isSolid[id]
		}
		if hasGround {
			covered.Add(position)
		}
		if hasGround && !hasSolid {
			walkableCount++
		}
	}
	return covered, walkableCount
}

func hasVisibleImageLayer(document record) bool {
	for layer, state := range iterateLayers(document) {
		if layer.Text("type") == imageLayerType && hasImage(layer) && !state.hidden {
			return true
		}
	}
	return false
}

// newGroundTile returns a blank tile. Its glyph has the map's background color, unless that would
// hide a layer below the floor. Its sprite is transparent, like the background of Tiled's images.
func (im *importer) newGroundTile() tilemap.Tile {
	tile := tilemap.Tile{Name: "open_ground", Glyph: " ", Foreign: newAddedMarker()}
	hasLayerBelowFloor := slices.Index(im.tileLayers, im.builder.EnsureLayer(tilemap.Floor)) > 0
	if background, isValid := parseColor(im.document.Text("backgroundcolor")); isValid && !hasLayerBelowFloor {
		background.A = 255
		tile.BG = formatColor(background)
		tile.Sprite = &tilemap.Sprite{Frames: []tilemap.Frame{{Rows: []string{"."}}}}
	}
	return tile
}
