package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/editor/refactor"
	"tilery/tilemap"
)

// createTile adds a local tile with the colours of the current tile, and opens its menu.
func createTile(c *command.Context, name string) error {
	return c.PromptIfEmpty(name, "New tile", "name", "", func(name string) error {
		doc := c.Document()
		switch {
		case name == "" || name == document.EmptyTileName:
			return errors.New("a tile needs a name")
		case doc.Map().Tileset().Has(name):
			return fmt.Errorf("there is a tile called %q already", name)
		case doc.Layer() == doc.Map().Overrides():
			doc.SetLayer(tilemap.Floor)
		}
		tile := tilemap.Tile{Name: name, Glyph: fmt.Sprintf("%.1s", name)}
		if currentTile := c.Toolbox.Palette.CurrentTile(); currentTile != nil {
			tile.FG, tile.BG = currentTile.FG, currentTile.BG
		}
		if doc.Layer().Name() != tilemap.Floor {
			tile.Layer = doc.Layer().Name()
		}
		if err := document.PutLocalTile(doc, tile); err != nil {
			return err
		}
		c.Toolbox.Palette.SetCurrentTile(name)
		return showTileEditor(c, name, 0)
	})
}

// editTile opens the menu of the tile called name or, if name is "", of the current tile.
func editTile(c *command.Context, name string) error {
	if name == "" {
		doc, currentTile := c.Document(), c.Toolbox.Palette.CurrentTile()
		if currentTile == nil || doc.Layer() == doc.Map().Overrides() {
			return errors.New("choose the tile to edit first, or create one with :tile-new")
		}
		name = currentTile.Name
	}
	return showTileEditor(c, name, 0)
}

// tileEditor builds the property menu of one tile.
type tileEditor struct {
	dialog.PropertyMenu
	context *command.Context
	tile    *tilemap.Tile
}

func showTileEditor(c *command.Context, name string, rowIndex int) error {
	tileset := c.Document().Map().Tileset()
	id, err := tileset.FindID(name)
	if err != nil {
		return err
	}
	editor := &tileEditor{context: c, tile: tileset.Tile(id)}
	editor.Reopen = func(rowIndex int) error { return showTileEditor(c, name, rowIndex) }
	editor.addAppearanceRows()
	editor.addSpriteRows()
	editor.addSheetCellRow()
	editor.addAttributeRows()
	editor.addScriptRows()
	editor.addPropertyRows()
	text := "A change makes this a tile of the map's own."
	if slices.ContainsFunc(tileset.LocalTiles(), func(local tilemap.Tile) bool { return local.Name == name }) {
		text = "One of this map's own tiles."
		editor.addLocalTileActions()
	}
	c.UI.ShowMenu(dialog.Menu{Title: "Tile " + name, Text: text, Items: editor.Items, SelectedIndex: rowIndex})
	return nil
}

// updateTile stores a copy of the tile that update has modified, and then calls onUpdated.
func (e *tileEditor) updateTile(update func(*tilemap.Tile), onUpdated func() error) error {
	tile := *e.tile
	update(&tile)
	return runIfNoError(document.PutLocalTile(e.context.Document(), tile), onUpdated)
}

func (e *tileEditor) addAppearanceRows() {
	e.addSwatchRow(dialog.Item{Label: "glyph", Key: "g", Detail: e.tile.Glyph, Tile: e.tile}, newGlyphSwatches(), checkGlyph,
		func(tile *tilemap.Tile, value string) { tile.Glyph = value })
	e.addSwatchRow(dialog.Item{Label: "colour", Key: "c", Detail: string(e.tile.FG)}, newColorSwatches(), checkColor,
		func(tile *tilemap.Tile, value string) { tile.FG = tilemap.Color(value) })
	e.addSwatchRow(dialog.Item{Label: "background", Key: "a", Detail: string(e.tile.BG)}, newColorSwatches(), checkColor,
		func(tile *tilemap.Tile, value string) { tile.BG = tilemap.Color(value) })
}

