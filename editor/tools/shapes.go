package tools

import "tilery/tilemap"

// shape returns those of its cells that are inside bounds, so that the cost of previewing a
// large shape depends only on the visible part.
type shape func(bounds tilemap.Rect) *tilemap.Region

// newLineShape returns the cells covered by a brush of brushSize that moves from start to end.
// A brush larger than 3 is round.
func newLineShape(start, end tilemap.Point, brushSize int) shape {
	radius := (brushSize - 1) / 2
	footprint := tilemap.Rect{Max: tilemap.Pt(brushSize, brushSize)}.Sub(tilemap.Pt(radius, radius))
	span := tilemap.RectOf(start, end)
	frame := tilemap.Rect{Min: span.Min.Add(footprint.Min), Max: span.Max.Add(footprint.Max).Sub(tilemap.Pt(1, 1))}
	isInsideBrush := newEllipseTest(footprint)
	return func(bounds tilemap.Rect) *tilemap.Region {
		region := tilemap.NewRegion(frame.Intersect(bounds))
		for center := range tilemap.IterateLine(start, end) {
			for position := range tilemap.IteratePoints(footprint.Add(center).Intersect(bounds)) {
				if brushSize == 3 || isInsideBrush(position.Sub(center)) {
					region.Add(position)
				}
			}
		}
		return region
	}
}

// newRectangleShape returns the outline of frame or, if thickness is 0, all of frame.
func newRectangleShape(frame tilemap.Rect, thickness int) shape {
	return func(bounds tilemap.Rect) *tilemap.Region {
		var interior tilemap.Rect
		if thickness > 0 {
			interior = frame.Inset(thickness).Intersect(bounds)
		}
		return tilemap.SelectRegion(frame.Intersect(bounds), tilemap.SelectRegion(interior, tilemap.AllCells).Mask().Not())
	}
}

// newOvalShape is newRectangleShape for the ellipse inscribed in frame.
func newOvalShape(frame tilemap.Rect, thickness int) shape {
	isInside := newEllipseTest(frame)
	isPainted := func(position tilemap.Point) bool {
		if !isInside(position) {
			return false
		}
		for direction := range tilemap.Direction(4) {
			if thickness == 0 || !isInside(position.Add(direction.Step().Mul(thickness))) {
				return true
			}
		}
		return false
	}
	return func(bounds tilemap.Rect) *tilemap.Region {
		visible := frame.Intersect(bounds)
		return tilemap.SelectRegion(visible, tilemap.NewMask(visible, isPainted))
	}
}

// newEllipseTest returns a function that reports whether a cell's centre is inside the ellipse
// inscribed in frame. The middle rows and columns are always inside, so that a thin ellipse
// touches all four sides.
func newEllipseTest(frame tilemap.Rect) func(tilemap.Point) bool {
	const shrink = 0.25 // keeps the smallest ellipses round
	size := frame.Size()
	return func(position tilemap.Point) bool {
		offset := position.Sub(frame.Min).Mul(2).Add(tilemap.Pt(1, 1)).Sub(size) // from the centre, in half cells
		x := float64(offset.X) / (float64(size.X) - shrink)
		y := float64(offset.Y) / (float64(size.Y) - shrink)
		isOnAxis := offset.X*offset.X <= 1 || offset.Y*offset.Y <= 1
		return position.In(frame) && (x*x+y*y <= 1 || isOnAxis)
	}
}
