package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tilery/editor/clipboard"
	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/editor/refactor"
	"tilery/internal/diag"
	"tilery/tilemap"
)

func listCellCommands() []command.Command {
	return []command.Command{
		defineCommand("inspect", "enter", "Edit a cell's name, properties and scripts", noArgs(inspectOrCommit)),
		defineCommand("script [HOOK [CODE]]", "c", "Edit the cell's script", withCell(editOrSetScript), withCompletions(listHookNames)),
		defineCommand("name [NAME]", "C n", "Name the cell, and update links to it", withCell(promptForCellName)),
		defineCommand("set [PROPERTY [VALUE]]", "C s", "Set a property; with no value, remove it", withCell(setCellProperty)),
		defineCommand("link", "@, C l", "Pick the target of the cell's link", noArgs(linkCellAtCursor)),
		defineCommand("follow", ">, C f", "Go to the target of the cell's link", noArgs(followLink)),
		defineCommand("triggers", "C t", "List the triggers and named cells", noArgs(showTriggerList)),
	}
}

// withCell adapts a handler that acts on the cell at the cursor.
func withCell(run func(c *command.Context, cell document.CellRef, argument string) error) command.Handler {
	return func(c *command.Context, argument string) error {
		cell, err := c.Document().CellAtCursor()
		if err != nil {
			return err
		}
		return run(c, cell, argument)
	}
}

func promptForCellName(c *command.Context, cell document.CellRef, name string) error {
	return renameCell(c, cell, name, doNothing)
}

// renameCell names cell, after a prompt if name is "", and then calls onRenamed.
func renameCell(c *command.Context, cell document.CellRef, name string, onRenamed func() error) error {
	return c.PromptIfEmpty(name, "Name of the cell", "name", cell.Data().Name, func(name string) error {
		result, err := refactor.RenameCell(c.Workspace, cell, name)
		if err != nil {
			return err
		}
		if result.IsOldNameRemoved {
			c.SetStatusf("Renamed, and updated %s%s", diag.FormatCount(result.UpdatedLinkCount, "link"), formatStaleReferences(result.StaleReferences))
		}
		return onRenamed()
	})
}

// formatStaleReferences returns text to append to the message of a rename. It may be "".
func formatStaleReferences(references refactor.StaleReferences) string {
	text := formatUnreadableMaps(references.UnreadableMaps)
	if len(references.ReferringMaps) > 0 {
		text += fmt.Sprintf(". A script or a text still says %q in %s", references.Name, strings.Join(references.ReferringMaps, ", "))
	}
	return text
}

func setCellProperty(c *command.Context, cell document.CellRef, argument string) error {
	return c.PromptIfEmpty(argument, "Set a property", "name and value", "", func(text string) error {
		return cell.SetPropertyFromText(command.SplitFirstWord(text))
	})
}

// showTriggerList lists every cell that has data, and the cells of the trigger layer.
func showTriggerList(c *command.Context) error {
	const maxTriggerCount = 10_000 // triggers without data may cover millions of cells
	doc, title := c.Document(), "Triggers and named cells"
	bounds := doc.Map().Bounds()
	var items []dialog.Item
	for _, layer := range slices.Backward(doc.Map().Layers()) {
		listedCells := tilemap.NewRegion(bounds)
		if layer.Name() == tilemap.Trigger && !addPaintedCells(listedCells, layer, maxTriggerCount) {
			title = fmt.Sprintf("The first %d triggers, and named cells", maxTriggerCount)
		}
		for position := range layer.AllData() {
			listedCells.Add(position)
		}
		for position := range listedCells.Points() {
			item := newCellItem(document.CellRef{Document: doc, Layer: layer, Position: position})
			item.OnSelect = func() error {
				c.Toolbox.Palette.SetLayer(layer)
				c.Toolbox.SetCursor(position)
				return nil
			}
			items = append(items, item)
		}
	}
	if items == nil {
		return errors.New("this map has no triggers, and no cell with a name, a property or a script")
	}
	c.UI.ShowMenu(dialog.NewSearchMenu(title, items))
	return nil
}

// addPaintedCells adds up to maxCount painted cells of layer to region, and reports whether that was all of them.
func addPaintedCells(region *tilemap.Region, layer *tilemap.Layer, maxCount int) (isComplete bool) {
	count := 0
	for position := range clipboard.NonEmptyMask(layer).Points(layer.Map().Bounds()) {
		if count == maxCount {
			return false
		}
		region.Add(position)
		count++
	}
	return true
}

// newCellItem describes cell by its position, tile, name and first attribute.
func newCellItem(cell document.CellRef) dialog.Item {
	label := document.FormatPoint(cell.Position) + " " + cell.Tile().Name + " " + cell.Data().Name
	item := dialog.Item{Label: strings.TrimSpace(label), Tile: cell.Tile()}
	if attributes := cell.ListAttributes(); len(attributes) > 0 {
		item.Detail = attributes[0].Name + ": " + dialog.TruncateToLine(attributes[0].Value)
	}
	return item
}
