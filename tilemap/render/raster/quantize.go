package raster

import (
	"cmp"
	"slices"
)

type rgb [3]uint8

// colorHistogram counts the pixels of each colour. Its zero value is empty.
type colorHistogram struct {
	entries []histogramEntry
	indexes map[uint32]int32 // of entries, by packed colour
	// recent caches indexes by a hash of the colour, because art repeats few colours.
	recent [1 << 10]int32
}

type histogramEntry struct {
	color      rgb
	index      int32 // in the order of first occurrence
	pixelCount int
}

// addPixel counts one pixel, and returns the index of its colour in the order of first occurrence.
func (h *colorHistogram) addPixel(pixel rgb) int32 {
	packed := uint32(pixel[0])<<16 | uint32(pixel[1])<<8 | uint32(pixel[2])
	slot := &h.recent[packed*0x9e3779b1>>22]
	if len(h.entries) == 0 || h.entries[*slot].color != pixel {
		*slot = h.findOrAddEntry(pixel, packed)
	}
	h.entries[*slot].pixelCount++
	return *slot
}

func (h *colorHistogram) findOrAddEntry(pixel rgb, packed uint32) int32 {
	index, isKnown := h.indexes[packed]
	if isKnown {
		return index
	}
	if h.indexes == nil {
		h.indexes = map[uint32]int32{}
	}
	index = int32(len(h.entries))
	h.indexes[packed] = index
	h.entries = append(h.entries, histogramEntry{color: pixel, index: index})
	return index
}

// quantizeColors returns a palette of at most maxColorCount colours, and the index in it of each
// colour of h. If h has more colours, it keeps splitting the cluster with the largest squared
// error, so that a rare but distinct colour, such as that of the player, survives.
func (h *colorHistogram) quantizeColors(maxColorCount int) (palette []rgb, paletteIndexes []uint8) {
	clusters := []colorCluster{newColorCluster(slices.Clone(h.entries))}
	for len(clusters) < min(maxColorCount, len(h.entries)) {
		worst := &clusters[0]
		for i := range clusters {
			if clusters[i].squaredError > worst.squaredError {
				worst = &clusters[i]
			}
		}
		lower, upper := worst.splitAtMean()
		*worst = lower
		clusters = append(clusters, upper)
	}
	paletteIndexes = make([]uint8, len(h.entries))
	for i, cluster := range clusters {
		palette = append(palette, rgb{uint8(cluster.mean[0] + 0.5), uint8(cluster.mean[1] + 0.5), uint8(cluster.mean[2] + 0.5)})
		for _, entry := range cluster.entries {
			paletteIndexes[entry.index] = uint8(i)
		}
	}
	return palette, paletteIndexes
}

// colorCluster is the colours that share one entry of a palette.
type colorCluster struct {
	entries       []histogramEntry
	mean          [3]float64
	widestChannel int
	squaredError  float64 // in widestChannel
}

func newColorCluster(entries []histogramEntry) colorCluster {
	cluster := colorCluster{entries: entries}
	for channel := range cluster.mean {
		sum, pixelCount := 0.0, 0.0
		for _, entry := range entries {
			sum += float64(entry.color[channel]) * float64(entry.pixelCount)
			pixelCount += float64(entry.pixelCount)
		}
		cluster.mean[channel] = sum / pixelCount
		squaredError := 0.0
		for _, entry := range entries {
			difference := float64(entry.color[channel]) - cluster.mean[channel]
			squaredError += difference * difference * float64(entry.pixelCount)
		}
		if squaredError > cluster.squaredError {
			cluster.squaredError = squaredError
			cluster.widestChannel = channel
		}
	}
	return cluster
}

// splitAtMean requires that c has at least two colours.
func (c *colorCluster) splitAtMean() (lower, upper colorCluster) {
	channel := c.widestChannel
	slices.SortFunc(c.entries, func(a, b histogramEntry) int { return cmp.Compare(a.color[channel], b.color[channel]) })
	boundary := slices.IndexFunc(c.entries, func(entry histogramEntry) bool { return float64(entry.color[channel]) > c.mean[channel] })
	return newColorCluster(c.entries[:boundary]), newColorCluster(c.entries[boundary:])
}
