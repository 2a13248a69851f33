package raster

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"io"
	"math"
	"math/bits"
	"slices"
	"time"

	"tilery/tilemap/render"
)

// Limits and units of the GIF format.
const (
	// MaxGIFSize is the largest width or height of a GIF, in pixels.
	MaxGIFSize    = math.MaxUint16
	maxDelayUnits = math.MaxUint16
	// minDelayUnits is the shortest delay that browsers do not lengthen.
	minDelayUnits = 2
	delayUnit     = 10 * time.Millisecond

	// unchangedIndex is the transparent entry of each frame's palette.
	unchangedIndex = 0
	maxGIFColors   = 255
)

// GIFEncoder writes a looping animation, frame by frame. Unlike package image/gif, it keeps no
// earlier frames in memory. Each frame stores only the pixels that changed, with its own palette.
type GIFEncoder struct {
	output           *bufio.Writer
	canvas, previous *image.NRGBA
	pendingImage     []byte // the latest frame, whose duration may still grow
	// elapsed is the end of the latest frame, and written that of the frames before it.
	elapsed, written time.Duration
}

// NewGIFEncoder starts a GIF of size pixels, at most [MaxGIFSize] each way, on output.
func NewGIFEncoder(output io.Writer, size image.Point) *GIFEncoder {
	bounds := image.Rectangle{Max: size}
	encoder := &GIFEncoder{output: bufio.NewWriter(output), canvas: image.NewNRGBA(bounds), previous: image.NewNRGBA(bounds)}
	header := append(appendUint16s([]byte("GIF89a"), size.X, size.Y), 0, 0, 0) // no global palette
	loopForever := "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	_, _ = encoder.output.Write(append(header, loopForever...)) // Close reports the error
	return encoder
}

// AddFrame shows source, which must be opaque, centred, for duration. It returns the first
// error of writing to the output.
func (e *GIFEncoder) AddFrame(source *image.NRGBA, duration time.Duration) (err error) {
	if source.Rect.Size() != e.canvas.Rect.Size() {
		fillRect(e.canvas, e.canvas.Rect, render.DefaultBackground())
	}
	margin := e.canvas.Rect.Size().Sub(source.Rect.Size()).Div(2)
	opaqueSource := bitmap{bounds: source.Rect, pixels: (*image.RGBA)(source), isOpaque: true}
	opaqueSource.blendOnto(e.canvas, e.canvas.Rect, margin.Sub(source.Rect.Min), fullOpacity)

	if bounds := findChangedBounds(e.previous, e.canvas); !bounds.Empty() {
		err = e.writePendingImage()
		e.pendingImage = encodeChanges(e.previous, e.canvas, bounds)
		e.previous, e.canvas = e.canvas, e.previous
	}
	e.elapsed += duration
	return err
}

// Close ends the GIF, and returns the first error of writing to the output.
func (e *GIFEncoder) Close() error {
	_ = e.writePendingImage() // Flush repeats the error
	_ = e.output.WriteByte(';')
	return e.output.Flush()
}

func (e *GIFEncoder) writePendingImage() error {
	if e.pendingImage == nil {
		return nil
	}
	delay := max((e.elapsed-e.written)/delayUnit, minDelayUnits)
	e.written += delay * delayUnit
	const keepsFrame, hasTransparency = 1 << 2, 1
	control := appendUint16s([]byte{0x21, 0xf9, 4, keepsFrame | hasTransparency}, int(min(delay, maxDelayUnits)))
	_, err := e.output.Write(slices.Concat(control, []byte{unchangedIndex, 0}, e.pendingImage))
	return err
}

// findChangedBounds returns the bounding box of the pixels that differ between
// two images of the same size.
func findChangedBounds(before, after *image.NRGBA) image.Rectangle {
	var bounds image.Rectangle
	for y := range before.Rect.Dy() {
		if bytes.Equal(getRow(before, before.Rect, y), getRow(after, after.Rect, y)) {
			continue
		}
		left, right := 0, before.Rect.Dx()-1
		for before.NRGBAAt(left, y) == after.NRGBAAt(left, y) {
			left++
		}
		for before.NRGBAAt(right, y) == after.NRGBAAt(right, y) {
			right--
		}
		bounds = bounds.Union(image.Rect(left, y, right+1, y+1))
	}
	return bounds
}

// encodeChanges returns the image descriptor, the palette and the data that turn before into after.
func encodeChanges(before, after *image.NRGBA, bounds image.Rectangle) []byte {
	var histogram colorHistogram
	entries := make([]int32, 0, bounds.Dx()*bounds.Dy()) // for each pixel, its index in histogram, or -1
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		oldRow, newRow := getRow(before, bounds, y), getRow(after, bounds, y)
		for i := 0; i < len(newRow); i += 4 {
			if [4]uint8(oldRow[i:]) == [4]uint8(newRow[i:]) {
				entries = append(entries, -1)
			} else {
				entries = append(entries, histogram.addPixel(rgb(newRow[i:])))
			}
		}
	}
	palette, paletteIndexes := histogram.quantizeColors(maxGIFColors)
	indexes := make([]uint8, len(entries))
	for i, entry := range entries {
		if entry >= 0 {
			indexes[i] = unchangedIndex + 1 + paletteIndexes[entry]
		}
	}

	const hasLocalPalette = 0x80
	indexBits := max(bits.Len(uint(len(palette))), 2)
	data := appendUint16s([]byte{','}, bounds.Min.X, bounds.Min.Y, bounds.Dx(), bounds.Dy())
	data = append(data, hasLocalPalette|byte(indexBits-1))
	table := make([]byte, 3<<indexBits)
	for i, paletteColor := range palette {
		copy(table[3*(unchangedIndex+1+i):], paletteColor[:])
	}
	return appendCompressedIndexes(append(data, table...), indexes, indexBits)
}

func appendCompressedIndexes(data, indexes []uint8, indexBits int) []byte {
	var compressed bytes.Buffer
	compressor := lzw.NewWriter(&compressed, lzw.LSB, indexBits)
	// Neither call can fail, because each index fits in indexBits and the output is in memory.
	_, _ = compressor.Write(indexes)
	_ = compressor.Close()
	data = append(data, byte(indexBits))
	for block := range slices.Chunk(compressed.Bytes(), math.MaxUint8) {
		data = append(append(data, byte(len(block))), block...)
	}
	return append(data, 0)
}

func appendUint16s(data []byte, values ...int) []byte {
	for _, value := range values {
		data = binary.LittleEndian.AppendUint16(data, uint16(value))
	}
	return data
}
