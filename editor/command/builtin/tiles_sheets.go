package builtin

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/editor/document"
	"tilery/editor/tools"
	"tilery/internal/userpath"
	"tilery/tilemap"
)

func listSheetPageNames(c *command.Context) []string {
	var names []string
	for _, page := range c.Toolbox.SheetPicker.ListPages() {
		names = append(names, page.Name)
	}
	return names
}

// showSheetPicker opens the picker on the page called name or, if name is "", where it was last.
func showSheetPicker(c *command.Context, name string) error {
	if len(c.Document().Map().Tileset().Sheets()) == 0 {
		return errors.New("this map has no sheets; :sheet-add adds an image as one")
	}
	if name != "" {
		if err := c.Toolbox.SheetPicker.SelectPage(name); err != nil {
			return err
		}
	}
	c.UI.ShowSheetPicker("Paint with", func(selection tools.SheetSelection) error { return tools.PaintWithSelection(c.Toolbox, selection) })
	return nil
}

// addSheetCellRow offers to take the tile's sprite from a sheet, if the map has one.
func (e *tileEditor) addSheetCellRow() {
	c := e.context
	if len(c.Document().Map().Tileset().Sheets()) == 0 {
		return
	}
	e.AddRow(dialog.Item{Label: "sprite from a sheet…", Key: "h", Detail: "several cells animate"}, func(reopen func() error) error {
		c.Toolbox.SheetPicker.RevealTile(e.tile.Name)
		c.UI.ShowSheetPicker("Sprite of "+e.tile.Name, func(selection tools.SheetSelection) error {
			sprite, err := newSheetSprite(selection)
			if err != nil {
				return err
			}
			return e.updateTile(func(tile *tilemap.Tile) { tile.Sprite = sprite }, reopen)
		})
		return nil
	})
}

// newSheetSprite returns a sprite that has a frame for each cell of selection.
func newSheetSprite(selection tools.SheetSelection) (*tilemap.Sprite, error) {
	sprite := &tilemap.Sprite{}
	for _, name := range selection.TileNames {
		if cell, isCell := tilemap.ParseSheetCell(name); isCell {
			sprite.Frames = append(sprite.Frames, tilemap.Frame{SheetCell: cell})
		}
	}
	if len(sprite.Frames) > tilemap.MaxSpriteFrames {
		return nil, fmt.Errorf("a sprite can have at most %d frames", tilemap.MaxSpriteFrames)
	}
	return sprite, nil
}

// addSheet adds a sheet at once if argument ends with a tile size. Otherwise it asks for what is missing.
func addSheet(c *command.Context, argument string) error {
	if argument == "" {
		dialog.FileBrowser{
			Title:      "Image of the sheet",
			Extensions: []string{".png", ".gif", ".jpg", ".jpeg"},
			ShowMenu:   c.UI.ShowMenu,
			OnSelect:   func(path string) error { return showSheetForm(c, path) },
		}.ShowDirectory(c.Workspace.Current().GetSiblingPath(""))
		return nil
	}
	sizeStart := strings.LastIndexByte(argument, ' ') + 1
	tileSize, isSize := parseTileSize(argument[sizeStart:])
	if !isSize || sizeStart == 0 {
		return showSheetForm(c, resolveImagePath(c, argument))
	}
	return submitSheet(c, tilemap.Sheet{TileSize: tileSize}, resolveImagePath(c, strings.TrimSpace(argument[:sizeStart])))
}

// resolveImagePath prefers a file relative to the working directory, and then one relative to the map.
func resolveImagePath(c *command.Context, userPath string) string {
	osPath := userpath.ExpandHome(userPath)
	for _, candidate := range []string{osPath, c.Workspace.Current().GetSiblingPath(osPath)} {
		if _, err := os.Stat(candidate); err == nil {
			return candidate
		}
	}
	return osPath
}

// parseTileSize accepts "16x24", or "16" for a square.
func parseTileSize(text string) (size tilemap.Point, ok bool) {
	lengths, rest := parseIntegers(text)
	if len(lengths) == 0 || len(lengths) > 2 || rest != "" {
		return tilemap.Point{}, false
	}
	size = tilemap.Pt(lengths[0], lengths[len(lengths)-1])
	return size, size.X > 0 && size.Y > 0
}

func showSheetForm(c *command.Context, imageOSPath string) error {
	const maxGap = 1024.0
	if _, err := os.Stat(imageOSPath); err != nil {
		return err
	}
	cellSize := c.Document().Map().Tileset().CellSize()
	c.UI.ShowForm(dialog.Form{
		Title: "New sheet",
		Fields: []tilemap.Field{
			{Name: "tile size", Type: tilemap.TypeString, Help: "The width and the height of a tile in pixels, as in 16x16"},
			{Name: "margin", Type: tilemap.TypeInt, Default: 0.0, Min: new(0.0), Max: new(maxGap), Help: "The pixels above and left of the first tile"},
			{Name: "spacing", Type: tilemap.TypeInt, Default: 0.0, Min: new(0.0), Max: new(maxGap), Help: "The pixels between tiles"},
			{Name: "name", Type: tilemap.TypeString, Help: "The prefix of the tiles' names. If blank, it is the name of the image"},
		},
		Values: dialog.Values{"tile size": fmt.Sprintf("%dx%d", cellSize.X, cellSize.Y)},
		OnSubmit: func(values dialog.Values) error {
			tileSize, isSize := parseTileSize(values.GetString("tile size"))
			if !isSize {
				return errors.New("write the tile size as WIDTHxHEIGHT, as in 16x16")
			}
			sheet := tilemap.Sheet{Name: values.GetString("name"), TileSize: tileSize, Margin: int(values.GetInt("margin")), Spacing: int(values.GetInt("spacing"))}
			return submitSheet(c, sheet, imageOSPath)
		},
	})
	return nil
}

func submitSheet(c *command.Context, sheet tilemap.Sheet, imageOSPath string) error {
	added, err := document.AddSheet(c.Document(), sheet, imageOSPath)
	if err != nil {
		return err
	}
	c.SetStatusf("Added the sheet %s, with the image %s", added.Name, added.ImagePath)
	return c.Toolbox.SheetPicker.SelectPage(added.Name)
}
