package raster

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"image"
	"io"
	"runtime"

	"github.com/klauspost/compress/flate"

	"tilery/tilemap/render"
)

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	// stripBytes is about how much image data is compressed as one unit.
	stripBytes = 2 << 20
	// maxStripsInFlight bounds memory on a machine with many cores.
	maxStripsInFlight = 9
	// pngCompressionLevel gives nearly the size of the higher levels on detailed art, in a third of their time.
	pngCompressionLevel = 5
)

// WritePNG writes the given pixels of scene to output; see [MeasureMap] for their coordinates.
//
// It draws a strip of rows at a time, and compresses the strips concurrently, so its memory does
// not depend on the height. Only repeated rows are filtered: deflate finds repeated tiles by itself.
func (r *Rasterizer) WritePNG(output io.Writer, scene render.Scene, pixels image.Rectangle) error {
	writer := pngWriter{output: output, checksum: adler32.New().Sum32()}
	writer.writeHeader(pixels.Size())

	drawer := r.newSceneDrawer(scene, pixels)
	rowsPerStrip := max(stripBytes/(4*pixels.Dx()), 1)
	maxPendingCount := min(runtime.GOMAXPROCS(0)+1, maxStripsInFlight)
	var pending []*pngStrip
	for top := pixels.Min.Y; top < pixels.Max.Y && writer.err == nil; top += rowsPerStrip {
		strip := new(pngStrip)
		if len(pending) == maxPendingCount {
			strip, pending = pending[0], pending[1:]
			writer.writeStrip(strip)
		}
		drawer.drawPixels(strip.resetImage(image.Rect(pixels.Min.X, top, pixels.Max.X, min(top+rowsPerStrip, pixels.Max.Y))))
		go strip.compressRows()
		pending = append(pending, strip)
	}
	for _, strip := range pending {
		writer.writeStrip(strip)
	}
	writer.writeTrailer()
	return writer.err
}

// pngStrip is some rows of a PNG, compressed independently of the others.
type pngStrip struct {
	rows       []uint8 // each is a filter type, and then its pixels
	stride     int
	compressor *flate.Writer
	compressed bytes.Buffer
	checksum   uint32
	done       chan struct{} // closed when compressed and checksum are set
}

// resetImage returns an image with the given bounds, whose pixels are those of s.rows.
func (s *pngStrip) resetImage(bounds image.Rectangle) *image.NRGBA {
	s.stride = 1 + 4*bounds.Dx()
	if s.rows == nil { // the first use is the largest
		s.rows = make([]uint8, s.stride*bounds.Dy())
	}
	s.rows = s.rows[:s.stride*bounds.Dy()]
	s.done = make(chan struct{})
	return &image.NRGBA{Pix: s.rows[1:], Stride: s.stride, Rect: bounds}
}

// filterRows replaces each row that equals the one above, as in enlarged art, with zero differences.
func (s *pngStrip) filterRows() {
	const filterNone, filterUp = 0, 2
	for start := len(s.rows) - s.stride; start > 0; start -= s.stride {
		row := s.rows[start:][:s.stride]
		row[0] = filterNone
		if bytes.Equal(row[1:], s.rows[start-s.stride+1:start]) {
			clear(row)
			row[0] = filterUp
		}
	}
}

// compressRows cannot fail, because its level is valid and it writes to memory.
func (s *pngStrip) compressRows() {
	defer close(s.done)
	if s.compressor == nil {
		s.compressor, _ = flate.NewWriter(nil, pngCompressionLevel)
	}
	s.filterRows()
	s.compressed.Reset()
	s.compressor.Reset(&s.compressed)
	_, _ = s.compressor.Write(s.rows)
	_ = s.compressor.Flush() // ends on a byte boundary, so that the next strip can follow
	s.checksum = adler32.Checksum(s.rows)
}

// pngWriter writes the chunks of a PNG. After an error it writes nothing more.
type pngWriter struct {
	output   io.Writer
	checksum uint32 // of the strips so far, before compression
	err      error
}

func (w *pngWriter) writeHeader(size image.Point) {
	const bitDepth, colorTypeRGBA = 8, 6
	_, w.err = io.WriteString(w.output, pngSignature)
	header := binary.BigEndian.AppendUint32(nil, uint32(size.X))
	header = binary.BigEndian.AppendUint32(header, uint32(size.Y))
	w.writeChunk("IHDR", append(header, bitDepth, colorTypeRGBA, 0, 0, 0))
	w.writeChunk("IDAT", []byte{0x78, 0x9c}) // the zlib header
}

// writeStrip waits until strip is compressed.
func (w *pngWriter) writeStrip(strip *pngStrip) {
	<-strip.done
	w.checksum = combineAdler32(w.checksum, strip.checksum, len(strip.rows))
	w.writeChunk("IDAT", strip.compressed.Bytes())
}

func (w *pngWriter) writeTrailer() {
	emptyFinalBlock := []byte{0x03, 0x00}
	w.writeChunk("IDAT", binary.BigEndian.AppendUint32(emptyFinalBlock, w.checksum))
	w.writeChunk("IEND", nil)
}

func (w *pngWriter) writeChunk(chunkType string, data []byte) {
	header := append(binary.BigEndian.AppendUint32(nil, uint32(len(data))), chunkType...)
	checksum := crc32.Update(crc32.ChecksumIEEE(header[4:]), crc32.IEEETable, data)
	for _, part := range [][]byte{header, data, binary.BigEndian.AppendUint32(nil, checksum)} {
		if w.err == nil {
			_, w.err = w.output.Write(part)
		}
	}
}

// combineAdler32 returns the checksum of the concatenation of two sequences with those checksums.
func combineAdler32(first, second uint32, secondLength int) uint32 {
	const modulus = 65521
	firstByteSum := uint64(first&0xffff) + modulus - 1 // both sums of bytes start at 1
	low := (firstByteSum + uint64(second&0xffff)) % modulus
	high := (uint64(first>>16) + uint64(second>>16) + uint64(secondLength)*firstByteSum) % modulus
	return uint32(high<<16 | low)
}
