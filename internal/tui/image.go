package tui

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/zeebo/xxh3"
)

// Image is an opaque picture that is divided into a grid of equal tiles. A driver compares the
// tiles' keys between frames, and draws and sends only the tiles that have changed.
type Image struct {
	// Tiles holds the coordinates of the tiles. Tiles.Min is at the top left corner.
	Tiles    image.Rectangle
	TileSize image.Point // in pixels
	// Source must not change until the frame has been displayed.
	Source TileSource
	// Crop, unless it is zero, is the size in pixels to which the image is cut.
	Crop image.Point
}

// TileSource provides the tiles of an [Image].
type TileSource interface {
	// TileKey returns a hash of the pixels of tile. Tiles of one size with equal keys must have
	// equal pixels, in all images and frames.
	TileKey(tile image.Point) uint64
	// DrawTile draws tile with its top left corner at origin, clipped to target.
	DrawTile(target *image.NRGBA, origin, tile image.Point)
}

// Size returns the width and the height in pixels.
func (img Image) Size() image.Point {
	if img.Crop != (image.Point{}) {
		return img.Crop
	}
	return MultiplyPoints(img.Tiles.Size(), img.TileSize)
}

// Draw draws img with its top left corner at origin, clipped to target.
func (img Image) Draw(target *image.NRGBA, origin image.Point) {
	clipped := target.SubImage(image.Rectangle{Max: img.Size()}.Add(origin)).(*image.NRGBA)
	if clipped.Rect.Empty() {
		return
	}
	offsets := FindGridCells(clipped.Rect.Sub(origin), img.TileSize)
	for y := offsets.Min.Y; y < offsets.Max.Y; y++ {
		for x := offsets.Min.X; x < offsets.Max.X; x++ {
			offset := image.Pt(x, y)
			img.Source.DrawTile(clipped, origin.Add(MultiplyPoints(offset, img.TileSize)), img.Tiles.Min.Add(offset))
		}
	}
}

// PlacedImage is an image of a [Frame].
type PlacedImage struct {
	Image
	Origin image.Point // the top left corner, in pixels from that of the screen
}

// HasGraphics reports whether [Canvas.DrawImage] displays real pixels.
func (s *Screen) HasGraphics() bool { return s.capabilities.CellPixels != image.Point{} }

// SupportsImages reports whether [Canvas.DrawImage] displays real pixels or coloured half blocks.
func (s *Screen) SupportsImages() bool { return s.HasGraphics() || s.SupportsTints() }

// ImageBackground returns the colour in which an image matches text with Theme.Background. A
// terminal that rounds the colours of text does not round those of images.
func (s *Screen) ImageBackground() color.RGBA {
	switch {
	case s.capabilities.TrueColor || !s.HasGraphics():
		return s.Theme.Background.BG
	case s.capabilities.FullColor:
		return newColor(0x121212) // the closest of the 256 colours
	}
	return newColor(0)
}

// CellPixels returns how many pixels of an image fit in one character cell. Without graphics
// that is 1 by 2: a pixel is half a block.
func (s *Screen) CellPixels() image.Point {
	if s.HasGraphics() {
		return s.capabilities.CellPixels
	}
	return image.Pt(1, 2)
}

// PixelSize returns the size of the largest image that fits on the canvas.
func (c Canvas) PixelSize() image.Point {
	return MultiplyPoints(c.bounds.Size(), c.screen.CellPixels())
}

// LocatePixel returns the pixel that mouse points at, from the top left corner of the canvas.
// If the terminal reports only the character cell, that is the pixel at its centre.
func (c Canvas) LocatePixel(mouse Mouse) image.Point {
	cellPixels := c.screen.CellPixels()
	offset := cellPixels.Sub(image.Pt(1, 1)).Div(2)
	if mouse.HasPixelOffset {
		offset = mouse.PixelOffset
	}
	return MultiplyPoints(mouse.Position.Sub(c.bounds.Min), cellPixels).Add(offset)
}

