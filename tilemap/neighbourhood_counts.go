package tilemap

import "math/bits"

// OffsetCounts is like [NeighbourCounts], but for any [Neighbourhood].
type OffsetCounts struct {
	bounds     Rect
	stride     int
	planeCount int
	planes     []uint64 // for each word of 64 cells, the bit planes of their counts, lowest first
}

// CountNeighbours returns, for every cell of m, the number of its neighbours that are in mask.
func (n Neighbourhood) CountNeighbours(m *Map, mask Mask) *OffsetCounts {
	counted := SelectRegion(m.Bounds(), mask)
	counts := &OffsetCounts{bounds: m.Bounds(), stride: counted.stride, planeCount: bits.Len(uint(n.degree))}
	counts.planes = make([]uint64, counts.planeCount*len(counted.words))
	for _, offset := range n.offsets {
		shift := offset.Mul(-1)
		area := counts.bounds.Add(shift).Intersect(counts.bounds)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for word := area.Min.X >> 6; word<<6 < area.Max.X; word++ {
				planes := counts.getPlanes(word, y)
				carry := counted.readShiftedWord(word, y, shift) & columnBits(word, area)
				for i, plane := range planes {
					planes[i] = plane ^ carry
					carry &= plane
				}
			}
		}
	}
	return counts
}

func (c *OffsetCounts) getPlanes(word, y int) []uint64 {
	return c.planes[(y*c.stride+word)*c.planeCount:][:c.planeCount]
}

// At returns the count at p, or 0 outside the map.
func (c *OffsetCounts) At(p Point) int {
	if !p.In(c.bounds) {
		return 0
	}
	count := 0
	for bit, plane := range c.getPlanes(p.X>>6, p.Y) {
		count |= int(plane>>(p.X&63)&1) << bit
	}
	return count
}

// Bounds returns the rectangle of the cells that have a count.
func (c *OffsetCounts) Bounds() Rect { return c.bounds }

// EstimateBytes returns the memory use of the counts.
func (c *OffsetCounts) EstimateBytes() int { return 8 * len(c.planes) }

// RangeMask returns the mask of the cells whose count is from low to high inclusive.
func (c *OffsetCounts) RangeMask(low, high int) Mask {
	return func(word, y int) uint64 {
		planes := c.getPlanes(word, y)
		return compareAtLeast(planes, low) &^ compareAtLeast(planes, high+1)
	}
}

// compareAtLeast returns a bit for each of the 64 numbers in planes, set if that number is at least threshold.
func compareAtLeast(planes []uint64, threshold int) uint64 {
	threshold = max(threshold, 0)
	if threshold>>len(planes) != 0 {
		return 0
	}
	result := ^uint64(0) // for the bits that have been compared so far
	for bit, plane := range planes {
		if threshold>>bit&1 != 0 {
			result &= plane
		} else {
			result |= plane
		}
	}
	return result
}
