package tilemap

import "math/bits"

// FloodFill returns the cells of mask that are connected to start. The result is empty if
// start is not in mask; [Region.Grow] adds its border. The cost is proportional to the
// result's bounding rectangle, whatever the size of the map.
func (m *Map) FloodFill(start Point, mask Mask, connectivity Connectivity) *Region {
	return connectivity.Neighbourhood().FloodFill(m, start, mask)
}

// FloodFill is [Map.FloodFill] for n. It returns the cells that can be reached from start
// by steps from a cell to one of its neighbours.
func (n Neighbourhood) FloodFill(m *Map, start Point, mask Mask) *Region {
	connectivity, isStandard := n.AsConnectivity()
	if !m.Contains(start) {
		return &Region{}
	}
	f := &m.floodFiller
	f.beginFill(m.Bounds(), mask)
	defer f.endFill() // deferred, because a mask that calls a script can panic
	f.addSeeds(start.X>>6, start.Y, 1<<(start.X&63))
	for len(f.queue) > 0 {
		// Processing the queue in batches lets a word collect several seeds before it is filled.
		f.batch, f.queue = f.queue, f.batch[:0]
		for _, position := range f.batch {
			if isStandard {
				f.fillWord(int(position.word), int(position.y), connectivity)
			} else {
				f.fillWordByOffsets(int(position.word), int(position.y), n.offsets)
			}
		}
	}
	var frame Rect
	for _, position := range f.loaded {
		word, y := int(position.word), int(position.y)
		if filled := f.wordAt(word, y).filled; filled != 0 {
			frame = frame.Union(wordBounds(word, y, filled))
		}
	}
	return SelectRegion(frame, func(word, y int) uint64 { return f.wordAt(word, y).filled })
}

// floodFiller fills 64 cells at a time. Its buffers are reused between calls.
type floodFiller struct {
	bounds Rect
	stride int
	mask   Mask
	words  []floodWord
	loaded []wordPosition // the words that were read from mask
	queue  []wordPosition // the words that have seeds
	batch  []wordPosition // the part of the queue that is being processed
}

// floodWord is the state of 64 cells.
type floodWord struct {
	open     uint64 // in the mask, and not reached yet
	seeds    uint64 // reached, and not filled yet
	filled   uint64
	isLoaded bool
}

type wordPosition struct{ word, y int32 }

func (f *floodFiller) wordAt(word, y int) *floodWord { return &f.words[y*f.stride+word] }

func (f *floodFiller) beginFill(bounds Rect, mask Mask) {
	f.bounds = bounds
	f.mask = mask
	// An odd stride keeps the words of one column in different CPU cache sets.
	f.stride = (bounds.Max.X+63)>>6 | 1
	if wordCount := f.stride * bounds.Max.Y; wordCount > len(f.words) {
		f.words = make([]floodWord, wordCount)
	}
}

// endFill clears only the words that the fill used.
func (f *floodFiller) endFill() {
	for _, position := range f.loaded {
		*f.wordAt(int(position.word), int(position.y)) = floodWord{}
	}
	f.loaded = f.loaded[:0]
	f.queue = f.queue[:0]
	f.mask = nil
}

// addSeeds queues those of the given cells of a word that are open. The word may be outside the map.
func (f *floodFiller) addSeeds(word, y int, cells uint64) {
	if cells == 0 || uint(word<<6) >= uint(f.bounds.Max.X) || uint(y) >= uint(f.bounds.Max.Y) {
		return
	}
	w := f.wordAt(word, y)
	if !w.isLoaded {
		f.loadWord(w, word, y)
	}
	f.queueSeeds(w, word, y, cells)
}

func (f *floodFiller) loadWord(w *floodWord, word, y int) {
	w.open = f.mask(word, y) & columnBits(word, f.bounds)
	w.isLoaded = true
	f.loaded = append(f.loaded, wordPosition{int32(word), int32(y)})
}

// queueSeeds is addSeeds for the loaded word w.
func (f *floodFiller) queueSeeds(w *floodWord, word, y int, cells uint64) {
	cells &= w.open
	if cells == 0 {
		return
	}
	if w.seeds == 0 {
		f.queue = append(f.queue, wordPosition{int32(word), int32(y)})
	}
	w.seeds |= cells
	w.open &^= cells
}

// fillWord fills the runs of a word that contain a seed, and seeds the adjacent words.
func (f *floodFiller) fillWord(word, y int, connectivity Connectivity) {
	index := y*f.stride + word
	w := &f.words[index]
	available := w.open | w.seeds
	filled := fillRight(available, w.seeds)
	if filled>>1&available&^filled != 0 { // reversing is slow, and most runs in a maze do not need it
		filled |= bits.Reverse64(fillRight(bits.Reverse64(available), bits.Reverse64(w.seeds)))
	}
	w.open = available &^ filled
	w.seeds = 0
	w.filled |= filled

	left, right := filled<<63, filled>>63
	rowRadius := 0 // how many rows above and below y touch the left and right words
	if connectivity == EightConnected {
		filled |= filled<<1 | filled>>1
		rowRadius = 1
	}
	for row := y - rowRadius; left|right != 0 && row <= y+rowRadius; row++ {
		f.addSeeds(word-1, row, left)
		f.addSeeds(word+1, row, right)
	}
	// These are addSeeds, written out because they are most of the work in a vertical corridor.
	if y > 0 {
		above := &f.words[index-f.stride]
		if !above.isLoaded {
			f.loadWord(above, word, y-1)
		}
		f.queueSeeds(above, word, y-1, filled)
	}
	if y+1 < f.bounds.Max.Y {
		below := &f.words[index+f.stride]
		if !below.isLoaded {
			f.loadWord(below, word, y+1)
		}
		f.queueSeeds(below, word, y+1, filled)
	}
}

// fillWordByOffsets fills the seeds of a word, and seeds the cells at offsets from them.
func (f *floodFiller) fillWordByOffsets(word, y int, offsets []Point) {
	w := f.wordAt(word, y)
	filled := w.seeds
	w.seeds = 0
	w.filled |= filled
	for _, offset := range offsets {
		if row := y + offset.Y; uint(row) < uint(f.bounds.Max.Y) {
			targetWord, bitShift := word+offset.X>>6, offset.X&63
			f.addSeeds(targetWord, row, filled<<bitShift)
			f.addSeeds(targetWord+1, row, filled>>(64-bitShift))
		}
	}
}

// fillRight extends each seed to the end of its run of available bits.
// Adding a seed to its run propagates a carry to the end of that run.
func fillRight(available, seeds uint64) uint64 {
	return (available+seeds^available)&available | seeds
}
