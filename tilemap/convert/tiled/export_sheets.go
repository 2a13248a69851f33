package tiled

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"path"
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// A sheet that was imported from a Tiled tileset is exported as that tileset. Any other sheet,
// called native here, becomes an embedded tileset that refers to the sheet's image.

// sheetOrigin identifies the part of a Tiled tileset that a sheet was imported from.
type sheetOrigin struct {
	filePath string // of an external tileset, from the map's directory
	setName  string // of an embedded one
	localID  int
}

// locateTileset returns the path of the external tileset that sheet was imported from, or "".
func (ex *exporter) locateTileset(sheet *tilemap.Sheet) string {
	reference := getMetadata(sheet.Foreign).Text("file")
	if reference == "" {
		return ""
	}
	imageDirectory := path.Dir(toPackPath(ex.job, ex.job.LocateImage(sheet)))
	return fromPackPath(ex.job, path.Join(imageDirectory, reference))
}

// getSheetLocalID returns the sheetSpec.localID in the metadata of sheet.
func getSheetLocalID(sheet *tilemap.Sheet) int {
	if metadata := getMetadata(sheet.Foreign); metadata.Has("id") {
		return metadata.Int("id")
	}
	return wholeTileset
}

// indexSheetOrigins sets ex.sheetsByOrigin.
func (ex *exporter) indexSheetOrigins() {
	ex.sheetsByOrigin = map[sheetOrigin][]*tilemap.Sheet{}
	for _, sheet := range ex.source.Tileset().Sheets() {
		origin := sheetOrigin{ex.locateTileset(sheet), getMetadata(sheet.Foreign).Text("set"), getSheetLocalID(sheet)}
		ex.sheetsByOrigin[origin] = append(ex.sheetsByOrigin[origin], sheet)
	}
}

// bindSheets binds set to the sheets that were imported from it, and still have its images and geometry.
func (ex *exporter) bindSheets(set *tileset) {
	for _, spec := range set.listSheetSpecs() {
		candidates := ex.sheetsByOrigin[sheetOrigin{setName: set.name, localID: spec.localID}]
		if set.filePath != "" {
			candidates = ex.sheetsByOrigin[sheetOrigin{filePath: fromPackPath(ex.job, toPackPath(ex.job, set.filePath)), localID: spec.localID}]
		}
		imagePath := toPackPath(ex.job, resolvePath(set.getDirectory(), spec.owner.Text("image")))
		for _, sheet := range candidates {
			hasSameImage := getMetadata(sheet.Foreign).Bool("converted") || toPackPath(ex.job, ex.job.LocateImage(sheet)) == imagePath
			if hasSameImage && hasSameGeometry(sheet, &spec.Sheet) && ex.isUnscaled(sheet) {
				ex.bindSheet(set, spec.localID, sheet)
			}
		}
	}
}

func (ex *exporter) bindSheet(set *tileset, localID int, sheet *tilemap.Sheet) {
	set.bindSheet(localID, sheet)
	if _, isBound := ex.sheetSources[sheet.Name]; !isBound {
		ex.sheetSources[sheet.Name] = tileRef{tileset: set, localID: localID}
	}
}

// isUnscaled reports whether the map draws the art of sheet at its own size.
func (ex *exporter) isUnscaled(sheet *tilemap.Sheet) bool {
	cellSize := ex.source.Tileset().CellSize()
	return cmp.Or(sheet.MapCellSize, cellSize) == cellSize
}

// listExportedSheets returns the sheets that ex.tiles draw from and, so that they can be painted in Tiled,
// those that the author added to an imported map, or all sheets of any other map.
func (ex *exporter) listExportedSheets() []*tilemap.Sheet {
	isNeeded := map[string]bool{}
	for _, tile := range ex.tiles {
		if sheet := ex.findSheet(tile); sheet != nil {
			isNeeded[sheet.Name] = true
		}
		for frame := range iterateFrames(tile) {
			isNeeded[frame.SheetName] = true
		}
	}
	for _, sheet := range ex.source.Tileset().LocalDefinitions().Sheets {
		isNeeded[sheet.Name] = isNeeded[sheet.Name] || getMetadata(sheet.Foreign) == nil
	}
	isOmitted := func(sheet *tilemap.Sheet) bool { return ex.isImported && !isNeeded[sheet.Name] }
	return slices.DeleteFunc(slices.Clone(ex.source.Tileset().Sheets()), isOmitted)
}

// addSheetTilesets creates a tileset for each exported sheet that the document's tilesets lack.
func (ex *exporter) addSheetTilesets() {
	cellDefinitions := map[*tilemap.Sheet][]*tilemap.Tile{}
	for _, tile := range ex.source.Tileset().All() {
		if sheet := ex.findSheet(tile); sheet != nil && !tile.IsImplicit {
			cellDefinitions[sheet] = append(cellDefinitions[sheet], tile)
		}
	}
	for _, sheet := range ex.listExportedSheets() {
		if _, isBound := ex.sheetSources[sheet.Name]; isBound {
			continue
		}
		entry, tileCount, err := ex.newSheetTileset(sheet)
		if err != nil {
			ex.job.Warnf("the sheet %.40q is omitted, and its tiles get generated images: %v", sheet.Name, err)
			continue
		}
		for _, tile := range cellDefinitions[sheet] {
			if cell, _ := tilemap.ParseSheetCell(tile.Name); cell.Flip == 0 && cell.Index < tileCount {
				entry.Append("tiles", newCellEntry(tile, cell))
			}
			ex.storeDefinition(tile)
		}
		slices.SortFunc(entry.List("tiles"), func(a, b any) int { return cmp.Compare(asRecord(a).Int("id"), asRecord(b).Int("id")) })
		ex.bindSheet(ex.appendOwnTileset(entry, tileCount), wholeTileset, sheet)
	}
}

