package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"tilery/game"
	"tilery/game/solve"
	"tilery/internal/diag"
	"tilery/tilemap/mapfile"
)

type solveOptions struct {
	gameFlags
	searchFlags
	acceptsAny bool
	seesHidden bool
	fromMoves  string
	asJSON     bool
	save       bool

	openingMoves []game.Move // parsed from fromMoves
	progress     *progressLine
	store        solve.Store
}

func newSolveCommand(progress *progressLine) *cobra.Command {
	o := solveOptions{progress: progress}
	cmd := &cobra.Command{
		Use:   "solve LEVEL...",
		Short: "Find a way to win each level",
		Long: `Find the shortest way to win each level. A pack stands for all of its levels.

With --any, it accepts a longer way, which solves far harder levels.

A level is solved; or unsolvable, when every position was tried; or the search
gave up, and says how far it got. The exit status is 0 if all are solved.

--save replaces only a replay that it wrote itself and that nobody has edited.`,
		Example:           "  tilery solve sokoban\n  tilery solve my-pack --any --timeout 1m --save",
		Args:              requireArgs,
		ValidArgsFunction: completeLevels,
		RunE:              wrapRunE(o.solveLevels),
	}
	o.addFlags(cmd)
	o.addSearchFlags(cmd)
	o.addProfileFlag(cmd)
	cmd.Flags().BoolVar(&o.acceptsAny, "any", false, "accept a win that may not be the shortest")
	cmd.Flags().StringVar(&o.fromMoves, "from", "", "start the search after these `MOVES`")
	cmd.Flags().BoolVar(&o.seesHidden, "see-hidden", false, "let the search use what the player cannot see")
	cmd.Flags().BoolVar(&o.asJSON, "json", false, "print a line of JSON for each level")
	cmd.Flags().BoolVar(&o.save, "save", false, "store each solution beside its level, for 'tilery test'")
	return cmd
}

func (o *solveOptions) solveLevels(cmd *cobra.Command, args []string) error {
	ctx, restoreSignals, err := o.beginSearches(cmd)
	if err != nil {
		return err
	}
	defer restoreSignals()
	o.openingMoves, err = game.ParseMoves(o.fromMoves)
	if err != nil {
		return usageErrorf("--from: %v", err)
	}
	refs, err := fileFinder(new(mapfile.Finder).FindLevels).listFiles(args)
	if err != nil {
		return err
	}
	hasFailed, hasReachedLimit := false, false
	for _, ref := range refs {
		result, err := o.solveLevel(ctx, cmd, ref)
		if errors.As(err, new(usageError)) {
			return err
		}
		if err != nil {
			cmd.PrintErrln(err)
		}
		for _, warning := range result.Warnings {
			cmd.PrintErrf("%s: warning: %s\n", ref, warning)
		}
		hasReachedLimit = hasReachedLimit || err == nil && result.IsAtLimit && ctx.Err() == nil
		hasFailed = hasFailed || err != nil || result.Outcome != solve.Solved || ctx.Err() != nil
		if err := o.printResult(cmd.OutOrStdout(), ref, result); err != nil {
			return err
		}
		if ctx.Err() != nil {
			break // the solutions found so far are still saved
		}
	}
	if hasReachedLimit && !o.asJSON {
		o.printAdvice(cmd)
	}
	savedRefs, err := o.store.Commit()
	for _, ref := range savedRefs {
		cmd.PrintErrln("saved", ref)
	}
	if err == nil && hasFailed {
		return errReported
	}
	return err
}

// printAdvice says how to get further than a search that reached a limit.
func (o *solveOptions) printAdvice(cmd *cobra.Command) {
	if o.acceptsAny {
		cmd.PrintErrln("Try a higher --timeout or --memory, or guide the search with rules.solver.")
	} else {
		cmd.PrintErrln("Try --any, which accepts a longer win, or a higher --timeout or --memory.")
	}
	cmd.PrintErrln("If a key of state cannot affect winning, such as a step counter, list it in rules.ignore.")
}

// solveLevel returns a result to print even with an error.
func (o *solveOptions) solveLevel(ctx context.Context, cmd *cobra.Command, ref mapfile.FileRef) (solve.Result, error) {
	errorResult := solve.Result{Outcome: solve.GaveUp, Note: "the level has an error"}
	o.progress.setTask("solving ", ref)
	level, err := o.loadLevel(cmd, ref)
	if err != nil {
		return errorResult, err
	}
	g, err := o.startGame(cmd, level)
	if err != nil {
		return errorResult, err
	}
	if err := g.RunMoves(o.openingMoves); err != nil {
		errorResult.Note = "the moves of --from cannot be played"
		return errorResult, fmt.Errorf("%s: --from: %w", ref, err)
	}
	ctx, cancel := o.applyTimeout(ctx)
	defer cancel()
	result, err := solve.Solve(ctx, g, solve.Options{
		Workers:    o.coreCount,
		Memory:     o.getMemoryBytes(),
		Any:        o.acceptsAny,
		SeesHidden: o.seesHidden,
		Replays:    o.store.IterateReplays(level.file),
		Progress: func(progress solve.Progress) {
			o.progress.setTask(ref, ": ", describeProgress(progress))
		},
	})
	if err != nil {
		result.Note = errorResult.Note
		return result, err
	}
	if result.Outcome != solve.Solved {
		return result, nil
	}
	solution, err := o.store.CompareSolution(level.file, g, slices.Concat(g.Moves(), result.Moves))
	if err != nil {
		return result, err
	}
	for _, warning := range solution.Warnings {
		cmd.PrintErrln(warning)
	}
	if o.save {
		err = o.store.AddSolution(solution)
	}
	return result, err
}

func describeProgress(progress solve.Progress) string {
	positions := diag.FormatCount(int(progress.States), "position")
	if progress.Depth == 0 {
		return positions
	}
	return diag.FormatCount(progress.Depth, "move") + " deep, " + positions
}

type solveResultJSON struct {
	Level    string        `json:"level"`
	Result   solve.Outcome `json:"result"`
	Moves    []string      `json:"moves"`
	States   int64         `json:"states"`
	Steps    int64         `json:"steps"`
	Depth    int           `json:"depth"`
	Optimal  bool          `json:"optimal"`
	Note     string        `json:"note,omitempty"`
	Hooks    []solve.Hook  `json:"hooks,omitempty"`
	Warnings []string      `json:"warnings,omitempty"`
}

func (o *solveOptions) printResult(out io.Writer, ref mapfile.FileRef, result solve.Result) error {
	if !o.asJSON {
		text := result.Summary()
		if result.Outcome == solve.Solved {
			text += "\n  " + game.FormatMoves(result.Moves)
		}
		_, err := fmt.Fprintf(out, "%s: %s\n", ref, text)
		return err
	}
	moves := make([]string, len(result.Moves))
	for i, move := range result.Moves {
		moves[i] = move.String()
	}
	return printJSON(out, solveResultJSON{
		Level: ref.String(), Result: result.Outcome, Optimal: result.Optimal, Moves: moves,
		States: result.States, Steps: result.Steps, Depth: result.Depth,
		Note: result.Note, Hooks: result.Hooks, Warnings: result.Warnings,
	})
}
