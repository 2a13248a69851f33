package tiled

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"tilery/tilemap"
)

// crossMapLinkPattern matches a link to a cell of another map, which Tiled can store only as a string.
var crossMapLinkPattern = regexp.MustCompile(`(?i)^[^#]*\.ya?ml#`)

// getLinkType returns TypeLink for an object reference, TypeLinks for a list of them, or "".
func getLinkType(property record) tilemap.Type {
	isNotReference := func(item record) bool { return item.Text("type") != "object" }
	switch property.Text("type") {
	case "object":
		return tilemap.TypeLink
	case "list":
		if items := property.Records("items"); len(items) > 0 && !slices.ContainsFunc(items, isNotReference) {
			return tilemap.TypeLinks
		}
	}
	return ""
}

// findReferenceProperties returns the properties of object that have a link type, by name.
func findReferenceProperties(object record) (references map[string]record) {
	for _, property := range object.Records("properties") {
		name := property.Text("name")
		delete(references, name) // a later property overrides the template's
		if getLinkType(property) != "" {
			if references == nil {
				references = map[string]record{}
			}
			references[name] = property
		}
	}
	return references
}

// tileField identifies a property of all the cells that have one tile.
type tileField struct {
	tileID tilemap.ID
	name   string
}

// convertReferencesToLinks replaces the object IDs in cell properties with links, and declares
// those properties as link fields. A field has one type for all cells of a tile, so references
// stay numbers if another cell uses the same property name for something else.
func (im *importer) convertReferencesToLinks() {
	linkTypes := im.findLinkFields()
	if len(linkTypes) == 0 {
		return
	}

	for _, cell := range im.cells {
		for _, name := range slices.Sorted(maps.Keys(cell.references)) {
			linkType := linkTypes[tileField{cell.tileID, name}]
			if linkType != "" && im.declareLinkField(cell, tilemap.Field{Name: name, Type: linkType}) {
				cell.data.Props[name] = im.convertReference(cell.references[name])
			}
		}
	}
}

// findLinkFields returns the link type of each field whose values are all references of that type.
func (im *importer) findLinkFields() map[tileField]tilemap.Type {
	linkTypes := map[tileField]tilemap.Type{}
	for _, cell := range im.cells {
		for name, property := range cell.references {
			linkTypes[tileField{cell.tileID, name}] = getLinkType(property)
		}
	}
	if len(linkTypes) == 0 {
		return nil
	}
	for _, cell := range im.cells {
		for name, value := range cell.data.Props {
			key := tileField{cell.tileID, name}
			if linkType := linkTypes[key]; linkType != getLinkType(cell.references[name]) && !isPlainLinkValue(value, linkType) {
				delete(linkTypes, key)
			}
		}
	}
	return linkTypes
}

// isPlainLinkValue reports whether value, which has no object reference, is valid for linkType.
func isPlainLinkValue(value any, linkType tilemap.Type) bool {
	switch value := value.(type) {
	case string:
		return linkType == tilemap.TypeLink && crossMapLinkPattern.MatchString(value)
	case []any:
		return linkType == tilemap.TypeLinks && len(value) == 0
	}
	return false
}

// declareLinkField adds field to the tile of cell. It returns false if the tile declares that
// name with another type.
func (im *importer) declareLinkField(cell importedCell, field tilemap.Field) bool {
	if im.builder.Err() != nil {
		return false
	}
	tile := im.copyDefinition(cell.tileID)
	if declared, ok := findField(&tile, field.Name); ok {
		return declared.Type == field.Type
	}
	tile.Props = append(slices.Clip(tile.Props), field)
	object := getMetadata(cell.data.Foreign).Record("object")
	if resolved := im.assets.resolveObject(object); object != nil && getGID(resolved) == 0 && !isMarker(&tile) {
		tile.Foreign = newMarkerMetadata(getClass(resolved)) // it overrides a shared tile
	}
	im.builder.DefineTile(tile)
	return true
}

func findField(tile *tilemap.Tile, name string) (tilemap.Field, bool) {
	index := slices.IndexFunc(tile.Props, func(field tilemap.Field) bool { return field.Name == name })
	if index < 0 {
		return tilemap.Field{}, false
	}
	return tile.Props[index], true
}

// convertReference returns the link, or the list of links, for property. An unset reference is "".
func (im *importer) convertReference(property record) any {
	if property.Text("type") == "list" {
		var links []any
		for _, item := range property.Records("items") {
			links = append(links, im.convertReference(item))
		}
		return links
	}
	id := property.Int("value")
	target := im.cellsByObjectID[id]
	switch {
	case target == nil:
		if id != 0 {
			im.job.Warnf("a property refers to the object %d, which does not exist, so its link is empty", id)
		}
		return ""
	case strings.Contains(target.Name, "#"): // would be parsed as path#name
		return "#" + target.Name
	}
	return target.Name
}
