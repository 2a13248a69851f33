package player

import (
	"errors"
	"fmt"
	"time"

	"tilery/game"
	"tilery/game/replay"
)

// readRecords is [Store.ReadRecords], with advice added to the error for a damaged file.
func readRecords(store Store) (replay.Records, error) {
	records, err := store.ReadRecords()
	if errors.Is(err, ErrDamaged) {
		err = fmt.Errorf("%w; repair it, or your next win sets it aside", err)
	}
	return records, err
}

// readRecord returns the slot's record, or the zero value if it does not apply to the level as it is now.
func (slot *saveSlot) readRecord() (replay.SlotRecord, error) {
	records, err := readRecords(slot.store)
	record := records.Get(slot.key)
	if !record.HasBest() || !slot.isRecordValid(record) {
		return replay.SlotRecord{}, err
	}
	if !slot.isRecordStamped(record) {
		// If this fails, the only cost is that the record is verified again.
		_ = slot.store.UpdateRecord(slot.key, func(stored *replay.SlotRecord) *replay.Replay {
			if *stored == record {
				slot.stampRecord(stored)
			}
			return nil
		})
	}
	return record, nil
}

// isRecordValid reports whether the best result in record applies to the level as it is now.
//
// It does if the best game's moves still win, whatever else has been edited. For a record
// with no stored game, the starting tiles are compared instead. A record with no tile
// hash cannot be verified, and is kept, because replacing it could not be undone.
func (slot *saveSlot) isRecordValid(record replay.SlotRecord) bool {
	if record.TileHash == "" || record.SourceHash == slot.sourceHash {
		return true
	}
	bestGame, err := slot.store.ReadBestGame(slot.key)
	if err != nil {
		return record.TileHash == slot.hashTiles()
	}
	bestGame.Digests = nil // they cover the layout of the ruleset's state, which a refactoring may change
	_, err = slot.replayMoves(bestGame, 0)
	return err == nil
}

func (slot *saveSlot) isRecordStamped(record replay.SlotRecord) bool {
	return record.TileHash != "" && record.SourceHash == slot.sourceHash
}

// stampRecord marks record as valid for the level as it is now.
func (slot *saveSlot) stampRecord(record *replay.SlotRecord) {
	if !slot.isRecordStamped(*record) {
		record.SourceHash = slot.sourceHash
		record.TileHash = slot.hashTiles()
	}
}

// hashTiles hashes the names and positions of the tiles on the level's first map.
func (slot *saveSlot) hashTiles() string {
	firstMap, _ := slot.level.Load(slot.level.Path) // cannot fail: a game has started from it
	tiles, _ := firstMap.Hashes()
	return fmt.Sprintf("%016x", tiles.Lo)
}

// recordWin adds the won game of s to the slot's record. It returns the
// best results that apply to the level, before and after this game.
func (slot *saveSlot) recordWin(s *session) (before, after replay.SlotRecord, err error) {
	err = slot.store.UpdateRecord(slot.key, func(stored *replay.SlotRecord) *replay.Replay {
		stored.WinCount++
		if stored.HasBest() && slot.isRecordValid(*stored) {
			before = *stored
		}
		after = before
		if s.progress.IsAssisted {
			return nil
		}
		moveCount := len(s.game.Moves())
		elapsed := max(s.progress.Elapsed.Truncate(time.Millisecond), time.Millisecond)
		after = replay.SlotRecord{WinCount: stored.WinCount, BestMoveCount: moveCount, BestTime: elapsed}
		if before.HasBest() {
			after.BestMoveCount = min(before.BestMoveCount, moveCount)
			after.BestTime = min(before.BestTime, elapsed)
		}
		slot.stampRecord(&after)
		*stored = after

		if !matchesBest(after, s.game.Spec(), moveCount, elapsed) {
			return nil
		}
		return s.digests.BuildReplay(s.game)
	})
	return before, after, err
}

// matchesBest reports whether a result equals the best in record, by the measure that spec ranks games by.
func matchesBest(record replay.SlotRecord, spec *game.Spec, moveCount int, elapsed time.Duration) bool {
	if spec.Timed {
		return elapsed == record.BestTime
	}
	return moveCount == record.BestMoveCount
}
