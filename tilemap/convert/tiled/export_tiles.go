package tiled

import (
	"iter"
	"path"
	"reflect"
	"slices"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// iterateUsedTiles yields the tiles that at least one cell of layer has.
func iterateUsedTiles(layer *tilemap.Layer) iter.Seq2[tilemap.ID, *tilemap.Tile] {
	return func(yield func(tilemap.ID, *tilemap.Tile) bool) {
		for id, tile := range layer.Tileset().AllInStableOrder() {
			if layer.CountTiles(tilemap.Match{id}) > 0 && !yield(id, tile) {
				return
			}
		}
	}
}

// listExportedTiles returns the tiles that need a GID: those in use and, so that they can be painted
// in Tiled, those that the author added to an imported map, or all tiles of any other map.
func (ex *exporter) listExportedTiles() (tiles []*tilemap.Tile) {
	isListed := map[*tilemap.Tile]bool{}
	addTile := func(tile *tilemap.Tile) {
		if !isListed[tile] && !isAdded(tile.Foreign) {
			isListed[tile] = true
			tiles = append(tiles, tile)
		}
	}
	for _, tile := range ex.source.Tileset().All() {
		if !tile.IsImplicit && (!ex.isImported || ex.isAuthored(tile)) {
			addTile(tile)
		}
	}
	for _, tile := range ex.listTerrainTiles() {
		addTile(tile)
	}
	for _, layer := range ex.layers {
		if layer.element.Text("type") == tileLayerType {
			for _, tile := range iterateAuthoredTiles(layer.source) {
				addTile(tile)
			}
		}
	}
	for _, object := range ex.objects {
		if object.needsGID() {
			addTile(object.tile)
		}
	}
	return tiles
}

// isAuthored reports whether the map defines tile, other than for something that the import added.
// A cell's definition counts only if its sheet is native, or is one of the document's tilesets.
func (ex *exporter) isAuthored(tile *tilemap.Tile) bool {
	if sheet := ex.findSheet(tile); sheet != nil && getMetadata(sheet.Foreign) != nil && ex.sheetSources[sheet.Name].tileset == nil {
		return false
	}
	return ex.isLocalTile[tile.Name] && getMetadata(tile.Foreign) == nil
}

// findSheet returns the sheet of which tile is a cell by its name, or nil.
func (ex *exporter) findSheet(tile *tilemap.Tile) *tilemap.Sheet {
	if cell, isCell := ex.source.Tileset().FindSheetCell(tile.Name); isCell {
		return ex.source.Tileset().Sheet(cell.SheetName)
	}
	return nil
}

// findSourceTile returns the tile of the document's tilesets that tile stands for. The result's
// tileset is nil if there is none, or if tile has been given other art.
func (ex *exporter) findSourceTile(tile *tilemap.Tile) tileRef {
	ref := ex.findVariantSource(tile)
	if ref.tileset == nil {
		ref = ex.findCellSource(tile.Name)
	}
	if ref.tileset == nil || !hasOriginalArt(tile, ref) {
		return tileRef{}
	}
	return ref
}

// findVariantSource is findSourceTile for a tile with the metadata of tileRef.newVariant.
// Before metadata version 3, every imported tile had it.
func (ex *exporter) findVariantSource(tile *tilemap.Tile) tileRef {
	metadata := getMetadata(tile.Foreign)
	if !metadata.Has("set") || metadata.Int("id") < 0 {
		return tileRef{}
	}
	// A pasted tile may come from another tileset of the same name, so the file must match too.
	filePath := metadata.Text("file")
	index := slices.IndexFunc(ex.tilesets.listed, func(set *tileset) bool {
		hasSameFile := filePath == "" || path.Base(filePath) == path.Base(set.getIdentifyingPath())
		return set.name == metadata.Text("set") && hasSameFile && !set.isFromTilery()
	})
	if index < 0 {
		index = slices.IndexFunc(ex.tilesets.listed, func(set *tileset) bool { return filePath != "" && set.filePath == filePath })
	}
	if index < 0 {
		return tileRef{}
	}
	return tileRef{ex.tilesets.listed[index], metadata.Int("id"), metadata.Text("flip")}
}

// findCellSource is findSourceTile for the name of a sheet cell.
func (ex *exporter) findCellSource(tileName string) tileRef {
	cell, isCell := tilemap.ParseSheetCell(tileName)
	ref, isBound := ex.sheetSources[cell.SheetName]
	if !isCell || !isBound || ref.localID != wholeTileset && cell.Index > 0 {
		return tileRef{}
	}
	ref.localID = max(ref.localID, cell.Index)
	ref.flips = strings.TrimPrefix(cell.Flip.Suffix(), "_")
	if _, exists := ref.tileset.findCell(ref.localID); !exists {
		return tileRef{}
	}
	return ref
}

// hasOriginalArt reports whether Tiled's image of ref can represent tile.
func hasOriginalArt(tile *tilemap.Tile, ref tileRef) bool {
	sprite := tile.Sprite
	switch {
	case !sprite.HasArt():
		return true
	case sprite.Offset != tilemap.Point{} || len(tile.Over) > 0:
		return false
	case showsOnlyItsCell(tile):
		return true
	}
	original := ref.newSprite()
	return original != nil && slices.EqualFunc(sprite.Frames, original.Frames, func(actual, expected tilemap.Frame) bool {
		hasSameDuration := len(sprite.Frames) == 1 || actual.EffectiveDuration() == expected.EffectiveDuration()
		return actual.Rows == nil && actual.SheetCell == expected.SheetCell && hasSameDuration
	})
}

// addMissingTilesets adds the external tilesets that the exported tiles and sheets come from,
// if the document lacks them. That happens to those that are shared, or pasted from another map.
func (ex *exporter) addMissingTilesets() error {
	for _, tile := range ex.tiles {
		metadata := getMetadata(tile.Foreign)
		if !metadata.Has("set") || ex.findVariantSource(tile).tileset != nil {
			continue
		}
		isAvailable, err := ex.addExternalTileset(metadata.Text("file"))
		if err != nil {
			return err
		}
		if !isAvailable && !tile.Sprite.HasArt() {
			ex.job.Warnf("the map does not have the tileset %.40q, so the art of its tiles is replaced with generated images", metadata.Text("set"))
		}
	}
	for _, sheet := range ex.listExportedSheets() {
		filePath := ex.locateTileset(sheet)
		if _, isBound := ex.sheetSources[sheet.Name]; isBound || filePath == "" {
			continue
		}
		isAvailable, err := ex.addExternalTileset(filePath)
		if err != nil {
			return err
		}
		if !isAvailable {
			ex.job.Warnf("the map does not have the tileset %.40q, so its image is exported as an embedded tileset", getFileStem(filePath))
		}
	}
	return nil
}

// addExternalTileset adds the tileset file at filePath to the document, unless it is there.
// It reports whether the file can be read.
func (ex *exporter) addExternalTileset(filePath string) (isAvailable bool, err error) {
	if documentNamePattern.MatchString(filePath) {
		if err := ex.assets.loadFile(assetFile{reference: filePath}, tilesetAsset, 0); err != nil {
			return false, err
		}
	}
	if ex.assets.documents[filePath].Text("type") != string(tilesetAsset) {
		return false, nil
	}
	if !slices.ContainsFunc(ex.tilesets.listed, func(set *tileset) bool { return set.filePath == filePath }) {
		entry := record{"firstgid": float64(ex.findFirstFreeGID()), "source": filePath}
		ex.document.Append("tilesets", entry)
		ex.bindSheets(ex.tilesets.appendTileset(entry))
	}
	return true, nil
}

// findFirstFreeGID returns the lowest GID above those of the document's tilesets and of the imported tiles.
func (ex *exporter) findFirstFreeGID() int {
	firstFree := 1
	for _, set := range ex.tilesets.listed {
		firstFree = max(firstFree, set.firstGID+max(set.countIDs(), 1))
	}
	for _, tile := range ex.source.Tileset().All() {
		for _, ref := range []tileRef{ex.findVariantSource(tile), ex.findCellSource(tile.Name)} {
			if ref.tileset != nil {
				firstFree = max(firstFree, ref.tileset.firstGID+ref.localID+1)
			}
		}
	}
	return firstFree
}

// appendOwnTileset gives entry, a tileset of tileCount tiles that the export creates, the next free GIDs.
func (ex *exporter) appendOwnTileset(entry record, tileCount int) *tileset {
	setIntegers(entry, map[string]int{"firstgid": ex.nextGID, "tilecount": tileCount})
	ex.nextGID += tileCount
	ex.ownTilesets = append(ex.ownTilesets, entry)
	return ex.tilesets.appendTileset(entry)
}

// assignGIDs fills ex.gids, and creates the tilesets for the art that the document lacks.
func (ex *exporter) assignGIDs() error {
	ex.renumberTilesets()
	ex.nextGID = ex.findFirstFreeGID()
	ex.addSheetTilesets()
	var generatedTiles []*tilemap.Tile
	for _, tile := range ex.tiles {
		ref := ex.findSourceTile(tile)
		if ref.tileset == nil {
			generatedTiles = append(generatedTiles, tile)
			ex.storeDefinition(tile)
			continue
		}
		ex.gids[tile] = uint32(ref.tileset.firstGID+ref.localID) | parseFlips(ref.flips)
		isEdited := !ref.tileset.isFromTilery() && isTileEdited(tile, ref)
		if isEdited {
			ex.job.Warnf("the tile %q was changed in Tilery, but Tiled's tileset is exported unchanged", ex.getDefinition(tile).Name)
		}
		if getMetadata(tile.Foreign) == nil && (isEdited || ref.tileset.isFromTilery() || hasTextForm(tile)) {
			ex.storeDefinition(tile)
		}
	}
	if err := ex.addGeneratedTilesets(generatedTiles); err != nil {
		return err
	}
	if ex.nextGID > maxGID {
		return ex.job.Errorf(0, "the tile IDs under `foreign:` are too large for Tiled")
	}
	return nil
}

func hasTextForm(tile *tilemap.Tile) bool {
	return tile.Glyph != "" || tile.ASCII != "" || tile.FG != "" || tile.BG != ""
}

// isTileEdited reports whether tile behaves differently from what an import of ref produces.
func isTileEdited(tile *tilemap.Tile, ref tileRef) bool {
	original := convertTileProperties(ref.tileset.tiles[ref.localID])
	original.Solid = original.Solid || getMetadata(tile.Foreign).Bool("solid")
	values := getTileValues(tile)
	for _, field := range original.Props {
		if isLinkField(field) { // its default has no meaning in Tiled
			delete(values, field.Name)
		}
	}
	return tile.Solid != original.Solid ||
		exchange.HasScripts(tile.Scripts) ||
		!reflect.DeepEqual(values, getTileValues(&original)) ||
		!slices.Equal(tile.Tags, original.Tags)
}
