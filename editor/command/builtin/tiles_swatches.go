package builtin

import (
	"fmt"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"github.com/rivo/uniseg"

	"tilery/editor/dialog"
	"tilery/internal/diag"
	"tilery/tilemap"
)

func newGlyphSwatches() dialog.Swatches {
	const glyphs = `.,:;'"^~-_=+*#%&@$!?/\|<>()[]{}·` +
		`ABCDEFGHIJKLMNOPQRSTUVWXYZ012345` +
		`abcdefghijklmnopqrstuvwxyz6789°•` +
		`█▓▒░▀▄▌▐■□▪▫▣▦▤▥◆◇◊○●◎◉◦▲▼◄►△▽≡≈` +
		`─│┌┐└┘├┤┬┴┼═║╔╗╚╝╠╣╦╩╬╭╮╰╯╱╲╳∴∵‥` +
		`☺☻♥♦♣♠♀♂♪♫☼★☆✦✿☂☠⚑⚷†‡§¶Ωπ∞¢£←↑→↓`
	return dialog.Swatches{Values: strings.Split(glyphs, ""), ColumnCount: 32}
}

// newColorSwatches returns a row with no colour and the greys, followed by rows of hues from dark to pale.
func newColorSwatches() dialog.Swatches {
	const columnCount = 24
	const greyCount = columnCount - 1
	colors := []string{""}
	for i := range greyCount {
		colors = append(colors, colorful.Hsv(0, 0, float64(i)/(greyCount-1)).Hex())
	}
	for _, row := range []struct{ saturation, value float64 }{
		{0.5, 0.2}, {0.6, 0.35}, {0.35, 0.5}, {0.7, 0.55}, {0.8, 0.75}, {0.85, 1}, {0.55, 0.95}, {0.25, 1},
	} {
		for i := range columnCount {
			colors = append(colors, colorful.Hsv(float64(i)*360/columnCount, row.saturation, row.value).Hex())
		}
	}
	return dialog.Swatches{Values: colors, ColumnCount: columnCount}
}

func checkGlyph(glyph string) error {
	if width := uniseg.StringWidth(glyph); width < 1 || width > 2 || diag.SanitizeLine(glyph) != glyph {
		return fmt.Errorf("a glyph must be one or two columns wide, and %q is not", glyph)
	}
	return nil
}

func checkColor(name string) error {
	if _, ok := tilemap.Color(name).RGB(); !ok && name != "" {
		return fmt.Errorf("%q is not a colour; type a name such as teal, or #rrggbb", name)
	}
	return nil
}
