package main

import (
	"github.com/spf13/cobra"

	"tilery/editor/luatool"
	"tilery/game"
	"tilery/game/check"
	"tilery/game/replay"
	"tilery/internal/diag"
	"tilery/script"
	"tilery/tilemap/mapfile"
)

func newCheckCommand(progress *progressLine) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Find problems in maps, packs and directories without playing",
		Long: `Find problems in maps, packs and directories without playing: Lua that does not
compile, unknown names, keys and properties, properties that have no effect,
broken links, missing or corrupt art, a missing player, unreachable goals, a level
that is already won, and whatever the ruleset's own rules.check reports.

The exit status is 1 if there is any problem.`,
		Args:              requireArgs,
		ValidArgsFunction: completeLevels,
		RunE: wrapRunE(func(cmd *cobra.Command, args []string) error {
			findings, mapCount := checkFiles(args, progress)
			if asJSON {
				if err := printJSON(cmd.OutOrStdout(), convertFindingsToJSON(findings)); err != nil {
					return err
				}
			} else {
				for _, finding := range findings {
					cmd.PrintErrln(finding)
				}
				cmd.Printf("%s in %s\n", diag.FormatCount(len(findings), "problem"), diag.FormatCount(mapCount, "map"))
			}
			if len(findings) > 0 {
				return errReported
			}
			return nil
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the findings as a JSON list")
	return cmd
}

// checkFiles checks the files that args select. A problem in a tileset or a
// ruleset is returned once, however many maps use that file.
func checkFiles(args []string, progress *progressLine) (findings []check.Finding, mapCount int) {
	options := script.Options{Chunks: new(script.ChunkCache)}
	checker := check.Checker{
		NewLevel: func(file *mapfile.File) (game.Level, error) { return script.NewLevel(file, options) },
		Replays:  &replay.Index{},
	}
	isReported := map[string]bool{}
	addFinding := func(finding check.Finding) {
		if text := finding.String(); !isReported[text] {
			isReported[text] = true
			findings = append(findings, finding)
		}
	}
	for ref, err := range iterateYAMLFiles(args) {
		if err != nil {
			addFinding(check.NewErrorFinding(err, ref.Path))
			continue
		}
		progress.setTask("checking ", ref)
		if ref.Pack.KindOf(ref.Path) == mapfile.MapFile {
			mapCount++
		}
		for _, finding := range checker.CheckFile(ref) {
			addFinding(finding)
		}
		if ref.Pack.KindOf(ref.Path) == mapfile.PackFile {
			for _, file := range luatool.ListPackFiles(ref.Pack) {
				if err := file.CheckSource(); err != nil {
					addFinding(check.NewErrorFinding(err, file.DisplayPath()))
				}
			}
		}
	}
	return findings, mapCount
}

type findingJSON struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Cell    []int  `json:"cell,omitempty"`
	Layer   string `json:"layer,omitempty"`
	Message string `json:"message"`
}

func convertFindingsToJSON(findings []check.Finding) []findingJSON {
	items := []findingJSON{}
	for _, finding := range findings {
		item := findingJSON{File: finding.File, Line: finding.Line, Column: finding.Column, Layer: finding.Layer, Message: finding.Message}
		if finding.Cell != nil {
			item.Cell = []int{finding.Cell.X, finding.Cell.Y}
		}
		items = append(items, item)
	}
	return items
}
