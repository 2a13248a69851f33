package document

import (
	"cmp"

	"tilery/tilemap"
	"tilery/tilemap/gen"
)

// FindAutotileBases maps each variant of an auto tile in tileset to that auto tile.
func FindAutotileBases(tileset *tilemap.Tileset) map[tilemap.ID]tilemap.ID {
	bases := map[tilemap.ID]tilemap.ID{}
	for baseID, base := range tileset.All() {
		if base.Auto == nil {
			continue
		}
		for _, name := range base.Auto.Tiles {
			if !tileset.Has(name) {
				continue
			}
			variantID, _ := tileset.FindID(name)
			if tileset.Tile(variantID).Auto == nil && bases[variantID] == tilemap.Empty {
				bases[variantID] = baseID
			}
		}
	}
	return bases
}

// MatchAutotileVariants matches the tile id and, if it is an auto tile or a variant of one,
// that auto tile and all of its variants.
func MatchAutotileVariants(tileset *tilemap.Tileset, id tilemap.ID) tilemap.Match {
	bases := FindAutotileBases(tileset)
	baseID := cmp.Or(bases[id], id)
	ids := []tilemap.ID{baseID}
	for variantID, variantBaseID := range bases {
		if variantBaseID == baseID {
			ids = append(ids, variantID)
		}
	}
	return tilemap.NewMatch(ids...)
}

// MatchTiles matches the tiles that have nameOrTag. The name of an auto tile also matches its variants.
func MatchTiles(tileset *tilemap.Tileset, nameOrTag string) tilemap.Match {
	if tileset.Has(nameOrTag) {
		id, _ := tileset.FindID(nameOrTag)
		if FindAutotileBases(tileset)[id] == tilemap.Empty {
			return MatchAutotileVariants(tileset, id)
		}
	}
	match, _ := tileset.Lookup(nameOrTag)
	return match
}

// FillRegion sets the cells of region to the tile id, and updates adjacent auto tiles.
// Cells that hold a variant of that tile are not changed.
func FillRegion(layer *tilemap.Layer, region *tilemap.Region, id tilemap.ID) {
	if variants := MatchAutotileVariants(layer.Tileset(), id); len(variants) > 1 {
		region = region.And(layer.MatchMask(variants).Not())
	}
	if layer.FillRegion(region, id) > 0 {
		updateAutotiles(layer, region)
	}
}

// PaintRegion sets each cell of region to the tile that getTile returns, and updates adjacent auto tiles.
func PaintRegion(layer *tilemap.Layer, region *tilemap.Region, getTile func(tilemap.Point) tilemap.ID) {
	if layer.PaintRegion(region, getTile) > 0 {
		updateAutotiles(layer, region)
	}
}

func updateAutotiles(layer *tilemap.Layer, region *tilemap.Region) {
	if layer != layer.Map().Overrides() {
		gen.UpdateAutotiles(layer, region)
	}
}
