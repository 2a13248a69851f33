package command

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tilery/editor/diagnostics"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/editor/luatool"
	"tilery/editor/tools"
	"tilery/editor/workspace"
	"tilery/internal/diag"
)

// Context gives a command access to the parts of the editor.
type Context struct {
	UI        UI
	Registry  *Registry
	Workspace *workspace.Workspace
	LuaTools  *luatool.Library
	Toolbox   *tools.Toolbox
	Checker   *diagnostics.Checker
	Solver    *diagnostics.Solver
	Analyzer  *diagnostics.Analyzer
	Comparer  *diagnostics.Comparer
	Overlays  Overlays
	Formats   Formats
	View      ViewOptions
	Status    Status
}

// ViewOptions are the display settings that commands toggle and a front end applies.
type ViewOptions struct {
	DimOtherLayers bool
	ShowMinimap    bool
	ShowOverlay    bool
	// ShowSheet docks the sheet picker in the side panel.
	ShowSheet bool
	// ShowPassability tints blocked cells whichever layer is current.
	ShowPassability bool
	// ShowTheirSide shows their version beside a map whose cells have merge conflicts.
	ShowTheirSide bool
}

// Status is the message of the last action. It is zero if that action had none.
type Status struct {
	Text    string
	IsError bool
}

// Document returns the document of the current buffer.
func (c *Context) Document() *document.Document { return c.Workspace.Current().Document }

// SetStatusf sets the status to a formatted message.
func (c *Context) SetStatusf(format string, arguments ...any) {
	c.Status = Status{Text: fmt.Sprintf(format, arguments...)}
}

// ClearStatus removes the status message.
func (c *Context) ClearStatus() { c.Status = Status{} }

// ReportError sets the status to err, unless err is nil.
func (c *Context) ReportError(err error) {
	if err != nil {
		c.Status = Status{Text: err.Error(), IsError: true}
	}
}

// ReportToolResult sets the status if result has something to report, and returns err.
func (c *Context) ReportToolResult(result tools.Result, err error) error {
	switch {
	case result.Message != "":
		c.SetStatusf("%s", result.Message)
	case result.SelectedCellCount > 0:
		c.SetStatusf("Selected %s", diag.FormatCount(result.SelectedCellCount, "cell"))
	case result.PickedTileName != "":
		c.SetStatusf("Picked %s", result.PickedTileName)
	case result.TerrainMismatchCount > 0:
		c.SetStatusf("The terrain set has no transition for %s", diag.FormatCount(result.TerrainMismatchCount, "cell"))
	case result.CopiedImageCount > 0:
		c.SetStatusf("Copied %s to the directory of the map", diag.FormatCount(result.CopiedImageCount, "image"))
	case result.IsClipped:
		c.SetStatusf("Cells beyond the edge were cut off; undo restores them")
	}
	return err
}

// RunLine runs a command line, as typed after the colon.
func (c *Context) RunLine(line string) error {
	command, argument, err := c.Registry.ParseLine(line)
	if err != nil {
		return err
	}
	if !command.ContinuesStroke {
		c.Toolbox.EndGesture()
	}
	if !command.KeepsLayerPinned {
		c.Toolbox.Palette.UnpinLayer()
	}
	return command.Run(c, argument)
}

// ShowContinuations shows a menu of the second keys that [Keymap.LookUpKey] returned.
func (c *Context) ShowContinuations(continuations []Binding) {
	var items []dialog.Item
	groups := map[string]bool{}
	for _, binding := range continuations {
		item := dialog.Item{Key: binding.Keys, Label: binding.Line, OnSelect: func() error { return c.RunLine(binding.Line) }}
		if command, _, err := c.Registry.ParseLine(binding.Line); err == nil {
			item.Detail = command.Help
			groups[command.Group] = true
		}
		items = append(items, item)
	}
	c.UI.ShowMenu(dialog.Menu{Title: strings.Join(slices.Sorted(maps.Keys(groups)), ", "), Items: items})
}

// PromptIfEmpty calls submit with argument. If argument is "", it prompts for one first.
// The other parameters are as for [dialog.NewPrompt].
func (c *Context) PromptIfEmpty(argument, title, label, initialText string, submit func(string) error) error {
	if argument != "" {
		return submit(argument)
	}
	c.UI.ShowForm(dialog.NewPrompt(title, label, initialText, submit))
	return nil
}
