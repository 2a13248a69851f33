package tiled

import (
	"cmp"
	"math"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// vector is a position, an offset or a size, in pixels.
type vector struct{ x, y float64 }

func getVector(element record, xKey, yKey string) vector {
	return vector{element.Number(xKey), element.Number(yKey)}
}

func (v vector) Add(other vector) vector { return vector{v.x + other.x, v.y + other.y} }

func (v vector) Sub(other vector) vector { return vector{v.x - other.x, v.y - other.y} }

// Mul multiplies component by component.
func (v vector) Mul(other vector) vector { return vector{v.x * other.x, v.y * other.y} }

func (v vector) scaleBy(factor float64) vector { return vector{v.x * factor, v.y * factor} }

// rotateBy rotates clockwise on the screen.
func (v vector) rotateBy(degrees float64) vector {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return vector{v.x*cos - v.y*sin, v.x*sin + v.y*cos}
}

// Values of a map's "orientation".
const (
	orthogonal = "orthogonal"
	isometric  = "isometric"
	oblique    = "oblique"
	staggered  = "staggered"
	hexagonal  = "hexagonal"
)

// geometry converts between the cells of a map and the positions of the objects in one layer.
//
// Tiled has two coordinate systems. Objects are positioned in pixel coordinates, which follow
// the map's axes. Images, rotations and layer offsets use screen coordinates. The two differ
// only in isometric and oblique maps.
type geometry struct {
	orientation string
	origin      tilemap.Point // Tiled's coordinates of the map's cell 0,0
	tileSize    vector        // in screen coordinates
	step        vector        // from one cell to the next, in pixel coordinates
	skew        vector        // screen offset per row (x) and per column (y) of an oblique map
	layerOffset vector        // in pixel coordinates

	// In a staggered or hexagonal map, every other line is shifted by half a cell. A line is a
	// row, or a column if staggersColumns is set.
	staggersColumns bool
	shiftsEvenLines bool
	firstLineCenter float64 // distance from the map's edge to the center of line 0
}

func newGeometry(document record, origin tilemap.Point) geometry {
	tileSize := vector{max(document.Number("tilewidth"), 1), max(document.Number("tileheight"), 1)}
	g := geometry{orientation: document.Text("orientation"), origin: origin, tileSize: tileSize, step: tileSize}
	switch g.orientation {
	case isometric:
		g.step.x = tileSize.y
	case oblique:
		g.skew = getVector(document, "skewx", "skewy")
	case staggered, hexagonal:
		g.staggersColumns = document.Text("staggeraxis") == "x"
		g.shiftsEvenLines = document.Text("staggerindex") == "even"
		sideLength := 0.0
		if g.orientation == hexagonal {
			sideLength = max(document.Number("hexsidelength"), 0)
		}
		// Tiled rounds the tile size down to even numbers, and halves with integer division.
		halfSize := g.toLineAxes(vector{max(math.Floor(tileSize.x/2), 1), max(math.Floor(tileSize.y/2), 1)})
		slopeLength := math.Trunc(halfSize.y - sideLength/2)
		g.step = g.toLineAxes(vector{2 * halfSize.x, max(slopeLength+sideLength, 1)})
		g.firstLineCenter = slopeLength + math.Floor(sideLength/2)
	default:
		g.orientation = orthogonal
	}
	return g
}

// withLayerOffset returns g for a layer that is drawn at screenOffset from the map's cells.
func (g geometry) withLayerOffset(screenOffset vector) geometry {
	g.layerOffset = g.toPixels(screenOffset)
	return g
}

// toPlainGrid returns g without stagger and layer offset.
func (g geometry) toPlainGrid() geometry {
	if g.isStaggered() {
		return geometry{orientation: orthogonal, origin: g.origin, tileSize: g.step, step: g.step}
	}
	return g.withLayerOffset(vector{})
}

func (g geometry) isStaggered() bool { return g.orientation == staggered || g.orientation == hexagonal }

// toLineAxes swaps the components of v if lines are columns, so that x runs along a line and y
// across the lines. It is its own inverse.
func (g geometry) toLineAxes(v vector) vector {
	if g.staggersColumns {
		return vector{v.y, v.x}
	}
	return v
}

// toLineIndexes is toLineAxes for a cell.
func (g geometry) toLineIndexes(cell tilemap.Point) tilemap.Point {
	if g.staggersColumns {
		return tilemap.Pt(cell.Y, cell.X)
	}
	return cell
}

// toScreen converts an offset from pixel coordinates to screen coordinates.
func (g geometry) toScreen(offset vector) vector {
	if g.orientation == isometric {
		return vector{(offset.x - offset.y) * g.tileSize.x / (2 * g.tileSize.y), (offset.x + offset.y) / 2}
	}
	return vector{offset.x + offset.y*g.skew.x/g.tileSize.y, offset.y + offset.x*g.skew.y/g.tileSize.x}
}

// toPixels is the inverse of toScreen.
func (g geometry) toPixels(offset vector) vector {
	if g.orientation == isometric {
		x := offset.x * g.tileSize.y / g.tileSize.x
		return vector{offset.y + x, offset.y - x}
	}
	shear := vector{g.skew.x / g.tileSize.y, g.skew.y / g.tileSize.x}
	determinant := 1 - shear.x*shear.y
	if determinant == 0 {
		return offset
	}
	return vector{offset.x - offset.y*shear.x, offset.y - offset.x*shear.y}.scaleBy(1 / determinant)
}

// getCellCenter returns the pixel coordinates of the center of cell.
func (g geometry) getCellCenter(cell tilemap.Point) vector {
	indexes, step := g.toLineIndexes(cell.Add(g.origin)), g.toLineAxes(g.step)
	center := vector{float64(indexes.X) + 0.5, float64(indexes.Y) + 0.5}.Mul(step)
	if g.isStaggered() {
		center.y = g.firstLineCenter + float64(indexes.Y)*step.y
		if isEven := indexes.Y%2 == 0; isEven == g.shiftsEvenLines {
			center.x += step.x / 2
		}
	}
	return g.toLineAxes(center).Sub(g.layerOffset)
}

// findCell returns the cell that contains position, which is in pixel coordinates.
func (g geometry) findCell(position vector) tilemap.Point {
	if g.isStaggered() {
		return g.findStaggeredCell(position)
	}
	position = position.Add(g.layerOffset)
	return tilemap.Pt(exchange.FloorToInt(position.x/g.step.x), exchange.FloorToInt(position.y/g.step.y)).Sub(g.origin)
}

// findStaggeredCell returns the cell whose center is nearest to position. It compares the same
// candidates as Tiled, in the same order: a cell of an unshifted line, then some of its neighbors.
func (g geometry) findStaggeredCell(position vector) (nearest tilemap.Point) {
	point, step := g.toLineAxes(position.Add(g.layerOffset)), g.toLineAxes(g.step)
	firstUnshiftedLine := 0
	if g.shiftsEvenLines {
		firstUnshiftedLine = 1
	}
	point.y -= float64(firstUnshiftedLine) * step.y
	neighbors := []tilemap.Point{{}, {X: -1, Y: 1}, {Y: 1}, {X: -1, Y: -1}, {Y: -1}}
	if g.orientation == hexagonal {
		point.y -= g.toLineAxes(g.tileSize).y - step.y
		neighbors = []tilemap.Point{{}, {X: -1, Y: 1}, {Y: 1}, {Y: 2}}
	}
	start := tilemap.Pt(exchange.FloorToInt(point.x/step.x), 2*exchange.FloorToInt(point.y/(2*step.y))+firstUnshiftedLine)
	minDistance := math.Inf(1)
	for _, neighbor := range neighbors {
		cell := g.toLineIndexes(start.Add(neighbor)).Sub(g.origin)
		delta := g.toLineAxes(position.Sub(g.getCellCenter(cell)))
		distance := delta.x*delta.x + delta.y*delta.y
		if g.orientation == staggered { // the metric in which a circle is the cell's diamond
			distance = 2*step.y*math.Abs(delta.x) + step.x*math.Abs(delta.y)
		}
		if distance < minDistance {
			nearest, minDistance = cell, distance
		}
	}
	return nearest
}

// newRectangle returns a rectangle object that contains the centers of cells, and no others.
// In a staggered map, cells must lie in one line.
func (g geometry) newRectangle(cells tilemap.Rect) record {
	corner := g.getCellCenter(cells.Min).Sub(g.step.scaleBy(0.5))
	size := vector{float64(cells.Dx()), float64(cells.Dy())}.Mul(g.step)
	return record{"x": corner.x, "y": corner.y, "width": size.x, "height": size.y}
}

// moveObject translates object by the distance between the cells from and to.
func (g geometry) moveObject(object record, from, to tilemap.Point) {
	if from != to {
		setPosition(object, getPosition(object).Add(g.getCellCenter(to).Sub(g.getCellCenter(from))))
	}
}

// moveObjectToCell translates object by whole cells so that findObjectCell returns target.
func (g geometry) moveObjectToCell(object record, target tilemap.Point, findObjectCell func() tilemap.Point) {
	g.moveObject(object, findObjectCell(), target)
	// The cell that a point on an edge belongs to depends on the stagger, so such a point is
	// moved a few pixels towards the target.
	const maxAdjustments = 8
	for range maxAdjustments {
		actual := findObjectCell()
		if actual == target {
			return
		}
		direction := g.getCellCenter(target).Sub(g.getCellCenter(actual))
		setPosition(object, getPosition(object).Add(vector{float64(cmp.Compare(direction.x, 0)), float64(cmp.Compare(direction.y, 0))}))
	}
}

// getScreenShift returns how far on the screen a cell moves when its coordinates change by
// cellShift and the map's height changes by addedRowCount.
func (g geometry) getScreenShift(cellShift tilemap.Point, addedRowCount int) vector {
	shift := g.toScreen(vector{float64(cellShift.X), float64(cellShift.Y)}.Mul(g.step))
	if g.orientation == isometric { // screen x is measured from the left corner of the last row
		shift.x += float64(addedRowCount) * g.tileSize.x / 2
	}
	return shift
}
