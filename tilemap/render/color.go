package render

import "image/color"

// RGB returns the opaque colour 0xrrggbb.
func RGB(hex uint32) color.RGBA {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// DefaultForeground returns the colour of a glyph whose tile has no fg.
func DefaultForeground() color.RGBA { return RGB(0xd5dae5) }

// DefaultBackground returns the colour of a cell in which no tile has a bg.
func DefaultBackground() color.RGBA { return RGB(0x12141c) }

// BlendColors interpolates between two colours. A weight of 0 gives from, and 1 gives
// to. The result is opaque.
func BlendColors(from, to color.RGBA, weight float64) color.RGBA {
	blendChannel := func(from, to uint8) uint8 {
		return uint8(float64(from) + (float64(to)-float64(from))*weight + 0.5)
	}
	return color.RGBA{R: blendChannel(from.R, to.R), G: blendChannel(from.G, to.G), B: blendChannel(from.B, to.B), A: 255}
}
