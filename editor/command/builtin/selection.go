package builtin

import (
	"errors"
	"strings"

	"tilery/editor/clipboard"
	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/editor/tools"
	"tilery/editor/workspace"
	"tilery/internal/diag"
	"tilery/tilemap"
)

func listSelectionCommands() []command.Command {
	return []command.Command{
		defineToolCommand(tools.RectangleSelector{}, "v", "Select a rectangle"),
		defineToolCommand(tools.Wand{}, "w", "Select a connected area of one tile"),
		defineToolCommand(tools.SameTileSelector{}, "W", "Select every cell of one tile"),
		defineCommand("combine [new|add|subtract]", "a", "Make selecting replace, add or subtract", setSelectionMode),
		defineCommand("all-layers", "A", "Cut, copy and move all layers, or one",
			toggleOption("All layers", func(c *command.Context) *bool { return &c.Toolbox.AllLayers })),
		defineCommand("select-all", "ctrl+a, V a", "Select the whole map", noArgsNoError(selectAll)),
		defineCommand("invert", "V i", "Invert the selection", noArgsNoError(invertSelection)),
		defineCommand("copy", "y, ctrl+c", "Copy, also to the system clipboard", noArgs(copySelection)),
		defineCommand("cut", "x, ctrl+x", "Copy and erase", noArgs(cutSelection)),
		defineCommand("paste", "p, ctrl+v", "Paste at the cursor, any number of times",
			noArgs(func(c *command.Context) error { return c.Toolbox.Clipboard.BeginPaste() })),
		defineCommand("move", "m", "Move the selection",
			noArgs(func(c *command.Context) error { return tools.BeginMoveAtCursor(c.Toolbox) })),
		defineCommand("clear", "delete, backspace", "Erase the selection, or the cell",
			noArgs(func(c *command.Context) error { return tools.EraseSelection(c.Toolbox, "clear") })),
		defineCommand("flip-x", "X", "Flip cells or the tile left and right", transformSelection(clipboard.FlipX)),
		defineCommand("flip-y", "Y", "Flip cells or the tile top and bottom", transformSelection(clipboard.FlipY)),
		defineCommand("rotate", "R", "Rotate cells or the tile clockwise", transformSelection(clipboard.RotateClockwise)),
		defineCommand("stamp [NAME]", "s", "Paste one of the pack's stamps", pasteStamp, withCompletions(listStampNames)),
		defineCommand("stamp-save [NAME]", "S", "Save the selection as a stamp", saveStamp),
	}
}

// getScopeName returns what an operation on the selection of doc covers: "selection" or "map".
func getScopeName(doc *document.Document) string {
	if doc.Selection() != nil {
		return "selection"
	}
	return "map"
}

// setSelectionMode sets the mode called name or, if name is "", the next mode.
func setSelectionMode(c *command.Context, name string) error {
	modeNames := []string{tools.ReplaceSelection: "new", tools.AddToSelection: "add", tools.SubtractFromSelection: "subtract"}
	if name == "" {
		name = modeNames[(int(c.Toolbox.SelectionMode)+1)%len(modeNames)]
	}
	index, err := diag.FindByName("mode", strings.ToLower(name), modeNames, func(modeName string) string { return modeName })
	if err != nil {
		return err
	}
	c.Toolbox.SelectionMode = tools.SelectionMode(index)
	c.SetStatusf("Selecting: %s", modeNames[index])
	return nil
}

func selectAll(c *command.Context) { c.Document().SetSelection(c.Document().AllCells()) }

func invertSelection(c *command.Context) {
	doc := c.Document()
	doc.SetSelection(tilemap.SelectRegion(doc.Map().Bounds(), doc.PaintableMask().Not()))
}

func copySelection(c *command.Context) error { return copyToClipboards(c, "Copied") }

// copyToClipboards copies to the editor's clipboard and the system's, and reports that with participle.
func copyToClipboards(c *command.Context, participle string) error {
	if err := c.Toolbox.Clipboard.CopyCells(); err != nil {
		return err
	}
	if text := c.Toolbox.Clipboard.Text(); text != "" {
		c.UI.SetClipboard(text)
	}
	size := c.Toolbox.Clipboard.Clip().Size()
	c.SetStatusf("%s %d×%d", participle, size.X, size.Y)
	return nil
}

func cutSelection(c *command.Context) error {
	if err := copyToClipboards(c, "Cut"); err != nil {
		return err
	}
	if err := tools.EraseSelection(c.Toolbox, "cut"); err != nil {
		return err
	}
	c.Document().SetSelection(nil)
	return nil
}

func transformSelection(transform clipboard.Transform) command.Handler {
	return noArgs(func(c *command.Context) error { return tools.TransformSelection(c.Toolbox, transform) })
}

func listStampNames(c *command.Context) []string { return workspace.ListStamps(c.Document().File.Pack) }

func pasteStamp(c *command.Context, name string) error {
	if name == "" {
		return showStampMenu(c)
	}
	stamp, err := workspace.LoadStamp(c.Document().File.Pack, name)
	if err != nil {
		return err
	}
	tools.BeginStamp(c.Toolbox, stamp)
	return nil
}

func showStampMenu(c *command.Context) error {
	var items []dialog.Item
	for _, name := range listStampNames(c) {
		items = append(items, dialog.Item{Label: name, OnSelect: func() error { return pasteStamp(c, name) }})
	}
	if items == nil {
		return errors.New("there are no stamps yet; select some cells and use :stamp-save")
	}
	c.UI.ShowMenu(dialog.NewSearchMenu("Stamps", items))
	return nil
}

func saveStamp(c *command.Context, name string) error {
	doc := c.Document()
	if doc.File.Pack.Dir == "" {
		return workspace.ErrReadOnlyPack
	}
	c.Toolbox.CommitMarquee()
	if doc.Selection() == nil {
		return errors.New("select the cells of the stamp first")
	}
	clip, err := tools.CopySelection(c.Toolbox)
	if err != nil {
		return err
	}
	return c.PromptIfEmpty(name, "Save a stamp", "name", "", func(name string) error {
		return confirmOverwrite(c, name, func(force bool) error {
			err := workspace.SaveStamp(doc.File, name, clip.Map, force)
			if err == nil {
				c.SetStatusf("Saved the stamp %s", name)
			}
			return err
		})
	})
}
