package raster

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"

	"tilery/tilemap"
	"tilery/tilemap/render"
)

const fullOpacity = 255

// convertOpacity converts an opacity from 0 to 1 to one from 0 to fullOpacity.
func convertOpacity(opacity float64) uint8 { return uint8(int(min(max(opacity, 0), 1)*256) * 255 >> 8) }

// multiplyChannels returns a*b/255.
func multiplyChannels(a, b uint8) uint8 { return divideBy255(uint32(a) * uint32(b)) }

func divideBy255(value uint32) uint8 { return uint8((value + value>>8 + 0x80) >> 8) }

func divideBy257(value uint32) uint8 { return uint8(min((value+128)/257, 255)) }

func divideBy65535(value uint32) uint32 { return (value + value>>16 + 0x8000) >> 16 }

// premultiplyInPlace converts the pixels of source, which must not be used afterwards.
func premultiplyInPlace(source *image.NRGBA) *image.RGBA {
	for i := 0; i < len(source.Pix); i += 4 {
		pixel := source.Pix[i : i+4]
		for channel := range 3 {
			pixel[channel] = multiplyChannels(pixel[channel], pixel[3])
		}
	}
	return (*image.RGBA)(source)
}

// coloring is how the colours of art are changed.
type coloring struct {
	tint     tilemap.Color
	isDimmed bool
}

func (c coloring) recolorImage(target *image.RGBA) {
	tint, hasTint := c.tint.NRGBA()
	if hasTint && tint != (color.NRGBA{255, 255, 255, 255}) {
		for i := 0; i < len(target.Pix); i += 4 {
			tintPixel(target.Pix[i:i+4], tint)
		}
	}
	if !c.isDimmed {
		return
	}
	background := render.DefaultBackground()
	for i := 0; i < len(target.Pix); i += 4 {
		pixel := target.Pix[i : i+4]
		for channel, value := range [3]uint8{background.R, background.G, background.B} {
			pixel[channel] = interpolateChannel(pixel[channel], multiplyChannels(value, pixel[3]), convertOpacity(render.DimWeight))
		}
	}
}

// tintPixel tints a premultiplied pixel as Tiled does: it multiplies it by the opaque tint,
// which also fills in its transparency, and then restores its alpha.
func tintPixel(pixel []uint8, tint color.NRGBA) {
	alpha := pixel[3]
	for channel, factor := range [3]uint8{tint.R, tint.G, tint.B} {
		multiplied := multiplyChannels(pixel[channel]+(255-alpha), factor)
		pixel[channel] = multiplyChannels(multiplyChannels(multiplied, alpha), tint.A)
	}
	pixel[3] = multiplyChannels(alpha, tint.A)
}

// widePixel is a premultiplied pixel with 16 bits a channel. Qt blends at that precision.
type widePixel [4]uint32

// flipRoundingLoss is what each channel of a widePixel loses in Qt when its tile is flipped: one
// for each axis along which it is resampled. That changes how some translucent pixels are rounded.
const flipRoundingLoss = 2

func widenPixel(pixel [4]uint8, loss uint32) (result widePixel) {
	for channel, value := range pixel {
		result[channel] = max(uint32(value)*257, loss) - loss
	}
	return result
}

// blendRow composites the premultiplied pixels of source over the straight ones of target.
func blendRow(target, source []uint8, opacity uint8, loss uint32) {
	for i := 0; i+4 <= len(source); i += 4 {
		pixel := binary.LittleEndian.Uint32(source[i:])
		switch alpha := uint8(pixel >> 24); {
		case alpha == 0:
		case alpha&opacity == 255:
			binary.LittleEndian.PutUint32(target[i:], pixel)
		default:
			blendPixel((*[4]uint8)(target[i:]), widenPixel([4]uint8(source[i:]), loss), opacity)
		}
	}
}

// blendPixel composites source over the straight pixel target, and rounds as Qt does.
func blendPixel(target *[4]uint8, source widePixel, opacity uint8) {
	if opacity != fullOpacity {
		for channel, value := range source {
			source[channel] = divideBy65535(value * uint32(opacity) * 257)
		}
	}
	transmittance := 65535 - source[3]
	if target[3] == 255 {
		for channel := range 3 {
			target[channel] = divideBy257(source[channel] + divideBy65535(uint32(target[channel])*257*transmittance))
		}
		return
	}
	targetAlpha := uint32(target[3]) * 257
	alpha := source[3] + divideBy65535(targetAlpha*transmittance)
	if divideBy257(alpha) == 0 {
		return
	}
	scale := 255 * float32(1/float32(alpha))
	for channel := range 3 {
		below := uint32(target[channel]) * 257 * targetAlpha >> 16
		value := source[channel] + divideBy65535(below*transmittance)
		target[channel] = uint8(min(math.RoundToEven(float64(float32(value)*scale)), 255))
	}
	target[3] = divideBy257(alpha)
}

// interpolateChannel returns from at a weight of 0, and to at a weight of 255.
func interpolateChannel(from, to, weight uint8) uint8 {
	return divideBy255(uint32(from)*uint32(255-weight) + uint32(to)*uint32(weight))
}

// fillRect sets the bytes of each pixel of area to those of fill.
func fillRect(target *image.NRGBA, area image.Rectangle, fill color.RGBA) {
	area = area.Intersect(target.Rect)
	if area.Empty() {
		return
	}
	firstRow := getRow(target, area, area.Min.Y)
	for i := 0; i < len(firstRow); i += 4 {
		*(*[4]uint8)(firstRow[i:]) = [4]uint8{fill.R, fill.G, fill.B, fill.A}
	}
	for y := area.Min.Y + 1; y < area.Max.Y; y++ {
		copy(getRow(target, area, y), firstRow)
	}
}

// blendRect composites fill, which is opaque, over area with a strength from 0 to 1.
func blendRect(target *image.NRGBA, area image.Rectangle, fill color.RGBA, strength float64) {
	area = area.Intersect(target.Rect)
	source := widenPixel([4]uint8{fill.R, fill.G, fill.B, 255}, 0)
	opacity := convertOpacity(strength)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := getRow(target, area, y)
		for i := 0; i < len(row); i += 4 {
			blendPixel((*[4]uint8)(row[i:]), source, opacity)
		}
	}
}

// getRow returns the bytes of the pixels of area, which must be inside target, in row y.
func getRow(target *image.NRGBA, area image.Rectangle, y int) []uint8 {
	return target.Pix[target.PixOffset(area.Min.X, y):][:4*area.Dx()]
}
