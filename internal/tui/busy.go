package tui

import (
	"context"
	"fmt"
	"sync"
	"time"

	"tilery/internal/diag"
)

const (
	// busyIndicatorDelay is how long the UI goroutine may block before the busy indicator is drawn.
	busyIndicatorDelay = 250 * time.Millisecond
	// busyPollInterval is how often the indicator is updated, and the input is searched for a cancel key.
	busyPollInterval = 50 * time.Millisecond
)

// canceledError is the result of [Screen.ReportProgress] after a cancel key.
type canceledError struct{}

func (canceledError) Error() string { return "canceled; nothing was changed" }
func (canceledError) Unwrap() error { return context.Canceled }

// busyState is shared by the work that blocks the UI goroutine and the goroutine of the indicator.
type busyState struct {
	mutex    sync.Mutex
	isActive bool
	progress progress
}

// progress is the last report of the work. label is "" if there was none.
type progress struct {
	label                 string
	doneCount, totalCount int
	isCanceled            bool
}

// StartBusyTimer precedes work that may block the UI goroutine. Unless stop is called within
// busyIndicatorDelay, the last row shows a busy indicator until the next frame. Calls may be
// nested, and stop may be called more than once.
func (s *Screen) StartBusyTimer() (stop func()) {
	if s.busy.setActive(true) {
		return func() {}
	}
	style := s.Theme.Selected
	stopRequested, stopped := make(chan struct{}), make(chan struct{})
	timer := time.AfterFunc(busyIndicatorDelay, func() {
		defer close(stopped)
		s.runBusyIndicator(style, stopRequested)
	})
	return sync.OnceFunc(func() {
		close(stopRequested)
		if !timer.Stop() {
			<-stopped
		}
		s.busy.setActive(false)
	})
}

// ReportProgress tells the busy indicator that the work called label has finished doneCount of
// totalCount units. totalCount is 0 if it is unknown. The first report lets the user cancel the work.
// From then until the busy timer stops, the result is an error that matches [context.Canceled], and the
// caller must revert what it has done. Without a busy timer, it returns nil. Any goroutine may call it.
func (s *Screen) ReportProgress(label string, doneCount, totalCount int) error {
	s.busy.mutex.Lock()
	defer s.busy.mutex.Unlock()
	switch {
	case s.busy.progress.isCanceled:
		return canceledError{}
	case s.busy.isActive:
		s.busy.progress = progress{label: label, doneCount: doneCount, totalCount: totalCount}
	}
	return nil
}

// runBusyIndicator draws the indicator and watches for a cancel key, until stopRequested is closed.
// A key that was typed before the indicator appeared is meant for the page, and does not cancel.
func (s *Screen) runBusyIndicator(style Style, stopRequested <-chan struct{}) {
	startTime := time.Now()
	ticker := time.NewTicker(busyPollInterval)
	defer ticker.Stop()
	for drawnText := ""; ; {
		current := s.busy.getProgress()
		if current.label != "" && !current.isCanceled && s.driver.TakeCancelKey(startTime) {
			s.busy.markCanceled()
		}
		if text := s.busy.getProgress().formatText(busyIndicatorDelay + time.Since(startTime)); text != drawnText {
			s.driver.DrawBusyIndicator(text, style)
			drawnText = text
		}
		select {
		case <-stopRequested:
			return
		case <-ticker.C:
		}
	}
}

func (b *busyState) setActive(isActive bool) (wasActive bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	wasActive, b.isActive = b.isActive, isActive
	if !isActive {
		b.progress = progress{}
	}
	return wasActive
}

func (b *busyState) getProgress() progress {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.progress
}

func (b *busyState) markCanceled() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.progress.isCanceled = true
}

// formatText returns the text of the indicator for work that has run for elapsedTime.
func (p progress) formatText(elapsedTime time.Duration) string {
	switch {
	case p.isCanceled:
		return " Canceling..."
	case p.label == "":
		return " Working..."
	case p.totalCount > 0:
		return fmt.Sprintf(" Working... %s, %d%%  (Esc cancels)", diag.SanitizeLine(p.label), 100*int64(p.doneCount)/int64(p.totalCount))
	}
	return fmt.Sprintf(" Working... %s, %d s  (Esc cancels)", diag.SanitizeLine(p.label), elapsedTime/time.Second)
}
