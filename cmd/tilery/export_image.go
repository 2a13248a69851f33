package main

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"tilery/game"
	"tilery/player"
	"tilery/tilemap"
	"tilery/tilemap/convert"
	"tilery/tilemap/convert/exchange"
	"tilery/tilemap/render"
	"tilery/tilemap/render/raster"
)

// The limits of a cell in an image.
const (
	maxCellWidth  = 1024 // of --cell-size
	maxCellPixels = 2048 * 2048
)

// imageLimits holds the sizes that apply to one image format, in pixels.
type imageLimits struct {
	formatName string
	// The default cell is halved until a map without art has no side over defaultGlyphSide, or
	// one with art has at most defaultArtPixels.
	defaultGlyphSide, defaultArtPixels int
	maxSide, maxPixels                 int
}

// imageExporter exports images of a game. It draws the game and not its map, so that an
// image does not reveal what the ruleset hides.
type imageExporter struct {
	startGame func() (*game.Game, error)
	moves     []game.Move
	cellWidth int // in pixels; 0 selects the default
}

// checkCellSizeFlag returns a usage error if --cell-size cannot be cellWidth for that output.
func checkCellSizeFlag(cellWidth int, formatName, outputPath string) error {
	if formatName == "" {
		formatName = strings.TrimPrefix(filepath.Ext(outputPath), ".")
	}
	if !slices.Contains([]string{"png", "gif"}, strings.ToLower(formatName)) {
		return usageErrorf("--cell-size applies only to PNG and GIF")
	}
	if cellWidth < 1 || cellWidth > maxCellWidth {
		return usageErrorf("--cell-size must be from 1 to %d pixels, not %d", maxCellWidth, cellWidth)
	}
	return nil
}

// playMoves starts a game and applies all moves. It calls visit, if that is not nil, at
// the start and after each move.
func (e *imageExporter) playMoves(visit func(g *game.Game, moveCount int)) (*game.Game, error) {
	if visit == nil {
		visit = func(*game.Game, int) {}
	}
	g, err := e.startGame()
	if err != nil {
		return nil, err
	}
	visit(g, 0)
	for i, move := range e.moves {
		if err := g.RunMove(move); err != nil {
			return nil, &game.MoveError{Number: i + 1, Move: move, Err: err}
		}
		visit(g, i+1)
	}
	return g, nil
}

func (e *imageExporter) writeANSI(job *exchange.Job, level convert.Level, output io.Writer) error {
	level.WarnAboutOtherLevels(job)
	g, err := e.playMoves(nil)
	if err != nil {
		return err
	}
	return new(render.TextRenderer).WriteANSI(output, player.NewScene(g), g.Map().Bounds())
}

func (e *imageExporter) writePNG(job *exchange.Job, level convert.Level, output io.Writer) error {
	level.WarnAboutOtherLevels(job)
	g, err := e.playMoves(nil)
	if err != nil {
		return err
	}
	m := g.Map()
	limits := imageLimits{formatName: "PNG", defaultGlyphSide: 4096, defaultArtPixels: 1 << 28, maxSide: tilemap.MaxCells, maxPixels: 1 << 30}
	measureImage := func(cellSize image.Point) image.Point { return raster.MeasureMap(m, cellSize).Size() }
	cellSize, err := e.chooseCellSize(job, findArtCellSize(m), measureImage, limits)
	if err != nil {
		return err
	}
	rasterizer := raster.NewRasterizer(cellSize)
	if usesImageArt(m.Tileset()) {
		rasterizer.Background = color.RGBA{}
	}
	err = rasterizer.WritePNG(output, player.NewScene(g), raster.MeasureMap(m, cellSize))
	warnAboutFallbacks(job, m, rasterizer)
	return err
}