// addSwatchRow adds item, whose Detail is the current value, as a row that opens swatches.
func (e *tileEditor) addSwatchRow(item dialog.Item, swatches dialog.Swatches, checkValue func(string) error, setValue func(*tilemap.Tile, string)) {
	swatches.Title, swatches.Value = item.Label+" of "+e.tile.Name, item.Detail
	swatches.PreviewTile = func(value string) tilemap.Tile {
		tile := *e.tile
		setValue(&tile, value)
		return tile
	}
	e.AddRow(item, func(reopen func() error) error {
		swatches.OnSubmit = func(value string) error {
			if err := checkValue(value); err != nil {
				return err
			}
			return e.updateTile(func(tile *tilemap.Tile) { setValue(tile, value) }, reopen)
		}
		e.context.UI.ShowSwatches(swatches)
		return nil
	})
}

func (e *tileEditor) addAttributeRows() {
	e.AddRow(dialog.Item{Label: "solid", Key: "s", Detail: strconv.FormatBool(e.tile.Solid)}, func(reopen func() error) error {
		return e.updateTile(func(tile *tilemap.Tile) { tile.Solid = !tile.Solid }, reopen)
	})
	e.AddRow(dialog.Item{Label: "layer", Key: "l", Detail: document.GetDefaultLayer(e.tile)}, e.showLayerMenu)
	tagList := strings.Join(e.tile.Tags, " ")
	e.AddRow(dialog.Item{Label: "tags", Key: "#", Detail: tagList}, func(reopen func() error) error {
		e.context.UI.ShowForm(dialog.NewPrompt("Tags, separated by spaces", "tags", tagList, func(text string) error {
			tags := slices.Collect(strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")))
			return e.updateTile(func(tile *tilemap.Tile) { tile.Tags = tags }, reopen)
		}))
		return nil
	})
}

func (e *tileEditor) showLayerMenu(reopen func() error) error {
	menu := dialog.Menu{Title: "The layer whose palette has the tile"}
	for i, layer := range e.context.Document().Map().Layers() {
		if layer.Name() == document.GetDefaultLayer(e.tile) {
			menu.SelectedIndex = i
		}
		menu.Items = append(menu.Items, dialog.Item{Label: layer.Name(), OnSelect: func() error {
			return runIfNoError(e.setDefaultLayer(layer.Name()), reopen)
		}})
	}
	e.context.UI.ShowMenu(menu)
	return nil
}

// setDefaultLayer also switches to that layer, if the tile is the current tile.
func (e *tileEditor) setDefaultLayer(layerName string) error {
	palette := e.context.Toolbox.Palette
	currentTile := palette.CurrentTile()
	return e.updateTile(func(tile *tilemap.Tile) { tile.Layer = layerName }, func() error {
		if currentTile == nil || currentTile.Name != e.tile.Name {
			return nil
		}
		return palette.SelectTileAndLayer(e.tile.Name)
	})
}

func (e *tileEditor) addScriptRows() {
	for _, hook := range document.ListScriptHooks() {
		e.AddRow(newHookItem(hook, e.tile.Scripts[hook].Code), func(reopen func() error) error {
			editTileScript(e.context, e.tile, hook, 0, reopen)
			return nil
		})
	}
}

func (e *tileEditor) addPropertyRows() {
	addRow := func(item dialog.Item, index int, field tilemap.Field) {
		e.AddRow(item, func(reopen func() error) error {
			showFieldForm(e.context, field, func(edited tilemap.Field) error { return e.setProperty(index, edited, reopen) })
			return nil
		})
	}
	for i, field := range e.tile.Props {
		addRow(dialog.Item{Label: "property " + field.Name, Detail: string(field.Type)}, i, field)
	}
	addRow(dialog.Item{Label: "declare a property…", Key: "p"}, len(e.tile.Props), tilemap.Field{Type: tilemap.TypeString})
}

// setProperty replaces the declaration at index, which may be one past the last, with field.
// A field with no name removes the declaration.
func (e *tileEditor) setProperty(index int, field tilemap.Field, onUpdated func() error) error {
	fields := slices.Clone(e.tile.Props)
	fields = slices.Delete(fields, index, min(index+1, len(fields)))
	if slices.ContainsFunc(fields, func(other tilemap.Field) bool { return other.Name == field.Name }) {
		return fmt.Errorf("the tile has a property %q already", field.Name)
	}
	if field.Name != "" {
		fields = slices.Insert(fields, index, field)
	}
	return e.updateTile(func(tile *tilemap.Tile) { tile.Props = fields }, onUpdated)
}

// addLocalTileActions offers to remove a local tile, and to move it to the tileset file if there is one.
func (e *tileEditor) addLocalTileActions() {
	c := e.context
	e.Items = append(e.Items, dialog.Item{Label: "remove it from the map's own", Key: "r", OnSelect: func() error {
		return document.RemoveLocalTile(c.Document(), e.tile.Name)
	}})
	tilesetPath, ok := refactor.FindWritableTileset(c.Document().File)
	if !ok {
		return
	}
	e.Items = append(e.Items, dialog.Item{Label: "save it in " + tilesetPath, Key: "w", Detail: "now, for all maps", OnSelect: func() error {
		err := refactor.ShareTile(c.Workspace, *e.tile, tilesetPath)
		if err == nil {
			c.SetStatusf("Saved %s in %s", e.tile.Name, tilesetPath)
		}
		return err
	}})
}

// showFieldForm edits the declaration of a property.
func showFieldForm(c *command.Context, field tilemap.Field, submit func(tilemap.Field) error) {
	typeNames := []string{"string", "text", "int", "number", "bool", "choice", "tile", "link", "links", "any"}
	c.UI.ShowForm(dialog.Form{
		Title: "A property of the tile",
		Fields: []tilemap.Field{
			{Name: "name", Type: tilemap.TypeString, Help: "Scripts read it as event.props.NAME. A blank name removes the property"},
			{Name: "type", Type: tilemap.TypeChoice, Choices: typeNames},
			{Name: "default", Type: tilemap.TypeText},
			{Name: "choices", Type: tilemap.TypeString, Help: "For the type choice, separated by commas"},
			{Name: "help", Type: tilemap.TypeString},
		},
		Values: dialog.Values{
			"name":    field.Name,
			"type":    string(field.Type),
			"default": tilemap.FormatValue(field.Default),
			"choices": strings.Join(field.Choices, ", "),
			"help":    field.Help,
		},
		OnSubmit: func(values dialog.Values) error {
			edited, err := applyFieldForm(field, values)
			return runIfNoError(err, func() error { return submit(edited) })
		},
	})
}

// applyFieldForm returns field with the values of the form of showFieldForm.
func applyFieldForm(field tilemap.Field, values dialog.Values) (tilemap.Field, error) {
	field.Name = values.GetString("name")
	field.Type = cmp.Or(tilemap.Type(values.GetString("type")), tilemap.TypeAny)
	field.Help = values.GetString("help")
	field.Choices = nil
	for choice := range strings.SplitSeq(values.GetString("choices"), ",") {
		if trimmed := strings.TrimSpace(choice); trimmed != "" {
			field.Choices = append(field.Choices, trimmed)
		}
	}
	if field.Type == tilemap.TypeChoice && field.Choices == nil {
		return field, errors.New("list the choices")
	}
	var err error
	switch defaultText := values.GetString("default"); {
	case defaultText == "":
		field.Default = nil
	case defaultText != tilemap.FormatValue(field.Default) || field.CheckValue(field.Default) != nil:
		field.Default, err = field.ParseValue(defaultText)
	}
	return field, err
}
