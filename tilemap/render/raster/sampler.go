package raster

import (
	"image"
	"math"

	"tilery/tilemap"
)

// fixedOne is 1 in the 16.16 fixed-point coordinates with which pixels are interpolated.
const fixedOne = 1 << 16

// sampler computes the output pixels of a frame that is scaled, rotated or repeated.
type sampler struct {
	source   *image.RGBA
	isOpaque bool
	geometry geometry
	// perColumn and perRow are how far the position in source moves for one output pixel.
	perColumn, perRow vector
}

func newSampler(source *bitmap, geometry geometry) *sampler {
	determinant := geometry.xAxis.x*geometry.yAxis.y - geometry.xAxis.y*geometry.yAxis.x
	return &sampler{
		source:    source.pixels,
		isOpaque:  source.isOpaque,
		geometry:  geometry,
		perColumn: vector{geometry.yAxis.y / determinant, -geometry.xAxis.y / determinant},
		perRow:    vector{-geometry.yAxis.x / determinant, geometry.xAxis.x / determinant},
	}
}

// locatePixel returns the position in the source of the centre of the output pixel x,y.
func (s *sampler) locatePixel(x, y int) vector {
	deltaX, deltaY := float64(x)+0.5-s.geometry.origin.x, float64(y)+0.5-s.geometry.origin.y
	return vector{deltaX*s.perColumn.x + deltaY*s.perRow.x, deltaX*s.perColumn.y + deltaY*s.perRow.y}
}

// findSpan returns the range of the output pixels in row y whose centres are inside the frame.
func (s *sampler) findSpan(y int) (start, end int) {
	low, high := float64(s.geometry.bounds.Min.X), float64(s.geometry.bounds.Max.X)
	restrictToFrame := func(atColumnZero, perColumn float64, length int) {
		first, last := -atColumnZero/perColumn, (float64(length)-atColumnZero)/perColumn
		low, high = max(low, min(first, last)), min(high, max(first, last))
	}
	if s.perColumn.x != 0 && s.perColumn.y != 0 { // otherwise the frame fills its bounds
		position := s.locatePixel(0, y)
		restrictToFrame(position.x, s.perColumn.x, s.source.Rect.Dx())
		restrictToFrame(position.y, s.perColumn.y, s.source.Rect.Dy())
	}
	return int(math.Ceil(low)), int(math.Ceil(high))
}

// blendRow composites the output pixels from left,y to the right over the pixels in target.
func (s *sampler) blendRow(target []uint8, left, y int, opacity uint8) {
	if !s.geometry.isSmooth {
		var buffer [4 * 64]uint8
		for offset := 0; offset < len(target); offset += len(buffer) {
			samples := buffer[:min(len(buffer), len(target)-offset)]
			s.sampleNearest(samples, left+offset/4, y)
			blendRow(target[offset:], samples, opacity, 0)
		}
		return
	}
	// Like Qt, step in fixed point from the start of the span, in the frame as it was before its flips.
	start, end := s.findSpan(y)
	size := s.source.Rect.Size()
	firstColumn := max(start, s.geometry.firstColumn)
	position := s.locatePixel(firstColumn, y)
	startU, stepU := convertToFixed(position.x, s.perColumn.x, size.X, s.geometry.flip&tilemap.FlipHorizontal != 0)
	startV, stepV := convertToFixed(position.y, s.perColumn.y, size.Y, s.geometry.flip&tilemap.FlipVertical != 0)
	for x := max(left, start); x < min(left+len(target)/4, end); x++ {
		stepCount := int64(x - firstColumn)
		sample := s.interpolatePixel(startU+stepCount*stepU, startV+stepCount*stepV)
		pixel := (*[4]uint8)(target[4*(x-left):])
		if s.isOpaque && opacity == fullOpacity { // interpolation makes the sample very slightly translucent
			*pixel = [4]uint8{}
		}
		blendPixel(pixel, sample, opacity)
	}
}

// convertToFixed converts a coordinate on an axis of that length, and its step, to fixed point.
// In the result, whole values are the centres of pixels.
func convertToFixed(coordinate, step float64, length int, isMirrored bool) (fixedCoordinate, fixedStep int64) {
	if isMirrored {
		coordinate, step = float64(length)-coordinate, -step
	}
	return int64(coordinate*fixedOne-1) - fixedOne/2, int64(step * fixedOne)
}

// sampleNearest fills row with the output pixels from left,y to the right, without interpolation.
func (s *sampler) sampleNearest(row []uint8, left, y int) {
	clear(row)
	start, end := s.findSpan(y)
	size := s.source.Rect.Size()
	for x := max(left, start); x < min(left+len(row)/4, end); x++ {
		position := s.locatePixel(x, y)
		column, line := int(math.Floor(position.x)), int(math.Floor(position.y))
		if s.geometry.repeatsX {
			column -= divideFloor(column, size.X) * size.X
		}
		if s.geometry.repeatsY {
			line -= divideFloor(line, size.Y) * size.Y
		}
		*(*[4]uint8)(row[4*(x-left):]) = s.getPixel(column, line, 0)
	}
}

// getPixel returns the pixel of the source that is nearest to x,y, after mirroring by flip.
func (s *sampler) getPixel(x, y int, flip tilemap.Flip) [4]uint8 {
	size := s.source.Rect.Max
	pixel := flip.TransformPoint(tilemap.ClampPoint(image.Pt(x, y), size), size)
	return [4]uint8(s.source.Pix[pixel.Y*s.source.Stride+4*pixel.X:])
}

// interpolatePixel interpolates bilinearly at the fixed-point position u,v.
func (s *sampler) interpolatePixel(u, v int64) (result widePixel) {
	x, y := int(u>>16), int(v>>16)
	flip := s.geometry.flip
	topLeft, topRight := s.getPixel(x, y, flip), s.getPixel(x+1, y, flip)
	bottomLeft, bottomRight := s.getPixel(x, y+1, flip), s.getPixel(x+1, y+1, flip)
	weightX, weightY := uint32(uint16(u)), uint32(uint16(v))
	interpolate := func(from, to, weight uint32) uint32 { return from*(fixedOne-weight)>>16 + to*weight>>16 }
	for channel := range result {
		left := interpolate(uint32(topLeft[channel])*257, uint32(bottomLeft[channel])*257, weightY)
		right := interpolate(uint32(topRight[channel])*257, uint32(bottomRight[channel])*257, weightY)
		result[channel] = interpolate(left, right, weightX)
	}
	return result
}
