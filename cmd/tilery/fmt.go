package main

import (
	"fmt"
	"iter"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"tilery/internal/charset"
	"tilery/internal/diag"
	"tilery/internal/safefile"
	"tilery/tilemap/mapfile"
)

type fmtOptions struct {
	checkOnly bool
	encoding  charset.Encoding
	progress  *progressLine
}

func newFmt(progress *progressLine) *cobra.Command {
	options := fmtOptions{progress: progress}
	cmd := &cobra.Command{
		Use:   "fmt PATH...",
		Short: "Rewrite maps, tilesets and packs in the standard form",
		Long: `Rewrite maps, tilesets and packs in the standard form: UTF-8, LF, quoted
symbols, full rows, and cells in row order. Comments, anchors and the order of
keys are kept.

A pack or any other directory selects all such files in it. The path of each
file that changes is printed. An invalid file is reported and skipped. The other
files are written together: if one cannot be written, none changes.

With --encoding, each file that is not UTF-8 is converted from that encoding.
That includes replays and Lua scripts, which are not otherwise changed.`,
		Args: requireArgs,
		RunE: wrapRunE(options.formatFiles),
	}
	cmd.Flags().BoolVar(&options.checkOnly, "check", false, "change nothing, and fail if a file is not in the standard form")
	addEncodingFlag(cmd, &options.encoding)
	return cmd
}

func (o *fmtOptions) formatFiles(cmd *cobra.Command, args []string) (result error) {
	debug.SetGCPercent(10) // a large file's syntax tree is most of the heap, and the default allows as much garbage again
	var batch safefile.Batch
	var changedPaths []string
	for file, err := range o.selectFiles(args) {
		isChanged := false
		if err == nil {
			o.progress.setTask("formatting ", file)
			isChanged, err = o.formatFile(&batch, file)
		}
		if err != nil {
			cmd.PrintErrln(err)
			result = errReported
		} else if isChanged {
			changedPaths = append(changedPaths, file.String())
		}
	}
	if err := batch.Commit(); err != nil {
		return err
	}
	for _, path := range changedPaths {
		fmt.Fprintln(cmd.OutOrStdout(), path)
	}
	return result
}

// selectFiles yields the files that args select. With --encoding, those include every YAML and Lua file.
func (o *fmtOptions) selectFiles(args []string) iter.Seq2[mapfile.FileRef, error] {
	if o.encoding.String() == "" {
		return iterateYAMLFiles(args)
	}
	converter := mapfile.Finder{ConvertEncoding: o.encoding.Decode}
	findSourceFiles := fileFinder(func(arg string) ([]mapfile.FileRef, error) {
		files, err := converter.FindFiles(arg, mapfile.MapFile, mapfile.TilesetFile, mapfile.PackFile, mapfile.ReplayFile, mapfile.OtherFile)
		return slices.DeleteFunc(files, func(file mapfile.FileRef) bool { return !mapfile.IsSource(file.Path) }), err
	})
	return findSourceFiles.iterateFiles(args, "there are no YAML or Lua files here")
}

// formatFile adds the standard form of file to batch. With --check, a difference is an error instead.
func (o *fmtOptions) formatFile(batch *safefile.Batch, file mapfile.FileRef) (isChanged bool, err error) {
	if !o.checkOnly {
		return file.Pack.StageFormat(batch, file.Path)
	}
	line, err := file.Pack.CheckFormat(file.Path)
	if err != nil || line == 0 {
		return false, err
	}
	pos := diag.Pos{File: file.String(), Line: line, Column: 1}
	return false, diag.Errorf(pos, "this is not in the standard form; run `tilery fmt` without --check")
}
