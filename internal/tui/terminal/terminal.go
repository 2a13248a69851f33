// Package terminal runs a [tui.Screen] on a terminal: it sets up and restores
// the terminal, decodes input, draws frames and handles signals. Apart from
// tuitest, it is the only package that imports tcell.
package terminal

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"sync"

	"github.com/gdamore/tcell/v2"

	"tilery/internal/tui"
	"tilery/internal/tui/graphics"
	"tilery/internal/tui/widget"
)

// Terminal is the [tui.Driver] for a tcell screen.
type Terminal struct {
	screen     *tui.Screen
	device     tcell.Screen
	colorCount int
	asciiOnly  bool
	decoder    decoder
	events     eventQueue
	// connection is nil unless the terminal was probed for graphics.
	connection        *connection
	lastMousePosition image.Point

	failures chan error    // ends the event loop
	resumed  chan struct{} // asks the event loop to redraw after a suspension

	// mutex guards the fields below and all output, because the signal handler and
	// the busy indicator use the device from other goroutines.
	mutex sync.Mutex
	// displayedCells is the last frame, or empty if the device shows something else.
	displayedCells []tui.Cell
	isReleased     bool // the device is in its original mode, and must not be drawn on
	isClosed       bool
	childProcess   *os.Process // set during RunProgram
	graphicsMode   graphicsMode
	halfBlocks     halfBlockEncoder
	display        graphics.Display // nil without graphics, and while the device is released
}

// New returns a terminal without graphics for device, which must be initialized. Programs use [Run].
func New(device tcell.Screen) *Terminal {
	t := &Terminal{
		device:     device,
		colorCount: device.Colors(),
		asciiOnly:  device.CharacterSet() == "US-ASCII" || os.Getenv("TILERY_ASCII") != "",
		events:     eventQueue{incoming: make(chan tcell.Event, maxQueuedEvents)},
		failures:   make(chan error, 1),
		resumed:    make(chan struct{}, 1),
	}
	t.screen = tui.NewScreen(t)
	return t
}

// Device returns the tcell screen, for tests.
func (t *Terminal) Device() tcell.Screen { return t.device }

// Screen returns the screen that the terminal displays.
func (t *Terminal) Screen() *tui.Screen { return t.screen }

// HandleEvent decodes event, and dispatches the result to the screen.
func (t *Terminal) HandleEvent(event tcell.Event) {
	if _, ok := event.(*tcell.EventResize); ok {
		t.mutex.Lock()
		t.displayedCells = nil
		t.mutex.Unlock()
		t.screen.InvalidateFrame()
	}
	if focus, ok := event.(*tcell.EventFocus); ok && focus.Focused {
		t.refreshImages()
	}
	var pixelOffset image.Point
	hasPixelOffset := false
	if report, ok := event.(*tcell.EventMouse); ok && t.connection != nil {
		pixelOffset, hasPixelOffset = t.connection.takePixelOffset(image.Pt(report.Position()))
	}
	for _, decoded := range t.decoder.decodeEvent(event) {
		if mouse, ok := decoded.(tui.Mouse); ok && hasPixelOffset {
			if t.isRedundantMovement(mouse) {
				continue
			}
			mouse.PixelOffset = pixelOffset
			mouse.HasPixelOffset = true
			decoded = mouse
			t.lastMousePosition = mouse.Position
		}
		t.showCloseError()
		t.screen.DispatchEvent(decoded)
	}
}

// Redraw displays the pages of the screen, with an alert for any close error.
func (t *Terminal) Redraw() {
	t.updateGraphicsMode()
	t.showCloseError()
	t.screen.Redraw()
}

func (t *Terminal) showCloseError() {
	if t.screen.TopPage() == nil {
		return
	}
	if err := t.screen.TakeCloseError(); err != nil {
		widget.ShowAlert(t.screen, "Error", err.Error())
	}
}

// Capabilities implements [tui.Driver].
func (t *Terminal) Capabilities() tui.Capabilities {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return tui.Capabilities{
		ASCIIOnly:  t.asciiOnly,
		FullColor:  t.colorCount >= minFullColorCount,
		TrueColor:  t.colorCount > minFullColorCount,
		CellPixels: t.graphicsMode.cellPixels,
		PixelMouse: t.graphicsMode.hasPixelMouse,
	}
}

// Size implements [tui.Driver].
func (t *Terminal) Size() (width, height int) { return t.device.Size() }

// SetClipboard implements [tui.Driver].
func (t *Terminal) SetClipboard(text string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if !t.isReleased {
		t.device.SetClipboard([]byte(text))
	}
}

// DrawFrame implements [tui.Driver]. It passes only the changed cells to tcell,
// because each call to Put is slow.
func (t *Terminal) DrawFrame(frame *tui.Frame) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.isReleased { // tcell's Show would never return
		return
	}
	canDiff := len(t.displayedCells) == len(frame.Cells)
	canEncodeHalfBlocks := t.canEncodeHalfBlocks()
	for i, cell := range frame.Cells {
		if canDiff && t.displayedCells[i] == cell {
			continue
		}
		position := image.Pt(i%frame.Width, i/frame.Width)
		// The last row is left to tcell, for the busy indicator, and because its last cell can scroll the screen.
		if canEncodeHalfBlocks && position.Y < frame.Height-1 {
			t.routeCell(position, cell)
		}
		if t.asciiOnly {
			cell.Text = convertToASCII(cmp.Or(cell.Text, " "))
		}
		if cell.Text != "" {
			t.device.Put(position.X, position.Y, cell.Text, convertStyle(cell.Style, t.colorCount))
		}
	}
	t.displayedCells = append(t.displayedCells[:0], frame.Cells...)
	t.device.ShowCursor(frame.Caret.X, frame.Caret.Y)
	t.showFrame(frame)
}

// DrawBusyIndicator implements [tui.Driver].
func (t *Terminal) DrawBusyIndicator(text string, style tui.Style) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.isReleased {
		return
	}
	width, height := t.device.Size()
	t.device.PutStrStyled(0, height-1, fmt.Sprintf("%-*s", width, text), convertStyle(style, t.colorCount))
	t.device.Show()
	t.displayedCells = nil
}
