package solve

import (
	"context"
	"fmt"
	"slices"

	"tilery/game"
	"tilery/game/replay"
)

// storedWin is a stored replay that wins.
type storedWin struct {
	fileName string
	// problem is the one being solved, if the replay passes through its root.
	// Otherwise it is the start of the replay's own game, whose seed or params differ.
	problem *problem
	// moves win from problem.root. They follow the replay's first skippedCount moves.
	moves        []game.Move
	skippedCount int
}

func (p *problem) findWin(ctx context.Context, disabledHooks []Hook) (Result, error) {
	if p.options.Any {
		return p.findAndShortenWin(ctx, disabledHooks)
	}
	return p.newSearch(disabledHooks).findShortest(ctx)
}

// searchAndCrossCheck searches, and compares the result with the stored replays.
// While one of them shows that a hook is wrong, it searches again without that hook.
func (p *problem) searchAndCrossCheck(ctx context.Context) (Result, error) {
	result, err := p.findWin(ctx, nil)
	if err != nil {
		return result, err
	}
	var wins []storedWin
	if result.Outcome == Unsolvable || result.Optimal && len(result.Hooks) > 0 {
		wins = p.findStoredWins(ctx)
		if ctx.Err() != nil && result.Outcome == Unsolvable {
			return Result{Outcome: GaveUp, Note: describeCancellation(ctx), Progress: result.Progress}, nil
		}
	}
	var disabledHooks []Hook
	var warnings []string
	for {
		hook, evidence := p.findWrongHook(result, wins)
		if hook == "" {
			break
		}
		disabledHooks = append(disabledHooks, hook)
		warnings = append(warnings, fmt.Sprintf("%s is wrong, so the solver did not use it: %s", hook, evidence))
		result, err = p.findWin(ctx, disabledHooks)
		if err != nil {
			break
		}
	}
	result.Warnings = warnings
	if err == nil && result.Outcome != Solved {
		p.explainFailure(&result, wins)
	}
	return result, err
}

// explainFailure completes a result that has no solution, given the stored wins.
// If one of them is a solution, it makes that the result.
func (p *problem) explainFailure(result *Result, wins []storedWin) {
	switch {
	case len(wins) > 0 && wins[0].problem == p:
		result.Outcome = Solved
		result.IsAtLimit = false
		result.Moves = wins[0].moves
		result.Note = "the moves of " + wins[0].fileName + noteMayBeLonger
	case result.Outcome == GaveUp:
		if !p.mayWin(result.mapPaths) {
			result.Warnings = append(result.Warnings, "nothing in the ruleset, or in the maps that the search reached, can call game.win()")
		}
	case len(wins) > 0:
		otherGame := fmt.Sprintf("this holds only for this seed and these params: %s wins with others", wins[0].fileName)
		result.Note = joinClauses(describeHookReliance(result.Hooks), otherGame)
	case !p.mayWin(result.mapPaths):
		result.Note = joinClauses("nothing in the level can call game.win()", describeHookReliance(result.Hooks))
	default:
		result.Note = describeHookReliance(result.Hooks)
	}
}

// findWrongHook returns one of result.Hooks that one of wins disproves, with a
// description of the evidence. It returns "" if there is none.
func (p *problem) findWrongHook(result Result, wins []storedWin) (hook Hook, evidence string) {
	for _, win := range wins {
		isShorter := result.Optimal && len(win.moves) < len(result.Moves)
		wasMissed := win.problem == p && (result.Outcome == Unsolvable || isShorter)
		if wasMissed || result.Outcome == Unsolvable {
			faults, _ := win.auditHooks(!p.options.Any || result.Optimal) // a hook that fails rejects nothing
			for _, fault := range faults {
				if slices.Contains(result.Hooks, fault.Hook) {
					return fault.Hook, fault.Evidence
				}
			}
		}
		if wasMissed && slices.Contains(result.Hooks, MacrosHook) {
			return MacrosHook, fmt.Sprintf("it lacks a step that the win of %s needs", win.fileName)
		}
		if wasMissed && slices.Contains(result.Hooks, IgnoreHook) {
			return IgnoreHook, fmt.Sprintf("it rejects %s, whose win depends on a key of state that it lists", win.fileName)
		}
	}
	return "", ""
}

// findStoredWins plays the stored replays, whatever their digests say. It returns
// the wins from p.root, shortest first, and then those of other games.
func (p *problem) findStoredWins(ctx context.Context) []storedWin {
	if p.options.Replays == nil {
		return nil
	}
	var wins, otherGameWins []storedWin
	for fileName, stored := range p.options.Replays {
		stored = stored.WithoutUndos()
		win, isRootTheStart := p.playFromStart(ctx, stored.Moves)
		if win != nil {
			win.fileName = fileName
			wins = append(wins, *win)
		} else if isRootTheStart {
			if win := p.playInOwnGame(ctx, stored); win != nil {
				win.fileName = fileName
				otherGameWins = append(otherGameWins, *win)
			}
		}
	}
	slices.SortStableFunc(wins, func(a, b storedWin) int { return len(a.moves) - len(b.moves) })
	return append(wins, otherGameWins...)
}

// playFromStart plays moves in a new game with p's seed and params. The win is
// nil unless they pass through p.root and then win.
func (p *problem) playFromStart(ctx context.Context, moves []game.Move) (win *storedWin, isRootTheStart bool) {
	explorer, err := p.newExplorer(nil)
	if err != nil {
		return nil, false
	}
	g, err := game.NewQuiet(p.level, p.seed)
	if err != nil {
		return nil, false
	}
	rootHash := explorer.Game().Hash()
	isRootTheStart = g.Hash() == rootHash
	rootIndex := -1
	for _, move := range moves {
		if g.Hash() == rootHash {
			rootIndex = len(g.Moves())
		}
		if ctx.Err() != nil || g.RunMove(move) != nil {
			break
		}
		if g.Status() == game.Won && rootIndex >= 0 {
			return &storedWin{problem: p, moves: g.Moves()[rootIndex:], skippedCount: rootIndex}, isRootTheStart
		}
	}
	return nil, isRootTheStart
}

// playInOwnGame plays stored with its own seed and params. It returns nil unless that wins.
func (p *problem) playInOwnGame(ctx context.Context, stored *replay.Replay) *storedWin {
	if stored.HasSettings(p.seed, p.level.Params) {
		return nil // playFromStart has played this game
	}
	level := p.level
	level.Params = stored.Params
	g, err := game.NewQuiet(level, stored.Seed)
	if err != nil {
		return nil
	}
	own := &problem{level: level, seed: stored.Seed, root: g.Position()}
	win, _ := own.playFromStart(ctx, stored.Moves)
	return win
}
