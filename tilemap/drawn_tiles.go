package tilemap

import "slices"

// ListDrawnTiles returns the tiles that a player can see on m, in no particular order.
func (m *Map) ListDrawnTiles() (tiles []*Tile) {
	isListed := map[ID]bool{}
	for _, layer := range m.Layers() {
		if layer.Style().Opacity == 0 || layer.Name() == Trigger {
			continue
		}
		hiddenCounts := map[ID]int{}
		for position, placement := range layer.AllPlacements() {
			if placement.IsHidden {
				hiddenCounts[layer.At(position)]++
			}
		}
		for id, tile := range m.Tileset().All() {
			if !isListed[id] && layer.CountTiles(Match{id}) != hiddenCounts[id] && !slices.Contains(tile.Tags, TagEditorOnly) {
				isListed[id] = true
				tiles = append(tiles, tile)
			}
		}
	}
	return tiles
}

// FindDrawnSheets returns the set of sheets that have the art of [Map.ListDrawnTiles].
func (m *Map) FindDrawnSheets() map[*Sheet]bool {
	isDrawn := map[*Sheet]bool{}
	for _, tile := range m.ListDrawnTiles() {
		for _, appearance := range append([]Tile{*tile}, tile.Over...) {
			if appearance.Sprite.HasArt() {
				for _, frame := range appearance.Sprite.Frames {
					isDrawn[frame.Sheet] = true
				}
			}
		}
	}
	return isDrawn
}
