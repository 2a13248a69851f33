package tiled

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// exportedObject is an object of the document and the cell that it comes from.
type exportedObject struct {
	element  record
	layer    *exportedLayer
	position tilemap.Point
	cellName string
	// data and tile are nil for a stacked object, whose element is complete.
	data *tilemap.Data
	tile *tilemap.Tile

	isNew       bool // not imported
	tileChanged bool // tile must be written to element

	// These describe an imported object.
	order          int // position in the imported file, from 1
	importedID     int
	displacement   tilemap.Point // in Tiled's cell coordinates, since the import
	displaced      bool          // see importedObject
	hasDuplicateID bool          // already in the imported file
}

// newExportedObject returns a new object that covers the cell at position.
func newExportedObject(layer *exportedLayer, position tilemap.Point, data *tilemap.Data) *exportedObject {
	return &exportedObject{
		element:  layer.geometry.newRectangle(tilemap.RectOf(position, position)),
		layer:    layer,
		position: position,
		cellName: data.Name,
		data:     data,
		tile:     layer.source.Tile(position),
		isNew:    true,
	}
}

// needsGID reports whether the object is exported with the GID of its cell's tile.
func (o *exportedObject) needsGID() bool {
	return o.tile != nil && !isMarker(o.tile) && !isAdded(o.tile.Foreign) && (o.tileChanged || getGID(o.element) != 0)
}

// collectObjects adds the objects of layer to ex.objects. Imported ones are also appended,
// unedited, to the document, so that loadAssets finds their templates.
func (ex *exporter) collectObjects(layer *exportedLayer) {
	for position := range layer.source.MatchMask(tilemap.NewMatch(tilemap.Empty)).Not().Points(ex.source.Bounds()) {
		tile, data := layer.source.Tile(position), cmp.Or(layer.source.Data(position), &tilemap.Data{})
		metadata := getMetadata(data.Foreign)
		if metadata.Record("object") == nil {
			if !isAdded(tile.Foreign) && !isAddedCell(layer.source, position) {
				object := newExportedObject(layer, position, data)
				object.tileChanged = true
				ex.objects = append(ex.objects, object)
			}
			continue
		}
		for index, entry := range append([]record{metadata}, metadata.Records("stack")...) {
			object := &exportedObject{
				element:        entry.Record("object").Clone(),
				layer:          layer,
				position:       position,
				cellName:       data.Name,
				order:          cmp.Or(entry.Int("order"), entry.Record("object").Int("id")),
				importedID:     entry.Record("object").Int("id"),
				displacement:   position.Sub(ex.originShift).Sub(getPoint(metadata, "at")),
				displaced:      entry.Bool("displaced"),
				hasDuplicateID: entry.Bool("duplicate_id"),
			}
			if index == 0 {
				object.data, object.tile = data, tile
				object.tileChanged = tile.Name != metadata.Text("tile") && !isAdded(tile.Foreign)
			}
			layer.element.Append("objects", object.element)
			ex.objects = append(ex.objects, object)
		}
	}
}

// writeObjects applies the map's edits to ex.objects, and puts them in their layers in their
// imported order, followed by the new ones.
func (ex *exporter) writeObjects() {
	slices.SortStableFunc(ex.objects, func(a, b *exportedObject) int {
		return cmp.Compare(cmp.Or(a.order, math.MaxInt32), cmp.Or(b.order, math.MaxInt32))
	})
	ex.assignObjectIDs()
	for _, object := range ex.objects {
		delete(object.layer.element, "objects")
	}
	resolver := ex.newReferenceResolver()
	walkElements("map", ex.document, func(_ string, element record) { resolver.updateStoredIDs(element, tilemap.Point{}, nil) })
	for _, object := range ex.objects {
		var linkNames []string
		if object.data != nil {
			ex.writeObjectTile(object)
			linkNames = ex.writeObjectData(object, resolver)
		}
		ex.moveImportedObject(object)
		ex.writePlacement(object)
		resolver.updateStoredIDs(object.element, object.displacement, linkNames)
		object.layer.element.Append("objects", object.element)
	}
}

