package player

import "time"

// Scheduler provides a [Controller] with a clock, timers and background work.
// It must call each callback on the goroutine that uses the controller, and never
// before the scheduling call has returned.
type Scheduler interface {
	Now() time.Time
	// AfterFunc calls callback once delay has passed. If cancel is called first, it may skip the callback.
	AfterFunc(delay time.Duration, callback func()) (cancel func())
	// RunInBackground calls work on any goroutine, and then onDone as a callback.
	RunInBackground(work, onDone func())
}

// timer holds at most one pending callback. The zero value is stopped.
type timer struct {
	cancel     func() // nil if stopped
	generation int
}

// scheduleCallback replaces any pending callback.
func (t *timer) scheduleCallback(scheduler Scheduler, delay time.Duration, callback func()) {
	t.cancelCallback()
	generation := t.generation
	t.cancel = scheduler.AfterFunc(delay, func() {
		if t.generation == generation {
			t.cancelCallback()
			callback()
		}
	})
}

// cancelCallback guarantees that the pending callback is not called, even if the scheduler has already queued it.
func (t *timer) cancelCallback() {
	if t.cancel != nil {
		t.cancel()
	}
	t.cancel = nil
	t.generation++
}

func (t *timer) isRunning() bool { return t.cancel != nil }
