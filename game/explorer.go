package game

import (
	"errors"

	"tilery/tilemap"
)

// Explorer is a game for a search. It applies and undoes single moves without
// keeping a history, and jumps between positions by [Snapshot]. Its scripts
// print nothing. It is not safe for concurrent use.
type Explorer struct {
	game       *Game
	root       *Position
	afterLoad  savepoint // at the last LoadSnapshot, or at the root
	beforeMove savepoint // at the last ApplyMove

	numbering   *numbering      // of the maps and tiles so far
	loadedCells []packedCell    // of the last snapshot loaded
	cellBuffer  []packedCell    // for SaveSnapshot
	pointBuffer []tilemap.Point // for MeasureGoalDistance

	mobMoves           map[mobKind]mobMoves // see isRestless
	hasSeenRestlessMob bool
	hasIgnoredState    bool
}

// NewExplorer returns an explorer of level at the position root, which it never
// modifies. Once isCanceled returns true, a long turn ends with an error.
// isCanceled may be nil.
func NewExplorer(level Level, seed uint64, root *Position, isCanceled func() bool) (*Explorer, error) {
	g, err := newGame(level, seed, true)
	if err != nil {
		return nil, err
	}
	if err := g.restorePosition(root); err != nil {
		return nil, err
	}
	g.isCanceled = isCanceled
	return &Explorer{game: g, root: root, afterLoad: g.takeSavepoint(), numbering: &numbering{}, mobMoves: map[mobKind]mobMoves{}}, nil
}

// Game returns the explorer's game. Once the caller plays a move in it directly,
// the explorer's other methods must not be used.
func (e *Explorer) Game() *Game { return e.game }

// ApplyMove plays move, whose action is at actionIndex of [Spec.Actions], without
// validating it. If the turn asks a question that move does not answer,
// choiceCount is that question's number of choices. The turn's changes remain
// until [Explorer.UndoMove], even after an error, which may be [ErrMoveCanceled].
func (e *Explorer) ApplyMove(actionIndex int, move Move) (choiceCount int, err error) {
	e.BeginMacro()
	return e.ApplyMacroMove(actionIndex, move)
}

// ApplyMacroMove is like [Explorer.ApplyMove], but adds to the changes since [Explorer.BeginMacro].
func (e *Explorer) ApplyMacroMove(actionIndex int, move Move) (choiceCount int, err error) {
	err = e.game.turn.playMove(actionIndex, move)
	if err != nil && errors.Is(err, errAnswerNeeded) {
		return len(e.game.turn.question.Choices), nil
	}
	return 0, err
}

// UndoMove rolls back the last [Explorer.ApplyMove].
func (e *Explorer) UndoMove() { e.game.rollBack(e.beforeMove) }

// ComputeKey returns [Game.SearchKey] of the current position.
func (e *Explorer) ComputeKey() tilemap.Hash {
	state := e.game.canonicalState()
	if state != e.game.current.state {
		e.hasIgnoredState = true
	}
	return e.game.hashPosition(state)
}

// HasIgnoredState reports whether any call of [Explorer.ComputeKey] has left out a part of the state.
func (e *Explorer) HasIgnoredState() bool { return e.hasIgnoredState }
