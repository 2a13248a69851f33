// Package graphics displays the images of a [tui.Frame] by the kitty graphics protocol or by
// sixel. It turns the difference between two frames into escape sequences, and does no I/O.
// It imports nothing outside internal/, and no terminal library.
//
// The sixel encoder is its own, because it must reuse encoded tiles between frames: a general
// one, such as that of charmbracelet/x/ansi, takes about half a second for a screen.
package graphics

import (
	"image"
	"strconv"

	"tilery/internal/tui"
)

// Protocol is a way to display images. Its value is that of TILERY_GRAPHICS.
type Protocol string

// The protocols.
const (
	Text  Protocol = "text" // no graphics
	Kitty Protocol = "kitty"
	Sixel Protocol = "sixel"
)

// Display tracks the images that one terminal shows, at one size of the screen and its cells.
type Display interface {
	// EncodeFrame returns what changes the images of the previous frame to those of frame.
	// The result is valid until the next call.
	EncodeFrame(frame *tui.Frame) Update
	// InvalidateImages makes the next frame send again what the terminal may have lost.
	InvalidateImages()
	// ReleaseImages returns the output that frees the terminal's memory and restores its modes.
	// The caller must then clear the screen, and must not use the display again.
	ReleaseImages() []byte
}

// Update is the output for the images of one frame.
type Update struct {
	// StaleCells holds the character cells whose text must be written even if it has not changed,
	// because that is what erases their pixels.
	StaleCells []image.Point
	// Output must follow the text. It moves the cursor.
	Output []byte
}

// appendCursorMove appends the sequence that moves the cursor to the character cell at position.
func appendCursorMove(output []byte, position image.Point) []byte {
	output = appendNumber(output, "\x1b[", position.Y+1)
	output = appendNumber(output, ";", position.X+1)
	return append(output, 'H')
}

func appendNumber(output []byte, prefix string, number int) []byte {
	return strconv.AppendInt(append(output, prefix...), int64(number), 10)
}

// resizeBuffer gives buffer those bounds, and reuses its memory. Its pixels are then unspecified.
func resizeBuffer(buffer *image.NRGBA, bounds image.Rectangle) {
	byteCount := 4 * bounds.Dx() * bounds.Dy()
	if cap(buffer.Pix) < byteCount {
		buffer.Pix = make([]byte, byteCount)
	}
	*buffer = image.NRGBA{Pix: buffer.Pix[:byteCount], Stride: 4 * bounds.Dx(), Rect: bounds}
}
