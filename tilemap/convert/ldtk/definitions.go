package ldtk

import (
	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// definitionRegistry names the tiles and sheets of a project. A name means the same in every level,
// so the levels can share one tileset.
type definitionRegistry struct {
	tileNames, sheetNames exchange.NameAllocator
	tilesByKey            map[any]*tilemap.Tile
	sheetsByKey           map[any]*tilemap.Sheet
	sheetsByName          map[string]*tilemap.Sheet
	inherited             *tilemap.Tileset
}

// newDefinitionRegistry reserves the names in inherited, the tileset of the destination. It
// leaves those from an earlier import of LDtk free, so that importing again gives the same names.
func newDefinitionRegistry(inherited *tilemap.Tileset) *definitionRegistry {
	r := &definitionRegistry{
		tilesByKey:   map[any]*tilemap.Tile{},
		sheetsByKey:  map[any]*tilemap.Sheet{},
		sheetsByName: map[string]*tilemap.Sheet{},
		inherited:    inherited,
	}
	for _, tile := range inherited.All() {
		if exchange.GetMetadata(tile.Foreign, formatKey) != nil {
			continue
		}
		r.tileNames.ReserveName(tile.Name)
		if cell, isCellName := tilemap.ParseSheetCell(tile.Name); isCellName && inherited.Sheet(cell.SheetName) == nil {
			r.sheetNames.ReserveName(cell.SheetName) // a sheet of that name would inherit the tile
		}
	}
	for _, sheet := range inherited.Sheets() {
		if exchange.GetMetadata(sheet.Foreign, formatKey) == nil {
			r.sheetNames.ReserveName(sheet.Name)
		}
	}
	return r
}

// getTile returns the tile for key. On first use it calls create, which must set Foreign, and makes the name unique.
func (r *definitionRegistry) getTile(key any, create func() tilemap.Tile) *tilemap.Tile {
	if r.tilesByKey[key] == nil {
		tile := create()
		name := r.tileNames.AllocateName(tile.Name)
		if cell, isCell := tilemap.ParseSheetCell(name); isCell && (r.sheetsByName[cell.SheetName] != nil || r.inherited.Sheet(cell.SheetName) != nil) {
			name = r.tileNames.AllocateName(tile.Name + "_tile")
		}
		tile.Name = name
		r.tilesByKey[key] = &tile
	}
	return r.tilesByKey[key]
}

// addSheet registers sheet for key, with a unique name that starts with name.
func (r *definitionRegistry) addSheet(key any, name string, sheet *tilemap.Sheet, tilesetIdentifier string) {
	sheet.Name = r.sheetNames.AllocateName(name)
	foreign := exchange.AsRecord(sheet.Foreign).Clone()
	foreign[formatKey] = map[string]any{"tileset": exchange.MakeLabel(tilesetIdentifier, "")}
	sheet.Foreign = foreign.ToMap()
	r.sheetsByKey[key] = sheet
	r.sheetsByName[sheet.Name] = sheet
}

// useTile defines tile in the level's map, with the sheet of its sprite, and returns its ID.
func (li *levelImporter) useTile(tile *tilemap.Tile) tilemap.ID {
	if _, isDefined := li.tileIDs[tile]; !isDefined {
		if tile.Sprite.HasArt() {
			li.useSheet(li.registry.sheetsByName[tile.Sprite.Frames[0].SheetName])
		}
		li.tileIDs[tile] = li.builder.DefineTile(*tile)
	}
	return li.tileIDs[tile]
}

// useSheet defines sheet in the level's map.
func (li *levelImporter) useSheet(sheet *tilemap.Sheet) {
	if !li.usedSheets[sheet] {
		li.usedSheets[sheet] = true
		li.builder.DefineSheet(sheet)
	}
}

func newSprite(cell tilemap.SheetCell) *tilemap.Sprite {
	return &tilemap.Sprite{Frames: []tilemap.Frame{{SheetCell: cell}}}
}
