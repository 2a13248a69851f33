package ldtk

import (
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

func isEntityReference(value any) bool { return exchange.AsRecord(value).Has("entityIid") }

// getFieldType returns TypeLink for an entity reference, TypeLinks for an array of them, or TypeAny.
func (field fieldInstance) getFieldType() tilemap.Type {
	items, _ := field.Value.([]any)
	switch {
	case field.Type == "EntityRef" || isEntityReference(field.Value):
		return tilemap.TypeLink
	case field.Type == "Array<EntityRef>" || slices.ContainsFunc(items, isEntityReference):
		return tilemap.TypeLinks
	}
	return tilemap.TypeAny
}

// recordEntityFields notes the names and types of the fields of an entity with that identifier.
func (im *projectImporter) recordEntityFields(identifier string, fields []fieldInstance) {
	recorded := im.entityFields[identifier]
	for position, field := range fields {
		hasName := func(declared tilemap.Field) bool { return declared.Name == field.Identifier }
		index := position // LDtk writes the fields of every entity in the same order
		if index >= len(recorded) || !hasName(recorded[index]) {
			index = slices.IndexFunc(recorded, hasName)
		}
		if fieldType := field.getFieldType(); index < 0 {
			recorded = append(recorded, tilemap.Field{Name: field.Identifier, Type: fieldType})
		} else if fieldType != tilemap.TypeAny {
			recorded[index].Type = fieldType
		}
	}
	im.entityFields[identifier] = recorded
}

// getDeclaredFields returns the recorded fields of the entities with that identifier, if a link is among
// them. Otherwise their tile declares none, and so accepts any property.
func (im *projectImporter) getDeclaredFields(identifier string) tilemap.Fields {
	fields := im.entityFields[identifier]
	if slices.ContainsFunc(fields, func(field tilemap.Field) bool { return field.Type != tilemap.TypeAny }) {
		return fields
	}
	return nil
}

// convertFields returns the values of the fields that are set, or nil. Points are in the grid of layer.
func (li *levelImporter) convertFields(fields []fieldInstance, layer *layerInstance) (values map[string]any) {
	for _, field := range fields {
		var unsetItem any = false // plain data has no null
		if field.getFieldType() == tilemap.TypeLinks {
			unsetItem = ""
		}
		if value := li.convertValue(field.Value, layer, unsetItem, 0); value != nil {
			if values == nil {
				values = map[string]any{}
			}
			values[field.Identifier] = value
		}
	}
	return values
}

// convertValue converts an entity reference to a link, and a point to [x, y]. It modifies arrays
// and objects in place; unsetItem replaces each null in an array.
func (li *levelImporter) convertValue(value any, layer *layerInstance, unsetItem any, depth int) any {
	const maxDepth = 2
	if depth > maxDepth {
		li.job.Warnf("a field that is nested more deeply than LDtk allows is omitted")
		return nil
	}
	members := exchange.AsRecord(value)
	switch {
	case members.Has("cx"):
		position := li.findFirstCell(layer, members.Int("cx"), members.Int("cy"))
		return []any{float64(position.X), float64(position.Y)}
	case isEntityReference(value):
		return li.convertReference(members.Text("entityIid"))
	}
	for key, member := range members {
		members[key] = li.convertValue(member, layer, unsetItem, depth+1)
		if members[key] == nil {
			delete(members, key)
		}
	}
	items, _ := value.([]any)
	for index, item := range items {
		items[index] = li.convertValue(item, layer, unsetItem, depth+1)
		if items[index] == nil {
			items[index] = unsetItem
		}
	}
	return value
}

// convertReference returns the link to the entity with the given IID, or nil if there is none.
func (li *levelImporter) convertReference(iid string) any {
	target, exists := li.entityLinks[iid]
	switch {
	case !exists:
		li.job.Warnf("%.40q refers to an entity that is not in the project, so that reference is omitted", li.level.Identifier)
		return nil
	case target.fileName == li.level.fileName:
		return target.cellName
	}
	return target.fileName + "#" + target.cellName
}
