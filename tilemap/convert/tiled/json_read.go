package tiled

import (
	"cmp"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"tilery/internal/diag"
	"tilery/tilemap/convert/exchange"
)

// jsonReader builds plain data from tokens. Unlike json.Unmarshal, it enforces the document
// limits while it reads, and keeps large integers exact.
type jsonReader struct {
	decoder                 *jsontext.Decoder
	valueCount, objectCount int
	reportOffset            func(offset int) error // may be nil
}

func newJSONReader(text string) *jsonReader {
	decoder := jsontext.NewDecoder(strings.NewReader(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return &jsonReader{decoder: decoder}
}

func parseJSON(job *exchange.Job, fileName, text string) (record, error) {
	reader := newJSONReader(text)
	reader.reportOffset = func(offset int) error { return job.ReportProgress(offset, len(text)) }
	value, err := reader.readValue("")
	if err != nil {
		offset := reader.decoder.InputOffset()
		if syntaxErr, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			offset = syntaxErr.ByteOffset
			err = fmt.Errorf("the JSON is truncated or malformed (%w)", syntaxErr.Err)
		}
		line := strings.Count(text[:min(int(offset), len(text))], "\n") + 1
		return nil, diag.Errorf(diag.Pos{File: fileName, Line: line}, "%v", err)
	}
	root := exchange.AsRecord(value)
	switch { // files from before Tiled 1.0 have no type
	case root.Has("type"):
	case root.Has("orientation"):
		root["type"] = "map"
	case root.Has("tilewidth"):
		root["type"] = "tileset"
	}
	walkElements(root.Text("type"), root, normalizeJSONElement)
	return root, nil
}

// parseJSONValue parses text that consists of exactly one JSON value.
func parseJSONValue(text string) (any, bool) {
	reader := newJSONReader(text)
	value, err := reader.readValue("")
	if err != nil {
		return nil, false
	}
	_, err = reader.decoder.ReadToken()
	return value, errors.Is(err, io.EOF)
}

// readValue reads the next value. key is the name of the nearest enclosing object member.
func (r *jsonReader) readValue(key string) (any, error) {
	const valuesPerElement, levelsPerElement = 8, 2 // an element is an object in an array
	r.valueCount++
	if r.valueCount > valuesPerElement*maxElements {
		return nil, errTooManyElements
	}
	if r.decoder.StackDepth() > levelsPerElement*maxDepth {
		return nil, errTooDeep
	}
	token, err := r.decoder.ReadToken()
	if err != nil {
		return nil, err
	}
	switch token.Kind() {
	case jsontext.KindBeginArray:
		return r.readArray(key)
	case jsontext.KindBeginObject:
		return r.readObject(key)
	case jsontext.KindString:
		return token.String(), nil
	case jsontext.KindTrue, jsontext.KindFalse:
		return token.Bool(), nil
	case jsontext.KindNumber:
		number, ok := parseExactNumber(token.String())
		if !ok {
			return nil, fmt.Errorf("the number %.40s is out of range", token.String())
		}
		return number, nil
	}
	return nil, nil
}

func (r *jsonReader) readArray(key string) ([]any, error) {
	items := []any{}
	for r.decoder.PeekKind() != jsontext.KindEndArray {
		if key == "objects" {
			if err := r.countObject(); err != nil {
				return nil, err
			}
		}
		item, err := r.readValue(key)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	_, err := r.decoder.ReadToken()
	return items, err
}

func (r *jsonReader) countObject() error {
	r.objectCount++
	switch {
	case r.objectCount > maxObjects:
		return errTooManyObjects
	case r.objectCount%objectsPerReport == 0 && r.reportOffset != nil:
		return r.reportOffset(int(r.decoder.InputOffset()))
	}
	return nil
}

func (r *jsonReader) readObject(key string) (map[string]any, error) {
	members := map[string]any{}
	for {
		token, err := r.decoder.ReadToken()
		if err != nil || token.Kind() == jsontext.KindEndObject {
			return members, err
		}
		name := token.String()
		if name == "data" && (key == "layers" || key == "chunks") {
			members[name], err = r.readTileData()
		} else {
			members[name], err = r.readValue(name)
		}
		if err != nil {
			return nil, err
		}
	}
}

// readTileData returns a base64 string, or the elements of an array as CSV text.
// A list of millions of boxed numbers would be slow and large.
func (r *jsonReader) readTileData() (string, error) {
	value, err := r.decoder.ReadValue()
	if err != nil {
		return "", err
	}
	switch value.Kind() {
	case jsontext.KindBeginArray:
		return string(value[1 : len(value)-1]), nil
	case jsontext.KindString:
		text, err := jsontext.AppendUnquote(nil, value)
		return string(text), err
	case jsontext.KindNull:
		return "", nil
	}
	return "", errors.New("a layer's data must be an array or a string")
}

// normalizeJSONElement converts element to the form that parseXML produces.
func normalizeJSONElement(tag string, element record) {
	if tag == "tileset" {
		convertTileTables(element)
	}
	if values := element.Record("properties"); values != nil { // before Tiled 1.2
		types := element.Record("propertytypes")
		deleteKeys(element, "properties", "propertytypes")
		for _, name := range values.SortedKeys() {
			element.Append("properties", record{"name": name, "type": types[name], "value": values[name]})
		}
	}
	walkProperties(element, normalizeJSONProperty)
	if tag == "layer" {
		element["encoding"] = cmp.Or(element.Text("encoding"), "csv")
		if element.Text("compression") == "" {
			delete(element, "compression")
		}
	}
	if element.Has("template") { // a default value overrides the template's, so it must stay
		return
	}
	for _, attr := range getDefaults(tag) {
		if element[attr.name] == attr.value {
			delete(element, attr.name)
		}
	}
}

// normalizeJSONProperty converts the members of a class value, which are untyped in JSON,
// to child properties, and the elements of a list value to items.
func normalizeJSONProperty(property record) {
	switch value := property["value"].(type) {
	case map[string]any:
		delete(property, "value")
		property["type"] = "class"
		property["properties"] = []any{}
		for _, name := range record(value).SortedKeys() {
			property.Append("properties", record{"name": name, "value": value[name]})
		}
	case []any:
		delete(property, "value")
		property["type"] = "list"
		for _, item := range value {
			typedItem := exchange.AsRecord(item)
			if !typedItem.Has("type") || !typedItem.Has("value") {
				typedItem = record{"value": item}
			}
			property.Append("items", typedItem)
		}
	default:
		if !property.Has("type") {
			property["type"] = inferPropertyType(value)
		}
	}
	maps.DeleteFunc(property, func(key string, value any) bool { return value == nil || key == "type" && value == "string" })
}

// convertTileTables converts the tables keyed by tile ID, from before Tiled 1.2, to a list of tiles.
func convertTileTables(tileset record) {
	if tileset.List("tiles") != nil {
		return
	}
	tiles := record{}
	maps.Copy(tiles, tileset.Record("tiles"))
	for id, properties := range tileset.Record("tileproperties") {
		tile := record{"properties": properties, "propertytypes": tileset.Record("tilepropertytypes")[id]}
		maps.Copy(tile, tiles.Record(id))
		tiles[id] = tile.ToMap()
	}
	deleteKeys(tileset, "tiles", "tileproperties", "tilepropertytypes")
	compareNumerically := func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }
	for _, key := range slices.SortedFunc(maps.Keys(tiles), compareNumerically) {
		tile := tiles.Record(key)
		if id, err := strconv.Atoi(key); err == nil && tile != nil {
			tile["id"] = float64(id)
			tileset.Append("tiles", tile)
		}
	}
}
