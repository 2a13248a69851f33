package tiled

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// The metadata version that is stored with each imported map.
const (
	// Before geometryVersion, collision objects were rasterized as upright rectangles on
	// geometry.toPlainGrid, and objects lack the flags "displaced" and "duplicate_id".
	geometryVersion = 2
	// Before artVersion, a map had no sheets, layer styles or placements.
	artVersion      = 3
	metadataVersion = artVersion
)

// importer converts one document to a map.
type importer struct {
	job      *exchange.Job
	document record
	builder  *exchange.Builder
	assets   *assetSet
	tilesets *tilesetIndex
	geometry geometry
	codec    tileCodec

	copies        assetCopies
	originalPaths record // see assetCopies.rewriteReferences
	floorLayer    record // the layer of document that becomes the floor, or nil
	floorOffset   vector // its screen offset

	sharedSheets map[string][]*tilemap.Sheet // by the path of their image in the pack
	sheetRenames map[string]string           // from a sheet's name at an export to its name in this map
	shareable    tilemap.Definitions         // see exchange.Pack.Tilesets
	isDefined    map[*tileset]bool
	isTiledTile  map[tilemap.ID]bool // the definitions that come from Tiled's own tilesets

	tileIDs       map[tileKey]tilemap.ID
	markerIDs     map[markerKey]tilemap.ID
	collisionArea tilemap.ID              // Empty until the map has a collision object
	groundTiles   map[tilemap.ID]struct{} // the Tiled tiles that tile layers draw
	tileLayers    []*exchange.LayerBuilder

	objectCount, stackedObjectCount int
	starts                          []tilemap.Point
	cells                           []importedCell
	cellsByObjectID                 map[int]*tilemap.Data
	referencedIDs                   map[int]bool // the values of all object properties
}

// Read converts data, the bytes of a TMX or TMJ file, to a pack of one map, and adds the
// map's assets to the job's files.
func Read(job *exchange.Job, data string) (*exchange.Pack, error) {
	document, err := parseDocument(job, job.Source, data)
	if err != nil {
		return nil, err
	}
	switch documentType := document.Text("type"); documentType {
	case "map":
	case "":
		return nil, job.Errorf(0, "the JSON is not a Tiled map")
	default:
		return nil, job.Errorf(0, "expected a Tiled map, found %.40q; import a tileset with --format tsx, and a template through a map that uses it", documentType)
	}
	im := &importer{
		job:             job,
		document:        document,
		originalPaths:   record{},
		sheetRenames:    map[string]string{},
		isDefined:       map[*tileset]bool{},
		isTiledTile:     map[tilemap.ID]bool{},
		tileIDs:         map[tileKey]tilemap.ID{},
		markerIDs:       map[markerKey]tilemap.ID{},
		groundTiles:     map[tilemap.ID]struct{}{},
		cellsByObjectID: map[int]*tilemap.Data{},
		referencedIDs:   map[int]bool{},
	}
	m, err := im.importMap()
	if err != nil {
		return nil, err
	}
	pack := exchange.NewSingleLevelPack(m)
	pack.Tilesets = im.shareable
	pack.Tilesets.CellSize = im.builder.CellSize
	return pack, nil
}

func (im *importer) importMap() (*tilemap.Map, error) {
	bounds, err := im.measureTileBounds()
	if err != nil {
		return nil, err
	}
	if err := im.loadTilesets(); err != nil {
		return nil, err
	}
	im.findFloorLayer()
	if im.document.Bool("infinite") {
		bounds = im.extendBoundsToObjects(bounds)
	}
	im.geometry = newGeometry(im.document, bounds.Min)
	stored, err := im.createBuilder(bounds.Size())
	if err != nil {
		return nil, err
	}
	// An export that uses only Tilery's own tiles is restored exactly, with no ground or player added.
	isNativeMap := stored != nil && !slices.ContainsFunc(im.tilesets.listed, func(set *tileset) bool { return !set.isFromTilery() })
	if !isNativeMap || stored.CellSize != (tilemap.Point{}) {
		im.builder.CellSize = getTileSize(im.document)
	}
	im.scanProperties()
	im.copies = im.assets.copyToOutput()
	im.indexSharedSheets()
	for _, set := range im.tilesets.listed {
		im.defineTileset(set)
	}
	if stored != nil {
		im.restoreDefinitions(*stored)
	}
	if err := im.importLayers(); err != nil {
		return nil, err
	}
	im.deduplicateNames()
	im.convertReferencesToLinks()
	im.declareProperties()
	im.addOriginPin()
	if !isNativeMap {
		im.addGround()
	}
	im.storeMetadata()
	m, err := im.builder.BuildMap()
	if err != nil {
		return nil, err
	}
	im.warnAboutEditedOwnTiles(m.Tileset(), stored)
	if !isNativeMap {
		im.job.AddPlayer(m, im.starts, &tilemap.Data{Foreign: newAddedMarker()})
	}
	return m, nil
}

func (im *importer) loadTilesets() (err error) {
	for _, entry := range im.document.Records("tilesets") {
		if isGenerated(entry) { // the next export draws the image again
			delete(entry, "image")
		}
	}
	if im.job.CopyAbsolutePaths {
		makeReferencesRelative(im.job, im.document)
	}
	im.assets, err = loadAssets(im.job, im.document)
	im.tilesets = newTilesetIndex(im.assets, im.document)
	return err
}

