package terminal

import (
	"slices"
	"time"

	"github.com/gdamore/tcell/v2"

	"tilery/internal/tui"
)

// eventQueue is the input that has not been handled. The event loop uses it or, while a page blocks
// that, the busy indicator.
type eventQueue struct {
	incoming chan tcell.Event
	// deferred has the events that TakeCancelKey has removed from incoming. They precede those in it.
	deferred []tcell.Event
}

func (q *eventQueue) isEmpty() bool { return len(q.deferred) == 0 && len(q.incoming) == 0 }

// getNextSource returns the channel that has, or will have, the next event, which the caller must
// then pass to markReceived.
func (q *eventQueue) getNextSource() <-chan tcell.Event {
	if len(q.deferred) == 0 {
		return q.incoming
	}
	source := make(chan tcell.Event, 1)
	source <- q.deferred[0]
	return source
}

func (q *eventQueue) markReceived() {
	if len(q.deferred) > 0 {
		q.deferred = q.deferred[1:]
	}
}

// TakeCancelKey implements [tui.Driver].
func (t *Terminal) TakeCancelKey(since time.Time) bool {
	t.mutex.Lock() // for the decoder, which RunProgram resets
	defer t.mutex.Unlock()
	queue := &t.events
	for len(queue.incoming) > 0 {
		queue.deferred = append(queue.deferred, <-queue.incoming)
	}
	isPasting := t.decoder.pastedText != nil
	for index, event := range queue.deferred {
		switch event := event.(type) {
		case *tcell.EventPaste:
			isPasting = event.Start()
		case *tcell.EventKey:
			if !isPasting && tui.IsCancelKey(getKeyName(event)) && !event.When().Before(since) {
				earlier, later := queue.deferred[:index+1], queue.deferred[index+1:]
				queue.deferred = slices.Concat(slices.DeleteFunc(earlier, isKeyEvent), later)
				return true
			}
		}
	}
	return false
}

func isKeyEvent(event tcell.Event) bool {
	_, isKey := event.(*tcell.EventKey)
	return isKey
}
