package tiled

import (
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"tilery/tilemap"
)

// A terrain set that an import of the document's tilesets would not restore is stored in
// settingsProperty. If its tiles are in one tileset that the export creates, it is also a Wang set there.

// checksumProperty, on such a Wang set, lets an import detect that the set was edited in Tiled.
const checksumProperty = tileryPrefix + "checksum"

// writeTerrainSets sets ex.storedTerrainSets, and adds the Wang sets. It must follow assignGIDs.
func (ex *exporter) writeTerrainSets() {
	originalSets := map[string]*tilemap.TerrainSet{}
	for _, source := range ex.tilesets.listed {
		for _, set := range source.listTerrainSets() {
			originalSets[set.Name] = set
		}
	}
	tileset := ex.source.Tileset()
	for _, set := range tileset.TerrainSets() {
		if original := originalSets[set.Name]; original != nil && reflect.DeepEqual(cloneTerrainSet(set), original) {
			continue
		}
		tiles, err := tileset.ListTerrainTiles(set)
		if err != nil {
			ex.job.Warnf("the terrain set %.40q is omitted: %v", set.Name, err)
			continue
		}
		var refs []tileRef
		for _, tile := range tiles {
			refs = append(refs, ex.findExportedTile(tile.Name))
		}
		if len(refs) == 0 || slices.Contains(refs, tileRef{}) { // the map does not use the art of the set
			if slices.Contains(tileset.LocalDefinitions().TerrainSets, set) {
				ex.job.Warnf("the terrain set %.40q is omitted, because not all of its tiles are exported", set.Name)
			}
			continue
		}
		ex.storedTerrainSets = append(ex.storedTerrainSets, set)
		target := refs[0].tileset
		if target.isFromTilery() && !slices.ContainsFunc(refs, func(ref tileRef) bool { return ref.tileset != target || ref.flips != "" }) {
			target.addWangSet(set, tiles, refs)
		} else {
			ex.job.Warnf("the terrain set %.40q is kept for an import, but Tiled does not show it as it is defined here", set.Name)
		}
	}
	for _, target := range ex.tilesets.listed {
		for _, wangSet := range target.definition.Records("wangsets") {
			if target.isFromTilery() {
				wangSet.Append("properties", newProperty(checksumProperty, target.computeChecksum(wangSet)))
			}
		}
	}
}

// listTerrainTiles returns the tiles of the map's own terrain sets, except cells of sheets.
func (ex *exporter) listTerrainTiles() (tiles []*tilemap.Tile) {
	tileset := ex.source.Tileset()
	for _, set := range tileset.LocalDefinitions().TerrainSets {
		for _, member := range set.Tiles {
			if tile := tileset.FindTile(member.Name); tile != nil && ex.findSheet(tile) == nil {
				tiles = append(tiles, tile)
			}
		}
	}
	return tiles
}

// cloneTerrainSet returns a copy of set without source positions, whose terrains and tiles may be modified.
func cloneTerrainSet(set *tilemap.TerrainSet) *tilemap.TerrainSet {
	clone := *set
	clone.Pos = tilemap.SourcePos{}
	clone.Terrains, clone.Tiles = slices.Clone(set.Terrains), slices.Clone(set.Tiles)
	for index := range clone.Terrains {
		clone.Terrains[index].Pos = tilemap.SourcePos{}
	}
	for index := range clone.Tiles {
		clone.Tiles[index].Pos = tilemap.SourcePos{}
	}
	return &clone
}

// findExportedTile returns the tile of the document for tileName, or the zero value.
func (ex *exporter) findExportedTile(tileName string) tileRef {
	if gid, hasGID := ex.gids[ex.source.Tileset().FindTile(tileName)]; hasGID {
		return ex.tilesets.findTile(gid)
	}
	return ex.findCellSource(tileName)
}

// addWangSet adds set to the definition of t. refs has the tile of t for each of tiles.
// A blob set becomes a mixed set, or an edge set if it has no corners, without its isolated tiles.
func (t *tileset) addWangSet(set *tilemap.TerrainSet, tiles []tilemap.TerrainTile, refs []tileRef) {
	setType := set.Type
	if setType == tilemap.BlobTerrain {
		setType = tilemap.EdgeTerrain
		for _, tile := range tiles {
			if tile.Pattern.ClearUnusedSlots(tilemap.CornerTerrain) != (tilemap.TerrainPattern{}) {
				setType = tilemap.MixedTerrain
			}
		}
	}
	wangSet := record{"name": set.Name, "type": string(setType), "tile": -1.0}
	for index, terrain := range set.Terrains {
		const goldenAngle = 137.5 // in degrees; it keeps the hues of any number of terrains apart
		color := colorful.Hsv(math.Mod(goldenAngle*float64(index), 360), 1, 1).Hex()
		wangSet.Append("colors", record{"name": terrain.Name, "color": color, "tile": -1.0, "probability": terrain.Probability})
	}
	for index, tile := range tiles {
		pattern, localID := tile.Pattern.ClearUnusedSlots(setType), refs[index].localID
		if pattern == (tilemap.TerrainPattern{}) {
			continue
		}
		var wangID []any
		for slot := range tilemap.CentreSlot {
			wangID = append(wangID, float64(pattern[slot]))
		}
		wangSet.Append("wangtiles", record{"tileid": float64(localID), "wangid": wangID})
		if tile.Probability != 1 {
			t.ensureTileEntry(localID)["probability"] = tile.Probability
		}
	}
	t.definition.Append("wangsets", wangSet)
	if len(set.Flips) > 0 && !t.generated && !t.definition.Has("transformations") {
		transformations := record{"preferuntransformed": set.PrefersUnflipped}
		for _, allowed := range listTransformations() {
			transformations[allowed.key] = slices.Contains(set.Flips, allowed.flip)
		}
		t.definition["transformations"] = transformations.ToMap()
	}
}

// ensureTileEntry returns the <tile> element for localID, which it adds if there is none.
func (t *tileset) ensureTileEntry(localID int) record {
	if t.tiles[localID] == nil {
		t.tiles[localID] = record{"id": float64(localID)}
		t.definition.Append("tiles", t.tiles[localID])
	}
	return t.tiles[localID]
}

// computeChecksum hashes what affects painting with wangSet, a set of t. It does not
// depend on the order of the tiles, or on the digits that Tiled drops when it saves a number.
func (t *tileset) computeChecksum(wangSet record) string {
	var lines []string
	for _, wangTile := range wangSet.Records("wangtiles") {
		localID := wangTile.Int("tileid")
		lines = append(lines, fmt.Sprintf("%d %v %.4g", localID, wangTile.List("wangid"), getProbability(t.tiles[localID])))
	}
	slices.Sort(lines)
	for _, color := range wangSet.Records("colors") {
		lines = append(lines, fmt.Sprintf("%q %.4g", color.Text("name"), getProbability(color)))
	}
	content := fmt.Sprintf("%q %q %q %d", wangSet.Text("name"), wangSet.Text("type"), lines, t.listAllowedFlips())
	return fmt.Sprintf("%016x", tilemap.HashString(content).Lo)
}
