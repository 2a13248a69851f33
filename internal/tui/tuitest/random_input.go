package tuitest

import (
	"image"
	"math/rand/v2"
	"strings"

	"tilery/internal/tui"
)

// SendRandomInput performs one random action: a key from the space-separated list
// keyNames, a click, a drag, a wheel movement, a paste, a resize down to 1 by 1, or
// a posted task.
func (term *Terminal) SendRandomInput(random *rand.Rand, keyNames string) {
	width, height := term.device.Size()
	choosePosition := func() image.Point { return image.Pt(random.IntN(width), random.IntN(height)) }
	buttons := []tui.Button{tui.LeftButton, tui.LeftButton, tui.RightButton, tui.MiddleButton}
	button := buttons[random.IntN(len(buttons))]
	switch percentile := random.IntN(100); {
	case percentile < 65:
		names := strings.Fields(keyNames)
		term.PressKeys(names[random.IntN(len(names))])
	case percentile < 80:
		term.DragMouse(button, choosePosition())
	case percentile < 85:
		term.DragMouse(button, choosePosition(), choosePosition(), choosePosition())
	case percentile < 90:
		term.ScrollWheel(choosePosition(), percentile%2 == 0)
	case percentile < 92:
		// Some of the offsets split a character, which gives invalid UTF-8.
		term.PasteText("q界\x1b[2J☺️\n:q\n"[random.IntN(4):])
	case percentile < 94:
		term.Resize(1+random.IntN(12), 1+random.IntN(8))
	case percentile < 98:
		term.Resize(20+random.IntN(80), 8+random.IntN(24))
	default:
		term.RunPostedTask(0)
	}
}
