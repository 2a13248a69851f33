package analyze

import (
	"context"
	"fmt"

	"tilery/game"
	"tilery/game/solve"
	"tilery/internal/diag"
)

// ShortcutResult is the result of a search for a win that is shorter than an intended solution.
type ShortcutResult struct {
	// Exists is true if Moves win in fewer moves than the intended solution.
	Exists bool
	Moves  []game.Move
	// Doubt is "" if a shortcut exists or is proved not to. Otherwise it says why there is no proof.
	Doubt string
	// Hooks are the search hooks that the proof of no shortcut relies on.
	Hooks []solve.Hook
}

// DescribeAbsence says how certain it is that no shortcut exists.
func (r ShortcutResult) DescribeAbsence() string {
	if r.Doubt != "" {
		return "no shortcut found, but none is ruled out: " + r.Doubt
	}
	return "there is no shortcut" + describeHooks(r.Hooks)
}

// FindShortcut searches for a win from the position of g in fewer than intendedMoveCount moves.
// If the search for a shortest win does not finish in two thirds of the time that ctx allows,
// the rest goes to a search for any win.
func FindShortcut(ctx context.Context, g *game.Game, intendedMoveCount int, options solve.Options) (ShortcutResult, error) {
	isShortcut := func(result solve.Result) bool {
		return result.Outcome == solve.Solved && len(result.Moves) < intendedMoveCount
	}
	if intendedMoveCount == 0 {
		return ShortcutResult{}, nil
	}
	options.MaxDepth = intendedMoveCount - 1
	shortestCtx, cancel := limitToShare(ctx, 2.0/3)
	defer cancel()
	shortest, err := solve.Solve(shortestCtx, g, options)
	switch {
	case err != nil:
		return ShortcutResult{}, err
	case isShortcut(shortest):
		return ShortcutResult{Exists: true, Moves: shortest.Moves}, nil
	case rulesOutShorterWin(shortest, intendedMoveCount):
		return ShortcutResult{Hooks: shortest.Hooks}, nil
	}
	options.Any, options.MaxDepth = true, 0
	anyWin, err := solve.Solve(ctx, g, options)
	if err != nil || isShortcut(anyWin) {
		return ShortcutResult{Exists: err == nil, Moves: anyWin.Moves}, err
	}
	if shortest.Outcome == solve.GaveUp {
		return ShortcutResult{Doubt: "the search " + shortest.Summary()}, nil
	}
	return ShortcutResult{Doubt: fmt.Sprintf("the solver's %s may not be the fewest", diag.FormatCount(len(shortest.Moves), "move"))}, nil
}

// rulesOutShorterWin reports whether result proves that no win has fewer than moveCount moves.
// A search that stops at its MaxDepth proves that too if a macro has already led it to a longer win.
func rulesOutShorterWin(result solve.Result, moveCount int) bool {
	if result.Optimal {
		return len(result.Moves) >= moveCount
	}
	return result.Outcome != solve.Unsolvable && result.Depth >= moveCount-1
}
