package tilemap

import (
	"fmt"

	"tilery/internal/diag"
)

// TerrainLayout is a conventional arrangement of the tiles of one terrain in a sheet.
type TerrainLayout struct {
	Name string
	// Type is the type of a set that uses the layout and states none.
	Type TerrainType
	// masks has a row for each row of tiles. Bit i of a mask is set if the slot i has the terrain.
	masks [][]int
}

const unusedCell = -1

// ListTerrainLayouts returns the layouts that [Terrain.Layout] can name.
func ListTerrainLayouts() []TerrainLayout {
	return []TerrainLayout{
		{"corner16", CornerTerrain, [][]int{
			{32, 10, 168, 40},
			{136, 42, 170, 162},
			{2, 130, 138, 160},
			{0, 8, 34, 128},
		}},
		{"edge16", BlobTerrain, [][]int{
			{16, 20, 84, 80},
			{17, 21, 85, 81},
			{1, 5, 69, 65},
			{0, 4, 68, 64},
		}},
		{"blob47_12x4", BlobTerrain, [][]int{
			{16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112},
			{17, 21, 85, 81, 29, 127, 253, 113, 31, 119, unusedCell, 245},
			{1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241},
			{0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193},
		}},
		{"blob47_11x5", BlobTerrain, [][]int{
			{28, 124, 112, 16, 20, 116, 92, 80, 84, 221, unusedCell},
			{31, 255, 241, 17, 23, 247, 223, 209, 215, 119, unusedCell},
			{7, 199, 193, 1, 29, 253, 127, 113, 125, 93, 117},
			{4, 68, 64, 0, 5, 197, 71, 65, 69, 87, 213},
			{unusedCell, unusedCell, unusedCell, unusedCell, 21, 245, 95, 81, 85, unusedCell, unusedCell},
		}},
	}
}

// FindTerrainLayout returns the layout with the given name. The error suggests the closest name.
func FindTerrainLayout(name string) (TerrainLayout, error) {
	layouts := ListTerrainLayouts()
	index, err := diag.FindByName("layout", name, layouts, func(layout TerrainLayout) string { return layout.Name })
	if err != nil {
		return TerrainLayout{}, err
	}
	return layouts[index], nil
}

// expandLayout returns the tiles of the layout of ref. It omits a tile that has no terrain.
func (ts *Tileset) expandLayout(ref TerrainRef) ([]TerrainTile, error) {
	terrain := ref.Terrain()
	layout, err := FindTerrainLayout(terrain.Layout)
	if err != nil {
		return nil, err
	}
	sheet := ts.Sheet(terrain.Start.SheetName)
	if sheet == nil {
		_, err := diag.FindByName("sheet", terrain.Start.SheetName, ts.sheets, func(sheet *Sheet) string { return sheet.Name })
		return nil, err
	}
	gridSize, err := sheet.ReadGridSize()
	if err != nil {
		return nil, err
	}
	size, startIndex := Pt(len(layout.masks[0]), len(layout.masks)), terrain.Start.Index
	if gridSize.X == 0 || startIndex%gridSize.X+size.X > gridSize.X || startIndex/gridSize.X+size.Y > gridSize.Y {
		return nil, fmt.Errorf("the layout %s takes %d by %d cells from %s, but the sheet has only %d by %d",
			layout.Name, size.X, size.Y, terrain.Start, gridSize.X, gridSize.Y)
	}
	var tiles []TerrainTile
	for position := range IteratePoints(Rect{Max: size}) {
		mask := layout.masks[position.Y][position.X]
		pattern := TerrainPattern{CentreSlot: ref.ID}
		for slot := range CentreSlot {
			pattern[slot] = terrain.Background
			if mask>>slot&1 == 1 {
				pattern[slot] = ref.ID
			}
		}
		pattern = pattern.ClearUnusedSlots(ref.Set.Type)
		if mask != unusedCell && pattern != (TerrainPattern{}) {
			cell := SheetCell{SheetName: sheet.Name, Index: startIndex + position.Y*gridSize.X + position.X}
			tiles = append(tiles, TerrainTile{Name: cell.String(), Pattern: pattern, Probability: 1, Pos: terrain.Pos})
		}
	}
	return tiles, nil
}
