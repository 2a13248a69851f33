package tiled

import (
	"cmp"
	"iter"
	"reflect"
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/render"
)

// exportedLayer is a layer of the document and the map layer that its content comes from.
type exportedLayer struct {
	source   *tilemap.Layer
	element  record
	geometry geometry
	// artGeometry has the part of the element's offset that the style of source lacks.
	artGeometry geometry
	hidden      bool
}

// synchronizeLayers renames, removes and adds layers of the document to match the map, and sets ex.layers.
func (ex *exporter) synchronizeLayers() {
	ex.nextLayerID = max(ex.document.Int("nextlayerid"), 1)
	for element := range iterateLayers(ex.document) {
		ex.nextLayerID = max(ex.nextLayerID, element.Int("id")+1)
	}
	sources := append(slices.Clone(ex.source.Layers()), ex.source.Overrides())
	elements := ex.matchImportedLayers(sources)
	var below *tilemap.Layer
	for _, source := range sources {
		element := elements[source]
		if element != nil {
			below = source
		}
		if element.Text("type") == imageLayerType { // cells that are painted there need a layer of their own
			element = nil
		}
		if element == nil && ex.needsNewLayer(source) {
			element = ex.newTileLayer(source)
			index := findIndexAbove(ex.document, elements[below])
			if source == ex.source.Overrides() {
				index = len(ex.document.List("layers"))
			}
			ex.document["layers"] = slices.Insert(ex.document.List("layers"), index, any(element.ToMap()))
			element[layerNameKey] = source.Name()
			elements[source], below = element, source
		}
		if element != nil {
			ex.layers = append(ex.layers, &exportedLayer{source: source, element: element})
		}
	}
	ex.writeStyles()
}

// writeStyles applies the styles of the map's layers to the document, and sets the geometry of ex.layers.
// The layerNameKey of each element must name its map layer; writeStyles removes it.
func (ex *exporter) writeStyles() {
	importedStates := indexLayerStates(ex.document)
	floorOffset := importedStates[tilemap.Floor].offset
	for element, state := range iterateLayers(ex.document) {
		source := ex.source.Layer(element.Text(layerNameKey))
		if source == nil || source == ex.source.Overrides() {
			continue
		}
		importedStyle := tilemap.DefaultLayerStyle()
		if ex.hasArtMetadata() {
			importedStyle = state.toStyle(element, source.Name(), floorOffset)
		}
		ex.writeStyle(element, state, source, importedStyle)
		if element.Text("type") == imageLayerType {
			ex.writeImagePlacement(element, state.parent.combineWith(element), source)
		}
	}
	states := indexLayerStates(ex.document)
	for _, layer := range ex.layers {
		name := layer.element.Text(layerNameKey)
		layer.geometry = ex.geometry.withLayerOffset(importedStates[name].offset.Sub(floorOffset))
		layer.artGeometry = ex.geometry.withLayerOffset(states[name].offset.Sub(toVector(layer.source.Style().Offset)))
		layer.hidden = states[name].hidden
	}
	for element := range iterateLayers(ex.document) {
		deleteKeys(element, layerNameKey, alignedKey)
	}
	for _, layer := range ex.layers {
		drawOrder := layer.source.Style().DrawOrder
		if drawOrder != tilemap.RightDown && drawOrder != getDrawOrder(ex.document) {
			ex.document["renderorder"] = drawOrder.String() // Tiled has one for the whole map
			break
		}
	}
}

// indexLayerStates returns the state of each layer of document by its layerNameKey.
func indexLayerStates(document record) map[string]layerState {
	states := map[string]layerState{}
	for element, state := range iterateLayers(document) {
		states[element.Text(layerNameKey)] = state
	}
	return states
}

