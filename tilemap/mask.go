package tilemap

import (
	"iter"
	"math/bits"
	"slices"
)

// Mask is a lazy predicate on cells that is evaluated for 64 at a time. Bit b of its result is
// the cell at column 64*word+b of row y. It reads the map on each call, so a small query on a
// large map is cheap, and it is valid only until the map changes.
//
// A mask from a map may be called only for a word that contains a cell of that map.
// Bits beyond the map's edge are undefined.
type Mask func(word, y int) uint64

// AllCells is the mask of all cells.
func AllCells(_, _ int) uint64 { return ^uint64(0) }

// NoCells is the mask of no cell.
func NoCells(_, _ int) uint64 { return 0 }

// Has reports whether the mask contains p, which must be inside the map.
func (k Mask) Has(p Point) bool { return k(p.X>>6, p.Y)>>(p.X&63)&1 != 0 }

// Not returns the complement of the mask.
func (k Mask) Not() Mask { return func(word, y int) uint64 { return ^k(word, y) } }

// Or returns the union of the two masks.
func (k Mask) Or(other Mask) Mask {
	return func(word, y int) uint64 { return k(word, y) | other(word, y) }
}

// And returns the intersection. It evaluates other only for words in which k has a cell.
func (k Mask) And(other Mask) Mask {
	return func(word, y int) uint64 {
		if w := k(word, y); w != 0 {
			return w & other(word, y)
		}
		return 0
	}
}

// AndNot returns the mask of the cells that are in k but not in other.
func (k Mask) AndNot(other Mask) Mask {
	return func(word, y int) uint64 {
		if w := k(word, y); w != 0 {
			return w &^ other(word, y)
		}
		return 0
	}
}

// Points yields the mask's cells within bounds, in row order.
func (k Mask) Points(bounds Rect) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
			for word := bounds.Min.X >> 6; word<<6 < bounds.Max.X; word++ {
				for w := k(word, y) & columnBits(word, bounds); w != 0; w &= w - 1 {
					if !yield(Pt(word<<6+bits.TrailingZeros64(w), y)) {
						return
					}
				}
			}
		}
	}
}

// wordBounds returns the bounding rectangle of the cells of a word, which must not be zero.
func wordBounds(word, y int, cells uint64) Rect {
	x := word << 6
	return Rect{Min: Pt(x+bits.TrailingZeros64(cells), y), Max: Pt(x+bits.Len64(cells), y+1)}
}

// columnBits returns the bits of a word whose columns are within r.
func columnBits(word int, r Rect) uint64 {
	const all = ^uint64(0)
	return all << max(r.Min.X-word<<6, 0) & (all >> max(word<<6+64-r.Max.X, 0))
}

// NewMask returns the mask of the cells within bounds for which predicate is true.
// It calls predicate for each cell, so it is slower than the masks of a [Layer].
func NewMask(bounds Rect, predicate func(Point) bool) Mask {
	return func(word, y int) (result uint64) {
		for x := max(word<<6, bounds.Min.X); x < min(word<<6+64, bounds.Max.X); x++ {
			if predicate(Pt(x, y)) {
				result |= 1 << (x & 63)
			}
		}
		return result
	}
}

// MatchMask returns the mask of the cells with a matching tile on any layer.
func (m *Map) MatchMask(match Match) Mask {
	var mask Mask
	for _, l := range m.layers {
		mask = l.addToMask(mask, match)
	}
	if mask == nil {
		return NoCells
	}
	return mask
}

// addToMask returns the union of mask and the layer's cells whose tile is in match. A nil
// mask has no cells, in the argument and in the result, and saves a call for each word.
func (l *Layer) addToMask(mask Mask, match Match) Mask {
	switch {
	case l.CountTiles(match) == 0:
		return mask
	case mask == nil:
		return l.MatchMask(match)
	}
	return mask.Or(l.MatchMask(match))
}

// MatchMask returns the mask of the layer's cells whose tile is in match.
func (l *Layer) MatchMask(match Match) Mask {
	matchCount := l.CountTiles(match)
	otherCount := l.m.size.X*l.m.size.Y - matchCount
	switch {
	case matchCount == 0:
		return NoCells
	case otherCount == 0:
		return AllCells
	case otherCount == int(l.counts[Empty]) && !match.Has(Empty):
		return l.newTileMask(Empty).Not()
	}
	if i := slices.IndexFunc(match, func(id ID) bool { return int(l.counts[id]) == matchCount }); i >= 0 {
		return l.newTileMask(match[i])
	}
	isMatch := make([]uint8, len(l.counts))
	for _, id := range match {
		isMatch[id] = 1
	}
	findMatches := func(cells []ID) (result uint64) {
		for i, id := range cells {
			result |= uint64(isMatch[id]) << (i & 63)
		}
		return result
	}
	if !l.cells.isDense() {
		return l.newSparseMask(match.Has(Empty), findMatches)
	}
	allCells, width := l.cells.dense, l.m.size.X
	return func(word, y int) uint64 { return findMatches(allCells[y*width:][word<<6 : min(word<<6+64, width)]) }
}

// newSparseMask returns a mask that has the bits of findMatches for the allocated cells
// of the layer, and has all other cells if matchesEmpty is true.
func (l *Layer) newSparseMask(matchesEmpty bool, findMatches func(cells []ID) uint64) Mask {
	width := l.m.size.X
	return func(word, y int) (result uint64) {
		start, count := y*width+word<<6, min(width-word<<6, 64)
		for offset := 0; offset < count; {
			ids, length := l.cells.findSpan(start+offset, count-offset)
			if ids != nil {
				result |= findMatches(ids) << offset
			} else if matchesEmpty {
				result |= (1<<length - 1) << offset
			}
			offset += length
		}
		return result
	}
}
