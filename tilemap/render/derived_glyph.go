package render

import (
	"hash/fnv"
	"image"
	"image/color"

	"github.com/lucasb-eyer/go-colorful"

	"tilery/tilemap"
)

// minGlyphOpacity is the layer opacity below which a derived glyph only tints the tiles under
// it. A glyph is opaque, so that of a shadow would hide what it should darken.
const minGlyphOpacity = 0.5

// HasDerivedGlyph reports whether the text form of tile is derived from its sprite. That is
// the case if it has art, and neither a glyph nor a bg.
func HasDerivedGlyph(tile *tilemap.Tile) bool {
	return tile.Glyph == "" && tile.BG == "" && tile.Sprite.HasArt()
}

// DeriveTextForm returns tile itself or, if [HasDerivedGlyph] is true for it, a copy with a glyph
// and colours. It decodes the sprite's image. Art that cannot be loaded gives a question mark.
func DeriveTextForm(tile *tilemap.Tile) *tilemap.Tile {
	if !HasDerivedGlyph(tile) {
		return tile
	}
	form := newMissingArtForm(tile.Name)
	if frame, err := tile.Sprite.LoadFrame(0); err == nil {
		form = DeriveGlyph(frame.NRGBA)
	}
	derived := *tile
	derived.Glyph = form.Glyph
	derived.BG = form.BG
	if tile.FG == "" {
		derived.FG = form.FG
	}
	return &derived
}

// newMissingArtForm returns a question mark whose hue depends on tileName, so that tiles stay distinct.
func newMissingArtForm(tileName string) tilemap.Tile {
	hash := fnv.New32a()
	hash.Write([]byte(tileName))
	hue := float64(hash.Sum32() % 360 * 137 % 360) // the golden angle separates consecutive values
	return tilemap.Tile{
		Glyph: "?",
		FG:    tilemap.Color(colorful.Hsv(hue, 0.5, 0.7).Hex()),
		BG:    tilemap.Color(colorful.Hsv(hue, 0.5, 0.45).Hex()),
	}
}

// DeriveGlyph returns an unnamed tile whose glyph and colours approximate art. The glyph is two
// block characters, and each of their quadrants has the foreground or the background colour.
// The tile has no bg if much of art is transparent.
func DeriveGlyph(art *image.NRGBA) tilemap.Tile {
	const minVisibleAlpha, minQuadrantAlpha, minBackgroundAlpha = 0.03, 0.4, 0.75
	colors := sampleQuadrants(art)
	var mean premultipliedColor
	opaqueMask := 0
	for index, quadrant := range colors {
		mean.addWeighted(quadrant, 1.0/8)
		if quadrant[alpha] >= minQuadrantAlpha {
			opaqueMask |= 1 << index
		}
	}
	switch {
	case mean[alpha] < minVisibleAlpha:
		return tilemap.Tile{Glyph: " "}
	case opaqueMask == 0:
		return tilemap.Tile{Glyph: "·", FG: mean.toOpaqueColor()}
	case mean[alpha] < minBackgroundAlpha && opaqueMask != allQuadrants:
		return tilemap.Tile{Glyph: formatBlocks(opaqueMask), FG: mean.toOpaqueColor()}
	}
	foregroundMask, foreground, background := colors.splitByContrast()
	if foreground[alpha] < 0.01 || background[alpha] < 0.01 {
		return tilemap.Tile{Glyph: " ", BG: mean.toOpaqueColor()}
	}
	return tilemap.Tile{Glyph: formatBlocks(foregroundMask), FG: foreground.toOpaqueColor(), BG: background.toOpaqueColor()}
}

// premultipliedColor is red, green, blue and alpha, from 0 to 1, with premultiplied alpha.
type premultipliedColor [4]float64

// alpha is the index of the alpha channel.
const alpha = 3

func (c *premultipliedColor) addWeighted(other premultipliedColor, weight float64) {
	for channel := range c {
		c[channel] += other[channel] * weight
	}
}

// toOpaqueColor divides by alpha, so it also gives the mean colour of a sum.
func (c premultipliedColor) toOpaqueColor() tilemap.Color {
	return tilemap.Color(colorful.Color{R: c[0] / c[alpha], G: c[1] / c[alpha], B: c[2] / c[alpha]}.Clamped().Hex())
}

