package mapview

import (
	"fmt"
	"image"
	"math"
	"slices"

	"tilery/internal/tui"
	"tilery/tilemap"
)

// Scale is how many pixels of the screen one pixel of art takes each way: a whole number, or
// 1/2, 1/4 and so on to reduce the art.
type Scale float64

// Glyphs is the scale that selects the glyph view.
const Glyphs Scale = 0

// The limits of the longer side of a map cell, in pixels of the screen. Scale 1 is always allowed.
const (
	minCellSide          = 4
	maxCellSide          = 256
	maxHalfBlockCellSide = 32
)

// ScaleSize returns the size on the screen of a cell that has artSize pixels at scale 1.
func (s Scale) ScaleSize(artSize image.Point) image.Point {
	scaleLength := func(length int) int { return max(int(math.Round(float64(s)*float64(length))), 1) }
	return image.Pt(scaleLength(artSize.X), scaleLength(artSize.Y))
}

// String returns a label such as "2x", "1/4x" or "glyphs".
func (s Scale) String() string {
	switch {
	case s == Glyphs:
		return "glyphs"
	case s < 1:
		return fmt.Sprintf("1/%gx", float64(1/s))
	}
	return fmt.Sprintf("%gx", float64(s))
}

// HasArt reports whether tileset has a sheet, or a tile with a sprite.
func HasArt(tileset *tilemap.Tileset) bool {
	if len(tileset.Sheets()) > 0 {
		return true
	}
	for _, tile := range tileset.All() {
		if tile.Sprite.HasArt() {
			return true
		}
	}
	return false
}

// ListScales returns, in ascending order, the scales at which screen can show cells of artSize
// pixels. It is empty if screen has neither graphics nor the colours for half blocks.
func ListScales(screen *tui.Screen, artSize image.Point) []Scale {
	if !screen.SupportsImages() {
		return nil
	}
	side, maxSide := Scale(max(artSize.X, artSize.Y, 1)), Scale(maxCellSide)
	if !screen.HasGraphics() {
		maxSide = maxHalfBlockCellSide
	}
	scales := []Scale{1}
	for scale := Scale(0.5); scale*side >= minCellSide; scale /= 2 {
		scales = slices.Insert(scales, 0, scale)
	}
	for scale := Scale(2); scale*side <= maxSide; scale += max(Scale(int(scale)/4), 1) {
		scales = append(scales, scale)
	}
	return scales
}

// ChooseArtScale returns a comfortable scale for cells of artSize pixels, for when the user asks
// for art. It returns Glyphs if screen cannot show art.
func ChooseArtScale(screen *tui.Screen, artSize image.Point) Scale {
	scales := ListScales(screen, artSize)
	if len(scales) == 0 {
		return Glyphs
	}
	minSide, maxUnreducedSide := 8, 8
	if screen.HasGraphics() {
		rowHeight := screen.CellPixels().Y
		minSide, maxUnreducedSide = rowHeight*3/2, rowHeight*5
	}
	side := max(artSize.X, artSize.Y)
	if side >= minSide && side <= maxUnreducedSide {
		return 1
	}
	for _, scale := range scales {
		if float64(scale)*float64(side) >= float64(minSide) {
			return scale
		}
	}
	return scales[len(scales)-1]
}

// FindFittingScale returns the largest scale at which mapSize cells of artSize pixels fit on
// canvas. It returns Glyphs if there is none.
func FindFittingScale(canvas tui.Canvas, artSize image.Point, mapSize tilemap.Point) Scale {
	available := canvas.PixelSize()
	for _, scale := range slices.Backward(ListScales(canvas.Screen(), artSize)) {
		if needed := tui.MultiplyPoints(mapSize, scale.ScaleSize(artSize)); needed.X <= available.X && needed.Y <= available.Y {
			return scale
		}
	}
	return Glyphs
}

// ZoomIn returns the next larger scale of [ListScales], or s if there is none. After Glyphs comes
// the smallest scale at which a cell is larger than a glyph.
func (s Scale) ZoomIn(screen *tui.Screen, artSize image.Point) Scale {
	for _, scale := range ListScales(screen, artSize) {
		if scale > s && (s != Glyphs || scale.ScaleSize(artSize).Y > screen.CellPixels().Y) {
			return scale
		}
	}
	return s
}

// ZoomOut returns the next smaller scale of [ListScales]. After the smallest it returns s on a
// screen with graphics, and otherwise Glyphs, which are smaller than any half blocks.
func (s Scale) ZoomOut(screen *tui.Screen, artSize image.Point) Scale {
	for _, scale := range slices.Backward(ListScales(screen, artSize)) {
		if scale < s {
			return scale
		}
	}
	if screen.HasGraphics() {
		return s
	}
	return Glyphs
}
