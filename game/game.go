package game

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"tilery/internal/diag"
	"tilery/tilemap"
)

// Status says whether a game has ended, and how.
type Status uint8

// The values of [Status]. Saved games store these numbers.
const (
	Playing Status = iota
	Won
	Lost
)

// String returns "playing", "won" or "lost".
func (s Status) String() string { return [...]string{"playing", "won", "lost"}[s] }

// Message is a line of text that the rules showed to the player.
type Message struct {
	Text string
	Turn int // the number of the move, from 1; 0 for the start
}

// ErrGameOver is the error for a move in a game that is already won or lost.
var ErrGameOver = errors.New("the game is over")

// ErrMoveCanceled is the error with which [Rules] cancel a move. See [Turn.CancelMove].
var ErrMoveCanceled = errors.New("the move was canceled")

// Game is a level being played. It is not safe for concurrent use.
type Game struct {
	// Trace, if set, is called for each trigger just before it runs.
	Trace func(Event)

	level         Level
	seed          uint64
	rules         Rules
	canonicalizer StateCanonicalizer // rules, or nil if they do not implement it
	spec          *Spec
	// declaredActionIndexes has, for each action of spec, its index in the rules' own Spec.
	declaredActionIndexes []int
	params                map[string]any
	turn                  Turn
	quiet                 bool
	isCanceled            func() bool     // may be nil
	endTurnSkipper        *endTurnSkipper // nil except in a search

	loadedMaps []*loadedMap
	mapsByPath map[string]*loadedMap
	mapsByCopy map[*tilemap.Map]*loadedMap
	mapTotals  mapTotals
	journal    tilemap.Journal // of all loadedMaps
	current    turnState
	moves      []Move
	messages   []Message
	history    history
	pending    *pendingTurn

	wasMoveCanceled bool
	isReplaying     bool          // an undo is rebuilding a position from earlier moves
	presentation    *presentation // of the last turn, or nil
	shownFrame      *Frame        // if not nil, the maps are as they were at this frame
}

// turnState is the part of a position that the journal does not record. It is
// small, and display is copied on write, so it is restored by assignment.
type turnState struct {
	loaded        *loadedMap // the map that the player sees
	state         string
	random        rand.PCG
	display       *Display
	status        Status
	retainedBytes int64 // summed over all turns; see [Turn.AddRetainedBytes]
}

// New starts a game of level. All of its random numbers follow from seed.
func New(level Level, seed uint64) (*Game, error) { return startNewGame(level, seed, false) }

// NewQuiet is like [New], but the game's scripts print nothing. See [Turn.IsQuiet].
func NewQuiet(level Level, seed uint64) (*Game, error) { return startNewGame(level, seed, true) }

func startNewGame(level Level, seed uint64, quiet bool) (*Game, error) {
	g, err := newGame(level, seed, quiet)
	if err != nil {
		return nil, err
	}
	if err := g.runStart(); err != nil {
		return nil, err
	}
	return g, nil
}

// newGame loads the rules, the first map and the params. The game has no
// position until runStart or restorePosition gives it one.
func newGame(level Level, seed uint64, quiet bool) (*Game, error) {
	g := &Game{level: level, seed: seed, quiet: quiet, history: history{maxBytes: maxHistoryBytes}}
	g.turn.game = g
	g.unloadMaps()
	rules, err := level.NewRules(&g.turn)
	if err != nil {
		return nil, err
	}
	g.rules = rules
	g.canonicalizer, _ = rules.(StateCanonicalizer)
	g.spec = rules.Spec()
	first, err := g.loadMap(level.Path)
	if err != nil {
		return nil, err
	}
	g.params, err = level.resolveParams(g.spec.Params, first.m.Info().Params)
	if err != nil {
		return nil, err
	}
	g.spec, g.declaredActionIndexes = g.spec.selectActions(g.params)
	return g, nil
}

// runStart sets up the position before the first move. No loaded map may have changed.
func (g *Game) runStart() error {
	first, err := g.loadMap(g.level.Path)
	if err != nil {
		return err
	}
	g.current = newTurnState(first, g.seed)
	beforeStart := g.takeSavepoint()
	g.turn.beginTurn(0, nil, false)
	g.turn.beginRecording()
	err = g.turn.playStart()
	saved := first.m.Info().SavedState
	g.turn.endRecording(err == nil && len(saved) == 0)
	if err != nil {
		return err
	}
	if len(saved) > 0 {
		if err := g.applySavedState(saved, beforeStart); err != nil {
			return err
		}
	}
	if len(g.PresentationEvents()) == 0 { // otherwise the frames need the journal
		g.clearUndoStack()
	}
	return nil
}

func newTurnState(first *loadedMap, seed uint64) turnState {
	mixed := tilemap.Hash{}.MixUint64(seed + 1) // so that consecutive seeds give unrelated sequences
	return turnState{loaded: first, random: *rand.NewPCG(mixed.Hi, mixed.Lo), display: &Display{}}
}

// Level returns the level that the game started from.
func (g *Game) Level() Level { return g.level }

// Seed returns the seed of the game's random generator.
func (g *Game) Seed() uint64 { return g.seed }

// Spec returns what the rules declare.
func (g *Game) Spec() *Spec { return g.spec }

