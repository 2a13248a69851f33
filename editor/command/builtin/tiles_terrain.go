package builtin

import (
	"fmt"

	"tilery/editor/command"
	"tilery/editor/dialog"
	"tilery/tilemap"
	"tilery/tilemap/gen"
)

func listTerrainNames(c *command.Context) []string {
	_, names := c.Document().Map().Tileset().ListTerrains()
	return names
}

func selectTerrain(c *command.Context, name string) error {
	if name == "" && len(c.Toolbox.Palette.Terrains()) > 0 {
		showTerrainMenu(c)
		return nil
	}
	if err := c.Toolbox.Palette.SelectTerrain(name); err != nil {
		return err
	}
	reportTerrain(c)
	return nil
}

func showTerrainMenu(c *command.Context) {
	var items []dialog.Item
	for _, choice := range c.Toolbox.Palette.Terrains() {
		items = append(items, dialog.Item{
			Label:    choice.Name,
			Detail:   fmt.Sprintf("%s set %s", choice.Set.Type, choice.Set.Name),
			Tile:     choice.Swatch,
			OnSelect: func() error { return selectTerrain(c, choice.Name) },
		})
	}
	c.UI.ShowMenu(dialog.NewSearchMenu("Terrains", items))
}

func listTerrainModes(*command.Context) []string {
	return []string{string(gen.FullTerrainMode), string(gen.ThinTerrainMode)}
}

// setTerrainMode switches to the other mode if name is empty.
func setTerrainMode(c *command.Context, name string) error {
	palette := c.Toolbox.Palette
	mode, err := gen.ParseTerrainMode(name)
	switch {
	case err != nil:
		return err
	case name == "" && palette.TerrainMode() == gen.ThinTerrainMode:
		mode = gen.FullTerrainMode
	case name == "":
		mode = gen.ThinTerrainMode
	}
	if err := palette.SetTerrainMode(mode); err != nil {
		return err
	}
	reportTerrain(c)
	return nil
}

// reportTerrain sets the status to a description of how tools paint the current terrain.
func reportTerrain(c *command.Context) {
	terrain := c.Toolbox.Palette.CurrentTerrain()
	switch {
	case terrain == nil:
	case c.Toolbox.Palette.TerrainMode() != gen.ThinTerrainMode:
		c.SetStatusf("Tools paint whole cells of %s until you choose a tile", terrain.Name)
	case terrain.Set.Type == tilemap.CornerTerrain:
		c.SetStatusf("Tools paint %s on the top left corner of each cell", terrain.Name)
	default:
		c.SetStatusf("Tools paint %s between cells: drag, or draw a line", terrain.Name)
	}
}
