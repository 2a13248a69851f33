package builtin

import (
	"errors"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/pixel"
	"tilery/tilemap"
)

// colorCommands holds the handlers of the pixel editor's commands for colours.
type colorCommands struct{ drawing *pixel.Drawing }

func listColorCommands(drawing *pixel.Drawing) []command.Command {
	colors := colorCommands{drawing}
	return []command.Command{
		defineCommand("colour|color [COLOUR]", "t", "Choose the colour to paint with", colors.selectColor),
		defineCommand("colour-next|color-next", "]", "Choose the next colour of the palette", cycleTile(1)),
		defineCommand("colour-previous|color-previous", "[", "Choose the previous colour of the palette", cycleTile(-1)),
		defineCommand("colour-add|color-add [COLOUR]", "c", "Add a colour to the palette", colors.addColor),
		defineCommand("colour-change|color-change [COLOUR]", "C", "Change the current colour in every frame", colors.changeColor),
		defineCommand("alpha [PERCENT]", "A", "Paint with the current colour at another opacity", colors.setAlpha),
	}
}

func getCurrentColor(c *command.Context) color.NRGBA {
	return pixel.GetTileColor(c.Toolbox.Palette.CurrentTile())
}

// parseColor accepts the symbol of a colour of the palette, and what [pixel.ParseColor] does.
func (h colorCommands) parseColor(text string) (color.NRGBA, error) {
	if tile := h.drawing.FindColorBySymbol(text); tile != nil {
		return pixel.GetTileColor(tile), nil
	}
	return pixel.ParseColor(text)
}

// useColor makes value the current colour, and adds it to the palette if necessary.
func (h colorCommands) useColor(c *command.Context, value color.NRGBA) error {
	if err := h.drawing.AddColor(value); err != nil {
		return err
	}
	c.Toolbox.Palette.SetCurrentTile(pixel.FormatColor(value))
	return nil
}

func (h colorCommands) selectColor(c *command.Context, argument string) error {
	if argument == "" {
		h.showColorMenu(c)
		return nil
	}
	value, err := h.parseColor(argument)
	return runIfNoError(err, func() error { return h.useColor(c, value) })
}

// showColorMenu lists the palette. If the query is a symbol or any colour, that comes first.
func (h colorCommands) showColorMenu(c *command.Context) {
	newItem := func(tile *tilemap.Tile, detail string) dialog.Item {
		return dialog.Item{Label: tile.Name, Detail: detail, Tile: tile, OnSelect: func() error { return h.useColor(c, pixel.GetTileColor(tile)) }}
	}
	var items []dialog.Item
	for _, tile := range c.Toolbox.Palette.Tiles() {
		items = append(items, newItem(tile, ""))
	}
	c.UI.ShowMenu(dialog.Menu{Title: "Colours: type a symbol, a name or #rrggbb[aa]", Search: func(query string) []dialog.Item {
		matches := dialog.FilterItems(items, query)
		value, err := h.parseColor(strings.TrimSpace(query))
		if err != nil {
			return matches
		}
		typedItem := newItem(new(pixel.NewColorTile(value, ' ', true)), "a new colour")
		if tile := c.Document().Map().Tileset().FindTile(typedItem.Label); tile != nil {
			typedItem = newItem(tile, "")
		}
		return slices.Insert(slices.DeleteFunc(matches, func(item dialog.Item) bool { return item.Label == typedItem.Label }), 0, typedItem)
	}})
}

func (h colorCommands) addColor(c *command.Context, argument string) error {
	return h.promptForColor(c, argument, "Add a colour", func(value color.NRGBA) error { return h.useColor(c, value) })
}

func (h colorCommands) changeColor(c *command.Context, argument string) error {
	oldColor := getCurrentColor(c)
	return h.promptForColor(c, argument, "Change "+pixel.FormatColor(oldColor)+" in every frame", func(newColor color.NRGBA) error {
		return runIfNoError(h.drawing.ReplaceColor(oldColor, newColor), func() error { return h.useColor(c, newColor) })
	})
}

// promptForColor calls submit with the colour in argument. If argument is "", it shows swatches first.
func (h colorCommands) promptForColor(c *command.Context, argument, title string, submit func(color.NRGBA) error) error {
	submitText := func(text string) error {
		value, err := h.parseColor(text)
		return runIfNoError(err, func() error { return submit(value) })
	}
	if argument != "" {
		return submitText(argument)
	}
	swatches := newColorSwatches()
	swatches.Values[0] = "#00000080" // a shadow, in place of "no colour"
	swatches.Title, swatches.Value, swatches.OnSubmit = title, pixel.FormatColor(getCurrentColor(c)), submitText
	swatches.PreviewTile = func(text string) tilemap.Tile {
		value, err := h.parseColor(strings.TrimSpace(text))
		if err != nil {
			return tilemap.Tile{Glyph: "?"}
		}
		if value.A < 255 {
			return pixel.NewColorTile(value, '░', true)
		}
		return pixel.NewColorTile(value, ' ', true)
	}
	c.UI.ShowSwatches(swatches)
	return nil
}

func (h colorCommands) setAlpha(c *command.Context, argument string) error {
	value := getCurrentColor(c)
	currentPercent := strconv.Itoa((int(value.A)*100 + 127) / 255)
	return c.PromptIfEmpty(argument, "Opacity of the colour", "percent", currentPercent, func(text string) error {
		percent, ok := parsePositiveInteger(strings.TrimSuffix(text, "%"))
		if !ok || percent > 100 {
			return errors.New("the opacity must be from 1 to 100 percent")
		}
		value.A = uint8((percent*255 + 50) / 100)
		return h.useColor(c, value)
	})
}
