package tuitest

import (
	"fmt"
	"image"
	"image/color"
	"strings"

	"tilery/internal/tui"
)

// The limits of xterm.
const (
	sixelRegisterCount = 256
	maxSixelSide       = 1000
)

// decodeSixel paints the content of a device control string at the cursor.
func (e *Emulator) decodeSixel(text string) error {
	data, isTransparent := strings.CutPrefix(text, "0;1q")
	if !isTransparent {
		return fmt.Errorf("%.20q is not a sixel image with a transparent background", text)
	}
	origin := tui.MultiplyPoints(e.cursor, e.cellPixels)
	allowed := tui.ScaleRectangle(image.Rect(0, 0, e.size.X, e.size.Y-1), e.cellPixels) // the last row would scroll
	var bounds image.Rectangle
	var registers [sixelRegisterCount]color.NRGBA
	var selected color.NRGBA
	position, repeatCount := origin, 1
	for data != "" {
		command := data[0]
		rest := strings.TrimLeft(data[1:], "0123456789;")
		parameters := parseParameters(data[1 : len(data)-len(rest)])
		data = rest
		switch {
		case command == '"' && len(parameters) == 4 && max(parameters[2], parameters[3]) <= maxSixelSide:
			bounds = image.Rect(0, 0, parameters[2], parameters[3]).Add(origin)
			if !bounds.In(allowed) {
				return fmt.Errorf("the sixel image at %v is outside %v", bounds, allowed)
			}
		case command == '#' && parameters[0] < sixelRegisterCount:
			if len(parameters) == 5 {
				convert := func(index int) uint8 { return uint8((parameters[index]*255 + 50) / 100) }
				registers[parameters[0]] = color.NRGBA{R: convert(2), G: convert(3), B: convert(4), A: 255}
			}
			selected = registers[parameters[0]]
		case command == '!':
			repeatCount = parameters[0]
		case command == '$':
			position.X = origin.X
		case command == '-':
			position = image.Pt(origin.X, position.Y+6)
		case command >= '?' && command <= '~':
			if !e.paintSixels(command-'?', position, repeatCount, selected, bounds) {
				return fmt.Errorf("the sixel at %v is outside its image, %v", position, bounds)
			}
			position.X += repeatCount
			repeatCount = 1
		default:
			return fmt.Errorf("invalid sixel command %q with %v", command, parameters)
		}
	}
	return nil
}

// paintSixels paints count columns with the bits of mask, and reports whether all are inside bounds.
func (e *Emulator) paintSixels(mask byte, start image.Point, count int, fill color.NRGBA, bounds image.Rectangle) bool {
	for row := range 6 {
		for column := 0; column < count && mask>>row&1 != 0; column++ {
			position := start.Add(image.Pt(column, row))
			if !position.In(bounds) {
				return false
			}
			e.sixelPixels.SetNRGBA(position.X, position.Y, fill)
		}
	}
	return true
}
