package builtin

import (
	"errors"
	"fmt"
	"strings"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/game"
	"tilery/game/analyze"
	"tilery/game/replay"
	"tilery/internal/diag"
	"tilery/tilemap/mapfile"
)

const analysisOverlayName = "analysis"

func toggleAnalysis(c *command.Context) {
	if c.Analyzer.IsStarted() {
		c.Analyzer.Stop()
		c.Overlays.RemoveSource(analysisOverlayName)
	} else {
		startAnalysis(c)
	}
	reportOption(c, "Analysis", c.Analyzer.IsStarted())
}

func startAnalysis(c *command.Context) {
	c.Analyzer.Start()
	c.Overlays.SetSource(analysisOverlayName, func() *game.Overlay { return buildAnalysisOverlay(c) })
}

// buildAnalysisOverlay returns nil while a variant of :evolve is shown in place of the analyzed map.
func buildAnalysisOverlay(c *command.Context) *game.Overlay {
	if _, isEvolving := c.Toolbox.Pending().(*evolvePreview); isEvolving {
		return nil
	}
	return c.Analyzer.Analysis().BuildOverlay(c.Document().Map())
}

// showAnalysisReport lists the figures of the current map so far. A row plays its moves, or goes to its cell.
func showAnalysisReport(c *command.Context) error {
	startAnalysis(c)
	analysis := c.Analyzer.Analysis()
	if analysis.Err != nil {
		return analysis.Err
	}
	if analysis.Report == nil || analysis.IsStale {
		c.Analyzer.NotifyWhenDone(func() {
			c.ClearStatus()
			c.ReportError(showAnalysisReport(c))
		})
		c.SetStatusf("Analyzing; the figures will be listed unless you edit the map first")
		return nil
	}
	report := analysis.Report
	var items []dialog.Item
	addRow := func(label, detail string, moves []game.Move) {
		item := dialog.Item{Label: label, Detail: detail}
		if len(moves) > 0 {
			item.Label = "Play " + strings.ToLower(label)
			item.OnSelect = func() error {
				startPlaytest(c, nil, moves)
				return nil
			}
		}
		if detail != "" {
			items = append(items, item)
		}
	}
	addRow("Solution", report.DescribeSolutions(), report.Solution.Value)
	if report.Closest != nil {
		addRow("Closest position", report.DescribeClosest(), report.Closest.Moves)
	}
	if route := report.FirstDeadEnd.Value; route != nil {
		addRow("First dead end", report.DescribeFirstDeadEnd(), route.Moves)
	}
	addRow("Dead ends", report.DescribeDeadEnds(), nil)
	addRow("Difficulty", report.DescribeDifficulty(), nil)
	addRow("Unvisited", report.DescribeUnvisitedCells(), nil)
	addRow("Redundant", report.DescribeRedundant(), nil)
	for _, element := range report.Redundant.Value {
		items = append(items, newElementItem(c, element))
	}
	text := "Figures: " + report.DescribeAccuracy() + "."
	if analysis.Activity != "" {
		text = "These are the figures so far; the analysis is still running."
	}
	for _, warning := range report.Warnings {
		text += "\nWarning: " + warning + "."
	}
	text += "\nDifficulty is " + analyze.DifficultyMethod + "."
	c.UI.ShowMenu(dialog.Menu{Title: "Analysis of " + c.Document().Name(), Text: text, Items: items})
	return nil
}

// newElementItem returns a row that moves the cursor to element, on its layer.
func newElementItem(c *command.Context, element analyze.Element) dialog.Item {
	return dialog.Item{Label: "  Go to " + document.FormatPoint(element.At), Detail: element.Tile, OnSelect: func() error {
		goToLayerCell(c, element.Layer, element.At)
		return nil
	}}
}

// showIntendedMenu lists the replays of the current map. Selecting one marks it as intended, or removes the mark.
func showIntendedMenu(c *command.Context) error {
	file := c.Document().File
	refs, err := new(replay.Index).FindReplays(mapfile.FileRef{Pack: file.Pack, Path: file.Path})
	if err != nil {
		return err
	}
	var items []dialog.Item
	for _, ref := range refs {
		stored, _, err := replay.Load(ref)
		if err != nil || !stored.IsIntended && stored.Status != "" && stored.Status != game.Won.String() {
			continue
		}
		detail := diag.FormatCount(len(stored.WithoutUndos().Moves), "move")
		if stored.IsIntended {
			detail += ", intended"
		}
		items = append(items, dialog.Item{Label: ref.Path, Detail: detail, OnSelect: func() error { return setIntended(c, ref, !stored.IsIntended) }})
	}
	if len(items) == 0 {
		return errors.New("this map has no winning replay; win a playtest, and save it with Ctrl+S")
	}
	const text = "Enter marks a replay as intended, or removes the mark. tilery test fails if a shorter solution exists."
	c.UI.ShowMenu(dialog.Menu{Title: fmt.Sprintf("Intended solution of %s", c.Document().Name()), Text: text, Items: items})
	return nil
}

func setIntended(c *command.Context, ref mapfile.FileRef, isIntended bool) error {
	if err := replay.SetIntended(ref, isIntended); err != nil {
		return err
	}
	c.Workspace.AdvanceRevision() // the analysis compares the level with its intended solution
	if isIntended {
		c.SetStatusf("%s is marked as intended", ref.Path)
	} else {
		c.SetStatusf("%s is not marked as intended", ref.Path)
	}
	return nil
}
