package main

import (
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"tilery/editor"
	"tilery/editor/command"
	"tilery/editor/luatool"
	editortui "tilery/editor/tui"
)

func newEditCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "edit PATH",
		Short: "Edit a map; a missing file is a new one",
		Long: `Edit a map; a missing file is a new one.

PATH may also be a pack, a built-in level (saving makes a copy), or another
tool's file, which is imported into its own directory. In the editor, ? lists
the keys.`,
		Args:              requireOneArg,
		ValidArgsFunction: completeLevels,
		RunE: wrapRunE(func(_ *cobra.Command, args []string) error {
			return editortui.Run(newEditorConfig(), args[0])
		}),
	}
}

func getUserToolDirectory() string {
	return filepath.Join(xdg.ConfigHome, "tilery", luatool.DirectoryName)
}

func newEditorConfig() editor.Config {
	return editor.Config{
		RecoveryDirectory: filepath.Join(xdg.StateHome, "tilery", "recovery"),
		KeymapPath:        filepath.Join(xdg.ConfigHome, "tilery", "keys.yaml"),
		ToolDirectory:     getUserToolDirectory(),
		OnOpen:            locateRecentMaps().AddPath,
		Formats: command.Formats{
			ImportExtensions: listImportExtensions(),
			ExportExtensions: exportEndings(),
			Import:           importWithFlags,
			Export:           exportFile,
			ExportPage:       exportSnapshotAsPage,
		},
	}
}
