// Package analyze measures a level for its designer: its shortest solutions, its dead ends, the
// pieces and walls that it does not need, and its difficulty. All figures come from searches by
// package solve, and each says whether it is exact.
//
// The package knows nothing about any particular game, and must not import Lua or terminals.
package analyze

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"tilery/game"
	"tilery/game/replay"
	"tilery/game/solve"
	"tilery/internal/diag"
)

const noteHiddenInformation = "the game hides a part of the board from the player"

// Options configure an analysis. The zero value is valid.
type Options struct {
	Budget
	// Replays is [solve.Options.Replays]. A shortcut past an intended solution among them is a warning.
	Replays iter.Seq2[string, *replay.Replay]
	// SeesHidden analyzes a game that hides layers or limits sight as if the player saw everything.
	SeesHidden bool
	// OnProgress, if set, receives a description of the work in progress. It is called on any goroutine.
	OnProgress func(description string)
	// OnUpdate, if set, receives the figures so far whenever there are more. It is called on any goroutine, one call at a time.
	OnUpdate func(Report)
}

// analysis is one call of [MeasureLevel].
type analysis struct {
	start   *game.Game
	options Options
	report  Report

	solutions    suffixSet // all shortest solutions; its count is nil until they are known
	isPruneWrong bool
}

// MeasureLevel measures the level of g, which must be at its start and is not modified. It divides
// the time that ctx allows among its stages, and returns the figures so far when ctx is done. An
// error comes from the level's scripts, and the report then has the figures of the earlier stages.
func MeasureLevel(ctx context.Context, g *game.Game, options Options) (Report, error) {
	a := &analysis{start: g, options: options, report: Report{Outcome: solve.GaveUp}}
	stages := []func(context.Context) error{a.findShortestWin, a.findAnyWin, a.enumerateSolutions, a.enumeratePositions, a.testRemovals}
	// Rules with hints may fill a hidden layer later, as Minesweeper's do on the first move.
	isHiding := g.HasHiddenTiles() || g.HasHiddenInformation() && g.Spec().HasHints
	if isHiding && !options.SeesHidden {
		stages = stages[:1]
		a.addNote(noteHiddenInformation)
	}
	var err error
	for index := 0; index < len(stages) && err == nil && ctx.Err() == nil; index++ {
		err = stages[index](ctx)
		a.publishReport()
	}
	if err != nil {
		return a.report, err
	}
	a.explainAccuracy(ctx)
	a.compareWithIntendedSolutions()
	return a.report, nil
}

// buildSolveOptions returns the options of a search whose progress is reported as activity.
func (a *analysis) buildSolveOptions(activity string) solve.Options {
	a.reportProgress(activity)
	options := a.options.buildSolveOptions()
	options.Progress = func(progress solve.Progress) {
		a.reportProgress(activity + ", " + diag.FormatCount(int(progress.States), "position"))
	}
	return options
}

func (a *analysis) reportProgress(description string) {
	if a.options.OnProgress != nil {
		a.options.OnProgress(description)
	}
}

func (a *analysis) publishReport() {
	if a.options.OnUpdate != nil {
		a.options.OnUpdate(a.report)
	}
}

// addNote adds note to the report, unless it is empty or already there.
func (a *analysis) addNote(note string) { a.report.Notes = appendUnique(a.report.Notes, note) }

// appendUnique returns list with those of items that it lacks and that are not empty. It does not modify list's array.
func appendUnique[T ~string](list []T, items ...T) []T {
	for _, item := range items {
		if item != "" && !slices.Contains(list, item) {
			list = append(slices.Clip(list), item)
		}
	}
	return list
}

// explainAccuracy leaves the report with notes if and only if it is incomplete.
func (a *analysis) explainAccuracy(ctx context.Context) {
	switch {
	case a.report.IsComplete():
		a.report.Notes = nil
	case errors.Is(ctx.Err(), context.Canceled):
		a.addNote("it was stopped")
	case ctx.Err() != nil:
		a.addNote("time ran out")
	case len(a.report.Notes) == 0:
		a.addNote("a search reached its limit")
	}
}

// compareWithIntendedSolutions warns of each intended solution for this seed and these params that is longer than the known one.
func (a *analysis) compareWithIntendedSolutions() {
	if a.options.Replays == nil || a.report.Outcome != solve.Solved {
		return
	}
	moveCount := len(a.report.Solution.Value)
	for fileName, stored := range a.options.Replays {
		intendedCount := len(stored.WithoutUndos().Moves)
		if stored.IsIntended && stored.HasSettings(a.start.Seed(), a.start.Level().Params) && moveCount < intendedCount {
			warning := fmt.Sprintf("a shortcut wins in %s, where the intended solution %s has %d", diag.FormatCount(moveCount, "move"), fileName, intendedCount)
			a.report.Warnings = appendUnique(a.report.Warnings, warning)
		}
	}
}
