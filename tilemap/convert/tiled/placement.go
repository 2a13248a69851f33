package tiled

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"tilery/tilemap"
)

// The art of a tile object is drawn where Tiled draws it, by the [tilemap.Placement] of its cell.
// In this file a geometry's layer offset is the part of the Tiled layer's offset that the map layer's style lacks.

// getCellBottomLeft returns the pixel coordinates of the corner that a placement is relative to.
func (g geometry) getCellBottomLeft(cell tilemap.Point) vector {
	return g.getCellCenter(cell).Add(g.tileSize.Mul(vector{-0.5, 0.5}))
}

// getAnchorOffset returns the distance from the position of a tile object to the bottom left corner of its image.
func (g geometry) getAnchorOffset(image tileImage, size vector, rotation float64) vector {
	return vector{0, 1}.Sub(g.getAnchor(image.alignment)).Mul(size).rotateBy(rotation)
}

// roundPlacementValue removes floating-point noise from value, and clamps it to what a map file can store.
func roundPlacementValue(value float64) float64 {
	const precision = 1e6
	rounded := math.Round(min(max(value, -tilemap.MaxPlacementValue), tilemap.MaxPlacementValue)*precision) / precision
	if math.IsNaN(rounded) || rounded == 0 { // also replaces negative zero
		return 0
	}
	return rounded
}

// computePlacement returns the placement, without Z, of a tile object that is in cell. Other
// orientations are drawn on the square grid, so their objects stay aligned with their cells.
func (g geometry) computePlacement(object record, ref tileRef, cell tilemap.Point) tilemap.Placement {
	image := ref.tileset.getTileImage(ref.localID)
	size, imageSize := getSize(object), g.getImageSize(image)
	if size.x <= 0 || size.y <= 0 {
		size = imageSize
	}
	placement := tilemap.Placement{Rotation: roundPlacementValue(object.Number("rotation")), IsHidden: object["visible"] == false}
	if g.orientation == orthogonal {
		offset := getPosition(object).Add(g.getAnchorOffset(image, size, placement.Rotation)).Sub(g.getCellBottomLeft(cell))
		placement.X, placement.Y = roundPlacementValue(offset.x), roundPlacementValue(offset.y)
	}
	if size != imageSize {
		size = ref.transformSize(size)
		placement.Width, placement.Height = roundPlacementValue(size.x), roundPlacementValue(size.y)
	}
	return placement
}

// transformSize swaps the sides of size if ref is flipped diagonally.
func (ref tileRef) transformSize(size vector) vector {
	if ref.getFlip()&tilemap.FlipDiagonal != 0 {
		return vector{size.y, size.x}
	}
	return size
}

type placedCell struct {
	position  tilemap.Point
	placement *tilemap.Placement
}

// compareDrawOrder orders the placed art of a layer as Tilery draws it; see [tilemap.Placement.Z].
func (g geometry) compareDrawOrder(a, b placedCell) int {
	getBottom := func(cell placedCell) float64 { return float64(cell.position.Y)*g.tileSize.y + cell.placement.Y }
	return cmp.Or(cmp.Compare(a.placement.Z, b.placement.Z), cmp.Compare(getBottom(a), getBottom(b)), tilemap.CompareRowOrder(a.position, b.position))
}

// assignPlacements sets the placement of each of objects, which are in the file's order, that has art.
// It sets none if every image fills exactly its own cell.
func (im *importer) assignPlacements(layer *importedLayer, objects []*importedObject) {
	drawn := slices.DeleteFunc(slices.Clone(objects), func(object *importedObject) bool { return !im.hasArt(object.tile) })
	if layer.element.Text("draworder") != "index" {
		slices.SortStableFunc(drawn, func(a, b *importedObject) int { return cmp.Compare(a.resolved.Number("y"), b.resolved.Number("y")) })
	}
	artGeometry := im.geometry.withLayerOffset(layer.offset.Sub(toVector(layer.target.Style.Offset)))
	isOccupied := make(map[tilemap.Point]bool, len(drawn))
	isAligned := true
	var previous placedCell
	for index, object := range drawn {
		placement := artGeometry.computePlacement(object.resolved, object.tile, object.position)
		image := object.tile.tileset.getTileImage(object.tile.localID)
		fillsCell := placement == tilemap.Placement{} && image.size == im.geometry.tileSize && image.offset == vector{}
		isAligned = isAligned && fillsCell && !isOccupied[object.position]
		isOccupied[object.position] = true
		object.placement = &placement
		current := placedCell{object.position, &placement}
		if index > 0 { // Z rises only where necessary, so that most objects are still sorted by position after a move
			placement.Z = previous.placement.Z
			if im.geometry.compareDrawOrder(previous, current) >= 0 {
				placement.Z++
			}
		}
		previous = current
	}
	if isAligned {
		for _, object := range drawn {
			object.placement = nil
		}
	}
}

