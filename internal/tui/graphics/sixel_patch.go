package graphics

import (
	"encoding/binary"
	"image"
	"slices"
	"strconv"
)

const (
	bandHeight = 6 // the pixels of one sixel
	// emptySixel is the character with no pixel set. The others add a bit mask to it.
	emptySixel = '?'
	// transparentIndex replaces the index of a colour for a pixel with alpha 0.
	transparentIndex = -1
)

// patch is a rectangle of pixels that is encoded as sixels, but not yet positioned in an image.
type patch struct {
	palette  []uint32
	segments []segment
	bandEnds []int32 // indices into segments
	sixels   []byte
}

// segment is the pixels of one colour in one band of a patch.
type segment struct {
	paletteIndex           int32
	startX, endX           int32
	startOffset, endOffset int32 // a range of the patch's sixels
}

// estimateBytes returns about how much memory p takes in a cache.
func (p *patch) estimateBytes() int {
	const overheadBytes, segmentBytes = 200, 20
	return overheadBytes + 4*len(p.palette) + segmentBytes*len(p.segments) + len(p.sixels)
}

// patchEncoder encodes patches. It works on runs of equal columns, not on pixels, which makes it
// fast for enlarged pixel art, and it reuses its memory.
type patchEncoder struct {
	runs     []columnRun
	bandEnds []int // indices into runs
	colors   colorTable
	// writers holds the present band's output for each colour of the palette.
	writers     []segmentWriter
	usedWriters []int
	result      patch
}

// columnRun is a run of equal columns in a band.
type columnRun struct {
	colorIndices [bandHeight]int32
	length       int32
}

type segmentWriter struct {
	sixels []byte
	// The last run is not yet in sixels, because the next one may extend it.
	lastSixel    byte
	lastLength   int
	startX, endX int // endX is 0 until there is a run
}

// encodePatch encodes source with at most maxColorCount colours. Pixels with alpha 0 are left
// out, and all others are opaque.
func (e *patchEncoder) encodePatch(source *image.NRGBA, maxColorCount int) *patch {
	e.findRuns(source)
	palette := e.colors.buildPalette(maxColorCount)
	for len(e.writers) < len(palette) {
		e.writers = append(e.writers, segmentWriter{})
	}
	e.result = patch{segments: e.result.segments[:0], sixels: e.result.sixels[:0]}
	bandStart := 0
	for _, bandEnd := range e.bandEnds {
		e.encodeBand(e.runs[bandStart:bandEnd])
		bandStart = bandEnd
	}
	return &patch{palette, slices.Clone(e.result.segments), e.result.bandEnds, slices.Clone(e.result.sixels)}
}

// findRuns fills runs, bandEnds and colors from source.
func (e *patchEncoder) findRuns(source *image.NRGBA) {
	e.runs, e.bandEnds = e.runs[:0], e.bandEnds[:0]
	e.colors.clearColors()
	rowBytes, height := 4*source.Rect.Dx(), source.Rect.Dy()
	for top := 0; top < height; top += bandHeight {
		var rows [bandHeight][]byte
		rowCount := min(bandHeight, height-top)
		for y := range rowCount {
			rows[y] = source.Pix[(top+y)*source.Stride:][:rowBytes]
		}
		e.findBandRuns(rows[:rowCount])
		e.bandEnds = append(e.bandEnds, len(e.runs))
	}
}

func (e *patchEncoder) findBandRuns(rows [][]byte) {
	var previous [bandHeight]uint32
	var run columnRun
	for y := range run.colorIndices {
		run.colorIndices[y] = transparentIndex
	}
	for offset := 0; offset < len(rows[0]); offset += 4 {
		for y, row := range rows {
			pixel := binary.LittleEndian.Uint32(row[offset:])
			if pixel == previous[y] {
				continue
			}
			if run.length > 0 {
				e.runs = append(e.runs, run)
				run.length = 0
			}
			previous[y] = pixel
			if y > 0 && pixel == previous[y-1] {
				run.colorIndices[y] = run.colorIndices[y-1]
			} else {
				run.colorIndices[y] = e.colors.addColor(pixel)
			}
		}
		run.length++
	}
	e.runs = append(e.runs, run)
}

// encodeBand adds a segment to the result for each colour of runs.
func (e *patchEncoder) encodeBand(runs []columnRun) {
	e.usedWriters = e.usedWriters[:0]
	x := 0
	for index := range runs {
		e.addRun(&runs[index], x)
		x += int(runs[index].length)
	}
	result := &e.result
	for _, paletteIndex := range e.usedWriters {
		writer, startOffset := &e.writers[paletteIndex], len(result.sixels)
		result.sixels = appendRepeated(append(result.sixels, writer.sixels...), writer.lastSixel, writer.lastLength)
		result.segments = append(result.segments,
			segment{int32(paletteIndex), int32(writer.startX), int32(writer.endX), int32(startOffset), int32(len(result.sixels))})
		*writer = segmentWriter{sixels: writer.sixels[:0]}
	}
	result.bandEnds = append(result.bandEnds, int32(len(result.segments)))
}

// addRun adds run, which starts at column x, to the writer of each of its colours.
func (e *patchEncoder) addRun(run *columnRun, x int) {
	var paletteIndices [bandHeight]int
	var masks [bandHeight]byte
	colorCount := 0
	for y, colorIndex := range run.colorIndices {
		if colorIndex == transparentIndex {
			continue
		}
		paletteIndex := e.colors.paletteIndices[colorIndex]
		slot := slices.Index(paletteIndices[:colorCount], paletteIndex)
		if slot < 0 {
			slot = colorCount
			paletteIndices[slot] = paletteIndex
			colorCount++
		}
		masks[slot] |= 1 << y
	}
	for slot, paletteIndex := range paletteIndices[:colorCount] {
		writer := &e.writers[paletteIndex]
		if writer.endX == 0 {
			e.usedWriters = append(e.usedWriters, paletteIndex)
			writer.startX, writer.endX = x, x
		}
		if sixel := emptySixel + masks[slot]; sixel != writer.lastSixel || x > writer.endX {
			writer.sixels = appendRepeated(writer.sixels, writer.lastSixel, writer.lastLength)
			writer.sixels = appendRepeated(writer.sixels, emptySixel, x-writer.endX)
			writer.lastSixel = sixel
			writer.lastLength = 0
		}
		writer.lastLength += int(run.length)
		writer.endX = x + int(run.length)
	}
}

// appendRepeated appends count copies of sixel, in the shortest form.
func appendRepeated(output []byte, sixel byte, count int) []byte {
	switch {
	case count <= 3:
		return append(output, sixel, sixel, sixel)[:len(output)+count]
	case count < 10:
		return append(output, '!', '0'+byte(count), sixel)
	case count < 100:
		return append(output, '!', '0'+byte(count/10), '0'+byte(count%10), sixel)
	}
	return append(strconv.AppendInt(append(output, '!'), int64(count), 10), sixel)
}
