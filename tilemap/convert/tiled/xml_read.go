package tiled

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"tilery/internal/diag"
	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

type xmlReader struct {
	decoder                                     *xml.Decoder
	job                                         *exchange.Job
	depth, elementCount, objectCount, byteCount int
}

// parseXML parses text, which must already be UTF-8 whatever encoding it declares.
func parseXML(job *exchange.Job, fileName, text string) (record, error) {
	reader := &xmlReader{decoder: xml.NewDecoder(strings.NewReader(text)), job: job, byteCount: len(text)}
	reader.decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	root, err := reader.readRoot()
	if err == nil {
		return root, nil
	}
	if syntaxErr, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = fmt.Errorf("the XML is truncated or malformed (%s)", syntaxErr.Msg)
	}
	line, column := reader.decoder.InputPos()
	return nil, diag.Errorf(diag.Pos{File: fileName, Line: line, Column: column}, "%v", err)
}

func (r *xmlReader) readRoot() (record, error) {
	for {
		token, err := r.decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil, errors.New("not a Tiled file: the content is neither XML nor JSON")
		}
		if err != nil {
			return nil, err
		}
		if start, ok := token.(xml.StartElement); ok {
			root, err := r.readElement(start)
			root["type"] = start.Name.Local
			return root, err
		}
	}
}

// readContent reads to the end of the open element, calls readChild at the start of each
// child element, and returns the character data.
func (r *xmlReader) readContent(readChild func(xml.StartElement) error) (string, error) {
	r.depth++
	defer func() { r.depth-- }()
	if r.depth > maxDepth {
		return "", errTooDeep
	}
	var text strings.Builder
	for {
		token, err := r.decoder.Token()
		switch token := token.(type) {
		case xml.StartElement:
			err = readChild(token)
		case xml.CharData:
			text.Write(token)
		case xml.EndElement:
			return text.String(), nil
		}
		if err != nil {
			return "", err
		}
	}
}

// readElement returns the record of the element that start opens. The record is never nil.
func (r *xmlReader) readElement(start xml.StartElement) (record, error) {
	tag, element := start.Name.Local, parseAttributes(start)
	if err := r.checkLimits(tag, element); err != nil {
		return element, err
	}
	text, err := r.readContent(func(child xml.StartElement) error { return r.readChild(tag, element, child) })
	switch tag {
	case "text":
		element["text"] = text
	case "property", "item":
		parsePropertyValue(element, text)
	case "tile":
		parseNumberList(element, "terrain")
	case "wangtile":
		parseNumberList(element, "wangid")
	}
	return element, err
}

// checkLimits counts an element, and rejects an oversized document before its content is allocated.
func (r *xmlReader) checkLimits(tag string, element record) error {
	r.elementCount++
	if tag == "object" {
		r.objectCount++
	}
	switch {
	case r.elementCount > maxElements:
		return errTooManyElements
	case r.objectCount > maxObjects:
		return errTooManyObjects
	case tag == "map" && !element.Bool("infinite") && element.Int("width")*element.Int("height") > tilemap.MaxCells:
		return tilemap.CheckSize(getBounds(element).Size())
	case r.elementCount%objectsPerReport == 0:
		return r.job.ReportProgress(int(r.decoder.InputOffset()), r.byteCount)
	}
	return nil
}

// readChild reads the element that start opens, and stores it in parent.
func (r *xmlReader) readChild(parentTag string, parent record, start xml.StartElement) error {
	tag, specs := start.Name.Local, getChildSpecs(parentTag)
	if slices.ContainsFunc(specs, func(spec childSpec) bool { return spec.wrapperTag == tag }) {
		_, err := r.readContent(func(child xml.StartElement) error { return r.readChild(parentTag, parent, child) })
		return err
	}
	if tag == "data" {
		maps.Copy(parent, parseAttributes(start))
		return r.readTileData(parent)
	}
	child, err := r.readElement(start)
	layerType := getLayerType(tag)
	if layerType != "" {
		child["type"] = layerType
	}
	specIndex := slices.IndexFunc(specs, func(spec childSpec) bool { return spec.tag == tag })
	switch {
	case specIndex >= 0 && specs[specIndex].repeated:
		parent.Append(specs[specIndex].key, child)
	case specIndex >= 0:
		parent[specs[specIndex].key] = child.ToMap()
	case layerType != "":
		parent.Append("layers", child)
	case isShapeFlag(tag):
		parent[tag] = true
	case tag == "polygon" || tag == "polyline":
		parent[tag] = parsePoints(child.Text("points"))
	case tag == "text":
		parent[tag] = child.ToMap()
	case tag == "image":
		mergeImage(parent, child)
	default:
		r.job.Warnf("the unknown element <%.40s> in <%.40s> is omitted", tag, parentTag)
	}
	return err
}

