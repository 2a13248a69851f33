package clipboard

import (
	"math"

	"tilery/tilemap"
)

// NewTileFlipper returns [tilemap.Tileset.FlipTileName] of tileset for flip, except that auto tiles
// and their variants keep their names: their neighbours determine their art.
func NewTileFlipper(tileset *tilemap.Tileset, flip tilemap.Flip) func(name string) string {
	isAutotile := map[string]bool{}
	for _, tile := range tileset.All() {
		if tile.Auto == nil {
			continue
		}
		isAutotile[tile.Name] = true
		for _, name := range tile.Auto.Tiles {
			isAutotile[name] = true
		}
	}
	return func(name string) string {
		if isAutotile[name] {
			return name
		}
		return tileset.FlipTileName(name, flip)
	}
}

// mapFlippedIDs returns, for each ID that source uses, the ID in tileset of its tile after flip.
// tileset must have the IDs of source. A tile stays unflipped if tileset has no free ID.
func mapFlippedIDs(source *tilemap.Layer, tileset *tilemap.Tileset, flip tilemap.Flip) []tilemap.ID {
	flipName := NewTileFlipper(tileset, flip)
	ids := make([]tilemap.ID, source.Tileset().Len()+1)
	for id, tile := range source.Tileset().All() {
		ids[id] = id
		if source.CountTiles(tilemap.Match{id}) == 0 {
			continue
		}
		if flippedID, err := tileset.FindID(flipName(tile.Name)); err == nil {
			ids[id] = flippedID
		}
	}
	return ids
}

// transformPlacement returns the placement that moves the centre of the art as transform moves
// it about the centre of its cell. The cell had oldTile, and has newTile afterwards.
func transformPlacement(placement tilemap.Placement, transform Transform, oldTile, newTile *tilemap.Tile, cellSize tilemap.Point) *tilemap.Placement {
	// A point is a complex number of pixels, with the imaginary axis pointing down.
	measureCentre := func(tile *tilemap.Tile) complex128 { // from the art's bottom left corner
		width, height := placement.Width, placement.Height
		if width == 0 && tile.Sprite.HasArt() {
			layout, _ := tile.Sprite.ReadFrameLayout(0) // art that cannot be read has no size
			width, height = float64(layout.Size.X), float64(layout.Size.Y)
		}
		sine, cosine := math.Sincos(placement.Rotation * math.Pi / 180)
		return complex(width/2, -height/2) * complex(cosine, sine)
	}
	cellCentre := complex(float64(cellSize.X)/2, -float64(cellSize.Y)/2)
	centre := complex(placement.X, placement.Y) + measureCentre(oldTile) - cellCentre
	switch transform {
	case FlipX:
		centre = complex(-real(centre), imag(centre))
		placement.Rotation = 0 - placement.Rotation // the subtraction avoids a negative zero
	case FlipY:
		centre = complex(real(centre), -imag(centre))
		placement.Rotation = 0 - placement.Rotation
	case RotateClockwise:
		centre *= 1i
		placement.RepeatsX, placement.RepeatsY = placement.RepeatsY, placement.RepeatsX
		if newTile.Name != oldTile.Name {
			placement.Width, placement.Height = placement.Height, placement.Width
		}
	}
	corner := centre + cellCentre - measureCentre(newTile)
	roundDistance := func(distance float64) float64 { return math.Round(distance*1e4)/1e4 + 0 }
	placement.X, placement.Y = roundDistance(real(corner)), roundDistance(imag(corner))
	return &placement
}
