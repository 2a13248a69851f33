package game

import "tilery/tilemap"

// MoveTiles resolves and applies batch, whose layer belongs to the active map. Mobs fire the
// same triggers as with [Turn.MoveTile]: first every on_exit, then every on_enter, and then
// the on_bump of each cell that blocks a mob. A cell that is only contested blocks none.
func (t *Turn) MoveTiles(batch *tilemap.MoveBatch) {
	layer, loaded := batch.Layer(), t.activeMap()
	moves := batch.ResolveMoves()
	isMobLayer := layer == loaded.m.Mobs()
	if isMobLayer && loaded.m.MayHaveScript(tilemap.OnExit) {
		for _, move := range moves {
			t.queueTrigger(cellRef{loaded, move.From}, tilemap.OnExit, layer.Tile(move.From), Walk, move.From)
		}
	}
	if isMobLayer && loaded.m.MayHaveScript(tilemap.OnEnter) {
		for _, move := range moves {
			t.queueTrigger(cellRef{loaded, move.To}, tilemap.OnEnter, layer.Tile(move.From), Walk, move.From)
		}
	}
	if isMobLayer && loaded.m.MayHaveScript(tilemap.OnBump) {
		t.queueBumps(batch)
	}
	batch.ApplyMoves()
	t.tracker.recordMoves(layer, moves)
	if t.recording != nil {
		t.recording.recordMoves(layer, moves...)
	}
}

// queueBumps queues the on_bump triggers of batch, which has been resolved and not yet applied.
func (t *Turn) queueBumps(batch *tilemap.MoveBatch) {
	loaded := t.activeMap()
	for groupIndex := range batch.GroupCount() {
		if !batch.IsBlocked(groupIndex) {
			continue
		}
		for _, move := range batch.GroupMoves(groupIndex) {
			if mob := batch.Layer().Tile(move.From); mob != nil && batch.IsObstacle(groupIndex, move.To) {
				t.queueTrigger(cellRef{loaded, move.To}, tilemap.OnBump, mob, Walk, move.From)
			}
		}
	}
}
