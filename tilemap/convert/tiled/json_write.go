package tiled

import (
	"encoding/json/jsontext"
	"math"
	"strconv"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// formatJSON returns the TMJ text of document, which it modifies.
func formatJSON(job *exchange.Job, document record) []byte {
	walkElements("map", document, func(tag string, element record) {
		if element.Has("imagedata") {
			job.Warnf("TMJ cannot store an embedded image; export as .tmx to keep it")
			deleteKeys(element, "imagedata", "imageformat")
		}
		convertElementToJSON(tag, element)
	})
	return append(appendJSON(nil, document.ToMap(), 0), '\n')
}

// convertElementToJSON is the inverse of normalizeJSONElement. Game engines depend on the
// keys that Tiled always writes.
func convertElementToJSON(tag string, element record) {
	setDefault := func(key string, value any) {
		if !element.Has(key) {
			element[key] = value
		}
	}
	if !element.Has("template") && !element.Has("source") {
		for _, attr := range getDefaults(tag) {
			if attr.name != "type" || !element.Has("class") {
				setDefault(attr.name, attr.value)
			}
		}
	}
	for _, property := range element.Records("properties") {
		convertPropertyToJSON(property)
	}
	switch tag {
	case "map":
		setDefault("layers", []any{})
		setDefault("tilesets", []any{})
		setDefault("infinite", false)
	case groupLayerType:
		setDefault("layers", []any{})
	case objectLayerType:
		setDefault("objects", []any{})
	case imageLayerType:
		setDefault("image", "")
	case "layer":
		convertTileLayerToJSON(element)
	}
}

func convertTileLayerToJSON(layer record) {
	if layer.Text("encoding") != "base64" {
		delete(layer, "encoding")
	}
	if !layer.Has("chunks") {
		return
	}
	var bounds tilemap.Rect
	for _, chunk := range layer.Records("chunks") {
		bounds = bounds.Union(getBounds(chunk))
	}
	setIntegers(layer, map[string]int{"startx": bounds.Min.X, "starty": bounds.Min.Y, "width": bounds.Dx(), "height": bounds.Dy()})
}

func convertPropertyToJSON(property record) {
	property["value"] = buildJSONValue(property)
	deleteKeys(property, "properties", "items")
	if !property.Has("type") {
		property["type"] = "string"
	}
}

// buildJSONValue returns the value of property, with class members untyped and list items typed.
func buildJSONValue(property record) any {
	switch property.Text("type") {
	case "class":
		members := map[string]any{}
		for _, member := range property.Records("properties") {
			members[member.Text("name")] = buildJSONValue(member)
		}
		return members
	case "list":
		items := []any{}
		for _, item := range property.Records("items") {
			convertPropertyToJSON(item)
			items = append(items, item.ToMap())
		}
		return items
	}
	return property["value"]
}

// appendJSON appends value, indented to depth, with one value per line, except that tile
// data has one map row per line. jsontext.Encoder cannot mix the two layouts.
func appendJSON(output []byte, value any, depth int) []byte {
	switch value := value.(type) {
	case gidRows:
		return appendJSONContainer(output, "[]", 1, depth, func(output []byte, _ int) []byte {
			return value.appendCSV(output, strings.Repeat(" ", depth+1))
		})
	case []any:
		return appendJSONContainer(output, "[]", len(value), depth, func(output []byte, index int) []byte {
			return appendJSON(output, value[index], depth+1)
		})
	case map[string]any:
		keys := record(value).SortedKeys()
		return appendJSONContainer(output, "{}", len(keys), depth, func(output []byte, index int) []byte {
			output = append(appendJSONString(output, keys[index]), ": "...)
			return appendJSON(output, value[keys[index]], depth+1)
		})
	case nil:
		return append(output, "null"...)
	case bool:
		return strconv.AppendBool(output, value)
	case int64, uint64:
		return append(output, tilemap.FormatValue(value)...)
	case float64:
		if !math.IsInf(value, 0) && !math.IsNaN(value) {
			return jsontext.AppendFloat(output, value, 64)
		}
	case string:
		return appendJSONString(output, value)
	}
	return appendJSONString(output, tilemap.FormatValue(value))
}

func appendJSONString(output []byte, text string) []byte {
	output, _ = jsontext.AppendQuote(output, text) // invalid UTF-8 is replaced with U+FFFD
	return output
}

// appendJSONContainer appends itemCount items between the two characters of brackets.
func appendJSONContainer(output []byte, brackets string, itemCount, depth int, appendItem func(output []byte, index int) []byte) []byte {
	output = append(output, brackets[0])
	for index := range itemCount {
		if index > 0 {
			output = append(output, ',')
		}
		output = appendItem(appendLineBreak(output, depth+1), index)
	}
	if itemCount > 0 {
		output = appendLineBreak(output, depth)
	}
	return append(output, brackets[1])
}

func appendLineBreak(output []byte, depth int) []byte {
	output = append(output, '\n')
	for range depth {
		output = append(output, ' ')
	}
	return output
}
