package ldtk

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// maxPixelDistance is the limit of a map file for a size or an offset in a sheet.
const maxPixelDistance = 1 << 15

// tilesetArt is a tileset of the project, or a background image, with its sheet.
type tilesetArt struct {
	tilesetDefinition
	sheet *tilemap.Sheet // nil if the image is unavailable
	// span is the number of sheet cells along each side of a tile. A tile that covers several
	// cells of the map is divided if possible, so that each cell has a glyph.
	span     int
	tagTiles []*tilemap.Tile // the definitions of the cells that have enum tags
}

// importTilesets copies the image of each tileset, and registers its sheet.
func (im *projectImporter) importTilesets(levels []*plannedLevel) {
	isPainted := map[int]bool{}
	for _, planned := range levels {
		for _, layer := range planned.Layers {
			isPainted[layer.TilesetUID] = true
		}
	}
	for _, definition := range im.project.Definitions.Tilesets {
		art := &tilesetArt{tilesetDefinition: definition, span: 1}
		im.tilesetsByUID[definition.UID] = art
		if len(definition.CustomData) > 0 {
			im.job.Warnf("the custom data of the tileset %.40q is omitted", definition.Identifier)
		}
		if definition.ImagePath == "" {
			continue
		}
		if definition.TileSize < 1 || min(definition.Padding, definition.Spacing) < 0 || max(definition.TileSize, definition.Padding, definition.Spacing) > maxPixelDistance {
			im.job.Warnf("the tileset %.40q has an invalid grid, so each of its tiles has one colour", definition.Identifier)
			continue
		}
		var err error
		art.sheet, err = im.copyImage(definition.ImagePath)
		if err != nil {
			im.job.Warnf("the image %.200q cannot be read (%v), so each of its tiles has one colour", definition.ImagePath, err)
			continue
		}
		if span := definition.TileSize / im.cellSize; isPainted[definition.UID] && definition.Spacing == 0 && definition.TileSize%im.cellSize == 0 && span <= maxTileSpan {
			art.span = span
		}
		art.sheet.TileSize = tilemap.Pt(definition.TileSize, definition.TileSize).Div(art.span)
		art.sheet.Margin, art.sheet.Spacing = definition.Padding, definition.Spacing
		im.registry.addSheet(art, exchange.MakeSlug(definition.Identifier, "tiles"), art.sheet, definition.Identifier)
		im.defineTagTiles(art)
		im.tilesets = append(im.tilesets, art)
	}
}

type copiedImage struct {
	sheet *tilemap.Sheet
	err   error
}

// copyImage is [exchange.Job.CopyImage], but reads each imagePath once. The result is a new value.
func (im *projectImporter) copyImage(imagePath string) (*tilemap.Sheet, error) {
	copied, isCached := im.images[imagePath]
	if !isCached {
		copied.sheet, copied.err = im.job.CopyImage(imagePath)
		im.images[imagePath] = copied
	}
	if copied.err != nil {
		return nil, copied.err
	}
	return new(*copied.sheet), nil
}

func (art *tilesetArt) getImage() *exchange.SheetImage { return art.sheet.Image.(*exchange.SheetImage) }

// defineTagTiles sets art.tagTiles.
func (im *projectImporter) defineTagTiles(art *tilesetArt) {
	stride := art.TileSize + art.Spacing
	// LDtk also counts a column that is cut off by the edge of the image.
	columnCount := max((art.getImage().Pixels.Rect.Dx()-2*art.Padding+stride-1)/stride, 1)
	tilesByName := map[string]*tilemap.Tile{}
	for _, enumTag := range art.EnumTags {
		tag := exchange.MakeLabel(enumTag.Value, "_")
		for _, tileID := range enumTag.TileIDs {
			corner := tilemap.Pt(art.Padding+int(tileID)%columnCount*stride, art.Padding+int(tileID)/columnCount*stride)
			for _, part := range art.splitTile(corner) {
				cell, isCell := art.findGridCell(part)
				if !isCell || tag == playerName {
					continue
				}
				tile := tilesByName[cell.String()]
				if tile == nil {
					tile = &tilemap.Tile{Name: cell.String(), Foreign: exchange.Record{"tile": float64(tileID)}.ToForeign(formatKey)}
					tilesByName[tile.Name] = tile
					art.tagTiles = append(art.tagTiles, tile)
				}
				if !slices.Contains(tile.Tags, tag) {
					tile.Tags = append(tile.Tags, tag)
				}
			}
		}
	}
}

// splitTile returns the span×span parts, in pixels of the image, of the tile whose top left corner is at corner.
func (art *tilesetArt) splitTile(corner tilemap.Point) (parts []tilemap.Rect) {
	side := art.TileSize / art.span
	for offset := range tilemap.IteratePoints(tilemap.Rect{Max: tilemap.Pt(art.span, art.span)}) {
		parts = append(parts, tilemap.Rect{Max: tilemap.Pt(side, side)}.Add(corner.Add(offset.Mul(side))))
	}
	return parts
}

