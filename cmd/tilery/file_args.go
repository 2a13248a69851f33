package main

import (
	"iter"

	"github.com/spf13/cobra"

	"tilery/game/replay"
	"tilery/internal/diag"
	"tilery/tilemap/mapfile"
)

// fileFinder returns the files that one command-line argument selects.
type fileFinder func(arg string) ([]mapfile.FileRef, error)

// newFileFinder returns a finder that selects a file, or the files of the given kinds in a pack or a directory.
func newFileFinder(kinds ...mapfile.Kind) fileFinder {
	var files mapfile.Finder
	return func(arg string) ([]mapfile.FileRef, error) { return files.FindFiles(arg, kinds...) }
}

// iterateFiles yields each file that args select, once. For an argument that selects none, it yields
// the argument as the Path, with the finder's error or else with emptyMessage.
func (find fileFinder) iterateFiles(args []string, emptyMessage string) iter.Seq2[mapfile.FileRef, error] {
	return func(yield func(mapfile.FileRef, error) bool) {
		seen := map[string]bool{}
		for _, arg := range args {
			files, err := find(arg)
			if err == nil && len(files) == 0 {
				err = diag.Errorf(diag.Pos{File: arg}, "%s", emptyMessage)
			}
			if err != nil && !yield(mapfile.FileRef{Path: arg}, err) {
				return
			}
			for _, ref := range files {
				name := replay.CanonicalName(ref.Pack, ref.Path)
				if !seen[name] && !yield(ref, nil) {
					return
				}
				seen[name] = true
			}
		}
	}
}

// iterateYAMLFiles yields the maps, tilesets and manifests that args select.
func iterateYAMLFiles(args []string) iter.Seq2[mapfile.FileRef, error] {
	return newFileFinder(mapfile.MapFile, mapfile.TilesetFile, mapfile.PackFile).iterateFiles(args, "there are no maps, tilesets or packs here")
}

// listFiles returns each file that args select, once. It fails if an argument selects none.
func (find fileFinder) listFiles(args []string) (files []mapfile.FileRef, err error) {
	for ref, err := range find.iterateFiles(args, "there are no maps here") {
		if err != nil {
			return nil, err
		}
		files = append(files, ref)
	}
	return files, nil
}

// loadMap loads a map, and prints its warnings.
func loadMap(cmd *cobra.Command, ref mapfile.FileRef) (*mapfile.File, error) {
	file, err := ref.Pack.LoadMap(ref.Path)
	if err != nil {
		return nil, err
	}
	for _, warning := range file.Warnings {
		cmd.PrintErrf("%s: warning: %s\n", warning.Pos, warning.Message)
	}
	return file, nil
}
