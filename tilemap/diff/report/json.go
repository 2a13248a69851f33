package report

import (
	"math"

	"tilery/tilemap"
	"tilery/tilemap/diff"
	"tilery/tilemap/mapfile"
)

type reportJSON struct {
	Resize *resizeJSON `json:"resize,omitempty"`
	Values []valueJSON `json:"values"`
	Layers []layerJSON `json:"layers"`
}

type resizeJSON struct {
	Old     [2]int      `json:"old"`
	New     [2]int      `json:"new"`
	Columns lineChanges `json:"columns"`
	Rows    lineChanges `json:"rows"`
}

type valueJSON struct {
	Key []string `json:"key"`
	Old any      `json:"old"`
	New any      `json:"new"`
}

type layerJSON struct {
	Name   string     `json:"name"`
	Status string     `json:"status"`
	Cells  []cellJSON `json:"cells"`
}

type cellJSON struct {
	At  [2]int `json:"at"`
	Old any    `json:"old"`
	New any    `json:"new"`
}

// BuildJSON returns every change, as a value for package encoding/json.
func (r *Report) BuildJSON() any {
	result := reportJSON{Values: []valueJSON{}, Layers: []layerJSON{}}
	if r.isResized() {
		columns, rows := r.findResize()
		result.Resize = &resizeJSON{convertPoint(r.oldMap.Size()), convertPoint(r.newMap.Size()), columns, rows}
	}
	for _, change := range r.values {
		result.Values = append(result.Values, valueJSON{change.Key, convertValue(change.Old), convertValue(change.New)})
	}
	plainCells := map[string]any{"": nil} // by tile name; most cells share these
	convertCell := func(layer *tilemap.Layer, position tilemap.Point) any {
		tileName := diff.GetTileName(layer, position)
		if data := getData(layer, position); data != nil {
			values := mapfile.ListCellValues(data)
			values["tile"] = tileName
			return convertValue(values)
		}
		if _, isCached := plainCells[tileName]; !isCached {
			plainCells[tileName] = struct {
				Tile string `json:"tile"`
			}{tileName}
		}
		return plainCells[tileName]
	}
	for _, change := range r.cells.Layers {
		layer := layerJSON{change.Name, getLayerStatus(change), make([]cellJSON, 0, change.Cells.Len())}
		for position := range change.Cells.Points() {
			layer.Cells = append(layer.Cells, cellJSON{convertPoint(position), convertCell(change.Old, position), convertCell(change.New, position)})
		}
		result.Layers = append(result.Layers, layer)
	}
	return result
}

func convertPoint(point tilemap.Point) [2]int { return [2]int{point.X, point.Y} }

// convertValue returns a copy of value in which each number that JSON lacks is its YAML text, such as ".inf".
func convertValue(value any) any {
	switch value := value.(type) {
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return mapfile.FormatValue(value)
		}
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = convertValue(item)
		}
		return items
	case map[string]any:
		entries := make(map[string]any, len(value))
		for key, item := range value {
			entries[key] = convertValue(item)
		}
		return entries
	}
	return value
}
