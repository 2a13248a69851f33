package tiled

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

var (
	attributeNamePattern = regexp.MustCompile(`^[A-Za-z_][\w.-]*$`)

	// attributeOrder is the order in which Tiled writes attributes. Following it keeps diffs small.
	attributeOrder = []string{
		"version", "tiledversion", "orientation", "renderorder", "compressionlevel", "color", "draworder", "firstgid", "id",
		"template", "source", "name", "type", "class", "propertytype", "gid", "x", "y", "width", "height",
		"tilewidth", "tileheight", "spacing", "margin", "tilecount", "columns", "infinite", "encoding", "value",
	}
)

// xmlWriter formats a document as Tiled does. xml.Encoder cannot write self-closing tags.
type xmlWriter struct {
	bytes.Buffer
	job *exchange.Job
	// ranks is negative for the names in attributeOrder, so that all other names sort after them.
	ranks map[string]int
}

func formatXML(job *exchange.Job, document record) []byte {
	writer := &xmlWriter{job: job, ranks: map[string]int{}}
	for index, name := range attributeOrder {
		writer.ranks[name] = index - len(attributeOrder)
	}
	writer.WriteString(xml.Header)
	writer.writeElement("", "map", document)
	return writer.Bytes()
}

func (w *xmlWriter) writeElement(indent, tag string, element record) {
	childIndent := indent + " "
	w.writeTag(indent, tag, w.selectAttributes(tag, element), func() {
		for _, spec := range getChildSpecs(tag) {
			w.writeChildren(childIndent, spec, element)
			if spec == propertiesSpec { // a tileset's image precedes its tiles
				w.writeImage(childIndent, element)
			}
		}
		for _, layer := range element.Records("layers") {
			if layerTag := getLayerTag(layer.Text("type")); getLayerType(layerTag) != "" {
				w.writeElement(childIndent, layerTag, layer)
			}
		}
		switch tag {
		case "layer":
			w.writeTileData(childIndent, element)
		case "object":
			w.writeShape(childIndent, element)
		}
	})
}

// selectAttributes returns the entries of element that XML stores as attributes.
func (w *xmlWriter) selectAttributes(tag string, element record) []attribute {
	isMapOrLayer := tag == "map" || getLayerType(tag) != ""
	attributes := make([]attribute, 0, len(element))
	for _, key := range element.SortedKeys() {
		value := element[key]
		valueType := inferPropertyType(value)
		switch {
		case strings.HasPrefix(key, "image") || key == "transparentcolor" || isShapeFlag(key):
		case isMapOrLayer && slices.Contains([]string{"type", "startx", "starty", "encoding", "compression", "data"}, key):
		case valueType == "list" && (key == "terrain" || key == "wangid"):
			attributes = append(attributes, attribute{key, formatNumberList(element.List(key))})
		case valueType == "list" || valueType == "class":
			w.warnIfUnsupported(tag, key)
		case valueType == "bool" && key == "value":
			attributes = append(attributes, attribute{key, strconv.FormatBool(value == true)})
		default:
			attributes = append(attributes, attribute{key, value})
		}
	}
	return attributes
}

// warnIfUnsupported warns about a JSON array or object, stored under key, that has no XML element.
func (w *xmlWriter) warnIfUnsupported(tag, key string) {
	isSupported := slices.Contains([]string{"layers", "chunks", "polygon", "polyline", "text"}, key) ||
		slices.ContainsFunc(getChildSpecs(tag), func(spec childSpec) bool { return spec.key == key })
	if !isSupported {
		w.job.Warnf("TMX has no element for the key %.40q of a %s, so it is omitted", key, tag)
	}
}

func listAttributes(element record) (attributes []attribute) {
	for _, key := range element.SortedKeys() {
		attributes = append(attributes, attribute{key, element[key]})
	}
	return attributes
}

// openStartTag writes a start tag without its closing bracket. It skips attributes that are not scalars.
func (w *xmlWriter) openStartTag(indent, tag string, attributes []attribute) {
	slices.SortStableFunc(attributes, func(a, b attribute) int { return cmp.Compare(w.ranks[a.name], w.ranks[b.name]) })
	w.WriteString(indent + "<" + tag)
	for _, attr := range attributes {
		var text string
		switch value := attr.value.(type) {
		case string, float64, int64, uint64:
			text = tilemap.FormatValue(value)
		case bool:
			text = "0"
			if value {
				text = "1"
			}
		default:
			continue
		}
		if w.ranks[attr.name] == 0 && !attributeNamePattern.MatchString(attr.name) {
			w.job.Warnf("%.40q is not a valid XML attribute name, so it is omitted", attr.name)
			continue
		}
		w.WriteString(" " + attr.name + `="`)
		w.writeEscaped(text)
		w.WriteByte('"')
	}
}

