package mapview

import (
	"image"

	"tilery/internal/tui"
	"tilery/tilemap"
	"tilery/tilemap/render"
	"tilery/tilemap/render/raster"
)

// MaxZoom is the largest Zoom of a [Camera].
const MaxZoom = 8

// Camera maps the visible window of a map to a rectangle of the screen. A frame
// calls:
//
//	camera.ArtSize = m.Tileset().CellSize()
//	camera.Scale = mapview.ChooseArtScale(screen, camera.ArtSize) // or Glyphs
//	camera.FitToCanvas(canvas, m.Size())
//	camera.ScrollToCell(cursor, 3)
//	grid.Load(scene, camera.Window())
//	camera.Draw(renderer, grid)
//
// A camera draws once in a frame. Use one for each view that is on the screen.
type Camera struct {
	Origin   tilemap.Point // the top left visible cell
	Centered bool          // centres a map that is smaller than the canvas

	// Scale selects the art view, unless it is [Glyphs].
	Scale Scale
	// ArtSize is the size of a map cell in pixels at scale 1: [tilemap.Tileset.CellSize].
	ArtSize image.Point

	Zoom int // the height of a cell in rows, in the glyph view; 0 means 1
	// Seamless draws zoomed glyphs as a continuous floor with mobs on it. Otherwise
	// they are drawn as separate buttons.
	Seamless bool
	// JoinsMobs makes a zoomed mob fill its cell in a Seamless view, so that adjacent ones form one piece.
	JoinsMobs bool

	mapSize tilemap.Point
	canvas  tui.Canvas
	// cellSize is the size of a map cell in pixels, in either view.
	cellSize image.Point
	picture  raster.Picture
}

// ShowsArt reports whether the camera is in the art view.
func (c *Camera) ShowsArt() bool { return c.Scale != Glyphs }

// FitToCanvas positions a map of mapSize cells on canvas. Call it in every frame.
func (c *Camera) FitToCanvas(canvas tui.Canvas, mapSize tilemap.Point) {
	c.Zoom = max(c.Zoom, 1)
	c.mapSize = mapSize
	var size image.Point
	if cellPixels := canvas.Screen().CellPixels(); c.ShowsArt() {
		c.cellSize = c.Scale.ScaleSize(c.ArtSize)
		size = tui.FindGridCells(image.Rectangle{Max: tui.MultiplyPoints(mapSize, c.cellSize)}, cellPixels).Size()
	} else {
		c.cellSize = tui.MultiplyPoints(image.Pt(2*c.Zoom, c.Zoom), cellPixels)
		size = image.Pt(2*min(mapSize.X, canvas.Width()/2/c.Zoom), min(mapSize.Y, canvas.Height()/c.Zoom)).Mul(c.Zoom)
	}
	if c.Centered {
		c.canvas = canvas.Centered(size.X, size.Y)
	} else {
		c.canvas = canvas.SubCanvas(0, 0, size.X, size.Y)
	}
	c.ScrollBy(tilemap.Point{})
}

// Canvas returns the part of the canvas that the map covers.
func (c *Camera) Canvas() tui.Canvas { return c.canvas }

// isFitted reports whether FitToCanvas has been called.
func (c *Camera) isFitted() bool { return c.canvas.Screen() != nil }

// Window returns the visible cells, all of which are inside the map. In the art view, the last
// column and the last row may be only partly visible.
func (c *Camera) Window() tilemap.Rect {
	if !c.isFitted() {
		return tilemap.Rect{}
	}
	offsets := tui.FindGridCells(image.Rectangle{Max: c.canvas.PixelSize()}, c.cellSize)
	return offsets.Add(c.Origin).Intersect(tilemap.Rect{Max: c.mapSize})
}

// FullWindow returns the cells of Window that are wholly visible. It has at least one column
// and one row, even if a cell is larger than the canvas.
func (c *Camera) FullWindow() tilemap.Rect {
	size := tilemap.Pt(1, 1)
	if c.isFitted() {
		fitting := tui.FindGridCell(c.canvas.PixelSize(), c.cellSize)
		size = tilemap.Pt(max(min(fitting.X, c.mapSize.X), 1), max(min(fitting.Y, c.mapSize.Y), 1))
	}
	return tilemap.Rect{Min: c.Origin, Max: c.Origin.Add(size)}
}

// ScrollBy moves the window by delta cells, but not past an edge of the map.
func (c *Camera) ScrollBy(delta tilemap.Point) {
	origin := c.Origin.Add(delta)
	maxOrigin := c.mapSize.Sub(c.FullWindow().Size())
	c.Origin = tilemap.Pt(max(min(origin.X, maxOrigin.X), 0), max(min(origin.Y, maxOrigin.Y), 0))
}

