package gen

import "tilery/tilemap"

// NewVariantMatcher returns a function that matches all variants of the auto-tile that a tile of
// tiles belongs to. That function returns nil for a tile that belongs to none.
func NewVariantMatcher(tiles *tilemap.Tileset) func(tilemap.ID) tilemap.Match {
	groups, _ := buildVariantGroups(tiles)
	membersByGroup := map[*variantGroup][]tilemap.ID{}
	for id, group := range groups {
		if group != nil {
			membersByGroup[group] = append(membersByGroup[group], tilemap.ID(id))
		}
	}
	return func(id tilemap.ID) tilemap.Match {
		if int(id) >= len(groups) || groups[id] == nil {
			return nil
		}
		return tilemap.NewMatch(membersByGroup[groups[id]]...)
	}
}
