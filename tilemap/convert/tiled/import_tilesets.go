package tiled

import (
	"cmp"
	"path"
	"path/filepath"
	"reflect"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// ReadTileset converts data, the bytes of a TSX or TSJ file, to sheets and tile definitions.
// It adds the file and its images to the job's files.
func ReadTileset(job *exchange.Job, data string) (tilemap.Definitions, error) {
	document, err := parseDocument(job, job.Source, data)
	if err != nil {
		return tilemap.Definitions{}, err
	}
	if documentType := document.Text("type"); documentType != string(tilesetAsset) {
		return tilemap.Definitions{}, job.Errorf(0, "expected a Tiled tileset, found %.40q", cmp.Or(documentType, "other JSON"))
	}
	fileName := filepath.Base(job.Source)
	assets := newAssetSet(job)
	assets.files[fileName] = assetFile{data: []byte(data), reference: fileName}
	assets.documents[fileName] = document
	if err := assets.loadReferences(document, fileName, 1); err != nil {
		return tilemap.Definitions{}, err
	}
	set := newTilesetIndex(assets, nil).openTileset(".", record{"source": fileName})
	set.createSheets(assets.copyToOutput(), func(*tilemap.Sheet) {})
	if len(set.sheets) == 0 {
		reasons := append([]string{"the tileset has no usable image"}, job.Warnings...)
		return tilemap.Definitions{}, job.Errorf(0, "%.600s", strings.Join(reasons, "; "))
	}
	return set.listDefinitions(), nil
}

// defineTileset adds the sheets of set, and the definitions of their cells, to the map on
// first use. It omits what the map's shared tileset already has.
func (im *importer) defineTileset(set *tileset) {
	if im.isDefined[set] || set.generated {
		return
	}
	im.isDefined[set] = true
	if set.definition.Text("tilerendersize") == "grid" {
		im.job.Warnf("the tiles of %.40q are drawn at their own size, not scaled to the grid", set.name)
	}
	var isShared, isOutdated bool
	set.createSheets(im.copies, func(sheet *tilemap.Sheet) {
		sheet.Name = cmp.Or(set.nativeSheetName, sheet.Name)
		if shared := im.registerSheet(sheet); shared != nil {
			isShared = true
			isOutdated = isOutdated || !im.isSameVersion(shared, sheet)
		}
	})
	definitions := set.listDefinitions()
	if isOutdated {
		im.job.Warnf("the pack's tileset has another version of %q, so this map gets its own definitions; to update the pack, import that file with --force", path.Base(set.filePath))
		im.overrideSharedDefinitions(definitions)
	}
	if !isShared && im.copies[set.filePath] != "" {
		im.shareable.Sheets = append(im.shareable.Sheets, definitions.Sheets...)
		im.shareable.Tiles = append(im.shareable.Tiles, definitions.Tiles...)
		im.shareable.TerrainSets = append(im.shareable.TerrainSets, definitions.TerrainSets...)
	}
	for _, tile := range definitions.Tiles {
		if isOutdated || im.builder.FindDefinition(tile.Name) == nil {
			im.builder.DefineTile(tile)
		}
	}
	im.defineTerrainSets(definitions.TerrainSets, set)
}

// overrideSharedDefinitions makes the map ignore what its shared tileset defines for the sheets of definitions.
func (im *importer) overrideSharedDefinitions(definitions tilemap.Definitions) {
	isOverridden := map[string]bool{}
	for _, sheet := range definitions.Sheets {
		isOverridden[sheet.Name] = true
		im.builder.DefineSheet(sheet)
	}
	for _, tile := range im.builder.SharedTiles().All() {
		if cell, isCell := tilemap.ParseSheetCell(tile.Name); isCell && isOverridden[cell.SheetName] {
			im.builder.DefineTile(tilemap.Tile{Name: tile.Name})
		}
	}
	for _, set := range definitions.TerrainSets {
		im.builder.DefineTerrainSet(set)
	}
}

// registerSheet gives sheet the name of the shared sheet that it is a version of, and returns that one.
// If there is none, it adds sheet to the map under a free name, and returns nil.
func (im *importer) registerSheet(sheet *tilemap.Sheet) (shared *tilemap.Sheet) {
	shared = im.findSharedVersion(sheet)
	if shared == nil {
		sheet.Name = im.builder.AllocateSheetName(sheet.Name)
		im.builder.DefineSheet(sheet)
		return nil
	}
	sheet.Name = shared.Name
	// The map would scale a shared sheet that was drawn for another cell size.
	if cmp.Or(shared.MapCellSize, im.builder.CellSize) != im.builder.CellSize {
		im.builder.DefineSheet(sheet)
	}
	return shared
}

// findSharedVersion returns the shared sheet that equals sheet or, failing that, the one that has
// its name and comes from a tileset file of the same name. It returns nil if there is neither.
func (im *importer) findSharedVersion(sheet *tilemap.Sheet) *tilemap.Sheet {
	for _, shared := range im.sharedSheets[toPackPath(im.job, sheet.ImagePath)] {
		if im.isSameVersion(shared, sheet) {
			return shared
		}
	}
	shared, filePath := im.builder.SharedTiles().Sheet(sheet.Name), getMetadata(sheet.Foreign).Text("file")
	if shared != nil && filePath != "" && path.Base(filePath) == path.Base(getMetadata(shared.Foreign).Text("file")) {
		return shared
	}
	return nil
}

// isSameVersion reports whether shared and sheet have the same image, geometry and source tileset.
func (im *importer) isSameVersion(shared, sheet *tilemap.Sheet) bool {
	hasSameImage := toPackPath(im.job, im.job.LocateImage(shared)) == toPackPath(im.job, sheet.ImagePath)
	return hasSameImage && hasSameGeometry(shared, sheet) && reflect.DeepEqual(getMetadata(shared.Foreign), getMetadata(sheet.Foreign))
}

// indexSharedSheets sets im.sharedSheets.
func (im *importer) indexSharedSheets() {
	im.sharedSheets = map[string][]*tilemap.Sheet{}
	for _, sheet := range im.builder.SharedTiles().Sheets() {
		imagePath := toPackPath(im.job, im.job.LocateImage(sheet))
		im.sharedSheets[imagePath] = append(im.sharedSheets[imagePath], sheet)
	}
}

type tileKey struct {
	tileRef
	tileUsage
}

// getTileID returns the ID of the map's tile for ref and usage, and adds that tile on first use.
func (im *importer) getTileID(ref tileRef, usage tileUsage) tilemap.ID {
	key := tileKey{ref, usage}
	id, exists := im.tileIDs[key]
	if exists || im.builder.Err() != nil {
		return id
	}
	im.defineTileset(ref.tileset)
	cell, hasArt := ref.tileset.findCell(ref.localID)
	cell.Flip = ref.getFlip()
	definition := im.builder.FindDefinition(cell.String())
	needsSolidVariant := usage.solid && (definition == nil || !definition.Solid)
	switch {
	case ref.tileset.generated:
		id = im.getGeneratedTileID(ref)
	case hasArt && usage.hidden: // the layer's opacity hides the art
		id = im.getTileID(ref, tileUsage{solid: usage.solid})
	case hasArt && !needsSolidVariant && !strings.Contains(ref.flips, "r"):
		id = im.builder.SheetCellID(cell)
	default:
		id = im.addTileVariant(ref, usage)
	}
	im.tileIDs[key] = id
	if !ref.tileset.isFromTilery() {
		im.isTiledTile[im.getDefinitionID(id)] = true
	}
	return id
}

func (im *importer) addTileVariant(ref tileRef, usage tileUsage) tilemap.ID {
	tile := ref.newVariant(usage)
	if filePath := ref.tileset.getIdentifyingPath(); filePath != "" { // for when the tile is pasted into another map
		getMetadata(tile.Foreign)["file"] = cmp.Or(im.copies[filePath], filePath)
	}
	return im.builder.AddTile(tile)
}

// getDefinitionID returns the tile that declares the properties of the tile id. That is the
// unflipped cell for a flipped sheet cell that has no definition, and otherwise id.
func (im *importer) getDefinitionID(id tilemap.ID) tilemap.ID {
	name := im.builder.TileName(id)
	if definition := im.builder.FindDefinition(name); definition != nil {
		return im.builder.TileID(definition.Name)
	}
	unflippedName, _ := tilemap.CutFlipSuffix(name)
	return im.builder.TileID(unflippedName)
}

// copyDefinition returns a copy of the definition of the tile id, to be edited and passed to DefineTile.
func (im *importer) copyDefinition(id tilemap.ID) tilemap.Tile {
	tile := tilemap.Tile{Name: im.builder.TileName(id)}
	if definition := im.builder.FindDefinition(tile.Name); definition != nil {
		tile = *definition
	}
	tile.Origin = tilemap.Origin{}
	return tile
}
