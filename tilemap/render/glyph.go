package render

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"tilery/internal/diag"
	"tilery/tilemap"
)

// BlankGlyph is the text of a cell that shows only its background.
const BlankGlyph = "  "

// FitGlyph makes glyph printable, and truncates or pads it to two columns. A
// block, or a line that reaches the right edge, is extended so that walls join.
func FitGlyph(glyph string) string {
	text, width := "", 0
	clusters := uniseg.NewGraphemes(diag.SanitizeLine(glyph))
	for clusters.Next() && width+clusters.Width() <= 2 {
		if clusters.Width() > 0 {
			text += clusters.Str()
			width += clusters.Width()
		}
	}
	switch {
	case width == 0:
		return BlankGlyph
	case width == 2:
		return text
	case strings.ContainsAny(text, "█▓▒░▀▄"):
		return text + text
	case strings.ContainsAny(text, "─┌└├┬┴┼╭╰╶"):
		return text + "─"
	case strings.ContainsAny(text, "━┏┗┣┳┻╋╺"):
		return text + "━"
	case strings.ContainsAny(text, "═╔╚╠╦╩╬"):
		return text + "═"
	}
	return text + " "
}

// selectGlyph returns the glyph of tile or, if the renderer's output cannot show
// that, a substitute in ASCII.
func (r *TextRenderer) selectGlyph(tile *tilemap.Tile) string {
	isInvisible := r.Colorless && strings.TrimSpace(tile.Glyph) == ""
	switch {
	case !isInvisible && (!r.ASCII || isASCII(tile.Glyph)):
		return tile.Glyph
	case tile.ASCII != "" && isASCII(tile.ASCII):
		return tile.ASCII
	case tile.Solid:
		return "##"
	case isInvisible:
		return ""
	case tile.Layer == "" || tile.Layer == tilemap.Floor:
		return "."
	case tile.Name != "" && isASCII(tile.Name[:1]):
		return tile.Name[:1]
	}
	return "?"
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

// quadrantBlocks holds each quadrant block at the index that is its bit mask.
const quadrantBlocks = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"

// DecodeQuadrants returns the quadrants that a block character fills, as a bit
// mask: 1 is top left, 2 top right, 4 bottom left and 8 bottom right. ok is false
// if character is neither such a block nor a space.
func DecodeQuadrants(character rune) (mask uint, ok bool) {
	index := slices.Index([]rune(quadrantBlocks), character)
	return uint(max(index, 0)), index >= 0
}

// estimateCoverage returns the fraction of a cell that glyph draws in the foreground colour.
func estimateCoverage(glyph string) float64 {
	switch {
	case glyph == BlankGlyph:
		return 0
	case strings.Trim(glyph, quadrantBlocks) == "":
		quadrantCount := 0
		for _, character := range glyph {
			mask, _ := DecodeQuadrants(character)
			quadrantCount += bits.OnesCount(mask)
		}
		return float64(quadrantCount) / 8
	case strings.ContainsAny(glyph, ".,·'`"):
		return 0.2
	}
	return 0.65
}
