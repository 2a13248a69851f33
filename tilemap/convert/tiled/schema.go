package tiled

import "slices"

// childSpec relates an XML child element to a key of its parent's record.
type childSpec struct {
	tag, key   string
	repeated   bool   // the key holds a list
	wrapperTag string // the element that encloses all of the children, if any
}

// The children of each element, in the order that Tiled writes them. Layers, images,
// shapes and tile data are irregular, and are handled by the readers and writers.
var (
	propertiesSpec = childSpec{"property", "properties", true, "properties"}
	settingsSpec   = childSpec{tag: "editorsettings", key: "editorsettings"}

	mapChildren      = []childSpec{settingsSpec, propertiesSpec, {"tileset", "tilesets", true, ""}}
	settingsChildren = []childSpec{{tag: "chunksize", key: "chunksize"}, {tag: "export", key: "export"}}
	templateChildren = []childSpec{{tag: "tileset", key: "tileset"}, {tag: "object", key: "object"}}
	tilesetChildren  = []childSpec{
		settingsSpec,
		{tag: "tileoffset", key: "tileoffset"},
		{tag: "grid", key: "grid"},
		{tag: "transformations", key: "transformations"},
		propertiesSpec,
		{"terrain", "terrains", true, "terraintypes"},
		{"tile", "tiles", true, ""},
		{"wangset", "wangsets", true, "wangsets"},
	}
	tileChildren = []childSpec{
		propertiesSpec,
		{tag: "objectgroup", key: "objectgroup"},
		{"frame", "animation", true, "animation"},
	}
	wangsetChildren = []childSpec{
		propertiesSpec,
		{"wangcornercolor", "cornercolors", true, ""},
		{"wangedgecolor", "edgecolors", true, ""},
		{"wangcolor", "colors", true, ""},
		{"wangtile", "wangtiles", true, ""},
	}
	objectLayerChildren = []childSpec{propertiesSpec, {"object", "objects", true, ""}}
	propertyChildren    = []childSpec{propertiesSpec, {"item", "items", true, ""}}
	defaultChildren     = []childSpec{propertiesSpec}
)

func getChildSpecs(tag string) []childSpec {
	switch tag {
	case "map":
		return mapChildren
	case "editorsettings":
		return settingsChildren
	case "template":
		return templateChildren
	case "tileset":
		return tilesetChildren
	case "tile":
		return tileChildren
	case "wangset":
		return wangsetChildren
	case objectLayerType:
		return objectLayerChildren
	case "property", "item":
		return propertyChildren
	}
	return defaultChildren
}

func (spec childSpec) getChildren(parent record) []record {
	if child := parent.Record(spec.key); child != nil && !spec.repeated {
		return []record{child}
	}
	return parent.Records(spec.key)
}

// getLayerTag returns the XML element name for layerType.
func getLayerTag(layerType string) string {
	if layerType == tileLayerType {
		return "layer"
	}
	return layerType
}

// getLayerType returns the layer type for an XML element name, or "" if tag is not a layer.
func getLayerType(tag string) string {
	switch tag {
	case "layer":
		return tileLayerType
	case objectLayerType, imageLayerType, groupLayerType:
		return tag
	}
	return ""
}

// imageAttributes relates the attributes of <image> to the keys of its parent's record.
var imageAttributes = []struct{ name, parentKey string }{
	{"format", "imageformat"},
	{"source", "image"},
	{"trans", "transparentcolor"},
	{"width", "imagewidth"},
	{"height", "imageheight"},
}

// shapeFlags are the object shapes that are an empty element in XML and a boolean in JSON.
var shapeFlags = []string{"ellipse", "point", "capsule"}

func isShapeFlag(key string) bool { return slices.Contains(shapeFlags, key) }

// isStringAttribute reports whether the attribute is a string even when it parses as a number.
func isStringAttribute(name string) bool {
	switch name {
	case "name", "type", "class", "value", "propertytype", "source", "template", "version", "tiledversion",
		"color", "tintcolor", "backgroundcolor", "trans", "fontfamily", "target", "format", "points", "terrain", "wangid":
		return true
	}
	return false
}

func isBooleanAttribute(name string) bool {
	switch name {
	case "infinite", "visible", "locked", "repeatx", "repeaty", "wrap", "bold", "italic", "underline",
		"strikeout", "kerning", "hflip", "vflip", "dflip", "rotate", "preferuntransformed":
		return true
	}
	return false
}

type attribute struct {
	name  string
	value any
}

// Default values, which Tiled writes in JSON and omits in XML.
var (
	layerDefaults       = []attribute{{"name", ""}, {"opacity", 1.0}, {"visible", true}, {"x", 0.0}, {"y", 0.0}}
	objectLayerDefaults = slices.Concat(layerDefaults, []attribute{{"draworder", "topdown"}})
	objectDefaults      = []attribute{{"name", ""}, {"type", ""}, {"width", 0.0}, {"height", 0.0}, {"rotation", 0.0}, {"visible", true}}
)

func getDefaults(tag string) []attribute {
	switch tag {
	case "layer", groupLayerType, imageLayerType:
		return layerDefaults
	case objectLayerType:
		return objectLayerDefaults
	case "object":
		return objectDefaults
	case "tileset":
		return []attribute{{"margin", 0.0}, {"spacing", 0.0}}
	case "wangcolor":
		return []attribute{{"probability", 1.0}}
	}
	return nil
}

// walkElements calls visit for element and then for its descendants, except properties.
// tag is the XML element name.
func walkElements(tag string, element record, visit func(tag string, element record)) {
	visit(tag, element)
	for _, spec := range getChildSpecs(tag) {
		if spec.tag == propertiesSpec.tag {
			continue
		}
		for _, child := range spec.getChildren(element) {
			walkElements(spec.tag, child, visit)
		}
	}
	for _, layer := range element.Records("layers") {
		walkElements(getLayerTag(layer.Text("type")), layer, visit)
	}
}

// walkProperties calls visit for each property of owner, and then for its class members or list items.
func walkProperties(owner record, visit func(property record)) {
	for _, spec := range propertyChildren {
		for _, property := range owner.Records(spec.key) {
			visit(property)
			walkProperties(property, visit)
		}
	}
}
