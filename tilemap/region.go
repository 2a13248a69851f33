package tilemap

import (
	"iter"
	"math/bits"
)

// Region is a set of cells, stored as a bitmap of a fixed rectangle, its frame.
// Unlike a [Mask], it does not depend on a map, and stays valid when the map changes.
type Region struct {
	frame  Rect
	stride int // words in a row, which are aligned like those of a Mask
	words  []uint64
}

// NewRegion returns an empty region that can hold the cells of frame.
func NewRegion(frame Rect) *Region {
	if frame.Empty() {
		return &Region{}
	}
	stride := (frame.Max.X+63)>>6 - frame.Min.X>>6
	wordCount := stride * frame.Dy()
	switch {
	case wordCount <= 9:
		small := &regionWithWords[[9]uint64]{}
		small.region = Region{frame, stride, small.words[:wordCount]}
		return &small.region
	case wordCount <= 23:
		small := &regionWithWords[[23]uint64]{}
		small.region = Region{frame, stride, small.words[:wordCount]}
		return &small.region
	}
	return &Region{frame, stride, make([]uint64, wordCount)}
}

// regionWithWords lets a small region take one allocation instead of two.
type regionWithWords[Array any] struct {
	region Region
	words  Array
}

// SelectRegion returns the mask's cells within frame.
func SelectRegion(frame Rect, mask Mask) *Region {
	r := NewRegion(frame)
	for y := r.frame.Min.Y; y < r.frame.Max.Y; y++ {
		row := r.row(y)
		for i := range row {
			row[i] = mask(frame.Min.X>>6+i, y)
		}
		row[0] &= columnBits(frame.Min.X>>6, frame)
		row[len(row)-1] &= columnBits((frame.Max.X-1)>>6, frame)
	}
	return r
}

// RegionOf returns the region of the given cells.
func RegionOf(points ...Point) *Region {
	if len(points) == 0 {
		return &Region{}
	}
	low, high := points[0], points[0]
	for _, p := range points[1:] {
		low = Pt(min(low.X, p.X), min(low.Y, p.Y))
		high = Pt(max(high.X, p.X), max(high.Y, p.Y))
	}
	r := NewRegion(RectOf(low, high))
	for _, p := range points {
		r.Add(p)
	}
	return r
}

func (r *Region) row(y int) []uint64 { return r.words[(y-r.frame.Min.Y)*r.stride:][:r.stride] }

func (r *Region) getWordIndex(word, y int) int {
	return (y-r.frame.Min.Y)*r.stride + word - r.frame.Min.X>>6
}

func (r *Region) wordAt(p Point) *uint64 { return &r.words[r.getWordIndex(p.X>>6, p.Y)] }

// Frame returns the rectangle that the region can hold cells in.
func (r *Region) Frame() Rect { return r.frame }

// Add adds p to the region, if it is within the frame.
func (r *Region) Add(p Point) {
	if p.In(r.frame) {
		*r.wordAt(p) |= 1 << (p.X & 63)
	}
}

// Remove removes p from the region.
func (r *Region) Remove(p Point) {
	if p.In(r.frame) {
		*r.wordAt(p) &^= 1 << (p.X & 63)
	}
}

// Has reports whether p is in the region.
func (r *Region) Has(p Point) bool { return p.In(r.frame) && *r.wordAt(p)>>(p.X&63)&1 != 0 }

// Len returns the number of cells in the region.
func (r *Region) Len() int {
	count := 0
	for _, w := range r.words {
		count += bits.OnesCount64(w)
	}
	return count
}

// Mask returns the region as a mask, which may be called for any word.
func (r *Region) Mask() Mask { return r.maskWord }

func (r *Region) maskWord(word, y int) uint64 {
	word, y = word-r.frame.Min.X>>6, y-r.frame.Min.Y
	if uint(word) >= uint(r.stride) || uint(y) >= uint(r.frame.Dy()) {
		return 0
	}
	return r.words[y*r.stride+word]
}

// Union returns the cells in either region.
func (r *Region) Union(other *Region) *Region {
	union := NewRegion(r.frame.Union(other.frame))
	union.AddRegion(r)
	union.AddRegion(other)
	return union
}

// Intersect returns the cells that are in both regions.
func (r *Region) Intersect(other *Region) *Region {
	both := NewRegion(r.frame.Intersect(other.frame))
	both.AddRegion(r)
	both.combineOverlap(other, func(word, otherWord uint64) uint64 { return word & otherWord })
	return both
}

