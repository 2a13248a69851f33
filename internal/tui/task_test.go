package tui_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"tilery/internal/tui"
	"tilery/internal/tui/tuitest"
)

func TestTimerRunsOnlyLastScheduledTask(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		term := tuitest.New(t, 80, 24)
		var timer tui.Timer
		var calls []string
		timer.ScheduleTask(term.Screen, 0, func() { calls = append(calls, "replaced") })
		synctest.Wait() // the first task is now queued
		timer.ScheduleTask(term.Screen, time.Second, func() { calls = append(calls, "last") })
		term.WaitUntil("the timer", func() bool { return !timer.IsPending() })
		if !slices.Equal(calls, []string{"last"}) {
			t.Errorf("the calls are %q, expected only the last task", calls)
		}
	})
}
