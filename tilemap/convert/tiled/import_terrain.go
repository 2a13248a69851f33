package tiled

import (
	"slices"
	"unicode"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// listTerrainSets converts the Wang sets of t, and its terrain types from before Tiled 1.5.
// A set is named after the tileset's sheet, with its own name as a suffix if there are several.
// A set in a tileset that an export created keeps its name, and is omitted unless it was edited in Tiled.
func (t *tileset) listTerrainSets() (sets []*tilemap.TerrainSet) {
	wangSets := t.definition.Records("wangsets")
	if terrainTypes := t.convertTerrainTypes(); terrainTypes != nil {
		wangSets = append([]record{terrainTypes}, wangSets...)
	}
	var names exchange.NameAllocator
	for _, wangSet := range wangSets {
		set := t.convertWangSet(wangSet)
		if set == nil || t.isUneditedExport(wangSet) {
			continue
		}
		set.Name = t.name
		if sheet := t.sheets[wholeTileset]; sheet != nil {
			set.Name = sheet.Name
		}
		if t.isFromTilery() {
			set.Name = names.AllocateName(exchange.MakeLabel(wangSet.Text("name"), set.Name))
		} else if len(wangSets) > 1 {
			set.Name += "_" + names.AllocateName(exchange.MakeSlug(wangSet.Text("name"), "set"))
		}
		sets = append(sets, set)
	}
	return sets
}

func (t *tileset) isUneditedExport(wangSet record) bool {
	return t.isFromTilery() && getPropertyValues(wangSet)[checksumProperty] == t.computeChecksum(wangSet)
}

// defineTerrainSets adds sets to the map. It omits those that the map's shared tileset has.
func (im *importer) defineTerrainSets(sets []*tilemap.TerrainSet, source *tileset) {
	sharedSets := im.builder.SharedTiles().TerrainSets()
	for _, set := range sets {
		isShared := slices.ContainsFunc(sharedSets, func(shared *tilemap.TerrainSet) bool { return shared.Name == set.Name })
		if !isShared || source.isFromTilery() {
			im.builder.DefineTerrainSet(set)
		}
	}
}

// restoreTerrainSets adds the sets of settingsProperty to the map, except those that were edited in Tiled.
func (im *importer) restoreTerrainSets(storedSets []*tilemap.TerrainSet) {
	isEdited := map[string]bool{}
	for _, source := range im.tilesets.listed {
		for _, set := range source.listTerrainSets() {
			isEdited[set.Name] = isEdited[set.Name] || source.isFromTilery()
		}
		for _, wangSet := range source.definition.Records("wangsets") {
			if source.generated && !source.isUneditedExport(wangSet) {
				im.job.Warnf("the terrain set %.40q has Tilery's own tiles, so the changes made to it in Tiled are omitted", wangSet.Text("name"))
			}
		}
	}
	for _, stored := range storedSets {
		if stored.Err != nil || isEdited[stored.Name] {
			continue
		}
		set := cloneTerrainSet(stored)
		for index, terrain := range set.Terrains {
			if name, isRenamed := im.sheetRenames[terrain.Start.SheetName]; isRenamed {
				set.Terrains[index].Start.SheetName = name
			}
		}
		for index, tile := range set.Tiles {
			set.Tiles[index].Name = im.applySheetRenames(tile.Name)
		}
		im.builder.DefineTerrainSet(set)
	}
}

// convertTerrainTypes returns the terrain types of t as a Wang set, or nil if it has none.
func (t *tileset) convertTerrainTypes() record {
	if len(t.definition.Records("terrains")) == 0 {
		return nil
	}
	wangSet := record{"name": "Terrains", "type": string(tilemap.CornerTerrain), "colors": t.definition["terrains"]}
	for _, tile := range t.definition.Records("tiles") {
		wangID := make([]any, tilemap.CentreSlot)
		corners := tile.List("terrain")
		for i, slot := range []int{7, 1, 5, 3} { // the corners are in reading order
			if i >= len(corners) {
				break
			}
			if index, ok := corners[i].(float64); ok {
				wangID[slot] = index + 1
			}
		}
		wangSet.Append("wangtiles", record{"tileid": tile["id"], "wangid": wangID})
	}
	return wangSet
}

// convertWangSet returns a set without a name, or nil if wangSet labels no tile.
func (t *tileset) convertWangSet(wangSet record) *tilemap.TerrainSet {
	// Before Tiled 1.5, corners and edges had separate lists of colours, and a set had no type.
	cornerColors, edgeColors := wangSet.Records("cornercolors"), wangSet.Records("edgecolors")
	colors := slices.Concat(cornerColors, edgeColors, wangSet.Records("colors"))
	if len(colors) > tilemap.MaxTerrains {
		t.assets.job.Warnf("the terrain set %q has more than %d terrains, so it is not imported", exchange.MakeLabel(wangSet.Text("name"), ""), tilemap.MaxTerrains)
		return nil
	}
	set := &tilemap.TerrainSet{Type: tilemap.MixedTerrain, Terrains: convertWangColors(colors, exchange.MakeSlug(wangSet.Text("name"), "terrain"))}
	switch setType := tilemap.TerrainType(wangSet.Text("type")); {
	case setType == tilemap.CornerTerrain || len(cornerColors) > 0 && len(edgeColors) == 0:
		set.Type = tilemap.CornerTerrain
	case setType == tilemap.EdgeTerrain || len(edgeColors) > 0 && len(cornerColors) == 0:
		set.Type = tilemap.EdgeTerrain
	}
	set.Flips = t.listAllowedFlips()
	set.PrefersUnflipped = t.definition.Record("transformations").Bool("preferuntransformed") && set.Flips != nil

	isListed := map[int]bool{}
	for _, wangTile := range slices.Backward(wangSet.Records("wangtiles")) { // the last entry of a tile counts
		localID := wangTile.Int("tileid")
		cell, hasCell := t.findCell(localID)
		pattern := convertWangID(wangTile.List("wangid"), len(cornerColors), len(colors)).ClearUnusedSlots(set.Type)
		isFlipped := wangTile.Bool("hflip") || wangTile.Bool("vflip") || wangTile.Bool("dflip")
		if hasCell && !isFlipped && !isListed[localID] && pattern != (tilemap.TerrainPattern{}) && len(set.Tiles) < tilemap.MaxTiles {
			isListed[localID] = true
			set.Tiles = append(set.Tiles, tilemap.TerrainTile{Name: cell.String(), Pattern: pattern, Probability: getProbability(t.tiles[localID])})
		}
	}
	if len(set.Tiles) == 0 {
		return nil
	}
	slices.Reverse(set.Tiles)
	return set
}

// transformation relates a key of a tileset's "transformations" to the flip that it allows.
type transformation struct {
	key  string
	flip tilemap.Flip
}

func listTransformations() []transformation {
	return []transformation{{"hflip", tilemap.FlipHorizontal}, {"vflip", tilemap.FlipVertical}, {"rotate", tilemap.RotateClockwise}}
}

func (t *tileset) listAllowedFlips() (flips []tilemap.Flip) {
	for _, allowed := range listTransformations() {
		if t.definition.Record("transformations").Bool(allowed.key) {
			flips = append(flips, allowed.flip)
		}
	}
	return flips
}

// convertWangID adds edgeColorOffset to the colour of each edge. A colour above colorCount is no terrain.
func convertWangID(wangID []any, edgeColorOffset, colorCount int) (pattern tilemap.TerrainPattern) {
	for slot := range min(len(wangID), int(tilemap.CentreSlot)) {
		color, _ := wangID[slot].(float64)
		if color >= 1 && tilemap.TerrainSlot(slot).IsEdge() {
			color += float64(edgeColorOffset)
		}
		if color >= 1 && color <= float64(colorCount) {
			pattern[slot] = tilemap.TerrainID(color)
		}
	}
	return pattern
}

// convertWangColors gives each of colors a unique name and symbol. One without a name gets fallbackName.
func convertWangColors(colors []record, fallbackName string) (terrains []tilemap.Terrain) {
	var names exchange.NameAllocator
	isSymbolUsed := map[rune]bool{}
	for _, color := range colors {
		terrain := tilemap.Terrain{Name: names.AllocateName(exchange.MakeSlug(color.Text("name"), fallbackName)), Probability: getProbability(color)}
		initial := []rune(terrain.Name)[0]
		symbol := initial
		if isSymbolUsed[symbol] {
			symbol = unicode.ToUpper(initial)
		}
		for next := 'A'; isSymbolUsed[symbol] || !unicode.In(symbol, unicode.Letter, unicode.Digit); next++ {
			symbol = next
		}
		isSymbolUsed[symbol] = true
		if symbol != initial {
			terrain.Symbol = symbol
		}
		terrains = append(terrains, terrain)
	}
	return terrains
}

// getProbability returns the probability of a tile or a colour, which may be nil.
func getProbability(owner record) float64 {
	probability, ok := owner["probability"].(float64)
	if !ok {
		return 1
	}
	if !(probability > 0) {
		return 0
	}
	return min(probability, tilemap.MaxTerrainProbability)
}
