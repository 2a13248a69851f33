package tui

import (
	"fmt"
	"runtime/debug"
	"time"
)

const maxQueuedTasks = 256

// PostTask queues task to run on the UI goroutine, followed by a redraw. It blocks
// while the queue is full, so the UI goroutine itself must use PostTaskAfter.
func (s *Screen) PostTask(task func()) {
	invalidateAndRun := func() {
		s.InvalidateFrame()
		task()
	}
	select {
	case s.tasks <- invalidateAndRun:
	case <-s.shutdown:
	}
}

// PostTaskAfter posts task after delay. Stopping the result does not cancel a task
// that is already queued; use a [Timer] for that.
func (s *Screen) PostTaskAfter(delay time.Duration, task func()) *time.Timer {
	return time.AfterFunc(delay, func() { s.PostTask(task) })
}

// Tasks returns the queue of posted tasks, which the event loop must run.
func (s *Screen) Tasks() <-chan func() { return s.tasks }

// RunInBackground runs task on a new goroutine. A panic in task is raised again on the UI
// goroutine, so that the terminal is restored.
func (s *Screen) RunInBackground(task func()) {
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				stack := debug.Stack()
				s.PostTask(func() { panic(fmt.Sprintf("%v\n\n%s", cause, stack)) })
			}
		}()
		task()
	}()
}

// Timer runs a task on the UI goroutine after a delay. Its zero value is stopped.
type Timer struct{ pending *time.Timer }

// ScheduleTask runs task on the UI goroutine of screen after delay. It cancels the
// pending task, if any.
func (t *Timer) ScheduleTask(screen *Screen, delay time.Duration, task func()) {
	t.Stop()
	var scheduled *time.Timer
	scheduled = screen.PostTaskAfter(delay, func() {
		if t.pending == scheduled {
			t.pending = nil
			task()
		}
	})
	t.pending = scheduled
}

// Stop cancels the pending task, even if that is already queued.
func (t *Timer) Stop() {
	if t.pending != nil {
		t.pending.Stop()
		t.pending = nil
	}
}

// IsPending reports whether a task is scheduled and has not run.
func (t *Timer) IsPending() bool { return t.pending != nil }
