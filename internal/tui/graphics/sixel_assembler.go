package graphics

import "image"

// sixelAssembler joins patches into one sixel image. Its zero value is empty.
type sixelAssembler struct {
	bands  [][]patchBand
	colors colorTable
	// colorIndices holds the palette of each patch, as indices of colors.
	colorIndices []int32
	// passes holds the present band's output for each colour register.
	passes     []colorPass
	usedPasses []int
}

// patchBand is one band of a patch in the image.
type patchBand struct {
	patch         *patch
	segments      []segment
	x             int
	paletteOffset int // into colorIndices
}

// colorPass is one pass over a band, from left to right, in one colour.
type colorPass struct {
	sixels []byte
	endX   int // 0 if the pass is unused
}

// addPatch adds source to the image, with its top left corner in column x of firstBand.
func (a *sixelAssembler) addPatch(source *patch, x, firstBand int) {
	paletteOffset := len(a.colorIndices)
	for _, packed := range source.palette {
		a.colorIndices = append(a.colorIndices, a.colors.addColor(packed))
	}
	for len(a.bands) < firstBand+len(source.bandEnds) {
		a.bands = append(a.bands, nil)
	}
	bandStart := int32(0)
	for offset, bandEnd := range source.bandEnds {
		band := &a.bands[firstBand+offset]
		*band = append(*band, patchBand{source, source.segments[bandStart:bandEnd], x, paletteOffset})
		bandStart = bandEnd
	}
}

// flushImage appends the sequence that paints the patches at the cursor, as an image of size
// pixels and at most maxColorCount colours, and empties the assembler. The pixels that no patch
// covers keep what is on the screen.
func (a *sixelAssembler) flushImage(output []byte, size image.Point, maxColorCount int) []byte {
	palette := a.colors.buildPalette(maxColorCount)
	for len(a.passes) < len(palette) {
		a.passes = append(a.passes, colorPass{})
	}
	output = appendNumber(output, "\x1bP0;1q\"1;1;", size.X)
	output = appendNumber(output, ";", size.Y)
	for register, packed := range palette {
		output = append(appendNumber(output, "#", register), ";2"...)
		for channel := range 3 {
			percentage := (getChannel(packed, channel)*100 + 127) / 255
			output = appendNumber(output, ";", percentage)
		}
	}
	for index := 0; index < len(a.bands) && index*bandHeight < size.Y; index++ {
		if index > 0 {
			output = append(output, '-')
		}
		output = a.appendBand(output, a.bands[index])
		clear(a.bands[index])
		a.bands[index] = a.bands[index][:0]
	}
	a.colors.clearColors()
	a.colorIndices = a.colorIndices[:0]
	return append(output, stringTerminator...)
}

func (a *sixelAssembler) appendBand(output []byte, parts []patchBand) []byte {
	a.usedPasses = a.usedPasses[:0]
	passes, registers := a.passes, a.colors.paletteIndices
	for _, part := range parts {
		colorIndices, patchSixels := a.colorIndices[part.paletteOffset:], part.patch.sixels
		for _, current := range part.segments {
			register := registers[colorIndices[current.paletteIndex]]
			pass, startX := &passes[register], part.x+int(current.startX)
			sixels, gap := pass.sixels, startX-pass.endX
			if pass.endX == 0 {
				a.usedPasses = append(a.usedPasses, register)
			}
			if gap < 0 { // as when the band has two rows of tiles
				sixels = append(sixels, '$')
				gap = startX
			}
			if gap > 0 {
				sixels = appendRepeated(sixels, emptySixel, gap)
			}
			sixels = append(sixels, patchSixels[current.startOffset:current.endOffset]...)
			pass.sixels = sixels
			pass.endX = part.x + int(current.endX)
		}
	}
	for index, register := range a.usedPasses {
		if index > 0 {
			output = append(output, '$')
		}
		pass := &a.passes[register]
		output = append(appendNumber(output, "#", register), pass.sixels...)
		*pass = colorPass{sixels: pass.sixels[:0]}
	}
	return output
}
