package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"tilery/internal/diag"
	"tilery/internal/safefile"
	"tilery/internal/yamldoc"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

type mergeOptions struct {
	path, sideName string
	install        bool
	markerSize     int
}

func newMergeCommand() *cobra.Command {
	var options mergeOptions
	cmd := &cobra.Command{
		Use:   "merge BASE OURS THEIRS",
		Short: "Merge two versions of a map, a tileset or pack.yaml, as git's merge driver",
		Long: `Apply the changes from BASE to THEIRS to the file OURS. Maps merge by layer and
cell, settings and properties by key, and scripts by line. Any other file gets
git's line merge.

The exit status is 1 if there are conflicts. OURS then still opens, and lists both
values of each under merge_conflicts. Resolve them in the editor, or all at once
with --take.

With --install, git uses this command and "tilery diff" in the current repository.`,
		Example: "  tilery merge --install\n  tilery merge --take theirs cellar.yaml",
		Args:    options.checkArgs,
		RunE: wrapRunE(func(cmd *cobra.Command, args []string) error {
			switch {
			case options.install:
				return installGitDrivers(cmd)
			case cmd.Flags().Changed("take"):
				return options.resolveFiles(cmd, args)
			}
			return options.mergeFiles(cmd, args[0], args[1], args[2])
		}),
	}
	cmd.Flags().StringVar(&options.path, "path", "", "the file's real `PATH`, if OURS is a temporary file")
	cmd.Flags().BoolVar(&options.install, "install", false, "set up the current git repository")
	cmd.Flags().StringVar(&options.sideName, "take", "", "resolve every conflict in the given files with `SIDE`: ours or theirs")
	cmd.Flags().IntVar(&options.markerSize, "marker-size", 7, "the length of the conflict markers of a line merge")
	_ = cmd.Flags().MarkHidden("marker-size")
	_ = cmd.RegisterFlagCompletionFunc("take", cobra.FixedCompletions([]string{"ours", "theirs"}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (o *mergeOptions) checkArgs(cmd *cobra.Command, args []string) error {
	isResolving := cmd.Flags().Changed("take")
	switch {
	case o.install && (len(args) > 0 || isResolving):
		return errors.New("merge --install takes no file and no --take")
	case isResolving && o.sideName != tilemap.Ours.String() && o.sideName != tilemap.Theirs.String():
		return fmt.Errorf("--take must be ours or theirs, not %q", o.sideName)
	case isResolving && len(args) == 0:
		return errors.New("merge --take needs a file")
	case !o.install && !isResolving && len(args) != 3:
		return fmt.Errorf("merge needs three files, not %d", len(args))
	}
	return nil
}

// readVersion returns the content of the file at osPath, which may be a pipe. It refuses one above the size limit of a map.
func readVersion(osPath string) ([]byte, error) {
	if info, err := os.Stat(osPath); err == nil && info.Size() > yamldoc.MaxBytes {
		return nil, fmt.Errorf("%s is over %d MiB", osPath, yamldoc.MaxBytes>>20)
	}
	return os.ReadFile(osPath)
}

func (o *mergeOptions) mergeFiles(cmd *cobra.Command, basePath, ourPath, theirPath string) error {
	base, baseErr := readVersion(basePath)
	ours, ourErr := readVersion(ourPath)
	theirs, theirErr := readVersion(theirPath)
	if err := cmp.Or(baseErr, ourErr, theirErr); err != nil {
		return err
	}
	displayPath := cmp.Or(o.path, ourPath)
	result, err := mapfile.MergeFiles(displayPath, base, ours, theirs)
	if errors.Is(err, mapfile.ErrOtherFormat) {
		return mergeLinesWithGit(basePath, ourPath, theirPath, o.markerSize)
	}
	if err != nil {
		return fmt.Errorf("%w\n%s is not merged: it has our version, without their changes", err, displayPath)
	}
	if err := safefile.Write(ourPath, result.Data); err != nil {
		return err
	}
	if len(result.Conflicts) == 0 {
		return nil
	}
	printConflicts(cmd, displayPath, result.Conflicts)
	return errReported
}

func printConflicts(cmd *cobra.Command, displayPath string, conflicts []tilemap.Conflict) {
	const maxListedCount = 10
	for _, conflict := range conflicts[:min(len(conflicts), maxListedCount)] {
		location := displayPath
		if conflict.Kind == tilemap.CellConflict {
			location += fmt.Sprintf(": cell %d,%d", conflict.Position.X, conflict.Position.Y)
		}
		cmd.PrintErrf("%s: %s\n", location, mapfile.DescribeConflict(conflict))
	}
	cmd.PrintErrf("%s has %s, with both values under merge_conflicts. To resolve:\n", displayPath, diag.FormatCount(len(conflicts), "conflict"))
	if slices.ContainsFunc(conflicts, func(conflict tilemap.Conflict) bool { return conflict.Kind != tilemap.KeyConflict }) {
		cmd.PrintErrf("  tilery edit %s\n", quoteForShell(displayPath))
	}
	cmd.PrintErrf("  tilery merge --take ours %[1]s\n  tilery merge --take theirs %[1]s\n", quoteForShell(displayPath))
}

// resolveFiles resolves the conflicts of the files at osPaths. They are written together, or not at all.
func (o *mergeOptions) resolveFiles(cmd *cobra.Command, osPaths []string) error {
	side := tilemap.Ours
	if o.sideName == tilemap.Theirs.String() {
		side = tilemap.Theirs
	}
	var batch safefile.Batch
	var summaries []string
	for _, osPath := range osPaths {
		data, err := readVersion(osPath)
		if err != nil {
			return err
		}
		conflictCount := 0
		resolved, err := mapfile.ResolveConflicts(osPath, data, side, func(int) bool {
			conflictCount++
			return true
		})
		if err != nil {
			return err
		}
		if pack, name, err := mapfile.OpenEnclosingPack(osPath); err == nil { // otherwise the map does not load either way
			if err := pack.CheckResolution(name, data, resolved, side); err != nil {
				return err
			}
		}
		if conflictCount > 0 {
			batch.Write(osPath, resolved)
		}
		summaries = append(summaries, fmt.Sprintf("%s: took %s for %s", osPath, side, diag.FormatCount(conflictCount, "conflict")))
	}
	if err := batch.Commit(); err != nil {
		return err
	}
	for _, summary := range summaries {
		cmd.Println(summary)
	}
	return nil
}
