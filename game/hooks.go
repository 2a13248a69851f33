package game

import (
	"cmp"
	"fmt"
	"slices"

	"tilery/tilemap"
)

// The interfaces in this file are optional: a [Rules] value implements those
// that its game supports. The game calls each method in a turn that it then
// rolls back, so a method may change the maps and the state freely.

// Hinter is implemented by rules that can suggest a move. Such rules also set [Spec.HasHints].
type Hinter interface {
	// FindHint returns a good next move, or nil. It must use only what the player can see.
	FindHint() (*Hint, error)
}

// OverlayProvider is implemented by rules that annotate a level in the editor.
// Such rules also set [Spec.HasOverlay].
type OverlayProvider interface {
	// BuildOverlay returns the annotations for a game at its start, or nil.
	BuildOverlay() (*Overlay, error)
}

// LevelChecker is implemented by rules that have their own requirements for a level.
type LevelChecker interface {
	// CheckLevel returns the problems of a game at its start.
	CheckLevel() ([]Finding, error)
}

// Pruner is implemented by rules that can recognize positions from which no win is possible.
type Pruner interface {
	// NewDeadEndTest is called once before a search. It returns a test of the current
	// position, or nil if this level has none.
	NewDeadEndTest() (isDeadEnd func() (bool, error), err error)
}

// StateCanonicalizer is implemented by rules whose state has parts that cannot
// affect winning, such as a step counter.
type StateCanonicalizer interface {
	// CanonicalState returns the packed state without those parts.
	CanonicalState(state string) string
}

// TextChecker is implemented by rules whose text properties or params have a syntax.
// Unlike the other hooks, it needs no game: see [LoadRules].
type TextChecker interface {
	// HasTextCheck reports whether CheckText can find any error.
	HasTextCheck() bool
	// CheckText returns the first syntax error in text, the value of the property or param
	// name. If the rules give the error's line in text, the error has that line and no file.
	CheckText(name, text string) error
}

// Hint is a suggested next move.
type Hint struct {
	Move Move
	// Reason explains the move to the player.
	Reason string
	// Cells are the cells that the explanation refers to.
	Cells []tilemap.Point
}

// Overlay is the annotations that a ruleset shows to a level's author.
type Overlay struct {
	Summary string
	Marks   []OverlayMark
}

// OverlayMark tints Cells with Color or, if Glyph is set, draws Glyph on them.
type OverlayMark struct {
	Cells *tilemap.Region
	Color tilemap.Color
	Label string
	Glyph string
}

// Finding is a problem that a ruleset found in a level.
type Finding struct {
	Path    string         // of the map, within its pack
	At      *tilemap.Point // nil if the problem is not in one cell
	Message string
}

// runAndRollBack calls hook in a turn that leaves the game unchanged.
func (g *Game) runAndRollBack[T any](hook func() (T, error)) (T, error) {
	if g.shownFrame != nil { // the solver calls this for every position
		defer g.ShowFrame(g.suspendFrame())
	}
	before := g.takeSavepoint()
	g.turn.beginTurn(len(g.moves), nil, false)
	result, err := hook()
	g.rollBack(before)
	return result, err
}

// FindHint returns the move that the rules suggest, or nil. See [Hinter].
func (g *Game) FindHint() (*Hint, error) {
	hinter, ok := g.rules.(Hinter)
	if !ok {
		return nil, nil
	}
	hint, err := g.runAndRollBack(hinter.FindHint)
	if hint == nil || !hint.Move.OnCell {
		return hint, err
	}
	actionIndex := slices.IndexFunc(g.spec.Actions, func(action Action) bool { return action.Name == hint.Move.Action })
	if actionIndex < 0 {
		return hint, nil // playing it gives the error
	}
	if isLegal, err := g.isActionCell(actionIndex, hint.Move.At); err != nil || !isLegal {
		return nil, cmp.Or(err, fmt.Errorf("the hint %s is not on one of the cells of its action", hint.Move))
	}
	return hint, nil
}

// BuildOverlay returns the rules' annotations for the editor, or nil. See [OverlayProvider].
func (g *Game) BuildOverlay() (*Overlay, error) {
	provider, ok := g.rules.(OverlayProvider)
	if !ok {
		return nil, nil
	}
	return g.runAndRollBack(provider.BuildOverlay)
}

// CheckLevel returns the problems that the rules find in the level. See [LevelChecker].
func (g *Game) CheckLevel() ([]Finding, error) {
	checker, ok := g.rules.(LevelChecker)
	if !ok {
		return nil, nil
	}
	return g.runAndRollBack(checker.CheckLevel)
}

// WinsWithoutAction reports whether [Rules.EndTurn] alone, with no action before
// it, would win the game from its current position.
func (g *Game) WinsWithoutAction() (bool, error) {
	return g.runAndRollBack(func() (bool, error) {
		err := g.turn.runEndTurn()
		return err == nil && g.current.status == Won, err
	})
}

// NewDeadEndTest returns a function that reports whether g's current position can no
// longer be won, or nil if the rules have no such test. See [Pruner].
func (g *Game) NewDeadEndTest() (func() (bool, error), error) {
	pruner, ok := g.rules.(Pruner)
	if !ok {
		return nil, nil
	}
	isDeadEnd, err := g.runAndRollBack(pruner.NewDeadEndTest)
	if isDeadEnd == nil {
		return nil, err
	}
	return func() (bool, error) { return g.runAndRollBack(isDeadEnd) }, err
}

// SearchKey is like [Game.Hash], but is also equal for positions that differ only in
// state that cannot affect winning. See [StateCanonicalizer].
func (g *Game) SearchKey() tilemap.Hash { return g.hashPosition(g.canonicalState()) }

func (g *Game) canonicalState() string {
	if g.canonicalizer == nil {
		return g.current.state
	}
	return g.canonicalizer.CanonicalState(g.current.state)
}
