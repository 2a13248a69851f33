//go:build !wasm

package sandbox

import (
	"math"
	"sync/atomic"
	"time"
)

const (
	pollInterval = 10 * time.Millisecond
	// creditedStepTime is the CPU time that VM.CreditProgress refunds for each step.
	creditedStepTime = 50 * time.Nanosecond
	// maxStepsBetweenPolls is no limit, because a timer requests each poll.
	maxStepsBetweenPolls = math.MaxInt64 / 2
)

// cpuClock limits the instructions whose work the step count misses, such as a
// comparison of two long strings. It is sampled only when a timer requests it,
// pollInterval after the previous sample, so a short turn makes no system call.
type cpuClock struct {
	// pollThreshold is 0, or above any step count while a poll is requested. One
	// comparison with stepMeter.stepsUntilPoll then checks both reasons to poll.
	pollThreshold atomic.Int64

	lastWallTime time.Time // zero before the first sample
	lastCPUTime  time.Duration
	usedTime     time.Duration
}

func (c *cpuClock) resetUsage() {
	c.lastWallTime = time.Time{}
	c.usedTime = 0
}

func (c *cpuClock) requestPoll() { c.pollThreshold.Store(math.MaxInt64) }

// refundSteps subtracts the time that stepCount steps may take from the time used.
func (c *cpuClock) refundSteps(stepCount int64) {
	c.usedTime = max(c.usedTime-time.Duration(stepCount)*creditedStepTime, 0)
}

// getPollThreshold returns the value of stepMeter.stepsUntilPoll below which a poll is due.
func (c *cpuClock) getPollThreshold() int64 { return c.pollThreshold.Load() }

// pollTimeout takes a sample if a poll was requested, and reports whether the
// script has exceeded cpuTimeLimit.
func (c *cpuClock) pollTimeout() bool {
	if c.pollThreshold.Swap(0) != 0 {
		c.addSample(time.Now(), readProcessCPUTime())
		time.AfterFunc(pollInterval, c.requestPoll)
	}
	return c.usedTime > cpuTimeLimit
}

// addSample counts the time since the previous sample. wallTime also advances
// while the machine is busy or suspended, and cpuTime while other goroutines run,
// so the smaller increase is the better estimate. The increase is capped so that
// one slow native, such as loading a large map, cannot exhaust the limit.
func (c *cpuClock) addSample(wallTime time.Time, cpuTime time.Duration) {
	if !c.lastWallTime.IsZero() {
		c.usedTime += min(wallTime.Sub(c.lastWallTime), cpuTime-c.lastCPUTime, cpuTimeLimit/4)
	}
	c.lastWallTime, c.lastCPUTime = wallTime, cpuTime
}
