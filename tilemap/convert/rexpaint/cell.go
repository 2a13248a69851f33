package rexpaint

import (
	"encoding/binary"
	"fmt"
	"image/color"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"tilery/tilemap"
)

const (
	// controlGlyphs are the CP437 glyphs of codes 0 to 31, which charmap decodes as control characters.
	controlGlyphs = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
	houseCode     = 127
	maxCP437Code  = 255
)

// cell is a cell as the file stores it: a four-byte code, a foreground and a background.
type cell [10]byte

// getTransparentColor returns magenta, the background of a transparent cell.
func getTransparentColor() color.RGBA { return color.RGBA{255, 0, 255, 255} }

func newCell(code uint32, foreground, background color.RGBA) cell {
	c := cell{4: foreground.R, foreground.G, foreground.B, background.R, background.G, background.B}
	binary.LittleEndian.PutUint32(c[:], code)
	return c
}

func newEmptyCell() cell { return newCell(' ', color.RGBA{}, getTransparentColor()) }

func (c cell) code() uint32              { return binary.LittleEndian.Uint32(c[:]) }
func (c cell) foreground() tilemap.Color { return tilemap.Color(fmt.Sprintf("#%x", c[4:7])) }
func (c cell) background() tilemap.Color { return tilemap.Color(fmt.Sprintf("#%x", c[7:])) }

func (c cell) isTransparent() bool { return color.RGBA{c[7], c[8], c[9], 255} == getTransparentColor() }

func (c cell) decodeGlyph() string {
	switch code := c.code(); {
	case code < ' ':
		return string([]rune(controlGlyphs)[code])
	case code == houseCode:
		return "⌂"
	case code == maxCP437Code: // a no-break space
		return " "
	case code > maxCP437Code:
		return "?"
	default:
		return string(charmap.CodePage437.DecodeByte(byte(code)))
	}
}

// encodeGlyph returns the code of the first character of glyph, if CP437 has it.
func encodeGlyph(glyph string) (code uint32, ok bool) {
	character, _ := utf8.DecodeRuneInString(glyph + " ")
	if index := slices.Index([]rune(controlGlyphs), character); index > 0 {
		return uint32(index), true
	}
	if character == '⌂' {
		return houseCode, true
	}
	encoded, ok := charmap.CodePage437.EncodeRune(character)
	return uint32(encoded), ok
}
