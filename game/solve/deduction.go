package solve

import (
	"context"
	"fmt"

	"tilery/game"
	"tilery/tilemap"
)

// bytesPerHintedMove estimates the memory of one move, with its messages and its position's hash.
const bytesPerHintedMove = 1024

// followHints plays the rules' hints until the game ends. Unlike a search, hints
// use only what the player can see.
func (p *problem) followHints(ctx context.Context) (Result, error) {
	explorer, err := p.newExplorer(func() bool { return ctx.Err() != nil })
	if err != nil {
		return Result{}, err
	}
	g := explorer.Game()
	var progress Progress
	giveUp := func(reason string) (Result, error) {
		note := fmt.Sprintf("%s at move %d of deduction", reason, len(g.Moves())+1)
		return Result{Outcome: GaveUp, Note: note, Progress: progress}, nil
	}
	visited := map[tilemap.Hash]bool{}
	var pendingMoves []game.Move
	for g.Status() == game.Playing {
		hash := g.Hash()
		if visited[hash] {
			return giveUp("the hints repeated a position")
		}
		visited[hash] = true
		if int64(len(visited))*bytesPerHintedMove > p.options.Memory {
			return giveUp("it reached its memory limit")
		}
		if len(pendingMoves) == 0 {
			pendingMoves, err = g.ListHintMoves()
		}
		if err == nil && len(pendingMoves) == 0 {
			return giveUp("the player would have to guess")
		}
		if err == nil {
			err = g.RunHintMove(pendingMoves[0])
		}
		if err == nil && g.WasMoveCanceled() {
			return giveUp(fmt.Sprintf("the rules canceled the hint %s", pendingMoves[0]))
		}
		if ctx.Err() != nil {
			return giveUp(describeCancellation(ctx))
		}
		if err != nil {
			return Result{Progress: progress}, wrapWithMoves(err, g.Moves())
		}
		pendingMoves = pendingMoves[1:]
		progress.States++
		progress.Steps++
	}
	if g.Status() == game.Lost {
		return Result{Outcome: GaveUp, Note: "the ruleset's hints lose the game", Progress: progress}, nil
	}
	const note = "by the ruleset's own deduction" + noteMayBeLonger
	return Result{Outcome: Solved, Moves: g.Moves(), Note: note, Progress: progress}, nil
}
