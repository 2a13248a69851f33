package script

import (
	"tilery/tilemap"
	"tilery/tilemap/gen"
)

func newTerrainSection() apiSection {
	const intro = "These functions paint the [terrain sets](terrain.md) of the map's tileset, as the editor does. " +
		"They choose among variants with the game's random generator, and fire no trigger."
	return apiSection{"Terrain", intro, []apiEntry{{
		name: "map.paint_terrain", params: "layer: Layer, where: Cells, terrain: string, mode?: string", returns: "changed: integer, mismatched: integer",
		doc: "Paints `terrain` on `where`, and replaces the adjacent tiles with transitions. `mode` is `full` or `thin`. " +
			"Returns the number of cells that changed, and the number for which the set has no transition.",
		example: `print(map.paint_terrain("doodad", map.rect(3, 1, 3, 1), "hedge")) --> 3 0
print(map.get("doodad", 3, 1), map.get("doodad", 4, 1)) --> bush hedgerow`,
		run: func(h *host) int { return h.paintTerrain(false) },
	}, {
		name: "map.erase_terrain", params: "layer: Layer, where: Cells, terrain: string", returns: "changed: integer, mismatched: integer",
		doc: "Erases `where`, and updates the adjacent tiles that are in the set of `terrain`. The results are those of `map.paint_terrain`.",
		example: `map.paint_terrain("doodad", map.rect(3, 1, 3, 1), "hedge")
map.erase_terrain("doodad", map.rect(4, 1, 1, 1), "hedge")
print(map.count("bush"), map.count("hedgerow")) --> 2 0`,
		run: func(h *host) int { return h.paintTerrain(true) },
	}}}
}

func (h *host) paintTerrain(isErasing bool) int {
	const stepsPerTile, stepsPerCell, stepsPerMaskWord, patternsPerStep = 16, 2, 32, 2
	layer, where := h.checkLayer(1), h.checkFilter(2)
	tileset := layer.Tileset()
	for _, set := range tileset.TerrainSets() {
		h.ChargeSteps(4 + 4*len(set.Terrains))
	}
	terrain, err := tileset.FindTerrain(h.checkString(3))
	h.raiseIfError(err)
	brush := gen.TerrainBrush{
		Terrain:    terrain.ID,
		ReportWork: func(patternCount int) { h.ChargeSteps(1 + patternCount/patternsPerStep) },
	}
	if isErasing {
		brush.Terrain = tilemap.NoTerrain
	} else if h.hasArgument(4) {
		brush.Mode, err = gen.ParseTerrainMode(h.checkString(4))
		h.raiseIfError(err)
	}
	h.checkLayerWrite(layer)
	brush.Index, err = gen.NewTerrainIndex(tileset, terrain.Set)
	h.raiseIfError(err)
	region := h.selectCells(where)
	h.ChargeSteps(500 + tileset.DefinedCount() + stepsPerTile*brush.Index.TileCount() +
		stepsPerCell*region.Len() + stepsPerMaskWord*countMaskWords(region.Frame()))
	brush.Seed = h.random.Uint64()
	result, err := brush.PaintRegion(layer, region)
	h.raiseIfError(err)
	return h.pushInt(result.ChangedCount) + h.pushInt(result.MismatchCount)
}