// quadrants are the colours of the eight quadrants of a glyph of two block characters. Each
// character has four: top left, top right, bottom left, bottom right. Bit i of a quadrant
// mask selects element i.
type quadrants [8]premultipliedColor

const allQuadrants = 1<<8 - 1

func sampleQuadrants(art *image.NRGBA) (colors quadrants) {
	const samplesPerSide, samplesPerQuadrant = 16, 32
	for sample := range tilemap.IteratePoints(image.Rect(0, 0, samplesPerSide, samplesPerSide)) {
		offset := image.Pt((2*sample.X+1)*art.Rect.Dx(), (2*sample.Y+1)*art.Rect.Dy()).Div(2 * samplesPerSide)
		red, green, blue, opacity := art.NRGBAAt(art.Rect.Min.X+offset.X, art.Rect.Min.Y+offset.Y).RGBA()
		channels := premultipliedColor{float64(red >> 8), float64(green >> 8), float64(blue >> 8), float64(opacity >> 8)}
		column, row := sample.X*4/samplesPerSide, sample.Y*2/samplesPerSide
		colors[column/2*4+row*2+column%2].addWeighted(channels, 1.0/255/samplesPerQuadrant)
	}
	return colors
}

// splitByContrast partitions q into the two groups with the highest between-group variance. It
// returns the mask of the group with less alpha, and the sum of each group. All results are zero
// if no partition has a visible contrast.
func (q *quadrants) splitByContrast() (foregroundMask int, foreground, background premultipliedColor) {
	const minContrast = 0.002
	var sums [allQuadrants + 1]premultipliedColor // by mask
	for index, quadrant := range q {
		for mask := range 1 << index {
			sums[mask|1<<index] = sums[mask]
			sums[mask|1<<index].addWeighted(quadrant, 1)
		}
	}
	bestContrast := minContrast
	for mask := 1; mask <= allQuadrants; mask++ {
		selected, others := sums[mask], sums[allQuadrants^mask]
		if selected[alpha] > others[alpha] || selected[alpha] == 0 {
			continue
		}
		contrast := 0.0
		for channel := range alpha {
			difference := selected[channel]/selected[alpha] - others[channel]/others[alpha]
			contrast += difference * difference * selected[alpha] * others[alpha] / (selected[alpha] + others[alpha])
		}
		if contrast > bestContrast {
			bestContrast = contrast
			foregroundMask, foreground, background = mask, selected, others
		}
	}
	return foregroundMask, foreground, background
}

// formatBlocks returns the two block characters that fill the quadrants in mask.
func formatBlocks(mask int) string {
	blocks := []rune(quadrantBlocks)
	return string([]rune{blocks[mask&15], blocks[mask>>4]})
}

// compositeStyledTile draws top, a derived text form, over the cell with the tint and the opacity of style.
func (c *Cell) compositeStyledTile(top Cell, style tilemap.LayerStyle, dimmed bool) {
	opacity := style.Opacity
	if tint, hasTint := style.Tint.NRGBA(); hasTint {
		top.FG = multiplyColors(top.FG, tint)
		top.BG = multiplyColors(top.BG, tint)
		opacity *= float64(tint.A) / 255
	}
	hasBackground := top.BG.A != 0
	if opacity >= minGlyphOpacity {
		below := c.AverageColor()
		top.FG = BlendColors(below, top.FG, opacity)
		if hasBackground {
			top.BG = BlendColors(below, top.BG, opacity)
		}
		c.compositeTile(top, dimmed)
		return
	}
	shade := top.AverageColor()
	if !hasBackground {
		shade = top.FG
		opacity *= top.EstimateCoverage()
	}
	if dimmed {
		shade = BlendColors(shade, DefaultBackground(), DimWeight)
	}
	c.FG = BlendColors(c.FG, shade, opacity)
	c.BG = BlendColors(c.BG, shade, opacity)
}

// multiplyColors keeps the alpha of base.
func multiplyColors(base color.RGBA, tint color.NRGBA) color.RGBA {
	multiply := func(a, b uint8) uint8 { return uint8(int(a) * int(b) / 255) }
	return color.RGBA{R: multiply(base.R, tint.R), G: multiply(base.G, tint.G), B: multiply(base.B, tint.B), A: base.A}
}
