package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"tilery/game/solve"
	"tilery/internal/memorycap"
)

// searchFlags are --timeout, --memory and --cores, which limit the work on one level.
type searchFlags struct {
	timeoutText string
	memoryMB    int
	coreCount   int // 0 for all

	timeout time.Duration // parsed from timeoutText; 0 for none
}

// addSearchFlags adds the flags to cmd.
func (f *searchFlags) addSearchFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.timeoutText, "timeout", "10s", "stop searching a level after this `TIME`; 0 means no limit")
	cmd.Flags().IntVar(&f.memoryMB, "memory", solve.DefaultMemory>>20, "stop searching a level before using this many `MB`")
	cmd.Flags().IntVar(&f.coreCount, "cores", 0, "use `N` cores (default all)")
}

// beginSearches validates the flags, and applies --memory to the garbage collector. The first
// Ctrl+C cancels the returned context, and a second one ends the process. Unless err is
// set, the caller must call restoreSignals.
func (f *searchFlags) beginSearches(cmd *cobra.Command) (ctx context.Context, restoreSignals func(), err error) {
	f.timeout, err = time.ParseDuration(f.timeoutText)
	switch {
	case err != nil || f.timeout < 0:
		return nil, nil, usageErrorf("--timeout %s is not a duration; write it as 500ms, 10s or 2m", f.timeoutText)
	case f.coreCount < 0 || f.coreCount > 1024:
		return nil, nil, usageErrorf("--cores must be from 1 to 1024")
	case f.memoryMB < 16 || f.memoryMB > 1<<30:
		return nil, nil, usageErrorf("--memory must be at least 16, in MB")
	}
	debug.SetMemoryLimit(f.getMemoryBytes() / 10 * 9)
	debug.SetGCPercent(400) // a search makes much garbage, and the limit above bounds it
	ctx, restoreSignals = signal.NotifyContext(cmd.Context(), os.Interrupt)
	context.AfterFunc(ctx, restoreSignals)
	return ctx, restoreSignals, nil
}

// applyTimeout returns the context for the work on one level.
func (f *searchFlags) applyTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	if f.timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, f.timeout)
}

func (f *searchFlags) getMemoryBytes() int64 { return computeSearchMemory(f.memoryMB) }

// computeSearchMemory returns memoryMB in bytes, or less if the memory limit of the process requires that.
func computeSearchMemory(memoryMB int) int64 {
	return min(int64(memoryMB)<<20, memorycap.FindUsableBytes())
}
