package tiled

import (
	"maps"
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
	"tilery/tilemap/render/raster"
)

// exporter writes a map's cells into the document that it was imported from, or into a new one.
type exporter struct {
	job        *exchange.Job
	source     *tilemap.Map
	metadata   record // nil unless source was imported from Tiled
	document   record
	isImported bool
	// originalPaths has the path in the source of each copied asset; see assetCopies.rewriteReferences.
	originalPaths record
	assets        *assetSet
	tilesets      *tilesetIndex
	codec         tileCodec

	geometry    geometry
	originShift tilemap.Point // how far a resize has moved the cells of an infinite map

	layers       []*exportedLayer
	objects      []*exportedObject
	nextLayerID  int
	nextObjectID int

	hasBuiltinTileset bool
	isLocalTile       map[string]bool
	tiles             []*tilemap.Tile          // those that need a GID
	gids              map[*tilemap.Tile]uint32 // of tiles and their Over variants
	isStoredTile      map[*tilemap.Tile]bool   // its definition goes into settingsProperty
	storedTerrainSets []*tilemap.TerrainSet    // likewise
	sheetsByOrigin    map[sheetOrigin][]*tilemap.Sheet
	sheetSources      map[string]tileRef // by sheet name; the local ID is that of a sheetSpec

	ownTilesets []record // those that the export creates, whose images are not assets
	nextGID     int
	pixelCount  float64 // of the generated images
}

// WriteTMX returns m as XML, and adds the assets that it needs to the job's files.
// The Info of m must name its rules and its tileset.
func WriteTMX(job *exchange.Job, m *tilemap.Map) ([]byte, error) {
	document, err := exportMap(job, m)
	if err != nil {
		return nil, err
	}
	return formatXML(job, document), nil
}

// WriteTMJ is [WriteTMX] for JSON.
func WriteTMJ(job *exchange.Job, m *tilemap.Map) ([]byte, error) {
	document, err := exportMap(job, m)
	if err != nil {
		return nil, err
	}
	return formatJSON(job, document), nil
}

// newExporter returns an exporter that has the layers, objects and assets of m.
// The exporter is valid even with an error, which is about a malformed asset.
func newExporter(job *exchange.Job, m *tilemap.Map) (*exporter, error) {
	metadata := getMetadata(m.Info().Foreign)
	ex := &exporter{
		job:               job,
		source:            m,
		metadata:          metadata,
		isImported:        metadata.Record("map") != nil,
		hasBuiltinTileset: slices.Contains(mapfile.BuiltinTilesets(), m.Info().Tileset),
		originalPaths:     metadata.Record("paths").Clone(),
		isLocalTile:       map[string]bool{},
		gids:              map[*tilemap.Tile]uint32{},
		isStoredTile:      map[*tilemap.Tile]bool{},
		sheetSources:      map[string]tileRef{},
	}
	for _, tile := range m.Tileset().LocalTiles() {
		ex.isLocalTile[tile.Name] = true
	}
	if ex.isImported {
		ex.document = metadata.Record("map").Clone()
	} else {
		ex.document = newDocument(m)
	}
	ex.document["type"] = "map"
	ex.applyResize()
	ex.synchronizeLayers()
	for _, layer := range ex.layers {
		if layer.element.Text("type") == objectLayerType {
			ex.collectObjects(layer)
		}
	}
	if ex.hasArtMetadata() {
		ex.followUpdatedTilesets()
	}
	var err error
	ex.assets, err = loadAssets(job, ex.document)
	ex.tilesets = newTilesetIndex(ex.assets, ex.document)
	if err != nil {
		return ex, err
	}
	ex.indexSheetOrigins()
	for _, set := range ex.tilesets.listed {
		ex.bindSheets(set)
	}
	ex.tiles = ex.listExportedTiles()
	return ex, ex.addMissingTilesets()
}

// newDocument returns an empty document whose tiles have the size of the art of m.
func newDocument(m *tilemap.Map) record {
	tileSize := m.Tileset().CellSize()
	if !raster.HasArt(m) && len(m.Tileset().Sheets()) == 0 && m.Tileset().LocalDefinitions().CellSize == (tilemap.Point{}) {
		tileSize = tilemap.Pt(raster.GlyphCellSize, raster.GlyphCellSize)
	}
	document := record{"version": "1.10", "orientation": orthogonal, "renderorder": tilemap.RightDown.String(), "infinite": false}
	return setIntegers(document, map[string]int{"tilewidth": tileSize.X, "tileheight": tileSize.Y})
}

func exportMap(job *exchange.Job, m *tilemap.Map) (record, error) {
	ex, err := newExporter(job, m)
	if err != nil {
		return nil, err
	}
	if err := ex.assignGIDs(); err != nil {
		return nil, err
	}
	ex.writeTerrainSets()
	for _, layer := range ex.layers {
		if layer.element.Text("type") == tileLayerType {
			ex.writeTileLayer(layer)
		}
	}
	ex.writeObjects()
	for _, layer := range ex.layers {
		ex.fitCollisionShapes(layer)
		ex.warnAboutOtherFormats(layer.source)
	}
	if !ex.assets.restoreOriginalPaths(ex.document, ex.originalPaths) && !ex.assets.areAllInOutput() {
		ex.assets.copyToOutput().rewriteReferences("map", ex.document, record{})
	}
	for _, entry := range ex.ownTilesets {
		ex.document.Append("tilesets", entry)
	}
	return ex.document, ex.writeSettings()
}

// hasGeometryMetadata reports whether the map follows the conventions of geometryVersion.
func (ex *exporter) hasGeometryMetadata() bool {
	return !ex.isImported || ex.metadata.Int("version") >= geometryVersion
}

// hasArtMetadata reports whether the map follows the conventions of artVersion.
func (ex *exporter) hasArtMetadata() bool {
	return !ex.isImported || ex.metadata.Int("version") >= artVersion
}

// warnAboutOtherFormats warns that the metadata which layer and its cells hold for other formats is not exported.
func (ex *exporter) warnAboutOtherFormats(layer *tilemap.Layer) {
	checkForeign := func(foreign any) {
		formats := exchange.AsRecord(foreign)
		if len(formats) == 1 && formats.Has(formatKey) {
			return
		}
		for _, key := range slices.Sorted(maps.Keys(formats)) {
			if key != formatKey && !exchange.IsAdded(foreign, key) {
				ex.job.Warnf("the `foreign:` data that layers and cells keep for %.40q is omitted", key)
			}
		}
	}
	checkForeign(layer.Foreign)
	for _, data := range layer.AllData() {
		checkForeign(data.Foreign)
	}
}
