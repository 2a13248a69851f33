package tilemap

import (
	"iter"
	"math/bits"
	"slices"
)

// maxCellwiseComponent is the size beyond which a component is found by a flood fill.
// That is faster for each cell, but has a higher fixed cost.
const maxCellwiseComponent = 64

// FindComponents yields the connected components of cells, which must lie within m, in row order
// of their first cells. Two cells are adjacent if either is a neighbour of the other and, unless
// sameTileLayer is nil, they have the same tile on that layer. m must not change during the iteration.
func (n Neighbourhood) FindComponents(m *Map, cells *Region, sameTileLayer *Layer) iter.Seq[*Region] {
	return func(yield func(*Region) bool) {
		finder := componentFinder{m: m, neighbourhood: n.AddReverseOffsets(), sameTileLayer: sameTileLayer}
		remaining := &Region{cells.frame, cells.stride, slices.Clone(cells.words)}
		for i := range remaining.words {
			for remaining.words[i] != 0 {
				word, y := remaining.frame.Min.X>>6+i%remaining.stride, remaining.frame.Min.Y+i/remaining.stride
				start := Pt(word<<6+bits.TrailingZeros64(remaining.words[i]), y)
				if !yield(finder.removeComponent(remaining, start)) {
					return
				}
			}
		}
	}
}

type componentFinder struct {
	m             *Map
	neighbourhood Neighbourhood
	sameTileLayer *Layer
	members       [maxCellwiseComponent]Point
}

// removeComponent removes the component of start from remaining, and returns it.
func (f *componentFinder) removeComponent(remaining *Region, start Point) *Region {
	layer := f.sameTileLayer
	members := append(f.members[:0], start)
	remaining.Remove(start)
	for i := 0; i < len(members); i++ {
		for _, offset := range f.neighbourhood.offsets {
			p := members[i].Add(offset)
			if !remaining.Has(p) || layer != nil && layer.At(p) != layer.At(start) {
				continue
			}
			if len(members) == maxCellwiseComponent {
				for _, member := range members {
					remaining.Add(member)
				}
				return f.removeLargeComponent(remaining, start)
			}
			remaining.Remove(p)
			members = append(members, p)
		}
	}
	return RegionOf(members...)
}

func (f *componentFinder) removeLargeComponent(remaining *Region, start Point) *Region {
	// The copy keeps the caller's variables from escaping to the heap through the mask.
	mask := new(*remaining).Mask()
	if layer := f.sameTileLayer; layer != nil {
		mask = mask.And(layer.MatchMask(Match{layer.At(start)}))
	}
	component := f.neighbourhood.FloodFill(f.m, start, mask)
	for y := component.frame.Min.Y; y < component.frame.Max.Y; y++ {
		for i, cells := range component.row(y) {
			*remaining.wordAt(Pt(component.frame.Min.X&^63+i<<6, y)) &^= cells
		}
	}
	return component
}
