package tilemap

import (
	"iter"
	"slices"
)

// MaxOffsets is the most offsets that a [Neighbourhood] can be made from.
const MaxOffsets = 1024

// Neighbourhood generalizes [Connectivity]: the neighbours of a cell are at a list of offsets
// from it, and may wrap around the edges of the map. A cell that several offsets reach is
// one neighbour. The offsets need not be symmetric, so b may be a neighbour of a while a is not one of b.
//
// The neighbourhood of a Connectivity gives the same results as that Connectivity, at the same speed.
type Neighbourhood struct {
	// offsets never wrap. A wrapping offset is stored as up to four, which differ by the
	// map's width or height, and of which exactly one leads from any cell to a cell of the map.
	offsets []Point
	degree  int
	period  Point        // the size of the map if the offsets wrap, and otherwise zero
	base    Connectivity // 0 for a list of offsets
}

// Neighbourhood returns c as a Neighbourhood.
func (c Connectivity) Neighbourhood() Neighbourhood {
	return Neighbourhood{offsets: directionSteps[:c], degree: int(c), base: c}
}

// NewNeighbourhood returns the neighbourhood of offsets, which may not be more than [MaxOffsets].
func NewNeighbourhood(offsets ...Point) Neighbourhood {
	offsets = removeDuplicates(slices.Clone(offsets))
	return Neighbourhood{offsets: offsets, degree: len(offsets)}
}

// removeDuplicates keeps the first of each set of equal points. It modifies points.
func removeDuplicates(points []Point) []Point {
	distinct := points[:0]
	for _, p := range points {
		if !slices.Contains(distinct, p) {
			distinct = append(distinct, p)
		}
	}
	return distinct
}

// WrapAround returns n for a map of the given size whose opposite edges are joined. n must not wrap yet.
func (n Neighbourhood) WrapAround(size Point) Neighbourhood {
	reduced := make([]Point, len(n.offsets))
	for i, offset := range n.offsets {
		reduced[i] = offset.Mod(Rect{Max: size})
	}
	reduced = removeDuplicates(reduced)
	offsets := make([]Point, 0, 4*len(reduced))
	for _, offset := range reduced {
		for y := offset.Y; y > -size.Y; y -= size.Y {
			for x := offset.X; x > -size.X; x -= size.X {
				offsets = append(offsets, Pt(x, y))
			}
		}
	}
	return Neighbourhood{offsets: offsets, degree: len(reduced), period: size, base: n.base}
}

// ReverseOffsets returns the neighbourhood in which a is a neighbour of b if, in n, b is one of a.
func (n Neighbourhood) ReverseOffsets() Neighbourhood {
	if n.base != 0 {
		return n
	}
	n.offsets = slices.Clone(n.offsets)
	for i, offset := range n.offsets {
		n.offsets[i] = offset.Mul(-1)
	}
	return n
}

// AddReverseOffsets returns the union of n and its [Neighbourhood.ReverseOffsets].
func (n Neighbourhood) AddReverseOffsets() Neighbourhood {
	if n.base != 0 {
		return n
	}
	offsets := slices.Concat(n.offsets, n.ReverseOffsets().offsets)
	slices.SortFunc(offsets, CompareRowOrder)
	n.offsets = slices.Compact(offsets)
	n.degree = min(2*n.degree, len(n.offsets))
	return n
}

// AsConnectivity returns the connectivity that n equals, if it was made from one and does not wrap.
func (n Neighbourhood) AsConnectivity() (Connectivity, bool) {
	return n.base, n.base != 0 && n.period == Point{}
}

// Degree returns an upper bound on the number of neighbours of a cell.
func (n Neighbourhood) Degree() int { return n.degree }

// Offsets returns distinct offsets that do not wrap. The neighbours of a cell are the
// cells of the map at those offsets from it. The caller must not modify the slice.
func (n Neighbourhood) Offsets() []Point { return n.offsets }

// Neighbours yields the neighbours of p within bounds, in the order of the offsets.
func (n Neighbourhood) Neighbours(p Point, bounds Rect) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		center := wrapPoint(p, n.period)
		for _, offset := range n.offsets {
			if q := center.Add(offset); q.In(bounds) && !yield(q) {
				return
			}
		}
	}
}

// wrapPoint returns p modulo period, or p itself if period is zero.
func wrapPoint(p, period Point) Point {
	if period.X == 0 {
		return p
	}
	return p.Mod(Rect{Max: period})
}

// GrowRegion is [Region.Grow] for n.
func (n Neighbourhood) GrowRegion(r *Region, bounds Rect) *Region {
	if connectivity, isStandard := n.AsConnectivity(); isStandard {
		return r.Grow(connectivity, bounds)
	}
	frame := r.frame.Intersect(bounds)
	for _, offset := range n.offsets {
		frame = frame.Union(r.frame.Add(offset).Intersect(bounds))
	}
	grown := NewRegion(frame)
	grown.AddRegion(r)
	for _, offset := range n.offsets {
		area := r.frame.Add(offset).Intersect(frame)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for word := area.Min.X >> 6; word<<6 < area.Max.X; word++ {
				*grown.wordAt(Pt(word<<6, y)) |= r.readShiftedWord(word, y, offset) & columnBits(word, area)
			}
		}
	}
	return grown
}
