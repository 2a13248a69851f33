package tools

import (
	"slices"
	"strconv"
	"strings"

	"tilery/editor/document"
	"tilery/tilemap"
)

// Mix is a paint source that gives each cell a random tile.
type Mix []WeightedTile

// WeightedTile is an entry of a [Mix]. TileName may be [document.EmptyTileName].
type WeightedTile struct {
	TileName string
	Weight   uint64
}

// ParseMix parses tile names, each with an optional weight, as in "grass 8 meadow 2 - 1".
func ParseMix(text string) Mix {
	var mix Mix
	expectsWeight := false
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" ,=:*", r) }) {
		weight, err := strconv.ParseUint(word, 10, 32)
		if err == nil && expectsWeight {
			mix[len(mix)-1].Weight = weight
			expectsWeight = false
			continue
		}
		mix = append(mix, WeightedTile{word, 1})
		expectsWeight = true
	}
	return mix
}

// newSampler returns a function that gives the tile for a cell, as determined by seed.
// It returns nil if the total weight is 0, or if tileset lacks a tile of the mix.
func (m Mix) newSampler(tileset *tilemap.Tileset, seed uint64) func(tilemap.Point) tilemap.ID {
	var ids []tilemap.ID
	var cumulativeWeights []uint64
	var totalWeight uint64
	for _, entry := range m {
		id, err := document.ResolveTileName(tileset, entry.TileName)
		if err != nil {
			return nil
		}
		totalWeight += entry.Weight
		ids = append(ids, id)
		cumulativeWeights = append(cumulativeWeights, totalWeight)
	}
	if totalWeight == 0 {
		return nil
	}
	return func(position tilemap.Point) tilemap.ID {
		sample := tilemap.Hash{Lo: seed}.MixUint64(uint64(position.X)).MixUint64(uint64(position.Y)).Hi % totalWeight
		index, _ := slices.BinarySearch(cumulativeWeights, sample+1)
		return ids[index]
	}
}
