// Package tui is the core of the text user interface: a stack of pages, the
// events that they handle and the canvas that they draw on. It imports no
// terminal library, and nothing outside internal/.
//
// Package terminal runs a [Screen] on a real terminal, package tuitest runs one in
// tests, and package widget has the standard dialogs:
//
//	err := terminal.Run(func(screen *tui.Screen) error {
//		screen.Push(&widget.Menu{Title: "Levels", Items: items})
//		return nil
//	})
//
// All methods of all pages are called on one goroutine, the UI goroutine.
package tui

import (
	"errors"
	"image"
	"os/exec"
	"slices"
	"time"

	"tilery/internal/audio"
)

// Page is a full-screen view or a dialog.
type Page interface {
	// Draw draws the whole page. The canvas may have any size, even zero.
	Draw(Canvas)
	// HandleEvent is called only while the page is at the top of the stack.
	HandleEvent(Event)
}

// Floating is embedded in a page that is drawn over the page below it, such as a dialog.
type Floating struct{}

func (Floating) isFloating() {}

// OpenHandler is a page that is notified each time that it is pushed.
type OpenHandler interface{ OnOpen(*Screen) }

// CloseHandler is a page that is notified when it leaves the stack. That includes
// the end of the program, even by a signal or a panic.
type CloseHandler interface{ OnClose() }

// Screen is a stack of pages on a [Driver]. Only PostTask, PostTaskAfter, RunInBackground and
// ReportProgress may be called outside the UI goroutine.
type Screen struct {
	Theme Theme
	// Speaker is the audio output that all pages share. It is nil if there is none.
	Speaker *audio.Speaker

	driver       Driver
	capabilities Capabilities
	pages        []Page
	closeErr     error

	frame        Frame
	isFrameStale bool
	clickTargets []clickTarget
	// isClickCaptured is set while the mouse button that pressed a click target is held.
	isClickCaptured bool
	// redrawDelay is the shortest delay that the frame passed to [Canvas.RedrawAfter], or 0.
	redrawDelay time.Duration
	redrawTimer Timer

	busy     busyState
	tasks    chan func()
	shutdown chan struct{}
}

type clickTarget struct {
	bounds  image.Rectangle
	onClick func()
}

// NewScreen returns a screen with no pages.
func NewScreen(driver Driver) *Screen {
	return &Screen{
		Theme:        newTheme(),
		driver:       driver,
		capabilities: driver.Capabilities(),
		isFrameStale: true,
		tasks:        make(chan func(), maxQueuedTasks),
		shutdown:     make(chan struct{}),
	}
}

// Capabilities returns what the driver can display.
func (s *Screen) Capabilities() Capabilities { return s.capabilities }

// SupportsTints reports whether the driver can display blended colours and block graphics.
func (s *Screen) SupportsTints() bool { return s.capabilities.FullColor && !s.capabilities.ASCIIOnly }

// PushPage puts page at the top of the stack.
func (s *Screen) PushPage(page Page) {
	if handler, ok := page.(OpenHandler); ok {
		handler.OnOpen(s)
	}
	s.pages = append(s.pages, page)
	s.InvalidateFrame()
}

// ClosePage removes page and all pages above it. The event loop ends when no page is left.
func (s *Screen) ClosePage(page Page) {
	for slices.Contains(s.pages, page) {
		top := s.TopPage()
		s.pages = s.pages[:len(s.pages)-1]
		s.InvalidateFrame()
		if handler, ok := top.(CloseHandler); ok {
			handler.OnClose()
		}
	}
}

// CloseAllPages closes all pages.
func (s *Screen) CloseAllPages() {
	for len(s.pages) > 0 {
		s.ClosePage(s.pages[0])
	}
}

// Shutdown closes all pages, discards the tasks that are posted afterwards, and
// returns the close errors that were not taken. The event loop calls it once.
func (s *Screen) Shutdown() error {
	defer close(s.shutdown)
	s.redrawTimer.Stop()
	s.CloseAllPages()
	return s.TakeCloseError()
}

