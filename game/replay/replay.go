// Package replay defines the file formats of stored games: replays, which prove
// that a level still plays as it was recorded, saved games, and records. It
// records, verifies, encodes and decodes them, and finds a level's replays.
//
// The package must not import Lua or terminals.
package replay

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"tilery/game"
)

// Version is the version of the three formats that this package writes, and the newest that it reads.
const Version = 1

// Replay is a game as a list of moves, with their expected results.
type Replay struct {
	// Level is a path relative to the replay's file, or a built-in name such as minesweeper/expert.
	Level  string
	Seed   uint64
	Params map[string]any
	Moves  []game.Move
	// Status is the expected [game.Status] after the last move, as text. If it is "", any is accepted.
	Status string
	// IsIntended marks the solution that the level's author means players to find. No shorter one should exist.
	IsIntended bool
	// Digests is empty, or has one for the start and one after each move.
	Digests []Digest

	// requiresEveryMove makes a canceled move a mismatch. A saved game needs that, because
	// its change log is relative to [game.Game.Moves].
	requiresEveryMove bool
}

// Digest is the low 16 bits of [game.Game.Digest]. A collision only delays the
// detection of a difference until a later move.
type Digest uint16

// computeDigest returns the digest of g's current position.
func computeDigest(g *game.Game) Digest { return Digest(g.Digest()) }

// Record plays moves in a new game of level, and returns their replay. Its Level
// is empty: see [Replay.EncodeAt]. It omits the moves that the rules cancel.
func Record(level game.Level, seed uint64, moves []game.Move) (*Replay, error) {
	g, err := game.New(level, seed)
	if err != nil {
		return nil, err
	}
	r := &Replay{Seed: seed, Params: level.Params, Digests: []Digest{computeDigest(g)}}
	for i, move := range moves {
		if err := g.RunMove(move); err != nil {
			return nil, &game.MoveError{Number: i + 1, Move: move, Err: err}
		}
		if !g.WasMoveCanceled() {
			r.Moves = append(r.Moves, move)
			r.Digests = append(r.Digests, computeDigest(g))
		}
	}
	r.Status = g.Status().String()
	return r, nil
}

// DigestRecorder collects the digests of a game while it is played, so that its replay
// can be made without playing it again.
type DigestRecorder []Digest

// RecordPosition records the current position of g. Call it at the start, after each
// move, and after undoing any number of moves.
func (t *DigestRecorder) RecordPosition(g *game.Game) {
	*t = append((*t)[:len(g.Moves())], computeDigest(g))
}

// BuildReplay returns what [Record] would for the moves of g so far.
func (t DigestRecorder) BuildReplay(g *game.Game) *Replay {
	return &Replay{
		Seed:    g.Seed(),
		Params:  g.Level().Params,
		Moves:   slices.Clone(g.Moves()),
		Status:  g.Status().String(),
		Digests: slices.Clone(t),
	}
}

// HasSettings reports whether r has this seed and these params. A param that is
// text, as from a command line, equals the value that is written the same way.
func (r *Replay) HasSettings(seed uint64, params map[string]any) bool {
	return r.Seed == seed && fmt.Sprint(r.Params) == fmt.Sprint(params)
}

// WithoutUndos returns the replay without its undos and the moves that they revert.
// The result is r itself if it has no undo.
func (r *Replay) WithoutUndos() *Replay {
	isUndo := func(move game.Move) bool { return move.Action == game.Undo && move.String() == game.Undo }
	if !slices.ContainsFunc(r.Moves, isUndo) {
		return r
	}
	result := *r
	result.Moves = nil
	result.Digests = slices.Clone(r.Digests[:min(len(r.Digests), 1)])
	for i, move := range r.Moves {
		if isUndo(move) {
			result.Moves = result.Moves[:max(len(result.Moves)-1, 0)]
		} else {
			result.Moves = append(result.Moves, move)
		}
		if len(r.Digests) > 0 {
			result.Digests = append(result.Digests[:len(result.Moves)], r.Digests[i+1])
		}
	}
	return &result
}

// StartGame returns a new game of level with the replay's seed and params. The
// entries of level.Params override the replay's.
func (r *Replay) StartGame(level game.Level) (*game.Game, error) {
	params := map[string]any{}
	maps.Copy(params, r.Params)
	maps.Copy(params, level.Params)
	level.Params = params
	return game.New(level, r.Seed)
}

// Verify plays the whole replay on level. If the game starts, Verify returns it
// even with an error, which is then a [*MismatchError].
func (r *Replay) Verify(level game.Level) (*game.Game, error) {
	g, err := r.StartGame(level)
	for moveNumber := 0; err == nil && moveNumber <= len(r.Moves); moveNumber++ {
		err = r.VerifyMove(g, moveNumber)
	}
	return g, err
}

// VerifyMove plays the move at moveNumber, from 1, in g, and compares the result with
// the recorded one. For moveNumber 0, it only compares the start. An error is a [*MismatchError].
func (r *Replay) VerifyMove(g *game.Game, moveNumber int) error {
	difference := MismatchError{MoveNumber: moveNumber, MoveCount: len(r.Moves)}
	if moveNumber > 0 {
		difference.Move = r.Moves[moveNumber-1]
		difference.Err = g.RunMove(difference.Move)
	}
	switch {
	case moveNumber > 0 && r.requiresEveryMove && g.WasMoveCanceled():
		difference.Err = errors.New("the rules cancel it")
	case difference.Err == nil:
		difference.Err = r.comparePosition(g, moveNumber)
	case errors.Is(difference.Err, game.ErrGameOver):
		difference.Err = fmt.Errorf("the game was %s before it", g.Status())
	}
	if difference.Err == nil {
		return nil
	}
	return new(difference)
}

// comparePosition returns an error unless g is as it was recorded after moveNumber moves.
func (r *Replay) comparePosition(g *game.Game, moveNumber int) error {
	isLastMove := moveNumber == len(r.Moves)
	status := g.Status()
	switch {
	case isLastMove && r.Status != "" && r.Status != status.String():
		return fmt.Errorf("the game is %s, and should be %s", status, r.Status)
	case moveNumber >= len(r.Digests) || computeDigest(g) == r.Digests[moveNumber]:
		return nil
	case !isLastMove && status != game.Playing:
		return fmt.Errorf("the game is already %s", status)
	}
	return errors.New("the board or the state is not as it was recorded")
}

// MismatchError is the error for the first move of a replay whose result is not the recorded one.
type MismatchError struct {
	MoveNumber int // of the move, from 1; 0 for the start
	// MoveCount is the number of moves in the replay.
	MoveCount int
	Move      game.Move
	Err       error
}

func (d *MismatchError) Error() string {
	if d.MoveNumber == 0 {
		return fmt.Sprintf("the start went differently: %v", d.Err)
	}
	return fmt.Sprintf("move %d of %d (%s) went differently: %v", d.MoveNumber, d.MoveCount, d.Move, d.Err)
}

func (d *MismatchError) Unwrap() error { return d.Err }
