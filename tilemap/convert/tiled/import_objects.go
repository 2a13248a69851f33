package tiled

import (
	"cmp"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// importedObject is an object of the document with its position in the map.
type importedObject struct {
	element  record
	resolved record  // element merged over its template
	tile     tileRef // zero for a shape
	order    int     // position among all objects of the file, from 1
	position tilemap.Point
	// displaced is set if position is not the cell that findObjectCell gives.
	displaced bool
	// isCollision is set for a shape that blocks the cells that it covers.
	isCollision bool
	placement   *tilemap.Placement // nil unless the object has art that is not aligned with its cell
}

// importedCell is a cell whose data came from an object.
type importedCell struct {
	tileID tilemap.ID // of the tile that declares its properties
	data   *tilemap.Data
	// references has the properties that refer to objects, by name.
	references map[string]record
}

// importObjectLayer converts each object of layer to a cell. The cell's metadata holds the
// rest of the object, and any further objects in the same cell that have no art.
func (im *importer) importObjectLayer(layer *importedLayer, usage tileUsage) error {
	layerGeometry := im.geometry.withLayerOffset(layer.offset.Sub(im.floorOffset))
	var allObjects, objects, displacedObjects []*importedObject
	blocked := tilemap.NewRegion(tilemap.Rect{Max: im.builder.Size})
	for _, element := range layer.element.Records("objects") {
		object, err := im.locateObject(element, layerGeometry)
		if err != nil {
			return err
		}
		if object.tile.tileset == nil && isSolidShape(layer.element, object.resolved) {
			im.rasterizeCollisionShape(object, layer.element, layerGeometry, blocked)
		}
		if im.isStartObject(object) {
			im.starts = append(im.starts, object.position)
		}
		allObjects = append(allObjects, object)
		if object.displaced {
			displacedObjects = append(displacedObjects, object)
		} else {
			objects = append(objects, object)
		}
	}
	im.assignPlacements(layer, allObjects)
	// Displaced objects go last, so that they never hide an object that is in its own cell.
	for index, object := range append(objects, displacedObjects...) {
		if index%objectsPerReport == 0 {
			if err := im.job.ReportProgress(index, len(allObjects)); err != nil {
				return err
			}
		}
		objectUsage := tileUsage{solid: blocked.Has(object.position), hidden: usage.hidden || object.isCollision}
		if object.tile.tileset == nil {
			im.placeObject(object, layer.target, im.getMarkerID(getClass(object.resolved), layer.target.Name, objectUsage))
		} else {
			objectUsage.solid = objectUsage.solid || usage.solid
			im.placeObject(object, im.findFreeLayer(layer, object), im.getTileID(object.tile, objectUsage))
		}
	}
	im.fillCollisionArea(layer.target, blocked)
	return nil
}

// locateObject resolves the template and tile of element, and finds the map's nearest cell to it.
func (im *importer) locateObject(element record, layerGeometry geometry) (*importedObject, error) {
	im.objectCount++
	cellOffset := takeCellOffset(element)
	object := &importedObject{
		element:  element,
		resolved: im.assets.resolveObject(element),
		tile:     im.tilesets.findObjectTile(element),
		order:    im.objectCount,
	}
	if gid := getGID(element); gid != 0 && object.tile.tileset == nil {
		return nil, newUnknownGIDError(gid)
	}
	cell := im.tilesets.findObjectCell(layerGeometry, element).Add(cellOffset)
	object.position = tilemap.ClampPoint(cell, im.builder.Size)
	object.displaced = object.position != cell
	return object, nil
}

func (im *importer) isStartObject(object *importedObject) bool {
	class := getClass(object.resolved)
	if class == "" && object.tile.tileset != nil { // an object inherits its tile's class
		class = getClass(object.tile.tileset.tiles[object.tile.localID])
	}
	return exchange.IsStartName(object.resolved.Text("name")) || exchange.IsStartName(class)
}

// findFreeLayer returns the lowest layer, from the target of layer up, in which the cell of a tile object
// is free. It adds an overflow layer if necessary. If the object is not drawn, or the map has no room
// for another layer, it returns the target.
func (im *importer) findFreeLayer(layer *importedLayer, object *importedObject) *exchange.LayerBuilder {
	top := layer.target
	if top.Data(object.position) == nil || !im.hasArt(object.tile) || layer.hidden {
		return top
	}
	for _, top = range layer.overflow {
		if top.Data(object.position) == nil {
			return top
		}
	}
	layerCount := im.builder.CountLayers() + 2 // with the new layer and that of the origin pin
	if layerCount > tilemap.MaxLayers || layerCount*im.builder.Size.X*im.builder.Size.Y > exchange.MaxCells {
		im.job.Warnf("the map has no room for more layers, so some overlapping objects of %.40q are not drawn", layer.target.Name)
		return layer.target
	}
	overflow := im.builder.InsertLayerAbove(top, layer.target.Name)
	overflow.Foreign = record{"layer": layer.target.Name, "overflow": true}.ToForeign(formatKey)
	overflow.Style = layer.target.Style
	overflow.Style.SharesZ = true
	layer.overflow = append(layer.overflow, overflow)
	return overflow
}

// placeObject puts object in target with the tile tileID or, if its cell is occupied,
// appends it to that cell's "stack".
func (im *importer) placeObject(object *importedObject, target *exchange.LayerBuilder, tileID tilemap.ID) {
	template := im.assets.getTemplateObject(object.element)
	im.copies.rewriteReferences("object", object.element, im.originalPaths)
	metadata := record{"object": object.element.ToMap()}
	if object.order != object.element.Int("id") {
		metadata["order"] = float64(object.order)
	}
	if object.displaced {
		metadata["displaced"] = true
	}
	if im.cellsByObjectID[object.element.Int("id")] != nil {
		metadata["duplicate_id"] = true
	}
	if occupant := target.Data(object.position); occupant != nil {
		getMetadata(occupant.Foreign).Append("stack", metadata)
		im.registerObjectID(object.element, occupant)
		im.stackedObjectCount++
		return
	}
	data := im.addCell(object.resolved, tileID)
	data.Placement = object.placement
	removeInferableProperties(object.element, template)
	if template == nil {
		delete(object.element, "name")
	}
	metadata["at"], metadata["tile"] = encodePoint(object.position), im.builder.TileName(tileID)
	data.Foreign = metadata.ToForeign(formatKey)
	target.Set(object.position, tileID)
	target.SetData(object.position, data)
}

// addCell returns new cell data for object, and registers it for the passes over all cells.
func (im *importer) addCell(object record, tileID tilemap.ID) *tilemap.Data {
	data := newCellData(object)
	im.cells = append(im.cells, importedCell{tileID: im.getDefinitionID(tileID), data: data, references: findReferenceProperties(object)})
	im.registerObjectID(object, data)
	return data
}

func (im *importer) registerObjectID(object record, data *tilemap.Data) {
	if id := object.Int("id"); id != 0 && im.cellsByObjectID[id] == nil {
		im.cellsByObjectID[id] = data
	}
}

type markerKey struct {
	class string
	tileUsage
	editorOnly bool
}

// getMarkerID returns the marker tile for shapes of class in the layer layerName. That is the
// shared tile of that name if it belongs on this layer; otherwise a tile is added on first use.
func (im *importer) getMarkerID(class, layerName string, usage tileUsage) tilemap.ID {
	name := exchange.MakeSlug(class, "object")
	if shared := im.builder.SharedTiles().FindTile(name); shared != nil && !usage.solid && cmp.Or(shared.Layer, tilemap.Floor) == layerName {
		return im.builder.TileID(name)
	}
	// Tiled games do not draw shapes, but an author who names a standard layer wants them in play.
	key := markerKey{class, usage, exchange.FindStandardLayerName(layerName) == ""}
	if id, exists := im.markerIDs[key]; exists {
		return id
	}
	tile := tilemap.Tile{Name: name, Glyph: " ", Solid: usage.solid, Layer: layerName, Foreign: newMarkerMetadata(class)}
	if !usage.hidden {
		tile.Glyph, tile.FG = exchange.PlaceholderGlyph(name), exchange.PlaceholderColor(name, 1)
	}
	if key.editorOnly {
		tile.Tags = []string{tilemap.TagEditorOnly}
	}
	im.markerIDs[key] = im.builder.AddTile(tile)
	return im.markerIDs[key]
}

func newMarkerMetadata(class string) any { return record{"class": class}.ToForeign(formatKey) }

func isMarker(tile *tilemap.Tile) bool { return getMetadata(tile.Foreign).Has("class") }

// importCellData restores the cell names, properties and scripts of layer, a tile layer, from the
// objects that an export wrote to cellDataLayer. A tile object also restores a tile and its placement.
func (im *importer) importCellData(cellDataLayer record, layer *importedLayer) {
	target, layerGeometry := layer.target, im.geometry
	if getPropertyValues(cellDataLayer)[layerIDProperty] == nil { // exported before geometryVersion
		layerGeometry = layerGeometry.toPlainGrid()
	}
	for z, object := range cellDataLayer.Records("objects") {
		position := im.tilesets.findObjectCell(layerGeometry, object).Add(takeCellOffset(object))
		var placement *tilemap.Placement
		if ref := im.tilesets.findObjectTile(object); ref.tileset != nil && target.At(position) == tilemap.Empty {
			target.Set(position, im.getTileID(ref, tileUsage{}))
			placement = new(layerGeometry.computePlacement(im.assets.resolveObject(object), ref, position))
			placement.Z = z
		}
		if target.At(position) == tilemap.Empty || target.Data(position) != nil {
			im.job.Warnf("the object at %d,%d in %.40q is omitted: its cell has no tile, or already has data", position.X, position.Y, cellDataLayer.Text("name"))
			continue
		}
		data := im.addCell(object, target.At(position))
		data.Placement = placement
		target.SetData(position, data)
	}
}