// readTileData stores the tile data of a layer or a chunk in block. Encoded data is not decoded.
func (r *xmlReader) readTileData(block record) error {
	var gids []uint32
	text, err := r.readContent(func(start xml.StartElement) error {
		if start.Name.Local == "chunk" {
			chunk := parseAttributes(start)
			block.Append("chunks", chunk)
			return r.readTileData(chunk)
		}
		if len(gids) == tilemap.MaxCells {
			return fmt.Errorf("the layer has more than %d tiles", tilemap.MaxCells)
		}
		gid, err := parseGIDAttribute(start)
		if err != nil {
			return err
		}
		gids = append(gids, gid)
		return r.decoder.Skip()
	})
	text = strings.TrimSpace(text)
	if len(gids) > 0 {
		block["data"] = gids
	} else if text != "" {
		block["data"] = text
	}
	return err
}

// parseGIDAttribute returns the gid of a <tile> element, or 0 if it has none.
func parseGIDAttribute(start xml.StartElement) (uint32, error) {
	for _, attr := range start.Attr {
		if attr.Name.Local == "gid" {
			gid, err := strconv.ParseUint(strings.TrimSpace(attr.Value), 10, 32)
			if err != nil {
				return 0, fmt.Errorf("%.20q is not a tile ID", attr.Value)
			}
			return uint32(gid), nil
		}
	}
	return 0, nil
}

func parseAttributes(start xml.StartElement) record {
	element := make(record, len(start.Attr))
	for _, attr := range start.Attr {
		name := attr.Name.Local
		if attr.Name.Space != "" || name == "xmlns" {
			continue
		}
		if isStringAttribute(name) {
			element[name] = attr.Value
			continue
		}
		number, isNumber := parseFloat(attr.Value)
		switch {
		case isBooleanAttribute(name):
			element[name] = number != 0 || strings.EqualFold(attr.Value, "true")
		case isNumber:
			element[name] = number
		default:
			element[name] = attr.Value
		}
	}
	return element
}

// parseFloat parses a finite number, and ignores surrounding white space.
func parseFloat(text string) (float64, bool) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
}

// parseExactNumber is parseFloat, except that an integer which float64 cannot
// represent exactly is returned as an int64 or a uint64.
func parseExactNumber(text string) (any, bool) {
	number, ok := parseFloat(text)
	if ok && math.Abs(number) >= 1<<53 {
		return tilemap.ParseNumber(strings.TrimSpace(text))
	}
	return number, ok
}

// parsePropertyValue converts the value of property to its declared type. Tiled writes a
// multi-line string as the element's content instead of a value attribute.
func parsePropertyValue(property record, content string) {
	value, ok := property["value"].(string)
	if !ok {
		value = content
		property["value"] = value
	}
	switch property.Text("type") {
	case "string":
		delete(property, "type")
	case "class", "list":
		delete(property, "value")
	case "bool":
		property["value"] = value != "" && value != "0" && !strings.EqualFold(value, "false")
	case "int", "float", "object":
		if number, ok := parseExactNumber(value); ok {
			property["value"] = number
		}
	}
}

// parseNumberList replaces the string element[key] with a list. The string is comma-separated,
// where an empty field is -1, or is a Wang ID of eight hexadecimal digits from before Tiled 1.5.
func parseNumberList(element record, key string) {
	text, ok := element[key].(string)
	if !ok {
		return
	}
	var list []any
	if packed, err := strconv.ParseUint(text, 0, 32); err == nil && key == "wangid" {
		for index := range 8 {
			list = append(list, float64(packed>>(4*index)&15))
		}
	} else {
		for _, field := range strings.SplitN(text, ",", 8) {
			number, ok := parseFloat(field)
			if !ok {
				number = -1
			}
			list = append(list, number)
		}
	}
	element[key] = list
}

func parsePoints(text string) []any {
	points := []any{}
	for pair := range strings.FieldsSeq(text) {
		xText, yText, _ := strings.Cut(pair, ",")
		x, isValidX := parseFloat(xText)
		y, isValidY := parseFloat(yText)
		if isValidX && isValidY {
			points = append(points, map[string]any{"x": x, "y": y})
		}
	}
	return points
}

// mergeImage stores the attributes of an <image> element in parent, where Tiled's JSON has them.
func mergeImage(parent, image record) {
	if transparentColor := image.Text("trans"); transparentColor != "" {
		image["trans"] = "#" + strings.TrimPrefix(transparentColor, "#")
	}
	for _, attr := range imageAttributes {
		if image.Has(attr.name) {
			parent[attr.parentKey] = image[attr.name]
		}
	}
	if embeddedData := image.Text("data"); embeddedData != "" {
		parent["imagedata"] = embeddedData
	}
}
