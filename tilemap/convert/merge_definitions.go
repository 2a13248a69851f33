package convert

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"

	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// mergeDefinitions returns existing followed by added. An added sheet or terrain set replaces one of
// the same name. For two tiles of the same name, resolveTile returns the one to keep.
func mergeDefinitions(existing, added tilemap.Definitions, resolveTile func(existing, added tilemap.Tile) tilemap.Tile) tilemap.Definitions {
	merged := existing
	merged.CellSize = cmp.Or(existing.CellSize, added.CellSize)
	merged.Tiles = mergeByName(existing.Tiles, added.Tiles, getTileName, resolveTile)
	merged.Sheets = mergeByName(existing.Sheets, added.Sheets, getSheetName, preferAdded)
	merged.TerrainSets = mergeByName(existing.TerrainSets, added.TerrainSets, getTerrainSetName, preferAdded)
	return merged
}

func getTileName(tile tilemap.Tile) string             { return tile.Name }
func getSheetName(sheet *tilemap.Sheet) string         { return sheet.Name }
func getTerrainSetName(set *tilemap.TerrainSet) string { return set.Name }

func preferAdded[T any](_, added T) T { return added }

func mergeByName[T any](existing, added []T, getName func(T) string, resolve func(existing, added T) T) []T {
	merged := slices.Clone(existing)
	indexesByName := make(map[string]int, len(existing)+len(added))
	for index, item := range existing {
		indexesByName[getName(item)] = index
	}
	for _, item := range added {
		if index, exists := indexesByName[getName(item)]; exists {
			merged[index] = resolve(merged[index], item)
		} else {
			indexesByName[getName(item)] = len(merged)
			merged = append(merged, item)
		}
	}
	return merged
}

// areTilesEqual compares two definitions, apart from their comments and positions.
func areTilesEqual(a, b tilemap.Tile) bool {
	a.Origin, b.Origin = tilemap.Origin{}, tilemap.Origin{}
	return haveSameYAML(tilemap.Definitions{Tiles: []tilemap.Tile{a}}, tilemap.Definitions{Tiles: []tilemap.Tile{b}})
}

// haveSameYAML reports whether a map file would have the same text for a and for b.
func haveSameYAML(a, b tilemap.Definitions) bool {
	encodedA, errA := encodeDefinitions(a)
	encodedB, errB := encodeDefinitions(b)
	return errA == nil && errB == nil && bytes.Equal(encodedA, encodedB)
}

func encodeDefinitions(definitions tilemap.Definitions) ([]byte, error) {
	tileset, err := tilemap.CombineDefinitions(tilemap.Definitions{}, definitions)
	if err != nil {
		return nil, err
	}
	m, err := tilemap.New(tilemap.Pt(1, 1), tileset)
	if err != nil {
		return nil, err
	}
	return mapfile.Marshal(m)
}

// findConflict describes the first definition in added that differs from the one of its name in existing.
// It returns "" if there is none.
func findConflict(existing, added tilemap.Definitions) (conflict string) {
	recordConflict := func(isEqual bool, kind, name string) {
		if !isEqual && conflict == "" {
			conflict = fmt.Sprintf("%s %q", kind, name)
		}
	}
	mergeByName(existing.Sheets, added.Sheets, getSheetName, func(a, b *tilemap.Sheet) *tilemap.Sheet {
		relabeled := *a
		relabeled.ImagePath, relabeled.Foreign = path.Clean(a.ImagePath), b.Foreign
		recordConflict(haveSameYAML(tilemap.Definitions{Sheets: []*tilemap.Sheet{&relabeled}}, tilemap.Definitions{Sheets: []*tilemap.Sheet{b}}), "sheet", a.Name)
		return b
	})
	mergeByName(existing.Tiles, added.Tiles, getTileName, func(a, b tilemap.Tile) tilemap.Tile {
		recordConflict(areTilesEqual(a, b), "tile", a.Name)
		return b
	})
	mergeByName(existing.TerrainSets, added.TerrainSets, getTerrainSetName, func(a, b *tilemap.TerrainSet) *tilemap.TerrainSet {
		isEqual := haveSameYAML(tilemap.Definitions{TerrainSets: []*tilemap.TerrainSet{a}}, tilemap.Definitions{TerrainSets: []*tilemap.TerrainSet{b}})
		recordConflict(isEqual, "terrain set", a.Name)
		return b
	})
	return conflict
}

// findArtCellSize returns the cell size that the art in definitions has, or zero if there is no art.
func findArtCellSize(definitions tilemap.Definitions) tilemap.Point {
	hasSprite := slices.ContainsFunc(definitions.Tiles, func(tile tilemap.Tile) bool { return tile.Sprite.HasArt() })
	tileset, err := tilemap.CombineDefinitions(tilemap.Definitions{}, definitions)
	if err != nil || !hasSprite && len(definitions.Sheets) == 0 {
		return definitions.CellSize
	}
	return tileset.CellSize()
}
