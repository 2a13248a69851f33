package game

import (
	"errors"
	"fmt"

	"tilery/tilemap"
)

// Turn is the interface of a game to its [Rules]: what they may read and change
// while a turn runs. A game has one Turn, which it reuses for every move.
type Turn struct {
	game *Game
	// activeOverride is the map of the running trigger or of [Turn.RunAtLink], if any.
	activeOverride *loadedMap
	number         int

	isMove               bool  // false for the start and for a hook
	isResumed            bool  // see [Game.playMove]
	answers              []int // those of the move that have not been used yet
	answeredMessageCount int   // the length of game.messages at the last answer
	question             Question

	triggerQueue []queuedTrigger
	triggerDepth int // the length of the chain of triggers that led to the running one
	tracker      tileTracker
	pointBuffer  []tilemap.Point

	goalTest goalTest // the last one of any move

	recording *presentation // nil unless the running turn records events
}

// NewDetachedTurn returns a turn that belongs to no game, through which a tool can act
// on m, whose path in its pack is path. Changes go to m's own journal, no
// trigger runs, and links to other maps fail.
func NewDetachedTurn(m *tilemap.Map, path string) *Turn {
	g := &Game{current: newTurnState(&loadedMap{path: path, m: m}, 0)}
	g.level.Resolve = func(_, relativePath string) (string, error) {
		return "", fmt.Errorf("cannot reach %s: other maps are only there during play", relativePath)
	}
	g.turn.game = g
	return &g.turn
}

func (t *Turn) beginTurn(number int, answers []int, isMove bool) {
	t.number = number
	t.answers = answers
	t.isMove = isMove
	t.answeredMessageCount = len(t.game.messages)
	t.activeOverride = nil
	t.triggerQueue = t.triggerQueue[:0]
	t.triggerDepth = 0
	t.tracker = tileTracker{}
	t.game.rules.BeginTurn(t.game.current.state)
}

// playStart runs the rules' start, and the triggers that it queued.
func (t *Turn) playStart() error {
	g := t.game
	if err := g.rules.StartGame(); err != nil {
		return err
	}
	if err := t.runTriggers(); err != nil {
		return err
	}
	var err error
	g.current.state, err = g.rules.PackState()
	return err
}

// playMove runs the action at actionIndex, the tiles' on_turn scripts and the
// rules' end of turn, each followed by the triggers that it queued. After an
// error, the caller must roll the game back.
func (t *Turn) playMove(actionIndex int, move Move) error {
	g := t.game
	t.beginTurn(len(g.moves)+1, move.Answers, true)
	if err := g.rules.RunAction(g.declaredActionIndexes[actionIndex], move.At); err != nil {
		return err
	}
	if err := t.runTriggers(); err != nil {
		return err
	}
	if err := t.runTurnScripts(); err != nil {
		return err
	}
	if err := g.endTurnSkipper.runEndTurn(t); err != nil {
		return err
	}
	if unusedCount := len(t.answers); unusedCount > 0 {
		return fmt.Errorf("the move has too many answers: its turn asks %d, not %d", len(move.Answers)-unusedCount, len(move.Answers))
	}
	var err error
	g.current.state, err = g.rules.PackState()
	return err
}

func (t *Turn) runEndTurn() error {
	if err := t.game.rules.EndTurn(); err != nil {
		return err
	}
	return t.runTriggers()
}

func (t *Turn) activeMap() *loadedMap {
	if t.activeOverride != nil {
		return t.activeOverride
	}
	return t.game.current.loaded
}

// Map returns the active map, on which the rules act: that of the running
// trigger or of [Turn.RunAtLink], and otherwise the game's current map.
func (t *Turn) Map() *tilemap.Map { return t.activeMap().m }

// Path returns the active map's path within its pack.
func (t *Turn) Path() string { return t.activeMap().path }

// Params returns the value of each param that has one. The caller must not modify it.
func (t *Turn) Params() map[string]any { return t.game.params }

// Uint64 returns the next number of the game's random generator. It makes Turn
// a [math/rand/v2.Source].
func (t *Turn) Uint64() uint64 { return t.game.current.random.Uint64() }

// IsQuiet reports whether the game is a background computation, in which the rules must print nothing.
func (t *Turn) IsQuiet() bool { return t.game.quiet }

// CheckCanceled returns an error once the turn has been canceled. Rules that run
// for a long time should poll it, and return its error.
func (t *Turn) CheckCanceled() error {
	if t.game.isCanceled != nil && t.game.isCanceled() {
		return errors.New("the turn was interrupted")
	}
	return nil
}

// AddMessage adds text to the game's messages.
func (t *Turn) AddMessage(text string) {
	t.game.messages = append(t.game.messages, Message{Text: text, Turn: t.number})
}

// CancelMove returns [ErrMoveCanceled], or another error if no move is running. The
// rules must stop at once and return that error. The game then rolls the turn back.
func (t *Turn) CancelMove() error {
	if !t.isMove {
		return errors.New("only a move can be canceled, not on_start or a hook")
	}
	return ErrMoveCanceled
}

// EndGame ends the game with status. The rest of the turn still runs, and later calls have no effect.
func (t *Turn) EndGame(status Status) {
	if t.game.current.status == Playing {
		t.game.current.status = status
	}
}
