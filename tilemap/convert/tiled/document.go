package tiled

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"strings"

	"tilery/internal/diag"
	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

type record = exchange.Record

// formatKey is the key of this package's metadata under `foreign:`.
const formatKey = "tiled"

// Limits of one document. They keep the imported map within the limits of a map file.
const (
	maxDepth    = 40
	maxElements = 1_000_000
	maxObjects  = 100_000
)

// objectsPerReport is the number of objects between two reports of progress.
const objectsPerReport = 1024

var (
	errTooManyObjects  = fmt.Errorf("the file has more than the %d objects that an import allows; split the map", maxObjects)
	errTooManyElements = fmt.Errorf("the file has more than %d objects, properties and other elements; split the map", maxElements)
	errTooDeep         = fmt.Errorf("the file is nested more than %d levels deep", maxDepth)
)

// Values of a layer's "type".
const (
	tileLayerType   = "tilelayer"
	objectLayerType = "objectgroup"
	imageLayerType  = "imagelayer"
	groupLayerType  = "group"
)

// parseDocument parses a map, a tileset or a template; the result's "type" says which.
// The syntax is chosen by the content of data. fileName is used only in errors.
func parseDocument(job *exchange.Job, fileName, data string) (record, error) {
	text, err := job.DecodeXML(fileName, data)
	if err != nil {
		return nil, err
	}
	// Counting is much cheaper than allocating the records first.
	if strings.Count(text, "<property ")+strings.Count(text, `"value"`) > maxElements {
		return nil, diag.Errorf(diag.Pos{File: fileName}, "%v", errTooManyElements)
	}
	if err := job.CheckMemory(estimateMemory(text)); err != nil {
		return nil, err
	}
	if index := strings.IndexAny(text, "<{"); index >= 0 && text[index] == '{' {
		return parseJSON(job, fileName, text)
	}
	return parseXML(job, fileName, text)
}

// estimateMemory returns the bytes that importing text needs, apart from its layers. Each element
// becomes a record, an object also becomes a cell with its metadata, and tile data is copied.
func estimateMemory(text string) int64 {
	const bytesPerElement, bytesPerObject = 600, 2000
	countAll := func(substrings ...string) (count int64) {
		for _, substring := range substrings {
			count += int64(strings.Count(text, substring))
		}
		return count
	}
	elementCount := countAll("<", "{") - countAll("</", "<properties>", "<tile gid=", "<tile/>")
	objectCount := countAll("<object ", `"rotation"`)
	return bytesPerElement*min(elementCount, maxElements) + bytesPerObject*min(objectCount, maxObjects) + 2*int64(len(text))
}

// iterateLayers yields every layer of parent from the bottom up, each group before its children.
func iterateLayers(parent record) iter.Seq2[record, layerState] {
	return func(yield func(record, layerState) bool) { yieldLayers(parent, newRootState(), yield) }
}

func yieldLayers(parent record, inherited layerState, yield func(record, layerState) bool) bool {
	for _, layer := range parent.Records("layers") {
		state := inherited.combineWith(layer)
		if !yield(layer, state) || !yieldLayers(layer, state, yield) {
			return false
		}
	}
	return true
}

// filterLayers removes the layers of parent, at any depth, for which shouldKeep is false.
func filterLayers(parent record, shouldKeep func(layer record) bool) {
	layers := parent.Records("layers")
	delete(parent, "layers")
	for _, layer := range layers {
		if shouldKeep(layer) {
			filterLayers(layer, shouldKeep)
			parent.Append("layers", layer)
		}
	}
}

func deleteKeys(target record, keys ...string) {
	for _, key := range keys {
		delete(target, key)
	}
}

// getClass returns the class of an object or a tile. Tiled 1.9 stores it as "class",
// and all other versions as "type".
func getClass(element record) string { return cmp.Or(element.Text("class"), element.Text("type")) }

// getBounds returns the rectangle given by the x, y, width and height of element.
func getBounds(element record) tilemap.Rect {
	corner := tilemap.Pt(element.Int("x"), element.Int("y"))
	size := tilemap.Pt(max(element.Int("width"), 0), max(element.Int("height"), 0))
	return tilemap.Rect{Min: corner, Max: corner.Add(size)}
}

// setIntegers stores values in target as float64, the number type of plain data.
func setIntegers(target record, values map[string]int) record {
	for key, value := range values {
		target[key] = float64(value)
	}
	return target
}

// getMetadata returns this package's part of a `foreign:` value, or nil.
func getMetadata(foreign any) record { return exchange.GetMetadata(foreign, formatKey) }

// addMetadata returns foreign, which it does not modify, with metadata as this package's part.
func addMetadata(foreign any, metadata record) any {
	result := record{}
	maps.Copy(result, asRecord(foreign))
	result[formatKey] = metadata.ToMap()
	return result.ToMap()
}

func asRecord(value any) record { return exchange.AsRecord(value) }

// newAddedMarker returns the `foreign:` value of something that an import adds and an export omits.
func newAddedMarker() any { return exchange.NewAddedMarker(formatKey) }

func isAdded(foreign any) bool { return exchange.IsAdded(foreign, formatKey) }

func encodePoint(point tilemap.Point) any { return []any{float64(point.X), float64(point.Y)} }

// getPoint returns the point that encodePoint stored under key, or the zero point.
func getPoint(metadata record, key string) tilemap.Point {
	pair := metadata.List(key)
	if len(pair) < 2 {
		return tilemap.Point{}
	}
	x, _ := pair[0].(float64)
	y, _ := pair[1].(float64)
	return tilemap.Pt(exchange.FloorToInt(x), exchange.FloorToInt(y))
}
