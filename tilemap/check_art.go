package tilemap

import (
	"errors"
	"fmt"
	"slices"

	"tilery/internal/diag"
)

// CheckArt returns the problems of [Tileset.CheckArt], followed by those of the implicit
// tiles that m uses. The latter have no position.
func (m *Map) CheckArt() []*SourceError {
	problems := m.tiles.CheckArt()
	for id, tile := range m.tiles.AllInStableOrder() {
		if tile.IsImplicit && m.CountTiles(Match{id}) > 0 {
			if err := m.tiles.CheckImplicitTile(tile.Name); err != nil {
				problems = append(problems, diag.Errorf(SourcePos{}, "tile %s: %v", tile.Name, err))
			}
		}
	}
	return problems
}

// CheckArt returns the reasons why defined tiles and whole sheets fall back to glyphs: malformed
// definitions, missing or corrupt images, and frames that are outside their sheet. It decodes every image.
// It also returns the problems of terrain sets.
func (ts *Tileset) CheckArt() (problems []*SourceError) {
	report := func(pos SourcePos, kind, name string, err error) {
		if located, ok := errors.AsType[*SourceError](err); ok && located.Line > 0 {
			problems = append(problems, located)
		} else if err != nil {
			problems = append(problems, diag.Errorf(pos, "%s %s: %v", kind, name, err))
		}
	}
	for _, err := range slices.Concat(ts.shared.Errors, ts.local.Errors) {
		report(SourcePos{}, "art", "settings", err)
	}
	for _, sheet := range ts.sheets {
		report(sheet.Pos, "sheet", sheet.Name, checkSheet(sheet))
	}
	for _, tile := range ts.tiles[1 : 1+ts.definedCount] {
		sprites := []*Sprite{tile.Sprite}
		for i := range tile.Over {
			sprites = append(sprites, tile.Over[i].Sprite)
		}
		for _, sprite := range sprites {
			if sprite != nil {
				report(sprite.Pos, "tile", tile.Name, ts.checkSprite(sprite))
			}
		}
	}
	return append(problems, ts.checkTerrainSets()...)
}

// CheckImplicitTile returns an error if name is an implicit tile whose cell is outside its sheet.
// It returns nil for the problems that [Tileset.CheckArt] reports.
func (ts *Tileset) CheckImplicitTile(name string) error {
	unflippedName, _ := CutFlipSuffix(name)
	if tile := ts.FindTile(name); tile != nil && tile.IsImplicit && ts.FindTile(unflippedName).IsImplicit {
		return ts.checkSprite(tile.Sprite)
	}
	return nil
}

func checkSheet(sheet *Sheet) error {
	gridSize, err := sheet.ReadGridSize()
	if err != nil {
		return err
	}
	if gridSize.X == 0 || gridSize.Y == 0 {
		return fmt.Errorf("the image is too small for one cell of %d by %d pixels", sheet.TileSize.X, sheet.TileSize.Y)
	}
	_, err = sheet.Image.LoadImage()
	return err
}

// checkSprite returns the first error of sprite. It skips the frames of a sheet that has an error of its own.
func (ts *Tileset) checkSprite(sprite *Sprite) error {
	for _, frame := range sprite.Frames {
		switch {
		case frame.Rows != nil:
		case frame.Sheet == nil:
			_, err := diag.FindByName("sheet", frame.SheetName, ts.sheets, func(sheet *Sheet) string { return sheet.Name })
			return err
		case checkSheet(frame.Sheet) == nil:
			if _, err := frame.Sheet.ReadCellBounds(frame.Index); err != nil {
				return err
			}
		}
	}
	return sprite.Err
}
