package tiled

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strconv"

	"golang.org/x/image/draw"

	"tilery/tilemap"
	"tilery/tilemap/mapfile"
	"tilery/tilemap/render/raster"
)

// The tiles that are not cells of a tileset are drawn into generated tilesets, in which a tile's class is
// its name. All tiles of a Tiled tileset have one size and offset, so there is a tileset for each.
//
// In this file, bounds are in pixels, relative to the bottom left corner of a cell.

// maxAtlasArtPixels is the area of art after which the next tile starts another generated image.
const maxAtlasArtPixels = 1 << 24

// atlas is an image with a grid of equal cells.
type atlas struct {
	pixels      *image.NRGBA
	bounds      tilemap.Rect // what each cell covers when it is drawn
	columnCount int
}

// newAtlas returns a transparent atlas of gridSize cells, and charges its pixels against the export's limit.
func (ex *exporter) newAtlas(bounds tilemap.Rect, gridSize tilemap.Point) (atlas, error) {
	ex.pixelCount += float64(bounds.Dx()) * float64(bounds.Dy()) * float64(gridSize.X*gridSize.Y)
	if ex.pixelCount > mapfile.MaxPackImagePixels {
		return atlas{}, fmt.Errorf("the generated images would have more than %d pixels", mapfile.MaxPackImagePixels)
	}
	return atlas{image.NewNRGBA(image.Rect(0, 0, gridSize.X*bounds.Dx(), gridSize.Y*bounds.Dy())), bounds, gridSize.X}, nil
}

// getOrigin returns the pixel of the atlas that is the origin of the bounds of the cell index.
func (a atlas) getOrigin(index int) tilemap.Point {
	return tilemap.Pt(index%a.columnCount*a.bounds.Dx(), index/a.columnCount*a.bounds.Dy()).Sub(a.bounds.Min)
}

func (a atlas) getTileOffset() tilemap.Point { return tilemap.Pt(a.bounds.Min.X, a.bounds.Max.Y) }

// scaleToCells converts distance, in art that was drawn for cells of artCellSize, to the document's pixels.
func (ex *exporter) scaleToCells(distance, artCellSize tilemap.Point) tilemap.Point {
	artCellSize = cmp.Or(artCellSize, ex.source.Tileset().CellSize())
	return roundToPixels(toVector(distance).Mul(ex.geometry.tileSize).Mul(vector{1 / float64(artCellSize.X), 1 / float64(artCellSize.Y)}))
}

// measureFrame returns the bounds of a frame of sprite.
func (ex *exporter) measureFrame(sprite *tilemap.Sprite, frameIndex int) (tilemap.Rect, error) {
	layout, err := sprite.ReadFrameLayout(frameIndex)
	size := ex.scaleToCells(layout.Size, layout.MapCellSize)
	return image.Rect(0, -max(size.Y, 1), max(size.X, 1), 0).Add(ex.scaleToCells(layout.Offset, layout.MapCellSize)), err
}

// drawFrame draws a frame of sprite in the cell cellIndex of target.
func (ex *exporter) drawFrame(target atlas, cellIndex int, sprite *tilemap.Sprite, frameIndex int) error {
	frame, err := sprite.LoadFrame(frameIndex)
	if err != nil {
		return err
	}
	bounds, err := ex.measureFrame(sprite, frameIndex)
	var scaler draw.Scaler = draw.NearestNeighbor
	if bounds.Dx() < frame.Rect.Dx() {
		scaler = &draw.Kernel{Support: 0.5, At: func(float64) float64 { return 1 }} // the mean of the covered pixels
	}
	scaler.Scale(target.pixels, bounds.Add(target.getOrigin(cellIndex)), frame.NRGBA, frame.Rect, draw.Src, nil)
	return err
}

// generatedArt is one appearance of a tile. It takes a cell of an atlas for each frame.
type generatedArt struct {
	tile       *tilemap.Tile
	appearance *tilemap.Tile   // tile itself, or one of its Over variants
	sprite     *tilemap.Sprite // nil if the glyph is drawn
}

func (a generatedArt) countFrames() int {
	if a.sprite == nil {
		return 1
	}
	return len(a.sprite.Frames)
}

// artGroup is the content of one generated tileset.
type artGroup struct {
	bounds    tilemap.Rect
	items     []generatedArt
	cellCount int
}

// addGeneratedTilesets creates the tilesets and images for tiles, and gives each appearance of them a GID.
func (ex *exporter) addGeneratedTilesets(tiles []*tilemap.Tile) error {
	glyphSize := ex.chooseGlyphSize(len(tiles))
	rasterizer := raster.NewRasterizer(glyphSize)
	for index, group := range ex.groupArt(tiles, image.Rect(0, -glyphSize.Y, glyphSize.X, 0)) {
		suffix := ""
		if index > 0 {
			suffix = "_" + strconv.Itoa(index+1)
		}
		if err := ex.addGeneratedTileset(group, suffix, rasterizer); err != nil {
			return ex.job.Errorf(0, "%v", err)
		}
	}
	if warning := rasterizer.DescribeMissingGlyphs(); warning != "" {
		ex.job.Warnf("%s", warning)
	}
	return nil
}

