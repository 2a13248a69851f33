package tiled

import (
	"embed"
	"iter"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

// An export stores what Tiled does not model in these properties, so that an import can restore it.
const (
	settingsProperty   = tileryPrefix + "map"         // on the map: its Info and own tiles, as a YAML map of one cell
	generatedProperty  = tileryPrefix + "generated"   // on a tileset: its tiles' classes are the names of Tilery's tiles
	sheetProperty      = tileryPrefix + "sheet"       // on a tileset: the name of the native sheet that it represents
	cellsProperty      = tileryPrefix + "cells"       // on an object layer: the name of the tile layer whose cell data it holds
	layerIDProperty    = tileryPrefix + "layer_id"    // on that object layer: the ID of that tile layer
	overridesProperty  = tileryPrefix + "overrides"   // on the passability layer
	cellOffsetProperty = tileryPrefix + "cell_offset" // on a tile object: "x,y", from the cell under its image to its own
)

func isGenerated(tileset record) bool { return getPropertyValues(tileset)[generatedProperty] == true }

func getNativeSheetName(tileset record) string {
	name, _ := getPropertyValues(tileset)[sheetProperty].(string)
	return exchange.MakeLabel(name, "")
}

// listAppearances returns tile and its Over variants.
func listAppearances(tile *tilemap.Tile) []*tilemap.Tile {
	appearances := []*tilemap.Tile{tile}
	for index := range tile.Over {
		appearances = append(appearances, &tile.Over[index])
	}
	return appearances
}

// iterateFrames yields the frames of every appearance of tile.
func iterateFrames(tile *tilemap.Tile) iter.Seq[*tilemap.Frame] {
	return func(yield func(*tilemap.Frame) bool) {
		for _, appearance := range listAppearances(tile) {
			for index := 0; appearance.Sprite != nil && index < len(appearance.Sprite.Frames); index++ {
				if !yield(&appearance.Sprite.Frames[index]) {
					return
				}
			}
		}
	}
}

// createBuilder sets im.builder to a map of the given size, with the Info in the document's
// settingsProperty. It returns the definitions in that property, or nil if there is none.
func (im *importer) createBuilder(size tilemap.Point) (stored *tilemap.Definitions, err error) {
	values := getPropertyValues(im.document)
	settingsText, hasSettings := values[settingsProperty].(string)
	if !hasSettings {
		im.builder, err = im.job.NewBuilder(size, mapfile.DefaultRules, mapfile.DefaultTileset)
		return nil, err
	}
	delete(values, settingsProperty)
	setProperties(im.document, values, nil)
	emptyPack := &mapfile.Pack{FS: embed.FS{}}
	settings, err := emptyPack.DecodeMap(settingsProperty, []byte(settingsText))
	if err != nil {
		return nil, im.job.Errorf(0, "the map's property %v; correct it or remove it", err)
	}
	info := settings.Map.Info()
	info.Rules, info.Tileset = settings.Rules(), emptyPack.TilesetFor(settings.Path, info)
	warnAboutUncopiedFiles(im.job, info)
	im.builder, err = im.job.NewBuilder(size, info.Rules, info.Tileset)
	if err != nil {
		return nil, err
	}
	im.builder.Info = info
	return new(settings.Map.Tileset().LocalDefinitions()), nil
}

func warnAboutUncopiedFiles(job *exchange.Job, info tilemap.Info) {
	if info.Music != "" {
		job.Warnf("the map's music is in %.200q, which is not copied", info.Music)
	}
	if strings.HasSuffix(info.Rules, ".lua") {
		job.Warnf("the map's rules are in %.200q, which is not copied", info.Rules)
	}
}

// restoreDefinitions adds the tiles of stored to the map, whose tilesets must be defined. The
// sheets of stored only say which Tiled tileset had each name at the export.
func (im *importer) restoreDefinitions(stored tilemap.Definitions) {
	for _, set := range im.tilesets.listed {
		if sheet := set.sheets[wholeTileset]; sheet != nil && set.nativeSheetName != "" {
			im.sheetRenames[set.nativeSheetName] = sheet.Name
		}
		for _, storedSheet := range stored.Sheets {
			if sheet := set.sheets[getSheetLocalID(storedSheet)]; sheet != nil && getMetadata(storedSheet.Foreign).Text("set") == set.name {
				im.sheetRenames[storedSheet.Name] = sheet.Name
			}
		}
	}
	for _, tile := range stored.Tiles {
		tile.Name = im.applySheetRenames(tile.Name)
		tile.Origin = tilemap.Origin{}
		for frame := range iterateFrames(&tile) {
			if name, isRenamed := im.sheetRenames[frame.SheetName]; isRenamed {
				frame.SheetName = name
			}
		}
		im.builder.DefineTile(tile)
	}
	im.restoreTerrainSets(stored.TerrainSets)
}

// applySheetRenames returns the name in the imported map of the tile that was exported as tileName.
func (im *importer) applySheetRenames(tileName string) string {
	cell, isCell := tilemap.ParseSheetCell(tileName)
	cell.SheetName = im.sheetRenames[cell.SheetName]
	if !isCell || cell.SheetName == "" {
		return tileName
	}
	return cell.String()
}

// getGeneratedTileID returns the ID of the Tilery tile that ref, a tile of a generated tileset, represents.
func (im *importer) getGeneratedTileID(ref tileRef) tilemap.ID {
	class := im.applySheetRenames(getClass(ref.tileset.tiles[ref.localID]))
	name := exchange.MakeLabel(class, "unknown")
	if ref.flips != "" {
		im.job.Warnf("Tilery's own tiles cannot be flipped, so %q is imported unflipped", name)
	}
	if id := im.builder.TileID(class); id != tilemap.Empty {
		return id
	}
	im.job.Warnf("the tile %q has no definition, so it gets a placeholder glyph", name)
	return im.builder.AddTile(tilemap.Tile{Name: name, Glyph: exchange.PlaceholderGlyph(name)})
}

// warnAboutEditedOwnTiles warns about Tilery's own tiles that were edited in Tiled. The edits
// are lost, because the next export creates their tilesets from tiles again.
func (im *importer) warnAboutEditedOwnTiles(tiles *tilemap.Tileset, stored *tilemap.Definitions) {
	isStored := map[string]bool{}
	for index := 0; stored != nil && index < len(stored.Tiles); index++ {
		isStored[im.applySheetRenames(stored.Tiles[index].Name)] = true
	}
	for _, set := range im.tilesets.listed {
		for _, entry := range set.definition.Records("tiles") {
			var tile *tilemap.Tile
			if set.generated {
				tile = tiles.FindTile(im.applySheetRenames(getClass(entry)))
			} else if cell, _ := set.findCell(entry.Int("id")); set.isFromTilery() && isStored[cell.String()] {
				tile = tiles.FindTile(cell.String())
			}
			if tile != nil && isEntryEdited(entry, tile) {
				im.job.Warnf("%q is Tilery's own tile, so the changes made to it in Tiled are omitted", tile.Name)
			}
		}
	}
}

// isEntryEdited reports whether entry, a <tile> element, has something that an export of tile does not write.
func isEntryEdited(entry record, tile *tilemap.Tile) bool {
	hasFrameCount := func(appearance *tilemap.Tile) bool {
		return appearance.Sprite.HasArt() && len(appearance.Sprite.Frames) == len(entry.List("animation"))
	}
	hasOtherAnimation := entry.Has("animation") && !slices.ContainsFunc(listAppearances(tile), hasFrameCount)
	return hasOtherAnimation || entry.Has("objectgroup") || !reflect.DeepEqual(getPropertyValues(entry), getTileValues(tile))
}

// getDefinition returns tile or, if it is a flipped sheet cell without a definition, the unflipped cell.
func (ex *exporter) getDefinition(tile *tilemap.Tile) *tilemap.Tile {
	if !tile.IsImplicit {
		return tile
	}
	unflippedName, _ := tilemap.CutFlipSuffix(tile.Name)
	return ex.source.Tileset().FindTile(unflippedName)
}

// storeDefinition adds the definition of tile to settingsProperty, unless it has none or a built-in one.
func (ex *exporter) storeDefinition(tile *tilemap.Tile) {
	tile = ex.getDefinition(tile)
	isBuiltin := (ex.hasBuiltinTileset || isFromDefaultTileset(tile)) && !ex.isLocalTile[tile.Name]
	if !tile.IsImplicit && !isBuiltin && tile.Layer != tilemap.Passability {
		ex.isStoredTile[tile] = true
	}
}

// isFromDefaultTileset reports whether tile is inherited, unchanged, from [mapfile.DefaultTileset].
func isFromDefaultTileset(tile *tilemap.Tile) bool {
	defaults, err := new(mapfile.Pack).LoadSharedTileset("", tilemap.Info{Tileset: mapfile.DefaultTileset})
	if err != nil {
		return false
	}
	builtin := defaults.FindTile(tile.Name)
	return builtin != nil && builtin.Pos == tile.Pos
}

// writeSettings adds settingsProperty, unless an import of the document would restore everything without it.
func (ex *exporter) writeSettings() error {
	info := ex.source.Info()
	otherFormats := maps.Clone(exchange.AsRecord(info.Foreign))
	delete(otherFormats, formatKey)
	if len(otherFormats) > 0 {
		info.Foreign = otherFormats.ToMap()
	} else if otherFormats != nil {
		info.Foreign = nil
	}
	if !ex.hasBuiltinTileset {
		info.Tileset = mapfile.DefaultTileset
	}
	definitions := ex.listStoredDefinitions()
	hasDefaultInfo := info.Name == ex.metadata.Text("name") &&
		info.Rules == mapfile.DefaultRules && info.Tileset == mapfile.DefaultTileset &&
		len(info.Params) == 0 && info.Author == "" && info.Credits == "" && info.Music == "" && info.Foreign == nil
	if ex.isImported && hasDefaultInfo && definitions.Tiles == nil && definitions.TerrainSets == nil {
		return nil
	}
	warnAboutUncopiedFiles(ex.job, info)
	tiles, err := tilemap.CombineDefinitions(tilemap.Definitions{}, definitions)
	if err != nil {
		return err
	}
	settings, err := tilemap.New(tilemap.Pt(1, 1), tiles)
	if err != nil {
		return err
	}
	settings.SetInfo(info)
	settingsText, err := mapfile.Marshal(settings)
	if err != nil {
		return err
	}
	ex.document.Append("properties", newProperty(settingsProperty, string(settingsText)))
	return nil
}

// listStoredDefinitions returns the definitions for settingsProperty; see importer.restoreDefinitions.
func (ex *exporter) listStoredDefinitions() (definitions tilemap.Definitions) {
	tileset := ex.source.Tileset()
	isReferenced, hasSprite := map[string]bool{}, false
	for _, tile := range tileset.All() {
		if !ex.isStoredTile[tile] {
			continue
		}
		for frame := range iterateFrames(tile) {
			isReferenced[frame.SheetName], hasSprite = true, true
		}
		if sheet := ex.findSheet(tile); sheet != nil {
			isReferenced[sheet.Name] = true
		}
		definitions.Tiles = append(definitions.Tiles, ex.detachDefinition(tile))
	}
	definitions.TerrainSets = ex.storedTerrainSets
	for _, sheet := range tileset.Sheets() {
		mayBeReferenced := isReferenced[sheet.Name] || definitions.TerrainSets != nil
		if source, isBound := ex.sheetSources[sheet.Name]; isBound && mayBeReferenced && !source.tileset.isFromTilery() {
			metadata := record{"set": source.tileset.name, "id": float64(source.localID)}
			definitions.Sheets = append(definitions.Sheets, &tilemap.Sheet{Name: sheet.Name, ImagePath: path.Base(sheet.ImagePath), Foreign: metadata.ToForeign(formatKey)})
		}
	}
	if hasSprite || len(tileset.Sheets()) > 0 || tileset.LocalDefinitions().CellSize != (tilemap.Point{}) {
		definitions.CellSize = tileset.CellSize()
	}
	return definitions
}

// detachDefinition returns a copy of tile that looks the same as one of the map's own tiles.
func (ex *exporter) detachDefinition(tile *tilemap.Tile) tilemap.Tile {
	definition := *tile
	definition.Origin = tilemap.Origin{}
	definition.Over = slices.Clone(tile.Over)
	for _, appearance := range listAppearances(&definition) {
		appearance.Sprite = scaleTextSprite(appearance.Sprite, ex.source.Tileset().CellSize())
	}
	if showsOnlyItsCell(tile) {
		definition.Sprite = nil
	}
	return definition
}

// showsOnlyItsCell reports whether tile has the sprite that a sheet cell has by default.
func showsOnlyItsCell(tile *tilemap.Tile) bool {
	sprite := tile.Sprite
	return sprite.HasArt() && len(sprite.Frames) == 1 && sprite.Offset == tilemap.Point{} &&
		sprite.Frames[0].Rows == nil && sprite.Frames[0].String() == tile.Name
}

// scaleTextSprite returns sprite, which may be nil, with its rows of text resampled for cells of cellSize.
// Only a shared sprite can have been drawn for another cell size.
func scaleTextSprite(sprite *tilemap.Sprite, cellSize tilemap.Point) *tilemap.Sprite {
	if !sprite.HasArt() || sprite.MapCellSize == cellSize || sprite.MapCellSize == (tilemap.Point{}) {
		return sprite
	}
	scalePoint := func(point tilemap.Point) tilemap.Point {
		return tilemap.Pt(point.X*cellSize.X/sprite.MapCellSize.X, point.Y*cellSize.Y/sprite.MapCellSize.Y)
	}
	scaled := *sprite
	scaled.Offset = roundToPixels(toVector(scalePoint(sprite.Offset)))
	scaled.Frames = slices.Clone(sprite.Frames)
	for index, frame := range sprite.Frames {
		if frame.Rows != nil {
			scaled.Frames[index].Rows = resampleRows(frame, scalePoint(frame.TextSize()))
		}
	}
	return &scaled
}

// resampleRows returns the rows of frame at size, or as near to it as a text sprite allows.
func resampleRows(frame tilemap.Frame, size tilemap.Point) []string {
	sourceSize := frame.TextSize()
	rows := make([]string, min(max(size.Y, 1), tilemap.MaxTextSpriteSide))
	symbols := make([]rune, min(max(size.X, 1), tilemap.MaxTextSpriteSide))
	for y := range rows {
		sourceRow := []rune(frame.Rows[y*sourceSize.Y/len(rows)] + strings.Repeat(".", sourceSize.X))
		for x := range symbols {
			symbols[x] = sourceRow[x*sourceSize.X/len(symbols)]
		}
		rows[y] = string(symbols)
	}
	return rows
}

// getTileValues returns the Tiled properties of tile: its defaults, and whether it is solid.
func getTileValues(tile *tilemap.Tile) map[string]any {
	values := tile.Props.Defaults()
	if tile.Solid {
		values["solid"] = true
	}
	return values
}