// matchImportedLayers returns the document's layer for each of sources that has one, and sets its layerNameKey
// to the current name. It applies renames, and removes the document's layers that were deleted from the map.
func (ex *exporter) matchImportedLayers(sources []*tilemap.Layer) map[*tilemap.Layer]record {
	elements := map[*tilemap.Layer]record{}
	filterLayers(ex.document, func(element record) bool {
		importedName := element.Text(layerNameKey)
		delete(element, layerNameKey)
		var matches []*tilemap.Layer
		switch {
		case element.Text("type") == imageLayerType && importedName != "":
			matches = ex.findImageSource(importedName)
		case hasCells(element):
			matches = findImportedLayers(sources, importedName, element.Text("type") == objectLayerType)
			matches = slices.DeleteFunc(matches, func(source *tilemap.Layer) bool { return elements[source] != nil })
		default:
			return true
		}
		if len(matches) == 0 {
			return false
		}
		for _, source := range matches {
			elements[source] = element
		}
		deleteKeys(element, "data", "chunks", "objects")
		element[layerNameKey] = matches[0].Name()
		if matches[0].Name() != importedName && !isOverflowLayer(matches[0]) {
			element["name"] = matches[0].Name()
		}
		return true
	})
	return elements
}

// findImportedLayers returns the first of sources that was imported as importedName, followed
// by its overflow layers if includesOverflow is set.
func findImportedLayers(sources []*tilemap.Layer, importedName string, includesOverflow bool) (matches []*tilemap.Layer) {
	var overflowLayers []*tilemap.Layer
	for _, source := range sources {
		switch {
		case getImportedName(source) != importedName:
		case isOverflowLayer(source) && includesOverflow:
			overflowLayers = append(overflowLayers, source)
		case matches == nil:
			matches = append(matches, source)
		}
	}
	return append(matches, overflowLayers...)
}

func isOverflowLayer(layer *tilemap.Layer) bool { return getMetadata(layer.Foreign).Bool("overflow") }

// getImportedName returns the name that layer had at the import, or "" if it is an extra layer that was added later.
func getImportedName(layer *tilemap.Layer) string {
	if layer.IsExtra() {
		return getMetadata(layer.Foreign).Text("layer")
	}
	return layer.Name()
}

// needsNewLayer reports whether source, which the document lacks, is exported.
func (ex *exporter) needsNewLayer(source *tilemap.Layer) bool {
	return hasAuthoredCells(source) ||
		source.IsExtra() && !isAdded(source.Foreign) && !isImageLayerPart(source.Foreign) ||
		!ex.isImported && source != ex.source.Overrides()
}

// hasAuthoredCells reports whether layer has a cell that the import did not add.
func hasAuthoredCells(layer *tilemap.Layer) bool {
	for range iterateAuthoredTiles(layer) {
		return true
	}
	return false
}

// isAddedCell reports whether the cell at position is an added player, or the image of an image layer.
func isAddedCell(layer *tilemap.Layer, position tilemap.Point) bool {
	return exchange.IsAddedPlayer(layer, position, formatKey) || isImageCell(layer, position)
}

// iterateAuthoredTiles yields the tiles of the cells of layer that the import did not add.
func iterateAuthoredTiles(layer *tilemap.Layer) iter.Seq2[tilemap.ID, *tilemap.Tile] {
	return func(yield func(tilemap.ID, *tilemap.Tile) bool) {
		addedCounts := map[tilemap.ID]int{}
		for position := range layer.AllData() {
			if isAddedCell(layer, position) {
				addedCounts[layer.At(position)]++
			}
		}
		for id, tile := range iterateUsedTiles(layer) {
			if !isAdded(tile.Foreign) && layer.CountTiles(tilemap.Match{id}) > addedCounts[id] && !yield(id, tile) {
				return
			}
		}
	}
}

func (ex *exporter) newTileLayer(source *tilemap.Layer) record {
	const maxCSVCells = 256 * 256 // nobody reads or diffs a larger layer
	element := record{"type": tileLayerType, "id": ex.allocateLayerID(), "name": source.Name(), "encoding": "csv"}
	if size := ex.source.Size(); size.X*size.Y > maxCSVCells {
		element["encoding"], element["compression"] = "base64", "zlib"
	}
	if source == ex.source.Overrides() {
		element["visible"] = false
		element.Append("properties", newProperty(overridesProperty, true))
	}
	return element
}

