// Package tuitest runs pages on a simulated terminal for tests. There is no event
// loop: each method handles its events and redraws before it returns.
package tuitest

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"tilery/internal/tui"
	"tilery/internal/tui/terminal"
)

// waitTimeout is how long WaitUntil waits before it fails the test.
const waitTimeout = 30 * time.Second

// Terminal is a simulated terminal with its screen.
type Terminal struct {
	*tui.Screen
	// Emulator is nil unless the terminal is from [NewWithGraphics].
	Emulator *Emulator

	t      testing.TB
	driver *terminal.Terminal
	device tcell.Screen
}

// New returns a terminal with no pages. Its pages are closed when the test ends.
func New(t testing.TB, width, height int) *Terminal {
	device := tcell.NewSimulationScreen("UTF-8")
	if err := device.Init(); err != nil {
		t.Fatal(err)
	}
	device.SetSize(width, height)
	driver := terminal.New(device)
	term := &Terminal{Screen: driver.Screen(), t: t, driver: driver, device: device}
	t.Cleanup(term.CloseAllPages)
	return term
}

// Redraw updates the simulated display, as the event loop does.
func (term *Terminal) Redraw() { term.driver.Redraw() }

// PressKeys presses the keys in a space-separated list of names, such as "b right ctrl+s".
func (term *Terminal) PressKeys(names string) {
	for name := range strings.FieldsSeq(names) {
		term.DispatchEvent(tui.Key(name))
		term.Redraw()
	}
}

// TypeText presses the key for each character of text. A line feed is Enter.
func (term *Terminal) TypeText(text string) {
	for _, character := range strings.ReplaceAll(text, "\n", "\r") {
		term.driver.HandleEvent(tcell.NewEventKey(tcell.KeyRune, character, tcell.ModNone))
	}
	term.Redraw()
}

// PasteText sends text as a bracketed paste.
func (term *Terminal) PasteText(text string) {
	term.SendRawEvent(tcell.NewEventPaste(true))
	term.TypeText(text)
	term.SendRawEvent(tcell.NewEventPaste(false))
}

// DragMouse presses button at the first of positions, moves through the others and
// releases it. With one position it is a click.
func (term *Terminal) DragMouse(button tui.Button, positions ...image.Point) {
	masks := map[tui.Button]tcell.ButtonMask{
		tui.LeftButton:   tcell.ButtonPrimary,
		tui.RightButton:  tcell.ButtonSecondary,
		tui.MiddleButton: tcell.ButtonMiddle,
	}
	for _, position := range positions {
		term.sendMouseEvent(position, masks[button])
	}
	term.sendMouseEvent(positions[len(positions)-1], tcell.ButtonNone)
}

// ClickText clicks the left button on the first occurrence of text.
func (term *Terminal) ClickText(text string) {
	term.t.Helper()
	term.DragMouse(tui.LeftButton, term.FindText(text))
}

// ScrollWheel turns the wheel by one notch, down or up, with the pointer at position.
func (term *Terminal) ScrollWheel(position image.Point, down bool) {
	mask := tcell.WheelUp
	if down {
		mask = tcell.WheelDown
	}
	term.sendMouseEvent(position, mask)
}

func (term *Terminal) sendMouseEvent(position image.Point, buttons tcell.ButtonMask) {
	term.SendRawEvent(tcell.NewEventMouse(position.X, position.Y, buttons, tcell.ModNone))
}

// Resize changes the size of the terminal.
func (term *Terminal) Resize(width, height int) {
	if term.Emulator != nil {
		term.Emulator.Resize(image.Pt(width, height), image.Pt(CellPixelWidth, CellPixelHeight))
	} else {
		term.device.SetSize(width, height)
	}
	term.SendRawEvent(tcell.NewEventResize(width, height))
}

// SendRawEvent handles event as if tcell had reported it.
func (term *Terminal) SendRawEvent(event tcell.Event) {
	term.driver.HandleEvent(event)
	term.Redraw()
}

// Text returns the displayed text, without trailing spaces on its lines.
func (term *Terminal) Text() string {
	term.Redraw()
	var text strings.Builder
	width, height := term.device.Size()
	for y := range height {
		var line strings.Builder
		for x := 0; x < width; {
			glyph, _, glyphWidth := term.device.Get(x, y)
			line.WriteString(glyph)
			x += glyphWidth
		}
		text.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return text.String()
}

// StyleAt returns the displayed style at position.
func (term *Terminal) StyleAt(position image.Point) tcell.Style {
	term.Redraw()
	_, style, _ := term.device.Get(position.X, position.Y)
	return style
}

// IsUnderlined reports whether the text at position is underlined.
func (term *Terminal) IsUnderlined(position image.Point) bool {
	return term.StyleAt(position).GetUnderlineStyle() != tcell.UnderlineStyleNone
}

// FindText returns the position of the first occurrence of text. It fails the test
// if there is none.
func (term *Terminal) FindText(text string) image.Point {
	term.t.Helper()
	displayed := term.Text()
	before, _, found := strings.Cut(displayed, text)
	if !found {
		term.t.Fatalf("expected %q on the screen:\n%s", text, displayed)
	}
	lineStart := strings.LastIndex(before, "\n") + 1
	return image.Pt(tui.TextWidth(before[lineStart:]), strings.Count(before, "\n"))
}

// AssertVisible fails the test unless each of texts is on the screen.
func (term *Terminal) AssertVisible(texts ...string) {
	term.t.Helper()
	for _, text := range texts {
		term.FindText(text)
	}
}

// AssertNotVisible fails the test if text is on the screen.
func (term *Terminal) AssertNotVisible(text string) {
	term.t.Helper()
	if displayed := term.Text(); strings.Contains(displayed, text) {
		term.t.Fatalf("unexpected %q on the screen:\n%s", text, displayed)
	}
}

// RunPostedTask runs the next task that a timer or a goroutine posts. It reports
// whether there was one within timeout.
func (term *Terminal) RunPostedTask(timeout time.Duration) bool {
	select {
	case task := <-term.Tasks():
		task()
		return true
	case <-time.After(timeout):
		return false
	}
}

// WaitUntil runs posted tasks until condition returns true. It fails the test,
// naming description, if that takes longer than waitTimeout.
func (term *Terminal) WaitUntil(description string, condition func() bool) {
	term.t.Helper()
	deadline := time.Now().Add(waitTimeout)
	for !condition() {
		if !time.Now().Before(deadline) {
			term.t.Fatalf("timed out waiting for %s; the screen is:\n%s", description, term.Text())
		}
		term.RunPostedTask(time.Until(deadline))
	}
}

// WaitForText runs posted tasks until text is on the screen.
func (term *Terminal) WaitForText(text string) {
	term.t.Helper()
	term.WaitUntil("the text "+text, func() bool { return strings.Contains(term.Text(), text) })
}
