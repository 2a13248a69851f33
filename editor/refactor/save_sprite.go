package refactor

import (
	"cmp"
	"fmt"
	"slices"

	"tilery/editor/document"
	"tilery/editor/pixel"
	"tilery/editor/workspace"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// SpriteDestination is the file that receives the sprites of a tile.
type SpriteDestination struct {
	// TilesetPath is the tileset file that defines the tile, within the pack. If it is "", the destination is the map.
	TilesetPath string
	// IsOverride is true if the map gets a copy of a tile whose definition cannot be changed, such as a built-in one.
	IsOverride bool
	// CellSize is the size of a map cell for the art of that file, in pixels.
	CellSize tilemap.Point
}

// FindSpriteDestination returns the file that defines the tile called tileName for the map of file
// or, if that file cannot be changed or there is no such tile, the map itself.
func FindSpriteDestination(file *mapfile.File, tileName string) (SpriteDestination, error) {
	tileset := file.Map.Tileset()
	destination := SpriteDestination{CellSize: tileset.CellSize()}
	if isDefinedLocally(tileset, tileName) {
		return destination, nil
	}
	tileFile, err := file.Pack.FindTileFile(file.Path, file.Map.Info(), tileName)
	if tileFile.Path != "" && file.Pack.Dir != "" {
		return SpriteDestination{TilesetPath: tileFile.Path, CellSize: tileFile.CellSize}, nil
	}
	destination.IsOverride = tileset.Has(tileName)
	return destination, err
}

func isDefinedLocally(tileset *tilemap.Tileset, tileName string) bool {
	local := tileset.LocalDefinitions()
	cell, isSheetCell := tileset.FindSheetCell(tileName)
	return slices.ContainsFunc(local.Tiles, func(tile tilemap.Tile) bool { return tile.Name == tileName }) ||
		isSheetCell && slices.ContainsFunc(local.Sheets, func(sheet *tilemap.Sheet) bool { return sheet.Name == cell.SheetName })
}

// SaveSprite gives target the text sprite, as one undo step of the current map. It writes a tileset
// file at once. The tile keeps everything else, and is created if the map has none of that name.
func SaveSprite(ws *workspace.Workspace, target pixel.Target, sprite *tilemap.Sprite) (SpriteDestination, error) {
	buffer := ws.Current()
	destination, err := FindSpriteDestination(buffer.File, target.TileName)
	if err != nil {
		return destination, err
	}
	tileset := buffer.Map().Tileset()
	tile := *cmp.Or(tileset.FindTile(target.TileName), &tilemap.Tile{Name: target.TileName})
	tile.IsImplicit = false
	tile = target.SetSprite(tile, sprite)
	label := "sprite " + target.String()
	if destination.TilesetPath != "" {
		return destination, saveSharedTile(ws, label, tile, destination.TilesetPath)
	}
	if destination.IsOverride {
		if tile, err = localizeSprites(tile, tileset); err != nil {
			return destination, err
		}
	}
	return destination, buffer.EditMap(label, func() error { return putTileKeepingCellSize(buffer.Map(), tile) })
}

// localizeSprites returns tile with its text sprites in the form for a map that has tileset: at the
// map's cell size, and without the unused colours of the palette that they shared in their own file.
func localizeSprites(tile tilemap.Tile, tileset *tilemap.Tileset) (tilemap.Tile, error) {
	targets := []pixel.Target{{TileName: tile.Name}}
	for _, variant := range tile.Over {
		targets = append(targets, pixel.Target{TileName: tile.Name, OverName: variant.Name})
	}
	for _, target := range targets {
		sprite := target.FindSprite(&tile)
		if !sprite.HasArt() || sprite.Palette == nil {
			continue
		}
		art, err := pixel.DecodeSprite(sprite, tileset, tileset.CellSize())
		if err != nil {
			return tile, fmt.Errorf("the sprite of %s cannot be copied to the map: %w", target, err)
		}
		tile = target.SetSprite(tile, art.RemoveUnusedColors().EncodeSprite())
	}
	return tile, nil
}

// putTileKeepingCellSize adds or replaces a local tile of m. If m would infer another cell size
// from the tile's sprite, which would rescale all other art, m gets its present one as a setting.
func putTileKeepingCellSize(m *tilemap.Map, tile tilemap.Tile) error {
	oldTileset := m.Tileset()
	local := oldTileset.LocalDefinitions()
	local.Tiles = slices.Clone(local.Tiles)
	if index := slices.IndexFunc(local.Tiles, func(other tilemap.Tile) bool { return other.Name == tile.Name }); index >= 0 {
		local.Tiles[index] = tile
	} else {
		tile.Origin = tilemap.Origin{}
		local.Tiles = append(local.Tiles, tile)
	}
	newTileset, err := tilemap.CombineDefinitions(oldTileset.SharedDefinitions(), local)
	if err == nil && newTileset.CellSize() != oldTileset.CellSize() {
		local.CellSize = oldTileset.CellSize()
		newTileset, err = tilemap.CombineDefinitions(oldTileset.SharedDefinitions(), local)
	}
	if err != nil {
		return err
	}
	return m.SetTileset(newTileset)
}

// saveSharedTile writes tile to the tileset file at tilesetPath. A clean map stays clean, because its own text does not change.
func saveSharedTile(ws *workspace.Workspace, label string, tile tilemap.Tile, tilesetPath string) error {
	buffer := ws.Current()
	change, err := planTilesetChange(buffer, tilesetPath, tile)
	if err != nil {
		return err
	}
	wasClean := !buffer.IsDirty() && buffer.HasFile()
	err = ws.RunTransaction(label, func(tx *workspace.Transaction) error {
		if _, err := tx.ApplySideEffect(buffer, change.toggleContent); err != nil {
			return err
		}
		return tx.EditMap(buffer, func() error { return document.ReloadSharedTiles(buffer.File) })
	})
	if err == nil && wasClean {
		buffer.RecordSave(buffer.DiskContent())
	}
	return err
}