// hasArt reports whether the map's tile for ref, which may be zero, has a sprite.
func (im *importer) hasArt(ref tileRef) bool {
	if ref.tileset == nil {
		return false
	}
	if ref.tileset.generated {
		definition := im.builder.FindDefinition(im.builder.TileName(im.getTileID(ref, tileUsage{})))
		return definition == nil || definition.Sprite.HasArt() // only a sheet cell has no definition
	}
	im.defineTileset(ref.tileset)
	_, hasArt := ref.tileset.findCell(ref.localID)
	return hasArt
}

// takeCellOffset removes cellOffsetProperty from object, and returns its value.
func takeCellOffset(object record) (offset tilemap.Point) {
	properties := object.List("properties")
	index := slices.IndexFunc(properties, func(property any) bool { return asRecord(property).Text("name") == cellOffsetProperty })
	if index < 0 {
		return offset
	}
	_, _ = fmt.Sscanf(asRecord(properties[index]).Text("value"), "%d,%d", &offset.X, &offset.Y) // a malformed part is 0
	object["properties"] = slices.Delete(properties, index, index+1)
	return offset
}

// writePlacement moves, scales and rotates a tile object so that Tiled draws it as its cell is drawn.
func (ex *exporter) writePlacement(object *exportedObject) {
	artGeometry := object.layer.artGeometry
	if object.data == nil || !object.tile.Sprite.HasArt() || !ex.hasArtMetadata() || artGeometry.orientation != orthogonal {
		return
	}
	element := object.element
	ref := ex.tilesets.findObjectTile(element)
	if ref.tileset == nil {
		return
	}
	placement := ex.getExportedPlacement(object, ref)
	isChanged := placement != artGeometry.computePlacement(ex.assets.resolveObject(element), ref, object.position)
	if isChanged {
		image := ref.tileset.getTileImage(ref.localID)
		size := cmp.Or(ref.transformSize(vector{placement.Width, placement.Height}), artGeometry.getImageSize(image))
		bottomLeft := artGeometry.getCellBottomLeft(object.position).Add(vector{placement.X, placement.Y})
		setPosition(element, bottomLeft.Sub(artGeometry.getAnchorOffset(image, size, placement.Rotation)))
		element["width"], element["height"] = size.x, size.y
		deleteKeys(element, "rotation", "visible")
		if placement.Rotation != ex.assets.resolveObject(element).Number("rotation") {
			element["rotation"] = placement.Rotation
		}
		if placement.IsHidden != (ex.assets.resolveObject(element)["visible"] == false) {
			element["visible"] = !placement.IsHidden
		}
	}
	cellOffset := object.position.Sub(ex.tilesets.findObjectCell(object.layer.geometry, element))
	if cellOffset != (tilemap.Point{}) && (isChanged || !object.displaced) {
		element.Append("properties", newProperty(cellOffsetProperty, fmt.Sprintf("%d,%d", cellOffset.X, cellOffset.Y)))
	}
}

// getExportedPlacement returns the placement of the object's cell in the form of computePlacement.
func (ex *exporter) getExportedPlacement(object *exportedObject, ref tileRef) tilemap.Placement {
	placement := *cmp.Or(object.data.Placement, &tilemap.Placement{})
	if placement.RepeatsX || placement.RepeatsY {
		ex.job.Warnf("Tiled cannot repeat the object %q, so it is exported once", object.tile.Name)
	}
	placement.Z, placement.RepeatsX, placement.RepeatsY = 0, false, false
	if placement.Width == 0 && placement.Height == 0 {
		return placement
	}
	imageSize := ref.transformSize(object.layer.artGeometry.getImageSize(ref.tileset.getTileImage(ref.localID)))
	artSize := imageSize
	if frameBounds, err := ex.measureFrame(object.tile.Sprite, 0); ref.tileset.generated && err == nil {
		artSize = toVector(frameBounds.Size()) // a generated image may have transparent padding
	}
	placement.Width = roundPlacementValue(cmp.Or(placement.Width, artSize.x) * imageSize.x / artSize.x)
	placement.Height = roundPlacementValue(cmp.Or(placement.Height, artSize.y) * imageSize.y / artSize.y)
	return placement
}
