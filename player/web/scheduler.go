package web

import (
	"context"
	"sync"
	"time"
)

// scheduler is a [player.Scheduler] whose callbacks run in runQueuedTasks.
type scheduler struct {
	mutex sync.Mutex
	tasks []func() // guarded by mutex; not a channel, because a JavaScript callback must not block
	// hasTasks receives a value when a task is posted.
	hasTasks chan struct{}
	// backgroundWork waits for the update to be sent, since WebAssembly has one thread.
	backgroundWork []func()
}

func newScheduler() *scheduler { return &scheduler{hasTasks: make(chan struct{}, 1)} }

func (s *scheduler) Now() time.Time { return time.Now() }

func (s *scheduler) AfterFunc(delay time.Duration, callback func()) (cancel func()) {
	timer := time.AfterFunc(delay, func() { s.postTask(callback) })
	return func() { timer.Stop() }
}

func (s *scheduler) RunInBackground(work, onDone func()) {
	s.backgroundWork = append(s.backgroundWork, func() {
		work()
		s.postTask(onDone)
	})
}

func (s *scheduler) startBackgroundWork() {
	for _, work := range s.backgroundWork {
		go work()
	}
	s.backgroundWork = nil
}

// postTask queues task. It may be called from any goroutine.
func (s *scheduler) postTask(task func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.tasks = append(s.tasks, task)
	if len(s.tasks) == 1 {
		s.hasTasks <- struct{}{}
	}
}

// runQueuedTasks waits for a task, and runs all that are queued then. It returns false once ctx is done.
func (s *scheduler) runQueuedTasks(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-s.hasTasks:
	}
	s.mutex.Lock()
	tasks := s.tasks
	s.tasks = nil
	s.mutex.Unlock()
	for _, task := range tasks {
		task()
	}
	return true
}
