package raster

import (
	"image"
	"slices"
	"strings"

	"codeberg.org/go-fonts/dejavu/dejavusansmono"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"tilery/tilemap"
	"tilery/tilemap/render"
)

// maxCoverage is the coverage of a pixel that is wholly inside a glyph. With so
// few levels of anti-aliasing, a frame usually fits the 256 colours of a GIF.
const maxCoverage = 6

// glyphCache rasterizes the text of each cell once.
type glyphCache struct {
	cellSize image.Point
	face     font.Face
	masks    map[string][]uint8
}

func newGlyphCache(cellSize image.Point) *glyphCache {
	// Neither call can fail, because the font is embedded.
	parsedFont, _ := opentype.Parse(dejavusansmono.TTF)
	face, _ := opentype.NewFace(parsedFont, &opentype.FaceOptions{Size: float64(min(cellSize.X, cellSize.Y)) * 0.86, DPI: 72})
	return &glyphCache{cellSize: cellSize, face: face, masks: map[string][]uint8{}}
}

// getMask returns the coverage of each pixel of a cell that shows glyph, in row
// order. It returns nil if the font cannot draw glyph.
func (c *glyphCache) getMask(glyph string) []uint8 {
	mask, ok := c.masks[glyph]
	if !ok {
		withoutVariationSelectors := strings.NewReplacer("\ufe0e", "", "\ufe0f", "").Replace(glyph)
		mask = c.drawMask([]rune(withoutVariationSelectors))
		c.masks[glyph] = mask
	}
	return mask
}

func (c *glyphCache) drawMask(characters []rune) []uint8 {
	columnWidth := c.cellSize.X / 2
	left := 0
	isSingle := len(characters) == 1 || characters[1] == ' '
	joinsNeighbors := characters[0] >= '─' && characters[0] <= '▟' // box drawing and block elements
	if isSingle && !joinsNeighbors {
		characters = characters[:1]
		left = columnWidth / 2 // centred
	}
	if len(characters) > 2 { // combining marks and joiners need a text shaper
		return nil
	}
	mask := image.NewAlpha(image.Rectangle{Max: c.cellSize})
	for i, character := range characters {
		column := image.Rect(left+i*c.cellSize.X/2, 0, left+(i+1)*c.cellSize.X/2, c.cellSize.Y)
		if !drawBlockElement(mask, column, character) && !c.drawCharacter(mask, column, character) {
			return nil
		}
	}
	for i, alpha := range mask.Pix {
		mask.Pix[i] = uint8((int(alpha)*maxCoverage + 127) / 255)
	}
	return mask.Pix
}

// drawCharacter centres character in column, and reports whether the font has it.
func (c *glyphCache) drawCharacter(mask *image.Alpha, column image.Rectangle, character rune) bool {
	advance, ok := c.face.GlyphAdvance(character)
	if !ok {
		return false
	}
	fontSize := min(c.cellSize.X, c.cellSize.Y)
	baseline := fixed.Point26_6{
		X: fixed.I(column.Min.X) + (fixed.I(column.Dx())-advance)/2,
		Y: fixed.I((c.cellSize.Y-fontSize)/2 + fontSize*4/5),
	}
	drawer := font.Drawer{Dst: mask, Src: image.Opaque, Face: c.face, Dot: baseline}
	drawer.DrawString(string(character))
	return true
}

// drawBlockElement draws character if it is a quadrant block or a shade, and
// reports whether it is. Like terminals, it avoids the font, which leaves seams
// between cells.
func drawBlockElement(mask *image.Alpha, column image.Rectangle, character rune) bool {
	quadrants, isBlock := render.DecodeQuadrants(character)
	shadeLevel := slices.Index([]rune(" ░▒▓"), character)
	if !isBlock && shadeLevel < 0 {
		return false
	}
	ditherThresholds := [2][2]int{{0, 2}, {3, 1}}
	dotSize := max(column.Dx()/8, 1)
	for pixel := range tilemap.IteratePoints(column.Intersect(mask.Rect)) {
		quadrantX := 2 * (pixel.X - column.Min.X) / column.Dx()
		quadrantY := 2 * pixel.Y / column.Dy()
		isInQuadrant := quadrants&(1<<(2*quadrantY+quadrantX)) != 0
		isInShade := ditherThresholds[pixel.Y/dotSize%2][pixel.X/dotSize%2] < shadeLevel
		if isInQuadrant || isInShade {
			mask.Pix[mask.PixOffset(pixel.X, pixel.Y)] = 255
		}
	}
	return true
}
