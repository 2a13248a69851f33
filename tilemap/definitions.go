package tilemap

import (
	"cmp"
	"maps"
	"slices"
)

// Definitions is what one tileset file, or one map file, defines.
type Definitions struct {
	Tiles       []Tile
	Sheets      []*Sheet
	TerrainSets []*TerrainSet
	// CellSize is the size of the map cell that the art was drawn for, in pixels.
	// If it is zero, [Tileset.CellSize] infers it.
	CellSize Point
	// Errors describes the malformed art settings that belong to no single tile or sheet.
	Errors []error
}

// inferCellSize returns the smallest tile size of a sheet or, without one, a square of the
// most common width of a text sprite. It returns zero if there is no art.
func (d Definitions) inferCellSize() Point {
	var smallest Point
	for _, sheet := range d.Sheets {
		if area := sheet.TileSize.X * sheet.TileSize.Y; area > 0 && (smallest.X == 0 || area < smallest.X*smallest.Y) {
			smallest = sheet.TileSize
		}
	}
	if smallest.X > 0 {
		return smallest
	}
	countByWidth := map[int]int{}
	for i := range d.Tiles {
		if sprite := d.Tiles[i].Sprite; sprite.HasArt() && sprite.Frames[0].Rows != nil {
			countByWidth[sprite.Frames[0].TextSize().X]++
		}
	}
	side := 0
	for _, width := range slices.Sorted(maps.Keys(countByWidth)) {
		if countByWidth[width] > countByWidth[side] {
			side = width
		}
	}
	return Pt(side, side)
}

// CellSize returns the size of a map cell in pixels, at which the art has its own size.
// It is the first of these that is set: the CellSize of the local definitions, that of the
// shared ones, the size of the local art, and a square of [DefaultCellSide].
func (ts *Tileset) CellSize() Point { return cmp.Or(ts.cellSize, Pt(DefaultCellSide, DefaultCellSide)) }

// SharedDefinitions returns those of the tileset file. The caller must not modify them.
func (ts *Tileset) SharedDefinitions() Definitions { return ts.shared }

// LocalDefinitions returns those of the map file. The caller must not modify them.
func (ts *Tileset) LocalDefinitions() Definitions { return ts.local }

// WithLocalTiles returns a tileset that has tiles in place of the local tiles of ts.
func (ts *Tileset) WithLocalTiles(tiles []Tile) (*Tileset, error) {
	local := ts.local
	local.Tiles = tiles
	return CombineDefinitions(ts.shared, local)
}

// Flatten returns the shared and the local definitions as one, to be the shared
// definitions of another tileset. All art keeps the cell size that it has in ts,
// so it is scaled if the other tileset has another.
func (ts *Tileset) Flatten() Definitions {
	flat := Definitions{CellSize: ts.cellSize, TerrainSets: ts.TerrainSets(), Errors: slices.Concat(ts.shared.Errors, ts.local.Errors)}
	for _, sheet := range ts.sheets {
		if sheet.MapCellSize == (Point{}) {
			pinned := *sheet
			pinned.MapCellSize = ts.CellSize()
			sheet = &pinned
		}
		flat.Sheets = append(flat.Sheets, sheet)
	}
	pinCellSize := func(sprite *Sprite) *Sprite {
		if sprite == nil || sprite.MapCellSize != (Point{}) {
			return sprite
		}
		pinned := *sprite
		pinned.MapCellSize = ts.CellSize()
		return &pinned
	}
	flat.Tiles = make([]Tile, 0, ts.Len())
	for _, tile := range ts.All() {
		if !tile.IsImplicit {
			flat.Tiles = append(flat.Tiles, *tile.mapSprites(pinCellSize))
		}
	}
	return flat
}
