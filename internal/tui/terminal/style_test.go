package terminal

import (
	"image/color"
	"testing"

	"pgregory.net/rapid"

	"tilery/internal/tui"
)

func TestForegroundDiffersFromBackgroundInSmallPalettes(t *testing.T) {
	colors := rapid.Custom(func(t *rapid.T) color.RGBA {
		return color.RGBA{R: rapid.Byte().Draw(t, "red"), G: rapid.Byte().Draw(t, "green"), B: rapid.Byte().Draw(t, "blue"), A: 255}
	})
	rapid.Check(t, func(t *rapid.T) {
		colorCount := rapid.SampledFrom([]int{8, 16}).Draw(t, "colorCount")
		style := tui.Style{FG: colors.Draw(t, "foreground"), BG: colors.Draw(t, "background")}
		//nolint:staticcheck // version 2 of tcell has no other way to read a style
		foreground, background, _ := convertStyle(style, colorCount).Decompose()
		if foreground == background || int(foreground&0xff) >= colorCount {
			t.Fatalf("got %v on %v", foreground, background)
		}
	})
}
