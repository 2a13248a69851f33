//go:build !wasm

package sandbox

import (
	"testing"
	"time"
)

func TestClockCountsOnlyScriptTime(t *testing.T) {
	for _, test := range []struct {
		name                        string
		wallTime, cpuTime, expected time.Duration
	}{
		{"idle machine", pollInterval, pollInterval, pollInterval},
		{"5% of a core", 20 * pollInterval, pollInterval, pollInterval},
		{"suspended for an hour", time.Hour, pollInterval, pollInterval},
		{"eight busy goroutines", pollInterval, 8 * pollInterval, pollInterval},
		{"one slow native", time.Minute, time.Minute, time.Second},
	} {
		var clock cpuClock
		start := time.Unix(1, 0)
		clock.addSample(start, time.Hour)
		clock.addSample(start.Add(test.wallTime), time.Hour+test.cpuTime)
		if clock.usedTime != test.expected {
			t.Errorf("%s: counted %v, expected %v", test.name, clock.usedTime, test.expected)
		}
	}
}
