package plain

import "time"

// scheduler is a synchronous [player.Scheduler]. Nothing runs by itself in a plain game,
// so it drops delayed callbacks, and queues the rest until runPending.
type scheduler struct {
	hasClock bool // if false, time stands still
	pending  []func()
}

func (s *scheduler) Now() time.Time {
	if s.hasClock {
		return time.Now()
	}
	return time.Unix(0, 0)
}

func (s *scheduler) AfterFunc(delay time.Duration, callback func()) (cancel func()) {
	if delay == 0 {
		s.pending = append(s.pending, callback)
	}
	return func() {}
}

func (s *scheduler) RunInBackground(work, onDone func()) { s.pending = append(s.pending, work, onDone) }

// runPending runs the queued functions, and any that they queue.
func (s *scheduler) runPending() {
	for len(s.pending) > 0 {
		next := s.pending[0]
		s.pending = s.pending[1:]
		next()
	}
}
