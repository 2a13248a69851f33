package tilemap

import (
	"iter"
	"slices"
)

const (
	pageBits  = 8
	pageCells = 1 << pageBits

	// maxAlwaysDenseCells is the size up to which a store is never sparse.
	maxAlwaysDenseCells = 64 * 64
	// A store is sparse while at most one in sparsePageRatio of its pages is allocated.
	sparsePageRatio = 4
	// A store is compacted once it has more than maxPagesPerTile pages for each tile, plus maxSparePages.
	// These are high enough for the writes between two compactions to outweigh the cost of one.
	maxPagesPerTile = 2 * sparsePageRatio
	maxSparePages   = 256
)

// cellStore holds the tile of each cell of a layer, by cell index, in memory that is proportional
// to the painted area. It is unallocated until the first write. It is then sparse, with only the pages
// that were written, until those are so many that it becomes dense: one array of all cells.
type cellStore struct {
	dense []ID // nil unless the store is dense
	// pages and pageTable are nil unless the store is sparse. The first page stays empty,
	// and stands for every page that was never written.
	pages       []ID
	pageTable   []uint16 // for each page of cells, its number in pages
	cellCount   int
	isAllocated bool
}

func newEmptyCellStore(size Point) cellStore { return cellStore{cellCount: size.X * size.Y} }

// newCellStore returns a store of ids, and takes ownership of that slice.
func newCellStore(ids []ID) cellStore {
	store := cellStore{dense: ids, cellCount: len(ids), isAllocated: true}
	paintedPageCount := 0
	for page := range slices.Chunk(ids, pageCells) {
		if !areAllEmpty(page) {
			paintedPageCount++
		}
		if !store.canBeSparse(paintedPageCount) {
			return store
		}
	}
	store.releaseEmptyPages()
	return store
}

func areAllEmpty(ids []ID) bool {
	if len(ids) == pageCells { // comparing arrays is several times faster
		return [pageCells]ID(ids) == [pageCells]ID{}
	}
	return !slices.ContainsFunc(ids, func(id ID) bool { return id != Empty })
}

func (s *cellStore) canBeSparse(pageCount int) bool {
	return s.cellCount > maxAlwaysDenseCells && pageCount*pageCells*sparsePageRatio <= s.cellCount
}

func (s *cellStore) isDense() bool { return s.dense != nil }

func (s *cellStore) clone() cellStore {
	return cellStore{slices.Clone(s.dense), slices.Clone(s.pages), slices.Clone(s.pageTable), s.cellCount, s.isAllocated}
}

func (s *cellStore) estimateBytes() int { return 2 * (len(s.dense) + len(s.pages) + len(s.pageTable)) }

// getMaxPageCount returns the most pages that a store with tileCount non-empty cells keeps.
func getMaxPageCount(tileCount int) int { return maxPagesPerTile*tileCount + maxSparePages }

// isOversized reports whether the store, which has emptyCount empty cells, needs to be compacted.
func (s *cellStore) isOversized(emptyCount int32) bool {
	return (len(s.dense)+len(s.pages))>>pageBits > getMaxPageCount(s.cellCount-int(emptyCount))
}

// releaseEmptyPages compacts the store.
func (s *cellStore) releaseEmptyPages() {
	compacted := cellStore{cellCount: s.cellCount}
	for start, ids := range s.iterateAllSpans() {
		compacted.writeTiles(start, ids)
	}
	*s = compacted
}

// getTile returns the tile of the cell with that index.
func (s *cellStore) getTile(index int) ID {
	if uint(index) < uint(len(s.dense)) {
		return s.dense[index]
	}
	if !s.isAllocated {
		return Empty
	}
	return s.pages[int(s.pageTable[index>>pageBits])<<pageBits|index&(pageCells-1)]
}

// findSpan returns the length of the longest prefix of the maxLength cells from start that is
// contiguous in memory, and their tiles. Those are nil if the cells were never written.
func (s *cellStore) findSpan(start, maxLength int) (ids []ID, length int) {
	switch {
	case s.isDense():
		return s.dense[start:][:maxLength], maxLength
	case !s.isAllocated:
		return nil, maxLength
	}
	page, offset := int(s.pageTable[start>>pageBits]), start%pageCells
	length = min(maxLength, pageCells-offset)
	if page == 0 {
		return nil, length
	}
	return s.pages[page<<pageBits+offset:][:length], length
}

// iterateSpans yields the first index and the tiles of each allocated span of the cells from start to end.
func (s *cellStore) iterateSpans(start, end int) iter.Seq2[int, []ID] {
	return func(yield func(int, []ID) bool) {
		for index := start; index < end; {
			ids, length := s.findSpan(index, end-index)
			if ids != nil && !yield(index, ids) {
				return
			}
			index += length
		}
	}
}

// isSpanUnallocated reports whether none of the cells from start to end has memory.
func (s *cellStore) isSpanUnallocated(start, end int) bool {
	for range s.iterateSpans(start, end) {
		return false
	}
	return true
}

// iterateAllSpans is iterateSpans for all cells.
func (s *cellStore) iterateAllSpans() iter.Seq2[int, []ID] { return s.iterateSpans(0, s.cellCount) }

// allocateSpan is findSpan for writing: it allocates the cells if needed, which invalidates earlier spans.
func (s *cellStore) allocateSpan(start, maxLength int) []ID {
	ids, _ := s.findSpan(start, maxLength)
	if ids == nil {
		s.allocatePage(start >> pageBits)
		ids, _ = s.findSpan(start, maxLength)
	}
	return ids
}

func (s *cellStore) allocatePage(page int) {
	position := max(len(s.pages)/pageCells, 1)
	if !s.canBeSparse(position) {
		s.makeDense()
		return
	}
	if !s.isAllocated {
		s.isAllocated = true
		s.pages = make([]ID, pageCells, 2*pageCells)
		s.pageTable = make([]uint16, (s.cellCount+pageCells-1)/pageCells)
	}
	if cap(s.pages)-len(s.pages) < pageCells {
		s.pages = slices.Grow(s.pages, len(s.pages)) // append's smaller growth would copy each page five times
	}
	s.pages = s.pages[:len(s.pages)+pageCells]
	s.pageTable[page] = uint16(position)
}

// reserveCells prepares for paintedCount cells to get a tile. It only saves the copying of pages.
func (s *cellStore) reserveCells(paintedCount int) {
	if paintedCount > 0 && !s.isDense() && !s.canBeSparse(paintedCount/pageCells) {
		s.makeDense()
	}
}

func (s *cellStore) makeDense() {
	dense := make([]ID, s.cellCount)
	for start, ids := range s.iterateAllSpans() {
		copy(dense[start:], ids)
	}
	*s = cellStore{dense: dense, cellCount: s.cellCount, isAllocated: true}
}

// writeTiles copies ids to the cells from start, which must be empty.
func (s *cellStore) writeTiles(start int, ids []ID) {
	for len(ids) > 0 {
		length := min(len(ids), pageCells-start%pageCells)
		if !areAllEmpty(ids[:length]) {
			copy(s.allocateSpan(start, length), ids)
		}
		start += length
		ids = ids[length:]
	}
}
