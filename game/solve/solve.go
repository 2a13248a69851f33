// Package solve searches for winning moves through the actions that a game's rules declare,
// and stores solutions as replays. An expander tries the steps from one position, and a
// strategy chooses the order of positions: A* for a shortest win, rotating queues for any
// win, and breadth-first order for a [Graph].
//
// The package knows nothing about any particular game, and must not import Lua
// or terminals.
package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"

	"tilery/game"
	"tilery/game/replay"
	"tilery/tilemap"
)

// DefaultMemory is the default of [Options.Memory].
const DefaultMemory = 2 << 30

// Options configure a search. The zero value is valid.
type Options struct {
	// Workers is the number of goroutines. The default is one for each core.
	Workers int
	// Memory is the number of bytes at which the search gives up.
	Memory int64
	// MaxSteps, unless it is 0, is about the number of moves to try before giving up.
	// Unlike a timeout, it gives the same result in every run that has one worker.
	MaxSteps int64
	// MaxDepth, unless it is 0, ends the search once no win of at most that many moves is left to find.
	// A [Graph] has the positions at that depth, and does not expand them. Any ignores it.
	MaxDepth int
	// Any accepts a win that may not be a shortest one, which is often far easier to find.
	Any bool
	// SeesHidden lets the search use what the player cannot see.
	SeesHidden bool
	// FindsClosest asks for [Result.ClosestMoves].
	FindsClosest bool
	// PrunesGraph lets [BuildGraph] leave positions unexpanded if the hooks say that they
	// cannot be won, or not within MaxDepth. See [Graph.IsPruned].
	PrunesGraph bool
	// Progress, if set, is called a few times per second from another goroutine.
	Progress func(Progress)
	// Replays, if set, yields the level's stored replays with their file names; see
	// [replay.ForMap]. The solver never reports a result that one of them disproves.
	Replays iter.Seq2[string, *replay.Replay]
}

// Solve searches for a shortest win from the position of g, which it does not
// modify. It gives up when ctx is done. An error comes from the level's scripts,
// and includes the moves that lead to it.
func Solve(ctx context.Context, g *game.Game, options Options) (Result, error) {
	return newProblem(g, options).solveGame(ctx, g)
}

// solveGame is [Solve] for g, which is at p.root.
func (p *problem) solveGame(ctx context.Context, g *game.Game) (Result, error) {
	var result Result
	var err error
	switch {
	case g.Status() == game.Won:
		result = Result{Outcome: Solved, Optimal: true}
	case g.Status() == game.Lost:
		result = Result{Outcome: Unsolvable, Note: "the game is already lost"}
	case g.HasHiddenInformation() && g.Spec().HasHints && !p.options.SeesHidden:
		result, err = p.followHints(ctx)
	default:
		result, err = p.solveBySearch(ctx, g.Spec().HasHints)
	}
	if err != nil {
		result.Outcome = GaveUp
		result.Moves = nil
		result.Optimal = false
	}
	return result, err
}

// problem is a position to win from.
type problem struct {
	level    game.Level
	seed     uint64
	root     *game.Position
	options  Options
	endTurns game.EndTurnCache
	// knownWins has, by search key, moves that win from that position. A search for any win may end there.
	knownWins map[tilemap.Hash][]game.Move
}

func newProblem(g *game.Game, options Options) *problem {
	options.Workers = cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	options.Memory = cmp.Or(options.Memory, DefaultMemory)
	return &problem{level: g.Level(), seed: g.Seed(), root: g.Position(), options: options}
}

func (p *problem) newExplorer(isCanceled func() bool) (*game.Explorer, error) {
	explorer, err := game.NewExplorer(p.level, p.seed, p.root, isCanceled)
	if err == nil {
		explorer.UseEndTurnCache(&p.endTurns)
	}
	return explorer, err
}

// solveBySearch searches, and verifies any solution. A search sees the whole
// board, so if the solution relies on that, it follows the rules' hints instead,
// or gives up if hasHints is false.
func (p *problem) solveBySearch(ctx context.Context, hasHints bool) (Result, error) {
	result, err := p.searchAndCrossCheck(ctx)
	if err != nil || result.Outcome != Solved {
		return result, err
	}
	usedHiddenState, err := p.verifySolution(result.Moves)
	if err != nil || !usedHiddenState || p.options.SeesHidden {
		return result, err
	}
	warnings := result.Warnings
	if hasHints {
		result, err = p.followHints(ctx)
	} else {
		const note = "the player cannot see everything, and the ruleset has no rules.hint to deduce with; solve --see-hidden searches anyway"
		result = Result{Outcome: GaveUp, Note: note, Progress: result.Progress}
	}
	result.Warnings = warnings
	return result, err
}

// verifySolution returns an error unless moves win a fresh game. It reports
// whether part of the board was hidden from the player before any of them.
func (p *problem) verifySolution(moves []game.Move) (usedHiddenState bool, err error) {
	explorer, err := p.newExplorer(nil)
	if err != nil {
		return false, err
	}
	g := explorer.Game()
	for i, move := range moves {
		usedHiddenState = usedHiddenState || g.HasHiddenTiles()
		if err := g.RunMove(move); err != nil {
			moveErr := &game.MoveError{Number: i + 1, Move: move, Err: err}
			return false, fmt.Errorf("the solution that was found does not replay: %w", moveErr)
		}
	}
	if g.Status() != game.Won {
		return false, errors.New("the solution that was found does not win when it is replayed")
	}
	return usedHiddenState, nil
}

// describeCancellation returns why ctx is done, as a [Result.Note].
func describeCancellation(ctx context.Context) string {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return "time ran out"
	}
	return "it was stopped"
}

// wrapWithMoves adds to err the moves that lead to it.
func wrapWithMoves(err error, moves []game.Move) error {
	return fmt.Errorf("%w (with the moves: %s)", err, game.FormatMoves(moves))
}
