package game

import "tilery/tilemap"

// SearchGuide is implemented by [Rules] that can guide a search towards a win.
type SearchGuide interface {
	// NewSearchHooks is called once before a search. If needsShortest is true,
	// the macros must include the steps of a shortest win.
	NewSearchHooks(needsShortest bool) (SearchHooks, error)
}

// SearchHooks are functions of the current position. Each is nil if the level does not have it.
type SearchHooks struct {
	// Estimate returns a lower bound on the moves that a win takes. +Inf means that there is no win.
	Estimate func() (float64, error)
	// ListFeatures returns numbers that grow with progress. The slice is valid until the next call.
	ListFeatures func() ([]float64, error)
	// ListMacros returns the steps to try in place of the game's actions. The slice is valid until the next call.
	ListMacros func() ([]Macro, error)
	// Backward, unless it is nil, lets a search also work back from a win.
	Backward *BackwardHooks
}

// BackwardHooks describe a search from a win back to the position at which the hooks were made.
type BackwardHooks struct {
	// SearchHooks measure the way back to that position. ListMacros must be set. It returns the
	// moves that may have been the last ones, with the cells on which they may have left the player.
	SearchHooks
	// ArrangeWin changes the position to one in which the game is won, without ending the game.
	ArrangeWin func() error
	// RevertMacro changes the position to what it was before the moves of a macro.
	RevertMacro func(moves string) error
}

// NewSearchHooks returns the rules' hooks for one search from g's position. See [SearchGuide].
// The changes of ArrangeWin and RevertMacro remain, until [Explorer.UndoMove].
func (g *Game) NewSearchHooks(needsShortest bool) (SearchHooks, error) {
	guide, ok := g.rules.(SearchGuide)
	if !ok {
		return SearchHooks{}, nil
	}
	hooks, err := g.runAndRollBack(func() (SearchHooks, error) { return guide.NewSearchHooks(needsShortest) })
	return g.wrapSearchHooks(hooks), err
}

func (g *Game) wrapSearchHooks(hooks SearchHooks) SearchHooks {
	wrapped := SearchHooks{
		Estimate:     g.wrapHook(hooks.Estimate),
		ListFeatures: g.wrapHook(hooks.ListFeatures),
		ListMacros:   g.wrapHook(hooks.ListMacros),
	}
	if backward := hooks.Backward; backward != nil {
		wrapped.Backward = &BackwardHooks{
			SearchHooks: g.wrapSearchHooks(backward.SearchHooks),
			ArrangeWin:  func() error { return g.runAndKeep(backward.ArrangeWin) },
			RevertMacro: func(moves string) error {
				return g.runAndKeep(func() error { return backward.RevertMacro(moves) })
			},
		}
	}
	return wrapped
}

// wrapHook returns a function that calls hook in a turn that leaves the game unchanged, or nil if hook is nil.
func (g *Game) wrapHook[T any](hook func() (T, error)) func() (T, error) {
	if hook == nil {
		return nil
	}
	return func() (T, error) { return g.runAndRollBack(hook) }
}

// runAndKeep calls hook in a turn that runs no trigger, and keeps its changes to the maps and the state.
func (g *Game) runAndKeep(hook func() error) error {
	g.turn.beginTurn(len(g.moves), nil, false)
	if err := hook(); err != nil {
		return err
	}
	var err error
	g.current.state, err = g.rules.PackState()
	return err
}

// Macro is a sequence of moves that a search treats as one step.
type Macro struct {
	Moves string // as [ParseMoves] reads them
	// From, unless it is nil, makes a macro for each of its cells to which the player can walk:
	// that walk, and then Moves. A walk crosses only free cells, and must change nothing else.
	From *tilemap.Region
}
