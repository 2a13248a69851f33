package raster

import (
	"cmp"
	"image"
	"math"

	"tilery/tilemap"
	"tilery/tilemap/render"
)

// vector is a point or a distance in fractional pixels.
type vector struct{ x, y float64 }

// geometry maps the pixels of a frame to output pixels, relative to the top left corner of a cell.
type geometry struct {
	bounds image.Rectangle
	// The point u,v of the frame is drawn at origin + u*xAxis + v*yAxis.
	origin, xAxis, yAxis vector
	isAxisAligned        bool         // the frame fills bounds exactly
	isSmooth             bool         // pixels are interpolated
	flip                 tilemap.Flip // the mirrors that the frame has had, if isSmooth
	firstColumn          int          // if isSmooth, the left edge of bounds or of the map, whichever is further right
	repeatsX, repeatsY   bool
}

// newScaling returns the geometry in which a frame of frameSize pixels fills bounds.
func newScaling(frameSize image.Point, bounds image.Rectangle) geometry {
	return geometry{
		bounds:        bounds,
		origin:        vector{float64(bounds.Min.X), float64(bounds.Min.Y)},
		xAxis:         vector{x: float64(bounds.Dx()) / float64(frameSize.X)},
		yAxis:         vector{y: float64(bounds.Dy()) / float64(frameSize.Y)},
		isAxisAligned: true,
	}
}

// scaleDistance converts a distance in art that was drawn for cells of artCellSize to cells of cellSize.
func scaleDistance(distance, artCellSize, cellSize image.Point) image.Point {
	return image.Pt(
		divideFloor(2*distance.X*cellSize.X+artCellSize.X, 2*artCellSize.X),
		divideFloor(2*distance.Y*cellSize.Y+artCellSize.Y, 2*artCellSize.Y),
	)
}

// computeAlignedBounds returns the pixels that a frame without a placement covers.
func (r *Rasterizer) computeAlignedBounds(layout tilemap.FrameLayout, mapCellSize image.Point) image.Rectangle {
	artCellSize := cmp.Or(layout.MapCellSize, mapCellSize)
	size := scaleDistance(layout.Size, artCellSize, r.cellSize)
	bottomLeft := scaleDistance(layout.Offset, artCellSize, r.cellSize).Add(image.Pt(0, r.cellSize.Y))
	return image.Rect(0, -max(size.Y, 1), max(size.X, 1), 0).Add(bottomLeft)
}

// computePlacedGeometry returns the geometry of a frame that has placement, and has had flip.
func (r *Rasterizer) computePlacedGeometry(layout tilemap.FrameLayout, flip tilemap.Flip, mapCellSize image.Point, placement *tilemap.Placement) geometry {
	transform := render.PlaceFrame(layout, placement, mapCellSize, r.cellSize)
	frameSize := vector{float64(layout.Size.X), float64(layout.Size.Y)}
	result := geometry{
		origin: vector{transform.Origin.X, transform.Origin.Y},
		xAxis:  vector{transform.XAxis.X, transform.XAxis.Y},
		yAxis:  vector{transform.YAxis.X, transform.YAxis.Y},
	}
	low, high := result.origin, result.origin
	for _, corner := range []vector{{frameSize.x, 0}, {0, frameSize.y}, frameSize} {
		point := result.transformPoint(corner.x, corner.y)
		low = vector{min(low.x, point.x), min(low.y, point.y)}
		high = vector{max(high.x, point.x), max(high.y, point.y)}
	}
	result.bounds = image.Rect(roundHalfUp(low.x), roundHalfUp(low.y), roundHalfUp(high.x), roundHalfUp(high.y))
	if result.bounds.Empty() {
		return result
	}
	isUpright := math.Mod(placement.Rotation, 360) == 0
	isRepeated := placement.RepeatsX || placement.RepeatsY
	isWhole := result.origin == vector{float64(result.bounds.Min.X), float64(result.bounds.Min.Y)}
	// Tiled interpolates whatever it transforms. In an enlarged view that would blur the art.
	isTransformed := !isUpright || result.xAxis.x != 1 || result.yAxis.y != 1 || flip != 0 && !isWhole
	if r.cellSize == mapCellSize && isTransformed && !isRepeated {
		result.isSmooth = true
		result.flip = flip &^ tilemap.FlipDiagonal
	} else if isUpright {
		result = newScaling(layout.Size, result.bounds)
		result.repeatFrame(placement.RepeatsX, placement.RepeatsY)
	}
	return result
}

// repeatFrame extends g without end along the selected axes.
func (g *geometry) repeatFrame(repeatsX, repeatsY bool) {
	const unbounded = 1 << 29
	g.repeatsX, g.repeatsY = repeatsX, repeatsY
	g.isAxisAligned = g.isAxisAligned && !repeatsX && !repeatsY
	if repeatsX {
		g.bounds.Min.X, g.bounds.Max.X = -unbounded, unbounded
	}
	if repeatsY {
		g.bounds.Min.Y, g.bounds.Max.Y = -unbounded, unbounded
	}
}

func (g *geometry) transformPoint(u, v float64) vector {
	return vector{g.origin.x + u*g.xAxis.x + v*g.yAxis.x, g.origin.y + u*g.xAxis.y + v*g.yAxis.y}
}

func roundHalfUp(value float64) int { return int(math.Floor(value + 0.5)) }
