package tilemap

// This file compares several cells at once (SWAR). A uint64 holds four IDs, each in a 16-bit lane.

const (
	laneOnes = 0x0001_0001_0001_0001
	byteOnes = 0x0101_0101_0101_0101
)

// loadLanes returns the first four cells as lanes. It compiles to one load.
func loadLanes(cells []ID) uint64 {
	_ = cells[3]
	return uint64(cells[0]) | uint64(cells[1])<<16 | uint64(cells[2])<<32 | uint64(cells[3])<<48
}

// newTileMask returns the mask of the cells that hold id.
// If it were inlined, the compiler would not inline the calls in its closure.
//
//go:noinline
func (l *Layer) newTileMask(id ID) Mask {
	if !l.cells.isDense() {
		return l.newSparseMask(id == Empty, func(cells []ID) uint64 { return findEqualCells(cells, id) })
	}
	allCells, width := l.cells.dense, l.m.size.X
	hasNarrowIDs := len(l.counts) <= 128
	pattern := uint64(id) * byteOnes
	return func(word, y int) uint64 {
		// Whole blocks of 16 cells are compared, even if they extend into the next row.
		cells, count := allCells[y*width+word<<6:], width-word<<6
		switch {
		case hasNarrowIDs && count > 32 && len(cells) >= 64:
			c := (*[64]ID)(cells)
			return ^(gatherBits(compareNarrow(c[0:], pattern)>>7|compareNarrow(c[4:], pattern)>>3) |
				gatherBits(compareNarrow(c[16:], pattern)>>7|compareNarrow(c[20:], pattern)>>3)<<16 |
				gatherBits(compareNarrow(c[32:], pattern)>>7|compareNarrow(c[36:], pattern)>>3)<<32 |
				gatherBits(compareNarrow(c[48:], pattern)>>7|compareNarrow(c[52:], pattern)>>3)<<48)
		case hasNarrowIDs && count <= 32 && len(cells) >= 32:
			c := (*[32]ID)(cells)
			return ^(gatherBits(compareNarrow(c[0:], pattern)>>7|compareNarrow(c[4:], pattern)>>3) |
				gatherBits(compareNarrow(c[16:], pattern)>>7|compareNarrow(c[20:], pattern)>>3)<<16)
		}
		return findEqualCells(cells[:min(count, 64)], id)
	}
}

// findEqualCells returns a bit for each of cells, which are at most 64, set if the cell holds id.
func findEqualCells(cells []ID, id ID) (result uint64) {
	i := 0
	for ; i+16 <= len(cells); i += 16 {
		result |= (compareWide((*[16]ID)(cells[i:]), id) ^ 0xffff) << (i & 63)
	}
	for ; i < len(cells); i++ {
		if cells[i] == id {
			result |= 1 << (i & 63)
		}
	}
	return result
}

// gatherBits packs four lanes into 16 bits, one for each cell. Lane k of x has the bits of the
// cells k, k+4, k+8 and k+12, four bits apart. The multiplication interleaves the lanes.
func gatherBits(x uint64) uint64 { return x * (1<<48 | 1<<33 | 1<<18 | 1<<3) >> 48 }

// compareWide returns a bit for each cell, set if the cell differs from id.
func compareWide(cells *[16]ID, id ID) uint64 {
	const lowBits = 0x7fff * laneOnes
	compareLanes := func(offset int) uint64 { // sets the top bit of each lane that differs
		x := loadLanes(cells[offset:]) ^ uint64(id)*laneOnes
		return (x&lowBits + lowBits | x) &^ lowBits
	}
	return gatherBits(compareLanes(0)>>15 | compareLanes(4)>>11 | compareLanes(8)>>7 | compareLanes(12)>>3)
}

// compareNarrow compares the cells 0 to 3 and 8 to 11 with the bytes of pattern, and sets the
// top bit of each byte that differs. IDs must fit in 7 bits, so that a lane holds two.
func compareNarrow(cells []ID, pattern uint64) uint64 {
	const lowBits = 0x7f * byteOnes
	return ((loadLanes(cells) | loadLanes(cells[8:])<<8) ^ pattern + lowBits) &^ lowBits
}
