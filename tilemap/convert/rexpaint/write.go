package rexpaint

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"image/color"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/render"
)

const (
	fileVersion   = -1
	maxLayerCount = 9 // that REXPaint opens
	bufferSize    = 64 << 10
)

// tileCell is the cell that a tile is written as. REXPaint hides the glyph of a transparent
// cell, so a tile with no background inherits that of the layers below.
type tileCell struct {
	cell
	inheritsBackground bool
}

// Write returns m as an .xp file, with a layer for each map layer that has tiles or was
// imported from REXPaint. It omits the player that an import from REXPaint added.
func Write(job *exchange.Job, m *tilemap.Map) ([]byte, error) {
	job.WarnAboutLostData(m, "REXPaint")
	m = removeAddedPlayers(m)
	layerGroups := groupLayers(job, m)
	tileCells := make([]tileCell, m.Tileset().Len()+1)
	for id, tile := range m.Tileset().All() {
		if m.CountTiles(tilemap.Match{id}) > 0 {
			tileCells[id] = encodeTile(job, render.DeriveTextForm(tile))
		}
	}
	var output bytes.Buffer
	compressor := gzip.NewWriter(&output)
	size := m.Size()
	buffer := appendIntegers(nil, fileVersion, len(layerGroups))
	backgrounds := make([][3]byte, size.X*size.Y) // of the layers written so far, in column order
	for _, layers := range layerGroups {
		buffer = appendIntegers(buffer, size.X, size.Y)
		emptyCell := getEmptyCell(layers[0])
		for index := range backgrounds {
			current := emptyCell
			for _, layer := range layers {
				id := layer.At(tilemap.Pt(index/size.Y, index%size.Y))
				if id == tilemap.Empty {
					continue
				}
				current = tileCells[id].cell
				if tileCells[id].inheritsBackground {
					copy(current[7:], backgrounds[index][:])
				} else if !current.isTransparent() {
					backgrounds[index] = [3]byte(current[7:])
				}
			}
			buffer = append(buffer, current[:]...)
			if len(buffer) > bufferSize || index == len(backgrounds)-1 {
				if _, err := compressor.Write(buffer); err != nil {
					return nil, err
				}
				buffer = buffer[:0]
			}
		}
	}
	if err := compressor.Close(); err != nil {
		return nil, err
	}
	return output.Bytes(), nil
}

// removeAddedPlayers returns m, or a copy of it without the player that Read added.
func removeAddedPlayers(m *tilemap.Map) *tilemap.Map {
	result := m
	for position := range m.Mobs().AllData() {
		if exchange.IsAddedPlayer(m.Mobs(), position, formatKey) {
			if result == m {
				result = m.Clone()
			}
			result.Mobs().SetCell(position, tilemap.Cell{})
		}
	}
	return result
}

// groupLayers returns the map layers that make up each layer of the file, from the bottom up.
func groupLayers(job *exchange.Job, m *tilemap.Map) (groups [][]*tilemap.Layer) {
	for _, layer := range m.Layers() {
		isImported := exchange.GetMetadata(layer.Foreign, formatKey) != nil
		switch {
		case layer.IsEmpty() && !isImported && layer.Name() != tilemap.Floor:
		case len(groups) == maxLayerCount:
			job.Warnf("REXPaint has %d layers, so %q is merged into the one below", maxLayerCount, layer.Name())
			groups[maxLayerCount-1] = append(groups[maxLayerCount-1], layer)
		default:
			groups = append(groups, []*tilemap.Layer{layer})
		}
	}
	return groups
}

func appendIntegers(buffer []byte, values ...int) []byte {
	for _, value := range values {
		buffer = binary.LittleEndian.AppendUint32(buffer, uint32(value))
	}
	return buffer
}

func encodeTile(job *exchange.Job, tile *tilemap.Tile) tileCell {
	foreground, hasForeground := tile.FG.RGB()
	if !hasForeground {
		foreground = color.RGBA{213, 218, 229, 255}
	}
	background, hasBackground := tile.BG.RGB()
	if !hasBackground {
		background = getTransparentColor()
	} else if background == getTransparentColor() {
		background.R-- // the nearest opaque colour
	}
	foreign := exchange.GetMetadata(tile.Foreign, formatKey)
	original := newCell(uint32(foreign.Number("code")), foreground, background)
	if foreign != nil && original.decodeGlyph() == tile.Glyph {
		return tileCell{cell: original}
	}
	code, ok := encodeGlyph(tile.Glyph)
	if !ok {
		code = uint32(exchange.PlaceholderGlyph(tile.ASCII)[0])
		job.Warnf("CP437 has no %s, so the tile %q is written as %c", tile.Glyph, tile.Name, code)
	}
	return tileCell{newCell(code, foreground, background), !hasBackground}
}

// getEmptyCell returns the encoding of an empty cell that layer was imported with, or the default.
func getEmptyCell(layer *tilemap.Layer) cell {
	foreign := exchange.GetMetadata(layer.Foreign, formatKey)
	if foreign == nil {
		return newEmptyCell()
	}
	foreground, _ := tilemap.Color(foreign.Text("fg")).RGB()
	return newCell(uint32(foreign.Number("code")), foreground, getTransparentColor())
}
