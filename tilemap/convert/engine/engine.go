// Package engine writes a map as JSON that a game engine can load directly.
// It may not import convert, and writes no file.
package engine

import (
	"bufio"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"
	"strconv"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// writer formats the document's outline itself, because a JSON encoder cannot put each map
// row on one line. Write errors are deferred until Flush.
type writer struct {
	*bufio.Writer
	m *tilemap.Map
}

// Write writes the size of m, each layer's tile names in row order, the cells that have
// data, and whether each cell is passable. If includesSprites is true, it also describes the art of each tile.
func Write(job *exchange.Job, m *tilemap.Map, includesSprites bool, output io.Writer) error {
	quotedNames := []string{`""`} // by tile ID
	for id, tile := range m.Tileset().All() {
		quotedNames = append(quotedNames, quoteString(tile.Name))
		if exchange.HasScripts(tile.Scripts) && m.CountTiles(tilemap.Match{id}) > 0 {
			job.Warnf("JSON identifies tiles by name only, so the scripts of the tile %q are left out", tile.Name)
		}
	}
	w := writer{bufio.NewWriterSize(output, 64<<10), m}
	fmt.Fprintf(w, "{\n  \"size\": [%d, %d],", m.Size().X, m.Size().Y)
	if includesSprites {
		w.writeSprites(job)
	}
	w.writeText("\n  \"layers\": [")
	for i, layer := range m.Layers() {
		w.writeSeparator(i)
		fmt.Fprintf(w, "\n    {\n      \"name\": %s,", quoteString(layer.Name()))
		w.writeLayerStyle(layer.Style())
		w.writeText("\n      \"tiles\": ")
		w.writeGrid("      ", func(position tilemap.Point) string { return quotedNames[layer.At(position)] })
		w.writeText(",\n      \"cells\": [")
		if err := w.writeCells(layer); err != nil {
			return job.Errorf(0, "%v", err)
		}
		w.writeText("]\n    }")
	}
	w.writeText("\n  ],\n  \"passable\": ")
	w.writeGrid("  ", func(position tilemap.Point) string { return strconv.FormatBool(m.IsPassable(position)) })
	w.writeText("\n}\n")
	return w.Flush()
}

func (w writer) writeText(text string) { _, _ = w.WriteString(text) }

// writeSeparator writes the comma that precedes the array element at index.
func (w writer) writeSeparator(index int) {
	if index > 0 {
		_ = w.WriteByte(',')
	}
}

// writeGrid writes an array of formatCell's result for every cell, with a line for each row.
func (w writer) writeGrid(indent string, formatCell func(tilemap.Point) string) {
	w.writeText("[")
	for position := range tilemap.IteratePoints(w.m.Bounds()) {
		w.writeSeparator(position.X + position.Y)
		if position.X == 0 {
			w.writeText("\n  " + indent)
		}
		w.writeText(formatCell(position))
	}
	w.writeText("\n" + indent + "]")
}

// writeCells writes an object for each cell of layer that has a name, properties, scripts or a placement.
func (w writer) writeCells(layer *tilemap.Layer) error {
	cellCount := 0
	for position, data := range layer.AllData() {
		if !exchange.HasCellData(data) && data.Placement == nil {
			continue
		}
		encoded, err := marshalValue(describeCell(layer, position, data))
		if err != nil {
			return fmt.Errorf("the properties of the %s cell at %d,%d cannot be written as JSON (%w)", layer.Name(), position.X, position.Y, err)
		}
		w.writeSeparator(cellCount)
		fmt.Fprintf(w, "\n        %s", encoded)
		cellCount++
	}
	return nil
}

func describeCell(layer *tilemap.Layer, position tilemap.Point, data *tilemap.Data) map[string]any {
	cell := map[string]any{"at": [2]int{position.X, position.Y}, "tile": layer.Tile(position).Name}
	if data.Name != "" {
		cell["name"] = data.Name
	}
	if len(data.Props) > 0 {
		cell["props"] = data.Props
	}
	if data.Placement != nil {
		cell["placement"] = describePlacement(data.Placement)
	}
	for hook, script := range data.Scripts {
		if script.Code != "" {
			cell[tilemap.Hook(hook).String()] = script.Code
		}
	}
	return cell
}

// marshalValue sorts object keys, and escapes text so that it is safe inside an HTML script.
func marshalValue(value any) ([]byte, error) {
	return json.Marshal(value, json.Deterministic(true),
		jsontext.AllowInvalidUTF8(true), jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true))
}

func quoteString(text string) string {
	quoted, _ := marshalValue(text) // cannot fail for a string
	return string(quoted)
}
