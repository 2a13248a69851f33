package player

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"tilery/game"
	"tilery/game/replay"
	"tilery/game/solve"
	"tilery/internal/diag"
	"tilery/tilemap"
)

// Solver is the type of [solve.FindMoves]. Its error is shown to the player instead of a hint.
type Solver func(ctx context.Context, g *game.Game, options solve.Options) ([]game.Move, error)

// The limits of the search for a hint. The memory is what a phone's browser can spare.
const (
	hintTimeout = 30 * time.Second
	hintMemory  = 512 << 20
)

// NoHintText is the notice for a position that has no hint.
const NoHintText = "There is no hint for this position."

// HintView is the cells of the current hint. Its text is the [Notice].
type HintView struct {
	// Target is the cell to act on or to step to, or nil.
	Target *tilemap.Point
	// Cells are the cells that the hint's reason refers to.
	Cells []tilemap.Point
}

// hintState is the hint that is shown or being searched for.
type hintState struct {
	view         HintView
	cancelSearch context.CancelFunc // nil unless the solver is running
	// plan is the whole game that the last search proposed, or nil. Later hints keep to it
	// while the player does, because two searches could send the player back and forth.
	plan *replay.Replay
}

func (h *hintState) isSearching() bool { return h.cancelSearch != nil }

func (h *hintState) discardHint() {
	if h.isSearching() {
		h.cancelSearch()
	}
	*h = hintState{plan: h.plan}
}

// canProvideHint reports whether the ruleset has a hint hook, or the solver may be used.
// The solver is not used if it would reveal hidden cells, or if the game has ticks.
func canProvideHint(page *playPage) bool {
	g := page.game()
	return g.Spec().HasHints || !g.HasHiddenTiles() && g.Spec().Tick == nil
}

// requestHint shows the ruleset's hint, or starts a search in the background.
func requestHint(page *playPage) {
	page.tickTimer.cancelCallback()
	page.hint.discardHint()
	g := page.game()
	if g.Spec().HasHints {
		hint, err := g.FindHint()
		showHint(page, hint, err)
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	page.hint.cancelSearch = cancel
	page.showNotice("Thinking…")

	search := newHintSearch(page)
	var moves []game.Move
	var err error
	page.scheduler.RunInBackground(func() {
		moves, err = search(ctx)
	}, func() {
		if ctx.Err() == nil {
			page.hint.discardHint()
			showSolution(page, moves, err)
		}
	})
}

// showSolution shows the first of moves, which win from the current position, as a hint.
func showSolution(page *playPage, moves []game.Move, err error) {
	if len(moves) == 0 {
		showHint(page, nil, err)
		return
	}
	g := page.game()
	page.hint.plan = &replay.Replay{Seed: g.Seed(), Params: g.Level().Params, Moves: slices.Concat(g.Moves(), moves)}
	reason := fmt.Sprintf("You can win in %s.", diag.FormatCount(len(moves), "more move"))
	showHint(page, &game.Hint{Move: moves[0], Reason: reason}, nil)
}

// newHintSearch returns a function that solves a copy of the current position, on any goroutine.
func newHintSearch(page *playPage) func(context.Context) ([]game.Move, error) {
	findMoves := page.controller.options.Solve
	if findMoves == nil {
		findMoves = solve.FindMoves
	}
	plan, storedReplays := page.hint.plan, page.context.storedReplays
	options := solve.Options{Memory: hintMemory, Replays: func(yield func(string, *replay.Replay) bool) {
		if (plan == nil || yield("the last hint", plan)) && storedReplays != nil {
			storedReplays(yield)
		}
	}}
	level, seed, position := page.game().Level(), page.game().Seed(), page.game().Position()
	return func(ctx context.Context) ([]game.Move, error) {
		ctx, cancel := context.WithTimeout(ctx, hintTimeout)
		defer cancel()
		g, err := game.NewFromPosition(level, seed, position, nil, nil)
		if err != nil {
			return nil, err
		}
		return findMoves(ctx, g, options)
	}
}

// showHint shows the result of a hint request. A hint excludes the game from setting a record.
func showHint(page *playPage, hint *game.Hint, err error) {
	page.notice = Notice{}
	page.inputErr = nil
	if err != nil {
		page.reportError(err)
		return
	}
	if hint == nil {
		page.showNotice(NoHintText)
		return
	}
	page.session.markAssisted()
	page.showNotice(formatHint(hint))
	page.hint.view.Cells = hint.Cells

	action := findActionByName(page.game().Spec(), hint.Move.Action)
	position, hasPlayer := page.playerPosition()
	switch {
	case hasPlayer && action != nil && isWalkAction(*action):
		page.hint.view.Target = new(position.Add(action.Step))
	case hint.Move.OnCell && page.game().Map().Contains(hint.Move.At):
		page.hint.view.Target = &hint.Move.At
		page.cursor = hint.Move.At
		page.cameraFollows = true
	}
}

func formatHint(hint *game.Hint) string {
	steps := []string{hint.Move.Action}
	if hint.Move.OnCell {
		steps[0] += fmt.Sprintf(" %d,%d", hint.Move.At.X, hint.Move.At.Y)
	}
	for _, answer := range hint.Move.Answers {
		steps = append(steps, fmt.Sprint("answer ", answer))
	}
	return strings.TrimSpace(hint.Reason + " Try " + strings.Join(steps, ", then ") + ".")
}
