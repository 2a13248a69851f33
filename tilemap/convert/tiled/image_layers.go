package tiled

import (
	"cmp"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// An image layer becomes a layer with one cell, whose placement draws the whole image.
// The layer, its cell and its sheet each have imageLayerKey in their metadata.
const imageLayerKey = "image_layer"

func isImageLayerPart(foreign any) bool { return getMetadata(foreign).Has(imageLayerKey) }

// isImageCell reports whether the cell at position holds the image of an image layer.
func isImageCell(layer *tilemap.Layer, position tilemap.Point) bool {
	data := layer.Data(position)
	return data != nil && isImageLayerPart(data.Foreign) && getMetadata(data.Foreign).Text(imageLayerKey) == layer.Tile(position).Name
}

// createImageSheet returns an unregistered sheet with the image of layer, or nil if that cannot be drawn.
func (im *importer) createImageSheet(layer record) *tilemap.Sheet {
	sheet := &tilemap.Sheet{Name: exchange.MakeSlug(getFileStem(layer.Text("image")), "image"), Transparent: getTransparentColor(layer)}
	if _, isUsable := im.assets.attachImage(sheet, ".", layer, im.copies); !isUsable {
		return nil
	}
	sheet.Foreign = addMetadata(sheet.Foreign, record{imageLayerKey: true})
	return sheet
}

// importImageLayer puts the image's cell at the map's center, which a crop is least likely to remove.
func (im *importer) importImageLayer(layer *importedLayer) {
	im.registerSheet(layer.image)
	cell := tilemap.SheetCell{SheetName: layer.image.Name}
	// One cell's glyph cannot represent the image.
	tileID := im.builder.DefineTile(tilemap.Tile{Name: cell.String(), Glyph: " ", Layer: layer.target.Name})
	imageSize, _ := layer.image.Image.ReadSize()
	position := im.builder.Size.Div(2)
	offset := im.geometry.getImageOffset(layer.offset.Sub(toVector(layer.target.Style.Offset)), imageSize, position)
	layer.target.Set(position, tileID)
	layer.target.SetData(position, &tilemap.Data{
		Placement: &tilemap.Placement{X: offset.x, Y: offset.y, RepeatsX: layer.element.Bool("repeatx"), RepeatsY: layer.element.Bool("repeaty")},
		Foreign:   record{imageLayerKey: cell.String()}.ToForeign(formatKey),
	})
}

// getImageOffset returns the placement offset, from cell, of an image whose top left corner is at topLeft.
func (g geometry) getImageOffset(topLeft vector, imageSize, cell tilemap.Point) vector {
	cellBottomLeft := toVector(cell.Add(g.origin).Add(tilemap.Pt(0, 1))).Mul(g.tileSize)
	offset := topLeft.Add(vector{0, float64(imageSize.Y)}).Sub(cellBottomLeft)
	return vector{roundPlacementValue(offset.x), roundPlacementValue(offset.y)}
}

// findImageCell returns the position of the image in layer, if it has one.
func findImageCell(layer *tilemap.Layer) (tilemap.Point, bool) {
	for position := range layer.AllData() {
		if isImageCell(layer, position) {
			return position, true
		}
	}
	return tilemap.Point{}, false
}

// findImageSource returns the one map layer that draws the image layer that was imported as
// importedName, or nil if it has been deleted.
func (ex *exporter) findImageSource(importedName string) []*tilemap.Layer {
	_, hasPin := findPinShift(ex.source)
	for _, layer := range ex.source.Layers() {
		if getMetadata(layer.Foreign).Text(imageLayerKey) != importedName {
			continue
		}
		// The image's cell was erased if the pin remains, and cropped if both are gone.
		if _, hasImageCell := findImageCell(layer); hasImageCell || !hasPin {
			return []*tilemap.Layer{layer}
		}
	}
	return nil
}

// writeImagePlacement moves the image layer element, whose state is given, to where source draws the image.
func (ex *exporter) writeImagePlacement(element record, state layerState, source *tilemap.Layer) {
	position, hasImageCell := findImageCell(source)
	if !hasImageCell || !source.Tile(position).Sprite.HasArt() {
		return
	}
	placement := cmp.Or(source.Placement(position), &tilemap.Placement{})
	for key, isRepeated := range map[string]bool{"repeatx": placement.RepeatsX, "repeaty": placement.RepeatsY} {
		if element.Bool(key) != isRepeated {
			element[key] = isRepeated
		}
	}
	if layout, err := source.Tile(position).Sprite.ReadFrameLayout(0); err == nil && ex.geometry.orientation == orthogonal {
		currentOffset := ex.geometry.getImageOffset(state.offset.Sub(toVector(source.Style().Offset)), layout.Size, position)
		translateLayer(element, vector{placement.X, placement.Y}.Sub(currentOffset))
	}
}