// assignObjectIDs gives an ID to each new object and each copy. Of the objects that share an
// imported ID, one that has not moved keeps it.
func (ex *exporter) assignObjectIDs() {
	ex.nextObjectID = max(ex.document.Int("nextobjectid"), 1)
	for _, target := range ex.metadata.List("targets") { // an erased target's ID must not be reused
		id, _ := target.(float64)
		ex.nextObjectID = max(ex.nextObjectID, exchange.FloorToInt(id)+1)
	}
	owners := make(map[int]*exportedObject, len(ex.objects))
	for _, object := range ex.objects {
		ex.nextObjectID = max(ex.nextObjectID, object.importedID+1)
		owner := owners[object.importedID]
		if !object.hasDuplicateID && (owner == nil || owner.hasMoved() && !object.hasMoved()) {
			owners[object.importedID] = object
		}
	}
	for _, object := range ex.objects {
		mayShareID := object.hasDuplicateID || !ex.hasGeometryMetadata()
		keepsID := object.importedID == 0 || owners[object.importedID] == object || mayShareID && !object.hasMoved()
		if object.isNew || !keepsID {
			object.element["id"] = ex.allocateObjectID()
		}
	}
}

func (o *exportedObject) hasMoved() bool { return o.displacement != tilemap.Point{} }

func (ex *exporter) allocateObjectID() float64 {
	id := ex.nextObjectID
	ex.nextObjectID++
	ex.document["nextobjectid"] = float64(ex.nextObjectID)
	return float64(id)
}

// moveImportedObject translates object by whole cells to its position in the map.
func (ex *exporter) moveImportedObject(object *exportedObject) {
	if !object.hasMoved() || object.tileChanged {
		return
	}
	if object.displaced || !ex.hasGeometryMetadata() {
		object.layer.geometry.moveObject(object.element, object.position.Sub(object.displacement), object.position)
	} else { // it may come from a layer or a map with another geometry
		ex.moveObjectToItsCell(object)
	}
}

func (ex *exporter) moveObjectToItsCell(object *exportedObject) {
	layerGeometry := object.layer.geometry
	layerGeometry.moveObjectToCell(object.element, object.position, func() tilemap.Point {
		return ex.tilesets.findObjectCell(layerGeometry, object.element)
	})
}

// writeObjectData writes the name, properties and scripts of the object's cell, and returns
// the names of the properties that were links.
func (ex *exporter) writeObjectData(object *exportedObject, resolver *referenceResolver) (linkNames []string) {
	if name := getObjectName(object.data); name != ex.assets.resolveObject(object.element).Text("name") {
		object.element["name"] = name
	}
	template := ex.assets.getTemplateObject(object.element)
	values := getCellValues(object.data)
	for _, property := range template.Records("properties") {
		if name := property.Text("name"); values[name] == nil {
			ex.job.Warnf("an object cannot remove its template's property %.40q, so it inherits it again", name)
		}
	}
	linkNames = resolver.convertLinks(object, template, values)
	setProperties(object.element, values, template)
	return linkNames
}

// writeObjectTile makes the object a shape of its marker's class, or a tile object with its tile's GID.
// If the tile has changed, it also positions the object.
func (ex *exporter) writeObjectTile(object *exportedObject) {
	element := object.element
	switch {
	case object.tileChanged && isMarker(object.tile):
		ex.writeMarkerClass(object)
	case object.tileChanged:
		ex.replaceObjectTile(object)
	case object.needsGID(): // the GID differs if the object was pasted from another map
		gid := ex.gids[object.tile]
		if ex.tilesets.findTile(gid).tileset.generated { // Tilery's own tiles do not record flips
			gid |= getGID(element) &^ maxGID
		}
		element["gid"] = float64(gid)
	}
}

func (ex *exporter) writeMarkerClass(object *exportedObject) {
	element, layerGeometry := object.element, object.layer.geometry
	classKey := "type"
	if element.Has("class") {
		classKey = "class"
	}
	element[classKey] = getMetadata(object.tile.Foreign).Text("class")
	if getGID(element) != 0 {
		delete(element, "gid")
		setPosition(element, getPosition(layerGeometry.newRectangle(tilemap.RectOf(object.position, object.position))))
	}
	ex.moveObjectToItsCell(object)
}

func (ex *exporter) replaceObjectTile(object *exportedObject) {
	element, layerGeometry := object.element, object.layer.geometry
	replacement, previous := ex.tilesets.findTile(ex.gids[object.tile]), ex.tilesets.findObjectTile(element)
	image := replacement.tileset.getTileImage(replacement.localID)
	keepsLayout := previous.tileset != nil && previous.tileset.getTileImage(previous.localID) == image
	deleteKeys(element, "ellipse", "point", "capsule", "polygon", "polyline", "text")
	element["gid"] = float64(ex.gids[object.tile])
	if keepsLayout { // with its scale and its position within the cell
		ex.moveObjectToItsCell(object)
		return
	}
	placed := maps.Clone(ex.assets.resolveObject(element))
	layerGeometry.placeTileObject(placed, image, object.position)
	for _, key := range []string{"x", "y", "width", "height"} {
		element[key] = placed[key]
	}
}
