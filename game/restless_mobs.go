package game

import (
	"slices"

	"tilery/tilemap"
)

// mobKind is a mob's tile on one map of an [Explorer].
type mobKind struct {
	mapIndex int
	tile     tilemap.ID
}

// mobMoves counts the moves of one kind of mob, in turns in which the player moved too.
type mobMoves struct {
	alignedCount int // to a cell in the player's row or column, as a push would be
	otherCount   int
}

// isRestless reports whether mobs of kind seem to move by themselves, as an enemy does.
// Their cells say little about progress, and multiply the number of positions.
func (e *Explorer) isRestless(kind mobKind) bool {
	moves := e.mobMoves[kind]
	return 2*moves.otherCount > moves.alignedCount
}

// countMobMoves updates e.mobMoves with the step from the loaded snapshot to snapshot, which is the current position.
func (e *Explorer) countMobMoves(snapshot *Snapshot) {
	loaded := e.game.current.loaded
	player, hasPlayer := FindPlayer(loaded.m)
	if !hasPlayer {
		return
	}
	hasPlayerMoved := false
	e.pointBuffer = e.pointBuffer[:0]
	for _, packed := range snapshot.cells {
		if packed.mapIndex() != loaded.index || tilemap.ID(packed) == tilemap.Empty {
			continue
		}
		layer, at := packed.locateIn(loaded.m)
		if _, isOld := slices.BinarySearch(e.loadedCells, packed); isOld || layer != loaded.m.Mobs() {
			continue
		}
		if at == player {
			hasPlayerMoved = true
		} else {
			e.pointBuffer = append(e.pointBuffer, at)
		}
	}
	if !hasPlayerMoved {
		return
	}
	for _, at := range e.pointBuffer {
		kind := mobKind{loaded.index, loaded.m.Mobs().At(at)}
		moves := e.mobMoves[kind]
		if at.X == player.X || at.Y == player.Y {
			moves.alignedCount++
		} else {
			moves.otherCount++
		}
		e.mobMoves[kind] = moves
		e.hasSeenRestlessMob = e.hasSeenRestlessMob || e.isRestless(kind)
	}
}
