package aseprite

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image/color"
	"slices"
	"strings"
	"testing"
)

func encodeValues(values ...any) (data []byte) {
	for _, value := range values {
		data, _ = binary.Append(data, binary.LittleEndian, value)
	}
	return data
}

func encodeChunk(chunkType uint16, values ...any) []byte {
	body := encodeValues(values...)
	return encodeValues(chunkHeader{uint32(6 + len(body)), chunkType}, body)
}

// encodeFile returns a file of one frame of 2 by 1 pixels.
func encodeFile(bitsPerPixel uint16, chunks ...[]byte) []byte {
	body := slices.Concat(chunks...)
	header := fileHeader{Magic: fileMagic, Width: 2, Height: 1, BitsPerPixel: bitsPerPixel, Flags: hasLayerOpacityFlag}
	return encodeValues(header, frameHeader{Size: uint32(16 + len(body))}, body)
}

func encodeLayer(flags, depth uint16, opacity uint8) []byte {
	return encodeChunk(layerChunk, layerHeader{Flags: flags, Depth: depth, Opacity: opacity})
}

// encodeCel returns a compressed cel of one row, which starts at x.
func encodeCel(layerIndex uint16, x int16, width uint16, pixels ...byte) []byte {
	var compressed bytes.Buffer
	writer := zlib.NewWriter(&compressed)
	_, _ = writer.Write(pixels)
	_ = writer.Close()
	header := celHeader{LayerIndex: layerIndex, X: x, Opacity: 255, Type: compressedCel, Width: width, Height: 1}
	return encodeChunk(celChunk, header, compressed.Bytes())
}

func newLayeredFile() []byte {
	return encodeFile(32,
		encodeLayer(visibleFlag, 0, 255), encodeLayer(visibleFlag, 0, 51), encodeLayer(0, 0, 255), encodeLayer(visibleFlag, 1, 255),
		encodeCel(1, 1, 1, 0, 0, 255, 255), encodeCel(0, 0, 2, 255, 0, 0, 255, 255, 0, 0, 255), encodeCel(3, 0, 1, 9, 9, 9, 255))
}

func TestDecodedPixels(t *testing.T) {
	visibleLayer := encodeLayer(visibleFlag, 0, 255)
	green := color.NRGBA{G: 255, A: 255}
	for name, test := range map[string]struct {
		file     []byte
		expected [2]color.NRGBA
	}{
		"layers, and a hidden group": {newLayeredFile(), [2]color.NRGBA{{R: 255, A: 255}, {R: 204, B: 51, A: 255}}},
		"greyscale":                  {encodeFile(16, visibleLayer, encodeCel(0, -1, 2, 1, 255, 7, 255)), [2]color.NRGBA{{7, 7, 7, 255}}},
		"indexed": {encodeFile(8, encodeChunk(paletteChunk, paletteHeader{Last: 1}, uint16(1), green, uint16(1), byte('a'), uint16(0), green),
			visibleLayer, encodeCel(0, 0, 2, 0, 1)), [2]color.NRGBA{{}, green}},
		"old palette": {encodeFile(8, encodeChunk(oldPaletteChunk, uint16(1), []byte{1, 1, 0, 255, 0}), visibleLayer, encodeCel(0, 0, 2, 1, 0)),
			[2]color.NRGBA{green}},
	} {
		decoded, err := Decode(test.file, 100)
		if err != nil || !HasSignature(test.file) {
			t.Fatal(name, err)
		}
		if decoded.At(0, 0) != test.expected[0] || decoded.At(1, 0) != test.expected[1] {
			t.Errorf("%s: got %v %v, expected %v", name, decoded.At(0, 0), decoded.At(1, 0), test.expected)
		}
	}
}

func TestTruncatedAndOversizedFilesAreRejected(t *testing.T) {
	file := newLayeredFile()
	for length := range len(file) {
		if _, err := Decode(file[:length], 100); err == nil {
			t.Errorf("the first %d bytes are accepted", length)
		}
	}
	if _, err := Decode(file, 1); err == nil || !strings.Contains(err.Error(), "2 by 1 pixels") {
		t.Errorf("got %v for a canvas past the limit", err)
	}
	if _, err := Decode(encodeFile(8, encodeLayer(visibleFlag, 0, 255), encodeCel(0, 0, 60000)), 100); err == nil || !strings.Contains(err.Error(), "too many") {
		t.Errorf("got %v for a cel past the limit", err)
	}
}

func FuzzDecode(f *testing.F) {
	const maxPixels = 1000
	f.Add(newLayeredFile())
	f.Fuzz(func(t *testing.T, data []byte) {
		if decoded, err := Decode(data, maxPixels); err == nil && decoded.Bounds().Dx()*decoded.Bounds().Dy() > maxPixels {
			t.Errorf("the bounds %v exceed the limit", decoded.Bounds())
		}
	})
}