// newSheetTileset returns an embedded tileset for sheet, without its tiles, and adds its image to the job.
func (ex *exporter) newSheetTileset(sheet *tilemap.Sheet) (entry record, tileCount int, err error) {
	if err := checkHasCells(sheet); err != nil {
		return nil, 0, err
	}
	gridSize, _ := sheet.ReadGridSize()
	exported := sheet
	var imageData []byte
	if sheet.Area.Empty() && ex.isUnscaled(sheet) {
		imageData, err = ex.job.ReadReference(ex.job.LocateImage(sheet))
	} else {
		exported, imageData, err = ex.redrawSheet(sheet, gridSize)
	}
	if err != nil {
		return nil, 0, err
	}
	imagePath, err := ex.addImageFile(ex.job.LocateImage(exported), imageData)
	if err != nil {
		return nil, 0, err
	}
	imageSize, _ := exported.Image.ReadSize()
	entry = newTilesetEntry(sheet.Name, imagePath, imageSize, cmp.Or(exported.TileSize, imageSize), exported.Offset)
	entry["columns"] = float64(gridSize.X)
	if exported.TileSize != (tilemap.Point{}) && exported.Margin+exported.Spacing > 0 {
		setIntegers(entry, map[string]int{"margin": exported.Margin, "spacing": exported.Spacing})
	}
	if key, hasKey := exported.Transparent.NRGBA(); hasKey {
		entry["transparentcolor"] = formatTiledColor(key)
	}
	entry.Append("properties", newProperty(sheetProperty, sheet.Name))
	return entry, gridSize.X * gridSize.Y, nil
}

// newTilesetEntry returns an embedded tileset that is cut from one image.
func newTilesetEntry(name, imagePath string, imageSize, tileSize, offset tilemap.Point) record {
	entry := setIntegers(record{"name": name, "image": imagePath}, map[string]int{
		"tilewidth":   tileSize.X,
		"tileheight":  tileSize.Y,
		"columns":     imageSize.X / tileSize.X,
		"imagewidth":  imageSize.X,
		"imageheight": imageSize.Y,
	})
	if offset != (tilemap.Point{}) {
		entry["tileoffset"] = setIntegers(record{}, map[string]int{"x": offset.X, "y": offset.Y}).ToMap()
	}
	return entry
}

// redrawSheet returns a sheet and a PNG with the cells of sheet as the map draws them.
// Tiled can neither scale a tileset nor restrict it to an area of an image.
func (ex *exporter) redrawSheet(sheet *tilemap.Sheet, gridSize tilemap.Point) (*tilemap.Sheet, []byte, error) {
	cell := &tilemap.Sprite{Frames: []tilemap.Frame{{Sheet: sheet}}}
	bounds, err := ex.measureFrame(cell, 0)
	if err != nil {
		return nil, nil, err
	}
	target, err := ex.newAtlas(bounds, gridSize)
	if err != nil {
		return nil, nil, err
	}
	for index := range gridSize.X * gridSize.Y {
		cell.Frames[0].Index = index
		if err := ex.drawFrame(target, index, cell, 0); err != nil {
			return nil, nil, err
		}
	}
	redrawn := &tilemap.Sheet{
		ImagePath: exchange.MakeSlug(sheet.Name, "sheet") + ".png",
		Image:     &exchange.SheetImage{Pixels: target.pixels},
		TileSize:  bounds.Size(),
		Offset:    target.getTileOffset(),
	}
	data, err := encodePNG(target.pixels)
	return redrawn, data, err
}

func encodePNG(pixels image.Image) ([]byte, error) {
	var encoded bytes.Buffer
	err := png.Encode(&encoded, pixels)
	return encoded.Bytes(), err
}

// addImageFile returns originalPath if the output directory has data there, and otherwise the path of a copy.
func (ex *exporter) addImageFile(originalPath string, data []byte) (string, error) {
	if ex.job.ReadOutputFile != nil {
		if existing, err := ex.job.ReadOutputFile(originalPath); err == nil && bytes.Equal(existing, data) {
			return originalPath, nil
		}
	}
	extension := path.Ext(originalPath)
	if !imageNamePattern.MatchString(extension) {
		extension = ".png" // Tiled detects the format from the content
	}
	return ex.job.AddArtFile(getFileStem(originalPath), extension, data)
}

// newCellEntry returns the <tile> element for tile, the definition of cell. It has the
// tile's animation if every frame is an unflipped cell of the same sheet.
func newCellEntry(tile *tilemap.Tile, cell tilemap.SheetCell) record {
	entry := record{"id": float64(cell.Index)}
	if len(tile.Tags) > 0 {
		entry["type"] = tile.Tags[0]
	}
	setProperties(entry, getTileValues(tile), nil)
	isForeignFrame := func(frame tilemap.Frame) bool {
		return frame.Rows != nil || frame.SheetName != cell.SheetName || frame.Flip != 0
	}
	if isAnimated(tile) && !slices.ContainsFunc(tile.Sprite.Frames, isForeignFrame) {
		for _, frame := range tile.Sprite.Frames {
			entry.Append("animation", newFrameEntry(frame.Index, frame))
		}
	}
	return entry
}

func isAnimated(tile *tilemap.Tile) bool { return tile.Sprite.HasArt() && len(tile.Sprite.Frames) > 1 }

func newFrameEntry(localID int, frame tilemap.Frame) record {
	return setIntegers(record{}, map[string]int{"tileid": localID, "duration": int(frame.EffectiveDuration().Milliseconds())})
}
