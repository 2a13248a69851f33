package main

import (
	"errors"
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"tilery/cmd/tilery/home"
)

// runHome shows the home screen or, if there is no terminal, prints the help.
func runHome(cmd *cobra.Command, _ []string) error {
	err := home.Run(newEditorConfig(), locateRecentMaps())
	if errors.Is(err, home.ErrNoTerminal) {
		return cmd.Help()
	}
	return err
}

func locateRecentMaps() home.RecentMaps {
	return home.RecentMaps(filepath.Join(xdg.StateHome, "tilery", "recent.json"))
}