func (ex *exporter) allocateLayerID() float64 {
	id := ex.nextLayerID
	ex.nextLayerID++
	ex.document["nextlayerid"] = float64(ex.nextLayerID)
	return float64(id)
}

// findIndexAbove returns the top-level index just above the layer below, or 0 if that is nil.
// A new layer goes outside any group, so that it inherits no offset or opacity.
func findIndexAbove(document, below record) int {
	for index, topLevelLayer := range document.List("layers") {
		for element := range iterateLayers(record{"layers": []any{topLevelLayer}}) {
			if below != nil && isSameRecord(element, below) {
				return index + 1
			}
		}
	}
	return 0
}

func isSameRecord(a, b record) bool {
	return reflect.ValueOf(a).UnsafePointer() == reflect.ValueOf(b).UnsafePointer()
}

// writeTileLayer writes the tile data of layer, and collects its cell data as objects.
func (ex *exporter) writeTileLayer(layer *exportedLayer) {
	reader := gidReader{layer: layer.source, gidsByID: make([]uint32, layer.source.Tileset().Len()+1), codec: &ex.codec}
	var cellDataLayer, placedArtLayer *exportedLayer
	var placedObjects []*exportedObject
	for position, data := range layer.source.AllData() {
		tile := layer.source.Tile(position)
		switch {
		case isAddedCell(layer.source, position):
			reader.omitted = append(reader.omitted, position)
		case data.Placement != nil && tile.Sprite.HasArt() && ex.gids[tile] != 0 && ex.hasArtMetadata():
			if placedArtLayer == nil {
				placedArtLayer = ex.addPlacedArtLayer(layer)
			}
			object := newExportedObject(placedArtLayer, position, data)
			object.tileChanged = true
			placedObjects = append(placedObjects, object)
			reader.omitted = append(reader.omitted, position)
		case exchange.HasCellData(data) && !getMetadata(data.Foreign).Has("pin"):
			if cellDataLayer == nil {
				cellDataLayer = ex.newCellDataLayer(layer, " cells")
				ex.document.Append("layers", cellDataLayer.element)
			}
			ex.objects = append(ex.objects, newExportedObject(cellDataLayer, position, data))
		}
	}
	slices.SortFunc(placedObjects, func(a, b *exportedObject) int {
		return ex.geometry.compareDrawOrder(placedCell{a.position, a.data.Placement}, placedCell{b.position, b.data.Placement})
	})
	ex.objects = append(ex.objects, placedObjects...)
	for id, tile := range iterateUsedTiles(layer.source) {
		reader.gidsByID[id] = ex.gids[tile]
		if len(tile.Over) > 0 {
			reader.variantGIDs = ex.gids
		}
	}
	if ex.document.Bool("infinite") {
		ex.writeChunks(layer.element, reader)
		return
	}
	deleteKeys(layer.element, "x", "y")
	layer.element["width"], layer.element["height"] = ex.document["width"], ex.document["height"]
	layer.element["data"] = ex.codec.encodeBlock(layer.element, reader.readGIDs(ex.source.Bounds()), ex.source.Size().X)
}

// newCellDataLayer returns an object layer for cell data of tileLayer. Its name ends in nameSuffix.
func (ex *exporter) newCellDataLayer(tileLayer *exportedLayer, nameSuffix string) *exportedLayer {
	if tileLayer.element.Int("id") == 0 { // from before Tiled 1.2
		tileLayer.element["id"] = ex.allocateLayerID()
	}
	name := tileLayer.element.Text("name")
	element := record{"type": objectLayerType, "id": ex.allocateLayerID(), "name": name + nameSuffix}
	element.Append("properties", newProperty(cellsProperty, name))
	element.Append("properties", newProperty(layerIDProperty, tileLayer.element["id"]))
	return &exportedLayer{source: tileLayer.source, element: element, geometry: ex.geometry, artGeometry: ex.geometry}
}

