package tui

import (
	"image"
	"os/exec"
	"time"
)

// Driver is the output device of a [Screen]. Package terminal implements it.
type Driver interface {
	// Capabilities is called before each frame, because a change of font changes the result.
	Capabilities() Capabilities
	// Size returns the number of columns and rows.
	Size() (width, height int)
	// DrawFrame displays frame. It must not keep a reference to it.
	DrawFrame(frame *Frame)
	// DrawBusyIndicator replaces the last row with text until the next frame.
	// It is called on another goroutine, while the UI goroutine is blocked.
	DrawBusyIndicator(text string, style Style)
	// TakeCancelKey reports whether the unhandled input has a cancel key that was pressed at or after
	// since. If so, it discards that key and the keys before it. It is called like DrawBusyIndicator.
	TakeCancelKey(since time.Time) bool
	SetClipboard(text string)
	// RunProgram runs command with the device as its terminal, and waits for it.
	RunProgram(command *exec.Cmd) error
}

// Capabilities describes what a [Driver] can display.
type Capabilities struct {
	ASCIIOnly bool
	// FullColor is set if there are at least 256 colours, which is enough to
	// approximate any RGB value.
	FullColor bool
	// TrueColor is set if text has exactly the colours of its style.
	TrueColor bool
	// CellPixels is the size of a character cell in pixels. It is zero unless the
	// driver has graphics, that is, can display [Frame.Images].
	CellPixels image.Point
	// PixelMouse is set if mouse events have a [Mouse.PixelOffset].
	PixelMouse bool
}
