package graphics

import (
	"cmp"
	"slices"
)

// A packed colour has red in its lowest byte, followed by green, blue and alpha.
func getChannel(packed uint32, channel int) int { return int(packed >> (8 * channel) & 0xff) }

// colorTable numbers the distinct colours of an image.
type colorTable struct {
	colors  []weightedColor
	indices map[uint32]int32
	// paletteIndices is set by buildPalette. It has an entry for each index of the table.
	paletteIndices []int
	// recent is a direct-mapped cache in front of indices.
	recent [256]struct {
		packed uint32
		index  int32
	}
}

type weightedColor struct {
	packed uint32
	index  int32 // in the order of first use
	weight int   // how often it was added
}

func (t *colorTable) clearColors() {
	t.colors = t.colors[:0]
	clear(t.indices)
	clear(t.recent[:])
}

// addColor returns the index of packed, or transparentIndex if its alpha is 0.
func (t *colorTable) addColor(packed uint32) int32 {
	if getChannel(packed, 3) == 0 {
		return transparentIndex
	}
	cached := &t.recent[packed*0x9e3779b1>>24]
	if cached.packed != packed {
		index, isKnown := t.indices[packed]
		if !isKnown {
			if t.indices == nil {
				t.indices = map[uint32]int32{}
			}
			index = int32(len(t.colors))
			t.indices[packed] = index
			t.colors = append(t.colors, weightedColor{packed: packed, index: index})
		}
		cached.packed = packed
		cached.index = index
	}
	t.colors[cached.index].weight++
	return cached.index
}

// buildPalette returns at most maxCount packed colours, and sets paletteIndices. The palette is
// exact if the table fits, and otherwise the means of groups of similar colours. The table must
// be cleared before another colour is added.
func (t *colorTable) buildPalette(maxCount int) []uint32 {
	var boxes []colorBox
	if len(t.colors) <= maxCount {
		for index := range t.colors {
			boxes = append(boxes, colorBox{colors: t.colors[index : index+1]})
		}
	} else {
		boxes = splitColors(t.colors, maxCount)
	}
	t.paletteIndices = slices.Grow(t.paletteIndices[:0], len(t.colors))[:len(t.colors)]
	palette := make([]uint32, len(boxes))
	for paletteIndex, box := range boxes {
		palette[paletteIndex] = box.computeMean()
		for _, member := range box.colors {
			t.paletteIndices[member.index] = paletteIndex
		}
	}
	return palette
}

// colorBox is a group of colours that share an entry of the palette.
type colorBox struct {
	colors        []weightedColor
	widestChannel int
	midpoint      int // of the values of widestChannel
	priority      int // 0 if the box has one colour
}

func newColorBox(colors []weightedColor) colorBox {
	box := colorBox{colors: colors}
	for channel := range 3 {
		low, high, weight := 255, 0, 0
		for _, member := range colors {
			value := getChannel(member.packed, channel)
			low = min(low, value)
			high = max(high, value)
			weight += member.weight
		}
		if priority := (high - low) * (high - low) * weight; priority > box.priority {
			box = colorBox{colors: colors, widestChannel: channel, midpoint: (low + high) / 2, priority: priority}
		}
	}
	return box
}

// splitColors reorders colors into at most boxCount boxes. It splits the box with the largest
// estimated error, across its widest channel, until there are enough.
func splitColors(colors []weightedColor, boxCount int) []colorBox {
	boxes := []colorBox{newColorBox(colors)}
	for len(boxes) < boxCount {
		last := len(boxes) - 1
		box := boxes[last]
		if box.priority == 0 {
			break
		}
		lowCount := 0
		for index, member := range box.colors {
			if getChannel(member.packed, box.widestChannel) <= box.midpoint {
				box.colors[index], box.colors[lowCount] = box.colors[lowCount], member
				lowCount++
			}
		}
		boxes = insertBox(boxes[:last], newColorBox(box.colors[:lowCount]))
		boxes = insertBox(boxes, newColorBox(box.colors[lowCount:]))
	}
	return boxes
}

// insertBox adds box to boxes, which are in ascending order of priority.
func insertBox(boxes []colorBox, box colorBox) []colorBox {
	index, _ := slices.BinarySearchFunc(boxes, box, func(a, b colorBox) int { return cmp.Compare(a.priority, b.priority) })
	return slices.Insert(boxes, index, box)
}

// computeMean returns the weighted mean of the box's colours, packed.
func (b colorBox) computeMean() uint32 {
	packed := uint32(0xff) << 24
	for channel := range 3 {
		sum, weight := 0, 0
		for _, member := range b.colors {
			sum += member.weight * getChannel(member.packed, channel)
			weight += member.weight
		}
		packed |= uint32((sum+weight/2)/weight) << (8 * channel)
	}
	return packed
}
