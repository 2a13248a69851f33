// Package aseprite decodes the first frame of an Aseprite file (.ase, .aseprite), which LDtk
// accepts as a tileset's image. It draws every visible layer with the normal blend mode, and
// does not support tilemap layers. It imports only the standard library.
package aseprite

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
)

// These types are the fixed parts of the file's structures, in little-endian byte order.
type (
	fileHeader struct {
		FileSize                    uint32
		Magic, FrameCount           uint16
		Width, Height, BitsPerPixel uint16
		Flags                       uint32
		_                           [10]byte
		TransparentIndex            uint8
		_                           [99]byte
	}
	frameHeader struct {
		Size uint32
		_    [12]byte
	}
	chunkHeader struct {
		Size uint32
		Type uint16
	}
	layerHeader struct {
		Flags, Type, Depth uint16
		_                  [6]byte
		Opacity            uint8
	}
	celHeader struct {
		LayerIndex    uint16
		X, Y          int16
		Opacity       uint8
		Type          uint16
		_             [7]byte
		Width, Height uint16
	}
	paletteHeader struct {
		Size, First, Last uint32
		_                 [8]byte
	}
)

const (
	fileMagic = 0xa5e0

	hasLayerOpacityFlag = 1 // of the file

	visibleFlag    = 1 // of a layer
	backgroundFlag = 8
	referenceFlag  = 64

	oldPaletteChunk = 0x0004
	layerChunk      = 0x2004
	celChunk        = 0x2005
	paletteChunk    = 0x2019

	rawCel        = 0
	compressedCel = 2
)

var errTruncated = errors.New("the Aseprite file is truncated")

// HasSignature reports whether data starts like an Aseprite file.
func HasSignature(data []byte) bool {
	return len(data) >= 6 && binary.LittleEndian.Uint16(data[4:]) == fileMagic
}

// decoder holds the first frame of a file.
type decoder struct {
	header           fileHeader
	palette          [256]color.NRGBA
	hasNewPalette    bool
	layers           []layer
	isVisibleAtDepth []bool // of the most recent layer at each depth of the group tree
}

type layer struct {
	layerHeader
	isVisible bool   // it and all of its groups
	cel       []byte // the content of its cel chunk; nil if it has none
}

// Decode returns the first frame of the file data. It fails, before allocating the pixels, if the
// canvas has more than maxPixels, or if the layers together have more than four times as many.
func Decode(data []byte, maxPixels int) (image.Image, error) {
	var d decoder
	if err := d.readFirstFrame(bytes.NewBuffer(data)); err != nil {
		return nil, err
	}
	width, height := int(d.header.Width), int(d.header.Height)
	if int64(width)*int64(height) > int64(maxPixels) {
		return nil, fmt.Errorf("it is %d by %d pixels; an image can have at most %d pixels", width, height, maxPixels)
	}
	canvas := image.NewNRGBA(image.Rect(0, 0, width, height))
	remainingPixels := 4 * int64(maxPixels)
	for _, layer := range d.layers {
		if !layer.isVisible || layer.cel == nil {
			continue
		}
		var cel celHeader
		content := bytes.NewBuffer(layer.cel)
		if err := readStruct(content, &cel); err != nil {
			return nil, err
		}
		pixelCount := int64(cel.Width) * int64(cel.Height)
		remainingPixels -= pixelCount
		if remainingPixels < 0 || pixelCount > int64(maxPixels) {
			return nil, errors.New("its layers have too many pixels; export it as a PNG")
		}
		if err := d.drawCel(canvas, layer, cel, content); err != nil {
			return nil, err
		}
	}
	return canvas, nil
}

func readStruct(reader io.Reader, target any) error {
	if binary.Read(reader, binary.LittleEndian, target) != nil {
		return errTruncated
	}
	return nil
}

// readBody returns the rest of a structure of totalSize bytes, whose header has been read from buffer.
func readBody(buffer *bytes.Buffer, header any, totalSize uint32) (*bytes.Buffer, error) {
	bodySize := int64(totalSize) - int64(binary.Size(header))
	if bodySize < 0 || bodySize > int64(buffer.Len()) {
		return nil, errTruncated
	}
	return bytes.NewBuffer(buffer.Next(int(bodySize))), nil
}

func (d *decoder) readFirstFrame(file *bytes.Buffer) error {
	var frame frameHeader
	if readStruct(file, &d.header) != nil || readStruct(file, &frame) != nil {
		return errTruncated
	}
	if bits := d.header.BitsPerPixel; bits != 8 && bits != 16 && bits != 32 {
		return fmt.Errorf("the Aseprite file has an unknown colour depth of %d bits", bits)
	}
	chunks, err := readBody(file, frame, frame.Size)
	for err == nil && chunks.Len() > 0 {
		err = d.readChunk(chunks)
	}
	return err
}

