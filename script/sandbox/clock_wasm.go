package sandbox

import (
	"runtime"
	"time"
)

const (
	// maxStepsBetweenPolls bounds the work between two yields to the Go scheduler.
	maxStepsBetweenPolls = 256
	// pollsPerClockReading spares short turns the cost of reading the clock.
	pollsPerClockReading = 16
	// maxTimeSlice is how long a turn may keep JavaScript's event loop from running.
	maxTimeSlice = 50 * time.Millisecond
)

// cpuClock sets no time limit in WebAssembly. A browser reports only wall time,
// which would stop a legal script on a busy machine or in a background tab.
//
// Instead it yields to the Go scheduler, which cannot preempt a goroutine there.
// Without that, no timer fires, the garbage collector cannot finish within a turn,
// and nested calls overflow JavaScript's stack, which each yield unwinds.
type cpuClock struct {
	pollCount  int
	sliceStart time.Time // zero before the first reading of a turn
}

// resetUsage yields, because a search may consist of turns that are too short to be polled.
func (c *cpuClock) resetUsage() {
	*c = cpuClock{}
	runtime.Gosched()
}

func (*cpuClock) requestPoll()            {}
func (*cpuClock) refundSteps(int64)       {}
func (*cpuClock) getPollThreshold() int64 { return 0 }

// pollTimeout yields, and returns false. After each maxTimeSlice it also sleeps,
// because only an idle Go program returns to the event loop.
func (c *cpuClock) pollTimeout() bool {
	runtime.Gosched()
	c.pollCount++
	switch {
	case c.pollCount%pollsPerClockReading != 0:
	case c.sliceStart.IsZero():
		c.sliceStart = time.Now()
	case time.Since(c.sliceStart) > maxTimeSlice:
		time.Sleep(time.Millisecond)
		c.sliceStart = time.Now()
	}
	return false
}
