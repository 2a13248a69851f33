package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"tilery/game"
	"tilery/game/analyze"
	"tilery/game/replay"
	"tilery/game/solve"
	"tilery/internal/diag"
	"tilery/script"
	"tilery/tilemap/mapfile"
)

type testOptions struct {
	searchFlags
	marksIntended bool

	progress *progressLine
	files    mapfile.Finder
	index    replay.Index
	chunks   script.ChunkCache
}

func newTestCommand(progress *progressLine) *cobra.Command {
	o := testOptions{progress: progress}
	cmd := &cobra.Command{
		Use:   "test PATH...",
		Short: "Replay stored solutions and recordings",
		Long: `Replay stored solutions and recordings, and name the first move of each that
differs from what was recorded.

A PATH is a replay, a map (for its replays), a pack or any directory. Replays are
made by "tilery solve --save", and by Ctrl+S in a playtest. A PATH with no replay
is a failure. The levels that have no replay are listed.

A replay with "intended: true" also fails if the solver finds a shorter win.
--timeout, --memory and --cores limit that search.`,
		Example:           "  tilery test my-pack\n  tilery test my-pack/hall.replay.yaml --mark-intended",
		Args:              requireArgs,
		ValidArgsFunction: completeLevels,
		RunE:              wrapRunE(o.testReplays),
	}
	o.addSearchFlags(cmd)
	cmd.Flags().BoolVar(&o.marksIntended, "mark-intended", false, "mark each replay as its level's intended solution, if it passes as one")
	return cmd
}

func (o *testOptions) testReplays(cmd *cobra.Command, args []string) error {
	const emptyMessage = "there are no replays to test; record one with `tilery solve --save`, or with Ctrl+S in a playtest"
	ctx, restoreSignals, err := o.beginSearches(cmd)
	if err != nil {
		return err
	}
	defer restoreSignals()
	passedCount, failedCount := 0, 0
	hasInvalidArg, hasMismatch := false, false
	for ref, err := range fileFinder(o.findReplays).iterateFiles(args, emptyMessage) {
		if err != nil {
			hasInvalidArg = true
			cmd.PrintErrln(err)
			continue
		}
		o.progress.setTask("testing ", ref)
		outcome, err := o.testReplay(ctx, ref)
		if ctx.Err() != nil {
			return fmt.Errorf("stopped at %s; %d passed, %d failed", ref, passedCount, failedCount)
		}
		if err != nil {
			failedCount++
			hasMismatch = hasMismatch || errors.As(err, new(*replay.MismatchError))
			cmd.PrintErrln(err)
			continue
		}
		passedCount++
		cmd.Printf("%s: ok, %s\n", ref, outcome)
	}
	for _, level := range o.listUntestedLevels(args) {
		cmd.Printf("%s: no replay\n", level)
	}
	if passedCount+failedCount > 0 {
		cmd.Printf("%d passed, %d failed\n", passedCount, failedCount)
	}
	if hasMismatch {
		cmd.PrintErrln("If you meant to change the game, run `tilery solve --save`, or delete the replay and record it again.")
	}
	if hasInvalidArg || failedCount > 0 {
		return errReported
	}
	return nil
}

// testReplay plays the replay at ref, and describes how its game ends.
func (o *testOptions) testReplay(ctx context.Context, ref mapfile.FileRef) (outcome string, err error) {
	recording, levelRef, err := replay.Load(ref)
	if err != nil {
		return "", err
	}
	file, err := levelRef.Pack.LoadMap(levelRef.Path)
	if err != nil {
		return "", fmt.Errorf("%w (the level of %s)", err, ref)
	}
	level, err := script.NewLevel(file, script.Options{Chunks: &o.chunks})
	if err != nil {
		return "", fmt.Errorf("%w (the level of %s)", err, ref)
	}
	g, err := recording.Verify(level)
	if err != nil {
		return "", fmt.Errorf("%s: in %s, %w", ref, levelRef, err)
	}
	outcome = fmt.Sprintf("%s after %s", g.Status(), diag.FormatCount(len(g.Moves()), "move"))
	if !recording.IsIntended && !o.marksIntended {
		return outcome, nil
	}
	verdict, err := o.testIntendedSolution(ctx, levelRef, g)
	if err != nil {
		return "", fmt.Errorf("%s: in %s, %w", ref, levelRef, err)
	}
	outcome += "; " + verdict
	if recording.IsIntended || ctx.Err() != nil {
		return outcome, ctx.Err()
	}
	return outcome + "; marked as intended", replay.SetIntended(ref, true)
}

// testIntendedSolution returns an error unless played, a game of level, is won and no shorter
// win is found. The verdict says whether that is proved.
func (o *testOptions) testIntendedSolution(ctx context.Context, level mapfile.FileRef, played *game.Game) (verdict string, err error) {
	if played.Status() != game.Won {
		return "", errors.New("an intended solution must win, and this replay does not")
	}
	start, err := game.NewQuiet(played.Level(), played.Seed())
	if err != nil {
		return "", err
	}
	ctx, cancel := o.applyTimeout(ctx)
	defer cancel()
	moveCount := len(played.Moves())
	shortcut, err := analyze.FindShortcut(ctx, start, moveCount, solve.Options{
		Workers: o.coreCount,
		Memory:  o.getMemoryBytes(),
		Replays: o.index.IterateReplays(level),
		Progress: func(progress solve.Progress) {
			o.progress.setTask(level, ": searching for a shortcut, ", progress.States, " positions")
		},
	})
	switch {
	case err != nil:
		return "", err
	case shortcut.Exists:
		return "", fmt.Errorf("a shortcut wins in %s, where the intended solution has %d:\n  %s",
			diag.FormatCount(len(shortcut.Moves), "move"), moveCount, game.FormatMoves(shortcut.Moves))
	}
	return shortcut.DescribeAbsence(), nil
}

// findReplays selects a replay, the replays of a map, or those in a pack or a directory.
func (o *testOptions) findReplays(arg string) ([]mapfile.FileRef, error) {
	refs, err := o.files.FindFiles(arg, mapfile.ReplayFile)
	if err != nil || len(refs) != 1 || replay.IsReplayFile(refs[0].Path) {
		return refs, err
	}
	return o.index.FindReplays(refs[0])
}

// listUntestedLevels returns the levels that args select and that have no replay. A map that
// its pack does not list, such as a linked room, is not a level.
func (o *testOptions) listUntestedLevels(args []string) []mapfile.FileRef {
	findMaps := fileFinder(func(arg string) ([]mapfile.FileRef, error) { return o.files.FindFiles(arg, mapfile.MapFile) })
	var untested []mapfile.FileRef
	for ref, err := range findMaps.iterateFiles(args, "") {
		// testReplays has reported an argument that cannot be read.
		if err != nil || replay.IsReplayFile(ref.Path) || !ref.Pack.Standalone && !slices.Contains(ref.Pack.Levels, ref.Path) {
			continue
		}
		if replays, err := o.index.FindReplays(ref); err == nil && len(replays) == 0 {
			untested = append(untested, ref)
		}
	}
	return untested
}
