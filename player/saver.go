package player

import (
	"time"

	"tilery/game"
	"tilery/game/replay"
)

// snapshotCostFactor is the minimum ratio of turn time to snapshot time, which bounds the cost of periodic snapshots.
const snapshotCostFactor = 20

// saver keeps the save file of one game up to date. It appends a line for each
// change, and rewrites the file with a snapshot when replaying would become slow.
type saver struct {
	saved *replay.SavedGame
	file  SaveFile
	clock Scheduler

	// requiresSnapshot is true for a game that was restored from a snapshot, and may not replay from its start.
	requiresSnapshot bool
	canAppend        bool
	// turnTime is the time spent in turns since the last snapshot, and snapshotTime is what storing that one took.
	turnTime, snapshotTime time.Duration
}

// saveChanges stores the current state of g. turnTime is how long its last change took to compute.
func (s *saver) saveChanges(g *game.Game, progress replay.Progress, turnTime time.Duration) error {
	lines := s.saved.LogChanges(g, progress)
	s.turnTime += turnTime

	lacksSnapshot := s.requiresSnapshot && !s.saved.HasSnapshot()
	isReplaySlow := s.turnTime > max(replayTimeout, snapshotCostFactor*s.snapshotTime)
	switch {
	case lacksSnapshot, isReplaySlow, !s.canAppend && s.saved.HasSnapshot():
		return s.rewriteWithSnapshot(g)
	case !s.canAppend:
		return s.rewriteFile()
	}
	err := s.file.Append(lines)
	s.canAppend = err == nil // after an error the file may end in a partial line
	return err
}

func (s *saver) rewriteFile() error {
	err := s.file.Write(s.saved.Encode())
	s.canAppend = err == nil
	return err
}

func (s *saver) rewriteWithSnapshot(g *game.Game) error {
	start := s.clock.Now()
	if !s.saved.HasCurrentSnapshot() {
		s.saved.TakeSnapshot(g)
	}
	err := s.rewriteFile()
	s.turnTime = 0
	s.snapshotTime = s.clock.Now().Sub(start)
	return err
}

// saveAndClose stores g with a snapshot, and releases the file.
func (s *saver) saveAndClose(g *game.Game, progress replay.Progress) error {
	defer s.file.Close()
	if s.canAppend && s.saved.HasCurrentSnapshot() && progress == s.saved.Progress {
		return nil
	}
	s.saved.Progress = progress
	return s.rewriteWithSnapshot(g)
}

// removeFile deletes the file. A later saveChanges writes it again.
func (s *saver) removeFile() error {
	s.canAppend = false
	return s.file.Remove()
}
