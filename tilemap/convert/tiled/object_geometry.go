package tiled

import (
	"slices"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

func getPosition(object record) vector { return getVector(object, "x", "y") }

func setPosition(object record, position vector) { object["x"], object["y"] = position.x, position.y }

func getSize(object record) vector { return getVector(object, "width", "height") }

// tileImage describes how a tile is drawn as an object.
type tileImage struct {
	size      vector // unscaled; zero if unknown
	offset    vector // the tileset's drawing offset
	alignment string // the tileset's "objectalignment"
}

// getAnchor returns where a tile object's position lies in its image, as a fraction of the image's size.
func (g geometry) getAnchor(alignment string) vector {
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
		if g.orientation == isometric {
			alignment = "bottom"
		}
	}
	getFraction := func(startSide, endSide string) float64 {
		switch {
		case strings.Contains(alignment, startSide):
			return 0
		case strings.Contains(alignment, endSide):
			return 1
		}
		return 0.5
	}
	return vector{getFraction("left", "right"), getFraction("top", "bottom")}
}

// getImageSize returns the unscaled size of image, or the map's tile size if that is unknown.
func (g geometry) getImageSize(image tileImage) vector {
	if image.size.x <= 0 || image.size.y <= 0 {
		return g.tileSize
	}
	return image.size
}

// findShapeCell returns the cell at the first corner of a shape or text object.
func (g geometry) findShapeCell(object record) tilemap.Point {
	size := getSize(object)
	if object.Has("text") { // which is not projected onto the map's axes
		return g.findRotatedCell(object, vector{min(size.x, g.tileSize.x), min(size.y, g.tileSize.y)}.scaleBy(0.5))
	}
	cellSize := g.step
	if g.isStaggered() {
		cellSize = g.tileSize
	}
	return g.findRotatedCell(object, g.toScreen(vector{min(size.x, cellSize.x), min(size.y, cellSize.y)}.scaleBy(0.5)))
}

// findTileObjectCell returns the cell under the center of a tile object. In a map that is not
// orthogonal, a tall image stands on its cell, so the center of its base is used instead.
func (g geometry) findTileObjectCell(object record, image tileImage) tilemap.Point {
	size, imageSize := getSize(object), g.getImageSize(image)
	if size.x == 0 || size.y == 0 {
		size = imageSize
	}
	drawingOffset := image.offset.Mul(vector{size.x / imageSize.x, size.y / imageSize.y})
	topLeft := drawingOffset.Sub(g.getAnchor(image.alignment).Mul(size))
	point := topLeft.Add(size.scaleBy(0.5))
	if g.orientation != orthogonal && size.y > g.tileSize.y {
		// A drawing offset usually aligns the base with the grid, so it counts only as far as
		// needed to keep the point inside the image.
		highest, lowest := topLeft.y+g.tileSize.y/2, topLeft.y+size.y-g.tileSize.y/2
		point.y = min(max(lowest-drawingOffset.y, highest), lowest)
	}
	return g.findRotatedCell(object, point)
}

// findRotatedCell returns the cell at screenOffset from the position of object, after its rotation.
func (g geometry) findRotatedCell(object record, screenOffset vector) tilemap.Point {
	return g.findCell(getPosition(object).Add(g.toPixels(screenOffset.rotateBy(object.Number("rotation")))))
}

// placeTileObject gives object the size of image, and a position for which findTileObjectCell
// returns cell. Like a tile in a tile layer, the image is aligned with the bottom of a cell.
func (g geometry) placeTileObject(object record, image tileImage, cell tilemap.Point) {
	size := g.getImageSize(image)
	bottomLeft := vector{-size.x / 2, g.tileSize.y / 2} // relative to the cell's center
	if g.orientation == orthogonal {
		bottomLeft.x = -g.tileSize.x / 2
	}
	anchor := bottomLeft.Add(g.getAnchor(image.alignment).Sub(vector{0, 1}).Mul(size))
	object["width"], object["height"] = size.x, size.y
	setPosition(object, g.getCellCenter(cell).Add(g.toPixels(anchor)))
	g.moveObjectToCell(object, cell, func() tilemap.Point { return g.findTileObjectCell(object, image) })
}

// getOutline returns the vertices of a polygon, or the corners of any other shape's
// bounding box, in pixel coordinates.
func (g geometry) getOutline(object record) []vector {
	size := getSize(object)
	vertices := []vector{{}, {size.x, 0}, size, {0, size.y}}
	if object.Has("polygon") {
		vertices = nil
		for _, point := range object.Records("polygon") {
			vertices = append(vertices, getPosition(point))
		}
	}
	position, rotation := getPosition(object), object.Number("rotation")
	for index, vertex := range vertices {
		if rotation != 0 {
			vertex = g.toPixels(g.toScreen(vertex).rotateBy(rotation))
		}
		vertices[index] = position.Add(vertex)
	}
	return vertices
}

// findCoveredCells returns the cells of a map of mapSize whose centers are inside the polygon
// outline, as runs along lines. A center on the right or bottom edge is inside. It also
// returns the number of edge tests that it made.
func (g geometry) findCoveredCells(outline []vector, mapSize tilemap.Point) (runs []tilemap.Rect, cost int) {
	if len(outline) == 0 {
		return nil, 0
	}
	step, lineBounds := g.toLineAxes(g.step), g.toLineIndexes(mapSize)
	getLineStart := func(line int) vector { return g.toLineAxes(g.getCellCenter(g.toLineIndexes(tilemap.Pt(0, line)))) }
	vertices := make([]vector, len(outline))
	minY, maxY := g.toLineAxes(outline[0]).y, g.toLineAxes(outline[0]).y
	for index, vertex := range outline {
		vertices[index] = g.toLineAxes(vertex)
		minY, maxY = min(minY, vertices[index].y), max(maxY, vertices[index].y)
	}
	firstLine := max(exchange.FloorToInt((minY-getLineStart(0).y)/step.y), 0)
	lastLine := min(exchange.FloorToInt((maxY-getLineStart(0).y)/step.y)+1, lineBounds.Y-1)
	var crossings []float64
	for line := firstLine; line <= lastLine && cost <= exchange.MaxCells; line++ {
		lineStart := getLineStart(line)
		crossings = appendCrossings(crossings[:0], vertices, lineStart.y)
		cost += len(vertices)
		for index := 0; index+1 < len(crossings); index += 2 {
			start := max(exchange.FloorToInt((crossings[index]-lineStart.x)/step.x)+1, 0)
			end := min(exchange.FloorToInt((crossings[index+1]-lineStart.x)/step.x)+1, lineBounds.X)
			if start < end {
				runs = append(runs, tilemap.Rect{Min: g.toLineIndexes(tilemap.Pt(start, line)), Max: g.toLineIndexes(tilemap.Pt(end, line+1))})
			}
		}
	}
	return runs, cost
}

// appendCrossings appends, in ascending order, each x at which the edges of a polygon cross the given y.
func appendCrossings(crossings []float64, vertices []vector, y float64) []float64 {
	previous := vertices[len(vertices)-1]
	for _, vertex := range vertices {
		if (previous.y < y) != (vertex.y < y) {
			crossings = append(crossings, previous.x+(y-previous.y)/(vertex.y-previous.y)*(vertex.x-previous.x))
		}
		previous = vertex
	}
	slices.Sort(crossings)
	return crossings
}