// measureTileBounds returns the cells that the map and its tile layers span, in Tiled's coordinates.
func (im *importer) measureTileBounds() (tilemap.Rect, error) {
	for _, key := range []string{"width", "height"} {
		if text := im.document.Text(key); text != "" {
			return tilemap.Rect{}, im.job.Errorf(0, "the map's %s must be a number, not the string %.20q", key, text)
		}
	}
	var bounds tilemap.Rect
	cellCount := 0
	for layer := range iterateLayers(im.document) {
		layerBounds, err := im.measureLayer(layer, &cellCount)
		if err != nil {
			return tilemap.Rect{}, im.job.Errorf(0, "the layer %.40q %v", layer.Text("name"), err)
		}
		bounds = bounds.Union(layerBounds)
	}
	if !im.document.Bool("infinite") || bounds.Empty() {
		declared := tilemap.Rect{Max: tilemap.Pt(im.document.Int("width"), im.document.Int("height"))}
		if bounds.In(declared) {
			bounds = declared
		} else {
			im.job.Warnf("a layer extends past the map's edge, so the map is enlarged")
			bounds = bounds.Union(declared)
		}
	}
	if err := tilemap.CheckSize(bounds.Size()); err != nil {
		return tilemap.Rect{}, im.job.Errorf(0, "%v", err)
	}
	return bounds, nil
}

// measureLayer returns the cells that layer spans, and removes its empty chunks.
// It adds the number of its encoded cells to cellCount.
func (im *importer) measureLayer(layer record, cellCount *int) (bounds tilemap.Rect, err error) {
	for _, block := range getBlocks(layer) {
		size := getBounds(block).Size()
		*cellCount += size.X * size.Y
		if *cellCount > exchange.MaxCells || size.X*size.Y > tilemap.MaxCells {
			return bounds, errors.New("is too large: a map can have 4096 by 4096 cells, and an import 16 layers of that size")
		}
	}
	if layer.Has("data") {
		return getBounds(layer), nil
	}
	chunks := layer.Records("chunks")
	delete(layer, "chunks")
	for _, chunk := range chunks {
		gids, err := im.codec.decodeBlock(layer, chunk)
		if err != nil {
			return bounds, err
		}
		if slices.ContainsFunc(gids, func(gid uint32) bool { return gid != 0 }) {
			layer.Append("chunks", chunk)
			bounds = bounds.Union(getBounds(chunk))
		}
	}
	return bounds, nil
}

// extendBoundsToObjects enlarges the bounds of an infinite map to the objects near tileBounds.
func (im *importer) extendBoundsToObjects(tileBounds tilemap.Rect) tilemap.Rect {
	const maxDistance = 128 // in cells, so that one distant object does not make the map huge
	bounds, mapGeometry := tileBounds, newGeometry(im.document, tilemap.Point{})
	for layer, state := range iterateLayers(im.document) {
		layerGeometry := mapGeometry.withLayerOffset(state.offset.Sub(im.floorOffset))
		for _, object := range layer.Records("objects") {
			if cell := im.tilesets.findObjectCell(layerGeometry, object); cell.In(tileBounds.Inset(-maxDistance)) {
				bounds = bounds.Union(tilemap.RectOf(cell, cell))
			}
		}
	}
	if tilemap.CheckSize(bounds.Size()) != nil {
		return tileBounds
	}
	return bounds
}

// scanProperties collects the referenced object IDs, and warns about file properties.
func (im *importer) scanProperties() {
	walkElements("map", im.document, func(_ string, owner record) {
		walkProperties(owner, func(property record) {
			switch property.Text("type") {
			case "object":
				im.referencedIDs[property.Int("value")] = true
			case "file":
				if filePath := property.Text("value"); filePath != "" {
					im.job.Warnf("the property %.40q keeps its path, but the file %.200q is not copied", property.Text("name"), filePath)
				}
			}
		})
	})
}

// storeMetadata stores what remains of the document under the map's `foreign:`.
func (im *importer) storeMetadata() {
	entries := im.document.Records("tilesets")
	delete(im.document, "tilesets")
	for _, entry := range entries {
		if !isGenerated(entry) && getNativeSheetName(entry) == "" {
			im.document.Append("tilesets", entry)
		}
	}
	im.copies.rewriteReferences("map", im.document, im.originalPaths)
	// Tiled maps have no name, so an export stores it only if it differs from this one.
	metadata := record{"version": float64(metadataVersion), "map": im.document.ToMap(), "name": im.job.SourceStem()}
	if len(im.originalPaths) > 0 {
		metadata["paths"] = im.originalPaths.ToMap()
	}
	for _, filePath := range slices.Sorted(maps.Keys(im.copies)) {
		if im.job.IsExternal != nil && im.job.IsExternal(filePath) {
			metadata["external"] = append(metadata.List("external"), im.copies[filePath])
		}
	}
	for _, id := range slices.Sorted(maps.Keys(im.referencedIDs)) {
		if im.cellsByObjectID[id] != nil {
			metadata["targets"] = append(metadata.List("targets"), float64(id))
		}
	}
	if im.geometry.origin != (tilemap.Point{}) {
		metadata["origin"] = encodePoint(im.geometry.origin)
	}
	if im.document.Bool("infinite") {
		metadata["size"] = encodePoint(im.builder.Size)
	}
	im.builder.Info.Foreign = addMetadata(im.builder.Info.Foreign, metadata)

	if orientation := cmp.Or(im.document.Text("orientation"), orthogonal); orientation != orthogonal {
		im.job.Warnf("the map is %.20s; Tilery shows it as a square grid, and an export is %.20[1]s again", orientation)
	}
	if im.stackedObjectCount > 0 {
		im.job.Warnf("a cell shows one object per layer; the others (%d in all) are stored in the cell's `foreign:`, and are moved and erased with it", im.stackedObjectCount)
	}
}
