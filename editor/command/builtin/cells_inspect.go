package builtin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/editor/tools"
	"tilery/tilemap"
	"tilery/tilemap/mapfile"
)

// inspectOrCommit opens the cell at the cursor. During a generator preview it opens the
// generator's settings instead, and it commits any other pending operation.
func inspectOrCommit(c *command.Context) error {
	switch pending := c.Toolbox.Pending().(type) {
	case nil:
		cell, err := c.Document().CellAtCursor()
		if err != nil {
			return err
		}
		firstPropertyRow := min(len(cell.Fields()), 1)
		return showCellInspector(c, cell, firstPropertyRow)
	case *tools.GeneratorPreview:
		return showGeneratorForm(c, pending.Settings)
	}
	return c.ReportToolResult(c.Toolbox.CommitPending())
}

func showCellInspector(c *command.Context, cell document.CellRef, rowIndex int) error {
	menu := &dialog.PropertyMenu{Reopen: func(rowIndex int) error { return showCellInspector(c, cell, rowIndex) }}
	menu.AddRow(dialog.Item{Label: "name", Key: "n", Detail: cell.Data().Name}, func(reopen func() error) error {
		return renameCell(c, cell, "", reopen)
	})
	for _, field := range cell.Fields() {
		value := dialog.TruncateToLine(tilemap.FormatValue(cell.GetProperty(field.Name)))
		placeholder := dialog.TruncateToLine("(" + cmp.Or(field.Help, string(field.Type)) + ")")
		menu.AddRow(dialog.Item{Label: field.Name, Detail: cmp.Or(value, placeholder)}, func(reopen func() error) error {
			return editCellProperty(c, cell, field, reopen)
		})
	}
	for _, hook := range document.ListScriptHooks() {
		item := newHookItem(hook, cell.Data().Scripts[hook].Code)
		if inheritedCode := cell.Tile().Scripts[hook].Code; item.Detail == "" && inheritedCode != "" {
			item.Detail = dialog.TruncateToLine("(the tile's) " + inheritedCode)
		}
		menu.AddRow(item, func(reopen func() error) error { return editCellScript(c, cell, hook, 0, reopen) })
	}
	menu.AddRow(dialog.Item{Label: "add a property…", Key: "p"}, func(reopen func() error) error {
		showNewPropertyForm(c, cell, reopen)
		return nil
	})
	title := fmt.Sprintf("%s at %s on %s", cell.Tile().Name, document.FormatPoint(cell.Position), cell.Layer.Name())
	c.UI.ShowMenu(dialog.Menu{Title: title, Items: append(menu.Items, listOtherLayerItems(c, cell)...), SelectedIndex: rowIndex})
	return nil
}

// listOtherLayerItems returns an item that inspects each other tile at the position of cell, topmost first.
func listOtherLayerItems(c *command.Context, cell document.CellRef) []dialog.Item {
	var items []dialog.Item
	for _, layer := range slices.Backward(cell.Document.Map().Layers()) {
		other := cell
		other.Layer = layer
		if tile := other.Tile(); tile != nil && other != cell {
			items = append(items, dialog.Item{Label: "go to " + tile.Name, Detail: "on " + layer.Name(), Tile: tile, OnSelect: func() error {
				return showCellInspector(c, other, 0)
			}})
		}
	}
	return items
}

func showNewPropertyForm(c *command.Context, cell document.CellRef, onAdded func() error) {
	c.UI.ShowForm(dialog.Form{
		Title: "New property",
		Fields: []tilemap.Field{
			{Name: "name", Type: tilemap.TypeString},
			{Name: "value", Type: tilemap.TypeString, Help: "A number, true, false, some text, or a list as in [1, 2]"},
		},
		OnSubmit: func(values dialog.Values) error {
			return runIfNoError(cell.SetPropertyFromText(values.GetString("name"), values.GetString("value")), onAdded)
		},
	})
}

// editCellProperty shows the dialog that suits the type of field, and calls onDone after a change.
func editCellProperty(c *command.Context, cell document.CellRef, field tilemap.Field, onDone func() error) error {
	if err := cell.Document.CheckEditable(cell.Layer); err != nil {
		return err
	}
	value := cell.GetProperty(field.Name)
	setValue := func(value any) error { return runIfNoError(cell.SetProperty(field.Name, value), onDone) }
	switch field.Type {
	case tilemap.TypeBool:
		return setValue(value != true)
	case tilemap.TypeLink:
		return showLinkTargetMenu(c, document.LinkCell{CellRef: cell, PropertyName: field.Name}, setValue)
	case tilemap.TypeText:
		editTextProperty(c, cell, field, onDone)
	case tilemap.TypeChoice:
		menu := dialog.Menu{Title: field.Name, Text: field.Help, SelectedIndex: max(slices.Index(field.Choices, tilemap.FormatValue(value)), 0)}
		for _, choice := range field.Choices {
			menu.Items = append(menu.Items, dialog.Item{Label: choice, OnSelect: func() error { return setValue(choice) }})
		}
		c.UI.ShowMenu(menu)
	case tilemap.TypeAny, tilemap.TypeLinks:
		c.UI.ShowForm(dialog.NewPrompt("Property", field.Name, mapfile.FormatValue(value), func(text string) error {
			return runIfNoError(cell.SetPropertyFromText(field.Name, text), onDone)
		}))
	default:
		c.UI.ShowForm(dialog.Form{
			Title:    "Property",
			Fields:   []tilemap.Field{field},
			Values:   cell.Data().Props,
			OnSubmit: func(values dialog.Values) error { return setValue(values[field.Name]) },
		})
	}
	return nil
}

func editTextProperty(c *command.Context, cell document.CellRef, field tilemap.Field, onClose func() error) {
	originalText := tilemap.FormatValue(cell.GetProperty(field.Name))
	editText(c, dialog.TextEditor{
		Title:       field.Name + " of " + cell.Tile().Name,
		Placeholder: field.Help,
		Text:        originalText,
		CheckText:   document.LoadTextCheck(cell.Document.File, field.Name),
		OnSave: func(text string) error {
			if text == originalText {
				return nil
			}
			return cell.SetProperty(field.Name, strings.TrimRight(text, "\n"))
		},
		OnClose: onClose,
	})
}
