package main

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"tilery/game/analyze"
	"tilery/game/replay"
	"tilery/game/solve"
	"tilery/tilemap/mapfile"
)

type analyzeOptions struct {
	gameFlags
	searchFlags
	seesHidden bool
	asJSON     bool

	progress *progressLine
	replays  replay.Index
}

// analyzedLevel is a level and its figures.
type analyzedLevel struct {
	analyze.Report
	ref  mapfile.FileRef
	file *mapfile.File // nil if the level does not load
}

func newAnalyzeCommand(progress *progressLine) *cobra.Command {
	o := analyzeOptions{progress: progress}
	cmd := &cobra.Command{
		Use:   "analyze LEVEL...",
		Short: "Measure solutions, dead ends, redundant pieces and difficulty",
		Long: `Measure each level: its shortest solutions, its dead ends, the pieces and walls
whose removal changes nothing, the cells that no shortest solution visits, and its
difficulty. A pack stands for all of its levels, and ends with a difficulty curve.

A figure is exact unless it says otherwise. At --timeout, at --memory or at Ctrl+C,
the figures so far are printed. The exit status is 1 after an error or Ctrl+C.`,
		Example:           "  tilery analyze sokoban/snail\n  tilery analyze my-pack --timeout 1m --json",
		Args:              requireArgs,
		ValidArgsFunction: completeLevels,
		RunE:              wrapRunE(o.analyzeLevels),
	}
	o.addFlags(cmd)
	o.addSearchFlags(cmd)
	cmd.Flags().BoolVar(&o.seesHidden, "see-hidden", false, "search hidden layers and cells out of sight too")
	cmd.Flags().BoolVar(&o.asJSON, "json", false, "print a line of JSON for each level")
	return cmd
}

func (o *analyzeOptions) analyzeLevels(cmd *cobra.Command, args []string) error {
	ctx, restoreSignals, err := o.beginSearches(cmd)
	if err != nil {
		return err
	}
	defer restoreSignals()
	refs, err := fileFinder(new(mapfile.Finder).FindLevels).listFiles(args)
	if err != nil {
		return err
	}
	var curve []curvePoint
	hasFailed := false
	for _, ref := range refs {
		level, err := o.analyzeLevel(ctx, cmd, ref)
		if errors.As(err, new(usageError)) {
			return err
		}
		if err != nil {
			cmd.PrintErrln(err)
			hasFailed = true
			level.Notes = append(level.Notes, "the level has an error")
		}
		for _, warning := range level.Warnings {
			cmd.PrintErrf("%s: warning: %s\n", ref, warning)
		}
		if err := o.printLevel(cmd.OutOrStdout(), level, len(refs) == 1); err != nil {
			return err
		}
		curve = append(curve, newCurvePoint(level))
		if ctx.Err() != nil {
			break
		}
	}
	if !o.asJSON && len(refs) > 1 {
		cmd.Print(formatDifficultyCurve(curve))
	}
	if hasFailed || ctx.Err() != nil {
		return errReported
	}
	return nil
}

// analyzeLevel returns a level to print even with an error.
func (o *analyzeOptions) analyzeLevel(ctx context.Context, cmd *cobra.Command, ref mapfile.FileRef) (*analyzedLevel, error) {
	result := &analyzedLevel{ref: ref, Outcome: solve.GaveUp}
	o.progress.setTask("analyzing ", ref)
	level, err := o.loadLevel(cmd, ref)
	if err != nil {
		return result, err
	}
	result.file = level.file
	g, err := o.startGame(cmd, level)
	if err != nil {
		return result, err
	}
	ctx, cancel := o.applyTimeout(ctx)
	defer cancel()
	result.Report, err = analyze.MeasureLevel(ctx, g, analyze.Options{
		Workers:    o.coreCount,
		Memory:     o.getMemoryBytes(),
		SeesHidden: o.seesHidden,
		Replays:    o.replays.IterateReplays(mapfile.FileRef{Pack: level.file.Pack, Path: level.file.Path}),
		OnProgress: func(description string) { o.progress.setTask(ref, ": ", description) },
	})
	return result, err
}

func (o *analyzeOptions) printLevel(out io.Writer, level *analyzedLevel, isOnlyLevel bool) error {
	if o.asJSON {
		return printJSON(out, convertAnalysisToJSON(level))
	}
	text := formatAnalysis(level, false) + "\n"
	if isOnlyLevel {
		text = formatAnalysisInFull(level)
	}
	_, err := io.WriteString(out, text)
	return err
}
