package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"tilery/game"
	"tilery/game/evolve"
	"tilery/internal/diag"
	"tilery/internal/safefile"
	"tilery/script"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

type evolveOptions struct {
	searchFlags
	seed         uint64
	outputPath   string
	force        bool
	selections   []string
	lockedLayers []string
	variantCount int

	progress *progressLine
}

func newEvolveCommand(progress *progressLine) *cobra.Command {
	o := evolveOptions{progress: progress}
	cmd := &cobra.Command{
		Use:   "evolve LEVEL -o MAP",
		Short: "Mutate a level into a harder one that is proved solvable",
		Long: `Move the pieces of a level and add or remove walls, under any ruleset, and save
the solvable variant whose shortest solution is longest.

The search runs until the timeout or Ctrl+C, and then saves its best variant.
If it has found none that is harder, it saves nothing, and the exit status is 1.`,
		Example: `  tilery evolve room.yaml -o harder.yaml
  tilery evolve room.yaml -o harder.yaml --select 1,1,5x4 --lock doodad --timeout 1m`,
		Args:              requireOneArg,
		ValidArgsFunction: completeLevels,
		RunE:              wrapRunE(o.evolveLevel),
	}
	o.addSearchFlags(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&o.outputPath, "out", "o", "", "save as `MAP`")
	flags.BoolVar(&o.force, "force", false, "replace an existing file")
	flags.Uint64Var(&o.seed, "seed", 0, "seed the mutations with `N`")
	flags.StringArrayVar(&o.selections, "select", nil, "change only the rectangle `X,Y,WxH`; may be repeated")
	flags.StringSliceVar(&o.lockedLayers, "lock", nil, "leave `LAYER` unchanged; may be repeated")
	flags.IntVar(&o.variantCount, "variants", 0, "stop after `N` variants, for a result that does not depend on speed")
	_ = cmd.MarkFlagRequired("out") // it is defined just above
	return cmd
}

func (o *evolveOptions) evolveLevel(cmd *cobra.Command, args []string) error {
	ctx, restoreSignals, err := o.beginSearches(cmd)
	if err != nil {
		return err
	}
	defer restoreSignals()
	if o.variantCount > 0 && !cmd.Flags().Changed("timeout") {
		o.timeout = 0
	}
	file, err := loadSingleLevel(cmd, args[0])
	if err != nil {
		return err
	}
	options, err := o.buildOptions(file.Map)
	if err != nil {
		return usageError{err}
	}
	output, searched, err := o.prepareOutput(file)
	if err != nil {
		return err
	}
	level, err := newQuietLevel(searched)
	if err != nil {
		return err
	}
	options.CountProblems = evolve.NewProblemCounter(searched, newQuietLevel, nil)

	ctx, cancel := o.applyTimeout(ctx)
	defer cancel()
	o.progress.setTask("solving ", args[0])
	result, err := evolve.Evolve(ctx, level, options)
	if err != nil {
		return err
	}
	best := result.Best()
	if best == nil {
		return fmt.Errorf("%s: %s", args[0], result.DescribeFailure())
	}
	if err := o.saveCandidate(output, best); err != nil {
		return err
	}
	for _, warning := range output.Warnings {
		cmd.PrintErrln(warning)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: %s, the best of %s; the original %s\n  %s\n", o.outputPath, best.Summary(),
		diag.FormatCount(result.VariantCount, "variant"), result.Original.Summary(), game.FormatMoves(best.Moves))
	return err
}

func newQuietLevel(file *mapfile.File) (game.Level, error) {
	return script.NewLevel(file, script.Options{})
}

// loadSingleLevel loads the map that argument names. A pack must have exactly one level.
func loadSingleLevel(cmd *cobra.Command, argument string) (*mapfile.File, error) {
	refs, err := fileFinder(new(mapfile.Finder).FindLevels).listFiles([]string{argument})
	if err != nil {
		return nil, err
	}
	if len(refs) != 1 {
		return nil, usageErrorf("%s has %s; name one, as PACK/NAME or as a file", argument, diag.FormatCount(len(refs), "level"))
	}
	level, err := new(gameFlags).loadLevel(cmd, refs[0])
	return level.file, err
}

// buildOptions validates the flags against m.
func (o *evolveOptions) buildOptions(m *tilemap.Map) (evolve.Options, error) {
	options := evolve.Options{
		Seed:        o.seed,
		MaxVariants: o.variantCount,
		Workers:     o.coreCount,
		Memory:      o.getMemoryBytes(),
		Progress:    o.showProgress,
	}
	if o.variantCount < 0 {
		return options, fmt.Errorf("--variants must not be negative, but is %d", o.variantCount)
	}
	for _, name := range o.lockedLayers {
		layer, err := m.FindLayer(name)
		if err != nil {
			return options, fmt.Errorf("--lock: %w", err)
		}
		options.LockedLayers = append(options.LockedLayers, layer.Name())
	}
	var err error
	options.Selection, err = parseSelection(o.selections, m.Bounds())
	return options, errors.Join(err, mapfile.CheckMapName(o.outputPath))
}

// prepareOutput returns a copy of file for the output path, and the file to search. That is the
// copy, so that the proof holds for what is saved, unless the copy cannot reach its ruleset.
// It precedes the search, so that a wrong path wastes no time.
func (o *evolveOptions) prepareOutput(file *mapfile.File) (output, searched *mapfile.File, err error) {
	if err := checkNotExists(o.outputPath); err != nil && !o.force {
		return nil, nil, err
	}
	output, err = file.CopyForPath(o.outputPath)
	if err != nil {
		return nil, nil, err
	}
	if _, err := newQuietLevel(output); err != nil {
		return output, file, nil //nolint:nilerr // output.Warnings says where to copy the ruleset
	}
	if link, isBroken := findBrokenLink(file, output); isBroken {
		return nil, nil, fmt.Errorf("%s would break the link %q; save it in the directory of the map that it links to", o.outputPath, link)
	}
	return output, output, nil
}

// findBrokenLink returns a link to another map that is valid in file, but not in its copy moved.
func findBrokenLink(file, moved *mapfile.File) (link string, isBroken bool) {
	canResolve := func(from *mapfile.File, link string) bool {
		relativePath, _ := game.SplitLink(link)
		_, err := from.Pack.ResolvePath(from.Path, relativePath)
		return relativePath != "" && err == nil
	}
	for _, layer := range file.Map.Layers() {
		for at := range layer.AllData() {
			for _, field := range layer.Tile(at).Props {
				for _, link := range field.Links(layer.Prop(at, field.Name)) {
					if canResolve(file, link) && !canResolve(moved, link) {
						return link, true
					}
				}
			}
		}
	}
	return "", false
}

func (o *evolveOptions) showProgress(result evolve.Result) {
	best := "none is harder yet"
	if candidate := result.Best(); candidate != nil {
		best = "the best has " + candidate.Summary()
	}
	o.progress.setTask(diag.FormatCount(result.VariantCount, "variant"), "; ", best)
}

func (o *evolveOptions) saveCandidate(output *mapfile.File, candidate *evolve.Candidate) error {
	if err := candidate.ApplyTo(output.Map); err != nil {
		return err
	}
	data, err := output.Encode()
	if err != nil {
		return err
	}
	var batch safefile.Batch
	if err := output.StageImageCopies(&batch); err != nil {
		return err
	}
	batch.Create(o.outputPath, data, o.force)
	return batch.Commit()
}