// usesImageArt reports whether tileset has sheets, or has a cell size from its map, as after an
// import. Such art brings its own background, unlike glyphs and the built-in sprites.
func usesImageArt(tileset *tilemap.Tileset) bool {
	return len(tileset.Sheets()) > 0 || tileset.LocalDefinitions().CellSize != (tilemap.Point{})
}

// findArtCellSize returns the cell size at which the art of m has its own size, or zero if it has none.
func findArtCellSize(m *tilemap.Map) image.Point {
	if m.Tileset().LocalDefinitions().CellSize != (tilemap.Point{}) || raster.HasArt(m) {
		return m.Tileset().CellSize()
	}
	return image.Point{}
}

// chooseCellSize returns the cell size of an image, or an error if the image is past limits.
// artCellSize is zero if there is no art. measureImage returns the image's size for a cell size.
func (e *imageExporter) chooseCellSize(
	job *exchange.Job, artCellSize image.Point, measureImage func(cellSize image.Point) image.Point, limits imageLimits,
) (image.Point, error) {
	hasArt := artCellSize != (image.Point{})
	fullSize := artCellSize
	if !hasArt {
		fullSize = image.Pt(raster.GlyphCellSize, raster.GlyphCellSize)
	}
	scaleToWidth := func(width int) image.Point {
		return image.Pt(width, max((width*fullSize.Y+fullSize.X/2)/fullSize.X, 1))
	}
	isWithin := func(cellSize image.Point, maxSide, maxPixels int) bool {
		size := measureImage(cellSize)
		return max(size.X, size.Y) <= maxSide && size.X <= maxPixels/size.Y && cellSize.X*cellSize.Y <= maxCellPixels
	}
	defaultSide, defaultPixels := limits.defaultGlyphSide, limits.maxPixels
	if hasArt {
		defaultSide, defaultPixels = limits.maxSide, limits.defaultArtPixels
	}

	cellSize := fullSize
	if e.cellWidth > 0 {
		cellSize = scaleToWidth(e.cellWidth)
	}
	for e.cellWidth == 0 && cellSize.X > 1 && !isWithin(cellSize, defaultSide, defaultPixels) {
		cellSize = scaleToWidth(cellSize.X / 2)
	}
	if !isWithin(cellSize, limits.maxSide, limits.maxPixels) {
		return image.Point{}, job.Errorf(0, "%s", limits.describeExcess(measureImage(cellSize), cellSize))
	}
	if hasArt && e.cellWidth == 0 && cellSize != fullSize {
		job.Warnf("the map is large, so cells are %d pixels wide, not %d; --cell-size sets another width", cellSize.X, fullSize.X)
	}
	return cellSize, nil
}

func (l imageLimits) describeExcess(imageSize, cellSize image.Point) string {
	if cellSize.X*cellSize.Y > maxCellPixels {
		return fmt.Sprintf("a cell would be %d by %d pixels, but can have at most %d; give a smaller --cell-size", cellSize.X, cellSize.Y, maxCellPixels)
	}
	remedy := "give a smaller --cell-size"
	if cellSize.X == 1 {
		remedy = "export a PNG, or a smaller map"
	}
	return fmt.Sprintf("the image would be %d by %d pixels, but a %s can have at most %d pixels, and %d on a side; %s",
		imageSize.X, imageSize.Y, l.formatName, l.maxPixels, l.maxSide, remedy)
}

// warnAboutFallbacks reports the art of m and the glyphs that rasterizer could not draw.
func warnAboutFallbacks(job *exchange.Job, m *tilemap.Map, rasterizer *raster.Rasterizer) {
	if rasterizer.HasMissingArt() {
		warning := "tiles whose art cannot be loaded are drawn as glyphs"
		if problems := m.CheckArt(); len(problems) > 0 {
			warning += fmt.Sprintf("; tilery check lists the causes, starting with %v", problems[0])
		}
		job.Warnf("%s", warning)
	}
	if warning := rasterizer.DescribeMissingGlyphs(); warning != "" {
		job.Warnf("%s", warning)
	}
}