// TopPage returns the page that receives events, or nil if the stack is empty.
func (s *Screen) TopPage() Page {
	if len(s.pages) == 0 {
		return nil
	}
	return s.pages[len(s.pages)-1]
}

// ReportCloseError records a failure in a page's OnClose, unless err is nil. The
// event loop shows it over the remaining pages or, if there are none, returns it.
func (s *Screen) ReportCloseError(err error) { s.closeErr = errors.Join(s.closeErr, err) }

// TakeCloseError returns and clears the errors given to ReportCloseError.
func (s *Screen) TakeCloseError() error {
	err := s.closeErr
	s.closeErr = nil
	return err
}

// SetClipboard asks the terminal to put text on the system clipboard.
func (s *Screen) SetClipboard(text string) { s.driver.SetClipboard(text) }

// RunProgram gives the terminal to command until that exits.
func (s *Screen) RunProgram(command *exec.Cmd) error {
	s.InvalidateFrame()
	return s.driver.RunProgram(command)
}

// DispatchEvent passes event to the top page, unless it belongs to a click on an
// area that the page registered with [Canvas.OnClick].
func (s *Screen) DispatchEvent(event Event) {
	if mouse, ok := event.(Mouse); ok && s.captureClick(mouse) {
		return
	}
	if top := s.TopPage(); top != nil {
		s.InvalidateFrame()
		top.HandleEvent(event)
	}
}

// captureClick runs the click target that mouse presses, if any. It reports
// whether mouse is such a press, or a drag or release that follows one.
func (s *Screen) captureClick(mouse Mouse) bool {
	if mouse.Action != MousePress {
		return s.isClickCaptured && (mouse.Action == MouseDrag || mouse.Action == MouseRelease)
	}
	s.isClickCaptured = false
	s.ComposeFrame() // queued events may have changed the layout since the last frame
	for _, target := range slices.Backward(s.clickTargets) {
		if mouse.Button == LeftButton && mouse.Position.In(target.bounds) {
			s.isClickCaptured = true
			s.InvalidateFrame()
			target.onClick()
			return true
		}
	}
	return false
}

// InvalidateFrame makes the next Redraw draw the pages again. Events and tasks do that
// automatically.
func (s *Screen) InvalidateFrame() { s.isFrameStale = true }

// Redraw displays the current state of the pages.
func (s *Screen) Redraw() {
	s.ComposeFrame()
	s.driver.DrawFrame(&s.frame)
}

// ComposeFrame draws the pages if they have changed, without displaying them. An event handler
// calls it if it needs the layout, because several events may arrive between two frames.
func (s *Screen) ComposeFrame() {
	if !s.isFrameStale {
		return
	}
	s.isFrameStale = false
	s.capabilities = s.driver.Capabilities()
	s.redrawDelay = 0
	s.frame.setSize(s.driver.Size())
	s.frame.Images = slices.Delete(s.frame.Images, 0, len(s.frame.Images))
	canvas := Canvas{Theme: &s.Theme, screen: s, bounds: image.Rect(0, 0, s.frame.Width, s.frame.Height)}
	canvas.Fill(s.Theme.Background)
	firstVisible := 0
	for i, page := range s.pages {
		if _, ok := page.(interface{ isFloating() }); !ok {
			firstVisible = i
		}
	}
	for _, page := range s.pages[firstVisible:] {
		// Only the top page keeps its click targets and its caret.
		s.clickTargets = s.clickTargets[:0]
		s.frame.Caret = image.Pt(-1, -1)
		page.Draw(canvas)
	}
	s.redrawTimer.Stop()
	if s.redrawDelay > 0 {
		s.redrawTimer.ScheduleTask(s, s.redrawDelay, s.InvalidateFrame)
	}
}
