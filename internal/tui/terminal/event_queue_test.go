package terminal

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gdamore/tcell/v2"
)

// runBusy calls test with a terminal whose busy timer runs.
func runBusy(t *testing.T, test func(t *testing.T, term *Terminal, stopTimer func())) {
	synctest.Test(t, func(t *testing.T) {
		device := tcell.NewSimulationScreen("")
		if err := device.Init(); err != nil {
			t.Fatal(err)
		}
		defer device.Fini()
		term := New(device)
		stopTimer := term.screen.StartBusyTimer()
		defer stopTimer()
		test(t, term, stopTimer)
	})
}

// typeAndWait queues the keys of text, and waits for longer than the indicator's delay.
func (t *Terminal) typeAndWait(text string) {
	for _, char := range text {
		t.events.incoming <- tcell.NewEventKey(tcell.KeyRune, char, tcell.ModNone)
	}
	synctest.Sleep(time.Second)
}

func (t *Terminal) takeQueuedKeys() (names string) {
	for !t.events.isEmpty() {
		if key, isKey := (<-t.events.getNextSource()).(*tcell.EventKey); isKey {
			names += string(getKeyName(key)) + " "
		}
		t.events.markReceived()
	}
	return strings.TrimSpace(names)
}

func (t *Terminal) getLastRow() (row string) {
	width, height := t.device.Size()
	for x := range width {
		glyph, _, _ := t.device.Get(x, height-1)
		row += glyph
	}
	return strings.TrimSpace(row)
}

func assertText(t *testing.T, actual, expected string) {
	t.Helper()
	if actual != expected {
		t.Errorf("got %q; expected %q", actual, expected)
	}
}

func TestEscCancelsWorkAndDiscardsEarlierKeys(t *testing.T) {
	runBusy(t, func(t *testing.T, term *Terminal, stopTimer func()) {
		_ = term.screen.ReportProgress("fill", 1, 4)
		term.typeAndWait("a")
		assertText(t, term.getLastRow(), "Working... fill, 25%  (Esc cancels)")
		term.typeAndWait("b\x1bc")
		assertText(t, term.getLastRow(), "Canceling...")
		term.screen.StartBusyTimer()() // a nested action does not end the cancellation
		if err := term.screen.ReportProgress("fill", 2, 4); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v; expected a cancellation", err)
		}
		stopTimer()
		assertText(t, term.takeQueuedKeys(), "c")
		if err := term.screen.ReportProgress("next", 0, 0); err != nil {
			t.Errorf("the next action got %v", err)
		}
	})
}

func TestEscThatIsTypedAheadOrPastedDoesNotCancel(t *testing.T) {
	runBusy(t, func(t *testing.T, term *Terminal, stopTimer func()) {
		_ = term.screen.ReportProgress("lua", 0, 0)
		term.typeAndWait("a\x1b")
		term.events.incoming <- tcell.NewEventPaste(true)
		term.typeAndWait("\x1bb")
		if err := term.screen.ReportProgress("lua", 0, 0); err != nil {
			t.Error(err)
		}
		stopTimer()
		assertText(t, term.takeQueuedKeys(), "a esc esc b")
	})
}

func TestEscStaysQueuedDuringWorkThatCannotBeCanceled(t *testing.T) {
	runBusy(t, func(t *testing.T, term *Terminal, stopTimer func()) {
		term.typeAndWait("a")
		term.typeAndWait("\x1b")
		assertText(t, term.getLastRow(), "Working...")
		stopTimer()
		assertText(t, term.takeQueuedKeys(), "a esc")
	})
}
