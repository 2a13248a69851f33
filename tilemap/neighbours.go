package tilemap

// CountNeighboursAt returns the number of neighbours of p for which predicate is true.
func (m *Map) CountNeighboursAt(p Point, predicate func(Point) bool, neighbourhood Neighbourhood) int {
	count := 0
	center := wrapPoint(p, neighbourhood.period)
	for _, offset := range neighbourhood.offsets {
		if neighbour := center.Add(offset); m.Contains(neighbour) && predicate(neighbour) {
			count++
		}
	}
	return count
}

// NeighbourCounts holds a number from 0 to 8 for each cell of a map.
type NeighbourCounts struct {
	bounds Rect
	stride int
	planes [][4]uint64 // for each word of 64 cells, the four bit planes of their counts
}

// CountNeighbours returns, for every cell, the number of its neighbours that are in mask.
func (m *Map) CountNeighbours(mask Mask, connectivity Connectivity) *NeighbourCounts {
	stride := (m.size.X + 63) >> 6
	counts := &NeighbourCounts{m.Bounds(), stride, make([][4]uint64, stride*m.size.Y)}
	row := make([]uint64, stride+1) // its last word stays zero
	sums := make([]partialSums, stride)
	for y := range m.size.Y + 1 {
		if y == m.size.Y {
			clear(row)
		} else {
			for word := range stride {
				row[word] = mask(word, y)
			}
			row[stride-1] &= columnBits(stride-1, counts.bounds)
		}
		// Row 0 has no row above it, so it writes to its own counts, which row 1 overwrites.
		addRow(counts.planes[max(y-1, 0)*stride:][:stride], sums, row, connectivity)
	}
	return counts
}

// twoBitSums holds a number from 0 to 3 for each of 64 cells, as two bit planes.
type twoBitSums struct{ ones, twos uint64 }

// addBits is a full adder for 64 cells at once.
func addBits(a, b, c uint64) twoBitSums { return twoBitSums{a ^ b ^ c, a&b | (a^b)&c} }

// partialSums holds the contributions of the rows read so far, for one word.
type partialSums struct {
	forNext   twoBitSums // of the latest row to the row below it
	fromAbove twoBitSums // of the row before the latest to the latest
	fromSides twoBitSums // of the latest row to itself
}

// addRow adds one row of the mask to sums, and writes the completed counts of the row above it.
func addRow(above [][4]uint64, sums []partialSums, row []uint64, connectivity Connectivity) {
	var diagonalMask uint64
	if connectivity == EightConnected {
		diagonalMask = ^diagonalMask
	}
	previous, current := uint64(0), row[0]
	above = above[:len(sums)] // equal lengths remove the bounds checks below
	row = row[1:][:len(sums)]
	for i, next := range row {
		sum, planes := &sums[i], &above[i]
		left, right := current<<1|previous>>63, current>>1|next<<63
		fromRow := addBits(left&diagonalMask, current, right&diagonalMask)
		ones := addBits(sum.fromAbove.ones, sum.fromSides.ones, fromRow.ones)
		twos := addBits(sum.fromAbove.twos, sum.fromSides.twos, fromRow.twos)
		carry := ones.twos & twos.ones
		planes[0] = ones.ones
		planes[1] = ones.twos ^ twos.ones
		planes[2] = twos.twos ^ carry
		planes[3] = twos.twos & carry
		sum.fromAbove = sum.forNext
		sum.fromSides = addBits(left, 0, right)
		sum.forNext = fromRow
		previous, current = current, next
	}
}

// At returns the count at p, or 0 outside the map.
func (c *NeighbourCounts) At(p Point) int {
	if !p.In(c.bounds) {
		return 0
	}
	count := 0
	for bit, plane := range c.planes[p.Y*c.stride+p.X>>6] {
		count |= int(plane>>(p.X&63)&1) << bit
	}
	return count
}

// Bounds returns the rectangle of the cells that have a count.
func (c *NeighbourCounts) Bounds() Rect { return c.bounds }

// MatchMask returns the mask of the cells whose count is one of counts.
func (c *NeighbourCounts) MatchMask(counts ...int) Mask {
	var patterns [][4]uint64 // each bit of a count, repeated 64 times
	for _, count := range counts {
		if n := uint64(count); n <= 8 {
			patterns = append(patterns, [4]uint64{-(n & 1), -(n >> 1 & 1), -(n >> 2 & 1), -(n >> 3)})
		}
	}
	return func(word, y int) (result uint64) {
		planes := &c.planes[y*c.stride+word]
		for _, pattern := range patterns {
			result |= ^((planes[0] ^ pattern[0]) | (planes[1] ^ pattern[1]) | (planes[2] ^ pattern[2]) | (planes[3] ^ pattern[3]))
		}
		return result
	}
}
