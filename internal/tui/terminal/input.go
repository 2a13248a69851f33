package terminal

import (
	"image"
	"strings"

	"github.com/gdamore/tcell/v2"

	"tilery/internal/keys"
	"tilery/internal/tui"
)

// decoder converts tcell events to [tui.Event] values. tcell reports a paste as
// separate keys, and the mouse as a set of held buttons, so both need state.
type decoder struct {
	pastedText            *strings.Builder // nil outside a paste
	isAfterCarriageReturn bool
	heldButton            tui.Button
}

func (d *decoder) decodeEvent(event tcell.Event) []tui.Event {
	switch event := event.(type) {
	case *tcell.EventPaste:
		return d.decodePasteMarker(event)
	case *tcell.EventKey:
		return d.decodeKey(event)
	case *tcell.EventMouse:
		return d.decodeMouse(event)
	}
	return nil
}

func (d *decoder) decodePasteMarker(event *tcell.EventPaste) []tui.Event {
	pastedText := d.pastedText
	d.pastedText = nil
	d.isAfterCarriageReturn = false
	if event.Start() {
		d.pastedText = &strings.Builder{}
	} else if pastedText != nil {
		return []tui.Event{tui.Paste(pastedText.String())}
	}
	return nil
}

func (d *decoder) decodeKey(event *tcell.EventKey) []tui.Event {
	key := getKeyName(event)
	switch {
	case d.pastedText != nil:
		d.appendPastedKey(key)
		return nil
	case event.Modifiers()&(tcell.ModMeta|tcell.ModHyper) != 0:
		// Cmd, Super and Hyper cannot be bound, and the key must not act as if
		// it had been pressed alone.
		return nil
	case event.Modifiers()&tcell.ModAlt != 0:
		// Alt cannot be bound either, but tcell also reports it when Esc and the
		// next key arrive in one read.
		return []tui.Event{tui.Key("esc"), key}
	}
	return []tui.Event{key}
}

// appendPastedKey adds the text of key to the paste. CR, LF and CRLF all become LF.
func (d *decoder) appendPastedKey(key tui.Key) {
	const carriageReturn, lineFeed = "enter", "ctrl+j"
	switch {
	case key == carriageReturn, key == lineFeed && !d.isAfterCarriageReturn:
		d.pastedText.WriteByte('\n')
	case key == "tab":
		d.pastedText.WriteByte('\t')
	default:
		d.pastedText.WriteString(key.TypedText())
	}
	d.isAfterCarriageReturn = key == carriageReturn
}

// getKeyName returns the name of the key in event. tcell's names are those of
// package keys, apart from letter case and the modifier prefixes.
func getKeyName(event *tcell.EventKey) tui.Key {
	code := event.Key()
	name, hasCtrl := strings.CutPrefix(strings.ToLower(tcell.KeyNames[code]), "ctrl-")
	switch {
	case code == tcell.KeyBacktab:
		return keys.ShiftPrefix + "tab"
	case code == tcell.KeyRune:
		name = keys.NormalizeName(string(event.Rune()))
	case name == "" && code >= tcell.KeySOH && code <= tcell.KeySUB:
		name = string(rune('a' + code - tcell.KeySOH))
		hasCtrl = true
	case event.Modifiers()&tcell.ModShift != 0:
		name = keys.ShiftPrefix + name
	}
	if hasCtrl || event.Modifiers()&tcell.ModCtrl != 0 {
		name = keys.CtrlPrefix + name
	}
	return tui.Key(name)
}

func (d *decoder) decodeMouse(event *tcell.EventMouse) []tui.Event {
	newEvent := func(action tui.MouseAction, button tui.Button) tui.Mouse {
		return tui.Mouse{
			Action:   action,
			Position: image.Pt(event.Position()),
			Button:   button,
			Ctrl:     event.Modifiers()&tcell.ModCtrl != 0,
		}
	}
	if scroll := decodeScroll(event); scroll != (image.Point{}) {
		wheel := newEvent(tui.MouseWheel, "")
		wheel.Scroll = scroll
		return []tui.Event{wheel}
	}
	previous, current := d.heldButton, decodeButton(event.Buttons())
	d.heldButton = current
	switch {
	case current == "" && previous == "":
		return []tui.Event{newEvent(tui.MouseHover, "")}
	case current == previous:
		return []tui.Event{newEvent(tui.MouseDrag, current)}
	case previous == "":
		return []tui.Event{newEvent(tui.MousePress, current)}
	case current == "":
		return []tui.Event{newEvent(tui.MouseRelease, previous)}
	}
	return []tui.Event{newEvent(tui.MouseRelease, previous), newEvent(tui.MousePress, current)}
}

// decodeScroll returns the wheel movement in event, or zero. Shift swaps the axes.
func decodeScroll(event *tcell.EventMouse) image.Point {
	var scroll image.Point
	switch event.Buttons() {
	case tcell.WheelUp:
		scroll.Y = -1
	case tcell.WheelDown:
		scroll.Y = 1
	case tcell.WheelLeft:
		scroll.X = -1
	case tcell.WheelRight:
		scroll.X = 1
	}
	if event.Modifiers()&tcell.ModShift != 0 {
		return image.Pt(scroll.Y, scroll.X)
	}
	return scroll
}

// decodeButton returns the button in mask, or "" unless exactly one is held.
func decodeButton(mask tcell.ButtonMask) tui.Button {
	switch mask {
	case tcell.ButtonPrimary:
		return tui.LeftButton
	case tcell.ButtonSecondary:
		return tui.RightButton
	case tcell.ButtonMiddle:
		return tui.MiddleButton
	}
	return ""
}
