package tilemap

import (
	"math/bits"
	"math/rand/v2"
)

// Sample returns count of the region's cells, chosen uniformly with random.
// If the region has no more than count cells, it returns all of them.
func (r *Region) Sample(count int, random rand.Source) *Region {
	// Floyd's algorithm chooses the ranks of the cells, and one pass then locates them.
	total := r.Len()
	ranks := NewRegion(Rect{Max: Pt(total, 1)})
	for maxRank := total - min(max(count, 0), total); maxRank < total; maxRank++ {
		rank, _ := bits.Mul64(random.Uint64(), uint64(maxRank+1))
		if ranks.Has(Pt(int(rank), 0)) {
			rank = uint64(maxRank)
		}
		ranks.Add(Pt(int(rank), 0))
	}
	sample := NewRegion(r.frame)
	word, firstRank := 0, 0 // firstRank is the rank of the first cell in r.words[word]
	for rank := range ranks.Points() {
		for firstRank+bits.OnesCount64(r.words[word]) <= rank.X {
			firstRank += bits.OnesCount64(r.words[word])
			word++
		}
		cells := r.words[word]
		for range rank.X - firstRank {
			cells &= cells - 1
		}
		sample.words[word] |= cells & -cells
	}
	return sample
}
