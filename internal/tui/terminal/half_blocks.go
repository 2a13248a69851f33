package terminal

import (
	"image"
	"image/color"
	"strconv"

	"tilery/internal/tui"
)

// halfBlockEncoder encodes the cells of half-block images for a true-colour terminal. Nearly each of them has
// its own colours, and tcell would interpret a terminfo program and reset all attributes for each.
type halfBlockEncoder struct {
	output []byte
	// cursor and style are the terminal's after output. style has only colours, and the zero colour is unknown.
	cursor image.Point
	style  tui.Style
}

// isHalfBlock reports whether cell has the form that [tui.Canvas.DrawImage] gives it without graphics.
func isHalfBlock(cell tui.Cell) bool {
	upper, lower := cell.Style.FG, cell.Style.BG
	isPlain := cell.Style == tui.Style{FG: upper, BG: lower} && upper.A != 0 && lower.A != 0
	return isPlain && (cell.Text == "▀" || cell.Text == " " && upper == lower)
}

// addCell appends cell, for which isHalfBlock is true, at position.
func (e *halfBlockEncoder) addCell(position image.Point, cell tui.Cell) {
	if len(e.output) == 0 {
		e.output = append(e.output, "\x1b[m"...)
		e.cursor = image.Pt(-1, -1)
		e.style = tui.Style{}
	}
	if position != e.cursor {
		e.appendNumbers("\x1b[", 'H', position.Y+1, position.X+1)
	}
	if cell.Text != " " && cell.Style.FG != e.style.FG {
		e.appendColor("\x1b[38;2;", cell.Style.FG)
		e.style.FG = cell.Style.FG
	}
	if cell.Style.BG != e.style.BG {
		e.appendColor("\x1b[48;2;", cell.Style.BG)
		e.style.BG = cell.Style.BG
	}
	e.output = append(e.output, cell.Text...)
	e.cursor = position.Add(image.Pt(1, 0))
}

func (e *halfBlockEncoder) appendColor(prefix string, c color.RGBA) {
	e.appendNumbers(prefix, 'm', int(c.R), int(c.G), int(c.B))
}

// appendNumbers appends a control sequence whose parameters end with numbers.
func (e *halfBlockEncoder) appendNumbers(prefix string, finalByte byte, numbers ...int) {
	e.output = append(e.output, prefix...)
	for _, number := range numbers {
		e.output = append(strconv.AppendInt(e.output, int64(number), 10), ';')
	}
	e.output[len(e.output)-1] = finalByte
}

// takeOutput returns the encoding of the cells that were added since the previous call. It is valid until the next addCell.
func (e *halfBlockEncoder) takeOutput() []byte {
	output := e.output
	e.output = output[:0]
	return output
}

// canEncodeHalfBlocks reports whether t.halfBlocks may write cells in place of tcell. The caller holds t.mutex.
func (t *Terminal) canEncodeHalfBlocks() bool {
	return t.connection != nil && t.display == nil && t.colorCount > minFullColorCount && !t.asciiOnly && t.device.CharacterSet() == "UTF-8"
}

// routeCell passes the changed cell at position to t.halfBlocks if it is a half block, and locks it so that tcell
// does not write it too. It unlocks any other cell.
func (t *Terminal) routeCell(position image.Point, cell tui.Cell) {
	isEncoded := isHalfBlock(cell)
	t.device.LockRegion(position.X, position.Y, 1, 1, isEncoded)
	if isEncoded {
		t.halfBlocks.addCell(position, cell)
	}
}
