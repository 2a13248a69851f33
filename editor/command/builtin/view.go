package builtin

import (
	"errors"

	"tilery/editor/command"
	"tilery/editor/diagnostics"
)

func listViewCommands() []command.Command {
	return []command.Command{
		defineCommand("zoom-out", "z", "Zoom out", noArgs(zoomOut)),
		defineCommand("zoom-in", "Z", "Zoom in", noArgsNoError(zoomIn)),
		defineCommand("art", "V g, ctrl+g", "Switch between art and glyphs", noArgs(func(c *command.Context) error { return c.UI.ToggleArt() })),
		defineCommand("sheet-panel", "V s", "Toggle the sheet in the side panel",
			toggleOption("Sheet panel", func(c *command.Context) *bool { return &c.View.ShowSheet })),
		defineCommand("minimap", "V m", "Toggle the minimap of a large map",
			toggleOption("Minimap", func(c *command.Context) *bool { return &c.View.ShowMinimap })),
		defineCommand("passability", "V p", "Toggle the tint of blocked cells",
			toggleOption("Passability", func(c *command.Context) *bool { return &c.View.ShowPassability })),
		defineCommand("overlay", "V o", "Toggle the ruleset's overlay", noArgsNoError(toggleOverlay)),
	}
}

func zoomOut(c *command.Context) error {
	const maxZoom = 21
	if c.UI.ZoomArt(false) {
		return nil
	}
	doc := c.Document()
	isWholeMapVisible := doc.Zoom > 0 && c.Toolbox.Window == doc.Map().Bounds()
	if isWholeMapVisible || doc.Zoom >= maxZoom {
		return errors.New("the whole map is in view")
	}
	doc.Zoom++
	return nil
}

func zoomIn(c *command.Context) {
	if !c.UI.ZoomArt(true) {
		c.Document().Zoom = max(c.Document().Zoom-1, 0)
	}
}

// toggleOverlay hides or shows the overlay. While checks are paused, it shows the overlay and requests a check.
func toggleOverlay(c *command.Context) {
	isPaused := c.Checker.Report().State == diagnostics.Paused
	c.View.ShowOverlay = isPaused || !c.View.ShowOverlay
	if isPaused && !c.Checker.IsCheckRequested() {
		c.Checker.RequestCheck(c.ClearStatus)
	}
	reportOption(c, "The rules' overlay", c.View.ShowOverlay)
}
