package main

import (
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"tilery/internal/diag"
	"tilery/script"
)

const (
	maxProfileLines     = 20
	maxProfileCodeWidth = 60
)

// addProfileFlag adds --profile to cmd, whose RunE must be set. With that flag, the
// games of f.startGame are measured, and cmd prints the result even if it fails.
func (f *gameFlags) addProfileFlag(cmd *cobra.Command) {
	isEnabled := cmd.Flags().Bool("profile", false, "print the cost of each line of Lua to standard error")
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *isEnabled {
			f.profile = new(script.Profile)
			defer func() { printProfile(cmd.ErrOrStderr(), f.profile.ListLines()) }()
		}
		return run(cmd, args)
	}
}

// printProfile prints the total of lines and a table of the first ones, or nothing if there is none.
func printProfile(out io.Writer, lines []script.LineCost) {
	if len(lines) == 0 {
		return
	}
	total := sumLineCosts(lines)
	fmt.Fprintf(out, "Lua took %s and %s.\n", formatMilliseconds(total.Time), diag.FormatCount(int(total.StepCount), "step"))
	const rowFormat = "%6s %12s %12s  %s\n"
	printRow := func(cost script.LineCost, label string) {
		share := fmt.Sprintf("%.1f%%", 100*float64(cost.Time)/float64(max(total.Time, 1)))
		fmt.Fprintf(out, rowFormat, share, formatMilliseconds(cost.Time), fmt.Sprint(cost.StepCount), label)
	}
	fmt.Fprintf(out, rowFormat, "SHARE", "TIME", "STEPS", "LINE")
	shownCount := min(len(lines), maxProfileLines)
	for _, line := range lines[:shownCount] {
		code := []rune(line.Code)
		if len(code) > maxProfileCodeWidth {
			code = append(code[:maxProfileCodeWidth-3], []rune("...")...)
		}
		printRow(line, fmt.Sprintf("%s: %s", line.Position, string(code)))
	}
	if otherLines := lines[shownCount:]; len(otherLines) > 0 {
		printRow(sumLineCosts(otherLines), diag.FormatCount(len(otherLines), "other line"))
	}
}

func sumLineCosts(lines []script.LineCost) (total script.LineCost) {
	for _, line := range lines {
		total.Time += line.Time
		total.StepCount += line.StepCount
	}
	return total
}

func formatMilliseconds(duration time.Duration) string {
	return fmt.Sprintf("%.2f ms", 1000*duration.Seconds())
}
