package tiled

import (
	"maps"
	"slices"
	"strconv"

	"tilery/tilemap"
)

// Tiled allows objects to share a name, and to have properties that their tiles do not declare.
// `tilery check` reports both, so the passes in this file resolve them.

// nameAllocator generates cell names that are unique in a map.
type nameAllocator struct {
	isTaken    map[string]bool
	lastSuffix map[string]int
}

func newNameAllocator(cells []importedCell) nameAllocator {
	allocator := nameAllocator{make(map[string]bool, len(cells)), map[string]int{}}
	for _, cell := range cells {
		allocator.isTaken[cell.data.Name] = true
	}
	return allocator
}

// renameCell gives data the name baseName, with a numeric suffix if that is taken.
// The object's name is recorded for getObjectName.
func (a nameAllocator) renameCell(data *tilemap.Data, baseName string) {
	name := baseName
	for a.isTaken[name] {
		a.lastSuffix[baseName] = max(a.lastSuffix[baseName], 1) + 1
		name = baseName + "_" + strconv.Itoa(a.lastSuffix[baseName])
	}
	a.isTaken[name] = true
	if metadata := getMetadata(data.Foreign); metadata != nil {
		metadata["name"] = record{"here": name, "there": data.Name}.ToMap()
	}
	data.Name = name
}

// getObjectName returns the name that the object had before renameCell, unless the cell has
// been renamed since.
func getObjectName(data *tilemap.Data) string {
	if names := getMetadata(data.Foreign).Record("name"); data.Name != "" && data.Name == names.Text("here") {
		return names.Text("there")
	}
	return data.Name
}

// deduplicateNames renames each object whose name another cell has, and names each unnamed
// object that a property refers to. Cells of tile layers keep their names.
func (im *importer) deduplicateNames() {
	allocator := newNameAllocator(im.cells)
	isUsed := make(map[string]bool, len(im.cells))
	for _, cell := range im.cells {
		if cell.data.Foreign == nil {
			isUsed[cell.data.Name] = true
		}
	}
	for _, cell := range im.cells {
		if cell.data.Foreign != nil && cell.data.Name != "" && isUsed[cell.data.Name] {
			allocator.renameCell(cell.data, cell.data.Name)
		}
		isUsed[cell.data.Name] = true
	}
	for _, id := range slices.Sorted(maps.Keys(im.referencedIDs)) {
		if data := im.cellsByObjectID[id]; data != nil && data.Name == "" {
			allocator.renameCell(data, "object_"+strconv.Itoa(id))
		}
	}
}

// declareProperties makes each imported tile that declares properties accept the values of all its cells.
func (im *importer) declareProperties() {
	cellValues := map[tilemap.ID]map[string][]any{} // by tile, then by property name
	for _, cell := range im.cells {
		values, isKnown := cellValues[cell.tileID]
		if !isKnown {
			tile := im.copyDefinition(cell.tileID)
			if len(tile.Props) > 0 && (im.isTiledTile[cell.tileID] || getMetadata(tile.Foreign) != nil) {
				values = map[string][]any{}
			}
			cellValues[cell.tileID] = values
		}
		for name, value := range cell.data.Props {
			if values != nil {
				values[name] = append(values[name], value)
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(cellValues)) {
		tile := im.copyDefinition(id)
		if fields, isChanged := widenFields(tile.Props, cellValues[id]); isChanged {
			tile.Props = fields
			im.builder.DefineTile(tile)
		}
	}
}

// widenFields returns a copy of fields that accepts values, which are by property name and are consumed.
func widenFields(fields tilemap.Fields, values map[string][]any) (widened tilemap.Fields, isChanged bool) {
	for _, field := range fields {
		if slices.ContainsFunc(values[field.Name], func(value any) bool { return field.CheckValue(value) != nil }) {
			field.Type, isChanged = tilemap.TypeAny, true
		}
		widened = append(widened, field)
		delete(values, field.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		widened = append(widened, tilemap.Field{Name: name, Type: tilemap.TypeAny})
	}
	return widened, isChanged || len(values) > 0
}
