package terminal

import (
	"image/color"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"

	"tilery/internal/tui"
)

const (
	// minFullColorCount is the smallest palette in which tcell approximates RGB well.
	minFullColorCount = 256
	// brightBit distinguishes the bright half of the 16 ANSI colours.
	brightBit = 8
)

// convertStyle returns the closest match for style on a terminal with colorCount colours.
func convertStyle(style tui.Style, colorCount int) tcell.Style {
	result := tcell.StyleDefault.Bold(style.Bold).Underline(style.Underline)
	switch {
	case colorCount >= minFullColorCount:
		return result.Foreground(convertToRGBColor(style.FG)).Background(convertToRGBColor(style.BG))
	case colorCount < 8 || style.Standout:
		return result.Reverse(style.Standout).Dim(style.Dim && !style.Standout)
	}
	foreground, background := convertToANSIColor(style.FG), convertToANSIColor(style.BG)
	if max(style.BG.R, style.BG.G, style.BG.B) < 0x90 {
		background = tcell.ColorBlack // a dark tint would otherwise become a saturated colour
	}
	if colorCount < 16 {
		// Terminals with 8 colours show bold text in the bright colours.
		isBright := foreground&brightBit != 0 && foreground != tcell.ColorGray
		result = result.Bold(style.Bold || isBright)
		foreground &^= brightBit
		background &^= brightBit
	}
	if foreground == background {
		result = result.Dim(true)
		foreground = tcell.ColorBlack
		if background == tcell.ColorBlack {
			foreground = tcell.ColorSilver
		}
	}
	return result.Foreground(foreground).Background(background)
}

func convertToRGBColor(c color.RGBA) tcell.Color {
	return tcell.NewRGBColor(int32(c.R), int32(c.G), int32(c.B))
}

// convertToANSIColor chooses one of the 16 ANSI colours by hue. Choosing by
// distance would turn every unsaturated colour grey.
func convertToANSIColor(c color.RGBA) tcell.Color {
	maxChannel, minChannel := int(max(c.R, c.G, c.B)), int(min(c.R, c.G, c.B))
	chroma := maxChannel - minChannel
	isGray := 3*chroma <= maxChannel || maxChannel < 0x80 && 2*chroma <= maxChannel
	if isGray {
		grays := [...]tcell.Color{tcell.ColorBlack, tcell.ColorGray, tcell.ColorSilver, tcell.ColorSilver, tcell.ColorWhite}
		return grays[(maxChannel+0x10)/0x40]
	}
	paletteIndex := 0
	for bit, channel := range []uint8{c.R, c.G, c.B} {
		if 2*int(channel) > maxChannel+minChannel {
			paletteIndex |= 1 << bit
		}
	}
	if maxChannel >= 0xc0 {
		paletteIndex |= brightBit
	}
	return tcell.PaletteColor(paletteIndex)
}

// convertToASCII returns one ASCII character that resembles glyph, or "?".
func convertToASCII(glyph string) string {
	character, _ := utf8.DecodeRuneInString(glyph)
	if character <= unicode.MaxASCII {
		return glyph[:1]
	}
	// Each group is an ASCII character followed by the characters that it replaces.
	for _, group := range []string{
		"-─━═–—", "|│┃║▌▐▏", "+╭╮╰╯┌┐└┘├┤┬┴┼", "#█▓▒▀▄■▪", ".·…░", ">▶▸►›→»", "<◀◂◄‹←«", "^▲▴↑", "v▼▾↓✓✔",
		"*●◉•★◆", "o○◌☆◇□", "x×✗✘", "!⚠", "=‖⏸", "'‘’", `"“”`,
	} {
		if strings.ContainsRune(group, character) {
			return group[:1]
		}
	}
	return "?"
}
