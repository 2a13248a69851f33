package builtin

import (
	"fmt"
	"slices"
	"strings"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/editor/tools"
	"tilery/tilemap"
)

func listTileCommands() []command.Command {
	search := &tileSearch{}
	completeTileName := withCompletions(listTileNames)
	return []command.Command{
		defineCommand("tile [NAME]", "t", "Choose the tile to paint with", selectTile, completeTileName, keepLayerPinned),
		defineCommand("sheet [NAME]", "J, T h", "Choose a tile or a stamp from a sheet", showSheetPicker, withCompletions(listSheetPageNames)),
		defineCommand("sheet-add [IMAGE [WxH]]", "T a", "Add an image as a sheet of this map", addSheet),
		defineCommand("tile-next", "]", "Choose the next tile or sheet cell", cycleTile(1)),
		defineCommand("tile-previous", "[", "Choose the previous tile or sheet cell", cycleTile(-1)),
		defineCommand("mix [TILE WEIGHT]...", "%", "Paint a random mix of tiles", setMix),
		defineCommand("pattern", "P", "Paint with the selection as a pattern", noArgs(usePattern)),
		defineCommand("terrain [NAME]", "T t", "Paint a terrain, with its transitions", selectTerrain, withCompletions(listTerrainNames), keepLayerPinned),
		defineCommand("terrain-mode [full|thin]", "T m", "Paint terrain on whole cells, or thinly", setTerrainMode, withCompletions(listTerrainModes)),
		defineCommand("tile-new [NAME]", "T n", "Create a tile", createTile),
		defineCommand("tile-edit [NAME]", "T e", "Edit a tile's appearance and behaviour", editTile, completeTileName),
		defineCommand("sprite [TILE [over TILE]]", "I, T p", "Draw a tile's sprite in the pixel editor", editSprite, withCompletions(listSpriteTargets)),
		defineCommand("find [TILE]", "/", "Go to the next cell with a tile or tag", search.findTile, completeTileName),
		defineCommand("next", "n", "Find again, or generate with the next seed", noArgs(search.repeatLastAction)),
		defineCommand("count [TILE]", "#", "Count a tile here and in the pack", search.countTile, completeTileName),
		defineCommand("replace [FROM TO [pack]]", "T r", "Replace a tile here or in the pack", replaceTile),
	}
}

func listTileNames(c *command.Context) []string {
	var names []string
	for _, tile := range document.ListPaintableTiles(c.Document().Map().Tileset()) {
		names = append(names, tile.Name)
	}
	return names
}

func selectTile(c *command.Context, name string) error {
	if name == "" {
		showTileMenu(c)
		return nil
	}
	err := c.Toolbox.Palette.SelectTile(name)
	if err == nil || c.Document().Map().Tileset().Has(name) {
		return err
	}
	for _, other := range c.Workspace.Buffers() {
		if other.Map().Tileset().Has(name) {
			return fmt.Errorf("%s is a tile of %s, not of this map; paste a cell of it here to copy the tile", name, other.Name())
		}
	}
	return err
}

// showTileMenu lists the tiles of all layers, the recent ones first, and then the sheets.
func showTileMenu(c *command.Context) {
	palette := c.Toolbox.Palette
	recentTiles := palette.RecentTiles()
	otherTiles := slices.DeleteFunc(document.ListPaintableTiles(c.Document().Map().Tileset()), func(tile *tilemap.Tile) bool {
		return slices.Contains(recentTiles, tile)
	})
	var items []dialog.Item
	for _, tile := range slices.Concat(recentTiles, otherTiles) {
		items = append(items, newTileItem(tile, func() error { return palette.SelectTileAndLayer(tile.Name) }))
	}
	for _, page := range c.Toolbox.SheetPicker.ListPages() {
		items = append(items, dialog.Item{Label: page.Name + "…", Detail: "sheet", OnSelect: func() error { return showSheetPicker(c, page.Name) }})
	}
	c.UI.ShowMenu(dialog.Menu{Title: "Tiles", Search: func(query string) []dialog.Item {
		return searchTileItems(c, items, strings.TrimSpace(query))
	}})
}