// Subtract returns the cells of r that are not in other.
func (r *Region) Subtract(other *Region) *Region {
	rest := NewRegion(r.frame)
	copy(rest.words, r.words)
	rest.combineOverlap(other, func(word, otherWord uint64) uint64 { return word &^ otherWord })
	return rest
}

// combineOverlap replaces each word of r that other also has by the result of combine for the two.
func (r *Region) combineOverlap(other *Region, combine func(word, otherWord uint64) uint64) {
	overlap := r.frame.Intersect(other.frame)
	for y := overlap.Min.Y; y < overlap.Max.Y; y++ {
		for x := overlap.Min.X &^ 63; x < overlap.Max.X; x += 64 {
			word := r.wordAt(Pt(x, y))
			*word = combine(*word, *other.wordAt(Pt(x, y)))
		}
	}
}

// AddRegion adds the cells of other that are within the frame, at a cost proportional to the overlap.
func (r *Region) AddRegion(other *Region) {
	overlap := r.frame.Intersect(other.frame)
	for word := overlap.Min.X >> 6; word<<6 < overlap.Max.X; word++ {
		columns := columnBits(word, overlap)
		index, otherIndex := r.getWordIndex(word, overlap.Min.Y), other.getWordIndex(word, overlap.Min.Y)
		for range overlap.Dy() {
			r.words[index] |= other.words[otherIndex] & columns
			index += r.stride
			otherIndex += other.stride
		}
	}
}

// And returns the region's cells that are also in mask.
func (r *Region) And(mask Mask) *Region { return SelectRegion(r.frame, r.Mask().And(mask)) }

// Shift returns the region moved by offset, and clipped to bounds.
func (r *Region) Shift(offset Point, bounds Rect) *Region {
	return SelectRegion(r.frame.Add(offset).Intersect(bounds), func(word, y int) uint64 { return r.readShiftedWord(word, y, offset) })
}

// readShiftedWord returns one word of the region moved by offset.
func (r *Region) readShiftedWord(word, y int, offset Point) uint64 {
	word, y = word-offset.X>>6, y-offset.Y
	bitShift := offset.X & 63
	return r.maskWord(word, y)<<bitShift | r.maskWord(word-1, y)>>(64-bitShift)
}

// EstimateBytes returns the memory use of the region.
func (r *Region) EstimateBytes() int { return 8 * len(r.words) }

// Grow returns the region together with its neighbouring cells, clipped to bounds.
func (r *Region) Grow(connectivity Connectivity, bounds Rect) *Region {
	horizontal := func(word, y int) uint64 {
		w := r.maskWord(word, y)
		return w | w<<1 | w>>1 | r.maskWord(word-1, y)>>63 | r.maskWord(word+1, y)<<63
	}
	vertical := horizontal
	if connectivity == FourConnected {
		vertical = r.maskWord
	}
	return SelectRegion(r.frame.Inset(-1).Intersect(bounds), func(word, y int) uint64 {
		return horizontal(word, y) | vertical(word, y-1) | vertical(word, y+1)
	})
}

// Bounds returns the smallest rectangle around the region's cells.
func (r *Region) Bounds() Rect {
	var bounds Rect
	for i, w := range r.words {
		if w != 0 {
			word, y := r.frame.Min.X>>6+i%r.stride, r.frame.Min.Y+i/r.stride
			bounds = bounds.Union(wordBounds(word, y, w))
		}
	}
	return bounds
}

// Points yields the region's cells in row order.
func (r *Region) Points() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		firstWord := r.frame.Min.X >> 6
		for y := r.frame.Min.Y; y < r.frame.Max.Y; y++ {
			for i, w := range r.row(y) {
				for ; w != 0; w &= w - 1 {
					if !yield(Pt((firstWord+i)<<6+bits.TrailingZeros64(w), y)) {
						return
					}
				}
			}
		}
	}
}

// Runs yields each horizontal run of cells, as its first cell and its length.
func (r *Region) Runs() iter.Seq2[Point, int] {
	return func(yield func(Point, int) bool) {
		left := r.frame.Min.X &^ 63
		for y := r.frame.Min.Y; y < r.frame.Max.Y; y++ {
			var inside uint64 // 1 while a run is open
			start := 0
			for i, w := range r.row(y) {
				for edges := w ^ (w<<1 | inside); edges != 0; edges &= edges - 1 {
					x := left + i<<6 + bits.TrailingZeros64(edges)
					inside ^= 1
					if inside == 1 {
						start = x
					} else if !yield(Pt(start, y), x-start) {
						return
					}
				}
			}
			if inside == 1 && !yield(Pt(start, y), left+r.stride<<6-start) {
				return
			}
		}
	}
}
