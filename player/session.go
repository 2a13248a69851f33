package player

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"tilery/game"
	"tilery/game/replay"
)

// session is one game together with its clock, its save file and its record.
type session struct {
	game    *game.Game
	digests replay.DigestRecorder
	// readMessageCount is the number of game messages that [Controller.TakeNewMessages] has returned.
	readMessageCount int

	clock      Scheduler
	progress   replay.Progress
	clockStart time.Time // when progress.Elapsed was last updated; zero while the clock is stopped

	slot  *saveSlot // nil if nothing is stored
	saver *saver    // nil if slot is nil
	// storeErr is the latest failure to save the game or its record. It does not stop play.
	storeErr error

	isWinRecorded          bool
	record, previousRecord replay.SlotRecord
	// beforeRestart is the session that a restart replaced, which undo restores, or nil.
	beforeRestart *session
}

// NewSeed returns a random seed that is short enough to type.
func NewSeed() uint64 { return rand.Uint64N(1_000_000) }

// newSession returns a session for g, which must have no moves yet. slot may be nil.
func newSession(g *game.Game, clock Scheduler, slot *saveSlot) *session {
	s := &session{game: g, clock: clock, slot: slot}
	s.trackGame()
	if slot != nil {
		s.saver = slot.newSaver(g)
		s.loadRecord()
	}
	return s
}

func (s *session) loadRecord() {
	record, err := s.slot.readRecord()
	s.record = record
	s.noteStoreError("read the records", err)
}

// noteStoreError records err, if it is not nil, as the failure of operation.
func (s *session) noteStoreError(operation string, err error) {
	if err != nil {
		s.storeErr = fmt.Errorf("cannot %s: %w", operation, err)
	}
}

func (s *session) moveCount() int { return len(s.game.Moves()) }

func (s *session) isOver() bool { return s.game.Status() != game.Playing && s.game.Question() == nil }

func (s *session) isInProgress() bool { return s.moveCount() > 0 && !s.isOver() }

func (s *session) isClockRunning() bool { return !s.clockStart.IsZero() }

func (s *session) elapsedTime() time.Duration {
	if !s.isClockRunning() {
		return s.progress.Elapsed
	}
	return s.progress.Elapsed + s.clock.Now().Sub(s.clockStart)
}

func (s *session) stopClock() {
	s.progress.Elapsed = s.elapsedTime()
	s.clockStart = time.Time{}
}

// trackGame must follow each change to the game: one more move, or any number fewer.
func (s *session) trackGame() {
	s.readMessageCount = min(s.readMessageCount, len(s.game.Messages()))
	if s.game.Question() == nil {
		s.digests.RecordPosition(s.game)
	}
}

func (s *session) playMove(move game.Move) error {
	if s.moveCount() >= game.MaxMoves {
		return fmt.Errorf("the game has %d moves, which is the maximum for a save or a replay", game.MaxMoves)
	}
	return s.applyChange(func() error { return s.game.PlayMove(move) })
}

// playMoveOrUndo is playMove for a typed move, which may be [game.Undo].
func (s *session) playMoveOrUndo(move game.Move) error {
	if move.Action != game.Undo {
		return s.playMove(move)
	}
	_, err := s.undoMove()
	return err
}

// answerQuestion answers the pending question with a choice, counted from 1.
func (s *session) answerQuestion(choice int) error {
	return s.applyChange(func() error { return s.game.AnswerQuestion(choice) })
}

// undoMove cancels the pending question, or else undoes the last move. It reports whether there was either.
func (s *session) undoMove() (undone bool, err error) {
	err = s.applyChange(func() error {
		previousMoveCount := s.moveCount()
		undone, err = s.game.Undo()
		if s.moveCount() < previousMoveCount {
			s.progress.IsAssisted = true
		}
		return err
	})
	return undone, err
}

// buildReplay returns the moves so far, or an error if they would not replay.
func (s *session) buildReplay() (*replay.Replay, error) {
	if s.saver != nil && s.saver.saved.IsDiverged {
		return nil, errors.New("this game continued from an old board, so its moves would not replay")
	}
	return s.digests.BuildReplay(s.game), nil
}

// markAssisted excludes the game from setting a record.
func (s *session) markAssisted() {
	s.progress.IsAssisted = true
	s.persistGame(0)
}

// applyChange calls change, and persists the game unless a question is pending afterwards.
func (s *session) applyChange(change func() error) error {
	start := s.clock.Now()
	err := change()
	s.trackGame()
	if s.game.Question() == nil {
		s.persistGame(s.clock.Now().Sub(start))
	}
	return err
}

// persistGame updates the clock, the save file and the record. turnTime is how long the last change took to compute.
func (s *session) persistGame(turnTime time.Duration) {
	s.stopClock()
	if s.isInProgress() && s.game.Spec().Timed {
		s.clockStart = s.clock.Now()
	}
	if s.slot == nil {
		return
	}
	s.storeErr = nil
	if s.isInProgress() {
		s.noteStoreError("save the game", s.saver.saveChanges(s.game, s.progress, turnTime))
	} else {
		s.saver.saved.LogChanges(s.game, s.progress) // an undo may put the game in progress again
		s.noteStoreError("remove the saved game", s.saver.removeFile())
	}
	if s.beforeRestart != nil && s.moveCount() > 0 {
		s.noteStoreError("remove the saved game", s.beforeRestart.saver.removeFile())
	}
	if s.game.Status() == game.Won && !s.isWinRecorded {
		s.isWinRecorded = true
		var err error
		s.previousRecord, s.record, err = s.slot.recordWin(s)
		s.noteStoreError("save the result", err)
	}
}

// saveSnapshot rewrites the save file, if there is one, with the current board.
func (s *session) saveSnapshot() {
	if s.saver != nil && s.isInProgress() && s.game.Question() == nil {
		s.noteStoreError("save the game", s.saver.rewriteWithSnapshot(s.game))
	}
}

// restartWithSeed returns a session for a new game of the same level.
func (s *session) restartWithSeed(seed uint64) (*session, error) {
	g, err := game.New(s.game.Level(), seed)
	if err != nil {
		return nil, err
	}
	s.game.CancelPendingTurn()
	s.trackGame()
	s.stopClock()

	restarted := newSession(g, s.clock, s.slot)
	// A time is not comparable if the player has already seen part of a hidden board.
	hasSeenBoard := seed == s.game.Seed() && (s.moveCount() > 0 || s.progress.IsAssisted)
	restarted.progress.IsAssisted = hasSeenBoard && g.Spec().Timed && g.HasHiddenInformation()
	restarted.beforeRestart = s.beforeRestart
	if s.moveCount() > 0 {
		restarted.beforeRestart = s
		s.beforeRestart = nil
	}
	return restarted, nil
}

// undoRestart returns the session that a restart replaced, or nil if there is none or s has a move to undo.
func (s *session) undoRestart() *session {
	if s.beforeRestart == nil || s.moveCount() > 0 || s.game.Question() != nil {
		return nil
	}
	s.beforeRestart.markAssisted()
	return s.beforeRestart
}

// saveAndClose saves a game that is in progress, and releases its file.
func (s *session) saveAndClose() error {
	s.game.CancelPendingTurn()
	s.stopClock()
	if s.slot == nil {
		return nil
	}
	s.storeErr = nil
	if s.beforeRestart != nil {
		s.noteStoreError("remove the saved game", s.beforeRestart.saver.removeFile())
	}
	if s.isInProgress() {
		s.noteStoreError("save the game", s.saver.saveAndClose(s.game, s.progress))
	}
	return s.storeErr
}
