package ldtk

import (
	"fmt"
	"image"

	"tilery/tilemap"
	"tilery/tilemap/convert/exchange"
)

// Limits of the images that one import generates for repeated and nine-slice entities. Past them, the tile is stretched.
const (
	maxGeneratedPixels = 1 << 24
	maxGeneratedImages = 1000
)

// entityArt is the sheet cell of an entity, and where it is drawn. The zero value is no art.
type entityArt struct {
	cell   tilemap.SheetCell
	size   tilemap.Point // of the cell, in pixels
	bounds pixelRect
}

// findEntityArt fits the tile rectangle of entity to its size, as its definition's render mode specifies.
func (li *levelImporter) findEntityArt(entity *entityInstance, layer *layerInstance) entityArt {
	if entity.Tile == nil {
		return entityArt{}
	}
	tileset := li.tilesetsByUID[entity.Tile.TilesetUID]
	if tileset == nil || tileset.sheet == nil {
		if tileset != nil && tileset.EmbeddedAtlas != "" {
			li.job.Warnf("LDtk's built-in icons are not part of a project, so the entities that have one are shown as letters")
		}
		return entityArt{}
	}
	area := tileset.clipToImage(entity.Tile.getArea())
	if area.Empty() {
		return entityArt{}
	}
	size := roundPoint(entity.Width, entity.Height)
	if size.X < 1 || size.Y < 1 {
		size = area.Size()
	}
	width, height := float64(size.X), float64(size.Y)
	scaleX, scaleY := width/float64(area.Dx()), height/float64(area.Dy())
	definition := li.entitiesByUID[entity.DefinitionUID]
	switch definition.TileRenderMode {
	case "Stretch", "Repeat", "NineSlice":
	case "Cover":
		scale := max(scaleX, scaleY)
		area.Max = area.Min.Add(roundPoint(max(width/scale, 1), max(height/scale, 1)))
	case "FullSizeCropped", "Crop":
		area = area.Intersect(tilemap.Rect{Min: area.Min, Max: area.Min.Add(size)})
		width, height = float64(area.Dx()), float64(area.Dy())
	case "FullSizeUncropped":
		width, height = float64(area.Dx()), float64(area.Dy())
	default: // FitInside
		scale := min(scaleX, scaleY)
		width, height = scale*float64(area.Dx()), scale*float64(area.Dy())
	}
	art := entityArt{size: area.Size()}
	art.bounds = pixelRect{entity.Position[0] + layer.OffsetX - entity.Pivot[0]*width, entity.Position[1] + layer.OffsetY - entity.Pivot[1]*height, width, height}
	if borders, isTiled := definition.getBorders(); isTiled && size != area.Size() {
		if sheet := li.getTiledSheet(entity.Identifier, tiledImageKey{tileset, area, size, borders}); sheet != nil {
			art.cell, art.size = tilemap.SheetCell{SheetName: sheet.Name}, size
			return art
		}
	}
	art.cell = li.getCell(tileset, area)
	return art
}

// getBorders returns the top, right, bottom and left border of the entity's tile, and whether the rest repeats.
func (definition entityDefinition) getBorders() (borders [4]int, isTiled bool) {
	if definition.TileRenderMode == "NineSlice" {
		for side, border := range definition.NineSliceBorders[:min(len(definition.NineSliceBorders), len(borders))] {
			borders[side] = max(int(border), 0)
		}
	}
	return borders, definition.TileRenderMode == "NineSlice" || definition.TileRenderMode == "Repeat"
}

// tiledImageKey describes an image of size pixels, which has the borders of area and repeats the rest of it.
type tiledImageKey struct {
	tileset *tilesetArt
	area    tilemap.Rect
	size    tilemap.Point
	borders [4]int
}

// getTiledSheet returns a sheet with the image for key, which it generates on first use, or nil past the limits.
func (im *projectImporter) getTiledSheet(entityIdentifier string, key tiledImageKey) *tilemap.Sheet {
	if sheet := im.registry.sheetsByKey[key]; sheet != nil {
		return sheet
	}
	if key.size.X > (maxGeneratedPixels-im.generatedPixelCount)/key.size.Y || im.generatedImageCount == maxGeneratedImages {
		im.job.Warnf("the entities %.40q are too large or too varied to repeat their tile, so it is stretched", entityIdentifier)
		return nil
	}
	im.generatedPixelCount += key.size.X * key.size.Y
	im.generatedImageCount++
	source := key.tileset.getImage()
	pixels := image.NewNRGBA(tilemap.Rect{Max: key.size})
	top, right, bottom, left := key.borders[0], key.borders[1], key.borders[2], key.borders[3]
	for position := range tilemap.IteratePoints(pixels.Rect) {
		x := findSourceCoordinate(position.X, key.size.X, key.area.Dx(), left, right)
		y := findSourceCoordinate(position.Y, key.size.Y, key.area.Dy(), top, bottom)
		pixels.SetNRGBA(position.X, position.Y, source.Pixels.NRGBAAt(key.area.Min.X+x, key.area.Min.Y+y))
	}
	name := fmt.Sprintf("%s_%dx%d", exchange.MakeSlug(entityIdentifier, "entity"), key.size.X, key.size.Y)
	sheet, err := im.job.AddSheetImage(name, &exchange.SheetImage{Pixels: pixels, IsExternal: source.IsExternal})
	if err != nil {
		im.job.Warnf("the tile of the entities %.40q is stretched, not repeated: %v", entityIdentifier, err)
		return nil
	}
	im.registry.addSheet(key, name, sheet, key.tileset.Identifier)
	return sheet
}

// findSourceCoordinate maps position, on an axis of length pixels, to a source of sourceLength pixels.
// The source's borders keep their size, and the part between them repeats.
func findSourceCoordinate(position, length, sourceLength, startBorder, endBorder int) int {
	middleLength := sourceLength - startBorder - endBorder
	switch {
	case middleLength < 1:
		return position * sourceLength / length
	case position < startBorder:
		return position
	case position >= length-endBorder:
		return sourceLength - (length - position)
	}
	return startBorder + (position-startBorder)%middleLength
}
