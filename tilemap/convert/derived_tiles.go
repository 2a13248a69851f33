package convert

import (
	"maps"
	"slices"

	"tilery/tilemap"
)

// derivedTiles names the tiles of one map whose glyphs and colours stand for parts of one image.
// With small enough tiles, they are a copy of that image.
type derivedTiles struct {
	imageName, mapName string
	tileNames          []string
}

// clearDerivedTiles removes, from the collected maps, the glyphs and colours that are derived
// from omittedImages. A tile that its map draws keeps them. The files on disk do not change.
func (c *fileCollector) clearDerivedTiles(omittedImages []string) error {
	tileNamesByMap := map[string][]string{}
	for _, derived := range c.derivedTiles {
		if slices.Contains(omittedImages, derived.imageName) {
			tileNamesByMap[derived.mapName] = append(tileNamesByMap[derived.mapName], derived.tileNames...)
		}
	}
	for _, mapName := range slices.Sorted(maps.Keys(tileNamesByMap)) {
		file, err := c.pack.DecodeMap(mapName, c.files[mapName])
		if err != nil {
			return err
		}
		if err := clearUndrawnTiles(file.Map, tileNamesByMap[mapName]); err != nil {
			return err
		}
		c.files[mapName], err = file.Encode()
		if err != nil {
			return err
		}
	}
	return nil
}

// clearUndrawnTiles gives a placeholder appearance to each local tile in tileNames that m does not draw.
func clearUndrawnTiles(m *tilemap.Map, tileNames []string) error {
	shouldClear := map[string]bool{}
	for _, name := range tileNames {
		shouldClear[name] = true
	}
	for _, tile := range m.ListDrawnTiles() {
		delete(shouldClear, tile.Name)
	}
	local := m.Tileset().LocalDefinitions()
	local.Tiles = slices.Clone(local.Tiles)
	for i := range local.Tiles {
		if tile := &local.Tiles[i]; shouldClear[tile.Name] {
			tile.Glyph, tile.ASCII = "?", ""
			tile.FG, tile.BG = "", ""
		}
	}
	tileset, err := tilemap.CombineDefinitions(m.Tileset().SharedDefinitions(), local)
	if err != nil {
		return err
	}
	return m.SetTileset(tileset)
}
