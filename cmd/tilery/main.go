// Command tilery paints tile maps, scripts them in Lua, plays them and proves them.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"tilery/internal/memorycap"
)

// version is set by the release build.
var version string

func main() {
	memorycap.LimitHeap()
	progress := new(progressLine)
	root := newRootCommand(progress)
	stdout := newOutputStream(os.Stdout, progress)
	root.SetOut(stdout)
	root.SetErr(newOutputStream(os.Stderr, progress))
	cmd, err := root.ExecuteC()
	progress.setTask()
	if stdout.err != nil && (err == nil || errors.Is(err, stdout.err) || errors.Is(err, errReported)) {
		err = runError{fmt.Errorf("cannot write the output: %w", stdout.err)}
	}
	os.Exit(reportError(root.ErrOrStderr(), cmd, err))
}

func newRootCommand(progress *progressLine) *cobra.Command {
	root := &cobra.Command{
		Use:   "tilery",
		Short: "Paint tile maps, script them in Lua, play them and prove them",
		Long: `Paint tile maps, script them in Lua, play them and prove them.

A LEVEL is a map file, a replay, a pack, PACK/NAME, or a built-in such as
minesweeper or minesweeper/expert.`,
		Version:       versionText(),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          wrapRunE(runHome),
	}
	cobra.EnableCommandSorting = false
	root.AddCommand(newNew(), newEditCommand(), newPlay(progress), newRunCommand(progress),
		newCheckCommand(progress), newSolveCommand(progress), newAnalyzeCommand(progress),
		newEvolveCommand(progress), newTestCommand(progress), newFmt(progress), newDiffCommand(), newMergeCommand(), newScript(progress), newGenerate(progress),
		newImport(progress), newExportCommand(progress))
	return root
}

func versionText() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	if version == "" {
		return "dev"
	}
	return version
}

// runError is an error from running a command, and gives exit status 1.
// Any other error is a usage error, and gives exit status 2.
type runError struct{ error }

func (f runError) Unwrap() error { return f.error }

// usageError marks an error in the arguments that is detected while the command runs.
type usageError struct{ error }

func usageErrorf(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// checkNotExists returns an error if a file exists at path.
func checkNotExists(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s already exists; add --force to replace it", path)
	}
	return nil
}

// errReported fails a command that has already printed its errors.
var errReported = errors.New("failed")

// wrapRunE adapts run to cobra's RunE, and classifies its errors.
func wrapRunE(run func(cmd *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		err := run(cmd, args)
		if err == nil || errors.As(err, new(usageError)) {
			return err
		}
		return runError{err}
	}
}

// reportError prints err to stderr, and returns the exit status.
func reportError(stderr io.Writer, cmd *cobra.Command, err error) int {
	var failed runError
	switch {
	case err == nil:
		return 0
	case !errors.As(err, &failed):
		fmt.Fprintf(stderr, "%v\nUsage: %s\nRun '%s --help' for more.\n", err, cmd.UseLine(), cmd.CommandPath())
		return 2
	case !errors.Is(failed.error, errReported):
		fmt.Fprintln(stderr, err)
	}
	return 1
}
