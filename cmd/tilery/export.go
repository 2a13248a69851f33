package main

import (
	"github.com/spf13/cobra"

	"tilery/game"
	"tilery/game/replay"
	"tilery/player/publish/engine"
	"tilery/script"
	"tilery/tilemap/convert"
	"tilery/tilemap/mapfile"
)

type exportOptions struct {
	convertFlags
	game      gameFlags
	progress  *progressLine
	cellWidth int
	pages     pageExporter
}

func newExportCommand(progress *progressLine) *cobra.Command {
	options := exportOptions{progress: progress}
	cmd := &cobra.Command{
		Use:   "export LEVEL -o FILE",
		Short: "Write a game as a web page or a zip, or a level for another tool",
		Long: `Write a game as a web page or a zip, or a level as an image or for another tool.

The extension of FILE selects the format. An image shows what a player sees. A replay
gives its final board or, as a GIF, the whole game. Warnings name what is left out.

A web page is one HTML file that plays the game in any browser, offline. It has only
the files that the game needs.`,
		Example: `  tilery export my-pack -o game.html
  tilery export town.yaml -o town.tmx
  tilery export cellar.replay.yaml -o cellar.gif
  tilery export my-pack -o my-pack.zip`,
		Args:              requireOneArg,
		ValidArgsFunction: completeLevels,
		RunE:              wrapRunE(options.runExport),
	}
	options.addToCommand(cmd, listExportFormats(nil, nil), "write to `FILE`")
	cmd.Flags().StringVar(&options.Layer, "layer", "", "for text and CSV, write only the layer `NAME`")
	cmd.Flags().IntVar(&options.cellWidth, "cell-size", 0, "for PNG and GIF, draw each cell `N` pixels wide (default: the size of the art)")
	cmd.Flags().BoolVar(&options.pages.IncludesSolutions, "solutions", false, "for HTML, include the stored solutions, for hints to use")
	cmd.Flags().StringVar(&options.pages.GameID, "game-id", "", "for HTML, have browsers store saves under `NAME` (default: the pack's directory name and author)")
	options.game.addFlags(cmd)
	return cmd
}

func (o *exportOptions) runExport(cmd *cobra.Command, args []string) error {
	if cmd.Flags().Changed("cell-size") {
		if err := checkCellSizeFlag(o.cellWidth, o.Format, o.outputPath); err != nil {
			return err
		}
	}
	isPage := o.hasFormat(pageFormatName)
	if err := checkPageFlags(cmd, isPage); err != nil {
		return err
	}
	source := args[0]
	o.progress.setTask("exporting ", source)
	levelRefs, err := new(mapfile.Finder).FindLevels(source)
	if err != nil {
		return err
	}
	loaded, err := o.game.loadLevel(cmd, levelRefs[0])
	if err != nil {
		return err
	}
	o.game.recordsPresentation = true
	images := &imageExporter{moves: loaded.Moves, cellWidth: o.cellWidth}
	images.startGame = func() (*game.Game, error) { return o.game.startGame(cmd, loaded) }
	level := convert.Level{File: loaded.file}
	if replay.IsReplayFile(source) {
		level.SourcePath = source
	} else {
		levels := loaded.file.Pack.Levels
		level.IsWholePack = len(levelRefs) == len(levels) && levels[0] == loaded.file.Path
	}
	// A zip or a page holds the level as its author saved it, not the board at the end of a replay.
	if level.SourcePath != "" && !isPage && !o.hasFormat("zip") {
		finalGame, err := images.playMoves(nil)
		if err != nil {
			return err
		}
		level.File, err = loadCurrentBoard(finalGame, loaded.file)
		if err != nil {
			return err
		}
	}
	o.pages.loadEngine = func() (*engine.Engine, error) { return loadEngineWithProgress(cmd, o.progress) }
	result, err := listExportFormats(images, &o.pages).Export(level, o.outputPath, o.Options)
	for _, finding := range o.pages.findings {
		cmd.PrintErrln(finding)
	}
	return reportConversion(cmd, source, result, err)
}

// hasFormat reports whether the flags select the export format called name.
func (o *exportOptions) hasFormat(name string) bool {
	format, err := listExportFormats(nil, nil).SelectFormat(o.Options, o.outputPath)
	return err == nil && format.Name == name
}

// listExportFormats returns convert's formats, the image formats, which images renders, and the web
// page, which pages writes. Either may be nil if none of its formats will be written.
func listExportFormats(images *imageExporter, pages *pageExporter) convert.FormatTable {
	return append(convert.Formats().Exporters(),
		convert.Format{Name: pageFormatName, Title: "A web page that plays the game", Extensions: []string{".html", ".htm"}, Write: pages.writePage},
		convert.Format{Name: "png", Title: "An image", Extensions: []string{".png"}, Stream: images.writePNG},
		convert.Format{Name: "gif", Title: "An animation of a replay", Extensions: []string{".gif"}, Stream: images.writeGIF},
		convert.Format{Name: "ansi", Title: "Text with colour codes", Extensions: []string{".ans", ".ansi"}, Stream: images.writeANSI},
	)
}

// exportFile implements the editor's :export, except for a page.
func exportFile(file *mapfile.File, destination string, force bool, reportProgress func(doneCount, totalCount int) error) (warnings []string, err error) {
	images := &imageExporter{startGame: func() (*game.Game, error) {
		level, err := script.NewLevel(file, script.Options{Print: func(string) {}})
		if err != nil {
			return nil, err
		}
		level.RecordsPresentation = true
		return game.New(level, 0)
	}}
	options := convert.Options{Force: force, OnProgress: reportProgress}
	result, err := listExportFormats(images, nil).Export(convert.Level{File: file}, destination, options)
	if err != nil {
		return nil, err
	}
	return result.Warnings, nil
}

// exportEndings returns the file extensions that the editor offers to export.
func exportEndings() []string { return listExportFormats(nil, nil).Extensions() }
