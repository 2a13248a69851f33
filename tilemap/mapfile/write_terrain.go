package mapfile

import (
	"slices"

	"tilery/internal/yamldoc"
	"tilery/tilemap"
)

// buildTerrainSetsNode returns nil if there are no sets. A malformed set is an empty map,
// so that Merge leaves its source unchanged.
func buildTerrainSetsNode(sets []*tilemap.TerrainSet) *yamldoc.Node {
	if len(sets) == 0 {
		return nil
	}
	var entries []yamldoc.Entry
	for _, set := range sets {
		node := yamldoc.NewMap()
		if set.Err == nil {
			node = buildTerrainSetNode(set)
		}
		entries = append(entries, yamldoc.NewEntry(set.Name, node))
	}
	return yamldoc.NewMap(entries...).SetBlockStyle()
}

func buildTerrainSetNode(set *tilemap.TerrainSet) *yamldoc.Node {
	var flipNames []string
	for _, named := range listNamedFlips() {
		if slices.Contains(set.Flips, named.flip) {
			flipNames = append(flipNames, named.name)
		}
	}
	notation := newTerrainNotation(set)
	var tiles []yamldoc.Entry
	for _, tile := range set.Tiles {
		node := yamldoc.NewNode(notation.formatPattern(tile.Pattern))
		if tile.Probability != 1 {
			node = yamldoc.NewMap(yamldoc.NewEntry("pattern", node), newEntry("probability", tile.Probability))
		}
		tiles = append(tiles, yamldoc.NewEntry(tile.Name, node))
	}
	return yamldoc.NewMap(
		newEntry("type", string(set.Type)),
		yamldoc.NewEntry("terrains", buildTerrainsNode(set.Terrains)),
		newOptionalEntry("flips", flipNames),
		newOptionalEntry("prefer_unflipped", set.PrefersUnflipped),
		yamldoc.NewOptionalEntry("tiles", replaceOrOmit(nil, yamldoc.NewMap(tiles...).SetBlockStyle())),
		newEntry("foreign", set.Foreign),
	).SetBlockStyle()
}

// buildTerrainsNode returns a list of names if no terrain has a setting, and otherwise a map.
func buildTerrainsNode(terrains []tilemap.Terrain) *yamldoc.Node {
	var names []string
	var entries []yamldoc.Entry
	hasSetting := false
	for _, terrain := range terrains {
		var settings []yamldoc.Entry
		if terrain.Symbol != 0 {
			settings = append(settings, newEntry("symbol", string(terrain.Symbol)))
		}
		if terrain.Probability != 1 {
			settings = append(settings, newEntry("probability", terrain.Probability))
		}
		if terrain.Layout != "" {
			settings = append(settings, newEntry("layout", terrain.Layout), newEntry("start", terrain.Start.String()))
		}
		if terrain.Background != tilemap.NoTerrain {
			settings = append(settings, newEntry("background", terrains[terrain.Background-1].Name))
		}
		hasSetting = hasSetting || settings != nil
		names = append(names, terrain.Name)
		entries = append(entries, yamldoc.NewEntry(terrain.Name, yamldoc.NewMap(settings...)))
	}
	if !hasSetting {
		return yamldoc.NewNode(names)
	}
	return yamldoc.NewMap(entries...).SetBlockStyle()
}