// chooseGlyphSize returns the document's tile size, reduced if an image of tileCount glyphs would be too large to open.
func (ex *exporter) chooseGlyphSize(tileCount int) tilemap.Point {
	maxLength := 256
	if tileCount > 1024 {
		maxLength = 32
	}
	size := roundToPixels(ex.geometry.tileSize)
	return tilemap.Pt(min(size.X, maxLength), min(size.Y, maxLength))
}

// groupArt groups the appearances of tiles by their bounds. Art that fits in cellBounds gets those.
func (ex *exporter) groupArt(tiles []*tilemap.Tile, cellBounds tilemap.Rect) (groups []*artGroup) {
	openGroups := map[tilemap.Rect]*artGroup{}
	for _, tile := range tiles {
		for _, appearance := range listAppearances(tile) {
			art := generatedArt{tile: tile, appearance: appearance}
			bounds, isDrawable := ex.measureSprite(appearance)
			if isDrawable {
				art.sprite = appearance.Sprite
			}
			if bounds.In(cellBounds) {
				bounds = cellBounds
			}
			group := openGroups[bounds]
			if group == nil || (group.cellCount+art.countFrames())*bounds.Dx()*bounds.Dy() > maxAtlasArtPixels {
				group = &artGroup{bounds: bounds}
				openGroups[bounds] = group
				groups = append(groups, group)
			}
			group.items = append(group.items, art)
			group.cellCount += art.countFrames()
		}
	}
	return groups
}

// measureSprite returns the bounds of all frames of the sprite of appearance, or false if they cannot be drawn.
func (ex *exporter) measureSprite(appearance *tilemap.Tile) (bounds tilemap.Rect, isDrawable bool) {
	if !appearance.Sprite.HasArt() {
		return bounds, false
	}
	for index, frame := range appearance.Sprite.Frames {
		frameBounds, err := ex.measureFrame(appearance.Sprite, index)
		if err == nil && frame.Rows == nil {
			_, err = frame.Sheet.Image.LoadImage()
		}
		if err != nil {
			ex.job.Warnf("a tile is exported as its glyph: %v", err)
			return tilemap.Rect{}, false
		}
		bounds = bounds.Union(frameBounds)
	}
	return bounds, true
}

// addGeneratedTileset creates the tileset for group. suffix makes its name and its image's name unique.
func (ex *exporter) addGeneratedTileset(group *artGroup, suffix string, rasterizer *raster.Rasterizer) error {
	const preferredColumnCount = 16
	columnCount := min(group.cellCount, max(preferredColumnCount, int(math.Sqrt(float64(group.cellCount)))))
	rowCount := (group.cellCount + columnCount - 1) / columnCount
	target, err := ex.newAtlas(group.bounds, tilemap.Pt(columnCount, rowCount))
	if err != nil {
		return err
	}
	imagePath := ex.job.CompanionName("_tiles" + suffix + ".png")
	entry := newTilesetEntry("tilery"+suffix, imagePath, target.pixels.Rect.Size(), group.bounds.Size(), target.getTileOffset())
	entry.Append("properties", newProperty(generatedProperty, true))
	localID := 0
	for _, art := range group.items {
		ex.gids[art.appearance] = uint32(ex.nextGID + localID)
		if art.sprite == nil {
			glyph := rasterizer.DrawTile(art.appearance)
			draw.Draw(target.pixels, group.bounds.Add(target.getOrigin(localID)), glyph, image.Point{}, draw.Src)
		}
		for frameIndex := range art.countFrames() {
			entry.Append("tiles", newGeneratedEntry(art, localID, frameIndex))
			if art.sprite != nil {
				err = cmp.Or(err, ex.drawFrame(target, localID+frameIndex, art.sprite, frameIndex))
			}
		}
		localID += art.countFrames()
	}
	if err != nil {
		return err
	}
	ex.appendOwnTileset(entry, columnCount*rowCount)
	data, err := encodePNG(target.pixels)
	ex.job.AddFile(imagePath, data)
	return err
}

// newGeneratedEntry returns the <tile> element for a frame of art, whose first frame has the ID firstID.
// That one has the animation. Every frame imports as the tile.
func newGeneratedEntry(art generatedArt, firstID, frameIndex int) record {
	entry := record{"id": float64(firstID + frameIndex), "type": art.tile.Name}
	if art.tile.Layer == tilemap.Passability {
		entry["type"] = tileryPrefix + art.tile.Name
	}
	setProperties(entry, getTileValues(art.tile), nil)
	if frameIndex == 0 && art.countFrames() > 1 {
		for index, frame := range art.sprite.Frames {
			entry.Append("animation", newFrameEntry(firstID+index, frame))
		}
	}
	return entry
}
