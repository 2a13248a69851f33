package terminal_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gdamore/tcell/v2"

	"tilery/internal/tui"
	"tilery/internal/tui/terminal"
	"tilery/internal/tui/tuitest"
)

func TestKeyNames(t *testing.T) {
	term := tuitest.New(t, 80, 24)
	page := term.PushRecorder(nil)
	term.TypeText("aA \n\t\x13\x1b\x7f")
	term.SendRawEvent(tcell.NewEventKey(tcell.KeyF5, 0, tcell.ModNone))
	term.SendRawEvent(tcell.NewEventKey(tcell.KeyLeft, 0, tcell.ModShift))
	term.SendRawEvent(tcell.NewEventKey(tcell.KeyCtrlZ, 0, tcell.ModCtrl))
	term.SendRawEvent(tcell.NewEventKey(tcell.KeyRune, ':', tcell.ModAlt))
	expected := "[a A space enter tab ctrl+s esc backspace f5 shift+left ctrl+z esc :]"
	if actual := fmt.Sprint(page.Events); actual != expected {
		t.Errorf("got %s, expected %s", actual, expected)
	}
}

func TestKeysWithSuperOrHyperAreIgnored(t *testing.T) {
	term := tuitest.New(t, 80, 24)
	page := term.PushRecorder(nil)
	for _, modifier := range []tcell.ModMask{tcell.ModMeta, tcell.ModHyper} {
		for _, otherModifier := range []tcell.ModMask{tcell.ModNone, tcell.ModShift, tcell.ModCtrl, tcell.ModAlt} {
			term.SendRawEvent(tcell.NewEventKey(tcell.KeyRune, 's', modifier|otherModifier))
			term.SendRawEvent(tcell.NewEventKey(tcell.KeyBackspace, 0, modifier|otherModifier))
		}
	}
	if len(page.Events) > 0 {
		t.Errorf("got %q, expected no events", page.Events)
	}
}

func TestPasteIsOneEvent(t *testing.T) {
	term := tuitest.New(t, 80, 24)
	page := term.PushRecorder(nil)
	term.PasteText(":q\n\t界")
	if expected := []tui.Event{tui.Paste(":q\n\t界")}; !slices.Equal(page.Events, expected) {
		t.Errorf("got %q, expected %q", page.Events, expected)
	}
}

func TestBusyIndicatorIsShownFromDelayUntilNextFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		device := tcell.NewSimulationScreen("")
		if err := device.Init(); err != nil {
			t.Fatal(err)
		}
		defer device.Fini()
		term := terminal.New(device)
		assertIndicator := func(expected bool) {
			t.Helper()
			_, height := device.Size()
			if glyph, _, _ := device.Get(1, height-1); (glyph == "W") != expected {
				t.Errorf("the last row has %q; expected the indicator: %v", glyph, expected)
			}
		}
		term.Redraw()
		stopTimer := term.Screen().StartBusyTimer()
		synctest.Sleep(100 * time.Millisecond)
		assertIndicator(false)
		synctest.Sleep(time.Second)
		assertIndicator(true)
		stopTimer()
		term.Redraw()
		assertIndicator(false)
	})
}
