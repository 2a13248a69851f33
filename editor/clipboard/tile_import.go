package clipboard

import (
	"bytes"
	"iter"
	"reflect"
	"slices"
	"strconv"

	"tilery/tilemap"
)

// TileImport is what a destination tileset lacks to hold the cells of a source map.
type TileImport struct {
	// Sheets holds the sheets to add, under their new names. Their image paths are those of the source.
	Sheets []*tilemap.Sheet

	source, destination *tilemap.Tileset
	// sheetNames maps the name of each source sheet that is in use to its name in the destination.
	sheetNames map[string]string
	// matchesSheetsByName is false if sheets are matched by isEquivalentSheet.
	matchesSheetsByName bool
	tiles               []tilemap.Tile
	isQueued            map[string]bool // by the source name of each of tiles
}

// PlanPaste returns the import for a paste of source into a map that has the tileset destination.
// Sheets are matched by their pixels and layout, so a sheet may have another name there.
func PlanPaste(source *tilemap.Map, destination *tilemap.Tileset) *TileImport {
	return planImport(source, destination, false)
}

// PlanTilesetChange returns the import with which m loses nothing when it gets the tileset
// destination, which has the same local definitions. Sheets are matched by name.
func PlanTilesetChange(m *tilemap.Map, destination *tilemap.Tileset) *TileImport {
	plan := planImport(m, destination, true)
	for _, tile := range m.Tileset().LocalTiles() {
		plan.translateSprites(tile) // queues the sheets of its art
	}
	return plan
}

func planImport(source *tilemap.Map, destination *tilemap.Tileset, matchesSheetsByName bool) *TileImport {
	plan := &TileImport{
		source:              source.Tileset(),
		destination:         destination,
		sheetNames:          map[string]string{},
		matchesSheetsByName: matchesSheetsByName,
		isQueued:            map[string]bool{},
	}
	for _, tile := range iteratePaintedTiles(source) {
		if !destination.Has(plan.translateName(tile.Name)) && !tile.IsImplicit {
			plan.queueTile(tile)
		}
	}
	return plan
}

// iteratePaintedTiles yields the tiles that some cell of m has.
func iteratePaintedTiles(m *tilemap.Map) iter.Seq2[tilemap.ID, *tilemap.Tile] {
	return func(yield func(tilemap.ID, *tilemap.Tile) bool) {
		for id, tile := range m.Tileset().AllInStableOrder() {
			if m.CountTiles(tilemap.Match{id}) > 0 && !yield(id, tile) {
				return
			}
		}
	}
}

// matchSheet returns the name of the destination's sheet that can stand for sheet, or "".
func (t *TileImport) matchSheet(sheet *tilemap.Sheet) string {
	if namesake := t.destination.Sheet(sheet.Name); namesake != nil && (t.matchesSheetsByName || isEquivalentSheet(sheet, namesake)) {
		return sheet.Name
	}
	for _, candidate := range t.destination.Sheets() {
		// Sheets that were imported from different tilesets stay apart, so that an export refers to each.
		if !t.matchesSheetsByName && reflect.DeepEqual(sheet.Foreign, candidate.Foreign) && isEquivalentSheet(sheet, candidate) {
			return candidate.Name
		}
	}
	return ""
}

// isEquivalentSheet reports whether each cell of a looks like the cell of b with the same index.
// If an image cannot be read, it compares the names of the sheets instead.
func isEquivalentSheet(a, b *tilemap.Sheet) bool {
	hasSameLayout := a.TileSize == b.TileSize && a.Area == b.Area && a.Margin == b.Margin && a.Spacing == b.Spacing &&
		a.Offset == b.Offset && a.Transparent == b.Transparent
	if !hasSameLayout || a.Image == b.Image || a.Image == nil || b.Image == nil {
		return hasSameLayout && a.Image == b.Image
	}
	sizeA, errA := a.Image.ReadSize()
	sizeB, errB := b.Image.ReadSize()
	if errA != nil || errB != nil {
		return a.Name == b.Name
	}
	if sizeA != sizeB {
		return false
	}
	imageA, errA := a.Image.LoadImage()
	imageB, errB := b.Image.LoadImage()
	if errA != nil || errB != nil {
		return a.Name == b.Name
	}
	return bytes.Equal(imageA.Pix, imageB.Pix)
}

