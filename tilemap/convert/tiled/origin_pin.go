package tiled

import "tilery/tilemap"

// A resize can move all cells, and records that nowhere. An export needs the distance to move
// image layers, which need not have cells, and to keep the coordinates of an infinite map. The import
// therefore adds one invisible cell, the origin pin, on a layer of its own.

// originPinName is the pin's cell name. A pasted copy of the pin gets another name, and is ignored.
const originPinName = "origin_pin"

func hasImageLayer(document record) bool {
	for layer := range iterateLayers(document) {
		if layer.Text("type") == imageLayerType {
			return true
		}
	}
	return false
}

// addOriginPin puts the pin at the map's center, which a crop is least likely to remove.
func (im *importer) addOriginPin() {
	if !hasImageLayer(im.document) && !im.document.Bool("infinite") || !im.builder.CanAddLayer() {
		return
	}
	layer, position := im.builder.AddLayer("origin"), im.builder.Size.Div(2)
	layer.Foreign = newAddedMarker()
	layer.Set(position, im.builder.AddTile(tilemap.Tile{Name: originPinName, Glyph: " ", Layer: layer.Name, Foreign: newAddedMarker()}))
	layer.SetData(position, &tilemap.Data{Name: originPinName, Foreign: record{"pin": encodePoint(position)}.ToForeign(formatKey)})
}

// findPinShift returns how far the origin pin of m has moved since the import.
func findPinShift(m *tilemap.Map) (shift tilemap.Point, found bool) {
	for _, layer := range m.Layers() {
		if !isAdded(layer.Foreign) {
			continue
		}
		for position, data := range layer.AllData() {
			if metadata := getMetadata(data.Foreign); metadata.Has("pin") && (data.Name == originPinName || data.Name == "") {
				return position.Sub(getPoint(metadata, "pin")), true
			}
		}
	}
	return tilemap.Point{}, false
}

// applyResize sets the size of the document and the exporter's geometry, and compensates for
// a resize: an infinite map moves its origin, and any other map moves its image layers.
func (ex *exporter) applyResize() {
	size, origin := ex.source.Size(), getPoint(ex.metadata, "origin")
	pinShift, hasPin := findPinShift(ex.source)
	var growth tilemap.Point
	if !ex.document.Bool("infinite") {
		growth = size.Sub(getBounds(ex.document).Size())
		setIntegers(ex.document, map[string]int{"width": size.X, "height": size.Y})
	} else if size != getPoint(ex.metadata, "size") {
		if !hasPin && ex.metadata.Has("size") {
			ex.job.Warnf("the map was resized and has no %s, so its top left cell keeps its coordinates", originPinName)
		}
		ex.originShift = pinShift
	}
	ex.geometry = newGeometry(ex.document, origin.Sub(ex.originShift))
	imageShift := ex.geometry.getScreenShift(pinShift.Sub(ex.originShift), growth.Y)
	for layer := range iterateLayers(ex.document) {
		switch {
		case layer.Text("type") != imageLayerType:
		case !hasPin && growth != tilemap.Point{}:
			ex.job.Warnf("the map was resized and has no %s, so the image layer %.40q stays where it was", originPinName, layer.Text("name"))
		case hasPin:
			translateLayer(layer, imageShift)
		}
	}
}