// DrawImage draws img, unscaled and clipped to the canvas, with its top left corner at origin
// pixels from that of the canvas. The image replaces the text of each cell that it touches, and
// whatever is drawn on a cell later replaces that part of the image.
//
// Without graphics it draws half blocks, so size img by [Screen.CellPixels]. With graphics, the
// last row of the screen is still drawn in half blocks, because a sixel image there would scroll.
func (c Canvas) DrawImage(img Image, origin image.Point) {
	frame, cellPixels := &c.screen.frame, c.screen.CellPixels()
	placed := PlacedImage{img, MultiplyPoints(c.bounds.Min, cellPixels).Add(origin)}
	cells := FindGridCells(placed.Bounds(), cellPixels).Intersect(c.bounds)
	if cells.Empty() {
		return
	}
	if !c.screen.HasGraphics() || len(frame.Images) == math.MaxUint16 {
		c.drawHalfBlocks(placed, cells)
		return
	}
	if cells.Max.Y == frame.Height {
		c.drawHalfBlocks(placed, image.Rect(cells.Min.X, cells.Max.Y-1, cells.Max.X, cells.Max.Y))
		cells.Max.Y--
	}
	frame.Images = append(frame.Images, placed)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			frame.setGlyph(x, y, " ", 1, Style{})
			frame.Cells[y*frame.Width+x].ImageNumber = uint16(len(frame.Images))
		}
	}
}

// Bounds returns the pixels of the screen that the image would cover if it were not clipped.
func (p PlacedImage) Bounds() image.Rectangle { return image.Rectangle{Max: p.Size()}.Add(p.Origin) }

// drawHalfBlocks draws the part of placed that is in cells, with two samples for each cell.
func (c Canvas) drawHalfBlocks(placed PlacedImage, cells image.Rectangle) {
	frame, cellPixels := &c.screen.frame, c.screen.CellPixels()
	pixels := image.NewNRGBA(ScaleRectangle(cells, cellPixels))
	placed.Draw(pixels, placed.Origin)
	bounds := placed.Bounds()
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			readSample := func(offsetY int) color.RGBA {
				position := image.Pt(x*cellPixels.X+cellPixels.X/2, y*cellPixels.Y+offsetY)
				if !position.In(bounds) {
					return frame.Cells[y*frame.Width+x].Style.BG
				}
				pixel := pixels.NRGBAAt(position.X, position.Y)
				return color.RGBA{R: pixel.R, G: pixel.G, B: pixel.B, A: 255}
			}
			upper, lower := readSample(cellPixels.Y/4), readSample(3*cellPixels.Y/4)
			glyph := "▀"
			if upper == lower {
				glyph = " " // some fonts leave a gap around a block
			}
			frame.setGlyph(x, y, glyph, 1, Style{FG: upper, BG: lower})
		}
	}
}

// bitmapTileSide is the width and the height of the tiles of [NewImage].
const bitmapTileSide = 64

// NewImage returns a copy of source over the opaque colour background. It hashes every pixel,
// so keep the result while source does not change.
func NewImage(source image.Image, background color.RGBA) Image {
	tileSize := image.Pt(bitmapTileSide, bitmapTileSide)
	size := source.Bounds().Size()
	tiles := FindGridCells(image.Rectangle{Max: size}, tileSize)
	pixels := image.NewRGBA(ScaleRectangle(tiles, tileSize))
	draw.Draw(pixels, pixels.Rect, image.NewUniform(background), image.Point{}, draw.Src)
	draw.Draw(pixels, image.Rectangle{Max: size}, source, source.Bounds().Min, draw.Over)

	result := &bitmapSource{pixels: (*image.NRGBA)(pixels), keys: map[image.Point]uint64{}} // opaque, so the formats agree
	hasher := xxh3.New()
	for y := range tiles.Dy() {
		for x := range tiles.Dx() {
			hasher.Reset()
			for row := range bitmapTileSide {
				start := pixels.PixOffset(x*bitmapTileSide, y*bitmapTileSide+row)
				_, _ = hasher.Write(pixels.Pix[start : start+4*bitmapTileSide]) // cannot fail
			}
			result.keys[image.Pt(x, y)] = hasher.Sum64()
		}
	}
	return Image{Tiles: tiles, TileSize: tileSize, Source: result, Crop: size}
}

type bitmapSource struct {
	pixels *image.NRGBA
	keys   map[image.Point]uint64
}

func (b *bitmapSource) TileKey(tile image.Point) uint64 { return b.keys[tile] }

func (b *bitmapSource) DrawTile(target *image.NRGBA, origin, tile image.Point) {
	bounds := image.Rect(0, 0, bitmapTileSide, bitmapTileSide).Add(origin)
	CopyPixels(target, bounds, b.pixels, tile.Mul(bitmapTileSide))
}

// CopyPixels replaces the part of target inside bounds with source, starting at sourceOrigin.
func CopyPixels(target *image.NRGBA, bounds image.Rectangle, source *image.NRGBA, sourceOrigin image.Point) {
	// image/draw copies whole rows only between RGBA images, which have the same layout.
	draw.Draw((*image.RGBA)(target), bounds, (*image.RGBA)(source), sourceOrigin, draw.Src)
}
