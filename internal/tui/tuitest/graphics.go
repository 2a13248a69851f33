package tuitest

import (
	"fmt"
	"image"
	"image/color"
	"testing"

	"github.com/gdamore/tcell/v2"

	"tilery/internal/tui/graphics"
	"tilery/internal/tui/terminal"
)

// The size of a character cell of [NewWithGraphics], in pixels. Neither divides a tile's size.
const (
	CellPixelWidth  = 9
	CellPixelHeight = 19
)

// NewWithGraphics is [New] for a terminal that has protocol: "kitty", "sixel" or "text". Its
// output goes through tcell to Emulator. The test must not be parallel.
func NewWithGraphics(t testing.TB, width, height int, protocol graphics.Protocol) *Terminal {
	emulator := NewEmulator(t, protocol, image.Pt(width, height), image.Pt(CellPixelWidth, CellPixelHeight))
	for name, value := range map[string]string{"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8", "NO_COLOR": "", "TILERY_ASCII": ""} {
		t.Setenv(name, value)
	}
	driver, err := terminal.Open(emulator, "auto")
	if err != nil {
		t.Fatal(err)
	}
	term := &Terminal{Screen: driver.Screen(), Emulator: emulator, t: t, driver: driver, device: driver.Device()}
	t.Cleanup(term.Close)
	if protocol != graphics.Text {
		term.waitForGraphics()
	}
	return term
}

// waitForGraphics waits for the replies that a busy machine has delayed past the probe's timeout.
func (term *Terminal) waitForGraphics() {
	term.Redraw()
	for !term.HasGraphics() {
		<-term.driver.Changes()
		term.Redraw()
	}
}

// Close closes all pages and restores the terminal, as the end of the program does.
func (term *Terminal) Close() {
	term.CloseAllPages()
	term.driver.Close()
}

// Screenshot redraws, and returns [Emulator.CapturePixels]. It needs [NewWithGraphics].
func (term *Terminal) Screenshot() *image.NRGBA {
	term.Redraw()
	return term.Emulator.CapturePixels()
}

// FindColor returns the smallest rectangle with every pixel of Screenshot that is within 1 of
// expected in each channel. It is empty if there is none.
func (term *Terminal) FindColor(expected color.NRGBA) (bounds image.Rectangle) {
	pixels := term.Screenshot()
	for y := range pixels.Rect.Dy() {
		for x := range pixels.Rect.Dx() {
			if MeasureColorDistance(pixels.NRGBAAt(x, y), expected) <= 1 {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

// MeasureColorDistance returns the largest difference between a channel of a and the same one of b.
func MeasureColorDistance(a, b color.NRGBA) uint8 {
	subtract := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return max(subtract(a.R, b.R), subtract(a.G, b.G), subtract(a.B, b.B), subtract(a.A, b.A))
}

// DragPixels is DragMouse for the left button, with positions in pixels of the screen. It needs
// [NewWithGraphics] with "kitty" or "sixel".
func (term *Terminal) DragPixels(positions ...image.Point) {
	const pressButton, dragButton = 0, 32
	term.sendPixelReport(pressButton, positions[0], 'M')
	for _, position := range positions[1:] {
		term.sendPixelReport(dragButton, position, 'M')
	}
	term.sendPixelReport(pressButton, positions[len(positions)-1], 'm')
}

func (term *Terminal) sendPixelReport(button int, position image.Point, finalByte byte) {
	if term.Emulator.protocol == graphics.Sixel {
		position = position.Add(image.Pt(1, 1)) // as xterm does
	}
	term.Emulator.SendInput(fmt.Sprintf("\x1b[<%d;%d;%d%c", button, position.X, position.Y, finalByte))
	for {
		event := term.device.PollEvent()
		term.SendRawEvent(event)
		if _, isMouse := event.(*tcell.EventMouse); isMouse {
			return
		}
	}
}
