package tilemap

import (
	"cmp"
	"image"
	"iter"
)

type (
	// Point is a cell, counted from 0 at the top left, or an offset between cells.
	Point = image.Point
	// Rect holds the cells from Min up to, but not including, Max.
	Rect = image.Rectangle
)

// Pt is short for Point{X: x, Y: y}.
func Pt(x, y int) Point { return Point{X: x, Y: y} }

// RectOf returns the smallest rectangle that contains the cells a and b.
func RectOf(a, b Point) Rect {
	r := Rect{Min: a, Max: b}.Canon()
	r.Max = r.Max.Add(Pt(1, 1))
	return r
}

// ClampPoint returns the cell that is nearest to p in a map of the given size.
func ClampPoint(p, size Point) Point {
	return Pt(min(max(p.X, 0), size.X-1), min(max(p.Y, 0), size.Y-1))
}

// CompareRowOrder compares points top to bottom, then left to right.
func CompareRowOrder(a, b Point) int {
	return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
}

// IteratePoints yields the cells of r in row order.
func IteratePoints(r Rect) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(Pt(x, y)) {
					return
				}
			}
		}
	}
}

// Direction is the direction from a cell to one of its eight neighbours.
type Direction uint8

// The four orthogonal directions come first, clockwise, and then the diagonal ones.
const (
	Up Direction = iota
	Right
	Down
	Left
	UpRight
	DownRight
	DownLeft
	UpLeft
)

var directionSteps = [...]Point{Pt(0, -1), Pt(1, 0), Pt(0, 1), Pt(-1, 0), Pt(1, -1), Pt(1, 1), Pt(-1, 1), Pt(-1, -1)}

// Step returns the offset of the neighbour that lies in direction d.
func (d Direction) Step() Point { return directionSteps[d] }

// Connectivity defines which cells are neighbours. Its value is their number.
type Connectivity int

// The connectivities.
const (
	FourConnected  Connectivity = 4 // neighbours share a side
	EightConnected Connectivity = 8 // neighbours share a side or a corner
)

// Neighbours yields the neighbours of p that lie within bounds, in the order
// of the directions.
func (c Connectivity) Neighbours(p Point, bounds Rect) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for _, step := range directionSteps[:c] {
			if q := p.Add(step); q.In(bounds) && !yield(q) {
				return
			}
		}
	}
}

// IterateLine yields the cells of the straight line from a to b, both included.
func IterateLine(a, b Point) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		delta := b.Sub(a)
		stepCount := max(delta.X, -delta.X, delta.Y, -delta.Y)
		interpolate := func(length, step int) int { // length*step/stepCount, with halves rounded away from a
			return (2*length*step + cmp.Compare(length, 0)*stepCount) / max(2*stepCount, 1)
		}
		for step := range stepCount + 1 {
			if !yield(a.Add(Pt(interpolate(delta.X, step), interpolate(delta.Y, step)))) {
				return
			}
		}
	}
}