// addPlacedArtLayer adds an object layer, directly above tileLayer, for its cells that have a placement.
func (ex *exporter) addPlacedArtLayer(tileLayer *exportedLayer) *exportedLayer {
	layer := ex.newCellDataLayer(tileLayer, " art")
	layer.element["draworder"] = "index"
	for _, key := range []string{"offsetx", "offsety", "opacity", "visible", "tintcolor"} {
		if tileLayer.element.Has(key) {
			layer.element[key] = tileLayer.element[key]
		}
	}
	walkElements("map", ex.document, func(_ string, parent record) {
		siblings := parent.List("layers")
		if index := slices.IndexFunc(siblings, func(sibling any) bool { return isSameRecord(asRecord(sibling), tileLayer.element) }); index >= 0 {
			parent["layers"] = slices.Insert(siblings, index+1, any(layer.element.ToMap()))
		}
	})
	return layer
}

// gidReader converts the cells of a layer to GIDs.
type gidReader struct {
	layer    *tilemap.Layer
	gidsByID []uint32
	// variantGIDs is set if a tile of the layer has Over variants.
	variantGIDs map[*tilemap.Tile]uint32
	omitted     []tilemap.Point // cells that are exported as empty
	codec       *tileCodec      // owns the result buffer
}

// readGIDs returns the GIDs of area, which may extend outside the map, in row order.
func (r gidReader) readGIDs(area tilemap.Rect) []uint32 {
	cellCount := area.Dx() * area.Dy()
	gids := slices.Grow(r.codec.gidBuffer[:0], cellCount)[:cellCount]
	r.codec.gidBuffer = gids
	clear(gids)
	if r.layer.IsEmpty() {
		return gids
	}
	getIndex := func(x, y int) int { return (y-area.Min.Y)*area.Dx() + x - area.Min.X }
	inside := area.Intersect(r.layer.Map().Bounds())
	for y := inside.Min.Y; y < inside.Max.Y; y++ {
		row := gids[getIndex(inside.Min.X, y):]
		for x, id := range r.layer.Span(tilemap.Pt(inside.Min.X, y), inside.Dx()) {
			row[x] = r.gidsByID[id]
		}
	}
	if r.variantGIDs != nil {
		scene := render.NewScene(r.layer.Map())
		var stack []render.StackEntry
		for position := range tilemap.IteratePoints(inside) {
			if tile := r.layer.Tile(position); tile != nil && len(tile.Over) > 0 {
				stack = scene.AppendStack(stack[:0], position)
				index := slices.IndexFunc(stack, func(entry render.StackEntry) bool { return entry.Layer == r.layer })
				gids[getIndex(position.X, position.Y)] = cmp.Or(r.variantGIDs[stack[index].Appearance], r.variantGIDs[tile])
			}
		}
	}
	for _, position := range r.omitted {
		if position.In(area) {
			gids[getIndex(position.X, position.Y)] = 0
		}
	}
	return gids
}

// writeChunks writes the non-empty chunks of a layer of an infinite map.
func (ex *exporter) writeChunks(element record, reader gidReader) {
	element["chunks"] = []any{}
	if !element.Has("width") {
		element["width"], element["height"] = ex.document["width"], ex.document["height"]
	}
	chunkSize := getBounds(ex.document.Record("editorsettings").Record("chunksize")).Size()
	if min(chunkSize.X, chunkSize.Y) < 4 || max(chunkSize.X, chunkSize.Y) > 1024 {
		chunkSize = tilemap.Pt(16, 16) // Tiled's default
	}
	bounds := ex.source.Bounds().Add(ex.geometry.origin)
	firstCorner := bounds.Min.Sub(bounds.Min.Mod(tilemap.Rect{Max: chunkSize}))
	for y := firstCorner.Y; y < bounds.Max.Y; y += chunkSize.Y {
		for x := firstCorner.X; x < bounds.Max.X; x += chunkSize.X {
			chunk := setIntegers(record{}, map[string]int{"x": x, "y": y, "width": chunkSize.X, "height": chunkSize.Y})
			if gids := reader.readGIDs(getBounds(chunk).Sub(ex.geometry.origin)); slices.Max(gids) > 0 {
				chunk["data"] = ex.codec.encodeBlock(element, gids, chunkSize.X)
				element.Append("chunks", chunk)
			}
		}
	}
}
