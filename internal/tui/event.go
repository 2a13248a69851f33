package tui

import (
	"image"

	"tilery/internal/keys"
)

// Event is a [Key], a [Paste] or a [Mouse].
type Event interface{ isEvent() }

// Key is a key press, identified by its name as package keys defines it.
type Key string

// Paste is pasted text. Its line ending is "\n".
type Paste string

// Mouse is a mouse event.
type Mouse struct {
	Action   MouseAction
	Position image.Point // the column and row on the screen
	Button   Button      // set for MousePress, MouseDrag and MouseRelease
	Scroll   image.Point // set for MouseWheel; one notch right or down is +1
	Ctrl     bool
	// PixelOffset is the pointer's position inside the cell at Position, if HasPixelOffset is
	// set. Use [Canvas.LocatePixel] to read it.
	PixelOffset    image.Point
	HasPixelOffset bool
}

func (Key) isEvent()   {}
func (Paste) isEvent() {}
func (Mouse) isEvent() {}

// MouseAction is the kind of a mouse event.
type MouseAction uint8

// Each MousePress is followed by any number of MouseDrag events and one MouseRelease.
const (
	MousePress MouseAction = iota
	MouseDrag              // may skip cells when the mouse moves fast
	MouseRelease
	MouseWheel
	MouseHover // a movement with no button held
)

// Button is a mouse button. Its value is the name that rulesets use.
type Button string

// The mouse buttons.
const (
	LeftButton   Button = "left"
	RightButton  Button = "right"
	MiddleButton Button = "middle"
)

// TypedText returns the text that the key types, or "" if it types none.
func (k Key) TypedText() string { return keys.TypedText(string(k)) }

// Direction returns the unit vector of an arrow key, or of h, j, k or l.
func (k Key) Direction() (direction image.Point, ok bool) { return keys.ParseDirection(string(k)) }

// IsCancelKey reports whether event is one of the keys that cancel a dialog.
func IsCancelKey(event Event) bool { return event == Key("esc") || event == Key("ctrl+c") }
