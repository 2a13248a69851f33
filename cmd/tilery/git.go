package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tilery/editor/scaffold"
	"tilery/internal/safefile"
)

// runGit returns the standard output and the exit status of git. A status above maxStatus gives an error with git's message.
func runGit(maxStatus int, args ...string) (output string, status int, err error) {
	var stderr bytes.Buffer
	git := exec.Command("git", args...)
	git.Stderr = &stderr
	stdout, err := git.Output()
	exit, hasExited := errors.AsType[*exec.ExitError](err)
	if !hasExited {
		return string(stdout), 0, err
	}
	if exit.ExitCode() < 0 || exit.ExitCode() > maxStatus {
		return "", 0, fmt.Errorf("git %s failed: %s", args[0], strings.TrimSpace(stderr.String()))
	}
	return string(stdout), exit.ExitCode(), nil
}

// mergeLinesWithGit is git's ordinary merge. It returns errReported if it writes conflict markers to ourPath.
func mergeLinesWithGit(basePath, ourPath, theirPath string, markerSize int) error {
	const maxConflictCount = 127 // the highest status that is not an error
	_, conflictCount, err := runGit(maxConflictCount, "merge-file", "--marker-size", strconv.Itoa(markerSize),
		"-L", "ours", "-L", "base", "-L", "theirs", "--", ourPath, basePath, theirPath)
	if conflictCount > 0 {
		return errReported
	}
	return err
}

// diffLinesWithGit returns git's ordinary diff of two files, without the header, which would name temporary files.
func diffLinesWithGit(oldPath, newPath string, hasColor bool) (string, error) {
	colorFlag := "--no-color"
	if hasColor {
		colorFlag = "--color"
	}
	output, _, err := runGit(1, "diff", "--no-index", "--no-ext-diff", "--text", colorFlag, "--", oldPath, newPath)
	_, afterHeaderStart, _ := strings.Cut(output, "+++ ")
	_, hunks, _ := strings.Cut(afterHeaderStart, "\n")
	return hunks, err
}

// findOwnCommand returns a shell word that runs this program: its name if that is on the PATH, and otherwise its path.
func findOwnCommand() (string, error) {
	executable, err := os.Executable()
	if err != nil {
		return "", err
	}
	if found, err := exec.LookPath("tilery"); err == nil && safefile.PathKey(found) == safefile.PathKey(executable) {
		return "tilery", nil
	}
	return quoteForShell(filepath.ToSlash(executable)), nil
}

// installGitDrivers makes the current repository use `tilery merge` and `tilery diff` for YAML files.
func installGitDrivers(cmd *cobra.Command) error {
	output, _, err := runGit(0, "rev-parse", "--show-toplevel")
	if err != nil {
		return fmt.Errorf("merge --install must run in the working tree of a git repository: %w", err)
	}
	root := strings.TrimSuffix(output, "\n")
	program, err := findOwnCommand()
	if err != nil {
		return err
	}
	var batch safefile.Batch
	isChanged, err := scaffold.StageGitAttributes(&batch, root)
	if err != nil {
		return err
	}
	for _, setting := range [][2]string{
		{"merge.tilery.name", "Tilery's merge of maps, tilesets and packs"},
		{"merge.tilery.driver", strings.ReplaceAll(program, "%", "%%") + " merge %O %A %B --path=%P --marker-size=%L"},
		{"diff.tilery.command", program + " diff --git --"},
	} {
		if _, _, err := runGit(0, "config", "--local", "--replace-all", setting[0], setting[1]); err != nil {
			return err
		}
	}
	if err := batch.Commit(); err != nil {
		return err
	}
	if isChanged {
		cmd.Printf("Added rules to %s; commit that file.\n", filepath.Join(root, ".gitattributes"))
	}
	driver, _, err := runGit(0, "check-attr", "merge", "--", "map.yaml")
	if err != nil {
		return err
	}
	if !strings.HasSuffix(driver, ": tilery\n") {
		return errors.New("another git attribute overrides `*.yaml merge=tilery`; remove that rule, or move Tilery's below it in .gitattributes")
	}
	cmd.Println("git merge and git diff use Tilery in this clone.")
	return nil
}
