package solve

import (
	"context"
	"errors"

	"tilery/game"
	"tilery/tilemap"
)

// FindMoves returns moves that win from the position of g, for a hint. If a replay among
// [Options.Replays] passes through that position, they are the rest of that replay. Otherwise it
// searches for any win, or for a way back to such a replay. It returns any
// other outcome as an error that is worded for a player.
func FindMoves(ctx context.Context, g *game.Game, options Options) ([]game.Move, error) {
	options.Any = true
	p := newProblem(g, options)
	p.knownWins = p.collectKnownWins(ctx)
	if moves := p.knownWins[g.SearchKey()]; moves != nil {
		if _, err := p.verifySolution(moves); err == nil {
			return moves, nil
		}
		p.knownWins = nil // rules.ignore has merged positions that differ
	}
	result, err := p.solveGame(ctx, g)
	switch {
	case err != nil:
		return nil, err
	case result.Outcome == Unsolvable:
		return nil, errors.New("there is no way to win from here")
	case result.Outcome == GaveUp:
		return nil, errors.New("the solver gave up: " + result.Note)
	}
	return result.Moves, nil
}

// collectKnownWins plays the stored replays with p's seed and params. It returns, for each
// position of those that win, the fewest moves with which one of them wins from there.
func (p *problem) collectKnownWins(ctx context.Context) map[tilemap.Hash][]game.Move {
	if p.options.Replays == nil {
		return nil
	}
	var knownWins map[tilemap.Hash][]game.Move
	for _, stored := range p.options.Replays {
		g, err := game.NewQuiet(p.level, p.seed)
		if err != nil {
			return nil
		}
		var keys []tilemap.Hash // before each of g.Moves()
		for _, move := range stored.WithoutUndos().Moves {
			keys = append(keys[:len(g.Moves())], g.SearchKey())
			if ctx.Err() != nil || g.RunMove(move) != nil || g.Status() != game.Playing {
				break
			}
		}
		if g.Status() != game.Won {
			continue
		}
		if knownWins == nil {
			knownWins = map[tilemap.Hash][]game.Move{}
		}
		for i, key := range keys {
			if rest := g.Moves()[i:]; knownWins[key] == nil || len(rest) < len(knownWins[key]) {
				knownWins[key] = rest
			}
		}
	}
	return knownWins
}

// appendKnownWin completes moves that lead to a position of p.knownWins.
func (p *problem) appendKnownWin(moves []game.Move) ([]game.Move, error) {
	if p.knownWins == nil {
		return moves, nil
	}
	explorer, err := p.newExplorer(nil)
	if err != nil {
		return nil, err
	}
	if err := explorer.Game().RunMoves(moves); err != nil {
		return nil, err
	}
	return append(moves, p.knownWins[explorer.Game().SearchKey()]...), nil
}
