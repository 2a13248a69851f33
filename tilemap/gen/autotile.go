package gen

import (
	"cmp"

	"tilery/tilemap"
)

// UpdateAutotiles selects the variant of each auto-tile in or next to the region painted, on every layer
// of the map of l. An auto-tile connects to its own variants on its layer, and to the tiles in its Joins on
// any layer, so a door that is painted on one layer also updates the walls on another.
func UpdateAutotiles(l *tilemap.Layer, painted *tilemap.Region) {
	m := l.Map()
	groups, autotiles := buildVariantGroups(m.Tileset())
	for _, layer := range m.Layers() {
		if layer.CountTiles(autotiles) == 0 {
			continue
		}
		affected := painted.Grow(tilemap.FourConnected, m.Bounds()).And(layer.MatchMask(autotiles))
		layer.PaintRegion(affected, func(p tilemap.Point) tilemap.ID {
			group := groups[layer.At(p)]
			var sides tilemap.Sides
			for direction := range tilemap.Direction(4) {
				neighbour := p.Add(direction.Step())
				if groups[layer.At(neighbour)] == group || len(group.joins) > 0 && m.HasMatchAt(neighbour, group.joins) {
					sides |= 1 << direction
				}
			}
			return group.variants[sides]
		})
	}
}

// variantGroup is an auto-tile together with its variants.
type variantGroup struct {
	variants [16]tilemap.ID // by Sides
	joins    tilemap.Match
}

// newVariantGroup returns the group of the auto-tile baseID, without its joins.
func newVariantGroup(tiles *tilemap.Tileset, baseID tilemap.ID) *variantGroup {
	group := &variantGroup{}
	for sides := range group.variants {
		var variant tilemap.ID
		if name := tiles.Tile(baseID).Auto.Tiles[tilemap.Sides(sides)]; tiles.Has(name) {
			variant, _ = tiles.FindID(name)
		}
		group.variants[sides] = cmp.Or(variant, baseID)
	}
	return group
}

// buildVariantGroups returns the group of each tile ID, or nil, and the tiles that have one.
// It ignores names that are not in tiles.
func buildVariantGroups(tiles *tilemap.Tileset) (groups []*variantGroup, autotiles tilemap.Match) {
	var baseIDs []tilemap.ID
	var baseGroups []*variantGroup
	for id, tile := range tiles.All() {
		if tile.Auto != nil {
			baseIDs = append(baseIDs, id)
			baseGroups = append(baseGroups, newVariantGroup(tiles, id))
		}
	}
	groups = make([]*variantGroup, tiles.Len()+1) // a variant that is a sheet cell may have just got its ID
	for i, baseID := range baseIDs {
		groups[baseID] = baseGroups[i]
	}
	for _, baseID := range baseIDs {
		group := groups[baseID]
		for _, variant := range group.variants {
			if groups[variant] == nil {
				groups[variant] = group
			}
		}
		autotiles = append(autotiles, baseID)
		autotiles = append(autotiles, group.variants[:]...)
	}
	for _, baseID := range baseIDs {
		var joins tilemap.Match
		for _, nameOrTag := range tiles.Tile(baseID).Auto.Joins {
			match, _ := tiles.Lookup(nameOrTag)
			for _, id := range match {
				joins = append(joins, id)
				if groups[id] != nil {
					joins = append(joins, groups[id].variants[:]...)
				}
			}
		}
		groups[baseID].joins = tilemap.NewMatch(joins...)
	}
	return groups, tilemap.NewMatch(autotiles...)
}
