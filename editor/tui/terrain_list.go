package tui

import (
	"slices"

	"tilery/internal/tui"
	"tilery/tilemap"
	"tilery/tilemap/gen"
)

// drawTerrains draws the terrains of the map, if it has any, on a section that it takes from
// the side panel. A grid that is too small for them shows the rows up to the current terrain.
func (s *sidePanel) drawTerrains(takeSection func(rowCount int) tui.Canvas, width, maxRowCount int) {
	palette := s.page.editor.Toolbox.Palette
	var swatches []*tilemap.Tile
	for _, choice := range palette.Terrains() {
		swatches = append(swatches, choice.Swatch)
	}
	if swatches == nil {
		return
	}
	layout := newPaletteLayout(swatches, width, maxRowCount)
	canvas := takeSection(1 + min(layout.rowCount, maxRowCount))
	buttons := []button{newPanelButton(canvas.Theme, "find", "terrain")}
	if mode := palette.TerrainMode(); mode != gen.DefaultTerrainMode {
		buttons = slices.Insert(buttons, 0, newToggleButton(canvas.Theme, "thin", "terrain-mode", mode == gen.ThinTerrainMode))
	}
	s.page.drawHeading(canvas, "TERRAIN", buttons...)
	_, grid := canvas.SplitRows(1)

	currentIndex := -1
	if current := palette.CurrentTerrain(); current != nil {
		currentIndex = slices.IndexFunc(swatches, func(swatch *tilemap.Tile) bool { return swatch.Name == current.Name })
	}
	firstRow := max(currentIndex/layout.columnCount+1-grid.Height(), 0)
	columnWidth := width / layout.columnCount
	selectTerrain := func(name string) error {
		palette.PinLayer()
		return s.page.editor.RunLine("terrain " + name)
	}
	for i, swatch := range swatches {
		if y := i/layout.columnCount - firstRow; y >= 0 && y < grid.Height() {
			s.page.drawSwatch(grid.SubCanvas(columnWidth*(i%layout.columnCount), y, columnWidth, 1), swatch, i == currentIndex, selectTerrain)
		}
	}
	grid.DrawScrollbar(firstRow, layout.rowCount)
}
