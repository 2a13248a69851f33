package tiled

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

// getBlocks returns the records that hold the tile data of layer: its chunks, or layer itself.
func getBlocks(layer record) []record {
	if layer.Has("data") {
		return []record{layer}
	}
	return layer.Records("chunks")
}

// tileCodec converts between tile data and global tile IDs (GIDs). It reuses its buffers,
// so a returned slice is valid only until the next call.
type tileCodec struct {
	byteBuffer []byte
	gidBuffer  []uint32
}

// decodeBlock returns the GIDs of block, which is layer or one of its chunks, in row order.
// An error is a predicate whose subject is the layer.
func (c *tileCodec) decodeBlock(layer, block record) (gids []uint32, err error) {
	bounds := getBounds(block)
	expectedCount := bounds.Dx() * bounds.Dy()
	text, encoding := block.Text("data"), layer.Text("encoding")
	switch {
	case encoding == "" || text == "":
		gids, _ = block["data"].([]uint32)
	case encoding == "csv":
		gids, err = c.decodeCSV(text, expectedCount)
	case encoding == "base64":
		gids, err = c.decodeBase64(text, layer.Text("compression"), expectedCount)
	default:
		err = fmt.Errorf("has the unknown encoding %.20q; expected csv or base64", encoding)
	}
	switch {
	case err != nil:
		return nil, err
	case len(gids) > expectedCount:
		return nil, fmt.Errorf("has more than the %d tiles that its size allows", expectedCount)
	case len(gids) < expectedCount:
		return nil, fmt.Errorf("has only %d of its %d tiles", len(gids), expectedCount)
	}
	return gids, nil
}

// decodeCSV stops after expectedCount+1 values.
func (c *tileCodec) decodeCSV(text string, expectedCount int) ([]uint32, error) {
	gids := slices.Grow(c.gidBuffer[:0], min(expectedCount, len(text)))
	gid, hasDigits := uint64(0), false
	for index := 0; index <= len(text) && len(gids) <= expectedCount; index++ {
		character := byte(',') // the end of text terminates the last value
		if index < len(text) {
			character = text[index]
		}
		switch {
		case character-'0' <= 9 && gid <= math.MaxUint32:
			gid, hasDigits = gid*10+uint64(character-'0'), true
		case gid > math.MaxUint32 || character != ',' && character > ' ':
			return nil, fmt.Errorf("has an invalid tile ID at %.12q", text[max(index-1, 0):])
		case hasDigits:
			gids = append(gids, uint32(gid))
			gid, hasDigits = 0, false
		}
	}
	c.gidBuffer = gids
	return gids, nil
}

// decodeBase64 stops soon after expectedCount values, so a decompression bomb is never expanded.
func (c *tileCodec) decodeBase64(text, compression string, expectedCount int) ([]uint32, error) {
	if !slices.Contains([]string{"", "zlib", "gzip", "zstd"}, compression) {
		return nil, fmt.Errorf("has the unknown compression %.20q; expected zlib, gzip or zstd", compression)
	}
	input, err := openTileData(text, compression)
	if err != nil {
		return nil, fmt.Errorf("has corrupt tile data (%w)", err)
	}
	defer input.Close()
	const bufferSize = 64 << 10
	c.byteBuffer = slices.Grow(c.byteBuffer[:0], bufferSize)[:bufferSize]
	gids := slices.Grow(c.gidBuffer[:0], expectedCount+1)
	pendingByteCount := 0 // of an incomplete GID at the start of the buffer
	for len(gids) <= expectedCount && err == nil {
		var byteCount int
		byteCount, err = input.Read(c.byteBuffer[pendingByteCount:])
		unread := c.byteBuffer[:pendingByteCount+byteCount]
		for ; len(unread) >= 4; unread = unread[4:] {
			gids = append(gids, binary.LittleEndian.Uint32(unread))
		}
		pendingByteCount = copy(c.byteBuffer, unread)
	}
	c.gidBuffer = gids
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("has corrupt tile data (%w)", err)
	}
	return gids, nil
}

// decodeBase64Text decodes base64 that may contain white space.
func decodeBase64Text(text string) ([]byte, error) {
	return base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
}

// openTileData returns a reader of the decompressed bytes of the base64 in text.
func openTileData(text, compression string) (io.ReadCloser, error) {
	data, err := decodeBase64Text(text)
	if err != nil {
		return nil, err
	}
	input := bytes.NewReader(data)
	switch compression {
	case "zlib":
		return zlib.NewReader(input)
	case "gzip":
		return gzip.NewReader(input)
	case "zstd":
		decoder, err := zstd.NewReader(input, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
		if err != nil {
			return nil, err
		}
		return decoder.IOReadCloser(), nil
	}
	return io.NopCloser(input), nil
}

// gidRows is tile data that is written as decimal numbers.
type gidRows struct {
	gids  []uint32
	width int
}

// appendCSV appends one row per line, with indent before every row but the first.
func (rows gidRows) appendCSV(output []byte, indent string) []byte {
	output = slices.Grow(output, 3*len(rows.gids))
	for row := range slices.Chunk(rows.gids, rows.width) {
		for _, gid := range row {
			if gid < 10 {
				output = append(output, '0'+byte(gid), ',')
			} else {
				output = append(strconv.AppendUint(output, uint64(gid), 10), ',')
			}
		}
		output = append(output, '\n')
		output = append(output, indent...)
	}
	return output[:len(output)-len(",\n"+indent)]
}

// encodeBlock returns gids in the encoding of layer: a base64 string, or gidRows of the given width.
func (c *tileCodec) encodeBlock(layer record, gids []uint32, width int) any {
	if layer.Text("encoding") != "base64" {
		return gidRows{slices.Clone(gids), width}
	}
	c.byteBuffer = slices.Grow(c.byteBuffer[:0], 4*len(gids))
	for _, gid := range gids {
		c.byteBuffer = binary.LittleEndian.AppendUint32(c.byteBuffer, gid)
	}
	var compressed bytes.Buffer
	var compressor io.WriteCloser
	switch layer.Text("compression") {
	case "zlib":
		compressor = zlib.NewWriter(&compressed)
	case "gzip":
		compressor = gzip.NewWriter(&compressed)
	case "zstd":
		compressor, _ = zstd.NewWriter(&compressed, zstd.WithEncoderConcurrency(1)) // fails only for an invalid option
	default:
		delete(layer, "compression")
		return base64.StdEncoding.EncodeToString(c.byteBuffer)
	}
	_, _ = compressor.Write(c.byteBuffer) // a write to a buffer cannot fail
	_ = compressor.Close()
	return base64.StdEncoding.EncodeToString(compressed.Bytes())
}
