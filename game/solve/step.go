package solve

import (
	"sync"

	"tilery/game"
	"tilery/tilemap"
)

// step is what leads from one position of a search to the next: a single move, or a macro.
type step struct {
	move        game.Move
	actionIndex int // of move, in [game.Spec.Actions]

	macro   *macro // nil for a single move
	hasWalk bool   // the player walks to walkTo before the macro's moves
	walkTo  tilemap.Point
}

// stepID represents a step in an edge, of which a search has millions. The ID of a move that has
// no cell and no answers is its action's index.
type stepID uint32

// stepKey is equal for equal steps.
type stepKey struct {
	actionIndex int
	cell        tilemap.Point // of the move or the walk
	hasWalk     bool
	text        string // of a macro, or of a move with answers
}

func (s *step) getKey() stepKey {
	switch {
	case s.macro != nil:
		return stepKey{actionIndex: -1, cell: s.walkTo, hasWalk: s.hasWalk, text: s.macro.text}
	case s.move.Answers != nil:
		return stepKey{text: s.move.String()}
	}
	return stepKey{actionIndex: s.actionIndex, cell: s.move.At}
}

// stepTable interns steps for all workers.
type stepTable struct {
	mutex   sync.Mutex
	steps   []step // by ID
	idByKey map[stepKey]stepID
}

func (t *stepTable) addActions(actions []game.Action) {
	t.idByKey = map[stepKey]stepID{}
	for i, action := range actions {
		t.steps = append(t.steps, step{move: game.Move{Action: action.Name}, actionIndex: i})
	}
}

func (t *stepTable) internStep(s step) stepID {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	key := s.getKey()
	id, isKnown := t.idByKey[key]
	if !isKnown {
		id = stepID(len(t.steps))
		t.steps = append(t.steps, s)
		t.idByKey[key] = id
	}
	return id
}

func (t *stepTable) lookUpStep(id stepID) step {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.steps[id]
}