// Params returns the value of each param that has one. The caller must not modify it.
func (g *Game) Params() map[string]any { return g.params }

// Map returns the current map. The caller must not modify it, or use it after
// the next move, undo or [Game.ShowFrame].
func (g *Game) Map() *tilemap.Map { return g.getShownMap().m }

// Path returns the current map's path within its pack.
func (g *Game) Path() string { return g.getShownMap().path }

// Status says whether the game has ended.
func (g *Game) Status() Status { return g.current.status }

// Moves returns the moves that have been played and not undone. The slice is
// valid until the next move.
func (g *Game) Moves() []Move { return g.moves }

// Messages returns the messages of the start, of [Game.Moves], and of a pending turn.
func (g *Game) Messages() []Message { return g.messages }

// State returns the rules' state as plain data.
func (g *Game) State() any { return g.rules.DescribeState(g.current.state) }

// PlayMove cancels any pending turn, and plays move. If that fails, the turn is
// rolled back. If the turn asks a question that move does not answer, PlayMove
// returns nil and the turn stays pending: see [Game.Question]. It also returns
// nil if the rules cancel the move: see [Game.WasMoveCanceled].
func (g *Game) PlayMove(move Move) error { return g.playMove(move, false) }

// playMove is [Game.PlayMove]. If isResumed is true, the events before the move's
// last answer are dropped, because the player has seen them.
func (g *Game) playMove(move Move, isResumed bool) error {
	g.endTurnSkipper = nil // A move that is played, and not only tried, must update the display.
	g.CancelPendingTurn()
	g.discardPresentation()
	g.wasMoveCanceled = false
	actionIndex, err := g.validateMove(move)
	if err != nil {
		return err
	}
	if isLegal, err := g.isActionCell(actionIndex, move.At); err != nil || !isLegal {
		g.wasMoveCanceled = err == nil
		return err
	}
	before := g.takeSavepoint()
	g.turn.isResumed = isResumed
	g.turn.beginRecording()
	err = g.turn.playMove(actionIndex, move)
	if err == nil {
		err = g.checkRetainedMemory(&before.turnState)
	}
	g.turn.endRecording(err == nil || errors.Is(err, errAnswerNeeded))
	switch {
	case err == nil:
		g.moves = append(g.moves, move)
		g.pushUndo(before)
	case errors.Is(err, errAnswerNeeded):
		g.pending = &pendingTurn{question: g.turn.question, move: move, before: before}
		return nil
	case errors.Is(err, ErrMoveCanceled):
		g.rollBack(before)
		g.wasMoveCanceled = true
		return nil
	default:
		g.rollBack(before)
	}
	return err
}

// WasMoveCanceled reports whether the rules canceled the last move that was played or
// answered, or whether its action was not legal on its cell. Such a move has no effect, and is not among [Game.Moves].
func (g *Game) WasMoveCanceled() bool { return g.wasMoveCanceled }

// validateMove checks that move can be played now, and returns the index of its action.
func (g *Game) validateMove(move Move) (int, error) {
	if g.current.status != Playing {
		return 0, ErrGameOver
	}
	actionIndex, err := diag.FindByName("action", move.Action, g.spec.Actions, func(action Action) string { return action.Name })
	if err != nil {
		return 0, err
	}
	needsCell := g.spec.Actions[actionIndex].OnCell
	switch {
	case needsCell && !move.OnCell:
		return 0, fmt.Errorf("%s acts on a cell, as in %[1]s:3,4", move.Action)
	case !needsCell && move.OnCell:
		return 0, fmt.Errorf("%s does not act on a cell", move.Action)
	case needsCell && !g.Map().Contains(move.At):
		size := g.Map().Size()
		return 0, fmt.Errorf("%d,%d is off the board: x goes from 0 to %d, and y from 0 to %d", move.At.X, move.At.Y, size.X-1, size.Y-1)
	}
	return actionIndex, nil
}

// RunMove plays a move from a script or a replay. Unlike [Game.PlayMove], it accepts
// the action [Undo], and fails if move leaves a question unanswered.
func (g *Game) RunMove(move Move) error {
	if move.Action == Undo && !move.OnCell && move.Answers == nil {
		g.wasMoveCanceled = false
		_, err := g.Undo()
		return err
	}
	if err := g.PlayMove(move); err != nil {
		return err
	}
	if question := g.Question(); question != nil {
		g.CancelPendingTurn()
		return fmt.Errorf("%q needs an answer from 1 to %d, as in %s/1", question.Text, len(question.Choices), move)
	}
	return nil
}

// RunMoves calls [Game.RunMove] for each of moves. It stops at the first that fails,
// and returns a [*MoveError].
func (g *Game) RunMoves(moves []Move) error {
	g.moves = slices.Grow(g.moves, len(moves))
	for i, move := range moves {
		if err := g.RunMove(move); err != nil {
			return &MoveError{Number: i + 1, Move: move, Err: err}
		}
	}
	return nil
}

// MoveError says which of a list of moves failed.
type MoveError struct {
	Number int // from 1
	Move   Move
	Err    error
}

func (e *MoveError) Error() string {
	return fmt.Sprintf("%v (move %d, %.80s)", e.Err, e.Number, e.Move)
}

func (e *MoveError) Unwrap() error { return e.Err }
