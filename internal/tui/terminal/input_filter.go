package terminal

import (
	"fmt"
	"image"
	"strings"

	"tilery/internal/tui"
)

// inputFilter removes the replies to the probe from a terminal's input, since tcell would read
// one of them as F4. It also converts mouse reports from pixels to cells.
type inputFilter struct {
	probe probe
	// mouseCellPixels is the size of a cell while the mouse is reported in pixels, and otherwise zero.
	mouseCellPixels image.Point
	// mouseSamples has an entry for each converted report whose event has not been handled.
	mouseSamples []mouseSample

	partialReport string // the end of the previous chunk, which was held back
	isAfterEscape bool   // the previous chunk ended with an ESC, which was passed on
}

type mouseSample struct{ cell, pixelOffset image.Point }

// filterInput returns the part of chunk that is for tcell, and the queries to send to the terminal.
func (f *inputFilter) filterInput(chunk []byte) (input []byte, query string) {
	text := f.partialReport + string(chunk)
	isEscapeRepeated := f.isAfterEscape && startsWithReport("\x1b"+text)
	if isEscapeRepeated {
		// The ESC began a report. This makes it a string terminator, which tcell ignores.
		input = append(input, '\\')
		text = "\x1b" + text
	}
	f.partialReport = ""
	if partial := partialReportPattern.FindStringIndex(text); partial != nil {
		text, f.partialReport = text[:partial[0]], text[partial[0]:]
	}
	f.isAfterEscape = f.partialReport == "" && strings.HasSuffix(text, "\x1b")

	filtered := reportPattern.ReplaceAllStringFunc(text, func(report string) string {
		if strings.HasPrefix(report, "\x1b[<") {
			return f.convertMouseReport(report)
		}
		query += f.probe.handleReply(report)
		return ""
	})
	return append(input, filtered...), query
}

// startsWithReport reports whether text starts with a report, or with more of one than could be
// the Esc key followed by another.
func startsWithReport(text string) bool {
	if match := reportPattern.FindStringIndex(text); match != nil && match[0] == 0 {
		return true
	}
	match := partialReportPattern.FindStringIndex(text)
	return match != nil && match[0] == 0 && len(text) > len("\x1b[")
}

func (f *inputFilter) convertMouseReport(report string) string {
	// kitty sets this bit in the button number to say that the pointer has left the window.
	const leftWindowBit = 256
	if f.mouseCellPixels == (image.Point{}) {
		return report
	}
	numbers := parseNumbers(report)
	button, pixel := numbers[0], image.Pt(numbers[1], numbers[2])
	if button&leftWindowBit != 0 {
		return ""
	}
	if !f.probe.hasKitty {
		pixel = pixel.Sub(image.Pt(1, 1)) // xterm counts pixels from 1, and kitty from 0
	}
	pixel = image.Pt(max(pixel.X, 0), max(pixel.Y, 0))
	cell := tui.FindGridCell(pixel, f.mouseCellPixels)
	f.mouseSamples = append(f.mouseSamples, mouseSample{cell, pixel.Sub(tui.MultiplyPoints(cell, f.mouseCellPixels))})
	return fmt.Sprintf("\x1b[<%d;%d;%d%s", button, cell.X+1, cell.Y+1, report[len(report)-1:])
}

// takePixelOffset removes the oldest sample, and returns its offset if it is in cell. It is not
// if tcell has clipped a position outside the screen.
func (f *inputFilter) takePixelOffset(cell image.Point) (offset image.Point, ok bool) {
	if len(f.mouseSamples) == 0 {
		return image.Point{}, false
	}
	oldest := f.mouseSamples[0]
	f.mouseSamples = f.mouseSamples[1:]
	return oldest.pixelOffset, oldest.cell == cell
}