// findGridCell returns the cell of art.sheet that is exactly area, if there is one.
func (art *tilesetArt) findGridCell(area tilemap.Rect) (tilemap.SheetCell, bool) {
	sheet := art.sheet
	gridSize, _ := sheet.ReadGridSize() // the image is in memory
	position := area.Min.Sub(tilemap.Pt(sheet.Margin, sheet.Margin)).Div(max(sheet.TileSize.X+sheet.Spacing, 1))
	if !position.In(tilemap.Rect{Max: gridSize}) {
		return tilemap.SheetCell{}, false
	}
	cell := tilemap.SheetCell{SheetName: sheet.Name, Index: position.Y*gridSize.X + position.X}
	bounds, _ := sheet.ReadCellBounds(cell.Index)
	return cell, bounds == area
}

// clipToImage returns the part of area that is in the image and that a sheet can address.
func (art *tilesetArt) clipToImage(area tilemap.Rect) tilemap.Rect {
	return area.Intersect(art.getImage().Pixels.Rect).Intersect(tilemap.Rect{Max: tilemap.Pt(maxPixelDistance, maxPixelDistance)})
}

// getCell returns the cell for area, a non-empty result of [tilesetArt.clipToImage]. An area that is
// not on the tileset's grid gets a sheet of its own, of the same image.
func (im *projectImporter) getCell(art *tilesetArt, area tilemap.Rect) tilemap.SheetCell {
	if cell, isCell := art.findGridCell(area); isCell {
		return cell
	}
	type areaKey struct {
		art  *tilesetArt
		area tilemap.Rect
	}
	key := areaKey{art, area}
	if im.registry.sheetsByKey[key] == nil {
		sheet := &tilemap.Sheet{ImagePath: art.sheet.ImagePath, Image: art.sheet.Image, Area: area, Foreign: art.sheet.Foreign}
		name := fmt.Sprintf("%s_x%dy%d", art.sheet.Name, area.Min.X, area.Min.Y)
		im.registry.addSheet(key, name, sheet, art.Identifier)
	}
	return tilemap.SheetCell{SheetName: im.registry.sheetsByKey[key].Name}
}

// importBackground adds a layer with the level's background image, if it has one, and reports whether it did.
func (li *levelImporter) importBackground() bool {
	imagePath, position := li.level.BackgroundPath, li.level.BackgroundPosition
	if imagePath == "" || position == nil {
		return false
	}
	sheet, err := li.copyImage(imagePath)
	if err != nil {
		li.job.Warnf("the background image %.200q cannot be read (%v), so it is omitted", imagePath, err)
		return false
	}
	art := li.backgrounds[imagePath]
	if art == nil {
		art = &tilesetArt{sheet: sheet}
		li.backgrounds[imagePath] = art
		li.registry.addSheet(art, exchange.MakeSlug(strings.TrimSuffix(path.Base(sheet.ImagePath), path.Ext(sheet.ImagePath)), "background"), sheet, "")
	}
	crop := position.CropRect
	area := art.clipToImage(tilemap.Rect{Min: roundPoint(crop[0], crop[1]), Max: roundPoint(crop[0]+crop[2], crop[1]+crop[3])})
	if area.Empty() {
		return false
	}
	cell := li.getCell(art, area)
	tile := li.registry.getTile(cell, func() tilemap.Tile {
		return tilemap.Tile{Name: "background", Glyph: " ", Sprite: newSprite(cell), Foreign: exchange.NewAddedMarker(formatKey)}
	})
	bounds := pixelRect{position.TopLeft[0], position.TopLeft[1], crop[2] * position.Scale[0], crop[3] * position.Scale[1]}
	anchor := tilemap.Pt(0, li.level.size.Y-1)
	layer := li.builder.AddLayer("background")
	layer.Set(anchor, li.useTile(tile))
	layer.SetData(anchor, &tilemap.Data{Placement: li.newPlacement(anchor, bounds, area.Size())})
	return true
}

// pixelRect is a rectangle in pixels of a level.
type pixelRect struct{ x, y, width, height float64 }

func roundPoint(x, y float64) tilemap.Point {
	return tilemap.Pt(exchange.FloorToInt(x+0.5), exchange.FloorToInt(y+0.5))
}

// newPlacement returns the placement that draws art of artSize pixels, in the cell at anchor, at bounds.
func (im *projectImporter) newPlacement(anchor tilemap.Point, bounds pixelRect, artSize tilemap.Point) *tilemap.Placement {
	roundValue := func(value, minValue float64) float64 {
		return float64(exchange.FloorToInt(min(max(value, minValue), tilemap.MaxPlacementValue) + 0.5))
	}
	placement := &tilemap.Placement{
		X: roundValue(bounds.x-float64(anchor.X*im.cellSize), -tilemap.MaxPlacementValue),
		Y: roundValue(bounds.y+bounds.height-float64((anchor.Y+1)*im.cellSize), -tilemap.MaxPlacementValue),
	}
	if roundPoint(bounds.width, bounds.height) != artSize {
		placement.Width, placement.Height = roundValue(bounds.width, 1), roundValue(bounds.height, 1)
	}
	return placement
}
