package builtin

import (
	"slices"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/tilemap"
)

func listLayerCommands() []command.Command {
	completeLayerName := withCompletions(listLayerNames)
	return []command.Command{
		defineCommand("layer [NAME]", "N g", "Choose a layer, as the keys 0 to 9 do", selectLayerByName, completeLayerName),
		defineCommand("layer-next", "}", "Choose the next layer", cycleLayer(1)),
		defineCommand("layer-previous", "{", "Choose the previous layer", cycleLayer(-1)),
		defineCommand("hide [LAYER]", "H, N h", "Hide the layer, or show it", withLayer(toggleHidden), completeLayerName),
		defineCommand("show [LAYER]", "N s", "Show the layer", withLayer(showLayer), completeLayerName),
		defineCommand("lock [LAYER]", "K, N l", "Lock the layer, or unlock it", withLayer(toggleLocked), completeLayerName),
		defineCommand("unlock [LAYER]", "N u", "Unlock the layer", withLayer(unlockLayer), completeLayerName),
		defineCommand("dim", "*, N d", "Dim the other layers",
			toggleOption("Dimming the other layers", func(c *command.Context) *bool { return &c.View.DimOtherLayers })),
		defineCommand("opacity [PERCENT]", "N o", "Set the opacity of the layer's art", setLayerOpacity),
		defineCommand("tint [COLOUR|none]", "N t", "Multiply the layer's art by a colour", setLayerTint),
		defineCommand("layer-add [NAME]", "N a", "Add a layer above this one", addLayer),
		defineCommand("layer-rename [NAME]", "N r", "Rename an extra layer", renameLayer),
		defineCommand("layer-remove [LAYER]", "N x", "Remove an extra layer", withLayer(removeLayer), completeLayerName),
	}
}

func listLayerNames(c *command.Context) []string {
	var names []string
	for _, layer := range c.Document().Layers() {
		names = append(names, layer.Name())
	}
	return names
}

// withLayer adapts a handler whose argument is a query for [document.Document.FindLayer].
func withLayer(run func(*command.Context, *tilemap.Layer) error) command.Handler {
	return func(c *command.Context, query string) error {
		layer, err := c.Document().FindLayer(query)
		if err != nil {
			return err
		}
		return run(c, layer)
	}
}

// selectLayer makes layer current and pins it, so that a :tile command that follows directly stays on it.
func selectLayer(c *command.Context, layer *tilemap.Layer) error {
	c.Toolbox.Palette.SetLayer(layer)
	c.Toolbox.Palette.PinLayer()
	return nil
}

func selectLayerByName(c *command.Context, query string) error {
	if query != "" {
		return withLayer(selectLayer)(c, query)
	}
	var items []dialog.Item
	for _, layer := range c.Document().Layers() {
		items = append(items, dialog.Item{Label: layer.Name(), OnSelect: func() error { return selectLayer(c, layer) }})
	}
	c.UI.ShowMenu(dialog.NewSearchMenu("Layers", items))
	return nil
}

func cycleLayer(offset int) command.Handler {
	return noArgs(func(c *command.Context) error {
		layers := c.Document().Layers()
		index := slices.Index(layers, c.Document().Layer()) + offset
		return selectLayer(c, layers[(index+len(layers))%len(layers)])
	})
}

func toggleHidden(c *command.Context, layer *tilemap.Layer) error {
	if c.Document().IsHidden(layer) {
		return showLayer(c, layer)
	}
	c.Document().SetHidden(layer, true)
	c.SetStatusf("The %s layer is hidden", layer.Name())
	return nil
}

func showLayer(c *command.Context, layer *tilemap.Layer) error {
	c.Document().SetHidden(layer, false)
	c.SetStatusf("The %s layer is shown", layer.Name())
	return nil
}

func toggleLocked(c *command.Context, layer *tilemap.Layer) error {
	if c.Document().IsLocked(layer) {
		return unlockLayer(c, layer)
	}
	c.Document().SetLocked(layer, true)
	c.SetStatusf("The %s layer is locked", layer.Name())
	return nil
}

func unlockLayer(c *command.Context, layer *tilemap.Layer) error {
	c.Document().SetLocked(layer, false)
	c.SetStatusf("The %s layer is unlocked", layer.Name())
	return nil
}

func addLayer(c *command.Context, name string) error {
	return c.PromptIfEmpty(name, "New layer", "name", "", func(name string) error {
		layer, err := document.AddLayer(c.Document(), name)
		if err != nil {
			return err
		}
		return selectLayer(c, layer)
	})
}

func renameLayer(c *command.Context, name string) error {
	doc := c.Document()
	oldName := doc.Layer().Name()
	if !doc.Layer().IsExtra() {
		return document.RenameCurrentLayer(doc, name) // fails with the reason, so there is no need to prompt
	}
	return c.PromptIfEmpty(name, "Rename the layer", "name", oldName, func(name string) error {
		err := document.RenameCurrentLayer(doc, name)
		if err == nil {
			c.Toolbox.Palette.NoteLayerRenamed(oldName, name)
		}
		return err
	})
}

func removeLayer(c *command.Context, layer *tilemap.Layer) error {
	err := document.RemoveLayer(c.Document(), layer)
	if err == nil {
		c.SetStatusf("Removed the %s layer; undo restores it", layer.Name())
	}
	return err
}
