// Package rexpaint reads and writes REXPaint's .xp images. It may not import convert, and
// reads and writes no file.
//
// A file is gzip-compressed little-endian data: a negative version (absent in the oldest
// files), the layer count and, for each layer, its width, its height and its cells in
// column order. A cell is a four-byte CP437 code and two colours.
package rexpaint

import (
	"bufio"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/mapfile"
)

// formatKey is the key under `foreign:`.
const formatKey = "rexpaint"

type reader struct {
	job     *exchange.Job
	input   *bufio.Reader
	builder *exchange.Builder
	tileIDs map[cell]tilemap.ID
}

// Read returns the image in data as a map with a player. The lowest layer is the floor.
func Read(job *exchange.Job, data string) (*exchange.Pack, error) {
	decompressed, err := gzip.NewReader(strings.NewReader(data))
	if err != nil {
		return nil, job.Errorf(0, "the file is not a REXPaint image, which is gzip-compressed")
	}
	r := &reader{job: job, input: bufio.NewReader(decompressed), tileIDs: map[cell]tilemap.ID{}}
	layerCount, err := r.readLayerCount()
	if err != nil {
		return nil, err
	}
	for index := range layerCount {
		layer, err := r.readLayerHeader(index, layerCount)
		if err != nil {
			return nil, err
		}
		if err := r.readCells(layer); err != nil {
			return nil, err
		}
	}
	// Reading to the end also verifies the gzip checksum.
	if _, err := r.input.ReadByte(); err == nil {
		return nil, job.Errorf(0, "the file has data after its last layer, so it is corrupt or not a REXPaint image")
	} else if !errors.Is(err, io.EOF) {
		return nil, r.wrapReadError(err)
	}
	m, err := r.builder.BuildMap()
	if err != nil {
		return nil, err
	}
	job.AddPlayer(m, nil, &tilemap.Data{Foreign: exchange.NewAddedMarker(formatKey)})
	return exchange.NewSingleLevelPack(m), nil
}

func (r *reader) wrapReadError(err error) error {
	return r.job.Errorf(0, "the image is truncated or corrupt (%v)", err)
}

// readLayerCount skips the version, if the file has one.
func (r *reader) readLayerCount() (int, error) {
	var count int32
	err := binary.Read(r.input, binary.LittleEndian, &count)
	if err == nil && count < 0 {
		err = binary.Read(r.input, binary.LittleEndian, &count)
	}
	if err != nil {
		return 0, r.wrapReadError(err)
	}
	if count < 1 || count > tilemap.MaxLayers {
		return 0, r.job.Errorf(0, "the file is not a REXPaint image: it declares %d layers", count)
	}
	return int(count), nil
}

// readLayerHeader reads the size of the layer at index, and returns the map's layer for it.
// The first call creates the builder.
func (r *reader) readLayerHeader(index, layerCount int) (*exchange.LayerBuilder, error) {
	var header struct{ Width, Height int32 }
	if err := binary.Read(r.input, binary.LittleEndian, &header); err != nil {
		return nil, r.wrapReadError(err)
	}
	size := tilemap.Pt(int(header.Width), int(header.Height))
	if index > 0 {
		if expected := r.builder.Size; size != expected {
			return nil, r.job.Errorf(0, "layer %d is %d by %d, but the first is %d by %d", index+1, size.X, size.Y, expected.X, expected.Y)
		}
		return r.builder.AddLayer(fmt.Sprint("layer", index+1)), nil
	}
	builder, err := r.job.NewBuilder(size, mapfile.DefaultRules, mapfile.DefaultTileset)
	if err != nil {
		return nil, err
	}
	r.builder = builder
	return builder.EnsureLayer(tilemap.Floor), r.job.CheckCellLimit(layerCount * size.X * size.Y)
}

// readCells fills layer. Its first transparent blank cell defines how it encodes an empty
// cell, and is stored under `foreign:` so that an export writes the same bytes.
func (r *reader) readCells(layer *exchange.LayerBuilder) error {
	size := r.builder.Size
	emptyCell, hasEmptyCell := newEmptyCell(), false
	var current, previous cell
	var id tilemap.ID
	for index := 0; index < size.X*size.Y && r.builder.Err() == nil; index++ {
		if _, err := io.ReadFull(r.input, current[:]); err != nil {
			return r.wrapReadError(err)
		}
		if index == 0 || current != previous {
			if !hasEmptyCell && current.isTransparent() && current.decodeGlyph() == " " {
				emptyCell, hasEmptyCell = current, true
			}
			previous, id = current, tilemap.Empty
			if current != emptyCell {
				id = r.findOrAddTile(current, layer.Name)
			}
		}
		layer.Set(tilemap.Pt(index/size.Y, index%size.Y), id)
	}
	layer.Foreign = exchange.Record{"code": float64(emptyCell.code()), "fg": string(emptyCell.foreground())}.ToForeign(formatKey)
	return r.builder.Err()
}

func (r *reader) findOrAddTile(c cell, layerName string) tilemap.ID {
	if id, found := r.tileIDs[c]; found {
		return id
	}
	tile := tilemap.Tile{Name: fmt.Sprintf("c%d_%x_%x", c.code(), c[4:7], c[7:]), Glyph: c.decodeGlyph(), FG: c.foreground(), Layer: layerName}
	if !c.isTransparent() {
		tile.BG = c.background()
	}
	// The code is stored where an export could not derive the same cell from the tile.
	if code, _ := encodeGlyph(tile.Glyph); code != c.code() || c.isTransparent() {
		tile.Foreign = exchange.Record{"code": float64(c.code())}.ToForeign(formatKey)
	}
	if c.code() > maxCP437Code {
		r.job.Warnf("glyph codes above 255 belong to a custom font, so they are drawn as ?; an export keeps them")
	}
	r.tileIDs[c] = r.builder.AddTile(tile)
	return r.tileIDs[c]
}
