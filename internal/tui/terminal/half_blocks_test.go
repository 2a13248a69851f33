package terminal

import (
	"image"
	"image/color"
	"testing"

	"tilery/internal/tui"
)

func TestHalfBlocksRepeatNoColorOrPosition(t *testing.T) {
	red, blue := color.RGBA{R: 255, A: 255}, color.RGBA{B: 9, A: 255}
	var encoder halfBlockEncoder
	for range 2 { // tcell changes the terminal's state between frames
		encoder.addCell(image.Pt(1, 0), tui.Cell{Text: "▀", Style: tui.Style{FG: red, BG: blue}})
		encoder.addCell(image.Pt(2, 0), tui.Cell{Text: " ", Style: tui.Style{FG: blue, BG: blue}})
		encoder.addCell(image.Pt(0, 1), tui.Cell{Text: "▀", Style: tui.Style{FG: blue, BG: red}})
		const expected = "\x1b[m\x1b[1;2H\x1b[38;2;255;0;0m\x1b[48;2;0;0;9m▀ \x1b[2;1H\x1b[38;2;0;0;9m\x1b[48;2;255;0;0m▀"
		if actual := string(encoder.takeOutput()); actual != expected {
			t.Errorf("got %q, expected %q", actual, expected)
		}
	}
}
