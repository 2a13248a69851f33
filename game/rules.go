package game

import (
	"slices"

	"tilery/tilemap"
)

// Rules decide what moves do. They keep their variables in a state, which they
// pack into a string after each turn, so that the game can undo, save and
// compare it.
//
// For each move the game calls [Rules.BeginTurn], [Rules.RunAction], [Rules.RunTrigger] for each
// trigger, [Rules.EndTurn] and [Rules.PackState]. If one of them returns an error,
// the game rolls the turn back.
//
// Rules may also implement [Hinter], [OverlayProvider], [LevelChecker],
// [CellRestrictor], [Pruner], [SearchGuide], [StateCanonicalizer] and [Inspector].
type Rules interface {
	// Spec returns what the rules declare. The result must not change.
	Spec() *Spec

	// BeginTurn starts a turn from state, which is "" or a result of [Rules.PackState].
	BeginTurn(state string)
	// PackState packs the rules' variables. Equal variables give equal strings.
	PackState() (string, error)
	// DescribeState unpacks state as plain data. It returns nil if state is invalid.
	DescribeState(state string) any

	// StartGame sets up a new game, before the first move.
	StartGame() error
	// RunAction runs the action at actionIndex of [Spec.Actions]. Only an action on a cell uses at.
	RunAction(actionIndex int, at tilemap.Point) error
	// RunTrigger runs the script of a tile or a cell.
	RunTrigger(event Event) error
	// EndTurn runs after the action and all of its triggers.
	EndTurn() error
}

// Spec is what a ruleset declares about itself.
type Spec struct {
	Title, Help string
	Actions     []Action
	Params      tilemap.Fields
	Tick        *Tick // nil for a game that waits for the player
	Timed       bool  // a record is the shortest time, not the fewest moves

	// HasHints and HasOverlay say whether [Game.FindHint] and [Game.BuildOverlay] can return a result.
	HasHints, HasOverlay bool
	// HasSearchHooks says whether [Game.NewDeadEndTest] or [Game.NewSearchHooks] can.
	HasSearchHooks bool
}

// Action is a kind of move.
type Action struct {
	Name, Help string
	Key        string        // such as "f", "space" or "enter"; "" for none
	Mouse      string        // "left", "right", "middle" or ""
	OnCell     bool          // its moves name a cell
	HasCells   bool          // it is legal only on some cells; see [Game.SelectActionCells]
	Param      string        // if not "", a game has the action only if this param is set
	Step       tilemap.Point // the direction of up, down, left or right; zero for other actions
}

// Tick makes a timer play an action. Its moves are recorded like any other.
type Tick struct {
	Action string
	Rate   float64 // moves per second
	Paused bool    // at the start of a game
	Key    string  // starts and pauses the timer
}

// NewWalkActions returns the actions up, down, left and right, for rules that handle the arrow keys.
func NewWalkActions() []Action {
	newAction := func(name string, direction tilemap.Direction) Action {
		return Action{Name: name, Key: name, Help: "Move " + name, Step: direction.Step()}
	}
	return []Action{
		newAction("up", tilemap.Up),
		newAction("down", tilemap.Down),
		newAction("left", tilemap.Left),
		newAction("right", tilemap.Right),
	}
}

// selectActions returns a copy of s without the actions whose [Action.Param] is nil, false or ""
// in params, and the index in s of each remaining action.
func (s *Spec) selectActions(params map[string]any) (selected *Spec, indexes []int) {
	selected = new(*s)
	selected.Actions = nil
	for index, action := range s.Actions {
		value := params[action.Param]
		if action.Param == "" || value != nil && value != false && value != "" {
			selected.Actions = append(selected.Actions, action)
			indexes = append(indexes, index)
		}
	}
	return selected, indexes
}

// HasWalkActions reports whether the rules handle the arrow keys.
func (s *Spec) HasWalkActions() bool {
	return slices.ContainsFunc(s.Actions, func(action Action) bool { return action.Step != tilemap.Point{} })
}

// MainAction returns the first action on a cell, or nil. It is the action that
// a player means by typing only a cell's coordinates.
func (s *Spec) MainAction() *Action {
	for i := range s.Actions {
		if s.Actions[i].OnCell {
			return &s.Actions[i]
		}
	}
	return nil
}