// ScrollToCell scrolls by the least distance that shows position with margin cells
// around it. If margin is too large for the window, it centres position.
func (c *Camera) ScrollToCell(position tilemap.Point, margin int) {
	computeDelta := func(coordinate, origin, length int) int {
		margin := min(margin, (length-1)/2)
		return max(min(origin, coordinate-margin), coordinate+margin+1-length) - origin
	}
	size := c.FullWindow().Size()
	c.ScrollBy(tilemap.Pt(computeDelta(position.X, c.Origin.X, size.X), computeDelta(position.Y, c.Origin.Y, size.Y)))
}

// LocateMouse returns the map cell that mouse points at, and whether that cell is visible.
// Outside the window it extrapolates, so that a drag can leave the window.
//
// On a terminal that reports pixels, several events in a row may give the same cell.
func (c *Camera) LocateMouse(mouse tui.Mouse) (position tilemap.Point, isVisible bool) {
	if !c.isFitted() {
		return c.Origin, false
	}
	position = c.Origin.Add(tui.FindGridCell(c.canvas.LocatePixel(mouse), c.cellSize))
	return position, mouse.Position.In(c.canvas.Bounds()) && position.In(c.Window())
}

// CellAt is LocateMouse for the centre of the character cell at screenPosition.
func (c *Camera) CellAt(screenPosition image.Point) (position tilemap.Point, isVisible bool) {
	return c.LocateMouse(tui.Mouse{Position: screenPosition})
}

// CellBounds returns the character cells whose centres are in the map cell at position, in
// screen coordinates and not clipped, as for a ruler. It is the inverse of CellAt, so the result
// is empty for some cells if they are smaller than a character.
func (c *Camera) CellBounds(position tilemap.Point) image.Rectangle {
	if !c.isFitted() {
		return image.Rectangle{}
	}
	cellPixels := c.canvas.Screen().CellPixels()
	findCorner := func(cell tilemap.Point) image.Point {
		pixel := tui.MultiplyPoints(cell.Sub(c.Origin), c.cellSize)
		return tui.FindGridCell(pixel.Add(cellPixels.Div(2)), cellPixels).Add(c.canvas.Bounds().Min)
	}
	return image.Rectangle{Min: findCorner(position), Max: findCorner(position.Add(tilemap.Pt(1, 1)))}
}

// Draw draws grid, which holds the camera's window, in the camera's view. While the art view
// shows an animated tile, the screen redraws itself for each frame of the animation.
//
// grid may be sampled, if the camera counts in squares of [render.Grid.Step] cells.
func (c *Camera) Draw(renderer *Renderer, grid *render.Grid) {
	if !c.ShowsArt() {
		c.DrawGrid(renderer.Text, grid)
		return
	}
	rasterizer := renderer.getRasterizer(c.cellSize)
	rasterizer.SetTime(renderer.measureAnimationTime())
	rasterizer.Compose(&c.picture, grid)
	source := pictureSource{picture: &c.picture, firstTile: c.Origin, step: grid.Step(), salt: rasterizer.salt}
	tiles := image.Rectangle{Max: grid.Size()}.Add(c.Origin)
	c.canvas.DrawImage(tui.Image{Tiles: tiles, TileSize: c.cellSize, Source: source}, image.Point{})
	if delay, isAnimated := c.picture.NextChange(); isAnimated {
		c.canvas.RedrawAfter(delay)
	}
}

// DrawGrid draws grid with the glyphs of renderer. The camera must be in the glyph view.
func (c *Camera) DrawGrid(renderer *render.TextRenderer, grid *render.Grid) {
	cells := renderer.RenderGrid(grid)
	pieces := pieceFinder{grid: grid}
	for offset, position := range grid.Positions() {
		cell := cells[offset.Y*grid.Size().X+offset.X]
		if c.Zoom == 1 {
			DrawCell(c.canvas, 2*offset.X, offset.Y, cell)
			continue
		}
		square := c.canvas.SubCanvas(2*c.Zoom*offset.X, c.Zoom*offset.Y, 2*c.Zoom, c.Zoom)
		if c.Seamless {
			c.drawSeamlessCell(square, cell, findColorBelowMob(renderer, grid.Stack(position)), position, &pieces)
		} else {
			drawButton(square, cell)
		}
	}
}

// pictureSource is the [tui.TileSource] of a composed grid.
type pictureSource struct {
	picture   *raster.Picture
	firstTile image.Point
	step      int
	salt      uint64
}

func (s pictureSource) getMapPosition(tile image.Point) tilemap.Point {
	return s.picture.Window().Min.Add(tile.Sub(s.firstTile).Mul(s.step))
}

func (s pictureSource) TileKey(tile image.Point) uint64 {
	return s.picture.CellKey(s.getMapPosition(tile)) ^ s.salt
}

func (s pictureSource) DrawTile(target *image.NRGBA, origin, tile image.Point) {
	s.picture.DrawCell(target, origin, s.getMapPosition(tile))
}
