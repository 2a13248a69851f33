package clipboard

import (
	"slices"

	"tilery/tilemap"
)

// AddLocalDefinitions returns tileset with tiles and sheets among its local definitions. Each of tiles
// replaces a local tile of the same name. The cell size stays the same, unless tileset has only
// built-in art and gets its first sheet: it is then sheetCellSize.
func AddLocalDefinitions(tileset *tilemap.Tileset, tiles []tilemap.Tile, sheets []*tilemap.Sheet, sheetCellSize tilemap.Point) (*tilemap.Tileset, error) {
	shared, local := tileset.SharedDefinitions(), tileset.LocalDefinitions()
	cellSize := tileset.CellSize()
	if len(sheets) > 0 && !hasOwnCellSize(tileset) {
		cellSize = sheetCellSize
	}
	local.Sheets = slices.Concat(local.Sheets, sheets)
	local.Tiles = slices.Clone(local.Tiles)
	indexesByName := map[string]int{}
	for index, tile := range local.Tiles {
		indexesByName[tile.Name] = index
	}
	for _, tile := range tiles {
		definition := convertToDefinition(tile, cellSize)
		if index, isLocal := indexesByName[tile.Name]; isLocal {
			local.Tiles[index] = definition
		} else {
			definition.Origin = tilemap.Origin{}
			local.Tiles = append(local.Tiles, definition)
		}
	}
	result, err := tilemap.CombineDefinitions(shared, local)
	if err != nil || result.CellSize() == cellSize {
		return result, err
	}
	local.CellSize = cellSize // the new art would change the inferred size
	return tilemap.CombineDefinitions(shared, local)
}

// hasOwnCellSize reports whether a setting or art that is not built in determines the cell size of tileset.
func hasOwnCellSize(tileset *tilemap.Tileset) bool {
	local := tileset.LocalDefinitions()
	return tileset.SharedDefinitions().CellSize != (tilemap.Point{}) || local.CellSize != (tilemap.Point{}) ||
		len(tileset.Sheets()) > 0 || slices.ContainsFunc(local.Tiles, func(tile tilemap.Tile) bool { return tile.Sprite.HasArt() })
}

// convertToDefinition returns tile, which may come from any tileset, as a map whose cells have
// cellSize would read it from its file.
func convertToDefinition(tile tilemap.Tile, cellSize tilemap.Point) tilemap.Tile {
	tile.IsImplicit = false
	tile.Sprite = resampleTextSprite(tile.Sprite, cellSize)
	if sprite := tile.Sprite; sprite.HasArt() && len(sprite.Frames) == 1 && sprite.Offset == (tilemap.Point{}) {
		if frame := sprite.Frames[0]; frame.Rows == nil && frame.String() == tile.Name {
			tile.Sprite = nil // the name implies it
		}
	}
	tile.Over = slices.Clone(tile.Over)
	for i := range tile.Over {
		tile.Over[i].Sprite = resampleTextSprite(tile.Over[i].Sprite, cellSize)
	}
	return tile
}

// resampleTextSprite returns sprite, which may be nil, with its text frames scaled from its MapCellSize to
// cellSize. A file cannot store MapCellSize, so the art would otherwise change size when it is read back.
func resampleTextSprite(sprite *tilemap.Sprite, cellSize tilemap.Point) *tilemap.Sprite {
	if sprite == nil || sprite.MapCellSize == (tilemap.Point{}) {
		return sprite
	}
	scalePoint := func(point tilemap.Point) tilemap.Point {
		return tilemap.Pt(point.X*cellSize.X/sprite.MapCellSize.X, point.Y*cellSize.Y/sprite.MapCellSize.Y)
	}
	result := *sprite
	result.MapCellSize = tilemap.Point{}
	result.Frames = slices.Clone(sprite.Frames)
	for i, frame := range result.Frames {
		if frame.Rows != nil && cellSize != sprite.MapCellSize {
			result.Frames[i].Rows = resampleRows(frame.Rows, frame.TextSize(), scalePoint(frame.TextSize()))
			result.Offset = scalePoint(sprite.Offset)
		}
	}
	return &result
}

// resampleRows scales rows from oldSize to newSize, within the limits of a text sprite, by the nearest neighbour.
func resampleRows(rows []string, oldSize, newSize tilemap.Point) []string {
	limitLength := func(length int) int { return min(max(length, 1), tilemap.MaxTextSpriteSide) }
	result := make([]string, limitLength(newSize.Y))
	for y := range result {
		source := []rune(rows[y*oldSize.Y/len(result)])
		symbols := slices.Repeat([]rune{'.'}, limitLength(newSize.X))
		for x := range symbols {
			if sourceX := x * oldSize.X / len(symbols); sourceX < len(source) {
				symbols[x] = source[sourceX]
			}
		}
		result[y] = string(symbols)
	}
	return result
}
