package tiled

import (
	"maps"
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// A collision shape is imported as one cell with the object, and the tile collision_area in
// the other cells that it covers. An export adjusts the shapes to the cells that are still blocked.

// isSolidShape reports whether the shape object, in layer, is meant to block movement.
func isSolidShape(layer, object record) bool {
	return isCollisionLayer(layer) || exchange.IsSolidName(getClass(object))
}

func isUprightBox(object record) bool {
	return !object.Has("polygon") && !object.Has("polyline") && object.Number("rotation") == 0
}

func containsCell(runs []tilemap.Rect, cell tilemap.Point) bool {
	return slices.ContainsFunc(runs, cell.In)
}

// rasterizeCollisionShape adds the cells that object covers to blocked. It moves object to a
// covered cell if its own is not one.
func (im *importer) rasterizeCollisionShape(object *importedObject, layer record, layerGeometry geometry, blocked *tilemap.Region) {
	if object.resolved.Has("polyline") {
		im.job.Warnf("a polyline covers no cell, so those in %.40q do not block movement", layer.Text("name"))
		return
	}
	object.isCollision = true
	if im.builder.Err() != nil {
		return
	}
	runs, cost := layerGeometry.findCoveredCells(layerGeometry.getOutline(object.resolved), im.builder.Size)
	im.builder.ChargeCells(cost)
	for _, run := range runs {
		if !im.builder.ChargeCells(run.Dx() * run.Dy() / 4) {
			return
		}
		for position := range tilemap.IteratePoints(run) {
			blocked.Add(position)
		}
	}
	switch {
	case len(runs) == 0 && !object.displaced: // a shape that is smaller than a cell blocks its own
		blocked.Add(object.position)
	case len(runs) > 0 && !containsCell(runs, object.position):
		object.position, object.displaced = runs[0].Min, true
	}
}

// fillCollisionArea puts collision_area in the empty cells of target that are in blocked.
func (im *importer) fillCollisionArea(target *exchange.LayerBuilder, blocked *tilemap.Region) {
	if blocked.Len() > 0 && im.collisionArea == tilemap.Empty {
		im.collisionArea = im.builder.AddTile(tilemap.Tile{Name: "collision_area", Glyph: " ", Solid: true, Layer: target.Name, Foreign: newAddedMarker()})
	}
	for position := range blocked.Points() {
		if target.At(position) == tilemap.Empty {
			target.Set(position, im.collisionArea)
		}
	}
}

// collisionFitter adjusts the collision shapes of one object layer.
type collisionFitter struct {
	ex       *exporter
	layer    *exportedLayer
	geometry geometry
	// uncovered has the blocked cells that no shape covers yet.
	uncovered *tilemap.Region
}

// fitCollisionShapes makes the shapes of layer block the same cells as the map does. A shape that
// covers an erased cell is replaced with smaller rectangles, and new rectangles cover new cells.
func (ex *exporter) fitCollisionShapes(layer *exportedLayer) {
	var areaTiles, solidMarkers tilemap.Match
	for id, tile := range layer.source.Tileset().All() {
		if tile.Solid && isAdded(tile.Foreign) {
			areaTiles = append(areaTiles, id)
		} else if tile.Solid && isMarker(tile) {
			solidMarkers = append(solidMarkers, id)
		}
	}
	if areaTiles == nil {
		return
	}
	if layer.element.Text("type") != objectLayerType {
		if layer.source.CountTiles(areaTiles) > 0 {
			ex.job.Warnf("%q is a tile layer and cannot have rectangles, so its %s is omitted", layer.source.Name(), layer.source.Tileset().Tile(areaTiles[0]).Name)
		}
		return
	}
	blocked := layer.source.MatchMask(tilemap.NewMatch(slices.Concat(areaTiles, solidMarkers)...))
	fitter := &collisionFitter{ex, layer, layer.geometry, tilemap.SelectRegion(ex.source.Bounds(), blocked)}
	if !ex.hasGeometryMetadata() {
		fitter.geometry = layer.geometry.toPlainGrid()
	}
	fitter.fitShapes()
}

func (f *collisionFitter) fitShapes() {
	type editedShape struct {
		object *exportedObject
		runs   []tilemap.Rect
	}
	var editedShapes []editedShape
	prototype := record{} // of the rectangles for newly blocked cells
	if !isCollisionLayer(f.layer.element) {
		prototype["type"] = "collision"
	}
	for _, object := range f.ex.objects {
		if object.layer != f.layer {
			continue
		}
		resolved := f.ex.assets.resolveObject(object.element)
		if !f.isCollisionShape(resolved) {
			continue
		}
		if class := getClass(resolved); class != "" {
			prototype["type"] = class
		}
		runs, _ := f.geometry.findCoveredCells(f.geometry.getOutline(resolved), f.ex.source.Size())
		if slices.ContainsFunc(runs, f.hasEmptyCell) {
			editedShapes = append(editedShapes, editedShape{object, runs})
			continue
		}
		if len(runs) == 0 && !object.displaced {
			f.uncovered.Remove(object.position)
		}
		for _, run := range runs {
			f.markCovered(run)
		}
	}
	for _, shape := range editedShapes {
		f.splitShape(shape.object, shape.runs)
	}
	f.coverRemainingCells(f.ex.source.Bounds(), prototype)
}

func (f *collisionFitter) isCollisionShape(object record) bool {
	isRasterized := isUprightBox(object) || f.ex.hasGeometryMetadata() && !object.Has("polyline")
	return getGID(object) == 0 && isRasterized && isSolidShape(f.layer.element, object)
}

func (f *collisionFitter) hasEmptyCell(area tilemap.Rect) bool {
	return hasAnyCell(f.layer.source.MatchMask(tilemap.NewMatch(tilemap.Empty)), area)
}

func hasAnyCell(mask tilemap.Mask, area tilemap.Rect) bool {
	for range mask.Points(area) {
		return true
	}
	return false
}

func (f *collisionFitter) markCovered(area tilemap.Rect) {
	for position := range f.uncovered.Mask().Points(area) {
		f.uncovered.Remove(position)
	}
}

// splitShape turns object, which covered runs, into a rectangle at its own cell, and adds
// unnamed copies of it for the other cells that are still blocked.
func (f *collisionFitter) splitShape(object *exportedObject, runs []tilemap.Rect) {
	if !f.layer.source.Tile(object.position).Solid {
		f.ex.job.Warnf("the collision shape %d blocks cells that are passable in Tilery; erase its cell at %d,%d to remove it",
			object.element.Int("id"), object.position.X, object.position.Y)
		return
	}
	area := tilemap.RectOf(object.position, object.position)
	for _, run := range runs {
		area = area.Union(run)
	}
	deleteKeys(object.element, "ellipse", "capsule", "polygon", "rotation")
	maps.Copy(object.element, f.takeRectangle(object.position, area))
	prototype := object.element.Clone()
	delete(prototype, "name")
	f.coverRemainingCells(area, prototype)
}

// coverRemainingCells adds copies of prototype until no cell of area is uncovered.
func (f *collisionFitter) coverRemainingCells(area tilemap.Rect, prototype record) {
	for position := range tilemap.SelectRegion(area, f.uncovered.Mask()).Points() {
		if f.uncovered.Has(position) {
			rectangle := prototype.Clone()
			maps.Copy(rectangle, f.takeRectangle(position, area))
			rectangle["id"] = f.ex.allocateObjectID()
			f.layer.element.Append("objects", rectangle)
		}
	}
}

// takeRectangle returns a rectangle object that starts at corner and extends over uncovered cells
// of area, first to the right and then down. It marks those cells as covered.
func (f *collisionFitter) takeRectangle(corner tilemap.Point, area tilemap.Rect) record {
	cells := tilemap.RectOf(corner, corner)
	canAdd := func(extension tilemap.Rect) bool {
		return extension.In(area) && !hasAnyCell(f.uncovered.Mask().Not(), extension)
	}
	// In a staggered map only the cells of one line form a rectangle.
	growsRight := !f.geometry.isStaggered() || !f.geometry.staggersColumns
	growsDown := !f.geometry.isStaggered() || f.geometry.staggersColumns
	for growsRight && canAdd(tilemap.Rect{Min: tilemap.Pt(cells.Max.X, cells.Min.Y), Max: cells.Max.Add(tilemap.Pt(1, 0))}) {
		cells.Max.X++
	}
	for growsDown && canAdd(tilemap.Rect{Min: tilemap.Pt(cells.Min.X, cells.Max.Y), Max: cells.Max.Add(tilemap.Pt(0, 1))}) {
		cells.Max.Y++
	}
	f.markCovered(cells)
	return f.geometry.newRectangle(cells)
}
