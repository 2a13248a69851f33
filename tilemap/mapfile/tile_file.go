package mapfile

import (
	"slices"

	"tilery/internal/diag"
	"tilery/tilemap"
)

// TileFile is a tileset file of a pack.
type TileFile struct {
	Path string // within the pack
	// CellSize is the size of the map cell that the file's art is drawn for, in pixels.
	CellSize tilemap.Point
}

// FindTileFile returns the file that gives the map at name, with the settings info, its shared tile
// tileName: its tileset, or one that this extends. For a sheet cell with no entry, that is the file
// of the sheet. The result is zero if the tile is built in or unknown.
func (p *Pack) FindTileFile(name string, info tilemap.Info, tileName string) (TileFile, error) {
	tileset, err := p.loadMapTileset(name, info, diag.Pos{File: p.DisplayPath(name)})
	if err != nil {
		return TileFile{}, err
	}
	cell, isSheetCell := tilemap.ParseSheetCell(tileName)
	for ; tileset != nil && IsYAML(tileset.reference); tileset = tileset.base {
		hasEntry := slices.ContainsFunc(tileset.own.Tiles, func(tile tilemap.Tile) bool { return tile.Name == tileName })
		hasSheet := isSheetCell && slices.ContainsFunc(tileset.own.Sheets, func(sheet *tilemap.Sheet) bool { return sheet.Name == cell.SheetName })
		if hasEntry || hasSheet {
			return TileFile{tileset.reference, tileset.tiles.CellSize()}, nil
		}
	}
	return TileFile{}, nil
}

// findCellSizeToPin returns the cell size that own infers from its art, if adding tile to it
// would change that and so rescale the other art. Otherwise it returns zero.
func findCellSizeToPin(own tilemap.Definitions, tile tilemap.Tile) tilemap.Point {
	before, err := tilemap.CombineDefinitions(tilemap.Definitions{}, own)
	if err != nil {
		return tilemap.Point{}
	}
	otherTiles := slices.DeleteFunc(slices.Clone(own.Tiles), func(other tilemap.Tile) bool { return other.Name == tile.Name })
	after, err := before.WithLocalTiles(append(otherTiles, tile))
	if err != nil || after.CellSize() == before.CellSize() {
		return tilemap.Point{}
	}
	return before.CellSize()
}
