package graphics

import (
	"image"
	"iter"
	"slices"
)

// cellSet is a set of character cells inside a rectangle.
type cellSet struct {
	bounds   image.Rectangle
	isMember []bool
	count    int
}

// resetCells empties the set and sets its bounds.
func (s *cellSet) resetCells(bounds image.Rectangle) {
	size := bounds.Dx() * bounds.Dy()
	s.bounds = bounds
	s.isMember = slices.Grow(s.isMember[:0], size)[:size]
	s.count = 0
	clear(s.isMember)
}

// getRow returns the membership of the cells from minX to maxX, exclusive, in row y.
func (s *cellSet) getRow(minX, maxX, y int) []bool {
	start := (y-s.bounds.Min.Y)*s.bounds.Dx() + minX - s.bounds.Min.X
	return s.isMember[start : start+maxX-minX]
}

// addCell adds a cell that is inside the bounds, and reports whether it is new.
func (s *cellSet) addCell(x, y int) bool {
	isMember := &s.getRow(x, x+1, y)[0]
	if *isMember {
		return false
	}
	*isMember = true
	s.count++
	return true
}

// takeRectangles empties the set, and yields disjoint rectangles of at most maxSize that cover it.
func (s *cellSet) takeRectangles(maxSize image.Point) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		for index := 0; s.count > 0; index++ {
			if !s.isMember[index] {
				continue
			}
			corner := s.bounds.Min.Add(image.Pt(index%s.bounds.Dx(), index/s.bounds.Dx()))
			if !yield(s.takeRectangle(image.Rectangle{Min: corner, Max: corner.Add(maxSize)}.Intersect(s.bounds))) {
				return
			}
		}
	}
}

// takeRectangle removes and returns a rectangle of members that starts at the corner of limit.
// It is as wide as possible, and then as high as possible.
func (s *cellSet) takeRectangle(limit image.Rectangle) image.Rectangle {
	result := limit
	if width := slices.Index(s.getRow(limit.Min.X, limit.Max.X, limit.Min.Y), false); width >= 0 {
		result.Max.X = limit.Min.X + width
	}
	for result.Max.Y = limit.Min.Y; result.Max.Y < limit.Max.Y; result.Max.Y++ {
		row := s.getRow(result.Min.X, result.Max.X, result.Max.Y)
		if slices.Contains(row, false) {
			break
		}
		clear(row)
		s.count -= len(row)
	}
	return result
}
