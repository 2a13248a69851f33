package game

import (
	"slices"

	"tilery/tilemap"
)

// runTurnScripts runs the on_turn script of each tile of the current map, in
// row order. Each runs once, even if an earlier script moves its tile.
func (t *Turn) runTurnScripts() error {
	loaded := t.game.current.loaded
	if !loaded.m.MayHaveScript(tilemap.OnTurn) {
		return nil
	}
	var tiles []*tileLocation
	for _, layer := range loaded.m.Layers() {
		t.pointBuffer = layer.AppendOnTurnPositions(t.pointBuffer[:0])
		for _, at := range t.pointBuffer {
			tiles = append(tiles, t.tracker.trackTile(layer, at))
		}
	}
	slices.SortStableFunc(tiles, func(a, b *tileLocation) int { return tilemap.CompareRowOrder(a.at, b.at) })
	for _, tile := range tiles {
		script := tile.findScript(loaded.m, tilemap.OnTurn)
		if script == nil {
			continue
		}
		event := Event{Hook: tilemap.OnTurn, Script: script, Path: loaded.path, Layer: tile.layer, At: tile.at, From: tile.at}
		if mob := loaded.m.Mobs().Tile(tile.at); mob != nil {
			event.Mob = mob.Name
		}
		if err := t.runScript(loaded, event); err != nil {
			return err
		}
		if err := t.runTriggers(); err != nil {
			return err
		}
	}
	return nil
}
