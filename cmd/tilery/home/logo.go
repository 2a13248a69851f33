package home

import (
	"tilery/internal/tui"
	"tilery/tilemap/render"
)

const logoHeight = 5

// drawLogo draws the name of the program in chequered tiles, two columns each.
func drawLogo(canvas tui.Canvas) {
	letterColors := []uint32{0x7aa9ff, 0x6fd0e3, 0x7fd88f, 0xf2c46d, 0xff9a6b, 0xd08cff}
	// Each digit is an index in letterColors.
	rows := [logoHeight]string{
		"000 111 2   333 44  5 5",
		" 0   1  2   3   4 4 5 5",
		" 0   1  2   33  44   5 ",
		" 0   1  2   3   4 4  5 ",
		" 0  111 222 333 4 4  5 ",
	}
	for y, row := range rows {
		for x, digit := range row {
			if digit == ' ' {
				continue
			}
			tileColor := render.RGB(letterColors[digit-'0'])
			if (x+y)%2 == 1 {
				tileColor = render.BlendColors(tileColor, render.DefaultBackground(), 0.18)
			}
			canvas.DrawGlyphs(2*x, y, "██", tui.Style{FG: tileColor})
		}
	}
}
