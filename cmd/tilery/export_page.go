package main

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"tilery/editor/workspace"
	"tilery/player/publish"
	"tilery/player/publish/engine"
	"tilery/tilemap/convert"
	"tilery/tilemap/convert/exchange"
)

const pageFormatName = "html"

// pageExporter writes a game as a web page.
type pageExporter struct {
	publish.BundleOptions
	loadEngine func() (*engine.Engine, error)
	// findings are those of a check of the exported game, after writePage.
	findings []string
}

// writePage is the [convert.Format.Write] of a page.
func (e *pageExporter) writePage(job *exchange.Job, level convert.Level) ([]byte, error) {
	bundle, err := publish.NewBundle(job, level, e.BundleOptions)
	if err != nil {
		return nil, err
	}
	if err := bundle.StartLevels(); err != nil {
		return nil, err
	}
	if level.SourcePath != "" {
		job.Warnf("the page has the replay's level, without its moves")
	}
	e.findings = bundle.ListFindings()
	compiled, err := e.loadEngine()
	if err != nil {
		return nil, err
	}
	return bundle.EncodePage(compiled)
}

// checkPageFlags returns a usage error for a flag of cmd that does not apply, given whether the output is a page.
func checkPageFlags(cmd *cobra.Command, isPage bool) error {
	isSet := cmd.Flags().Changed
	switch {
	case !isPage && (isSet("solutions") || isSet("game-id")):
		return usageErrorf("--solutions and --game-id apply only to the format %s", pageFormatName)
	case isPage && (isSet("seed") || isSet("param")):
		return usageErrorf("a page has no --seed or --param; set params in the map, and link to a seed with #level=NAME&seed=N")
	}
	return nil
}

func getEngineCacheDirectory() string { return filepath.Join(xdg.CacheHome, "tilery") }

// loadEngineWithProgress returns the page's engine, and shows progress if it has to be built.
func loadEngineWithProgress(cmd *cobra.Command, progress *progressLine) (*engine.Engine, error) {
	ctx, stopNotifying := signal.NotifyContext(cmd.Context(), os.Interrupt) // lets the build remove its files
	defer stopNotifying()
	defer progress.setTask()
	return engine.Load(ctx, getEngineCacheDirectory(), func() {
		cmd.PrintErrln("Building the web engine. This happens once, and can take a minute.")
		progress.setTask("building the web engine")
	})
}

// exportSnapshotAsPage implements the editor's :export for a page, which has the whole pack.
func exportSnapshotAsPage(snapshot workspace.Snapshot, destination string, force bool) (warnings []string, err error) {
	pages := &pageExporter{loadEngine: func() (*engine.Engine, error) {
		return engine.Load(context.Background(), getEngineCacheDirectory(), func() {})
	}}
	level := convert.Level{File: snapshot.File, IsWholePack: true, UnsavedFiles: snapshot.FilesByPath}
	result, err := listExportFormats(nil, pages).Export(level, destination, convert.Options{Force: force})
	if err != nil {
		return nil, err
	}
	return append(pages.findings, result.Warnings...), nil
}
