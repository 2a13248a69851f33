package tiled

import (
	"fmt"
	"slices"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// layerNameKey is the key under which a layer in the stored document names the map's layer
// that has its cells. Unlike Tiled's layer names, these names are unique.
const layerNameKey = "tilery"

// importedLayer is a layer of the document, and the map layer that receives its cells.
type importedLayer struct {
	layerState
	element record
	target  *exchange.LayerBuilder
	// overflow has the layers above target for the tile objects whose cells are occupied.
	overflow []*exchange.LayerBuilder
	image    *tilemap.Sheet // of an image layer
}

// isCollisionLayer reports whether a word of the layer's name marks its content as solid.
func isCollisionLayer(layer record) bool {
	words := strings.FieldsFunc(layer.Text("name"), func(r rune) bool { return r == ' ' || r == '_' || r == '-' })
	return slices.ContainsFunc(words, exchange.IsSolidName)
}

// isCellDataLayer reports whether an export created layer to hold the cell data of a tile layer.
func isCellDataLayer(layer record) bool {
	return layer.Text("type") == objectLayerType && getPropertyValues(layer)[cellsProperty] != nil
}

func hasCells(layer record) bool {
	return layer.Text("type") == tileLayerType || layer.Text("type") == objectLayerType
}

// getReservedName returns the standard layer that layer's name denotes, tilemap.Passability, or "".
func getReservedName(layer record) string {
	name := layer.Text("name")
	if name == tilemap.Passability && layer.Text("type") == tileLayerType && getPropertyValues(layer)[overridesProperty] == true {
		return name
	}
	return exchange.FindStandardLayerName(name)
}

// findFloorLayer selects the first layer named floor, or else the lowest visible tile layer
// that is neither a collision layer nor another standard layer.
func (im *importer) findFloorLayer() {
	for layer, state := range iterateLayers(im.document) {
		if !hasCells(layer) || isCellDataLayer(layer) {
			continue
		}
		reservedName := getReservedName(layer)
		isCandidate := reservedName == "" && layer.Text("type") == tileLayerType && !state.hidden && !isCollisionLayer(layer)
		if reservedName == tilemap.Floor || isCandidate && im.floorLayer == nil {
			im.floorLayer, im.floorOffset = layer, state.offset
		}
		if reservedName == tilemap.Floor {
			return
		}
	}
}

func (im *importer) importLayers() error {
	var layers []*importedLayer
	var cellDataLayers []record
	for layer, state := range iterateLayers(im.document) {
		deleteKeys(layer, layerNameKey, alignedKey)
		switch {
		case isCellDataLayer(layer):
			cellDataLayers = append(cellDataLayers, layer)
		case hasCells(layer):
			layers = append(layers, &importedLayer{layerState: state, element: layer})
		case layer.Text("type") == imageLayerType && hasImage(layer):
			if sheet := im.createImageSheet(layer); sheet != nil {
				layers = append(layers, &importedLayer{layerState: state, element: layer, image: sheet})
			}
		}
	}
	if len(layers) > tilemap.MaxLayers-len(tilemap.StandardLayerNames()) {
		layers = slices.DeleteFunc(layers, func(layer *importedLayer) bool {
			if layer.image != nil {
				im.job.Warnf("the map has too many layers to draw the image layer %.40q, which is kept for export", layer.element.Text("name"))
			}
			return layer.image != nil
		})
	}
	if len(layers) > tilemap.MaxLayers+1 { // one may be the passability overrides
		return im.job.Errorf(0, "the map has %d layers, and the limit is %d; merge some of them", len(layers), tilemap.MaxLayers)
	}
	im.assignTargetLayers(layers)
	im.assignStyles(layers)
	for _, layer := range layers {
		if err := im.importLayer(layer); err != nil {
			return im.job.Errorf(0, "the layer %.40q %v", layer.element.Text("name"), err)
		}
	}
	for _, cellDataLayer := range cellDataLayers {
		described := findDescribedLayer(layers, cellDataLayer)
		if described == nil {
			return im.job.Errorf(0, "the layer %.40q holds cell data for a layer that does not exist; correct or remove its property %s", cellDataLayer.Text("name"), cellsProperty)
		}
		im.importCellData(cellDataLayer, described)
	}
	filterLayers(im.document, func(layer record) bool { return !isCellDataLayer(layer) })
	return im.builder.Err()
}

// assignTargetLayers gives each of layers a standard layer, if it is the floor or the first
// with that name, or else a new extra layer.
func (im *importer) assignTargetLayers(layers []*importedLayer) {
	if im.floorLayer == nil {
		im.builder.EnsureLayer(tilemap.Floor) // below all others
	} else {
		im.floorLayer[layerNameKey] = tilemap.Floor
	}
	isAssigned := map[string]bool{"": true}
	for _, layer := range layers {
		name := getReservedName(layer.element)
		if layer.element.Has(layerNameKey) {
			name = tilemap.Floor
		}
		switch {
		case layer.image != nil:
			layer.target = im.builder.AddLayer(layer.element.Text("name"))
			layer.target.Foreign = record{imageLayerKey: layer.target.Name}.ToForeign(formatKey)
		case isAssigned[name]:
			layer.target = im.builder.AddLayer(layer.element.Text("name"))
			layer.target.Foreign = record{"layer": layer.target.Name}.ToForeign(formatKey) // survives a rename
		default:
			layer.target = im.builder.EnsureLayer(name)
			isAssigned[name] = true
		}
		layer.element[layerNameKey] = layer.target.Name
	}
}

// assignStyles sets the style of each target of layers. The standard layers that Tiled does
// not supply get the floor's offset, so that what is put on them stands on the right tiles.
func (im *importer) assignStyles(layers []*importedLayer) {
	if floorOffset := roundToPixels(im.floorOffset); floorOffset != (tilemap.Point{}) {
		for _, name := range tilemap.StandardLayerNames() {
			im.builder.EnsureLayer(name).Style.Offset = floorOffset
		}
	}
	isShape := func(object record) bool { return getGID(im.assets.resolveObject(object)) == 0 }
	for _, layer := range layers {
		if layer.offset != im.floorOffset && !layer.hidden && slices.ContainsFunc(layer.element.Records("objects"), isShape) {
			layer.element[alignedKey] = true
		}
		layer.target.Style = layer.toStyle(layer.element, layer.target.Name, im.floorOffset)
		if layer.element.Text("type") == tileLayerType {
			layer.target.Style.DrawOrder = getDrawOrder(im.document)
		}
	}
}

// findDescribedLayer returns the tile layer whose cell data cellDataLayer holds, or nil. Layer
// names need not be unique, so the name is used only if no layer has the stored ID.
func findDescribedLayer(layers []*importedLayer, cellDataLayer record) (described *importedLayer) {
	values := getPropertyValues(cellDataLayer)
	for _, layer := range layers {
		if layer.element.Text("type") != tileLayerType {
			continue
		}
		if layer.element.Has("id") && layer.element.Number("id") == values[layerIDProperty] {
			return layer
		}
		if described == nil && layer.element.Text("name") == values[cellsProperty] {
			described = layer
		}
	}
	return described
}

// importLayer moves the tiles or objects of layer into its target. An error is a predicate
// whose subject is the layer.
func (im *importer) importLayer(layer *importedLayer) error {
	defer deleteKeys(layer.element, "data", "chunks", "objects")
	usage := tileUsage{
		solid:  isCollisionLayer(layer.element),
		hidden: layer.hidden && exchange.FindStandardLayerName(layer.target.Name) == "",
	}
	switch layer.element.Text("type") {
	case objectLayerType:
		return im.importObjectLayer(layer, usage)
	case imageLayerType:
		im.importImageLayer(layer)
		return nil
	}
	return im.importTileLayer(layer.element, layer.target, usage)
}

func (im *importer) importTileLayer(layer record, target *exchange.LayerBuilder, usage tileUsage) error {
	if !layer.Has("data") && !layer.Has("chunks") && layer.Has("encoding") && !im.document.Bool("infinite") {
		im.job.Warnf("the layer %.40q has no tile data, so it is empty", layer.Text("name"))
	}
	if target.Name != tilemap.Passability {
		im.tileLayers = append(im.tileLayers, target)
	}
	idsByGID := map[uint32]tilemap.ID{}
	for _, block := range getBlocks(layer) {
		gids, err := im.codec.decodeBlock(layer, block)
		if err != nil {
			return err
		}
		bounds := getBounds(block).Sub(im.geometry.origin)
		previousGID, id := uint32(0), tilemap.Empty
		width := bounds.Dx()
		for index, gid := range gids {
			if gid&maxGID == 0 {
				continue
			}
			if gid != previousGID {
				previousGID, id = gid, idsByGID[gid]
			}
			if id == tilemap.Empty {
				id, err = im.getLayerTileID(gid, target, usage)
				if err != nil || im.builder.Err() != nil {
					return err
				}
				idsByGID[gid] = id
			}
			target.Set(bounds.Min.Add(tilemap.Pt(index%width, index/width)), id)
		}
	}
	return nil
}

// getLayerTileID returns the ID that gid has in target, a tile layer or the passability overrides.
func (im *importer) getLayerTileID(gid uint32, target *exchange.LayerBuilder, usage tileUsage) (tilemap.ID, error) {
	ref := im.tilesets.findTile(gid)
	switch {
	case ref.tileset == nil:
		return tilemap.Empty, newUnknownGIDError(gid)
	case target.Name != tilemap.Passability:
		id := im.getTileID(ref, usage)
		if !ref.tileset.generated && !usage.hidden {
			im.groundTiles[id] = struct{}{}
		}
		return id, nil
	case getClass(ref.tileset.tiles[ref.localID]) == tileryPrefix+"open":
		return tilemap.Opened, nil
	}
	return tilemap.Blocked, nil
}

func newUnknownGIDError(gid uint32) error {
	return fmt.Errorf("has the tile %d, which is in none of the map's tilesets", gid&maxGID)
}
