package tui_test

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"

	"tilery/internal/tui"
	"tilery/internal/tui/tuitest"
)

func assertTextPrefix(t *testing.T, term *tuitest.Terminal, expected string) {
	t.Helper()
	if !strings.HasPrefix(term.Text(), expected) {
		t.Errorf("the screen is\n%sexpected it to start with\n%s", term.Text(), expected)
	}
}

func TestClickTargetCapturesWholeGesture(t *testing.T) {
	clickCount := 0
	term := tuitest.New(t, 80, 24)
	page := term.PushRecorder(func(canvas tui.Canvas) { canvas.Row(0).OnClick(func() { clickCount++ }) })
	term.DragMouse(tui.LeftButton, image.Pt(1, 0), image.Pt(1, 5))
	term.DragMouse(tui.RightButton, image.Pt(1, 2), image.Pt(3, 2))
	expected := []tui.Event{
		tui.Mouse{Action: tui.MousePress, Position: image.Pt(1, 2), Button: tui.RightButton},
		tui.Mouse{Action: tui.MouseDrag, Position: image.Pt(3, 2), Button: tui.RightButton},
		tui.Mouse{Action: tui.MouseRelease, Position: image.Pt(3, 2), Button: tui.RightButton},
	}
	if clickCount != 1 || !slices.Equal(page.Events, expected) {
		t.Errorf("got %d clicks and the events %v, expected 1 click and %v", clickCount, page.Events, expected)
	}
}

func TestDrawTextSanitizesAndClips(t *testing.T) {
	term := tuitest.New(t, 80, 24)
	term.PushRecorder(func(canvas tui.Canvas) {
		canvas.DrawText(0, 0, "a\x1b]0;x\a\u202eb", canvas.Theme.Plain)
		canvas.SubCanvas(0, 1, 5, 1).DrawText(0, 0, "日本語です", canvas.Theme.Plain)
		canvas.DrawText(0, 2, "日本語", canvas.Theme.Plain)
		canvas.DrawText(1, 2, "xy", canvas.Theme.Plain)
	})
	assertTextPrefix(t, term, "a�]0;x��b\n日本…\n xy 語\n")
}

func TestASCIIModeReplacesOtherGlyphs(t *testing.T) {
	t.Setenv("TILERY_ASCII", "1")
	term := tuitest.New(t, 80, 24)
	term.PushRecorder(func(canvas tui.Canvas) {
		canvas.SubCanvas(0, 0, 10, 3).DrawBox("").DrawText(0, 0, "界é ✓", canvas.Theme.Plain)
	})
	assertTextPrefix(t, term, "+--------+\n| ? ? v  |\n+--------+\n")
}

func TestCloseErrorIsShownOverRemainingPage(t *testing.T) {
	term := tuitest.New(t, 80, 24)
	page := term.PushRecorder(nil)
	term.ReportCloseError(errors.New("the disk is full"))
	term.AssertVisible("the disk is full")
	term.PressKeys("esc")
	if term.TopPage() != page {
		t.Error("Esc did not close the alert")
	}
}

func TestWrapText(t *testing.T) {
	for text, expected := range map[string]string{
		"one two three": "one two|three", "unbreakable": "unbreaka|ble", "a\n\n  b\n": "a||  b", "日本語の文章": "日本語の|文章", "": "",
	} {
		if actual := strings.Join(tui.WrapText(text, 8), "|"); actual != expected {
			t.Errorf("WrapText(%q, 8) = %q, expected %q", text, actual, expected)
		}
	}
}
