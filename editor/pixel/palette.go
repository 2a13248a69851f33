package pixel

import (
	"image"
	"image/color"
	"slices"

	"tilery/tilemap"
)

// ListColors returns the colour tiles of the current frame's map. own has those that the sprite had
// when it was opened, those that were added, and the suggested ones that a pixel has. suggested has
// all that were taken from other art, so that painting with one does not move the others.
func (d *Drawing) ListColors() (own, suggested []*tilemap.Tile) {
	isPainted := map[string]bool{}
	for _, source := range d.frames {
		m := source.file.Map
		for id, tile := range m.Tileset().All() {
			if m.Layer(tilemap.Floor).CountTiles(tilemap.Match{id}) > 0 {
				isPainted[tile.Name] = true
			}
		}
	}
	for _, tile := range d.doc.Map().Tileset().All() {
		if isOwnColor(tile) || isPainted[tile.Name] {
			own = append(own, tile)
		}
		if !isOwnColor(tile) {
			suggested = append(suggested, tile)
		}
	}
	return own, suggested
}

// listColorTiles returns the colour tiles of all frames. Their tilesets differ only if a paste has added a colour to one.
func (d *Drawing) listColorTiles() []tilemap.Tile {
	var tiles []tilemap.Tile
	isListed := map[string]bool{}
	for _, source := range d.frames {
		for _, tile := range source.file.Map.Tileset().All() {
			if !isListed[tile.Name] {
				isListed[tile.Name] = true
				tiles = append(tiles, *tile)
			}
		}
	}
	return tiles
}

// AddColor makes c a colour of the palette, as one undo step if it is not one already.
func (d *Drawing) AddColor(c color.NRGBA) error {
	if d.doc.Map().Tileset().Has(FormatColor(c)) {
		return nil
	}
	tiles := d.listColorTiles()
	takenSymbols := newSymbolSet(d.palette)
	ownCount := 0
	for _, tile := range tiles {
		takenSymbols[getTileSymbol(&tile)] = true
		if isOwnColor(&tile) {
			ownCount++
		}
	}
	added := NewColorTile(c, takenSymbols.claimSymbol(0), true)
	return d.redrawFrames("add colour", slices.Insert(tiles, ownCount, added), func(source *image.NRGBA) *image.NRGBA { return source })
}

// ReplaceColor gives newColor to the pixels of all frames that have oldColor, a colour of the palette,
// as one undo step. Unless the palette has newColor too, that takes the symbol and the index of oldColor.
func (d *Drawing) ReplaceColor(oldColor, newColor color.NRGBA) error {
	if oldColor == newColor {
		return nil
	}
	tiles := d.listColorTiles()
	findIndex := func(c color.NRGBA) int {
		return slices.IndexFunc(tiles, func(tile tilemap.Tile) bool { return GetTileColor(&tile) == c })
	}
	if index := findIndex(oldColor); findIndex(newColor) < 0 {
		tiles[index] = NewColorTile(newColor, getTileSymbol(&tiles[index]), isOwnColor(&tiles[index]))
	}
	return d.redrawFrames("change colour", tiles, func(source *image.NRGBA) *image.NRGBA {
		for p := range tilemap.IteratePoints(source.Rect) {
			if source.NRGBAAt(p.X, p.Y) == oldColor {
				source.SetNRGBA(p.X, p.Y, newColor)
			}
		}
		return source
	})
}

// FindColorBySymbol returns the colour tile whose symbol is text, or nil.
func (d *Drawing) FindColorBySymbol(text string) *tilemap.Tile {
	for _, tile := range d.doc.Map().Tileset().All() {
		if tile.Glyph == text {
			return tile
		}
	}
	return nil
}