// writeEscaped escapes text, except for apostrophes, which Tiled leaves as they are.
func (w *xmlWriter) writeEscaped(text string) {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != '\t' && r != '\n' && r != '\r' }) {
		w.job.Warnf("XML does not allow the control characters in %.40q, so they are replaced", text)
	}
	for {
		segment, rest, hasApostrophe := strings.Cut(text, "'")
		_ = xml.EscapeText(w, []byte(segment)) // a write to a buffer cannot fail
		if !hasApostrophe {
			return
		}
		w.WriteByte('\'')
		text = rest
	}
}

// writeTag writes an element around the output of writeContent, which may be nil.
// An element with no content is self-closing.
func (w *xmlWriter) writeTag(indent, tag string, attributes []attribute, writeContent func()) {
	w.openStartTag(indent, tag, attributes)
	w.WriteString(">\n")
	contentStart := w.Len()
	if writeContent != nil {
		writeContent()
	}
	if w.Len() == contentStart {
		w.Truncate(contentStart - len(">\n"))
		w.WriteString("/>\n")
	} else {
		w.WriteString(indent + "</" + tag + ">\n")
	}
}

func (w *xmlWriter) writeTextTag(indent, tag string, attributes []attribute, text string) {
	w.openStartTag(indent, tag, attributes)
	w.WriteByte('>')
	w.writeEscaped(text)
	w.WriteString("</" + tag + ">\n")
}

func (w *xmlWriter) writeChildren(indent string, spec childSpec, parent record) {
	children := spec.getChildren(parent)
	writeAll := func(indent string) {
		for _, child := range children {
			w.writeElement(indent, spec.tag, child)
		}
	}
	// Tiled 1.8 reads a class property with no <properties> element as a string.
	needsEmptyWrapper := parent["type"] == "class" && parent.Has(spec.key)
	if spec.wrapperTag == "" {
		writeAll(indent)
	} else if children != nil || needsEmptyWrapper {
		w.writeTag(indent, spec.wrapperTag, nil, func() { writeAll(indent + " ") })
	}
}

func (w *xmlWriter) writeImage(indent string, parent record) {
	if parent.Text("image") == "" && !parent.Has("imagedata") {
		return
	}
	image := record{}
	for _, attr := range imageAttributes {
		image[attr.name] = parent[attr.parentKey]
	}
	if image.Has("trans") {
		image["trans"] = strings.TrimPrefix(image.Text("trans"), "#")
	}
	w.writeTag(indent, "image", listAttributes(image), func() {
		if parent.Has("imagedata") {
			w.writeTextTag(indent+" ", "data", []attribute{{"encoding", "base64"}}, parent.Text("imagedata"))
		}
	})
}

func (w *xmlWriter) writeShape(indent string, object record) {
	for _, flag := range shapeFlags {
		if object.Bool(flag) {
			w.writeTag(indent, flag, nil, nil)
		}
	}
	for _, key := range []string{"polygon", "polyline"} {
		if !object.Has(key) {
			continue
		}
		var points []string
		for _, point := range object.Records(key) {
			points = append(points, tilemap.FormatValue(point.Number("x"))+","+tilemap.FormatValue(point.Number("y")))
		}
		w.writeTag(indent, key, []attribute{{"points", strings.Join(points, " ")}}, nil)
	}
	if style := maps.Clone(object.Record("text")); style != nil {
		delete(style, "text")
		w.writeTextTag(indent, "text", listAttributes(style), object.Record("text").Text("text"))
	}
}

// formatNumberList is the inverse of parseNumberList.
func formatNumberList(list []any) string {
	fields := make([]string, len(list))
	for index, number := range list {
		if number != -1.0 {
			fields[index] = tilemap.FormatValue(number)
		}
	}
	return strings.Join(fields, ",")
}

func (w *xmlWriter) writeTileData(indent string, layer record) {
	attributes := []attribute{{"encoding", layer["encoding"]}, {"compression", layer["compression"]}}
	w.writeTag(indent, "data", attributes, func() {
		w.writeBlock(indent+" ", layer, layer)
		for _, chunk := range layer.Records("chunks") {
			bounds := slices.DeleteFunc(listAttributes(chunk), func(attr attribute) bool { return attr.name == "data" })
			w.writeTag(indent+" ", "chunk", bounds, func() { w.writeBlock(indent+"  ", layer, chunk) })
		}
	})
}

// writeBlock writes the tile data of block, which is layer or one of its chunks.
func (w *xmlWriter) writeBlock(indent string, layer, block record) {
	switch data := block["data"].(type) {
	case string:
		w.WriteString(indent + data + "\n")
	case gidRows:
		if layer.Has("encoding") {
			w.Write(data.appendCSV(w.AvailableBuffer(), ""))
			w.WriteByte('\n')
			return
		}
		for _, gid := range data.gids {
			if gid == 0 {
				w.WriteString(indent + "<tile/>\n")
			} else {
				fmt.Fprintf(w, "%s<tile gid=\"%d\"/>\n", indent, gid)
			}
		}
	}
}