// searchTileItems returns the items that match query. If query names a cell of a sheet, that comes first.
func searchTileItems(c *command.Context, items []dialog.Item, query string) []dialog.Item {
	matches, tileset := dialog.FilterItems(items, query), c.Document().Map().Tileset()
	if _, isSheetCell := tileset.FindSheetCell(query); !isSheetCell {
		return matches
	}
	others := slices.DeleteFunc(matches, func(item dialog.Item) bool { return item.Label == query })
	return slices.Insert(others, 0, newTileItem(tileset.FindTile(query), func() error { return c.Toolbox.Palette.SelectTileAndLayer(query) }))
}

func newTileItem(tile *tilemap.Tile, onSelect func() error) dialog.Item {
	keywords := append([]string{document.GetDefaultLayer(tile)}, tile.Tags...)
	if tile.Solid {
		keywords = append(keywords, "solid")
	}
	return dialog.Item{Label: tile.Name, Detail: strings.Join(keywords, " "), Tile: tile, OnSelect: onSelect}
}

func cycleTile(offset int) command.Handler {
	return noArgsNoError(func(c *command.Context) { c.Toolbox.Palette.CycleTile(offset) })
}

func usePattern(c *command.Context) error {
	if err := tools.UsePattern(c.Toolbox); err != nil {
		return err
	}
	c.SetStatusf("Every tool paints this pattern until you choose a tile")
	return nil
}

func setMix(c *command.Context, argument string) error {
	if argument != "" {
		return c.Toolbox.Palette.SetMix(tools.ParseMix(argument))
	}
	showMixForm(c, getInitialMix(c))
	return nil
}

// getInitialMix returns the mix that is set or, if there is none, the two most recent tiles of the layer.
func getInitialMix(c *command.Context) tools.Mix {
	mix := c.Toolbox.Palette.Mix()
	if mix != nil {
		return mix
	}
	for _, tile := range c.Toolbox.Palette.RecentTiles() {
		if len(mix) < 2 && document.GetDefaultLayer(tile) == c.Document().Layer().Name() {
			mix = append(mix, tools.WeightedTile{TileName: tile.Name, Weight: 1})
		}
	}
	return mix
}

func showMixForm(c *command.Context, initialMix tools.Mix) {
	const minEntryCount = 5
	entryCount := max(minEntryCount, len(initialMix))
	getFieldNames := func(index int) (tileField, weightField string) {
		return fmt.Sprint("tile ", index+1), fmt.Sprint("  weight ", index+1)
	}
	form := dialog.Form{Title: "Random brush", Values: dialog.Values{}}
	for i := range entryCount {
		tileField, weightField := getFieldNames(i)
		form.Fields = append(form.Fields,
			tilemap.Field{Name: tileField, Type: tilemap.TypeTile, Help: "A tile to mix in, or " + document.EmptyTileName + " for an empty cell"},
			tilemap.Field{Name: weightField, Type: tilemap.TypeInt, Default: 1.0, Min: new(0.0), Max: new(1e6), Help: "Its frequency, relative to the other tiles"},
		)
		if i < len(initialMix) {
			form.Values[tileField] = initialMix[i].TileName
			form.Values[weightField] = float64(initialMix[i].Weight)
		}
	}
	form.OnSubmit = func(values dialog.Values) error {
		var mix tools.Mix
		for i := range entryCount {
			tileField, weightField := getFieldNames(i)
			entry := tools.WeightedTile{TileName: values.GetString(tileField), Weight: 1}
			if values[weightField] != nil {
				entry.Weight = uint64(values.GetInt(weightField))
			}
			if entry.TileName != "" {
				mix = append(mix, entry)
			}
		}
		return c.Toolbox.Palette.SetMix(mix)
	}
	c.UI.ShowForm(form)
}
