package terminal

import (
	"image"

	"tilery/internal/tui"
	"tilery/internal/tui/graphics"
)

// The size that is assumed for a character cell if a protocol is forced and the terminal reports none.
const (
	defaultCellPixelWidth  = 10
	defaultCellPixelHeight = 20
)

// graphicsMode is everything about the terminal that a [graphics.Display] depends on.
type graphicsMode struct {
	protocol        graphics.Protocol
	cellPixels      image.Point // zero without graphics
	screenSize      image.Point
	sixelColorCount int
	hasPixelMouse   bool
}

// Changes returns a channel that receives a value when the terminal has been resized or has
// answered a query, and so needs [Terminal.Redraw]. It is nil if the terminal was not probed.
func (t *Terminal) Changes() <-chan struct{} {
	if t.connection == nil {
		return nil
	}
	return t.connection.changes
}

func (t *Terminal) detectGraphicsMode() graphicsMode {
	replies := t.connection.getProbe()
	mode := graphicsMode{protocol: replies.getProtocol(), screenSize: image.Pt(t.device.Size())}
	if mode.protocol == graphics.Text || replies.requested == autoProtocol && !replies.isComplete {
		return mode
	}
	mode.sixelColorCount = replies.sixelColorCount
	mode.cellPixels = t.connection.measureCellPixels()
	if mode.cellPixels != (image.Point{}) {
		mode.hasPixelMouse = replies.hasPixelMouse
	} else if replies.requested != autoProtocol {
		mode.cellPixels = image.Pt(defaultCellPixelWidth, defaultCellPixelHeight)
	}
	return mode
}

// updateGraphicsMode starts again from an empty screen if the terminal has been resized or
// resumed, or has answered late. A terminal may keep, move or drop images when it is resized.
func (t *Terminal) updateGraphicsMode() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.connection == nil || t.isReleased {
		return
	}
	isResized := t.connection.takeResize()
	if !isResized && t.graphicsMode == t.detectGraphicsMode() {
		return
	}
	if isResized && t.connection.getProbe().cellPixels != (image.Point{}) {
		t.connection.writeString(cellSizeQuery) // the font may have changed
	}
	needsClear := isResized || t.display != nil
	t.releaseImages()
	if needsClear {
		t.device.Sync()
	}
	t.displayedCells = nil
	t.screen.InvalidateFrame()

	mode := t.detectGraphicsMode()
	t.graphicsMode = mode
	t.device.LockRegion(0, 0, mode.screenSize.X, mode.screenSize.Y, false) // see routeCell
	switch {
	case mode.cellPixels == image.Point{}:
	case mode.protocol == graphics.Kitty:
		t.display = graphics.NewKittyDisplay(mode.cellPixels)
	default:
		t.display = graphics.NewSixelDisplay(mode.cellPixels, mode.sixelColorCount)
		t.device.EnableFocus() // for refreshImages
	}
	if mode.hasPixelMouse {
		t.connection.setPixelMouse(mode.cellPixels)
	}
}

// releaseImages frees the terminal's images and resets its graphics modes. The caller holds
// t.mutex, and clears the screen next.
func (t *Terminal) releaseImages() {
	t.graphicsMode = graphicsMode{}
	if t.display != nil {
		t.connection.writeString(string(t.display.ReleaseImages()))
		t.connection.setPixelMouse(image.Point{})
		t.display = nil
	}
}

// refreshImages makes the next frame restore the images of a window that may have been covered.
func (t *Terminal) refreshImages() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.display != nil {
		t.display.InvalidateImages()
	}
}

// showFrame sends the text that tcell holds, and the images of frame. The caller holds t.mutex.
func (t *Terminal) showFrame(frame *tui.Frame) {
	if t.connection == nil {
		t.device.Show()
		return
	}
	if t.display == nil {
		t.connection.writeFrame(t.device.Show, t.halfBlocks.takeOutput())
		return
	}
	update := t.display.EncodeFrame(frame)
	for _, cell := range update.StaleCells {
		t.device.LockRegion(cell.X, cell.Y, 1, 1, false) // unlocking is the only way to mark a cell dirty
	}
	t.connection.writeFrame(t.device.Show, update.Output)
}

// isRedundantMovement reports whether mouse stays inside the cell of the previous event, and that
// cell shows no image. A terminal that reports pixels sends many such events.
func (t *Terminal) isRedundantMovement(mouse tui.Mouse) bool {
	if mouse.Position != t.lastMousePosition || mouse.Action != tui.MouseHover && mouse.Action != tui.MouseDrag {
		return false
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	index := mouse.Position.Y*t.graphicsMode.screenSize.X + mouse.Position.X
	return index < len(t.displayedCells) && t.displayedCells[index].ImageNumber == 0
}