func (d *decoder) readChunk(chunks *bytes.Buffer) error {
	var header chunkHeader
	if err := readStruct(chunks, &header); err != nil {
		return err
	}
	body, err := readBody(chunks, header, header.Size)
	switch {
	case err != nil:
		return err
	case header.Type == layerChunk:
		return d.readLayer(body)
	case header.Type == paletteChunk:
		return d.readPalette(body)
	case header.Type == oldPaletteChunk && !d.hasNewPalette:
		return d.readOldPalette(body)
	case header.Type == celChunk && body.Len() >= 2:
		if layerIndex := int(binary.LittleEndian.Uint16(body.Bytes())); layerIndex < len(d.layers) {
			d.layers[layerIndex].cel = body.Bytes()
		}
	}
	return nil
}

func (d *decoder) readLayer(body *bytes.Buffer) error {
	var added layer
	if err := readStruct(body, &added.layerHeader); err != nil {
		return err
	}
	depth := min(int(added.Depth), len(d.isVisibleAtDepth))
	added.isVisible = added.Flags&(visibleFlag|referenceFlag) == visibleFlag && (depth == 0 || d.isVisibleAtDepth[depth-1])
	if d.header.Flags&hasLayerOpacityFlag == 0 {
		added.Opacity = 255
	}
	d.isVisibleAtDepth = append(d.isVisibleAtDepth[:depth], added.isVisible)
	d.layers = append(d.layers, added)
	return nil
}

func (d *decoder) readPalette(body *bytes.Buffer) error {
	const hasNameFlag = 1
	var header paletteHeader
	err := readStruct(body, &header)
	for index := header.First; err == nil && index <= min(header.Last, 255); index++ {
		var entry struct {
			Flags uint16
			Color color.NRGBA
		}
		err = readStruct(body, &entry)
		d.palette[index] = entry.Color
		if err == nil && entry.Flags&hasNameFlag != 0 {
			var nameLength uint16
			err = readStruct(body, &nameLength)
			body.Next(int(nameLength))
		}
	}
	d.hasNewPalette = true
	return err
}

func (d *decoder) readOldPalette(body *bytes.Buffer) error {
	var packetCount uint16
	var index uint8
	err := readStruct(body, &packetCount)
	for ; err == nil && packetCount > 0; packetCount-- {
		var packet struct{ SkipCount, ColorCount uint8 }
		err = readStruct(body, &packet)
		index += packet.SkipCount
		for i := 0; err == nil && i <= int(packet.ColorCount-1); i++ { // a count of 0 means 256
			var rgb [3]uint8
			err = readStruct(body, &rgb)
			d.palette[index] = color.NRGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 255}
			index++
		}
	}
	return err
}

// drawCel composites the cel of layer, whose pixel data is in content, over canvas.
func (d *decoder) drawCel(canvas *image.NRGBA, layer layer, cel celHeader, content io.Reader) error {
	if cel.Type == compressedCel {
		decompressed, err := zlib.NewReader(content)
		if err != nil {
			return errTruncated
		}
		content = decompressed
	} else if cel.Type != rawCel {
		return errors.New("it has a tilemap layer; export it as a PNG")
	}
	pixels := image.NewNRGBA(image.Rect(0, 0, int(cel.Width), int(cel.Height)).Add(image.Pt(int(cel.X), int(cel.Y))))
	bytesPerPixel := int(d.header.BitsPerPixel / 8)
	row := make([]byte, bytesPerPixel*int(cel.Width))
	for y := range int(cel.Height) {
		if _, err := io.ReadFull(content, row); err != nil {
			return errTruncated
		}
		for x := range int(cel.Width) {
			pixels.SetNRGBA(int(cel.X)+x, int(cel.Y)+y, d.decodePixel(row[x*bytesPerPixel:][:bytesPerPixel], layer))
		}
	}
	opacity := image.NewUniform(color.Alpha{A: uint8(int(layer.Opacity) * int(cel.Opacity) / 255)})
	draw.DrawMask(canvas, pixels.Rect, pixels, pixels.Rect.Min, opacity, image.Point{}, draw.Over)
	return nil
}

// decodePixel converts an RGBA, a greyscale or an indexed pixel, which have 4, 2 and 1 bytes.
func (d *decoder) decodePixel(pixel []byte, layer layer) color.NRGBA {
	switch {
	case len(pixel) == 4:
		return color.NRGBA{R: pixel[0], G: pixel[1], B: pixel[2], A: pixel[3]}
	case len(pixel) == 2:
		return color.NRGBA{R: pixel[0], G: pixel[0], B: pixel[0], A: pixel[1]}
	case pixel[0] == d.header.TransparentIndex && layer.Flags&backgroundFlag == 0:
		return color.NRGBA{}
	}
	return d.palette[pixel[0]]
}