// translateName returns the name in the destination of the source's tile called name.
func (t *TileImport) translateName(name string) string {
	cell, isSheetCell := t.source.FindSheetCell(name)
	if !isSheetCell {
		return name
	}
	cell.SheetName = t.translateSheetName(cell.SheetName)
	return cell.String()
}

// translateSheetName returns the name in the destination of the source's sheet called name. If the
// destination has no equivalent, it queues the sheet, with the entries of all of its cells.
func (t *TileImport) translateSheetName(name string) string {
	sheet := t.source.Sheet(name)
	if sheet == nil {
		return name
	}
	if t.sheetNames[name] == "" {
		t.sheetNames[name] = t.matchSheet(sheet)
	}
	if t.sheetNames[name] != "" {
		return t.sheetNames[name]
	}
	copied := *sheet
	if !t.matchesSheetsByName {
		copied.Name = t.generateSheetName(name)
	}
	copied.MapCellSize = tilemap.Point{}
	copied.Origin = tilemap.Origin{}
	t.sheetNames[name] = copied.Name
	t.Sheets = append(t.Sheets, &copied)
	for _, tile := range t.source.All() {
		cell, isSheetCell := tilemap.ParseSheetCell(tile.Name)
		if isSheetCell && cell.SheetName == name && !tile.IsImplicit && !t.destination.Has(t.translateName(tile.Name)) {
			t.queueTile(tile)
		}
	}
	return copied.Name
}

// generateSheetName returns name, with a numeric suffix if the destination uses that for a sheet,
// or for tiles that would be mistaken for the cells of one.
func (t *TileImport) generateSheetName(name string) string {
	isTaken := map[string]bool{}
	for _, sheet := range slices.Concat(t.destination.Sheets(), t.Sheets) {
		isTaken[sheet.Name] = true
	}
	for _, tile := range t.destination.All() {
		if cell, isCellName := tilemap.ParseSheetCell(tile.Name); isCellName {
			isTaken[cell.SheetName] = true
		}
	}
	candidate := name
	for suffix := 2; isTaken[candidate]; suffix++ {
		candidate = name + strconv.Itoa(suffix)
	}
	return candidate
}

func (t *TileImport) queueTile(tile *tilemap.Tile) {
	if t.isQueued[tile.Name] {
		return
	}
	t.isQueued[tile.Name] = true
	definition := t.translateSprites(*tile)
	definition.Origin = tilemap.Origin{}
	t.tiles = append(t.tiles, definition)
}

// translateSprites returns tile with the destination's names for itself and for the sheets of its art.
func (t *TileImport) translateSprites(tile tilemap.Tile) tilemap.Tile {
	tile.Name = t.translateName(tile.Name)
	if tile.Sprite != nil {
		tile.Sprite = new(*tile.Sprite)
		tile.Sprite.Frames = slices.Clone(tile.Sprite.Frames)
		for i, frame := range tile.Sprite.Frames {
			tile.Sprite.Frames[i].SheetName = t.translateSheetName(frame.SheetName)
		}
	}
	tile.Over = slices.Clone(tile.Over)
	for i, variant := range tile.Over {
		tile.Over[i] = t.translateSprites(variant)
	}
	return tile
}

// IsEmpty reports whether the destination lacks nothing.
func (t *TileImport) IsEmpty() bool { return len(t.tiles) == 0 && len(t.Sheets) == 0 }

// BuildTileset returns the destination with what it lacks added to its local definitions.
// sheets must be Sheets, or copies of them with other image paths.
func (t *TileImport) BuildTileset(sheets []*tilemap.Sheet) (*tilemap.Tileset, error) {
	if t.IsEmpty() {
		return t.destination, nil
	}
	return AddLocalDefinitions(t.destination, t.tiles, sheets, t.source.CellSize())
}

// mapTileIDs returns, for each ID that source uses, the ID of its tile in destination. That is
// Empty for a tile that destination lacks.
func (t *TileImport) mapTileIDs(source *tilemap.Layer, destination *tilemap.Tileset) ([]tilemap.ID, error) {
	ids := make([]tilemap.ID, source.Tileset().Len()+1)
	for id, tile := range source.Tileset().All() {
		if source.CountTiles(tilemap.Match{id}) == 0 {
			continue
		}
		name := t.translateName(tile.Name)
		if !destination.Has(name) {
			continue
		}
		var err error
		ids[id], err = destination.FindID(name)
		if err != nil {
			return nil, err
		}
	}
	return ids, nil
}
