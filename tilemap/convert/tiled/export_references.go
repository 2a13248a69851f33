package tiled

import (
	"reflect"
	"slices"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// referenceResolver converts links to object IDs, and updates the references that are stored as IDs.
type referenceResolver struct {
	job *exchange.Job
	// isTiledTile reports whether a tile comes from Tiled's own tilesets or objects.
	isTiledTile func(*tilemap.Tile) bool
	// objectsByName has the objects of each named cell, the cell's own first.
	objectsByName map[string][]*exportedObject
	// idsByCopy has the exported ID of each imported object and of each copy of it.
	idsByCopy map[objectCopy]float64
	// isTarget has the IDs that were referenced, and existed, at the import.
	isTarget map[int]bool
	isInUse  map[int]bool
}

// objectCopy distinguishes the copies of an imported object. Objects that were copied
// together have the same displacement.
type objectCopy struct {
	importedID   int
	displacement tilemap.Point
}

// newReferenceResolver indexes the exporter's objects, which must have their final IDs.
func (ex *exporter) newReferenceResolver() *referenceResolver {
	resolver := &referenceResolver{
		job:           ex.job,
		isTiledTile:   ex.isTiledTile,
		objectsByName: map[string][]*exportedObject{},
		idsByCopy:     map[objectCopy]float64{},
		isTarget:      map[int]bool{},
		isInUse:       map[int]bool{},
	}
	for _, target := range ex.metadata.List("targets") {
		if id, ok := target.(float64); ok {
			resolver.isTarget[exchange.FloorToInt(id)] = true
		}
	}
	for _, object := range ex.objects {
		if id := object.element.Int("id"); resolver.isTarget[object.importedID] {
			resolver.idsByCopy[objectCopy{object.importedID, object.displacement}] = float64(id)
			resolver.isInUse[id] = true
		}
	}
	if !ex.hasLinkFields() {
		return resolver
	}
	for _, object := range ex.objects {
		if object.cellName == "" {
			continue
		}
		cellObjects := resolver.objectsByName[object.cellName]
		index := len(cellObjects)
		if object.data != nil {
			index = 0
		}
		resolver.objectsByName[object.cellName] = slices.Insert(cellObjects, index, object)
	}
	return resolver
}

func (ex *exporter) isTiledTile(tile *tilemap.Tile) bool {
	source := ex.findCellSource(tile.Name).tileset
	return getMetadata(tile.Foreign) != nil || source != nil && !source.isFromTilery()
}

func isLinkField(field tilemap.Field) bool {
	return field.Type == tilemap.TypeLink || field.Type == tilemap.TypeLinks
}

func (ex *exporter) hasLinkFields() bool {
	for _, tile := range ex.source.Tileset().All() {
		if slices.ContainsFunc(tile.Props, isLinkField) {
			return true
		}
	}
	return false
}

// convertLinks replaces the links in values, the properties of object, with object IDs, and
// adds properties of type "object" to the element. It returns the names that it converted.
// Links of Tilery's own tiles stay strings, unless they were imported as references.
func (r *referenceResolver) convertLinks(object *exportedObject, template record, values map[string]any) (convertedNames []string) {
	for _, field := range object.tile.Props {
		if !isLinkField(field) || values[field.Name] == nil {
			continue
		}
		own, inherited := indexProperties(object.element)[field.Name], indexProperties(template)[field.Name]
		original := own
		if original == nil {
			original = inherited
		}
		isCrossMap := slices.ContainsFunc(field.Links(values[field.Name]), crossMapLinkPattern.MatchString)
		isReference := getLinkType(original) != "" || r.isTiledTile(object.tile)
		if isCrossMap || !isReference || field.CheckValue(values[field.Name]) != nil {
			continue
		}
		property := r.newReference(values[field.Name], original)
		property["name"] = field.Name
		values[field.Name] = getPropertyValue(property)
		if own != nil || inherited == nil || !reflect.DeepEqual(getPropertyValue(inherited), values[field.Name]) {
			object.element.Append("properties", property) // setProperties keeps only the last of a name
		}
		convertedNames = append(convertedNames, field.Name)
	}
	return convertedNames
}

// newReference returns an unnamed property for value, a link or a list of links. original is
// the imported property, or nil.
func (r *referenceResolver) newReference(value any, original record) record {
	links, isList := value.([]any)
	if !isList {
		link, _ := value.(string)
		return record{"type": "object", "value": r.resolveLink(link, original.Int("value"))}
	}
	property, originalItems := record{"type": "list"}, original.Records("items")
	for index, link := range links {
		var originalItem record
		if index < len(originalItems) {
			originalItem = originalItems[index]
		}
		property.Append("items", r.newReference(link, originalItem))
	}
	return property
}

// resolveLink returns the ID of the object that link names, or 0. importedID is the value that
// the property had at the import; it selects among several objects in the target cell.
func (r *referenceResolver) resolveLink(link string, importedID int) float64 {
	if link == "" {
		if r.isTarget[importedID] {
			return 0
		}
		return float64(importedID) // unset, or already dangling in the source
	}
	candidates := r.objectsByName[strings.TrimPrefix(link, "#")]
	if len(candidates) == 0 {
		r.job.Warnf("the link %.40q names no cell, so it is exported as an unset object reference", link)
		return 0
	}
	index := slices.IndexFunc(candidates, func(object *exportedObject) bool { return object.importedID == importedID })
	return candidates[max(index, 0)].element.Number("id")
}

// updateStoredIDs updates the references of owner that are not links, such as class members,
// and skips the properties in linkNames. If the target was copied with owner, by displacement,
// the reference follows the copy. If the target was erased, the reference is unset.
func (r *referenceResolver) updateStoredIDs(owner record, displacement tilemap.Point, linkNames []string) {
	if len(r.isTarget) == 0 {
		return
	}
	updateProperty := func(property record) {
		importedID := property.Int("value")
		if property.Text("type") != "object" || !r.isTarget[importedID] {
			return
		}
		if id, ok := r.idsByCopy[objectCopy{importedID, displacement}]; ok {
			property["value"] = id
		} else if !r.isInUse[importedID] {
			r.job.Warnf("the object %d was erased, so the references to it are unset", importedID)
			property["value"] = 0.0
		}
	}
	for _, property := range owner.Records("properties") {
		if !slices.Contains(linkNames, property.Text("name")) {
			updateProperty(property)
			walkProperties(property, updateProperty)
		}
	}
}
