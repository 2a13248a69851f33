package tiled

import (
	"cmp"
	"encoding/json/v2"
	"maps"
	"math"
	"reflect"
	"strings"

	"tilery/tilemap"
)

const (
	// tileryPrefix starts the names of the properties that Tilery defines, such as tilery:on_enter.
	tileryPrefix = "tilery:"
	// jsonPrefix starts the name of a string property whose value is JSON. See needsJSON.
	jsonPrefix = tileryPrefix + "json:"
)

// needsJSON reports whether Tiled could lose part of value when it saves a map:
// versions before 1.12 empty a list, and no version has 64-bit integers.
func needsJSON(value any) bool {
	switch value := value.(type) {
	case []any, int64, uint64:
		return true
	case map[string]any:
		for _, member := range value {
			if needsJSON(member) {
				return true
			}
		}
	}
	return false
}

// newPortableProperty is newProperty, except that it encodes value as JSON if needsJSON(value).
func newPortableProperty(name string, value any) record {
	if needsJSON(value) {
		if text, err := json.Marshal(value, json.Deterministic(true)); err == nil {
			return newProperty(jsonPrefix+name, string(text))
		}
	}
	return newProperty(name, value)
}

// newProperty returns a property whose type is inferred from value.
func newProperty(name string, value any) record {
	property := record{"name": name}
	if propertyType := inferPropertyType(value); propertyType != "string" {
		property["type"] = propertyType
	}
	switch typedValue := value.(type) {
	case map[string]any:
		for _, memberName := range record(typedValue).SortedKeys() {
			property.Append("properties", newProperty(memberName, typedValue[memberName]))
		}
	case []any:
		for _, itemValue := range typedValue {
			item := newProperty("", itemValue)
			delete(item, "name")
			property.Append("items", item)
		}
	case bool, float64, int64, uint64, string:
		property["value"] = value
	default:
		property["value"] = tilemap.FormatValue(value)
	}
	return property
}

func inferPropertyType(value any) string {
	switch value := value.(type) {
	case map[string]any:
		return "class"
	case []any:
		return "list"
	case bool:
		return "bool"
	case int64, uint64:
		return "int"
	case float64:
		if value == math.Trunc(value) && math.Abs(value) <= math.MaxInt32 {
			return "int"
		}
		return "float"
	}
	return "string"
}

// getPropertyValue returns the value of property as plain data.
func getPropertyValue(property record) any {
	switch property.Text("type") {
	case "class":
		return getPropertyValues(property)
	case "list":
		items := []any{}
		for _, item := range property.Records("items") {
			items = append(items, getPropertyValue(item))
		}
		return items
	}
	if !property.Has("value") {
		return ""
	}
	return property["value"]
}

// getPropertyValues returns the values of owner's properties by name, with JSON properties decoded.
func getPropertyValues(owner record) map[string]any {
	values := map[string]any{}
	for _, property := range owner.Records("properties") {
		name, value := property.Text("name"), getPropertyValue(property)
		if baseName, isJSON := strings.CutPrefix(name, jsonPrefix); isJSON {
			if decoded, ok := parseJSONValue(property.Text("value")); ok && needsJSON(decoded) {
				name, value = baseName, decoded
			}
		}
		values[name] = value
	}
	return values
}

// indexProperties returns owner's properties by name. Of several with one name, the last wins.
func indexProperties(owner record) map[string]record {
	if !owner.Has("properties") {
		return nil
	}
	properties := map[string]record{}
	for _, property := range owner.Records("properties") {
		properties[property.Text("name")] = property
	}
	return properties
}

// replacePropertyValue returns a property with the name of original and the given value.
// It keeps the type of original if that type can represent value.
func replacePropertyValue(original record, value any) record {
	originalValue := getPropertyValue(original)
	if reflect.DeepEqual(originalValue, value) {
		return original
	}
	property := newProperty(original.Text("name"), value)
	becameFloat := original.Text("type") != "float" && property.Text("type") == "float"
	if reflect.TypeOf(originalValue) != reflect.TypeOf(value) || becameFloat {
		return property
	}
	for _, key := range []string{"type", "propertytype"} {
		if original.Has(key) {
			property[key] = original[key]
		}
	}
	switch value := value.(type) {
	case map[string]any:
		property["properties"] = original["properties"]
		setProperties(property, value, nil)
	case []any:
		delete(property, "items")
		originalItems := original.Records("items")
		for index, itemValue := range value {
			item := newProperty("", itemValue)
			if len(originalItems) > 0 { // an appended item takes the type of the last one
				item = replacePropertyValue(originalItems[min(index, len(originalItems)-1)].Clone(), itemValue)
			}
			delete(item, "name")
			property.Append("items", item)
		}
	}
	return property
}

// setProperties replaces owner's properties with values. Existing properties of owner or
// template, which may be nil, determine the types. Values equal to the template's are omitted.
func setProperties(owner record, values map[string]any, template record) {
	existing, inherited := indexProperties(owner), indexProperties(template)
	delete(owner, "properties")
	for _, name := range record(values).SortedKeys() {
		value := values[name]
		switch {
		case value == nil:
		case existing[name] != nil:
			owner.Append("properties", replacePropertyValue(existing[name], value))
		case inherited[name] == nil:
			owner.Append("properties", newPortableProperty(name, value))
		case !reflect.DeepEqual(getPropertyValue(inherited[name]), value):
			owner.Append("properties", replacePropertyValue(inherited[name].Clone(), value))
		}
	}
}

// removeInferableProperties removes the properties of owner that setProperties can
// reconstruct from their values alone.
func removeInferableProperties(owner, template record) {
	properties, inherited := owner.Records("properties"), indexProperties(template)
	delete(owner, "properties")
	for _, property := range properties {
		if inherited[property.Text("name")] != nil || !isInferable(property) {
			owner.Append("properties", property)
		}
	}
}

func isInferable(property record) bool {
	if value := property["value"]; value != nil && !property.Has("propertytype") { // fast path for scalars
		return cmp.Or(property.Text("type"), "string") == inferPropertyType(value) && !needsJSON(value)
	}
	return reflect.DeepEqual(property, newPortableProperty(property.Text("name"), getPropertyValue(property)))
}

func getScriptPropertyName(hook int) string { return tileryPrefix + tilemap.Hook(hook).String() }

// newCellData returns the cell data for object: its name, scripts and other properties.
func newCellData(object record) *tilemap.Data {
	data := &tilemap.Data{Name: object.Text("name")}
	values := getPropertyValues(object)
	for hook := range data.Scripts {
		name := getScriptPropertyName(hook)
		if code, ok := values[name].(string); ok {
			data.Scripts[hook].Code = code
			delete(values, name)
		}
	}
	if len(values) > 0 {
		data.Props = values
	}
	return data
}

// getCellValues returns a new map of the properties and scripts of data. It is the inverse of newCellData.
func getCellValues(data *tilemap.Data) map[string]any {
	values := map[string]any{}
	maps.Copy(values, data.Props)
	for hook, script := range data.Scripts {
		if script.Code != "" {
			values[getScriptPropertyName(hook)] = script.Code
		}
	}
	return values
}
